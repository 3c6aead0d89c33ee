"""When a run is stopped, and how to tell that a recursion goes in circles."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from types import CodeType
from typing import Any

from . import bytecode
from .values import GRID, Values, is_complete

MAX_DEPTH = 12_000
MOST_STEPS = 3_000_000  # The most that any default allows.
_DEEPEST_ALLOWED = 40_000
_NESTED: list[Any] = functools.reduce(lambda inner, _: [inner], range(150), [])


@dataclass(frozen=True)
class Limits:
    steps: int
    depth: int = MAX_DEPTH
    longest_path: int = 0  # The most cells that a path can have, if there is a maze.
    noted: bool = True  # If not, steps are only counted, which is much quicker.

    def __post_init__(self) -> None:
        if self.steps < 1 or not 1 <= self.depth <= _DEEPEST_ALLOWED:
            raise ValueError(
                f"Give max_steps of 1 or more, and max_depth from 1 to "
                f"{_DEEPEST_ALLOWED:,}. For a larger maze, use solve(maze)."
            )

    @property
    def size(self) -> int:
        """The most items in a string or a container. A number may have a third as
        many bits, which is about a tenth as many digits."""
        return 4 * max(self.steps, MOST_STEPS) if self.noted else 100_000

    @property
    def memory(self) -> int:
        """The most bytes that the process may grow by. There is always room for a
        search that copies its path in each call, at 8 bytes a cell and 2 to spare."""
        path = min(self.longest_path, self.depth)
        return max(70 * max(self.steps, MOST_STEPS), 5 * path * path)

    @property
    def python_depth(self) -> int:
        """A recursion limit with room for helpers between the calls."""
        return 8 * self.depth + 1000


def python_has_room() -> bool:
    """From 3.12 on, recursion through C, as in any(...), has a limit that no function
    reports. So we try some. Running into it inside the tracer would lose the run."""
    try:
        repr(_NESTED)
    except RecursionError:
        return False
    return True


def without_tallies(code: CodeType, states: Sequence[Values]) -> list[Values]:
    """Leave out what changes from call to call but cannot steer the code."""
    names = {name for state in states[-3:] for name in state}
    tallies = {name for name in names if bytecode.only_passes_on(code, name)}
    return [{n: v for n, v in state.items() if n not in tallies} for state in states]


def shows_everything(code: CodeType, state: Values) -> bool:
    """Could two calls with these values differ in nothing that we cannot see?"""
    seen = all(value == GRID or is_complete(value) for value in state.values())
    return seen and not bytecode.changes_objects(code)


def find_laps(items: Sequence[Any]) -> tuple[int, int] | None:
    """If a stack is one lap repeated, where the laps begin and their length.

    Its oldest part may be the way in, and its newest part a side trip.
    """
    begin = len(items) // 2
    part = items[begin : len(items) * 9 // 10]
    for length in range(1, len(part) // 10 + 1):
        if part[length] == part[0] and part[length:] == part[:-length]:
            while begin and items[begin - 1] == items[begin - 1 + length]:
                begin -= 1
            return begin, length
    return None
