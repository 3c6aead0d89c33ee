"""The raw material of a recording: functions, their frames, and steps."""

import dis
import math
import reprlib
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType, FunctionType
from typing import Any, NamedTuple

import numpy as np

from ..maze import Pair
from ..solvers import Cell

Values = dict[str, Any]

_ATOMS = {int, bool, float, type(None)}
_KEPT = _ATOMS | {Pair}
_SKIPPED = {set, dict, FunctionType}
_BIG = object()


@dataclass(eq=False)
class Function:
    """A function that ran, with the text of its file as it was then."""

    code: CodeType
    file_lines: list[str]
    active: int = 0  # How many of its calls are on the stack now.
    deepest: int = 0  # The most that ever were.

    @property
    def name(self) -> str:
        return self.code.co_name

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        count = self.code.co_argcount + self.code.co_kwonlyargcount
        return self.code.co_varnames[:count]

    @cached_property
    def spins(self) -> bool:
        """Does it jump on the spot, like `while True: pass`? No line step shows it."""
        return bytes([dis.opmap["JUMP_BACKWARD"], 1]) in self.code.co_code

    @cached_property
    def source(self) -> str:
        first = self.code.co_firstlineno
        last = max(end or first for _, end, _, _ in self.code.co_positions())
        return textwrap.dedent("".join(self.file_lines[first - 1 : last]))


class Answer(NamedTuple):
    """A returned value, reduced to what the views need."""

    text: str
    yes: bool

    @classmethod
    def of(cls, value: Any) -> "Answer":
        if type(value) in _ATOMS or isinstance(value, np.generic):
            # A search that returns a distance says no with -1 or infinity.
            return cls(str(value), bool(value) and value not in (-1, math.inf))
        if type(value) is tuple and value and type(value[0]) is bool:
            return cls(reprlib.repr(value), value[0])  # Such as (found, path).
        if isinstance(value, str | tuple | list):
            return cls(reprlib.repr(value), bool(value))
        empty = isinstance(value, set | dict) and not value
        return cls(f"a {type(value).__name__}", not empty)


@dataclass(slots=True, eq=False, repr=False)
class Frame:
    """One call of a function, from its first step to its last."""

    function: Function
    parent: "Frame | None"
    arguments: Values
    first: int
    last: int | None = None
    answer: Answer | None = None  # Stays None if it raised or never finished.

    # The rest is filled in afterwards, for the calls of the recursive search.
    cell: Cell | None = None
    caller: "Frame | None" = None
    children: list["Frame"] = field(default_factory=list)
    depth: int = 0
    refused: str = ""  # "edge", "wall" or "visited"
    repeat: bool = False  # A call on the same cell is already on the stack.

    def stack(self) -> Iterator["Frame"]:
        """This frame, then each one that is waiting for it."""
        frame: Frame | None = self
        while frame:
            yield frame
            frame = frame.parent

    def call(self) -> "Frame | None":
        """The call of the search that this frame is, or is helping."""
        return next((frame for frame in self.stack() if frame.cell), None)

    def said_yes(self) -> bool:
        return self.answer is not None and self.answer.yes

    def first_yes(self) -> "Frame | None":
        """The first of the calls that it made to answer yes."""
        return next((child for child in self.children if child.said_yes()), None)

    def move(self) -> tuple[Cell, Cell] | None:
        """From its caller's cell to its own. The first call makes no move."""
        if self.cell and self.caller and self.caller.cell:
            return self.caller.cell, self.cell
        return None


class Step(NamedTuple):
    """One moment. A "line" step is just before that line runs."""

    kind: str  # "call", "line", "return" or "raise"
    frame: Frame
    line: int
    values: Values


def small_values(variables: Values) -> Values:
    """Copy the numbers, cells and short strings. Grids and sets cost too much."""
    values = {}
    for name, value in variables.items():
        kind = type(value)
        if kind in _KEPT:
            values[name] = value
        elif kind not in _SKIPPED and (copy := _small(value)) is not _BIG:
            values[name] = copy
    return values


def cell_inside(value: Any) -> Cell | None:
    """The cell that a larger value stands for: a path's end, or an object's place."""
    try:
        match value:
            case [*_, tuple([int(row), int(col)])]:
                return row, col
            case list() | set() | dict():  # The usual cases, so leave early.
                return None
            case complex():
                return int(value.real), int(value.imag)
            case (
                object(row=int(row), col=int(col))
                | object(row=int(row), column=int(col))
                | object(r=int(row), c=int(col))
                | object(y=int(row), x=int(col))
            ):
                return row, col
    except Exception:  # Looking at a student's object must not break their run.
        pass
    return None


def _small(value: Any) -> Any:
    if isinstance(value, (tuple, list)):
        if not 0 < len(value) <= 4 or type(value[0]) is list:
            return _BIG
        if _ATOMS.issuperset(map(type, value)):
            return value[:] if type(value) is list else tuple(value)
        if all(isinstance(item, (int, np.integer)) for item in value):
            return tuple(map(int, value))
    elif type(value) is str and len(value) <= 30:
        return value
    elif isinstance(value, (np.generic, np.ndarray)) and value.size <= 4:
        plain = value.tolist()
        return plain if type(plain) in _ATOMS else _small(plain)
    return _BIG
