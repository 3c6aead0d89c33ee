"""What `check` and `check_function` share: one way to try a function on a case."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from ..maze import Maze
from ..tracing import runner
from ..tracing.caches import CACHE
from ..tracing.limits import Limits, memory_in_use
from ..tracing.model import Recording
from ..tracing.raw import Run
from ..tracing.recorder import trace_of
from ..tracing.trace import Trace
from .compare import shown
from .held import held_by

AnyFunction = Callable[..., Any]

_STEPS_TO_REPLAY = 100_000  # Of a run with no maze that was stopped.
_MOST_ITEMS, _MOST_BYTES = 1_000_000, 100_000_000  # Of an iterator.


@dataclass
class Trial:
    """One run on one case."""

    judge: "Judge"
    case: Any  # A Maze, or a case of `check_function`.
    run: Run
    expected: Any
    flaw: str  # If the run came to its end, what is wrong with its work.

    @property
    def maze(self) -> Any:
        return self.case if isinstance(self.case, Maze) else None

    @property
    def failed(self) -> bool:
        return bool(self.flaw or self.run.stopped) or self.run.error is not None

    @cached_property
    def trace(self) -> Trace:
        run = self.run
        if run.stopped and not self.maze:
            run = run.cut(_STEPS_TO_REPLAY)
        return trace_of(run, self.maze, self.judge.rule)

    @property
    def recording(self) -> Recording:
        return self.trace.recording

    @cached_property
    def fault(self) -> str:
        """One of "answer", "error", "endless" and "slow", or else empty."""
        if self.run.stopped:
            return "slow" if self.judge.was_getting_on(self) else "endless"
        if self.run.error is not None:
            return "error"
        return "answer" if self.flaw else ""


class Judge(ABC):
    """Tries one function, and counts the steps that this costs."""

    rule: str | None = None
    cases: Sequence[Any] = ()  # Those that whoever set the exercise has given.

    def __init__(
        self, function: AnyFunction, max_steps: int | None, max_depth: int | None
    ) -> None:
        self.function, self.max_steps, self.max_depth = function, max_steps, max_depth
        self.spent = 0
        for held in held_by(function):
            if type(held.value) is CACHE:  # So that a replay shows all the work.
                held.value.cache_clear()

    @abstractmethod
    def run(
        self, case: Any, *, noted: bool = False, function: AnyFunction | None = None
    ) -> Trial:
        """A `noted` run is slower, but can be replayed. `function` is a stand-in."""

    @abstractmethod
    def was_getting_on(self, trial: Trial) -> bool:
        """Was a run that we stopped still doing new things?"""

    @abstractmethod
    def finding(self, trial: Trial, what_it_did: str) -> str:
        """Say what was asked, and then this."""

    def smallest(self, trial: Trial) -> Trial:
        """The smallest case that can be found to fail in the same way."""
        return trial

    def call(
        self, function: AnyFunction, arguments: Any, limits: Limits, grid: Any = None
    ) -> Run:
        run = runner.run(function, arguments, limits, grid=grid)
        # A step that is not noted costs about an eighth as much.
        self.spent += 50 + (run.taken if limits.noted else run.taken // 8)
        return run


@dataclass(frozen=True, repr=False, eq=False)
class Endless:
    """Stands for an iterator that we gave up reading."""

    first_items: list[Any]

    def __repr__(self) -> str:
        return f"an iterator that goes on and on, from {shown(self.first_items)}"


def to_the_end(function: AnyFunction) -> AnyFunction:
    """Read a generator as part of the run, where an endless one can be stopped."""

    def call(*arguments: Any) -> Any:
        result = function(*arguments)
        if not isinstance(result, Iterator):
            return result
        items: list[Any] = []
        most_memory = memory_in_use() + _MOST_BYTES
        while more := list(islice(result, 1000)):
            items += more
            if len(items) > _MOST_ITEMS or memory_in_use() > most_memory:
                return Endless(items[:5])
        return items

    call.__wrapped__ = function  # type: ignore[attr-defined]
    return call
