"""`watch` draws the grid that a program searches, or else none."""

import itertools
import json
import random

import numpy as np
import pytest
from controls import shown
from oracles import HERE, STEPS, digits, program, random_mazes

from mazelab import Maze, record, solvers, watch

EXPECTED = json.loads((HERE / "programs" / "expected.json").read_text())


def drawn(trace):
    return " ".join("".join(".#xPv?"[color] for color in row) for row in trace.colors())


@pytest.mark.parametrize("name", EXPECTED)
def test_whole_programs(name):
    trace, expected = watch(program(name)), EXPECTED[name]
    assert (trace.outcome == "returned") == expected["ends"]
    walls = expected["walls"]
    assert (trace.maze and trace.maze.grid()) == (walls and digits(walls))
    assert trace.calls == [tuple(cell) for cell in expected.get("calls", ())]
    if "visits" in expected:
        assert sorted(trace.visits) == [tuple(cell) for cell in expected["visits"]]
    if "call_count" in expected:
        lines = trace.outline().splitlines()
        assert (len(lines), trace.max_depth) == (
            expected["call_count"],
            expected["max_depth"],
        )
        assert all(line.lstrip().startswith(expected["function"]) for line in lines)


@pytest.mark.parametrize(
    ("name", "picture"),
    [
        ("all_paths", "..# ... #.."),
        ("astar", "vv#vv vv#vv vvvvv ?##??"),
        ("bools", "PP# #PP .#P"),
        ("class_maze", "###### #PP#x# #PPPP# #.##PP ######"),
        ("count_blob", ".###. ##v## #vv## ##v#."),
        ("dijkstra", "vvv#v v#vvv vvv#v"),
        ("for_queue", "vvv ##v vvv"),
        ("frontier", "vvv ##v vvv"),
        ("islands", "#v### vv##v ##v## ###vv"),
        ("no_mark", "PPP .#P ..."),
        ("obstacles", "vvv v#v vvv"),
        ("paint_bucket", "vvv vv# v#. ##."),
        ("stack_on_entry", "vvv ##v vvv"),
    ],
)
def test_how_a_search_ends_up(name, picture):
    assert drawn(watch(program(name))) == picture


@pytest.mark.parametrize(
    "name", "binom det graph_bfs graph_matrix knap lcs_table queens2d sudoku_rc".split()
)
def test_two_numbers_are_not_always_a_cell(name):
    trace = watch(program(name))
    assert (trace.maze, trace.calls, trace.visits) == (None, [], [])


@pytest.mark.parametrize(
    ("name", "keyword"),
    [
        ("word_search", "wall="),
        ("cell_objects", "wall="),
        ("oranges", "wall="),
        ("dict_grid", "grid="),
    ],
)
def test_doubt_draws_no_maze_and_names_a_keyword(name, keyword):
    trace = watch(program(name))
    assert trace.maze is None
    for step in 0, len(trace) // 2, -1:
        assert keyword in shown(trace, step)


def test_keywords_settle_the_doubt():
    letters = watch(program("word_search"), wall="SF")
    assert letters.maze.grid() == digits(["0000", "1101", "0000"])
    assert drawn(watch(program("oranges"), wall=0)) == "vvv# vv#v #vvv"
    grid = [[0, 1, 0], [0, 1, 0], [0, 0, 0]]
    elsewhere = watch(program("dict_grid"), grid=grid, cell="p", wall=1)
    assert drawn(elsewhere) == "P#P P#P PPP"
    with pytest.raises(ValueError, match="No grid was found for grid='mase'"):
        watch(program("no_mark"), grid="mase")


# One search, written in every combination of these styles.

TEMPLATE = """
def look({a}, {b}):
    return 0 <= {r} < {rows} and 0 <= {c} < {cols} and {grid}{at} != {wall!r}

def recurse({a}, {b}):
    if not look({a}, {b}) or ({r}, {c}) in order:
        return False
    order.append(({r}, {c}))
    if ({r}, {c}) == {goal}:
        return True
    for p, q in {steps}:
        if recurse({a} + p, {b} + q):
            return True
    return False

def loop({a}, {b}):
    todo, seen = [({a}, {b})], {{({a}, {b})}}
    while todo:
        {a}, {b} = todo.pop({end})
        order.append(({r}, {c}))
        if ({r}, {c}) == {goal}:
            return True
        for p, q in {steps}:
            if look({a} + p, {b} + q) and ({a} + p, {b} + q) not in seen:
                seen.add(({a} + p, {b} + q))
                todo.append(({a} + p, {b} + q))
    return False
"""


def styled(maze, chance):
    """A program that searches this maze, and the list in which it notes its visits."""
    floor, wall = chance.choice([(0, 1), (1, 0), (True, False), ".#", " X", "01"])
    rows = [[wall if value else floor for value in row] for row in maze.grid()]
    kind = chance.choice(["lists", "array", "strings"])
    if kind == "strings" and isinstance(wall, str):
        rows = ["".join(row) for row in rows]
    rows = np.array(rows) if kind == "array" else rows
    r, c = chance.sample(["x", "y"], 2)
    source = TEMPLATE.format(
        a="x",
        b="y",
        r=r,
        c=c,
        rows=len(rows),
        cols=len(rows[0]),
        grid=chance.choice(["board", "game.board"]),
        at=f"[{r}, {c}]" if kind == "array" else f"[{r}][{c}]",
        wall=wall,
        goal=maze.goal,
        steps=chance.sample(STEPS, 4),
        end=chance.choice([0, -1]),
    )
    names = {"board": rows, "game": type("Game", (), {"board": rows})(), "order": []}
    exec(source, names)
    start = maze.start if r == "x" else maze.start[::-1]
    return names[chance.choice(["recurse", "loop"])], start, names["order"]


def test_any_style_is_drawn_truly_or_not_at_all():
    chance = random.Random(1)
    mazes = (maze for maze in random_mazes(400, seed=2) if min(maze.shape) > 2)
    long_runs = long_runs_drawn = 0
    for maze in itertools.islice(mazes, 150):
        search, start, order = styled(maze, chance)
        trace = watch(search, *start)
        if trace.maze:
            assert trace.maze.grid() == maze.grid(), maze
            assert (trace.maze.start, trace.visits) == (maze.start, order), maze
        if len(order) > 3 and maze.walls.sum() > 1:
            long_runs += 1
            long_runs_drawn += trace.maze is not None
    assert long_runs_drawn == long_runs > 80


def test_a_fill_stops_at_every_other_color_and_the_legend_says_so():
    def fill(screen, x, y):
        if 0 <= y < 4 and 0 <= x < 4 and screen[y][x] == "R":
            screen[y][x] = "W"
            for across, down in STEPS:
                fill(screen, x + across, y + down)

    trace = watch(fill, [list(row) for row in "RRGG RRGB GRRB YYRB".split()], 0, 0)
    assert drawn(trace) == "vv## vv## #vv# ##v#"
    assert "wall: 'B' 'G' 'Y'" in trace._scene_(5, None).legend


def test_of_two_mazes_the_first_is_drawn_with_its_own_walls():
    def walk(maze, r, c, been):
        if not (r < len(maze) and c < len(maze)) or maze[r][c] or been[r][c]:
            return False
        been[r][c] = 1
        if r == c == len(maze) - 1:
            return True
        return walk(maze, r + 1, c, been) or walk(maze, r, c + 1, been)

    def both():
        for rows in "010 000 110", "0001 1101 0000 1110":
            maze = digits(rows.split())
            walk(maze, 0, 0, [[0] * len(maze) for _ in maze])

    assert drawn(watch(both)) == "P#. PPP ##P"


def test_a_goal_that_is_seen_from_next_door_is_not_taken_for_a_wall():
    def walk(rows, r, c):
        return rows[r][c + 1] == "G" or (rows[r][c + 1] == "." and walk(rows, r, c + 1))

    assert watch(walk, ["S..G", "####"], 0, 0).maze is None


@pytest.mark.parametrize("order", [1, -1])
def test_the_path_that_a_loop_returns_is_drawn(order):
    def shortest(maze, start, goal):
        todo, seen = [[start]], {start}
        while todo:
            way = todo.pop(0)
            r, c = way[-1]
            if (r, c) == goal:
                return [cell[::order] for cell in way]
            for y, x in (r + 1, c), (r, c + 1):
                if y < 3 and x < 3 and not maze[y][x] and (y, x) not in seen:
                    seen.add((y, x))
                    todo.append([*way, (y, x)])

    trace = watch(shortest, digits(["000", "010", "010"]), (0, 0), (2, 2))
    assert drawn(trace) == "PPP v#P v#P"
    assert 3 not in trace.colors(-3)


def test_a_stack_that_is_never_popped_is_a_search_too():
    def depth_first(grid, start, goal):
        stack = [start]
        while stack and stack[-1] != goal:
            grid[stack[-1][0]][stack[-1][1]] = 3
            near = [c for c in solvers.neighbors(stack[-1]) if solvers.is_open(grid, c)]
            if near:
                stack.append(near[0])
            else:
                stack.pop()
        return stack

    trace = record(depth_first, Maze([[0, 0, 0], [1, 1, 0]]))
    assert trace.visits == trace.result == [(0, 0), (0, 1), (0, 2), (1, 2)]


def test_a_cell_that_is_really_entered_again_is_not_called_visited():
    def walk(maze, y, x):  # It forgets to mark its start.
        for near in x + 1, x - 1:
            if maze[y][near] == 0:
                maze[y][near] = 2
                walk(maze, y, near)

    trace = watch(walk, [[1, 1, 1, 1], [1, 0, 0, 1], [1, 1, 1, 1]], 1, 1, wall=1)
    assert trace.calls == [(1, 1), (1, 2), (1, 1)]
    assert not any("visited already" in trace.describe(s) for s in trace.call_steps)
