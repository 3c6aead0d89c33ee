"""Run Otter on each notebook in a folder, and gather its marks in one CSV file.

`otter grade` does this too, but it needs Docker. This script is not a sandbox.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import nbformat
from nbformat import NotebookNode


def run_otter(notebook: NotebookNode, autograder: Path, seconds: float) -> list[dict]:
    """Otter's result for each question."""
    # The student's own kernel may have a name that this computer does not know.
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    with tempfile.TemporaryDirectory() as folder:
        nbformat.write(notebook, Path(folder, "work.ipynb"))
        subprocess.run(
            [sys.executable, "-m", "otter", "run", "work.ipynb", "-a", autograder],
            cwd=folder,
            env=os.environ | {"TMPDIR": folder},  # A stopped run leaves no files.
            timeout=seconds,
            check=True,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        results = json.loads(Path(folder, "results.json").read_text("utf-8"))
    return [test for test in results["tests"] if "score" in test]


def marks_for(submission: Path, autograder: Path, seconds: float) -> dict:
    """A row of the CSV file. If Otter gave no result, the total is blank, not 0."""
    try:
        notebook = nbformat.reads(submission.read_text("utf-8-sig"), as_version=4)
    except Exception:  # nbformat raises many kinds. One file must not stop the rest.
        return {"feedback": "Not graded: this file is not a notebook."}
    try:
        questions = run_otter(notebook, autograder, seconds)
    except subprocess.TimeoutExpired:
        return {"feedback": f"Not graded: still running after {seconds:g} seconds."}
    except subprocess.CalledProcessError:
        questions = []
    if not questions:
        return {"feedback": "Not graded: Otter failed. To see why, use `otter run`."}
    scores = {question["name"]: question["score"] for question in questions}
    feedback = [
        f"{question['name']}: {question['output'].split('AssertionError: ', 1)[-1]}"
        for question in questions
        if question["score"] < question["max_score"]
    ]
    return {"total": sum(scores.values()), "feedback": "\n".join(feedback), **scores}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("submissions", type=Path, help="a folder of notebooks")
    parser.add_argument("autograder", type=Path, help="the zip from `otter assign`")
    parser.add_argument("--output", type=Path, default="marks.csv")
    parser.add_argument("--timeout", type=float, default=120, help="seconds for each")
    args = parser.parse_args()
    files = [path for path in sorted(args.submissions.rglob("[!.]*")) if path.is_file()]
    files = [path for path in files if ".ipynb_checkpoints" not in path.parts]
    if not files:
        parser.error(f"There are no files in the folder {args.submissions}.")
    if not args.output.parent.is_dir():
        parser.error(f"There is no folder {args.output.parent}. Make it first.")
    if not args.autograder.is_file():
        parser.error(f"There is no file {args.autograder}. Run `otter assign` first.")
    mark = partial(
        marks_for, autograder=args.autograder.resolve(), seconds=args.timeout
    )
    rows = []
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        for file, row in zip(files, pool.map(mark, files), strict=True):
            rows.append({"file": file.as_posix(), **row})
            print(f"{file}: {row.get('total', row['feedback'])}", flush=True)
    columns = ["file", "total", *(name for row in rows for name in row)]
    # With "-sig", Excel knows that the file is UTF-8.
    with args.output.open("w", newline="", encoding="utf-8-sig") as output:
        writer = csv.DictWriter(output, list(dict.fromkeys(columns)))
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    main()
