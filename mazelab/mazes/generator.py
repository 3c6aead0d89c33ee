"""Make random mazes.

Cells with an even row and an even column are rooms. A random depth-first walk
joins them by opening the cells between.
"""

import random
from itertools import permutations
from numbers import Integral, Real

import numpy as np

from ..maze import Maze, MazeError, require_size


def generate(
    rows: int, cols: int, *, seed: int | str | None = None, loops: float = 0.0
) -> Maze:
    """A maze that can be walked from top left to bottom right.

    With loops=0 there is exactly one path between any two open cells. `loops` is
    the share of the remaining walls between rooms to knock down.
    """
    if not all(isinstance(n, Integral) and n >= 1 for n in (rows, cols)):
        raise MazeError(
            f"A maze cannot have {rows!r} rows and {cols!r} columns. "
            "Give whole numbers, 1 or more."
        )
    if not (isinstance(loops, Real) and 0 <= loops <= 1):
        raise MazeError(f"loops is {loops!r}. Give a share from 0 to 1, such as 0.1.")
    rows, cols = int(rows), int(cols)
    require_size(rows, cols)
    # Only .random() is used: Python keeps its sequence the same in every version.
    chance = random.Random(int(seed) if isinstance(seed, Integral) else seed)
    walls = _carve(rows, cols, chance)
    # An even side leaves a spare line, which gets a dead end below or beside each room.
    if rows % 2 == 0:
        walls[-1, ::2] = False
    if cols % 2 == 0:
        walls[::2, -1] = False
    if rows % 2 == 0 and cols % 2 == 0:
        walls[-2, -1], walls[-1, -1] = True, False
    if loops:
        row, col = np.nonzero(walls)
        between_rooms = (row + col) % 2 == 1
        row, col = row[between_rooms], col[between_rooms]
        order = np.argsort([chance.random() for _ in row])
        chosen = order[: round(loops * len(row))]
        walls[row[chosen], col[chosen]] = False
    return Maze(walls)


def _carve(rows: int, cols: int, chance: random.Random) -> np.ndarray:
    # The grid is flat, with an open margin of two cells that the walk never enters.
    width = cols + 4
    solid = bytearray(np.pad(np.ones((rows, cols), bool), 2).tobytes())
    orders = list(permutations([-2 * width, 2, 2 * width, -2]))
    here = 2 * width + 2
    solid[here] = False
    waiting = [here]
    while waiting:
        for step in orders[int(chance.random() * len(orders))]:
            if solid[here + step]:
                solid[here + step // 2] = solid[here + step] = False
                waiting.append(here)
                here += step
                break
        else:
            here = waiting.pop()
    return np.frombuffer(solid, bool).reshape(-1, width)[2:-2, 2:-2]
