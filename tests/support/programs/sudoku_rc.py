g = [[1, 0, 0, 4], [0, 4, 0, 0], [2, 0, 0, 3], [0, 3, 0, 0]]


def ok(r, c, n):
    return all(g[r][i] != n and g[i][c] != n for i in range(4))


def solve(r, c):
    if r == 3 and c == 4:
        return True
    if c == 4:
        r += 1
        c = 0
    if g[r][c] > 0:
        return solve(r, c + 1)
    for n in range(1, 5):
        if ok(r, c, n):
            g[r][c] = n
            if solve(r, c + 1):
                return True
        g[r][c] = 0
    return False


solve(0, 0)
