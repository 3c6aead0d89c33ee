"""Slow, plain answers that share no code with mazelab, and mazes to try them on."""

import functools
import json
import random
import runpy
from pathlib import Path

from mazelab import Maze

HERE = Path(__file__).parent
STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def open_cells(maze):
    rows = enumerate(maze.grid())
    return {(r, c) for r, row in rows for c, wall in enumerate(row) if not wall}


def moves(cells, here, rule):
    """Each cell that one move can reach, with the length of that move."""
    for dr, dc in STEPS:
        (r, c), length = here, 0
        while (r + dr, c + dc) in cells and (rule == "roll" or length == 0):
            r, c, length = r + dr, c + dc, length + 1
        if length:
            yield (r, c), length


def distances(maze, rule="walk"):
    """Dijkstra's algorithm: how far each reachable cell is from the start."""
    cells, settled, waiting = open_cells(maze), {}, {tuple(maze.start): 0}
    while waiting:
        here = min(waiting, key=waiting.get)
        settled[here] = waiting.pop(here)
        for there, length in moves(cells, here, rule):
            if there not in settled:
                far = settled[here] + length
                waiting[there] = min(far, waiting.get(there, far))
    return settled


def can_reach(maze, rule="walk"):
    return maze.goal in distances(maze, rule)


def random_mazes(count, seed=0, largest=9):
    """Mazes of any shape and density, with any start and goal."""
    chance = random.Random(seed)
    for _ in range(count):
        rows, cols = chance.randint(1, largest), chance.randint(1, largest)
        share = chance.choice([0.1, 0.25, 0.4])
        grid = [
            [int(chance.random() < share) for _ in range(cols)] for _ in range(rows)
        ]
        start, goal = [(chance.randrange(rows), chance.randrange(cols)) for _ in "sg"]
        grid[start[0]][start[1]] = grid[goal[0]][goal[1]] = 0
        yield Maze(grid, start, goal)


def digits(rows):
    return [[int(digit) for digit in row] for row in rows]


def reference_cases(rule):
    """Pairs of a maze and what the reference program gave for it."""
    cases = json.loads((HERE / "cases" / f"{rule}.json").read_text())
    return [(Maze(digits(c["grid"]), c.get("start"), c.get("goal")), c) for c in cases]


def student(name):
    """A fresh copy of a sample solver, named "file" or "file.function"."""
    file, _, function = name.partition(".")
    names = runpy.run_path(str(HERE / "student_solvers" / f"{file}.py"))
    return names[function or "solver"]


def rule_of(name):
    return "roll" if name.rpartition(".")[2].startswith("roll_") else "walk"


def program(name):
    """A function that runs one of the sample programs, from top to bottom."""
    path = HERE / "programs" / f"{name}.py"
    code = compile(path.read_text(), path, "exec")
    return functools.partial(exec, code, {"__name__": "__main__"})
