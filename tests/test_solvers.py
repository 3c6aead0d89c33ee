import subprocess
import sys
from itertools import permutations

import pytest
from oracles import can_reach, digits, random_mazes, reference_cases

from mazelab import Maze, record, solvers
from mazelab.examples import BALL, CLASSIC

WALKERS = [solvers.find_path_visited, solvers.find_path_concise, solvers.find_path]


def run(solver, maze):
    return solver(maze.grid(), maze.start, maze.goal)


def count_calls(monkeypatch, name, maze):
    """The answer, the number of calls and the grid, found without the recorder."""
    solver, calls, grid = getattr(solvers, name), [], maze.grid()

    def counting(*arguments):
        calls.append(arguments[1])
        return solver(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(solvers, name, counting)
        return counting(grid, maze.start, maze.goal), len(calls), grid


def test_find_path_matches_the_reference_program(monkeypatch):
    for maze, case in reference_cases("walk"):
        expected = case["found"], case["calls"], digits(case["colors"])
        assert count_calls(monkeypatch, "find_path", maze) == expected


def test_the_ball_matches_the_reference_answers():
    for maze, case in reference_cases("roll"):
        assert run(solvers.ball_can_stop, maze) is case["found"]


@pytest.mark.parametrize("solver", WALKERS)
def test_walkers_agree_with_an_independent_search(solver):
    for maze in random_mazes(300):
        assert run(solver, maze) is can_reach(maze), maze


def test_the_ball_agrees_with_an_independent_search():
    for maze in random_mazes(300):
        assert run(solvers.ball_can_stop, maze) is can_reach(maze, "roll"), maze


@pytest.mark.parametrize(
    ("name", "calls"),
    [("find_path_visited", 37), ("find_path_concise", 120), ("find_path", 120)],
)
def test_calls_on_the_classic_maze(monkeypatch, name, calls):
    assert count_calls(monkeypatch, name, CLASSIC)[:2] == (True, calls)


def test_direction_order_changes_the_work_but_never_saves_the_naive_solver(monkeypatch):
    calls = {}
    for order in map("".join, permutations("NESW")):
        monkeypatch.setattr(solvers.neighbors, "__defaults__", (order,))
        calls[order] = count_calls(monkeypatch, "find_path", CLASSIC)[1]
        assert record(solvers.find_path_naive, CLASSIC, max_depth=200).outcome == "loop"
    assert calls["SENW"] == min(calls.values()) == 34
    assert calls["WNES"] == max(calls.values()) == 136


def test_the_naive_solver_overflows_unless_it_is_lucky():
    assert run(solvers.find_path_naive, Maze([[0, 0, 0]])) is True
    with pytest.raises(RecursionError):
        run(solvers.find_path_naive, CLASSIC)


def test_a_second_run_on_the_painted_grid_says_no():
    grid = CLASSIC.grid()
    assert solvers.find_path(grid, (0, 0), (7, 7)) is True
    assert solvers.find_path(grid, (0, 0), (7, 7)) is False


def test_rolling_over_a_cell_is_not_stopping_on_it():
    assert solvers.roll(BALL.grid(), (1, 2), solvers.DOWN) == (4, 2)
    assert solvers.ball_can_stop(BALL.grid(), (0, 4), (4, 4)) is True
    assert solvers.ball_can_stop(BALL.grid(), (0, 4), (3, 2)) is False


def test_importing_the_solvers_loads_no_drawing_library():
    code = "import sys, mazelab.solvers; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "mazelab.solvers" in loaded
    assert not {"matplotlib", "ipywidgets"} & set(loaded)
