import random
from datetime import datetime

import pytest
from controls import control, image, parts, press, text

from mazelab import Maze, MazeError, editor, generate, load
from mazelab.examples import BALL, CLASSIC


def upload(widget, name, content):
    file = {"name": name, "content": memoryview(content), "type": "", "size": 0}
    control(widget, "Upload").value = [file | {"last_modified": datetime(2000, 1, 1)}]


def click(widget, cell):
    (button,) = [p for p in parts(widget) if str(p.tooltip).startswith(str(cell))]
    button.click()


def test_a_click_toggles_a_wall_and_updates_the_answers():
    widget = editor(Maze([[0, 0, 0]]))
    assert "walker can reach the goal, in 2 steps" in text(widget)
    click(widget, (0, 1))
    assert widget.maze == Maze([[0, 1, 0]])
    assert "walker cannot" in text(widget)
    assert "ball cannot" in text(widget)
    click(widget, (0, 1))
    assert widget.maze == Maze([[0, 0, 0]])


def test_the_ends_can_be_moved_but_not_walled():
    widget = editor(BALL)
    click(widget, (0, 4))
    assert widget.maze == BALL
    assert "Move the start first" in text(widget)
    control(widget, "Click to place").value = "goal"
    click(widget, (3, 2))
    assert widget.maze.goal == (3, 2)
    assert "walker can reach" in text(widget)
    assert "ball cannot" in text(widget)


def test_undo_takes_back_every_kind_of_change():
    widget, seen = editor(CLASSIC), [CLASSIC]
    widget.observe(lambda change: seen.append(change["new"]), "maze")
    click(widget, (0, 1))
    control(widget, "Rows").value, control(widget, "Columns").value = 2, 9
    press(widget, "Resize")
    assert (widget.maze.shape, widget.maze.goal) == ((2, 9), (1, 7))
    control(widget, "Text").value = "S#\n.G"
    press(widget, "Use this text")
    upload(widget, "maze.csv", b"0,0\n1,0\n")
    assert widget.maze == Maze([[0, 0], [1, 0]])
    assert len(seen) == 5
    for earlier in seen[-2::-1]:
        press(widget, "Undo")
        assert widget.maze == earlier
    assert control(widget, "Undo").disabled


def test_bad_text_is_explained_and_nothing_is_lost():
    widget = editor(CLASSIC)
    control(widget, "Text").value = "S.?\n..G"
    assert "press “Use this text”" in text(widget)
    press(widget, "Use this text")
    assert "'?'" in text(widget)
    assert widget.maze == CLASSIC
    click(widget, (0, 1))
    assert control(widget, "Text").value == str(widget.maze) != str(CLASSIC)
    assert "Undo brings it back" in text(widget)
    press(widget, "Undo")
    assert (widget.maze, control(widget, "Text").value) == (CLASSIC, "S.?\n..G")
    press(widget, "Start over")
    assert control(widget, "Text").value == str(CLASSIC)


@pytest.mark.parametrize(
    ("content", "box", "typed", "expected"),
    [
        (b"1100\n0111\n0001\n", "wall=", "0", "S.##\n#...\n###G"),
        (b"SW\n.G", "wall=", "W", "S#\n.G"),
        (b"SW\n.G", "wall=", "'W'", "S#\n.G"),
        (b"SW\n.G", "wall=", "wall='W'", "S#\n.G"),
        (b"S1#W\n...G", "wall=", "1#W", "S###\n...G"),
        (b"S.S\n..G", "start=", "(0, 2)", "..S\n..G"),
        (b"S.G\n..G", "goal=", " 1, 2", "S..\n..G"),
    ],
)
def test_the_keyword_that_an_error_advises_can_be_typed(content, box, typed, expected):
    widget = editor()
    upload(widget, "maze.txt", content)
    assert f"To pass a value, use the box marked {box}" in text(widget)
    control(widget, box).value = typed
    upload(widget, "maze.txt", content)
    assert str(widget.maze) == expected
    assert f"Loaded maze.txt, with {box}" in text(widget)
    upload(widget, "next.txt", b"G#\n.S")  # The keyword was for that file only.
    assert str(widget.maze) == "G#\n.S"


def test_a_refusal_says_what_to_press_next():
    widget = editor()
    upload(widget, "empty.txt", b"")
    assert "Could not load empty.txt" in text(widget)
    assert "it is empty" in text(widget)
    upload(widget, "prose.txt", b"only some words")
    assert "and upload the file again." in text(widget)
    assert "use Upload" not in text(widget)
    control(widget, "Text").value = "my_maze.txt"
    press(widget, "Use this text")
    assert "For a file, use Upload." in text(widget)
    assert "press “Use this text” again." in text(widget)
    control(widget, "wall=").value = "W"
    upload(widget, "good.txt", b"S#\n.G")
    assert "Change or empty the box marked wall=" in text(widget)


def test_a_large_maze_is_edited_as_text():
    maze = generate(41, 41, seed=1)
    widget = editor(maze)
    before = image(widget)
    assert "Edit its text" in text(widget)
    control(widget, "Text").value = str(maze).replace("#", ".", 1)
    press(widget, "Use this text")
    assert widget.maze.walls.sum() == maze.walls.sum() - 1
    assert image(widget) != before


def test_saving_asks_before_it_replaces_a_file(tmp_path):
    widget, file = editor(BALL), tmp_path / "mine.txt"
    file.write_text("precious")
    control(widget, "File").value = str(file)
    press(widget, "Save", "Save")
    click(widget, (0, 0))  # The warning goes, and the offer with it.
    press(widget, "Replace it", "Undo", "Save")
    assert file.read_text() == "precious"
    press(widget, "Replace it")
    assert load(file) == BALL
    control(widget, "File").value = str(tmp_path / "missing" / "mine.txt")
    press(widget, "Save")
    assert "folder that exists" in text(widget)


def test_save_takes_what_was_typed_or_says_why_not(tmp_path):
    widget, file = editor(BALL), tmp_path / "mine.txt"
    control(widget, "File").value = str(file)
    control(widget, "Text").value = "S?G"
    press(widget, "Save")
    assert "Saved" not in text(widget) and not file.exists()
    control(widget, "Text").value = "S#G"
    press(widget, "Save", "Save")
    assert "Saved" in text(widget) and file.read_text() == "S#G\n"


def test_the_file_follows_every_change(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    widget, rng = editor(BALL, file="new/mine.txt"), random.Random(1)
    assert list(tmp_path.iterdir()) == []
    monkeypatch.chdir(tmp_path.parent)
    click(widget, (0, 0))
    for _ in range(60):
        control(widget, "Click to place").value = rng.choice(["wall", "start", "goal"])
        click(widget, (rng.randrange(5), rng.randrange(5)))
        press(widget, *rng.choice([[], [], [], ["Undo"], ["Start over"]]))
        assert load(tmp_path / "new/mine.txt") == widget.maze
    drawn = widget.maze = CLASSIC
    tomorrow = editor(BALL, file=tmp_path / "new/mine.txt")
    assert tomorrow.maze == drawn
    press(tomorrow, "Start over")
    assert tomorrow.maze == load(tmp_path / "new/mine.txt") == BALL


def test_a_file_that_holds_other_work_is_left_alone(tmp_path):
    file = tmp_path / "mine.txt"
    one, other = editor(BALL, file=file), editor(BALL, file=file)
    click(one, (0, 0))
    click(other, (0, 1))
    assert load(file) == one.maze != other.maze
    assert "not saved" in text(other)
    file.write_text("S?G")
    click(one, (0, 1))
    with pytest.raises(MazeError, match="mine.txt.*rename it"):
        editor(file=file)
    assert file.read_text() == "S?G"


def test_saving_to_the_editors_own_file_does_not_stop_it_from_following(tmp_path):
    widget = editor(BALL, file=(file := tmp_path / "mine.txt"))
    press(widget, "Save")
    assert load(file) == BALL
    click(widget, (0, 0))
    assert load(file) == widget.maze
    CLASSIC.save(file)
    click(widget, (0, 1))
    press(widget, "Save", "Replace it")
    assert "not saved" not in text(widget)
    click(widget, (1, 1))
    assert load(file) == widget.maze


def test_a_bare_grid_is_explained():
    with pytest.raises(TypeError, match=r"Maze\(grid\)"):
        editor([[0]])
