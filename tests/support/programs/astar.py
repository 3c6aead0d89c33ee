class Node:
    def __init__(s, parent, position):
        s.parent = parent
        s.position = position
        s.g = s.f = 0

    def __eq__(s, o):
        return s.position == o.position


def astar(maze, start, end):
    open_list = [Node(None, start)]
    closed = []
    while open_list:
        cur = min(open_list, key=lambda n: n.f)
        open_list.remove(cur)
        closed.append(cur)
        if cur.position == end:
            return cur.g
        for d in (0, -1), (0, 1), (-1, 0), (1, 0):
            p = (cur.position[0] + d[0], cur.position[1] + d[1])
            if (
                not (0 <= p[0] < len(maze) and 0 <= p[1] < len(maze[0]))
                or maze[p[0]][p[1]] != 0
            ):
                continue
            n = Node(cur, p)
            if n in closed or n in open_list:
                continue
            n.g = cur.g + 1
            n.f = n.g + abs(p[0] - end[0]) + abs(p[1] - end[1])
            open_list.append(n)


print(
    astar(
        [[0, 0, 1, 0, 0], [0, 0, 1, 0, 0], [0, 0, 0, 0, 0], [0, 1, 1, 0, 0]],
        (0, 0),
        (0, 4),
    )
)
