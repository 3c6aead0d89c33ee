"""A student need not update a lesson, so the old ones must keep working."""

import subprocess

import matplotlib.pyplot as plt
import nbformat
import pytest
from build import SOLUTIONS
from course import run_cell

VERDICTS = "Passed.", "Not yet.", "Too slow.", "Not written yet."
FIRST_LESSONS = [
    "00_start_here",
    "01_recursive_thinking",
    "02_infinite_loop",
    "03_backtracking",
    "04_rolling_ball",
    "05_lab",
    "06_beyond_recursion",
    "lecture",
]
ADDED_LATER = ["00_warm_up", "07_undoing_choices", "08_remembering_answers"]
RELEASES = {"4c20ef3": FIRST_LESSONS, "39e8d85": FIRST_LESSONS + ADDED_LATER}


def code_cells(release, path):
    command = ["git", "show", f"{release}:notebooks/{path}.ipynb"]
    try:
        text = subprocess.check_output(command, cwd=SOLUTIONS)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("This copy of the project has no git history.")
    return [cell for cell in nbformat.reads(text, 4).cells if cell.cell_type == "code"]


def verdicts_in(texts):
    return [start for text in texts for start in VERDICTS if text.startswith(start)]


@pytest.mark.full
@pytest.mark.parametrize(
    "release, name",
    [(release, name) for release, names in RELEASES.items() for name in names],
)
def test_a_released_lesson_runs_with_the_same_verdicts(
    release, name, tmp_path, monkeypatch
):
    assert (SOLUTIONS / f"{name}.ipynb").exists()
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for cell in code_cells(release, f"solutions/{name}"):
        value = run_cell(cell.source, names)
        saved = [out.get("data", {}).get("text/plain", "") for out in cell.outputs]
        assert verdicts_in([repr(value)]) == verdicts_in(saved), cell.source
    for cell in code_cells(release, name):
        if "sealed=" in cell.source:
            assert run_cell(cell.source, names).children
    plt.close("all")
