"""The peak memory of a real kernel in which a runaway is replayed, and then rerun."""

from jupyter_client.manager import run_kernel

SET_UP = """import mazelab
from mazelab.solvers import find_path_naive as circles, is_open, neighbors

maze = mazelab.generate(101, 101, seed=1, loops=0.5)

def every_path(grid, cell, goal):
    grid[cell[0]][cell[1]] = 3
    for near in neighbors(cell):
        if is_open(grid, near):
            every_path(grid, near, goal)
    grid[cell[0]][cell[1]] = 0

def copies_its_path(grid, cell, goal, path=()):
    for near in neighbors(cell):
        if is_open(grid, near) and near not in path[-50:]:
            copies_its_path(grid, near, goal, path + (cell,))

def stack_of_paths(grid, start, goal):
    stack = [[start]]
    while stack:
        path = stack.pop()
        stack += [path + [near] for near in neighbors(path[-1]) if is_open(grid, near)]

def endless_queue(grid, start, goal):
    queue = [start]
    for cell in queue:
        queue.extend(near for near in neighbors(cell) if is_open(grid, near))
"""
NAMES = "circles", "every_path", "copies_its_path", "stack_of_paths", "endless_queue"
CELL = "trace = mazelab.record({}, maze)\nmazelab.player(trace, step=-1)"
PEAK = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) // 1024"


def peak_after(kernel, code):
    reply = kernel.execute(code, user_expressions={"peak": PEAK}, reply=True)["content"]
    assert reply["status"] == "ok", reply
    return reply["user_expressions"]["peak"]["data"]["text/plain"]


def runaway():
    for name in NAMES:
        with run_kernel() as kernel:
            peak_after(kernel, SET_UP)
            peaks = [peak_after(kernel, CELL.format(name)) for _ in range(3)]
            peak_after(kernel, "assert trace.outcome in ('loop', 'limit')")
        print(f"runaway, {name}: {peaks[0]} MB, and {peaks[2]} MB after two reruns")
