"""The result of checking a student's work."""

from dataclasses import dataclass
from html import escape
from typing import Any

from ..maze import Maze
from ..shipped import fingerprint
from ..tracing.trace import Trace

UNWRITTEN = "Write your answer in the exercise's cell, run it, and check again."
GREEN, RED, AMBER, GRAY = "#22a06b", "#e2664a", "#e5a800", "#76808c"
_HEADINGS = {
    "right": ("Passed.", GREEN),
    "wrong": ("Not yet.", RED),
    "slow": ("Too slow.", AMBER),
    "unwritten": ("Not written yet.", GRAY),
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
            f'<div {_stamp()} style="border-left: 4px solid {color}; '
            f"background: {color}26; "
            'padding: 0.5em 0.8em; line-height: 1.5; max-width: 60em">'
            f"<b>{heading}</b> {escape(self._finding)}{hint}</div>"
        )
        bundle = {"text/html": html}
        if self.trace:
            from ..widgets.replay import Replay

            bundle = Replay(self.trace, html)._repr_mimebundle_() | bundle
        return bundle | {"text/plain": self.message}


def _stamp() -> str:
    """An HTML attribute that ties a report to the code of the cell that shows it."""
    from IPython.core.getipython import get_ipython

    code = getattr(get_ipython(), "parent_header", {}).get("content", {}).get("code")
    return f'data-code="{fingerprint(code)}"' if code else ""
