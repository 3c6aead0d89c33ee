"""Find the lists that may be a stack or a queue, and follow what goes in and out."""

from collections import Counter, deque
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from .. import bytecode
from ..raw import Function, Run
from ..values import HEAD, TAIL, Brief, is_list

_MOST_STEPS_OF_SET_UP = 100_000


class Todo(NamedTuple):
    """A list that may be the search's stack or queue."""

    function: Function
    name: str
    sweep: tuple[str, int, int] | None = None  # A `for` loop that reads it in order.


class Change(NamedTuple):
    step: int
    action: str  # "add", "take", an "unseen" add, or "lost" if we cannot tell.
    item: Any
    size: int  # How many items are left waiting.


def todo_lists(run: Run) -> list[Todo]:
    """The lists that shrink, or grow and are swept, in a call that does not recurse."""
    sizes: dict[tuple[int, str], int] = {}
    grew: dict[Todo, None] = {}
    shrank: dict[Todo, None] = {}
    for step in islice(run.steps, _MOST_STEPS_OF_SET_UP):
        function = run.frames.functions[step.frame]
        for name, value in step.values.items() if function.deepest == 1 else ():
            if is_list(value):
                before = sizes.get((step.frame, name), value.size)
                sizes[step.frame, name] = value.size
                if value.size > before:
                    grew[Todo(function, name)] = None
                elif value.size < before:
                    shrank[Todo(function, name)] = None
    swept = {
        todo: todo._replace(sweep=loop)
        for todo in grew
        for loop in bytecode.list_loops(todo.function.code)
        if (loop[0] == todo.name and todo not in shrank)
        or (
            loop[0] != todo.name
            and bytecode.is_set_from(todo.function.code, loop[0], todo.name)
        )
    }
    # A stack whose top is read never shrinks, if the search meets no dead end.
    lists = {**shrank, **swept, **grew}
    return [each for todo in lists for each in (swept.get(todo), todo) if each]


def changes(run: Run, todo: Todo) -> Iterator[Change]:
    return _swept(run, todo, *todo.sweep) if todo.sweep else _popped(run, todo)


def _swept(run: Run, todo: Todo, name: str, line: int, body: int) -> Iterator[Change]:
    """Follow `for cell in queue`, or `for cell in level` as the next level is filled.

    Either way, each turn of the loop takes the item that has waited longest.
    """
    waiting: deque[Any] = deque()
    frame, size, last_line = -1, 0, 0
    for index, step in enumerate(run.steps):
        if run.frames.functions[step.frame] is not todo.function:
            continue
        first, new = step.values.get(name), step.values.get(todo.name)
        added: tuple[Any, ...] = ()
        if step.frame != frame and step.line == line and is_list(first):
            frame, added, waiting = step.frame, first.items, deque()
            missed = first.size - len(added)
        elif step.frame == frame and is_list(new) and new.size > size:
            added = new.items[-min(new.size - size, TAIL) :]
            missed = new.size - size - len(added)
        if added and missed:
            yield Change(index, "lost", None, 0)
        for item in added:
            waiting.append(item)
            yield Change(index, "add", item, len(waiting))
        if waiting and (last_line, step.line) == (line, body):
            yield Change(index, "take", waiting.popleft(), len(waiting))
        size, last_line = new.size if is_list(new) else 0, step.line


def _popped(run: Run, todo: Todo) -> Iterator[Change]:
    """Compare each snapshot of the list with the one before."""
    frame, old, is_heap = -1, Brief("list"), False
    for index, step in enumerate(run.steps):
        new = step.values.get(todo.name)
        if run.frames.functions[step.frame] is not todo.function or not is_list(new):
            continue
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
