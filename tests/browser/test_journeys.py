"""Three things that every student does. These are the browser tests for every day."""

import re

import pytest
from lab import WINDING, Lab, expect, own_copy, picture_changes
from nbformat.v4 import new_code_cell, new_notebook

pytestmark = pytest.mark.xdist_group("journeys")  # They share one server.

LESSON = "01_recursive_thinking.ipynb"

FIB = """%%watch
def fib(n):
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)

print("<b>The answer</b> is", fib(4))"""

FILL = """%%watch
room = [list("..#"), list(".##"), list("...")]

def fill(y, x):
    if 0 <= y < 3 and 0 <= x < 3 and room[y][x] == ".":
        room[y][x] = "o"
        for dy, dx in (0, 1), (1, 0), (0, -1), (-1, 0):
            fill(y + dy, x + dx)

fill(1, 0)"""


def press(place, name):
    place.get_by_role("button", name=name).click()


def test_a_student_works_through_a_lesson(browser, server):
    lab = Lab(browser, server, own_copy(server, LESSON))
    lab.run_every_cell()

    question = lab.cell("Your east neighbor says no")
    press(question, "I must see the rest")
    expect(question).to_contain_text("Not quite.")
    press(question, "Yes")
    expect(question).to_contain_text("Right. Step south")

    player = lab.cell("mazelab.player(trace)").locator(".ml-player")
    with picture_changes(player.locator("img")):
        press(player, "Next")
    expect(player.locator(".ml-sentence")).to_contain_text("(0, 1)")
    press(player, "Last")
    expect(player.locator(".ml-sentence")).to_contain_text("True")
    cells = len(lab.cells())
    lab.page.keyboard.press("x")  # Anywhere else in a notebook, this cuts the cell.
    player.locator("img").click()
    lab.page.keyboard.type("xdd")
    press(player, "First")
    expect(player.locator(".ml-sentence")).to_contain_text("The first call")
    assert len(lab.cells()) == cells

    lab.answer("my_calls", "[(0, 0), (0, 1), (1, 1), (2, 1), (2, 2)]")
    expect(lab.cell("my_calls =")).to_contain_text("Not yet.")
    lab.answer("my_calls", "[(0, 0), (0, 1), (0, 2), (1, 1), (2, 1), (2, 2)]")
    expect(lab.cell("my_calls =")).to_contain_text("Passed.")
    lab.close()


def test_a_student_comes_back_and_wakes_a_lesson(browser, server):
    path = own_copy(server, LESSON)
    today = Lab(browser, server, path)
    today.run_every_cell()
    for wall in WINDING:
        press(today.cell("editor("), str(wall))
    expect(today.cell("editor(").get_by_title(f"{WINDING[-1]} wall")).to_be_visible()

    # Neither a slip, nor the error that it causes in a later cell, stops the waking.
    today.answer("trace", "oops")
    expect(today.cell("trace = oops")).to_contain_text("NameError")
    today.answer("my_maze", "drawing.maze")
    expect(today.cell("my_maze =")).to_contain_text("Passed.")
    today.save()
    today.close()

    tomorrow = Lab(browser, server, path)
    tomorrow.expect_asleep()
    tomorrow.wake("my_maze = drawing")
    expect_the_work(tomorrow)

    tomorrow.press("Restart the kernel")
    press(tomorrow.page, "Confirm Kernel Restart")
    tomorrow.expect_asleep()
    tomorrow.wait_until_idle()
    tomorrow.wake("my_maze = drawing")
    expect_the_work(tomorrow)
    tomorrow.close()


def expect_the_work(lab):
    expect(lab.cell("trace = oops")).to_contain_text("NameError")
    expect(lab.cell("trace.stack(")).to_contain_text("NameError")
    walls = lab.notebook.get_by_role("button", name=re.compile(r"\) wall"))
    expect(walls).to_have_count(len(WINDING))
    titles = [wall.get_attribute("title") for wall in walls.all()]
    assert titles == [f"{wall} wall" for wall in sorted(WINDING)]
    expect(lab.cell("my_maze =")).to_contain_text("Passed.")


def test_in_a_students_own_notebook_run_all_stops_and_watch_works(browser, server):
    sources = ["%load_ext mazelab", "saved = 'mine'", "1 / 0", "saved = 'damaged'"]
    kernel = {"name": "python3", "display_name": "Python 3"}
    notebook = new_notebook(
        cells=[new_code_cell(source) for source in sources],
        metadata={"kernelspec": kernel},
    )
    lab = Lab(browser, server, own_copy(server, "mine.ipynb", notebook))
    lab.choose("Run", "Run All Cells")
    expect(lab.cell("1 / 0")).to_contain_text("ZeroDivisionError")
    expect(lab.type_and_run("saved").locator(".jp-OutputArea")).to_contain_text("mine")

    cell = lab.type_and_run(FIB)
    player = cell.locator(".widget-box").first
    expect(cell.locator(".jp-OutputArea")).to_contain_text("<b>The answer</b> is 3")
    expect(player).to_contain_text("fib(4)")
    for sentence in [
        "fib(4) calls fib(3), and waits.",
        "fib(3) calls fib(2), and waits.",
        "fib(2) calls fib(1), and waits.",
        "fib(1) makes no call, and returns 1 to fib(2).",
    ]:
        press(player, "Next")
        expect(player).to_contain_text(sentence)
    tree = player.get_by_role("img", name="Call tree")
    expect(tree.locator("text").filter(has_text="fib")).to_have_text(
        ["fib(4)", "fib(3)", "fib(2)", "fib(1)"]
    )
    expect(lab.type_and_run("fib(10)").locator(".jp-OutputArea")).to_contain_text("55")

    player = lab.type_and_run(FILL).locator(".widget-box").first
    with picture_changes(player.locator("img")):
        press(player, "Last")
    expect(player.get_by_role("img", name="(0, 2), (1, 1), (1, 2).")).to_be_visible()
    expect(player).to_contain_text("after 25 calls")  # One, and four from each cell.
    lab.close()
