"""Draw a tree of labeled boxes. Lengths are in em: the size of a label's type."""

from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import FancyBboxPatch

from .palette import GRAY, INK

ROOM = 30, 28  # The width and height of the axes.


class Node(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    lines: list[str]
    fill: str
    edge: str
    dashed: bool
    refusals: int


class TreeScene(NamedTuple):
    """The part of a call tree that shows at one step."""

    width: float
    height: float
    zoom: float
    nodes: list[Node]
    edges: list[list[tuple[float, float]]]
    key: str


class TreeDrawing:
    def __init__(self, ax: Axes) -> None:
        self.ax = ax

    def show(self, tree: TreeScene) -> None:
        ax = self.ax
        ax.clear()
        ax.axis("off")
        # A small tree is drawn larger.
        fit = max(tree.width / ROOM[0], tree.height / ROOM[1], 0.6)
        wide, tall = ROOM[0] * fit, ROOM[1] * fit
        margin = (wide - tree.width) / 2
        ax.set(xlim=(-margin - 0.2, wide - margin), ylim=(tall, -0.2))
        assert ax.figure
        inches = ax.get_position().width * ax.figure.bbox.width / ax.figure.dpi
        em = inches * 72 / wide  # In points.
        ax.add_collection(LineCollection(tree.edges, colors=GRAY, linewidths=0.1 * em))
        for x, y, width, height, lines, fill, edge, dashed, refusals in tree.nodes:
            box = FancyBboxPatch((x, y), width, height, "round,pad=0,rounding_size=0.3")
            ax.add_patch(box).set(fc=fill, ec=edge, lw=0.13 * em, zorder=2)
            box.set_linestyle((0, (2, 1.3)) if dashed else "solid")
            if refusals:
                crosses = "×" * refusals
                ax.text(x + width + 0.1, y + 0.9, crosses, size=0.8 * em, color=INK)
            for n, line in enumerate(lines):
                middle = y + height / 2 + 1.1 * (n - (len(lines) - 1) / 2)
                text = ax.text(x + width / 2, middle + 0.35, line, clip_on=True)
                size = em * min(0.95, 0.88 * width / (text_width(line) or 1))
                text.set(size=size, color=INK, ha="center", parse_math=False)
                text.set_fontweight("normal" if n == 0 else "bold")
        key = tree.key if tree.nodes else "No recursive call has been made."
        ax.text(0.5, -0.04, key, transform=ax.transAxes, ha="center", size=9, color=INK)


def text_width(text: str) -> float:
    """An estimate, in which parentheses, commas and spaces are narrow."""
    narrow = sum(text.count(letter) for letter in "(), ")
    return 0.56 * len(text) - 0.26 * narrow
