"""The reader's rules, each on a small example. docs/maze-formats.md states them."""

import io
import struct
import zlib

import numpy as np
import pytest
from maze_forms import png
from PIL import Image

from mazelab import Maze, MazeError, load, parse
from mazelab.mazes import formats


def read(text, **options):
    """The maze in its saved form, with / between the rows."""
    return str(parse(text, **options)).replace("\n", "/")


def refusal(text, **options):
    with pytest.raises(MazeError) as caught:
        parse(text, **options)
    return str(caught.value)


# Students keep these files. Every release must write and read exactly this.
@pytest.mark.parametrize(
    ("content", "maze"),
    [
        (b".#G\nS..\n###\n", Maze([[0, 1, 0], [0, 0, 0], [1, 1, 1]], (1, 0), (0, 2))),
        (b"#S\n..\ngoal = (0, 1)\n", Maze([[1, 0], [0, 0]], (0, 1), (0, 1))),
    ],
)
def test_format_1(tmp_path, content, maze):
    maze.save(tmp_path / "maze.txt")
    assert (tmp_path / "maze.txt").read_bytes() == content
    assert parse(content) == maze


READ = {
    "short lines are open": ("####\nS\n\n## G", "####/S.../..../##.G"),
    "an empty line is a corridor": ("###\n\n###", "###/S.G/###"),
    "blank lines between dots": ("S.#\n\n.#.\n  \n..G", "S.#/.#./..G"),
    "double spacing": ("####\n\nS  G\n\n####", "####/S..G/####"),
    "doubled returns": ("###\r\r\n\r\r\n###\r\r\n", "###/S.G/###"),
    "mixed line endings": ("S.\r\n#.\r.G\n\x1a", "S./#./.G"),
    "a space after each cell": ("# # # #\nS     G\n# # # #", "####/S..G/####"),
    "uneven indentation of dots": ("S.#\n    .#.\n    ..G", "S.#/.#./..G"),
    "a Python string": ('maze = """S.#\n..G"""', "S.#/..G"),
    "a code fence": ("```text\nS #\n  G\n```", "S.#/..G"),
    "an underlined title": ("Maze\n----\nS  #\n#  G", "S..#/#..G"),
    "dashes under a title": ("Maze\n----\n-@@-", "S.../.##G"),
    "a title as wide as the maze": ("Maze 1\nS..#..\n.#...G", "S..#../.#...G"),
    "sparse walls": ("# Level 1\nx x   x x\nSxx     G", "#.#...#.#/S##.....G"),
    "a legend": ("S#\n.G\n\nS = start, G = goal, # = wall", "S#/.G"),
    "a title above a size": ("Hard one\n2,3,\n0,1,0\n0,0,0", "S#./..G"),
    "a size on two lines": ("2\n3\n010\n000", "S#./..G"),
    "a size made of 0 and 1": ("10\n" + "0\n" * 10, "S/" + "./" * 8 + "G"),
    "a row that looks like a size": ("10\n00", "#S/.G"),
    "a row of 1 and blanks": ("1,1,,\n1,,,1\n1,,1,1", "##S./#..#/#G##"),
    "a named size": ("type octile\nheight 2\nwidth 3\nmap\n.@T\n...", "S##/..G"),
    "empty spreadsheet rows": (",,\n0,1,\n,,\n0,0,\n,,", "S#/.G"),
    "empty cells are open": ("x,x,x\n\n,,\nx,X,X", "###/S.G/###"),
    "ends as floats": ('{"start": [0.0, 1.0], "m": [[0.0, 0.0]]}', "GS"),
    "a table away from A1": (";;;\n;;0;1\n;;0;0", "S#/.G"),
    "quoted empty cells": ('"0","1",""\n"","",""\n"0","0",""', "S#/.G"),
    "column names": ("left,right\n0,1\n0,0", "S#/.G"),
    "full-width digits": ("０，１\n０，０", "S#/.G"),
    "a legacy title": ("Größe\nS.#\n#.G".encode("cp1252"), "S.#/#.G"),
    "Pac-Man": ("%%%%%\n%. P%\n%%%%%", "#####/#G.S#/#####"),
    "X marks the goal": ("S#X\n...", "S#G/..."),
    "T marks the target": ("S#T\n...", "S#G/..."),
    "X as the wall": ("SXX\n...", "S##/..G"),
    "a drawn solution": ("#####\nS++ #\n# ++E\n#####", "#####/S...#/#...G/#####"),
    "a dotted solution": ("#####\nS.. #\n# ..E\n#####", "#####/S...#/#...G/#####"),
    "marks in thin rooms": ("+---+---+\n| G   S |\n+---+---+", "#####/#G.S#/#####"),
    "a thin corridor": ("+--+--+\n\n+--+--+", "#####/S...G/#####"),
    "a size in rooms": ("1 2\n+-+-+\n|S|G|\n+-+-+", "#####/#S#G#/#####"),
    "one row in a list": ("[[0, 1, 0]]", "S#G"),
    "one column in a list": ("[[0], [1], [0]]", "S/#/G"),
    "a row in a comment": ("[[0, 1],\n# [1, 1],\n [0, 0]]", "S#/.G"),
    "Java rows": ("{new int[]{0, 1}, new int[] {0, 0}}", "S#/.G"),
    "C sizes": ("int m[2][2] = {{0,1},{0,0}}; int start[2] = {1, 0};", ".#/SG"),
    "code after an array": ("m = np.array([[0,1],[0,0]])\nprint(m[0][1])", "S#/.G"),
    "brackets in strings": ('m = {{0,1},{0,0}};\nprint("[" + x + "]");', "S#/.G"),
    "a tuple of strings": ('maze = ("S#",\n ".G")', "S#/.G"),
    "curly quotes": ("[“S#”, “.G”]", "S#/.G"),
    "brackets in a title": ("Maze [1] (it's {new}\nS#\n.G", "S#/.G"),
    "ends in sentences": (
        "Input 1: a maze\n\n0 0\n1 0\n\n"
        "Input 2: start coordinate (rowStart, colStart) = (1, 1)\n"
        "Input 3: destination coordinate (rowDest, colDest) = (0, 1)",
        ".G/#S",
    ),
    "a ball and a hole": ("[[0,0,0],[0,1,0]], ball = [1,0], hole = [0,2]", "..G/S#."),
    "a label in words": ("Start at row 1, column 0\n00\n00", "../SG"),
    "a label in fields": ('{"m": [[0,0]], "start": {\n"row": 0,\n"col": 1}}', "GS"),
    "a label in a table": ("0\t0\n0\t0\nstart\t1\t0", "../SG"),
    "a label in YAML": ("maze: [[0,0],[0,0]]\nstart:\n  - 1\n  - 0", "../SG"),
    "a label in a comment": ("m = [[0,0],[0,0]]\n# start = (1, 0)", "../SG"),
    "a label commented out": ("[[0,0,0]]\nstart = (0, 1)\n# start = (0, 0)", ".SG"),
    "ends as strings": ('{"start": ["0", "2"], "m": [["0", "1", "0"]]}', "G#S"),
    "a legend that agrees": ("m = [[0,1,0]]  # 0 = open, 1 is a wall", "S#G"),
    "numbers in a title": ("Week 2, maze 1 (2024-05-01)\n010\n000", "S#./..G"),
    "other JSON keys": ('{"id": 1, "level": 2, "width": 3, "m": [[0,1,0]]}', "S#G"),
    "an array in a function": ("def f():\n    m = [[0,1,0]]\n    return m", "S#G"),
    "a call of Maze": ("Maze([[0,1,0]], start=(0, 2), goal=(0, 0))", "G#S"),
    "a string cut into rows": ('m = """\nS#\n.G\n""".strip().split("\\n")', "S#/.G"),
    "a blank line between the ends": ("S.\n#.\n\n..\n#G", "S./#./../#G"),
    "a blank line in a stated size": ("4 2\n01\n00\n\n10\n00", "S#/../#./.G"),
    "a blank line inside a wall": (
        "10111\n10001\n\n11101\n10001\n10111",
        "#S###/#...#/###.#/#...#/#G###",
    ),
    "walls of T": ("TSTT\nT..T\nTTGT", "#S##/#..#/##G#"),
    "small squares": ("◻◼\n◻◻", "S#/.G"),
    "O as the floor": ("XXXXX\nXAOBX\nXXXXX", "#####/#S.G#/#####"),
    "a small data frame": (",0,1\n0,0,1\n1,0,0", "S#/.G"),
    "a small frame with names": (",left,right\n0,0,1\n1,0,0", "S#/.G"),
    "empty cells beside a wall": ("x,,x,\nx,,x,\nx,x,x,\n,,,", "#S#/#G#/###"),
    "two gaps": ("###.#\n#...#\n....#\n#####", "###S#/#...#/G...#/#####"),
    "wide gaps": ("#..###\n#....#\n#....#\n###..#", "#S.###/#....#/#....#/###G.#"),
    "a gap in a corner": (".####\n....#\n#.###", "S####/....#/#G###"),
    "a start and one gap": ("#.###\n#..S#\n#####", "#G###/#..S#/#####"),
    "a start in a wide gap": ("#.S##\n#...#\n#...#\n###.#", "#.S##/#...#/#...#/###G#"),
    "a goal and one gap": ("#####\n#G..#\n###.#", "#####/#G..#/###S#"),
    "a start in the last corner": ("..\n.S", "G./.S"),
    "first and last open cells": ("#..\n..#", "#S./.G#"),
    "a closed border of ones": ("1111\n1001\n1111", "####/#SG#/####"),
}  # fmt: skip


@pytest.mark.parametrize("case", READ)
def test_reads(case):
    text, expected = READ[case]
    assert read(text) == expected


REFUSED = {
    "nothing": (" \n", "No maze was found: it is empty"),
    "a file name": ("maze.txt", "load(path)"),
    "a list": ([[0]], "Maze(grid)"),
    "only walls": ("##\n##", "Every cell"),
    "two starts": ("Title\nS.\nSG", "on line 2 and 'S' at cell (1, 0) on line 3"),
    "two goals": ("SG\n.E", "goal=(row, col)"),
    "two dots for Pac-Man": ("%%%%%%\n%. .P%\n%%%%%%", "two goals"),
    "an unknown symbol": ("S.#\n.?G", "'?' at cell (1, 1) on line 2"),
    "an unknown digit": ("0 2\n0 0", "'2' at cell (0, 1)"),
    "letters in the first row": ("##in##\n#....#\n######", "'i' at cell (0, 2)"),
    "a word in the first row": ("0,NaN,0\n0,0,0\n0,1,0", "'NaN' as value 2"),
    "a word in the last row": ("0 0 0\n0 1 0\n0 oops 0", "Line 3 has 'oops'"),
    "a remark beside a row": ("0 1 0 0  first row\n0 0 0 0\n1 1 1 0", "Line 1"),
    "a label beside a row": ("#...#\n#.#.#\nlast: #...#", "line 3"),
    "a word between rows": ("S..\nnext\n..G", "line 2"),
    "a short first row": ("010\n0000\n0110", "line 1 has 3 cells"),
    "a short last row": ("1010\n1000\n101", "line 3 has 3 cells"),
    "a short row of dots": ("S..\n.#\n..G", "line 2 has 2 cells"),
    "a missing value": ("0,0,0\n0,,0", "Line 2 has nothing as value 2"),
    "a space among digits": ("0100\n0 00", "cell (1, 1) on line 2"),
    "null as the first cell": ('{"m": [[null, 1], [0, 0]]}', "'null' as value 1"),
    "a fraction": ("0 0.5\n0 0", "'0.5'"),
    "a wrong size": ("3 3\n010\n000", "3 by 3, but the maze has 2 rows"),
    "a wrong named size": ("height 3\nwidth 2\nmap\n..\n..", "3 by 2"),
    "unnamed ends in a header": ("3 2\n0 0\n2 1\n0 1 0\n0 0 0\n0 0 0", "line 2"),
    "two mazes": ("###\n#.#\n###\n\n###\n#.#\n###", "line 5"),
    "a first line out of line": ("#####\n    S   G\n    #####", "Line 1"),
    "a mark or a wall": ("####\n#@ #\n####", "'@' at cell (1, 1)"),
    "a goal or a wall": ("S.\n.X", "wall='X'"),
    "stars that are no path": ("#####\nS *#G\n#* ##", "wall='#'"),
    "a mark against a label": ("S.\n.G\nstart = (1, 0)", "text says (1, 0)"),
    "two labels": ("[[0,0]]\nend = (0, 1)\ngoal = (0, 0)", "two goals"),
    "a label in parts": ("[[0,0]]\nstartRow = 0; startCol = 1", "start=(row, col)"),
    "a label in x and y": ("[[0,0],[0,0]]\nstart (x, y) = (1, 0)", "unclear"),
    "labels side by side": ("[[0,0,0]]\nstart, goal = (0, 1), (0, 2)", "unclear"),
    "a label column first": ("start (col, row) = (1, 0)\n00\n00", "row first"),
    "a remark on the order": ("[[0,0],[0,0]]\nstart = (1, 0)  # (x, y)", "row first"),
    "a label in another language": ("00\n00\ninicio: 1, 0", "'inicio: 1, 0'"),
    "a corner in words": ("00\n00\nWe begin at the bottom left", "bottom left"),
    "a label counted from 1": ("00\n00\nstart = (1, 1), 1-based", "start=(row, col)"),
    "a label of names": ("[[0,0],[0,0]]\nstart = (r1, c1)", "start=(row, col)"),
    "a label with a slash": ("00\n00\nStart (1/0)", "may name the start"),
    "a label in the middle": ("000\n000\nThe goal is in the middle", "may name"),
    "one usual end in a call": ("m = [[0,0,0]]\nf(m, (0, 1), (0, 2))", "never run"),
    "the usual ends, swapped": ("m = [[0,0,0]]\nf(m, (0, 2), (0, 0))", "never run"),
    "a sliced array": ("m = [[0,0],[0,0]]\nm = m[1:]", "never run"),
    "an inverted array": ("m = 1 - np.array([[0,1],[0,0]])", "never run"),
    "a legend with 1 as open": ("000\n010\n000\n1 is a path", "wall=0"),
    "a word at a door": ("#####\n#    <-END\n#####", "word 'END' on line 2"),
    "a column of remarks": ("0,1,Remarks\n0,0,ok", "hold no words"),
    "a changed cell": ("m = [[0,0],[0,0]]\nm[0][1] = 1", "'m[0][1] = 1'"),
    "a change in a loop": ("m = [[0,0]]\nfor c in cs: m[r][c] = 1", "never run"),
    "a turned array": ("maze = np.array([[0,0],[1,0]]).T", "never run"),
    "a wall in a caption": ("S.\n.G\nwall at (0, 1)", "never run"),
    "a legend with 0 as the wall": ("000\n010\n000\n1 = path, 0 = wall", "wall=0"),
    "an empty last row": ("S,x,G\n,x,\n,,\n", "row below"),
    "an empty last column": ("x,S,\nx,x,\nx,G,", "column right"),
    "three labels or cells": ("0,1,2\n0,0,0", "goal='2'"),
    "numbers below a maze": ("#####\n#   #\n#####\n1 1\n1 3", "footer"),
    "a label outside": ("[[0,0]], start = [5, 0]", "outside"),
    "a crooked drawing": ("+--+--+\n|   | |\n+--+--+", "Line 2"),
    "a drawing with no bottom": ("+--+\n|  |\n+  +\n|  |", "line 4"),
    "an unclosed array": ("m = [\n[0, 1],\n[0, 0]", "never closed"),
    "a ragged array": ("[[0, 1],\n [0],\n [0, 0]]", "line 2 has 1 cells"),
    "a lost bracket": ("[[0, 1],\n [0, 0]],\n [0, 0]]", "left outside"),
    "an extra bracket": ("[[0, 1],\n [[0, 0],\n [0, 0]]", "Line 2"),
    "rows that NumPy left out": ("[[0 0]\n ...\n [0 0]]", "Line 2 has '...'"),
    "a repeated row": ("[[0, 0]] * 3", "left outside"),
    "code in an array": ("[[0, 0] for _ in range(3)]", "'for _"),
    "a call in an array": ("[[0, exit()]]", "Line 1"),
    "two arrays": ("a = [[0]]\nb = [[0]]", "Line 2 has a second array"),
    "three dimensions": ("[[[0, 1]], [[0, 0]]]", "nested"),
    "a solver": ("m = [[0,0]]\ndef f(r, c): m[r][c] = 2; return", "never run"),
    "a remark on counting": ("[[0,0]]\nstart = (0, 1)\n# 1-based", "counted from 0"),
    "a label with a sum": ("[[0,0]]\nstart = (0, 1) + step", "start=(row, col)"),
    "a legend in Spanish": ("000\n010\n000\n1 = libre", "wall=0"),
    "a legend that disagrees": ("S..\n#.G\n# = open", "'# = open'"),
    "digits beside an array": ("[[0, 1], [0, 0]]\n010\n000", "second maze"),
    "symbols beside an array": ("#..#\n#..#\n[[0, 1], [0, 0]]", "second maze"),
    "blocks from DOS": ("███\nS G\n███".encode("cp437"), "UTF-8"),
    "dots from Windows": ("Größe\nS·#\n#·G".encode("cp1252"), "UTF-8"),
    "a workbook": (b"PK\x03\x04\x14\0", "CSV"),
    "a JPEG": (b"\xff\xd8\xff\xe0", "photo"),
    "a program": (b"\x7fELF\0\0\0\0\1\2", "neither text nor a PNG"),
    "UTF-16 with no sign of it": ("█S\n█G".encode("utf-16-le"), "UTF-8"),
    "half a character": ("S.G".encode("utf-16")[:-1], "neither text nor a PNG"),
    "a gray picture": (png([[0, 255], [128, 0]]), "x=0, y=1"),
    "a colored picture": (png([[[0, 0, 0], [255, 0, 0]]]), "x=1, y=0"),
    "half a picture": (png(np.eye(20) * 255)[:60], "damaged"),
    "odd blocks": (png(np.eye(6).repeat([2, 3] * 3, 0).repeat(2, 1) * 255), "uneven"),
}  # fmt: skip


@pytest.mark.parametrize("case", REFUSED)
def test_refuses(case):
    text, expected = REFUSED[case]
    assert expected in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        "110\n011",
        "11\n11",
        "10111\n11101\n10001\n10001\n11111",  # Its only gap leads nowhere.
        "[[1, 0], [1, 1]], start = [0, 0], goal = [1, 1]",
    ],
)
def test_where_1_may_be_open_the_reader_asks(text):
    assert "wall=0" in refusal(text)
    assert parse(text, wall=0).start == (0, 0)


def test_wall_keyword():
    assert read("110\n011", wall=0) == "S.#/#.G"
    assert read("110\n011", wall=1) == "##S/G##"
    assert read("1 1\n\n1 1", wall=0) == "S./.G"
    assert read("WWW\nS.G\nWoW", wall="Wo") == "###/S.G/###"
    assert "start='@'" in refusal("####\n#@ #\n####", wall="#")
    assert read("####\n# @#\n####", wall="#", start="@") == "####/#GS#/####"
    assert read("S.\n.X", wall="X") == "S./G#"
    assert read(png([[0, 255, 0]]), wall=1) == "S#G"
    assert read("WWWW\nSooW\nWokG", wall="W") == "####/S..#/#..G"
    assert "matches nothing" in refusal("S#\n.G", wall=0)
    assert "matches nothing" in refusal("SW\n.G", wall="w")
    assert "2 cells" in refusal("WWWW\nSooo\nWo\nWooG", wall="W")
    assert "word" in refusal("#####\nS   G  top row\n#####", wall="#")
    for wall in (2, "", [1], 0.5, np.ones(2)):
        assert "Give 0, 1" in refusal("00", wall=wall)


def test_a_row_that_looks_like_a_word_is_offered_the_wall_that_would_read_it():
    for text, maze in [("SWG\n...", "S#G/..."), ("....\nSWWG", "..../S##G")]:
        assert "pass wall='W'" in refusal(text)
        assert read(text, wall="W") == maze
    assert "pass wall='#W'" in refusal("SWG\n.#.\n.#.")
    assert read("GWS\nW#W", wall="#") == "G.S/.#."
    assert "word" in refusal("######\n#  Sue\n######", wall="#")
    assert "wall=" not in refusal("#####\n#    <-END\n#####")


def test_keywords_override_marks_and_labels():
    assert read("SS\n.G", start=(1, 0)) == "../SG"
    assert read("[[0, 0, 0]], start = [0, 9]", start=iter([0, 1]), goal=[0, 0]) == "GS."
    assert read("S++E\n####", start=(0, 1)) == ".S.G/####"
    assert read("[[0, 0, 2]]", goal=2) == read("0,0,2", goal="2") == "S.G"
    assert read("S.E", start="E", goal="S") == "G.S"
    assert "No cell holds" in refusal("S.G", goal="*")
    assert "two goals" in refusal("S22", goal=2)
    assert "on a wall" in refusal("S#G", start=(0, 1))
    assert "outside" in refusal("010", goal=(0, -1))
    assert "two whole numbers" in refusal("010", start="top")


def test_transparent_and_16_bit_pictures():
    assert read(png([[[0, 0, 0, 0], [0, 0, 0, 255], [0, 0, 0, 0]]], "RGBA")) == "S#G"
    file = io.BytesIO()
    Image.fromarray(np.array([[65535, 300, 65535]], np.uint16)).save(file, "png")
    assert read(file.getvalue()) == "S#G"


def test_load_names_the_file(tmp_path):
    (tmp_path / "bad.txt").write_text("S?G")
    with pytest.raises(MazeError, match="bad.txt: Unknown symbol"):
        load(tmp_path / "bad.txt")
    with pytest.raises(FileNotFoundError, match="current folder.*lost.txt"):
        load(tmp_path / "nowhere" / "lost.txt")
    with pytest.raises(OSError, match="name of a maze file"):
        load(tmp_path)
    with pytest.raises(MazeError, match=r"parse\(text\)"):
        load("S.\n.G")
    with pytest.raises(MazeError, match=r"Maze\(grid\)"):
        load([[0, 1], [0, 0]])


def test_oversize_input_is_refused(monkeypatch):
    assert "too large" in refusal(("." * 3200 + "\n") * 3200)
    assert "too large" in refusal("01" * 5_000_001)
    assert "too large" in refusal("#" * 100_000 + "\n# #" * 1000)
    assert "too large" in refusal("0," * 100_000 + "\n0,0" * 1000)
    assert "lines" in refusal("0\n" * 100_001)
    assert "surround" in refusal("[[0]]" + "word " * 200_001)
    assert "nested" in refusal("[" * 50_000 + "0" + "]" * 50_000)
    assert "brackets" in refusal("[0]" * 300_000)
    header = b"IHDR" + struct.pack(">IIBBBBB", 50_000, 50_000, 1, 0, 0, 0, 0)
    chunk = struct.pack(">I", 13) + header + struct.pack(">I", zlib.crc32(header))
    assert "too large" in refusal(b"\x89PNG\r\n\x1a\n" + chunk)
    monkeypatch.setattr(formats, "MAX_BYTES", 10)
    assert "too large" in refusal("S.........G")


@pytest.mark.parametrize(
    "piece", [" ", "\r", "'", '"', "/*", "[0, ", "[0 ", "{'", "0", "+-", "start ", "a="]
)
def test_long_lines_do_not_stall_the_patterns(piece):
    """A pattern that took quadratic time would run for minutes on these."""
    for text in (f"[{piece * 50_000}?", f"[[0,{piece * 50_000}?", f"{piece * 50_000}?"):
        refusal(text)


@pytest.mark.parametrize("piece", ["1", "def f() ->", "col1 ", "S = ", "start ", "'"])
def test_long_captions_do_not_stall_the_patterns(piece):
    assert "never run" in refusal(f"m = [[0]]\nabc {piece * 50_000}\nm.reverse()")
