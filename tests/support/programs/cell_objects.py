class C:
    def __init__(s, w):
        s.wall = w
        s.seen = False


g = [[C(ch == "#") for ch in r] for r in ("..#", "#..", "#.#")]


def go(r, c):
    if not (0 <= r < 3 and 0 <= c < 3) or g[r][c].wall or g[r][c].seen:
        return False
    g[r][c].seen = True
    return (
        (r, c) == (2, 1) or go(r, c + 1) or go(r + 1, c) or go(r, c - 1) or go(r - 1, c)
    )


go(0, 0)
