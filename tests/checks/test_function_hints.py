"""A failed case names its cause, and only when the run shows it."""

import pytest

from mazelab import check_function
from mazelab.solvers import is_open, neighbors


def forgets_a_return(n):
    if n == 0:
        return 0
    if n > 1:
        return n + forgets_a_return(n - 1)


def prints(n):
    print(n * (n + 1) // 2)


def saves_no_copy(n):
    found, chosen = [], []
    for number in range(n):
        chosen.append(number)
        found.append(chosen)
    return found


def keeps_its_memo_to_itself(n, memo=None):
    memo = memo or {}
    if n not in memo:
        again = keeps_its_memo_to_itself
        memo[n] = n if n < 2 else again(n - 1) + again(n - 2)
    return memo[n]


def downhill(grid, row, col):
    if row == len(grid) or col == len(grid) or grid[row][col]:
        return 0
    onward = downhill(grid, row + 1, col) + downhill(grid, row, col + 1)
    return onward + (row == col == len(grid) - 1)


def every_path(grid, row, col):
    if not (0 <= row < len(grid) and 0 <= col < len(grid)) or grid[row][col]:
        return 0
    grid[row][col], total = 1, row == col == len(grid) - 1
    for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
        total += every_path(grid, row + down, col + right)
    grid[row][col] = 0
    return total


def never_repeats(low, high):
    if high - low == 1:
        return 1
    middle = (low + high) // 2
    return never_repeats(low, middle) + never_repeats(middle, high)


def has_a_table(n, table=[1, 2]):  # noqa: B006
    return table[n]


def starts_too_high(n, extra=[1]):  # noqa: B006
    return n + sum(extra)


def no_marks(grid, row, col):
    if not (0 <= row < len(grid) and 0 <= col < len(grid)) or grid[row][col]:
        return False
    near = (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)
    return row == col == 2 or any(no_marks(grid, *cell) for cell in near)


BLOCK = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]
ROOM = [[0] * 12 for _ in range(12)]


@pytest.mark.parametrize(
    ("function", "case", "words"),
    [
        (forgets_a_return, (1, 1), "Your function gave None"),
        (forgets_a_return, (3, 6), "forgets_a_return(1) gave None"),
        (prints, (3, 6), "Printing"),
        (saves_no_copy, (2, [[0], [0, 1]]), "very same list"),
        (keeps_its_memo_to_itself, (30, 832_040), "again and again"),
        (downhill, (ROOM, 0, 0, 705_432), "again and again"),
        (no_marks, (BLOCK, 0, 0, True), "marked as visited"),
        (starts_too_high, (4, 4), ""),
        (every_path, (ROOM, 0, 0, 0), ""),
        (never_repeats, (0, 10**6, 10**6), ""),
        (has_a_table, (0, 5), ""),
        (lambda n: [[n], [n]], (1, [[1]]), ""),
        (lambda n: None + n, (1, 1), ""),
    ],
)
def test_a_hint_needs_evidence(function, case, words, transcribe):
    report = check_function(function, [case], max_steps=20_000)
    assert not report.passed
    assert words in report.hint and bool(words) == bool(report.hint)
    if words:
        transcribe(f"Hint: {function.__name__}, to give {case[-1]}", report.hint)


def test_a_shared_default_is_named_and_left_as_it_was(transcribe):
    def total(numbers, at=0, memo={}):  # noqa: B006
        if at not in memo and at < len(numbers):
            memo[at] = numbers[at] + total(numbers, at + 1)
        return memo.get(at, 0)

    report = check_function(total, [([4], 4), ([1, 2], 3)])
    assert "if memo starts empty" in report.hint
    assert total.__defaults__ == (0, {0: 4})
    transcribe("Hint: a shared default", report.hint)


def length(text, so_far=0):
    if text:
        print("debugging")
        length(text[1:], so_far + 1)
    return so_far


def product(numbers):
    return numbers[0] * product(numbers[1:])


def words(size):
    found, chosen = [], []

    def extend():
        if len(chosen) >= size:
            return found.append("".join(chosen))
        for letter in "ab":
            chosen.append(letter)
            extend()

    extend()
    return found


def routes(links, here, seen):
    if here == len(links):
        return 1
    seen.add(here)
    return sum(routes(links, near, seen) for near in links[here] if near not in seen)


def unwritten(n): ...


def leaves(tree):
    for item in tree:
        if isinstance(item, list):
            leaves(item)
        else:
            yield item


def count_paths(grid, start, goal):  # It should go only east and south.
    near = [cell for cell in neighbors(start) if is_open(grid, cell)]
    return int(start == goal) or sum(count_paths(grid, cell, goal) for cell in near)


def knight(grid, start, goal):
    jumps = (1, 2), (-1, -2), (2, 1)
    near = [(start[0] + down, start[1] + right) for down, right in jumps]
    return start == goal or any(knight(grid, c, goal) for c in near if is_open(grid, c))


def gathers(items, found):  # Its fault is not that it drops the list that it shares.
    if items:
        found.append(-items[0])
        gathers(items[1:], found)
    return found


def test_a_call_is_blamed_only_if_the_calls_that_it_makes_are_known_to_be_right():
    def backward(text):
        return text and text[0] + backward(text[1:])

    assert not check_function(backward, [("no", "on")]).hint
    report = check_function(backward, [("o", "o"), ("no", "on")])
    assert "right answer from backward('o')" in report.hint


def wrong_base(n):
    if n == 0:
        return 0
    return n * wrong_base(n - 1)


def says_none_on_purpose(n):
    if n == 0:
        return None
    return [n] + says_none_on_purpose(n - 1)


@pytest.mark.parametrize(
    ("function", "case", "words", "never"),
    [
        (length, ("abc", 3), "returned 1, but that result is thrown away", "Print"),
        (product, ([2, 3], 6), "The last one was product([])", "mark"),
        (words, (2, ["aa", "ab", "ba", "bb"]), "chosen is not as before", "found"),
        (routes, ([[1, 2], [2], [3]], 0, set(), 2), "seen is not as before", "links"),
        (lambda n: 1 + unwritten(n), (1, 2), "unwritten, which is not written", "None"),
        (leaves, ([1, [2]], [1, 2]), "yield from", "None"),
        (count_paths, (BLOCK, (0, 0), (2, 2), 2), "Should it make that call?", "mark"),
        (knight, (BLOCK, (0, 0), (2, 2), False), "marked as visited", "base case"),
        (wrong_base, (0, 1), "Should this be a base case?", "None"),
        (says_none_on_purpose, (1, [1]), "then do with it", "missing"),
        (gathers, ([1, 2], [], [1, 2]), "", "thrown"),
    ],
)
def test_a_beginners_mistake_is_named_and_no_other(function, case, words, never):
    report = check_function(function, [case])
    assert not report.passed and words in report.hint and never not in report.hint
