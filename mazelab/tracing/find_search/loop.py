"""Find the cells of a search that keeps its own stack or queue."""

from typing import Any

from ...maze import Maze
from ..model import Turn, Turns
from ..raw import Run
from .cell import (
    SAMPLES,
    Reading,
    Sample,
    goes_step_by_step,
    in_given_maze,
    looked_up,
    readings,
)
from .grid import Found, Stand, Trail, find_maze
from .result import Named, Search, Tree
from .todo import Todo, changes


def loop_search(run: Run, todo: Todo, maze: Maze | None, named: Named) -> Search | str:
    """The search that this list drives, or else a note, which may be empty."""
    for peeks in True, False:
        samples = _samples(run, todo, peeks)
        if samples and (reading := _choose_reading(run, samples, maze)):
            break
    else:
        return ""
    turns = _turns(run, todo, reading, peeks)
    if len(turns) == 1:
        return ""
    if not turns:
        return (
            f"No search is drawn: {todo.name} is long, and items come and go in its "
            "middle. A stack, a queue or a heap can be followed."
        )
    given = Found(maze, maze.goal) if maze else None
    found = given or _own_maze(run, turns, samples, reading, named)
    if isinstance(found, str):
        return found
    if found.until:
        stack = (run.frames[n] for n in run.frames.stack(run.steps[found.until].frame))
        end = max((f.first for f in stack if f.function is todo.function), default=0)
        end = end if end > turns[0].step else found.until
        turns = Turns(turn for turn in turns if turn.step < end)
    names = todo.name, todo.sweep[0] if todo.sweep else todo.name
    no_calls = Tree.of(run, ())
    return Search(
        no_calls, found.maze, found.goal, (), turns, names, found.note, found.walls
    )


def _choose_reading(
    run: Run, samples: list[Sample], maze: Maze | None
) -> Reading | None:
    options = list(readings(samples[0].values))
    reading = looked_up(options, samples)
    if maze and (reading or len(samples) == 1 or not run.lookups):
        reading = in_given_maze(options, samples, maze)
    return reading if reading and goes_step_by_step(reading, samples) else None


def _turns(run: Run, todo: Todo, reading: Reading, peeks: bool) -> Turns:
    names = {"add": "push", "take": "pop"} if peeks else {}
    turns, all_seen = Turns(), True
    for step, action, item, size in changes(run, todo):
        if action == "unseen":
            all_seen = False
        elif cell := reading.cell({"item": item}):
            turns.append(Turn(step, names.get(action, action), cell, size))
        else:
            return Turns()
    # Showing only some of the cells that wait would mislead, so then show none.
    return turns if all_seen else Turns(t for t in turns if t.action != "add")


def _own_maze(
    run: Run, turns: Turns, samples: list[Sample], reading: Reading, named: Named
) -> Found | str:
    stands: list[Stand] = []
    current, size = None, 0
    for turn in turns:
        if current and (turn.action in ("add", "push") or turn.size >= size):
            if not stands or stands[-1].cell != current:
                stands.append(Stand(turn.step, current, went_on=True))
        if turn.action in ("take", "push"):
            current, size = turn.cell, turn.size
        elif turn.action == "pop":
            current = None
    # It is the goal if the search ends on it, and a variable held it all along.
    held = run.steps[turns[0].step].values.values()
    is_goal = current == turns[-1].cell != turns[0].cell and any(
        pair in held for pair in (turns[-1].cell, turns[-1].cell[::-1])
    )
    if current and (is_goal or turns[-1].size):
        stands.append(Stand(turns[-1].step, current, went_on=False))
    span = turns[0].step, turns[0].step
    found = find_maze(run, Trail(*span, reading, samples, stands), named)
    if isinstance(found, str) or found.until or not is_goal:
        return found
    return found.with_goal(turns[-1].cell)


def _samples(run: Run, todo: Todo, peeks: bool) -> list[Sample]:
    """One sample for each item that becomes the current one.

    That is the item just taken or, if the search `peeks`, the one on top of the stack.
    """
    items: list[tuple[Any, int]] = []  # Each with the index of the one that added it.
    current_at: dict[int, int] = {}
    added_by: dict[Any, int] = {}
    current, end = -1, len(run.steps)
    for step, action, item, _ in changes(run, todo):
        if action == "lost" or len(items) == SAMPLES:
            end = step
            break
        if action == "add" and not peeks:
            added_by[item] = current
        elif action == "take" and peeks:
            if current < 0 or len(items) == 1 or item != items[current][0]:
                return []
            current = current_at[step] = items[current][1]
        elif action != "unseen":
            items.append((item, current if peeks else added_by.get(item, -1)))
            current = current_at[step] = len(items) - 1
    went_on = {before for _, before in items} | set(added_by.values())
    samples = [
        Sample({"item": item}, before, n in went_on, None, [])
        for n, (item, before) in enumerate(items)
    ]
    steps, current = sorted(current_at, reverse=True), -1
    for lookup in sorted(run.lookups, key=lambda lookup: lookup.step):
        while steps and steps[-1] <= lookup.step:
            current = current_at[steps.pop()]
        if current >= 0 and lookup.step < end:
            samples[current].lookups.append(lookup)
    return samples
