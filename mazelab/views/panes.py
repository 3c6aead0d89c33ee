"""The text beside the maze, as HTML: the code, the stack and the sentence.

The player and the exported page share these. Users' text is always escaped.
"""

import functools
from html import escape
from pathlib import Path

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..tracing.narration import name_of
from ..tracing.raw import Frame
from ..tracing.trace import Trace

ASSETS = Path(__file__).with_name("assets")
_SHEETS = [ASSETS / f"{name}.css" for name in ("panes", "style", "editor")]
STYLE = f"<style>{''.join(sheet.read_text('utf-8') for sheet in _SHEETS)}</style>"

_LINES_AROUND = 30
_STACK_ROWS, _STACK_BOTTOM = 16, 3


@functools.lru_cache(maxsize=64)
def highlighted(source: str) -> list[str]:
    lexer = PythonLexer(stripnl=False)
    return highlight(source, lexer, HtmlFormatter(nowrap=True)).split("\n")[:-1]


def code_line(number: int, html: str, lit: bool = False) -> str:
    indent = min(len(html) - len(html.lstrip(" ")), 24)
    return (
        f'<div class="ml-line{" ml-lit" * lit}"><i>{number}</i>'
        f'<span style="--indent:{indent}">{html.lstrip(" ")}</span></div>'
    )


def code_pane(trace: Trace, index: int) -> str:
    """The source of the running function, with its local values below."""
    step = trace._steps[index]
    function = step.frame.function
    first = function.code.co_firstlineno
    if not function.source:
        body = "<p>There is no source. Define the solver in a cell or a file.</p>"
    else:
        lines = highlighted(function.source)
        now = min(max(step.line - first, 0), len(lines) - 1)
        top = max(0, now - _LINES_AROUND)
        rows = [
            code_line(first + n, lines[n], n == now)
            for n in range(top, min(len(lines), now + _LINES_AROUND))
        ]
        # The style sheet trims the two outer parts, so the lit line always shows.
        before, (lit, *after) = rows[: now - top], rows[now - top :]
        body = (
            f'<div class="ml-before">{"".join(before)}</div>{lit}'
            f'<div class="ml-after">{"".join(after)}</div>'
        )
    values = "".join(
        f"<span>{escape(name)} = <b>{escape(repr(value))}</b></span> "
        for name, value in step.values.items()
        if not name.startswith(("_", "."))
    )
    printed = "".join(text for when, text in trace._run.printed if when <= index)
    if printed.strip():
        last = printed.rstrip().rpartition("\n")[2][:80]
        values = f"<span>printed: <b>{escape(last)}</b></span> {values}"
    return (
        f'<div class="ml-pane"><div class="ml-code">{body}</div>'
        f'<div class="ml-values">{values}</div></div>'
    )


def stack_pane(trace: Trace, index: int, rows: int = _STACK_ROWS) -> str:
    """The calls that are waiting, with the newest on top."""
    frames = list(trace._steps[index].frame.stack())
    hidden = len(frames) - rows + 1
    if hidden > 1:
        top, bottom = frames[: rows - 1 - _STACK_BOTTOM], frames[-_STACK_BOTTOM:]
        gap = f'<div class="ml-gap">⋮ {hidden:,} more</div>'
    else:
        top, bottom, gap = frames, [], ""
    above, below = (
        "".join(_stack_row(frame, index, frame is frames[0]) for frame in part)
        for part in (top, bottom)
    )
    depth = sum(1 for frame in frames if frame.cell) if trace.calls else len(frames)
    return (
        f'<div class="ml-pane"><div class="ml-title">Stack: {depth:,} deep</div>'
        f'<div class="ml-stack">{above}{gap}{below}</div></div>'
    )


def _stack_row(frame: Frame, index: int, on_top: bool) -> str:
    name = escape(name_of(frame)) + ("" if frame.cell else "(…)")
    state, note = ("top", "running") if on_top else ("waiting", "waiting")
    if frame.last == index and frame.answer:
        state = "yes" if frame.answer.yes else "no"
        note = f"returns {frame.answer.text}"
    elif frame.refused:
        state = "refused"
    elif on_top:
        heard = [c.answer for c in frame.children if c.answer and (c.last or 0) < index]
        note = f"got {heard[-1].text}" if heard else note
    return f'<div class="ml-frame ml-{state}"><b>{name}</b><i>{escape(note)}</i></div>'


def sentence_pane(trace: Trace, index: int) -> str:
    text = trace.describe(index)
    if trace._why_blank and index in (0, len(trace) - 1):
        text += f" {trace._why_blank}"
    trouble = index == len(trace) - 1 and trace.outcome != "returned"
    return notice(escape(text), "bad" if trouble else "")


def notice(html: str, tone: str = "") -> str:
    """A line of feedback. The tone is "good", "bad", "ask" or plain."""
    return f'<div class="ml-notice ml-{tone}" role="status"><span>{html}</span></div>'
