"""Two sittings, with the server stopped in between."""

import re

import pytest
from lab import NOTEBOOK, expect, launched, runs_again

ASLEEP = """(notebook) => [...notebook.querySelectorAll(".jp-OutputArea-output")]
    .filter((e) => getComputedStyle(e, "::before").content.includes("Wake")).length"""
WAKE_UP = """() => {
    const button = document.querySelector('[data-jp-item-name="wake"]');
    const { display, visibility } = button ? getComputedStyle(button) : {};
    return display === "none" ? "hidden" : visibility;
}"""
WINDING = [(0, 1), (1, 1), (2, 1), (3, 1), (4, 3), (3, 3), (2, 3), (1, 3)]


class Sitting:
    """A student who opens the address that the launcher prints."""

    def __init__(self, browser, home, server):
        address = re.search(r"http://127\S+=", (home / "server.log").read_text())
        self.page = browser.new_page(viewport={"width": 1366, "height": 768})
        self.page.set_default_timeout(60_000)
        self.page.goto(address[0] + server[1])
        self.expect_lesson("Start here")

    def expect_lesson(self, title):
        heading = self.page.locator("h1", has_text=title)
        self.notebook = self.page.locator(NOTEBOOK, has=heading)
        expect(heading).to_be_visible()
        expect(self.page.locator("#jp-main-statusbar")).to_contain_text("Idle")

    def cell(self, text):
        return self.notebook.locator(".jp-CodeCell", has_text=text).last

    def press(self, name):
        self.notebook.get_by_role("button", name=name).first.click()

    def wake(self):
        with runs_again(self.notebook):
            self.press("Wake up")
        expect(self.notebook.locator(".ml").last).to_be_visible()
        self.wait_for_asleep("== 0")

    def shut_down(self):
        self.page.get_by_role("menuitem", name="Kernel").click()
        self.page.get_by_text("Shut Down Kernel", exact=True).click()
        self.wait_for_asleep("> 3")

    def wait_for_asleep(self, how_many):
        notebook = self.notebook.element_handle()
        self.page.wait_for_function(f"(n) => ({ASLEEP})(n) {how_many}", arg=notebook)

    def answer(self, name, code):
        """Type over the dots in the line `name = ...`."""
        self.cell(f"{name} = ...").get_by_text(f"{name} = ...").click()
        for key in ["End", *["Backspace"] * 3]:
            self.page.keyboard.press(key)
        self.page.keyboard.type(code)
        self.page.keyboard.press("Shift+Enter")

    def save(self):
        with self.page.expect_response(
            lambda reply: reply.request.method == "PUT" and "/contents/" in reply.url
        ):
            self.page.keyboard.press("Control+s")
        expect(self.page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)

    def expect_the_drawing_and_the_pass(self):
        walls = self.notebook.get_by_role("button", name=re.compile(r"\) wall"))
        names = [f"{cell} wall" for cell in sorted(WINDING)]
        expect(walls).to_have_count(len(names))
        assert [wall.get_attribute("title") for wall in walls.all()] == names
        expect(self.cell("my_maze =")).to_contain_text("Passed.")


def test_a_drawing_and_its_pass_are_there_tomorrow(browser, tmp_path):
    with launched(tmp_path) as server:
        today = Sitting(browser, tmp_path, server)
        today.notebook.locator('a[href*="01_recursive"]').first.click()
        today.expect_lesson("Recursive thinking")
        today.wake()
        today.answer("my_calls", "oops")
        expect(today.cell("oops")).to_contain_text("NameError")
        for cell in WINDING:
            today.cell("editor(").get_by_role("button", name=str(cell)).click()
        today.page.keyboard.press("Shift+Enter")
        today.answer("my_maze", "drawing.maze")
        today.expect_the_drawing_and_the_pass()
        today.save()
        today.page.close()

    # A root_dir in the user's own settings must not get in the way.
    (tmp_path / "config").mkdir(exist_ok=True)
    (tmp_path / "config/jupyter_server_config.py").write_text(
        f"c.ServerApp.root_dir = {str(tmp_path / 'config')!r}"
    )
    with launched(tmp_path) as server:
        tomorrow = Sitting(browser, tmp_path, server)
        tomorrow.wake()
        rows = tomorrow.cell("progress()").get_by_role("row")
        passed = rows.filter(has=tomorrow.page.get_by_text("passed", exact=True))
        expect(passed).to_contain_text("draw a maze")
        expect(rows.filter(has_text="not yet")).to_contain_text("the way down")
        passed.get_by_role("link").click()
        tomorrow.expect_lesson("Recursive thinking")
        heading = tomorrow.notebook.get_by_role("heading", name="draw a maze")
        expect(heading).to_be_in_viewport()
        tomorrow.wait_for_asleep("> 3")
        assert "model not found" not in tomorrow.notebook.inner_text()
        tomorrow.wake()
        tomorrow.expect_the_drawing_and_the_pass()

        tomorrow.press("Restart the kernel")
        tomorrow.page.get_by_role("button", name="Confirm Kernel Restart").click()
        tomorrow.wait_for_asleep("> 3")
        tomorrow.wake()
        tomorrow.expect_the_drawing_and_the_pass()

        tomorrow.shut_down()
        tomorrow.wake()
        tomorrow.expect_the_drawing_and_the_pass()
        tomorrow.page.close()


@pytest.mark.parametrize("width", [1366, 700])
def test_after_a_shutdown_a_lesson_sleeps_until_one_press(browser, tmp_path, width):
    with launched(tmp_path) as server:
        student = Sitting(browser, tmp_path, server)
        student.notebook.locator('a[href*="00_warm_up"]').first.click()
        student.expect_lesson("Warm-up")
        student.page.set_viewport_size({"width": width, "height": 768})
        student.wake()
        student.shut_down()
        student.notebook.locator(".jp-InputPrompt").first.click()
        focused = student.page.locator('[data-jp-item-name^="wake"]:focus-within')
        for _ in range(3):  # The cell and the notebook may each take a press.
            if not focused.count():
                student.page.keyboard.press("Shift+Tab")
        expect(student.notebook.get_by_role("button", name="Wake up")).to_be_focused()
        with runs_again(student.notebook):
            student.page.keyboard.press("Enter")
        expect(student.notebook.locator(".ml-player").last).to_be_visible()

        student.shut_down()
        student.page.get_by_role("menuitem", name="Kernel").click()
        with runs_again(student.notebook):  # The notice's other way.
            student.page.get_by_text("Restart Kernel and Run All Cells").click()
        expect(student.notebook.locator(".ml-player").last).to_be_visible()

        # Running one cell starts a new kernel, which knows none of the old widgets.
        student.shut_down()
        student.notebook.locator(".jp-CodeCell .cm-content").first.click()
        student.page.keyboard.press("Control+Enter")
        expect(student.page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        assert student.notebook.evaluate(ASLEEP) > 3
        student.wake()
        student.page.close()


def test_wake_up_is_not_offered_until_it_works(browser, server):
    (address, token), page, held = server, browser.new_page(), []
    page.route(
        "**/api/sessions?*",
        lambda call: held.append(call) if call.request.post_data else call.continue_(),
    )
    with page.expect_request(lambda sent: "/sessions" in sent.url and sent.post_data):
        page.goto(f"{address}/lab/workspaces/slow/tree/00_warm_up.ipynb?token={token}")
    expect(page.get_by_role("button", name="Restart the kernel").first).to_be_visible()
    wake = page.get_by_role("button", name="Wake up")
    expect(wake).to_have_count(0)
    held.pop().continue_()
    wake.first.click()
    expect(page.locator(".ml-player").first).to_be_visible()
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.close()


def test_wake_up_waits_for_a_lesson_that_is_still_opening(browser, server):
    (address, token), page, held = server, browser.new_page(), []
    page.route("**/checkpoints?*", lambda call: held.append(call))
    page.goto(f"{address}/lab/workspaces/opening/tree/00_warm_up.ipynb?token={token}")
    assert page.wait_for_function(WAKE_UP).json_value() == "hidden"
    expect(page.get_by_role("button", name="No Kernel", exact=True)).to_be_visible()
    wake = page.get_by_role("button", name="Wake up")
    assert wake.count() == 0
    # A lesson that was opened with no kernel looks the same, and needs the button.
    expect(wake).to_be_visible()
    page.close()
