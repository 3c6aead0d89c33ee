"""The call tree, as a diagram that grows along the trace.

A call sits one row below its caller. Its first child continues its column, and each
later child goes further right. Refused calls, which are most calls, shrink to a ×.
"""

from html import escape

from ..tracing.raw import Frame
from ..tracing.trace import Trace
from .palette import AMBER, GREEN, INK, RED
from .panes import notice

_COLUMNS, _ROWS = 6, 17  # A larger tree scrolls to follow the current call.
_WIDTH, _HEIGHT = 100, 19


class CallTree:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.column: dict[Frame, int] = {}
        self.by_depth: dict[int, list[Frame]] = {}
        for call in trace._search:
            if call not in self.column and not (call.refused and call.caller):
                self._place(call)

    def _place(self, call: Frame) -> None:
        """Put this call and its line of first children in the first free column."""
        line = [call]
        while first := next((c for c in line[-1].children if not c.refused), None):
            line.append(first)
        beside = [self.by_depth[c.depth][-1] for c in line if c.depth in self.by_depth]
        column = max((self.column[other] + 1 for other in beside), default=0)
        for member in line:
            self.column[member] = column
            self.by_depth.setdefault(member.depth, []).append(member)

    def pane(self, index: int) -> str:
        if not self.column:
            return notice("There are no recursive calls on cells, so there is no tree.")
        frame = self.trace._steps[index].frame
        stack = [call for call in frame.stack() if call in self.column]
        current = stack[0] if stack else None
        left = max(0, self.column[current] - _COLUMNS + 1) if current else 0
        top = max(0, current.depth - _ROWS) if current else 0
        edges, nodes = [], []
        for depth in range(top + 1, top + _ROWS + 2):
            for call in self.by_depth.get(depth, []):
                x, y = (self.column[call] - left) * _WIDTH, (depth - top - 1) * _HEIGHT
                if call.first > index or x < 0:
                    continue
                if call.caller in self.column:
                    from_x = (self.column[call.caller] - left) * _WIDTH
                    if from_x < _COLUMNS * _WIDTH:
                        edges.append(f"M{from_x + 8} {y - 10}v8.5H{x + 8}v4")
                if x < _COLUMNS * _WIDTH:
                    nodes.append(_node(call, index, x, y, call is current))
        key = "each call hangs below its caller; × is a refused call"
        return (
            f'<div class="ml-pane"><div class="ml-title">Call tree <i>{key}</i></div>'
            f'<svg class="ml-tree" role="img" aria-label="call tree" '
            f'viewBox="-4 -2 {_COLUMNS * _WIDTH + 8} {_ROWS * _HEIGHT + 2}" '
            f'preserveAspectRatio="xMinYMin"><path d="{"".join(edges)}"/>'
            f"{''.join(nodes)}</svg></div>"
        )


def _node(call: Frame, index: int, x: int, y: int, current: bool) -> str:
    fill, label = AMBER if current else "#e6eaef", f"{call.cell}".replace(" ", "")
    if call.answer and (call.last or 0) <= index:
        fill = GREEN if call.answer.yes else RED
        label += f" {call.answer.text[:5]}"
    refused = sum(bool(c.refused) and c.first <= index for c in call.children)
    squeeze = ' textLength="66" lengthAdjust="spacingAndGlyphs"' * (len(label) > 11)
    return (
        f'<g transform="translate({x} {y})"><rect width="72" height="15" rx="3" '
        f'fill="{fill}" stroke="{INK if current else "none"}"/>'
        f'<text x="4" y="11.5" fill="#000"{squeeze}>{escape(label)}</text>'
        f'<text x="73" y="11" class="ml-refusals">{"×" * min(refused, 4)}</text></g>'
    )
