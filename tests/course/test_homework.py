"""Follow docs/grading.md, command by command, with made-up submissions."""

import csv
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

ROOT = Path(__file__).parents[2]
_, OTTER, NBGRADER = (ROOT / "docs/grading.md").read_text("utf-8").split("\n## With ")
POINTS = {"digit_sum": 2, "flatten": 2, "knight": 3, "hammer": 3}

pytestmark = [pytest.mark.full, pytest.mark.xdist_group("homework")]

# Right, and written differently from the solutions.
RIGHT = {
    "digit_sum": """
        def digit_sum(n):
            return int(str(n)[0]) + digit_sum(int(str(n)[1:] or 0)) if n else 0""",
    "flatten": """
        def flatten(items):
            if not isinstance(items, list):
                return [items]
            return flatten(items[0]) + flatten(items[1:]) if items else []""",
    "knight": """
        def knight(grid, start, goal):
            def jump(r, c):
                if not is_open(grid, (r, c)):
                    return False
                grid[r][c] = 2
                near = [(a, b) for a in range(-2, 3) for b in range(-2, 3)]
                moves = [(r + a, c + b) for a, b in near if abs(a * b) == 2]
                return (r, c) == goal or any(jump(*move) for move in moves)
            return jump(*start)""",
    "hammer": """
        def hammer(grid, start, goal):
            fewest = {}
            def go(r, c, broken):
                if 0 <= r < len(grid) and 0 <= c < len(grid[0]):
                    broken += grid[r][c]
                    if broken < fewest.get((r, c), 2):
                        fewest[r, c] = broken
                        for cell in neighbors((r, c)):
                            go(*cell, broken)
            go(*start, 0)
            return goal in fewest""",
}
# For each file and exercise: an answer, and words that its feedback must hold.
FAULTY = {
    "first.ipynb": {
        "digit_sum": ("digit_sum = lambda n: sum(map(int, str(n)))", "recurs"),
        "flatten": ("def flatten(items): return flatten(items)", "never ends"),
        "knight": (RIGHT["knight"].replace("knight", "horse"), "renamed"),
        "hammer": (  # It remembers the cell, but not the swings that were left.
            RIGHT["hammer"].replace(
                "fewest.get((r, c), 2)", "2 and (r, c) not in fewest"
            ),
            r"expected answer is True.*(\n +[.#SG]+){2}",
        ),
    },
    "late/second.ipynb": {
        "digit_sum": ("def digit_sum(n)\n    return n", "did its cell fail"),
        "flatten": (RIGHT["flatten"].replace("[items]", "[items or 1]"), r"\[0\]"),
        "knight": ("def knight(grid, start, goal): ...", "Not written"),
        "hammer": (  # Right, but the recursion is borrowed.
            """
            from mazelab.solvers import find_path
            def hammer(grid, start, goal):
                for r in range(len(grid)):
                    for c in range(len(grid[0])):
                        copy = [list(row) for row in grid]
                        copy[r][c] = 0
                        if find_path(copy, start, goal):
                            return True
                return False""",
            "find_path|recurs",
        ),
    },
}


def commands(section):
    """The guide's commands, but for the one that installs."""
    blocks = re.findall(r"(?ms)^```sh\n(.*?)^```", section)
    return [block.strip() for block in blocks if "pip install" not in block]


def run(command, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        ["sh", "-ec", command],
        cwd=folder,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr


def rows_of(file, column):
    with file.open(encoding="utf-8-sig", newline="") as text:
        return {row[column]: row for row in csv.DictReader(text)}


def save(notebook, file):
    file.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, file)


@pytest.fixture(scope="module")
def assigned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course") / "homework"
    shutil.copytree(ROOT / "notebooks/homework", folder)
    run(commands(OTTER)[0], folder)
    return folder


def test_students_get_no_solution_and_need_no_otter(assigned):
    (handout,) = (assigned / "dist/student").iterdir()
    assert not re.search("SOLUTION|reference|nstructor", handout.read_text("utf-8"))
    cells = nbformat.read(handout, 4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    assert re.findall(r"def (\w+)\(.*\n    \.\.\.", code) == list(POINTS)
    assert not re.search("return|otter|grader", code)


def test_the_solutions_pass_the_examples_that_students_see(assigned):
    cells = nbformat.read(assigned / "dist/autograder/homework.ipynb", 4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    code, examples = re.subn(r"(?m)^(?=check_function)", "assert ", code)
    assert examples == len(POINTS)
    exec(code, {})


def test_submissions_become_marks_with_feedback(assigned):
    def hand_in(name, answers):
        notebook = nbformat.read(assigned / "dist/student/homework.ipynb", 4)
        notebook.metadata.kernelspec.name = "a-kernel-on-my-laptop"
        for exercise, answer in answers.items():
            (cell,) = [c for c in notebook.cells if f"def {exercise}(" in c.source]
            cell.source = textwrap.dedent(answer)
        save(notebook, assigned / "submissions" / name)

    hand_in("right (1).ipynb", RIGHT)
    for name, faults in FAULTY.items():
        hand_in(name, {exercise: code for exercise, (code, _) in faults.items()})
    (assigned / "submissions/photo.png").write_bytes(b"\x89PNG")
    (assigned / "submissions/list.ipynb").write_text("[]")
    run(commands(OTTER)[1], assigned)

    rows = rows_of(assigned / "marks.csv", "file")
    rows = {file.removeprefix("submissions/"): row for file, row in rows.items()}
    assert set(rows) == {"right (1).ipynb", "photo.png", "list.ipynb", *FAULTY}
    right = rows["right (1).ipynb"]
    assert (float(right["total"]), right["feedback"]) == (10, "")
    assert {exercise: float(right[exercise]) for exercise in POINTS} == POINTS
    for row in rows["photo.png"], rows["list.ipynb"]:
        assert row["total"] == "" and "not a notebook" in row["feedback"]
    for name, faults in FAULTY.items():
        assert float(rows[name]["total"]) == 0
        for exercise, (_, words) in faults.items():
            assert re.search(f"(?m)^{exercise}: .*({words})", rows[name]["feedback"])


ACCIDENTS = [
    "import os, time\nos.chdir('..')\ntime.sleep(300)",
    "def spin():\n    while True:\n        print('again')\nspin()",
    "import os\nos._exit(1)",
    "exit()",
]


def test_a_cell_that_goes_wrong_costs_no_other_marks(assigned, tmp_path):
    codes = ["from mazelab.solvers import *", *ACCIDENTS, *RIGHT.values()]
    cells = [new_code_cell(textwrap.dedent(code)) for code in codes]
    save(new_notebook(cells=cells), tmp_path / "=김.ipynb")
    # As on Windows: a code page, and no shell to expand the *.
    script, zips = assigned / "marks.py", assigned / "dist/autograder/*.zip"
    command = f"PYTHONIOENCODING=cp1252 python {script} . '{zips}' --timeout 3"
    run(f"{command} --output ../{tmp_path.name}.csv", tmp_path)
    (row,) = rows_of(tmp_path.with_suffix(".csv"), "file").values()
    assert (row["file"], float(row["total"])) == ("'=김.ipynb", 10)
    assert "Code cell 3, which begins `def spin():`, did not end" in row["feedback"]
    assert "Code cell 4, which begins `import os`, had to be left" in row["feedback"]


def test_marks_are_saved_as_they_come_and_never_overwritten(assigned, tmp_path):
    (tmp_path / "work").mkdir()
    (tmp_path / "work/a.png").touch()
    save(new_notebook(), tmp_path / "work/b.ipynb")
    zips = assigned / "dist/autograder/*.zip"
    command = [sys.executable, "-u", assigned / "marks.py", "work", zips]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as marking:
        marking.stdout.readline()
        marking.kill()
    assert "work/a.png" in rows_of(tmp_path / "marks.csv", "file")
    (tmp_path / "marks.csv").write_text("edited by hand")
    again = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert again.returncode and "--output" in again.stderr
    assert (tmp_path / "marks.csv").read_text() == "edited by hand"


def test_the_same_in_nbgrader(tmp_path):
    (example,) = re.findall(r"(?ms)^```python\n(.*?)^```", NBGRADER)
    cells = [new_code_cell(part) for part in re.split("# Cell .*\n", example)[1:]]
    # What the Create Assignment panel writes for the two types of cell.
    common = {"schema_version": 3, "task": False}
    answer = {"grade_id": "answer", "solution": True, "grade": False, "locked": False}
    tests = {"grade_id": "tests", "solution": False, "grade": True, "locked": True}
    cells[0].metadata.nbgrader = common | answer
    cells[1].metadata.nbgrader = common | tests | {"points": 2}
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    save(new_notebook(cells=cells, metadata=kernel), tmp_path / "source/hw1/hw1.ipynb")
    release, grade = commands(NBGRADER)
    run(release, tmp_path)

    notebook = nbformat.read(tmp_path / "release/hw1/hw1.ipynb", 4)
    assert not re.search("return|recursive", str(notebook))
    answers = {
        "right": RIGHT["digit_sum"],
        "loop": FAULTY["first.ipynb"]["digit_sum"][0],
    }
    for name, code in answers.items():
        notebook.cells[0].source = textwrap.dedent(code)
        save(notebook, tmp_path / "submitted" / name / "hw1/hw1.ipynb")
    run(grade, tmp_path)
    rows = rows_of(tmp_path / "grades.csv", "student_id")
    assert [float(rows[name]["score"]) for name in answers] == [2, 0]
    assert "Not yet." in (tmp_path / "feedback/loop/hw1/hw1.html").read_text("utf-8")
