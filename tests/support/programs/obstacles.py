ob = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]


def n(i, j):
    if i > 2 or j > 2 or ob[i][j]:
        return 0
    if (i, j) == (2, 2):
        return 1
    return n(i + 1, j) + n(i, j + 1)


n(0, 0)
