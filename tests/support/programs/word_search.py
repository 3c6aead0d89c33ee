board = [list("ABCE"), list("SFCS"), list("ADEE")]


def dfs(i, j, k, word):
    if k == len(word):
        return True
    if i < 0 or j < 0 or i >= 3 or j >= 4 or board[i][j] != word[k]:
        return False
    t = board[i][j]
    board[i][j] = "#"
    r = (
        dfs(i + 1, j, k + 1, word)
        or dfs(i - 1, j, k + 1, word)
        or dfs(i, j + 1, k + 1, word)
        or dfs(i, j - 1, k + 1, word)
    )
    board[i][j] = t
    return r


print(any(dfs(i, j, 0, "ABCCED") for i in range(3) for j in range(4)))
