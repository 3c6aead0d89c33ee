"""What a trace says of recursions that are not a yes-or-no search of a maze."""

import functools
import re

import pytest
from controls import shown
from oracles import program

from mazelab import parse, record, watch
from mazelab.examples import CLASSIC
from mazelab.solvers import find_path_visited, is_open, neighbors


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def story(trace):
    return [trace.describe(step) for step in trace.call_steps]


def test_the_outline_is_what_the_function_would_print_of_itself():
    def lines(n, depth):
        yield f"{'  ' * depth}fib({n}) returns {fib(n)}"
        for smaller in (n - 1, n - 2) if n > 1 else ():
            yield from lines(smaller, depth + 1)

    trace = watch(fib, 7)
    assert trace.outline().splitlines() == list(lines(7, 0))
    assert (trace.result, trace.max_depth, trace.maze) == (13, 7, None)


def test_sentences_give_arguments_results_and_repeats():
    assert {
        "fib(3) calls fib(2), and waits.",
        "fib(2) got 1 and 0, and returns 1 to fib(3).",
        "fib(3) calls fib(1), and waits. An earlier call was just the same.",
    } <= set(story(watch(fib, 3)))


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("arrangements", "    arrange('c', ['a', 'b']) returns None"),
        ("even_odd", "  odd(2) returns False"),
        ("gen_perm", "perms('ab') yields ['ab', 'ba']"),
        ("nested_dict", "  depth({'b': 1}) returns 1"),
        ("det", "  det([[5, 6], [8, 10]]) returns 2"),
    ],
)
def test_each_call_shows_its_arguments_as_they_were(name, line):
    assert line in watch(program(name)).outline().splitlines()


def test_a_method_is_named_with_its_object():
    class Link:
        def __init__(self, value, rest=None):
            self.value, self.rest = value, rest

        def total(self):
            return self.value + (self.rest.total() if self.rest else 0)

    assert watch(Link(1, Link(2)).total).outline().splitlines() == [
        "Link(value=1).total() returns 3",
        "  Link(value=2).total() returns 2",
    ]


def test_cache_hits_are_the_ones_that_the_cache_counts():
    @functools.cache
    def ways(n):
        return 1 if n < 2 else ways(n - 1) + ways(n - 2)

    cached = ways
    outline = watch(ways, 9).outline()
    assert ways is cached
    hits, misses, *_ = ways.cache_info()
    assert outline.count("(from the cache)") == hits == 7
    assert outline.count("returns") == hits + misses


def test_a_missed_base_case_shows_how_its_argument_moves():
    assert (
        "n is 5, 3, 1, -1, -3, -5 and so on"
        in watch(program("countdown_forever")).message
    )


def test_what_a_program_prints_reaches_the_page(capsys):
    watch(program("arrangements"))
    assert capsys.readouterr().out.split() == "abc acb bac bca cab cba".split()


def test_containers_are_shown_as_they_were():
    trace = record(find_path_visited, CLASSIC)
    assert "visited = {(0, 0), (0, 1)}" in shown(trace, trace.call_steps[2])
    assert "36 items" in shown(trace, -1)  # The goal is never marked.


def test_a_fill_is_neither_blocked_nor_a_yes():
    trace = watch(program("count_blob"))
    assert not any("yes" in text or "nowhere" in text for text in story(trace))
    assert "(1, 2) got 0, 0, 3 and 0, and returns 4 to the program." in story(trace)


def test_a_distance_of_zero_is_not_a_no():
    def distance(grid, cell, goal):
        grid[cell[0]][cell[1]] = 1
        onward = [c for c in neighbors(cell) if is_open(grid, c)]
        return 0 if cell == goal else 1 + distance(grid, onward[0], goal)

    assert record(distance, parse("S.G")).colors().tolist() == [[4, 4, 4]]


def test_a_mark_is_seen_to_be_taken_back():
    trace = watch(program("all_paths"))
    back = next(n for n in trace.call_steps if "taken back" in trace.describe(n))
    cell = trace.stack(back)[-1]
    assert (trace.colors(back - 1)[cell], trace.colors(back)[cell]) == (3, 0)
    assert not any("visited already" in text for text in story(trace))


def test_a_memo_that_answers_is_not_a_mark_that_refuses():
    memo = {}

    def ways(grid, cell, goal):
        if cell not in memo:
            onward = [c for c in neighbors(cell, "ES") if is_open(grid, c)]
            memo[cell] = 1 if cell == goal else sum(ways(grid, c, goal) for c in onward)
        return memo[cell]

    trace = record(ways, parse("S..\n...\n..G"))
    assert "(1, 1) makes no call, and returns 2 to (1, 0)." in story(trace)
    assert "a repeat" not in shown(trace, -1, view="tree")  # It saw a fuller memo.


def test_a_frog_is_not_a_ball():
    def frog(grid, cell, goal):
        return is_open(grid, cell) and (
            cell == goal or frog(grid, (0, cell[1] + 2), goal)
        )

    trace = record(frog, parse("S#..G"))
    assert trace.calls == [(0, 0), (0, 2), (0, 4)]
    assert not any("ball" in text for text in story(trace))


def test_a_search_from_the_goal_looks_for_the_start():
    def homeward(grid, r, c):
        return not grid[r][c] and (c == 0 or homeward(grid, r, c - 1))

    trace = record(lambda grid, start, goal: homeward(grid, *goal), parse("S.G"))
    assert "The first call asks: can we get from (0, 2) to the start?" in story(trace)


def test_a_solver_that_does_not_search_the_given_maze_is_told_so():
    def walk(board, r, c):
        return board[r][c] != "#" and (c == 2 or walk(board, r, c + 1))

    maze = parse("S#G")
    own = record(lambda grid, start, goal: walk(["..."], *start), maze)
    assert "never reads the grid" in own.message and "%%watch" in own.message

    def solver(grid, start, goal):
        return walk(grid, *start)

    assert "walks through the wall at (0, 1)" in record(solver, maze).message
    assert "symbols=" in record(solver, maze).message
    assert record(solver, maze, symbols=".#").result is False
    with pytest.raises(ValueError, match="two different values"):
        record(solver, maze, symbols="##")


def test_a_value_that_changes_to_an_equal_one_is_shown_as_it_is():
    def retyped():
        x = 0
        x = False
        x = 0.0
        return x

    trace = watch(retyped)
    values = [re.search(r"x = (\S+)", values_at(trace, step)) for step in (2, 3, 4)]
    assert [value[1] for value in values] == ["0", "False", "0.0"]


def values_at(trace, step):
    """What the player shows after the code."""
    return shown(trace, step).partition("return x")[2]
