"""The instructor's view of a folder of hand-ins."""

import re

import matplotlib.pyplot as plt
import nbformat
import pytest
from build import STUDENTS
from hand_ins import HandIns, student_of
from nbformat.v4 import new_output

from mazelab.answers import MIME_TYPE

LESSON = "01_recursive_thinking"


@pytest.mark.parametrize(
    "path, student",
    [
        (f"Student A/{LESSON}.ipynb", "Student A"),
        (f"Student A/week 1/{LESSON} (1).ipynb", "Student A"),
        (f"Student A_71_assignsubmission_file/{LESSON}.ipynb", "Student A_71"),
        (f"Student A_71_assignsubmission_file_{LESSON}.ipynb", "Student A_71"),
        (f"studenta_71_90001_{LESSON}.ipynb", "studenta_71"),
        ("studenta_LATE_71_90002_05_lab-1.ipynb", "studenta_71"),
        (f"Week 1_a71_attempt_2026-03-01-10-00-00_{LESSON}.ipynb", "a71"),
        (f"{LESSON}_studenta.ipynb", "studenta"),
        (f"student_7_{LESSON}.ipynb", "student_7"),
        ("download/studenta_71_90003_renamed.ipynb", "studenta_71"),
        ("studenta.ipynb", "studenta"),
    ],
)
def test_a_file_is_traced_to_its_student(path, student):
    assert student_of(tuple(path.split("/"))) == student


def hand_in(file, report, first):
    lesson = nbformat.read(STUDENTS / f"{LESSON}.ipynb", 4)
    (cell,) = [cell for cell in lesson.cells if cell.id == "way-down"]
    cell.source = "open('it ran', 'w')"
    answer = {"question": "Why?", "choices": ["Yes", "No", "$^$"], "first": first}
    answer["first_is_right"] = first == "Yes"
    data = {"text/plain": report, MIME_TYPE: answer}
    cell.outputs = [new_output("display_data", data)]
    file.parent.mkdir(exist_ok=True)
    nbformat.write(lesson, file)


def test_the_table_the_failures_and_the_chart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hand_in(tmp_path / f"A/{LESSON}.ipynb", "Passed. Good.", "Yes")
    hand_in(tmp_path / f"B&b/{LESSON}.ipynb", "Not yet. <b> (on line 3 of f).", "No")
    hand_in(
        tmp_path / f"C_1_222_{LESSON}.ipynb", "Not yet. <b> (on line 9 of f).", "No"
    )
    (tmp_path / "D.ipynb").write_text("not a notebook")
    work = HandIns(tmp_path)
    assert repr(work) == "Students who handed work in: 3. Not read: D.ipynb."

    rows = re.findall("<tr>(.*?)</tr>", work.table().data)[2:]
    texts = [" ".join(re.findall(">([^<]+)<", row)) for row in rows]
    assert texts == ["B&amp;b 0 ✗ · · ·", "C_1 0 ✗ · · ·", "A 1 ✓ · · ·"]
    (row,) = re.findall("<tr>(.*?)</tr>", work.failures().data)[1:]
    assert ">2<" in row and "Not yet. &lt;b&gt;." in row

    monkeypatch.setattr(plt, "show", lambda: plt.gcf().canvas.draw())
    work.chart()
    assert [bar.get_width() for bar in plt.gca().patches] == [1, 2, 0]
    plt.close("all")
    assert not (tmp_path / "it ran").exists()
