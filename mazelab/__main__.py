"""The `mazelab` command: copy the lessons to a folder, and open them in JupyterLab."""

import json
import os
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from .files import write_whole

_USAGE = """\
usage: mazelab [FOLDER] [--instructor] [JupyterLab options]

Copy the lessons to FOLDER (default: mazelab-lessons), and open the first one.
A file that is already there is never overwritten. For a fresh copy of a lesson,
rename or delete yours, and run this command again.

  --instructor  also copy the lecture and the worked solutions

Other options, such as --no-browser or --port=9000, go to JupyterLab."""

_PACKAGE = Path(__file__).parent
_INSTALLED = (_PACKAGE / "notebooks").is_dir()  # If not, this is a checkout.
_NOTEBOOKS = (_PACKAGE if _INSTALLED else _PACKAGE.parent) / "notebooks"
_FIRST_LESSON = "00_start_here.ipynb"


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if {"-h", "--help"} & set(arguments):
        print(_USAGE)
        return
    from jupyterlab.labapp import LabApp

    flags = {f"--{flag}" for flag in LabApp.flags} | {"-y"}
    folder, options = _split([a for a in arguments if a != "--instructor"], flags)
    try:
        copied = _copy_lessons(folder, instructor="--instructor" in arguments)
    except OSError as error:
        sys.exit(
            f"mazelab: cannot copy the lessons to {folder}: {error.strerror}. "
            "Name another folder: mazelab FOLDER"
        )
    print(f"mazelab: your lessons are in {folder} ({copied} new).", flush=True)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        print(
            "mazelab: warning: running as root, so notebooks can change any file. "
            "Outside a container, use an ordinary account.",
            file=sys.stderr,
        )
        if "--allow-root" not in options:
            options.append("--allow-root")
    with tempfile.TemporaryDirectory(prefix="mazelab-") as settings:
        _configure_jupyter(Path(settings))
        os.chdir(folder)
        LabApp.launch_instance([str(folder / _FIRST_LESSON), *options])


def _split(arguments: list[str], flags: set[str]) -> tuple[Path, list[str]]:
    """Find FOLDER: the one word that is neither an option nor an option's value."""
    folders, options = [], []
    for before, word in zip(["", *arguments], arguments, strict=False):
        is_value = before.startswith("-") and "=" not in before and before not in flags
        if word.startswith("-") or is_value:
            options.append(word)
        else:
            folders.append(word)
    if len(folders) > 1:
        sys.exit(
            f"mazelab: expected one folder, but got {folders}. "
            "Put quotes around a name with spaces."
        )
    return Path(*folders or ["mazelab-lessons"]).expanduser().resolve(), options


def _copy_lessons(folder: Path, instructor: bool) -> int:
    """Copy the notebooks that are missing, and count them."""
    patterns = ["*.ipynb", "solutions/*.ipynb"] if instructor else ["[0-9]*.ipynb"]
    copied = 0
    for pattern in patterns:
        for notebook in _NOTEBOOKS.glob(pattern):
            target = folder / notebook.relative_to(_NOTEBOOKS)
            if not os.path.lexists(target):
                target.parent.mkdir(parents=True, exist_ok=True)
                write_whole(target, notebook.read_bytes())
                copied += 1
    return copied


def _configure_jupyter(settings: Path) -> None:
    """For this run only: make this Python the kernel, and turn off the news pop-up."""
    kernel = {
        "argv": [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"],
        "display_name": "Python 3 (ipykernel)",
        "language": "python",
        "metadata": {"debugger": True},
    }
    news = "@jupyterlab/apputils-extension:announcements"
    files: dict[str, object] = {
        "kernels/python3/kernel.json": kernel,
        "labconfig/page_config.json": {"disabledExtensions": {news: True}},
    }
    # This version hides the cells that are off screen, which can leave a slide blank.
    if version("jupyterlab").startswith("4.4."):
        files["labconfig/default_setting_overrides.json"] = {
            "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"}
        }
    for name, content in files.items():
        (settings / name).parent.mkdir(parents=True, exist_ok=True)
        (settings / name).write_text(json.dumps(content))
    paths = {"JUPYTER_PATH": settings, "JUPYTER_CONFIG_PATH": settings}
    if not _INSTALLED:
        paths["PYTHONPATH"] = _PACKAGE.parent
    for name, path in paths.items():
        os.environ[name] = os.pathsep.join(filter(None, [str(path), os.getenv(name)]))


if __name__ == "__main__":
    main()
