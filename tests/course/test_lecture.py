"""The claims that the slides make."""

import nbformat
import pytest
from build import SOLUTIONS, without_magics
from IPython.core.compilerop import CachingCompiler

from mazelab import record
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
    assert len(record(names["find_path"], CLASSIC).calls) == 120


def test_three_goals_expose_the_suspect(names):
    guilty = {
        (row, col)
        for row in range(5)
        for col in range(5)
        if not BALL.walls[row, col]
        and names["suspect"](BALL.grid(), BALL.start, (row, col), set())
        != names["ball"](BALL.grid(), BALL.start, (row, col), set())
    }
    assert guilty == {(1, 1), (4, 1), (4, 3)}
