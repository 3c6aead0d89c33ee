"""Draw, paste, upload and save a maze, and see at once whether it can be solved."""

from functools import partial
from pathlib import Path

import ipywidgets as w
import traitlets

from ..maze import Maze, MazeError, require_maze, require_rule
from ..mazes.editing import resized, with_tool
from ..mazes.formats import parse
from ..mazes.pathfinding import solve
from ..plotting import picture
from ..solvers import Cell
from ..views.panes import notice
from ..words import count
from .board import Board
from .lifetime import close_on_rerun
from .parts import Panel, row, styled

_MOST_TO_CLICK = 21  # Rows or columns. A larger maze is edited as text.


def editor(maze: Maze | None = None, rule: str = "walk") -> "Editor":
    """A widget for changing a maze. Its `.maze` is always the one on the screen.

    The shortest path under `rule` is drawn in green.
    """
    maze = Maze([[0] * 5] * 5) if maze is None else maze
    require_maze(maze)
    require_rule(rule)
    return Editor(maze, rule)


class Editor(Panel):
    maze = traitlets.Instance(Maze)

    def __init__(self, maze: Maze, rule: str) -> None:
        super().__init__("ml-card", "ml-editor")
        self.maze, self._rule = maze, rule
        self._history: list[Maze] = []
        self._text_shown = ""
        self._may_replace = ""

        self._board = Board(lambda cell: self._guarded(partial(self._click, cell))())
        self._image = styled(w.Image(), "ml-maze")
        self._status = w.HTML()
        self._tool = w.ToggleButtons(options=["wall", "start", "goal"])
        self._tool.description = "Click to place"
        self._undo = self._button("Undo", self._go_back, icon="undo")
        self._rows = w.BoundedIntText(min=1, max=10**7, description="Rows")
        self._cols = w.BoundedIntText(min=1, max=10**7, description="Columns")
        self._text = styled(w.Textarea(description="Text", rows=7), "ml-grow")
        self._wall = w.Dropdown(options=["auto", 1, 0], description="wall=")
        self._wall.tooltip = "Which digit is a wall, in the text or file that you read"
        self._upload = w.FileUpload(description="Upload")
        self._name = styled(w.Text("my_maze.txt", description="File"), "ml-grow")
        use_text = self._button("Use this text", self._read_text)
        controls = [
            self._status,
            row([self._tool, self._undo], "ml-wrap"),
            row([self._rows, self._cols, self._button("Resize", self._resize)]),
            row([self._text]),
            row([use_text, self._upload, self._wall], "ml-wrap"),
            row([self._name, self._button("Save", self._save, icon="save")]),
        ]
        controls_box = styled(w.VBox(controls), "ml-grow", "ml-words")
        self._fill(row([self._board, self._image, controls_box]), self._notice)
        self._on_change(self._upload, self._read_upload)
        self.observe(self._remember, "maze")
        self._draw()
        close_on_rerun(self)

    def __repr__(self) -> str:
        return f"<Editor: {self.maze!r}>"

    def _remember(self, change: dict[str, Maze]) -> None:
        self._history.append(change["old"])
        self._draw()

    def _draw(self) -> None:
        maze = self.maze
        ways = {rule: solve(maze, rule, shortest=True) for rule in ("walk", "roll")}
        clickable = max(maze.shape) <= _MOST_TO_CLICK
        for widget in self._board, self._tool:
            widget.layout.display = None if clickable else "none"
        self._image.layout.display = "none" if clickable else None
        self._notice.value = ""
        if clickable:
            self._board.show(maze, set(ways[self._rule].path))
        else:
            self._image.value = picture(ways[self._rule])
            self._say("This maze is too large to click on. Edit its text instead.")
        walker, ball = "cannot reach the goal", "cannot stop on the goal"
        if ways["walk"]:
            steps = count(len(ways["walk"].path) - 1, "step")
            walker = f"can reach the goal, in {steps}"
        if ways["roll"]:
            ball = "can stop on the goal"
        self._status.value = "".join(
            notice(text, "good" if ways[rule] else "bad")
            for rule, text in [
                ("walk", f"The walker {walker}."),
                ("roll", f"The ball {ball}."),
            ]
        )
        self._rows.value, self._cols.value = maze.shape
        self._undo.disabled = not self._history
        if self._text.value == self._text_shown:  # Otherwise someone is typing there.
            self._text.value = self._text_shown = str(maze)

    def _click(self, cell: Cell) -> None:
        self.maze = with_tool(self.maze, self._tool.value, cell)

    def _resize(self) -> None:
        self.maze = resized(self.maze, self._rows.value, self._cols.value)

    def _go_back(self) -> None:
        *earlier, self.maze = self._history
        self._history = earlier
        self._undo.disabled = not earlier

    def _parse(self, text: str | bytes) -> Maze:
        wall = self._wall.value
        return parse(text, wall=None if wall == "auto" else wall)

    def _read_text(self) -> None:
        maze = self._parse(self._text.value)
        self._text_shown = self._text.value
        self.maze = maze
        self._say(f"Read the text. The start is {maze.start} and the goal {maze.goal}.")

    def _read_upload(self) -> None:
        for file in self._upload.value:
            self._upload.value = ()  # So that the same file can be sent again.
            self.maze = maze = self._parse(bytes(file["content"]))
            ends = f"The start is {maze.start} and the goal {maze.goal}."
            self._say(f"Read {file['name']}. {ends}")

    def _save(self) -> None:
        name = self._name.value.strip()
        if not name:
            raise MazeError("The file has no name. Type one, such as my_maze.txt.")
        if Path(name).expanduser().exists() and name != self._may_replace:
            self._may_replace = name
            self._say(f"{name} exists. Press Save again to replace it.", "ask")
            return
        self._may_replace = ""
        self.maze.save(name)
        self._say(f"Saved. Read it back with mazelab.load({name!r}).", "good")
