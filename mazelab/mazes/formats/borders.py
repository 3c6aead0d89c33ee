"""What the border of a maze shows: its doors, and the ends that nothing names."""

import numpy as np

from ...solvers import Cell


def border_gaps(walls: np.ndarray) -> dict[Cell, Cell] | None:
    """Map each open cell of the border to the first cell of its gap.

    The answer is None if the border is not closed: if over a quarter of it is open.
    """
    rows, cols = walls.shape
    openings = ~walls
    openings[1:-1, 1:-1] = False
    border_length = 2 * (rows + cols) - 4
    if min(rows, cols) < 3 or openings.sum() > border_length / 4:
        return None
    gaps: dict[Cell, Cell] = {}
    for r, c in np.argwhere(openings).tolist():
        gaps[r, c] = gaps.get((r - 1, c)) or gaps.get((r, c - 1)) or (r, c)
    return gaps


def choose_ends(
    walls: np.ndarray, start: Cell | None, goal: Cell | None
) -> tuple[Cell, Cell]:
    """Fill in a missing end: a gap in the border, or the first or last open cell."""
    corners_open = not (walls[0, 0] or walls[-1, -1])
    gaps = {} if corners_open else border_gaps(walls) or {}
    taken = [gaps.get(cell) for cell in (start, goal) if cell]
    doors = sorted(set(gaps.values()).difference(taken))
    first = divmod(int(walls.argmin()), walls.shape[1])
    last = divmod(walls.size - 1 - int(walls.ravel()[::-1].argmin()), walls.shape[1])
    start = start or next((c for c in (*doors, first, last) if c != goal), first)
    goal = goal or next((c for c in (*doors[::-1], last, first) if c != start), last)
    return start, goal


def one_may_be_open(ones: np.ndarray, start: Cell | None, goal: Cell | None) -> bool:
    """Some courses write 1 for open. Does this maze look like one of theirs?"""
    if start or goal:
        return any(ones[cell] for cell in (start, goal) if cell)
    if not (ones[0, 0] and ones[-1, -1]):
        return False
    gaps = border_gaps(ones)
    if gaps is None or ones.all():
        return True
    # A wall around a maze has two doors at most, and each door leads inside.
    inside = np.pad(ones[1:-1, 1:-1], 1, mode="edge")
    doors = {gap for cell, gap in gaps.items() if not inside[cell]}
    return len(doors) > 2 or doors != set(gaps.values())
