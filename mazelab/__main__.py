"""The `mazelab` command: copy the lessons to a folder, and open them in JupyterLab."""

import os
import sys
from importlib import import_module
from pathlib import Path

from . import shipped
from .files import write_whole
from .updates import OLD_COPIES, renew

_USAGE = """\
usage: mazelab [FOLDER] [--update] [--instructor] [--copy-only] [JupyterLab options]

Copy the lessons to FOLDER, and open the first one. The default is mazelab-lessons,
or the folder that you are in if the lessons are there already.
A lesson that you have not changed is replaced if there is a newer one. For a fresh
copy of any lesson, rename or delete yours, and run this command again.

  --update      also renew the lessons that you have worked in. Your cells are carried
                over, and the old files are kept in old_copies. Close the lessons first.
  --instructor  also copy the lecture and the worked solutions
  --copy-only   copy and stop, for JupyterHub or another editor

Other options, such as --no-browser or --port=9000, go to JupyterLab."""

_PACKAGE = Path(__file__).parent
_INSTALLED = (_PACKAGE / "notebooks").is_dir()  # If not, this is a checkout.
_NOTEBOOKS = (_PACKAGE if _INSTALLED else _PACKAGE.parent) / "notebooks"
_LESSONS = "[0-9]*.ipynb"
_FIRST_LESSON = "00_start_here.ipynb"


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if {"-h", "--help"} & set(arguments):
        print(_USAGE)
        return
    ours = ("--update", "--instructor", "--copy-only")
    folder, options = _split([word for word in arguments if word not in ours])
    if "--instructor" in arguments and not (_NOTEBOOKS / "solutions").is_dir():
        sys.exit("mazelab: this is a students' edition, so leave out --instructor.")
    try:
        copied = _copy_lessons(folder, instructor="--instructor" in arguments)
    except OSError as error:
        sys.exit(
            f"mazelab: cannot copy the lessons to {folder}: {error.strerror}. "
            "Name another folder: mazelab FOLDER"
        )
    print(f"mazelab: your lessons are in {folder} ({copied} new).", flush=True)
    _renew_lessons(folder, merge="--update" in arguments)
    # The first import builds a list of fonts, and a lesson would say so in red.
    import_module("matplotlib.font_manager")
    if "--copy-only" in arguments:
        return
    _open_jupyterlab(folder, options)


def _open_jupyterlab(folder: Path, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    if hasattr(os, "geteuid") and os.geteuid() == 0:
        print(
            "mazelab: warning: running as root, so notebooks can change any file. "
            "Outside a container, use an ordinary account.",
            file=sys.stderr,
        )
        if "--allow-root" not in options:
            options.append("--allow-root")
    _put_first("JUPYTER_CONFIG_PATH", _PACKAGE / "widgets" / "jupyter")
    if not _INSTALLED:
        _put_first("PYTHONPATH", _PACKAGE.parent)
    # As options, these outrank the user's own config files.
    settings = {
        "--LabApp.default_url": f"/lab/tree/{_FIRST_LESSON}",
        "--FileContentsManager.root_dir": folder,
        "--FileContentsManager.preferred_dir": folder,
    }
    given = {option.partition("=")[0] for option in options}
    options += [f"{key}={value}" for key, value in settings.items() if key not in given]
    os.chdir(folder)
    LabApp.launch_instance([str(folder), *options])


def _split(arguments: list[str]) -> tuple[Path, list[str]]:
    """Find FOLDER: the one word that is neither an option nor an option's value."""
    from jupyterlab.labapp import LabApp

    # A flag, such as --no-browser, is an option that takes no value.
    flags = {f"--{flag}" for flag in LabApp.flags} | {"-y"}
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
    folder = Path(folders[0]).expanduser() if folders else _usual_folder()
    return folder.resolve(), options


def _usual_folder() -> Path:
    """The nearby folder with the most lessons in it, or else a new one."""
    here = Path.cwd()
    new = here / "mazelab-lessons"
    above = [place for place in here.parents if os.path.exists(place / _FIRST_LESSON)]
    places = [place for place in [here, new, *above] if place.name != "solutions"]
    best = max(places, key=_count_lessons)
    return best if _count_lessons(best) else new


def _count_lessons(folder: Path) -> int:
    names = [lesson.name for lesson in _NOTEBOOKS.glob(_LESSONS)]
    return sum(os.path.exists(folder / name) for name in names)


def _copy_lessons(folder: Path, instructor: bool) -> int:
    """Copy the notebooks that are missing, and count them."""
    patterns = [_LESSONS]
    if instructor:
        patterns = ["*.ipynb", "solutions/*.ipynb"]
    copied = 0
    for pattern in patterns:
        for notebook in _NOTEBOOKS.glob(pattern):
            target = folder / notebook.relative_to(_NOTEBOOKS)
            if not os.path.lexists(target):
                target.parent.mkdir(parents=True, exist_ok=True)
                write_whole(target, notebook.read_bytes())
                copied += 1
    return copied


def _renew_lessons(folder: Path, merge: bool) -> None:
    """One file that cannot be renewed does not keep the others from it."""
    news = {
        "replaced": "is replaced by a newer one. You had not changed it.",
        "merged": f"is renewed, with your cells. The old file is in {OLD_COPIES}.",
        "behind": "holds your work, and there is a newer one. To get it and keep "
        "your work, run: mazelab --update",
        "unreadable": "cannot be read as a notebook, so it is left alone.",
    }
    for name, fingerprints in shipped.read().items():
        copy, newest = folder / name, _NOTEBOOKS / name
        if not (copy.is_file() and newest.is_file()) or copy.is_symlink():
            continue
        try:
            outcome = renew(copy, newest, fingerprints, merge)
        except OSError as error:
            print(f"mazelab: {name} is left as it was: {error.strerror}.", flush=True)
            continue
        # A worked copy that was edited is the instructor's own from then on.
        if outcome in news and (outcome == "replaced" or "cells" in fingerprints):
            print(f"mazelab: {name} {news[outcome]}", flush=True)


def _put_first(variable: str, path: Path) -> None:
    """Put a folder at the front of an environment variable that lists folders."""
    paths = [str(path)]
    if os.getenv(variable):
        paths.append(os.environ[variable])
    os.environ[variable] = os.pathsep.join(paths)


if __name__ == "__main__":
    main()
