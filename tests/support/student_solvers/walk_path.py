def solver(grid, start, goal):
    row, col = start
    if start == goal:
        return [start]
    grid[row][col] = 2
    for r, c in (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1):
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == 0:
            rest = solver(grid, (r, c), goal)
            if rest is not None:
                return [start] + rest
    return None
