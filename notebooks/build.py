"""Run the worked notebooks, save their outputs, and derive the students' copies.

    python notebooks/build.py                every notebook
    python notebooks/build.py 02 lecture     those whose names start like this

docs/adapting.md explains the cell tags.
"""

import ast
import copy
import json
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from mazelab import shipped
from mazelab.widgets.question import seal

STUDENTS = Path(__file__).parent
SOLUTIONS = STUDENTS / "solutions"
VIEW = "application/vnd.jupyter.widget-view+json"


class LessonError(ValueError):
    """A worked notebook from which no safe copy can be made."""


def for_students(worked: NotebookNode, *, sealed: bool = True) -> NotebookNode:
    """A copy with starter code in place of solutions, and no answers or outputs."""
    notebook = copy.deepcopy(worked)
    starters = {exercise.id: exercise.starter for exercise in exercises(worked)}
    for cell in notebook.cells:
        if cell.id in starters:
            cell.metadata.tags = ["exercise"]
            cell.source = starters[cell.id]
    notebook.cells = [cell for cell in notebook.cells if not role(cell)]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
            cell.metadata.pop("execution", None)
            # Any cell can fail after an unfinished exercise, or after the lecture's
            # live slide. Run All goes on past an error in a cell with this tag.
            tags = cell.metadata.get("tags", [])
            if "raises-exception" not in tags:
                cell.metadata.tags = [*tags, "raises-exception"]
            if sealed and (source := with_answers_sealed(cell)) != cell.source:
                cell.source = source
                if cell.metadata.get("jupyter", {}).get("source_hidden"):
                    cell.metadata.editable = False  # A stray key cannot break it.
        if cell.id in starters:
            cell.metadata.starter = cell.source  # So progress() knows an untried one.
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    if any("sealed=" in cell.source for cell in code):
        # Wake up runs as far as the cell that ran last. In a new copy, that must not
        # be past a question, so the first cell seems to have run, long ago.
        code[0].metadata.execution = {"iopub.status.busy": "2000-01-01T00:00:00Z"}
    notebook.metadata.mazelab = {"version": shipped.version_of(notebook.cells)}
    return notebook


def role(cell: NotebookNode) -> str:
    """The tag that keeps a cell from the students, if it has one."""
    tags = cell.metadata.get("tags", [])
    return next((tag for tag in ("starter", "solution", "slips") if tag in tags), "")


class Exercise(NamedTuple):
    id: str
    starter: str
    solution: str
    slips: list[str]  # The solution again, with one plausible mistake in each.


def exercises(worked: NotebookNode) -> Iterator[Exercise]:
    """An exercise is its starter, its solution and, if it has any, its slips."""
    cells = list(worked.cells)
    while cells:
        cell = cells.pop(0)
        if not role(cell) or (role(cell), cell.cell_type) == ("solution", "markdown"):
            continue
        if role(cell) != "starter" or not cells or role(cells[0]) != "solution":
            raise LessonError(
                f"Cell {cell.id!r}: an exercise is a cell tagged 'starter', then one "
                "tagged 'solution', and then perhaps one tagged 'slips'."
            )
        starters, solution = fenced("python", cell), cells.pop(0)
        has_slips = bool(cells) and role(cells[0]) == "slips"
        diffs = fenced("diff", cells.pop(0)) if has_slips else []
        if (
            len(starters) != 1
            or solution.cell_type != "code"
            or has_slips != bool(diffs)
        ):
            raise LessonError(
                f"Cell {solution.id!r}: a solution is a code cell. Its starter has "
                "one ```python block, and any slips have at least one ```diff block."
            )
        wrong = [patched(solution, diff) for diff in diffs]
        yield Exercise(solution.id, starters[0], solution.source, wrong)


def fenced(language: str, cell: NotebookNode) -> list[str]:
    return re.findall(f"```{language}\n(.*?)\n```", cell.source, re.DOTALL)


def patched(cell: NotebookNode, diff: str) -> str:
    """The cell's code, with the diff's - lines taken out and its + lines put in."""
    lines, source = diff.splitlines(), f"\n{cell.source}\n"
    old, new = (
        "\n" + "".join(f"{line[1:]}\n" for line in lines if not line.startswith(sign))
        for sign in "+-"
    )
    if old == new or source.count(old) != 1:
        raise LessonError(
            f"Cell {cell.id!r}: this slip must change the solution, and its lines "
            f"must match in just one place.\n{diff}"
        )
    return source.replace(old, new).strip()


def without_magics(source: str) -> str:
    """Plain Python, with every other line still in its place."""
    return re.sub(r"(?m)^( *)(%%?[a-z]|!\w).*", r"\1pass", source)


def with_answers_sealed(cell: NotebookNode) -> str:
    """Folding a question is not enough to hide its answer: one click unfolds it.

    Each question becomes one long line, so that its code stays out of the way.
    """
    lines = cell.source.encode().split(b"\n")  # ast counts columns in bytes.
    try:
        nodes = list(ast.walk(ast.parse(without_magics(cell.source))))
        calls = [n for n in nodes if isinstance(n, ast.Call) and is_question(n.func)]
        for call in sorted(calls, key=lambda c: (c.lineno, c.col_offset), reverse=True):
            first, last = call.lineno - 1, call.end_lineno or call.lineno
            before = lines[first][: call.col_offset]
            after = lines[last - 1][call.end_col_offset :]
            lines[first:last] = [before + sealed_call(call).encode() + after]
        source = b"\n".join(lines).decode()
        renamed = any(isinstance(n, ast.alias) and is_renamed(n) for n in nodes)
        passed_on = sum(map(is_question, nodes)) > len(calls)
        if renamed or passed_on or re.search(r"[,(]\s*answer\s*=(?!=)", source):
            raise ValueError("it is not called directly, by its own name")
    except SyntaxError as error:
        raise LessonError(f"Cell {cell.id!r} is not Python: {error}.") from None
    except ValueError as error:
        raise LessonError(
            f"Cell {cell.id!r}: a question cannot be sealed, because {error}. "
            'Write question("...", {"choice": "feedback"}, answer="choice").'
        ) from None
    return source


def is_question(node: ast.AST) -> bool:
    return "question" in (getattr(node, "id", None), getattr(node, "attr", None))


def is_renamed(alias: ast.alias) -> bool:
    return alias.name == "question" and alias.asname is not None


def sealed_call(call: ast.Call) -> str:
    given = dict(zip(["prompt", "choices"], call.args, strict=False))
    given |= {keyword.arg or "**": keyword.value for keyword in call.keywords}
    try:
        prompt = ast.unparse(given.pop("prompt"))
        feedback = ast.literal_eval(given.pop("choices"))
        hidden = seal(feedback, ast.literal_eval(given.pop("answer")))
    except (KeyError, ValueError, TypeError, AttributeError):
        raise ValueError("its choices and its answer are not written out") from None
    if "**" in given:
        raise ValueError("some of its keywords are not written out")
    more = "".join(f", {name}={ast.unparse(value)}" for name, value in given.items())
    name = ast.unparse(call.func)
    return f"{name}({prompt}, {list(feedback)}{more}, sealed={hidden!r})"


def run(notebook: NotebookNode) -> None:
    """Fill in the outputs. A widget is dead without a kernel, so save a still."""
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)  # The times of the author's own runs.
    client = NotebookClient(notebook, record_timing=False, coalesce_streams=True)
    client.reset_execution_trackers()
    with TemporaryDirectory() as folder:  # Like a new student's, and soon gone.
        for file in STUDENTS.glob("[0-9]*.ipynb"):
            shutil.copy(file, folder)
        shutil.copy(STUDENTS / "stills.py", folder)
        with client.setup_kernel(cwd=folder):
            for index, cell in enumerate(notebook.cells):
                client.execute_cell(cell, index)
            stills = stills_of(client, notebook)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            view = output.get("data", {}).pop(VIEW, None)
            if view and stills[view["model_id"]]:
                output.data["image/png"] = stills[view["model_id"]]


def failed_solutions(notebook: NotebookNode) -> list[str]:
    solutions = [cell for cell in notebook.cells if role(cell) == "solution"]
    outputs = [output for cell in solutions for output in cell.get("outputs", [])]
    texts = [output.get("data", {}).get("text/plain", "") for output in outputs]
    return [t for t in texts if t.startswith(("Not yet.", "Too slow.", "Not written"))]


def stills_of(client: NotebookClient, notebook: NotebookNode) -> dict[str, str]:
    """Ask the kernel for a picture of each widget that the notebook shows."""
    keeps_its_step = {}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if view := output.get("data", {}).get(VIEW):
                keeps_its_step[view["model_id"]] = "step=" in cell.source
    code = f"import stills; stills.print_all({keeps_its_step})"
    notebook.cells.append(nbformat.v4.new_code_cell(code))
    client.execute_cell(notebook.cells[-1], len(notebook.cells) - 1)
    return json.loads(notebook.cells.pop().outputs[-1].text)


def note_as_shipped(name: str, notebook: NotebookNode) -> None:
    """Add its fingerprints, so that a later update knows what a student changed."""
    lessons = shipped.read()
    lesson = lessons.setdefault(name, {"versions": []})
    lesson["versions"] = sorted(
        {*lesson["versions"], shipped.version_of(notebook.cells)}
    )
    if not name.startswith("solutions/"):
        cells = lesson.setdefault("cells", {})
        for cell in notebook.cells:
            marks = {*cells.get(cell.id, []), shipped.fingerprint(cell.source)}
            cells[cell.id] = sorted(marks)
    text = json.dumps(lessons, indent=1, sort_keys=True)
    text = re.sub(r"\[[^]]*\]", lambda found: " ".join(found[0].split()), text)
    shipped.FILE.write_text(f"{text}\n", "utf-8")  # One line for each list.


def main(prefixes: list[str]) -> None:
    paths = sorted(SOLUTIONS.glob("*.ipynb"))
    chosen = paths
    if prefixes:
        chosen = [path for path in paths if path.name.startswith(tuple(prefixes))]
    if not chosen:
        sys.exit(f"No such notebook. Choose from: {', '.join(p.stem for p in paths)}")
    for path in chosen:
        print(path.name, flush=True)
        worked = nbformat.read(path, as_version=4)
        try:
            # Only lessons go to students. The lecture keeps its answers readable.
            students = for_students(worked, sealed=path.name[0].isdigit())
        except LessonError as error:
            sys.exit(f"{path.name}: {error}")
        run(worked)
        if failed := failed_solutions(worked):
            sys.exit(f"{path.name}: a solution fails its check. {failed[0]}")
        students.metadata.update(worked.metadata)
        nbformat.write(worked, path)
        nbformat.write(students, STUDENTS / path.name)
        note_as_shipped(path.name, students)
        note_as_shipped(f"solutions/{path.name}", worked)


if __name__ == "__main__":
    main(sys.argv[1:])
