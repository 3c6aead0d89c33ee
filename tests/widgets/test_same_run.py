"""In a real kernel, a cell does the same with and without %%watch."""

import re
import textwrap

import pytest
from jupyter_client.manager import start_new_kernel

pytestmark = pytest.mark.xdist_group("same run")

# Each case is a cell, and then an expression that the next cell shows.
CASES = {
    "prints": ("print('a', 1, sep='-', end='!')\nprint()", "0"),
    "last value": ("6 * 7", "_"),
    "a semicolon": ("6 * 7;", "0"),
    "a string": ("'text'", "_"),
    "None": ("x = None\nx", "x"),
    "stderr": ("import sys\nprint('a')\nprint('b', file=sys.stderr)", "0"),
    "order": ("print('a')\ndisplay(1)\nprint('b')\ndisplay(2)", "0"),
    "clear": ("from IPython.display import clear_output as c\nprint(1)\nc()", "0"),
    "a plot": ("import matplotlib.pyplot as p\nprint(1)\np.plot([1])\np.show()", "0"),
    "logging": (
        "import logging, sys\nlog = logging.Logger('x')\n"
        "log.addHandler(logging.StreamHandler(sys.stdout))\nlog.error('one')",
        "log.error('two')",
    ),
    "csv": ("import csv, sys\nout = csv.writer(sys.stdout)", "out.writerow([1, 2])"),
    "decimal": (
        "import decimal\ndecimal.getcontext().prec = 40",
        "decimal.Decimal(1) / 7",
    ),
    "numpy": (
        "import numpy as np\nnp.set_printoptions(precision=2)",
        "np.array([1 / 3])",
    ),
    "sqlite": (
        "import sqlite3\ndb = sqlite3.connect(':memory:')",
        "db.execute('select 1').fetchall()",
    ),
    "signal": (
        "import signal\nprint(signal.signal(signal.SIGTERM, signal.SIG_DFL))",
        "0",
    ),
    "thread": ("import threading\nthreading.current_thread().name", "0"),
    "context": (
        "import contextvars\nv = contextvars.ContextVar('v')\n_ = v.set(3)\nv.get()",
        "0",
    ),
    "random": ("import random\nrandom.seed(1)\nrandom.random()", "random.random()"),
    "an error": ("x = 1\nprint('a')\ndef f(n): return 1 // n\nf(0)\nx = 2", "x"),
    "a chained error": ("try: {}[1]\nexcept KeyError: raise ValueError('v')", "0"),
    "no base case": ("def f(n): return f(n + 1)\nf(0)", "0"),
    "a caught overflow": (
        "def f(n): return n and f(n - 1)\n"
        "try: f(5000)\nexcept RecursionError: print('too deep')",
        "0",
    ),
    "deep enough": (
        "def f(n): return n and f(n - 1)\nf(sys.getrecursionlimit() - 80)",
        "0",
    ),
    "the limit": ("sys.getrecursionlimit()", "sys.getrecursionlimit()"),
    "a higher limit": (
        "sys.setrecursionlimit(6000)\ndef f(n): return n and f(n - 1)\nf(5000)",
        "sys.getrecursionlimit()",
    ),
    "a lower limit": (
        "from sys import setrecursionlimit\nsetrecursionlimit(400)\n"
        "def f(n): return n and f(n - 1)\n"
        "try: f(450)\nexcept RecursionError: print('too deep')\n"
        "setrecursionlimit(3000)",
        "sys.getrecursionlimit()",
    ),
    "an interrupt": ("print('a')\nraise KeyboardInterrupt", "0"),
    "an exit": ("sys.exit('no file')", "0"),
    "input": ("name = input('Who? ')\nprint(name)", "name"),
    "main": ("if __name__ == '__main__': print('main')", "0"),
    "a class": (
        "from dataclasses import dataclass\n@dataclass\nclass P:\n    x: int\nP(1)",
        "P.__module__",
    ),
    "a cache": (
        "from functools import cache\n@cache\n"
        "def f(n): return n if n < 2 else f(n - 1) + f(n - 2)\nf(20)",
        "f.cache_info(), type(f)",
    ),
    "a generator": ("def f():\n    yield 1\n    yield 2\ng = f()\nnext(g)", "next(g)"),
    "del": ("x = 1\ndel x\ny = 2", "y"),
    "a line magic": ("%precision 3\n1 / 3", "1 / 7"),
    "a warning": ("import warnings\nwarnings.warn_explicit('w', Warning, 'f', 1)", "0"),
    "redirected": (
        "import contextlib, io\n"
        "with contextlib.redirect_stdout(io.StringIO()) as page: print('a')",
        "page.getvalue()",
    ),
}
NAMES = "sorted(name for name in globals() if not name.startswith('_'))"


@pytest.fixture(scope="module")
def kernels():
    started = [start_new_kernel() for _ in range(2)]
    for _, client in started:
        outputs_of(client, "%load_ext mazelab\nimport sys")
    yield [client for _, client in started]
    for manager, client in started:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def outputs_of(client, code):
    """All that a cell shows but for its player, and whether it failed."""
    shown = []

    def note(message):
        kind, content = message["msg_type"], message["content"]
        if kind == "stream" and shown and shown[-1][0] == content["name"]:
            shown[-1][1] += content["text"]
        elif kind == "stream":
            shown.append([content["name"], content["text"]])
        elif kind == "error":
            assert "mazelab" not in "".join(content["traceback"]) or "Interrupt" in code
            shown.append([content["ename"], content["evalue"]])
        elif kind in ("display_data", "execute_result", "clear_output"):
            text = content.get("data", {}).get("text/plain", "")
            if not text.startswith("<Player"):
                shown.append([kind, re.sub("0x[0-9a-f]+", "", text)])

    reply = client.execute_interactive(
        textwrap.dedent(code),
        output_hook=note,
        stdin_hook=lambda _: client.input("typed"),
        stop_on_error=False,
        timeout=120,
    )
    return shown, reply["content"]["status"]


@pytest.mark.parametrize("case", CASES)
def test_the_outputs_and_the_names_are_the_same(case, kernels):
    (plain, watched), (cell, afterward) = kernels, CASES[case]
    assert outputs_of(watched, "%%watch\n" + cell) == outputs_of(plain, cell)
    for code in afterward, NAMES:
        assert outputs_of(watched, code) == outputs_of(plain, code)
