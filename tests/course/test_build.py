"""The builder never hands an answer to the students."""

import shutil

import nbformat
import pytest
from build import STUDENTS, LessonError, exercises, for_students, without_magics
from controls import press, text
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import mazelab

CHOICES = '{"Oui": "Très secret.", "No": "Also secret."}'
STARTER = new_markdown_cell("```python\nx = ...\n```", metadata={"tags": ["starter"]})
SOLUTION = new_code_cell("x = 1\ny = 2", metadata={"tags": ["solution"]})


def slips(diff):
    return new_markdown_cell(f"```diff\n{diff}\n```", metadata={"tags": ["slips"]})


def students_code(source):
    return for_students(new_notebook(cells=[new_code_cell(source)])).cells[0].source


@pytest.mark.parametrize(
    "source",
    [
        f'card = question(\n    "Ça va?",\n    {CHOICES},\n    answer="Oui",\n)',
        f'card = question("Ça va?", {CHOICES}, answer="Oui")  # One line.',
        f'card = mazelab.question("Ça va?", {CHOICES}, reveal=True, answer="Oui")',
        f'é = 1; card = question(answer="Oui", choices={CHOICES}, prompt=f"{{é}}?")',
        f'%load_ext mazelab\nif 1:\n    card = question("?", {CHOICES}, answer="Oui")',
        f'%%watch\n_, card = [question("?", {CHOICES}, answer="No"), '
        f'question("?", {CHOICES}, answer="Oui")]',
    ],
)
def test_a_question_is_sealed_however_it_is_laid_out(source):
    sealed = students_code(source)
    assert "secret" not in sealed and "answer" not in sealed
    assert sealed.startswith("%") == source.startswith("%")
    names = {"mazelab": mazelab, "question": mazelab.question}
    exec(without_magics(sealed), names)
    press(names["card"], "Oui")
    assert "Right. Très secret." in text(names["card"])


@pytest.mark.parametrize(
    "source",
    [
        'question("?", choices, answer="Oui")',
        f'question("?", {CHOICES}, answer=right)',
        f'question("?", {CHOICES}, answer="Maybe")',
        f'question("?", {CHOICES}, **options)',
        "question(*arguments)",
        "from mazelab import question as ask",
        "ask = mazelab.question",
        f'getattr(mazelab, "question")("?", {CHOICES}, answer="Oui")',
        f'%time question("?", {CHOICES}, answer="Oui")',
        f'%time question("?", {CHOICES}, answer = "Oui")',
        f'question("?", {CHOICES}, answer="Oui"',
    ],
)
def test_a_question_that_cannot_be_sealed_stops_the_build(source):
    with pytest.raises(LessonError, match="Cell '"):
        students_code(source)


def test_an_exercise_goes_out_as_its_starter():
    worked = new_notebook(cells=[STARTER, SOLUTION, slips("-x = 1\n+x = 0\n y = 2")])
    (cell,) = for_students(worked).cells
    assert cell.source == cell.metadata.starter == "x = ..."
    assert cell.metadata.tags == ["exercise", "raises-exception"]
    assert [exercise.slips for exercise in exercises(worked)] == [["x = 0\ny = 2"]]


def test_slips_are_optional():
    worked = new_notebook(cells=[STARTER, SOLUTION])
    assert [cell.source for cell in for_students(worked).cells] == ["x = ..."]


def test_only_the_students_copy_lets_run_all_go_on_past_any_cell():
    live = new_code_cell("x", metadata={"tags": ["live"]})
    worked = new_notebook(cells=[new_markdown_cell("Text"), new_code_cell("x"), live])
    copied = [cell.metadata.get("tags") for cell in for_students(worked).cells]
    assert copied == [None, ["raises-exception"], ["live", "raises-exception"]]
    assert [cell.metadata.get("tags") for cell in worked.cells] == [
        None,
        None,
        ["live"],
    ]


@pytest.mark.full
@pytest.mark.parametrize("name", sorted(path.name for path in STUDENTS.glob("*.ipynb")))
def test_an_untouched_copy_runs_with_no_error_for_its_tags_to_hide(name, tmp_path):
    notebook = nbformat.read(shutil.copy(STUDENTS / name, tmp_path), as_version=4)
    NotebookClient(notebook, force_raise_errors=True).execute(cwd=tmp_path)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert all(cell.execution_count for cell in cells if cell.source)


@pytest.mark.parametrize(
    "cells",
    [
        [SOLUTION, slips("-x = 1")],
        [STARTER],
        [STARTER, new_code_cell("x = 1"), slips("-x = 1")],
        [STARTER, SOLUTION, slips("-x = 5")],
        [STARTER, SOLUTION, slips(" x = 1")],
    ],
)
def test_a_malformed_exercise_stops_the_build(cells):
    with pytest.raises(LessonError, match="Cell '"):
        for_students(new_notebook(cells=cells))
