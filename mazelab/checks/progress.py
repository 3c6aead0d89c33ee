"""How far a student has come, read from the saved lessons without running them."""

import functools
import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from .. import shipped
from ..files import PathLike
from ..shipped import Cell, fingerprint
from .report import GRAY, GREEN, RED

_COLORS = {"passed": GREEN, "not yet": RED, "untried": GRAY}
_VERDICTS = "Passed", "Not yet", "Too slow", "Not written yet"
_HEADING = re.compile(r"```.*?```|^#+ +([^\n]*\S)", re.MULTILINE | re.DOTALL)


class Exercise(NamedTuple):
    lesson: Path
    title: str
    status: str


def progress(folder: PathLike = ".") -> "Progress":
    """List each exercise in the folder's notebooks as passed, not yet or untried."""
    if not (place := Path(folder).expanduser()).is_dir():
        raise NotADirectoryError(
            f"{place.resolve()} is not a folder. Name the one that holds the lessons."
        )
    exercises, unreadable = [], []
    for lesson in sorted(place.glob("[!.]*.ipynb")):
        try:
            cells = json.loads(lesson.read_bytes())["cells"]
            found = [(title, status(cell)) for title, cell in exercises_in(cells)]
            exercises += [Exercise(lesson, *each) for each in found]
        except Exception:  # Any file at all may have been given this ending.
            unreadable.append(lesson)
    return Progress(exercises, unreadable)


def exercises_in(cells: list[Cell]) -> Iterator[tuple[str, Cell]]:
    """The title of each exercise, and the cell that holds the best try at it."""
    title = "Exercise"
    tries: dict[tuple[str, object], list[Cell]] = {}  # A copied cell is a second try.
    for n, cell in enumerate(cells):
        notes = cell.get("metadata", {})
        if cell["cell_type"] == "markdown":
            headings = [h for h in _HEADING.findall("".join(cell["source"])) if h]
            title = headings[-1] if headings else title
        elif "exercise" in notes.get("tags", []):
            tries.setdefault((title, notes.get("starter", n)), []).append(cell)
    for (title, _), found in tries.items():
        best = min(found, key=lambda cell: [*_COLORS].index(status(cell)))
        yield re.sub("[`*]", "", title), best


def status(cell: Cell) -> str:
    code, outputs = fingerprint(cell["source"]), cell.get("outputs", [])
    verdicts = {_verdict(output, code) for output in outputs} - {None}
    starter = cell["metadata"].get("starter")
    if verdicts == {"Passed"}:
        return "passed"
    if code in (_shipped_cells() if starter is None else [fingerprint(starter)]):
        return "untried"
    if verdicts == {"Not written yet"} or (starter is None and not outputs):
        return "untried"
    return "not yet"


@functools.cache
def _shipped_cells() -> set[str]:
    cells = (lesson.get("cells", {}) for lesson in shipped.read().values())
    return {mark for lesson in cells for marks in lesson.values() for mark in marks}


def _verdict(output: dict[str, Any], code: str) -> str | None:
    """The first words of a report, unless it is about code that has since changed."""
    data = output.get("data", {})
    ran = re.search(r'data-code="(\w+)"', "".join(data.get("text/html", "")))
    if output["output_type"] == "error" or (ran and ran[1] != code):
        return "Not yet"
    words = "".join(data.get("text/plain", "")).partition(". ")[0]
    return words if words in _VERDICTS else None


@dataclass(frozen=True, repr=False)
class Progress:
    exercises: list[Exercise]
    unreadable: list[Path]

    def _summary(self) -> str:
        passed = sum(exercise.status == "passed" for exercise in self.exercises)
        words = f"Passed {passed} of {len(self.exercises)}, as last run and saved."
        if not self.exercises:
            words = "No exercises here. Name the lessons' folder: progress(folder)."
        return words + "".join(f" Could not read {x.name}." for x in self.unreadable)

    def __repr__(self) -> str:
        rows = [f"{e.status:8} {e.lesson.name}: {e.title}" for e in self.exercises]
        return "\n".join([self._summary(), *rows])

    def _repr_html_(self) -> str:
        rows, left = [], 'style="text-align: left"'
        for lesson, exercises in groupby(self.exercises, lambda e: e.lesson):
            link = quote(Path(os.path.relpath(lesson)).as_posix())
            rows.append(f'<th colspan="2" {left}>{escape(lesson.name)}</th>')
            for _, title, status in exercises:
                anchor = quote(title.replace(" ", "-"), safe=":,?'()")
                rows.append(
                    f'<td {left}><a href="{link}#{anchor}">{escape(title)}</a></td>'
                    f'<td style="background: {_COLORS[status]}40">{status}</td>'
                )
        table = "".join(f"<tr>{row}</tr>" for row in rows)
        return f"<p>{escape(self._summary())}</p><table>{table}</table>"
