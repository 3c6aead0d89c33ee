"""The lecture as an instructor presents it: with a clicker and a mouse."""

import itertools
import re
import shutil
import sys

import nbformat
import pytest
from build import STUDENTS
from lab import Lab, expect, launched, picture_changes

CELLS = nbformat.read(STUDENTS / "lecture.ipynb", 4).cells
SLIDES = [n for n, c in enumerate(CELLS) if c.metadata.slideshow.slide_type == "slide"]
SCREENS = [(1024, 768), (1920, 1080), (1280, 720)]
FORWARD = ["PageDown", "ArrowRight", "Space", "ArrowDown"]
BACK = ["PageUp", "ArrowLeft", "Shift+Space", "ArrowUp"]
CLICKER_EXTRAS = ["b", ".", "Enter", "Tab", "Enter", "F5", "Escape", "Shift+F5"]

# Every shortcut that JupyterLab itself has for a notebook in command mode.
NOTEBOOK_KEYS = """jupyterapp.commands.keyBindings
    .filter(({selector: s}) => /commandMode|undoer/.test(s) && !/Deck/.test(s))
    .flatMap(({keys}) => keys)
    .map((key) => key.replace("Ctrl", "Control").replaceAll(" ", "+"))"""

# What Binder does: run postBuild, and then a plain JupyterLab.
BINDER = """
    export HOME=$PWD JUPYTER_CONFIG_DIR=$PWD/.jupyter
    (cd "$1" && bash binder/postBuild)
    exec "$0" -m jupyterlab "$2" --allow-root "${@:4}"
"""

# What is off the screen, cut off by its box, or under the arrows in the corner.
MISFITS = """(slide) => {
    const arrows = document.querySelector(".jp-deck-mod-direction-back");
    const corner = arrows.getBoundingClientRect();
    const parts = slide.querySelectorAll(
        "h1, h2, p, li, img, button, select, .widget-box, .widget-label, "
        + ".ml-code, .ml-notice, .cm-line");
    return [...parts].filter((part) => {
        const box = part.getBoundingClientRect();
        if (!box.width || !part.checkVisibility({opacityProperty: true})) return false;
        return box.left < 0 || box.right > innerWidth
            || box.top < 0 || box.bottom > slide.getBoundingClientRect().bottom
            || part.matches("button, select")
                && box.right > corner.left && box.bottom > corner.top
            || getComputedStyle(part).overflow !== "visible"
                && (part.scrollWidth > part.clientWidth + 2
                    || part.scrollHeight > part.clientHeight + 2);
    }).map((part) => `${part.className}: ${part.innerText.slice(0, 40)}`);
}"""


class Show:
    """The lecture, run and started from its title."""

    def __init__(self, browser, server):
        self.lab = Lab(browser, server, "lecture.ipynb", size=SCREENS[-1])
        self.page = self.lab.page
        self.slide = self.page.locator(".jp-Cell.jp-deck-mod-visible")
        self.lab.run_all()
        self.press("F5")
        self.expect_slide(SLIDES[0])

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def button(self, name):
        return self.slide.get_by_role("button", name=name)

    @property
    def index(self):
        return int(self.slide.get_attribute("data-windowed-list-index"))

    def expect_slide(self, index):
        expect(self.slide).to_have_attribute("data-windowed-list-index", str(index))

    def move(self, key):
        """Press a key, and see that it moves exactly one slide."""
        place = SLIDES.index(self.index) + (1 if key in FORWARD else -1)
        self.press(key)
        self.expect_slide(SLIDES[place])

    def go_to(self, text):
        index = next(n for n in SLIDES if text in CELLS[n].source)
        while self.index != index:
            self.move("PageDown" if self.index < index else "PageUp")

    def step_to(self, position):
        """Press Next up to a step."""
        for step in range(1, position + 1):
            self.button("Next").click()
            arrived = self.slide.get_by_text(re.compile(f"^{step} / "))
            expect(arrived).to_be_visible()

    def assert_it_fits(self):
        for width, height in SCREENS:
            self.page.set_viewport_size({"width": width, "height": height})
            assert self.slide.evaluate(MISFITS) == [], (self.index, width)

    def assert_unedited(self):
        def content(cells):
            return [
                (c["cell_type"], c["source"], c["metadata"].get("jupyter"))
                for c in cells
            ]

        assert content(self.lab.cells()) == content(CELLS)
        assert not self.page.locator('[data-mime-type$="jupyter.stderr"]').count()
        assert not self.page.locator(".jp-MarkdownCell:not(.jp-mod-rendered)").count()


@pytest.fixture
def show(browser, tmp_path):
    """The show saves the lecture, so each test has a folder and a server of its own."""
    with launched(tmp_path) as server:
        show = Show(browser, server)
        yield show
        show.page.close()


def use_the_widgets(show):
    """Click what an instructor would click on this slide, and name it."""
    slide, cell = show.slide, CELLS[show.index]
    if cell.cell_type == "markdown":
        show.page.mouse.dblclick(400, 300)
        return "text"
    if "%%watch" in cell.source:
        expect(slide.get_by_role("textbox")).to_contain_text("def area")
        return "live"
    expect(slide.locator(".ml, .beside").first).to_be_visible()
    slide.locator("h2").dblclick()
    if "ask(" in cell.source:
        show.button("Reveal").click()
        expect(slide.get_by_text("Right.", exact=True)).to_be_visible()
        return "question"
    if "listing(" in cell.source or "beside(" in cell.source:
        return "text"
    with picture_changes(slide.locator("img").first):
        if "player(" in cell.source:
            show.button("First" if "step=-1" in cell.source else "Last").click()
            return "player"
        slide.get_by_text("←" if "steer(" in cell.source else "(4, 1)").click()
    return "game"


def walk_every_slide(show):
    used = []
    for index, key in zip(SLIDES, itertools.cycle(FORWARD)):
        show.press(*CLICKER_EXTRAS)
        used.append(use_the_widgets(show))
        show.assert_it_fits()
        if index != SLIDES[-1]:
            show.move(key)
    assert [used.count(kind) for kind in ("question", "player", "game")] == [6, 6, 2]
    show.press(*FORWARD, "Shift+Enter", "Alt+Enter")
    for _, key in zip(SLIDES[1:], itertools.cycle(BACK)):
        show.move(key)
    show.press(*BACK)
    show.expect_slide(SLIDES[0])


def press_keys_after_clicks(show):
    """A control that was just clicked neither keeps a key nor acts on it."""
    show.go_to("Each call has its own cell")
    here, slide = show.index, show.slide
    show.button("First").click()
    expect(slide).to_contain_text("0 / 13")
    clicks = [
        show.button("Next").click,
        slide.locator(".noUi-touch-area").click,
        slide.get_by_role("checkbox").dblclick,
        slide.get_by_role("combobox").focus,
    ]
    for click, (ahead, back) in itertools.product(
        clicks, zip(FORWARD, BACK, strict=True)
    ):
        for key, undo in [(ahead, "PageUp"), (back, "PageDown")]:
            click()
            show.press(*CLICKER_EXTRAS)
            show.move(key)
            show.move(undo)
    show.button("Next").click()
    expect(slide).to_contain_text("9 / 13")  # One for each click, and none for a key.
    expect(slide.get_by_role("checkbox")).not_to_be_checked()
    expect(slide.locator("option:checked")).to_have_text("medium")

    keys = [k for k in show.page.evaluate(NOTEBOOK_KEYS) if k not in FORWARD + BACK]
    assert {"B", "D", "Shift+M"} < set(keys)
    for text in ["A base case is not enough", "Each call has its own cell"]:
        show.go_to(text)
        here = show.index
        for key in keys:
            slide.focus()
            show.press(key)
        show.expect_slide(here)


def open_the_largest_prediction(show):
    show.go_to("Now it gets past")
    show.button("First").click()
    show.step_to(10)
    show.slide.get_by_role("checkbox").check()
    show.button("Next").click()
    choices = show.button(re.compile("with (True|False)"))
    expect(choices).to_have_count(6)
    show.assert_it_fits()
    choices.first.dblclick()
    expect(show.slide).to_contain_text("Not quite.")
    show.assert_it_fits()


def test_a_clicker_walks_every_slide_and_edits_nothing(show):
    walk_every_slide(show)
    press_keys_after_clicks(show)
    open_the_largest_prediction(show)

    show.go_to("Find a goal")
    expect(show.slide).to_contain_text("(4, 1), the suspect says True.That is wrong!")
    expect(show.button("(3, 1)")).to_be_disabled()
    show.assert_unedited()

    show.page.get_by_title("Exit Deck").click()
    show.lab.show(0).click()
    show.press("b")
    expect(show.lab.notebook.locator(".jp-Cell")).to_have_count(len(CELLS) + 1)


def write_the_live_function(show):
    notes = next(cell.source for cell in CELLS if "For the live slide" in cell.source)
    body = re.search(r"(?s)cell\):\n    (.*?)\n```", notes)[1]
    show.go_to("%%watch")
    here = show.index
    show.press("e", "Control+Home", "ArrowUp", "Control+End", "ArrowDown")
    show.press("ArrowUp", "ArrowUp", "End", "Shift+Home")
    show.page.keyboard.insert_text(body)
    show.expect_slide(here)
    show.assert_it_fits()
    show.press("Shift+Enter")
    expect(show.slide).to_contain_text("is_open")
    expect(show.slide.locator(".ml-player")).to_contain_text("is_open")
    show.button("Last").click()
    expect(show.slide.locator(".ml-sentence")).to_contain_text("4")
    show.assert_it_fits()
    for key, undo in [("PageDown", "PageUp"), ("PageUp", "PageDown")]:
        show.press("e")
        expect(show.slide.get_by_role("textbox")).to_be_focused()
        show.move(key)
        show.move(undo)


def test_on_binder_the_show_survives_a_reload_a_restart_and_a_stop(browser, tmp_path):
    right = "text=/^Right.$/ >> visible=true"
    binder = ("bash", "-ec", BINDER, sys.executable, STUDENTS.resolve().parent)
    shutil.copytree(STUDENTS, tmp_path / "lessons")
    with launched(tmp_path, binder) as server:
        show = Show(browser, server)
        show.go_to("The first dead end")
        here = show.index
        expect(show.page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
        show.page.reload()
        show.expect_slide(here)
        show.button("Reveal").click()
        expect(show.slide.locator(right)).to_have_count(1)

        show.press("0", "0")
        expect(show.page.get_by_role("dialog")).to_contain_text("Restart Kernel?")
        show.press("Enter")
        expect(show.slide.get_by_text("Choose an answer.")).to_be_visible()
        show.button("Reveal").click()
        expect(show.slide.locator(right)).to_have_count(1)
        show.expect_slide(here)
        show.move("Space")
        write_the_live_function(show)
    show.page.close()

    with launched(tmp_path, binder) as server:
        lab = Lab(browser, server, "00_start_here.ipynb")
        lab.page.get_by_role("menuitem", name="Run").click()
        expect(lab.page.get_by_text("Run All Cells", exact=True)).to_be_visible()
        assert not lab.page.locator(".jp-Deck-Remote").count()
        lab.close()
