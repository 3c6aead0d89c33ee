"""Waking a lesson after a stopped server, a reload, a shutdown and a slow start."""

import json
import re
import shutil

import pytest
from lab import BINDER, Lab, expect, launched, own_copy

from mazelab.answers import recorded_in

pytestmark = pytest.mark.full

LESSON = "01_recursive_thinking.ipynb"
OPEN = "The first line prints True"
CALLS = "[(0, 0), (0, 1), (0, 2), (1, 1), (2, 1), (2, 2)]"


def expect_the_player_to_work(lab):
    player = lab.cell("mazelab.player(trace)")
    player.get_by_role("button", name="Last").click()
    expect(player.locator(".ml-sentence")).to_contain_text("True")


def test_on_binder_a_pass_is_there_after_the_server_restarts(browser, tmp_path):
    with launched(tmp_path, BINDER) as server:
        today = Lab(browser, server, LESSON)
        today.run_every_cell()
        today.answer("my_returns", "oops")
        expect(today.cell("oops")).to_contain_text("NameError")
        today.answer("my_calls", CALLS)
        expect(today.cell("my_calls =")).to_contain_text("Passed.")
        today.save()
        today.page.close()

    with launched(tmp_path, BINDER) as server:
        tomorrow = Lab(browser, server, "00_start_here.ipynb")
        tomorrow.run_every_cell()
        rows = tomorrow.cell("progress()").get_by_role("row")
        passed = rows.filter(has=tomorrow.page.get_by_text("passed", exact=True))
        expect(passed).to_contain_text("the way down")
        expect(rows.filter(has_text="not yet")).to_contain_text("the way back")
        passed.get_by_role("link").click()
        heading = tomorrow.page.get_by_role("heading", name="the way down")
        expect(heading).to_be_in_viewport()
        tomorrow.notebook = tomorrow.notebook.filter(has=heading)  # Two are open now.
        tomorrow.wait_until_idle()
        tomorrow.expect_asleep()
        tomorrow.wake("my_calls = [")
        expect(tomorrow.cell("my_calls =")).to_contain_text("Passed.")
        expect_the_player_to_work(tomorrow)
        tomorrow.page.close()


def test_the_answers_and_the_place_are_there_after_the_server_restarts(
    browser, tmp_path
):
    name, second = "03_backtracking.ipynb", "What can change if we try"
    with launched(tmp_path) as server:
        today = Lab(browser, server, name)
        sources = ["".join(cell["source"]) for cell in today.cells()]
        today.show(0)
        for _ in range(next(n for n, s in enumerate(sources) if OPEN in s) + 1):
            today.page.keyboard.press("Shift+Enter")
        for question, choices in (
            ("What color", ["Green", "Red"]),
            (second, ["Nothing"]),
        ):
            for choice in choices:
                today.cell(question).get_by_role("button", name=choice).click()
        expect(today.cell(second)).to_contain_text("Not quite.")
        expect(today.cell(OPEN)).to_contain_text("Choose an answer.")
        today.wait_until_idle()
        today.save()
        today.page.close()

    # The notebook alone holds them, so it can be handed in, or uploaded to Binder.
    saved = json.loads((tmp_path / "lessons" / name).read_bytes())["cells"]
    answers = [(each["first"], each["latest"]) for each in recorded_in(saved)]
    assert answers == [("Green", "Red"), ("Nothing", "Nothing"), (None, None)]
    shutil.rmtree(tmp_path / "lessons/.my_answers")

    with launched(tmp_path) as server:
        tomorrow = Lab(browser, server, name)
        tomorrow.wake(OPEN)
        expect(tomorrow.cell("What color")).to_contain_text("Right. It turns green")
        expect(tomorrow.cell(second)).to_contain_text("Not quite. The answer stays")
        expect(
            tomorrow.cell(OPEN).get_by_text("Choose an answer.", exact=True)
        ).to_be_in_viewport()
        experiment = tomorrow.cell("print(find_path(grid, (0, 0)")
        expect(experiment.locator(".jp-OutputArea-output")).to_have_count(0)

        # An answer is kept at once, even if the notebook is never saved.
        tomorrow.cell(OPEN).get_by_role("button", name="False").click()
        expect(tomorrow.cell(OPEN)).to_contain_text("Right.")
        tomorrow.press("Restart the kernel")
        tomorrow.page.get_by_role("button", name="Confirm Kernel Restart").click()
        tomorrow.expect_asleep()
        tomorrow.wait_until_idle()
        tomorrow.wake(OPEN)
        expect(tomorrow.cell(OPEN)).to_contain_text("Right. The paint")
        assert next(recorded_in(tomorrow.cells()))["first"] == "Green"
        tomorrow.page.close()


def test_the_launcher_works_beside_a_users_own_settings(browser, tmp_path, monkeypatch):
    deck = "config/lab/user-settings/@deathbeds/jupyterlab-deck"
    other_python = {"argv": ["false"], "display_name": "Other", "language": "python"}
    files = {
        "config/jupyter_server_config.py": f"c.ServerApp.root_dir = {str(tmp_path)!r}",
        "data/kernels/python3/kernel.json": json.dumps(other_python),
        f"{deck}/plugin.jupyterlab-settings": '{"active": true}',
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "data"))

    with launched(tmp_path) as (_, token):
        assert {name: (tmp_path / name).read_text() for name in files} == files
        printed = re.search(r"http://127\S+=", (tmp_path / "server.log").read_text())
        page = browser.new_page()
        page.set_default_timeout(60_000)
        page.goto(printed[0] + token)
        page.get_by_title("Exit Deck").click()  # The show was never ended.
        expect(page.locator("h1", has_text="Start here")).to_be_visible()
        expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        page.get_by_role("button", name="Wake up").click()
        expect(page.locator(".ml-player").first).to_be_visible()
        page.close()


@pytest.mark.parametrize("width", [1366, 700])
def test_a_lesson_wakes_after_a_reload_and_after_a_shutdown(browser, server, width):
    lab = Lab(browser, server, own_copy(server, LESSON), size=(width, 768))
    lab.run_every_cell()
    lab.save()
    lab.page.reload()
    lab.wait_until_idle()
    expect(lab.notebook.locator(".jp-OutputArea-output").first).to_be_attached()
    lab.wake("my_maze = ...")
    expect_the_player_to_work(lab)

    lab.choose("Kernel", "Shut Down Kernel")
    expect(lab.page.locator("#jp-main-statusbar")).to_contain_text("No Kernel")
    if width == 1366:  # A narrow toolbar folds away the status that the notice needs.
        lab.expect_asleep()
    lab.notebook.get_by_role("button", name="Wake up").press("Enter")
    expect(lab.page.locator("#jp-main-statusbar")).to_contain_text("Idle")
    lab.wake("my_maze = ...")
    lab.expect_awake()
    expect_the_player_to_work(lab)
    lab.close()


def test_wake_up_says_so_if_the_kernel_is_still_starting(browser, server):
    address, token = server
    path = own_copy(server, "00_start_here.ipynb")
    page, held = browser.new_page(), []
    page.set_default_timeout(60_000)

    def hold_the_start(call):
        if call.request.post_data:
            held.append(call)
        else:
            call.continue_()

    page.route("**/api/sessions?*", hold_the_start)
    with page.expect_request(lambda sent: "/sessions" in sent.url and sent.post_data):
        page.goto(f"{address}/lab/workspaces/slow/tree/{path}?token={token}")
    page.get_by_role("button", name="Wake up").click()
    expect(page.get_by_text("is still initializing").first).to_be_visible()
    held.pop().continue_()
    expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
    page.get_by_role("button", name="Wake up").click()
    expect(page.locator(".ml-player").first).to_be_visible()
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.close()
