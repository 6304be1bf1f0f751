"""Light cycles: each player leaves a wall behind, and the last to move wins.

The players move one after another. Each turn a bot reads "WIDTH HEIGHT", and
then the board's rows: "." is free, "#" a wall, "@" its own cycle and "*" a
rival's. It answers UP, DOWN, LEFT or RIGHT. Driving into a wall, a cycle or
the edge is a defeat, and any other answer is a disqualification.

The seed places a few walls and the cycles. `--set width=N` and `height=N`
change the board, up to 30 by 30.
"""
from random import Random

from cgrig_referee import Contest, run_contest

Cell = tuple[int, int]
STEPS = {"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)}


class Board:
    def __init__(self, game: Contest) -> None:
        """An exception here tells cgrig that the case is invalid."""
        self.width = int(game.parameters.get("width", 16))
        self.height = int(game.parameters.get("height", 10))
        assert 4 <= self.width <= 30 and 4 <= self.height <= 30
        cells = [(x, y) for y in range(self.height) for x in range(self.width)]
        count = game.players + len(cells) // 20
        taken = Random(game.seed).sample(cells, count)
        self.heads = dict(enumerate(taken[:game.players]))
        self.marks = {cell: "#" if cell in taken else "." for cell in cells}

    def rows(self, marks: dict[Cell, str]) -> list[str]:
        shown = self.marks | marks
        return ["".join(shown[x, y] for x in range(self.width))
                for y in range(self.height)]

    def view_of(self, seat: int) -> list[str]:
        heads = {cell: "@" if owner == seat else "*"
                 for owner, cell in self.heads.items()}
        return [f"{self.width} {self.height}", *self.rows(heads)]

    def move(self, seat: int, step: Cell) -> bool:
        """False if the way is blocked."""
        (x, y), (right, down) = self.heads[seat], step
        target = x + right, y + down
        if self.marks.get(target) != ".":
            return False
        self.heads[seat], self.marks[target] = target, "#"
        return True


def play(game: Contest) -> None:
    board = Board(game)
    trails: dict[Cell, str] = {}
    order: list[int] = []  # in which the seats went out

    def draw() -> None:
        heads = {cell: str(seat) for seat, cell in board.heads.items()}
        trails.update({cell: "abcd"[int(heads[cell])] for cell in heads})
        game.draw(*(" ".join(row) for row in board.rows(trails | heads)))

    while len(board.heads) > 1:
        for seat in list(board.heads):
            if len(board.heads) == 1:
                break
            draw()
            answer = game.ask(seat, *board.view_of(seat))
            step = STEPS.get((answer or "").strip())
            if step and board.move(seat, step):
                continue
            if step:
                game.say(f"${seat} drives into a wall")
            elif answer is not None:
                game.disqualify(seat, f'"{answer}" is no direction')
            del board.heads[seat]
            order.append(seat)
    draw()
    order.extend(board.heads)
    game.end(*(order.index(seat) for seat in range(game.players)))


run_contest(play)
