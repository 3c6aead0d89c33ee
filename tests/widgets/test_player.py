import asyncio
import gc
import json
import re
import weakref
from concurrent.futures import ThreadPoolExecutor

import ipywidgets as w
import matplotlib.pyplot as plt
import pytest
from controls import control, image, markup, parts, press, text

import mazelab
from mazelab import Maze, picture, player, record, solvers
from mazelab.examples import BALL, CLASSIC
from mazelab.widgets.question import seal
from mazelab.widgets.replay import Replay

TRACE = record(solvers.find_path, CLASSIC)
STEPS = TRACE.call_steps


def shows(widget, step, trace=TRACE):
    same_picture = image(widget) == picture(trace, step=step)
    return same_picture and trace.describe(step) in text(widget)


def choices(widget):
    (row,) = [part for part in parts(widget) if "ml-choices" in part._dom_classes]
    return [button.description for button in row.children]


def report(widget, news):
    """Say what the page's script would say."""
    next(p for p in parts(widget) if isinstance(p, w.Text)).value = json.dumps(news)


@pytest.fixture
def wait(monkeypatch):
    """An event loop on which time passes only when the test says so."""
    loop, now = asyncio.new_event_loop(), [0.0]
    monkeypatch.setattr(loop, "time", lambda: now[0])
    monkeypatch.setattr("asyncio.get_running_loop", lambda: loop)

    def advance(seconds):
        for _ in range(round(seconds * 8)):
            now[0] += 1 / 8
            loop.call_soon(loop.stop)
            loop.run_forever()

    # After a browser test, Playwright's own loop occupies the main thread.
    with ThreadPoolExecutor(1) as thread:
        yield lambda seconds: thread.submit(advance, seconds).result()
    loop.close()


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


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


def test_play_keeps_its_pace_and_stops_at_the_end(wait):
    widget = player(TRACE, step=STEPS[-6])
    press(widget, "Play", "Pause", "Play")
    wait(1.25)
    assert shows(widget, STEPS[-4])
    press(widget, "Pause")
    wait(2)
    assert shows(widget, STEPS[-4])
    press(widget, "Play")
    wait(2)
    assert shows(widget, -1)
    press(widget, "Play")
    assert shows(widget, 0)


def test_play_goes_on_only_while_somebody_looks(wait):
    widget = player(TRACE)
    slider = control(widget, "Step")
    press(widget, "Play")
    report(widget, {"tree": None, "rows": None, "second": 1})
    wait(20)  # The page was closed.
    assert 0 < (left_at := slider.value) < 10
    report(widget, {"tree": None, "rows": None, "second": 21})
    wait(1)
    assert slider.value == left_at + 2
    report(widget, False)
    wait(1)
    assert slider.value == left_at + 2
    press(widget, "Play")
    widget.close()
    wait(1)
    assert slider.value == left_at + 2
    assert "Error" not in text(widget)


def test_play_waits_for_a_running_cell(wait, monkeypatch):
    widget, running = player(TRACE), ["a cell"]
    monkeypatch.setattr("mazelab.widgets.clock.cells_running", running)
    press(widget, "Play")
    wait(1)
    running.clear()
    wait(0.5)
    assert shows(widget, STEPS[1])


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
        asked += bool(offered := choices(widget))
        if offered:
            (who,) = re.findall(r"Predict: (.*?) is about to", text(widget))
            assert re.search(f"ml-top[^>]*><b>{re.escape(who)}</b>", markup(widget))
        for choice in offered:
            assert slider.value == before
            press(widget, choice)
            if "Not quite." not in text(widget):
                step = trace.call_steps[slider.value]
                assert choice.partition(" with ")[0] in map(str, trace.stack(step)[-2:])
                press(widget, choice)  # A double click.
                assert choices(widget) == offered and "Right." in text(widget)
                break
            assert f"{who} is about to" in text(widget)
        assert slider.value == before + 1
    assert 2 <= asked <= 7


def next_question(widget):
    press(widget, "Next")
    while "Predict:" not in text(widget):
        press(widget, "Next")
    return choices(widget)


def test_a_question_stays_until_it_is_answered_and_first_brings_it_back(wait):
    widget = player(record(solvers.find_path_visited, CLASSIC), predict=True)
    offered = next_question(widget)
    for buttons in ["Next"], ["Over"], ["Play"], ["Back", "Play"]:
        press(widget, *buttons)
        wait(3)
        assert choices(widget) == offered
    press(widget, "(0, 1)", "Back", "Next")
    assert not choices(widget)
    press(widget, "First")
    assert next_question(widget) == offered


def test_only_on_a_slide_can_a_question_be_revealed():
    assert "Reveal" not in next_question(player(TRACE, predict=True))
    revealed, answered = (player(TRACE, predict=True, size="large") for _ in range(2))
    assert next_question(revealed)[-1] == "Reveal"
    press(revealed, "Reveal", "Reveal")
    for choice in next_question(answered)[:-1]:
        press(answered, choice)
    assert "Right." in text(revealed) and text(revealed) == text(answered)


def test_a_listing_numbers_its_lines_as_a_player_does():
    def numbers(widget):
        return re.findall(r'<i aria-hidden="true">(\d+)</i>', markup(widget))

    for function, trace in [(fib, mazelab.watch(fib, 4)), (solvers.find_path, TRACE)]:
        listed = numbers(mazelab.listing(function))
        assert listed and listed == numbers(player(trace, step=trace.call_steps[1]))


def test_by_line_a_question_comes_before_the_line_that_gives_it_away():
    trace = record(solvers.find_path_visited, CLASSIC)
    widget = player(trace, predict=True, by="line")
    assert "(0, 1)" in next_question(widget)
    assert "cell = " not in text(widget)
    before = control(widget, "Step").value
    press(widget, "(0, 1)")
    assert control(widget, "Step").value == before + 1


def test_with_no_maze_the_tree_takes_its_place():
    widget = player(mazelab.watch(fib, 4), predict=True)
    assert not any(isinstance(part, w.Image) for part in parts(widget))
    assert "Call tree" in text(widget) and "def fib(n):" in text(widget)
    assert "fib(2) with 1" in next_question(widget)
    press(widget, "First", "Next", "Over")
    assert re.search(r"fib\(3\) .*returns 2 to fib\(4\)", text(widget))


def test_a_search_with_a_loop_steps_by_cell():
    def search(grid, start, goal):
        todo, seen = [start], {start}
        while todo:
            for near in solvers.neighbors(todo.pop(0)):
                if solvers.is_open(grid, near) and near not in seen:
                    seen.add(near)
                    todo.append(near)
        return goal in seen

    trace = record(search, CLASSIC)
    widget = player(trace, view="tree", predict=True)
    assert control(widget, "Step by").label == "cell"
    press(widget, "Next", "Next")
    assert shows(widget, trace.call_steps[2], trace)
    assert "Stack:" not in text(widget) and "tree" not in text(widget)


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


def test_a_closed_player_lets_go_of_its_trace():
    trace = mazelab.watch(fib, 4)
    widget, kept = player(trace), weakref.ref(trace.recording)
    del trace
    widget.close()
    gc.collect()
    assert kept() is None
    assert "3" in repr(widget)


@pytest.mark.parametrize("kind", ["maze", "case"])
def test_a_replay_opens_one_player_and_leaves_nothing_behind(kind):
    before = set(w.widget._instances)
    widget = Replay(TRACE if kind == "maze" else mazelab.watch(fib, 3), "Wrong.")
    assert any(isinstance(part, w.Image) for part in parts(widget)) == (kind == "maze")
    replay = control(widget, f"Replay my code on this {kind}")
    replay.click()
    press(widget, "Next")
    replay.click()
    assert control(widget, "Step").value == 1
    assert "Wrong." in text(widget)
    widget.close()
    assert set(w.widget._instances) == before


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
    assert "1def find_path_concise(grid, start, goal, visited=None):" in text(widget)
