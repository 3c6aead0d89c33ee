"""Input that could mean two things is reported, and never read as one of them."""

import random

import maze_forms as forms
import numpy as np
import pytest

from mazelab import Maze, MazeError, parse

ARRAY = "[[0, 1, 0], [0, 0, 0]]"
ROOM = Maze([[1, 1, 1, 1], [1, 0, 0, 1], [1, 1, 1, 1]], (1, 1), (1, 2))


def refusal(text, **options):
    with pytest.raises(MazeError) as caught:
        parse(text, **options)
    return str(caught.value)


@pytest.mark.parametrize("title", "TEST SAFE DEAD TEXT PASS FAST SET PE #TEST".split())
@pytest.mark.parametrize(("wall", "floor"), ["#.", "# ", "X ", "T.", "10"])
def test_a_title_made_of_symbols_is_no_row(title, wall, floor):
    grid = forms.grid(ROOM, wall, floor, "")
    for text in (f"{title}\n{grid}", f"{grid}\n{title}", f"{title}\n\n{grid}"):
        message = refusal(text)
        assert "delete" in message
        assert "start=" not in message and "goal=" not in message


@pytest.mark.parametrize("form", [*forms.GRIDS, *forms.UNMARKED, "printed rows"])
def test_two_grids_are_not_one(form):
    rng = random.Random(form)
    write = (forms.GRIDS | forms.UNMARKED | forms.UNMARKED_LITERALS)[form]
    for gap in ("\n\n", "\n\n\n", "\n \n"):
        first, second = (write(forms.fenced_maze(rng, 2, 3)) for _ in range(2))
        if form == "empty cells":  # Here an empty row has its separators.
            gap = "\n,,,,,,\n"
        assert "one maze to a file" in refusal(first + gap + second)


def test_two_grids_with_no_outer_wall_are_not_one():
    for gap in ("\n\n", "\n,,\n", "\nMaze 2\n"):
        refusal(gap.join(["0,1,0\n0,0,0", "0,0,1\n1,0,0"]))
    assert "line 6" in refusal("010\n\n000\n\n\n001\n\n100")
    assert "wall=" not in refusal("010\n000\n---\n001\n100")


@pytest.mark.parametrize(
    "code",
    [
        "maze = maze[::-1]",
        "maze = 1 - maze",
        "maze = other",
        "maze = []",
        "maze += maze",
        "maze *= 2",
        "maze.reverse()",
        "maze.shape = (3, 2)",
        "maze[0][1] = 0",
        "del maze[0]",
        "flip(maze)",
        "print(maze.pop())",
        "for row in maze: row.reverse()",
        "return maze.T",
    ],
)
def test_code_that_touches_the_array_is_quoted(code):
    text = f"def board():\n    maze = {ARRAY}\n    {code}\n    return maze"
    assert f"line 3 says {code!r}" in refusal(text, wall=1, start=(0, 0), goal=(1, 2))


@pytest.mark.parametrize(
    "code",
    [
        "{}[::-1]",
        "{} if easy else hard",
        "np.flipud({})",
        "np.array({}) < 1",
        "np.array({}, int) ^ 1",
        "~np.array({})",
        "[row[::-1] for row in {}]",
        "(\n{}\n[::-1])",
        "{}\n    .reverse()",
    ],
)
def test_code_around_the_array_is_reported(code):
    assert "never run" in refusal("maze = " + code.format(ARRAY))


@pytest.mark.parametrize("block", [1, 20])
@pytest.mark.parametrize("sides", [(1, 1, 1, 1), (2, 0, 2, 0), (0, 0, 0, 1)])
def test_a_white_margin_opens_no_way_around(block, sides):
    walls = np.array([[0, 1, 0], [0, 1, 1], [1, 1, 0]])
    cells = np.pad(walls, np.reshape(sides, (2, 2)))
    picture = forms.png(np.kron(255 - 255 * cells, np.ones((block, block))))
    assert "margin" in refusal(picture)


def test_a_white_edge_is_kept_on_request():
    walls = [[0, 0, 0], [1, 1, 0], [0, 0, 0]]
    assert parse(forms.png(255 - 255 * np.array(walls)), wall=0).grid() == walls


@pytest.mark.parametrize(
    "text", [" ___\n|_  |\n|___|", "._._.\n|_. |\n|_._|", "+__+\n|  |\n+__+"]
)
def test_no_keyword_is_offered_for_bars_and_underscores(text):
    assert "| and _" in refusal(text)
    assert "wall=" not in refusal(text)


@pytest.mark.parametrize("floor", "*+x%#~o")
def test_the_true_wall_is_offered_whatever_the_floor(floor):
    text = "..@.X\n.@@..\n.....\n@@..@".replace(".", floor)
    assert "wall='@'" in refusal(text)
    assert "goal='X'" in refusal(text, wall="@")
    assert str(parse(text, wall="@", goal="X")) == "S.#.G\n.##..\n.....\n##..#"
