import os

import matplotlib
import pytest
from lab import chromium, find_chromium, launched

matplotlib.use("agg")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker("browser")
        if item.path.suffix == ".ipynb":
            # The cells of a notebook share a kernel, so they stay on one worker.
            item.add_marker(pytest.mark.xdist_group(item.nodeid.partition("::")[0]))


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        why = "Chromium was not found: install it, or put its path in CHROMIUM."
        (pytest.fail if os.getenv("MAZELAB_REQUIRE_BROWSER") else pytest.skip)(why)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    """Tests share its lessons, so what one of them types must not be saved unasked."""
    home = tmp_path_factory.mktemp("lab")
    settings = home / "config/lab/user-settings/@jupyterlab/docmanager-extension"
    settings.mkdir(parents=True)
    (settings / "plugin.jupyterlab-settings").write_text('{"autosave": false}')
    with launched(home) as server:
        yield server
