import re

import ipywidgets as w
import matplotlib.pyplot as plt
import pytest
from controls import control, image, markup, parts, press, text

import mazelab
from mazelab import Maze, picture, player, record, solvers
from mazelab.examples import BALL, CLASSIC
from mazelab.widgets.question import seal

TRACE = record(solvers.find_path, CLASSIC)
STEPS = TRACE.call_steps


def shows(widget, step, trace=TRACE):
    same_picture = image(widget) == picture(trace, step=step)
    return same_picture and trace.describe(step) in text(widget)


def clock(widget):
    return next(part for part in parts(widget) if isinstance(part, w.Play))


def choices(widget):
    buttons = [part for part in parts(widget) if isinstance(part, w.Button)]
    return [b.description for b in buttons if b.description.startswith("(")]


def test_buttons_and_slider_share_one_timeline():
    widget = player(TRACE)
    press(widget, "Back", "Next", "Next", "Next", "Back")
    assert shows(widget, STEPS[2])
    control(widget, "Step").value = 100
    assert shows(widget, STEPS[100])
    press(widget, "Last", "Next")
    assert shows(widget, -1)
    press(widget, "First")
    assert shows(widget, 0)


def test_stepping_by_line_keeps_the_moment_and_lights_the_line():
    widget = player(TRACE)
    control(widget, "Step").value = 3
    control(widget, "Step by").value = "line"
    assert shows(widget, STEPS[3])
    press(widget, "Next")
    assert shows(widget, STEPS[3] + 1)
    (lit,) = re.findall('ml-lit">(.*?)</div>', markup(widget))
    assert "is_open" in lit


def test_over_skips_to_the_return_of_the_current_call():
    widget = player(TRACE)
    press(widget, "Next", "Next", "Next")
    assert "asks its east neighbor, (0, 1)" in text(widget)
    press(widget, "Over")
    assert "(0, 1) has nowhere left to go" in text(widget)
    assert "returns False" in text(widget)


def test_play_moves_one_step_for_each_tick_and_stops_at_the_end():
    widget = player(TRACE, step=STEPS[-3])
    press(widget, "Play")
    clock(widget).value += 7  # Ticks were dropped.
    assert shows(widget, STEPS[-2])
    assert control(widget, "Pause")
    clock(widget).value += 1
    assert shows(widget, -1)
    assert not clock(widget).playing


def test_a_deep_stack_is_shortened():
    trace = record(solvers.find_path_visited, Maze([[0] * 300]))
    widget = player(trace, step=trace.call_steps[299])
    assert markup(widget).count('class="ml-frame') == 15
    assert "300 deep" in text(widget)
    assert "285 more" in text(widget)


def test_the_tree_shows_every_call_on_classic_without_overlap():
    widget = player(TRACE, view="tree", step=-1)
    places = re.findall(r"translate\(([\d.]+) ([\d.]+)\)", markup(widget))
    assert len(places) == len(set(places)) == 37
    crosses = re.findall('ml-refusals">(×*)', markup(widget))
    assert len("".join(crosses)) == 120 - 37
    assert "(7,7) True" in text(widget)


@pytest.mark.parametrize(
    "trace",
    [
        TRACE,
        record(solvers.find_path_naive, CLASSIC),
        record(solvers.ball_can_stop, BALL),
    ],
)
def test_predicting_holds_the_run_until_the_right_answer(trace):
    widget, asked = player(trace, predict=True), 0
    slider = control(widget, "Step")
    while slider.value < slider.max:
        before = slider.value
        press(widget, "Next")
        asked += bool(choices(widget))
        if choices(widget):
            (who,) = re.findall(r"Predict: (.*?) is about to", text(widget))
            assert f'ml-top" title="{who}"><b>{who}</b>' in markup(widget)
        for choice in choices(widget):
            assert slider.value == before
            press(widget, choice)
            if "Not quite." not in text(widget):
                step = trace.call_steps[slider.value]
                assert choice.partition(" with ")[0] in map(str, trace.stack(step)[-2:])
                break
            assert f"{who} is about to" in text(widget)
        assert slider.value == before + 1
    assert 2 <= asked <= 7


def test_an_error_in_a_callback_shows_in_the_player(monkeypatch):
    widget = player(TRACE)
    monkeypatch.setattr("mazelab.widgets.player.picture", lambda *_, **__: 1 / 0)
    press(widget, "Next")
    assert "ZeroDivisionError" in text(widget)


def test_users_text_stays_text():
    def solver(grid, start, goal):
        note = "<img src=x>"
        print(note)
        raise ValueError(note)

    widgets = [
        player(record(solver, CLASSIC), step=-1),
        mazelab.listing(solver),
        mazelab.question("<img src=x>", {"a": "<img src=x>"}, answer="a"),
    ]
    press(widgets[-1], "a")
    for widget in widgets:
        assert "<img src=x>" in text(widget)
        assert "<img" not in markup(widget)


def test_closing_leaves_no_widget_and_no_figure():
    before = set(w.widget._instances), plt.get_fignums()
    widget = player(TRACE, predict=True)
    press(widget, *["Next"] * 3)
    assert choices(widget)
    widget.close()
    assert (set(w.widget._instances), plt.get_fignums()) == before


def test_bad_arguments_name_the_remedy():
    with pytest.raises(TypeError, match=r"record\(solver, maze\)"):
        player(CLASSIC)
    with pytest.raises(ValueError, match='"large"'):
        player(TRACE, size="huge")
    with pytest.raises(IndexError, match="from 0 to"):
        player(TRACE, step=10**6)


def test_a_question_explains_each_choice():
    feedback = {"a": "Because of A.", "b": "Because of B."}
    widget = mazelab.question("Which?", feedback, answer="b", reveal=True)
    assert "Because" not in text(widget)
    press(widget, "a")
    assert "Not quite. Because of A." in text(widget)
    press(widget, "Reveal")
    assert "Right. Because of B." in text(widget)
    press(widget, "Reset")
    assert "Because" not in text(widget)
    assert control(widget, "b").button_style == control(widget, "a").button_style


def test_saved_output_has_the_answer_unless_it_was_sealed():
    def saved(*choices, **answer):
        bundle = mazelab.question("Which?", *choices, **answer)._repr_mimebundle_()
        return bundle["text/html"] + bundle["text/plain"]

    feedback = {"a": "Because of <A>.", "b": "Because of B."}
    worked = saved(feedback, answer="b")
    assert "a<br><b>Not quite.</b> Because of &lt;A&gt;." in worked
    assert "b<br><b>Right.</b> Because of B." in worked
    first, second = (saved(["a", "b"], sealed=seal(feedback, c)) for c in "ab")
    assert first == second
    assert "Because" not in first


def test_a_sealed_question_in_a_students_copy_keeps_opening():
    sealed = "WzEsIFsiTm90IEEuIiwgIkl0IGlzIEIuIl1d"
    widget = mazelab.question("Which?", ["a", "b"], sealed=sealed)
    press(widget, "b")
    assert "Right. It is B." in text(widget)
    with pytest.raises(ValueError, match="undo"):
        mazelab.question("Which?", ["a", "b"], sealed=sealed[1:])


def test_a_listing_lights_only_what_changed():
    widget = mazelab.listing(
        solvers.find_path_concise, compare_to=solvers.find_path_visited
    )
    lit = "".join(re.findall('ml-lit">(.*?)</div>', markup(widget)))
    assert "is_open" in lit
    assert "neighbors" not in lit
