"""The player, the questions and the "Try it" widgets, as a student meets them."""

import re

import pytest
from lab import Lab, expect, own_copy, picture_changes

pytestmark = pytest.mark.full

SET_UP = """import ipywidgets as w, mazelab
trace = mazelab.record(mazelab.solvers.find_path, mazelab.examples.CLASSIC)
"""
SPILLS = """(widget) => {
    const edge = widget.closest(".jp-OutputArea-output").getBoundingClientRect();
    const parts = "button, select, img, .ml-pane, .ml-notice, .widget-slider, label";
    return [...widget.querySelectorAll(parts)].filter((part) => {
        const box = part.getBoundingClientRect();
        return box.width && (box.right > edge.right + 1 || box.left < edge.left - 1
            || part.matches(".ml-notice") && part.scrollHeight > part.clientHeight + 1);
    }).map((part) => part.outerHTML.slice(0, 200));
}"""


@pytest.fixture
def lab(browser, server):
    lab = Lab(browser, server, own_copy(server, "01_recursive_thinking.ipynb"))
    yield lab
    lab.close()


def button(place, name):
    return place.get_by_role("button", name=name)


def step_of(player):
    return int(re.search(r"(\d+) / \d", player.locator(".ml-timeline").inner_text())[1])


def plays_on(player):
    for _ in range(3):
        expect(player.locator(".ml-timeline")).not_to_contain_text(
            re.compile(rf"(?<!\d){step_of(player)} /")
        )


def test_lesson_1_fits_a_narrow_screen_and_works_by_keyboard(lab):
    lab.run_all()
    sources = ["".join(cell["source"]) for cell in lab.cells()]

    def first(text):
        cell = lab.show(next(n for n, each in enumerate(sources) if text in each))
        widget = cell.locator(".widget-box").first
        widget.scroll_into_view_if_needed()
        return widget

    for width in 800, 390:
        if width == 390:  # The file browser would fill the screen.
            lab.page.get_by_role("tab", name="File Browser").click()
        lab.page.set_viewport_size({"width": width, "height": 844})

        card = first("\nquestion(")
        for key, choice in zip(
            ["Enter", "Space"], card.get_by_role("button").all(), strict=False
        ):
            size = card.bounding_box()["height"]
            before = card.locator("[aria-live=polite]").inner_text()
            choice.press(key)
            expect(card.locator("[aria-live=polite]")).not_to_have_text(before)
            assert card.bounding_box()["height"] == size
        assert card.evaluate(SPILLS) == []

        try_it = first("ask_any_cell(tiny)")
        with picture_changes(try_it.get_by_role("img", name="says")):
            try_it.get_by_role("slider", name="row").press("ArrowRight")
        assert try_it.evaluate(SPILLS) == []

        player = first("mazelab.player(")
        button(player, "First").press("Enter")
        for key in "Tab", "Tab", "Tab", "Enter", "Space", "Tab", "Tab", "Tab":
            lab.page.keyboard.press(key)
        expect(player.get_by_role("slider", name="Step")).to_be_focused()
        expect(player).to_contain_text("2 /")
        lab.page.keyboard.press("ArrowRight")
        expect(player).to_contain_text("3 /")
        expect(player.locator("[aria-live=polite]")).to_contain_text("(0, 2)")
        expect(player.get_by_role("img", name="3 rows and 3 columns")).to_be_visible()
        player.get_by_role("combobox", name="Speed").press("ArrowDown")
        expect(player.get_by_role("combobox")).to_be_focused()
        assert player.locator(".ml-code").bounding_box()["width"] > 250
        assert player.evaluate(SPILLS) == []

        button(player, "First").press("Enter")
        player.get_by_role("checkbox", name="Ask me to predict").press("Space")
        for name in "Next", "(0, 1)", "Next", "Next", "(0, 0) with True":
            button(player, name).press("Enter")
        expect(player).to_contain_text("Not quite.")  # The longest sentence.
        assert player.evaluate(SPILLS) == []
        button(player, "Last").press("Enter")
        player.get_by_role("checkbox").press("Space")
        page = lab.notebook.locator(".jp-WindowedPanel-outer")
        assert page.evaluate("(page) => page.scrollWidth <= page.clientWidth")


def test_play_goes_on_when_shown_twice_and_after_a_reload(lab):
    cell = lab.type_and_run(
        SET_UP + "twice = mazelab.player(trace)\ndisplay(twice, twice)"
    )
    player = cell.locator(".ml-player").last
    button(player, "Play").click()
    place = button(player, "Next").bounding_box()
    plays_on(player)
    assert button(player, "Next").bounding_box() == place
    assert player.bounding_box()["height"] < 500

    lab.command("docmanager:save")
    lab.page.reload()
    lab.wait_until_idle()
    lab.go_to("twice =")
    player.scroll_into_view_if_needed()
    plays_on(player)

    lab.show(0)  # Out of sight.
    expect(player.locator(".fa-play")).to_be_attached()
    lab.go_to("twice =")
    button(player, "Play").click()
    plays_on(player)


def test_a_double_click_on_the_right_prediction_does_nothing_more(lab):
    cell = lab.type_and_run(SET_UP + "mazelab.player(trace, predict=True)")
    button(cell, "Play").click()
    button(cell, "(1, 0)").click()
    expect(cell).to_contain_text("Not quite.")
    place = button(cell, "(0, 1)").bounding_box()
    button(cell, "(0, 1)").dblclick(delay=200)
    expect(cell).to_contain_text("Right.")
    assert button(cell, "(0, 1)").bounding_box() == place
    button(cell, "Next").click()
    expect(button(cell, "call").last).to_have_attribute("aria-pressed", "true")
    assert step_of(cell) == 4


def test_rerunning_a_cell_leaves_nothing_behind(lab):
    lab.type_and_run(
        SET_UP + "w.VBox([mazelab.player(trace), mazelab.listing(mazelab.solve), "
        "mazelab.question('?', {'a': ''}, answer='a'), w.IntSlider()])"
    )
    census = (
        "import gc; gc.collect()\n"
        "traces = sum(type(each) is mazelab.Trace for each in gc.get_objects())\n"
        "print(len(w.widget._instances), 'widgets and', traces, 'traces')"
    )
    counts = []
    for reruns in 1, 5:
        cell = lab.go_to("mazelab.listing(mazelab.solve)")
        for _ in range(reruns):
            button(cell, "Play").click()
            expect(button(cell, "Pause")).to_be_visible()
            lab.page.keyboard.press("Control+Enter")
            expect(button(cell, "Play")).to_be_visible()
        counts.append(lab.type_and_run(census).locator(".jp-OutputArea").inner_text())
    assert counts[0] == counts[1]
    assert "and 1 traces" in counts[1]
