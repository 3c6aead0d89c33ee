"""Is a hint true? Each claim is tried in plain Python, without the checker."""

import re
import sys
from collections import Counter
from functools import cache
from itertools import pairwise, product
from types import SimpleNamespace

import numpy as np
import oracles
from mutation import Runaway, limited

from mazelab import Maze

WAYS = "north east south west up right down left".split()
WAYS = dict(zip(WAYS, oracles.STEPS * 2, strict=True))


@cache
def mazes():
    """Every maze of up to four cells, and then random ones that the checker lacks."""
    found = []
    for shape in (1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2):
        for cells in product([0, 1], repeat=shape[0] * shape[1]):
            grid = np.reshape(cells, shape)
            found += [Maze(grid, *e) for e in product(np.argwhere(grid == 0), repeat=2)]
    found += [*oracles.random_mazes(500, 11, 5), *oracles.random_mazes(40, 12, 9)]
    return sorted(found, key=lambda maze: maze.walls.size)


def outcome(solver, maze, grid=None, lines=30_000):
    """What the solver returns, or the exception that ends it."""
    try:
        return limited(solver, grid or maze.grid(), maze.start, maze.goal, lines=lines)
    except (Exception, Runaway) as error:
        return error


def is_right(answer, maze, rule="walk", returns="bool"):
    found = oracles.can_reach(maze, rule)
    if returns == "bool":
        return isinstance(answer, int | np.bool_) and answer == found
    if not found or not isinstance(answer, list):
        return answer is None and not found
    cells = oracles.open_cells(maze)
    return [*answer[:1], *answer[-1:]] == [maze.start, maze.goal] and all(
        b in dict(oracles.moves(cells, a, rule)) for a, b in pairwise(answer)
    )


def brute_force(solver, rule="walk", returns="bool"):
    """The verdict: "right", "wrong", or "slow" if it only runs long on a large maze."""
    for maze in mazes():
        if not is_right(answer := outcome(solver, maze), maze, rule, returns):
            is_long = isinstance(answer, Runaway) and maze.walls.size > 9
            return "slow" if is_long else "wrong"
    return "right"


def indexes_read(solver, maze):
    read = []

    class Spy(list):
        def __getitem__(self, index):
            read.append((index, len(self)))
            return super().__getitem__(index)

    outcome(solver, maze, Spy(map(Spy, maze.grid())))
    return read


def calls(solver, maze):
    """Each call of the solver's own functions: its cells, caller, calls and result."""
    made, stack, file = [], [], solver.__code__.co_filename

    def note(frame, event, result):
        code = frame.f_code
        if code.co_filename != file or code.co_name.startswith("<"):
            return
        if event == "call":
            given = [frame.f_locals[n] for n in code.co_varnames[: code.co_argcount]]
            same = [call for call in stack if call.code is code]
            call = SimpleNamespace(code=code, waiting=same, asked=[], result=None)
            call.cells = [*given, *pairwise(given)]
            for caller in same[-1:]:
                caller.asked.append(call)
            made.append(call)
            stack.append(call)
        elif event == "return":
            stack.pop().result = result

    sys.setprofile(note)
    try:
        outcome(solver, maze)
    finally:
        sys.setprofile(None)
    return made


def reached(maze, rule, banned=()):
    """The cells where a search can stop, and those that it passes."""
    cells, stops, passed = oracles.open_cells(maze), [maze.start], {maze.start}
    for r, c in stops:
        for stop, length in oracles.moves(cells, (r, c), rule):
            dr, dc = (stop[0] - r) // length, (stop[1] - c) // length
            if (dr, dc) not in banned:
                passed |= {(r + n * dr, c + n * dc) for n in range(length + 1)}
                stops += [stop] * (stop not in stops)
    return stops, passed


def untrue(hint, solver, maze, rule):
    """The part of a hint that is false, or that no test below knows. Or else ""."""

    def answers(fact):
        some = [each for each in mazes()[::3] if each.start != each.goal]
        return all(bool(outcome(solver, each)) == fact(each) for each in some)

    def never_goes(ways):
        banned = [WAYS[way] for way in ways.split(" or ")]
        return answers(lambda m: m.goal in reached(m, rule, banned)[0])

    def stops_in(line):
        n = ["row", "column"].index(line)
        return answers(lambda m: any(s[n] == m.goal[n] for s in reached(m, rule)[0]))

    def comes_back(cell):
        cell = eval(cell)
        made = [call for call in calls(solver, maze) if cell in call.cells]
        return any(cell in other.cells for call in made for other in call.waiting)

    def taken_again(cell):
        taken = []

        def note(frame, event, function):
            if event == "c_call" and function.__name__ in ("pop", "popleft"):
                values = [*frame.f_locals.values()]  # These hold the last one taken.
                taken.append(eval(cell) in [*values, *pairwise(values)])

        sys.setprofile(note)
        try:
            outcome(solver, maze)
        finally:
            sys.setprofile(None)
        return sum(taken) > 20

    def drops(child, parent, result):
        return any(
            eval(parent) in call.cells
            and repr(call.result) == result
            and any(eval(child) in c.cells and c.result for c in call.asked)
            for call in calls(solver, maze)
        )

    def gave(name, result):
        made = [call for call in calls(solver, maze) if call.code.co_name == name]
        return any(repr(call.result).startswith(result.split("…")[0]) for call in made)

    def does_nothing(name):
        made = [call for call in calls(solver, maze) if call.code.co_name == name]
        return made and not (made[0].code.co_names or any(c.result for c in made))

    def repeats():
        made = Counter(repr(c.cells[1:]) for c in calls(solver, maze) if c.asked)
        return made.total() > 5 * len(made)

    def reads(index, past_the_end):
        return any(
            at == int(index) and (at >= size if past_the_end else at < 0)
            for at, size in indexes_read(solver, maze)
        )

    cell = r"(\(-?\d+, -?\d+\))"
    claims = {
        r"Your code never finds a path that needs a \w+ (.*?)\. .*?\?": never_goes,
        r"Your code says yes whenever .* goal's (\w+)\. .*? test\.": stops_in,
        r"Your code says yes when the ball only rolls over .*?\?": (
            lambda: answers(lambda m: m.goal in reached(m, rule)[1])
        ),
        r"Your answers are those of a walker.*?\?": lambda: answers(oracles.can_reach),
        r"Your code steps off the edge: .*? index (\d+),.*?\?": lambda n: reads(
            n, True
        ),
        r"Your code reads the grid at index (-\d+)\..*?\?": lambda n: reads(n, False),
        r"Your code never reads the grid.*": (
            lambda: not any(indexes_read(solver, each) for each in mazes()[::9])
        ),
        rf"{cell} is searched again while .* share their marks\?": comes_back,
        rf"{cell} is taken from your list again .* tested\?": taken_again,
        r"The same cells are searched again and again.*?\?": repeats,
        rf"{cell} said yes to {cell}, but .*? returned (.*?)\. .*?\?": drops,
        r"The call (\w+)\(.* returned (.*), but that result is thrown .*?\?": gave,
        r"Your function gave None.*?\?": lambda: outcome(solver, maze) is None,
        r"The call (\w+)\(.* gave (None), .*?\?": gave,
        r"Your code calls (\w+), which is not written yet\.": does_nothing,
        r"No call ever asks a second neighbor.*?\?": lambda: all(
            len(call.asked) < 2 for each in mazes()[::9] for call in calls(solver, each)
        ),
    }
    for pattern, is_true in claims.items():
        if (said := re.search(pattern, hint)) and is_true(*said.groups()):
            hint = hint.replace(said[0], "")
    return hint.strip()
