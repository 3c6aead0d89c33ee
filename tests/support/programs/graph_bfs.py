adj = [[0, 1, 1, 0], [1, 0, 0, 1], [1, 0, 0, 0], [0, 1, 0, 0]]
q = [(0, 0)]
seen = {0}
while q:
    u, d = q.pop(0)
    for v in range(4):
        if adj[u][v] and v not in seen:
            seen.add(v)
            q.append((v, d + 1))
