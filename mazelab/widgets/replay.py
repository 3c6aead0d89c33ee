"""A failed check: the maze, what went wrong, and a button to replay the run."""

import ipywidgets as w

from ..plotting import picture
from ..tracing.trace import Trace
from .lifetime import close_on_rerun
from .parts import Panel, in_words, row, styled
from .player import player


class Replay(Panel):
    def __init__(self, trace: Trace, html: str) -> None:
        super().__init__()
        self._trace = trace
        self._text = w.HTML(html)
        button = self._button("Replay my code on this maze", self._replay, icon="play")
        button.button_style = "primary"
        image = styled(w.Image(value=picture(trace.maze)), "ml-maze", "ml-small")
        words = styled(w.VBox([self._text, row([button])]), "ml-grow", "ml-words")
        self._summary = row([in_words(trace.maze), image, words], "ml-wrap")
        self._parts.append(self._summary)
        self._fill(self._summary, self._notice)
        close_on_rerun(self)

    def _replay(self) -> None:
        self._fill(self._text, player(self._trace))
