"""What a traced run prints."""

import io
from typing import Any, TextIO

_MOST_KEPT = 2_000_000  # characters


class Console:
    """Stands in for stdout. It notes the text, and passes it on to any `screen`.

    A program may keep hold of it, as `logging` does, so it works after the run too.
    """

    def __init__(self, screen: TextIO | None = None) -> None:
        self.length = 0  # How many characters were printed.
        self.lines = 0
        self._screen = screen or _Nowhere()
        self._pieces: list[str] = []

    def write(self, text: str) -> int:
        written = self._screen.write(text)
        if self.length < _MOST_KEPT:
            self._pieces.append(text)
        self.length += len(text)
        self.lines += text.count("\n")
        return written

    def text(self) -> str:
        """Hand over what was printed, and note no more."""
        pieces, self._pieces, self.length = self._pieces, [], _MOST_KEPT
        return "".join(pieces)[:_MOST_KEPT]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._screen, name)


class _Nowhere(io.TextIOBase):
    write = staticmethod(len)
