import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from mazelab import progress

STARTER = "check_value(1, 2)"


def lesson(exercises, **notes):
    cells = [new_code_cell("from mazelab import check_value")]
    for title, code in exercises.items():
        text = f"## Exercises\n\n### {title}\n\n```python\n# A comment\n```"
        cells += [new_markdown_cell(text)]
        cells += [new_code_cell(code, metadata={"tags": ["exercise"], **notes})]
    return new_notebook(cells=cells)


def statuses(folder):
    return {title: status for _, title, status in progress(folder).exercises}


def test_the_table_follows_what_really_happened(tmp_path):
    cases = {
        "right": ("check_value(2, 2)\n", "passed"),
        "a line after": ("check_value(2, 2)\nprint('hello')", "passed"),
        "wrong": ("check_value(3, 2)", "not yet"),
        "only woken": (STARTER, "untried"),
        "blank": ("check_value(..., 2)", "untried"),
        "raised": ("display(check_value(2, 2))\n1 / 0", "not yet"),
        "pretended": ("'Passed. Really.'", "not yet"),
        "cleared": ("check_value(2, 2)", "not yet"),
        "edited since": ("check_value(2, 2)", "not yet"),
    }
    notebook = lesson({title: cases[title][0] for title in cases}, starter=STARTER)
    NotebookClient(notebook, allow_errors=True).execute()
    notebook.cells[-3].outputs = []
    notebook.cells[-1].source = "check_value(4, 2)"
    notebook.cells.insert(3, new_code_cell("3", metadata=notebook.cells[2].metadata))
    nbformat.write(notebook, tmp_path / "07_later.ipynb")
    assert statuses(tmp_path) == {title: cases[title][1] for title in cases}
    assert "Passed 2 of 9" in repr(progress(tmp_path))


def test_a_lesson_saved_by_the_first_release_is_read(tmp_path):
    said = {"a": "Passed. 2 is right.", "b": "Too slow. It is.", "c": None}
    notebook = lesson(dict.fromkeys(said, STARTER))
    for cell, words in zip(notebook.cells[2::2], said.values(), strict=True):
        if words:
            data = {"text/plain": words, "text/html": f"<div>{words}</div>"}
            cell.outputs = [nbformat.v4.new_output("execute_result", data)]
    nbformat.write(notebook, tmp_path / "01.ipynb")
    assert statuses(tmp_path) == {"a": "passed", "b": "not yet", "c": "untried"}


def test_other_notebooks_do_no_harm_and_names_stay_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "No exercises" in repr(progress())
    broken = [b"", b"\xff\x00\x81", b"[]", b"{}", b'{"cells": [1]}', b"[" * 100_000]
    for n, content in enumerate(broken):
        (tmp_path / f"broken{n}.ipynb").write_bytes(content)
    (tmp_path / "broken.ipynb").mkdir()
    nbformat.write(new_notebook(cells=[new_code_cell("1")]), "foreign.ipynb")
    nbformat.write(lesson({"a < b": "..."}), "my #1 &.ipynb")
    table = progress()
    assert len(table.unreadable) == 7 and statuses(".") == {"a < b": "untried"}
    assert '"my%20%231%20%26.ipynb#a-%3C-b">a &lt; b<' in table._repr_html_()
    assert "Could not read broken3.ipynb" in table._repr_html_()
    with pytest.raises(NotADirectoryError, match="lessons"):
        progress("missing")
