"""A weak bot: it drives towards the longest free line that it can see."""
STEPS = {"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)}


def free_run(rows: list[str], x: int, y: int, step: tuple[int, int]) -> int:
    x, y = x + step[0], y + step[1]
    if 0 <= y < len(rows) and 0 <= x < len(rows[y]) and rows[y][x] == ".":
        return 1 + free_run(rows, x, y, step)
    return 0


while True:
    width, height = map(int, input().split())
    board = [input() for _ in range(height)]
    row, column = divmod("".join(board).index("@"), width)
    print(max(STEPS, key=lambda way: free_run(board, column, row, STEPS[way])))
