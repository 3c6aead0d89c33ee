"""The editor, by mouse and by keyboard."""

import random

import pytest
from lab import Lab, expect

# They share one tab, so they stay on one worker.
pytestmark = [pytest.mark.full, pytest.mark.xdist_group("editor")]


@pytest.fixture(scope="module")
def lab(browser, server):
    lab = Lab(browser, server, "00_start_here.ipynb")
    yield lab
    lab.close()


def open_editor(lab):
    cell = lab.type_and_run("import mazelab; mazelab.editor()")
    expect(cell).to_contain_text("The walker can reach the goal")
    return cell


def button(place, name):
    return place.get_by_role("button", name=name)


def test_the_board_shows_one_start_and_one_goal_after_many_edits(lab):
    cell, rng = open_editor(lab), random.Random(3)
    text, ends, walls = (
        cell.get_by_label("Text", exact=True),
        {"start": 0, "goal": 24},
        set(),
    )
    for _ in range(20):
        tool = rng.choice(["wall", "start", "goal"])
        n = rng.choice([n for n in range(25) if n not in ends.values()])
        cell.get_by_role("button", name=tool, exact=True).click()
        button(cell, str(divmod(n, 5))).click()
        walls = walls ^ {n} if tool == "wall" else walls - {n}
        ends |= {} if tool == "wall" else {tool: n}
    marks = dict.fromkeys(walls, "#") | {ends["start"]: "S", ends["goal"]: "G"}
    drawing = "\n".join(
        "".join(marks.get(5 * r + c, ".") for c in range(5)) for r in range(5)
    )
    expect(text).to_have_value(drawing)
    shown = [t.strip() for t in cell.locator(".ml-board button").all_inner_texts()]
    assert {n: t for n, t in enumerate(shown) if t not in ("", "·")} == {
        ends["start"]: "S",
        ends["goal"]: "G",
    }
    expect(cell).to_contain_text(f"in {shown.count('·') + 1} step")

    for _ in range(2):  # With no file, Undo brings the drawing back.
        prompt = cell.locator(".jp-OutputPrompt").inner_text()
        lab.page.keyboard.press("Control+Enter")
        expect(cell.locator(".jp-OutputPrompt")).not_to_have_text(prompt)
        expect(button(cell, "(0, 0) start")).to_be_visible()
    button(cell, "Undo").click()
    expect(text).to_have_value(drawing)


def test_the_keyboard_alone_draws_and_every_control_has_a_name(lab):
    cell = open_editor(lab)
    button(cell, "(0, 0) start").focus()
    for key in "ArrowUp ArrowDown ArrowRight Space x m ArrowRight Enter".split():
        lab.page.keyboard.press(key)
    expect(button(cell, "(1, 1) wall")).to_be_visible()
    expect(button(cell, "(1, 2) wall")).to_be_focused()
    for key in "Tab Tab Space Shift+Tab Shift+Tab ArrowDown Space".split():
        lab.page.keyboard.press(key)
    expect(button(cell, "(2, 2) start")).to_be_focused()

    session = lab.page.context.new_cdp_session(lab.page)
    code = "[...document.querySelectorAll('.ml-editor')].at(-1)"
    handle = session.send("Runtime.evaluate", {"expression": code})["result"]
    tree = session.send("Accessibility.queryAXTree", {"objectId": handle["objectId"]})
    names = [
        node["name"]["value"].strip()
        for node in tree["nodes"]
        if node["role"]["value"] in ("button", "textbox", "spinbutton")
    ]
    assert all(names)
    assert {"(1, 1) wall", "(0, 0) open", "(4, 4) goal", "Rows", "Text"} <= set(names)


def test_save_keeps_what_was_typed_and_a_double_click_replaces_nothing(lab, tmp_path):
    cell, file = open_editor(lab), tmp_path / "mine.txt"
    file.write_text("precious")
    cell.get_by_label("File", exact=True).fill(str(file))
    cell.get_by_label("Text", exact=True).fill("S#")
    lab.page.keyboard.type("\n.G")
    button(cell, "Save").dblclick(delay=100)
    expect(cell).to_contain_text("exists")
    assert file.read_text() == "precious"
    button(cell, "Replace it").click()
    expect(cell).to_contain_text("Saved.")
    assert file.read_text() == "S#\n.G\n"


def test_shift_enter_in_the_text_box_uses_the_text(lab):
    cell = open_editor(lab)
    cell.get_by_label("Text", exact=True).fill("S#G")
    lab.page.keyboard.type("\n...")
    lab.page.keyboard.press("Shift+Enter")
    expect(cell).to_contain_text("in 4 steps")


def test_an_upload_is_read_or_explained(lab, tmp_path):
    cell, file = open_editor(lab), tmp_path / "mine.txt"
    for content, words in [
        ("S#G\n...\n", "in 4 steps"),
        ("S?G\n...\n", "Could not load mine.txt, so the board has not changed."),
        ("SWG\n...\n", "pass wall='W'. To pass a value, use the box marked wall="),
        ("S.S\n..G\n", "use the box marked start=, and upload the file again."),
        ("." * 11_000_000, "mine.txt is too large"),
        ("S#G\n.#.\n...", "in 6 steps"),
    ]:
        file.write_text(content)
        with lab.page.expect_file_chooser() as chooser:
            button(cell, "Upload").click()
        chooser.value.set_files(file)
        expect(cell).to_contain_text(words)
