adj = [[0, 1, 1, 0], [1, 0, 0, 1], [1, 0, 0, 0], [0, 1, 0, 0]]
seen = [False] * 4


def dfs(u, parent):
    seen[u] = True
    for v in range(4):
        if adj[u][v] == 1 and not seen[v]:
            dfs(v, u)


dfs(0, -1)
