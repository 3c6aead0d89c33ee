"""How a scene looks: its shapes, its marks and its legend."""

import functools
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D

from ..maze import VISITED, WAITING
from ..solvers import BLOCKED, OPEN, PATH, WALL, Cell
from .palette import (
    AMBER,
    BLUE,
    CREAM,
    DARK_GREEN,
    GRAY,
    GREEN,
    GRID,
    INK,
    MIST,
    PALE_BLUE,
    PURPLE,
    RED,
    WHITE,
)
from .scene import Move, Scene

# Cells are counted along the longer side. Details that are too small are only noise.
_MOST_CELLS_WITH_LINES = 16
_MOST_CELLS_WITH_MARKS = 32
_MOST_CELLS_AS_SHAPES = 130
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) / 2


class Drawing:
    """The artists for one maze. Walls are drawn once, and `show` moves the rest.

    x is the column and y is the row.
    """

    def __init__(self, ax: Axes, scene: Scene) -> None:
        self.ax = ax
        self.rows, self.cols = scene.colors.shape
        self.side = max(self.rows, self.cols)
        self.start, self.goal = scene.start, scene.goal
        self.moving: list[Artist] = []  # From the bottom layer to the top.
        self._draw_board(scene.colors == WALL)

        assert ax.figure
        inches = ax.get_position().width * ax.figure.bbox.width / ax.figure.dpi
        points_per_cell = inches * 72 / self.cols
        cell = min(points_per_cell, 60)  # Marks grow with the cells, up to this size.
        bold = max(cell, 17)  # What must be seen stays this big on a large maze.
        self.badge = 0.27 * bold / points_per_cell  # The radius of S and G, in cells.

        self._add_paint(cell)
        self._add_moves(cell, bold)
        self._add_ends(bold)
        self._add_labels(bold)
        self._draw_legend(scene.legend)

    def show(self, scene: Scene) -> None:
        for color, paint in self.paints.items():
            places = _where(scene.colors == color)
            paint.set_path(_squares(places))
            if color in self.marks and self.side <= _MOST_CELLS_WITH_MARKS:
                self.marks[color].set_data(places.T)
        counts = [self._count(cell, text) for cell, text in scene.counts.items()]
        self.counts.set_path(Path.make_compound_path(*counts))
        self.current.set_data(_xy([scene.current] if scene.current else []).T)
        self._show_route(scene)
        self._show_loop(scene)
        self.why.set_visible(scene.refusal is not None)
        self.refused.set_visible(scene.refusal is not None)
        if scene.refusal:
            self._show_refusal(*scene.refusal)

    def _show_route(self, scene: Scene) -> None:
        """A walker's route is a line, and a ball's is a chain of arrows."""
        live: set[Move] = set()
        if scene.rule == "roll":
            live = set(pairwise(scene.route))
        self.route.set_data(_xy(scene.route if scene.rule == "walk" else []).T)
        self.rolls.set_path(_arrows(list(live)))
        self.old_rolls.set_path(_arrows([m for m in scene.rolls if m not in live]))
        self.passed.set_data(_where(_rolled_over(scene)).T)

    def _show_loop(self, scene: Scene) -> None:
        """In a loop the stack lies on top of itself, so say how many layers it has."""
        route = scene.route
        layers = route.count(scene.current) if scene.current else 0
        self.layers.set_visible(layers > 1)
        if layers > 1:
            self.layers.set(text=f"×{layers}", position=_xy(route)[-1])
            if scene.rule == "walk":  # The line ends where the laps begin.
                begin = route.index(route[-1])
                self.route.set_data(_xy(route[: begin + 1]).T)
                self.rolls.set_path(_arrows(list(set(pairwise(route[begin:])))))

    def _count(self, cell: Cell, text: str) -> Path:
        """A number in its cell, or in the corner if a letter has the middle."""
        x, y = _xy([cell])[0]
        size = min(0.45, 1.2 / len(text))
        if cell in (self.start, self.goal):
            size = min(size, 0.27)
            x += max(0, 0.42 - 0.1 * len(text))
            y += 0.37
        place = Affine2D().scale(size, -size).translate(x, y)
        return place.transform_path(_glyph(text))

    def _show_refusal(self, here: Cell, there: Cell, why: str) -> None:
        start, end = _xy([here, there])
        heading = np.sign(end - start)
        # Keep the label clear of the cell that is asking, however small cells are.
        place = end + heading * max(0, 0.11 * self.side - abs(end - start).max())
        if not heading.any():
            place = end + (0, -1.7 * self.badge)
        reach = 0.02 * self.side
        corner = np.array([self.cols, self.rows]) - 0.5
        place = np.clip(place, -0.5 - reach, corner + reach)
        self.refused.set_path(_strokes([[start + 0.3 * heading, place]]))
        self.why.set(text=why, position=place)

    def _draw_board(self, walls: np.ndarray) -> None:
        ax, rows, cols = self.ax, self.rows, self.cols
        if self.side <= _MOST_CELLS_AS_SHAPES:
            ax.add_artist(PathPatch(_squares(_where(walls)), fc=BLUE, lw=0))
        else:  # Cells are smaller than pixels. Paler walls let a path stand out.
            shades = LinearSegmentedColormap.from_list("walls", [WHITE, PALE_BLUE])
            ax.imshow(walls, shades, vmin=0, vmax=1, interpolation_stage="data")
        ax.set(xlim=(-0.5, cols - 0.5), ylim=(rows - 0.5, -0.5), facecolor=WHITE)
        ax.set_aspect("equal")
        ax.grid(False)
        ax.xaxis.tick_top()
        size = 10 if self.side < 1000 else 8
        ax.tick_params(length=0, pad=4, labelsize=size, labelcolor=INK)
        for axis, length in (ax.xaxis, cols), (ax.yaxis, rows):
            most = 13 if self.side <= 13 else max(1, 6 * length // self.side)
            locator = MaxNLocator(most, integer=True, steps=[1, 2, 5], min_n_ticks=1)
            axis.set_major_locator(locator)
        for spine in ax.spines.values():
            spine.set(color=BLUE, linewidth=1.2, zorder=0)

    def _add_paint(self, cell: float) -> None:
        """A shape for each color of cell, and marks for those who cannot see color."""
        smooth = self.side > _MOST_CELLS_WITH_LINES
        fills = {VISITED: MIST, WAITING: CREAM, PATH: GREEN, BLOCKED: RED}
        self.paints = {
            color: self._shape(fc=fill, lw=0, aa=smooth)
            for color, fill in fills.items()
        }
        if self.side <= _MOST_CELLS_WITH_LINES:
            rows, cols = self.rows, self.cols
            lines = [[(-0.5, r - 0.5), (cols - 0.5, r - 0.5)] for r in range(1, rows)]
            lines += [[(c - 0.5, -0.5), (c - 0.5, rows - 0.5)] for c in range(1, cols)]
            self._shape(ec=GRID, fill=False, lw=0.6).set_path(_strokes(lines))
        crosses = self._line(**_dots("x", 0.3 * cell, WHITE), mew=0.07 * cell)
        rings = self._line(**_dots("s", 0.25 * cell, CREAM, INK), mew=0.03 * cell)
        self.marks = {BLOCKED: crosses, WAITING: rings}

    def _add_moves(self, cell: float, bold: float) -> None:
        self.passed = self._line(**_dots("o", 0.2 * cell, WHITE, GRAY), mew=0.03 * cell)
        self.old_rolls = self._shape(ec=INK, fill=False, lw=0.025 * bold)
        self.rolls = self._shape(ec=INK, fill=False, lw=0.05 * bold)
        if self.side <= _MOST_CELLS_AS_SHAPES:
            self.route = self._line(color=INK, lw=max(0.07 * cell, 1))
        else:
            self.route = self._line(color=DARK_GREEN, lw=1.3)
        self.marks[PATH] = self._line(**_dots("o", 0.2 * cell, INK))
        ball = _dots("o", 0.74 * bold, AMBER, INK)
        self.current = self._line(**ball, mew=0.04 * bold)
        self.refused = self._shape(ec=PURPLE, fill=False, lw=0.08 * bold)

    def _add_ends(self, bold: float) -> None:
        gap = self.badge if self.start == self.goal else 0  # They may share a cell.
        ends = [("S", self.start, -gap, WHITE, INK), ("G", self.goal, gap, INK, WHITE)]
        for letter, cell, shift, face, ink in ends:
            if cell is None:
                continue
            center = _xy([cell])[0] + (shift, 0)
            disk = Path.circle(center, self.badge)
            self._shape(fc=face, ec=INK, lw=0.035 * bold).set_path(disk)
            scale = 1.45 * self.badge
            place = Affine2D().scale(scale, -scale).translate(*center)
            self._shape(fc=ink, lw=0).set_path(place.transform_path(_glyph(letter)))

    def _add_labels(self, bold: float) -> None:
        self.counts = self._shape(fc=INK, lw=0)
        style: dict[str, Any] = {"weight": "bold", "ha": "center", "va": "center"}
        self.why = self.ax.text(0, 0, "", color=WHITE, size=9.5, zorder=5, **style)
        self.why.set_bbox({"boxstyle": "round,pad=0.25", "fc": PURPLE, "ec": WHITE})
        self.layers = self.ax.text(0, 0, "", color=INK, size=0.3 * bold, **style)
        self.layers.set_bbox({"boxstyle": "circle,pad=0.1", "fc": AMBER, "lw": 0})
        self.moving += [self.layers, self.why]

    def _draw_legend(self, names: tuple[str, ...]) -> None:
        def key(marker: Any, size: float, face: str, edge: str = "") -> Line2D:
            return Line2D([], [], **_dots(marker, size, face, edge), mew=1.2)

        def letter(text: str) -> Line2D:
            return Line2D([], [], **_dots(_glyph(text), 7.5, INK), mew=0)

        huge = self.side > _MOST_CELLS_AS_SHAPES
        green: Any = (Patch(fc=GREEN), key("o", 3, INK))
        if huge and self.start is not None:  # A line from the start hides the cells.
            green = self.route
        keys: dict[str, Any] = {
            "open": Patch(fc=WHITE, ec=GRAY),
            "wall": Patch(fc=PALE_BLUE if huge else BLUE),
            "start": letter("S"),
            "goal": letter("G"),
            "path": green,
            "stop": green,
            "on stack": green,
            "dead end": (Patch(fc=RED), key("x", 4.5, WHITE)),
            "visited": Patch(fc=MIST),
            "waiting": (Patch(fc=CREAM), key("s", 3.5, CREAM, INK)),
            "roll": letter("→"),
            "passed": key("o", 5, WHITE, GRAY),
            "stack": Line2D([], [], color=INK, lw=2),
            "current": key("o", 9, AMBER, INK),
            "cannot go": Line2D([], [], color=PURPLE, lw=3),
        }
        self.ax.legend(
            [keys[name.partition(":")[0]] for name in names],
            [name.replace("$", r"\$") for name in names],
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            ncols=len(names) if len(names) <= 5 else max(4, (len(names) + 1) // 2),
            frameon=False,
            fontsize=9,
            labelcolor=INK,
            handlelength=1.1,
            handleheight=1.1,
            handletextpad=0.35,
            columnspacing=0.8,
            labelspacing=0.3,
        )

    def _shape(self, **style: Any) -> PathPatch:
        patch = PathPatch(_strokes([]), capstyle="round", joinstyle="round", **style)
        self._add(patch)
        return patch

    def _line(self, **style: Any) -> Line2D:
        line = Line2D([], [], solid_capstyle="round", **style)
        self._add(line)
        return line

    def _add(self, artist: Artist) -> None:
        self.ax.add_artist(artist)
        artist.set(zorder=2, clip_on=False, in_layout=False)
        self.moving.append(artist)


def _dots(marker: Any, size: float, face: str, edge: str = "") -> dict[str, Any]:
    return {"ls": "", "marker": marker, "ms": size, "mfc": face, "mec": edge or face}


@functools.lru_cache(maxsize=500)
def _glyph(letter: str) -> Path:
    """The outline of a letter, centered on (0, 0)."""
    outline = TextPath((0, 0), letter, size=1, prop=FontProperties(weight="bold"))
    center = outline.get_extents().get_points().mean(axis=0)
    return Affine2D().translate(*-center).transform_path(outline)


def _xy(cells: Sequence[Cell]) -> np.ndarray:
    """Each (row, col) as a point (x, y)."""
    return np.array(cells, float).reshape(-1, 2)[:, ::-1]


def _where(mask: np.ndarray) -> np.ndarray:
    """The point (x, y) of each cell that holds True."""
    return np.argwhere(mask)[:, ::-1]


def _squares(centers: np.ndarray) -> Path:
    return _strokes(centers[:, np.newaxis] + _SQUARE)


def _strokes(strokes: Any) -> Path:
    """Many strokes of equal length as one Path, which draws far faster than many."""
    points = np.asarray(strokes, float)
    if not len(points):
        return Path(np.empty((0, 2)))
    codes = np.full(points.shape[:2], Path.LINETO)
    codes[:, 0] = Path.MOVETO
    return Path(points.reshape(-1, 2), codes.ravel())


def _arrows(moves: list[Move]) -> Path:
    """Arrows that keep to the right, so that there and back do not overlap."""
    ends = _xy([cell for move in moves if move[0] != move[1] for cell in move])
    tail, tip = ends[::2], ends[1::2]
    along = np.sign(tip - tail)
    across = along[:, ::-1] * (-1, 1)
    tail, tip = tail + 0.22 * along + 0.17 * across, tip - 0.3 * along + 0.17 * across
    barb = tip - 0.15 * along
    points = [tail, tip, barb + 0.1 * across, tip, barb - 0.1 * across]
    return _strokes(np.stack(points, axis=1))


def _rolled_over(scene: Scene) -> np.ndarray:
    passed = np.zeros(scene.colors.shape, bool)
    for move in scene.rolls:
        (top, left), (bottom, right) = sorted(move)
        passed[max(top, 0) : bottom + 1, max(left, 0) : right + 1] = True
    return passed & (scene.colors == OPEN)
