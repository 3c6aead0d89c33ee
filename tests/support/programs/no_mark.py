maze = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]


def s(r, c):
    if not (0 <= r < 3 and 0 <= c < 3) or maze[r][c]:
        return False
    if (r, c) == (2, 2):
        return True
    return s(r - 1, c) or s(r, c + 1) or s(r + 1, c) or s(r, c - 1)


s(0, 0)
