"""Step through a trace: the maze, the code, the stack and a sentence, in time."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property, partial

import ipywidgets as w

from ..plotting import PIXELS, picture
from ..tracing.trace import Trace, require_trace, step_number
from ..views.call_tree import CallTree
from ..views.panes import code_pane, sentence_pane, stack_pane
from ..views.predictions import Question, questions_for
from .lifetime import close_on_rerun
from .parts import Panel, discard, row, styled

_SPEEDS = {"slow": 1200, "medium": 500, "fast": 150, "fastest": 60}  # ms a step


def player(
    trace: Trace,
    *,
    step: int = 0,
    by: str = "call",
    view: str = "code",
    predict: bool = False,
    size: str = "normal",
) -> "Player":
    """A widget that plays a trace, from `step` on.

    It moves `by` "call" or "line", and its `view` is "code" or "tree". With
    `predict` it stops to ask questions. size="large" fills a slide.
    """
    require_trace(trace)
    if by not in ("call", "line") or view not in ("code", "tree"):
        raise ValueError('Use by="call" or "line", and view="code" or "tree".')
    step = step_number(trace, step)
    if not trace.calls or step not in trace.call_steps:
        by = "line"
    return Player(trace, step, by, view, predict, size)


class Player(Panel):
    def __init__(
        self, trace: Trace, step: int, by: str, view: str, predict: bool, size: str
    ) -> None:
        super().__init__("ml-player", size=size)
        self.trace = trace
        self._step = step
        self._large = size == "large"
        self._asked: set[int] = set()
        self._moving_slider = False

        self._image = styled(w.Image(format="png"), "ml-maze")
        self._code = styled(w.HTML(), "ml-grow")
        self._stack = styled(w.HTML(), "ml-narrow")
        self._slider = styled(w.IntSlider(description="Step", readout=False), "ml-grow")
        self._counter = w.Label(layout={"width": "6.5em", "flex": "none"})
        self._by = w.ToggleButtons(options=["call", "line"], value=by)
        self._by.description = "Step by"
        self._view = w.ToggleButtons(options=["code", "tree"], value=view)
        self._view.description = "Show"
        self._speed = w.Dropdown(options=_SPEEDS, value=500, description="Speed")
        self._predict = w.Checkbox(
            predict, description="Ask me to predict", indent=False
        )
        # Play is only a metronome. A late tick slows the show, and skips nothing.
        self._clock = w.Play(max=10**9, interval=500, layout={"display": "none"})
        self._play = self._button("Play", self._toggle, icon="play")
        self._play.button_style, self._play.layout.width = "primary", "5.8em"
        controls = [
            self._button("First", self._restart, icon="fast-backward"),
            self._button("Back", self._back, icon="step-backward"),
            self._play,
            self._button("Next", self._forward, icon="step-forward"),
            self._button(
                "Over", self._over, icon="share", tooltip="Step over this call"
            ),
            self._button("Last", partial(self._jump, -1), icon="fast-forward"),
        ]
        self._settings = [self._by, self._view, self._speed, self._predict]
        self._parts += self._settings
        self._footer = row(self._settings, "ml-wrap")
        self._fill(
            row([self._image, self._code, self._stack], "ml-views"),
            styled(self._notice, "ml-sentence"),
            row([*controls, self._slider, self._counter, self._clock], "ml-wrap"),
            self._footer,
        )
        self._on_change(self._slider, self._slide)
        self._on_change(self._by, self._change_timeline)
        self._on_change(self._view, self._draw)
        self._on_change(self._speed, self._change_speed)
        self._on_change(self._clock, self._tick)
        self._clock.observe(self._label_play, "playing")
        self._view_count = 0  # The browser counts up and down from here.
        self.observe(self._pause_if_hidden, "_view_count")
        self._draw()
        close_on_rerun(self)

    def __repr__(self) -> str:
        return f"<Player: {self.trace.message}>"

    def close(self) -> None:
        if self.comm and hasattr(self, "_clock"):
            self._clock.playing = False
        super().close()

    @property
    def _timeline(self) -> Sequence[int]:
        by_call = self._by.value == "call"
        return self.trace.call_steps if by_call else range(len(self.trace))

    @cached_property
    def _tree(self) -> CallTree:
        return CallTree(self.trace)

    @cached_property
    def _questions(self) -> dict[int, Question]:
        return questions_for(self.trace)

    def _draw(self) -> None:
        """Bring everything up to date, from the step number alone."""
        timeline = self._timeline
        position = bisect_left(timeline, self._step)
        self._moving_slider = True
        self._slider.max, self._slider.value = len(timeline) - 1, position
        self._moving_slider = False
        self._counter.value = f"{position} / {len(timeline) - 1}"
        self._show(self._step)
        self._notice.value = sentence_pane(self.trace, self._step)
        self._set_footer(self._settings)

    def _show(self, step: int) -> None:
        trace = self.trace
        self._image.value = picture(
            trace, step=step, pixels=800 if self._large else PIXELS
        )
        tree = self._view.value == "tree"
        self._stack.layout.display = "none" if tree else None
        if tree:
            self._code.value = self._tree.pane(step)
        else:
            self._code.value = code_pane(trace, step)
            self._stack.value = stack_pane(trace, step, 13 if self._large else 16)

    def _go(self, step: int) -> None:
        self._step = step % len(self.trace)
        if self._step == len(self.trace) - 1:
            self._clock.playing = False
        self._draw()

    def _jump(self, step: int) -> None:
        self._clock.playing = False
        self._go(step)

    def _restart(self) -> None:
        self._asked.clear()
        self._jump(0)

    def _back(self) -> None:
        self._jump(self._timeline[max(self._slider.value - 1, 0)])

    def _forward(self) -> None:
        self._clock.playing = False
        self._advance()

    def _advance(self) -> None:
        step = self._timeline[min(self._slider.value + 1, self._slider.max)]
        if self._predict.value and step in self._questions and step not in self._asked:
            self._ask(step)
        else:
            self._go(step)

    def _over(self) -> None:
        """Skip to where the current call returns, or move on if it is returning."""
        frame = self.trace.recording.frame_at(self._step)
        end = len(self.trace) - 1 if frame.last is None else frame.last
        position = bisect_left(self._timeline, max(end, self._step + 1))
        self._jump(self._timeline[min(position, self._slider.max)])

    def _slide(self) -> None:
        if not self._moving_slider:
            self._jump(self._timeline[self._slider.value])

    def _change_timeline(self) -> None:
        self._go(self._timeline[bisect_right(self._timeline, self._step) - 1])

    def _change_speed(self) -> None:
        self._clock.interval = self._speed.value

    def _toggle(self) -> None:
        if self._step == len(self.trace) - 1:
            self._restart()
        self._clock.playing = not self._clock.playing and len(self.trace) > 1

    def _tick(self) -> None:
        if self._clock.playing:
            self._advance()

    def _label_play(self, change: dict[str, bool]) -> None:
        label = "Pause" if change["new"] else "Play"
        self._play.description, self._play.icon = label, label.lower()

    def _pause_if_hidden(self, change: dict[str, int]) -> None:
        if not change["new"]:
            self._clock.playing = False

    def _ask(self, step: int) -> None:
        self._clock.playing = False
        self._asked.add(step)
        question = self._questions[step]
        # A call that has just returned is still drawn on the stack. Let it leave.
        self._show(min(self._step + 1, step - 1))
        self._say(f"Predict: {question.prompt} Choose below.", "ask")
        choose = partial(self._answer, step)
        self._set_footer(
            [self._button(c, partial(choose, c)) for c in question.choices]
        )

    def _answer(self, step: int, choice: str) -> None:
        question = self._questions[step]
        if choice == question.answer:
            self._go(step)
            self._say(f"Right. {question.choices[choice]}", "good")
        else:
            self._say(f"Not quite. {question.choices[choice]} {question.prompt}", "bad")

    def _set_footer(self, widgets: list[w.Widget]) -> None:
        old, self._footer.children = self._footer.children, widgets
        discard(widget for widget in old if widget not in self._settings)
