"""Small changes to right solvers: each wrong one is caught, each right one passes, and
no hint is false. A seeded few are tried. To try them all, and see the counts:

    MAZELAB_ALL_MUTANTS=1 pytest -m full -n0 -s tests/checks/test_mutants.py
"""

import inspect
import os
from collections import Counter

import pytest
from mutation import Runaway, mutants
from oracles import HERE, student
from witness import brute_force, is_right, outcome, untrue

from mazelab import Maze, check, solvers


def sample(name):
    return (HERE / "student_solvers" / f"{name}.py").read_text(), "solver"


def ours(*functions):
    source = "\n".join(map(inspect.getsource, functions))
    return source, functions[-1].__name__, vars(solvers)


STYLES = {
    "inner function": (sample("walk_nested"), "walk", "bool"),
    "any": (sample("walk_any"), "walk", "bool"),
    "queue": (sample("walk_queue"), "walk", "bool"),
    "path": (sample("walk_path"), "walk", "path"),
    "paint": (ours(solvers.find_path), "walk", "bool"),
    "visited": (ours(solvers.find_path_visited), "walk", "bool"),
    "ball in a class": (sample("roll_class"), "roll", "bool"),
    "ball": (ours(solvers.roll, solvers.ball_can_stop), "roll", "bool"),
}


@pytest.mark.full
@pytest.mark.timeout(3600)
@pytest.mark.parametrize("style", STYLES)
def test_each_verdict_and_each_hint_is_true(style, capsys):
    code, rule, returns = STYLES[style]
    count = None if os.getenv("MAZELAB_ALL_MUTANTS") else 3
    tally, mistakes = Counter(), []
    for mutant in mutants(*code, count=count, seed=style):
        report = check(mutant.load(), rule, returns=returns)
        truth, maze = brute_force(mutant.load(), rule, returns), report.maze
        if maze:
            answer = outcome(mutant.load(), maze, lines=50_000)
            if is_right(answer, maze, rule, returns):
                mistakes.append(f"{mutant.change}: right on its counterexample")
            elif not isinstance(answer, Runaway):
                truth = "wrong"  # The checker has found a maze that we lack.
        if report.verdict != truth:
            mistakes.append(f"{mutant.change}: {truth}, but told {report}")
        if false := untrue(report.hint, mutant.load(), maze, rule):
            mistakes.append(f"{mutant.change}: false hint: {false}")
        tally.update([truth, "hints"] if report.hint else [truth])
        capsys.readouterr()
    if count is None:
        with capsys.disabled():
            print(f"\n{style}: {dict(tally)}", end="")
    assert not mistakes, "\n".join(mistakes)


@pytest.mark.parametrize(
    "hint",
    [
        "Your code reads the grid at index -1. What should happen?",
        "Your code never finds a path that needs a step west. Which does it try?",
        "(0, 1) said yes to (0, 0), but (0, 0) returned False. What happens?",
        "(0, 0) is searched again while it waits. Do the calls share their marks?",
        "No call ever asks a second neighbor. Is that the final answer?",
        "Your code never reads the grid that it was given.",
        "A hint that nothing tests.",
    ],
)
def test_the_witness_refutes_a_false_hint(hint):
    assert untrue(hint, student("walk_path"), Maze([[0, 0]]), "walk") == hint
