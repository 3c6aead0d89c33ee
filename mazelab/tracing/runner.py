"""Give a traced run a thread of its own, and put Python back as it was afterward.

The thread has a stack large enough for deep recursion on any system, and its own
trace hook, so a debugger's or a coverage tool's is never touched.
"""

import builtins
import contextlib
import contextvars
import ctypes
import functools
import os
import queue
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import psutil

from .console import Console
from .limits import Limits
from .raw import Run
from .tracer import Tracer

_STACK_BYTES = 200 * 2**20

# The recursion limit and sys.stdout belong to the whole process, and a widget's
# callback can run at the same time as a cell. A run inside a run need not wait.
_one_at_a_time = threading.Lock()
_inside_a_run = contextvars.ContextVar("inside_a_run", default=False)
_process = functools.cache(psutil.Process)  # Making one costs more than asking it.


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
    console = Console(sys.stdout if interactive else None)
    tracer, keyboard = Tracer(limits, console, grid), builtins.input
    # The thread sends each prompt for input(), and in the end its Run.
    sent: queue.SimpleQueue[Any] = queue.SimpleQueue()
    typed: queue.SimpleQueue[str | None] = queue.SimpleQueue()

    def ask(prompt: object = "") -> str:
        if interactive and not tracer.stopped:
            sent.put(str(prompt))
            if (line := typed.get()) is not None:
                return line
        raise EOFError("input() cannot be used while mazelab runs your code")

    def work() -> None:
        _inside_a_run.set(True)
        try:
            sent.put(tracer.run(function, arguments))
        except BaseException as error:
            sent.put(error)

    def wait() -> Any:
        """Wait in short spells, and look at the memory in between."""
        while True:
            with contextlib.suppress(queue.Empty):
                return sent.get(timeout=0.02)
            if _memory_in_use() > most_memory:
                tracer.stopped = tracer.stopped or "memory"

    thread = threading.Thread(
        target=contextvars.copy_context().run, args=[work], daemon=True
    )
    with (
        contextlib.nullcontext() if _inside_a_run.get() else _one_at_a_time,
        _python_set_up(limits, console, ask) as real_stdout,
    ):
        most_memory = _memory_in_use() + limits.memory
        try:
            thread.start()
            while isinstance(news := wait(), str):
                with contextlib.redirect_stdout(real_stdout):
                    console.show()
                    typed.put(keyboard(news))
        except BaseException:
            tracer.stopped = "interrupt"
            typed.put(None)
            if thread.ident:
                thread.join(2)
            raise
    if isinstance(news, BaseException):
        raise news
    if isinstance(news.error, KeyboardInterrupt):
        raise news.error
    if news.stopped == "memory" and sys.platform == "linux":
        # glibc keeps what the run has freed, so a rerun's limit would start from there.
        c_library = ctypes.CDLL(None)
        if hasattr(c_library, "malloc_trim"):
            c_library.malloc_trim(0)
    console.show(runaway=bool(news.stopped))
    return news


def _memory_in_use() -> int:
    return _process(os.getpid()).memory_info().rss


@contextlib.contextmanager
def _python_set_up(limits: Limits, console: Any, ask: Any) -> Iterator[Any]:
    limit, stack_bytes = sys.getrecursionlimit(), threading.stack_size(_STACK_BYTES)
    before, set_limit = (sys.stdout, sys.stderr, builtins.input), sys.setrecursionlimit

    def keep_room(depth: int, /) -> None:
        """All threads share the limit, so a low one would break the one that waits."""
        set_limit(max(depth, limits.python_depth) if _inside_a_run.get() else depth)

    try:
        set_limit(max(limit, limits.python_depth))
        sys.stdout, sys.stderr, builtins.input = console, console, ask
        sys.setrecursionlimit = keep_room
        yield before[0]
    finally:
        sys.stdout, sys.stderr, builtins.input = before
        sys.setrecursionlimit = set_limit
        threading.stack_size(stack_bytes)
        sys.setrecursionlimit(limit)
