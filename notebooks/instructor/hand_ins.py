"""Read a folder of handed-in lessons. None of their code is run."""

import json
import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import HTML

from mazelab.answers import recorded_in
from mazelab.checks.progress import exercises_in, status
from mazelab.checks.report import GRAY, GREEN, RED
from mazelab.shipped import Cell
from mazelab.updates import OLD_COPIES

LESSONS = Path(__file__).resolve().parents[1]
SIGNS = {"passed": ("✓", GREEN), "not yet": ("✗", RED), "untried": ("·", GRAY)}
# How course systems begin a file's name. The groups are the student.
SYSTEMS = [
    r"(.+_\d+)_assignsubmission_",  # Moodle
    r".*_([^_]+)_attempt_\d",  # Blackboard
    r"([^_]+)(?:_LATE)?(_\d+)_\d{3,}_",  # Canvas
]
LEFT = 'style="text-align: left"'


class HandIns:
    """Each student has a folder, or else files that are named for them."""

    def __init__(self, folder: str | Path) -> None:
        folder = Path(folder).expanduser()
        if not folder.is_dir():
            raise NotADirectoryError(
                f"{folder.resolve()} is not a folder. Name the one with the hand-ins."
            )
        self.students: set[str] = set()
        self.tries: dict[tuple[str, str], dict[str, Cell]] = defaultdict(dict)
        self.answers: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
        self.unread: list[str] = []
        for file in sorted(folder.rglob("*")):
            parts = file.relative_to(folder).parts
            is_hidden = any(p.startswith((".", "__MACOSX", OLD_COPIES)) for p in parts)
            if file.is_file() and file.suffix != ".txt" and not is_hidden:
                try:
                    self._add(student_of(parts), json.loads(file.read_bytes())["cells"])
                except Exception:  # One odd file must not hide the rest of the class.
                    self.unread.append("/".join(parts))

    def _add(self, student: str, cells: list[Cell]) -> None:
        texts = ("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
        titles = [text[2:].partition("\n")[0] for text in texts if text[:2] == "# "]
        lesson = next((title for title in titles if title in TITLES), titles[0])
        self.students.add(student)
        for title, cell in exercises_in(cells):
            tries = self.tries[lesson, title]
            both = [cell, tries.get(student, cell)]  # It may be handed in twice.
            tries[student] = min(both, key=lambda each: [*SIGNS].index(status(each)))
        for answer in recorded_in(cells):
            if answer["first"] is not None:
                self.answers[lesson, answer["question"]].setdefault(student, answer)

    def __repr__(self) -> str:
        unread = f" Not read: {', '.join(self.unread)}." if self.unread else ""
        return f"Students who handed work in: {len(self.students)}.{unread}"

    def table(self) -> HTML:
        """Students by exercises. Those who have passed the fewest come first."""
        exercises = sorted(self.tries, key=lambda key: place_of(key[0]))
        lessons = Counter(lesson for lesson, _ in exercises)
        heads = [
            f'<th colspan="{n}" {LEFT}>{escape(lesson)}</th>'
            for lesson, n in lessons.items()
        ]
        numbers = [
            f'<th title="{escape(title)}">{escape(short(title))}</th>'
            for _, title in exercises
        ]
        rows = ["<th></th><th></th>" + "".join(heads)]
        rows.append(f"<th {LEFT}>Student</th><th>Passed</th>" + "".join(numbers))
        for student in sorted(self.students, key=lambda s: (self._passed(s), s)):
            row = f"<td {LEFT}>{escape(student)}</td><td>{self._passed(student)}</td>"
            for exercise in exercises:
                row += box(self.tries[exercise].get(student))
            rows.append(row)
        return as_table(rows)

    def _passed(self, student: str) -> int:
        cells = (tries[student] for tries in self.tries.values() if student in tries)
        return sum(status(cell) == "passed" for cell in cells)

    def failures(self, most: int = 10) -> HTML:
        """What the saved reports say most often, and to whom."""
        who = defaultdict(list)
        for (lesson, title), tries in self.tries.items():
            for student, cell in tries.items():
                if status(cell) == "not yet":
                    who[f"{lesson}, {title}", what_went_wrong(cell)].append(student)
        titles = "Students", "Exercise", "What they were told", "Who"
        rows = ["".join(f"<th {LEFT}>{title}</th>" for title in titles)]
        for key in sorted(who, key=lambda key: -len(who[key]))[:most]:
            texts = str(len(who[key])), *key, ", ".join(who[key])
            rows.append("".join(f"<td {LEFT}>{escape(text)}</td>" for text in texts))
        return as_table(rows)

    def chart(self) -> None:
        """The first answers to each question, with the hardest question on top."""
        if not self.answers:
            print("These notebooks hold no answers to questions.")

        def share_right(key: tuple[str, str]) -> float:
            answers = self.answers[key].values()
            return sum(answer["first_is_right"] for answer in answers) / len(answers)

        for key in sorted(self.answers, key=share_right):
            with plt.rc_context({"text.parse_math": False}):
                draw(
                    ": ".join(key), list(self.answers[key].values()), len(self.students)
                )
                plt.show()


def draw(title: str, answers: list[dict[str, Any]], students: int) -> None:
    counts = Counter(dict.fromkeys(answers[0]["choices"], 0))
    counts.update(answer["first"] for answer in answers)
    right = {answer["first"] for answer in answers if answer["first_is_right"]}
    labels = [f"{choice} ✓" if choice in right else choice for choice in counts]
    _, ax = plt.subplots(figsize=(6, 0.3 * len(counts)))
    colors = [GREEN if choice in right else GRAY for choice in counts]
    ax.bar_label(ax.barh(labels, list(counts.values()), color=colors), padding=3)
    ax.set(xlim=(0, 1.1 * students), xticks=[])
    ax.set_title(textwrap.fill(title.replace("`", ""), 80), loc="left", size=10)
    ax.invert_yaxis()
    ax.spines[["top", "right", "bottom"]].set_visible(False)


def student_of(parts: tuple[str, ...]) -> str:
    """As a course system names them, or a file's top folder, or else its own name."""
    for part in parts:
        for system in SYSTEMS:
            if found := re.match(system, part):
                return "".join(found.groups())
    if len(parts) > 1:
        return parts[0]
    name = Path(parts[0]).stem
    for lesson in FILES:
        before, is_there, after = name.partition(lesson.stem)
        if is_there:
            return before.strip("_- ") or after.strip("_- ") or name
    return name


def what_went_wrong(cell: Cell) -> str:
    for output in cell.get("outputs", []):
        if output["output_type"] == "error":
            return f"The cell raised {output['ename']}."
        text = "".join(output.get("data", {}).get("text/plain", ""))
        if text.startswith(("Not yet.", "Too slow.")):
            # Line numbers differ between students who made the same mistake.
            return re.sub(r" \(on line .*?\)| on line \d+", "", text)
    return "The cell was changed, and not run again."


def box(cell: Cell | None) -> str:
    if cell is None:
        return '<td title="not handed in"></td>'
    sign, color = SIGNS[status(cell)]
    return f'<td title="{status(cell)}" style="background: {color}40">{sign}</td>'


def short(title: str) -> str:
    number = re.match(r"Exercise (\w+)", title)
    return number[1] if number else title


def place_of(lesson: str) -> tuple[int, str]:
    return (TITLES.index(lesson) if lesson in TITLES else len(TITLES)), lesson


def as_table(rows: list[str]) -> HTML:
    return HTML(f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>")


def titles_of(files: list[Path]) -> Iterator[str]:
    for file in files:
        first = json.loads(file.read_bytes())["cells"][0]
        yield "".join(first["source"]).removeprefix("# ").partition("\n")[0]


FILES = sorted(LESSONS.glob("[0-9]*.ipynb"))
TITLES = list(titles_of(FILES))
