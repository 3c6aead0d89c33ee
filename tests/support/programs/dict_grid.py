walls = {(0, 1), (1, 1)}


def go(p, seen):
    if p in walls or p in seen or not (0 <= p[0] < 3 and 0 <= p[1] < 3):
        return False
    seen.add(p)
    return p == (0, 2) or any(
        go((p[0] + a, p[1] + b), seen) for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0))
    )


go((0, 0), set())
