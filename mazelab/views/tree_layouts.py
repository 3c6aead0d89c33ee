"""Where each call of a tree goes. Lengths are in em: the size of a label's type."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from ..tracing.model import Call

Point = tuple[float, float]

_LINE = 1.2  # The height of a line of type.


class Layout:
    def __init__(
        self, style: str, slots: dict[Call, tuple[float, int]], box: Point, pitch: Point
    ) -> None:
        """`slots` are columns and rows. Within a row, they come from left to right."""
        self.style, self.box = style, box
        across, self.down = pitch  # From one column, and one row, to the next.
        self.places = {c: (x * across, y * self.down) for c, (x, y) in slots.items()}
        self._rows: dict[int, list[Call]] = {}
        for call, (_, row) in slots.items():
            self._rows.setdefault(row, []).append(call)
        last = max((x for x, _ in self.places.values()), default=0)
        self.size = last + max(across, box[0]), len(self._rows) * self.down

    def window(self, stack: Sequence[Call], width: float, height: float) -> Point:
        """The top left corner of a window on the last of these calls."""
        x, y = self.places[stack[-1]] if stack else (0, 0)
        left = x - (width / 3 if self.style == "listed" else (width - self.box[0]) / 2)
        top = min(y + 2 * self.down, self.size[1]) - height
        return max(0, min(left, self.size[0] - width)), max(0, top)

    def within(self, x: float, y: float, width: float, height: float) -> Iterator[Call]:
        """The calls in this window, and those beside it whose edge may lead in."""
        for number in range(int(y / self.down), int((y + height) / self.down) + 1):
            row = self._rows.get(number, [])
            first, end = (
                bisect_left(row, side, key=lambda call: self.places[call][0])
                for side in (x - self.box[0], x + width)
            )
            yield from row[max(first - 1, 0) : end + 1]

    def edge_to(self, call: Call) -> list[Point]:
        assert call.caller
        (from_x, from_y), (x, y) = self.places[call.caller], self.places[call]
        width, height = self.box
        if self.style in ("spread", "brief"):
            return [(from_x + width / 2, from_y + height), (x + width / 2, y)]
        start = from_x + 0.6, from_y + height
        if self.style == "listed":
            return [start, (start[0], y + height / 2), (x, y + height / 2)]
        bend = (start[1] + y) / 2
        return [start, (start[0], bend), (x + 0.6, bend), (x + 0.6, y)]


def spread(
    calls: Sequence[Call], width: float, lines: int, style: str = "spread"
) -> Layout:
    """As in a textbook, with each caller centered over its calls."""
    below = {call: [c for c in call.children if not c.refused] for call in calls}
    leaves = (call for call in calls if not below[call])
    columns: dict[Call, float] = {call: n for n, call in enumerate(leaves)}
    for call in reversed(calls):
        if below[call]:
            columns[call] = (columns[below[call][0]] + columns[below[call][-1]]) / 2
    slots = {call: (columns[call], call.depth - 1) for call in calls}
    height = lines * _LINE + 0.1
    return Layout(style, slots, (width, height), (width + 0.3, height + 1.1))


def listed(calls: Sequence[Call], width: float) -> Layout:
    """One call to a row, indented under its caller."""
    slots = {call: (call.depth - 1.0, row) for row, call in enumerate(calls)}
    return Layout("listed", slots, (width, _LINE), (1.3, 1.4))


def packed(calls: Sequence[Call], width: float) -> Layout:
    """A maze's tree is deep, so a first child continues its caller's column."""
    slots: dict[Call, tuple[float, int]] = {}
    free: dict[int, int] = {}  # The first free column at each depth.
    for call in calls:
        if call not in slots:
            line = [call]
            while first := next((c for c in line[-1].children if not c.refused), None):
                line.append(first)
            column = max(free.get(member.depth, 0) for member in line)
            for member in line:
                slots[member] = column, member.depth - 1
                free[member.depth] = column + 1
    # Beside each call there is room for a × for each call that was refused.
    return Layout("packed", slots, (width, 1.05), (width + 2.3, 1.4))
