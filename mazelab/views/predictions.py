"""Choose a few telling moments in a trace, and ask about each just before it."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from ..maze import moves
from ..tracing.model import Call, Recording
from ..tracing.trace import Trace

_EACH_KIND = 3


@dataclass(frozen=True)
class Question:
    """Each choice comes with the feedback that explains it."""

    prompt: str
    choices: dict[str, str]
    answer: str


def questions_for(trace: Trace) -> dict[int, Question]:
    """The questions, each under the step that would give its answer away."""
    recording = trace.recording
    calls = [c for c in recording.calls if c.caller and not c.refused]
    # Dead ends, and calls that go on after one, are where control surprises people.
    leaves = [c for c in calls if c.answer and not _real_children(c)]
    questions = {c.last or 0: _who_resumes(recording, c) for c in _spread(leaves)}
    if not recording.yes_or_no:
        inner = [c for c in recording.calls if c.children and c.answer]
        inner.sort(key=lambda call: call.last or 0)
        inner = [c for c in inner if c.answer and c.answer.value is not None]
        questions |= {c.last or 0: _what_returns(recording, c) for c in _spread(inner)}
    if trace.calls:
        resumed = [c for call in recording.calls for c in _real_children(call)[1:]]
        asked = _spread(calls[:1] + resumed)
        if trace.outcome == "loop":
            asked += [call for call in calls if call.circles][:1]
        questions |= {c.first: _which_cell(recording, c) for c in asked}
    return {step: each for step, each in questions.items() if len(each.choices) > 1}


def moment_before(step: int, stops: Sequence[int]) -> int:
    """The step to show while a question is asked: just after the stop before it.

    A call that has returned has then left the stack, and no variable holds the answer.
    """
    return min(stops[bisect_left(stops, step) - 1] + 1, step - 1)


def _real_children(call: Call) -> list[Call]:
    return [child for child in call.children if not child.refused]


def _spread(calls: list[Call]) -> list[Call]:
    """The first, the last, and some evenly between."""
    if not calls:
        return []
    last = len(calls) - 1
    return [calls[last * n // (_EACH_KIND - 1)] for n in range(_EACH_KIND)]


def _which_cell(recording: Recording, call: Call) -> Question:
    assert call.cell and call.caller and call.caller.cell
    here = call.caller.cell
    asked = [c.cell for c in call.caller.children if c.first < call.first]
    choices = {}
    for cell in sorted({*moves(recording.grid, here, recording.rule), call.cell}):
        if cell == call.cell:
            why = f"{here} asks about {cell} next."
        elif cell in asked:
            why = f"{here} has already asked about {cell}, and it has the answer."
        else:
            why = f"The code does not call {cell} now. Which moves does it try first?"
        choices[str(cell)] = why
    prompt = f"{here} is about to make a call. Which cell is next?"
    return Question(prompt, choices, str(call.cell))


def _who_resumes(recording: Recording, call: Call) -> Question:
    assert call.caller and call.answer
    name, caller = recording.name(call), recording.name(call.caller)
    values = [call.answer.text, *_other_values(recording, call)[:1]]
    ending = {text: f" with {text}" if len(values) > 1 else "" for text in values}
    earlier = [call.caller.caller, recording.stack(call.first)[0]]
    choices = {
        f"{recording.name(other)}{ending[text]}": (
            f"{recording.name(other)} is still waiting. An answer goes back only one "
            f"call, to the one that {'asked about' if call.cell else 'called'} {name}."
        )
        for other in earlier
        if other and other is not call.caller
        for text in values
    }
    if len(values) > 1:
        why = f"{caller} does resume. But look again at what {name} found."
        choices[caller + ending[values[1]]] = why
    else:
        choices["None: the run is over"] = "A return ends only one call."
    answer = caller + ending[values[0]]
    choices[answer] = (
        f"{caller} made this call, so it gets the {values[0]} and goes on."
    )
    what = ", and with what value" if len(values) > 1 else ""
    prompt = f"{name} is about to return. Which call resumes{what}?"
    return Question(prompt, dict(sorted(choices.items())), answer)


def _what_returns(recording: Recording, call: Call) -> Question:
    assert call.answer
    name, value = recording.name(call), call.answer.text
    heard = ", ".join(c.answer.text for c in call.children[:4] if c.answer)
    wrong = f"Its calls gave it {heard}. What does the code do with that?"
    choices = dict.fromkeys(_other_values(recording, call)[:3], wrong)
    choices[value] = f"Its calls gave it {heard}, and it returns {value}."
    prompt = f"{name} is about to return. With what value?"
    return Question(prompt, dict(sorted(choices.items())), value)


def _other_values(recording: Recording, call: Call) -> list[str]:
    """Wrong answers that tempt: what the calls around this one returned."""
    assert call.answer
    if recording.yes_or_no or call.answer.kind == "bool":
        return ["False" if call.answer.yes else "True"]
    near = [*call.children[::-1], call.caller]
    texts = [other.answer.text for other in near if other and other.answer]
    if type(call.answer.value) is int:
        texts.append(str(call.answer.value + 1))
    others = [text for text in dict.fromkeys(texts) if text != call.answer.text]
    return [text for text in others if max(len(text), len(call.answer.text)) <= 40]
