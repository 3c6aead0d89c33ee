"""Run code under `sys.settrace`, note each step, and stop it at a limit."""

import contextlib
import functools
import inspect
import linecache
import os
import site
import sys
import sysconfig
import weakref
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple, NoReturn

from .. import solvers
from . import bytecode, caches
from .console import Console
from .laps import find_laps, shows_everything, without_tallies
from .limits import Limits, python_has_room
from .lookups import Lookups, sites_by_line, sites_of_a_helper
from .raw import Frames, Function, Run, Steps
from .values import Answer, Brief, Snapshots, TooLarge, Values, attributes

_PACKAGE = f"{Path(solvers.__file__).parent}{os.sep}"
_LIBRARIES = (
    "<frozen",
    _PACKAGE,
    sysconfig.get_path("stdlib"),
    site.getusersitepackages(),
    *(folder for folder in site.getsitepackages() if folder != sys.prefix),
)
_HELPERS = {"neighbors", "is_open", "roll"}
_COMPREHENSIONS = {"<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>"}
_EXITS = {"Quitter.__call__", "ExitAutocall.__call__", "ZMQExitAutocall.__call__"}
_MOST_HELPER_CALLS = 200_000  # On one line. No roll that ends is this long.
_LOOP_CHECK_DEPTH = 1000  # Python's own limit: no run that it allows is cut short.
_PLAIN_ANSWERS = {value: Answer.of(value) for value in (True, False, None)}


class _Stop(BaseException):
    """Raised inside the watched code to end it."""


class _Code:
    """What the tracer needs to know about a function while it runs."""

    def __init__(
        self, py_frame: FrameType, role: str, lines: list[str], noted: bool
    ) -> None:
        code = py_frame.f_code
        self.function, self.role = Function(code, lines), role
        self.active = 0  # How many of its calls are on the stack now.
        self.yielded = Brief("list") if code.co_flags & inspect.CO_GENERATOR else None
        is_own = role in ("watched", "comprehension")
        self.spins = is_own and bytecode.spins(code)
        self.sites = {}
        if noted and (is_own or role == "helper"):
            self.sites = sites_by_line(code) if is_own else sites_of_a_helper(code)
        if role == "watched":
            names, self.attributes = bytecode.outer_names(code)
            # A function is never shown. But a whole program may reuse its name.
            known = {} if self.function.is_program else py_frame.f_globals
            self.globals = [name for name in names if not callable(known.get(name))]
            self.hidden_lines = self.function.hidden_lines


class _Live(NamedTuple):
    """A frame on the stack, with its values when it was called."""

    number: int
    code: _Code
    values: Values
    yielded: Brief | None


class Tracer:
    """Traces one run, in the thread that calls `run`."""

    def __init__(self, limits: Limits, console: Console, grid: Any = None) -> None:
        """`grid` is one that is known in advance, or its name."""
        self.stopped = ""  # Set it from outside, and the run ends at its next line.
        self._limits, self._console = limits, console
        self._steps, self._frames = Steps(), Frames()
        self._steps_left, self._helper_calls = limits.steps, 0
        self._snapshots = Snapshots(limits.size)
        self._lookups = Lookups(self._snapshots.grids, grid is not None)
        self._grid_name = grid if isinstance(grid, str) else ""
        if grid is not None and not self._grid_name:
            self._lookups.copy(grid, None, 0)
        self._codes: dict[int, _Code] = {}
        self._stack: list[_Live] = []
        self._paused: dict[FrameType, _Live] = {}  # Generators, between two values.
        self._unwinding = False
        self._raised: tuple[BaseException | None, int] = (None, 0)
        self._undo = contextlib.ExitStack()
        self._home = self._culprit = ""

    def run(self, function: Callable[..., Any], arguments: Any) -> Run:
        code = getattr(inspect.unwrap(function), "__code__", None)
        if code and not code.co_filename.startswith(_PACKAGE):
            self._home = code.co_filename  # Watch it, even if it is installed.
        result = error = None
        with self._undo:
            sys.settrace(self._on_call)
            try:
                result = function(*arguments)
            except RecursionError:
                self.stopped = self.stopped or "depth"
            except BaseException as raised:
                error = raised.with_traceback(None)
            finally:
                sys.settrace(None)
        self._paused.clear()
        if self.stopped:
            result = error = None
        length = len(self._steps)
        if error is not None and error is self._raised[0]:
            length = self._raised[1]  # End on the line that raised.
        functions = [c.function for c in self._codes.values() if c.role == "watched"]
        return Run(
            self._steps,
            self._frames,
            functions,
            self._lookups.seen,
            self._lookups.copies,
            self._limits,
            result,
            error,
            self.stopped,
            self._culprit,
            self._steps[length - 1] if length else None,
            self._limits.steps - self._steps_left,
        ).cut(length)

    def _on_call(self, py_frame: FrameType, event: str, arg: Any) -> Any:
        code = self._codes.get(id(py_frame.f_code)) or self._meet(py_frame)
        if code.role == "helper":
            self._on_helper(py_frame, code)
            return None
        if code.role == "exit":  # IPython's exit() would end the kernel.
            self._raise(py_frame, SystemExit())
        if code.role == "library":
            if self.stopped == "interrupt":
                self._raise(py_frame, _Stop())
            return None
        if code.spins:
            py_frame.f_trace_opcodes = True
        if self.stopped or code.role == "comprehension":
            return self._count_only
        # After `from sys import setrecursionlimit`, code can still leave us no room.
        if sys.getrecursionlimit() < self._limits.python_depth:
            sys.setrecursionlimit(self._limits.python_depth)
        code.active += 1
        if not self._limits.noted:
            self._measure_depth(code)
            return self._on_unnoted_step
        if py_frame in self._paused:
            self._stack.append(self._paused.pop(py_frame))
            return self._on_step
        if code.active == 1:
            on_hit = functools.partial(self._on_hit, code)
            caches.report_hits(py_frame, on_hit, self._undo)
            if self._grid_name:
                self._lookups.copy_named(self._grid_name, py_frame, len(self._steps))
        values = self._values(py_frame, code)
        number = self._begin(code, py_frame.f_lineno, values)
        self._stack.append(_Live(number, code, values, code.yielded))
        self._measure_depth(code)
        return self._on_step

    def _measure_depth(self, code: _Code) -> None:
        if code.active > code.function.deepest:
            code.function.deepest = code.active
            self.stopped = self.stopped or self._too_deep(code)

    def _on_unnoted_step(self, py_frame: FrameType, event: str, arg: Any) -> None:
        self._steps_left -= 1
        if event == "return":
            self._codes[id(py_frame.f_code)].active -= 1
        elif self.stopped or self._steps_left < 0:
            self._count_only(py_frame, event, arg)
        elif self._steps_left % 13 == 0:  # Often enough to see a value that doubles.
            self._helper_calls = 0
            self._values(py_frame, self._codes[id(py_frame.f_code)])

    def _on_step(self, py_frame: FrameType, event: str, arg: Any) -> None:
        if self.stopped or self._steps_left < 1 or event == "opcode":
            if self.stopped == "memory":  # If one huge value is the cause, name it.
                self._values(py_frame, self._codes[id(py_frame.f_code)])
            self._count_only(py_frame, event, arg)
            return
        self._steps_left -= 1
        self._helper_calls = 0
        number, code, given, yielded = self._stack[-1]
        line = py_frame.f_lineno
        if self._lookups.storing:
            self._lookups.settle()
        if event == "line":
            self._unwinding = False
            if line in code.sites:
                self._look(py_frame, code)
            if self._frames.firsts[number] == self._steps.length - 1:
                self._add(event, number, code, line, given)  # Nothing has run yet.
                return
        elif event == "exception":
            if issubclass(arg[0], StopIteration | GeneratorExit):
                return
            self._unwinding = True
            if arg[1] is self._raised[0]:
                return
            self._raised, event = (arg[1], len(self._steps) + 1), "raise"
        else:
            code.active -= 1
            live = self._stack.pop()
            answer = None if self._unwinding else self._answer(arg)
            if answer and yielded:
                if bytecode.is_pausing(py_frame):
                    yielded = yielded.plus(answer.value)
                    self._paused[py_frame] = live._replace(yielded=yielded)
                    return
                answer = Answer(yielded, bool(yielded.size), verb="yields")
            self._frames.end(number, self._steps.length, answer)
        self._add(event, number, code, line, self._values(py_frame, code))

    def _on_helper(self, py_frame: FrameType, code: _Code) -> None:
        """Our helpers take no steps, but `roll` can be sent nowhere, forever."""
        self._helper_calls += 1
        caller = py_frame.f_back
        if self._helper_calls > _MOST_HELPER_CALLS and caller and not self.stopped:
            direction = caller.f_locals.get("direction")
            self._culprit = f"{caller.f_code.co_name}, with direction {direction}"
            self.stopped = "helper" if direction else "steps"
        if self.stopped:
            self._raise(py_frame, _Stop())
        if code.sites and self._stack:
            self._look(py_frame, code)

    def _on_hit(self, code: _Code, arguments: Any, result: Any) -> None:
        if not self.stopped:
            values = self._snapshots.of_all(arguments)
            line = code.function.code.co_firstlineno
            number = self._begin(code, line, values)
            answer = Answer.of(self._snapshots.of(result), cached=True)
            self._frames.end(number, self._steps.length, answer)
            self._add("return", number, code, line, values)

    def _count_only(self, py_frame: FrameType, event: str, arg: Any) -> None:
        """Spend one step. Once the run is stopped, every line raises."""
        self._steps_left -= 1
        if self._steps_left < 0:
            self.stopped = self.stopped or "steps"
        if self.stopped and event in ("line", "opcode"):
            self._raise(py_frame, _Stop())
        if self._stack and not self.stopped:
            code = self._codes[id(py_frame.f_code)]
            if self._lookups.storing and (event == "line" or code.role == "watched"):
                self._lookups.settle()
            if event == "line" and py_frame.f_lineno in code.sites:
                self._look(py_frame, code)

    def _look(self, py_frame: FrameType, code: _Code) -> None:
        number = self._stack[-1].number
        self._lookups.note(code.sites, py_frame, self._steps.length, number)

    def _raise(self, py_frame: FrameType, error: BaseException) -> NoReturn:
        # When a trace hook raises, Python switches tracing off and throws away
        # f_trace, so a bare `except:` would run on unwatched. We leave a decoy in
        # f_trace, and switch tracing on again when it is thrown away.
        py_frame.f_trace = lambda *_: None
        weakref.finalize(py_frame.f_trace, self._watch_again, py_frame)
        raise error

    def _watch_again(self, py_frame: FrameType) -> None:
        py_frame.f_trace = self._count_only
        sys.settrace(self._on_call)

    def _begin(self, code: _Code, line: int, values: Values) -> int:
        parent = self._stack[-1].number if self._stack else -1
        number = self._frames.begin(code.function, parent, self._steps.length)
        self._steps_left -= 1
        self._add("call", number, code, line, values)
        return number

    def _add(
        self, kind: str, frame: int, code: _Code, line: Any, values: Values
    ) -> None:
        line = line - code.hidden_lines if line and line > code.hidden_lines else 1
        self._steps.add((kind, frame, line, values, self._console.last_line))

    def _values(self, py_frame: FrameType, code: _Code) -> Values:
        """Its locals, and the globals and attributes of `self` that it uses."""
        own, shared = py_frame.f_locals, py_frame.f_globals
        variables: Any = () if own is shared else own.items()
        if code.globals:
            outer = [(name, shared[name]) for name in code.globals if name in shared]
            variables = [*variables, *outer]
        if code.attributes:
            fields = attributes(own.get("self"))
            outer = [(f"self.{n}", fields[n]) for n in code.attributes if n in fields]
            variables = [*variables, *outer]
        try:
            return self._snapshots.of_all(variables)
        except TooLarge as error:
            self.stopped, self._culprit = "size", str(error)
            return {}

    def _answer(self, value: Any) -> Answer | None:
        if value is None or type(value) is bool:
            return _PLAIN_ANSWERS[value]
        try:
            return Answer.of(self._snapshots.of(value))
        except TooLarge as error:
            self.stopped, self._culprit = "size", str(error)
            return None

    def _too_deep(self, code: _Code) -> str:
        if code.active >= self._limits.depth:
            return "depth"
        if code.active % 10 == 0 and not python_has_room():
            return "depth"
        if code.active % _LOOP_CHECK_DEPTH == 0:
            states = [live.values for live in self._stack if live.code is code]
            states = without_tallies(code.function.code, states)
            _, length = find_laps(states) or (0, 0)
            if length > 1 and shows_everything(code.function.code, states[-1]):
                return "loop"
        return ""

    def _meet(self, py_frame: FrameType) -> _Code:
        """Decide how to treat a function, the first time that it is called."""
        code, lines = py_frame.f_code, []
        name, file = code.co_qualname, code.co_filename
        if name in _EXITS:
            role = "exit"
        elif file == solvers.__file__ and name.partition(".")[0] in _HELPERS:
            role = "helper"
        elif file not in (self._home, solvers.__file__) and file.startswith(_LIBRARIES):
            role = "library"
        else:
            lines = linecache.getlines(file, py_frame.f_globals)
            role = "comprehension" if code.co_name in _COMPREHENSIONS else "watched"
            if not lines and (code.co_name[:2] == "__" or "_cls" in code.co_varnames):
                role = "library"  # A method that dataclass or namedtuple wrote.
        self._codes[id(code)] = _Code(py_frame, role, lines, self._limits.noted)
        return self._codes[id(code)]
