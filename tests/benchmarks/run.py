"""Measure mazelab beside its peers, in one run. docs/performance.md has the method.

python tests/benchmarks/run.py [solve] [scale] [frame] [record] [watch] [runaway]
                               [check] [browser] [playback]
"""

import io
import random
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from contextlib import redirect_stdout
from pathlib import Path

import matplotlib.pyplot as plt
import networkx
import numpy as np
import snoop
from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator

import mazelab
from mazelab.examples import CLASSIC
from mazelab.solvers import ball_can_stop, find_path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from controls import control  # noqa: E402
from lab import Lab, chromium, launched  # noqa: E402
from playback import playback  # noqa: E402
from runaway import runaway  # noqa: E402


def seconds(action, repeats=3):
    """The median time of several calls."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        action()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def compare(what, ours, peer, theirs):
    print(
        f"{what}: {ours * 1000:,.1f} ms; {peer}: {theirs * 1000:,.1f} ms; "
        f"{theirs / ours:.1f}× faster"
    )


def solve():
    maze = mazelab.generate(1001, 1001, seed=1)

    def with_networkx():
        cells = set(map(tuple, np.argwhere(~maze.walls).tolist()))
        graph = networkx.Graph(
            ((r, c), near)
            for r, c in cells
            for near in [(r + 1, c), (r, c + 1)]
            if near in cells
        )
        return networkx.shortest_path(graph, maze.start, maze.goal)

    assert with_networkx() == mazelab.solve(maze, shortest=True).path
    peer = seconds(with_networkx)
    compare("solve", seconds(lambda: mazelab.solve(maze)), "networkx", peer)
    shortest = seconds(lambda: mazelab.solve(maze, shortest=True))
    compare("solve, shortest", shortest, "networkx", peer)
    walls = maze.walls.copy()
    walls[-1, -2] = walls[-2, -1] = True  # Shut the goal in, so no search ends early.
    shut = mazelab.Maze(walls)
    compare("solve, no path", seconds(lambda: mazelab.solve(shut)), "networkx", peer)
    ours = seconds(lambda: mazelab.generate(1001, 1001, seed=1))
    peer = seconds(BacktrackingGenerator(500, 500).generate)
    compare("generate", ours, "mazelib", peer)


SCALE = """
import sys, time, mazelab, matplotlib.pyplot as plt
def peak():
    return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) // 1024
mazelab.plot(mazelab.solve(mazelab.parse("SG"))).figure.savefig(sys.argv[1] + ".png")
before, began = peak(), time.perf_counter()
solution = mazelab.solve(mazelab.load(sys.argv[1]), shortest=True)
mazelab.plot(solution).figure.savefig(sys.argv[1] + ".png")
print(f"{time.perf_counter() - began:.2f} s, peak {peak()} MB ({before} MB at rest)")
"""


def scale():
    """Each size runs in a new process, so that its peak memory is its own."""
    with tempfile.TemporaryDirectory() as folder:
        for size in 501, 1001, 2001:
            began = time.perf_counter()
            mazelab.generate(size, size, seed=1).save(file := f"{folder}/maze.txt")
            took = time.perf_counter() - began
            print(f"{size}×{size}: generate {took:.2f} s; load, solve, plot", end=" ")
            sys.stdout.flush()
            subprocess.run([sys.executable, "-c", SCALE, file], check=True)


def frame():
    for maze in CLASSIC, mazelab.generate(51, 51, seed=1):
        frame_on(maze)


def frame_on(maze):
    trace, chance = mazelab.record(find_path, maze), random.Random(1)
    slider = control(mazelab.player(trace), "Step")

    def with_imshow():
        figure, ax = plt.subplots(figsize=(4, 4.1), dpi=120)
        ax.imshow(trace.colors(chance.choice(trace.call_steps)))
        figure.savefig(io.BytesIO(), format="png")
        plt.close(figure)

    def jump():
        slider.value = chance.randrange(slider.max)

    def step():
        slider.value += 1

    rounds = [
        [seconds(act, 1) for act in (jump, step, with_imshow)] for _ in range(100)
    ]
    jumped, stepped, peer = np.median(rounds, axis=0)
    size = "×".join(map(str, maze.shape))
    compare(f"{size} frame, next step", stepped, "imshow", peer)
    compare(f"{size} frame, jump", jumped, "imshow", peer)


def snooped(function):
    """A copy of a recursive function, as if it had been decorated with snoop."""
    watched = snoop.Config(out=io.StringIO(), color=False).snoop(depth=1)
    names = dict(function.__globals__)
    names[function.__name__] = watched(type(function)(function.__code__, names))
    return names[function.__name__]


def record():
    def with_snoop(maze):
        return snooped(find_path)(maze.grid(), maze.start, maze.goal)

    assert with_snoop(CLASSIC)
    ours = seconds(lambda: mazelab.record(find_path, CLASSIC), 15)
    compare("record", ours, "snoop", seconds(lambda: with_snoop(CLASSIC), 15))
    for size in 11, 31, 101:
        maze = mazelab.generate(size, size, seed=1)
        tracemalloc.start()
        trace = mazelab.record(find_path, maze)
        memory, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        print(f"record on {size}×{size}: {memory / len(trace):.0f} bytes a step")


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def fill(grid, row, col):
    if 0 <= row < len(grid) and 0 <= col < len(grid[0]) and grid[row][col] == 0:
        grid[row][col] = 2
        for down, right in (-1, 0), (0, 1), (1, 0), (0, -1):
            fill(grid, row + down, col + right)


def sudoku(board):
    empty = [(r, c) for r in range(9) for c in range(9) if board[r][c] == 0]
    if not empty:
        return True
    row, col = empty[0]
    top, left = row - row % 3, col - col % 3
    for digit in range(1, 10):
        used = board[row] + [line[col] for line in board]
        for r in range(top, top + 3):
            used += board[r][left : left + 3]
        if digit not in used:
            board[row][col] = digit
            if sudoku(board):
                return True
            board[row][col] = 0
    return False


def puzzle():
    """A solved board, with every third square emptied."""
    solved = [[(3 * r + r // 3 + c) % 9 + 1 for c in range(9)] for r in range(9)]
    for r in range(9):
        solved[r][r % 3 :: 3] = [0, 0, 0]
    return solved


class Node:
    def __init__(self, key):
        self.key, self.left, self.right = key, None, None


def grow(node, keys):
    """Put the keys into a search tree, one at a time."""
    for key in keys:
        if node is None:
            node = Node(key)
        elif key < node.key:
            node.left = grow(node.left, [key])
        else:
            node.right = grow(node.right, [key])
    return node


def watch():
    assert mazelab.watch(fill, CLASSIC.grid(), 0, 0).maze.shape == CLASSIC.shape
    watch_beside_snoop(fib, lambda: [12])
    watch_beside_snoop(fill, lambda: [CLASSIC.grid(), 0, 0])
    watch_beside_snoop(sudoku, lambda: [puzzle()])
    watch_beside_snoop(grow, lambda: [None, [17 * n % 41 for n in range(20, 60)]])


def watch_beside_snoop(function, arguments):
    ours = seconds(lambda: mazelab.watch(function, *arguments()), 15)
    peer = seconds(lambda: snooped(function)(*arguments()), 15)
    compare(f"watch {function.__name__}", ours, "snoop", peer)


def page():
    trace = mazelab.record(find_path, CLASSIC)
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
        file = Path(folder, "page.html")
        taken = seconds(lambda: mazelab.export(trace, file))
        size = file.stat().st_size
    print(f"a page of find_path: {taken:.1f} s, {size / 1e6:.1f} MB")


def check():
    print(f"check, walker: {seconds(lambda: mazelab.check(find_path)):.1f} s")
    print(f"check, ball: {seconds(lambda: mazelab.check(ball_can_stop, 'roll')):.1f} s")


SET_UP = """import ipywidgets, matplotlib.pyplot as plt, mazelab
trace = mazelab.record(mazelab.solvers.find_path, mazelab.examples.CLASSIC)
"""
PLAYER = SET_UP + "mazelab.player(trace)"
INTERACT = (
    SET_UP
    + """@ipywidgets.interact(n=ipywidgets.IntSlider(max=239))
def show(n):
    plt.figure(figsize=(4, 4.1), dpi=120)
    plt.imshow(trace.colors(trace.call_steps[n]))
    plt.title(n)
    plt.show()"""
)
NEXT_PICTURE = """(cell) => { window.latency = new Promise((resolve) => {
    let pressed;
    const on = (name, f) => cell.addEventListener(name, f, {once: true, capture: true});
    on("keydown", (event) => pressed = event.timeStamp);
    on("load", () => resolve(performance.now() - pressed));
}) }"""


def browser():
    """From the key event to the load event of the new picture, timed in the page."""
    trace = mazelab.record(find_path, CLASSIC)
    pictures = [mazelab.picture(trace, step=step) for step in trace.call_steps[:61]]
    with (
        tempfile.TemporaryDirectory() as home,
        launched(Path(home)) as server,
        chromium() as window,
    ):
        lab, medians = Lab(window, server, "00_start_here.ipynb"), []
        for code in PLAYER, INTERACT:
            cell, times = lab.type_and_run(code), []
            cell.locator("img").wait_for()
            slider = cell.get_by_role("slider")
            for before, after in zip(pictures, pictures[1:], strict=False):
                time.sleep(0.4)
                if before != after:  # An unchanged picture is not sent again.
                    cell.evaluate(NEXT_PICTURE)
                slider.press("ArrowRight")
                if before != after:
                    times.append(lab.page.evaluate("window.latency") / 1000)
            medians.append(statistics.median(times))
        lab.close()
    compare("key press to picture", medians[0], "interact", medians[1])


if __name__ == "__main__":
    plt.switch_backend("agg")
    parts = solve, scale, frame, record, watch, page, runaway, check, browser, playback
    every = {part.__name__: part for part in parts}
    if unknown := set(sys.argv[1:]) - set(every):
        sys.exit(f"No benchmark is called {min(unknown)}. Choose from: {list(every)}")
    for name in sys.argv[1:] or every:
        every[name]()
