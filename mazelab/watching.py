"""Run a function under `sys.settrace`, note each step, and stop it if it runs away."""

import contextlib
import functools
import inspect
import io
import linecache
import site
import sys
import sysconfig
import threading
import weakref
from collections.abc import Callable, Sequence
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from . import solvers
from .steps import Answer, Frame, Function, Step, small_values

_STACK_BYTES = 200 * 2**20
_LOOP_CHECK_DEPTH = 1000  # Python's own limit: no run that it allows is cut short.
_MAX_PRINTED = 2000
_LIBRARIES = (
    "<frozen",
    str(Path(__file__).parent / "_")[:-1],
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
        self._top: Frame | None = None
        self._unwinding = False
        self._raised: tuple[BaseException | None, int] = (None, 0)

    def watch(self, function: Callable[..., Any], *arguments: Any) -> "Run":
        """Call the function in a thread of its own.

        The thread has a stack large enough for deep recursion on any system, and
        its own trace hook, so a debugger's or coverage tool's is never touched.
        """
        code = getattr(inspect.unwrap(function), "__code__", None)
        if code and not code.co_filename.startswith(_LIBRARIES[1]):
            self._home = code.co_filename
        done = threading.Event()
        thread = threading.Thread(
            target=self._run, args=(function, arguments, done), name="mazelab"
        )
        thread.daemon = True
        nested = threading.current_thread().name == thread.name
        with (
            contextlib.nullcontext() if nested else _one_at_a_time,
            contextlib.redirect_stdout(self),
            contextlib.redirect_stderr(self),
        ):
            limit, stack_bytes = sys.getrecursionlimit(), threading.stack_size()
            try:
                sys.setrecursionlimit(max(limit, 8 * self.max_depth + 1000))
                threading.stack_size(_STACK_BYTES)
                thread.start()
                while not done.wait(0.05):
                    pass
            except KeyboardInterrupt:
                self.stopped = "interrupt"
                done.wait(2)
                raise
            finally:
                threading.stack_size(stack_bytes)
                sys.setrecursionlimit(limit)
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
        values = small_values(python.f_locals)
        arguments = {n: values[n] for n in function.parameters if n in values}
        resumed = python.f_trace is not None
        frame = Frame(function, self._top, arguments, len(self.steps), resumed)
        self._top = frame
        self.frames.append(frame)
        self.steps.append(Step("call", frame, python.f_lineno, values))
        self._steps_left -= 1
        function.active += 1
        if function.active > function.deepest:
            function.deepest = function.active
            self.stopped = self.stopped or self._too_deep(frame)
        return self._on_step

    def _on_step(self, python: FrameType, event: str, arg: Any) -> Any:
        frame = self._top
        self._count_only(python, event, arg)
        if self.stopped or frame is None or event == "opcode":
            return None
        if event == "exception":
            if issubclass(arg[0], StopIteration | GeneratorExit):
                return None
            self._unwinding = True
            if arg[1] is self._raised[0]:
                return None
            self._raised, event = (arg[1], len(self.steps) + 1), "raise"
        elif event == "return":
            frame.last = len(self.steps)
            frame.answer = None if self._unwinding else Answer.of(arg)
            frame.function.active -= 1
            self._top = frame.parent
        else:
            self._unwinding = False
        values = small_values(python.f_locals)
        if values == self.steps[-1].values:
            values = self.steps[-1].values  # Share it, to save memory.
        self.steps.append(Step(event, frame, python.f_lineno or 0, values))
        return None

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
