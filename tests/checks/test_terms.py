"""The terms that an exercise can set, and what is said of code that has others."""

import re
import sys

import pytest
from oracles import can_reach, student

from mazelab import Maze, check, generate, parse, solve
from mazelab.solvers import find_path, is_open, neighbors

route = student("walk_path")
BOARD = [[0, 0, 1], [1, 0, 0], [1, 1, 0]]


@pytest.mark.parametrize(
    ("solver", "takes"),
    [
        (lambda board: True, "(board)"),
        (lambda board, r, c, gr, gc: True, "(board, r, c, gr, gc)"),
        (lambda grid, start, goal, seen: True, "(grid, start, goal, seen)"),
    ],
)
def test_code_that_cannot_be_called_is_told_what_it_is_given(solver, takes):
    report = check(solver, symbols=".#")
    assert (report.verdict, report.hint) == ("wrong", "")
    assert f"takes {takes}, but it is given three" in report.message
    assert "'.' for an open cell and '#' for a wall" in report.message


@pytest.mark.parametrize("answer", ["yes", None, -1, 2, [(0, 0)], (True, []), 1.0])
def test_an_answer_of_the_wrong_kind_is_shown_beside_the_right_kind(answer):
    message = check(lambda grid, start, goal: [answer][0]).message
    assert f"returned {answer!r}. The answer must be True or False." in message


def one_is_open(grid, start, goal):
    return find_path([[1 - value for value in row] for row in grid], start, goal)


def walks_through_walls_forever(grid, start, goal):
    row, col = start
    if start == goal and len(grid[0]) < 3:
        return True
    near = [(r, c) for r, c in neighbors(start) if 0 <= r < len(grid)]
    near = [(r, c) for r, c in near if 0 <= c < len(grid[0]) and grid[r][c] < 2]
    return any(walks_through_walls_forever(grid, cell, goal) for cell in near)


@pytest.mark.parametrize(
    "solver",
    [one_is_open, walks_through_walls_forever, route, student("walk_square_only")],
)
def test_code_for_another_task_is_offered_no_other_check(solver):
    report = check(solver)
    assert report.verdict == "wrong"
    assert not re.search(r"check\(|\w=|\.md\b", report.message)


def on_the_board(row, col):
    if not is_open(BOARD, (row, col)):
        return False
    return (row, col) == (2, 2) or on_the_board(row, col + 1)


def test_a_solver_with_a_global_grid_is_told_so():
    report = check(lambda grid, start, goal: on_the_board(*start))
    assert "never reads the grid" in report.hint


def lowers_the_limit(grid, start, goal):
    sys.setrecursionlimit(len(grid) * len(grid[0]) + 100)
    return find_path(grid, start, goal)


def wants_true_tuples(grid, start, goal):
    assert type(start) is tuple
    return find_path(grid, start, goal)


@pytest.mark.parametrize("solver", [lowers_the_limit, wants_true_tuples])
def test_the_checker_does_not_get_in_the_way(solver):
    assert check(solver).message.startswith("Passed. Your code is right on all")


@pytest.mark.full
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
    assert "more went untried" in message
    assert not check(with_a_table(student("walk_first_branch")))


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
    for solver, name, more in (deep, "max_depth", 2000), (long, "max_steps", 10**5):
        assert name in check(solver, mazes=maze).message
        assert check(solver, mazes=maze, **{name: more}).passed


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


@pytest.mark.full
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
