"""What a solver is asked, and which answers to that are right."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from ..maze import Maze, moves
from ..solvers import is_open
from ..tracing.recorder import Solver
from ..tracing.values import brief_text
from .compare import equal, shown
from .judge import Endless
from .suite import Kinds


@dataclass(frozen=True)
class Task:
    rule: str  # "walk" or "roll"
    returns: str  # "bool" or "path"
    symbols: Sequence[Any]  # What the grid holds for an open cell, and for a wall.
    reference: Solver | None  # If there is one, its answers are the right ones.
    kinds: Kinds  # What the solver may assume of every maze.
    own_mazes: Sequence[Maze]  # If there are any, they are the only ones to pass.

    def expectation(self, maze: Maze, expected: Any) -> str:
        """A sentence that gives the right answer for this maze."""
        start, goal, yes = maze.start, maze.goal, says_yes(expected)
        answer = shown(expected)
        if self.returns == "path":
            answer = "a list of cells" if yes else "None"
        if self.reference:
            fact = f"from {start} to {goal}"
            return f"In this maze, {fact}, the expected answer is {answer}."
        if start == goal:
            fact = f"the start {start} is already the goal"
        elif self.rule == "roll":
            fact = f"a ball at {start} {'can' if yes else 'cannot'} stop on {goal}"
        else:
            fact = f"there is {'a' if yes else 'no'} path from {start} to {goal}"
        return f"In this maze {fact}, so the expected answer is {answer}."

    def flaw(self, maze: Maze, expected: Any, answer: Any) -> str:
        """What is wrong with this answer, or "" if it is right."""
        if self.reference and equal(answer, expected):
            return ""
        returned = f"returned {brief_text(answer)}."
        if isinstance(answer, Endless):
            return f"returned {answer}."
        if self.returns == "path":
            if not says_yes(expected):
                return "" if answer is None else returned
            why = self._why_no_path(maze, answer)
            return f"{returned} {why}" if why else ""
        if self.reference:
            return returned
        if not isinstance(answer, int | np.bool_ | np.integer) or answer not in (0, 1):
            return f"{returned} The answer must be True or False."
        return "" if answer == expected else returned

    def _why_no_path(self, maze: Maze, answer: Any) -> str:
        try:
            path = [(operator.index(row), operator.index(col)) for row, col in answer]
        except (TypeError, ValueError):
            return "A path is a list of cells, and a cell is two whole numbers."
        if not path or path[0] != maze.start or path[-1] != maze.goal:
            return "A path must begin at the start and end at the goal."
        grid = maze.grid()
        for here, there in pairwise(path):
            if there not in moves(grid, here, self.rule) or not is_open(grid, there):
                return f"There is no move from {here} to {there}."
        return ""


def says_yes(answer: Any) -> bool:
    return bool(answer.size if isinstance(answer, np.ndarray) else answer)
