g = [[0, 0, 0], [1, 1, 0], [0, 0, 0]]
front = [(0, 0)]
seen = {(0, 0)}
while front:
    nxt = []
    for r, c in front:
        for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if 0 <= a < 3 and 0 <= b < 3 and not g[a][b] and (a, b) not in seen:
                seen.add((a, b))
                nxt.append((a, b))
    front = nxt
