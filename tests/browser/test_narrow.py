"""A first visit from a phone."""

import sys

import pytest
from lab import BINDER, NOTEBOOK, expect, launched

pytestmark = pytest.mark.full

LAUNCHER = (sys.executable, "-m", "mazelab")


@pytest.mark.parametrize("command", [LAUNCHER, BINDER], ids=["launcher", "binder"])
def test_a_lesson_opens_with_the_file_browser_closed(browser, tmp_path, command):
    with launched(tmp_path, command) as (address, token):
        # Lab would open a new workspace, but a visitor gets the default one.
        page = browser.new_page(viewport={"width": 390, "height": 844})
        page.goto(f"{address}/lab/tree/00_start_here.ipynb?token={token}")
        notebook, files = page.locator(NOTEBOOK), page.locator("#filebrowser")
        expect(page.get_by_text("| Idle")).to_be_attached()
        expect(files).to_be_hidden()
        assert notebook.bounding_box()["width"] > 300

        notebook.get_by_role("button", name="Wake up").click()
        expect(notebook.locator(".ml").first).to_be_visible()

        page.get_by_role("tab", name="File Browser").click()
        expect(files.get_by_text("05_lab.ipynb")).to_be_visible()
        page.close()
