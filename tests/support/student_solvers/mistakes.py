"""Solvers that are wrong, or too slow. Balls have names that begin with roll_."""

import functools
import random
import sys
from collections import deque

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def free(grid, r, c):
    return 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == 0


def around(r, c, steps=STEPS):
    return [(r + dr, c + dc) for dr, dc in steps]


def slide(grid, r, c, dr, dc):
    while free(grid, r + dr, c + dc):
        r, c = r + dr, c + dc
    return r, c


def walk(grid, start, goal, can_enter=free, steps=STEPS):
    """Right as it stands. Several mistakes below are made by changing one part."""
    seen = set()

    def go(r, c):
        if (r, c) in seen or not can_enter(grid, r, c):
            return False
        seen.add((r, c))
        return (r, c) == goal or any(go(*cell) for cell in around(r, c, steps))

    return go(*start)


def swapped_index(grid, start, goal):
    def can_enter(grid, r, c):
        return 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[c][r] == 0

    return walk(grid, start, goal, can_enter)


def swapped_cell(grid, start, goal):
    return walk(grid, start, goal, lambda grid, x, y: free(grid, y, x))


def swapped_sizes(grid, start, goal):
    def can_enter(grid, r, c):
        return 0 <= r < len(grid[0]) and 0 <= c < len(grid) and grid[r][c] == 0

    return walk(grid, start, goal, can_enter)


def one_past_the_edge(grid, start, goal):
    def can_enter(grid, r, c):
        return 0 <= r <= len(grid) and 0 <= c <= len(grid[0]) and grid[r][c] == 0

    return walk(grid, start, goal, can_enter)


def skips_row_zero(grid, start, goal):
    return walk(grid, start, goal, lambda grid, r, c: r > 0 and free(grid, r, c))


def wraps_in_try(grid, start, goal):
    def can_enter(grid, r, c):
        try:
            return grid[r][c] == 0
        except IndexError:
            return False

    return walk(grid, start, goal, can_enter)


def wraps_and_paints(grid, start, goal):
    r, c = start
    if r >= len(grid) or c >= len(grid[0]) or grid[r][c] != 0:
        return False
    grid[r][c] = 2
    return start == goal or any(wraps_and_paints(grid, n, goal) for n in around(r, c))


def ignores_walls(grid, start, goal):
    def can_enter(grid, r, c):
        return 0 <= r < len(grid) and 0 <= c < len(grid[0])

    return walk(grid, start, goal, can_enter)


def diagonals(grid, start, goal):
    return walk(grid, start, goal, steps=[*STEPS, (1, 1), (1, -1), (-1, 1), (-1, -1)])


def never_west(grid, start, goal):
    return walk(grid, start, goal, steps=[(-1, 0), (0, 1), (1, 0), (0, 1)])


def only_east(grid, start, goal):
    return walk(grid, start, goal, steps=[(0, 1)])


def ignores_the_goal(grid, start, goal):
    return walk(grid, start, (len(grid) - 1, len(grid[0]) - 1))


def answers_in_words(grid, start, goal):
    return "yes" if walk(grid, start, goal) else "no"


def prints_the_answer(grid, start, goal):
    print(walk(grid, start, goal))


visited = set()


def global_set(grid, start, goal):
    if start in visited or not free(grid, *start):
        return False
    visited.add(start)
    return start == goal or any(global_set(grid, n, goal) for n in around(*start))


def default_list(grid, start, goal, seen=[]):
    if start == goal:
        return True
    seen.append(start)
    for cell in around(*start):
        if free(grid, *cell) and cell not in seen and default_list(grid, cell, goal):
            return True
    return False


class Flagged:
    found = False

    def solve(self, grid, start, goal):
        self.fill(grid, *start, goal)
        return self.found

    def fill(self, grid, r, c, goal):
        if free(grid, r, c):
            grid[r][c] = 2
            self.found = self.found or (r, c) == goal
            for cell in around(r, c):
                self.fill(grid, *cell, goal)


stale_flag = Flagged().solve


def marks_too_late(grid, start, goal):
    if not free(grid, *start):
        return False
    if start == goal or any(marks_too_late(grid, n, goal) for n in around(*start)):
        return True
    grid[start[0]][start[1]] = 2
    return False


def new_set_each_call(grid, start, goal):
    seen = {start}
    if start == goal:
        return True
    for cell in around(*start):
        if free(grid, *cell) and cell not in seen:
            if new_set_each_call(grid, cell, goal):
                return True
    return False


def avoids_only_its_parent(grid, start, goal, parent=None, depth=0):
    return start == goal or any(
        avoids_only_its_parent(grid, cell, goal, start, depth + 1)
        for cell in around(*start)
        if free(grid, *cell) and cell != parent
    )


def cache_for_marks(grid, start, goal):
    @functools.cache
    def go(r, c):
        if not free(grid, r, c):
            return False
        return (r, c) == goal or any(go(*cell) for cell in around(r, c))

    return go(*start)


def unmarked_with_high_limit(grid, start, goal):
    sys.setrecursionlimit(10**6)
    return new_set_each_call(grid, start, goal)


def passes_the_same_cell(grid, start, goal):
    if start == goal:
        return True
    for cell in around(*start):
        if free(grid, *cell) and passes_the_same_cell(grid, start, goal):
            return True
    return False


def no_edge_test(grid, start, goal):
    return start == goal or any(no_edge_test(grid, n, goal) for n in around(*start))


def queue_without_marks(grid, start, goal):
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        if cell == goal:
            return True
        queue.extend(other for other in around(*cell) if free(grid, *other))
    return False


def never_pops(grid, start, goal):
    stack = [start]
    while stack:
        if stack[-1] == goal:
            return True
    return False


def first_open_neighbor(grid, start, goal):
    if start == goal:
        return True
    grid[start[0]][start[1]] = 2
    for cell in around(*start):
        if free(grid, *cell):
            return first_open_neighbor(grid, cell, goal)
    return False


chance = random.Random(1)


def one_random_neighbor(grid, start, goal):
    if start == goal:
        return True
    grid[start[0]][start[1]] = 2
    cells = [cell for cell in around(*start) if free(grid, *cell)]
    return bool(cells) and one_random_neighbor(grid, chance.choice(cells), goal)


def swallows_everything(grid, start, goal):
    while True:
        try:
            while True:
                pass
        except:
            pass


def last_answer_wins(grid, start, goal):
    if not free(grid, *start):
        return False
    if start == goal:
        return True
    grid[start[0]][start[1]] = 2
    for cell in around(*start):
        found = last_answer_wins(grid, cell, goal)
    return found


def forgets_return_false(grid, start, goal):
    if start == goal:
        return True
    grid[start[0]][start[1]] = 2
    for cell in around(*start):
        if free(grid, *cell) and forgets_return_false(grid, cell, goal):
            return True


def forgets_outer_return(grid, start, goal):
    walk(grid, start, goal)


def goal_only_as_neighbor(grid, start, goal):
    grid[start[0]][start[1]] = 2
    for cell in around(*start):
        if free(grid, *cell):
            if cell == goal or goal_only_as_neighbor(grid, cell, goal):
                return True
    return False


def marks_before_testing(grid, start, goal):
    if not free(grid, *start):
        return False
    for r, c in around(*start):
        if free(grid, r, c):
            grid[r][c] = 2
            if marks_before_testing(grid, (r, c), goal):
                return True
    return start == goal


def gives_up_when_deep(grid, start, goal, depth=0):
    if depth > 20 or not free(grid, *start):
        return False
    grid[start[0]][start[1]] = 2
    return start == goal or any(
        gives_up_when_deep(grid, cell, goal, depth + 1) for cell in around(*start)
    )


def fixed_table(grid, start, goal):
    table = [[True] * 15 for _ in range(15)]
    return walk(grid, start, goal, lambda _, r, c: free(grid, r, c) and table[r][c])


def empty_helper(grid, start, goal):
    def log(cell):
        pass

    log(start)
    walk(grid, start, goal)


def always_true(grid, start, goal):
    return True


def always_false(grid, start, goal):
    return False


def exits(grid, start, goal):
    if walk(grid, start, goal):
        sys.exit()
    return False


def waits_for_a_key(grid, start, goal):
    input("Press Enter")
    return walk(grid, start, goal)


def misspelled(grid, start, goal):
    return start.row == goal.row


def two_parameters(grid, start):
    return free(grid, *start)


def yields(grid, start, goal):
    yield walk(grid, start, goal)


def queue_of_paths(grid, start, goal):
    queue = deque([[start]])
    while queue:
        path = queue.popleft()
        if path[-1] == goal:
            return True
        for cell in around(*path[-1]):
            if free(grid, *cell) and cell not in path:
                queue.append([*path, cell])
    return False


def roll_unmarks(grid, start, goal, path=()):
    if start in path:
        return False
    return start == goal or any(
        roll_unmarks(grid, slide(grid, *start, *step), goal, (*path, start))
        for step in STEPS
    )


def roll_no_mark(grid, start, goal):
    return start == goal or any(
        roll_no_mark(grid, slide(grid, *start, *step), goal) for step in STEPS
    )


def roll_stopped_by_marks(grid, start, goal):
    if start == goal:
        return True
    grid[start[0]][start[1]] = 2
    stops = (slide(grid, *start, *step) for step in STEPS)
    return any(roll_stopped_by_marks(grid, s, goal) for s in stops if s != start)


def roll_marks_twice(grid, start, goal, seen=None):
    seen = set() if seen is None else seen
    if start in seen or start == goal:
        return start == goal
    seen.add(start)
    grid[start[0]][start[1]] = 3
    stops = (slide(grid, *start, *step) for step in STEPS)
    return any(roll_marks_twice(grid, stop, goal, seen) for stop in stops)


def roll(grid, start, is_goal, move=slide, steps=STEPS):
    """Right as it stands, like `walk`."""
    seen = set()

    def go(r, c):
        if (r, c) in seen:
            return False
        seen.add((r, c))
        return is_goal(r, c) or any(go(*move(grid, r, c, *step)) for step in steps)

    return go(*start)


def roll_column_only(grid, start, goal):
    return roll(grid, start, lambda r, c: c == goal[1])


def roll_row_or_column(grid, start, goal):
    return roll(grid, start, lambda r, c: r == goal[0] or c == goal[1])


def roll_goal_swapped(grid, start, goal):
    return roll(grid, start, lambda r, c: (c, r) == goal)


def roll_never_up(grid, start, goal):
    return roll(grid, start, lambda *cell: cell == goal, steps=STEPS[1:])


def roll_into_the_wall(grid, start, goal):
    def move(grid, r, c, dr, dc):
        while free(grid, r, c):
            r, c = r + dr, c + dc
        return r, c

    return roll(grid, start, lambda *cell: cell == goal, move)


def roll_five_cells(grid, start, goal):
    def move(grid, r, c, dr, dc):
        for _ in range(5):
            if free(grid, r + dr, c + dc):
                r, c = r + dr, c + dc
        return r, c

    return roll(grid, start, lambda *cell: cell == goal, move)


def roll_wraps(grid, start, goal):
    def move(grid, r, c, dr, dc):
        while r + dr < len(grid) and c + dc < len(grid[0]) and not grid[r + dr][c + dc]:
            r, c = r + dr, c + dc
        return r, c

    return roll(grid, start, lambda *cell: cell == goal, move)


def roll_first_direction(grid, start, goal, seen=None):
    seen = seen or set()
    seen.add(start)
    if start == goal:
        return True
    for step in STEPS:
        if (stop := slide(grid, *start, *step)) not in seen:
            return roll_first_direction(grid, stop, goal, seen)
    return False


def roll_default_set(grid, start, goal, seen=set()):
    if start in seen:
        return False
    seen.add(start)
    return start == goal or any(
        roll_default_set(grid, slide(grid, *start, *step), goal) for step in STEPS
    )
