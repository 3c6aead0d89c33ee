"""Put each step of a trace into words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..maze import HEADINGS, cells_apart, heading, inside, moves
from ..solvers import is_open
from ..words import count, error_text
from .raw import Answer, Frame

if TYPE_CHECKING:
    from .trace import Trace

REFUSALS = {
    "edge": "is outside the maze",
    "wall": "is a wall",
    "visited": "has been visited already",
}


def name_of(frame: Frame) -> str:
    return str(frame.cell) if frame.cell else frame.function.name


def ending(trace: Trace) -> str:
    """How the whole run ended."""
    run, last = trace._run, trace._steps[-1]
    where = f"line {last.line} of {last.frame.function.name}"
    if trace.outcome == "loop":
        shown = trace.cycle if len(trace.cycle) <= 8 else [*trace.cycle[:7], "…"]
        lap = " → ".join(map(str, [*shown, *trace.cycle[:1]]))
        again = f"{lap}, again and again" if lap else "the same calls keep repeating"
        return f"This recursion never ends: {again}. It was stopped after a few laps."
    if run.stopped == "steps":
        return (
            f"Stopped at the limit of {count(run.max_steps, 'step')}, on {where}. "
            "Either a loop never ends, or the search is very long."
        )
    if run.stopped:
        depth = max(frame.function.deepest for frame in last.frame.stack())
        stopped = f"Stopped at the depth limit, {count(depth, 'call')} deep."
        if _left_the_maze(trace):
            return f"{stopped} The search left the maze, and kept going."
        return f"{stopped} Either the recursion never ends, or the path is very long."
    if run.error is not None:
        if last.line:
            return f"{error_text(run.error)} (on {where})."
        return (
            f"{error_text(run.error)}. A solver is called as solver(grid, start, "
            "goal). Give any other parameter a default value, or use a lambda."
        )
    answer = f"The answer is {Answer.of(trace.result).text}"
    if not trace.calls:
        return f"{answer}."
    calls = count(len(trace.calls), "call")
    return f"{answer}, after {calls}. The stack was at most {trace.max_depth} deep."


def _left_the_maze(trace: Trace) -> bool:
    last = trace.stack()[-3:]
    return bool(last) and not any(inside(cell, trace.maze.shape) for cell in last)


def sentence(trace: Trace, index: int) -> str:
    """What is happening at one step."""
    kind, frame, line, _ = trace._steps[index]
    if index == len(trace) - 1:
        return trace.message
    if kind == "call":
        return _calling(trace, frame)
    if kind == "return":
        return _returning(trace, frame)
    if kind == "raise":
        return f"Line {line} raises an exception."
    who = f"the call for {frame.cell}" if frame.cell else frame.function.name
    before = trace._steps[index - 1]
    if before.kind == "return" and before.frame.answer:
        answer = f"the answer {before.frame.answer.text} from {name_of(before.frame)}"
        return f"Back in {who}, with {answer}. Line {line} is next."
    return f"In {who}, line {line} is next."


def _calling(trace: Trace, call: Frame) -> str:
    if not call.cell:
        return f"A call of {call.function.name} begins."
    if not (move := call.move()):
        return f"The first call asks: can we get from {call.cell} to the goal?"
    here, there = move
    way = HEADINGS[trace.rule].get(heading(here, there))
    if trace.rule == "roll" and way:
        text = f"The ball rolls {way} from {here} and stops at {there}."
    elif trace.rule == "roll" and here == there:
        text = f"The ball cannot move that way, so {here} asks about itself."
    elif way and cells_apart(here, there) == 1:
        text = f"{here} asks its {way} neighbor, {there}, and waits."
    else:
        text = f"{here} asks about {there}, and waits."
    if call.repeat and not call.refused:
        text += f" But {there} is already on the stack, waiting for an answer!"
    return text


def _returning(trace: Trace, call: Frame) -> str:
    if call.answer is None:
        return f"An exception ends the call for {name_of(call)}."
    returns = f"returns {call.answer.text}"
    if receiver := call.caller or call.parent:
        returns += f" to {name_of(receiver)}"
    if not call.cell:
        return f"{call.function.name} {returns}."
    if call.refused:
        return f"{call.cell} {REFUSALS[call.refused]}, so it {returns}."
    if yes := call.first_yes():
        link = "so" if call.answer.yes else "but"
        return f"{call.cell} got a yes from {yes.cell}, {link} it {returns}."
    if call.cell == trace.maze.goal:
        link = "so" if call.answer.yes else "but"
        return f"{call.cell} is the goal, {link} it {returns}."
    untried = any(
        is_open(trace._grid, cell)
        and trace._first_visit.get(cell, len(trace)) > (call.last or 0)
        for cell in moves(trace._grid, call.cell, trace.rule)
    )
    if call.answer.yes or untried:
        return f"{call.cell} asks no one else, and {returns}."
    return f"{call.cell} has nowhere left to go, so it {returns}."
