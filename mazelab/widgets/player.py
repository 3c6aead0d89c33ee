"""Step through a trace: the maze, the code, the stack and a sentence, in time."""

import gc
import json
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property, partial

import ipywidgets as w

from ..plotting import PIXELS, picture
from ..tracing.trace import Trace, require_trace, step_number
from ..views.call_tree import CallTree
from ..views.data_pane import DataPane
from ..views.panes import code_pane, sentence_pane, stack_pane
from ..views.predictions import moment_before, questions_for
from .clock import Clock
from .lifetime import close_on_rerun
from .parts import Panel, discard, in_words, row, styled

_SPEEDS = {"slow": 1.2, "medium": 0.5, "fast": 0.15, "fastest": 0.06}  # seconds a step
_UNTIL_NEXT_REPORT, _WITH_NO_REPORTS = 4, 300  # seconds
_LONG_TRACE = 50_000  # steps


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

    It moves `by` "call" or "line", and its `view` is "code", "tree" or "data".
    With `predict` it stops to ask questions. size="large" fills a slide.
    """
    require_trace(trace)
    if by not in ("call", "line") or view not in ("code", "tree", "data"):
        raise ValueError('Use by="call" or "line", and view="code", "tree" or "data".')
    step = step_number(trace, step)
    searches = trace.recording.calls or trace.recording.turns
    if not searches or step not in trace.call_steps:
        by = "line"
    return Player(trace, step, by, view, predict, size)


class Player(Panel):
    def __init__(
        self, trace: Trace, step: int, by: str, view: str, predict: bool, size: str
    ) -> None:
        super().__init__("ml-player", size=size)
        self.trace, self._message = trace, trace.message
        self._step = self._shown = step  # They differ while a question is open.
        self._pixels = 800 if size == "large" else PIXELS
        self._tree_room = [43 if trace.maze else 26, 23]  # Width and height, in em.
        self._stack_rows = 16
        self._for_a_room = size == "large"
        self._questions = {
            moment_before(due, trace.call_steps): question
            for due, question in questions_for(trace).items()
        }
        self._answered: set[int] = set()
        self._is_asking = False
        self._since: int | None = None  # The step that was shown before.
        self._moving_slider = False
        self._clock = Clock(self._guarded(self._advance), lambda: self._speed.value)

        recursive, looping = bool(trace.recording.calls), bool(trace.recording.turns)
        self._image = styled(w.Image(format="png"), "ml-maze")
        self._tree = styled(w.HTML(), "ml-grow", "ml-calls")
        self._code = styled(w.HTML(), "ml-grow", "ml-source")
        self._stack = styled(w.HTML(), "ml-narrow")
        maze = [in_words(trace.maze), self._image] if trace.maze else []
        with_code = [*maze, self._code]
        if recursive and not maze:
            with_code.insert(0, self._tree)
        if not looping:  # In a search with a loop, the calls are not the search.
            with_code.append(self._stack)
        self._panes = {"code": with_code}
        if recursive:
            self._panes["tree"] = [*maze, self._tree]
        self._data_pane = DataPane(trace)
        self._data = styled(w.HTML(), "ml-grow", "ml-contents")
        if not self._data_pane.is_empty:
            self._panes["data"] = [*maze, self._data, self._code]
        # A maze that we gave to a solver says it all. Any other data is always shown.
        is_wanted = size == "normal" and not trace.recording.given_maze
        self._has_data_below = is_wanted and "data" in self._panes
        self._below = row([], "ml-below")
        self._slider = styled(w.IntSlider(description="Step", readout=False), "ml-grow")
        digits = len(f"{len(trace):,}")
        self._counter = w.Label(layout={"width": f"{2 * digits + 3}ch", "flex": "none"})
        units = [("cell" if looping else "call", "call"), ("line", "line")]
        self._by = w.ToggleButtons(options=units, value=by, description="Step by")
        self._view = w.ToggleButtons(options=list(self._panes), description="Show")
        self._view.value = view if view in self._panes else "code"
        self._speed = w.Dropdown(options=_SPEEDS, label="medium", description="Speed")
        self._predict = w.Checkbox(
            predict, description="Ask me to predict", indent=False
        )
        self._play = self._button("Play", self._toggle, icon="play")
        self._play.button_style, self._play.layout.width = "primary", "5.8em"
        over = self._button(
            "Over", self._over, icon="share", tooltip="Step over this call"
        )
        controls = [
            self._button("First", self._restart, icon="fast-backward"),
            self._button("Back", self._back, icon="step-backward"),
            self._play,
            self._button("Next", self._forward, icon="step-forward"),
            over,
            self._button("Last", partial(self._jump, -1), icon="fast-forward"),
            row([self._slider, self._counter], "ml-timeline"),
        ]
        if looping:
            controls.remove(over)
        settings = [self._by]
        if len(self._panes) > 1:
            settings.append(self._view)
        settings.append(self._speed)
        if self._questions:
            settings.append(self._predict)
        self._views = row([], "ml-views")
        self._choices = row([], "ml-wrap", "ml-choices")
        self._report = styled(w.Text(placeholder=self.model_id), "ml-report")
        self._parts += [*maze, self._image, self._tree, self._code, self._stack]
        self._parts += [over, self._data, self._view, self._predict]
        self._fill(
            self._views,
            self._below,
            styled(self._notice, "ml-sentence"),
            row(controls, "ml-wrap", "ml-controls"),
            self._choices,
            row(settings, "ml-wrap", "ml-settings"),
            self._report,
        )
        self._on_change(self._slider, self._slide)
        self._on_change(self._by, self._change_timeline)
        self._on_change(self._view, self._draw)
        self._on_change(self._report, self._read_report)
        self._draw()
        close_on_rerun(self)

    def __repr__(self) -> str:
        return f"<Player: {self._message}>"

    def close(self) -> None:
        """Let go of the trace too: it can be huge, and `Out` keeps a closed player."""
        if hasattr(self, "_clock"):
            self._clock.stop()
        super().close()
        self.__dict__.pop("_call_tree", None)
        self.__dict__.pop("_data_pane", None)
        if len(self.__dict__.pop("trace", ())) > _LONG_TRACE:
            gc.collect()  # A call and its caller hold each other.

    @property
    def _timeline(self) -> Sequence[int]:
        by_call = self._by.value == "call"
        return self.trace.call_steps if by_call else range(len(self.trace))

    @property
    def _playing(self) -> bool:
        return self._play.description == "Pause"

    @cached_property
    def _call_tree(self) -> CallTree:
        return CallTree(self.trace)

    def _draw(self, choices: Sequence[w.Button] = ()) -> None:
        """Bring everything up to date, from the step number alone."""
        self._is_asking = False
        timeline = self._timeline
        position = bisect_left(timeline, self._step)
        self._moving_slider = True
        self._slider.max, self._slider.value = len(timeline) - 1, position
        self._moving_slider = False
        self._counter.value = f"{position:,} / {len(timeline) - 1:,}"
        self._show(self._step)
        self._notice.value = sentence_pane(self.trace, self._step)
        self._offer(choices)

    def _show(self, step: int) -> None:
        if step != self._shown:
            self._since, self._shown = self._shown, step
        panes = self._panes[self._view.value]
        below = [self._data] if self._has_data_below and self._data not in panes else []
        shows_data = self._data in panes + below
        if shows_data:
            self._data.value = self._data_pane.html(step, self._since)
        if self._image in panes:
            self._image.value = picture(self.trace, step=step, pixels=self._pixels)
        if self._tree in panes:
            self._tree.value = self._call_tree.pane(step, *self._tree_room)
        if self._code in panes:
            self._code.value = code_pane(self.trace, step, shows_data)
            self._stack.value = stack_pane(self.trace, step, self._stack_rows)
        self._views.children, self._below.children = panes, below

    def _read_report(self) -> None:
        """access.js says whether the player is in sight, and how much room it has."""
        report = json.loads(self._report.value)
        if not report:
            self._pause()
            return
        if self._playing:
            self._clock.wind(_UNTIL_NEXT_REPORT)
        room = report["tree"] or self._tree_room, report["rows"] or self._stack_rows
        if room != (self._tree_room, self._stack_rows):
            self._tree_room, self._stack_rows = room
            self._show(self._shown)

    def _go(self, step: int, choices: Sequence[w.Button] = ()) -> None:
        self._step = step % len(self.trace)
        if self._step == len(self.trace) - 1:
            self._pause()
        self._draw(choices)

    def _jump(self, step: int) -> None:
        self._pause()
        self._go(step)

    def _restart(self) -> None:
        self._answered.clear()
        self._jump(0)

    def _back(self) -> None:
        self._jump(self._timeline[max(self._slider.value - 1, 0)])

    def _forward(self) -> None:
        self._pause()
        self._advance()

    def _advance(self) -> None:
        step = self._timeline[min(self._slider.value + 1, self._slider.max)]
        due = [m for m in self._questions if self._step <= m < step]
        if self._predict.value and (moments := set(due) - self._answered):
            self._ask(min(moments), step)
        else:
            self._go(step)

    def _over(self) -> None:
        """Skip to where the current call returns, or move on if it is returning."""
        if self._is_asking and self._predict.value:
            return  # As with Next, the question must be answered first.
        frame = self.trace.recording.frame_at(self._step)
        end = len(self.trace) - 1 if frame.last is None else frame.last
        if frame.function.is_program:
            end = 0  # Stepping over the whole program is what Last does.
        position = bisect_left(self._timeline, max(end, self._step + 1))
        self._jump(self._timeline[min(position, self._slider.max)])

    def _slide(self) -> None:
        if not self._moving_slider:
            self._jump(self._timeline[self._slider.value])

    def _change_timeline(self) -> None:
        self._go(self._timeline[bisect_right(self._timeline, self._step) - 1])

    def _toggle(self) -> None:
        if self._playing:
            self._pause()
            return
        if self._step == len(self.trace) - 1:
            self._restart()
        self._clock.wind(_WITH_NO_REPORTS)
        self._play.description, self._play.icon = "Pause", "pause"

    def _pause(self) -> None:
        self._clock.stop()
        self._play.description, self._play.icon = "Play", "play"

    def _ask(self, moment: int, next_step: int) -> None:
        self._pause()
        self._is_asking = True
        question = self._questions[moment]

        def choose(choice: str) -> None:
            if moment in self._answered:
                return
            for button in buttons:
                button.button_style = "primary" if button.description == choice else ""
            why = question.choices[choice]
            if choice != question.answer:
                self._say(f"Not quite. {why} {question.prompt}", "bad")
                return
            self._answered.add(moment)
            self._go(next_step, buttons)  # They stay, to catch a double click.
            self._say(f"Right. {why}", "good")

        self._show(moment)
        self._say(f"Predict: {question.prompt} Choose below.", "ask")
        buttons = [self._button(c, partial(choose, c)) for c in question.choices]
        if self._for_a_room:
            reveal = partial(choose, question.answer)
            buttons.append(self._button("Reveal", reveal, icon="eye"))
        self._offer(buttons)

    def _offer(self, choices: Sequence[w.Button]) -> None:
        old = self._choices.children
        self._choices.children = choices
        discard(set(old) - set(choices))
