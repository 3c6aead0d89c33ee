"""Bring a student's copy of a lesson up to date, and lose none of their work."""

import itertools
import json
import uuid
from pathlib import Path
from typing import Any

from .answers import recorded_in
from .files import write_whole
from .shipped import Cell, fingerprint, is_empty, version_of

OLD_COPIES = "old_copies"  # A folder, so progress() does not count what is in it.


def renew(copy: Path, newest: Path, shipped: dict[str, Any], merge: bool) -> str:
    """`shipped` holds this lesson's fingerprints. The result says what happened:

    "current"    there is nothing newer
    "replaced"   the student had changed nothing
    "behind"     there is a newer one, but the student has worked in this copy
    "merged"     their work is in the newer one, and the old file is kept
    "unreadable" it is not a notebook, so it is left alone
    """
    content, lesson = copy.read_bytes(), json.loads(newest.read_bytes())
    try:
        theirs = json.loads(content)
        version, cells = version_of(theirs["cells"]), theirs["cells"]
        began_as = theirs["metadata"].get("mazelab", {}).get("version")
        has_answers = any(answer["first"] for answer in recorded_in(cells))
    except (ValueError, LookupError, TypeError, AttributeError):
        return "unreadable"
    if version_of(lesson["cells"]) in (version, began_as):
        return "current"
    if began_as and began_as not in shipped["versions"] and not merge:
        return "current"  # It comes from a later release, or from an adapted course.
    if version in shipped["versions"] and not has_answers:
        write_whole(copy, newest.read_bytes())
        return "replaced"
    if not (merge and "cells" in shipped):
        return "behind"
    lesson["cells"] = _merged(cells, lesson["cells"], shipped["cells"])
    _keep(copy, content)
    write_whole(copy, json.dumps(lesson, indent=1).encode())
    return "merged"


def _keep(copy: Path, content: bytes) -> None:
    folder = copy.parent / OLD_COPIES
    folder.mkdir(exist_ok=True)
    names = (folder / f"{copy.stem}_{n}.ipynb" for n in itertools.count(1))
    write_whole(next(name for name in names if not name.exists()), content)


def _merged(
    theirs: list[Cell], ours: list[Cell], shipped: dict[str, list[str]]
) -> list[Cell]:
    """Our cells in our order. Each of theirs follows the one that it followed."""
    new = {cell["id"]: dict(cell) for cell in ours}
    after: dict[str, list[Cell]] = {name: [] for name in ["", *new]}
    above = ""
    for name, cell in zip(_names(theirs, shipped), theirs, strict=True):
        is_ours = fingerprint(cell["source"]) in shipped.get(name, [])
        if name in new:
            above = name
        if is_ours or (is_empty(cell) and not name):
            if name in new:
                _keep_outputs(cell, new[name])
        elif name in new and _takes_its_place(cell, new[name], shipped[name]):
            new[name]["source"] = cell["source"]
            _keep_outputs(cell, new[name])
            if "attachments" in cell:
                new[name]["attachments"] = cell["attachments"]
        else:
            after[above].append(cell | {"id": str(uuid.uuid4())})
    return after[""] + [cell for name in new for cell in [new[name], *after[name]]]


def _names(theirs: list[Cell], shipped: dict[str, list[str]]) -> list[str]:
    """The id of our cell that each one began as, or "" if the student added it."""
    free, names = dict(shipped), []
    for cell in theirs:
        names.append(cell["id"] if free.pop(cell.get("id", ""), None) else "")
    if not any(names):  # Some editors give every cell a new id.
        for n, cell in enumerate(theirs):
            mark = fingerprint(cell["source"])
            names[n] = next((name for name in free if mark in free[name]), "")
            free.pop(names[n], None)
    return names


def _takes_its_place(theirs: Cell, ours: Cell, fingerprints: list[str]) -> bool:
    """If we have changed that cell too, both stay, unless it is an exercise."""
    is_exercise = "exercise" in ours["metadata"].get("tags", [])
    is_same_kind = theirs["cell_type"] == ours["cell_type"]
    return is_same_kind and (is_exercise or len(fingerprints) == 1)


def _keep_outputs(theirs: Cell, ours: Cell) -> None:
    """These hold the verdicts and answers. The times hold the student's place."""
    if not theirs["cell_type"] == ours["cell_type"] == "code":
        return
    is_same = fingerprint(theirs["source"]) == fingerprint(ours["source"])
    if is_same or any(recorded_in([theirs])):
        ours["outputs"] = theirs.get("outputs", [])
        ours["execution_count"] = theirs.get("execution_count")
    if times := theirs.get("metadata", {}).get("execution"):
        ours["metadata"] = ours["metadata"] | {"execution": times}
