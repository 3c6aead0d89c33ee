"""Write a maze in each form that the reader knows, and save text as people do."""

import io
import json

import numpy as np
from PIL import Image

from mazelab import Maze


def random_maze(rng, rows, cols, density=0.4):
    """Any maze at all. Its start and goal differ, if it has two cells."""
    walls = np.array([rng.random() < density for _ in range(rows * cols)])
    ends = rng.sample(range(walls.size), min(2, walls.size))
    walls[ends] = False
    start, goal = divmod(ends[0], cols), divmod(ends[-1], cols)
    return Maze(walls.reshape(rows, cols), start, goal)


def fenced_maze(rng, rows, cols):
    """Rooms inside a wall, with a door at the top left and one at the bottom right."""
    walls = np.ones((2 * rows + 1, 2 * cols + 1), bool)
    for r, c in np.ndindex(2 * rows - 1, 2 * cols - 1):
        is_room, is_post = r % 2 == c % 2 == 0, r % 2 == c % 2 == 1
        walls[r + 1, c + 1] = is_post or (not is_room and rng.random() < 0.4)
    start, goal = (0, 1), (2 * rows, 2 * cols - 1)
    walls[start] = walls[goal] = False
    return Maze(walls, start, goal)


def grid(maze, wall, floor, marks="SG", between="", row="{}", rows="\n", whole="{}"):
    cells = [[wall if cell else floor for cell in line] for line in maze.grid()]
    for (r, c), mark in zip((maze.start, maze.goal), marks, strict=False):
        cells[r][c] = mark
    return whole.format(rows.join(row.format(between.join(line)) for line in cells))


def thin(maze, width=2):
    walls = [["+", "-" * width], ["|", "?" * width]]
    return "\n".join(
        "".join(
            walls[r % 2][c % 2] if cell else " " * len(walls[0][c % 2])
            for c, cell in enumerate(row)
        )
        for r, row in enumerate(maze.grid())
    )


def png(pixels, mode="RGB"):
    file = io.BytesIO()
    Image.fromarray(np.asarray(pixels, np.uint8)).convert(mode).save(file, "png")
    return file.getvalue()


def picture(maze, block=1, mode="1", margin=0):
    pixels = np.kron(~maze.walls, np.full((block, block), 255))
    return png(np.pad(pixels, margin, constant_values=255), mode)


def data_frame(maze, between=",", header=True, index=True, names=str):
    """As pandas writes it: the columns and the rows are numbered."""
    rows = [[*map(names, range(maze.shape[1]))]] * header + maze.grid()
    labels = [""] * header + list(range(maze.shape[0]))
    lines = ([label] * index + row for label, row in zip(labels, rows, strict=True))
    return "\n".join(between.join(map(str, line)) for line in lines)


def markdown(text):
    header, *rows = (f"| {line.replace(',', ' | ')} |" for line in text.split("\n"))
    return "\n".join([header, "|" + "---:|" * (header.count("|") - 1), *rows])


def python(maze):
    return f"maze = {maze.grid()}\nstart = {maze.start}\ngoal = {maze.goal}"


def leetcode(maze):
    text = f"Input: maze = {maze.grid()}, start = {list(maze.start)}, "
    return text.replace(", ", ",") + f"destination = {list(maze.goal)}\nOutput: true"


def json_object(maze):
    fields = {"name": "a [maze]", "start": maze.start, "goal": maze.goal}
    return json.dumps({**fields, "grid": maze.grid()}, indent=2)


def java(maze):
    rows = grid(maze, "1", "0", "", ", ", "    {{{}}}", ", // one {row}\n")
    ends = "int[] start = {%d, %d};\nint[] end = new int[]{%d, %d};"  # noqa: UP031
    declaration = f"/* it's a\n maze */ int[][] maze = new int[][] {{\n{rows}\n}};\n"
    return declaration + ends % (*maze.start, *maze.goal)


def c_chars(maze):
    whole = "#include <stdio.h>\nchar maze[R][C] = {{\n{}\n}};"
    marks = ("'S'", "'G'")
    return grid(maze, "'#'", "' '", marks, ", ", "  {{{}}},", whole=whole)


# These say where the ends are, and write every cell out.
GRIDS = {
    "dots": lambda maze: grid(maze, "#", "."),
    "dashes": lambda maze: grid(maze, "@", "-", "AB"),
    "blocks": lambda maze: grid(maze, "█", "·", "SE"),
    "letters": lambda maze: grid(maze, "x", ".", "sf"),
    "spaced symbols": lambda maze: grid(maze, "*", ".", between=" "),
    "packed digits": lambda maze: grid(maze, "1", "0"),
    "spaced digits": lambda maze: grid(maze, "1", "0", between="  "),
    "commas": lambda maze: grid(maze, "1", "0", "SF", ","),
    "quoted": lambda maze: grid(maze, '"1"', '"0"', ('"S"', '"G"'), ", "),
    "tabs": lambda maze: grid(maze, "1", "0", between="\t"),
    "floats": lambda maze: grid(maze, "1.0", "0.000e+00", between=" "),
    "decimal commas": lambda maze: grid(maze, "1,0", "0,00", between=";"),
    "booleans": lambda maze: grid(maze, "TRUE", "FALSE", between=","),
}
LITERALS = {
    "python": python,
    "leetcode": leetcode,
    "leetcode box": lambda m: f"{m.grid()}\n{list(m.start)}\n{list(m.goal)}",
    "json": json_object,
    "java": java,
    "c": c_chars,
    "strings": lambda m: grid(m, "#", " ", row=' "{}",', whole="m = [  # top\n{}\n]"),
}
# These leave the ends to be found in the border.
UNMARKED = {
    "spaces": lambda maze: grid(maze, "%", " ", ""),
    "pluses": lambda maze: grid(maze, "+", " ", ""),
    "spaced blanks": lambda maze: grid(maze, "#", ".", "", " "),
    "digits": lambda maze: grid(maze, "1", "0", ""),
    "empty cells": lambda maze: grid(maze, "x", "", "", ","),
    "thin": thin,
    "wide thin": lambda maze: thin(maze, 3),
    "round posts": lambda maze: thin(maze, 3).replace("+", "o"),
    "emoji": lambda maze: grid(maze, "⬛\N{VARIATION SELECTOR-16}", "⬜", ""),
}
TABLES = {
    "pandas": data_frame,
    "printed": lambda maze: data_frame(maze, "  "),
    "no index": lambda maze: data_frame(maze, ";", index=False),
    "no header": lambda maze: data_frame(maze, header=False),
    "named columns": lambda maze: data_frame(maze, names="column_{}".format),
    "lettered columns": lambda maze: data_frame(
        maze, "\t", names=lambda c: chr(65 + c)
    ),
    "bars": lambda maze: grid(maze, "1", "0", "", "|", "|{}|"),
    "markdown": lambda maze: markdown(grid(maze, "#", "", "", ",")),
    "pandas markdown": lambda maze: markdown(data_frame(maze)),
    "blank heading": lambda maze: markdown(
        data_frame(maze, index=False, names=" ".format)
    ),
}
UNMARKED_LITERALS = {
    "numpy repr": lambda maze: repr(maze.walls.astype(np.uint8)),
    "numpy floats": lambda maze: str(maze.walls.astype(float)),
    "numpy booleans": lambda maze: repr(maze.walls),
    "numpy symbols": lambda maze: str(np.where(maze.walls, "#", " ")),
    "tuples": lambda maze: str(tuple(map(tuple, maze.grid()))),
    "printed rows": lambda maze: "\n".join(map(str, maze.grid())),
    "matlab": lambda maze: grid(maze, "1", "0", "", " ", rows="; ", whole="m = [{}];"),
}

TITLES = {
    "utf-8": ["Maze 10", "# Level 1 (easy)", "Test", "迷路", "भूलभुलैया", "My maze,,,"],
    "utf-8-sig": ["Labyrinthe n° 3", "Exported: 2024-05-01\nSource: Week 2"],
    "utf-16": ["Λαβύρινθος", "Maze one\n========"],
    "utf-16-le": ["Doolhof"],
    "utf-16-be": ["Laberinto"],
    "utf-32": ["Bludiště"],
    "cp1252": ["Größe… egal"],
    "cp1251": ["Лабиринт 1"],
    "shift_jis": ["迷路ボード"],
    "gbk": ["迷宫"],
}


def as_saved(rng, text, header=""):
    """The bytes of the text, with a random choice of the habits of editors."""

    def maybe(piece):
        return piece if rng.random() < 0.4 else ""

    encoding = rng.choice(list(TITLES))
    indent, trail = maybe(rng.choice(["  ", "    ", "\t"])), maybe(" ")
    lines = [indent + line + trail for line in text.split("\n")]
    above = [rng.choice(TITLES[encoding]) + "\n", header + "\n"]
    rng.shuffle(above)
    text = maybe("\n") + "".join(maybe(part + maybe("\n")) for part in above)
    text += "\n".join(lines) + maybe("\n") + maybe("\n \n") + maybe("\nBy a student")
    if encoding.startswith("utf") and maybe("no-break spaces"):
        text = text.replace(" ", "\xa0")
    text = text.replace("\n", rng.choice(["\n", "\r\n", "\r"]))
    if encoding.endswith(("-le", "-be")) and not text[0].isascii():
        text = "\N{BYTE ORDER MARK}" + text  # Nothing else would show the encoding.
    needs_unicode = "utf" not in encoding and set(text) & set("█⬛·")
    return text.encode("utf-8" if needs_unicode else encoding)
