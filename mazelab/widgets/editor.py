"""Draw, paste, upload and save a maze, and see at once whether it can be solved."""

import ast
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as w
import traitlets
from IPython.core.getipython import get_ipython

from ..files import PathLike
from ..maze import Maze, MazeError, require_maze, require_rule
from ..mazes.editing import MazeFile, holds, resized, with_tool
from ..mazes.formats import parse
from ..mazes.pathfinding import solve
from ..plotting import picture
from ..solvers import Cell
from ..views.panes import notice
from ..words import count, error_text
from .board import Board
from .lifetime import close_on_rerun
from .parts import Panel, row, styled

_MOST_TO_CLICK = 21  # Rows or columns. A larger maze is edited as text.
_editors: dict[str, list[tuple[str, "Editor"]]] = {}  # For each cell: (run, editor).


def editor(
    maze: Maze | None = None, rule: str = "walk", *, file: PathLike | None = None
) -> "Editor":
    """A widget for changing a maze. Its `.maze` is always the one on the screen.

    The shortest path under `rule` is drawn in green. Every change is saved to
    `file`. If that exists already, it is opened, and `maze` is for starting over.
    """
    maze = Maze([[0] * 5] * 5) if maze is None else maze
    require_maze(maze)
    require_rule(rule)
    return Editor(maze, rule, None if file is None else MazeFile(file))


class Editor(Panel):
    maze = traitlets.Instance(Maze)

    def __init__(self, first: Maze, rule: str, file: MazeFile | None) -> None:
        super().__init__("ml-card", "ml-editor")
        self.maze = file.maze if file and file.maze else first
        self._rule, self._file = rule, file
        self._history: list[tuple[Maze, str]] = []  # With any text that was not used.
        self._text_shown = self._verdicts = ""

        self._board = Board(self._click)
        self._image = styled(w.Image(), "ml-maze")
        caption = w.HTML("This maze is too large to click on. Edit its text instead.")
        self._large = w.VBox([self._image, caption])
        self._status = styled(w.HTML(), "ml-live")
        self._kept = styled(w.HTML(), "ml-live")  # Says if the file was not saved.
        self._tool = w.ToggleButtons(options=["wall", "start", "goal"])
        self._tool.description = "Click to place"
        self._undo = self._button("Undo", self._go_back, icon="undo")
        restart = self._button("Start over", partial(self._start_over, first))
        self._rows = w.BoundedIntText(min=1, max=10**7, description="Rows")
        self._cols = w.BoundedIntText(min=1, max=10**7, description="Columns")
        # Sent key by key, a box's last keys could arrive after the click on a button.
        field = partial(w.Text, continuous_update=False)
        self._text = w.Textarea(description="Text", rows=6, continuous_update=False)
        self._keywords = {
            name: field(description=f"{name}=", placeholder="auto")
            for name in ("wall", "start", "goal")
        }
        self._upload = w.FileUpload(description="Upload", tooltip="Up to 10 MB")
        self._name = field(file.name if file else "my_maze.txt", description="File")
        use_text = styled(self._button("Use this text", self._read_text), "ml-use-text")
        save = self._button("Save", self._save, icon="save")
        self._replace = self._button("Replace it", partial(self._save, replace=True))
        controls = [
            row([self._tool, self._undo, restart]),
            w.VBox([self._status, self._kept]),
            row([self._rows, self._cols, self._button("Resize", self._resize)]),
            row([styled(self._text, "ml-grow")]),
            row([use_text, self._upload]),
            row(self._keywords.values()),
            row([styled(self._name, "ml-grow"), save]),
        ]
        self._fill(
            row([self._board, self._large, styled(w.VBox(controls), "ml-tools")]),
            # On the far side from Save, where a double click cannot land.
            row([self._replace, styled(self._notice, "ml-grow")]),
        )
        self._on_change(self._upload, self._read_upload)
        self._on_change(self._name, partial(self._say, ""))
        self._on_change(self._text, self._remind)
        self.observe(self._changed, "maze")
        self._draw()
        self._carry_on()
        close_on_rerun(self)

    def __repr__(self) -> str:
        return f"<Editor: {self.maze!r}>"

    def _carry_on(self) -> None:
        """Take over the history of the editor that this cell made when it last ran."""
        request = getattr(get_ipython(), "parent_header", None)
        if not request:
            return
        run = request["header"]["msg_id"]
        cell = request["metadata"].get("cellId") or request["content"].get("code")
        editors = _editors.setdefault(cell, [])
        if editors and editors[0][0] != run:
            _, last = editors.pop(0)
            self._history = list(last._history)
            if (last.maze, last._typed()) != (self.maze, ""):
                self._history.append((last.maze, last._typed()))
                self._say("The cell ran again. Undo brings back what you had here.")
            self._undo.disabled = not self._history
        editors.append((run, self))

    def _typed(self) -> str:
        return "" if self._text.value == self._text_shown else self._text.value

    def _remind(self) -> None:
        if self._typed():
            self._say("To put what you typed on the board, press “Use this text”.")

    def _say(self, text: str, tone: str = "") -> None:
        """Every message withdraws the offer to replace a file."""
        super()._say(text, tone)
        if not text:
            self._notice.value = ""
        self._replace.layout.display = "none"

    def _changed(self, change: dict[str, Maze]) -> None:
        typed = self._typed()
        self._history.append((change["old"], typed))
        self._draw()
        if typed:
            self._say("The text that you typed was not used. Undo brings it back.")
        if self._file:
            try:
                self._file.keep(self.maze)
                self._kept.value = ""
            except (OSError, MazeError) as error:
                self._kept.value = notice(escape(f"This is not saved. {error}"), "bad")

    def _draw(self) -> None:
        maze = self.maze
        ways = {rule: solve(maze, rule, shortest=True) for rule in ("walk", "roll")}
        clickable = max(maze.shape) <= _MOST_TO_CLICK
        for widget in self._board, self._tool:
            widget.layout.display = None if clickable else "none"
        self._large.layout.display = "none" if clickable else None
        if clickable:
            self._board.show(maze, set(ways[self._rule].path))
        else:
            self._image.value = picture(ways[self._rule])
        self._say("")
        walker, ball = "cannot reach the goal", "cannot stop on the goal"
        if ways["walk"]:
            steps = count(len(ways["walk"].path) - 1, "step")
            walker = f"can reach the goal, in {steps}"
        if ways["roll"]:
            ball = "can stop on the goal"
        self._verdicts = notice(f"The walker {walker}.", _tone(ways["walk"].found))
        self._verdicts += notice(f"The ball {ball}.", _tone(ways["roll"].found))
        self._status.value = self._verdicts
        self._rows.value, self._cols.value = maze.shape
        self._undo.disabled = not self._history
        self._text_shown = self._text.value = str(maze)

    def _click(self, cell: Cell) -> None:
        try:
            self.maze = with_tool(self.maze, self._tool.value, cell)
        except MazeError as error:  # Near the board: the foot may be off the screen.
            self._status.value = self._verdicts + notice(escape(str(error)), "ask")
        except Exception as error:  # ipywidgets would hide it.
            self._say(error_text(error), "bad")

    def _resize(self) -> None:
        self.maze = resized(self.maze, self._rows.value, self._cols.value)

    def _start_over(self, first: Maze) -> None:
        if self.maze == first and self._typed():
            self._changed({"old": first})
        self.maze = first

    def _go_back(self) -> None:
        if not self._history:  # A double click is quicker than disabling the button.
            return
        *earlier, (maze, typed) = self._history
        self._text.value = self._text_shown
        self._say("")
        self.maze = maze
        self._history = earlier  # Setting the maze has just added to it.
        self._undo.disabled = not earlier
        self._text.value = typed or self._text_shown

    def _read(self, content: str | bytes, source: str) -> None:
        boxes = self._keywords.items()
        given = {key: _value(key, box.value) for key, box in boxes if box.value.strip()}
        try:
            maze = parse(content, **given)
        except MazeError as error:
            advice = self._advice(str(error), is_upload=isinstance(content, bytes))
            raise MazeError(
                f"Could not load {source}, so the board has not changed. {advice}"
            ) from None
        for _, box in boxes:
            box.value = ""
        if isinstance(content, str):
            self._text.value = self._text_shown
        self._say("")
        self.maze = maze
        if not self._notice.value:  # A warning matters more.
            ends = f"The start is {maze.start} and the goal {maze.goal}."
            used = "".join(f", with {key}={value!r}" for key, value in given.items())
            self._say(f"Loaded {source}{used}. {ends}")

    def _advice(self, error: str, is_upload: bool) -> str:
        """The reader's advice is for code. Say it for these boxes and buttons."""
        for_files = "" if is_upload else " For a file, use Upload."
        error = error.replace(" For a file, use load(path).", for_files)
        named = {f"{n}=": box for n, box in self._keywords.items() if f"{n}=" in error}
        if not named:
            return error
        filled = any(box.value.strip() for box in named.values())
        use = "Change or empty" if filled else "To pass a value, use"
        again = "upload the file" if is_upload else "press “Use this text”"
        return f"{error} {use} the box marked {' or '.join(named)}, and {again} again."

    def _read_text(self) -> None:
        self._read(self._text.value, "the text")

    def _read_upload(self) -> None:
        for file in self._upload.value:
            self._upload.value = ()  # So that the same file can be sent again.
            if file["type"] == "mazelab/too-large":  # See editor.js.
                raise MazeError(
                    f"{file['name']} is too large: this button takes up to 10 MB. "
                    "Drag it into the file browser, and open it in a code cell with "
                    f"mazelab.load({file['name']!r})."
                )
            self._read(bytes(file["content"]), file["name"])

    def _save(self, replace: bool = False) -> None:
        if replace and self._replace.layout.display == "none":
            return
        if self._typed():
            self._read_text()
        name = self._name.value.strip()
        if not name:
            raise MazeError("The file has no name. Type one, such as my_maze.txt.")
        path = Path(name).expanduser()
        if path.is_file() and not replace and not holds(path, self.maze):
            self._say(f"{name} exists. Choose another name, or replace it.", "ask")
            self._replace.layout.display = None
            return
        self.maze.save(path)
        if self._file and path.resolve() == self._file.path.resolve():
            self._file.maze, self._kept.value = self.maze, ""
        self._say(f"Saved. Read it back with mazelab.load({name!r}).", "good")


def _tone(found: bool) -> str:
    return "good" if found else "bad"


def _value(keyword: str, typed: str) -> Any:
    """What was typed in a keyword's box. Symbols need no quotes."""
    typed = typed.strip().removeprefix(f"{keyword}=").strip()
    try:
        return ast.literal_eval(f"({typed})")  # The brackets keep a # from hiding text.
    except (ValueError, SyntaxError):
        return typed
