maze = [[True, True, False], [False, True, True], [True, False, True]]


def path(maze, row, col, out, failed):
    if row < 0 or col < 0 or not maze[row][col]:
        return False
    if (row, col) in failed:
        return False
    if (
        (row == 0 and col == 0)
        or path(maze, row, col - 1, out, failed)
        or path(maze, row - 1, col, out, failed)
    ):
        out.append((row, col))
        return True
    failed.add((row, col))
    return False


path(maze, 2, 2, [], set())
