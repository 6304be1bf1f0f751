width, height = map(int, input().split())
rooms = [list(map(int, input().split())) for _ in range(height)]
input()
while True:
    x, y, side = input().split()
    way = plan(rooms[int(y)][int(x)], side[0])  # noqa: F821
    print(int(x) + (way == "r") - (way == "l"), int(y) + (way == "d"))
