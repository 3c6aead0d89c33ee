"""Write a students' edition: the package and the lessons, with no solutions.

    python notebooks/edition.py FOLDER

It has no worked copies, lecture, homework, tests or docs, because those hold answers.
"""

import argparse
import json
import runpy
import shutil
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
README = """\
# mazelab

A short course on recursion, in Jupyter. With Python 3.11 or newer, run this in this
folder:

```sh
python3 -m venv .venv && .venv/bin/pip install . && .venv/bin/mazelab
```

In the Windows Command Prompt, use
`py -m venv .venv && .venv\\Scripts\\pip install . && .venv\\Scripts\\mazelab`.

The lessons are copied to `mazelab-lessons`, and the first one opens. It says how to go
on. To stop, save with Ctrl+S, and press Ctrl+C twice in the terminal. To come back, run
`.venv/bin/mazelab`.

## A newer edition

Stop `mazelab`. Stay in this folder, and install from the new one:

```sh
.venv/bin/pip install NEW_FOLDER && .venv/bin/mazelab --update
```

Each cell that you changed or added is carried over, and your old files are kept in
`mazelab-lessons/old_copies`.
"""


def write_edition(folder: Path) -> None:
    no_caches = shutil.ignore_patterns("__pycache__", ".*")
    for name in "mazelab", "binder":
        shutil.copytree(PROJECT / name, folder / name, ignore=no_caches)
    (folder / "notebooks").mkdir()
    for lesson in (PROJECT / "notebooks").glob("[0-9]*.ipynb"):
        shutil.copy(lesson, folder / "notebooks")
    for name in "pyproject.toml", ".gitignore":
        shutil.copy(PROJECT / name, folder)
    (folder / "README.md").write_text(README, "utf-8")


def unbuilt_lessons() -> list[str]:
    """The worked copies that have changed since build.py last ran them."""
    shipped = runpy.run_path(str(PROJECT / "mazelab/shipped.py"))  # Needs no install.
    noted, names = shipped["read"](), []
    for file in sorted((PROJECT / "notebooks/solutions").glob("[0-9]*.ipynb")):
        version = shipped["version_of"](json.loads(file.read_bytes())["cells"])
        if version not in noted.get(f"solutions/{file.name}", {}).get("versions", []):
            names.append(file.name)
    return names


def main() -> None:
    parser = argparse.ArgumentParser(description="Write a students' edition.")
    parser.add_argument("folder", type=Path, help="a new or empty folder")
    folder = parser.parse_args().folder.expanduser().resolve()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        parser.error(f"{folder} is in use already. Name a new or empty folder.")
    if folder.is_relative_to(PROJECT / "mazelab"):
        parser.error("That is inside the package. Name a folder outside it.")
    if unbuilt := unbuilt_lessons():
        parser.error(f"{unbuilt[0]} has changed. Run notebooks/build.py first.")
    write_edition(folder)
    print(f"The students' edition is in {folder}.")


if __name__ == "__main__":
    main()
