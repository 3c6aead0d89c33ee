def go(m, r, c, p, res):
    if r == c == 2:
        res.append(p)
        return
    m[r][c] = 0
    for ch, a, b in ("D", 1, 0), ("L", 0, -1), ("R", 0, 1), ("U", -1, 0):
        if 0 <= r + a < 3 and 0 <= c + b < 3 and m[r + a][c + b] == 1:
            go(m, r + a, c + b, p + ch, res)
    m[r][c] = 1


res = []
go([[1, 1, 0], [1, 1, 1], [0, 1, 1]], 0, 0, "", res)
print(res)
