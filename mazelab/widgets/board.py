"""A maze made of buttons, one for each cell."""

from collections.abc import Callable, Collection

import ipywidgets as w

from ..maze import Maze
from ..solvers import Cell
from .parts import discard, styled

_STYLES = {"wall": "primary", "path": "success", "open": ""}


class Board(w.GridBox):
    children: Collection[w.Widget]

    def __init__(self, on_click: Callable[[Cell], None]) -> None:
        super().__init__()
        styled(self, "ml-board")
        self._on_click = on_click
        self._shape = (0, 0)
        self._buttons: dict[Cell, w.Button] = {}

    def show(self, maze: Maze, path: Collection[Cell]) -> None:
        if maze.shape != self._shape:
            self._build(*maze.shape)
        for cell, button in self._buttons.items():
            ends = []
            if cell == maze.start:
                ends.append("start")
            if cell == maze.goal:
                ends.append("goal")
            if maze.walls[cell]:
                floor = "wall"
            else:
                floor = "path" if cell in path else "open"
            letters = "".join(end[0].upper() for end in ends)
            with button.hold_sync():
                button.button_style = _STYLES[floor]
                button.tooltip = f"{cell} {' and '.join(ends) or floor}"
                # Not "": the browser would then keep the button's old text.
                button.description = letters or ("·" if cell in path else " ")

    def _build(self, rows: int, cols: int) -> None:
        # Sharing these makes one widget for each cell instead of three.
        layout, style = w.Layout(), w.ButtonStyle()
        self._shape, self._buttons = (rows, cols), {}
        children = [w.Label(str(col), layout=layout) for col in ["", *range(cols)]]
        for row in range(rows):
            children.append(w.Label(str(row), layout=layout))
            for col in range(cols):
                cell = (row, col)
                button = w.Button(layout=layout, style=style)
                button.on_click(lambda _, cell=cell: self._on_click(cell))
                self._buttons[cell] = button
                children.append(button)
        side = f"{min(4, 23 / max(rows, cols)):.2f}em"
        self.layout.grid_template_columns = f"1.4em repeat({cols}, minmax(0, {side}))"
        old = self.children
        self.children = children
        discard(old)
