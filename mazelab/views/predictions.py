"""Choose a few telling moments in a trace, and ask about each just before it."""

from dataclasses import dataclass

from ..maze import moves
from ..tracing.raw import Frame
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
    calls = [c for c in trace._search if c.caller and not c.refused]
    # Dead ends, and calls that go on after one, are where control surprises people.
    returns = [c for c in calls if c.answer and not _real_children(c)]
    resumed = [child for call in trace._search for child in _real_children(call)[1:]]
    questions = {c.first: _which_cell(trace, c) for c in _spread(calls[:1] + resumed)}
    questions |= {c.last or 0: _who_resumes(trace, c) for c in _spread(returns)}
    if trace.outcome == "loop" and (
        again := next((c for c in calls if c.repeat), None)
    ):
        questions[again.first] = _which_cell(trace, again)
    return questions


def _real_children(call: Frame) -> list[Frame]:
    return [child for child in call.children if not child.refused]


def _spread(calls: list[Frame]) -> list[Frame]:
    """The first, the last, and some evenly between."""
    last = len(calls) - 1
    return [calls[last * n // (_EACH_KIND - 1)] for n in range(_EACH_KIND) if calls]


def _which_cell(trace: Trace, call: Frame) -> Question:
    assert call.cell and call.caller and call.caller.cell
    here = call.caller.cell
    asked = [c.cell for c in call.caller.children if c.first < call.first]
    choices = {}
    for cell in sorted({*moves(trace._grid, here, trace.rule), call.cell}):
        if cell == call.cell:
            why = f"{here} asks about {cell} next."
        elif cell in asked:
            why = f"{here} has already asked about {cell}, and it has the answer."
        else:
            why = f"The code does not call {cell} now. Which moves does it try first?"
        choices[str(cell)] = why
    prompt = f"{here} is about to make a call. Which cell is next?"
    return Question(prompt, choices, str(call.cell))


def _who_resumes(trace: Trace, call: Frame) -> Question:
    assert call.caller and call.answer
    caller, value = call.caller, call.answer.text
    other = "False" if call.answer.yes else "True"
    answer = f"{caller.cell} with {value}"
    choices = {
        f"{earlier.cell} with {text}": (
            f"{earlier.cell} is still waiting. An answer goes back only one call, "
            f"to the one that asked about {call.cell}."
        )
        for earlier in (caller.caller, trace._search[0])
        if earlier and earlier is not caller
        for text in (value, other)
    }
    choices[f"{caller.cell} with {other}"] = (
        f"{caller.cell} does resume. But look again at what {call.cell} found."
    )
    choices[answer] = (
        f"{caller.cell} made this call, so it gets the {value} and goes on."
    )
    prompt = f"{call.cell} is about to return. Which call resumes, and with what value?"
    return Question(prompt, dict(sorted(choices.items())), answer)
