"""The text beside the maze, as HTML: the code, the stack and the sentence.

The player and the exported page share these. Users' text is always escaped.
"""

import functools
import re
from html import escape
from pathlib import Path
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..tracing.model import Recording
from ..tracing.raw import Frame
from ..tracing.trace import Trace
from ..tracing.values import Brief, text_of
from ..words import count

ASSETS = Path(__file__).with_name("assets")
_SHEETS = [ASSETS / f"{name}.css" for name in ("panes", "data", "style", "editor")]
STYLE = f"<style>{''.join(sheet.read_text('utf-8') for sheet in _SHEETS)}</style>"

_LINES_AROUND, _LONGEST_VALUE = 30, 90
_STACK_ROWS, _STACK_BOTTOM, _ROOM_IN_A_ROW = 16, 3, 18


@functools.lru_cache(maxsize=64)
def highlighted(source: str) -> list[str]:
    lexer = PythonLexer(stripnl=False)
    return highlight(source, lexer, HtmlFormatter(nowrap=True)).split("\n")[:-1]


def code_line(number: int, html: str, lit: bool = False) -> str:
    indent = min(len(html) - len(html.lstrip(" ")), 24)
    classes = "ml-line ml-lit" if lit else "ml-line"
    return (
        f'<div class="{classes}"><i aria-hidden="true">{number}</i>'
        f'<span style="--indent:{indent}">{html.lstrip(" ")}</span></div>'
    )


def code_box(html: str, source: str, space: float = 1) -> str:
    """A slide fits its type to these measures. An indent's space is this wide."""
    lines = source.splitlines()
    widths = (space * len(line) + (1 - space) * len(line.lstrip()) for line in lines)
    size = f"--cols:{max(widths, default=0) + 5:g};--rows:{len(lines) + 1}"
    return f'<div class="ml-code" style="{size}">{html}</div>'


def code_pane(trace: Trace, index: int, beside_data: bool = False) -> str:
    """The source of the running function, and below it the values not drawn nearby."""
    step = trace.recording.run.steps[index]
    function = trace.recording.frame_at(index).function
    first = function.first_line
    if not function.source:
        body = "<p>There is no source. Define the function in a cell or a file.</p>"
    else:
        lines = highlighted(function.source)
        now = min(max(step.line - first, 0), len(lines) - 1)
        top = max(0, now - _LINES_AROUND)
        rows = [
            code_line(first + n, lines[n], n == now)
            for n in range(top, min(len(lines), now + _LINES_AROUND))
        ]
        # The style sheet trims the two outer parts, so the lit line always shows.
        place = now - top
        before, lit, after = rows[:place], rows[place], rows[place + 1 :]
        body = (
            f'<div class="ml-before">{"".join(before)}</div>{lit}'
            f'<div class="ml-after">{"".join(after)}</div>'
        )
    items = sorted(step.values.items(), key=lambda item: _bulk(item[1]))
    items = [item for item in items if not trace.recording.is_drawn(item[1])]
    if beside_data:
        data = trace.recording.run.heap.at(index)
        items = [item for item in items if not data.thing(data.variables.get(item[0]))]
    shown = [_variable(*item) for item in items if _matters(*item)]
    newest = trace.recording.run.output[max(step.printed - 400, 0) : step.printed]
    if newest.strip() and not beside_data:
        line = newest.rstrip().rpartition("\n")[2][-80:]
        shown.insert(0, f"<span>printed: <b>{escape(line)}</b></span>")
    values = " ".join(shown)
    return (
        f'<div class="ml-pane">{code_box(body, function.source, space=0.5)}'
        f'<div class="ml-values">{values}</div></div>'
    )


def _bulk(value: Any) -> int:
    """Containers come last, because they are long, and nested ones last of all."""
    if type(value) is not Brief:
        return 0
    is_nested = any(type(item) is Brief for item in value.items)
    return 2 if is_nested else 1


def _matters(name: str, value: Any) -> bool:
    """An object that we cannot see into says nothing."""
    if name.startswith(("_", ".")) or name == "self":
        return False
    return type(value) is not Brief or value.is_container or bool(value.items)


def _variable(name: str, value: Any) -> str:
    text, size = text_of(value, 6), ""
    if type(value) is Brief and value.is_container and "…" in text:
        size = f"<small> {count(value.size, 'item')}</small>"
    text = text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…"
    return f"<span>{escape(name)} = <b>{escape(text)}</b>{size}</span>"


def stack_pane(trace: Trace, index: int, rows: int = _STACK_ROWS) -> str:
    """The calls that are waiting, with the newest on top."""
    recording = trace.recording
    frames = recording.run.frames
    numbers = list(frames.stack(recording.run.steps[index].frame))
    hidden = len(numbers) - rows + 1
    if hidden > 1:
        oldest = min(_STACK_BOTTOM, max(rows // 4, 1))
        top, bottom = numbers[: rows - 1 - oldest], numbers[-oldest:]
        gap = f'<div class="ml-gap">⋮ {hidden:,} more</div>'
    else:
        top, bottom, gap = numbers, [], ""
    above, below = (
        "".join(_stack_row(recording, frames[n], index, n == numbers[0]) for n in part)
        for part in (top, bottom)
    )
    depth = len(numbers)
    if recording.calls:
        call = recording.call_of(numbers[0])
        depth = call.depth if call else 0
    return (
        f'<div class="ml-pane"><div class="ml-title">Stack: {depth:,} deep</div>'
        f'<div class="ml-stack">{above}{gap}{below}</div></div>'
    )


def _stack_row(recording: Recording, frame: Frame, index: int, on_top: bool) -> str:
    call, name = recording.own_call(frame), recording.name(frame, _ROOM_IN_A_ROW)
    if name == frame.function.code.co_name:
        name += "(…)"
    state, note = ("top", "running") if on_top else ("waiting", "waiting")
    if frame.function.is_program:
        state = "top" if on_top and frame.last != index else "program"
    elif frame.last == index and frame.answer:
        verdict = "yes" if frame.answer.yes else "no"
        state = verdict if recording.yes_or_no and call else "done"
        note = f"{'cache:' if frame.answer.cached else 'returns'} {frame.answer.text}"
        if frame.answer.verb == "yields":
            note = "has finished"
    elif on_top and index in recording.run.yields:
        note = f"yields {text_of(recording.run.yields[index])}"
    elif call and call.refused:
        state = "refused"
    elif call and on_top:
        heard = [a for child in call.children if (a := child.answer_at(index - 1))]
        note = f"got {heard[-1].text}" if heard else note
    if not (call and call.cell) and note in ("waiting", "running"):
        note = ""  # The arguments need the room.
    # If room is short, the function's name gives way to its arguments.
    function, paren, rest = escape(name).partition("(")
    label = escape(name)
    if function:
        label = f"<span>{function}</span><span>{paren}{rest}</span>"
    return (
        f'<div class="ml-frame ml-{state}" title="{escape(recording.name(frame))}">'
        f"<b>{label}</b><i>{escape(note)}</i></div>"
    )


def sentence_pane(trace: Trace, index: int) -> str:
    text = trace.describe(index)
    if trace.maze and trace.recording.note and index in (0, len(trace) - 1):
        text += f" {trace.recording.note}"
    trouble = index == len(trace) - 1 and (
        trace.outcome != "returned" or trace.recording.flaws
    )
    return notice(escape(text), "bad" if trouble else "")


def notice(html: str, tone: str = "") -> str:
    """A line of feedback. The tone is "good", "bad", "ask" or plain."""
    html = re.sub(r"\(-?\d+, -?\d+\)", r'<span class="ml-cell">\g<0></span>', html)
    return f'<div class="ml-notice ml-{tone}"><span>{html}</span></div>'
