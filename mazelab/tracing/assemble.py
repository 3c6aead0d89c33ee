"""Build a Recording, once, from a run and the search that was found in it."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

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
from .model import Call, Recording, Turn
from .naming import arguments
from .raw import Run
from .values import GRID

_LAPS_KEPT = 5
_CALLS_KEPT = 20  # Of a recursion with no maze that was stopped for its depth.

Paint = tuple[int, Cell, int]  # Step, cell and color.


def assemble(
    run: Run, maze: Maze | None, rule: str | None, named: Named | None
) -> Recording:
    """`named` is None for a check."""
    search = find_search(run, maze, named or Named())
    run, lap, endless = _shortened(run, search)
    unmarks = bool(search.cells) and answers.takes_marks_back(run, search.tree)
    calls = _calls(run, search, unmarks)
    on_cells = calls if search.cells else []
    yes_or_no = bool(on_cells) and answers.are_yes_or_no(calls)
    paint = _paint_turns(search.turns)
    if on_cells:
        paint = _paint_calls(calls, yes_or_no, OPEN if unmarks else VISITED)
    found_at, route = _returned_path(run, search)
    paint = chain(paint, ((found_at, cell, PATH) for cell in route))
    table = array("i")
    first_visit: dict[Cell, int] = {}
    for step, cell, color in paint:
        if search.maze and is_floor(search.maze, cell):
            table.extend((step, *cell, color))
            if color in (PATH, VISITED):
                first_visit.setdefault(cell, step)
    rows = np.array(table).reshape(-1, 4)
    flaws = dict(_flaws(run, maze, on_cells)) if maze else {}
    if "wall" in flaws and named is not None:
        flaws["wall"] += (
            " If it expects other values, name them, open and then wall: "
            'symbols=(1, 0), or symbols=".#".'
        )
    return Recording(
        run=run,
        maze=search.maze,
        goal=search.goal,
        rule=rule or _rule(search, on_cells),
        calls=calls,
        call_numbers=search.tree.numbers,
        turns=search.turns,
        todo=search.todo,
        returned_path=(found_at, route),
        yes_or_no=yes_or_no,
        unmarks=unmarks,
        paint=rows[np.argsort(rows[:, 0], kind="stable")].T.copy(),
        first_visit=first_visit,
        lap=[calls[n] for n in lap],
        endless=endless,
        flaws=flaws,
        note="" if named is None else search.note,
        walls=search.walls,
        is_a_check=named is None,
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
    inside = set(run.frames.functions[frames[begin].number :])
    is_sure = all(function.is_predictable for function in inside)
    return range(begin, begin + length), bool(same_state) and is_sure


def _shortened(run: Run, search: Search) -> tuple[Run, list[int], bool]:
    """Cut a runaway recursion to what is worth watching. Also, what `_laps` found,
    with the lap as the numbers of its calls."""
    stack, n = [], search.tree.numbers[run.steps[-1].frame]
    while n >= 0:
        stack.append(n)
        n = search.tree.callers[n]
    if not (
        run.stopped in ("depth", "overflow", "loop", "steps", "time", "output")
        and stack
    ):
        return run, [], False
    stack.reverse()
    lap, endless = _laps(run, search, stack)
    if endless or (
        run.stopped in ("depth", "overflow") and not search.maze and len(stack) > 200
    ):
        depth = lap.start + _LAPS_KEPT * len(lap) if endless else _CALLS_KEPT
        run = run.cut(search.tree.frames[stack[depth]].first + 1)
    return run, [stack[n] for n in lap], endless


def _calls(run: Run, search: Search, unmarks: bool) -> list[Call]:
    tree, count = search.tree, len(run.frames)
    members = [run.frames[each.number] for each in tree.frames if each.number < count]
    went_on = set(tree.callers[: len(members)])
    stays_put = _stays_put(run, search) if search.cells else set()
    calls: list[Call] = []
    stack: list[Call] = []
    waiting: Counter[Cell | None] = Counter()
    searched: Counter[Cell] = Counter()  # The cells that went on.
    for n, frame in enumerate(members):
        caller = calls[tree.callers[n]] if tree.callers[n] >= 0 else None
        depth = caller.depth + 1 if caller else 1
        while len(stack) >= depth:
            waiting[stack.pop().cell] -= 1
        cell = search.cells[n] if search.cells else None
        refused, circles = "", bool(cell and waiting[cell])
        if cell and search.maze:
            if n in went_on:
                searched[cell] += 1
            elif frame.answer and frame.answer.value is not True:
                # A cell that was searched twice has no lasting mark. One that has
                # more than a no to say may be answering from a memo.
                says_no = not (frame.answer.yes or frame.answer.cached)
                marked = circles or (searched[cell] == 1 and says_no and not unmarks)
                refused = _why_refused(search.maze, cell, marked and n in stays_put)
        children: list[Call] | tuple[()] = [] if n in went_on else ()
        seen = frame.function, frame.first, frame.last, frame.answer
        call = Call(*seen, caller, children, depth, cell, refused, circles)
        if caller:
            caller.children.append(call)  # type: ignore[attr-defined]
        calls.append(call)
        stack.append(call)
        waiting[cell] += 1
    return calls


def _stays_put(run: Run, search: Search) -> set[int]:
    """The calls that ended before they could try a neighbor."""
    frames, callers = search.tree.frames, search.tree.callers
    # This many steps are enough for a call to make its first call.
    soonest = min(
        (
            b.first - a.first
            for n, (a, b) in enumerate(pairwise(frames))
            if callers[n + 1] == n
        ),
        default=0,
    )
    first_looks: dict[int, Cell] = {}
    looked_around = {
        lookup.frame
        for lookup in run.lookups
        if first_looks.setdefault(lookup.frame, lookup.cell) != lookup.cell
    }
    return {
        n
        for n, frame in enumerate(frames)
        if (frame.last or 0) - frame.first <= soonest + 1
        and frame.number not in looked_around
    }


def _why_refused(maze: Maze, cell: Cell, marked: bool) -> str:
    if not inside(cell, maze.shape):
        return "edge"
    if maze.walls[cell]:
        return "wall"
    return "visited" if marked else ""


def _paint_calls(calls: Sequence[Call], yes_or_no: bool, done: int) -> Iterator[Paint]:
    """A no is a dead end, and a yes stays green. Any other answer leaves `done`."""
    for call in calls:
        if call.cell and not (call.refused or call.circles):
            yield call.first, call.cell, PATH
            if call.answer and call.last:
                if not yes_or_no:
                    yield call.last, call.cell, done
                elif not call.answer.yes:
                    yield call.last, call.cell, BLOCKED


def _returned_path(run: Run, search: Search) -> tuple[int, list[Cell]]:
    """A list that a function returned, if it is a way from the loop's first cell."""
    maze = search.maze
    if not (maze and search.turns):
        return 0, []
    grid, first = maze.grid(), search.turns[0].cell
    for step, pairs in (each.returned for each in run.functions if each.returned):
        for cells in pairs, [(row, col) for col, row in pairs]:
            if first in (cells[0], cells[-1]) and all(is_floor(maze, c) for c in cells):
                if all(
                    cells_apart(here, there) == 1 or there in moves(grid, here, "roll")
                    for here, there in pairwise(cells)
                ):
                    return step, cells
    return 0, []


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
            f"The solver walks through the wall at {wall}. The grid that it was "
            f"given holds {given[wall[0]][wall[1]]!r} there.",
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
