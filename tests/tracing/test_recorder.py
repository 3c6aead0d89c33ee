import os
import subprocess
import sys

import numpy as np
import pytest
from controls import shown
from oracles import digits, random_mazes, reference_cases, rule_of, student

from mazelab import Maze, record, solvers
from mazelab.examples import BALL, CLASSIC
from mazelab.solvers import find_path, find_path_naive, find_path_visited

OBLONG = Maze([[0, 0, 0, 0, 0], [0, 1, 1, 0, 1], [0, 0, 0, 0, 0]], (2, 1), (0, 4))
SHUT = Maze([[0, 0, 0, 1, 0], [0, 1, 0, 1, 0], [0, 0, 0, 1, 0]], (1, 2), (0, 4))
CORRIDOR = Maze([[0, 0, 0]], (0, 1), (0, 0))


def cells_asked(solver, maze, *variables, function=None):
    """The cell of each call, seen by a profile hook instead of the recorder."""
    cells = []

    def note(frame, event, _):
        if event == "call" and frame.f_code.co_name == (function or solver.__name__):
            values = [frame.f_locals[name] for name in variables or ["start"]]
            cells.append(tuple(values) if len(values) == 2 else tuple(values[0]))

    sys.setprofile(note)
    try:
        solver(maze.grid(), maze.start, maze.goal)
    finally:
        sys.setprofile(None)
    return cells


def sentences(trace):
    return [trace.describe(step) for step in range(len(trace))]


# The lessons' solvers


def test_answers_calls_and_colors_match_the_reference_program():
    for maze, case in reference_cases("walk"):
        trace = record(find_path, maze)
        assert (trace.outcome, trace.result) == ("returned", case["found"])
        assert len(trace.calls) == case["calls"]
        assert trace.colors().tolist() == digits(case["colors"])


def test_colors_are_what_find_path_paints_and_green_is_the_stack():
    for maze in random_mazes(60):
        grid = maze.grid()
        found = find_path(grid, maze.start, maze.goal)
        trace = record(find_path, maze)
        assert trace.colors().tolist() == grid, maze
        assert trace.calls == cells_asked(find_path, maze), maze
        if found:
            at_goal = next(n for n in trace.call_steps if maze.goal in trace.stack(n))
            green = np.argwhere(trace.colors(at_goal) == solvers.PATH)
            assert sorted(trace.stack(at_goal)) == list(map(tuple, green))


def test_returns_are_in_the_order_that_the_solver_saw():
    def search(grid, cell, goal):
        grid[cell[0]][cell[1]] = solvers.PATH
        near = (c for c in solvers.neighbors(cell) if solvers.is_open(grid, c))
        found = cell == goal or any(search(grid, c, goal) for c in near)
        returned.append(cell)
        return found

    for maze in random_mazes(30):
        returned = []
        assert record(search, maze).returns == returned, maze
    assert record(find_path_naive, CLASSIC).returns == []


@pytest.mark.parametrize(
    ("solver", "calls"), [(find_path_visited, 37), (solvers.find_path_concise, 120)]
)
def test_the_classic_maze(solver, calls):
    trace = record(solver, CLASSIC)
    assert repr(trace) == (
        f"<Trace: The answer is True, after {calls} calls. "
        "The stack was at most 17 deep.>"
    )
    assert (trace.max_depth, trace.cycle, trace.rule) == (17, [], "walk")
    assert trace.colors().tolist() == record(find_path, CLASSIC).colors().tolist()


def test_sentences_for_a_walk():
    assert {
        "The first call asks: can we get from (0, 0) to the goal?",
        "(0, 0) asks its east neighbor, (0, 1), and waits.",
        "(-1, 0) is outside the maze, and returns False to (0, 0).",
        "(0, 7) is a wall, and returns False to (0, 6).",
        "(0, 6) has been visited already, and returns False to (1, 6).",
        "(2, 4) has nowhere left to go, so it returns False to (2, 5).",
        "(7, 7) is the goal, so it returns True to (7, 6).",
        "(7, 6) got a yes from (7, 7), so it returns True to (6, 6).",
    } <= set(sentences(record(find_path, CLASSIC)))


def test_sentences_for_a_ball():
    trace = record(solvers.ball_can_stop, BALL)
    assert trace.rule == "roll"
    assert {
        "The ball cannot move that way, so (0, 4) asks about itself.",
        "The ball rolls down from (0, 4) and stops at (2, 4).",
    } <= set(sentences(trace))


def test_sentences_do_not_excuse_a_mistake():
    dropped = sentences(record(student("walk_drops_result"), CORRIDOR))
    assert "(0, 1) got a yes from (0, 0), but it returns None to solver." in dropped
    hasty = sentences(record(student("walk_first_branch"), CORRIDOR))
    assert "(0, 1) asks no one else, and returns False to solver." in hasty


def test_steps_count_from_either_end():
    trace = record(find_path, CORRIDOR)
    assert trace.colors(0).tolist() == trace.colors(-len(trace)).tolist() == [[0, 3, 0]]
    assert trace.colors().tolist() == [[3, 3, 2]]
    with pytest.raises(IndexError, match=f"from 0 to {len(trace) - 1}"):
        trace.colors(len(trace))


# Solvers as students write them


@pytest.mark.parametrize(
    "name",
    """
    x_then_y xy_pair many_arguments with_parent path_only star_arguments state_in_self
    mutual decorated cached numpy_arrays named_tuples data_classes plain_objects
    complex_numbers padded none_for_the_start found_and_path yields_paths
    """.split(),
)
def test_every_style_replays_on_the_right_cells(name):
    for maze in CLASSIC, OBLONG, SHUT, CORRIDOR:
        trace = record(student(f"styles.{name}"), maze)
        assert trace.calls == cells_asked(find_path, maze), maze
        painted = maze.grid()
        assert trace.result == find_path(painted, maze.start, maze.goal)
        assert trace.colors().tolist() == painted, maze
        assert all(sentences(trace))


@pytest.mark.parametrize("name", ["flat_index", "generator", "raises_when_found"])
def test_styles_that_test_before_calling(name):
    for maze in CLASSIC, OBLONG, SHUT, CORRIDOR:
        trace = record(student(f"styles.{name}"), maze)
        assert trace.calls == cells_asked(find_path_visited, maze), maze


@pytest.mark.parametrize(
    ("name", "function", "variables"),
    [
        ("walk_nested", "explore", "r c"),
        ("walk_any", "solver", "start"),
        ("walk_unmarks", "explore", "r c"),
        ("styles.flood_fill", "fill", "r c"),
        ("styles.backwards", "walk", "row col"),
        ("mistakes.ignores_walls", "go", "r c"),
        ("mistakes.wraps_in_try", "go", "r c"),
        ("mistakes.diagonals", "go", "r c"),
        ("roll_class", "search", "x y"),
        ("styles.roll_recursive_helper", "search", "r c"),
        ("styles.roll_with_direction", "go", "r c"),
        ("styles.roll_lists", "dfs", "position"),
    ],
)
def test_other_searches_replay_on_the_right_cells(name, function, variables):
    solver = student(name)
    for maze in CLASSIC, OBLONG, SHUT, BALL:
        cells = cells_asked(solver, maze, *variables.split(), function=function)
        trace = record(solver, maze)
        assert trace.calls == cells, maze
        assert trace.rule == rule_of(name)


def test_a_lambda_around_another_signature():
    seek = student("styles.seek")
    trace = record(lambda grid, s, g: seek(grid, *g, 0, *s, []), OBLONG)
    assert trace.calls == cells_asked(find_path, OBLONG)


def test_a_solver_defined_in_a_notebook_cell(tmp_path):
    cell = """
from controls import shown
from mazelab import examples, record
from mazelab.solvers import is_open, neighbors

def mine(grid, start, goal):
    if not is_open(grid, start):
        return False
    grid[start[0]][start[1]] = 2
    return start == goal or any(mine(grid, c, goal) for c in neighbors(start))

trace = record(mine, examples.CLASSIC)
print(len(trace.calls), shown(trace, 0))
"""
    output = subprocess.check_output(
        [sys.executable, "-m", "IPython", "--colors=nocolor", "-c", cell],
        env=os.environ
        | {"IPYTHONDIR": str(tmp_path), "PYTHONPATH": os.pathsep.join(sys.path)},
        text=True,
    )
    assert "120 " in output
    assert all(line.strip() in output for line in cell.split("\n\n")[1].splitlines())


@pytest.mark.parametrize("name", ["walk_queue", "styles.explicit_stack"])
def test_a_search_with_a_loop_has_visits_but_no_calls(name):
    trace = record(student(name), OBLONG)
    assert (trace.result, trace.calls) == (True, [])
    assert (trace.visits[0], trace.visits[-1]) == (OBLONG.start, OBLONG.goal)
    assert sorted(trace.visits) == list(map(tuple, np.argwhere(trace.colors() == 4)))


def test_code_with_no_search_steps_by_line_and_says_why_the_maze_is_blank():
    def counts_walls(grid, start, goal):
        walls = 0
        for row in grid:
            walls += sum(row)
        return walls

    trace = record(counts_walls, OBLONG)
    assert (trace.result, trace.calls, len(trace)) == (3, [], 11)
    assert trace.colors().tolist() == OBLONG.grid()
    assert "No function called itself" in shown(trace, 0)


@pytest.mark.parametrize("name", ["named_rooms", "recursive_frontier"])
def test_an_unclear_cell_is_admitted(name):
    trace = record(student(f"styles.{name}"), CLASSIC)
    assert (trace.result, trace.calls) == (True, [])
    assert "unclear" in shown(trace, 0)
    assert "cell=" in shown(trace, 0)


def test_the_cell_and_the_function_can_be_named():
    cells = cells_asked(find_path, OBLONG)
    mutual = student("styles.mutual")
    assert record(mutual, OBLONG, cell="r, c").calls == cells
    assert record(mutual, OBLONG, cell=("c", "r")).calls == [c[::-1] for c in cells]
    went_on = record(mutual, OBLONG, function="try_neighbors").calls
    assert went_on == cells_asked(mutual, OBLONG, "r", "c", function="try_neighbors")


def test_small_locals_are_kept_as_they_were_and_large_ones_are_not():
    def moves(grid, start, goal):
        at = [0, 0]
        at[1] += 1
        return at

    trace = record(moves, CLASSIC)
    values = [shown(trace, n).partition("start = ")[2] for n in range(len(trace))]
    assert ["at = " in each for each in values] == [False, False, True, True, True]
    assert "at = [0, 0]" in values[2] and "at = [0, 1]" in values[3]
    assert "grid = " not in shown(trace, -1)


def test_looking_at_an_object_does_not_break_the_run():
    class Settings:
        def __getattr__(self, name):
            return {"answer": True}[name]

    def ask(settings):
        return settings.answer

    assert record(lambda *_: ask(Settings()), CLASSIC).result is True


def test_an_exception_ends_the_trace_on_its_line():
    trace = record(student("walk_wraps"), CORRIDOR)
    assert (trace.outcome, trace.result) == ("error", None)
    assert (
        trace.message == "IndexError: list index out of range (on line 8 of explore)."
    )
    assert trace.stack() == [(0, 1), (-1, 1), (-2, 1)]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("exits", "SystemExit (on line"),
        ("waits_for_a_key", "input() cannot be used"),
        ("two_parameters", "A solver is called as solver(grid, start, goal)"),
    ],
)
def test_other_endings_are_errors_with_a_short_message(name, message):
    trace = record(student(f"mistakes.{name}"), CLASSIC)
    assert trace.outcome == "error"
    assert message in trace.message
    assert len(trace.message) < 250


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cell": "here"}, "no here. Choose the cell from: grid, start, goal"),
        ({"cell": "grid"}, "grid never held a cell"),
        ({"cell": ("a", "b", "c")}, "one name or two"),
        ({"function": "dfs"}, "No function named 'dfs' ran. Choose one of: find_path"),
        ({"rule": "fly"}, "no rule 'fly'"),
        ({"max_steps": 0}, "max_steps of 1 or more"),
        ({"max_depth": 10**6}, "max_depth from 1 to 40,000"),
    ],
)
def test_bad_options_are_explained(options, message):
    with pytest.raises(ValueError, match=message):
        record(find_path, CLASSIC, **options)


def test_slips_are_explained():
    with pytest.raises(TypeError, match="Expected a function, not Maze"):
        record(CLASSIC, find_path)
    with pytest.raises(TypeError, match="Expected a Maze, not list"):
        record(find_path, CLASSIC.grid())
