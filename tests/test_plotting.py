import io
import random
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image, ImageColor

from mazelab import (
    Maze,
    MazeError,
    generate,
    picture,
    plot,
    record,
    solve,
    solvers,
    watch,
)
from mazelab.examples import BALL, CLASSIC
from mazelab.plotting.palette import BLUE, GREEN, RED, WHITE

RGB = [ImageColor.getrgb(color) for color in (WHITE, BLUE, RED, GREEN)]
TRACE = record(solvers.find_path, CLASSIC)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def decoded(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)


def plotted(subject, **options):
    ax = plot(subject, **options)
    ax.figure.set_dpi(120)
    ax.figure.canvas.draw()
    return ax, np.asarray(ax.figure.canvas.buffer_rgba())[..., :3].astype(int)


def legend(ax):
    return {label.get_text() for label in ax.get_legend().get_texts()}


def assert_shows(grid, subject, **options):
    """Both ways of drawing `subject` give each cell the color that `grid` holds."""
    ax, drawn = plotted(subject, **options)
    for pixels in drawn, decoded(picture(subject, **options)):
        for row, col in np.ndindex(np.shape(grid)):
            x, y = ax.transData.transform((col + 0.38, row + 0.38))
            assert tuple(pixels[len(pixels) - int(y), int(x)]) == RGB[grid[row][col]]


def test_the_pixels_show_what_find_path_painted():
    grid = CLASSIC.grid()
    solvers.find_path(grid, CLASSIC.start, CLASSIC.goal)
    assert_shows(grid, TRACE)


@pytest.mark.parametrize("size", [8, 51, 201])
def test_the_quick_picture_matches_the_plot(size):
    solution = solve(generate(size, size, seed=1))
    _, axes = plt.subplots(figsize=(4, 4.1))
    axes.set_position(plot(solution).get_position(original=True))
    difference = abs(decoded(picture(solution)) - plotted(solution, ax=axes)[1])
    assert difference.mean() < (1 if size < 200 else 2)  # A PNG has fewer shades.


def test_a_frame_does_not_depend_on_the_frames_before_it():
    for trace in TRACE, record(solvers.ball_can_stop, BALL):
        steps = random.Random(1).sample(range(len(trace)), 15)
        first = {step: picture(trace, step=step) for step in steps}
        assert first == {step: picture(trace, step=step) for step in sorted(steps)}


def test_the_four_colors_differ_in_lightness_alone():
    linear = ((np.array(RGB) / 255 + 0.055) / 1.055) ** 2.4
    luminance = sorted(linear @ (0.2126, 0.7152, 0.0722) + 0.05)
    assert min(light / dark for dark, light in pairwise(luminance)) > 1.5


def test_the_legend_explains_the_marks():
    assert {"path", "dead end", "stack", "current", "cannot go"} <= legend(plot(TRACE))
    ball = plot(record(solvers.ball_can_stop, BALL))
    assert {"stop", "roll", "passed"} <= legend(ball)


@pytest.mark.parametrize("why", ["edge", "wall", "visited"])
def test_a_refused_call_says_why(why):
    words = {"edge": "is outside", "wall": "is a wall", "visited": "been visited"}[why]
    step = next(n for n in TRACE.call_steps if words in TRACE.describe(n))
    assert why in [
        t.get_text() for t in plot(TRACE, step=step).texts if t.get_visible()
    ]


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (9, 1), (2, 300), (300, 2)])
def test_any_shape_can_be_drawn_on_given_axes(shape):
    _, ax = plt.subplots()
    trace = record(solvers.find_path, Maze(np.zeros(shape)))
    assert plot(trace, ax=ax) is ax
    assert ax.get_xlim() == (-0.5, shape[1] - 0.5)
    assert decoded(picture(trace)).shape[1] == 480


def test_a_trace_with_no_maze_is_drawn_as_its_tree():
    def down(n):
        return n and n + down(n - 1)

    trace = watch(down, 2)
    labels = [text.get_text() for text in plot(trace).texts]
    assert labels[:6] == ["down(2)", "3", "down(1)", "1", "down(0)", "0"]
    assert picture(trace, step=0) != picture(trace)


@pytest.mark.parametrize("form", [list, np.array])
def test_a_grid_is_drawn_before_and_after_it_is_painted(form):
    grid = form(CLASSIC.grid())
    before = picture(grid)
    assert_shows(grid, grid)
    solvers.find_path(grid, CLASSIC.start, CLASSIC.goal)
    assert_shows(grid, grid)
    assert picture(CLASSIC.grid()) == before
    grid[0][0] = solvers.WALL
    assert_shows(grid, grid)


def test_any_grid_is_drawn_with_no_start_or_goal():
    chance = np.random.default_rng(1)
    for _ in range(4):
        grid = chance.integers(4, size=chance.integers(3, 9, size=2))
        assert_shows(grid, tuple(map(tuple, grid.tolist())))
    assert legend(plot([[1, 0]])) == {"open", "wall", "dead end", "path"}
    ax, drawn = plotted([[0, 0]])
    for col in 0, 1:
        x, y = map(int, ax.transData.transform((col, 0)))
        middle = drawn[len(drawn) - y - 50 : len(drawn) - y + 50, x - 50 : x + 50]
        assert (middle == 255).all()


def test_a_path_is_drawn_on_a_grid_and_does_not_change_it():
    grid = np.array([[1, 0, 0], [2, 0, 1], [0, 0, 0]], np.uint8)
    assert_shows([[1, 3, 3], [2, 3, 1], [0, 0, 0]], grid, path=[(0, 2), (0, 1), (1, 1)])
    assert grid.tolist() == [[1, 0, 0], [2, 0, 1], [0, 0, 0]]
    assert {"roll", "passed"} <= legend(plot(grid, path=[(0, 1), (2, 1)]))


@pytest.mark.parametrize("draw", [plot, picture])
@pytest.mark.parametrize(
    "grid, message",
    [
        ([[0, 1], [4, 3]], r"Cell \(1, 0\) holds 4\. Use .* 3 for the path"),
        (np.array([[0, 256]]), r"Cell \(0, 1\) holds 256\."),
        ([[0, 2.5]], r"Cell \(0, 1\) holds 2.5"),
        ([[0, "#"]], r"Cell \(0, 1\) holds '#'"),
        ([[0, 2], [3]], "Row 1 has 1 cells?, but row 0 has 2"),
        ([0, 1], "Row 0 is 0. Give a list of rows"),
        ([], "The grid is empty"),
    ],
)
def test_a_bad_grid_is_refused_with_the_place(draw, grid, message):
    with pytest.raises(MazeError, match=message):
        draw(grid)
    assert not plt.get_fignums()


def test_the_core_works_alone_in_another_folder(tmp_path):
    package, copy = Path(solvers.__file__).parent, tmp_path / "core"
    shutil.copytree(package / "plotting", copy / "plotting")
    for name in "solvers", "maze", "examples", "files":
        shutil.copy(package / f"{name}.py", copy)
    program = """
import sys
import matplotlib
matplotlib.use("agg")
sys.modules["mazelab"] = sys.modules["ipywidgets"] = None  # Neither can be imported.
from core.examples import CLASSIC
from core.plotting import picture, plot
from core.solvers import find_path

grid = CLASSIC.grid()
find_path(grid, CLASSIC.start, CLASSIC.goal)
plot(grid).figure.savefig("plot.png")
CLASSIC.save("maze.txt")
sys.stdout.buffer.write(picture(grid) + CLASSIC._repr_png_()[0])
"""
    pictures = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path)
    assert pictures == picture(TRACE.colors()) + CLASSIC._repr_png_()[0]
    assert (tmp_path / "maze.txt").read_text() == f"{CLASSIC}\n"


def test_bad_input_is_explained():
    with pytest.raises(TypeError, match="Cannot draw this str. Give a Maze"):
        plot("maze.txt")
    with pytest.raises(TypeError, match="That is a Solution"):
        plot(CLASSIC, path=solve(CLASSIC))
    with pytest.raises(MazeError, match=r"\(0, 0\) is on a wall"):
        plot([[1, 0]], path=[(0, 0)])
    with pytest.raises(MazeError, match=r"\(1, 1\) is on a wall"):
        picture(CLASSIC, path=[(1, 0), (1, 1)])
    assert not plt.get_fignums()
