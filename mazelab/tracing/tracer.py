"""Run code under `sys.settrace`, note each step, and stop it at a limit."""

import contextlib
import functools
import inspect
import os
import sys
import threading
import time
import weakref
from collections import deque
from collections.abc import Callable
from types import FrameType
from typing import Any, NamedTuple, NoReturn

from . import bytecode, caches
from .console import Console
from .heap import Heap
from .inspecting import PACKAGE, pairs_in
from .laps import find_laps, shows_everything, without_tallies
from .limits import DEEPEST, Limits, RecursionLimit, memory_in_use, python_has_room
from .lookups import Lookups
from .raw import Frames, Run, Steps
from .scope import Scope
from .values import Answer, Brief, Snapshots, TooLarge, Values

_MOST_HELPER_CALLS = 200_000  # On one line. No roll that ends is this long.
_LOOP_CHECK_DEPTH = 1000  # Python's usual limit: no run that it allows is cut short.
_SLEEP = time.sleep
_PLAIN_ANSWERS = {value: Answer.of(value) for value in (True, False, None)}


class _Stop(BaseException):
    """Raised inside the watched code to end it."""


class _Live(NamedTuple):
    """A frame on the stack, with its values when it was called."""

    number: int
    scope: Scope
    values: Values
    yielded: Brief = Brief("list")


class Tracer:
    """Traces one run, in the thread that calls `run`."""

    def __init__(
        self,
        limits: Limits,
        console: Console,
        grid: Any,
        interrupted: threading.Event | None,
        interactive: bool,
    ) -> None:
        """`grid` is one that is known in advance, or its name."""
        self._limits, self._console = limits, console
        self._interrupted, self._interactive = interrupted, interactive
        self._recursion = RecursionLimit(limits.depth)
        self._steps, self._frames, self._heap = Steps(), Frames(), Heap()
        self._yields: dict[int, Any] = {}
        self._steps_left, self._helper_calls = limits.steps, 0
        self._snapshots = Snapshots(limits.size)
        self._lookups = Lookups(self._snapshots.grids, grid is not None)
        self._grid_name = grid if type(grid) is str else ""
        if grid is not None and not self._grid_name:
            self._lookups.copy(grid, None, 0)
        self._scopes: dict[int, Scope] = {}
        self._stack: list[_Live] = []
        self._paused: dict[FrameType, _Live] = {}  # Generators, between two values.
        self._unwinding = self._closing = False  # Is an exception on its way out?
        self._raised: BaseException | None = None  # The latest exception...
        self._raised_at = 0  # ...and how many steps there were when it was raised.
        self._undo = contextlib.ExitStack()
        self._stopped = self._home = self._culprit = ""
        self._most_memory = memory_in_use() + limits.memory
        self._most_time = os.times().user + limits.seconds
        self._next_look = 0.0
        self._noted: tuple[Scope | None, int] = None, -1  # Whose data was last noted.
        self._is_quiet = False  # Since the last step, no container can have changed.

    def run(self, function: Callable[..., Any], arguments: Any) -> Run:
        code = getattr(inspect.unwrap(function), "__code__", None)
        if code and not code.co_filename.startswith(PACKAGE):
            self._home = code.co_filename
        result = error = None
        other_hook = sys.gettrace()  # A debugger's, or a coverage tool's.
        self._recursion.begin()
        try:
            sys.settrace(self._on_call)
            result = function(*arguments)
        except BaseException as raised:
            error = raised
        finally:
            sys.settrace(other_hook)
            self._recursion.end(keep_its_setting=self._interactive)
            self._undo.close()
        return self._finish(result, error)

    def _finish(self, result: Any, error: BaseException | None) -> Run:
        self._paused.clear()
        self._snapshots.large.clear()
        self._heap.let_go()
        length = len(self._steps)
        if error is not None and error is self._raised:
            length = self._raised_at  # End on the line that raised.
        if error is not None and (self._stopped or not self._interactive):
            error.__traceback__ = None  # It holds every frame of the run.
        if self._stopped:
            result = error = None
        elif type(error) is RecursionError:
            self._stopped = "overflow"
        watched = [s.function for s in self._scopes.values() if s.role == "watched"]
        return Run(
            steps=self._steps,
            frames=self._frames,
            functions=watched,
            heap=self._heap,
            yields=self._yields,
            output=self._console.text(),
            lookups=self._lookups.seen,
            grids=self._lookups.copies,
            limits=self._limits,
            result=result,
            error=error,
            stopped=self._stopped,
            culprit=self._culprit,
            final=self._steps[length - 1] if length else None,
            taken=self._limits.steps - self._steps_left,
        ).cut(length)

    # Python calls `_on_call` as a call begins. It calls the hook that this returns
    # at each line of that call, at an exception, and at its end.

    def _on_call(self, py_frame: FrameType, event: str, arg: Any) -> Any:
        scope = self._scopes.get(id(py_frame.f_code)) or self._meet(py_frame)
        if self._recursion.is_reached():
            self._overflow(py_frame)
        if scope.role == "library":
            if self._stopped == "interrupt":
                self._raise(py_frame, _Stop())
            return None
        if scope.role == "helper":
            return self._on_helper(py_frame, scope)
        if scope.role == "exit":  # IPython's exit() would end the kernel.
            self._raise(py_frame, SystemExit())
        if scope.spins:
            py_frame.f_trace_opcodes = True
        if self._stopped or scope.role == "comprehension":
            return self._count_only
        if scope.is_generator and not bytecode.has_begun(py_frame):
            return None  # Python is throwing away a generator that never ran.
        if scope.active % 10 == 9 and scope.active >= scope.function.deepest:
            if not python_has_room():
                self._overflow(py_frame)
        scope.active += 1
        if self._limits.noted:
            self._enter(py_frame, scope)
        if scope.active > scope.function.deepest:
            scope.function.deepest = scope.active
            self._stopped = self._stopped or self._too_deep(scope)
        return self._on_step if self._limits.noted else self._on_unnoted_step

    def _enter(self, py_frame: FrameType, scope: Scope) -> None:
        if py_frame in self._paused:
            self._stack.append(self._paused.pop(py_frame))
            return
        if scope.active == 1:
            on_hit = functools.partial(self._on_hit, scope)
            caches.report_hits(py_frame, on_hit, self._undo)
            if self._grid_name:
                self._lookups.copy_named(self._grid_name, py_frame, len(self._steps))
        number = self._begin(scope)
        values = self._values(py_frame, scope, number)
        self._add("call", number, scope, py_frame.f_lineno, values)
        self._stack.append(_Live(number, scope, values))

    def _on_step(self, py_frame: FrameType, event: str, arg: Any) -> None:
        if self._stopped or self._steps_left < 1 or event == "opcode":
            return self._count_only(py_frame, event, arg)
        self._steps_left -= 1
        self._helper_calls = 0
        (number, scope, given, _), line = self._stack[-1], py_frame.f_lineno
        if self._lookups.storing:  # The last line wrote into a grid.
            self._lookups.settle()
        if event == "line":
            self._unwinding = self._closing = False
            if line in scope.sites:
                self._look_up(py_frame, scope)
            if self._frames.firsts[number] == self._steps.length - 1:
                self._is_quiet = line in scope.quiet_lines
                return self._add(event, number, scope, line, given)  # Nothing ran yet.
        elif event == "exception":
            self._closing = arg[0] is GeneratorExit
            if self._closing or issubclass(arg[0], StopIteration):
                return
            self._unwinding = True
            if arg[1] is self._raised:
                return
            self._raised, self._raised_at = arg[1], len(self._steps) + 1
            event = "raise"
        else:
            event = self._leave(py_frame, arg)
        self._add(event, number, scope, line, self._values(py_frame, scope, number))
        self._is_quiet = event == "line" and line in scope.quiet_lines
        if event == "return":
            self._is_quiet = self._returns_to_a_quiet_line(py_frame)
            if self._heap.held:
                self._heap.leave(number)
        if self._steps_left % 13 == 0:
            self._look_around()

    def _returns_to_a_quiet_line(self, py_frame: FrameType) -> bool:
        caller = py_frame.f_back
        if not (caller and self._stack):
            return False
        scope = self._stack[-1].scope
        return (
            caller.f_code is scope.function.code
            and caller.f_lineno in scope.quiet_lines
        )

    def _leave(self, py_frame: FrameType, value: Any) -> str:
        """Python reports a `yield` as a return. The answer says which this is."""
        live = self._stack.pop()
        live.scope.active -= 1
        answer = None if self._unwinding else self._answer(value)
        if answer is not None and live.scope.is_generator:
            if bytecode.is_pausing(py_frame) and not self._closing:
                yielded = live.yielded.plus(answer.value)
                self._paused[py_frame] = live._replace(yielded=yielded)
                self._yields[self._steps.length] = answer.value
                return "yield"
            answer = Answer(live.yielded, bool(live.yielded.size), verb="yields")
            self._closing = False
        self._frames.end(live.number, self._steps.length, answer)
        function = live.scope.function
        if function.deepest == 1 and not function.returned:
            if type(value) in (list, tuple, deque) and (pairs := pairs_in(value)):
                function.returned = self._steps.length, pairs
        return "return"

    def _on_unnoted_step(self, py_frame: FrameType, event: str, arg: Any) -> None:
        self._steps_left -= 1
        if event == "return":
            self._scopes[id(py_frame.f_code)].active -= 1
        elif self._stopped or self._steps_left < 0:
            self._count_only(py_frame, event, arg)
        elif self._steps_left % 13 == 0:  # Often enough to see a value that doubles.
            self._helper_calls = 0
            self._values(py_frame, self._scopes[id(py_frame.f_code)], None)
            self._look_around()

    def _count_only(self, py_frame: FrameType, event: str, arg: Any) -> None:
        """Spend one step. Once the run is stopped, every line raises."""
        self._steps_left -= 1
        if self._steps_left < 0:
            self._stopped = self._stopped or "steps"
        if self._stopped:
            if event in ("line", "opcode"):
                self._raise(py_frame, _Stop())
            return
        if self._steps_left % 7 == 0:
            self._look_around()
        if self._stack:
            scope = self._scopes[id(py_frame.f_code)]
            if self._lookups.storing and (event == "line" or scope.role == "watched"):
                self._lookups.settle()
            if event == "line" and py_frame.f_lineno in scope.sites:
                self._look_up(py_frame, scope)

    def _on_helper(self, py_frame: FrameType, scope: Scope) -> None:
        """Our helpers take no steps, but `roll` can be sent nowhere, forever."""
        self._helper_calls += 1
        caller = py_frame.f_back
        if self._helper_calls > _MOST_HELPER_CALLS and caller and not self._stopped:
            direction = caller.f_locals.get("direction")
            self._culprit = f"{caller.f_code.co_name}, with direction {direction}"
            self._stopped = "helper" if direction else "steps"
        if self._stopped:
            self._raise(py_frame, _Stop())
        if scope.sites and self._stack:
            self._look_up(py_frame, scope)

    def _on_hit(self, scope: Scope, arguments: Any, result: Any) -> None:
        """A cache has answered, so the call begins and ends with no line between."""
        if not self._stopped:
            values = self._snapshots.of_all(arguments)
            number, line = self._begin(scope), scope.function.code.co_firstlineno
            data = list(self._snapshots.large.items())
            self._heap.note(self._steps.length, number, data, is_quiet=False)
            self._add("call", number, scope, line, values)
            answer = Answer.of(self._snapshots.of(result), cached=True)
            self._frames.end(number, self._steps.length, answer)
            self._add("return", number, scope, line, values)
            self._heap.leave(number)
            self._noted = None, -1

    # Taking notes

    def _meet(self, py_frame: FrameType) -> Scope:
        scope = Scope(py_frame, self._home, self._limits.noted)
        self._scopes[id(py_frame.f_code)] = scope
        if scope.role == "watched" and not self._interactive:
            # `runner` has replaced time.sleep, but not `from time import sleep`.
            shared = py_frame.f_globals
            for name in py_frame.f_code.co_names:
                if shared.get(name) is _SLEEP:
                    shared[name] = time.sleep
                    self._undo.callback(shared.__setitem__, name, _SLEEP)
        return scope

    def _begin(self, scope: Scope) -> int:
        self._steps_left -= 1
        parent = self._stack[-1].number if self._stack else -1
        return self._frames.begin(scope.function, parent, self._steps.length)

    def _add(
        self, kind: str, frame: int, scope: Scope, line: Any, values: Values
    ) -> None:
        line = line - scope.hidden_lines if line and line > scope.hidden_lines else 1
        self._steps.add((kind, frame, line, values, self._console.length))

    def _values(self, py_frame: FrameType, scope: Scope, frame: int | None) -> Values:
        """A snapshot of each variable. Given the `frame`, its data is noted too."""
        snapshots, heap = self._snapshots, self._heap
        is_quiet = self._is_quiet and heap.is_plain
        try:
            values = snapshots.of_all(scope.variables(py_frame), is_quiet)
        except TooLarge as error:
            self._stopped, self._culprit = "size", str(error)
            return {}
        if frame is None:
            return values
        noted_scope, noted_frame = self._noted
        if snapshots.large_is_as_before and scope is noted_scope:
            if frame == noted_frame or not heap.held:
                return values
        self._noted = scope, frame
        if snapshots.large or scope.more_globals or not heap.is_idle:
            shared, data = py_frame.f_globals, list(snapshots.large.items())
            data += [
                (name, shared[name]) for name in scope.more_globals if name in shared
            ]
            heap.note(self._steps.length, frame, data, is_quiet)
        return values

    def _answer(self, value: Any) -> Answer | None:
        if value is None or type(value) is bool:
            return _PLAIN_ANSWERS[value]
        try:
            return Answer.of(self._snapshots.of(value))
        except TooLarge as error:
            self._stopped, self._culprit = "size", str(error)
            return None

    def _look_up(self, py_frame: FrameType, scope: Scope) -> None:
        number = self._stack[-1].number
        self._lookups.note(scope.sites, py_frame, self._steps.length, number)

    # Stopping

    def _look_around(self) -> None:
        """These limits cost too much to test at every step."""
        self._steps_left -= self._snapshots.copying
        self._snapshots.copying = 0
        if self._stopped or (now := time.monotonic()) < self._next_look:
            return
        self._next_look = now + 0.01
        printed = self._console.lines + self._console.length // 200
        if self._interrupted and self._interrupted.is_set():
            self._stopped = "interrupt"
        elif self._interactive and printed > self._limits.lines:
            self._stopped = "output"
        elif memory_in_use() > self._most_memory:
            self._stopped = "memory"
        elif not self._interactive and os.times().user > self._most_time:
            self._stopped = "time"

    def _too_deep(self, scope: Scope) -> str:
        if scope.active >= (self._limits.depth or DEEPEST):
            return "depth"
        if self._limits.depth and scope.active % _LOOP_CHECK_DEPTH == 0:
            states = [live.values for live in self._stack if live.scope is scope]
            states = without_tallies(scope.function.code, states)
            _, length = find_laps(states) or (0, 0)
            is_sure = all(s.function.is_predictable for s in self._scopes.values())
            if length > 1 and is_sure:
                if shows_everything(scope.function.code, states[-1]):
                    return "loop"
        return ""

    def _overflow(self, py_frame: FrameType) -> NoReturn:
        self._raise(py_frame, RecursionError("maximum recursion depth exceeded"))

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
