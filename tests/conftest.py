import os

import matplotlib
import pytest
from lab import chromium, find_chromium, launched

matplotlib.use("agg")


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        why = "Chromium was not found: install it, or put its path in CHROMIUM."
        (pytest.fail if os.getenv("MAZELAB_REQUIRE_BROWSER") else pytest.skip)(why)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with launched(tmp_path_factory.mktemp("lab")) as server:
        yield server
