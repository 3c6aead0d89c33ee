"""A maze made of buttons, one for each cell."""

from collections.abc import Callable, Collection

import ipywidgets as w

from ..maze import Maze
from ..solvers import Cell
from .parts import discard, styled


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
            color = "primary" if maze.walls[cell] else "success" * (cell in path)
            ends = "S" * (cell == maze.start) + "G" * (cell == maze.goal)
            button.button_style = color
            button.description = ends or "·" * (cell in path)

    def _build(self, rows: int, cols: int) -> None:
        # Sharing these makes one widget for each cell instead of three.
        layout, style = w.Layout(), w.ButtonStyle()
        self._shape, self._buttons = (rows, cols), {}
        children = [w.Label(str(col), layout=layout) for col in ["", *range(cols)]]
        for row in range(rows):
            children.append(w.Label(str(row), layout=layout))
            for cell in [(row, col) for col in range(cols)]:
                button = w.Button(tooltip=str(cell), layout=layout, style=style)
                button.on_click(lambda _, cell=cell: self._on_click(cell))
                self._buttons[cell] = button
                children.append(button)
        side = f"{min(4, 23 / max(rows, cols)):.2f}em"
        self.layout.grid_template_columns = f"1.6em repeat({cols}, {side})"
        self.layout.grid_template_rows = f"1.4em repeat({rows}, {side})"
        old, self.children = self.children, children
        discard(old)
