"""Put each step of a recording into words."""

from bisect import bisect_left
from itertools import pairwise

from ..maze import HEADINGS, cells_apart, heading, moves
from ..solvers import Cell, is_open
from ..words import count, error_text, in_a_row
from . import bytecode
from .limits import MOST_STEPS
from .model import Call, Recording, Turn
from .naming import arguments
from .raw import Frame
from .values import Brief, brief_text, text_of

REFUSALS = {
    "edge": "is outside the maze",
    "wall": "is a wall",
    "visited": "has been visited already",
}


def ending(recording: Recording) -> str:
    """How the whole run ended."""
    run = recording.run
    if run.stopped:
        text = why_stopped(recording)
    elif run.error is None:
        text = _finished(recording)
    elif run.final:
        text = f"{error_text(run.error)} (on {_where(recording)})."
    elif recording.given_maze:
        text = (
            f"{error_text(run.error)}. A solver is called as solver(grid, start, "
            "goal). Give any other parameter a default value, or use a lambda."
        )
    else:
        text = f"{error_text(run.error)}."
    flaws = list(recording.flaws.values())
    return f"{text} {flaws[0]}" if flaws else text


def _where(recording: Recording) -> str:
    run = recording.run
    assert run.final
    return f"line {run.final.line} of {run.frames.functions[run.final.frame].name}"


def _finished(recording: Recording) -> str:
    run, calls = recording.run, recording.calls
    text = f"The answer is {brief_text(run.result)}"
    if run.result is None and not recording.given_maze:
        text = "The program has finished"
        roots = [call for call in calls if not call.caller]
        if len(roots) == 1 and roots[0].answer and roots[0].answer.value is not None:
            text = f"The answer is {roots[0].answer.text}"
    if recording.turns:
        return f"{text}, after reaching {count(len(recording.first_visit), 'cell')}."
    if not calls:
        return f"{text}."
    hits = sum(1 for call in calls if call.answer and call.answer.cached)
    cached = f" ({hits:,} answered by the cache)" if hits else ""
    return (
        f"{text}, after {count(len(calls), 'call')}{cached}. "
        f"The stack was at most {max(call.depth for call in calls):,} deep."
    )


def why_stopped(recording: Recording) -> str:
    run = recording.run
    if recording.endless:
        circle = f"{_lap(recording)}, again and again"
        if run.stopped == "overflow":
            return (
                f"This recursion never ends: {circle}, until Python raises a "
                "RecursionError. Only the beginning is kept."
            )
        if any(bytecode.catches_overflow(function.code) for function in run.functions):
            return (
                f"This recursion goes in circles: {circle}. Only Python's recursion "
                "limit can end that, with an error that the code catches. "
                "It was stopped early."
            )
        return f"This recursion never ends: {circle}. It was stopped early."
    if run.stopped == "size":
        return (
            f"Stopped at the size limit, on {_where(recording)}: {run.culprit} has "
            "grown huge. Does it ever stop growing?"
        )
    if run.stopped == "memory":
        more = 10 * max(run.limits.steps, MOST_STEPS)
        text = (
            f"Stopped at the memory limit of {run.limits.memory // 10**6:,} MB, on "
            f"{_where(recording)}.{_longest(recording)}"
        )
        if recording.is_a_check:
            return text
        return (
            f"{text} If the run needs more, give it max_steps={more:_}, which also "
            "allows more memory."
        )
    if run.stopped == "time":
        return (
            f"Stopped after {run.limits.seconds} seconds, on {_where(recording)}. "
            "Either a loop never ends, or the run is very long."
        )
    if run.stopped == "output":
        return (
            f"Stopped after printing about {run.limits.lines:,} lines, on "
            f"{_where(recording)}. Either a loop never ends, or the run is very long. "
            "A higher max_steps allows more."
        )
    if run.stopped == "helper":
        return (
            f"Stopped on {_where(recording)}, which called {run.culprit}. "
            "That never returns: the ball rolls without moving."
        )
    if run.stopped == "steps":
        text = (
            f"Stopped at the limit of {count(run.limits.steps, 'step')}, on "
            f"{_where(recording)}. Either a loop never ends, or the "
            f"{'search' if recording.maze else 'run'} is very long."
        )
        if run.steps[-1] != run.final:
            text += f" The first {len(run.steps):,} steps are kept."
        return text
    depth = max((function.deepest for function in run.functions), default=0)
    deep = f"{count(depth, 'call')} deep"
    if run.stopped == "overflow":
        return f"Python raised a RecursionError, {deep}. {_why_deep(recording)}"
    return f"Stopped at the depth limit, {deep}. {_why_deep(recording)}"


def _longest(recording: Recording) -> str:
    values = recording.run.final.values if recording.run.final else {}
    sizes = [
        (value.size, name)
        for name, value in values.items()
        if type(value) is Brief and value.is_container
    ]
    size, name = max(sizes, default=(0, ""))
    return f" By then, {name} held {size:,} items." if size > 100 else ""


def _lap(recording: Recording) -> str:
    names = [recording.name(call) for call in recording.lap]
    if len(names) > 8:
        names = [*names[:7], "…"]
    return " → ".join([*names, names[0]])


def _why_deep(recording: Recording) -> str:
    if recording.lap:
        return (
            f"The same calls keep coming back: {_lap(recording)}. "
            "Something else can change, so it may still end."
        )
    if recording.left_the_maze:
        return "The search left the maze, and kept going."
    on_cells = any(call.cell for call in recording.stack(-1)[-1:])
    if not on_cells and (moving := drift(recording)):
        return (
            f"{moving}. Either it never meets a base case, or that is a long way off."
        )
    return "Either the recursion never ends, or the path is very long."


def drift(recording: Recording) -> str:
    """How the first argument that changes moves down the stack, if one does."""
    stack = recording.stack(-1)
    own = [call for call in stack if call.function is stack[-1].function][:6]
    given = [arguments(recording.run, call) for call in own]
    for name in own[0].function.parameters if own else ():
        texts = [text_of(values.get(name), 4) for values in given]
        if any(a != b for a, b in pairwise(texts)):
            return f"{name} is {', '.join(texts)} and so on"
    return ""


def sentence(recording: Recording, index: int) -> str:
    """What is happening at one step, other than the last."""
    step, frame = recording.run.steps[index], recording.frame_at(index)
    call = recording.own_call(frame)
    if told := _turning(recording, index):
        return told
    if step.kind == "call":
        if frame.function.is_program:
            return "The program begins."
        if not call:
            return f"A call of {frame.function.name} begins."
        return _calling(recording, call)
    if step.kind == "return":
        return _returning(recording, call or frame, frame)
    if step.kind == "yield":
        value = text_of(recording.run.yields[index])
        return f"{recording.name(frame)} yields {value}, and pauses."
    if step.kind == "raise":
        return f"Line {step.line} raises an exception."
    who = recording.name(frame)
    who = f"the call for {who}" if call and call.cell else who
    before = recording.frame_at(index - 1)
    if index - 1 in recording.run.yields:
        value = text_of(recording.run.yields[index - 1])
        return f"Back in {who}, after the yield of {value}. Line {step.line} is next."
    if before.last == index - 1 and before.answer and before.answer.verb == "returns":
        answer = f"the answer {before.answer.text} from {recording.name(before)}"
        return f"Back in {who}, with {answer}. Line {step.line} is next."
    return f"In {who}, line {step.line} is next."


def _turning(recording: Recording, index: int) -> str:
    turns, (todo, source) = recording.turns, recording.todo
    first, end = (bisect_left(turns, (step,)) for step in (index, index + 1))
    if first == end:
        return ""
    turn: Turn = turns[first]
    if turn.action == "take":
        text = f"{turn.cell} is taken from {source}, and is now the current cell."
        if not turn.size:
            return f"{text} Nothing else is waiting."
        return f"{text} Still waiting: {turn.size:,}."
    if turn.action == "pop":
        return f"{turn.cell} is taken off {todo}, so the search steps back."
    if turn.action == "push":
        return f"{turn.cell} goes on top of {todo}, and is now the current cell."
    cells = in_a_row([str(turn.cell) for turn in turns[first:end]])
    todo = todo if first else source
    return f"{cells} {'is' if end - first == 1 else 'are'} added to {todo}, to wait."


def _calling(recording: Recording, call: Call) -> str:
    name = recording.name(call)
    if not call.cell:
        if not call.caller:
            which = "first" if call is recording.calls[0] else "next"
            return f"The {which} call is {name}."
        text = f"{recording.name(call.caller)} calls {name}, and waits."
        if call in recording.repeats:
            text += " An earlier call was just the same."
        return text
    if not (move := call.move()):
        return _first_call(recording, call, call.cell)
    here, there = move
    way = heading(here, there)
    word = HEADINGS[recording.rule].get(way)
    rolls = recording.rule == "roll"
    if rolls and here == there:
        text = f"The ball cannot move that way, so {here} asks about itself."
    elif rolls and [there] == moves(recording.grid, here, "roll", way):
        text = f"The ball rolls {word} from {here} and stops at {there}."
    elif not rolls and cells_apart(here, there) == 1:
        text = f"{here} asks its {word} neighbor, {there}, and waits."
    else:
        text = f"{here} asks about {there}, and waits."
    if call.circles and not call.refused:
        text += f" But {there} is already on the stack, waiting for an answer!"
    return text


def _first_call(recording: Recording, call: Call, cell: Cell) -> str:
    which = "The first call" if call is recording.calls[0] else "A new search"
    if not (recording.yes_or_no and recording.goal):
        return f"{which} begins at {cell}."
    return f"{which} asks: can we get from {cell} to the {_target(recording)[0]}?"


def _target(recording: Recording) -> tuple[str, Cell | None]:
    """A search that begins on the goal is looking for the start."""
    maze, first = recording.maze, recording.calls[0]
    if maze and recording.given_maze and first.cell == maze.goal != maze.start:
        return "start", maze.start
    return "goal", recording.goal


def _returning(recording: Recording, call: Call | Frame, frame: Frame) -> str:
    name = recording.name(call)
    if call.answer is None:
        return f"An exception ends the call for {name}."
    if call.answer.verb == "yields":
        return f"{name} has finished. In all, it yielded {call.answer.text}."
    returns = f"returns {call.answer.text}"
    if isinstance(call, Call) and call.caller:
        returns += f" to {recording.name(call.caller)}"
    elif frame.parent >= 0:
        returns += f" to {recording.name(recording.run.frames[frame.parent])}"
    if not isinstance(call, Call):
        return f"{name} {returns}."
    if call.answer.cached:
        return f"The cache knows the answer for {name}, and {returns}. No code runs."
    if call.refused:
        return f"{name} {REFUSALS[call.refused]}, and {returns}."
    role, target = _target(recording)
    if recording.yes_or_no:
        text = _verdict(recording, call, returns)
    elif call.cell and call.cell == target and not call.children:
        text = f"{name} is the {role}, and {returns}."
    else:
        text = f"{name} {_heard(recording, call)}, and {returns}."
    taken_back = recording.unmarks and not (recording.yes_or_no and call.answer.yes)
    if taken_back and call.children:
        text += " Its mark is taken back."
    return text


def _heard(recording: Recording, call: Call) -> str:
    if not call.children:
        return "makes no call"
    heard = [child.answer for child in call.children if child.answer]
    texts = [answer.text for answer in heard if answer.value is not None]
    if len(texts) < len(call.children) or len(texts) > 4 or len("".join(texts)) > 50:
        return f"has made {count(len(call.children), 'call')}"
    return f"got {in_a_row(texts)}"


def _verdict(recording: Recording, call: Call, returns: str) -> str:
    assert call.cell
    link = "so" if call.said_yes() else "but"
    role, target = _target(recording)
    if yes := call.first_yes():
        return f"{call.cell} got a yes from {yes.cell}, {link} it {returns}."
    if call.cell == target:
        return f"{call.cell} is the {role}, {link} it {returns}."
    untried = any(
        is_open(recording.grid, cell)
        and recording.first_visit.get(cell, len(recording.run.steps)) > (call.last or 0)
        for cell in moves(recording.grid, call.cell, recording.rule)
    )
    if call.said_yes() or untried:
        return f"{call.cell} asks no one else, and {returns}."
    return f"{call.cell} has nowhere left to go, so it {returns}."


def outline(recording: Recording) -> str:
    lines = []
    for call in recording.calls:
        end = "raises an exception" if call.last else "has not returned"
        if call.answer:
            end = f"{call.answer.verb} {call.answer.text}"
            if call.answer.cached:
                end += " (from the cache)"
        indent = "  " * min(call.depth - 1, 200)
        lines.append(f"{indent}{recording.as_written(call)} {end}")
    return "\n".join(lines)
