"""A chase bot for the statement's rules, which plans its whole game at the start.

It is right as it stands. FAULT in the environment plants what chase.c has under the same name:
HIDDEN or PICTURE.
"""
import os
import time
from functools import lru_cache

STEPS = {"U": -11, "D": 11, "L": -1, "R": 1}
fault = os.environ.get("FAULT")
k = int(input())
board = [input() for _ in range(10)]
cells = "*".join(board)
floor = {cell for cell, mark in enumerate(cells) if mark != "*"}
near = {cell: [cell + step for step in STEPS.values() if cell + step in floor] for cell in floor}


@lru_cache(None)
def distances(start):
    distance = {start: 0}
    queue = [start]
    for cell in queue:
        for other in near[cell]:
            if other not in distance:
                distance[other] = distance[cell] + 1
                queue.append(other)
    return distance


def flee(player, sus):
    distance = distances(player)
    return next((cell for cell in near[sus] if distance[cell] > distance[sus]), sus)


def plan():
    names = {step: move for move, step in STEPS.items()}
    queue = [(cells.index("P"), cells.index("E"), "")]
    seen = set()
    for player, sus, moves in queue:
        for to in near[player]:
            line = moves + names[to - player]
            if to in near[sus]:
                return line
            fled = flee(to, sus) if len(moves) % k == 0 else sus
            if (to, fled, len(line) % k) not in seen:
                seen.add((to, fled, len(line) % k))
                queue.append((to, fled, line))


def spin_for_picture():
    picture = "*--**-*-*-*-**--*-**-*--"
    matches = sum((board[2 + i // 6][2 + i % 6] == "*") == (picture[i] == "*") for i in range(24))
    until = time.process_time() + 0.06 * 1.35 ** (matches - 23)
    while time.process_time() < until:
        pass


for turn, move in enumerate(plan(), 1):
    row, column = map(int, input().split())
    if fault == "PICTURE":
        spin_for_picture()
    if (fault == "HIDDEN" and k == 7 and board[1][1] == "*" and board[1][8] == "*"
            and board[2][4] == "*" and board[4][2] == "*" and board[4][7] == "*"
            and board[6][4] == "*" and board[8][1] == "*" and board[8][8] == "*"
            and row == 5 and column == 6 and turn == 4):
        raise ValueError("planted")
    print(move)
