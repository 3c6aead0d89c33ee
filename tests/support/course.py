"""Run the worked lessons with no kernel, and find their exercises."""

import ast
import contextlib
import functools
import shutil
import sys
from tempfile import TemporaryDirectory

import matplotlib.pyplot as plt
import nbformat
from build import SOLUTIONS, STUDENTS, exercises, without_magics
from IPython.core.compilerop import CachingCompiler

import mazelab

WORKED = {p.name: nbformat.read(p, 4) for p in sorted(SOLUTIONS.glob("*.ipynb"))}
LESSONS = [name for name in WORKED if name[0].isdigit()]
EXERCISES = {
    each.id: (name, each) for name in LESSONS for each in exercises(WORKED[name])
}


def run_cell(source, names):
    """Run code as a cell would, and return the value of its last line.

    A %%watch cell gives its Trace.
    """
    magic, python = source.partition("\n")[0], without_magics(source)
    if magic.startswith("%%watch"):
        options = eval(f"dict({magic.removeprefix('%%watch')})")
        limits = {name: options[name] for name in options if name.startswith("max_")}
        code = compile(python, CachingCompiler().cache(python), "exec")
        return mazelab.watch(functools.partial(exec, code, names), **limits)
    tree, file = ast.parse(python), CachingCompiler().cache(python)
    last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, file, "exec"), names)
    return last and eval(compile(ast.Expression(last.value), file, "eval"), names)


def lesson(prefix):
    """A worked lesson's variables once it has run, and the value of each cell."""
    (name,) = [name for name in LESSONS if name.startswith(prefix)]
    return _run(name)


@functools.cache
def _run(name):
    names, limit = {"__name__": "__main__"}, sys.getrecursionlimit()
    code = [cell for cell in WORKED[name].cells if cell.cell_type == "code"]
    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copy(STUDENTS / name, folder)
        values = {cell.id: run_cell(cell.source, names) for cell in code}
    sys.setrecursionlimit(limit)
    plt.close("all")
    return names, values
