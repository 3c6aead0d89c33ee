"""The exported page, used as a student would: by buttons, keys and a printer."""

import io
import re
from pathlib import Path

import pytest
from lab import expect, picture_changes
from pypdf import PdfReader

from mazelab import Maze, export, parse, record, solvers, watch

pytestmark = pytest.mark.full

TRACE = record(solvers.ball_can_stop, parse("S..#\n.#..\n...G\n#..."))
WALK = record(solvers.find_path_visited, parse("S..\n.##\n..G"))
TITLE = "Week 3: <b>{{data}}</b> & more"
GUIDE = Path(__file__).parents[2] / "docs/teaching.md"


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert not errors


def show(page, folder, trace, **options):
    export(trace, folder / "search.html", **options)
    page.goto((folder / "search.html").as_uri())


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_it_steps_and_plays_with_no_network(page, tmp_path):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    show(page, tmp_path, WALK, title=TITLE)
    expect(page.get_by_role("heading")).to_have_text(TITLE)
    assert page.title() == TITLE
    sentence, steps = page.locator("#sentence"), WALK.call_steps
    for act, position in [
        (lambda: page.keyboard.press("ArrowRight"), 1),
        (lambda: page.get_by_label("Step").fill("6"), 6),
        (lambda: page.keyboard.press("PageUp"), 5),
        (lambda: press(page, "Last"), -1),
        (lambda: page.keyboard.press("Home"), 0),
    ]:
        with picture_changes(page.locator("#maze")):
            act()
        expect(sentence).to_have_text(WALK.describe(steps[position]))
    expect(page.locator("#code")).to_contain_text("def find_path_visited")
    expect(page.locator("#stack")).to_contain_text("(0, 0)")
    expect(page.get_by_label("Ask me to predict")).to_be_hidden()

    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 3600"))
    press(page, "Play")
    page.clock.run_for(1600)
    page.keyboard.press("Space")
    page.clock.run_for(5000)
    expect(sentence).to_have_text(WALK.describe(steps[3]))
    page.get_by_label("Speed").select_option("fast")
    press(page, "Play")
    page.clock.run_for(150 * len(steps))
    expect(sentence).to_have_text(WALK.message)
    expect(page.get_by_role("button", name="Play")).to_be_visible()

    page.get_by_label("Show the call tree").check()
    expect(page.locator("#tree")).to_contain_text(re.compile(r"\(0, ?2\)"))
    expect(page.locator("#tree")).to_be_visible()
    expect(page.locator("#code")).to_be_hidden()
    assert [url for url in requests if url[:5] != "data:"] == [page.url]


def test_it_stops_for_a_prediction(page, tmp_path):
    show(page, tmp_path, WALK, predict=True)
    sentence = page.locator("#sentence")
    press(page, "Play")
    expect(sentence).to_contain_text("Predict:")
    expect(page.locator("#stack")).not_to_contain_text("(0, 1)")
    press(page, "(1, 0)")
    expect(sentence).to_contain_text("Not quite.")
    page.get_by_role("button", name="(0, 1)").dblclick()
    expect(sentence).to_contain_text("Right.")
    expect(page.locator("#stack")).to_contain_text("(0, 1)")
    expect(page.get_by_label("Show the call tree")).not_to_be_checked()

    press(page, "First")
    press(page, "Next")
    expect(sentence).to_contain_text("Predict:")
    page.keyboard.press("PageDown")  # A clicker cannot choose, so it moves on.
    expect(sentence).to_have_text(WALK.describe(WALK.call_steps[1]))
    press(page, "First")
    page.get_by_label("Ask me to predict").uncheck()
    press(page, "Next")
    expect(sentence).to_have_text(WALK.describe(WALK.call_steps[1]))


def test_it_fits_each_screen_and_a_sheet_of_paper(page, tmp_path):
    show(page, tmp_path, TRACE, title="The ball")
    page.get_by_label("Step").fill("7")
    for width, height in (1920, 1080), (1024, 768), (844, 390), (390, 844):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("document.documentElement.scrollWidth") == width
        for name in "#maze", "#sentence", "#play", "#slider":
            expect(page.locator(name)).to_be_in_viewport(ratio=0.99)
        if width < height:
            page.mouse.wheel(0, 500)
        for line in page.locator(".ml-line").all():
            expect(line).to_be_in_viewport(ratio=0.95)
        maze = page.locator("#maze").bounding_box()
        assert min(maze["width"], maze["height"]) > 0.45 * min(width, height)
    (sheet,) = PdfReader(io.BytesIO(page.pdf())).pages
    text = " ".join(sheet.extract_text().split())
    assert "The ball" in text and "Play" not in text and sheet.images
    assert re.search(r"return True \d+ return False", text)


def test_with_no_maze_it_shows_the_tree_beside_the_code(page, tmp_path):
    def fib(n):
        return n if n < 2 else fib(n - 1) + fib(n - 2)

    show(page, tmp_path, watch(fib, 8), predict=True)
    press(page, "Last")
    for width, height in (1920, 1080), (390, 844):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator("#tree").get_by_text("fib(8)")).to_be_in_viewport(ratio=0.9)
        expect(page.locator(".ml-lit")).to_be_in_viewport(ratio=0.9)
        assert page.evaluate("document.documentElement.scrollWidth") == width
    expect(page.locator("#maze")).to_be_hidden()
    page.get_by_label("Show the call tree").uncheck()
    expect(page.locator("#stack")).to_contain_text("returns 21")
    expect(page.locator("#stack")).to_be_visible()


def test_with_no_recursion_it_follows_the_loop(page, tmp_path):
    def search(grid, start, goal):
        queue, seen = [start], {start}
        while queue:
            for cell in solvers.neighbors(queue.pop(0)):
                if solvers.is_open(grid, cell) and cell not in seen:
                    seen.add(cell)
                    queue.append(cell)
        return goal in seen

    def double(n):
        twice = 2 * n
        return twice

    with pytest.warns(UserWarning, match="no questions"):
        show(page, tmp_path, record(search, WALK.maze), predict=True)
    with picture_changes(page.locator("#maze")):
        page.get_by_label("Step").fill("3")
    expect(page.get_by_label("Show the call tree")).to_be_hidden()
    show(page, tmp_path, watch(double, 4))
    press(page, "Next")
    expect(page.locator(".ml-lit")).to_contain_text("twice = 2 * n")


def test_the_guide_embeds_it(page, tmp_path):
    export(WALK, tmp_path / "search.html")
    (snippet,) = re.findall(r"(?ms)^```html\n(.*?)^```", GUIDE.read_text("utf-8"))
    (tmp_path / "site.html").write_text(snippet)
    page.goto((tmp_path / "site.html").as_uri())
    inside = page.frame_locator("iframe")
    expect(inside.locator("#settings")).to_be_in_viewport(ratio=0.99)
    press(inside, "Last")
    expect(inside.locator("#sentence")).to_have_text(WALK.message)


def test_source_code_stays_text(page, tmp_path):
    def solver(grid, start, goal):
        return "<!-- </script><script>document.title = 'ran'</script> {{title}}"

    show(page, tmp_path, record(solver, Maze([[0]])))
    expect(page.locator("#code")).to_contain_text("'ran'</script> {{title}}")
    assert page.title() != "ran"
