"""The screen and the keyboard of a traced run."""

import io
from typing import TextIO

_MOST_KEPT = 2_000_000  # characters
_LINES_OF_A_RUNAWAY = 20


class Console(io.TextIOBase):
    """Stands in for stdout and stderr. With a `screen`, it keeps the text for it."""

    def __init__(self, screen: TextIO | None = None) -> None:
        self.last_line = ""  # The last one that is not blank.
        self._screen = screen
        self._line = ""
        self._kept = io.StringIO()

    def write(self, text: str) -> int:
        *ended, self._line = (self._line + text[-400:]).split("\n")
        self._line = self._line[:80]
        filled = [line for line in (*ended, self._line) if line.strip()]
        self.last_line = filled[-1][:80] if filled else self.last_line
        if self._screen and self._kept.tell() <= _MOST_KEPT:
            self._kept.write(text[: _MOST_KEPT + 1])
        return len(text)

    def show(self, runaway: bool = False) -> None:
        """Pass on what was printed. A runaway must not flood the page."""
        text, self._kept = self._kept.getvalue(), io.StringIO()
        shown = text[:_MOST_KEPT]
        if runaway:
            shown = "".join(text[:2000].splitlines(True)[:_LINES_OF_A_RUNAWAY])
        if shown != text:
            shown = shown.rstrip("\n") + "\n… (the rest is not shown)\n"
        if self._screen:
            self._screen.write(shown)
