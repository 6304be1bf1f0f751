"""turns.py SOURCE PROFILE UNIT: runs a Python bot under cProfile, and writes a part of PROFILE for each turn.

The parts are in callgrind's format. UNIT is "ns", or "steps": a bytecode, or a call of a built-in function.
Steps are slow to count, so only those of the last turn are. The file that CGRIG_TURNS names is as for turns.c.
"""

from __future__ import annotations

import cProfile
import faulthandler
import io
import os
import select
import signal
import struct
import sys
import time
from types import CodeType, FrameType
from typing import Any

source, profile_path, unit = sys.argv[1:]
real_write = os.write


def bot_frames() -> list[FrameType]:
    """Those that are under way, the outermost first."""
    frames = []
    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_code.co_filename != __file__:
            frames.append(frame)
        frame = frame.f_back
    return frames[::-1]


def is_ours(code: CodeType | str) -> bool:
    return "_lsprof" in code if isinstance(code, str) else code.co_filename == __file__


def name_of(code: CodeType | str) -> str:
    if isinstance(code, str):
        return code
    name: str = getattr(code, "co_qualname", code.co_name)
    return name if code.co_filename == source else f"{name} in {os.path.basename(code.co_filename)}"


def function_text(code: CodeType | str, own: float, calls: list[tuple[CodeType | str, int, float]]) -> str:
    file, line = ("???", 0) if isinstance(code, str) else (code.co_filename, code.co_firstlineno)
    text = f"fl={file}\nfn={name_of(code)}\n{line} {round(own * 1e9)}\n"
    for callee, count, seconds in calls:
        callee_file = "???" if isinstance(callee, str) else callee.co_filename
        text += f"cfi={callee_file}\ncfn={name_of(callee)}\ncalls={count} 0\n{line} {round(seconds * 1e9)}\n"
    return text


def part_text(entries: list[Any], seconds: float, frames: list[FrameType]) -> tuple[str, float]:
    """Returns a turn's functions and their time in all.

    cProfile knows nothing of `frames`, which were under way all through the turn. The innermost gets the
    time that no function has, and the calls that no function made.
    """
    seen = [entry for entry in entries if not is_ours(entry.code)]
    uncalled = {entry.code: (entry.callcount, entry.totaltime) for entry in seen}
    text = ""
    for entry in seen:
        calls = [(call.code, call.callcount, call.totaltime) for call in entry.calls or [] if not is_ours(call.code)]
        text += function_text(entry.code, entry.inlinetime, calls)
        for callee, count, spent in calls:
            left, left_time = uncalled[callee]
            uncalled[callee] = (left - count, left_time - (0 if callee == entry.code else spent))
    total = sum(entry.inlinetime for entry in seen)
    if not frames:
        return text, total
    rest = max(seconds - sum(entry.inlinetime for entry in entries), 0)
    roots = [(code, count, max(spent, 0)) for code, (count, spent) in uncalled.items() if count > 0]
    text += function_text(frames[-1].f_code, rest, roots)
    for outer, inner in zip(frames, frames[1:]):
        text += function_text(outer.f_code, 0, [(inner.f_code, 0, total + rest)])
    return text, total + rest


class Steps:
    """A clock that ticks with each step, and each time that it is read."""

    def __init__(self) -> None:
        self.count = 0

    def read(self) -> int:
        self.count += 1
        return self.count

    def trace(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        frame.f_trace_opcodes = True
        self.count += 1
        return self.trace

    def start(self) -> None:
        for frame in bot_frames():
            frame.f_trace = self.trace(frame, "call", None)
        sys.settrace(self.trace)


class Turns:
    def __init__(self) -> None:
        with open(os.environ["CGRIG_TURNS"], "rb") as file:
            self.plan = list(struct.iter_unpack("ii4x", file.read()))[::-1]
        with open(profile_path, "w") as file:
            file.write("# callgrind format\nversion: 1\ncreator: cProfile\n")
        self.steps = Steps() if unit == "steps" else None
        self.profiler: Any = cProfile.Profile(self.steps.read, 1e-9) if self.steps else cProfile.Profile()
        self.frames: list[FrameType] = []
        self.lines_left, self.most_seconds = self.plan.pop()
        self.start = 0.0

    def now(self) -> float:
        return self.steps.count / 1e9 if self.steps else time.perf_counter()

    def begin(self) -> None:
        signal.alarm(self.most_seconds)
        # A turn that is stuck inside a built-in function takes no signal. This shows where, and ends it.
        if self.most_seconds:
            faulthandler.dump_traceback_later(self.most_seconds + 3, exit=True)
        if self.steps and len(self.plan) == 1:
            self.steps.start()
        self.start = self.now()
        self.profiler.enable()

    def end(self, trigger: str) -> None:
        self.profiler.disable()
        seconds = self.now() - self.start
        sys.settrace(None)
        before, self.frames = self.frames, bot_frames()
        lasting = [frame for frame, same in zip(before, self.frames) if frame is same]
        text, total = part_text(self.profiler.getstats(), seconds, lasting)
        self.profiler.clear()
        with open(profile_path, "a", encoding="utf-8", errors="replace") as file:
            file.write(f"part: 1\ndesc: Trigger: {trigger}\npositions: line\nevents: {unit}\n")
            file.write(f"summary: {round(total * 1e9)}\n\n{text}\ntotals: {round(total * 1e9)}\n\n")

    def write(self, file: int, data: Any) -> int:
        """The wait for the next input belongs to no turn."""
        lines = bytes(data).count(b"\n") if file == 1 else 0
        ends_turn = 0 < self.lines_left <= lines
        while 0 < self.lines_left <= lines:
            lines -= self.lines_left
            self.end("turn")
            self.lines_left, self.most_seconds = self.plan.pop()
        self.lines_left = max(self.lines_left - lines, 0)
        written = real_write(file, data)
        if ends_turn:
            select.select([0], [], [], 0.05)
            self.begin()
        return written

    def cut_off(self, number: int, _frame: FrameType | None) -> None:
        self.end("cut off")
        os._exit(128 + number)


class Output(io.FileIO):
    def write(self, data: Any) -> int:
        return turns.write(1, data)


turns = Turns()
signal.signal(signal.SIGALRM, turns.cut_off)
setattr(os, "write", turns.write)
sys.stdout = io.TextIOWrapper(io.BufferedWriter(Output(1, "w", closefd=False)), line_buffering=os.isatty(1))
sys.argv, sys.path[0] = [source], os.path.dirname(source)
sys.modules["__main__"] = bot = type(sys)("__main__")
bot.__file__ = source
with open(source, "rb") as bot_file:
    bot_code = compile(bot_file.read(), source, "exec")
bot_variables = vars(bot)
turns.begin()
try:
    exec(bot_code, bot_variables)
finally:
    sys.stdout.flush()
    turns.end("Program termination")
