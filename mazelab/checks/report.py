"""The result of checking a student's work."""

from dataclasses import dataclass
from html import escape
from typing import Any

from ..maze import Maze
from ..tracing.trace import Trace
from .progress import stamp

UNWRITTEN = "Write your answer in the exercise's cell, run it, and check again."
_HEADINGS = {
    "right": ("Passed.", "#22a06b"),
    "wrong": ("Not yet.", "#e2664a"),
    "slow": ("Too slow.", "#e5a800"),
    "unwritten": ("Not written yet.", "#76808c"),
}


@dataclass(frozen=True, repr=False)
class Report:
    """A verdict ("right", "wrong", "slow" or "unwritten") and the evidence for it."""

    verdict: str
    _finding: str
    hint: str = ""
    trace: Trace | None = None

    @property
    def passed(self) -> bool:
        return self.verdict == "right"

    @property
    def message(self) -> str:
        hint = f" Hint: {self.hint}" if self.hint else ""
        return f"{_HEADINGS[self.verdict][0]} {self._finding}{hint}"

    @property
    def maze(self) -> Maze | None:
        """The maze on which the solver failed."""
        return self.trace.maze if self.trace else None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        heading, color = _HEADINGS[self.verdict]
        hint = f"<br><b>Hint:</b> {escape(self.hint)}" if self.hint else ""
        html = (
            f'<div {stamp()} style="border-left: 4px solid {color}; '
            f"background: {color}26; "
            'padding: 0.5em 0.8em; line-height: 1.5; max-width: 60em">'
            f"<b>{heading}</b> {escape(self._finding)}{hint}</div>"
        )
        bundle = {"text/html": html}
        if self.trace:
            from ..widgets.replay import Replay

            bundle = Replay(self.trace, html)._repr_mimebundle_() | bundle
        return bundle | {"text/plain": self.message}
