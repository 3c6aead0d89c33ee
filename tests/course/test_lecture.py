"""The claims that the slides make."""

import re

import nbformat
import pytest
from build import SOLUTIONS, fenced, without_magics
from IPython.core.compilerop import CachingCompiler

from mazelab import record, solve
from mazelab.examples import BALL, CLASSIC

CELLS = nbformat.read(SOLUTIONS / "lecture.ipynb", 4).cells


@pytest.fixture(scope="module")
def names():
    """The variables of the set-up cell."""
    source = next(cell.source for cell in CELLS if cell.cell_type == "code")
    source = without_magics(source)
    names = {"__name__": "__main__"}
    exec(compile(source, CachingCompiler().cache(source), "exec"), names)
    return names


def test_the_lecture_shows_the_loop_and_its_fix(names):
    assert record(names["naive"], CLASSIC).cycle == [(0, 6), (1, 6)]
    assert len(record(names["with_a_set"](names["search"]), CLASSIC).calls) == 37
    assert len(record(names["with_a_set"](names["concise"]), CLASSIC).calls) == 120
    assert len(record(names["find_path"], CLASSIC).calls) == 120


def test_the_textbook_form_paints_what_find_path_paints(names):
    source = next(cell.source for cell in CELLS if cell.id == "textbook")
    exec(source.partition("slide(")[0], names)
    grid = CLASSIC.grid()
    assert names["find_maze_path"](0, 0) and names["find_path"](grid, (0, 0), (7, 7))
    assert names["maze"] == grid


@pytest.mark.parametrize("erasing, area", [("", 4), ("grid[row][col] = 0; ", 7)])
def test_area_counts_too_many_cells_if_it_erases_its_marks(names, erasing, area):
    sources = {cell.id: cell.source for cell in CELLS}
    (function,) = fenced("python", next(c for c in CELLS if c.id == "live-notes"))
    live = dict(names)
    exec(without_magics(sources["live"]), live)
    exec(function.replace("return total", erasing + "return total"), live)
    assert live["area"](live["grid"], (0, 0)) == area
    assert "count 7 cells, not 4" in sources["take-back"]


def test_the_lecture_holds_no_style_sheet_and_no_script():
    assert not [cell.id for cell in CELLS if re.search("<style|<script", cell.source)]


def test_three_goals_expose_the_suspect(names):
    wrong = {
        (row, col)
        for row in range(5)
        for col in range(5)
        if not BALL.walls[row, col]
        and names["suspect"](BALL.grid(), BALL.start, (row, col), set())
        != names["ball"](BALL.grid(), BALL.start, (row, col), set())
    }
    assert wrong == {(1, 1), (4, 1), (4, 3)}


def test_the_plan_follows_the_slides_and_fills_75_minutes():
    guide = (SOLUTIONS.parents[1] / "docs" / "teaching.md").read_text("utf-8")
    section = guide.partition("## The lecture")[2].partition("\n## ")[0]
    plan = re.findall(r"(?m)^\| (\d+)–(\d+) \| (.*?) \|", section)
    starts, ends, titles = zip(*plan, strict=True)
    assert ("0", *ends) == (*starts, "75")
    slides = [
        "Let's write one" if "live" in cell.metadata.get("tags", ()) else cell.source
        for cell in CELLS
        if cell.metadata.slideshow.slide_type == "slide"
    ]
    places = [next(n for n, s in enumerate(slides) if title in s) for title in titles]
    assert places == sorted(set(places))
    assert "Let's write one" in titles
    pushes = len(solve(BALL, "roll", shortest=True).path) - 1
    assert pushes == 7 and "Seven pushes are enough" in section
