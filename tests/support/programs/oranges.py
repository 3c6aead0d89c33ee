from collections import deque

g = [[2, 1, 1, 0], [1, 1, 0, 1], [0, 1, 1, 2]]
q = deque((r, c) for r in range(3) for c in range(4) if g[r][c] == 2)
while q:
    for _ in range(len(q)):
        r, c = q.popleft()
        for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if 0 <= a < 3 and 0 <= b < 4 and g[a][b] == 1:
                g[a][b] = 2
                q.append((a, b))
