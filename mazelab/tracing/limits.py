"""When a run is stopped."""

from dataclasses import dataclass
from typing import Any

MAX_DEPTH = 12_000
MOST_STEPS = 3_000_000  # The most that any default allows.
_DEEPEST_ALLOWED = 40_000

_NESTED: list[Any] = []  # A list in a list in a list, for `python_has_room`.
for _ in range(150):
    _NESTED = [_NESTED]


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
