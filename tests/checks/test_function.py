import math
from functools import cache
from itertools import permutations

import numpy as np
import pytest

from mazelab import Maze, check_example, check_function, check_value, editor

PATH = [(0, 0), (0, 1), (1, 1)]
SUMS = [([], 0), ([4], 4), ([1, 2, 3], 6)]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (17, 17),
        (np.int64(17), 17),
        ([[0, 0], [0, 1], [1, 1]], PATH),
        (np.array(PATH), PATH),
        (set(PATH), {(1, 1), (0, 1), (0, 0)}),
    ],
)
def test_a_right_value_passes_in_any_container(answer, expected):
    assert check_value(answer, expected).passed


@pytest.mark.parametrize(
    ("answer", "expected", "finding"),
    [
        (16, 17, "16 is not the answer."),
        ("17", 17, "'17' is not the answer."),
        (np.int64(1), [1, 1], "is not the answer."),
        ([(0, 0), (1, 0), (1, 1)], PATH, "Look again at item 2 of your list, (1, 0)."),
        ([(0, 0), ...], PATH, "Write out the rest."),
        (PATH[:2], PATH, "Your list is too short."),
        ([*PATH, (2, 1)], PATH, "Your list is too long."),
    ],
)
def test_a_wrong_value_is_pointed_at_without_giving_the_answer(
    answer, expected, finding
):
    report = check_value(answer, expected)
    assert (report.verdict, report.hint) == ("wrong", "")
    assert report.message.endswith(finding)


def is_in_the_top_row(goal):
    if Maze([[0, 0, 1], [0, 0, 0]], goal=goal).goal[0] > 0:
        return "That is too low."


@pytest.mark.parametrize(
    ("example", "verdict", "finding"),
    [
        ((0, 1), "right", "That works."),
        ((1, 1), "wrong", "That is too low."),
        ((0, 2), "wrong", "wall"),
        (..., "unwritten", "Write your answer"),
    ],
)
def test_an_example_is_judged_by_its_flaw(example, verdict, finding):
    report = check_example(example, is_in_the_top_row)
    assert report.verdict == verdict
    assert finding in report.message


def test_an_example_of_the_wrong_kind_is_wrong_and_no_crash():
    assert "raised TypeError" in check_example(7, lambda word: word[0]).message
    assert "Add .maze" in check_example(editor(), lambda maze: maze.grid()).message


def test_placeholders_are_not_written_yet():
    def total(numbers):
        """Add up the numbers."""

    assert check_value(..., 17).verdict == "unwritten"
    assert check_function(total, SUMS).verdict == "unwritten"


def test_none_can_be_the_right_answer():
    assert check_function(lambda: None, [(None,)]).passed


def test_a_right_function_passes_and_cannot_spoil_the_cases():
    def total(numbers):
        return numbers.pop() + total(numbers) if numbers else 0

    report = check_function(total, SUMS)
    assert report.message == "Passed. Your code is right in 3 cases."
    assert SUMS[2] == ([1, 2, 3], 6)


@pytest.mark.parametrize(
    ("function", "finding"),
    [
        (len, "len([4]) should return 4, but it returned 1."),
        (lambda numbers: numbers[0], "IndexError: list index out of range (on line"),
        (lambda numbers: [0] * 10_000, "0, 0,…."),
    ],
)
def test_the_first_failing_case_is_shown_briefly(function, finding):
    message = check_function(function, SUMS).message
    assert finding in message
    assert len(message) < 400


def test_a_function_that_runs_away_is_stopped():
    def total(numbers):
        return total(numbers[1:])

    report = check_function(total, SUMS)
    assert "total([]) should return 0, but it did not finish" in report.message
    assert "total([]) → total([]), again and again" in report.message
    assert "base case" in report.hint

    def bounce(cell):
        return bounce(1 - cell)

    assert (
        "bounce(0) → bounce(1) → bounce(0)" in check_function(bounce, [(0, 0)]).message
    )


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


@pytest.mark.full
def test_a_naive_recursion_has_room():
    assert check_function(fib, [(23, 28657)])


def test_a_limit_that_was_set_is_not_offered_to_the_student(transcribe):
    def spin(n):
        while n:
            n += 1

    slow = check_function(fib, [(15, 610)], max_steps=1000)
    deep = check_function(fib, [(15, 610)], max_depth=10)
    endless = check_function(spin, [(1, None)], max_steps=1000)
    assert [r.verdict for r in (slow, deep, endless)] == ["slow", "wrong", "wrong"]
    assert "1,000 steps" in slow.message and "10 calls deep" in deep.message
    assert not any("max_" in report.message for report in (slow, deep, endless))
    assert check_function(fib, [(15, 610)], max_steps=10_000)
    transcribe(
        "Report: a function at a limit", slow.message, deep.message, endless.message
    )


def test_a_huge_number_is_compared_and_shown():
    def factorial(n):
        return n * factorial(n - 1) if n else 1

    assert check_function(factorial, [2000], reference=math.factorial)
    report = check_function(factorial, [(2000, 1)])
    assert "returned a number of about 5,736 digits" in report.message


def test_a_reference_a_comparison_and_a_replay(transcribe):
    def orders(text):
        if len(text) < 2:
            yield text
        for n in reversed(range(len(text) * (len(text) > 1))):
            yield from (text[n] + rest for rest in orders(text[:n] + text[n + 1 :]))

    terms = {"reference": lambda text: map("".join, permutations(text))}
    terms["same"] = lambda answer, expected: sorted(answer) == sorted(expected)
    assert check_function(orders, ["", "a", "abc"], recursive=True, **terms)
    assert not check_function(lambda text: None, ["ab"], **terms)
    report = check_function(fib, range(5), reference=lambda n: n)
    assert report.trace.outline().startswith("fib(2) returns 1")
    transcribe("Report: a function against a reference", report.message)


def test_recursive_sees_through_a_cache_and_refuses_a_loop():
    @cache
    def cached(n):
        return n if n < 2 else cached(n - 1) + cached(n - 2)

    def memo(n, known={0: 0, 1: 1}):  # noqa: B006
        if n not in known:
            known[n] = memo(n - 1) + memo(n - 2)
        return known[n]

    for function in cached, cached, memo, memo:
        assert check_function(function, [(10, 55)], recursive=True)
    report = check_function(lambda numbers: sum(numbers), SUMS, recursive=True)
    assert "asks for recursion" in report.message and not report


def test_slips_are_explained():
    with pytest.raises(TypeError, match="Expected a function"):
        check_function(6, SUMS)
    for cases in [], [6], [()]:
        with pytest.raises(ValueError, match="Give the cases as a list"):
            check_function(sum, cases)
    with pytest.raises(ValueError, match="a case holds only arguments"):
        check_function(sum, [[1, 2]], reference=sum)
    with pytest.raises(TypeError, match="must return a sentence"):
        check_example(4, lambda number: number % 2 == 0)
