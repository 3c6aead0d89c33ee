import io
import random
from itertools import pairwise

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
from mazelab.views.palette import BLUE, GREEN, RED, WHITE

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


def test_the_pixels_show_what_find_path_painted():
    grid = CLASSIC.grid()
    solvers.find_path(grid, CLASSIC.start, CLASSIC.goal)
    ax, drawn = plotted(TRACE)
    for pixels in drawn, decoded(picture(TRACE)):
        for row, col in np.ndindex(8, 8):
            x, y = ax.transData.transform((col + 0.38, row + 0.38))
            assert tuple(pixels[len(pixels) - int(y), int(x)]) == RGB[grid[row][col]]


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
    assert {"path", "blocked", "stack", "current", "refused"} <= legend(plot(TRACE))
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


def test_bad_input_is_explained():
    with pytest.raises(TypeError, match=r"Maze\(grid\)"):
        plot(CLASSIC.grid())
    with pytest.raises(MazeError, match=r"\(1, 1\) is on a wall"):
        picture(CLASSIC, path=[(1, 0), (1, 1)])
    assert not plt.get_fignums()
