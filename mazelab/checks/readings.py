"""Code that fails a check is often right for a question next door. Find which.

A reading is a Judge with some of its terms changed. One counts only if the solver
then gets through the whole check, so the call that we suggest is known to work.
"""

import functools
import inspect
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, permutations, product
from typing import Any

from ..maze import Maze
from ..tracing.raw import Run
from .judge import AS_GIVEN, AS_RETURNED, Adapter, Judge, Trial, open_cells
from .runs import named_by
from .suite import KINDS, Kinds, is_of, suite

_STEPS_TO_LOOK = 120_000
_SMALL = 30  # Open cells. To fail only on more is a matter of size, not of terms.

# Each source of arguments, and what it means. A grid is always the first.
_ARGUMENTS = {
    "grid, list(start), list(goal)": "the start and the goal are lists",
    "[*map(list, zip(*grid))], start, goal": (
        "rows and columns are swapped, so that a cell is (col, row)"
    ),
    "np.array(grid), start, goal": "the grid is a NumPy array",
}
_OTHER_PARAMETERS = {
    "grid": "it is given only the grid",
    "grid, start": "it is given only the grid and the start",
    "grid, *start": "it is given only the grid, a row and a column",
    "grid, start, goal": "",
    "grid, *start, *goal": "each row and column is an argument of its own",
    "grid, *start, goal": "the start's row and column are two arguments",
}
_LAST_PARAMETERS = {
    "set()": "it also gets an empty set",
    "[]": "it also gets an empty list",
    "[[0] * len(row) for row in grid]": "it also gets a table of zeros",
    "len(grid)": "it also gets the number of rows",
}
_ONE_STRING = r'"\n".join("".join(map(str, row)) for row in grid)'
_MARKED = (
    "[[{{{}}}.get((r, c), x) for c, x in enumerate(row)] for r, row in enumerate(grid)]"
)
_ANSWERS = {
    "bool": {
        "bool({})": "an answer only has to count as true or false",
        "{} is not None": '"no" is written None, and anything else means "yes"',
        "{} != -1": '"no" is written -1, and anything else means "yes"',
        '{} < float("inf")': '"no" is written as infinity, and a number means "yes"',
        "{}[0]": "the answer is the first item of what it returns",
    },
    "path": {
        "{} or None": '"no" may be written [] or False, instead of None',
        "None if (path := {}) == -1 else path": '"no" is written -1, instead of None',
        "{}[0] or None": "the answer is the first item of what it returns",
        "({} or [])[::-1] or None": "the path is listed backward, from the goal",
    },
}
_MEANINGS = {
    "walk": "a walker moves one cell at a time",
    "roll": "a ball rolls until something stops it",
    "bool": "the answer is only yes or no",
    "path": "the answer is a path",
    "corners": "the way is always from the top left to the bottom right",
    "square": "the maze is square",
    "walled": "a wall runs all around the maze",
    "forward": "no way needs a step north or west",
}


def other_reading(judge: Judge, failure: Trial) -> Judge | None:
    """The nearest reading under which all the solver's answers are right, if any."""
    if judge.own_mazes and judge.reference:
        return None  # The reference may know no other mazes.
    if failure.run.stopped or (
        open_cells(failure.maze) > _SMALL and not judge.own_mazes
    ):
        return None
    reading = _nearest(judge, failure.run)
    while reading:
        failed = reading.sweep().failure
        if not failed or failed.fault == "slow":
            return reading if differences(judge, reading) else None
        reading = _without(reading, failed.maze)
    return None


def _without(reading: Judge, maze: Maze) -> Judge | None:
    """Two assumptions do not show on the first mazes. Would one rule this maze out?"""
    if maze.start == maze.goal and not reading.reference:
        return replace(reading, apart=True)
    forward = reading.kinds | {"forward"}
    if reading.own_mazes or is_of(maze, forward):
        return None
    return replace(reading, kinds=forward)


def _nearest(judge: Judge, run: Run) -> Judge | None:
    """Of the readings that get through the small mazes, the one that changes least."""
    can_go_on, roomy = judge.ledger.budget(_STEPS_TO_LOOK), {}

    def holds(reading: Judge, kinds: Kinds) -> bool:
        if kinds not in roomy:
            roomy[kinds] = [*_roomy(kinds)]
        mazes, fails = roomy[kinds], replace(reading, kinds=kinds).fails
        if refuting := next(filter(fails, mazes), None):
            mazes.remove(refuting)
            mazes.insert(0, refuting)  # It is likely to refute the next one too.
        return not refuting

    def distance(reading: Judge) -> tuple[int, int]:
        """In a tie, the one that rules out fewer mazes says more about the code."""
        return len(differences(judge, reading)), len(reading.kinds)

    more = [] if judge.own_mazes else KINDS
    extras = (extra for n in range(5) for extra in combinations(more, n))
    families = [*dict.fromkeys(judge.kinds.union(extra) for extra in extras)]
    # Most readings fail even on the narrowest families, which spares trying the rest.
    narrowest = families[-1], (families[-1] - {"walled"}) | judge.kinds
    nearest = None
    for reading in _readings(judge, run):
        if not can_go_on() or (nearest and distance(reading) >= distance(nearest)):
            break
        if any(holds(reading, kinds) for kinds in narrowest):
            kinds = next(kinds for kinds in families if holds(reading, kinds))
            held = replace(reading, kinds=kinds)
            nearest = min(nearest or held, held, key=distance)
    return nearest


def advice(judge: Judge, reading: Judge, recursive: bool) -> str:
    """Say what the solver assumes, and give the call that allows it."""
    name = getattr(reading.solver, "__qualname__", "").rpartition("<locals>.")[2]
    solver = name if name.isidentifier() else "solver"
    legend = "" if solver == name else " Put your function in place of solver."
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
        f"max_depth={reading.max_depth}": reading.max_depth,
        "...": reading.own_mazes or reading.reference,
    }
    call = ", ".join([solver, *(text for text in keywords if keywords[text])])
    return (
        f"Your code gives right answers if {', and '.join(differences(judge, reading))}"
        f". If your task allows that, use check({call}).{legend}"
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
    """Every way to change the terms but the mazes, with the fewest changes first."""
    answers = [(judge.returns, AS_RETURNED)]
    rules, symbols, marks = [judge.rule], [judge.symbols], _marks(judge, run)
    if not judge.reference:
        rules += ["walk", "roll"]
        letters = [mark for mark in marks if isinstance(mark, str)]
        pairs = permutations(dict.fromkeys([".", "#", *letters] if letters else []), 2)
        symbols += [(0, 1), (1, 0), *(p for p in pairs if p[0] != "#" and p[1] != ".")]
        answers += [("bool", AS_RETURNED), ("path", AS_RETURNED)]
        # If a path was asked for, a wrong path is not a way of saying yes.
        kinds = ["path"] if judge.returns == "path" else ["bool", "path"]
        answers += [(k, Adapter(*form)) for k in kinds for form in _ANSWERS[k].items()]
    choices: list[list[Any]] = [
        [form for form in _arguments(judge, marks) if _fits(judge, form)],
        symbols,
        rules,
        answers,
    ]
    readings = [
        replace(judge, arguments=a, symbols=s, rule=r, returns=t, answer=f)
        for a, s, r, (t, f) in product(*map(dict.fromkeys, choices))
    ]
    usual = judge.symbols, (0, 1), (1, 0)  # Pairs of letters are many, so they wait.
    readings.sort(key=lambda r: (r.symbols not in usual, len(differences(judge, r))))
    return readings


def _arguments(judge: Judge, marks: list[Any]) -> Iterator[Adapter]:
    if _fits(judge, AS_GIVEN):
        yield from (judge.arguments, *(Adapter(*form) for form in _ARGUMENTS.items()))
    for source, meaning in _other_parameters():
        if not _fits(judge, AS_GIVEN) or source == "grid, *start":
            yield Adapter(source, meaning)
            for ends, held in _marked_ends(source, marks):
                marked = source.replace("grid", _MARKED.format(ends), 1)
                yield Adapter(marked, f"{meaning}, and {held}")
    for name, kind in named_by(judge.solver).items():
        if isinstance(kind, type) and len(getattr(kind, "_fields", ())) == 2:
            source = f"grid, {name}(*start), {name}(*goal)"
            yield Adapter(source, f"a cell is a {name}", ((name, kind),))


def _other_parameters() -> Iterator[tuple[str, str]]:
    yield from _OTHER_PARAMETERS.items()
    yield _ONE_STRING, "it is given only the grid, as one string"
    for first, last in product(_OTHER_PARAMETERS.items(), _LAST_PARAMETERS.items()):
        meanings = filter(None, [first[1].replace("only ", ""), last[1]])
        yield f"{first[0]}, {last[0]}", ", and ".join(meanings)


def _marked_ends(source: str, marks: list[Any]) -> Iterator[tuple[str, str]]:
    """An end that is not an argument may be written in the grid."""
    for mark in marks if "goal" not in source else ():
        yield f"goal: {mark!r}", f"the goal holds {mark!r}"
    letters = [mark for mark in marks if str(mark).isalnum()][:4]
    for first, last in permutations(letters, 2) if "start" not in source else ():
        held = f"the start holds {first!r} and the goal {last!r}"
        yield f"start: {first!r}, goal: {last!r}", held


def _fits(judge: Judge, arguments: Adapter) -> bool:
    """Does the solver have the right number of parameters for these?"""
    given = replace(judge, arguments=arguments).given([[0]], Maze([[0]]))
    try:
        inspect.signature(judge.solver).bind(*given)
    except (TypeError, ValueError):
        return False
    return True


def _marks(judge: Judge, run: Run) -> list[Any]:
    """The characters and digits that the code mentions. Its grid may hold them."""
    values = list(named_by(judge.solver, [f.code for f in run.functions]).values())
    functions = [getattr(f, "__code__", None) for f in (judge.solver, *values)]
    codes = [*filter(None, functions), *(f.code for f in run.functions)]
    for code in codes:
        values += code.co_consts
        codes += filter(inspect.iscode, code.co_consts)
    letters = [v for v in values if type(v) is str and len(v) == 1 and v != "\n"]
    digits = [v for v in values if type(v) is int and 2 <= v <= 9]
    return [*dict.fromkeys(letters)][:6] + [*dict.fromkeys(digits)][:3]


@functools.cache
def _roomy(kinds: Kinds) -> list[Maze]:
    """To fail only where the maze is a line is a mistake, and no other reading."""
    small = [maze for maze in suite(kinds).small if open_cells(maze) <= 12]
    return [maze for maze in small if min(maze.shape) > 2 and maze.start != maze.goal]
