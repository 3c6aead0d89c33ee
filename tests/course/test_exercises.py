"""Every exercise's check accepts right answers, and only those.

Each function that students write is changed in small ways, and plain oracles decide
which changes are wrong. To try every change, and see the counts:

    MAZELAB_ALL_MUTANTS=1 pytest -m full -n0 -s tests/course/test_exercises.py
"""

import ast
import contextlib
import copy
import inspect
import io
import math
import os
import re
import statistics
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, combinations_with_replacement, permutations, product
from types import SimpleNamespace

import oracles
import pytest
from course import EXERCISES, lesson, run_cell
from mutation import Runaway, limited, mutants

from mazelab import Maze
from mazelab.examples import BALL

pytestmark = [
    pytest.mark.xdist_group("lessons"),  # Each worker would run the lessons again.
    pytest.mark.filterwarnings("ignore:.*non-interactive"),
]

MAZES = [*oracles.random_mazes(300, largest=5), *oracles.random_mazes(60, 1, 9)]
SMALL = list(oracles.random_mazes(200, largest=3))
ROWS = [list(row) for n in range(7) for row in product([0, 1], repeat=n)]
UP_DOWN_LEFT_RIGHT = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def paths(maze, steps=oracles.STEPS):
    """Every path to the goal that uses no cell twice."""
    cells, growing = oracles.open_cells(maze), [[maze.start]]
    for path in growing:
        if (here := path[-1]) == maze.goal:
            yield path
        else:
            near = {(here[0] + down, here[1] + right) for down, right in steps}
            growing += [[*path, cell] for cell in near & cells - set(path)]


def downhill(maze):
    return list(paths(maze, [(0, 1), (1, 0)]))


def strides(total, lengths):
    every = (way for n in range(total + 1) for way in product(lengths, repeat=n))
    return [list(way) for way in every if sum(way) == total]


def solving(answer, *more, mazes=MAZES):
    return [(m.grid(), m.start, m.goal, *more, answer(m)) for m in mazes]


def walking():
    return solving(oracles.can_reach)


def rolling():
    return solving(lambda maze: oracles.can_reach(maze, "roll"))


def a_path(maze):
    def is_right(path):
        if not oracles.can_reach(maze):
            return path is None
        cells = oracles.open_cells(maze)
        near = all(math.dist(*step) == 1 for step in zip(path, path[1:], strict=False))
        return near and set(path) <= cells and [path[0], path[-1]] == ends

    ends = [maze.start, maze.goal]
    return is_right


def rolls():
    for maze, (down, right) in product(MAZES, oracles.STEPS):
        (row, col), cells = maze.start, oracles.open_cells(maze)
        while (row + down, col + right) in cells:
            row, col = row + down, col + right
        yield maze.grid(), maze.start, (down, right), (row, col)


def jumps():
    for maze in MAZES:
        (row, col), cells = maze.start, oracles.open_cells(maze)
        far = [(row + 2 * down, col + 2 * right) for down, right in UP_DOWN_LEFT_RIGHT]
        yield maze.grid(), maze.start, [cell for cell in far if cell in cells]


def fences():
    for maze in MAZES:
        wet = oracles.distances(maze)
        sides = [(r + dr, c + dc) for r, c in wet for dr, dc in oracles.STEPS]
        yield maze.grid(), maze.start, set(), sum(side not in wet for side in sides)


def sudokus():
    def is_solved(board):
        corners = [
            board[r][c : c + 2] + board[r + 1][c : c + 2]
            for r in (0, 2)
            for c in (0, 2)
        ]
        return all(
            len(set(part)) == 4 for part in [*zip(*board, strict=True), *corners]
        )

    solved = list(filter(is_solved, permutations(permutations([1, 2, 3, 4]), 4)))
    for n, board in enumerate(solved[::15]):
        kept = [(r, c) for r, c in product(range(4), repeat=2) if (r * n + c) % 3 == 0]
        del kept[: n % 2]  # An odd number of empty squares, too.
        puzzle = [[board[r][c] * ((r, c) in kept) for c in range(4)] for r in range(4)]
        yield puzzle, sum(all(b[r][c] == board[r][c] for r, c in kept) for b in solved)


def stamps():
    hands = (h for n in range(9) for h in combinations_with_replacement([1, 4, 5], n))
    fewest = {sum(hand): len(hand) for hand in reversed(list(hands))}
    return [(cents, fewest[cents]) for cents in range(30)]


def hills():
    for n, (rows, cols) in enumerate([*product(range(1, 5), repeat=2)] * 3):
        hill = [
            [(n + 3 * r + 5 * c) ** 2 % 11 for c in range(cols)] for r in range(rows)
        ]
        ways = downhill(Maze([[0] * cols] * rows))
        yield hill, max(sum(hill[r][c] for r, c in way) for way in ways)


def cuts():
    texts = ["".join(text) for n in range(6) for text in product("ab", repeat=n)]
    for text, words in product(texts, [("a", "ab"), ("ab", "a", "bb"), ("aba", "b")]):
        yield text, words, bool(re.fullmatch(f"({'|'.join(words)})*", text))


def guessing():
    for low, high in product(range(3), range(3, 12)):
        for secret in range(low, high + 1):
            left, made = list(range(low, high + 1)), []
            while secret not in made:
                made.append(statistics.median_low(left))
                left = [n for n in left if (n > made[-1]) == (secret > made[-1])]
                left = [n for n in left if n != made[-1]]
            yield secret, low, high, made


def moves_the_long_way(n, source, target):
    def is_right(printed):
        pegs = {"A": [], "B": [], "C": []} | {source: list(range(n, 0, -1))}
        for line in printed.splitlines():
            disk, here, there = re.fullmatch(
                r"disk (\d) from (.) to (.)", line
            ).groups()
            pegs[there].append(pegs[here].pop())
            if int(disk) != min(pegs[there]) or abs(ord(here) - ord(there)) != 1:
                return False
        return len(pegs[target]) == n and len(printed.splitlines()) == 3**n - 1

    return n, source, target, is_right


def room_counts():
    for height, width, most in product(range(1, 9), range(1, 9), [1, 2, 4, 7]):
        rooms = [sorted([height, width])]
        while large := [room for room in rooms if math.prod(room) > most]:
            rooms.remove(large[0])
            short, long = large[0]
            rooms += [sorted([short, part]) for part in (long // 2, (long + 1) // 2)]
        yield height, width, most, len(rooms)


def folders():
    for (
        text
    ) in "7 [] [1,2] [[],1] [1,[2,[3]],[4]] [[[[]]],[1]] [[1],[2],[[3]]]".split():
        yield eval(text), max(accumulate((c == "[") - (c == "]") for c in text))


def chains():
    def holds(values):
        def is_right(link):
            for value in values:
                if link.value != value:
                    return False
                link = link.rest
            return link is None

        return is_right

    for row in ROWS[:31]:
        link = None
        for value in reversed(row):
            link = SimpleNamespace(value=value, rest=link)
        yield link, 1, holds([value for value in row if value != 1])


def search_trees():
    tree_of = lesson("10")[0]["tree_of"]
    return [(tree_of(k), k) for n in range(5) for k in permutations([2, 4, 6, 8], n)]


def in_any_order(right):
    return lambda answer: sorted(answer) == sorted(right)


# For each function that students write or repair: its arguments, and last the right
# answer, or a test of it.
ORACLES = {
    "factorial": lambda: [(n, math.factorial(n)) for n in range(12)],
    "backward": lambda: [("recursion"[:n], "recursion"[:n][::-1]) for n in range(10)],
    "count-walls": lambda: [(row, row.count(1)) for row in ROWS],
    "ruler": lambda: [
        (n, "".join(str((k & -k).bit_length()) for k in range(1, 2**n)))
        for n in range(8)
    ],
    "steps-right": lambda: [
        (row, col, [*row, 1].index(1, col) - col - 1)
        for row in ROWS
        for col in range(len(row))
        if row[col] == 0
    ],
    "count-paths": lambda: solving(lambda m: len(downhill(m)), mazes=MAZES[:300]),
    "late-mark": walking,
    "hasty": walking,
    "safe-copy": walking,
    "frog": jumps,
    "lost-answer": walking,
    "tunnel": walking,
    "only-once": walking,
    "walker": walking,
    "path": lambda: solving(a_path),
    "roll": rolls,
    "ball": rolling,
    "ball-loop": rolling,
    "fence": fences,
    "longest": lambda: solving(
        lambda maze: max(map(len, paths(maze)), default=0), set(), mazes=SMALL
    ),
    "climbs": lambda: [(n, in_any_order(strides(n, [1, 2]))) for n in range(1, 9)],
    "sudoku": sudokus,
    "long-ways": lambda: [(n, len(strides(n, [1, 2, 3]))) for n in range(9)],
    "stamps": stamps,
    "gold": hills,
    "spaces": cuts,
    "own-solver": walking,
    "guess": guessing,
    "quick": lambda: [(list(p), sorted(p)) for p in product([1, 2, 3], repeat=4)],
    "long-way": lambda: [
        moves_the_long_way(n, *ends) for n in range(1, 6) for ends in ["AC", "CA"]
    ],
    "rooms": room_counts,
    "deepest": folders,
    "without": chains,
    "contains": lambda: [
        (tree, key, key in keys) for tree, keys in search_trees() for key in range(10)
    ],
    "in-order": lambda: [(tree, sorted(keys)) for tree, keys in search_trees()],
}


def is_right(function, cases):
    for *arguments, right in cases:
        try:
            with contextlib.redirect_stdout(io.StringIO()) as page:
                answer = limited(function, *copy.deepcopy(arguments))
            if answer is None and page.getvalue():
                answer = page.getvalue()
            if not (right(answer) if callable(right) else answer == right):
                return False
        except (Exception, Runaway):
            return False
    return True


@pytest.mark.parametrize("exercise", EXERCISES)
def test_the_starter_and_the_slips_fail_and_the_solution_passes(exercise):
    name, (_, starter, solution, slips) = EXERCISES[exercise]
    names, values = lesson(name)
    assert values[exercise].passed
    verdict = "unwritten" if re.search(r"(?m)\.\.\.$", starter) else "wrong"
    reports = [run_cell(code, dict(names)) for code in [starter, *slips]]
    assert reports[0].verdict == verdict
    assert starter.splitlines()[-1] == solution.splitlines()[-1]
    for slip, report in zip(slips, reports[1:], strict=True):
        assert report.verdict in ("wrong", "slow"), slip
    for report in reports:  # None offers a call, a keyword or a file to get around it.
        without_nodes = re.sub(r"\b(value|rest|key|left|right)=", "", report.message)
        assert not re.search(r"check\w*\(|\w=\S|lambda|\.md\b", without_nodes)


def test_many_functions_are_written_from_scratch_and_all_but_two_must_recurse():
    blank = [each for _, each in EXERCISES.values() if "\n    ...\n" in each.starter]
    assert len(blank) >= 27 and {each.id for each in blank} <= set(ORACLES)
    for each in blank:
        if each.id in ("frog", "ball-loop"):
            continue
        # This stand-in knows every answer, and never calls itself.
        names = dict(lesson(EXERCISES[each.id][0])[0])
        function, *rest = ast.parse(each.solution).body
        names[function.name] = without_recursion(names[function.name])
        report = run_cell(ast.unparse(rest), names)
        assert not report.passed and "recurs" in report.message, each.id


def without_recursion(function):
    def stand_in(*arguments):
        with ThreadPoolExecutor(1) as elsewhere:  # Where the check cannot see.
            return elsewhere.submit(function, *arguments).result()

    return stand_in


@pytest.mark.full
@pytest.mark.parametrize("exercise", ORACLES)
def test_a_changed_function_passes_only_if_it_is_still_right(exercise):
    name, each = EXERCISES[exercise]
    names, cases = lesson(name)[0], list(ORACLES[exercise]())
    body = ast.parse(each.solution).body
    function = next(node for node in body if isinstance(node, ast.FunctionDef))
    assert is_right(names[function.name], cases)

    rest = ast.unparse(body[body.index(function) + 1 :])
    count = None if os.getenv("MAZELAB_ALL_MUTANTS") else 2
    tally, misjudged = {True: 0, False: 0}, []
    for mutant in mutants(ast.unparse(function), function.name, names, count=count):
        right = is_right(mutant.load(), cases)
        tally[right] += 1
        if run_cell(f"{mutant.source}\n{rest}", dict(names)).passed != right:
            misjudged.append((mutant.change, "right" if right else "wrong"))
    print(f"\n{exercise}: {tally[False]} wrong, {tally[True]} right, {misjudged=}")
    assert not misjudged


def with_answer(exercise, answer):
    """The verdict when a student puts this value in place of the starter's dots."""
    name, each = EXERCISES[exercise]
    source = each.starter.replace("= ...", "= answer")
    return run_cell(source, lesson(name)[0] | {"answer": answer})


@pytest.mark.parametrize(
    "exercise",
    "way-down way-back find-loop red-cells four-stops stack-by-hand corridor".split(),
)
def test_a_changed_value_never_passes(exercise):
    line = re.search(r"(?m)^my_\w+ = (.*)", EXERCISES[exercise][1].solution)[1]
    assert with_answer(exercise, eval(line)).passed
    changed = [mutant.load() for mutant in mutants(f"answer = {line}", "answer")]
    print(f"\n{exercise}: {len(changed)} wrong")
    assert changed and not any(with_answer(exercise, each).passed for each in changed)


def circles(maze):
    """Does the walker who only avoids its last cell come back to a step it took?"""
    cells = oracles.open_cells(maze)
    stack = [[maze.start]]
    while stack and (path := stack.pop())[-1] != maze.goal:
        if len(path) > 4 * len(cells):
            return True
        near = [cell for cell, _ in oracles.moves(cells, path[-1], "walk")]
        stack += [[*path, cell] for cell in near[::-1] if [cell] != path[-2:-1]]
    return False


@pytest.mark.parametrize(
    "exercise, fits",
    [
        ("break-downhill", lambda m: oracles.can_reach(m) and not downhill(m)),
        ("break-no-turning", circles),
        (
            "one-way",
            lambda m: (
                oracles.can_reach(m, "roll")
                and not oracles.can_reach(Maze(m.walls, m.goal, m.start), "roll")
            ),
        ),
    ],
)
def test_a_changed_drawing_passes_only_if_it_fits(exercise, fits):
    verdicts = [with_answer(exercise, maze).passed for maze in MAZES[:100]]
    print(f"\n{exercise}: {verdicts.count(False)} wrong, {verdicts.count(True)} right")
    assert verdicts == [bool(fits(maze)) for maze in MAZES[:100]]
    assert len(set(verdicts)) == 2


def test_a_changed_goal_wins_the_bug_hunt_only_if_it_exposes_the_bug():
    goals = [*product(range(-1, 6), repeat=2), None, 4, "41", (4,), (4, 1, 0)]
    reports = {goal: with_answer("bug-hunt", goal) for goal in goals}
    assert {goal for goal in goals if reports[goal].passed} == {(1, 1), (4, 1), (4, 3)}
    assert all("my_goal" in reports[goal].message for goal in [None, (0, 2), (5, 5)])
    assert with_answer("bug-hunt", [4, 1]).passed


def test_the_bug_hunt_judges_the_suspect_as_it_was_before_it_was_fixed():
    names = lesson("05")[0]
    grid, start = BALL.grid(), BALL.start
    for goal in oracles.open_cells(BALL):
        truth = oracles.can_reach(Maze(grid, start, goal), "roll")
        assert names["check_goal"](goal).passed == (
            names["suspect"](grid, start, goal) != truth
        )
    assert "suspect(" not in inspect.getsource(names["check_goal"])


def test_no_blank_stands_beside_the_expression_that_fills_it():
    starters = [each.starter for _, each in EXERCISES.values()]
    assert not [starter for starter in starters if "check_value(" in starter]
