"""Run the worked notebooks, save their outputs, and derive the students' copies.

    python notebooks/build.py                every notebook
    python notebooks/build.py 02 lecture     those whose names start like this

docs/development.md explains the cell tags.
"""

import ast
import base64
import copy
import io
import json
import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from PIL import Image

from mazelab.widgets.question import seal

STUDENTS = Path(__file__).parent
SOLUTIONS = STUDENTS / "solutions"
VIEW = "application/vnd.jupyter.widget-view+json"
STATE = "application/vnd.jupyter.widget-state+json"
STILL_HEIGHT = 330


def for_students(worked: NotebookNode) -> NotebookNode:
    """A copy with starter code in place of solutions, and no answers or outputs."""
    notebook = copy.deepcopy(worked)
    cells, notebook.cells, starter = notebook.cells, [], None
    for cell in cells:
        tags = cell.metadata.get("tags", [])
        if "starter" in tags:
            (starter,) = re.findall(r"```python\n(.*?)\n```", cell.source, re.DOTALL)
            continue
        if "solution" in tags:
            if cell.cell_type == "markdown":
                continue
            if starter is None:
                raise ValueError(f"Put a 'starter' cell before the cell {cell.id!r}.")
            cell.source, cell.metadata.tags, starter = starter, ["exercise"], None
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
            cell.source = with_answer_sealed(cell.source)
        notebook.cells.append(cell)
    return notebook


def with_answer_sealed(source: str) -> str:
    """Folding a question is not enough to hide its answer: one click unfolds it."""
    match ast.parse(source).body:
        case [ast.Expr(ast.Call(ast.Name("question"), [_, choices], [answer, *_]))]:
            feedback, lines = ast.literal_eval(choices), source.splitlines()
            sealed = seal(feedback, ast.literal_eval(answer.value))
            hidden = [
                "[",
                *(f"    {json.dumps(c, ensure_ascii=False)}," for c in feedback),
                "],",
                "# The answer is scrambled, so that you do not see it by accident.",
                'sealed="""',
                *textwrap.wrap(sealed, 80),
                '""",',
            ]
            lines[choices.lineno - 1 : answer.end_lineno] = [f"    {x}" for x in hidden]
            return "\n".join(lines)
    return source


def run(notebook: NotebookNode) -> None:
    """Fill in the outputs. A widget is dead without a kernel, so save a still."""
    NotebookClient(notebook, record_timing=False, coalesce_streams=True).execute()
    widgets = notebook.metadata.pop("widgets", {}).get(STATE, {}).get("state", {})
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if view := output.get("data", {}).pop(VIEW, None):
                if images := list(images_in(view["model_id"], widgets)):
                    output.data["image/png"] = side_by_side(images)


def images_in(model_id: str, widgets: dict[str, Any]) -> Iterator[Image.Image]:
    widget = widgets[model_id]
    if widget["model_name"] == "ImageModel":
        for buffer in widget.get("buffers", []):
            if buffer["data"]:
                yield Image.open(io.BytesIO(base64.b64decode(buffer["data"])))
    for child in widget["state"].get("children", []):
        yield from images_in(child.removeprefix("IPY_MODEL_"), widgets)


def side_by_side(images: list[Image.Image]) -> str:
    widths = [image.width * STILL_HEIGHT // image.height for image in images]
    still, file = Image.new("RGB", (sum(widths), STILL_HEIGHT)), io.BytesIO()
    for n, image in enumerate(images):
        scaled = image.convert("RGB").resize((widths[n], STILL_HEIGHT))
        still.paste(scaled, (sum(widths[:n]), 0))
    still.save(file, "png")
    return base64.b64encode(file.getvalue()).decode()


def main(prefixes: list[str]) -> None:
    paths = sorted(SOLUTIONS.glob("*.ipynb"))
    chosen = [path for path in paths if path.name.startswith(tuple(prefixes or [""]))]
    if not chosen:
        sys.exit(f"No such notebook. Choose from: {', '.join(p.stem for p in paths)}")
    for path in chosen:
        print(path.name, flush=True)
        worked = nbformat.read(path, as_version=4)
        run(worked)
        students = for_students(worked)
        nbformat.write(worked, path)
        nbformat.write(students, STUDENTS / path.name)


if __name__ == "__main__":
    main(sys.argv[1:])
