import pytest
from oracles import can_reach, rule_of, student
from witness import is_right, outcome

from mazelab import Maze, check, solve, solvers
from mazelab.checks.suite import suite

MARK = "marked as visited in time"
FIRST = "No call ever asks a second neighbor"
DROPPED = "What happens to the result of that call?"
NONE = "ends without returning a value"
WRAPS = "index -1"
STATE = "keeps what earlier runs put in it"
AGAIN = "searched again and again"

# Each wrong solver, and a part of its hint. With no clear evidence it gets none.
WRONG = {
    "walk_no_mark": MARK,
    "walk_bare_except": MARK,
    "walk_first_branch": FIRST,
    "walk_drops_result": DROPPED,
    "walk_wraps": WRAPS,
    "walk_square_only": "",
    "walk_two_ways": "a step north or west.",
    "walk_default_set": STATE,
    "roll_row_only": "in the goal's row",
    "roll_walks": "those of a walker",
    "roll_passes_over": "only rolls over the goal",
    "roll_spins": "",
} | {
    f"mistakes.{name}": hint
    for hint, names in {
        MARK: "marks_too_late new_set_each_call avoids_only_its_parent cache_for_marks "
        "unmarked_with_high_limit roll_no_mark",
        FIRST: "first_open_neighbor one_random_neighbor only_east roll_first_direction",
        DROPPED: "last_answer_wins",
        NONE: "forgets_return_false prints_the_answer",
        "that result is thrown away": "forgets_outer_return empty_helper",
        WRAPS: "wraps_in_try wraps_and_paints roll_wraps",
        STATE: "global_set default_list stale_flag roll_default_set",
        "taken from your list again and again": "queue_without_marks",
        "a step west.": "never_west",
        "a roll up.": "roll_never_up",
        "in the goal's column": "roll_column_only",
        "those of a walker": "roll_stopped_by_marks roll_marks_twice",
        "which is past the end": "one_past_the_edge",
        "": "ignores_walls diagonals swapped_sizes swapped_index swapped_cell "
        "roll_goal_swapped skips_row_zero ignores_the_goal no_edge_test "
        "goal_only_as_neighbor "
        "answers_in_words passes_the_same_cell "
        "never_pops swallows_everything marks_before_testing "
        "always_true always_false exits waits_for_a_key misspelled "
        "yields roll_row_or_column roll_into_the_wall",
    }.items()
    for name in names.split()
}


def defined(source):
    names = {}
    exec(source, names)
    return names["solver"]


@pytest.mark.parametrize(
    "name",
    [
        "walk_nested",
        "walk_any",
        "walk_queue",
        "roll_class",
        "styles.numpy_arrays",
        pytest.param("styles.generator", marks=pytest.mark.full),
        pytest.param("styles.prints_the_maze", marks=pytest.mark.full),
    ],
)
def test_a_right_solver_passes(name, capsys):
    report = check(student(name), rule_of(name))
    assert report.passed is bool(report) is True
    assert (report.verdict, report.maze) == ("right", None)
    assert report.message.startswith("Passed.")
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(("name", "hint"), WRONG.items())
def test_a_wrong_solver_gets_a_tiny_counterexample_and_no_wrong_hint(
    name, hint, transcribe
):
    report = check(student(name), rule_of(name))
    assert (report.verdict, report.passed, bool(report)) == ("wrong", False, False)
    assert report.maze.walls.size <= 9
    expected, trace = can_reach(report.maze, rule_of(name)), report.trace
    assert trace.outcome != "returned" or trace.result != expected
    assert f"the expected answer is {expected}." in report.message
    assert hint in report.hint if hint else not report.hint
    transcribe(f"Report: {name}", report.message)


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("walk_unmarks", AGAIN),
        ("mistakes.queue_of_paths", ""),
        ("mistakes.roll_unmarks", AGAIN),
    ],
)
def test_right_but_exponential_is_too_slow_and_not_wrong(name, hint, transcribe):
    report = check(student(name), rule_of(name))
    assert (report.verdict, report.passed) == ("slow", False)
    assert report.message.startswith("Too slow. Every answer so far was right.")
    assert hint in report.hint if hint else not report.hint
    transcribe(f"Report: {name}", report.message)


def limited_walker(cap=10**9, key=tuple):
    def solver(grid, start, goal):
        def go(cell, depth):
            if depth > cap or not solvers.is_open(grid, cell) or key(cell) in seen:
                return False
            seen.add(key(cell))
            near = solvers.neighbors(cell)
            return cell == goal or any(go(other, depth + 1) for other in near)

        seen = set()
        return go(start, 0)

    return solver


@pytest.mark.full
@pytest.mark.parametrize(
    ("solver", "rule", "most_open"),
    [
        (student("mistakes.gives_up_when_deep"), "walk", 36),
        (limited_walker(cap=50), "walk", 120),
        (limited_walker(cap=500), "walk", 1100),
        (limited_walker(key=lambda cell: f"{cell[0]}{cell[1]}"), "walk", 120),
        (student("mistakes.fixed_table"), "walk", 2 * 16),
        (student("mistakes.roll_five_cells"), "roll", 2 * 7),
    ],
)
def test_a_mistake_that_needs_a_larger_maze_is_found_and_shrunk(
    solver, rule, most_open
):
    maze = check(solver, rule).maze
    assert not is_right(outcome(solver, maze, lines=10**6), maze, rule)
    assert (~maze.walls).sum() <= most_open


def test_the_report_says_what_was_expected_and_what_happened():
    assert check(student("roll_row_only"), "roll").message == (
        "Not yet. In this maze a ball at (0, 0) cannot stop on (0, 1), so the expected "
        "answer is False. Your code returned True. Hint: Your code says yes whenever "
        "the ball can stop in the goal's row. Look at the goal test."
    )
    assert "Your code raised IndexError" in check(student("walk_wraps")).message
    assert "left the maze" in check(student("mistakes.no_edge_test")).message
    assert "not tuple" in check(lambda grid, start, goal: grid[start]).message
    assert "Your code did not finish" in check(student("walk_no_mark")).message


def test_the_same_solver_always_gets_the_same_report():
    first = check(student("mistakes.diagonals"))
    mazes = suite(frozenset())
    suite.cache_clear()
    second = check(student("mistakes.diagonals"))
    assert (first.message, first.maze) == (second.message, second.maze)
    assert suite(frozenset()) == mazes


def test_left_over_state_is_named_again_on_a_second_check():
    solver = student("walk_default_set")
    assert all(STATE in check(solver).hint for _ in range(3))


@pytest.mark.parametrize("rule", ["walk", "roll"])
def test_the_mazes_begin_small_and_are_varied(rule):
    mazes = suite(frozenset()).small
    small = [maze.walls.size <= 9 for maze in mazes if maze.start != maze.goal]
    assert small == sorted(small, reverse=True)
    assert mazes[0].walls.size == 2
    larger = [maze for maze in mazes if maze.walls.size > 9]
    assert {can_reach(maze, rule) for maze in larger} == {True, False}
    assert {maze.shape[0] > maze.shape[1] for maze in larger} == {True, False}
    assert any(maze.start == maze.goal for maze in mazes)


@pytest.mark.parametrize(
    "body",
    [
        "pass",
        "...",
        '"""Is there a path?"""',
        '"""Is there a path?"""\n    ...\n    # Step 2\n    ...\n    ...\n    pass',
        "return",
        "return None",
        "return ...",
        "if ...:\n        return ...",
        "raise NotImplementedError",
        "seen = set()\n    def go(r, c):\n        ...\n    return go(*start)",
        "class S:\n        def go(self):\n            pass\n    return S().go()",
    ],
)
def test_an_untouched_exercise_is_not_written_yet(body):
    report = check(defined(f"def solver(grid, start, goal):\n    {body}"))
    assert (report.verdict, report.passed, report.maze) == ("unwritten", False, None)
    assert report.message.startswith("Not written yet.")


@pytest.mark.parametrize(
    "body",
    [
        "return False",
        "return 0",
        "print(start)",
        "start == goal",
        "return print()",
        "def log():\n        pass\n    log()\n    found = start == goal",
    ],
)
def test_a_short_attempt_is_judged(body):
    solver = defined(f"def solver(grid, start, goal):\n    {body}")
    assert check(solver).verdict == "wrong"


def path_of(rule):
    return lambda *maze: solve(Maze(*maze), rule, shortest=True).path or None


@pytest.mark.parametrize("rule", ["walk", "roll"])
def test_any_legal_path_is_accepted(rule):
    assert check(path_of(rule), rule, returns="path")


@pytest.mark.parametrize(
    ("solver", "rule", "message"),
    [
        (solvers.find_path, "walk", "is a list of cells. Your code returned True"),
        (lambda grid, s, g: [g, s], "walk", "must begin at the start"),
        (lambda grid, s, g: [], "walk", "must begin at the start"),
        (lambda grid, s, g: [s, g], "walk", "no move from (0, 0) to (0, 2)"),
        (lambda *maze: path_of("walk")(*maze) or [], "walk", "expected answer is None"),
        (lambda grid, s, g: [s, (g[0] / 1, g[1])], "walk", "two whole numbers"),
        (path_of("walk"), "roll", "cannot stop on"),
    ],
)
def test_a_bad_path_is_explained(solver, rule, message):
    assert message in check(solver, rule, returns="path").message


def test_slips_are_explained():
    with pytest.raises(TypeError, match="with no parentheses"):
        check(True)
    with pytest.raises(ValueError, match="no rule 'ball'"):
        check(solvers.ball_can_stop, "ball")
    with pytest.raises(ValueError, match='Use "bool" or "path"'):
        check(solvers.find_path, returns="list")
