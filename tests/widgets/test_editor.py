from datetime import datetime

import pytest
from controls import control, image, press, text

from mazelab import Maze, editor, generate, load
from mazelab.examples import BALL, CLASSIC


def upload(widget, name, content):
    file = {"name": name, "content": memoryview(content), "type": "", "size": 0}
    control(widget, "Upload").value = [file | {"last_modified": datetime(2000, 1, 1)}]


def test_a_click_toggles_a_wall_and_updates_the_answers():
    widget = editor(Maze([[0, 0, 0]]))
    assert "walker can reach the goal, in 2 steps" in text(widget)
    press(widget, "(0, 1)")
    assert widget.maze == Maze([[0, 1, 0]])
    assert "walker cannot" in text(widget)
    assert "ball cannot" in text(widget)
    press(widget, "(0, 1)")
    assert widget.maze == Maze([[0, 0, 0]])


def test_the_ends_can_be_moved_but_not_walled():
    widget = editor(BALL)
    press(widget, "(0, 4)")
    assert widget.maze == BALL
    assert "Move the start first" in text(widget)
    control(widget, "Click to place").value = "goal"
    press(widget, "(3, 2)")
    assert widget.maze.goal == (3, 2)
    assert "walker can reach" in text(widget)
    assert "ball cannot" in text(widget)


def test_undo_takes_back_every_kind_of_change():
    widget, seen = editor(CLASSIC), [CLASSIC]
    widget.observe(lambda change: seen.append(change["new"]), "maze")
    press(widget, "(0, 1)")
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
    press(widget, "Use this text")
    assert "'?'" in text(widget)
    assert widget.maze == CLASSIC
    press(widget, "(0, 1)")
    assert control(widget, "Text").value == "S.?\n..G"


def test_one_can_mean_open():
    widget = editor()
    upload(widget, "maze.txt", b"1100\n0111\n0001\n")
    assert "wall=0" in text(widget)
    control(widget, "wall=").value = 0
    upload(widget, "maze.txt", b"1100\n0111\n0001\n")
    assert widget.maze == Maze([[0, 0, 1, 1], [1, 0, 0, 0], [1, 1, 1, 0]])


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
    press(widget, "Save")
    assert file.read_text() == "precious"
    press(widget, "Save")
    assert load(file) == BALL
    control(widget, "File").value = str(tmp_path / "missing" / "mine.txt")
    press(widget, "Save")
    assert "folder that exists" in text(widget)


def test_a_bare_grid_is_explained():
    with pytest.raises(TypeError, match=r"Maze\(grid\)"):
        editor([[0]])
