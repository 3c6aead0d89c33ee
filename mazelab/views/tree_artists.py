"""The call tree in matplotlib, which is the picture of a run that has no maze."""

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import FancyBboxPatch

from .call_tree import View, text_width
from .palette import GRAY, INK

ROOM = 30, 28  # The width and height of the axes, in em.


class TreeDrawing:
    def __init__(self, ax: Axes) -> None:
        self.ax = ax

    def show(self, view: View) -> None:
        ax = self.ax
        ax.clear()
        ax.axis("off")
        # A small tree is drawn larger.
        fit = max(view.width / ROOM[0], view.height / ROOM[1], 0.6)
        wide, tall = ROOM[0] * fit, ROOM[1] * fit
        margin = (wide - view.width) / 2
        ax.set(xlim=(-margin - 0.2, wide - margin), ylim=(tall, -0.2))
        assert ax.figure
        em = ax.get_position().width * ax.figure.bbox.width / ax.figure.dpi * 72 / wide
        ax.add_collection(LineCollection(view.edges, colors=GRAY, linewidths=0.1 * em))
        for x, y, width, height, lines, fill, edge, _ in view.nodes:
            box = FancyBboxPatch((x, y), width, height, "round,pad=0,rounding_size=0.3")
            ax.add_patch(box).set(fc=fill, ec=edge, lw=0.13 * em, zorder=2)
            for n, line in enumerate(lines):
                middle = y + height / 2 + 1.1 * (n - (len(lines) - 1) / 2)
                text = ax.text(x + width / 2, middle + 0.35, line, clip_on=True)
                size = em * min(0.95, 0.88 * width / (text_width(line) or 1))
                text.set(size=size, color=INK, ha="center", parse_math=False)
                text.set_fontweight("bold" if n else "normal")
        key = view.key if view.nodes else "No recursive call has been made."
        ax.text(0.5, -0.04, key, transform=ax.transAxes, ha="center", size=9, color=INK)
