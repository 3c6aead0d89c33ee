"""A failed case names its cause, and only when the run shows it."""

import pytest

from mazelab import check_function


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
