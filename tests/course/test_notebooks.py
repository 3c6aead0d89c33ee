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
from build import SOLUTIONS, STUDENTS, VIEW, for_students
from controls import control, parts, press, text
from IPython.core.compilerop import CachingCompiler

import mazelab
from mazelab import Maze, record, solvers
from mazelab.examples import BALL, CLASSIC

WORKED = {p.name: nbformat.read(p, 4) for p in sorted(SOLUTIONS.glob("*.ipynb"))}
EXERCISES = {
    cell.id: (name, cell.source)
    for name, notebook in WORKED.items()
    for cell in notebook.cells
    if cell.cell_type == "code" and "solution" in cell.metadata.get("tags", [])
}

# A plausible slip for each exercise, as a change to its solution.
SLIPS = {
    "way-down": ("(0, 2), ", ""),
    "way-back": ("(0, 2), (2, 2), (2, 1), (1, 1)", "(2, 2), (2, 1), (1, 1), (0, 2)"),
    "count-paths": ("total +=", "total ="),
    "break-downhill": ("    .####\n", "    .....\n"),
    "find-loop": ("[(1, 0), (0, 0)]", "[(2, 0), (1, 0)]"),
    "late-mark": ("goal, visited):", "goal):"),
    "break-no-turning": (".#.#.", "##.#."),
    "red-cells": ("[(0, 2), (0, 1)]", "[(0, 1), (0, 2)]"),
    "hasty": ("    grid[row][col] = BLOCKED", "            return False"),
    "safe-copy": ("[list(row) for row in grid]", "grid.copy()"),
    "four-stops": ("(4, 2)", "(2, 2)"),
    "frog": ("if is_open(grid, landing)", "if landing"),
    "one-way": ('".SG"', '"S.G"'),
    "stack-by-hand": ("(0, 2), ", "(0, 2), (0, 3), "),
    "lost-answer": ("            return True\n", "            break\n"),
    "tunnel": ("col < 0 or ", ""),
    "only-once": ("visited=None", "visited=set()"),
    "walker": ("return search(start)", "search(start)"),
    "path": ("[start] + rest", "rest + [start]"),
    "roll": ("return cell", "return ahead"),
    "ball": ("if start == goal", "if start[0] == goal[0]"),
    "bug-hunt": ("my_goal = (4, 1)", "my_goal = (3, 2)"),
    "corridor": ("my_depth = 500", "my_depth = 499"),
    "ball-loop": ("[UP, DOWN, LEFT, RIGHT]", "[DOWN, RIGHT]"),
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
    expected = {name: for_students(notebook) for name, notebook in WORKED.items()}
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
    name, solution = EXERCISES[exercise]
    names, values = lesson(name[:2])
    assert values[exercise].passed

    cells = nbformat.read(STUDENTS / name, 4).cells
    (starter,) = [cell.source for cell in cells if cell.id == exercise]
    verdict = "unwritten" if re.search(r"(?m)\.\.\.$", starter) else "wrong"
    assert run_cell(starter, dict(names)).verdict == verdict
    assert starter.splitlines()[-1] == solution.splitlines()[-1]

    right, wrong = SLIPS[exercise]
    assert solution.count(right) == 1
    assert run_cell(solution.replace(right, wrong), dict(names)).verdict == "wrong"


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
        path = [CLASSIC.start]
        while path.count(path[-1]) == 1:
            near = solvers.neighbors(path[-1], order)
            path.append(next(c for c in near if solvers.is_open(CLASSIC.walls, c)))
        assert path[-1] == path[-3] and CLASSIC.goal not in path
        assert order[0] != "S" or path[-3:] == [(6, 0), (7, 0), (6, 0)]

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
