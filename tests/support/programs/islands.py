def num(grid):
    def sink(i, j):
        if 0 <= i < len(grid) and 0 <= j < len(grid[0]) and grid[i][j] == "1":
            grid[i][j] = "0"
            list(map(sink, (i + 1, i - 1, i, i), (j, j, j + 1, j - 1)))
            return 1
        return 0

    return sum(sink(i, j) for i in range(len(grid)) for j in range(len(grid[0])))


print(num([list("01000"), list("11001"), list("00100"), list("00011")]))
