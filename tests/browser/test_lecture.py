"""The lecture as an instructor presents it: with a clicker and a mouse."""

import itertools
import re

import nbformat
import pytest
from build import STUDENTS
from lab import BINDER, Lab, expect, launched, picture_changes, runs_again

pytestmark = pytest.mark.full

CELLS = nbformat.read(STUDENTS / "lecture.ipynb", 4).cells
SLIDES = [n for n, c in enumerate(CELLS) if c.metadata.slideshow.slide_type == "slide"]
SCREENS = [(1280, 720), (1920, 1080), (1024, 768)]
FORWARD = ["PageDown", "ArrowRight", "Space", "ArrowDown"]
BACK = ["PageUp", "ArrowLeft", "Shift+Space", "ArrowUp"]
CLICKER_EXTRAS = ["b", ".", "Enter", "Tab", "Enter", "F5", "Escape", "Shift+F5"]

# Every shortcut that JupyterLab itself has for a notebook in command mode.
NOTEBOOK_KEYS = """jupyterapp.commands.keyBindings
    .filter(({selector: s}) => /commandMode|undoer/.test(s) && !/Deck/.test(s))
    .flatMap(({keys}) => keys)
    .map((key) => key.replace("Ctrl", "Control").replaceAll(" ", "+"))"""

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
FILLS_THE_SCREEN = """() => {
    const slide = document.querySelector(".jp-Cell.jp-deck-mod-visible");
    return Math.abs(slide.offsetWidth - innerWidth) < 100
        && Math.abs(slide.offsetHeight - innerHeight) < 40;
}"""
AWAKE_OR_ASLEEP = """() => {
    const outputs = ".jp-deck-mod-visible .jp-OutputArea-output";
    for (const each of document.querySelectorAll(outputs)) {
        if (each.querySelector("button")) return "awake";
        const notice = getComputedStyle(each, "::before").content;
        if (notice.includes("press 0 twice") && /not found/.test(each.textContent))
            return "asleep";
    }
}"""
NOTICE = """(slide) => getComputedStyle(slide, "::after").content"""
TREE_LABELS_ARE_LARGE = """() => {
    const tree = document.querySelector(".jp-deck-mod-visible .ml-tree");
    const {clientHeight, scrollHeight} = tree.parentElement;
    const pixels = 10 * tree.querySelector("text").getScreenCTM().a;
    return pixels >= 18 && scrollHeight <= clientHeight;
}"""
# The size of each piece of text on the screen, in pixels, smallest first.
TYPE_SIZES = """(slide) => {
    const texts = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT), sizes = [];
    while (texts.nextNode()) {
        const {data, parentElement: part} = texts.currentNode;
        if (!data.trim() || !part.checkVisibility()) continue;
        if (part.getBoundingClientRect().width <= 1) continue;  // For screen readers.
        const scale = part.getScreenCTM?.().a ?? 1;
        sizes.push([scale * parseFloat(getComputedStyle(part).fontSize), data]);
    }
    return sizes.sort(([a], [b]) => a - b);
}"""
PICTURE_WIDTH = """({width, height, naturalWidth, naturalHeight}) =>
    Math.min(width, height * naturalWidth / naturalHeight)"""
LEGEND_PER_WIDTH = 9 / (4 * 72)  # It has 9-point type, in a figure of four inches.


class Show:
    """The lecture, run and started from its title."""

    def __init__(self, browser, server, run=True):
        self.lab = Lab(browser, server, "lecture.ipynb", size=SCREENS[0])
        self.page = self.lab.page
        self.slide = self.page.locator(".jp-Cell.jp-deck-mod-visible")
        if run:
            self.lab.run_all()
        self.press("F5")
        self.expect_slide(SLIDES[0])

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.wait_for_function(FILLS_THE_SCREEN)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def edit(self):
        self.press("e")
        expect(self.slide.get_by_role("textbox")).to_be_focused()

    def button(self, name):
        return self.slide.get_by_role("button", name=name)

    def wake(self):
        self.press("0", "0")
        expect(self.page.get_by_role("dialog")).to_contain_text("Restart Kernel?")
        with runs_again(self.lab.notebook):
            self.press("Enter")
        expect(self.slide.get_by_text("Choose an answer.")).to_be_visible()
        self.lab.wait_until_idle()

    def expect_slide(self, index):
        expect(self.slide).to_have_attribute("data-windowed-list-index", str(index))
        self.index = index

    def move(self, key):
        """Press a key, and see that it moves exactly one slide, and that this fits."""
        place = SLIDES.index(self.index) + (1 if key in FORWARD else -1)
        self.press(key)
        self.expect_slide(SLIDES[place])
        self.assert_it_fits()

    def walk_from_the_title_to(self, last):
        self.expect_slide(SLIDES[0])
        for index in SLIDES[1 : SLIDES.index(last) + 1]:
            self.press("PageDown")
            self.expect_slide(index)

    def reload_and_return(self):
        self.page.reload()
        # Until the notebook has loaded, an empty cell stands in for the title.
        expect(self.slide.locator("h1")).to_be_visible()
        self.lab.wait_until_idle()
        self.walk_from_the_title_to(self.index)

    def go_to(self, text):
        index = next(n for n in SLIDES if text in CELLS[n].source)
        while self.index != index:
            self.move("PageDown" if self.index < index else "PageUp")

    def assert_it_fits(self):
        assert self.slide.evaluate(MISFITS) == [], (self.index, self.page.viewport_size)

    def assert_the_room_can_read_it(self):
        self.assert_it_fits()
        pixels, text = self.slide.evaluate(TYPE_SIZES)[0]
        assert pixels >= 18, (self.index, text)
        for picture in self.slide.locator(".beside > img").all():
            assert LEGEND_PER_WIDTH * picture.evaluate(PICTURE_WIDTH) >= 18

    def assert_it_fits_every_screen(self):
        size = self.page.viewport_size
        for screen in sorted(SCREENS, key=lambda each: each[0] == size["width"]):
            self.resize(*screen)
            self.assert_it_fits()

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
    """A running show is noted in the user's settings, so it needs its own server."""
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
        expect(slide.locator(".ml-player")).to_contain_text("def area")
        return "live"
    expect(slide.locator(".ml, .beside").first).to_be_visible()
    slide.locator("h2").dblclick()
    if "ask(" in cell.source:
        show.button("Reveal").click()
        expect(slide.get_by_text("Right.", exact=True)).to_be_visible()
        return "question"
    if 'view="tree"' in cell.source:
        show.page.wait_for_function(TREE_LABELS_ARE_LARGE)
    if "listing(" in cell.source or "beside(" in cell.source:
        return "text"
    with picture_changes(slide.locator("img").first):
        if "player(" in cell.source:
            show.button("First" if "step=-1" in cell.source else "Last").click()
            return "player"
        slide.get_by_text("←" if "steer(" in cell.source else "(4, 1)").click()
    return "game"


def walk_every_slide(show):
    """Forward on the first screen, and back on the second."""
    used = []
    for index, key in zip(SLIDES, itertools.cycle(FORWARD)):
        show.press(*CLICKER_EXTRAS)
        used.append(use_the_widgets(show))
        show.assert_it_fits()
        if index != SLIDES[-1]:
            show.move(key)
    assert [used.count(kind) for kind in ("question", "player", "game")] == [6, 7, 2]
    show.press(*FORWARD, "Shift+Enter", "Alt+Enter")
    show.resize(*SCREENS[1])
    for _, key in zip(SLIDES[1:], itertools.cycle(BACK)):
        show.move(key)
    show.press(*BACK)
    show.expect_slide(SLIDES[0])


def press_keys_after_clicks(show):
    """A control that was just clicked neither keeps a key nor acts on it."""
    show.go_to("Each call has its own cell")
    slide = show.slide
    show.button("First").click()
    expect(slide).to_contain_text("0 / 13")
    clicks = [
        show.button("Next").click,
        slide.locator(".noUi-touch-area").click,
        slide.get_by_role("checkbox").dblclick,
        slide.get_by_role("combobox").focus,
    ]
    for click, key in itertools.product(clicks, FORWARD + BACK):
        click()
        if key == "PageDown":
            show.press(*CLICKER_EXTRAS)
        show.move(key)
        show.move("PageUp" if key in FORWARD else "PageDown")
    show.button("Next").click()
    expect(slide).to_contain_text("9 / 13")  # One for each click, and none for a key.
    expect(slide.get_by_role("checkbox")).not_to_be_checked()
    expect(slide.locator("option:checked")).to_have_text("medium")

    keys = [k for k in show.page.evaluate(NOTEBOOK_KEYS) if k not in FORWARD + BACK]
    assert {"B", "D", "Shift+M"} < set(keys)
    for text in ["Each call has its own cell", "Every recursion has two parts"]:
        show.go_to(text)
        here = show.index
        cell = slide.element_handle()
        for key in keys:
            cell.press(key)
        show.expect_slide(here)


def open_the_largest_prediction(show):
    show.go_to("Now it gets past")
    show.button("First").click()
    expect(show.slide).to_contain_text("0 / 73")
    show.button("Next").click(click_count=10)
    expect(show.slide).to_contain_text("10 / 73")
    show.slide.get_by_role("checkbox").check()
    show.button("Next").click()
    choices = show.button(re.compile("with (True|False)"))
    expect(choices).to_have_count(6)
    show.assert_it_fits()
    choices.first.dblclick()
    expect(show.slide).to_contain_text("Not quite.")
    show.assert_the_room_can_read_it()
    show.assert_it_fits_every_screen()


def leave_a_player_playing(show):
    show.go_to("Watch the stack")
    player = show.lab.notebook.locator(".ml-player", has_text="def naive")
    show.slide.get_by_role("combobox").select_option("slow")
    show.button("Play").click()
    expect(show.button("Pause")).to_be_visible()
    show.move("PageDown")
    expect(player.locator(".fa-play")).to_be_attached()
    expect(player).not_to_contain_text("16 / 16")


def reset_a_question(show):
    show.go_to("North, east, south, west")
    show.button("(2, 6)").dblclick(delay=200)
    expect(show.slide).to_contain_text("Not quite. You remember")
    show.button("Reset").click()
    expect(show.slide).to_contain_text("Choose an answer.")
    show.press("Shift+Tab", "Control+Space")
    expect(show.slide).to_contain_text("Right. North is first")


def test_a_clicker_walks_every_slide_and_edits_nothing(show):
    walk_every_slide(show)
    show.resize(*SCREENS[2])
    press_keys_after_clicks(show)
    reset_a_question(show)
    leave_a_player_playing(show)
    open_the_largest_prediction(show)

    show.go_to("The green path was the stack")
    show.button("Last").click()
    expect(show.slide).to_contain_text("(7,7) True")
    show.page.wait_for_function(TREE_LABELS_ARE_LARGE)
    show.go_to("Find a goal")
    expect(show.slide).to_contain_text("(4, 1), the suspect says True.That is wrong!")
    expect(show.button("(3, 1)")).to_be_disabled()
    show.go_to("Four things to remember")
    show.assert_unedited()

    show.page.get_by_title("Exit Deck").click()
    show.lab.show(0).click()
    show.press("b")
    expect(show.lab.notebook.locator(".jp-Cell")).to_have_count(len(CELLS) + 1)


def test_no_type_is_under_18_pixels_on_a_small_projector(show):
    show.resize(1024, 768)
    for index in SLIDES:
        if 'view="tree"' in CELLS[index].source:
            show.page.wait_for_function(TREE_LABELS_ARE_LARGE)
        show.assert_the_room_can_read_it()
        if "predict=True" in CELLS[index].source:
            show.button("Play").click()
            expect(show.slide).to_contain_text("Predict:")
            show.assert_the_room_can_read_it()
            show.button("Reveal").click()
            expect(show.slide).to_contain_text("Right.")
            show.assert_the_room_can_read_it()
        use_the_widgets(show)
        show.assert_the_room_can_read_it()
        if index != SLIDES[-1]:
            show.move("PageDown")


def write_the_live_function(show):
    notes = next(cell.source for cell in CELLS if "For the live slide" in cell.source)
    body = re.search(r"(?s)cell\):\n    (.*?)\n```", notes)[1]
    show.go_to("%%watch")
    here = show.index
    show.edit()
    show.press("Control+End", "ArrowUp", "ArrowUp", "End", "Shift+Home")
    show.page.keyboard.insert_text(body + "s")  # A slip: "return totals".
    show.expect_slide(here)
    show.assert_it_fits_every_screen()
    show.press("Shift+Enter")
    sentence = show.slide.locator(".ml-sentence")
    expect(sentence).to_contain_text("NameError")
    show.edit()
    show.press("Control+End", "ArrowUp", "ArrowUp", "End", "Backspace")
    show.press("Shift+Enter")
    expect(sentence).to_contain_text("The first call")
    show.button("Last").click()
    expect(sentence).to_contain_text("The answer is 4")
    show.assert_it_fits_every_screen()
    for key, undo in [("PageDown", "PageUp"), ("PageUp", "PageDown")]:
        show.edit()
        show.press(key)  # The first press takes the cursor to that end of the code.
        show.move(key)
        show.move(undo)


def test_running_the_live_slide_saves_it_and_shows_only_the_player(show, tmp_path):
    show.lab.command("docmanager:toggle-autosave")  # Only the key may save.
    show.go_to("%%watch")
    show.edit()
    show.press("Control+End")
    show.page.keyboard.insert_text("\ndisplay('noise')  # dictated")
    with show.page.expect_response(
        lambda reply: reply.request.method == "PUT" and "/contents/" in reply.url
    ):
        show.press("Shift+Enter")
    assert "# dictated" in (tmp_path / "lessons" / "lecture.ipynb").read_text("utf-8")
    outputs = show.slide.locator(".jp-OutputArea-child")
    expect(outputs.filter(visible=True)).to_have_count(1)
    expect(show.slide.locator(".ml-player")).to_be_visible()
    assert outputs.count() > 1


def test_on_binder_the_show_survives_a_reload_and_a_restart(browser, tmp_path):
    right = "text=/^Right.$/ >> visible=true"
    with launched(tmp_path, BINDER) as server:
        show = Show(browser, server, run=False)
        here = next(n for n in SLIDES if "The first dead end" in CELLS[n].source)
        show.walk_from_the_title_to(here)
        assert "press 0 twice, quickly" in show.slide.evaluate(NOTICE)
        show.wake()
        assert show.slide.evaluate(NOTICE) == "none"
        show.lab.save()
        show.reload_and_return()
        # ipywidgets waits two seconds for the kernel, and a busy one may miss that.
        if show.page.wait_for_function(AWAKE_OR_ASLEEP).json_value() == "awake":
            show.button("Reveal").click()
            expect(show.slide.locator(right)).to_have_count(1)

        show.wake()
        show.button("Reveal").click()
        expect(show.slide.locator(right)).to_have_count(1)
        show.expect_slide(here)
        for key in BACK + FORWARD:
            show.press(*CLICKER_EXTRAS)
            show.move(key)
        show.assert_unedited()
        write_the_live_function(show)

        # With a new kernel, a reload is sure to find the slides asleep.
        show.go_to("The first dead end")
        show.lab.save()
        address, token = server
        (kernel,) = show.page.request.get(f"{address}/api/kernels?token={token}").json()
        show.page.request.post(
            f"{address}/api/kernels/{kernel['id']}/restart?token={token}"
        )
        show.reload_and_return()
        assert show.page.wait_for_function(AWAKE_OR_ASLEEP).json_value() == "asleep"
    show.page.close()
