"""Right code for another question: the check allows it, or says how to."""

import re
import sys
from collections import namedtuple

import numpy as np
import pytest
from oracles import can_reach, student

from mazelab import Maze, check, generate, parse, solve
from mazelab.solvers import ball_can_stop, find_path, is_open, neighbors

Point = namedtuple("Point", "x y")
route, walker = student("walk_path"), student("walk_any")
BOARD = [[0, 0, 1], [1, 0, 0], [1, 1, 0]]


def rat(board):
    """From corner to corner, with 1 for open, in a square. -1 means no way."""
    n, steps = len(board), {(0, 0): 0}
    for cell in (queue := [(0, 0)]):
        for r, c in neighbors(cell):
            if 0 <= r < n and 0 <= c < n and board[r][c] and (r, c) not in steps:
                steps[r, c] = steps[cell] + 1
                queue.append((r, c))
    return steps.get((n - 1, n - 1), -1)


def letters(board, row, col):
    """Needs a wall all around, and finds the goal by its letter."""
    if board[row][col] != " ":
        return board[row][col] == "E"
    board[row][col] = "*"
    return any(letters(board, *cell) for cell in neighbors((row, col)))


def empty_for_no(grid, start, goal):
    return route(grid, start, goal) or []


def backward(grid, start, goal):
    return route(grid, goal, start)


def points(grid, start, goal):
    return find_path(grid, Point(start.x, start.y), goal)


def found_and_path(grid, start, goal):
    path = route(grid, start, goal)
    return bool(path), path


def needs_a_set(grid, start, goal, seen):
    return walker(grid, start, goal, seen)


def must_move(grid, start, goal):
    return start != goal and ball_can_stop(grid, start, goal)


def arrays(grid, start, goal):
    return find_path(grid.tolist(), start, goal)


def never_turns_back(board, row, col, trail):
    if max(row, col) >= len(board) or not board[row][col]:
        return False
    trail[row][col] = 1
    onward = (row + 1, col), (row, col + 1)
    is_last = row == col == len(board) - 1
    return is_last or any(never_turns_back(board, *cell, trail) for cell in onward)


def with_its_size(board, n):
    return n == len(board[0]) and rat(board) >= 0


def one_string(text):
    return rat([[letter != "W" for letter in line] for line in text.split("\n")]) >= 0


def finds_both_ends(board):
    cells = {x: (r, c) for r, row in enumerate(board) for c, x in enumerate(row)}
    grid = [[int(x == "#") for x in row] for row in board]
    return route(grid, cells["S"], cells["E"]), "done"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("solver", "terms"),
    [
        (rat, {}),
        (letters, {}),
        (empty_for_no, {"returns": "path"}),
        (backward, {"returns": "path"}),
        (points, {}),
        (found_and_path, {}),
        (needs_a_set, {"recursive": True}),
        (must_move, {"rule": "roll"}),
        (arrays, {}),
        (never_turns_back, {}),
        (with_its_size, {}),
        (one_string, {}),
        (finds_both_ends, {}),
    ],
)
def test_the_call_in_the_hint_passes(solver, terms, transcribe):
    report = check(solver, **terms)
    assert report.verdict == "wrong"
    call = re.search(r"use (check\(.*\))\.$", report.hint)[1]
    assert eval(call, globals() | {"np": np}).passed
    transcribe(f"Hint: {solver.__name__}", report.hint)


def test_a_wrong_path_is_not_offered_as_a_yes():
    def ends_only(grid, start, goal):
        return route(grid, start, goal) and [goal]

    report = check(ends_only, returns="path")
    assert (report.verdict, report.hint) == ("wrong", "")


def on_the_board(row, col):
    if not is_open(BOARD, (row, col)):
        return False
    return (row, col) == (2, 2) or on_the_board(row, col + 1)


@pytest.mark.parametrize(
    "solver", [on_the_board, lambda grid, start, goal: on_the_board(*start)]
)
def test_a_solver_with_a_global_grid_is_told_so(solver):
    assert "never reads the grid" in check(solver).hint


def lowers_the_limit(grid, start, goal):
    sys.setrecursionlimit(len(grid) * len(grid[0]) + 100)
    return find_path(grid, start, goal)


def wants_true_tuples(grid, start, goal):
    assert type(start) is tuple
    return find_path(grid, start, goal)


@pytest.mark.parametrize("solver", [lowers_the_limit, wants_true_tuples])
def test_the_checker_does_not_get_in_the_way(solver):
    assert check(solver).message.startswith("Passed. Your code is right on all")


@pytest.mark.slow
def test_a_large_table_gets_fewer_mazes_but_enough_to_find_a_mistake():
    def with_a_table(solver):
        def fill(*maze):
            table = []
            for _ in range(10_000):
                table.append(False)
            return solver(*maze)

        return fill

    message = check(with_a_table(find_path)).message
    assert int(re.match(r"Passed. Your code is right on (\d+) mazes", message)[1]) > 60
    assert "max_steps=2_000_000" in message
    assert not check(with_a_table(student("walk_first_branch")))


@pytest.mark.slow
def test_a_limit_is_named_and_can_be_raised():
    def dig(n):
        return n == 0 or dig(n - 1)

    def deep(*maze):
        return dig(1500) and find_path(*maze)

    def long(*maze):
        for _ in range(35_000):
            pass
        return find_path(*maze)

    maze = parse("SG")
    for solver in deep, long:
        message = check(solver, mazes=maze).message
        name, more = re.search(r"give the check (\w+)=([\d_]+)\.", message).groups()
        assert check(solver, mazes=maze, **{name: int(more)}).passed


def test_a_value_that_doubles_is_stopped_in_a_run_with_no_notes():
    def hoards(grid, start, goal):
        trail = "."
        for _ in range(28):
            trail += trail
        return find_path(grid, start, goal)

    assert "trail has grown huge" in check(hoards, mazes=parse("SG")).message


def test_symbols_and_mazes_are_all_that_the_solver_sees():
    seen = []

    def spy(grid, start, goal):
        seen.append(
            Maze([[value == "#" for value in row] for row in grid], start, goal)
        )
        return can_reach(seen[-1])

    assert check(spy, symbols=".#", mazes="corners, square walled")
    for maze in seen:
        side = len(maze.walls)
        assert (maze.shape, maze.start) == ((side, side), (1, 1))
        assert maze.goal == (side - 2, side - 2)
        assert maze.walls[[0, -1]].all() and maze.walls[:, [0, -1]].all()
    own, seen = [generate(9, 9, seed=1), parse("S#G")], []
    assert check(spy, symbols=".#", mazes=own).message.endswith("all 2 mazes.")
    assert seen == own[::-1]
    assert check(lambda *maze: True, mazes=own).maze == own[1]


def count_paths(grid, start, goal, unmark=0):
    if not is_open(grid, start) or start == goal:
        return int(start == goal)
    grid[start[0]][start[1]] = 2
    total = sum(count_paths(grid, cell, goal, unmark) for cell in neighbors(start))
    grid[start[0]][start[1]] = unmark
    return total


@pytest.mark.slow
def test_a_maze_that_is_too_slow_for_the_reference_is_left_out():
    assert check(count_paths, reference=count_paths, recursive=True)


def test_a_reference_sets_the_question(transcribe):
    report = check(lambda *maze: count_paths(*maze, 2), reference=count_paths)
    maze = report.maze
    assert maze.walls.size <= 6
    assert report.trace.result != count_paths(maze.grid(), maze.start, maze.goal)
    transcribe("Report: against a reference", report.message)


@pytest.mark.parametrize(
    ("title", "solver"),
    [
        ("a loop", student("walk_queue")),
        ("our solver", lambda *maze: find_path(*maze)),
        ("our solve", lambda *maze: solve(Maze(*maze)).found),
    ],
)
def test_recursive_wants_a_recursion_of_your_own(title, solver, transcribe):
    mazes = [parse("S.\n#G"), parse("S#G")]
    report = check(solver, mazes=mazes, recursive=True)
    assert check(solver, mazes=mazes).passed and report.verdict == "wrong"
    assert check(student("walk_any"), mazes=mazes, recursive=True).passed
    transcribe(f"Report: recursive=True, and {title}", report.message)


@pytest.mark.parametrize(
    ("terms", "advice"),
    [
        ({"mazes": "round"}, 'any of "corners", "square", "walled" and "forward"'),
        ({"mazes": []}, "Give a list of Maze objects"),
        ({"mazes": [[[0, 0]]]}, "Expected a Maze"),
        ({"symbols": ".."}, "Give two different values"),
        ({"max_steps": 0}, "Give max_steps of 1 or more"),
        ({"max_depth": 10**6}, "max_depth from 1 to"),
        ({"reference": 3}, "Expected a function"),
        ({"reference": lambda *maze: 1 / 0}, "The reference raised ZeroDivisionError"),
    ],
)
def test_a_slip_in_the_terms_is_explained(terms, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        check(find_path, **terms)


@pytest.mark.parametrize("diagonal", [(1, -1), (-1, 1), (1, 1)])
def test_a_diagonal_step_is_caught_even_from_corner_to_corner(diagonal):
    def slips_through(grid, start, goal):
        for row, col in (reached := [start]):
            steps = (1, 0), (0, 1), diagonal
            near = {(row + down, col + right) for down, right in steps}
            reached += [cell for cell in near - {*reached} if is_open(grid, cell)]
        return goal in reached

    assert check(slips_through, mazes="corners forward").verdict == "wrong"
