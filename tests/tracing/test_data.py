"""The data at each step, against the copies that a plain trace hook makes."""

import copy
import heapq
import random
import sys
from collections import defaultdict, deque

import numpy as np
import pytest

from mazelab import record, watch
from mazelab.examples import CLASSIC
from mazelab.solvers import find_path

BOARD = [[0, 0], [0, 0]]

STATEMENTS = [
    "a.append(n)",
    "a.append([n, False])",
    "b = a",
    "b = list(a)",
    "a[0] = False if a[0] == 0 else 0",
    "a += [n]",
    "a[1:] = [7]",
    "push(n)",
    "heappush(h, -n)",
    "d[n] = a",
    "d['x'] = d.pop('y', 'new')",
    "d['y'] = d.pop('x', 'new')",
    "n += tally[n]",
    "s.add((n, n))",
    "s.discard((n, n))",
    "q.appendleft(h)",
    "g[n % 2][0] = n",
    "g[0].append(g[1].pop()) if len(g[1]) > 1 else None",
    "n = len(a) + 1",
    "n = inner(a)",
    "[h.append(k) for k in range(2)]",
    "d['self'] = d",
]
HEADING = """
def inner(items):
    items.append(1.5)
    return len(items)
def program(a, d, s, q, g, h, tally):
    n, b, push = 1, (), a.append
"""


@pytest.mark.parametrize("seed", range(40))
def test_every_variable_reads_as_repr_would_write_it(seed):
    lines = random.Random(seed).choices(STATEMENTS, k=14)
    names = {"heappush": heapq.heappush}
    exec(compile(HEADING + "".join(f"    {x}\n" for x in lines), "<p>", "exec"), names)
    given = [0], {}, set(), deque(), [[0, 1], [2, 3]], [], defaultdict(int)
    expected = []

    def hook(frame, event, _):
        if frame.f_code.co_name in names:
            values = dict(frame.f_locals)
            if "tally" in values:
                values["tally"] = dict(values["tally"])
            expected.append({k: repr(v) for k, v in values.items() if not callable(v)})
            return hook

    before = sys.gettrace()
    sys.settrace(hook)
    try:
        names["program"](*copy.deepcopy(given))
    finally:
        sys.settrace(before)
    trace = watch(names["program"], *given)
    seen = [trace.variables(step) for step in range(len(trace))]
    for each in seen + expected:
        each.pop("k", None)  # From 3.12, a comprehension shares its function's frame.
    assert without_repeats(seen) == without_repeats(expected)


def without_repeats(items):
    return [item for n, item in enumerate(items) if n == 0 or item != items[n - 1]]


def test_a_grid_and_the_globals_are_among_the_variables():
    def place(n):
        BOARD[n][n] = 1
        return n or place(1)

    trace = watch(place, 0)
    assert trace.variables(0) == {"n": "0", "BOARD": "[[0, 0], [0, 0]]"}
    assert trace.variables()["BOARD"] == "[[1, 0], [0, 1]]"
    painted = CLASSIC.grid()
    find_path(painted, CLASSIC.start, CLASSIC.goal)
    assert record(find_path, CLASSIC).variables()["grid"] == repr(painted)


class Node:
    def __init__(self, key, left=None, right=None):
        self.key, self.left, self.right = key, left, right


class Slotted:
    __slots__ = ("key", "unset")


def test_objects_and_arrays():
    def change(node, slotted, numbers):
        node.left.key = slotted.key = numbers[1, 0] = 9

    trace = watch(change, Node(5, Node(2)), Slotted(), np.zeros((2, 7), int))
    assert trace.variables(0)["node"] == "Node(key=5, left=Node(...), right=None)"
    assert trace.variables(0)["slotted"] == "Slotted()"
    assert trace.variables()["slotted"] == "Slotted(key=9)"
    assert trace.variables()["numbers"] == repr([[0] * 7, [9] + [0] * 6])


def test_data_is_whole_up_to_a_thousand_items():
    def look(items):
        return len(items)

    for items in list(range(1000)), [[n] * 25 for n in range(40)]:
        assert watch(look, items).variables()["items"] == repr(items)
    assert "…" in watch(look, list(range(1001))).variables()["items"]


def test_watching_runs_none_of_the_programs_methods():
    ran = []
    names = "len iter getitem getattribute getattr eq repr str bool contains reversed"

    def spying(base):
        def spy(name):
            def method(self, *arguments):
                ran.append(name)
                return getattr(base, name)(self, *arguments)

            return method

        methods = {f"__{n}__": spy(f"__{n}__") for n in [*names.split(), "hash"]}
        return type(
            "Spy", (base,), {k: m for k, m in methods.items() if hasattr(base, k)}
        )

    def walk(things, grid, row, col):
        if row < 2 and grid[row][col] == 0:
            grid[row][col] = 2
            walk(things, grid, row + 1, col)
        return things

    def arguments():
        one = spying(object)()
        things = [one, {one}, {one: one}, spying(str)("x" * 50), spying(dict)(a=1)]
        things += [spying(base)(range(20)) for base in (list, tuple, set, deque)]
        rows = spying(list)([spying(list)([0, 1]) for _ in range(2)])
        ran.clear()
        return things, rows, 0, 0

    walk(*arguments())
    unwatched = list(ran)
    trace = watch(walk, *arguments())
    assert trace.outline() and trace.message and trace.variables(3)
    assert ran == unwatched
