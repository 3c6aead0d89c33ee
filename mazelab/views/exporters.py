"""Save a trace as a still picture, an animated GIF, or a page that works offline."""

import base64
import io
import json
import textwrap
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from ..files import PathLike, write_whole
from ..tracing.trace import Trace, require_trace, step_number
from .palette import INK, indexed
from .panes import ASSETS, STYLE, code_pane, sentence_pane, stack_pane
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
) -> None:
    """Write a file, in the format that the end of its name asks for.

    .png, .svg and .pdf show one `step`, and also take a Maze or a Solution.
    .gif and .html show several `steps`: by default, `trace.call_steps`.
    """
    suffix = Path(path).suffix.lower()
    if suffix not in (*_STILLS, *_MOST_STEPS):
        raise ValueError(
            f"Cannot export to {Path(path).name!r}. "
            "End the name with .html, .gif, .png, .svg or .pdf."
        )
    if (steps is not None) if suffix in _STILLS else (step != -1):
        raise ValueError("Use step= for a still picture, and steps= for .gif or .html.")
    if suffix in _STILLS:
        content = _still(trace, step, suffix)
    else:
        require_trace(trace)
        assert isinstance(trace, Trace)
        chosen = _choose(trace, steps, suffix)
        content = _gif(trace, chosen) if suffix == ".gif" else _page(trace, chosen)
    write_whole(path, content)


def _choose(trace: Trace, steps: Iterable[int] | None, suffix: str) -> list[int]:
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
        sentence = textwrap.fill(trace.describe(step), 48, max_lines=3)
        ImageDraw.Draw(frame).text((20, maze.height + 2), sentence, INK, font)
        frames.append(indexed(frame))
    file, pauses = io.BytesIO(), [600] * (len(frames) - 1) + [3000]
    frames[0].save(
        file, "gif", save_all=True, append_images=frames[1:], duration=pauses, loop=0
    )
    return file.getvalue()


def _page(trace: Trace, steps: list[int]) -> bytes:
    pieces: dict[str, int] = {}  # Steps have much in common. Store each piece once.
    frames = []
    for step in with_progress(steps, "steps", 20):
        file = io.BytesIO()
        render(scene_of(trace, step), 640).save(file, "webp", lossless=True)
        image = f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}"
        panes = [pane(trace, step) for pane in (code_pane, stack_pane, sentence_pane)]
        frames.append([pieces.setdefault(p, len(pieces)) for p in (image, *panes)])
    # With no "<" in the data, nothing in it can end the <script> that holds it.
    data = json.dumps({"pieces": list(pieces), "frames": frames}).replace("<", "\\x3c")
    template = (ASSETS / "page.html").read_text("utf-8")
    return template.replace("<!-- STYLE -->", STYLE).replace("DATA", data).encode()
