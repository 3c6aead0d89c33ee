"""`%%watch`, typed into a cell and stepped through."""

import pytest
from lab import Lab, expect, picture_changes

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


@pytest.fixture
def lab(browser, server):
    lab = Lab(browser, server, "00_start_here.ipynb")
    lab.type_and_run("%load_ext mazelab\n'loaded'")
    yield lab
    lab.close()


def press(cell, name):
    cell.get_by_role("button", name=name).click()


def test_a_typed_program_can_be_stepped_through_and_keeps_its_names(lab):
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
