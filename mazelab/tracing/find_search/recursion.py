"""Find the cell of each call of a recursive function."""

from collections.abc import Sequence
from typing import Any

from ...maze import Maze, cells_apart, heading
from ...solvers import Cell
from .. import bytecode
from ..raw import Frame, Function, Run
from ..values import Values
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
from .result import NAME_THE_CELL, Named, Search, Tree

_EARLY_STEPS = 20


def recursive_search(
    run: Run, function: Function, maze: Maze | None, named: Named
) -> Search | str:
    """The search that this function makes, or else a note, which may be empty."""
    frames = run.frames
    own = (n for n in range(len(frames)) if frames.functions[n] is function)
    tree = Tree.of(run, map(frames.__getitem__, own))
    samples = _samples(run, tree)
    reading = samples and _choose_reading(function, samples, maze, named)
    if not reading:
        return "" if maze or not samples else _note_if_it_walks(samples, named)
    cells: list[Any] = [
        reading.cell(run.steps[frame.first].values)
        or reading.cell(_first_values(run, frame))
        for frame in tree.frames
    ]
    given = Found(maze, maze.goal) if maze else None
    found = given or _own_maze(run, tree, cells, samples, reading, named)
    if isinstance(found, str):
        return found
    end = len(run.steps)
    if found.until:  # Leave out the whole search that turns to another grid.
        roots = (f for f, by in zip(tree.frames, tree.callers, strict=True) if by < 0)
        end = next((f.first for f in roots if (f.last or end) >= found.until), end)
    kept = [n for n, cell in enumerate(cells) if cell and tree.frames[n].first < end]
    if len(kept) < len(cells):
        tree = Tree.of(run, (tree.frames[n] for n in kept))
    cells = [cells[n] for n in kept]
    return Search(
        tree, found.maze, found.goal, cells, note=found.note, walls=found.walls
    )


def _samples(run: Run, tree: Tree) -> list[Sample]:
    went_on = set(tree.callers)
    samples = [
        Sample(_first_values(run, f), tree.callers[n], n in went_on, f.answer, [])
        for n, f in enumerate(tree.frames[:SAMPLES])
    ]
    for lookup in run.lookups:
        n = tree.numbers[lookup.frame] if lookup.frame < len(tree.numbers) else -1
        if 0 <= n < SAMPLES:
            samples[n].lookups.append(lookup)
    return samples


def _first_values(run: Run, frame: Frame) -> Values:
    """A call's arguments, and the first value of each local that it sets early on."""
    values: Values = {}
    end, seen = min(frame.first + _EARLY_STEPS, frame.last or len(run.steps)), None
    for step in run.steps.between(frame.first, end + 1):
        if step.frame == frame.number and step.values is not seen:
            for name, value in (seen := step.values).items():
                if values.get(name) is None:
                    values[name] = value
    return values


def _choose_reading(
    function: Function, samples: list[Sample], maze: Maze | None, named: Named
) -> Reading | None:
    values = samples[0].values
    if len(named.cell) == 2:
        pair = Reading((), *named.cell)
        return pair if any(pair.cell(s.values) for s in samples) else None
    names = named.cell or function.parameters
    given = list(readings({name: values.get(name) for name in names}))
    if not maze:
        reading = looked_up(given, samples)
        if named.cell:
            return reading or next(iter(given), None)
        return reading if reading and goes_step_by_step(reading, samples) else None
    reading = in_given_maze(given, samples, maze)
    if named.cell:
        return reading or next(iter(given), None)
    # If no argument is the cell, a local may be, as after `r, c = divmod(n, width)`.
    own = [each for each in readings(values) if each.subscript(values) == maze.start]
    return reading or in_given_maze(own, samples, maze)


def _walks(samples: Sequence[Sample], options: Sequence[Reading]) -> bool:
    """Does some pair of numbers go one step at a time, in three directions or more?"""
    for reading in options:
        cells: list[Any] = [reading.cell(sample.values) for sample in samples]
        pairs = zip(cells, samples, strict=True)
        moves = [(cells[s.before], cell) for cell, s in pairs if s.before >= 0]
        if None not in cells and all(cells_apart(*move) == 1 for move in moves):
            if len({heading(*move) for move in moves}) > 2:
                return True
    return False


def _note_if_it_walks(samples: list[Sample], named: Named) -> str:
    if named.grid is None and not _walks(samples, list(readings(samples[0].values))):
        return ""
    return (
        "No maze is drawn: the run does not show which numbers are the row and column "
        f'of which grid. Name them, as in grid="maze", with {NAME_THE_CELL}.'
    )


def _own_maze(
    run: Run,
    tree: Tree,
    cells: list[Cell],
    samples: list[Sample],
    reading: Reading,
    named: Named,
) -> Found | str:
    went_on, stands = set(tree.callers), []
    yeses: dict[Any, Any] = {}
    root = tree.frames[0]
    for n, (frame, cell) in enumerate(zip(tree.frames, cells, strict=True)):
        if tree.callers[n] < 0:
            root = frame
        over = root.last or len(run.steps)
        if cell and n in went_on:
            stands.append(Stand(over, cell, went_on=True))
        elif cell and _says_yes_by_itself(frame):
            stands.append(Stand(over, cell, went_on=False))
            yeses.setdefault(cell, frame)
    first = tree.frames[0]
    span = first.first, first.last or len(run.steps)
    found = find_maze(run, Trail(*span, reading, samples, stands), named)
    if isinstance(found, str):
        return found
    end = found.until or len(run.steps)
    yeses = {cell: frame for cell, frame in yeses.items() if frame.first < end}
    if len(yeses) != 1:
        return found
    # That is the goal, unless it only saw the goal among its neighbors.
    ((cell, frame),) = yeses.items()
    line = run.steps[frame.last or 0].line + frame.function.hidden_lines
    looked = {each.cell for each in run.lookups if each.frame == frame.number}
    if looked - {cell} or line > bytecode.first_loop_line(frame.function.code):
        return found
    return found.with_goal(cell)


def _says_yes_by_itself(frame: Frame) -> bool:
    """With True, a path, or a count of 1."""
    answer = frame.answer
    return bool(
        answer and answer.yes and (answer.kind != "number" or answer.value == 1)
    )
