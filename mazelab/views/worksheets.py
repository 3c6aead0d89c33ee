"""A quiz on paper, with a different maze of the same difficulty for each student."""

import io
import random
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from ..files import PathLike, write_whole
from ..maze import Maze, cells_apart
from ..mazes.generator import generate
from ..plotting.artists import Drawing
from ..plotting.scene import maze_scene
from ..solvers import BLOCKED, PATH, Cell, find_path, find_path_visited
from ..tracing.recorder import record
from ..tracing.trace import Trace
from .exporters import with_progress
from .panes import ASSETS
from .roster import fonts_for, roster_of

_PAPER = (8.5, 11)  # In inches. Places on a page are shares of its width and height.
_KEY_PLACES = [(x, y) for y in (0.645, 0.35, 0.055) for x in (0.09, 0.53)]
_ORDINALS = "first", "second", "third", "fourth", "fifth"
_STYLE: Any = {"text.parse_math": False}


def worksheets(
    names: Iterable[str],
    path: PathLike,
    *,
    key: PathLike | None = None,
    seed: int | str | None = None,
    title: str = "Trace the search",
) -> dict[str, Maze]:
    """Write a PDF with a page for each name, and the answers to the PDF `key`.

    The same names and seed always give the same mazes, even if the seed is None.
    """
    roster = roster_of(names)
    _require_pdfs([path] if key is None else [path, key])
    fonts: Any = fonts_for([title, str(seed), *roster])
    taken: set[tuple[Cell, ...]] = set()
    counted = with_progress(roster, "mazes", 2)
    traces = {name: _fair_search(f"{seed} {name}", taken) for name in counted}
    with matplotlib.style.context(["default", _STYLE, fonts]):
        files = {path: _pdf(_sheets(title, traces))}
        if key is not None:
            files[key] = _pdf(_key(f"Key: {title} (seed={seed!r})", traces))
    for file, content in files.items():
        write_whole(file, content)
    return {name: trace.maze for name, trace in traces.items()}


def _require_pdfs(paths: list[PathLike]) -> None:
    """Find a bad file name before the pages are drawn, which takes a while."""
    for path in paths:
        if not str(path).lower().endswith(".pdf"):
            raise ValueError(f"Cannot write to {path!r}. Give a name ending in .pdf.")
        if not Path(path).expanduser().parent.is_dir():
            raise FileNotFoundError(f"The folder for {path} is missing. Make it first.")
    if len({Path(path).expanduser().resolve() for path in paths}) < len(paths):
        raise ValueError("The key would replace the sheets. Give it another name.")


def _fair_search(seed: str, taken: set[tuple[Cell, ...]]) -> Trace:
    """Try mazes until one has a new answer, of 20 to 25 calls, with two dead ends."""
    chance = random.Random(seed).random
    while True:
        walls = generate(7, 7, seed=str(chance()), loops=0.2).walls
        rooms = [2 * int(4 * chance()) for _ in range(4)]  # Even places are open.
        maze = Maze(walls, start=rooms[:2], goal=rooms[2:])
        grid = maze.grid()
        find_path(grid, maze.start, maze.goal)
        green, red = (np.equal(grid, color).sum() for color in (PATH, BLOCKED))
        if 20 <= green + red <= 25 and 5 <= red <= 12:
            trace = record(find_path_visited, maze)
            dead_ends = sum(cells_apart(*move) > 1 for move in pairwise(trace.calls))
            if dead_ends >= 2 and tuple(trace.calls) not in taken:
                taken.add(tuple(trace.calls))
                return trace


def _returns_to_ask(traces: dict[str, Trace]) -> dict[str, int]:
    """Which return each sheet asks for: the first, unless many share that answer."""
    asked = {}
    times: Counter[Cell] = Counter()
    for number, (name, trace) in enumerate(traces.items()):
        cells = trace.returns[: len(_ORDINALS)]  # These all return False.
        enough = max(3, number // 12)
        cell = (
            cells[0] if times[cells[0]] < enough else min(cells, key=times.__getitem__)
        )
        asked[name] = cells.index(cell)
        times[cell] += 1
    return asked


def _sheets(title: str, traces: dict[str, Trace]) -> Iterator[Figure]:
    task, questions = (ASSETS / "worksheet.txt").read_text("utf-8").split("---\n")
    asked = _returns_to_ask(traces)
    for number, name in enumerate(with_progress(traces, "sheets", 2), 1):
        page = Figure(_PAPER)
        _heading(page, 0.09, 0.93, title, size=18)
        _heading(page, 0.09, 0.89, f"Sheet {number}: {name}", size=13)
        page.text(0.09, 0.86, task, size=10.5, va="top", linespacing=1.5)
        Drawing(page.add_axes((0.24, 0.2, 0.52, 0.4)), maze_scene(traces[name].maze))
        own_questions = questions.format(_ORDINALS[asked[name]])
        page.text(0.09, 0.16, own_questions, size=10.5, va="top", linespacing=2.4)
        yield page


def _key(title: str, traces: dict[str, Trace]) -> Iterator[Figure]:
    asked = _returns_to_ask(traces)
    for index, name in enumerate(with_progress(traces, "answers", 2)):
        x, y = place = _KEY_PLACES[index % len(_KEY_PLACES)]
        if place == _KEY_PLACES[0]:
            page = Figure(_PAPER)
            _heading(page, 0.09, 0.94, title, size=13)
        _heading(page, x, y + 0.25, f"Sheet {index + 1}: {name}", size=9, width=0.4)
        _answer(page.add_axes((x + 0.02, y, 0.285, 0.22)), traces[name], asked[name])
        if place == _KEY_PLACES[-1] or index == len(traces) - 1:
            yield page


def _answer(ax: Any, trace: Trace, asked: int) -> None:
    Drawing(ax, maze_scene(trace.maze))
    ax.get_legend().remove()
    for number, (row, col) in enumerate(trace.calls[1:-1], 2):
        ax.text(col, row, number, size=11, ha="center", va="center")
    rows, cols = np.nonzero(trace.colors() == BLOCKED)
    ax.plot(cols, rows, "x", markersize=17, color="0.7")
    cell, depth = trace.returns[asked], len(trace.calls) - len(rows)
    # The calls that came before its return are those up to the newest that returned.
    newest = max(map(trace.calls.index, trace.returns[: asked + 1]))
    after = trace.calls[newest + 1]
    answers = f"G is {len(trace.calls)}.\n3.  {cell}\n4.  {after}\n5.  {depth} calls"
    if asked:
        answers += f"\n(It asks for\nthe {_ORDINALS[asked]}.)"
    ax.text(6.7, -0.5, answers, size=9, va="top", linespacing=1.8)


def _heading(
    page: Figure, x: float, y: float, text: str, size: float, width: float = 0.82
) -> None:
    """Write in bold on one or two lines, in smaller type if that is needed to fit."""
    lines = textwrap.fill(text, max(55, len(text) * 2 // 3))
    label = page.text(x, y, lines, size=size, weight="bold")
    excess = label.get_window_extent().width / (width * page.bbox.width)
    label.set_fontsize(size / max(excess, 1))


def _pdf(pages: Iterable[Figure]) -> bytes:
    file = io.BytesIO()
    with PdfPages(file) as pdf:
        for page in pages:
            pdf.savefig(page)
    return file.getvalue()
