import re
from collections import Counter
from pathlib import Path

import matplotlib
import pytest
from matplotlib import font_manager
from pypdf import PdfReader

from mazelab import worksheets

NAMES = [f"Student {letter}" for letter in "ABCDEFG"]


def search(maze, returns=None):
    """The sheet's rules, followed to the letter: the calls, and the path."""
    calls, stack = [maze.start], [maze.start]
    while stack[-1] != maze.goal:
        r, c = stack[-1]
        for cell in (r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1):
            inside = all(
                0 <= n < size for n, size in zip(cell, maze.shape, strict=True)
            )
            if inside and not maze.walls[cell] and cell not in calls:
                calls.append(cell)
                stack.append(cell)
                break
        else:
            cell = stack.pop()
            if returns is not None:
                returns.append((cell, len(calls)))
    return calls, stack


def pages(file):
    return [" ".join(page.extract_text().split()) for page in PdfReader(file).pages]


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quiz")
    files = {"path": folder / "quiz.pdf", "key": folder / "key.pdf"}
    return worksheets(NAMES, **files, seed="week 3", title="Quiz 1"), *files.values()


@pytest.fixture
def undrawn(monkeypatch):
    """Skip the drawing, which is most of the time, where only the mazes matter."""
    monkeypatch.setattr("mazelab.views.worksheets._pdf", lambda pages: b"")


def test_each_student_has_a_page_with_the_rules_and_no_answer(quiz):
    mazes, sheets, _ = quiz
    assert list(mazes) == NAMES
    for name, page in zip(NAMES, pages(sheets), strict=True):
        assert re.findall(r"Student \w", page) == [name]
        assert "Quiz 1" in page and "north (up), east (right), south (down)" in page
        assert "week 3" not in page and not re.search(r"\(\d, \d\)", page)


def test_the_key_answers_each_sheet(quiz):
    mazes, _, key = quiz
    assert ["week 3" in page for page in pages(key)] == [True, True]
    text = " ".join(pages(key))
    assert re.findall(r"Student \w", text) == NAMES
    expected = []
    for maze in mazes.values():
        calls, path = search(maze)
        # The first call to return is the first that does not make the next call.
        end = next(
            n
            for n, (r, c) in enumerate(calls)
            if abs(r - calls[n + 1][0]) + abs(c - calls[n + 1][1]) > 1
        )
        first, after = calls[end : end + 2]
        expected.append(
            f"G is {len(calls)}. 3. {first} 4. {after} 5. {len(path)} calls"
        )
    assert re.findall(r"G is .*? calls", text) == expected


@pytest.mark.usefixtures("undrawn")
@pytest.mark.full
def test_a_large_class_gets_different_answers_of_the_same_size(tmp_path):
    mazes = worksheets([f"s{n}" for n in range(200)], tmp_path / "quiz.pdf")
    answers = [search(maze) for maze in mazes.values()]
    assert len({tuple(calls) for calls, _ in answers}) == 200
    assert all(len(calls) >= len(path) + 5 for calls, path in answers)
    lengths = [len(calls) for calls, _ in answers]
    assert max(lengths) <= 1.3 * min(lengths)


@pytest.mark.usefixtures("undrawn")
@pytest.mark.parametrize("seed", [None, 0, "week 3"])
def test_a_late_student_changes_no_maze_but_a_new_seed_does(tmp_path, seed):
    file = tmp_path / "quiz.pdf"
    before = worksheets(["A", "B"], file, seed=seed)
    after = worksheets(iter(["A\n", "B\n", 1234]), file, seed=seed, title="Another")
    assert after == before | {"1234": after["1234"]}
    assert worksheets(["A"], file, seed="other")["A"] != before["A"]


@pytest.mark.filterwarnings("error")
def test_names_stay_text_whatever_the_settings(tmp_path):
    names = [r"$a^$ \x & <b>", "Ñandú Ωμέγα Студент", "Very Long " * 12 + "End"]
    with matplotlib.rc_context({"text.usetex": True, "savefig.bbox": "tight"}):
        worksheets(names, tmp_path / "quiz.pdf", title="$1 or $2")
    for name, page in zip(names, pages(tmp_path / "quiz.pdf"), strict=True):
        assert name in page and "$1 or $2" in page
    assert PdfReader(tmp_path / "quiz.pdf").pages[0].mediabox[2:] == [612, 792]


@pytest.mark.filterwarnings("error")
def test_an_installed_font_is_found_for_a_letter_that_ours_lacks(tmp_path, monkeypatch):
    stix = Path(matplotlib.get_data_path(), "fonts/ttf/STIXGeneral.ttf")
    names, file = ["Student A", "Student Ⓐ"], tmp_path / "quiz.pdf"
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [])
    with pytest.raises(ValueError, match="can show Student Ⓐ. Install one"):
        worksheets(names, file)
    assert not file.exists()
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [__file__, str(stix)])
    worksheets(names, file)
    assert "Ⓐ" in pages(file)[1]


@pytest.mark.full
def test_few_sheets_share_an_answer_to_question_3(tmp_path):
    files = tmp_path / "quiz.pdf", tmp_path / "key.pdf"
    mazes = worksheets(range(30), files[0], key=files[1], seed=1)
    answers = re.findall(r"3\. (\(.*?\)) 4\. (\(.*?\))", " ".join(pages(files[1])))
    assert max(Counter(third for third, _ in answers).values()) <= 3
    for maze, page, answer in zip(
        mazes.values(), pages(files[0]), answers, strict=True
    ):
        which = re.search(r"is the (\w+) to return", page)[1]
        returns = []
        calls, _ = search(maze, returns)
        cell, so_far = returns["first second third fourth fifth".split().index(which)]
        assert answer == (str(cell), str(calls[so_far]))


@pytest.mark.usefixtures("undrawn")
def test_a_list_as_it_is_really_saved_gives_the_same_sheets(tmp_path):
    lines = ["\ufeffKim, Jo\r\n", "\n", "O'Neil, A., Jr. \n", " "]
    clean = worksheets(["Kim, Jo", "O'Neil, A., Jr."], tmp_path / "quiz.pdf")
    assert worksheets(lines, tmp_path / "quiz.pdf") == clean


@pytest.mark.full
def test_a_class_of_ten_shows_progress(tmp_path, capsys):
    worksheets(range(10), tmp_path / "quiz.pdf")
    assert "4 of 10 sheets" in capsys.readouterr().out


@pytest.mark.parametrize(
    "names, path, key, words",
    [
        ("Student A", "quiz.pdf", None, "list of names"),
        (30, "quiz.pdf", None, "list of names"),
        ([], "quiz.pdf", None, "empty"),
        (["Name,Email\n", "A,a@example.org"], "quiz.pdf", None, "pick a column"),
        (["A", "a@example.org"], "quiz.pdf", None, "pick a column"),
        (["A\t17"], "quiz.pdf", None, "pick a column"),
        ([["A", "17"]], "quiz.pdf", None, "pick a column"),
        (["Student name", "A"], "quiz.pdf", None, "header"),
        (["A", float("nan")], "quiz.pdf", None, "Name 2 is nan"),
        (["A", "B", "A "], "quiz.pdf", None, "'A' is in the list twice"),
        (["A"], "quiz.png", None, "ending in .pdf"),
        (["A"], "quiz.pdf", True, "ending in .pdf"),
        (["A"], "quiz.pdf", "./quiz.pdf", "another name"),
        (["A"], "quiz.pdf", "nowhere/key.pdf", "folder for nowhere/key.pdf"),
    ],
)
def test_a_slip_is_explained_and_nothing_is_lost(
    tmp_path, monkeypatch, names, path, key, words
):
    monkeypatch.chdir(tmp_path)
    (old := tmp_path / "quiz.pdf").write_text("precious")
    with pytest.raises((TypeError, ValueError, OSError), match=words):
        worksheets(names, path, key=key)
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "precious"
