"""Keep a student's first and latest answer to each question.

They are kept twice. A small file is written at each click, so that nothing waits for
a save. An unseen output goes into the notebook, so that it can be handed in alone.
"""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from .files import write_whole
from .shipped import Cell

MIME_TYPE = "application/vnd.mazelab.answer.v1+json"

Answer = dict[str, Any]  # question, choices, first, latest and first_is_right


def recorded_in(cells: Iterable[Cell]) -> Iterator[Answer]:
    for cell in cells:
        for output in cell.get("outputs", []):
            if MIME_TYPE in output.get("data", {}):
                yield output["data"][MIME_TYPE]


class Answers:
    """Those of the notebook that this kernel runs."""

    def __init__(self) -> None:
        # Jupyter says here which notebook it is. Some other editors do not.
        notebook = Path(os.getenv("JPY_SESSION_NAME") or "unnamed.ipynb")
        self._file = Path.cwd() / ".my_answers" / f"{notebook.stem}.json"
        self._saved = _read(Path.cwd() / notebook.name)

    def to(self, question: str) -> Answer | None:
        return (self._saved | _read(self._file)).get(question)

    def keep(self, answer: Answer) -> None:
        answers = _read(self._file) | {answer["question"]: answer}
        self._file.parent.mkdir(exist_ok=True)
        write_whole(self._file, json.dumps(list(answers.values()), indent=1).encode())


def _read(file: Path) -> dict[str, Answer]:
    """The questions that are answered in a notebook, or in one of our own files."""
    try:
        content = json.loads(file.read_bytes())
        answers = recorded_in(content["cells"]) if "cells" in content else content
        return {each["question"]: each for each in answers if each["first"] is not None}
    except (OSError, ValueError, LookupError, TypeError):
        return {}  # There is no such file yet. If it is damaged, the other one serves.
