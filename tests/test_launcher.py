import os
from pathlib import Path

import pytest
from jupyterlab.labapp import LabApp

from mazelab.__main__ import main

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
OURS = ("--LabApp.default_url", "--FileContentsManager")


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Run the command as an ordinary user, and return what JupyterLab is given."""
    given = []
    monkeypatch.setattr(LabApp, "launch_instance", given.append)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(os, "geteuid", lambda: 1000, raising=False)

    def launch(*arguments, inside="."):
        monkeypatch.chdir(tmp_path / inside)
        main(list(arguments))
        if given:
            return [word for word in given.pop() if not word.startswith(OURS)]

    return launch


def names(folder):
    return {file.relative_to(folder).as_posix() for file in folder.rglob("*.*")}


def test_students_get_the_lessons_and_jupyter_keeps_its_defaults(launch, tmp_path):
    folder = tmp_path / "mazelab-lessons"
    assert launch() == [str(folder)]
    assert names(folder) == {path.name for path in NOTEBOOKS.glob("[0-9]*.ipynb")}
    assert len(names(folder)) >= 7


def test_copy_only_starts_nothing(launch, tmp_path):
    assert launch("--copy-only", "hub") is None
    assert "05_lab.ipynb" in names(tmp_path / "hub")


@pytest.mark.parametrize("inside", ["mine", "mine/solutions", "mine/notes/old"])
def test_from_inside_a_lessons_folder_it_opens_that_folder(launch, tmp_path, inside):
    launch("mine", "--instructor")
    (tmp_path / "mine/notes/old").mkdir(parents=True)
    (tmp_path / "mine/05_lab.ipynb").unlink()
    assert launch(inside=inside) == [str(tmp_path / "mine")]
    assert not list(tmp_path.rglob("mazelab-lessons"))


def test_a_stray_lesson_does_not_hide_the_usual_folder(launch, tmp_path):
    usual = launch()
    (tmp_path / "00_start_here.ipynb").touch()
    assert launch() == usual


def test_instructors_also_get_the_lecture_and_the_solutions(launch, tmp_path):
    launch("--instructor", "class")
    assert {"lecture.ipynb", "solutions/05_lab.ipynb"} <= names(tmp_path / "class")


def test_work_is_never_overwritten_and_a_deleted_lesson_comes_back(launch, tmp_path):
    launch("mine")
    (tmp_path / "mine/05_lab.ipynb").write_text("my work")
    (tmp_path / "mine/02_infinite_loop.ipynb").unlink()
    launch("mine")
    assert (tmp_path / "mine/05_lab.ipynb").read_text() == "my work"
    assert (tmp_path / "mine/02_infinite_loop.ipynb").exists()


@pytest.mark.parametrize("options", [["--port", "9"], ["--port=9"], ["--no-browser"]])
def test_options_go_to_jupyterlab_from_either_side(launch, tmp_path, options):
    expected = [str(tmp_path / "a b"), *options]
    assert launch("a b", *options) == launch(*options, "a b") == expected


def test_root_gets_a_warning(launch, monkeypatch, capsys):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    assert launch()[1:] == ["--allow-root"]
    assert "running as root" in capsys.readouterr().err


def test_a_bad_folder_is_explained(launch, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Name another folder"):
        launch("file")
    with pytest.raises(SystemExit, match="quotes"):
        launch("my", "lessons")
