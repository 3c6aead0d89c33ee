"""The player's sentences, for the transcript. The other tests here add the hints."""

from functools import cache

import pytest
from oracles import program, student

from mazelab import parse, record, solvers, watch

FORK = parse("S..\n.#.\n.#G")
DEAD_END = parse(".S\n#.\n#G")
SHUT = parse("S.#G")


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


@cache
def ways(n):
    return 1 if n < 2 else ways(n - 1) + ways(n - 2)


def countdown(n):
    return countdown(n - 2) if n else 1 // n


def solving(name, maze):
    return lambda: record(getattr(solvers, name, None) or student(name), maze)


RUNS = {
    "a walk that paints": solving("find_path", DEAD_END),
    "a walk with no way": solving("find_path_visited", SHUT),
    "a walk that never ends": solving("find_path_naive", SHUT),
    "a walk that catches the overflow": solving("walk_bare_except", SHUT),
    "a walk that drops a result": solving("walk_drops_result", parse("S.G")),
    "a walk that asks only once": solving("walk_first_branch", parse("GS.")),
    "a walk that takes back its marks": solving("walk_unmarks", SHUT),
    "a walk through any()": solving("walk_any", parse("SG")),
    "a walk that returns its path": solving("walk_path", FORK),
    "a queue": solving("walk_queue", FORK),
    "a ball": solving("ball_can_stop", FORK),
    "a whole program": lambda: watch(program("even_odd")),
    "no maze": lambda: watch(fib, 3),
    "a cache": lambda: ways.cache_clear() or watch(ways, 3),
    "an error": lambda: watch(countdown, 2),
    "a missed base case": lambda: watch(countdown, 1, max_depth=50),
}


@pytest.mark.parametrize("title", RUNS)
def test_the_sentences_for_calls_are_as_transcribed(title, transcribe):
    trace = RUNS[title]()
    steps = trace.call_steps[:-1][: 24 if trace.outcome == "returned" else 4]
    transcribe(f"Player: {title}", *map(trace.describe, [*steps, -1]))


def test_the_sentences_for_lines_are_as_transcribed(transcribe):
    trace = record(solvers.find_path_visited, parse("SG"))
    transcribe("Player: line by line", *map(trace.describe, range(len(trace))))
