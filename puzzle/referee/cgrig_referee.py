"""Hides the referee's protocol, so that a referee is only its rules.

    from cgrig_referee import Game, run

    def play(game: Game) -> None:
        secret = int(game.case[0])
        if game.ask("your guess?") == str(secret):
            game.win()
        game.lose("a wrong guess")

    run(play)

A game for several players has a Contest, and run_contest:

    def play(game: Contest) -> None:
        bids = [game.ask(seat, "your bid?") for seat in range(game.players)]
        game.end(*(len(bid or "") for bid in bids))

    run_contest(play)

An exception before the first turn means that the case is invalid, unless it
is about a name, an import or a file. Any other is the referee's own fault.
`print` goes to standard error.
"""
import json
import sys
from typing import Callable, NoReturn, Optional


class _Over(BaseException):
    """Leaves the rules once the ending is sent."""


class _Referee:
    """What solo games and contests share."""

    def __init__(self) -> None:
        self._in, self._out = sys.stdin.buffer, sys.stdout.buffer
        self._asked: set[int] = set()
        players, *self.case = self._receive()[1]
        self.players = int(players)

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

    def _turn(self, seat: int, count: int, lines: tuple[object, ...],
              limit_ms: int) -> Optional[list[str]]:
        self._receive()
        self._send("NEXT_PLAYER_INPUT", *lines)
        usual_ms = 50 if seat in self._asked else 1000
        self._send("NEXT_PLAYER_INFO", seat, count, limit_ms or usual_ms)
        self._asked.add(seat)
        key, answer = self._receive()
        return None if key == "SET_PLAYER_TIMEOUT" else answer

    def say(self, message: str) -> None:
        """Adds a message to the replay."""
        self._send("INFOS", message)

    def draw(self, *lines: object) -> None:
        """Gives the replay a picture of the position as it is now."""
        self._send("FRAME", *lines)

    def _play(self, rules: Callable[[], None], endings: str) -> None:
        sys.stdout = sys.stderr
        try:
            rules()
        except _Over:
            return
        except (ImportError, NameError, OSError):
            raise
        except Exception as error:
            import traceback  # It is slow to load, and seldom needed.
            theirs = [frame for frame in traceback.extract_tb(
                error.__traceback__) if frame.filename != __file__]
            self._send("FAIL", "".join([
                *traceback.format_exception_only(type(error), error),
                *traceback.format_list(theirs[-3:])]))
            return
        sys.exit(f"the rules returned with {endings}")


class Game(_Referee):
    """One solo game. `case` is the list of its case's lines."""

    def ask_lines(self, count: int, *lines: object,
                  limit_ms: int = 0) -> list[str]:
        """Sends the lines to the bot, and returns `count` lines of answer.

        The limit is 1000 ms for the first turn and then 50 ms, unless one is
        given. If the bot gives no answer, the game ends here.
        """
        answer = self._turn(0, count, lines, limit_ms)
        if answer is None:
            self.lose("no answer came")
        return answer

    def ask(self, *lines: object, limit_ms: int = 0) -> str:
        """The same for an answer of one line."""
        return self.ask_lines(1, *lines, limit_ms=limit_ms)[0]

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


class Contest(_Referee):
    """One game for `players` seats, counted from 0.

    `parameters` has the case's KEY=VALUE lines, and `seed` is one of them.
    """

    def __init__(self) -> None:
        super().__init__()
        pairs = (line.partition("=") for line in self.case)
        self.parameters = {key.strip(): value.strip()
                           for key, _, value in pairs}
        self.seed = int(self.parameters.get("seed", 0))
        self._out_of_game: set[int] = set()
        # From here on, no score means that a seat was disqualified.
        self._send("CGRIG_DISQUALIFIED")

    def is_in(self, seat: int) -> bool:
        """False once it has failed to answer, or has been disqualified."""
        return seat not in self._out_of_game

    def ask_lines(self, seat: int, count: int, *lines: object,
                  limit_ms: int = 0) -> Optional[list[str]]:
        """Sends the lines to a seat, and returns `count` lines of answer.

        The limit is 1000 ms for each seat's first turn and then 50 ms, unless
        one is given. A seat that crashes, is too late or is out gives None,
        and the rules decide what follows.
        """
        answer = (self._turn(seat, count, lines, limit_ms)
                  if self.is_in(seat) else None)
        if answer is None:
            self._out_of_game.add(seat)
        return answer

    def ask(self, seat: int, *lines: object,
            limit_ms: int = 0) -> Optional[str]:
        """The same for an answer of one line."""
        answer = self.ask_lines(seat, 1, *lines, limit_ms=limit_ms)
        return None if answer is None else answer[0]

    def disqualify(self, seat: int, why: str) -> None:
        """Puts a seat out for its last answer. That is a fault of its bot."""
        self._out_of_game.add(seat)
        self._send("CGRIG_DISQUALIFIED", seat, why)
        self.say(f"${seat} is disqualified: {why}")

    def end(self, *scores: float) -> NoReturn:
        """Ends the game with a score for each seat. The highest wins."""
        self._send("SCORES", *(f"{seat} {float(score)!r}"
                               for seat, score in enumerate(scores)))
        raise _Over


def run(play: Callable[[Game], None]) -> None:
    """Plays one game by the rules in `play`, which must win or lose it."""
    game = Game()
    if game.players > 1:
        sys.exit("a game for several players needs run_contest()")
    game._play(lambda: play(game), "neither win() nor lose()")


def run_contest(play: Callable[[Contest], None]) -> None:
    """Plays one game by the rules in `play`, which must end it."""
    game = Contest()
    if game.players < 2:
        sys.exit("run_contest() needs players = 2, or more, in puzzle.ini")
    game._play(lambda: play(game), "no call of end()")
