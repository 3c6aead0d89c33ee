w = [1, 2, 3]
v = [6, 10, 12]
t = [[-1] * 6 for _ in range(4)]


def k(n, W):
    if n == 0 or W == 0:
        return 0
    if t[n][W] != -1:
        return t[n][W]
    t[n][W] = (
        k(n - 1, W)
        if w[n - 1] > W
        else max(k(n - 1, W), v[n - 1] + k(n - 1, W - w[n - 1]))
    )
    return t[n][W]


k(3, 5)
