"""Save a trace as a still picture, an animated GIF, or a page that works offline."""

import base64
import io
import json
import os
import re
import textwrap
import warnings
from collections.abc import Collection, Iterable, Iterator
from dataclasses import asdict
from html import escape
from pathlib import Path
from typing import Any

from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from ..files import PathLike, write_whole
from ..plotting.palette import INK, indexed
from ..plotting.rendering import PIXELS, new_drawing, png, render
from ..plotting.scene import Subject, scene_of
from ..tracing.trace import Trace, require_trace, step_number
from .call_tree import CallTree
from .data_pane import DataPane
from .panes import ASSETS, STYLE, code_pane, sentence_pane, stack_pane
from .predictions import moment_before, questions_for

_STILLS = (".png", ".svg", ".pdf")
_MOST_STEPS = {".gif": 600, ".html": 3000}
_PAGE_PIXELS = 480
_LARGEST_TREE = 300, 300  # In em. Of a larger tree, a still shows the current part.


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
    if not isinstance(path, str | os.PathLike):
        raise TypeError('Put the file name second: export(trace, "search.html").')
    suffix = Path(path).suffix.lower()
    if suffix not in (*_STILLS, *_MOST_STEPS):
        raise ValueError(
            f"Cannot export to {Path(path).name!r}. "
            "End the name with .html, .gif, .png, .svg or .pdf."
        )
    is_still = suffix in _STILLS
    if (is_still and steps is not None) or (not is_still and step != -1):
        raise ValueError("Use step= for a still picture, and steps= for .gif or .html.")
    if suffix != ".html" and (title is not None or predict):
        raise ValueError("title= and predict= are for a page. End the name with .html.")
    if is_still:
        content = _still(trace, step, suffix)
    else:
        require_trace(trace)
        assert isinstance(trace, Trace)
        chosen = _choose(trace, steps, suffix)
        if suffix == ".gif":
            content = _gif(trace, chosen)
        else:
            content = _page(trace, chosen, title, predict)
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
    only_lines = not (trace.max_depth or trace.recording.turns)
    if steps is None and suffix == ".html" and only_lines and len(trace) <= most:
        chosen = list(range(len(trace)))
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
            print(message, end="\n" if finished else "", flush=True)


def _still(subject: Subject, step: int, suffix: str) -> bytes:
    if isinstance(subject, Trace) and not subject.maze:
        return tree_still(subject, step_number(subject, step), suffix)
    scene = scene_of(subject, step)
    drawing = new_drawing(scene, pixels=1200)
    drawing.show(scene)
    return _saved(drawing.ax.figure, suffix)


def tree_still(trace: Trace, step: int, suffix: str) -> bytes:
    """Paper cannot scroll, so the figure gets the size and shape of the whole tree."""
    view = CallTree(trace).view(step, *_LARGEST_TREE)
    drawing = new_drawing(view, PIXELS)
    ax, figure = drawing.ax, drawing.ax.figure
    side = max(4, view.width / 6, view.height / 6)
    figure.set(size_inches=(side, side), dpi=min(300, 6000 / side))
    drawing.show(view)
    inches = side * ax.get_position().width / ax.viewLim.width  # to an em
    ax.set(xlim=(-1, view.width + 1), ylim=(view.height, -1), position=(0, 0, 1, 1))
    figure.set_size_inches(inches * (view.width + 2), inches * (view.height + 1))
    return _saved(figure, suffix, bbox_inches="tight")


def _saved(figure: Any, suffix: str, **more: str) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format=suffix[1:], dpi=figure.dpi, facecolor="white", **more)
    return file.getvalue()


def _gif(trace: Trace, steps: list[int]) -> bytes:
    font = ImageFont.truetype(findfont("DejaVu Sans"), 17)
    wrap = textwrap.TextWrapper(48, max_lines=8, placeholder=" …").fill
    captions = {step: wrap(_join_cells(trace.describe(step))) for step in steps}
    room = 32 + 20 * max(caption.count("\n") for caption in captions.values())
    frames = []
    for step in with_progress(steps, "steps", 20):
        picture = render(scene_of(trace, step), PIXELS)
        frame = Image.new("RGB", (picture.width, picture.height + room), "white")
        frame.paste(picture)
        ImageDraw.Draw(frame).text((20, picture.height + 2), captions[step], INK, font)
        frames.append(indexed(frame))
    pauses = [600] * len(frames)  # In milliseconds.
    pauses[-1] = 3000
    file = io.BytesIO()
    frames[0].save(
        file, "gif", save_all=True, append_images=frames[1:], duration=pauses, loop=0
    )
    return file.getvalue()


def _join_cells(text: str) -> str:
    """A line never breaks at a no-break space, so (3, 4) stays in one piece."""
    return re.sub(r"(?<=\d), (?=-?\d+\))", ",\N{NO-BREAK SPACE}", text)


def _page(trace: Trace, steps: list[int], title: str | None, predict: bool) -> bytes:
    pieces: dict[str, int] = {}  # Steps have much in common. Store each piece once.
    pictures: dict[Any, str] = {}
    tree, data_pane = CallTree(trace), DataPane(trace)
    has_data = not data_pane.is_empty

    def store(html: str) -> list[int]:
        for ending in "</div>", "</g>", "</tr>":
            html = html.replace(ending, ending + "\0")
        rows = html.split("\0")
        return [pieces.setdefault(row, len(pieces)) for row in rows]

    def frame(step: int) -> list[list[int]]:
        code = code_pane(trace, step, beside_data=has_data and not trace.maze)
        stack = stack_pane(trace, step)
        maze = _data_url(trace, step, pictures) if trace.maze else ""
        since = max((other for other in steps if other < step), default=None)
        data = data_pane.html(step, since) if has_data else ""
        trees = [tree.pane(step, em, 22) if trace.max_depth else "" for em in (39, 26)]
        parts = maze, code, stack, _join_cells(sentence_pane(trace, step)), *trees
        return [store(part) for part in (*parts, data)]

    frames = [frame(step) for step in with_progress(steps, "steps", 20)]
    questions = {}
    if predict:
        for step, question in questions_for(trace).items():
            if step in steps:
                shown = frame(moment_before(step, sorted({*steps, *trace.call_steps})))
                questions[steps.index(step)] = asdict(question) | {"before": shown}
    if predict and not questions:
        why = "it asks about recursive calls, and these steps give it none to ask about"
        warnings.warn(f"The page has no questions: {why}.", stacklevel=3)
    data = {"pieces": list(pieces), "frames": frames, "questions": questions}
    fields = {
        "title": escape(str(title or "One step at a time")),
        "style": STYLE,
        # With no "<" in the data, nothing in it can end the <script> that holds it.
        "data": json.dumps(data).replace("<", "\\x3c"),
    }
    template = (ASSETS / "page.html").read_text("utf-8")
    return re.sub(r"{{(\w+)}}", lambda field: fields[field[1]], template).encode()


def _data_url(trace: Trace, step: int, known: dict[Any, str]) -> str:
    """Many steps look alike, so each picture is drawn only once."""
    scene = scene_of(trace, step)
    key = repr(scene), trace.colors(step).tobytes()
    if key not in known:
        picture = base64.b64encode(png(scene, _PAGE_PIXELS, effort=6)).decode()
        known[key] = f"data:image/png;base64,{picture}"
    return known[key]
