"""Turn one step of a trace into a scene, which is the plain data that `plot` draws."""

from itertools import takewhile
from weakref import WeakKeyDictionary

from ..maze import VISITED, WAITING, inside
from ..plotting.scene import Move, Scene
from ..plotting.tree_artists import ROOM, TreeScene
from ..solvers import BLOCKED, PATH, Cell
from ..tracing.model import Call, Recording
from ..tracing.trace import Trace, step_number
from .call_tree import CallTree

_MOST_CELLS_WITH_COUNTS = 16  # Along the longer side.

# Laying a tree out is slow, so it is kept for as long as its trace is.
_trees: WeakKeyDictionary[Trace, CallTree] = WeakKeyDictionary()


def scene_at(trace: Trace, step: int, rule: str) -> Scene | TreeScene:
    """A trace with no maze shows its call tree."""
    step = step_number(trace, step)
    if trace.maze:
        return _search_scene(trace.recording, step, rule)
    if trace not in _trees:
        _trees[trace] = CallTree(trace)
    return _trees[trace].view(step, *ROOM)


def _search_scene(recording: Recording, step: int, rule: str) -> Scene:
    maze, run = recording.maze, recording.run
    assert maze
    goal = None if recording.goal is None else maze.goal
    legend = _legend(recording, rule)
    scene = Scene(recording.colors(step), legend, maze.start, goal, rule)
    is_over = step == len(run.steps) - 1 and not (run.stopped or run.error)
    if recording.turns:
        _follow_turns(scene, recording, step)
        if is_over:
            scene.current = None
        found_at, path = recording.returned_path
        if path and step >= found_at:
            scene.route = path
        return scene

    if is_over:
        scene.route = _way_of_the_yes(recording)
    else:
        _follow_stack(scene, recording.stack(step))
    so_far = takewhile(lambda call: call.first <= step, recording.calls)
    begun = (call for call in so_far if not call.refused)
    if rule == "roll":
        scene.rolls = [move for call in begun if (move := call.move())]
    elif not recording.yes_or_no and max(maze.shape) <= _MOST_CELLS_WITH_COUNTS:
        # A cell shows the answer of its latest call, once that call has returned.
        answers = {call.cell: call.answer_at(step) for call in begun if call.cell}
        for cell, answer in answers.items():
            if answer and answer.kind == "number":
                scene.counts[cell] = answer.text
    return scene


def _way_of_the_yes(recording: Recording) -> list[Cell]:
    """When the stack is gone, this is the way that the answer came back."""
    if not recording.yes_or_no:
        return []
    route = []
    call = next((call for call in recording.calls if call.said_yes()), None)
    while call and call.cell:
        route.append(call.cell)
        call = call.first_yes()
    return route


def _follow_stack(scene: Scene, stack: list[Call]) -> None:
    scene.route = [call.cell for call in stack if call.cell]
    if not scene.route:
        return
    call = stack[-1]
    if call.cell and call.refused and len(scene.route) > 1:
        scene.route.pop()  # The search never stands on a cell that refuses it.
        scene.current = scene.route[-1]
        scene.refusal = (scene.current, call.cell, call.refused)
    else:
        scene.current = call.cell


def _follow_turns(scene: Scene, recording: Recording, step: int) -> None:
    rolls: dict[Move, bool] = {}  # Unlike a set, a dict keeps its order.
    for _, action, cell, _ in takewhile(lambda t: t.step <= step, recording.turns):
        if scene.current and action in ("add", "push"):
            rolls[scene.current, cell] = True
        if action == "take":
            scene.current = cell
        elif action == "push":
            scene.route.append(cell)
            scene.current = cell
        elif action == "pop":
            if scene.route:
                scene.route.pop()
            scene.current = scene.route[-1] if scene.route else None
    if scene.current and not inside(scene.current, scene.colors.shape):
        scene.current = None
    if scene.rule == "roll":
        scene.rolls = list(rolls)


def _legend(recording: Recording, rule: str) -> tuple[str, ...]:
    used, ball = recording.colors_used, rule == "roll"
    recursion = not recording.turns
    verdicts = recursion and (recording.yes_or_no or not used)
    if ball:
        green = "stop"
    elif recursion and not verdicts:
        green = "on stack"
    else:
        green = "path"
    shown = {
        "open": True,
        "wall": True,
        "start": True,
        "goal": recording.goal is not None,
        green: recursion or PATH in used,
        "dead end": verdicts or BLOCKED in used,
        "visited": VISITED in used,
        "waiting": WAITING in used,
        "roll": ball,
        "passed": ball,
        "stack": verdicts and not ball,
        "current": True,
        "cannot go": recursion,
    }
    names = [name for name in shown if shown[name]]
    if recording.walls:  # We worked them out, so say what we took for a wall.
        names[1] = f"wall: {recording.walls[:20]}"
    return tuple(names)
