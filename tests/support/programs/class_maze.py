class Maze:
    def __init__(self, text):
        self.rows = [list(l) for l in text.split()]

    def __getitem__(self, i):
        return self.rows[i]

    def update(self, r, c, v):
        self.rows[r][c] = v

    def is_exit(self, r, c):
        return r == 0 or c == 0 or r == len(self.rows) - 1 or c == len(self.rows[0]) - 1


def search(maze, r, c):
    if maze[r][c] == "+":
        return False
    if maze[r][c] in "TD":
        return False
    if maze.is_exit(r, c):
        maze.update(r, c, "O")
        return True
    maze.update(r, c, "T")
    found = (
        search(maze, r - 1, c)
        or search(maze, r + 1, c)
        or search(maze, r, c - 1)
        or search(maze, r, c + 1)
    )
    maze.update(r, c, "O" if found else "D")
    return found


search(Maze("++++++ +..+.+ +S...+ +.++.. ++++++"), 2, 1)
