import pytest
from lab import expect, picture_changes
from PIL import Image

from mazelab import Maze, export, generate, record, solvers
from mazelab.examples import CLASSIC

TRACE = record(solvers.find_path, CLASSIC)


@pytest.fixture(scope="module")
def page_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("export") / "classic.html"
    export(TRACE, file)
    return file


def offline(browser, file):
    page, requests = browser.new_page(offline=True), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(file.as_uri())
    return page, requests


@pytest.mark.parametrize(
    "name, start", [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml"), ("a.pdf", b"%PDF")]
)
def test_stills(tmp_path, name, start):
    export(TRACE, tmp_path / name, step=40)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_gif_has_a_frame_for_each_step(tmp_path):
    export(TRACE, tmp_path / "a.gif", steps=TRACE.call_steps[:12])
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == 12


def test_the_classic_page_is_small(page_file):
    assert page_file.stat().st_size < 3_000_000


def test_the_page_steps_with_no_network(browser, page_file):
    page, requests = offline(browser, page_file)
    maze, steps = page.locator("#maze"), TRACE.call_steps
    for act, position in [
        (lambda: page.keyboard.press("ArrowRight"), 1),
        (lambda: page.get_by_label("Step").fill("50"), 50),
        (lambda: page.get_by_role("button", name="Last").click(), -1),
        (lambda: page.keyboard.press("Home"), 0),
    ]:
        with picture_changes(maze):
            act()
        expect(page.locator("#sentence")).to_have_text(TRACE.describe(steps[position]))
    expect(page.locator("#code")).to_contain_text("def find_path")
    expect(page.locator("#stack")).to_contain_text("(0, 0)")
    assert [url for url in requests if url[:5] != "data:"] == [page_file.as_uri()]


def test_source_code_stays_text(browser, tmp_path):
    def solver(grid, start, goal):
        return "<!-- </script><script>document.title = 'ran'</script> DATA"

    export(record(solver, Maze([[0]])), tmp_path / "a.html")
    page, _ = offline(browser, tmp_path / "a.html")
    expect(page.locator("#code")).to_contain_text("</script><script>document.title")
    assert page.title() != "ran"


def test_a_long_export_shows_progress(tmp_path, capsys):
    export(TRACE, tmp_path / "a.html", steps=range(5))
    assert not capsys.readouterr().out
    export(TRACE, tmp_path / "a.html", steps=range(100))
    assert "40 of 100" in capsys.readouterr().out


def test_a_failed_export_leaves_the_old_file(tmp_path, monkeypatch):
    file = tmp_path / "a.gif"
    file.write_text("precious")
    with pytest.raises(ValueError, match=r"steps=trace.call_steps\[::\d+\]"):
        export(record(solvers.find_path, generate(41, 41, seed=1)), file)

    def disk_is_full(*_):
        raise OSError(28, "No space left")

    monkeypatch.setattr("pathlib.Path.replace", disk_is_full)
    with pytest.raises(OSError, match="No space left"):
        export(TRACE, file, steps=[0, 1])
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_text() == "precious"


def test_bad_arguments_name_the_remedy(tmp_path):
    with pytest.raises(ValueError, match=".html, .gif"):
        export(TRACE, tmp_path / "a.mp4")
    with pytest.raises(ValueError, match="steps= for .gif"):
        export(TRACE, tmp_path / "a.png", steps=[1, 2])
    with pytest.raises(TypeError, match="record"):
        export(CLASSIC, tmp_path / "a.gif")
    assert not list(tmp_path.iterdir())
