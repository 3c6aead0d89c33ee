"""The lecture as an instructor presents it."""

import pytest
from lab import Lab, expect, picture_changes


@pytest.fixture
def open_lab(browser, server):
    labs = []

    def open_lab(name, **options):
        labs.append(Lab(browser, server, name, **options))
        return labs[-1]

    yield open_lab
    for lab in labs:
        lab.close()


def button(place, name):
    return place.get_by_role("button", name=name)


def assert_no_errors(lab):
    code = [cell for cell in lab.cells() if cell["cell_type"] == "code"]
    outputs = [output for cell in code for output in cell["outputs"]]
    assert [o for o in outputs if "ename" in o or o.get("name") == "stderr"] == []
    assert all(cell["execution_count"] for cell in code if cell["source"])
    assert not lab.page.locator('[data-mime-type$="jupyter.stderr"]').count()
    assert not lab.page.locator(".jupyter-widgets-error-widget").count()


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_every_slide_fits_and_its_widgets_work(open_lab, size):
    lab = open_lab("lecture.ipynb", size=size)
    lab.run_all()
    kinds = [cell["metadata"]["slideshow"]["slide_type"] for cell in lab.cells()]
    lab.show(kinds.index("slide"))
    lab.command("deck:start")
    slide, used = lab.page.locator(".jp-Cell.jp-deck-mod-visible"), []
    for index in range(kinds.index("slide"), len(kinds)):
        expect(slide).to_have_attribute("data-windowed-list-index", str(index))
        title = slide.locator("h1, h2").inner_text()
        if "jp-CodeCell" in slide.get_attribute("class"):
            expect(slide.locator(".ml, .beside").first).to_be_visible()
        if button(slide, "Reveal").count():
            button(slide, "Reveal").click()
            expect(slide).to_contain_text("Right.")
            used.append("question")
        if slide.locator(".ml-player").count():
            with picture_changes(slide.locator("img")):
                button(slide, "First" if "green path" in title else "Last").click()
            used.append("player")
        box = slide.locator(".jp-Cell-outputArea, .jp-MarkdownOutput").bounding_box()
        assert 0 <= box["y"] and box["y"] + box["height"] <= size[1], title
        scrolling = slide.evaluate(
            """(slide) => [slide, ...slide.querySelectorAll(".widget-box, .ml-code")]
                .filter((e) => e.scrollWidth > e.clientWidth + 2
                            || e.scrollHeight > e.clientHeight + 2)
                .map((e) => e.className)"""
        )
        assert scrolling == [], title
        lab.command("deck:forward")
    assert used.count("question") == 6
    assert used.count("player") == 6
    assert_no_errors(lab)
