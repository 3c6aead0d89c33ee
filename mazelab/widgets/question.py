"""A multiple-choice question that explains every choice."""

import base64
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from html import escape
from typing import Any

import ipywidgets as w
from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle

from ..answers import MIME_TYPE, Answers
from ..views.panes import notice
from .lifetime import close_on_rerun
from .parts import Panel, row

_shell: Any = get_ipython()
_answers = Answers() if hasattr(_shell, "kernel") else None


def question(
    prompt: str,
    choices: Mapping[str, str] | Sequence[str],
    *,
    answer: str | None = None,
    sealed: str | None = None,
    reveal: bool = False,
    size: str = "normal",
) -> "QuestionCard":
    """Ask a question. `choices` maps each choice to the feedback that it earns.

    `reveal` adds buttons that show the answer and hide it, for asking a whole room.
    Without it, a notebook keeps the student's first and latest answer.
    In the students' notebooks, the feedback and the answer are in `sealed`.
    """
    if sealed is not None:
        choices, answer = _unseal(choices, sealed)
    if not isinstance(choices, Mapping) or answer is None or answer not in choices:
        raise ValueError(
            f"The answer {answer!r} is not a choice. "
            "Give choices as {choice: feedback}, and one of its keys as the answer."
        )
    secret = sealed is not None
    return QuestionCard(prompt, choices, answer, secret, reveal, size)


def seal(choices: Mapping[str, str], answer: str) -> str:
    """Hide the answer from a glance. Students' copies hold this form: keep it."""
    content = [list(choices).index(answer), list(choices.values())]
    return base64.b64encode(json.dumps(content).encode()).decode()


def _unseal(choices: Iterable[str], sealed: str) -> tuple[dict[str, str], str]:
    try:
        right, feedback = json.loads(base64.b64decode(sealed))
        return dict(zip(choices, feedback, strict=True)), list(choices)[right]
    except (ValueError, TypeError, IndexError):
        raise ValueError(
            "This question's code was changed, so it cannot be read. "
            "Click in the cell, and press Ctrl+Z to undo the change."
        ) from None


class QuestionCard(Panel):
    def __init__(
        self,
        prompt: str,
        choices: Mapping[str, str],
        answer: str,
        secret: bool,
        reveal: bool,
        size: str,
    ) -> None:
        super().__init__("ml-card", size=size)
        self._prompt, self._answer, self._secret = prompt, answer, secret
        self._choices = {
            c: f"<b>{'Right' if c == answer else 'Not quite'}.</b> {_with_code(why)}"
            for c, why in choices.items()
        }
        self._buttons = {
            c: self._button(str(c), partial(self._pick, c)) for c in choices
        }
        for_the_room = []
        if reveal:
            show = self._button("Reveal", partial(self._pick, answer), icon="eye")
            hide = self._button("Reset", self._reset, icon="undo")
            for_the_room = [row([show, hide], "ml-wrap")]
        # Unseen filler keeps room for the feedback, so that no button ever moves.
        filler = re.sub(r"\S", "n", "Not quite. " + max(choices.values(), key=len))
        self._fill(
            w.HTML(notice(_with_code(prompt), "ask")),
            row(self._buttons.values(), "ml-wrap", "ml-choices"),
            row([self._notice, w.HTML(notice(filler))], "ml-feedback"),
            *for_the_room,
        )
        self._reset()
        self._record: dict[str, Any] = {}
        if _answers and not reveal:
            self._bring_back(_answers)
        close_on_rerun(self)

    def _bring_back(self, answers: Answers) -> None:
        labels = {str(choice): choice for choice in self._choices}
        blank = {"first": None, "latest": None, "first_is_right": False}
        self._record = (answers.to(self._prompt) or blank) | {
            "question": self._prompt,
            "choices": list(labels),
        }
        if self._record["latest"] in labels:
            self._show(labels[self._record["latest"]])
        self._output = DisplayHandle()

        def below_the_card(_: object) -> None:
            _shell.events.unregister("post_run_cell", below_the_card)
            self._output.display({MIME_TYPE: self._record}, raw=True)

        _shell.events.register("post_run_cell", below_the_card)

    def _reset(self) -> None:
        for button in self._buttons.values():
            button.button_style = ""
        self._say("Choose an answer.", "quiet")

    def _pick(self, choice: str) -> None:
        self._show(choice)
        if _answers and self._record:
            if self._record["first"] is None:
                self._record["first"] = str(choice)
                self._record["first_is_right"] = choice == self._answer
            self._record["latest"] = str(choice)
            self._output.update({MIME_TYPE: self._record}, raw=True)
            _answers.keep(self._record)

    def _show(self, choice: str) -> None:
        for label, button in self._buttons.items():
            button.button_style = "primary" if label == choice else ""
        tone = "good" if choice == self._answer else "bad"
        self._notice.value = notice(self._choices[choice], tone)

    def __repr__(self) -> str:
        return f"<Question: {self._prompt}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """Add a copy for readers with no kernel. A sealed answer stays out of it."""
        items = "".join(
            f"<li>{escape(str(choice))}{'' if self._secret else '<br>' + why}</li>"
            for choice, why in self._choices.items()
        )
        html = f"<p><b>{_with_code(self._prompt)}</b></p><ul>{items}</ul>"
        return super()._repr_mimebundle_(**options) | {"text/html": html}


def _with_code(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text))
