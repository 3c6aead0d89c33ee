"""Save a trace as a still picture, an animated GIF, or a page that works offline."""

import base64
import io
import json
import re
import textwrap
from collections.abc import Collection, Iterable, Iterator
from dataclasses import asdict
from html import escape
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from ..files import PathLike, write_whole
from ..tracing.trace import Trace, require_trace, step_number
from .call_tree import CallTree
from .palette import INK, indexed
from .panes import ASSETS, STYLE, code_pane, sentence_pane, stack_pane
from .predictions import questions_for
from .rendering import PIXELS, board, render
from .scene import Subject, scene_of

_STILLS = (".png", ".svg", ".pdf")
_MOST_STEPS = {".gif": 600, ".html": 3000}


def export(
    trace: Subject,
    path: PathLike,
    *,
    step: int = -1,
    steps: Iterable[int] | None = None,
    title: str | None = None,
    predict: bool = False,
) -> None:
    """Write a file, in the format that the end of its name asks for.

    .png, .svg and .pdf show one `step`, and also take a Maze or a Solution.
    .gif and .html show several `steps`: by default, `trace.call_steps`.
    A page can have a `title`, and with `predict` it stops to ask questions.
    """
    if isinstance(path, Subject):
        raise TypeError('Put the file name second: export(trace, "search.html").')
    suffix = Path(path).suffix.lower()
    if suffix not in (*_STILLS, *_MOST_STEPS):
        raise ValueError(
            f"Cannot export to {Path(path).name!r}. "
            "End the name with .html, .gif, .png, .svg or .pdf."
        )
    if (steps is not None) if suffix in _STILLS else (step != -1):
        raise ValueError("Use step= for a still picture, and steps= for .gif or .html.")
    if suffix != ".html" and (title is not None or predict):
        raise ValueError("title= and predict= are for a page. End the name with .html.")
    if suffix in _STILLS:
        content = _still(trace, step, suffix)
    else:
        require_trace(trace)
        assert isinstance(trace, Trace)
        chosen = _choose(trace, steps, suffix)
        gif = suffix == ".gif"
        content = _gif(trace, chosen) if gif else _page(trace, chosen, title, predict)
    write_whole(path, content)


def _choose(trace: Trace, steps: Iterable[int] | None, suffix: str) -> list[int]:
    if isinstance(steps, str) or not isinstance(steps, Iterable | None):
        raise TypeError(
            f"steps is {steps!r}, but it must be a list of steps. "
            "For the first ten, use steps=trace.call_steps[:10]."
        )
    chosen = (
        trace.call_steps if steps is None else [step_number(trace, n) for n in steps]
    )
    most = _MOST_STEPS[suffix]
    if not chosen:
        raise ValueError("There are no steps to export. Give at least one.")
    if len(chosen) > most:
        stride = len(trace.call_steps) // most + 1
        raise ValueError(
            f"{len(chosen):,} steps are too many for {suffix}: the limit is {most:,}. "
            f"Choose fewer, with steps=trace.call_steps[:{most}] for the beginning, or "
            f"steps=trace.call_steps[::{stride}] for a sample of the whole run."
        )
    return chosen


def with_progress(items: Collection[Any], noun: str, every: int) -> Iterator[Any]:
    """Yield the items, and count them aloud if there are many."""
    for done, item in enumerate(items, 1):
        yield item
        finished = done == len(items)
        if len(items) >= 5 * every and (finished or done % every == 0):
            message = f"\rExporting: {done:,} of {len(items):,} {noun}"
            print(message, end="\n" * finished, flush=True)


def _still(subject: Subject, step: int, suffix: str) -> bytes:
    scene, file = scene_of(subject, step), io.BytesIO()
    drawing = board(scene, pixels=1200)
    drawing.show(scene)
    figure = drawing.ax.figure
    assert isinstance(figure, Figure)
    figure.savefig(file, format=suffix[1:], dpi=figure.dpi, facecolor="white")
    return file.getvalue()


def _gif(trace: Trace, steps: list[int]) -> bytes:
    font = ImageFont.truetype(findfont("DejaVu Sans"), 17)
    frames = []
    for step in with_progress(steps, "steps", 20):
        maze = render(scene_of(trace, step), PIXELS)
        frame = Image.new("RGB", (maze.width, maze.height + 72), "white")
        frame.paste(maze)
        # A line never breaks at a no-break space, so (3, 4) stays in one piece.
        sentence = re.sub(r", (?=-?\d+\))", ",\N{NO-BREAK SPACE}", trace.describe(step))
        caption = textwrap.fill(sentence, 48, max_lines=3, placeholder=" …")
        ImageDraw.Draw(frame).text((20, maze.height + 2), caption, INK, font)
        frames.append(indexed(frame))
    file, pauses = io.BytesIO(), [600] * (len(frames) - 1) + [3000]
    frames[0].save(
        file, "gif", save_all=True, append_images=frames[1:], duration=pauses, loop=0
    )
    return file.getvalue()


def _page(trace: Trace, steps: list[int], title: str | None, predict: bool) -> bytes:
    pieces: dict[str, int] = {}  # Steps have much in common. Store each piece once.
    tree = CallTree(trace)

    def store(html: str) -> list[int]:
        rows = re.split("(?<=</div>)|(?<=</g>)", html)
        return [pieces.setdefault(row, len(pieces)) for row in rows]

    def frame(step: int) -> list[list[int]]:
        code, stack = code_pane(trace, step), stack_pane(trace, step)
        maze = _webp(trace, step) if trace.maze else ""
        parts = maze, code, stack, tree.pane(step), sentence_pane(trace, step)
        return [store(part) for part in parts]

    frames = [frame(step) for step in with_progress(steps, "steps", 20)]
    questions = {}
    for step, question in questions_for(trace).items() if predict else ():
        if step in steps:
            # Ask just after the last call or return, before any line gives a clue.
            before = max(n for n in (*steps, *trace.call_steps) if n < step)
            shown = frame(min(before + 1, step - 1))
            questions[steps.index(step)] = asdict(question) | {"before": shown}
    data = {"pieces": list(pieces), "frames": frames, "questions": questions}
    fields = {
        "title": escape(title or "A recursion, step by step"),
        "style": STYLE,
        # With no "<" in the data, nothing in it can end the <script> that holds it.
        "data": json.dumps(data).replace("<", "\\x3c"),
    }
    template = (ASSETS / "page.html").read_text("utf-8")
    return re.sub(r"{{(\w+)}}", lambda field: fields[field[1]], template).encode()


def _webp(trace: Trace, step: int) -> str:
    file = io.BytesIO()
    render(scene_of(trace, step), 720).save(file, "webp", lossless=True)
    return f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}"
