import copy
import pickle

import numpy as np
import pytest

from mazelab import Maze, MazeError
from mazelab.examples import BALL, CLASSIC
from mazelab.solvers import ball_can_stop, find_path

GRID = [[0, 1, 0], [0, 0, 0]]


def test_the_ends_are_the_corners_by_default():
    maze = Maze(GRID)
    assert (maze.shape, maze.start, maze.goal) == ((2, 3), (0, 0), (1, 2))
    assert maze.walls.dtype == bool
    assert maze.walls.tolist() == GRID


@pytest.mark.parametrize(
    "grid",
    [
        np.array(GRID),
        np.array(GRID, bool),
        np.array(GRID, float),
        np.array(GRID, object),
        np.asfortranarray(GRID),
        tuple(map(tuple, GRID)),
        (row for row in GRID),
    ],
)
def test_other_containers_give_the_same_maze(grid):
    assert Maze(grid, np.array([0, 0]), [1, 2]) == Maze(GRID)


def test_a_maze_cannot_be_changed():
    source = np.array(GRID)
    maze = Maze(source)
    source[0, 0] = maze.grid()[0][0] = 1
    assert maze.grid() == GRID
    with pytest.raises(AttributeError):
        maze.start = (1, 1)
    with pytest.raises(ValueError, match="read-only"):
        maze.walls[0, 0] = True
    with pytest.raises(ValueError, match="WRITEABLE"):
        maze.walls.flags.writeable = True


def test_the_grid_holds_plain_ints():
    assert {type(value) for row in Maze(GRID).grid() for value in row} == {int}


def test_the_ends_serve_as_tuples_and_as_lists():
    goal = Maze(GRID).goal
    assert [1, 2] == goal == (1, 2)
    assert not [1, 2] != goal
    assert [2, 1] != goal
    assert goal in {(1, 2)}


def test_equal_mazes_hash_alike_and_survive_copying():
    assert len({Maze(GRID), Maze(GRID), Maze(GRID, goal=(0, 2))}) == 2
    assert Maze([[0, 0]], goal=(0, 0)) != Maze([[0], [0]], goal=(0, 0))
    for twin in copy.deepcopy(BALL), pickle.loads(pickle.dumps(BALL)):
        assert twin == BALL
        assert not twin.walls.flags.writeable


def test_text_forms(tmp_path):
    assert repr(CLASSIC) == "<Maze 8×8, start (0, 0), goal (7, 7)>"
    assert str(Maze([[0, 0]], goal=(0, 0))) == "S.\ngoal = (0, 0)"
    Maze(GRID).save(tmp_path / "maze.txt")
    assert (tmp_path / "maze.txt").read_bytes() == b"S#.\n..G\n"


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ([], "The grid is empty"),
        ([[]], "The grid is empty"),
        ([[0, 0], [0, 0], [0]], "Row 2 has 1 cells?, but row 0 has 2"),
        ([[0, 0], [2, 0]], r"Cell \(1, 0\) holds 2"),
        (np.array([[0, -1]]), r"Cell \(0, 1\) holds -1\."),
        ([[0, "1"]], r"Cell \(0, 1\) holds '1'"),
        ([[0, None]], r"Cell \(0, 1\) holds None"),
        ([[0, float("nan")]], r"Cell \(0, 1\) holds nan"),
        ([[0, [0]]], r"Cell \(0, 1\) holds \[0\]"),
        (np.zeros((2, 2, 3)), r"Cell \(0, 0\) holds"),
        ([0, 0], "Row 0 is 0"),
        (["00", "00"], r"Row 0 is '00'.*parse\(\)"),
        ("00\n00", r"The grid is .*parse\(\)"),
        (None, "The grid is None"),
        ([[0] * 4000] * 4000, "too large. The limit is 10,000,000 cells"),
    ],
)
def test_a_bad_grid_is_refused_with_the_place(grid, message):
    with pytest.raises(MazeError, match=message):
        Maze(grid)


@pytest.mark.parametrize("end", ["start", "goal"])
@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ((2, 0), r"\(2, 0\) is outside the maze. Choose a row from 0 to 1"),
        ((0, -1), r"\(0, -1\) is outside the maze"),
        ((0, 1), r"\(0, 1\) is on a wall"),
        ((0.5, 0), r"is \(0.5, 0\). Give it as two whole numbers"),
        ((0, 0, 0), r"is \(0, 0, 0\)"),
        (3, "is 3"),
    ],
)
def test_a_bad_end_is_refused_by_name(end, cell, message):
    with pytest.raises(MazeError, match=f"The {end} {message}"):
        Maze(GRID, **{end: cell})


def test_a_default_end_on_a_wall_is_a_value_error_with_the_remedy():
    with pytest.raises(ValueError, match=r"goal=\(row, col\)"):
        Maze([[0, 1]])


@pytest.mark.parametrize("name", ["maze.png", "maze.PDF"])
def test_text_is_not_saved_under_the_name_of_a_picture(tmp_path, name):
    with pytest.raises(MazeError, match="export"):
        Maze(GRID).save(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_maze_in_place_of_a_grid_is_explained():
    maze = Maze(GRID)
    for solver in (find_path, ball_can_stop, lambda grid, *_: grid[0][0]):
        with pytest.raises(TypeError, match=r"maze\.grid\(\)"):
            solver(maze, maze.start, maze.goal)
    with pytest.raises(TypeError, match=r"maze\.grid\(\)"):
        [row[:] for row in maze]
    assert maze
    assert np.array([maze, maze]).shape == (2,)
