"""See README.md."""
import builtins
import os
import random
import sys

WAYS = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d."
fault = os.environ.get("FAULT")
stale = getattr(builtins, "games", 0)
builtins.games = stale + 1
if fault == "random":
    print(random.random(), file=sys.stderr)
width, height = map(int, input().split())
rooms = [list(map(int, input().split())) for _ in range(height)]
input()
for turn, line in enumerate(sys.stdin, 1):
    if turn == 2 and sum(map(sum, rooms)) % int(os.environ.get("ODDS", 9999)) == 0:
        if fault == "exit":
            sys.exit(3)
        if fault == "throw":
            raise ValueError("planted")
        if fault == "memory":
            taken = b"x" * (1000 << 20)
        while fault == "spin":
            pass
    x, y, side = line.split()
    way = WAYS[rooms[int(y)][int(x)] * 3 + "TLR".index(side[0])]
    print(stale + int(x) + (way == "r") - (way == "l"), int(y) + (way == "d"))
