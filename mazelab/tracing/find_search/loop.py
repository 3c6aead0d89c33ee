"""Find a search that keeps its own stack or queue, and follow what goes in and out."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from ...maze import Maze
from ..model import Turn
from ..raw import Function, Run
from ..values import HEAD, TAIL, Brief
from .cell import SAMPLES, Reading, Sample, best_reading, readings
from .grid import Found, Trail, find_maze
from .result import Named, Search, Tree

_MOST_STEPS_OF_SET_UP = 100_000


class Todo(NamedTuple):
    """A list that may be the search's stack or queue."""

    function: Function
    name: str


class Change(NamedTuple):
    step: int
    action: str  # "add", "take", an "unseen" add, or "lost" if we cannot tell.
    item: Any
    size: int  # How many items are left waiting.


def todo_lists(run: Run) -> list[Todo]:
    """The lists that both grow and shrink, within a call that does not recurse."""
    sizes: dict[tuple[int, str], int] = {}
    grew: set[Todo] = set()
    found: dict[Todo, None] = {}
    for step in islice(run.steps, _MOST_STEPS_OF_SET_UP):
        function = run.frames.functions[step.frame]
        for name, value in step.values.items() if function.deepest == 1 else ():
            if _is_list(value):
                before = sizes.get((step.frame, name), value.size)
                sizes[step.frame, name] = value.size
                if value.size > before:
                    grew.add(Todo(function, name))
                elif value.size < before:
                    found[Todo(function, name)] = None
    return [todo for todo in found if todo in grew]


def loop_search(run: Run, todo: Todo, maze: Maze | None, named: Named) -> Search | str:
    """The search that this list drives, or else a note, which may be empty."""
    fits = []
    for peeks in False, True:
        samples = _samples(run, todo, peeks)
        if samples and (
            best := best_reading([*readings(samples[0].values)], samples, maze)
        ):
            reading, fit = best
            if fit.looked_up or (fit.straight == 1 and not run.lookups):
                fits.append((fit, peeks, reading, samples))
    if not fits:
        return ""
    _, peeks, reading, samples = max(fits, key=lambda each: each[0])
    turns = _turns(run, todo, reading, peeks)
    if not turns:
        return (
            f"No search is drawn: {todo.name} is long, and items come and go in its "
            "middle. A stack, a queue or a heap can be followed."
        )
    found = (
        Found(maze, maze.goal)
        if maze
        else _own_maze(run, turns, samples, reading, named)
    )
    if isinstance(found, str):
        return found
    if found.until:
        later = run.frames[run.steps[found.until].frame].number
        ends = [
            n
            for n in run.frames.stack(later)
            if run.frames.functions[n] is todo.function
        ]
        end = max(run.frames.firsts[n] for n in ends) if ends else 0
        turns = [
            t for t in turns if t.step < (end if end > turns[0].step else found.until)
        ]
    tree = Tree.of(run, ())
    return Search(tree, found.maze, found.goal, (), turns, todo.name, found.note)


def _turns(run: Run, todo: Todo, reading: Reading, peeks: bool) -> list[Turn]:
    turns, all_seen = [], True
    names = {"add": "push", "take": "pop"} if peeks else {}
    for step, action, item, size in _changes(run, todo):
        if action == "unseen":
            all_seen = False
        elif cell := reading.cell({"item": item}):
            turns.append(Turn(step, names.get(action, action), cell, size))
        else:
            return []
    # Showing only some of the cells that wait would mislead, so then show none.
    return turns if all_seen else [turn for turn in turns if turn.action != "add"]


def _own_maze(
    run: Run, turns: list[Turn], samples: list[Sample], reading: Reading, named: Named
) -> Found | str:
    entered, current, size = [], None, 0
    for turn in turns:
        if current and (turn.action in ("add", "push") or turn.size >= size):
            entered.append(current)
        if turn.action in ("take", "push"):
            current, size = turn.cell, turn.size
        elif turn.action == "pop":
            current = None
    ended_early = [current] if current and turns[-1].size else []
    span = turns[0].step, turns[0].step
    return find_maze(
        run.grids, Trail(*span, reading, samples, entered, ended_early), named
    )


def _is_list(value: Any) -> bool:
    return type(value) is Brief and value.kind in ("list", "deque")


def _changes(run: Run, todo: Todo) -> Iterator[Change]:
    """Compare each snapshot of the list with the one before."""
    frame, old, is_heap = -1, Brief("list"), False
    for index, step in enumerate(run.steps):
        new = step.values.get(todo.name)
        if run.frames.functions[step.frame] is not todo.function or not _is_list(new):
            continue
        assert new is not None
        if step.frame != frame:
            frame, old = step.frame, Brief("list")
        if new.size != old.size:
            taken, added = _difference(old, new, is_heap)
            is_heap = is_heap or bool(added) and added[-1] != new.items[-1]
            if len(taken) > 1 or old.size - len(taken) + len(added) != new.size:
                unseen = is_heap and new.size > old.size
                yield Change(index, "unseen" if unseen else "lost", None, new.size)
            else:
                yield from (Change(index, "take", item, new.size) for item in taken)
                yield from (Change(index, "add", item, new.size) for item in added)
        old = new


def _difference(old: Brief, new: Brief, is_heap: bool) -> tuple[list[Any], list[Any]]:
    """The items taken and added. Of a long list we see only the ends."""
    before, after, growth = old.items, new.items, new.size - old.size
    if len(before) == old.size and len(after) == new.size:
        if after[: old.size] == before:
            return [], list(after[old.size :])
        lost, gained = Counter(before), Counter(after)
        return list((lost - gained).elements()), list((gained - lost).elements())
    if growth == -1 and (is_heap or after[: HEAD - 1] == before[1:HEAD]):
        return [before[0]], []
    if growth == -1 and after[1 - TAIL :] == before[-TAIL:-1]:
        return [before[-1]], []
    if 0 < growth <= TAIL and not is_heap:
        if after[growth:HEAD] == before[: HEAD - growth] and after[0] != before[0]:
            return [], list(after[:growth])
        return [], list(after[-growth:])
    return [], []


def _samples(run: Run, todo: Todo, peeks: bool) -> list[Sample]:
    """One sample for each item that becomes the current one.

    That is the item just taken or, if the search `peeks`, the one on top of the stack.
    """
    items: list[tuple[Any, int]] = []  # Each with the index of the one that added it.
    current_at: dict[int, int] = {}
    added_by: dict[Any, int] = {}
    current, end = -1, len(run.steps)
    for step, action, item, _ in _changes(run, todo):
        if action == "lost" or len(items) == SAMPLES:
            end = step
            break
        if action == "add" and not peeks:
            added_by[item] = current
        elif action == "take" and peeks:
            if current < 0 or item != items[current][0]:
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
