"""Decide what a picture shows. `artists` decides how it looks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from weakref import WeakKeyDictionary

import numpy as np

from ..maze import Maze, cells_apart, inside, open_cell, require_rule
from ..mazes.pathfinding import Solution
from ..solvers import BLOCKED, PATH, Cell
from ..tracing.model import VISITED, WAITING, Recording
from ..tracing.trace import Trace, step_number
from .call_tree import CallTree, View
from .tree_artists import ROOM

Subject = Maze | Trace | Solution
Move = tuple[Cell, Cell]


_MOST_CELLS_WITH_COUNTS = 16  # Along the longer side.
_BASICS = ("open", "wall", "start", "goal")

_trees: WeakKeyDictionary[Trace, CallTree] = WeakKeyDictionary()


@dataclass
class Scene:
    maze: Maze
    legend: tuple[str, ...]  # What may be drawn. It is the same at every step.
    rule: str
    colors: np.ndarray
    route: list[Cell] = field(default_factory=list)
    current: Cell | None = None
    rolls: list[Move] = field(default_factory=list)  # Every roll so far.
    refusal: tuple[Cell, Cell, str] | None = None  # From, to, and why.
    counts: dict[Cell, str] = field(default_factory=dict)  # The numbers returned.


def bare(maze: Maze) -> Scene:
    return Scene(maze, _BASICS, "walk", maze.walls)


def scene_of(
    subject: Subject,
    step: int = -1,
    path: Sequence[Cell] | None = None,
    rule: str | None = None,
) -> Scene | View:
    """A trace with no maze shows its call tree."""
    if not isinstance(subject, Subject):
        raise TypeError(
            f"Expected a Maze, a Trace or a Solution, not {type(subject).__name__}. "
            "For a grid, use Maze(grid)."
        )
    if rule is not None:
        require_rule(rule)
    if not isinstance(subject, Maze) and path is not None:
        raise ValueError("A path is drawn on a Maze. Pass its .maze instead.")
    if isinstance(path, Solution):
        raise TypeError("That is a Solution. Draw it by itself, or pass its .path.")
    if isinstance(subject, Trace):
        step = step_number(subject, step)
        if subject.maze:
            return _search_scene(subject.recording, step, rule or subject.rule)
        if subject not in _trees:
            _trees[subject] = CallTree(subject)
        return _trees[subject].view(step, *ROOM)
    if isinstance(subject, Solution):
        return _path_scene(subject.maze, subject.path, rule or subject.rule)
    if path is None:
        return bare(subject)
    route: list[Cell] = [open_cell("cell", cell, subject.walls) for cell in path]
    jumps = any(cells_apart(*move) > 1 for move in pairwise(route))
    scene = _path_scene(subject, route, rule or ("roll" if jumps else "walk"))
    scene.current = route[-1] if route else None
    return scene


def _path_scene(maze: Maze, route: list[Cell], rule: str) -> Scene:
    colors = maze.walls.astype(np.uint8)
    if route:
        colors[tuple(np.transpose(route))] = PATH
    rolls = list(pairwise(route)) if rule == "roll" else []
    more = ("stop", "roll", "passed") if rule == "roll" else ("path",)
    return Scene(maze, _BASICS + more, rule, colors, route, rolls=rolls)


def _search_scene(recording: Recording, step: int, rule: str) -> Scene:
    assert recording.maze
    run, stack = recording.run, recording.stack(step)
    scene = Scene(
        recording.maze, _legend(recording, rule), rule, recording.colors(step)
    )
    is_over = step == len(run.steps) - 1 and not (run.stopped or run.error)
    if recording.turns:
        _follow_turns(scene, recording, step)
        scene.current = None if is_over else scene.current
        return scene
    scene.route = [call.cell for call in stack if call.cell]
    call = stack[-1] if scene.route else None
    if is_over:  # The stack is gone, so show the way that the yes came back.
        call = next((c for c in recording.calls if c.said_yes()), None)
        scene.route = []
        while call and call.cell and recording.yes_or_no:
            scene.route.append(call.cell)
            call = call.first_yes()
    elif call and call.cell and call.refused and len(scene.route) > 1:
        scene.route.pop()
        scene.current = scene.route[-1]
        scene.refusal = (scene.current, call.cell, call.refused)
    elif call:
        scene.current = call.cell
    so_far = takewhile(lambda call: call.first <= step, recording.calls)
    begun = (call for call in so_far if call.cell and not call.refused)
    if rule == "roll":
        scene.rolls = [move for call in begun if (move := call.move())]
    elif not recording.yes_or_no and max(scene.maze.shape) <= _MOST_CELLS_WITH_COUNTS:
        for call in begun:
            assert call.cell
            scene.counts.pop(call.cell, None)  # It is being worked out afresh.
            if (answer := call.answer_at(step)) and answer.kind == "number":
                scene.counts[call.cell] = answer.text
    return scene


def _follow_turns(scene: Scene, recording: Recording, step: int) -> None:
    rolls = {}
    for _, action, cell, _ in takewhile(lambda t: t.step <= step, recording.turns):
        if scene.current and action in ("add", "push"):
            rolls[scene.current, cell] = True
        if action == "push":
            scene.route.append(cell)
        elif action == "pop" and scene.route:
            scene.route.pop()
        if action == "pop":
            scene.current = scene.route[-1] if scene.route else None
        elif action != "add":
            scene.current = cell
    if scene.current and not inside(scene.current, scene.maze.shape):
        scene.current = None
    scene.rolls = list(rolls) if scene.rule == "roll" else []


def _legend(recording: Recording, rule: str) -> tuple[str, ...]:
    used, ball = recording.colors_used, rule == "roll"
    recursion = not recording.turns
    verdicts = recursion and (recording.yes_or_no or not used)
    green = "stop" if ball else "path" if verdicts or not recursion else "on stack"
    shown = {
        **dict.fromkeys(_BASICS, True),
        "goal": recording.goal is not None,
        green: recursion or PATH in used,
        "blocked": verdicts or BLOCKED in used,
        "visited": VISITED in used,
        "waiting": WAITING in used,
        "roll": ball,
        "passed": ball,
        "stack": verdicts and not ball,
        "current": True,
        "refused": recursion,
    }
    return tuple(name for name in shown if shown[name])
