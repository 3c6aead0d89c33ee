"""Corrections reach a student's copy of any release, and none of their work is lost."""

import json
import random
import subprocess
import sys
import zipfile

import nbformat
import pytest
from build import STUDENTS
from course import EXERCISES
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from mazelab import progress, shipped, updates
from mazelab.__main__ import main
from mazelab.answers import MIME_TYPE, recorded_in

RELEASES = "4c20ef3", "39e8d85"
LAB = "05_lab.ipynb"


def git(*arguments):
    try:
        return subprocess.check_output(["git", *arguments], cwd=STUDENTS)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("This copy of the project has no git history.")


def copy_release(release, folder):
    for name in git("ls-tree", "--name-only", release, ".").decode().split():
        if name[0].isdigit():
            (folder / name).write_bytes(git("show", f"{release}:./{name}"))
    return sorted(folder.glob("*.ipynb"))


def launch(folder, *options):
    main([str(folder), "--copy-only", *options])


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_the_fingerprints_of_todays_notebooks_are_noted():
    lessons = shipped.read()
    for file in [*STUDENTS.glob("*.ipynb"), *STUDENTS.glob("solutions/*.ipynb")]:
        version = shipped.version_of(nbformat.read(file, 4).cells)
        assert version in lessons[file.relative_to(STUDENTS).as_posix()]["versions"]


@pytest.mark.parametrize("release", RELEASES)
def test_a_lesson_that_was_only_run_is_replaced(release, tmp_path):
    files = copy_release(release, tmp_path)
    assert {each.status for each in progress(tmp_path).exercises} == {"untried"}
    for file in files:
        lesson = nbformat.read(file, 4)
        for cell in lesson.cells:
            if cell.cell_type == "code":
                cell.outputs = [new_output("stream", text="it ran")]
        lesson.cells.append(new_code_cell())  # Shift+Enter adds this at the end.
        nbformat.write(lesson, file)
    assert {each.status for each in progress(tmp_path).exercises} == {"untried"}
    launch(tmp_path)
    assert all(f.read_bytes() == (STUDENTS / f.name).read_bytes() for f in files)


def work_in(lesson, chance):
    """Edit, add, copy, move and delete cells. Return those that are now theirs."""
    cells, theirs = lesson.cells, []
    for n in range(chance.randint(1, 12)):
        place, deed = chance.randrange(len(cells)), chance.choice("eeaacmd")
        if deed == "e" and cells[place] not in theirs:
            cells[place].source += f"\n# Mine, ü {n}"
            theirs.append(cells[place])
        elif deed in "eac":
            make = chance.choice([new_code_cell, new_markdown_cell])
            theirs.append(make(cells[place].source if deed == "c" else f"added {n}"))
            cells.insert(place, theirs[-1])
        elif deed == "m":
            cells.insert(chance.randrange(len(cells)), cells.pop(place))
        elif cells[place] not in theirs and len(cells) > 2:
            del cells[place]
    theirs.append(new_code_cell("last"))
    cells.append(theirs[-1])
    return [(cell.cell_type, cell.source) for cell in theirs]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("release", RELEASES)
def test_an_update_carries_over_every_cell_of_the_students(
    release, seed, tmp_path, capsys
):
    chance, work = random.Random(seed), {}
    for file in copy_release(release, tmp_path):
        lesson = nbformat.read(file, 4)
        work[file] = work_in(lesson, chance)
        nbformat.write(lesson, file)
    before = contents(tmp_path)

    launch(tmp_path)
    assert all(file.read_bytes() == before[file] for file in work)
    assert capsys.readouterr().out.count("mazelab --update") == len(work)

    launch(tmp_path, "--update")
    for file, theirs in work.items():
        lesson = json.loads(file.read_bytes())
        nbformat.validate(lesson)
        cells = nbformat.read(file, 4).cells
        now = [(cell.cell_type, cell.source) for cell in cells]
        assert all(now.count(each) >= theirs.count(each) for each in theirs)
        for new in nbformat.read(STUDENTS / file.name, 4).cells:
            (cell,) = [cell for cell in cells if cell.id == new.id]
            assert cell.source == new.source or (cell.cell_type, cell.source) in theirs
        assert all(
            each in theirs
            for each, c in zip(now, cells, strict=True)
            if len(c.id) == 36
        )
    assert set(contents(tmp_path / "old_copies").values()) == {before[f] for f in work}
    assert len(progress(tmp_path).exercises) >= len(EXERCISES)

    capsys.readouterr()
    after = contents(tmp_path)
    launch(tmp_path, "--update")
    assert contents(tmp_path) == after and "newer" not in capsys.readouterr().out


def solved_lab(folder, release):
    copy_release(release, folder)
    lesson = nbformat.read(folder / LAB, 4)
    (cell,) = [cell for cell in lesson.cells if cell.id == "walker"]
    cell.source = EXERCISES["walker"][1].solution
    cell.outputs = [
        new_output("execute_result", {"text/plain": "Passed. It is right."})
    ]
    (cell,) = [cell for cell in lesson.cells if "\nquestion(" in cell.source]
    answer = {"question": "?", "first": "True", "latest": "False"}
    cell.outputs = [new_output("display_data", {MIME_TYPE: answer})]
    nbformat.write(lesson, folder / LAB)


@pytest.mark.parametrize("release", RELEASES)
def test_a_pass_and_an_answer_are_still_there_and_count_once(release, tmp_path):
    solved_lab(tmp_path, release)
    launch(tmp_path, "--update")
    statuses = [each.status for each in progress(tmp_path).exercises]
    assert (len(statuses), statuses.count("passed")) == (len(EXERCISES), 1)
    (answer,) = recorded_in(json.loads((tmp_path / LAB).read_bytes())["cells"])
    assert answer["first"] == "True"


@pytest.mark.parametrize("writes", [0, 1])
def test_an_interruption_loses_nothing(writes, tmp_path, monkeypatch):
    launch(tmp_path)
    solved_lab(tmp_path, "39e8d85")
    launch(tmp_path)
    before, done, write = (tmp_path / LAB).read_bytes(), [], updates.write_whole

    def write_a_little(*arguments):
        if len(done) == writes:
            raise KeyboardInterrupt
        done.append(write(*arguments))

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(updates, "write_whole", write_a_little)
        launch(tmp_path, "--update")
    assert (tmp_path / LAB).read_bytes() == before
    launch(tmp_path, "--update")
    assert "def search(cell)" in (tmp_path / LAB).read_text("utf-8")


@pytest.mark.full
def test_neither_the_edition_nor_a_wheel_holds_what_it_should_not(tmp_path):
    def wheel_of(project):
        command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d"]
        subprocess.run(
            [*command, tmp_path / project.name / "dist"], cwd=project, check=True
        )
        return zipfile.ZipFile(next((tmp_path / project.name).glob("dist/*.whl")))

    names = wheel_of(STUDENTS.parent).namelist()
    assert "mazelab/notebooks/lecture.ipynb" in names
    assert not [name for name in names if "homework" in name]

    edition = tmp_path / "edition"
    subprocess.run([sys.executable, STUDENTS / "edition.py", edition], check=True)
    notebooks = {file.name for file in edition.rglob("*.ipynb")}
    assert notebooks == {file.name for file in STUDENTS.glob("[0-9]*.ipynb")}
    text = b"".join(contents(edition).values())
    assert b"digit_sum" not in text and b"Slips that" not in text

    wheel_of(edition).extractall(tmp_path / "installed")
    command = [sys.executable, "-m", "mazelab", "--copy-only", "../mine"]
    subprocess.run(command, cwd=tmp_path / "installed", check=True)
    assert {file.name for file in (tmp_path / "mine").iterdir()} == notebooks
