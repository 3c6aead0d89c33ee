import os

import pytest
from jupyterlab.labapp import LabApp

from mazelab.__main__ import main


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Run the command as an ordinary user, and return what JupyterLab is given."""
    given = []
    monkeypatch.setattr(LabApp, "launch_instance", given.append)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(os, "geteuid", lambda: 1000, raising=False)

    def launch(*arguments):
        monkeypatch.chdir(tmp_path)
        main(list(arguments))
        return given.pop()

    return launch


def names(folder):
    return {file.relative_to(folder).as_posix() for file in folder.rglob("*.*")}


def test_students_get_the_lessons_and_jupyter_keeps_its_defaults(launch, tmp_path):
    folder = tmp_path / "mazelab-lessons"
    assert launch() == [str(folder / "00_start_here.ipynb")]
    assert sorted(name[:3] for name in names(folder)) == [f"0{n}_" for n in range(7)]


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
    expected = [str(tmp_path / "a b" / "00_start_here.ipynb"), *options]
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
