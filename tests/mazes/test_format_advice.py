"""Someone who knows their maze, and does only what the messages say, gets that maze."""

import ast
import random
import re

import maze_forms as forms
import pytest

from mazelab import Maze, MazeError, parse

KEYWORD = re.compile(r"\b(wall|start|goal)=('[^']+'|\"[^\"]+\"|[01]|\(row, col\))")


def follow(text, maze, symbols, extra=()):
    """Take each piece of advice that is true of the maze, until it loads.

    `symbols` says what the wall and the marks are. `extra` holds the lines that are
    no part of the maze, which are deleted only if a message asks for that.
    """
    lines, options = text.split("\n"), {}
    for _ in range(3):
        try:
            return parse("\n".join(lines), **options)
        except MazeError as error:
            message = str(error)
        before = dict(options), list(lines)
        for name, value in KEYWORD.findall(message):
            if value == "(row, col)":
                options.setdefault(name, getattr(maze, name))
            elif str(ast.literal_eval(value)) == symbols.get(name):
                options[name] = ast.literal_eval(value)
            elif value == '"W"':  # This one is only an example.
                options[name] = symbols[name]
        if "delete" in message.lower():
            named = {lines[int(n) - 1] for n in re.findall(r"line (\d+)", message)}
            named |= {line for line in lines if repr(line) in message}
            lines = [line for line in lines if line not in named & set(extra)]
        assert (options, lines) != before, f"Nothing to do about: {message}\n{text}"
    pytest.fail(f"Still refused with {options}: {message}\n{text}")


def walled_maze(rng):
    maze = forms.fenced_maze(rng, rng.randint(2, 5), rng.randint(3, 5))
    rooms = [(r, c) for r in (1, 3) for c in (1, 3, 5)]
    return Maze(maze.walls, *rng.sample(rooms, 2))


def test_advice_on_symbols_leads_to_the_maze():
    rng = random.Random(0)
    for _ in range(400):
        maze = walled_maze(rng)
        wall, floor = rng.choice(
            ["W.", "W ", "Wo", "wc", "#o", "XO", "10", "#~", "▓░", "🌲🟫", "O.", "=."]
            + ["B.", "BW", "17", "90", "@*", "#%", "%#", "X+", "#x"]
        )
        pairs = ["SG", "23", "mk", "MC", "S$", "@!", "🐭🧀", "S*"]
        marks = rng.choice([pair for pair in pairs if not {wall, floor} & set(pair)])
        between = rng.choice(["", ",", "\t"] + [" "] * (floor != " "))
        text = forms.grid(maze, wall, floor, marks, between)
        if rng.random() < 0.2:
            text = str(
                [list(row) for row in forms.grid(maze, wall, floor, marks).split("\n")]
            )
        symbols = {"wall": wall, "start": marks[0], "goal": marks[1]}
        assert follow(text, maze, symbols) == maze, text


NOTES = [
    "start = ({0}, {1})\nend = ({2}, {3})",
    "start (x, y) = ({1}, {0})\ngoal (x, y) = ({3}, {2})",
    "start (col, row) = ({1}, {0})\ngoal (col, row) = ({3}, {2})",
    "start: row {0}, col {1}\ngoal: row {2}, col {3}",
    "Start column {1} row {0}\nExit column {3} row {2}",
    "# start = ({0}, {1})\n# goal = ({2}, {3})",
    "# We go from ({0}, {1}) to ({2}, {3}).",
    "ball = [{0},{1}]\nhole = [{2},{3}]",
    "mouse = [{0}, {1}]\ncheese = [{2}, {3}]",
    "entrada: {0} {1}\nsalida: {2} {3}",
    "sr = {0}; sc = {1}\ner = {2}; ec = {3}",
    "startRow = {0}\nstartCol = {1}\nendRow = {2}\nendCol = {3}",
    "print(solve(maze, ({0}, {1}), ({2}, {3})))",
    "print(solve(maze, {0}, {1}, {2}, {3}))",
    "start\t{0}\t{1}\ngoal\t{2}\t{3}",
    "Start -> {0},{1}\nGoal -> {2},{3}",
    "start {0}-{1}\ngoal {2}-{3}",
]


@pytest.mark.parametrize("note", NOTES)
def test_ends_in_the_text_are_used_or_asked_for(note):
    rng = random.Random(note)
    for _ in range(20):
        maze = walled_maze(rng)
        doors = [(0, 1), (maze.shape[0] - 1, maze.shape[1] - 2)]  # The usual ends.
        maze = Maze(maze.walls, *rng.sample([maze.start, maze.goal, *doors], 2))
        grid = forms.grid(maze, "1", "0", "", rng.choice(["", ",", " "]))
        parts = [rng.choice([grid, f"maze = {maze.grid()}"])]
        parts.insert(rng.randrange(2), note.format(*maze.start, *maze.goal))
        text = "\n\n".join(parts)
        code = [note.format(*maze.start, *maze.goal)] if "solve" in note else []
        assert follow(text, maze, {"wall": "1"}, code) == maze, text


def test_advice_on_a_numeric_header_leads_to_the_maze():
    rng = random.Random(1)
    for _ in range(100):
        maze = walled_maze(rng)
        wall, floor, between = rng.choice(
            ["10 ", "10,", ["1", "0", ""], ["#", " ", ""]]
        )
        size, *ends = (
            "{1} {0}".format(*p) for p in (maze.shape, maze.start, maze.goal)
        )
        grid = forms.grid(maze, wall, floor, "", between)
        text = "\n".join(rng.choice([[size, *ends, grid], [size, grid, *ends]]))
        assert follow(text, maze, {"wall": wall}, [size, *ends]) == maze, text
