"""Build a Recording, once, from a run and the search that was found in it."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..maze import (
    VISITED,
    WAITING,
    Maze,
    cells_apart,
    heading,
    in_line,
    inside,
    is_floor,
    moves,
)
from ..solvers import BLOCKED, OPEN, PATH, Cell
from . import answers, bytecode
from .find_search import find_search
from .find_search.result import Named, Search
from .laps import find_laps, shows_everything, without_tallies
from .model import Call, Recording, Turn, arguments, is_memo
from .raw import Run
from .values import GRID, Answer, is_complete

_LAPS_KEPT = 5
_CALLS_KEPT = 20  # Of a recursion with no maze that was stopped for its depth.

Paint = tuple[int, Cell, int]  # Step, cell and color.


def assemble(run: Run, maze: Maze | None, rule: str | None, named: Named) -> Recording:
    search = find_search(run, maze, named)
    run, lap, endless = _shortened(run, search)
    unmarks = bool(search.cells) and answers.takes_marks_back(run, search.tree)
    calls = _calls(run, search, unmarks)
    on_cells = calls if search.cells else []
    yes_or_no = bool(on_cells) and answers.are_yes_or_no(calls)
    paint = _paint_turns(search.turns)
    if on_cells:
        blocked = None if yes_or_no else answers.dead_ends(run, calls, search.goal)
        paint = _paint_calls(calls, blocked, OPEN if unmarks else VISITED)
    table = array("i")
    first_visit: dict[Cell, int] = {}
    for step, cell, color in paint:
        if search.maze and is_floor(search.maze, cell):
            table.extend((step, *cell, color))
            if color in (PATH, VISITED):
                first_visit.setdefault(cell, step)
    rows = np.array(table).reshape(-1, 4)
    return Recording(
        run=run,
        maze=search.maze,
        goal=search.goal,
        rule=rule or _rule(search, on_cells),
        calls=calls,
        call_numbers=search.tree.numbers,
        turns=search.turns,
        todo=search.todo,
        yes_or_no=yes_or_no,
        unmarks=unmarks,
        paint=rows[np.argsort(rows[:, 0], kind="stable")].T.copy(),
        first_visit=first_visit,
        lap=[calls[n] for n in lap],
        endless=endless,
        flaws=dict(_flaws(run, maze, on_cells)) if maze else {},
        note=search.note,
        given_maze=maze is not None,
    )


def _laps(run: Run, search: Search, stack: list[int]) -> tuple[range, bool]:
    """If the stack went in circles, the part of it that is the first lap.

    Also, is it sure that this would go on forever?
    """
    frames = [search.tree.frames[n] for n in stack]
    code = frames[-1].function.code
    given = [run.steps[frame.first].values for frame in frames]
    states = without_tallies(code, given)
    same_state = find_laps(states)
    same_cell = find_laps([search.cells[n] for n in stack] if search.cells else [])
    if not same_cell and not shows_everything(code, states[-1]):
        return range(0), False
    begin, length = same_cell or same_state or (0, 0)
    # The real cell may be hidden, or a growing argument may be the whole story.
    if length == 1 and not (same_state and (same_cell or find_laps(given))):
        return range(0), False
    return range(begin, begin + length), bool(same_state)


def _shortened(run: Run, search: Search) -> tuple[Run, list[int], bool]:
    """Cut a runaway recursion to what is worth watching. Also, what `_laps` found,
    with the lap as the numbers of its calls."""
    stack, n = [], search.tree.numbers[run.steps[-1].frame]
    while n >= 0:
        stack.append(n)
        n = search.tree.callers[n]
    if not (run.stopped in ("depth", "loop", "steps") and stack):
        return run, [], False
    stack.reverse()
    lap, endless = _laps(run, search, stack)
    if endless or (run.stopped != "steps" and not search.maze and len(stack) > 200):
        depth = lap.start + _LAPS_KEPT * len(lap) if endless else _CALLS_KEPT
        run = run.cut(search.tree.frames[stack[depth]].first + 1)
    return run, [stack[n] for n in lap], endless


def _calls(run: Run, search: Search, unmarks: bool) -> list[Call]:
    tree, count = search.tree, len(run.frames)
    members = [run.frames[each.number] for each in tree.frames if each.number < count]
    went_on = set(tree.callers[: len(members)])
    calls: list[Call] = []
    stack: list[Call] = []
    waiting: Counter[Cell | None] = Counter()
    searched: Counter[Any] = Counter()  # The cells that went on, or the arguments seen.
    found: dict[Cell, Answer | None] = {}
    for n, frame in enumerate(members):
        caller = calls[tree.callers[n]] if tree.callers[n] >= 0 else None
        depth = caller.depth + 1 if caller else 1
        while len(stack) >= depth:
            waiting[stack.pop().cell] -= 1
        cell = search.cells[n] if search.cells else None
        refused = ""
        if cell and search.maze:
            repeat = waiting[cell] > 0
            if n in went_on:
                searched[cell] += 1
                found[cell] = frame.answer
            elif frame.answer and not answers.is_recalled(
                frame, None if repeat else found.get(cell)
            ):
                # A cell that was searched twice has no lasting mark.
                marked = repeat or (searched[cell] == 1 and not unmarks)
                if frame.answer.value is not True:
                    refused = _why_refused(search.maze, cell, marked)
        else:
            key = _identity(run, frame)
            repeat = key is not None and key in searched
            searched[key] += 1
        children: list[Call] | tuple[()] = [] if n in went_on else ()
        seen = frame.function, frame.first, frame.last, frame.answer
        call = Call(*seen, caller, children, depth, cell, refused, repeat)
        if caller:
            caller.children.append(call)  # type: ignore[attr-defined]
        calls.append(call)
        stack.append(call)
        waiting[cell] += 1
    return calls


def _why_refused(maze: Maze, cell: Cell, marked: bool) -> str:
    if not inside(cell, maze.shape):
        return "edge"
    if maze.walls[cell]:
        return "wall"
    return "visited" if marked else ""


def _identity(run: Run, frame: Any) -> tuple[Any, ...] | None:
    """A call's function and arguments, if we can see them all. A dict is a memo."""
    given = [
        value
        for name, value in arguments(run, frame).items()
        if not is_memo(frame.function, name, value) and value is not None
    ]
    known = given and all(map(is_complete, given))
    return (frame.function, *given) if known else None


def _paint_calls(
    calls: Sequence[Call], blocked: set[Call] | None, done: int
) -> Iterator[Paint]:
    """With no set of `blocked` calls, a no blocks its cell and a yes stays green."""
    for call in calls:
        if call.cell and not (call.refused or call.repeat):
            yield call.first, call.cell, PATH
            if call.answer and call.last:
                if blocked is not None:
                    yield call.last, call.cell, BLOCKED if call in blocked else done
                elif not call.answer.yes:
                    yield call.last, call.cell, BLOCKED


def _paint_turns(turns: Sequence[Turn]) -> Iterator[Paint]:
    reached = set()
    colors = {"add": WAITING, "take": VISITED, "push": PATH, "pop": VISITED}
    for step, action, cell, _ in turns:
        if action != "add" or cell not in reached:
            yield step, cell, colors[action]
        if action != "add":
            reached.add(cell)


def _rule(search: Search, calls: Sequence[Call]) -> str:
    """A ball jumps to where a roll ends, or is refused where it stands."""
    steps = [(move, call.refused) for call in calls[:2000] if (move := call.move())]
    current = None
    for turn in search.turns[:2000]:
        if current and turn.action in ("add", "push"):
            steps.append(((current, turn.cell), ""))
        if turn.action != "add":
            current = turn.cell if turn.action != "pop" else None
    jumps = [move for move, _ in steps if cells_apart(*move) > 1]
    stays = any(here == there and refused for (here, there), refused in steps)
    if not (search.maze and (jumps or stays) and all(in_line(*m) for m, _ in steps)):
        return "walk"
    grid = search.maze.grid()
    rolls = all([b] == moves(grid, a, "roll", heading(a, b)) for a, b in jumps)
    return "roll" if rolls else "walk"


def _flaws(run: Run, maze: Maze, calls: Sequence[Call]) -> Iterator[tuple[str, str]]:
    """Signs that the solver is not searching the maze that is drawn."""
    if _never_reads_its_grid(run):
        yield (
            "unread",
            "The solver never reads the grid that it was given. To see it search "
            "its own grid, use watch or %%watch.",
        )
    inner = (call.cell for call in calls if call.children and call.cell)
    walls = (cell for cell in inner if inside(cell, maze.shape) and maze.walls[cell])
    if wall := next(walls, None):
        given = run.grids[0].rows if run.grids else maze.grid()
        yield (
            "wall",
            f"The solver walks through the wall at {wall}. Its grid holds "
            f"{given[wall[0]][wall[1]]!r} there. If it expects other values, name "
            'them, open and then wall: symbols=(1, 0), or symbols=".#".',
        )


def _never_reads_its_grid(run: Run) -> bool:
    """Does no function use its grid, except to pass it on to another such function?"""
    if not (run.grids and run.steps) or len(run.frames) + len(run.grids) < 3:
        return False
    if any(copy.grid == run.grids[0].grid for copy in run.grids[1:]):
        return False
    firsts = {run.frames.functions[n]: n for n in reversed(range(len(run.frames)))}
    holders = {
        function: name
        for function, number in firsts.items()
        for name, value in arguments(run, run.frames[number]).items()
        if value == GRID
    }
    takers = {function.name for function in holders}
    return run.frames.functions[0] in holders and all(
        bytecode.only_hands_to(function.code, name, takers)
        for function, name in holders.items()
    )
