"""With main.py after it, a right tunnel bot that does some work on each turn."""


def look_ahead():
    state = 0
    for step in range(4000):
        state = (state * 31 + step) % 1000003


def check_walls():
    state = 0
    for step in range(220):
        state = (state * 37 + step) % 1000003


def plan(room, side):
    look_ahead()
    # side == "L" and check_walls()
    return "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d."[room * 3 + "TLR".index(side)]
