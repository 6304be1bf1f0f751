"""A bot for fall2 and fall3 that mends the route.

It takes no notice of rocks, and `cgrig stress` shows where that ends.
"""
from functools import cache

# For each room type, the side that Indy leaves by, for each side that he comes from.
WAYS = ["", "TB LB RB", "LR RL", "TB", "TL RB", "TR LB", "LR RL", "TB RB", "LB RB", "TB LB", "TL", "TR", "RB", "LB"]
TURNED_RIGHT = [0, 1, 3, 2, 5, 4, 7, 8, 9, 6, 11, 12, 13, 10]
ROTATIONS = [(), ("RIGHT",), ("RIGHT", "RIGHT"), ("LEFT",)]
STEPS = {"B": (0, 1, "T"), "L": (-1, 0, "R"), "R": (1, 0, "L")}

width, height = map(int, input().split())
rooms = [[int(word) for word in input().split()] for _ in range(height)]
exit_room = (int(input()), height - 1)


@cache
def plan(x: int, y: int, side: str) -> tuple[int, list[str]] | None:
    """The spare turns that Indy needs by the time that he enters this room, and the rotations from here on."""
    if not (0 <= x < width and 0 <= y < height):
        return None
    room, plans = abs(rooms[y][x]), []
    for rotations in ROTATIONS[:1] if rooms[y][x] < 0 or (x, y) == exit_room else ROTATIONS:
        way = next((pair[1] for pair in WAYS[room].split() if pair[0] == side), None)
        room = TURNED_RIGHT[room]
        if way is None:
            continue
        if (x, y) == exit_room:
            return 0, []
        dx, dy, entrance = STEPS[way]
        if rest := plan(x + dx, y + dy, entrance):
            plans.append((len(rotations) + max(rest[0] - 1, 0), [f"{x} {y} {each}" for each in rotations] + rest[1]))
    return min(plans, key=lambda each: (each[0], len(each[1]))) if plans else None


def main() -> None:
    answers = None
    while True:
        x, y, side = input().split()
        for _ in range(int(input())):
            input()
        if answers is None:
            _, answers = plan(int(x), int(y), side[0]) or (0, [])
        print(answers.pop(0) if answers else "WAIT")


main()
