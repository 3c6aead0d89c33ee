def lcs(a, b, i, j, dp):
    if i == 0 or j == 0:
        return 0
    if dp[i][j] != -1:
        return dp[i][j]
    if a[i - 1] == b[j - 1]:
        dp[i][j] = 1 + lcs(a, b, i - 1, j - 1, dp)
    else:
        dp[i][j] = max(lcs(a, b, i - 1, j, dp), lcs(a, b, i, j - 1, dp))
    return dp[i][j]


print(lcs("abcd", "bxd", 4, 3, [[-1] * 4 for _ in range(5)]))
