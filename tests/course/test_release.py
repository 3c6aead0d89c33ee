"""Students' copies of the lessons are never updated, so old ones must keep working."""

import contextlib
import subprocess

import matplotlib.pyplot as plt
import nbformat
import pytest
from build import SOLUTIONS
from course import run_cell

RELEASE = "4c20ef3"
VERDICTS = "Passed.", "Not yet.", "Too slow.", "Not written yet."
NAMES = [
    "00_start_here",
    "01_recursive_thinking",
    "02_infinite_loop",
    "03_backtracking",
    "04_rolling_ball",
    "05_lab",
    "06_beyond_recursion",
    "lecture",
]


def released(path):
    command = ["git", "show", f"{RELEASE}:notebooks/{path}.ipynb"]
    with contextlib.suppress(OSError, subprocess.CalledProcessError):
        return nbformat.reads(subprocess.check_output(command, cwd=SOLUTIONS), 4).cells
    pytest.skip("This copy of the project has no git history.")


def verdicts_in(texts):
    return [start for text in texts for start in VERDICTS if text.startswith(start)]


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_released_lesson_runs_with_the_same_verdicts(name, tmp_path, monkeypatch):
    assert (SOLUTIONS / f"{name}.ipynb").exists()
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for cell in released(f"solutions/{name}"):
        if cell.cell_type == "code":
            value = run_cell(cell.source, names)
            saved = [out.get("data", {}).get("text/plain", "") for out in cell.outputs]
            assert verdicts_in([repr(value)]) == verdicts_in(saved), cell.source
    for cell in released(name):
        if cell.cell_type == "code" and "sealed=" in cell.source:
            assert run_cell(cell.source, names).children
    plt.close("all")
