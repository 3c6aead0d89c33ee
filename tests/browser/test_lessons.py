"""The course as a student meets it: the launcher, JupyterLab and Chromium."""

import re

import pytest
from build import STUDENTS
from lab import WINDING, Lab, expect, own_copy, picture_changes

pytestmark = pytest.mark.full

LESSONS = sorted(path.name for path in STUDENTS.glob("[0-9]*.ipynb"))

# For each lesson, a cell with a slider and one with a button, and that button.
CONTROLS = {
    "00_s": ("player(", "player(", "Last"),
    "00_t": ("def search_from", "mark_switch(naive", "Use the marks"),
    "00_w": ("can_cross(corridor", "can_cross(corridor", "Last"),
    "01": ("ask_any_cell(tiny)", "mazelab.player(trace)", "Last"),
    "02": ("mark_switch(CLASSIC)", "mazelab.player(naive)", "Next"),
    "03": ("compare_orders(CLASSIC)", 'view="tree"', "First"),
    "04": ("choose_goal(BALL)", "steer(BALL)", "Left"),
    "05": ("visited, drawing.maze", "visited, drawing.maze", "Next"),
    "06": ("grow_the_maze(mazes", None, None),
    "07": ("watch_the_queens()", "watch_the_queens()", "Next solution"),
    "08": ("grow_the_room(count_paths, count", "count_with_memo, room(3)", "First"),
    "09": ("choose_depth()", "my_solver, divided", "Last"),
    "10": ("lift(maze)", "count_cells, maze", "First"),
}

COUNT_WIDGETS = "from ipywidgets.widgets.widget import _instances; len(_instances)"
WRONG_SOLVER = """def mine(grid, start, goal):
    cells = [cell for cell in neighbors(start) if is_open(grid, cell)]
    return start == goal or any(mine(grid, cell, goal) for cell in cells)
check(mine)"""

TOO_SMALL_OR_WIDE = """(editor) => {
    const edge = Math.min(innerWidth, editor.getBoundingClientRect().right);
    return [...editor.querySelectorAll("button, input, textarea")].filter((part) => {
        const box = part.getBoundingClientRect();
        return part.checkVisibility()
            && (Math.min(box.width, box.height) < 18 || box.right > edge);
    }).map((part) => part.outerHTML);
}"""


@pytest.fixture
def open_lab(browser, server):
    labs = []

    def open_lab(name, **options):
        labs.append(Lab(browser, server, own_copy(server, name), **options))
        return labs[-1]

    yield open_lab
    for lab in labs:
        lab.close()


def button(place, name):
    return place.get_by_role("button", name=name)


def assert_no_errors(lab):
    code = [cell for cell in lab.cells() if cell["cell_type"] == "code"]
    on_purpose = [cell for cell in code if "%%watch max_depth" in cell["source"]]
    outputs = [o for cell in code if cell not in on_purpose for o in cell["outputs"]]
    assert [o for o in outputs if "ename" in o or o.get("name") == "stderr"] == []
    assert all(cell["execution_count"] for cell in code if cell["source"])
    in_red = lab.page.locator('[data-mime-type$="jupyter.stderr"]')
    assert in_red.count() == len(on_purpose)
    assert not lab.page.locator(".jupyter-widgets-error-widget").count()


def assert_each_try_it_is_tidy(lab):
    """It fits a phone, a screen reader can name its parts, and a rerun leaks none."""
    sources = [cell["source"] for cell in lab.cells()]
    places = [n for n, source in enumerate(sources) if source.startswith("# Try it")]
    if not places:
        return
    lab.command("application:toggle-left-area")
    lab.page.set_viewport_size({"width": 390, "height": 844})
    before = lab.type_and_run(COUNT_WIDGETS).locator(".jp-OutputArea-output")
    for place in places:
        output = lab.show(place).locator(".jp-Cell-outputArea")
        lab.command("notebook:run-cell")
        expect(output.locator("img").first).to_have_accessible_name(re.compile(r"\w"))
        for part in output.locator("img, [role=slider], button").all():
            expect(part).to_have_accessible_name(re.compile(r"\w"))
            box = part.bounding_box()
            assert box["x"] >= 0 and box["x"] + box["width"] <= 390, sources[place]
        assert all(i.bounding_box()["width"] > 200 for i in output.locator("img").all())
    counted = before.inner_text()
    after = lab.type_and_run(COUNT_WIDGETS).locator(".jp-OutputArea-output")
    expect(after).to_have_text(counted)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_runs_and_its_controls_change_the_picture(open_lab, name):
    lab = open_lab(name)
    lab.run_all()
    (prefix,) = filter(name.startswith, CONTROLS)
    with_slider, with_button, label = CONTROLS[prefix]
    cell = lab.go_to(with_slider)
    slider = cell.get_by_role("slider").first
    at_the_top = slider.get_attribute("aria-valuenow") == slider.get_attribute(
        "aria-valuemax"
    )
    with picture_changes(cell.locator("img").last):
        slider.press("ArrowLeft" if at_the_top else "ArrowRight")
    if with_button:
        cell = lab.go_to(with_button)
        with picture_changes(cell.locator("img").first):
            button(cell, label).click()
    assert_no_errors(lab)
    assert not lab.page.get_by_text("Jupyter news").count()
    assert_each_try_it_is_tidy(lab)


def test_a_wrong_solver_gets_a_counterexample_and_a_replay(open_lab):
    lab = open_lab("05_lab.ipynb")
    lab.go_to("import mazelab")
    lab.command("notebook:run-cell")
    cell = lab.type_and_run(WRONG_SOLVER)
    expect(cell).to_contain_text("never ends")
    expect(cell.locator("img")).to_be_visible()
    button(cell, "Replay my code").click()
    expect(cell.locator(".ml-lit")).to_contain_text("def mine")
    with picture_changes(cell.locator("img")):
        button(cell, "Last").click()


def test_lesson_1s_drawing_is_done_on_a_narrow_screen(open_lab):
    """test_player.py tries the lesson's other widgets at these widths."""
    lab = open_lab("01_recursive_thinking.ipynb", size=(800, 844))
    lab.run_every_cell()
    editor = lab.notebook.locator(".ml-editor")
    lab.go_to("my_maze = ...").get_by_text("my_maze = ...").click()
    lab.page.keyboard.press("Control+End")
    lab.page.keyboard.insert_text("\ncheck_example(drawing.maze, breaks_downhill)")
    for width in 800, 390:
        if width == 390:  # The file browser would fill the screen.
            lab.page.get_by_role("tab", name="File Browser").click()
        lab.page.set_viewport_size({"width": width, "height": 844})
        expect(button(lab.notebook, "Wake up")).to_be_in_viewport()

        lab.go_to("mazelab.editor(")
        for side in "Rows", "Columns":
            editor.get_by_label(side).fill("11")
        button(editor, "Resize").click()
        button(editor, "(10, 10) open").click()
        expect(button(editor, "(10, 10) wall")).to_be_visible()
        assert editor.evaluate(TOO_SMALL_OR_WIDE) == []
        assert editor.get_by_role("textbox", name="Text").bounding_box()["width"] > 150
        button(editor, "Start over").click()
        expect(button(editor, "(10, 10)")).to_have_count(0)

        button(editor, "(0, 0) start").click()
        expect(editor.get_by_text("The start cannot be a wall")).to_be_visible()
        for walls, verdict in [([], "Not yet."), (WINDING, "Passed.")]:
            for wall in walls:
                button(editor, str(wall)).click()
            exercise = lab.go_to("my_maze = ...")
            exercise.get_by_text("my_maze = ...").click()
            lab.page.keyboard.press("Control+Enter")
            expect(exercise).to_contain_text(verdict)
    assert_no_errors(lab)
