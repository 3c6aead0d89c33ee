"""What nbval cannot see: drift, questions, and the claims made in the prose."""

import ast
import functools
import inspect
import math
import re
import shutil
from itertools import pairwise, permutations, product

import nbformat
import pytest
from build import STUDENTS, VIEW, for_students
from controls import control, parts, press, text
from course import LESSONS, WORKED, lesson, run_cell
from nbclient import NotebookClient
from oracles import can_reach, distances, open_cells

import mazelab
from mazelab import Maze, record, solvers
from mazelab.examples import BALL, CLASSIC

TOUR = "00_tour.ipynb"

pytestmark = [
    pytest.mark.xdist_group("lessons"),  # Each worker would run the lessons again.
    pytest.mark.filterwarnings("ignore:.*non-interactive"),
]


def prose_of(name):
    return "\n".join(c.source for c in WORKED[name].cells if c.cell_type == "markdown")


def assert_says(prefix, *phrases):
    """A lesson's text and its questions must hold each phrase, word for word."""
    (name,) = [name for name in LESSONS if name.startswith(prefix)]
    questions = [c.source for c in WORKED[name].cells if "\nquestion(" in c.source]
    words = " ".join(" ".join([prose_of(name), *questions]).split())
    for phrase in phrases:
        assert re.search(rf"(?<![\d,]){re.escape(phrase)}(?!,?\d)", words), phrase


@pytest.mark.full
@pytest.mark.parametrize("name", WORKED)
def test_a_students_copy_runs_with_no_error(name, tmp_path):
    """Its cells are tagged to run on past an error, so only the outputs can tell."""
    for file in STUDENTS.glob("*.ipynb"):
        shutil.copy(file, tmp_path)
    notebook = nbformat.read(tmp_path / name, 4)
    NotebookClient(notebook).execute(cwd=tmp_path)
    outputs = [(c.id, out) for c in notebook.cells for out in c.get("outputs", [])]
    assert outputs
    assert not [(id, out.evalue) for id, out in outputs if out.output_type == "error"]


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
    assert set(re.findall(r"\]\((.*?)\)", prose_of(name))) <= set(WORKED)


@pytest.mark.parametrize("name", LESSONS)
def test_a_worked_lesson_shows_its_answers_and_pictures_with_no_kernel(name):
    for cell in WORKED[name].cells:
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            if data.get("text/plain", "").startswith("<Player"):
                assert "image/png" in data, cell.id
        if "\nquestion(" in cell.source:
            html = cell.outputs[0].data["text/html"]
            assert html.count("Right.") == 1
            assert html.count("Not quite.") == html.count("<li>") - 1


@pytest.mark.parametrize("name", LESSONS)
def test_a_students_question_hides_its_answer_and_still_gives_it(name):
    worked = {c.id: c.source for c in WORKED[name].cells if "\nquestion(" in c.source}
    cells = [c for c in nbformat.read(STUDENTS / name, 4).cells if c.id in worked]
    assert cells or name == TOUR
    for cell in cells:
        assert "answer=" not in cell.source and cell.metadata.editable is False
        assert len(cell.source.splitlines()) == 2
        sources = cell.source, worked[cell.id]
        ours, theirs = (run_cell(s, {"question": mazelab.question}) for s in sources)
        for choice in theirs._choices:
            press(ours, choice)
            press(theirs, choice)
            assert text(ours) == text(theirs)


def test_the_lessons_lead_to_each_other_in_the_order_of_their_names():
    assert WORKED[TOUR].cells[-1].source.endswith(f"({LESSONS[0]})")
    assert re.findall(r"\]\((.*?)\)", prose_of(LESSONS[0]))[0] == TOUR
    for name, following in pairwise(name for name in LESSONS if name != TOUR):
        assert WORKED[name].cells[-1].source.endswith(f"({following})")
        assert f"({following}) |" in nbformat.writes(WORKED[LESSONS[0]])
        assert f"/{following})" in (STUDENTS.parent / "README.md").read_text("utf-8")


def test_widget_code_is_folded_and_each_editor_has_a_file_of_its_own():
    course = [WORKED[name] for name in LESSONS if name != TOUR]
    cells = [c for notebook in course for c in notebook.cells if c.cell_type == "code"]
    for cell in cells:
        if re.search(r"widgets\.|question\(", cell.source):
            assert cell.metadata.jupyter.source_hidden and cell.source.startswith("# ")
    editors = [cell.source for cell in cells if "editor(" in cell.source]
    files = [re.search(r'file="(.*?)"', source)[1] for source in editors]
    assert len(set(files)) == len(files) > 0


@pytest.mark.parametrize(
    "prefix, name",
    [
        ("00_tour", "find_path_naive"),
        ("00_tour", "find_path_visited"),
        ("00_tour", "find_path_concise"),
        ("00_tour", "roll"),
        ("00_tour", "ball_can_stop"),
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


def test_the_claims_of_the_tour():
    names, values = lesson("00_tour")
    assert len(prose_of(TOUR).split()) <= 1200
    assert Maze([[0, 0, 0, 1], [0, 1, 0, 1], [0, 1, 0, 0]]).goal == names["way"][-1]
    first, second = names["naive"].cycle
    assert_says("00_tour", f"{first} asks {second}", f"stuck at {second}")
    assert names["naive"].returns == []
    calls = [len(names[name].calls) for name in ("concise", "fixed")]
    assert_says("00_tour", "**{} calls against {}**".format(*calls))
    assert (names["concise"].colors() == names["fixed"].colors()).all()

    assert "never ends" in text(values["switch"])
    control(values["switch"], "Use the marks").value = True
    assert f"The answer is True, after {calls[1]} calls" in text(values["switch"])

    for row in range(8):
        control(values["paint"], "start row").value = row
        painted = CLASSIC.grid()
        solvers.find_path(painted, (row, 0), CLASSIC.goal)
        assert names["maze"] == painted
        clean = Maze(CLASSIC.walls, start=(row, 0))
        assert bytes(names["before"].value) == mazelab.picture(clean)
        assert bytes(names["after"].value) == mazelab.picture(painted)

    (choice,) = [p for p in parts(values["goals"]) if hasattr(p, "options")]
    for goal, answer in ((3, 2), "no"), ((4, 4), "yes"):
        choice.value = goal
        assert can_reach(Maze(BALL.walls, BALL.start, goal), "roll") == (
            answer == "yes"
        )
        assert answer.title() + ": the ball" in text(values["goals"])
    assert_says("00_tour", "For (4, 4), the answer is yes. For (3, 2), it is no")


def test_the_claims_of_the_warm_up(capsys):
    names, values = lesson("00_warm")
    capsys.readouterr()
    names["down_and_back"](3)
    printed = ", ".join(capsys.readouterr().out.splitlines())
    assert printed == "down 3, down 2, down 1, Go!, back 1, back 2, back 3"
    assert re.findall(r"returns (\d+)", values["watch-total"].outline()) == [
        "12", "8", "7", "0"
    ]  # fmt: skip
    careless = values["watch-careless"]
    assert (careless.outcome, careless.max_depth) == ("limit", 8)
    for name, n in ("careless", 3), ("countdown", -1):
        with pytest.raises(RecursionError):
            names[name](n)
    assert names["ways"](3) == 3
    assert re.findall(r"ways\((\d)", values["watch-ways"].outline())[:3] == list("432")
    assert values["watch-corridor"].calls == [(0, col) for col in range(5)]
    assert not names["can_cross"](names["corridor"], 0, 0)
    assert names["can_cross"]([[0] * 6], 0, 0)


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

    cells, calls = len(open_cells(CLASSIC)), len(names["fixed"].calls)
    assert_says("02", f"has {cells} open cells, and the search made {calls} calls")

    switch = names["mark_switch"](CLASSIC)
    assert "visited" not in text(switch)
    control(switch, "Use the mark").value = True
    assert "visited.add(start)" in text(switch)
    assert sum(type(part).__name__ == "Image" for part in parts(switch)) == 2


def test_the_claims_of_lesson_3():
    names, _ = lesson("03")
    orders = map("".join, permutations("NESW"))
    calls = sorted((len(names["record_in_order"](o, CLASSIC).calls), o) for o in orders)
    (fewest, best), (most, worst) = calls[0], calls[-1]
    assert (len(calls), best, worst) == (24, "SENW", "WNES")
    assert_says(
        "03",
        f"South, east, north, west needs only {fewest} calls",
        f"west, north, east, south needs {most}",
    )
    assert names["trace"].colors()[0, 3] == solvers.BLOCKED
    widget = names["stack_and_paint"](names["trace"])
    slider = control(widget, "moment")
    for moment in range(slider.max + 1):
        slider.value = moment
        assert re.match(r"Green cells: (\d+)Calls on the stack: \1\b", text(widget))


def test_the_claims_of_lesson_4():
    names, _ = lesson("04")
    assert len(open_cells(BALL) - names["places"]) == 4
    drawn = re.findall(r"(?m)^\d  ([.#o ]+)$", prose_of("04_rolling_ball.ipynb"))
    assert [[int(x == "#") for x in row.split()] for row in drawn] == BALL.grid()
    assert (3, 2) not in names["places"]
    found = len(mazelab.solve(BALL, "roll").path) - 1
    fewest = len(mazelab.solve(BALL, "roll", shortest=True).path) - 1
    assert_says("04", f"has {found} pushes, where {fewest} are enough")
    assert (4, 2) not in names["stops"](BALL.grid(), (4, 4))
    game = names["steer"](BALL)
    press(game, "← Left", "↓ Down", "← Left", "↓ Down", "Right →", "↓ Down", "Right →")
    labels = [part.value for part in parts(game) if type(part).__name__ == "Label"]
    assert labels == ["Pushes: 7. The ball is on the goal!"]


def test_the_claims_of_lesson_6():
    names, _ = lesson("06")
    too_deep = [
        size for size, n in zip(names["mazes"], names["depths"], strict=True) if n > 950
    ]
    assert too_deep == [81, 91, 101]
    assert_says("06", f"At {too_deep[0]}×{too_deep[0]} the line crosses the limit")
    depths = [
        len(mazelab.solve(mazelab.generate(21, 21, seed=2, loops=loops)).path) - 1
        for loops in (0, 0.3)
    ]
    assert_says("06", f"is {depths[0]} steps at 0, and {depths[1]} steps at 0.3")
    for seed in range(20):
        maze = mazelab.generate(9, 14, seed=seed, loops=0.3)
        maze = Maze(maze.walls, maze.goal, maze.start) if seed % 2 else maze
        arguments = maze.grid(), maze.start, maze.goal
        assert names["depth_first"](*arguments) == mazelab.solve(maze).path
        shortest = mazelab.solve(maze, shortest=True).path
        assert len(names["breadth_first"](*arguments)) == len(shortest)

    race = lesson("06")[1]["race"]
    slider, finished = control(race, "step"), []
    for step in range(slider.max + 1):
        slider.value = step
        finished += re.findall(r"(\w+)-firstDone. Its path has (\d+)", text(race))
    (first, long), (second, short) = dict.fromkeys(finished)
    assert (first, second) == ("depth", "breadth") and int(long) > int(short)


def test_the_claims_of_lesson_7():
    names, values = lesson("07")
    square = names["square"], (0, 0)
    assert [names[f](*square, set()) for f in ("fill", "tidy_fill")] == [4, 1 + 3 * 2]
    room = names["room"]
    some, every = (record(names[name], room) for name in ("some_paths", "all_paths"))
    assert len(every.result) == 4 and every.calls.count((1, 1)) == 2
    assert some.result == [path for path in every.result if path[1] != (1, 0)]
    assert len(some.result) == 2 and some.calls.count((1, 0)) == 1
    assert values["no-copy"] == [[]] * 6

    assert not any(names["is_safe"]([0, 2], col) for col in range(4))
    solutions = [names["moves_of_the_search"](n)[0] for n in range(2, 9)]
    assert solutions == [0, 0, 2, 10, 4, 40, 92]
    boards = names["moves_of_the_search"](4)[1]
    assert boards[2:5] == [[0, 2], [0], [0, 3]]
    boards = names["moves_of_the_search"](8)[1]
    placed = sum(len(b) > len(a) for a, b in pairwise(boards))
    assert_says(
        "07",
        f"5 has {solutions[3]} solutions, but 6 has only {solutions[4]}",
        f"The real chessboard has {solutions[-1]}",
        f"There are {8**8:,} ways to put one queen in each of 8 rows",
        f"puts down a queen only {placed:,} times",
    )

    puzzle = [[0, 0, 0, 4], [0, 0, 1, 0], [0, 1, 0, 0], [2, 0, 3, 0]]
    drawn = re.findall(r"(?m)^(. . \| . .) +(.*)", prose_of("07_undoing_choices.ipynb"))
    given, solved = (
        [list(map(int, re.findall(r"\d", row.replace(".", "0")))) for row in side]
        for side in zip(*drawn, strict=True)
    )
    assert given == puzzle and names["count_solutions"](puzzle) == 1
    for row, col in product(range(4), repeat=2):
        digit = solved[row][col]
        assert puzzle[row][col] == digit or names["fits"](puzzle, row, col, digit)
        puzzle[row][col] = digit

    board = values["queens"]
    assert "is [0, 2]." in text(board)
    press(board, "Next solution")
    assert "[1, 3, 0, 2].A solution!" in text(board)
    control(board, "N").value = 2  # Its whole search is shorter than this move.
    assert "Solutions for N = 2: 0" in text(board)
    assert control(board, "Next solution").disabled


def test_the_claims_of_lesson_8():
    names, values = lesson("08")
    plain, memo = names["count_paths"], names["count_with_memo"]
    calls = {n: names["calls_by_cell"](plain, n).total() for n in range(2, 9)}
    assert all(calls[n] == math.comb(2 * n, n) - 1 for n in calls)
    assert_says("08", f"A 3×3 room needs {calls[3]} calls", f"It needs {calls[6]}")
    assert all(3.5 < calls[n + 1] / calls[n] < 4 for n in range(2, 8))
    huge = math.comb(40, 20) - 1  # By the formula that was tested just above.
    assert_says(
        "08",
        f"A room of 20×20 would need {huge:,} calls",
        f"a million calls a second, you would wait for {huge / 1e6 / 3600:.0f} hours",
    )

    small, large = (names["calls_by_cell"](memo, n) for n in (3, 20))
    assert max(large.values()) == 2
    assert_says(
        "08",
        f"{small.total()} calls instead of {calls[3]}",
        f"It now needs {large.total()} calls",
    )
    assert small[1, 1] == names["calls_by_cell"](plain, 3)[1, 1] == 2
    assert values["large-room"] == values["large-room-cached"] == math.comb(38, 19)
    cached, uncached = names["ways"], lesson("00_warm")[0]["ways"]
    many, few = {}, {}
    for n in 6, 30:
        cached.cache_clear()
        many[n] = 2 * cached(n) - 1  # Each leaf is one way, and each fork has two.
        few[n] = cached.cache_info().hits + cached.cache_info().misses
    assert f"after {many[6]} calls" in mazelab.watch(uncached, 6).message
    assert_says(
        "08",
        f"{many[6]} calls, instead of {few[6]}",
        f"For 30 steps it would be {many[30]:,}, instead of {few[30]}",
    )
    written = {}
    memo(names["room"](3).grid(), (0, 0), (2, 2), written)
    assert (list(written)[0], list(written)[-1]) == ((1, 2), (0, 0))
    with pytest.raises(TypeError, match="unhashable type: 'list'"):
        functools.cache(plain)([[0]], (0, 0), (0, 0))
    assert record(names["naive_with_cache"], CLASSIC).cycle == [(0, 6), (1, 6)]


def test_the_claims_of_lesson_9(capsys):
    names, values = lesson("09")

    def most_looks(size):
        doors = list(range(0, 2 * size, 2))
        search = functools.partial(names["has_door"], doors, low=0, high=size - 1)
        stacks = (mazelab.watch(search, w).max_depth for w in (-1, 2 * size))
        return max(stacks) - 1  # The last call finds no door to look at.

    assert (most_looks(1000), most_looks(2000)) == (10, 11)
    assert_says("09", "With 1,000 doors, this needs at most 10 looks")
    assert_says("09", f"{2**20:,} doors need {names['count_looks'](2**20)} looks")
    assert names["count_looks"](64) == most_looks(64)
    assert mazelab.watch(names["merge_sort"], list(range(1024))).max_depth - 1 == 10
    assert_says("09", "1,024 numbers has only 10 levels")
    merges = [
        values["watch-sort"].variables(s) for s in range(len(values["watch-sort"]))
    ]
    first = next(each for each in merges if "merged" in each)
    assert (first["left"], first["right"]) == ("[7]", "[2]")

    for disks, moves in (3, 7), (4, 15):
        names["pegs"] = {"A": list(range(disks, 0, -1)), "B": [], "C": []}
        capsys.readouterr()
        names["move_tower"](disks, "A", "C", "B")
        assert len(capsys.readouterr().out.splitlines()) == moves
        assert names["pegs"]["C"] == list(range(disks, 0, -1))
    hanoi = mazelab.player(
        values["watch-hanoi"], step=values["watch-hanoi"].call_steps[1]
    )
    press(hanoi, "Next", "Over")
    assert (
        "{'A': [3], 'B': [2, 1], 'C': []}" == hanoi.trace.variables(hanoi._step)["pegs"]
    )

    mazes = [names["divided"](depth) for depth in range(22)]
    assert all((a.walls <= b.walls).all() for a, b in pairwise(mazes))
    assert mazes[20] == mazes[21]
    for maze in mazes:
        assert set(distances(maze)) == open_cells(maze)
    assert is_a_tree(mazes[20]) and values["walk"].trace.maze == mazes[20]
    for depth in 0, 1, 2:
        control(values["depth"], "depth").value = depth
        assert f"Rooms at depth {depth}: {2**depth}" in text(values["depth"])


def is_a_tree(maze):
    cells = open_cells(maze)
    joins = sum(((r + 1, c) in cells) + ((r, c + 1) in cells) for r, c in cells)
    return joins == len(cells) - 1 and set(distances(maze)) == cells


def test_the_claims_of_lesson_10():
    names, values = lesson("10")
    maze = names["maze"]
    assert is_a_tree(maze)
    assert sum(near in open_cells(maze) for near in solvers.neighbors(maze.start)) == 3
    assert sorted(values["explore"].trace.calls) == sorted(open_cells(maze))
    assert "14 cells, and 13 strings" in text(values["hang"])
    assert names["total_size"]([]) == 0
    assert "after 4 calls" in values["watch-length"].message
    assert names["tree_of"]([5, 2, 8, 4]).left.right.key == 4
    assert mazelab.watch(names["in_order"], names["tree_of"](range(5))).max_depth == 6
    assert "flatten" not in nbformat.writes(WORKED["10_trees.ipynb"])
