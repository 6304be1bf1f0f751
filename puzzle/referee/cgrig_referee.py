"""Hides the referee's protocol, so that a referee is only its rules.

    from cgrig_referee import Game, run

    def play(game: Game) -> None:
        secret = int(game.case[0])
        if game.ask("your guess?") == str(secret):
            game.win()
        game.lose("a wrong guess")

    run(play)

An exception before the first turn means that the case is invalid, unless it
is about a name, an import or a file. Any other is the referee's own fault.
`print` goes to standard error.
"""
import json
import sys
from typing import Callable, NoReturn


class _Over(BaseException):
    """Leaves the rules once the ending is sent."""


class Game:
    """One game. `case` is the list of its case's lines."""

    def __init__(self) -> None:
        self._in, self._out = sys.stdin.buffer, sys.stdout.buffer
        self._turns = 0
        self.case = self._receive()[1][1:]

    def _receive(self) -> tuple[str, list[str]]:
        header = self._in.readline().decode()
        if not header:
            raise _Over
        key, count = header.strip()[2:-1].split("]")
        lines = [self._in.readline() for _ in range(int(count))]
        return key, [one.decode(errors="replace")[:-1] for one in lines]

    def _send(self, key: str, *parts: object) -> None:
        text = "".join(f"{part}\n" for part in parts)
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        count = text.count("\n")
        self._out.write(f"[[{key}] {count}]\n{text}".encode(errors="replace"))
        self._out.flush()

    def ask_lines(self, count: int, *lines: object,
                  limit_ms: int = 0) -> list[str]:
        """Sends the lines to the bot, and returns `count` lines of answer.

        The limit is 1000 ms for the first turn and then 50 ms, unless one is
        given. If the bot gives no answer, the game ends here.
        """
        self._receive()
        self._send("NEXT_PLAYER_INPUT", *lines)
        usual_ms = 50 if self._turns else 1000
        self._send("NEXT_PLAYER_INFO", 0, count, limit_ms or usual_ms)
        self._turns += 1
        key, answer = self._receive()
        if key == "SET_PLAYER_TIMEOUT":
            self.lose("no answer came")
        return answer

    def ask(self, *lines: object, limit_ms: int = 0) -> str:
        """The same for an answer of one line."""
        return self.ask_lines(1, *lines, limit_ms=limit_ms)[0]

    def say(self, message: str) -> None:
        """Adds a message to the replay."""
        self._send("INFOS", message)

    def draw(self, *lines: object) -> None:
        """Gives the replay a picture of the position as it is now."""
        self._send("FRAME", *lines)

    def _end(self, points: int, message: str,
             scores: dict[str, float]) -> NoReturn:
        self.say(message)
        self._send("METADATA", json.dumps(scores))
        self._send("SCORES", f"0 {points}")
        raise _Over

    def win(self, message: str = "", **scores: float) -> NoReturn:
        """Ends the game. Give a score under its name: `win(Points=7)`."""
        self._end(1, message, scores)

    def lose(self, message: str, **scores: float) -> NoReturn:
        """Ends the game. The message is shown as the loss's cause."""
        self._end(0, message, scores)


def run(play: Callable[[Game], None]) -> None:
    """Plays one game by the rules in `play`, which must win or lose it."""
    game = Game()
    sys.stdout = sys.stderr
    try:
        play(game)
    except _Over:
        return
    except (ImportError, NameError, OSError):
        raise
    except Exception:
        import traceback  # It is slow to load, and seldom needed.
        game._send("FAIL", traceback.format_exc(limit=-3))
        return
    sys.exit("the rules returned with neither win() nor lose()")
