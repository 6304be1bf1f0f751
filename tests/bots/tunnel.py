"""A right tunnel bot, which writes to standard error on every turn."""
import sys

WAYS = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d."
width, height = map(int, input().split())
rooms = [list(map(int, input().split(" "))) for _ in range(height)]
input()
while True:
    x, y, side = input().split(" ")
    way = WAYS[rooms[int(y)][int(x)] * 3 + "TLR".index(side[0])]
    print("going", way, file=sys.stderr)
    print(int(x) + (way == "r") - (way == "l"), int(y) + (way == "d"))
