"""Read mazes from text and pictures. docs/maze-formats.md states the rules.

Each form is first turned into a `Sheet` of symbols. One set of rules then decides
what the symbols mean, and where the start and the goal are.
"""

import codecs
import re
from collections.abc import Iterable
from pathlib import Path

from ..files import PathLike
from ..maze import Maze, MazeError
from .images import read_png
from .layouts import read_lines
from .literals import read_literal
from .meaning import Wall, interpret

MAX_BYTES = 128 * 2**20

_NOT_TEXT = {
    (
        b"PK\x03\x04",
        b"\xd0\xcf\x11\xe0",
    ): "a workbook or a document. Save it as CSV or as plain text",
    (b"\xff\xd8\xff",): "a JPEG photo. Draw the maze as a black-and-white PNG",
    (
        b"GIF8",
        b"RIFF",
        b"II*\0",
        b"MM\0*",
    ): "a picture, but not a PNG. Save it as a PNG",
    (b"%PDF", b"{\\rtf"): "a formatted document. Save the maze as plain text",
}
_ODD_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\x1a]")


def load(
    path: PathLike,
    *,
    wall: Wall = None,
    start: Iterable[int] | None = None,
    goal: Iterable[int] | None = None,
) -> Maze:
    """Read a text file or a black-and-white PNG. The keywords are as for `parse`."""
    if "\n" in str(path):
        raise MazeError("That is text, not a file name. Use parse(text).")
    with Path(path).expanduser().open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    try:
        return parse(content, wall=wall, start=start, goal=goal)
    except MazeError as error:
        raise MazeError(f"{Path(path).name}: {error}") from None


def parse(
    text: str | bytes,
    *,
    wall: Wall = None,
    start: Iterable[int] | None = None,
    goal: Iterable[int] | None = None,
) -> Maze:
    """Read a maze from text, or from the bytes of a file.

    `wall` says what a wall is: 0, 1, or a string of symbols. `start` and `goal`
    are (row, col), and override any marks.
    """
    if not isinstance(text, str | bytes):
        raise MazeError(
            f"parse reads text, not {type(text).__name__}. "
            "For a list of rows use Maze(grid), and for a file use load(path)."
        )
    if len(text) > MAX_BYTES:
        raise MazeError(f"The input is too large. The limit is {MAX_BYTES >> 20} MB.")
    if isinstance(text, bytes):
        if text.startswith(b"\x89PNG"):
            sheet = read_png(text)
            return interpret(sheet, 0 if wall is None else wall, start, goal)
        text = _decode(text)
    if not text.isascii() or "\x1a" in text:
        text = _INVISIBLE.sub("", _ODD_SPACES.sub(" ", text))
    text = (
        re.sub("\r*\n|[\r\x85\u2028]", "\n", text)
        if re.search("[\r\x85\u2028]", text)
        else text
    )
    return interpret(read_literal(text) or read_lines(text, wall), wall, start, goal)


def _decode(content: bytes) -> str:
    for signatures, what in _NOT_TEXT.items():
        if content.startswith(signatures):
            raise MazeError(f"This file is {what}.")
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif 0 in content:  # UTF-16 with no mark: every other byte is mostly zero.
        big_endian = content[::2].count(0) > content[1::2].count(0)
        encoding = "utf-16-be" if big_endian else "utf-16-le"
    else:
        encoding = "utf-8"
    try:
        return content.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise MazeError(
                "This file is neither text nor a PNG. Save the maze as plain text."
            ) from None
    # A legacy encoding matters only in a title, or for the DOS block character.
    return content.decode("cp437" if b"\xdb\xdb\xdb" in content else "latin-1")
