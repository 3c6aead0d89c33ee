"""Run a function under `sys.settrace`, note each step, and stop it if it runs away."""

import builtins
import contextlib
import dis
import functools
import inspect
import io
import linecache
import os
import site
import sys
import sysconfig
import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NoReturn

from .. import solvers
from .raw import Answer, Frame, Function, Step, cell_inside, small_values

_STACK_BYTES = 200 * 2**20
_LOOP_CHECK_DEPTH = 1000  # Python's own limit: no run that it allows is cut short.
_MAX_PRINTED = 2000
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
_NESTED: list[Any] = functools.reduce(lambda inner, _: [inner], range(150), [])

# The recursion limit and sys.stdout belong to the whole process, and a widget's
# callback can run at the same time as a cell.
_one_at_a_time = threading.Lock()


class _Stop(BaseException):
    """Raised inside the watched code to end it."""


class Run(io.StringIO):
    """One watched run. It also stands in for sys.stdout while it lasts."""

    def __init__(self, max_steps: int, max_depth: int) -> None:
        super().__init__()
        self.max_steps, self.max_depth = max_steps, max_depth
        self.steps: list[Step] = []
        self.frames: list[Frame] = []
        self.printed: list[tuple[int, str]] = []  # (step, text)
        self.result: Any = None
        self.error: BaseException | None = None
        self.stopped = ""  # "steps", "depth", "loop" or "interrupt"
        self._steps_left = max_steps
        self._functions: dict[int, Function | None] = {}
        self._seen_code: list[CodeType] = []  # Keeps each id above in use.
        self._home = ""
        self._stack: list[Frame] = []
        self._paused: dict[FrameType, Frame] = {}  # Generators, between two values.
        self._unwinding = False
        self._raised: tuple[BaseException | None, int] = (None, 0)

    def watch(self, function: Callable[..., Any], *arguments: Any) -> "Run":
        """Call the function in a thread of its own.

        The thread has a stack large enough for deep recursion on any system, and
        its own trace hook, so a debugger's or coverage tool's is never touched.
        """
        code = getattr(inspect.unwrap(function), "__code__", None)
        if code and not code.co_filename.startswith(_PACKAGE):
            self._home = code.co_filename
        done = threading.Event()
        thread = threading.Thread(
            target=self._run,
            args=(function, arguments, done),
            name="mazelab",
            daemon=True,
        )
        nested = threading.current_thread().name == thread.name
        with (
            contextlib.nullcontext() if nested else _one_at_a_time,
            contextlib.redirect_stdout(self),
            contextlib.redirect_stderr(self),
            _no_keyboard(),
            _room_for(self.max_depth),
        ):
            try:
                thread.start()
                while not done.wait(0.05):
                    pass
            except KeyboardInterrupt:
                self.stopped = "interrupt"
                done.wait(2)
                raise
        if isinstance(self.error, KeyboardInterrupt):
            raise self.error
        return self

    def write(self, text: str) -> int:
        if len(self.printed) < _MAX_PRINTED:
            self.printed.append((len(self.steps), text[:200]))
        return len(text)

    def cut(self, length: int) -> None:
        """Forget everything after the first `length` steps."""
        del self.steps[length:]
        self.frames = [frame for frame in self.frames if frame.first < length]
        for frame in self.frames:
            if frame.last is not None and frame.last >= length:
                frame.last = frame.answer = None

    def _run(
        self, function: Callable[..., Any], arguments: Any, done: threading.Event
    ) -> None:
        sys.settrace(self._on_call)
        try:
            result = function(*arguments)
            if not self.stopped:
                self.result = result
        except _Stop:
            pass
        except RecursionError:
            self.stopped = self.stopped or "depth"
        except BaseException as error:
            if not self.stopped:
                self.error = error.with_traceback(None)
        finally:
            sys.settrace(None)
            self._paused.clear()
            if self.error is not None and self.error is self._raised[0]:
                self.cut(self._raised[1])
            done.set()

    def _on_call(self, python: FrameType, event: str, arg: Any) -> Any:
        code = python.f_code
        if id(code) not in self._functions:
            self._seen_code.append(code)
            self._functions[id(code)] = self._function_to_watch(python)
        function = self._functions[id(code)]
        if function is None:
            return None
        if function.spins:
            python.f_trace_opcodes = True
        if self.stopped or code.co_name in _COMPREHENSIONS:
            return self._count_only
        function.active += 1
        if python in self._paused:
            self._stack.append(self._paused.pop(python))
            return self._on_step
        variables = python.f_locals
        values = small_values(variables)
        arguments = {
            name: values[name] if name in values else cell_inside(variables.get(name))
            for name in function.parameters
        }
        parent = self._stack[-1] if self._stack else None
        frame = Frame(function, parent, arguments, len(self.steps))
        self._stack.append(frame)
        self.frames.append(frame)
        self.steps.append(Step("call", frame, python.f_lineno, values))
        self._steps_left -= 1
        if function.active > function.deepest:
            function.deepest = function.active
            self.stopped = self.stopped or self._too_deep(frame)
        return self._on_step

    def _on_step(self, python: FrameType, event: str, arg: Any) -> None:
        self._count_only(python, event, arg)
        if self.stopped or event == "opcode":
            return
        frame = self._stack[-1]
        if event == "exception":
            if issubclass(arg[0], StopIteration | GeneratorExit):
                return
            self._unwinding = True
            if arg[1] is self._raised[0]:
                return
            self._raised, event = (arg[1], len(self.steps) + 1), "raise"
        elif event == "return":
            self._stack.pop()
            frame.function.active -= 1
            if not self._unwinding and _is_pausing(python):
                self._paused[python] = frame
                return
            frame.last = len(self.steps)
            frame.answer = None if self._unwinding else Answer.of(arg)
        else:
            self._unwinding = False
        values = small_values(python.f_locals)
        if values == self.steps[-1].values:
            values = self.steps[-1].values  # Share it, to save memory.
        self.steps.append(Step(event, frame, python.f_lineno or 0, values))

    def _count_only(self, python: FrameType, event: str, arg: Any) -> None:
        """Spend one step. Once the run is stopped, every line raises."""
        self._steps_left -= 1
        if self._steps_left < 0:
            self.stopped = self.stopped or "steps"
        if self.stopped and event in ("line", "opcode"):
            # When a trace hook raises, Python switches tracing off and throws away
            # f_trace, so a bare `except:` would run on unwatched. We leave a decoy
            # in f_trace, and switch tracing on again when it is thrown away.
            python.f_trace = lambda *_: None
            weakref.finalize(python.f_trace, self._watch_again, python)
            raise _Stop

    def _watch_again(self, python: FrameType) -> None:
        python.f_trace = self._count_only
        sys.settrace(self._on_call)

    def _too_deep(self, frame: Frame) -> str:
        depth = frame.function.deepest
        if depth >= self.max_depth:
            return "depth"
        if depth % _LOOP_CHECK_DEPTH == 0:
            laps = find_laps([call.arguments for call in own_stack(frame)])
            if laps and laps[1] > 1:
                return "loop"
        if depth % 10 == 0:
            # Python may have a lower limit of its own. Stop while there is still
            # room for this hook to run.
            try:
                repr(_NESTED)
            except RecursionError:
                return "depth"
        return ""

    def _function_to_watch(self, python: FrameType) -> Function | None:
        code = python.f_code
        if code.co_filename == solvers.__file__:
            if code.co_qualname.partition(".")[0] in _HELPERS:
                return None
        elif code.co_filename != self._home and code.co_filename.startswith(_LIBRARIES):
            return None
        lines = linecache.getlines(code.co_filename, python.f_globals)
        if not lines and (code.co_name[:2] == "__" or "_cls" in code.co_varnames):
            return None  # A method that dataclass or namedtuple wrote.
        return Function(code, lines)


@contextlib.contextmanager
def _room_for(depth: int) -> Iterator[None]:
    """Let a new thread recurse this deep, even with helpers between its calls."""
    limit, stack_bytes = sys.getrecursionlimit(), threading.stack_size(_STACK_BYTES)
    try:
        sys.setrecursionlimit(max(limit, 8 * depth + 1000))
        yield
    finally:
        threading.stack_size(stack_bytes)
        sys.setrecursionlimit(limit)


@contextlib.contextmanager
def _no_keyboard() -> Iterator[None]:
    """Make input() an error. Otherwise a check would wait for a key on every maze."""

    def refuse(prompt: object = "") -> NoReturn:
        raise EOFError("input() cannot be used while mazelab runs your code")

    real_input, builtins.input = builtins.input, refuse
    try:
        yield
    finally:
        builtins.input = real_input


def _is_pausing(python: FrameType) -> bool:
    """Python reports a generator's `yield` as a return. Is this one of those?"""
    code = python.f_code
    if not code.co_flags & inspect.CO_GENERATOR:
        return False
    return not dis.opname[code.co_code[python.f_lasti]].startswith("RETURN")


def own_stack(frame: Frame) -> list[Frame]:
    """The waiting calls of this frame's function, oldest first."""
    return [f for f in frame.stack() if f.function is frame.function][::-1]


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
