import re
from pathlib import Path

import matplotlib.pyplot as plt
import pytest
from traitlets.config import Config

import mazelab

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples(page):
    return re.findall(r"(?ms)^```python\n(.*?)^```", page.read_text("utf-8"))


# Instructors paste from these pages, so each example must work by itself.
GUIDES = [ROOT / f"docs/{name}.md" for name in ("teaching", "grading", "class-server")]
WITH_EXAMPLES = [page for page in PAGES if examples(page) and page not in GUIDES]
ALONE = [
    pytest.param(example, id=f"{page.name}-{number}")
    for page in GUIDES
    for number, example in enumerate(examples(page), 1)
]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    assert "assert" in "".join(examples(page))
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for example in examples(page):
        exec(compile(example, page.name, "exec"), names)
    plt.close("all")


@pytest.mark.parametrize("example", ALONE)
def test_each_example_in_a_guide_runs_alone(example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    if example.startswith("# jupyterhub_config.py"):
        names["get_config"] = Config  # JupyterHub provides this name.
    exec(example, names)
    written = re.findall(r'"(\w+\.(?:pdf|html))"', example)
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(written)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for file, section in re.findall(r"\]\(([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / (file or page.name)
        assert target.exists(), file
        if section:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            words = [re.sub(r"[^\w -]", "", heading) for heading in headings]
            assert section in [heading.replace(" ", "-") for heading in words]


def test_every_public_name_is_documented():
    page = (ROOT / "docs/api.md").read_text("utf-8")
    for name in mazelab.__all__:
        assert getattr(mazelab, name)
        assert re.search(rf"`(mazelab\.)?{name}\b", page), name
