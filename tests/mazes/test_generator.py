import random
from itertools import product

import numpy as np
import pytest
from oracles import distances, open_cells

from mazelab import MazeError, generate

SHAPES = [*product(range(1, 9), repeat=2), (1, 40), (41, 2), (20, 31)]


def cycles(maze):
    """How many more passages the maze has than a tree on its cells would."""
    cells = open_cells(maze)
    passages = sum(((r + 1, c) in cells) + ((r, c + 1) in cells) for r, c in cells)
    return passages - (len(cells) - 1)


@pytest.mark.parametrize("loops", [0, 0.3, 1])
def test_any_shape_is_walkable_from_corner_to_corner_and_everywhere_else(loops):
    for seed, (rows, cols) in enumerate(SHAPES):
        maze = generate(rows, cols, seed=seed, loops=loops)
        assert maze.shape == (rows, cols)
        assert (maze.start, maze.goal) == ((0, 0), (rows - 1, cols - 1))
        assert set(distances(maze)) == open_cells(maze), maze


def test_without_loops_the_maze_is_perfect():
    for shape, seed in product(SHAPES, range(3)):
        assert cycles(generate(*shape, seed=seed)) == 0, (shape, seed)


@pytest.mark.parametrize(("loops", "expected"), [(0.1, 10), (0.5, 50), (1, 100)])
def test_loops_is_the_share_of_spare_walls_that_are_removed(loops, expected):
    # 11×11 rooms have 220 walls between them, and a perfect maze opens 120.
    assert cycles(generate(21, 21, seed=1, loops=loops)) == expected


def test_a_seed_gives_the_same_maze_everywhere():
    text = str(generate(5, 8, seed=1)).replace("\n", " ")
    assert text == "S#...... .#.###.# ...#.#.. ####.#.# .......G"
    text = str(generate(5, 7, seed="ada", loops=0.5)).replace("\n", " ")
    assert text == "S#..... .#.#.#. .....#. ##.#.#. ......G"
    assert generate(np.int64(5), 8, seed=np.int64(1)) == generate(5, 8, seed=1)


def test_other_seeds_and_no_seed_give_other_mazes():
    seeds = [*range(10), "ada", "alan", None, None]
    assert len({generate(31, 31, seed=seed) for seed in seeds}) == len(seeds)


def test_the_global_random_state_is_left_alone():
    before = random.getstate()
    generate(9, 9, seed=1, loops=0.5)
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("shape", "loops", "message"),
    [
        ((0, 5), 0, "cannot have 0 rows and 5 columns"),
        ((5, 2.5), 0, "Give whole numbers"),
        (("5", 5), 0, "Give whole numbers"),
        ((5, 5), 10, "loops is 10. Give a share from 0 to 1"),
        ((5, 5), float("nan"), "loops is nan"),
        ((10**6, 10**6), 0, "too large"),
    ],
)
def test_bad_arguments_are_refused(shape, loops, message):
    with pytest.raises(MazeError, match=message):
        generate(*shape, loops=loops)
