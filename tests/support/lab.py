"""Start the launcher, and drive the JupyterLab that it opens."""

import contextlib
import http.client
import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
NOTEBOOK = ".jp-NotebookPanel:not(.lm-mod-hidden)"
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

# A maze for lesson 1: its only path has to go north.
WINDING = [(0, 1), (1, 1), (2, 1), (3, 1), (4, 3), (3, 3), (2, 3), (1, 3)]

# What Binder does: run postBuild, and then a plain JupyterLab. Give it to launched().
BINDER_SCRIPT = """
    export PATH=${0%/*}:$PATH HOME=$PWD JUPYTER_CONFIG_DIR=$PWD/.jupyter
    (cd "$1" && bash binder/postBuild)
    [ -d "$2" ] || cp -R "$1/notebooks" "$2"
    exec "$0" -m jupyterlab "$2" --allow-root "${@:4}"
"""
BINDER = ("bash", "-ec", BINDER_SCRIPT, sys.executable, PROJECT)

# The notice is drawn by a style sheet, so it is not among the page's text.
COUNT_ASLEEP = """[...document.querySelectorAll(".jp-OutputArea-output")].filter(
    (output) => output.checkVisibility()
        && getComputedStyle(output, "::before").content.includes("asleep")).length"""

# After one cell fails, JupyterLab takes the [*] off the cells that are still to run.
ALL_HAVE_RUN = """jupyterapp.shell.currentWidget.content.widgets.every(({model}) =>
    model.type !== "code" || !model.sharedModel.source || model.executionCount)"""


def expect(locator):
    """Playwright is imported late, so that the other tests run without it."""
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    return expect(locator)


def find_chromium():
    names = [os.getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, filter(None, names))), None)


@contextlib.contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=QUIET
        )
        yield browser
        browser.close()


@contextlib.contextmanager
def launched(home, command=(sys.executable, "-m", "mazelab")):
    """Run the launcher with its settings under `home`, and yield (address, token)."""
    token, runtime = secrets.token_hex(16), home / "runtime"
    settings = {
        "JUPYTER_TOKEN": token,
        "JUPYTER_RUNTIME_DIR": str(runtime),
        "JUPYTER_CONFIG_DIR": str(home / "config"),
    }
    options = ["--instructor", "--no-browser", "--expose-app-in-browser"]
    options.append("--port=0")  # Servers that start together would both choose 8888.
    with (home / "server.log").open("w") as log:
        server = subprocess.Popen(
            [*command, str(home / "lessons"), *options],
            env=os.environ | settings,
            cwd=home,
            stdout=log,
            stderr=log,
        )
    try:
        while "to stop this server" not in (said := (home / "server.log").read_text()):
            assert server.poll() is None, said
            time.sleep(0.2)
        (info,) = runtime.glob("jpserver-*.json")
        yield f"http://127.0.0.1:{json.loads(info.read_text())['port']}", token
    finally:
        server.terminate()
        server.wait(30)


def own_copy(server, name, notebook=None):
    """Put a lesson, or this notebook, in a new folder on the server. Return its path.

    Tests that share a server then cannot see what another one saved or drew.
    """
    address, token = server
    folder = secrets.token_hex(4)
    if notebook is None:
        notebook = json.loads((PROJECT / "notebooks" / name).read_bytes())
    for path, model in [
        (folder, {"type": "directory"}),
        (f"{folder}/{name}", {"type": "notebook", "content": notebook}),
    ]:
        connection = http.client.HTTPConnection(address.removeprefix("http://"))
        with contextlib.closing(connection):
            url = f"/api/contents/{path}?token={token}"
            connection.request("PUT", url, json.dumps(model))
            assert connection.getresponse().status == http.HTTPStatus.CREATED
    return f"{folder}/{name}"


class Lab:
    """One notebook, open in a browser tab."""

    def __init__(self, browser, server, name, size=(1366, 768)):
        address, token = server
        self.page = browser.new_page(viewport={"width": size[0], "height": size[1]})
        self.page.set_default_timeout(60_000)
        workspace = f"workspaces/{secrets.token_hex(4)}"
        self.page.goto(f"{address}/lab/{workspace}/tree/{name}?token={token}")
        self.notebook = self.page.locator(NOTEBOOK)
        self.wait_until_idle()

    def _panel(self, code, argument=None):
        return self.page.evaluate(
            "async (argument) => { const app = window.jupyterapp, "
            f"panel = app.shell.currentWidget; return {code}; }}",
            argument,
        )

    def wait_until_idle(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext"
            "?.kernelDisplayStatus === 'idle'"
        )

    def command(self, name, **arguments):
        self._panel("void await app.commands.execute(...argument)", [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_until_idle()

    def press(self, name):
        self.notebook.get_by_role("button", name=name).first.click()

    def choose(self, menu, item):
        self.page.get_by_role("menuitem", name=menu, exact=True).click()
        self.page.locator(".lm-Menu").get_by_text(item).first.click()

    def run_every_cell(self):
        with runs_again(self.notebook):
            self.choose("Run", "Run All Cells")
        self.expect_awake()

    def wake(self, as_far_as):
        """Press Wake up, and wait for the cell with this text to run again."""
        sources = ["".join(cell["source"]) for cell in self.cells()]
        index = max(n for n, source in enumerate(sources) if as_far_as in source)
        cell = self.notebook.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')
        outputs = cell.locator(".jp-OutputArea-output")
        old = outputs.first.element_handle()
        self.press("Wake up")
        self.page.wait_for_function("(old) => !old.isConnected", arg=old)
        expect(outputs.first).to_be_attached()
        self.wait_until_idle()

    def expect_awake(self):
        expect(self.notebook.locator(".ml").last).to_be_visible()
        self.page.wait_for_function(f"{COUNT_ASLEEP} === 0")

    def expect_asleep(self):
        self.page.wait_for_function(f"{COUNT_ASLEEP} > 3")
        assert "model not found" not in self.notebook.inner_text()

    def cell(self, text):
        """The last code cell that shows this text."""
        return self.notebook.locator(".jp-CodeCell", has_text=text).last

    def answer(self, name, code):
        """Type `name = code` over the line that sets `name`, and run its cell."""
        self.notebook.locator(".cm-line", has_text=f"{name} = ").last.click()
        self.page.keyboard.press("End")
        self.page.keyboard.press("Shift+Home")
        self.page.keyboard.insert_text(f"{name} = {code}")
        self.page.keyboard.press("Control+Enter")

    def save(self):
        with self.page.expect_response(
            lambda reply: reply.request.method == "PUT" and "/contents/" in reply.url
        ):
            self.page.keyboard.press("Control+s")

    def cells(self):
        return self._panel("panel.content.model.toJSON().cells")

    def go_to(self, text):
        """Scroll to the shortest cell that holds this text, and return its element."""
        sources = ["".join(cell["source"]) for cell in self.cells()]
        return self.show(sources.index(min((s for s in sources if text in s), key=len)))

    def show(self, index):
        self._panel("void (panel.content.activeCellIndex = argument)", index)
        self._panel("void await panel.content.scrollToItem(argument, 'end')", index)
        return self.notebook.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def type_and_run(self, code):
        """Type into a new last cell, run it, and return its element."""
        self.show(last := len(self.cells()) - 1)
        self.command("notebook:insert-cell-below")
        cell = self.show(last + 1)
        cell.locator(".cm-content").click()
        self.page.keyboard.insert_text(code)
        self.page.keyboard.press("Control+Enter")
        expect(cell.locator(".jp-OutputArea-child").first).to_be_visible()
        return cell

    def close(self):
        self._panel("void await panel.sessionContext.shutdown()")
        self.page.close()


def pixels_of(image):
    """What an <img> shows, once it has loaded."""
    return image.evaluate(
        """async (image) => {
            while (!await image.decode().then(() => true, () => false))
                await new Promise(requestAnimationFrame);
            const canvas = document.createElement("canvas");
            [canvas.width, canvas.height] = [image.naturalWidth, image.naturalHeight];
            canvas.getContext("2d").drawImage(image, 0, 0);
            return canvas.toDataURL();
        }"""
    )


@contextlib.contextmanager
def runs_again(notebook):
    """Wait for new outputs. The old ones stay on the page while a kernel starts."""
    outputs = notebook.locator(".jp-OutputArea-output")
    old = outputs.element_handles()
    yield
    notebook.page.wait_for_function(
        "(old) => old.every((output) => !output.isConnected)", arg=old
    )
    expect(outputs.first).to_be_attached()
    notebook.page.wait_for_function(ALL_HAVE_RUN)


@contextlib.contextmanager
def picture_changes(image):
    before = pixels_of(image)
    yield
    for _ in range(300):
        if pixels_of(image) != before:
            return
        time.sleep(0.1)
    raise AssertionError("The picture did not change.")
