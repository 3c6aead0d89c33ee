"""What nbval cannot see: drift, exercises, and the claims made in the prose."""

import ast
import functools
import inspect
import re
import sys
from itertools import permutations

import matplotlib.pyplot as plt
import nbformat
import pytest
from build import SOLUTIONS, STUDENTS, VIEW, exercises, for_students
from controls import control, parts, press, text
from IPython.core.compilerop import CachingCompiler

import mazelab
from mazelab import Maze, record, solvers
from mazelab.examples import BALL, CLASSIC

WORKED = {p.name: nbformat.read(p, 4) for p in sorted(SOLUTIONS.glob("*.ipynb"))}
EXERCISES = {
    exercise.id: (name[:2], exercise)
    for name, notebook in WORKED.items()
    for exercise in exercises(notebook)
}

pytestmark = pytest.mark.filterwarnings("ignore:.*non-interactive")


def run_cell(source, names):
    """Run code as a cell would, and return the value of its last line."""
    tree, file = ast.parse(source), CachingCompiler().cache(source)
    last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, file, "exec"), names)
    return last and eval(compile(ast.Expression(last.value), file, "eval"), names)


@functools.cache
def lesson(prefix):
    """Run a worked lesson. Return its variables, and the value of each cell."""
    (notebook,) = [WORKED[name] for name in WORKED if name.startswith(prefix)]
    names, limit = {"__name__": "__main__"}, sys.getrecursionlimit()
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    values = {cell.id: run_cell(cell.source, names) for cell in code}
    sys.setrecursionlimit(limit)
    plt.close("all")
    return names, values


def test_the_students_notebooks_have_not_drifted():
    derived = {path.name: nbformat.read(path, 4) for path in STUDENTS.glob("*.ipynb")}
    expected = {
        name: for_students(notebook, sealed=name[0].isdigit())
        for name, notebook in WORKED.items()
    }
    assert derived == expected, "Edit notebooks/solutions, and run notebooks/build.py"


@pytest.mark.parametrize("name", WORKED)
def test_a_worked_notebook_is_run_and_has_no_dead_widget_or_link(name):
    notebook = WORKED[name]
    assert all(c.execution_count for c in notebook.cells if c.cell_type == "code")
    assert VIEW not in nbformat.writes(notebook)
    prose = " ".join(c.source for c in notebook.cells if c.cell_type == "markdown")
    assert set(re.findall(r"\]\((.*?)\)", prose)) <= set(WORKED)


@pytest.mark.parametrize("name", [name for name in WORKED if name[0].isdigit()])
def test_a_students_question_hides_its_answer_and_still_gives_it(name):
    worked = {c.id: c.source for c in WORKED[name].cells if "\nquestion(" in c.source}
    cells = [c for c in nbformat.read(STUDENTS / name, 4).cells if c.id in worked]
    assert cells
    for cell in cells:
        assert "answer=" not in cell.source
        sources = cell.source, worked[cell.id]
        ours, theirs = (run_cell(s, {"question": mazelab.question}) for s in sources)
        for choice in theirs._choices:
            press(ours, choice)
            press(theirs, choice)
            assert text(ours) == text(theirs)


@pytest.mark.parametrize("exercise", EXERCISES)
def test_an_exercise_accepts_only_a_right_answer(exercise):
    prefix, (_, starter, solution, slips) = EXERCISES[exercise]
    names, values = lesson(prefix)
    assert values[exercise].passed
    verdict = "unwritten" if re.search(r"(?m)\.\.\.$", starter) else "wrong"
    assert run_cell(starter, dict(names)).verdict == verdict
    assert starter.splitlines()[-1] == solution.splitlines()[-1]
    for slip in slips:
        assert run_cell(slip, dict(names)).verdict in ("wrong", "slow"), slip


@pytest.mark.parametrize(
    "prefix, name",
    [
        ("02", "find_path_naive"),
        ("02", "find_path_visited"),
        ("02", "find_path_concise"),
        ("03", "find_path"),
        ("04", "roll"),
        ("04", "ball_can_stop"),
    ],
)
def test_the_lessons_teach_the_solvers_of_the_package(prefix, name):
    def body(function):
        return ast.parse(inspect.getsource(function)).body[0].body

    _docstring, *ours = body(getattr(solvers, name))
    assert ast.unparse(body(lesson(prefix)[0][name])) == ast.unparse(ours)


def open_cells(maze):
    rows, cols = maze.shape
    return {(r, c) for r in range(rows) for c in range(cols) if not maze.walls[r, c]}


def test_the_claims_of_lesson_1():
    names, _ = lesson("01")
    tiny, downhill, trace = names["tiny"], names["find_path_downhill"], names["trace"]
    say_no = {c for c in open_cells(tiny) if not downhill(tiny.grid(), c, tiny.goal)}
    assert say_no == {(0, 1), (0, 2)}
    assert (len(trace.calls), trace.max_depth) == (7, 5)
    assert trace.stack(trace.call_steps[8])[-1] == tiny.goal
    assert trace.returns[:2] == [(0, 2), (0, 1)]


def test_the_claims_of_lesson_2():
    names, _ = lesson("02")
    assert names["naive"].calls[6:9] == [(0, 6), (1, 6), (0, 6)]
    assert (len(names["fixed"].calls), len(names["concise"].calls)) == (37, 120)
    assert record(names["never_turn_back"], names["drawing"].maze).result is True
    opened = names["drawing"].maze.grid()
    opened[1][0] = 0
    assert record(names["never_turn_back"], Maze(opened)).outcome == "loop"
    for order in permutations("NESW"):
        # The lesson's own solver, with its neighbors in another order.
        in_order = names | {
            "neighbors": functools.partial(solvers.neighbors, order=order)
        }
        run_cell(inspect.getsource(names["find_path_naive"]), in_order)
        trace = record(in_order["find_path_naive"], CLASSIC)
        assert trace.outcome == "loop" and len(trace.cycle) == 2
        assert order[0] != "S" or trace.cycle == [(6, 0), (7, 0)]
    assert names["outcomes"] == ["loop"] * 24

    switch = names["mark_switch"](CLASSIC)
    assert "visited" not in text(switch)
    control(switch, "Use the mark").value = True
    assert "visited.add(start)" in text(switch)
    assert sum(type(part).__name__ == "Image" for part in parts(switch)) == 2


def test_the_claims_of_lesson_3():
    names, _ = lesson("03")
    orders = map("".join, permutations("NESW"))
    calls = sorted((len(names["record_in_order"](o, CLASSIC).calls), o) for o in orders)
    assert (len(calls), calls[0], calls[-1]) == (24, (34, "SENW"), (136, "WNES"))
    assert names["trace"].colors()[0, 3] == solvers.BLOCKED
    widget = names["stack_and_paint"](names["trace"])
    slider = control(widget, "moment")
    for moment in range(slider.max + 1):
        slider.value = moment
        assert re.match(r"(\d+) cells are green.\1 calls", text(widget))


def test_the_claims_of_lesson_4():
    names, _ = lesson("04")
    assert len(open_cells(BALL) - names["places"]) == 4
    assert (3, 2) not in names["places"]
    assert len(mazelab.solve(BALL, "roll").path) - 1 == 10
    assert (4, 2) not in names["stops"](BALL.grid(), (4, 4))
    game = names["steer"](BALL)
    press(game, "← Left", "↓ Down", "← Left", "↓ Down", "Right →", "↓ Down", "Right →")
    labels = [part.value for part in parts(game) if type(part).__name__ == "Label"]
    assert labels == ["Pushes: 7. The ball is on the goal!"]


def test_the_claims_of_the_bug_hunt():
    exposes = lesson("05")[0]["exposes_the_bug"]
    guilty = {goal for goal in open_cells(BALL) if not exposes(goal)}
    assert guilty == {(1, 1), (4, 1), (4, 3)}


def test_the_claims_of_lesson_6():
    names, _ = lesson("06")
    too_deep = [
        size for size, n in zip(names["mazes"], names["depths"], strict=True) if n > 950
    ]
    assert too_deep == [81, 91, 101]
    depths = [
        len(mazelab.solve(mazelab.generate(21, 21, seed=2, loops=loops)).path) - 1
        for loops in (0, 0.3)
    ]
    assert depths == [56, 112]
    for seed in range(20):
        maze = mazelab.generate(9, 14, seed=seed, loops=0.3)
        maze = Maze(maze.walls, maze.goal, maze.start) if seed % 2 else maze
        arguments = maze.grid(), maze.start, maze.goal
        assert names["depth_first"](*arguments) == mazelab.solve(maze).path
        shortest = mazelab.solve(maze, shortest=True).path
        assert len(names["breadth_first"](*arguments)) == len(shortest)
