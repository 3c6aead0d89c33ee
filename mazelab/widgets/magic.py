"""%%watch: run a cell under `watch`, and show its player."""

import ast
import functools
import inspect
import sys
from types import CodeType, TracebackType
from typing import Any

from IPython.core.error import UsageError
from IPython.display import display

from ..tracing.inspecting import PACKAGE
from ..tracing.recorder import watch
from .player import player

_LAST_VALUE = "__mazelab_last_value"
_OUR_FOLDERS = f"{PACKAGE}tracing", f"{PACKAGE}widgets"


def register(shell: Any) -> None:
    magic = functools.wraps(_watch_cell)(functools.partial(_watch_cell, shell))
    shell.register_magic_function(magic, "cell", "watch")


def _watch_cell(shell: Any, line: str, cell: str) -> None:
    """Run this cell as it is, and replay it.

    Keywords of `watch` and of `player` may follow: %%watch wall="#", predict=True
    """
    names = shell.user_ns
    for_watch, for_player = _options(line, names)
    try:
        code = _compile(shell, cell)
    except SyntaxError:
        shell.showsyntaxerror()  # In short, as for any other cell.
        return

    def program() -> Any:
        exec(code, names)
        return names.pop(_LAST_VALUE, None)

    trace = watch(program, **for_watch)
    recording, error = trace.recording, trace.recording.run.error
    if trace.result is not None and not cell.rstrip().endswith(";"):
        shell.displayhook(trace.result)
    if trace.outcome != "returned" and error is None:
        print(trace.message, file=sys.stderr)  # The player says so only at its end.
    if trace.outcome == "error":
        for_player.setdefault("step", -1)
    elif recording.calls or recording.turns:  # Open where the search begins.
        for_player.setdefault("step", trace.call_steps[min(1, len(trace) - 1)])
    display(player(trace, **for_player))
    if error is not None:
        raise _as_if_unwatched(shell, error)


def _as_if_unwatched(shell: Any, error: Any) -> BaseException:
    """Have IPython show the error with the program's frames, and none of ours."""
    frames = []
    entry = error.__traceback__
    while entry:
        file = entry.tb_frame.f_code.co_filename
        if not file.startswith(_OUR_FOLDERS):
            frames.append((entry.tb_frame, entry.tb_lasti, entry.tb_lineno))
        entry = entry.tb_next
    traceback = None
    for frame in reversed(frames):
        traceback = TracebackType(traceback, *frame)
    lines = shell.InteractiveTB.structured_traceback(
        type(error), error, traceback, tb_offset=0
    )
    error._render_traceback_ = lambda: lines
    return error.with_traceback(None)


def _compile(shell: Any, cell: str) -> CodeType:
    """The cell's code, with the line numbers that the notebook shows."""
    source = "%%watch\n" + cell
    file = shell.compile.cache(source, shell.execution_count, raw_code=source)
    lines_above = 1 + len(cell) - len(cell.lstrip("\n"))
    tree = ast.parse("\n" * lines_above + shell.transform_cell(cell), file)
    if tree.body and isinstance(last := tree.body[-1], ast.Expr):
        keep = ast.Assign([ast.Name(_LAST_VALUE, ast.Store())], last.value)
        tree.body[-1] = ast.copy_location(keep, last)
    return compile(ast.fix_missing_locations(tree), file, "exec")


def _options(line: str, names: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The keywords after %%watch: those for `watch`, and those for `player`."""
    of_watch = inspect.getfullargspec(watch).kwonlyargs
    of_player = inspect.getfullargspec(player).kwonlyargs
    advice = (
        "After %%watch, give only keywords, with commas between them, such as "
        f'predict=True, by="line". Choose from: {", ".join(of_watch + of_player)}. '
        "The program goes on the lines below."
    )
    try:
        # Python reads the line as a call's keywords, so it can use the user's names.
        options = eval(f"(lambda **options: options)({line}\n)", names)
    except (SyntaxError, NameError, TypeError):
        raise UsageError(advice) from None
    for_watch, for_player = {}, {}
    for name, value in options.items():
        if name in of_watch:
            for_watch[name] = value
        elif name in of_player:
            for_player[name] = value
        else:
            raise UsageError(advice)
    return for_watch, for_player
