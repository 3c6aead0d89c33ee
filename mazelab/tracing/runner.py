"""Set Python up for a traced run, and put it back as it was afterward.

`watch` runs in the calling thread, so that a program behaves as it does unwatched.
To go deeper than Python would, a run needs a thread with a large stack.
"""

import builtins
import contextlib
import contextvars
import ctypes
import functools
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from .console import Console
from .limits import Limits
from .raw import Run
from .tracer import Tracer

_STACK_BYTES = 200 * 2**20
T = TypeVar("T")

# The recursion limit and sys.stdout belong to the whole process, and a widget's
# callback can run at the same time as a cell.
_one_at_a_time = threading.Lock()
# In a thread of ours, this holds the event that tells it to stop.
_interrupted = contextvars.ContextVar[threading.Event | None]("stop", default=None)


def run(
    function: Callable[..., Any],
    arguments: Sequence[Any],
    limits: Limits,
    *,
    grid: Any = None,
    interactive: bool = False,
) -> Run:
    """Trace function(*arguments). `grid` is one that is known, or its name.

    Only an `interactive` run may print to the page, and call input().
    """
    fits = limits.depth is None or limits.depth < sys.getrecursionlimit()
    if not (_interrupted.get() or (interactive and fits)):
        again = functools.partial(run, grid=grid, interactive=interactive)
        return on_a_large_stack(lambda: again(function, arguments, limits))
    console = Console(sys.stdout if interactive else None)
    tracer = Tracer(limits, console, grid, _interrupted.get(), interactive)
    with _on_the_page(console) if interactive else _off_the_page(console):
        done = tracer.run(function, arguments)
    if done.stopped == "interrupt":
        raise KeyboardInterrupt
    if type(done.error) is KeyboardInterrupt:
        raise done.error
    if done.stopped == "memory" and sys.platform == "linux":
        # glibc keeps what the run has freed, so a rerun's limit would start from there.
        c_library = ctypes.CDLL(None)
        if hasattr(c_library, "malloc_trim"):
            c_library.malloc_trim(0)
    return done


def on_a_large_stack(work: Callable[[], T]) -> T:
    """Call `work` in a thread where deep recursion is safe. Its runs all share it."""
    if _interrupted.get():
        return work()
    interrupted = threading.Event()
    outcome: queue.SimpleQueue[tuple[Any, BaseException | None]] = queue.SimpleQueue()

    def in_the_thread() -> None:
        _interrupted.set(interrupted)
        try:
            outcome.put((work(), None))
        except BaseException as error:
            outcome.put((None, error))

    context = contextvars.copy_context()
    thread = threading.Thread(target=context.run, args=[in_the_thread], daemon=True)
    with _one_at_a_time:
        before = sys.stdout, sys.stderr, builtins.input, time.sleep
        usual_stack = threading.stack_size(_STACK_BYTES)
        try:
            thread.start()
            result, error = _wait_for(outcome)
        except BaseException:
            interrupted.set()
            if thread.ident:
                thread.join(2)
            # The thread may be stuck in C, and so never put these back.
            sys.stdout, sys.stderr, builtins.input, time.sleep = before
            raise
        finally:
            threading.stack_size(usual_stack)
    if error is not None:
        raise error
    return result


def _wait_for(outcome: queue.SimpleQueue[T]) -> T:
    """Wait in short spells, because on Windows an interrupt cannot end a long one."""
    while True:
        try:
            return outcome.get(timeout=0.05)
        except queue.Empty:
            pass


@contextlib.contextmanager
def _on_the_page(console: Any) -> Iterator[None]:
    screen, sys.stdout = sys.stdout, console
    try:
        yield
    finally:
        if sys.stdout is console:  # If the program has set its own, that one stays.
            sys.stdout = screen


@contextlib.contextmanager
def _off_the_page(console: Any) -> Iterator[None]:
    before = sys.stdout, sys.stderr, builtins.input, time.sleep
    sys.stdout, sys.stderr, builtins.input = console, Console(), _no_keyboard
    time.sleep = functools.partial(_no_pause, time.sleep)
    try:
        yield
    finally:
        sys.stdout, sys.stderr, builtins.input, time.sleep = before


def _no_pause(sleep: Callable[[float], None], seconds: float) -> None:
    """Nobody sees this run, so a pause is of no use. Other threads still sleep."""
    if not _interrupted.get():
        sleep(seconds)


def _no_keyboard(prompt: object = "") -> str:
    raise EOFError("input() cannot be used while mazelab runs your code")
