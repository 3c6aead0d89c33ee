"""When a run is stopped."""

import functools
import os
import sys
from dataclasses import dataclass
from sys import getrecursionlimit, setrecursionlimit  # The real ones, not our patches.
from typing import Any

import psutil

MAX_DEPTH = 12_000
DEEPEST = 40_000
MOST_STEPS = 3_000_000  # The most that any default allows.

_ROOM_FOR_THE_TRACER = 200  # calls
_FRAMES_OF_OURS = 6  # Those of `watch` below the program, and of the tracer above it.
_process = functools.cache(psutil.Process)  # Making one costs more than asking it.

_NESTED: list[Any] = []  # A list in a list in a list, for `python_has_room`.
for _ in range(150):
    _NESTED = [_NESTED]


@dataclass(frozen=True)
class Limits:
    steps: int
    depth: int | None = MAX_DEPTH  # With None, Python's own limit holds.
    longest_path: int = 0  # The most cells that a path can have, if there is a maze.
    noted: bool = True  # If not, steps are only counted, which is much quicker.

    def __post_init__(self) -> None:
        if self.steps < 1 or not (self.depth is None or 1 <= self.depth <= DEEPEST):
            raise ValueError(
                f"Give max_steps of 1 or more, and max_depth from 1 to "
                f"{DEEPEST:,}. For a larger maze, use solve(maze)."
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
        path = min(self.longest_path, self.depth or DEEPEST)
        return max(70 * max(self.steps, MOST_STEPS), 5 * path * path)

    @property
    def seconds(self) -> int:
        """Of the processor's time, for a run whose steps get slower and slower."""
        return max(15, self.steps // 100_000)

    @property
    def lines(self) -> int:
        """The most lines that a run may print on the page."""
        return max(self.steps // 40, 1000)


class RecursionLimit:
    """The tracer needs room above the deepest call, so Python's limit is raised while
    it runs. The program still sees, sets and meets a limit of its own."""

    def __init__(self, depth: int | None) -> None:
        self.before = self.of_the_program = self._real = getrecursionlimit()
        self._least = 8 * depth + 1000 if depth else 0  # Helpers lie between the calls.

    def make_room(self) -> None:
        self.set(self.get())

    def set(self, limit: int) -> None:
        self.of_the_program = limit
        roomy = min(limit + _ROOM_FOR_THE_TRACER, 2**31 - 1)
        self._real = max(roomy, self._least)
        setrecursionlimit(self._real)

    def get(self) -> int:
        """If the real limit is not the one that we set, the program has set it."""
        real = getrecursionlimit()
        return self.of_the_program if real == self._real else real

    def is_reached(self) -> bool:
        """Would the call that is beginning have raised RecursionError, unwatched?"""
        if getrecursionlimit() != self._real:
            self.make_room()
        if self._least:
            return False
        try:  # Python refuses a limit that the stack has passed already.
            setrecursionlimit(min(self.of_the_program + _FRAMES_OF_OURS, self._real))
        except RecursionError:
            return True
        setrecursionlimit(self._real)
        return False

    def begin(self) -> None:
        self.make_room()
        self._replaced = sys.getrecursionlimit, sys.setrecursionlimit
        sys.getrecursionlimit = self.get
        if self._least:  # A low limit would crash the thread that waits for this one.
            sys.setrecursionlimit = self.set

    def end(self, keep_its_setting: bool) -> None:
        sys.getrecursionlimit, sys.setrecursionlimit = self._replaced
        setrecursionlimit(self.get() if keep_its_setting else self.before)


def memory_in_use() -> int:
    return _process(os.getpid()).memory_info().rss


def python_has_room() -> bool:
    """From 3.12 on, recursion through C, as in any(...), has a limit that no function
    reports. So we try some. Running into it inside the tracer would lose the run."""
    try:
        repr(_NESTED)
    except RecursionError:
        return False
    return True
