"""What the tracer writes down. Nothing here knows about mazes or searches."""

import ast
import copy
import functools
import inspect
import pickle
import textwrap
import zlib
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from types import CodeType
from typing import Any, NamedTuple

from .. import solvers
from .heap import Heap
from .limits import Limits
from .lookups import Copy, Lookup
from .values import Answer, Values

_CHUNK = 2048


@dataclass(eq=False)
class Function:
    """A function that ran, with the text of its file as it was then."""

    code: CodeType
    file_lines: list[str]
    deepest: int = 0  # The most of its calls that were on the stack at once.
    is_predictable: bool = True  # It sees no chance, no clock and no keyboard.
    # The first list of pairs of numbers that it returned, with the step.
    returned: tuple[int, list[tuple[int, int]]] | None = None

    @property
    def name(self) -> str:
        return "the program" if self.is_program else self.code.co_name

    @property
    def is_program(self) -> bool:
        return self.code.co_name == "<module>"

    @functools.cached_property
    def parameters(self) -> list[str]:
        named, *starred = inspect.getargs(self.code)
        return named + [name for name in starred if name]

    @property
    def takes_keywords(self) -> bool:
        """Is its last parameter one like **options?"""
        return bool(self.code.co_flags & inspect.CO_VARKEYWORDS)

    @functools.cached_property
    def hidden_lines(self) -> int:
        """Our own solvers are shown as plain code, and their lines count from 1."""
        if self.code.co_filename != solvers.__file__:
            return 0
        return _plain(self._text)[1] + self.code.co_firstlineno - 1

    @property
    def first_line(self) -> int:
        return 1 if self.hidden_lines else self.code.co_firstlineno

    @property
    def source(self) -> str:
        return _plain(self._text)[0] if self.hidden_lines else self._text

    @functools.cached_property
    def _text(self) -> str:
        first = self.code.co_firstlineno
        last = max(end or first for _, end, _, _ in self.code.co_positions())
        return textwrap.dedent("".join(self.file_lines[first - 1 : last]))


@functools.lru_cache(maxsize=16)
def _plain(source: str) -> tuple[str, int]:
    """A function with no annotations, and how many lines shorter that makes it."""
    definition: Any = ast.parse(source).body[0]
    for argument in definition.args.args:
        argument.annotation = None
    top = definition.body[0].lineno - 1
    heading = f"def {definition.name}({ast.unparse(definition.args)}):\n"
    return heading + "".join(source.splitlines(True)[top:]), top - 1


class Step(NamedTuple):
    """One moment. A "line" step is just before that line runs."""

    kind: str  # "call", "line", "yield", "return" or "raise"
    frame: int
    line: int
    values: Values
    printed: int  # How many characters have been printed so far.


class Steps:
    """A list of steps, compressed in chunks, so that a step takes a few bytes."""

    def __init__(self) -> None:
        self.length = 0
        self._chunks: list[bytes] = []
        self._newest: list[tuple[Any, ...]] = []

    def add(self, step: tuple[Any, ...]) -> None:
        self.length += 1
        self._newest.append(step)
        if len(self._newest) == _CHUNK:
            self._chunks.append(zlib.compress(pickle.dumps(self._newest), 1))
            self._newest = []

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: int) -> Step:
        chunk, place = divmod(range(self.length)[index], _CHUNK)
        return _as_step(self._chunk(chunk)[place])

    def __iter__(self) -> Iterator[Step]:
        return self.between(0, self.length)

    def between(self, first: int, end: int) -> Iterator[Step]:
        end = min(end, self.length)
        for top in range(first - first % _CHUNK, end, _CHUNK):
            steps = self._chunk(top // _CHUNK)[max(first - top, 0) : end - top]
            yield from map(_as_step, steps)

    def _chunk(self, n: int) -> list[tuple[Any, ...]]:
        return _unpack(self._chunks[n]) if n < len(self._chunks) else self._newest


_as_step = functools.partial(tuple.__new__, Step)  # Twice as quick as Step._make.


@functools.lru_cache(maxsize=24)
def _unpack(chunk: bytes) -> list[tuple[Any, ...]]:
    return pickle.loads(zlib.decompress(chunk))


class Frame(NamedTuple):
    """One call of any function, from its first step to its last."""

    number: int
    function: Function
    parent: int  # The number of the frame that called it, or -1.
    first: int
    last: int | None
    answer: Answer | None  # None if it raised or never finished.


class Frames:
    """A list of frames, kept as columns, because there may be a million."""

    def __init__(self) -> None:
        self.functions: list[Function] = []
        self.parents, self.firsts = array("i"), array("i")
        self.until = 2**31 - 1  # Steps from here on are cut off.
        self._lasts = array("i")
        self._answers: list[Answer | None] = []

    def begin(self, function: Function, parent: int, step: int) -> int:
        self.functions.append(function)
        self.parents.append(parent)
        self.firsts.append(step)
        self._lasts.append(self.until)
        self._answers.append(None)
        return len(self.firsts) - 1

    def end(self, number: int, step: int, answer: Answer | None) -> None:
        self._lasts[number], self._answers[number] = step, answer

    def __len__(self) -> int:
        return bisect_left(self.firsts, self.until)

    def __getitem__(self, n: int) -> Frame:
        ended = self._lasts[n] < self.until
        last, answer = (self._lasts[n], self._answers[n]) if ended else (None, None)
        function, parent, first = self.functions[n], self.parents[n], self.firsts[n]
        return Frame(n, function, parent, first, last, answer)

    def __iter__(self) -> Iterator[Frame]:
        return map(self.__getitem__, range(len(self)))

    def stack(self, number: int) -> Iterator[int]:
        """The number of this frame, then of each one that is waiting for it."""
        while number >= 0:
            yield number
            number = self.parents[number]


@dataclass(frozen=True)
class Run:
    """All that was seen of one run."""

    steps: Steps
    frames: Frames
    functions: list[Function]
    heap: Heap
    yields: dict[int, Any]  # A snapshot of the value, for each "yield" step.
    output: str
    lookups: list[Lookup]
    grids: list[Copy]
    limits: Limits
    result: Any
    error: BaseException | None
    # If we ended it: steps, depth, loop, size, memory, time, output or helper. If it
    # ended in a RecursionError, which is then its `error` too: overflow.
    stopped: str
    culprit: str  # The variable that grew too large, or the helper that never ended.
    final: Step | None  # The last step that was taken, even if it is cut off.
    taken: int  # How many steps counted toward the limit.

    def cut(self, length: int) -> "Run":
        """The same run, with only its first `length` steps."""
        steps, frames = copy.copy(self.steps), copy.copy(self.frames)
        steps.length = frames.until = min(length, len(steps))
        return replace(self, steps=steps, frames=frames)


def with_at_least_one_step(run: Run) -> Run:
    """A call may fail at once, or run no Python. A trace still needs a step to show."""
    if run.steps:
        return run
    steps, frames = Steps(), Frames()
    frames.begin(Function(compile("", "", "exec"), []), -1, 0)
    steps.add(("line", 0, 0, {}, 0))
    return replace(run, steps=steps, frames=frames)
