"""Check an answer that is a value, and not code."""

from collections.abc import Callable
from typing import Any

from ..maze import Maze, MazeError
from ..tracing.recorder import require_solver
from ..words import error_text
from .compare import equal, plain, shown
from .report import UNWRITTEN, Report


def check_value(answer: Any, expected: Any) -> Report:
    """Compare an answer with the expected one, without giving that away.

    `...` means not answered yet.
    """
    if answer is ...:
        return Report("unwritten", UNWRITTEN)
    if equal(answer, expected):
        return Report("right", f"{shown(answer)} is right.")
    return Report("wrong", _difference(answer, plain(expected)))


def check_example(example: Any, flaw: Callable[[Any], str | None]) -> Report:
    """Judge an answer to "find one that...", where many answers are right.

    flaw(example) returns a sentence on what is wrong with it, or else None.
    """
    require_solver(flaw)
    if example is ...:
        return Report("unwritten", UNWRITTEN)
    try:
        finding = flaw(example)
    except MazeError as error:
        finding = str(error)
    except Exception as error:
        finding = f"Trying your answer raised {error_text(error)}."
        if isinstance(getattr(example, "maze", None), Maze):
            finding = "That is not a maze, but it holds one. Add .maze after its name."
    if not isinstance(finding, str | None):
        raise TypeError(
            f"The test returned {finding!r}. "
            "It must return a sentence for a wrong answer, and None for a right one."
        )
    return Report("wrong", finding) if finding else Report("right", "That works.")


def _difference(answer: Any, expected: Any) -> str:
    if not (isinstance(answer, list) and isinstance(expected, list)):
        return f"{shown(answer)} is not the answer."
    for number, (item, right) in enumerate(zip(answer, expected, strict=False), 1):
        if item is ...:
            return "Your list still has a ... in it. Write out the rest."
        if not equal(item, right):
            return f"Look again at item {number} of your list, {shown(item)}."
    return f"Your list is too {'long' if len(answer) > len(expected) else 'short'}."
