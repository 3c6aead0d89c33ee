img = [[1, 1, 1], [1, 1, 0], [1, 0, 1], [3, 3, 1]]


def fill(r, c, old, new):
    if img[r][c] == old:
        img[r][c] = new
        if r > 0:
            fill(r - 1, c, old, new)
        if r < 3:
            fill(r + 1, c, old, new)
        if c > 0:
            fill(r, c - 1, old, new)
        if c < 2:
            fill(r, c + 1, old, new)


fill(1, 1, 1, 2)
