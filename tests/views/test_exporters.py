import re

import pytest
from PIL import Image, ImageDraw
from pypdf import PdfReader

from mazelab import export, generate, record, solvers, watch
from mazelab.examples import CLASSIC

TRACE = record(solvers.find_path, CLASSIC)


@pytest.mark.parametrize(
    "name, start", [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml"), ("a.pdf", b"%PDF")]
)
def test_stills(tmp_path, name, start):
    export(TRACE, tmp_path / name, step=40)
    assert (tmp_path / name).read_bytes().startswith(start)


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def test_with_no_maze_a_still_holds_the_whole_tree(tmp_path):
    trace = watch(fib, 7)
    export(trace, tmp_path / "a.pdf")
    (page,) = PdfReader(tmp_path / "a.pdf").pages
    drawn, called = (
        sorted(re.findall(r"b\((\d)\)", text))
        for text in (page.extract_text(), trace.outline())
    )
    assert drawn == called and len(drawn) == 41
    assert page.mediabox.width > 2 * page.mediabox.height
    export(trace, tmp_path / "a.gif", steps=[0, -1])
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == 2


def test_a_gif_has_a_frame_for_each_step(tmp_path):
    export(TRACE, tmp_path / "a.gif", steps=TRACE.call_steps[:12])
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == 12


def test_a_caption_never_breaks_inside_a_cell(tmp_path, monkeypatch):
    captions = []
    monkeypatch.setattr(ImageDraw.ImageDraw, "text", lambda *a: captions.append(a[2]))
    sentences = [
        f"{'x' * n} asks (10, 11) and (-1, 0), and waits." for n in range(25, 45)
    ]
    monkeypatch.setattr(type(TRACE), "describe", lambda _, step: sentences[step])
    export(TRACE, tmp_path / "a.gif", steps=range(len(sentences)))
    assert [" ".join(caption.split()) for caption in captions] == sentences
    lines = [line for caption in captions for line in caption.splitlines()]
    assert len(lines) == 2 * len(captions)
    assert all(line.count("(") == line.count(")") for line in lines)


@pytest.mark.full
def test_the_classic_page_is_small(tmp_path):
    export(TRACE, tmp_path / "a.html", predict=True)
    assert (tmp_path / "a.html").stat().st_size < 3_000_000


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
    with pytest.raises(TypeError, match="file name second"):
        export(tmp_path / "a.html", TRACE)
    with pytest.raises(TypeError, match=r"steps=trace.call_steps\[:10\]"):
        export(TRACE, tmp_path / "a.html", steps=10)
    with pytest.raises(ValueError, match="predict= are for a page"):
        export(TRACE, tmp_path / "a.gif", predict=True)
    assert not list(tmp_path.iterdir())
