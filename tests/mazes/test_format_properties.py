"""Seeded properties of the reader: round trips, and no surprise from any input."""

import contextlib
import itertools
import random

import maze_forms as forms
import numpy as np
import pytest

from mazelab import Maze, MazeError, load, parse

MARKED = forms.GRIDS | forms.LITERALS
UNMARKED = forms.UNMARKED | forms.UNMARKED_LITERALS


def test_every_tiny_maze_survives_saving():
    for shape in [(1, 1), (1, 2), (2, 1), (1, 4), (4, 1), (2, 2), (2, 3), (3, 2)]:
        for cells in itertools.product([0, 1], repeat=shape[0] * shape[1]):
            walls = np.reshape(cells, shape)
            for ends in itertools.product(np.argwhere(walls == 0), repeat=2):
                maze = Maze(walls, *ends)
                assert parse(f"{maze}\n") == maze


def test_saved_files_load_again_whatever_their_line_endings(tmp_path):
    rng, path = random.Random(0), tmp_path / "maze.txt"
    for _ in range(150):
        density = rng.choice([0, 0.4, 0.9, 1])
        maze = forms.random_maze(rng, rng.randint(1, 9), rng.randint(1, 9), density)
        if rng.random() < 0.3:
            maze = Maze(maze.walls, maze.goal, maze.goal)
        maze.save(path)
        assert load(path) == maze
        assert parse(forms.as_saved(rng, str(maze))) == maze


@pytest.mark.parametrize("shape", [(1, 150_000), (150_000, 1)])
def test_long_thin_mazes_survive_saving(shape):
    maze = Maze(np.zeros(shape, bool))
    assert parse(str(maze)) == maze


@pytest.mark.parametrize("form", MARKED)
def test_round_trip_with_marked_ends(form):
    rng = random.Random(form)
    for _ in range(60):
        maze = forms.random_maze(rng, rng.randint(2, 12), rng.randint(2, 12))
        text = MARKED[form](maze)
        header = "{} {}".format(*maze.shape) if form in forms.GRIDS else ""
        assert parse(text) == maze, text
        saved = forms.as_saved(rng, text, header)
        assert parse(saved) == maze, saved


@pytest.mark.parametrize("form", UNMARKED)
def test_round_trip_with_doors_for_ends(form):
    rng = random.Random(form)
    for _ in range(40):
        maze = forms.fenced_maze(rng, rng.randint(1, 6), rng.randint(2, 14))
        text = UNMARKED[form](maze)
        header = "{1}x{0}".format(*maze.shape) if form in forms.UNMARKED else ""
        assert parse(text) == maze, text
        saved = forms.as_saved(rng, text, header)
        assert parse(saved) == maze, saved


@pytest.mark.parametrize("form", forms.TABLES)
def test_labels_and_bars_of_a_table_are_not_cells(form):
    rng = random.Random(form)
    for _ in range(30):
        maze = forms.fenced_maze(rng, rng.randint(2, 12), rng.randint(2, 12))
        text = forms.TABLES[form](maze)
        assert parse(text) == parse(f"My maze\n\n{text}\n", wall="#1") == maze, text


def test_a_flaw_in_a_picture_never_gives_another_maze():
    rng = random.Random(3)
    for _ in range(40):
        maze = forms.random_maze(rng, rng.randint(4, 9), rng.randint(4, 9))
        block = rng.choice([8, 10, 20])
        exact = np.kron(~maze.walls, np.full((block, block), 255))
        speck, lined = exact.copy(), exact.copy()
        speck[rng.randrange(len(exact)), rng.randrange(len(exact[0]))] ^= 255
        lined[::block] = lined[:, ::block] = rng.choice([0, 255])
        thickness = rng.randint(1, block - 1)
        margins = [np.pad(exact, thickness, constant_values=v) for v in (0, 255)]
        expected = parse(forms.png(exact), wall=0)
        assert (expected.walls == maze.walls).all()
        for pixels in (speck, lined, *margins):
            with contextlib.suppress(MazeError):
                assert parse(forms.png(pixels)) == expected


def test_a_map_with_large_rooms_is_not_taken_for_blocks():
    rng = random.Random(4)
    for _ in range(30):
        walls = np.pad(np.zeros((60, 60), bool), 1, constant_values=True)
        for _ in range(rng.randint(3, 9)):
            row, col = rng.randrange(60), rng.randrange(60)
            walls[row : row + rng.randint(1, 20), col : col + rng.randint(1, 20)] = True
        assert np.array_equal(parse(forms.png(~walls * 255)).walls, walls)


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA", "LA"])
def test_round_trip_through_png(mode):
    rng = random.Random(mode)
    for _ in range(20):
        maze = forms.fenced_maze(rng, rng.randint(2, 6), rng.randint(2, 6))
        block, margin = rng.choice([1, 2, 7]), rng.choice([0, 0, 5])
        assert parse(forms.picture(maze, block, mode, margin)) == maze


@pytest.mark.parametrize("form", forms.GRIDS)
def test_a_stray_symbol_in_any_row_is_never_dropped(form):
    rng = random.Random(form)
    for _ in range(40):
        maze = forms.random_maze(rng, rng.randint(2, 4), rng.randint(5, 9))
        text = forms.GRIDS[form](maze)
        at = rng.choice([n for n, symbol in enumerate(text) if not symbol.isspace()])
        with pytest.raises(MazeError):
            parse(text[:at] + rng.choice("?qé7") + text[at + 1 :])


PIECES = [
    *"#.SG01 \n\n\t,;[]{}()+-|xXTP'\"/*=\\\r\0é█\ud800²٣",
    *["start = ", "goal", "(0, 0)", "[[", "]]", "+--+", "1.0", "True", '"""', "10 10"],
    *["Maze", "/*", "//", "new int[]", "height 3", "9" * 30, "-1", "\n\n"],
]


def maze_or_maze_error(content, **options):
    with contextlib.suppress(MazeError):
        assert isinstance(parse(content, **options), Maze)


def test_arbitrary_input_gives_a_maze_or_a_maze_error():
    rng = random.Random(1)
    for _ in range(4000):
        pieces = rng.sample(PIECES, rng.randint(1, 8))
        text = "".join(rng.choices(pieces, k=rng.randint(0, 30)))
        maze_or_maze_error(text, wall=rng.choice([None, None, 0, 1, "#", "S.", "]|\\"]))
        mark = rng.choice([b"", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf", b"\x89PNG"])
        maze_or_maze_error(mark + rng.randbytes(rng.randint(0, 30)))


def test_damaged_input_gives_a_maze_or_a_maze_error():
    rng = random.Random(2)
    writers = [*MARKED.values(), *UNMARKED.values(), *[forms.picture] * 5]
    for _ in range(2500):
        content = rng.choice(writers)(forms.fenced_maze(rng, 2, 2))
        for _ in range(rng.randint(1, 3)):
            at = rng.randint(0, len(content))
            new = rng.choice(PIECES) if isinstance(content, str) else rng.randbytes(1)
            content = content[:at] + new + content[at + rng.choice([0, 1, 1, 9, 99]) :]
        maze_or_maze_error(content)
