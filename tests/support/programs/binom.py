def C(n, k):
    return 1 if k in (0, n) else C(n - 1, k - 1) + C(n - 1, k)


C(4, 2)
