g = [[0, 0, 0], [1, 1, 0], [0, 0, 0]]
q = [(0, 0)]
for r, c in q:
    for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
        if 0 <= a < 3 and 0 <= b < 3 and not g[a][b] and (a, b) not in q:
            q.append((a, b))
