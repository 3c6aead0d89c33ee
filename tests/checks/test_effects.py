"""Assignments of the kind that other courses set, and the accidents that they meet."""

import copy
import itertools
import math
import operator
import random
import time
from dataclasses import dataclass
from functools import cache
from time import sleep

import pytest

from mazelab import check, check_function, check_value, parse
from mazelab.solvers import find_path


class Node:
    def __init__(self, key, left=None, right=None):
        self.key, self.left, self.right = key, left, right


@dataclass
class Link:
    value: float
    rest: "Link | None" = None


def tree(*keys):
    root = None
    for key in keys:
        root = insert(root, key)
    return root


def chain(values):
    link = None
    for value in reversed(values):
        link = Link(value, link)
    return link


def insert(node, key):
    if node is None:
        return Node(key)
    if key < node.key:
        node.left = insert(node.left, key)
    else:
        node.right = insert(node.right, key)
    return node


INSERT = """
def solve(node, key):
    if node is None:
        return Node(key)
    if key < node.key:
        node.left = solve(node.left, key)
    else:
        node.right = solve(node.right, key)
    return node"""
MIRROR = """
def solve(node):
    if node:
        node.left, node.right = node.right, node.left
        solve(node.left)
        solve(node.right)"""
IN_ORDER = """
def solve(node):
    if node:
        solve(node.left)
        print(node.key)
        solve(node.right)"""
REVERSE = """
def solve(link):
    if link is None or link.rest is None:
        return link
    head = solve(link.rest)
    link.rest.rest = link
    link.rest = None
    return head"""
SORT = """
def solve(items, start=0):
    if start < len(items) - 1:
        least = items.index(min(items[start:]), start)
        items[start], items[least] = items[least], items[start]
        solve(items, start + 1)"""
HANOI = """
def solve(n, a="A", b="B", c="C"):
    if n:
        solve(n - 1, a, c, b)
        print(a, "to", c)
        solve(n - 1, b, a, c)"""
LATIN = """
def solve(board):
    for r, c in [(r, c) for r in range(3) for c in range(3) if not board[r][c]][:1]:
        for digit in 1, 2, 3:
            if digit not in board[r] + [row[c] for row in board]:
                board[r][c] = digit
                if solve(board):
                    return True
                board[r][c] = 0
        return False
    return True"""
ORDERS = """
def solve(items):
    found = []
    def go(n):
        if n == len(items):
            found.append(items[:])
        for i in range(n, len(items)):
            items[n], items[i] = items[i], items[n]
            go(n + 1)
            items[i], items[n] = items[n], items[i]
    go(0)
    return found"""
TREES = [None, tree(1), tree(2, 1, 3), tree(5, 2, 8, 1, 4, 9)]
BOARDS = [[[1, 2, 3], [2, 3, 1], [3, 1, 0]], [[1, 0, 0], [0, 0, 0], [0, 1, 0]]]

# The right code, its cases, a mistake in it, and what the report must then say.
ASSIGNMENTS = {
    "insert": (
        INSERT,
        [(root, 3) for root in TREES],
        ("node.right = solve", "solve"),
        "first differ at .right: None should be Node(key=3.*is thrown away",
    ),
    "mirror": (
        MIRROR,
        [(root,) for root in TREES],
        ("solve(node.right)", "pass"),
        "should leave its argument as Node(key=5.*first differ at .right.left.key",
    ),
    "in order": (
        IN_ORDER,
        [(root,) for root in TREES],
        ("solve(node.right)", "pass"),
        "should print '3' as line 3 of its output, but it stopped after 2 lines",
    ),
    "reverse": (
        REVERSE,
        [(chain(range(n)),) for n in (0, 1, 3, 400)],
        ("link.rest = None", "pass"),
        "first differ at .rest.rest.rest",
    ),
    "sort": (
        SORT,
        [([],), ([3, 1, 2],), ([2, 2, 1, 0],)],
        ("solve(items, start + 1)", "solve(items[1:])"),
        "should leave its argument as [1, 2, 3], but it left [1, 3, 2]",
    ),
    "hanoi": (HANOI, [1, 2, 3], ('print(a, "to", c)', "pass"), "it printed nothing"),
    "latin square": (
        LATIN,
        [(board,) for board in BOARDS],
        ("def solve(board):", "def solve(board):\n    return True"),
        "first differ at [2][2]: 0 should be 2",
    ),
    "orders": (
        ORDERS,
        [([1],), ([1, 2],), ([1, 2, 3],), ([1, 2, 3, 4],)],
        ("items[i], items[n] = items[n], items[i]", "pass"),
        "items is not as before",
    ),
}


def defined(source):
    names = {"Node": Node}
    exec(source, names)
    return names["solve"]


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_an_assignment_needs_no_keyword_but_reference_and_recursive(name):
    source, cases, mistake, words = ASSIGNMENTS[name]
    terms = {"reference": defined(source), "recursive": True}
    assert check_function(defined(source), cases, **terms).passed
    report = check_function(defined(source.replace(*mistake)), cases, **terms)
    assert report.verdict == "wrong"
    assert all(part in report.message for part in words.split(".*")), report.message


def test_only_the_effects_that_the_reference_has_are_compared():
    def chatty_sort(items):
        print("sorting", items)
        items.sort()

    def greedy_count_down(numbers):
        while numbers:
            print(numbers.pop(0), " ")

    lists = [([2, 1],), ([3, 1, 2],)]
    assert check_function(chatty_sort, lists, reference=list.sort)
    assert check_function(
        greedy_count_down, lists, reference=lambda x: print(*x, sep="\n")
    )


def test_effects_can_be_asked_for_or_waived():
    def peek(items):
        return items[-1]

    lists = [([1, 2],), ([3],)]
    assert check_function(peek, lists, reference=list.pop)
    assert not check_function(peek, lists, reference=list.pop, effects=True)
    assert check_function(lambda x: print(), lists, reference=list.sort, effects=False)
    with pytest.raises(ValueError, match="needs a reference"):
        check_function(peek, [([1], 1)], effects=True)


@pytest.mark.parametrize(
    "answer, expected, is_right",
    [
        (1.1 * 1.1, 1.21, True),
        ([{"x": 0.1 + 0.2}], [{"x": 0.3}], True),
        (Link(0.1 * 3), Link(0.3), True),
        (sum([0.1] * 10), 1, True),
        (0.1 + 0.2 - 0.3, 0.0, True),
        (math.nan, math.nan, True),
        (1.2101, 1.21, False),
        (0.0, 1e-15, False),
        (1e20, 10**20 + 1, False),
        ("1.0", 1.0, False),
        (Node(1), Link(1), False),
        ({1: 2}, {1: 2, 3: 4}, False),
    ],
)
def test_values_are_compared_by_their_parts(answer, expected, is_right):
    assert check_value(answer, expected).passed is is_right


def test_nested_values_are_equal_just_when_python_says_so():
    chance = random.Random(1)

    def value(depth):
        if depth == 0 or chance.random() < 0.3:
            return chance.choice([0, 1, "a", None])
        items = [value(depth - 1) for _ in range(chance.randrange(3))]
        return items if chance.random() < 0.7 else dict(enumerate(items))

    values = [value(3) for _ in range(60)]
    for a, b in itertools.product(values, repeat=2):
        assert check_value(copy.deepcopy(a), b).passed is (a == b)


def test_a_long_answer_is_told_where_it_first_differs():
    def message(answer, expected):
        return check_function(lambda: answer, [(expected,)]).message

    numbers = list(range(500))
    assert "at [499]: 0 should be 499" in message([*numbers[:-1], 0], numbers)
    assert "length is 499, and should be 500" in message(numbers[:-1], numbers)
    assert "at [400:]: 'b' should be 'c'" in message("a" * 400 + "b", "a" * 400 + "c")


def memoized(function):
    known = {}

    def wrapper(n):
        if n not in known:
            known[n] = function(n)
        return known[n]

    return wrapper


@pytest.mark.parametrize(
    "source",
    [
        "@memoized\ndef solve(n): return n and n + solve(n - 1)",
        "@cache\ndef solve(n): return n and n + solve(n - 1)",
        "table = [0] * 9\ndef solve(n):\n"
        "    if n and not table[n]: table[n] = n + solve(n - 1)\n    return table[n]",
        "class Sums:\n    known = {0: 0}\n    def up_to(self, n):\n"
        "        if n not in self.known: self.known[n] = n + self.up_to(n - 1)\n"
        "        return self.known[n]\nsolve = Sums().up_to",
    ],
)
def test_a_warm_memo_still_counts_as_recursion(source):
    names = {"memoized": memoized, "cache": cache}
    exec(source, names)
    for _ in range(3):
        assert check_function(names["solve"], [(0, 0), (1, 1), (4, 10)], recursive=True)


def test_a_memo_around_a_loop_does_not():
    total = memoized(lambda n: sum(range(n + 1)))
    for _ in range(2):
        assert not check_function(total, [(4, 10)], recursive=True)


@pytest.mark.parametrize(
    "endless",
    [itertools.count, lambda: itertools.accumulate(itertools.repeat(2), operator.mul)],
)
def test_an_endless_iterator_is_not_read_to_its_end(endless):
    assert "goes on and on" in check_function(endless, [([1, 2],)]).message


@pytest.mark.parametrize("value, line", [(2, "x *= 10**9"), ([], "x = x + [0] * 9")])
def test_a_value_that_grows_uses_the_steps_up_sooner(value, line):
    grows = defined(f"def solve(x):\n    while True:\n        {line}")
    run = check_function(grows, [(value, 0)]).trace.recording.run
    assert run.stopped == "steps" and len(run.steps) < 100_000


def test_a_pause_is_not_waited_out():
    def animated(*maze):
        time.sleep(1000)
        sleep(1000)
        return find_path(*maze)

    assert check(animated, mazes=parse("S.G"))
    assert sleep is time.sleep
