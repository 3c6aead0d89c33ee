"""The call tree, as a diagram that grows along the trace.

A call sits one row below its caller. A maze's tree is deep, so a first child
continues its caller's column, and refused calls shrink to a ×. Any other tree is
drawn as in a textbook, with each caller centered over its calls.

Lengths are in em: the size of a label's type.
"""

from bisect import bisect_left
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from ..tracing.model import Call
from ..tracing.trace import Trace
from .palette import AMBER, CREAM, GREEN, INK, MIST, PURPLE, RED, WHITE
from .panes import notice

_LETTER = 0.56  # About the width of one.
_LONGEST = 30  # letters in a label
_SMALLEST, _USUAL = 0.7, 0.9  # Type shrinks, if that lets the whole tree fit.
_MOST_TO_SCROLL = 600  # calls


class Node(NamedTuple):
    x: float
    y: float
    lines: list[str]
    fill: str
    edge: str
    refusals: int


class View(NamedTuple):
    """The part of the tree that shows at one step."""

    width: float
    height: float
    zoom: float
    box: tuple[float, float]  # The width and height of a node.
    nodes: list[Node]
    edges: list[list[tuple[float, float]]]
    key: str


class CallTree:
    def __init__(self, trace: Trace) -> None:
        self._recording = recording = trace.recording
        self._on_cells = bool(trace.calls)
        self._one_function = len({call.function for call in recording.calls}) == 1
        self._column: dict[Call, float] = {}
        self._rows: dict[int, list[Call]] = {}
        calls = [call for call in recording.calls if not (call.refused and call.caller)]
        (self._pack if self._on_cells else self._spread)(calls)
        lines = (line for call in calls[:300] for line in self._lines(call, len(trace)))
        width = _LETTER * max(map(len, lines), default=0) + 0.5
        self._box = (width, 1.15) if self._on_cells else (width, 2.4)
        self._pitch = (width + 2.3, 1.4) if self._on_cells else (width + 0.3, 3.5)
        columns = max(self._column.values(), default=0) + 1
        self._size = columns * self._pitch[0], len(self._rows) * self._pitch[1]

    def _pack(self, calls: list[Call]) -> None:
        """Put each call and its line of first children in the first free column."""
        for call in calls:
            if call not in self._column:
                line = [call]
                while first := next(
                    (c for c in line[-1].children if not c.refused), None
                ):
                    line.append(first)
                beside = [
                    self._rows[c.depth][-1] for c in line if c.depth in self._rows
                ]
                column = max((self._column[other] + 1 for other in beside), default=0)
                for member in line:
                    self._column[member] = column
                    self._rows.setdefault(member.depth, []).append(member)

    def _spread(self, calls: list[Call]) -> None:
        leaves = (call for call in calls if not call.children)
        self._column = {call: column for column, call in enumerate(leaves)}
        for call in reversed(calls):
            if call.children:
                first, last = (self._column[call.children[n]] for n in (0, -1))
                self._column[call] = (first + last) / 2
        for call in calls:
            self._rows.setdefault(call.depth, []).append(call)

    def _lines(self, call: Call, step: int) -> list[str]:
        name = self._recording.name(call, _LONGEST - 2)
        answer = call.answer.text if call.answer and (call.last or 0) <= step else ""
        if self._on_cells:
            return [f"{name.replace(' ', '')} {_cut(answer, 5)}".strip()]
        if len(name) > _LONGEST / 2 and self._one_function:
            name = name.replace(f".{call.function.name}()", "")
            name = name.removeprefix(call.function.name)
        return [_cut(name, _LONGEST), _cut(answer, max(len(name), 14))]

    def view(self, step: int, width: float, height: float) -> View:
        """If the tree is larger than this, the view follows the current call."""
        (across, down), (wide, tall) = self._pitch, self._size
        zoom = min(1, width / (wide or 1), height / (tall or 1))
        zoom = zoom if zoom >= _SMALLEST else _USUAL
        width, height = min(width / zoom, wide), min(height / zoom, tall)
        stack = [call for call in self._recording.stack(step) if call in self._column]
        # Between two trees, or after the last, stay with the one that has just ended.
        roots = self._rows.get(1, [])
        latest = max(bisect_left(roots, step, key=lambda call: call.first) - 1, 0)
        left = top = 0.0
        for focus in stack[-1:] or roots[latest : latest + 1]:
            middle = (self._column[focus] + 0.5) * across
            left = max(0, min(middle - width / 2, wide - width))
            top = max(0, min(focus.depth + 1, len(self._rows)) * down - height)
        nodes, edges = [], []
        depths = range(int(top / down) + 1, int((top + height) / down) + 2)
        for call in self._within(depths, left / across - 1, (left + width) / across):
            if call.first <= step:
                x, y = self._column[call] * across - left, (call.depth - 1) * down - top
                nodes.append(self._node(call, step, x, y, stack[-1:] == [call]))
                if call.caller in self._column:
                    from_x = self._column[call.caller] * across - left
                    edges.append(self._edge(from_x, x, y))
        return View(width, height, zoom, self._box, nodes, edges, self._key())

    def _within(self, depths: range, left: float, right: float) -> Iterator[Call]:
        """The calls between two columns, and one more whose edge may lead in."""
        for row in filter(None, map(self._rows.get, depths)):
            first = bisect_left(row, left, key=self._column.__getitem__)
            end = bisect_left(row, right, key=self._column.__getitem__)
            yield from row[max(first - 1, 0) : end + 1]

    def _edge(self, from_x: float, x: float, y: float) -> list[tuple[float, float]]:
        gap = self._pitch[1] - self._box[1]
        if not self._on_cells:
            return [(from_x + self._box[0] / 2, y - gap), (x + self._box[0] / 2, y)]
        bend = y - gap / 2
        return [
            (from_x + 0.7, y - gap),
            (from_x + 0.7, bend),
            (x + 0.7, bend),
            (x + 0.7, y),
        ]

    def _node(self, call: Call, step: int, x: float, y: float, current: bool) -> Node:
        fill = AMBER if current else WHITE
        if call.answer and (call.last or 0) <= step:
            verdict = GREEN if call.answer.yes else RED
            fill = verdict if self._recording.yes_or_no else MIST
            fill = CREAM if call.answer.cached else fill
        again = (call.repeat and not self._on_cells) or (
            call.answer and call.answer.cached
        )
        refusals = sum(bool(c.refused) and c.first <= step for c in call.children[:8])
        edge = PURPLE if again else INK if current else ""
        return Node(x, y, self._lines(call, step), fill, edge, min(refusals, 4))

    def _key(self) -> str:
        calls = self._recording.calls[:2000]
        if any(call.answer and call.answer.cached for call in calls):
            return "purple and cream: answered by the cache"
        if self._on_cells:
            return "each call hangs below its caller; × is a refused call"
        if any(call.repeat for call in calls):
            return "purple: a repeat of an earlier call"
        return "under each call, what it returned"

    def pane(self, step: int, width: float = 43, height: float = 23) -> str:
        """The tree as HTML, for a pane with this much room."""
        if not self._column:
            return notice("No function called itself, so there is no call tree.")
        view = self.view(step, width - 0.6, height - 0.6)
        is_last = step == len(self._recording.run.steps) - 1
        if is_last and view.zoom == _USUAL and len(self._column) <= _MOST_TO_SCROLL:
            view = self.view(step, *self._size)._replace(zoom=_USUAL)  # To scroll in.
        paths = ("M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in e) for e in view.edges)
        wide, tall = view.width + 0.4, view.height + 0.2
        return (
            '<div class="ml-pane">'
            f'<div class="ml-title">Call tree <i>{view.key}</i></div>'
            '<div class="ml-scroll"><svg class="ml-tree" role="img" '
            f'aria-label="call tree" viewBox="-0.2 -0.2 {wide:.2f} {tall:.2f}" '
            f'style="width:{wide * view.zoom:.2f}em;height:{tall * view.zoom:.2f}em">'
            f'<path d="{"".join(paths)}"/>'
            f"{''.join(_svg(node, *view.box) for node in view.nodes)}</svg></div></div>"
        )


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _svg(node: Node, width: float, height: float) -> str:
    # Browsers space tiny type badly, so a node is drawn ten times too large.
    texts = ""
    for n, line in enumerate(node.lines):
        squeeze = f' textLength="{10 * width - 3:.0f}" lengthAdjust="spacingAndGlyphs"'
        texts += (
            f'<text x="{5 * width:.1f}" y="{9.3 + 11 * n}" class="ml-row{n}"'
            f"{squeeze * (_LETTER * len(line) > width)}>{escape(line)}</text>"
        )
    return (
        f'<g transform="translate({node.x:.2f} {node.y:.2f}) scale(0.1)">'
        f'<rect width="{10 * width:.0f}" height="{10 * height:.0f}" rx="3" '
        f'fill="{node.fill}" stroke="{node.edge or MIST}"/>{texts}'
        f'<text x="{10 * width + 1:.0f}" y="9" class="ml-refusals">'
        f"{'×' * node.refusals}</text></g>"
    )
