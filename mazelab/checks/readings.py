"""Code that fails a check is often right for a question next door. Find which.

A reading is a Judge with some of its terms changed. One counts only if the solver
then gets through the whole check, so the call that we suggest is known to work.
"""

from dataclasses import replace
from itertools import combinations, permutations, product
from typing import Any

import numpy as np

from ..maze import Maze
from ..tracing.raw import Run
from .judge import AS_GIVEN, AS_RETURNED, Adapter, Judge, Trial, open_cells
from .test_mazes import KINDS, Kinds, Suite, suite

_STEPS_TO_LOOK = 250_000

_ARGUMENTS = [
    Adapter(
        lambda grid, start, goal: (grid, list(start), list(goal)),
        "grid, list(start), list(goal)",
        "the start and the goal are lists",
    ),
    Adapter(
        lambda grid, start, goal: ([*map(list, zip(*grid, strict=True))], start, goal),
        "[*map(list, zip(*grid))], start, goal",
        "rows and columns are swapped, so that a cell is (col, row)",
    ),
    Adapter(
        lambda grid, start, goal: (np.array(grid), start, goal),
        "np.array(grid), start, goal",
        "the grid is a NumPy array",
    ),
]
_ANSWERS = {
    "bool": [
        Adapter(bool, "bool({})", "an answer only has to count as true or false"),
        Adapter(
            lambda answer: answer is not None,
            "{} is not None",
            '"no" is written None, and anything else means "yes"',
        ),
        Adapter(
            lambda answer: bool(answer != -1),
            "{} != -1",
            '"no" is written -1, and anything else means "yes"',
        ),
    ],
    "path": [
        Adapter(
            lambda path: path or None,
            "{} or None",
            '"no" may be written [] or False, instead of None',
        ),
        Adapter(
            lambda path: None if path == -1 else path,
            "None if (path := {}) == -1 else path",
            '"no" is written -1, instead of None',
        ),
    ],
}
_MEANINGS = {
    "walk": "a walker moves one cell at a time",
    "roll": "a ball rolls until something stops it",
    "bool": "the answer is only yes or no",
    "path": "the answer is a path",
    "corners": "the way is always from the top left to the bottom right",
    "square": "the maze is square",
    "walled": "a wall runs all around the maze",
}


def other_reading(judge: Judge, failure: Trial) -> Judge | None:
    """The nearest reading under which all the solver's answers are right, if any."""
    if judge.own_mazes and judge.reference:
        return None  # The reference may know no other mazes.
    if failure.run.stopped or (open_cells(failure.maze) > 30 and not judge.own_mazes):
        return None
    can_go_on, roomy = judge.ledger.budget(_STEPS_TO_LOOK), {}
    for reading in _readings(judge, failure.run):
        if not can_go_on():
            break
        if reading.kinds not in roomy:
            roomy[reading.kinds] = _roomy(reading.kinds)
        mazes = roomy[reading.kinds]
        failed = reading.sweep(Suite(mazes, [], [])).failure
        if failed and not (failed.run.stopped and failed.fault == "slow"):
            mazes.remove(failed.maze)
            mazes.insert(0, failed.maze)  # It is likely to refute the next one too.
            continue
        for whole in reading, replace(reading, apart=not judge.reference):
            failed = whole.sweep().failure
            if not failed or failed.fault == "slow":
                return whole if differences(judge, whole) else None
            if failed.maze.start != failed.maze.goal:
                break
        break
    return None


def advice(judge: Judge, reading: Judge, recursive: bool) -> str:
    """Say what the solver assumes, and give the call that allows it."""
    name = getattr(reading.solver, "__qualname__", "").rpartition("<locals>.")[2]
    solver = name if name.isidentifier() else "solver"
    if reading.apart or reading.arguments.meaning or reading.answer.meaning:
        answer = reading.answer.source.format(f"{solver}({reading.arguments.source})")
        if reading.apart and reading.returns == "path":
            answer = f"[start] if start == goal else {answer}"
        elif reading.apart:
            answer = f"start == goal or {answer}"
        solver = f"lambda grid, start, goal: {answer}"
    kinds = "" if reading.own_mazes else " ".join(sorted(reading.kinds))
    keywords = {
        f'rule="{reading.rule}"': "roll" in (judge.rule, reading.rule),
        f'returns="{reading.returns}"': "path" in (judge.returns, reading.returns),
        f"symbols={reading.symbols!r}": reading.symbols != (0, 1),
        f'mazes="{kinds}"': kinds,
        "recursive=True": recursive,
        f"max_steps={reading.max_steps}": reading.max_steps,
        "...": reading.own_mazes or reading.reference,
    }
    call = ", ".join([solver, *(text for text in keywords if keywords[text])])
    return (
        f"Your code gives right answers if {', and '.join(differences(judge, reading))}"
        f". If your task allows that, use check({call})."
    )


def differences(judge: Judge, reading: Judge) -> list[str]:
    terms = {reading.rule, reading.returns, *reading.kinds}
    terms -= {judge.rule, judge.returns, *judge.kinds}
    clauses = [_MEANINGS[term] for term in _MEANINGS if term in terms]
    if reading.symbols != judge.symbols:
        clauses.append("{!r} is open and {!r} is a wall".format(*reading.symbols))
    clauses += [reading.arguments.meaning, reading.answer.meaning]
    clauses.append("the start is never the goal" * reading.apart)
    return [clause for clause in clauses if clause]


def _readings(judge: Judge, run: Run) -> list[Judge]:
    """Every way to change the terms, with the fewest changes first."""
    more = [] if judge.own_mazes else KINDS
    extras = [extra for n in range(4) for extra in combinations(more, n)]
    answers = [(judge.returns, AS_RETURNED)]
    rules, symbols = [judge.rule], [judge.symbols]
    if not judge.reference:
        rules += ["walk", "roll"]
        symbols += [(0, 1), (1, 0), *_letters(run)]
        for returns in judge.returns, "bool", "path":
            answers += [(returns, form) for form in (AS_RETURNED, *_ANSWERS[returns])]
    choices: dict[str, list[Any]] = {
        "kinds": [judge.kinds.union(extra) for extra in extras],
        "arguments": [AS_GIVEN, *_ARGUMENTS],
        "symbols": symbols,
        "rule": rules,
        "answers": sorted(answers, key=lambda pair: pair[1] != AS_RETURNED),
    }
    readings = []
    for values in product(*map(dict.fromkeys, choices.values())):
        terms = dict(zip(choices, values, strict=True))
        terms["returns"], terms["answer"] = terms.pop("answers")
        readings.append(replace(judge, **terms))
    return sorted(readings, key=lambda reading: len(differences(judge, reading)))


def _letters(run: Run) -> list[tuple[str, ...]]:
    """Symbols to try, if the code that ran mentions single characters."""
    values = [value for f in run.functions for value in f.code.co_consts]
    for number in range(min(len(run.steps), 50)):
        values += run.steps[number].values.values()
    letters = [v for v in values if isinstance(v, str) and len(v) == 1 and v != "\n"]
    pairs = permutations(dict.fromkeys([".", "#", *letters[:20]]), 2)
    return (
        [pair for pair in pairs if pair[0] != "#" and pair[1] != "."] if letters else []
    )


def _roomy(kinds: Kinds) -> list[Maze]:
    """To fail only where the maze is a line is a mistake, and no other reading."""
    small = suite(kinds).small
    return [maze for maze in small if min(maze.shape) > 2 and maze.start != maze.goal]
