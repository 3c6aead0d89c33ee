"""Run Otter on each notebook in a folder, and gather its marks in one CSV file.

`otter grade` does this too, but it needs Docker. This script is not a sandbox.
"""

import argparse
import csv
import glob
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

GUARD = Path(__file__).resolve().with_name("guard.py")
TRIES = 4
Row = dict[str, Any]


def run_otter(
    cells: dict[int, str], autograder: Path, seconds: float
) -> tuple[list[Row], list[str]]:
    """Otter's result for each question, if it gave any, and the guard's log."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        log, results = Path(folder, "guard.log"), Path(folder, "results.json")
        log.touch()
        notebook = new_notebook()
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        for number, source in cells.items():
            guard = (
                f"__import__('runpy').run_path({str(GUARD)!r})['guard_the_next_cell']"
            )
            notebook.cells.append(new_code_cell(f"{guard}{number, seconds, str(log)}"))
            notebook.cells.append(new_code_cell(source))
        nbformat.write(notebook, Path(folder, "work.ipynb"))
        subprocess.run(
            [sys.executable, "-m", "otter", "run", "work.ipynb", "-a", autograder],
            cwd=folder,
            # Otter prints a letter that Windows code pages lack.
            env=os.environ
            | {"TMPDIR": folder, "PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        tests = json.loads(results.read_bytes())["tests"] if results.exists() else []
        return [t for t in tests if "score" in t], log.read_text("utf-8").splitlines()


def marks_for(submission: Path, autograder: Path, seconds: float) -> Row:
    """A row of the CSV file. If Otter gave no result, the total is blank, not 0."""
    try:
        notebook = nbformat.reads(submission.read_text("utf-8-sig"), as_version=4)
        code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    except Exception:  # nbformat raises many kinds. One file must not stop the rest.
        return {"feedback": "Not graded: this file is not a notebook."}
    cells = {number: source for number, source in enumerate(code, 1) if source.strip()}
    notes = []
    for _ in range(TRIES):
        questions, log = run_otter(cells, autograder, seconds)
        last = [line for line in log if not line.startswith("stopped")][-1:]
        if last and last[0].startswith("began"):  # The kernel ended in that cell.
            number = int(last[0].split()[1])
            notes.append(f"{name_of(number, cells.pop(number))} had to be left out.")
        elif questions:
            break
    else:
        notes.append("Not graded: Otter failed. To see why, use `otter run`.")
        return {"feedback": "\n".join(notes)}
    for number, source in cells.items():
        if f"stopped {number}" in log:
            notes.append(f"{name_of(number, source)} did not end, and was stopped.")
    scores = {question["name"]: question["score"] for question in questions}
    notes += [
        f"{question['name']}: {question['output'].split('AssertionError: ', 1)[-1]}"
        for question in questions
        if question["score"] < question["max_score"]
    ]
    return {"total": sum(scores.values()), "feedback": "\n".join(notes), **scores}


def name_of(number: int, source: str) -> str:
    return f"Code cell {number}, which begins `{source.strip().splitlines()[0][:60]}`,"


def save(rows: list[Row], output: Path) -> None:
    """Replace the file in one step, so that an interruption leaves it whole."""
    columns = ["file", "total", "feedback", *(name for row in rows for name in row)]
    draft = output.with_name(f".{output.name}.part")
    # With "-sig", Excel knows that the file is UTF-8.
    with draft.open("w", newline="", encoding="utf-8-sig", errors="replace") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(columns)))
        writer.writeheader()
        for row in sorted(rows, key=lambda row: row["file"]):
            writer.writerow({name: as_text(value) for name, value in row.items()})
    draft.replace(output)


def as_text(value: Any) -> Any:
    """A spreadsheet would take text that begins like this for a formula."""
    is_formula = isinstance(value, str) and value.lstrip()[:1] in ("=", "+", "-", "@")
    return f"'{value}" if is_formula else value


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("submissions", type=Path, help="a folder of notebooks")
    parser.add_argument("autograder", help="the zip from `otter assign`")
    parser.add_argument("--output", type=Path, default="marks.csv")
    parser.add_argument(
        "--timeout", type=float, default=20, help="seconds of processor time for a cell"
    )
    args = parser.parse_args()
    files = [path for path in sorted(args.submissions.rglob("[!.]*")) if path.is_file()]
    args.files = [path for path in files if ".ipynb_checkpoints" not in path.parts]
    # On Windows, no shell has turned *.zip into a name.
    zips = glob.glob(args.autograder) or glob.glob(glob.escape(args.autograder))
    if not args.files:
        parser.error(f"There are no files in the folder {args.submissions}.")
    if not args.output.parent.is_dir():
        parser.error(f"There is no folder {args.output.parent}. Make it first.")
    if args.output.exists():
        parser.error(
            f"{args.output} exists. Move it, or name a new file with --output."
        )
    if len(zips) != 1:
        parser.error(
            f"{args.autograder} must be one file, but is {len(zips)}. "
            "Name the zip that `otter assign` made."
        )
    args.autograder = Path(zips[0]).resolve()
    return args


def main() -> None:
    args, rows = arguments(), []
    pool = ThreadPoolExecutor(min(4, os.cpu_count() or 1))
    jobs = {
        pool.submit(marks_for, file, args.autograder, args.timeout): file
        for file in args.files
    }
    try:
        for job in as_completed(jobs):
            rows.append({"file": jobs[job].as_posix(), **job.result()})
            save(rows, args.output)
            print(f"{ascii(rows[-1]['file'])}: {rows[-1].get('total', 'not graded')}")
    except KeyboardInterrupt:
        print(
            f"Stopped. {args.output} has {len(rows)} of {len(jobs)} rows.", flush=True
        )
        os._exit(130)  # The pool would wait for its jobs, and they would try again.


if __name__ == "__main__":
    main()
