"""A failed check: the maze if any, what went wrong, and a button to replay the run."""

import ipywidgets as w

from ..plotting import picture
from ..tracing.trace import Trace
from .lifetime import close_on_rerun
from .parts import Panel, in_words, row, styled
from .player import player


class Replay(Panel):
    def __init__(self, trace: Trace, html: str) -> None:
        super().__init__()
        self._trace: Trace | None = trace
        self._text = w.HTML(html)
        label = f"Replay my code on this {'maze' if trace.maze else 'case'}"
        button = self._button(label, self._replay, icon="play", button_style="primary")
        parts = [styled(w.VBox([self._text, row([button])]), "ml-grow", "ml-words")]
        if trace.maze:
            image = styled(w.Image(value=picture(trace.maze)), "ml-maze", "ml-small")
            parts = [in_words(trace.maze), image, *parts]
        summary = row(parts, "ml-wrap")
        self._parts.append(summary)
        self._fill(summary, self._notice)
        close_on_rerun(self)

    def _replay(self) -> None:
        if self._trace:  # A double click asks twice.
            self.children = [self._text, player(self._trace), *self.children[1:]]
            self._trace = None

    def close(self) -> None:
        self._trace = None
        super().close()
