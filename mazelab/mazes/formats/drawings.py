"""Drawings with thin walls, made of + or o for posts, and - and | for walls."""

import re
from functools import lru_cache
from itertools import cycle, pairwise

from ...maze import MazeError, require_size
from .sheet import Line, Sheet

_ADVICE = (
    "Draw one line of rooms between each two lines of +--+, and line them up. "
    "Keep one maze to a file. If every character is a cell, pass wall='+-|'."
)
_POST_LINE = ("+-|", "-")  # What may be drawn at a post, and between two posts.
_ROOM_LINE = ("|", "")


def is_drawing(body: list[Line]) -> bool:
    """Without a |, it is one only if it is a single corridor, open at both ends."""
    top = "".join(line.text for line in body[:50])
    corridor = len(body) == 3 and not set(body[1].text) & set("+-")
    posts = "+" in top or "o-" in top
    return posts and ("|" in top or (corridor and "+-" in top))


def read_drawing(body: list[Line]) -> Sheet:
    """Turn h×w rooms into a grid of (2h+1)×(2w+1) cells."""
    if body[0].text.startswith("o"):
        body[::2] = [Line(number, text.replace("o", "+")) for number, text in body[::2]]
    for number, text in (body[-1], body[0]):
        if not text.startswith("+") or len(body) % 2 == 0:
            raise MazeError(f"The drawing is unfinished on line {number}. {_ADVICE}")
    require_size(len(body), 2 * body[0].text.count("+") - 1)
    posts = [match.start() for match in re.finditer(r"\+", body[0].text)]
    spans = list(pairwise(edge for post in posts for edge in (post, post + 1)))
    rows = []
    for (number, text), strokes in zip(body, cycle([_POST_LINE, _ROOM_LINE])):
        pieces = [text[left:right] for left, right in spans]
        cells = list(map(_symbol, pieces, cycle(strokes)))
        stray = pieces[cells.index("")] if "" in cells else text[posts[-1] + 1 :]
        if stray:
            raise MazeError(f"Line {number} has {stray[:20]!r} out of place. {_ADVICE}")
        rows.append("".join(cells))
    return Sheet(rows, [line.number for line in body], thin=True)


@lru_cache
def _symbol(piece: str, strokes: str) -> str:
    """The symbol for a post, a wall or a room, or "" if the piece does not belong."""
    drawn = set(piece) - set(" .*·")  # Dots and stars are a drawn solution.
    if not drawn:
        return " "
    if drawn <= set(strokes):
        return "#"
    return drawn.pop() if len(drawn) == 1 and not drawn & set("+-|") else ""
