"""No accident in the watched code harms the kernel."""

import _thread
import builtins
import signal
import sys
import threading
import time

import numpy as np
import pytest
from controls import shown
from oracles import digits, student

from mazelab import Maze, generate, record, solvers, watch
from mazelab.examples import BALL, CLASSIC
from mazelab.solvers import find_path, find_path_naive

# Loops and limits


def test_the_naive_solver_is_stopped_after_a_few_laps():
    trace = record(find_path_naive, CLASSIC)
    assert (trace.outcome, trace.result) == ("loop", None)
    assert trace.cycle == [(0, 6), (1, 6)]
    assert trace.calls == [(0, col) for col in range(7)] + [(1, 6), (0, 6)] * 5
    assert trace.stack() == trace.calls
    assert "never ends: (0, 6) → (1, 6) → (0, 6)" in trace.message
    assert "(0, 6) is already on the stack" in trace.describe(trace.call_steps[-3])


@pytest.mark.parametrize(
    "name",
    [
        "walk_no_mark",
        "walk_bare_except",
        "mistakes.marks_too_late",
        "mistakes.cache_for_marks",
        "mistakes.unmarked_with_high_limit",
    ],
)
def test_endless_recursion_in_any_style_is_a_loop(name):
    trace = record(student(name), CLASSIC)
    assert (trace.outcome, trace.cycle) == ("loop", [(0, 6), (1, 6)])
    assert trace.max_depth < 25


def test_a_long_lap_is_found_despite_a_counter_and_is_shown_shortened():
    ring = Maze(digits(["000010", "011010", "000010"]))
    trace = record(student("mistakes.avoids_only_its_parent"), ring, max_depth=400)
    assert (trace.outcome, len(trace.cycle)) == ("loop", 10)
    assert "(2, 2) → … → (0, 0), again and again" in trace.message


def test_a_call_that_repeats_itself_is_a_loop():
    trace = record(student("mistakes.roll_no_mark"), BALL, max_depth=200)
    assert (trace.outcome, trace.cycle) == ("loop", [(0, 4)])


def test_coming_back_to_a_cell_is_not_a_loop_if_the_search_ends():
    def paces(grid, start, goal, left=3000):
        return left == 0 or paces(grid, (0, 1 - start[1]), goal, left - 1)

    trace = record(paces, Maze([[0, 0]]))
    assert (trace.outcome, trace.max_depth) == ("returned", 3001)


def test_a_deep_search_with_a_hidden_cell_is_not_a_loop():
    def shrinks(cells):
        return not cells or shrinks(cells - {max(cells)})

    trace = record(lambda *_: shrinks(set(range(300))), CLASSIC, max_depth=200)
    assert trace.outcome == "limit"


@pytest.mark.full
def test_the_limits_are_ample_for_the_worst_101_by_101_maze():
    walls = np.zeros((101, 101))
    walls[-1, 1] = walls[-2, 0] = 1
    trace = record(student("walk_nested"), Maze(walls, goal=(100, 0)))
    assert (trace.outcome, trace.result) == ("returned", False)
    assert len(trace.calls) == 4 * (101 * 101 - 3) + 1
    assert trace.max_depth > 10_000
    assert len(trace) < 250 * walls.size / 4


def test_the_limits_are_ample_for_a_ball_on_a_101_by_101_maze():
    maze = generate(101, 101, seed=1, loops=0.3)
    assert record(student("roll_class"), maze).outcome == "returned"


@pytest.mark.parametrize(
    ("limit", "message"),
    [({"max_steps": 100}, "limit of 100 steps"), ({"max_depth": 8}, "8 calls deep")],
)
def test_a_limit_is_stated_and_keeps_the_partial_trace(limit, message):
    trace = record(find_path, CLASSIC, **limit)
    assert (trace.outcome, trace.result, trace.cycle) == ("limit", None, [])
    assert message in trace.message
    assert 5 < len(trace.calls) < 120
    assert trace.calls == record(find_path, CLASSIC).calls[: len(trace.calls)]
    assert trace.colors()[0, 1] == solvers.PATH


@pytest.mark.parametrize(
    "name", ["roll_spins", "mistakes.never_pops", "mistakes.swallows_everything"]
)
def test_an_endless_while_loop_is_stopped(name):
    trace = record(student(name), BALL, max_steps=2000)
    assert trace.outcome == "limit"
    assert "Either a loop never ends" in trace.message


def test_a_loop_on_one_line_is_stopped():
    names = {}
    exec("def spin(*_):\n    while True: pass", names)
    assert record(names["spin"], BALL, max_steps=2000).outcome == "limit"
    counts = record(lambda *_: any(False for _ in iter(int, 1)), BALL, max_steps=2000)
    assert counts.outcome == "limit"


def test_running_off_the_maze_through_any_does_not_crash_python():
    trace = record(student("mistakes.no_edge_test"), CLASSIC)
    assert trace.outcome == "limit"
    assert trace.calls[:3] == [(0, 0), (-1, 0), (-2, 0)]


def test_a_depth_cap_is_not_said_never_to_end():
    def capped(grid, cell, goal, depth=0):
        return depth < 500 and capped(grid, (0, 1 - cell[1]), goal, depth + 1)

    trace = record(capped, Maze([[0, 0]]), max_depth=200)
    assert (trace.outcome, trace.cycle) == ("limit", [])
    assert "it may still end" in trace.message


def test_state_outside_the_arguments_is_not_a_loop():
    class Robot:
        place = 0

        def go(self, way):
            self.place += 1
            return self.place > 2500 or self.go(-way)

    assert watch(Robot().go, 1, max_depth=5000).result is True


def test_a_recursion_that_catches_the_overflow_is_said_to_rely_on_it():
    message = record(student("walk_bare_except"), CLASSIC).message
    assert "Only Python's recursion limit can end that" in message


def doubles(text="a"):
    return doubles(text + text)


def squares(number=2):
    while True:
        number *= number


def swells(items=(1,)):
    while True:
        items += items


@pytest.mark.parametrize(
    ("function", "name"), [(doubles, "text"), (squares, "number"), (swells, "items")]
)
def test_a_value_that_explodes_is_stopped_and_named(function, name):
    trace = watch(function)
    assert trace.outcome == "limit"
    assert f"{name} has grown huge" in trace.message


def test_many_copies_of_a_growing_list_are_stopped():
    def forgets_visited(grid, start, goal):
        stack = [[start]]
        while True:
            path = stack.pop()
            stack += [path + [near] for near in solvers.neighbors(path[-1])]

    trace = record(forgets_visited, CLASSIC)
    assert trace.outcome == "limit"
    assert "memory limit of 210 MB" in trace.message
    assert "max_steps=30_000_000" in trace.message


@pytest.mark.full
def test_a_search_may_copy_the_longest_path_in_each_call():
    def search(grid, cell, goal, path=()):
        grid[cell[0]][cell[1]], path = 3, (*path, cell)
        for near in solvers.neighbors(cell):
            if solvers.is_open(grid, near):
                search(grid, near, goal, path)
        return len(path)

    trace = record(search, Maze(np.zeros((101, 101))))
    assert (trace.outcome, trace.max_depth) == ("returned", 101 * 101)


def test_a_roll_that_goes_nowhere_is_stopped():
    trace = record(lambda grid, start, _: solvers.roll(grid, start, (0, 0)), BALL)
    assert "roll, with direction (0, 0)" in trace.message


def test_a_solver_may_lower_the_recursion_limit():
    def frugal(grid, start, goal):
        sys.setrecursionlimit(30)
        time.sleep(0.05)  # The thread that waits for us wakes up meanwhile.
        return find_path(grid, start, goal)

    assert record(frugal, CLASSIC).result is True


# Leaving Python as it was


def interrupted_from_outside(grid, start, goal):
    _thread.interrupt_main()
    student("mistakes.swallows_everything")(grid, start, goal)


def interrupted_from_inside(grid, start, goal):
    raise KeyboardInterrupt


@pytest.fixture
def python_state():
    """Set a trace hook, as a debugger would, and give a way to look at the state."""
    earlier = sys.gettrace()
    sys.settrace(lambda *_: None)
    yield lambda: (
        sys.gettrace(),
        sys.getrecursionlimit(),
        threading.stack_size(),
        sys.stdout,
        sys.stderr,
        builtins.input,
    )
    sys.settrace(earlier)


@pytest.mark.parametrize(
    "name", ["walk_no_mark", "walk_wraps", "styles.raises_the_limit", "mistakes.exits"]
)
def test_python_is_put_back(python_state, name):
    before = python_state()
    record(student(name), CLASSIC)
    assert python_state() == before


@pytest.mark.parametrize("solver", [interrupted_from_outside, interrupted_from_inside])
def test_python_is_put_back_after_an_interrupt(python_state, solver):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # `pytest &` ignores it.
    before, threads = python_state(), set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        record(solver, CLASSIC, max_steps=10**7)
    assert python_state() == before
    for thread in set(threading.enumerate()) - threads:
        thread.join(30)
        assert not thread.is_alive()
    assert record(find_path, CLASSIC).result is True


def test_a_solver_may_itself_call_record():
    trace = record(
        lambda *maze: record(find_path, Maze(*maze)).result, Maze([[0, 0, 0]])
    )
    assert trace.result is True


def test_prints_are_kept_short_and_off_the_page(capsys):
    def shouts(grid, start, goal):
        for n in range(5000):
            print("C", file=sys.stderr)
            print("A" * 300)
            print(f"B{n}")

    trace = record(shouts, CLASSIC)
    assert capsys.readouterr() == ("", "")
    assert "printed: B4999" in shown(trace, -1)
    assert f"printed: {'A' * 80} " in shown(trace, -3)
