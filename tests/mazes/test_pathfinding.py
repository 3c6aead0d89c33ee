from itertools import pairwise

import numpy as np
import pytest
from oracles import distances, moves, open_cells, random_mazes, reference_cases

from mazelab import Maze, solve, solvers
from mazelab.examples import BALL, CLASSIC


@pytest.mark.parametrize("rule", ["walk", "roll"])
@pytest.mark.parametrize("shortest", [False, True])
def test_paths_are_legal_and_found_whenever_one_exists(rule, shortest):
    for maze in random_mazes(400, largest=12):
        solution = solve(maze, rule, shortest=shortest)
        least = distances(maze, rule).get(maze.goal)
        assert solution.found is bool(solution) is (least is not None), maze
        if least is None:
            assert (solution.path, solution.distance) == ([], None)
            continue
        path, cells = solution.path, open_cells(maze)
        assert (path[0], path[-1]) == (maze.start, maze.goal)
        lengths = [dict(moves(cells, a, rule))[b] for a, b in pairwise(path)]
        assert solution.distance == sum(lengths)
        assert solution.distance == least if shortest else solution.distance >= least


@pytest.mark.parametrize(
    ("rule", "name"), [("walk", "find_path"), ("roll", "ball_can_stop")]
)
def test_the_path_is_the_one_that_recursion_finds(monkeypatch, rule, name):
    solver, said_yes = getattr(solvers, name), []

    def noting(grid, cell, *rest):
        if found := solver(grid, cell, *rest):
            said_yes.append(cell)
        return found

    monkeypatch.setattr(solvers, name, noting)
    for maze in [CLASSIC, BALL, *random_mazes(400, largest=12)]:
        said_yes.clear()
        noting(maze.grid(), maze.start, maze.goal)
        assert solve(maze, rule).path == said_yes[::-1], maze


@pytest.mark.parametrize("rule", ["walk", "roll"])
def test_answers_match_the_reference_program(rule):
    for maze, case in reference_cases(rule):
        assert solve(maze, rule).found is case["found"]


def test_the_shortest_roll_counts_cells_and_not_rolls():
    assert solve(BALL, "roll", shortest=True).distance == 12


@pytest.mark.parametrize("shortest", [False, True])
def test_a_path_may_be_far_longer_than_the_recursion_limit(shortest):
    size = 2000
    staircase = Maze(1 - np.eye(size) - np.eye(size, k=1))
    for rule in "walk", "roll":
        solution = solve(staircase, rule, shortest=shortest)
        assert len(solution.path) == 2 * size - 1


def test_slips_are_explained():
    with pytest.raises(TypeError, match=r"Expected a Maze, not list.*Maze\(grid\)"):
        solve([[0]])
    with pytest.raises(ValueError, match='no rule \'ball\'. Use "walk" or "roll"'):
        solve(BALL, "ball")
