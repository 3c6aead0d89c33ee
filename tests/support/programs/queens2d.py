def safe(b, r, c):
    return (
        all(b[r][i] == 0 for i in range(c))
        and all(b[i][j] == 0 for i, j in zip(range(r, -1, -1), range(c, -1, -1)))
        and all(b[i][j] == 0 for i, j in zip(range(r, 4), range(c, -1, -1)))
    )


def solve(board, col):
    if col >= 4:
        return True
    for i in range(4):
        if safe(board, i, col):
            board[i][col] = 1
            if solve(board, col + 1):
                return True
            board[i][col] = 0
    return False


solve([[0] * 4 for _ in range(4)], 0)
