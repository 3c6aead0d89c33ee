"""The call tree, as a diagram that grows along the trace.

Lengths are in em: the size of a label's type.
"""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property
from html import escape

from ..plotting.palette import AMBER, CREAM, GREEN, INK, MIST, RED, WHITE
from ..plotting.tree_artists import Node, TreeScene, text_width
from ..tracing.model import Call
from ..tracing.trace import Trace
from ..words import count
from .panes import notice
from .tree_layouts import Layout, listed, packed, spread

_SHORT, _LONGEST = 11, 30  # letters in a label
_SMALLEST, _USUAL = 0.7, 0.9  # Type shrinks, if that lets the whole tree fit.
_SAMPLES, _MOST_TO_SCROLL = 300, 600  # calls


class CallTree:
    def __init__(self, trace: Trace) -> None:
        self._recording = recording = trace.recording
        self._calls = [c for c in recording.calls if not (c.refused and c.caller)]
        answers = [call.answer for call in self._calls if call.answer]
        counts = not recording.yes_or_no and any(a.kind == "number" for a in answers)
        self._is_packed = bool(trace.calls) and not counts
        self._has_results = any(answer.value is not None for answer in answers)

    def view(
        self, step: int, width: float, height: float, whole: bool = False
    ) -> TreeScene:
        """A tree that is larger than this is cut around the current call."""
        layout = self._layout_for(width)
        wide, tall = layout.size
        zoom = min(1, width / (wide or 1), height / (tall or 1))
        if zoom < _SMALLEST:  # It cannot all fit, so the type need not shrink.
            zoom = _USUAL
        if not whole:
            wide, tall = min(width / zoom, wide), min(height / zoom, tall)
        stack = [call for call in self._recording.stack(step) if call in layout.places]
        left, top = layout.window(stack or self._latest(step), wide, tall)
        nodes, edges = [], []
        for call in layout.within(left, top, wide, tall):
            if call.first <= step:
                node = self._node(call, step, layout, stack[-1:] == [call])
                nodes.append(node._replace(x=node.x - left, y=node.y - top))
                if call.caller in layout.places:
                    edges.append([(x - left, y - top) for x, y in layout.edge_to(call)])
        key = self._key
        begun = bisect_left(self._calls, step + 1, key=lambda call: call.first)
        whole_nodes = [
            n
            for n in nodes
            if 0 <= n.x <= wide - n.width + 0.01 and 0 <= n.y <= tall - n.height + 0.01
        ]
        if len(whole_nodes) < begun:
            key = f"{len(whole_nodes):,} of {count(begun, 'call')} are shown; {key}"
        return TreeScene(wide, tall, zoom, nodes, edges, key)

    def pane(self, step: int, width: float = 43, height: float = 23) -> str:
        """The tree as HTML, for a pane with this much room."""
        if not self._calls:
            return notice("No function called itself, so there is no call tree.")
        is_last = step == len(self._recording.run.steps) - 1
        to_scroll = is_last and len(self._calls) <= _MOST_TO_SCROLL
        view = self.view(step, width - 0.6, height - 0.6, whole=to_scroll)
        paths = ("M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in e) for e in view.edges)
        wide, tall = view.width + 0.4, view.height + 0.2
        return (
            f'<div class="ml-pane"><div class="ml-title" title="{view.key}">'
            f"Call tree <i>{view.key}</i></div>"
            '<div class="ml-scroll"><svg class="ml-tree" role="img" '
            f'aria-label="{escape(self._in_words(step))}" '
            f'viewBox="-0.2 -0.2 {wide:.2f} {tall:.2f}" '
            f'style="width:{wide * view.zoom:.2f}em;height:{tall * view.zoom:.2f}em">'
            f'<path d="{"".join(paths)}"/>{"".join(map(_svg, view.nodes))}'
            "</svg></div></div>"
        )

    def _layout_for(self, width: float) -> Layout:
        """Labels that are too long to go side by side lose what they all share, and
        if that is not enough, they go one under the other."""
        for layout in self._layouts[:-1]:
            if layout.size[0] * _SMALLEST <= width:
                return layout
        return self._layouts[-1]

    @cached_property
    def _layouts(self) -> list[Layout]:
        def width(style: str) -> float:
            end = len(self._recording.run.steps)
            labels = (self._lines(call, end, style) for call in self._calls[:_SAMPLES])
            return _width(line for lines in labels for line in lines)

        calls = self._calls
        lines = 2 if self._has_results else 1
        if self._is_packed:
            return [packed(calls, width("packed"))]
        layouts = [spread(calls, width("spread"), lines)]
        if layouts[0].box[0] > _width(["x" * _SHORT]):
            layouts.append(spread(calls, width("brief"), lines, "brief"))
            layouts.append(listed(calls, width("listed")))
        return layouts

    @cached_property
    def _shared(self) -> set[str] | None:
        """The arguments that never change, if all calls are of one function."""
        calls = self._calls[:_SAMPLES]
        if len({call.function for call in calls}) > 1:
            return None
        if self._recording.self_changes:
            return None
        first, *others = (self._recording.argument_texts(c, _LONGEST) for c in calls)
        names = set(first).union(*others)
        same = {n for n in names if all(o.get(n) == first.get(n) for o in others)}
        return same if names - same else None

    def _lines(self, call: Call, step: int, style: str) -> list[str]:
        recording = self._recording
        name = recording.name(call, _LONGEST - 2)
        if call.cell:
            name = name.replace(" ", "")
        elif style == "brief" and self._shared is not None:
            texts = recording.argument_texts(call, _LONGEST).items()
            name = ", ".join(text for each, text in texts if each not in self._shared)
            name = name or "…"
        name = _cut(name, _LONGEST + 14 if style == "listed" else _LONGEST)
        if not (self._has_results and (answer := call.answer_at(step))):
            return [name]
        if style == "packed":
            return [f"{name} {_cut(answer.text, 5)}"]
        result = _cut(answer.text, max(len(name), 14))
        return [f"{name} → {result}"] if style == "listed" else [name, result]

    def _latest(self, step: int) -> list[Call]:
        """Between two trees, or after the last, the root of the one that has ended."""
        if not self._calls:
            return []
        begun = bisect_left(self._calls, step, key=lambda call: call.first)
        latest = self._calls[max(begun - 1, 0)]
        return [self._recording.stack(latest.first)[0]]

    def _node(self, call: Call, step: int, layout: Layout, current: bool) -> Node:
        answer = call.answer_at(step)
        if answer is None:
            fill = AMBER if current else WHITE
        elif answer.cached:
            fill = CREAM
        elif self._recording.yes_or_no:
            fill = GREEN if answer.yes else RED
        else:
            fill = MIST

        is_repeat = self._is_repeat(call)
        if is_repeat or current:
            edge = INK
        else:
            edge = MIST if fill == WHITE else fill

        lines = self._lines(call, step, layout.style)
        width, height = layout.box
        refused = [c for c in call.children[:8] if c.refused and c.first <= step]
        return Node(
            *layout.places[call],
            _width(lines) if layout.style == "listed" else width,
            height,
            lines,
            fill,
            edge,
            is_repeat,
            min(len(refused), 4) if self._is_packed else 0,
        )

    def _is_repeat(self, call: Call) -> bool:
        return call in self._recording.repeats or bool(
            call.answer and call.answer.cached
        )

    @cached_property
    def _key(self) -> str:
        calls = self._calls[:2000]
        if any(call.answer and call.answer.cached for call in calls):
            return "dashed and cream: answered by the cache"
        if self._is_packed:
            return "each call hangs below its caller; × is a call that cannot go on"
        if any(map(self._is_repeat, calls)):
            return "dashed: a repeat of an earlier call"
        return "gray: it has returned"

    def _in_words(self, step: int) -> str:
        calls = self._recording.calls
        so_far = bisect_left(calls, step + 1, key=lambda call: call.first)
        text = f"Call tree: {count(so_far, 'call')} so far."
        if newest := self._recording.stack(step)[-2:]:
            names = [self._recording.name(call) for call in reversed(newest)]
            text += f" Running: {', called by '.join(names)}."
        return text


def _width(lines: Iterable[str]) -> float:
    return max(map(text_width, lines), default=0) + 0.5


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _svg(node: Node) -> str:
    # Browsers space tiny type badly, so a node is drawn ten times too large.
    width, height, texts = 10 * node.width, 10 * node.height, ""
    for n, line in enumerate(node.lines):
        y = height / 2 + 3.5 + 11 * (n - (len(node.lines) - 1) / 2)
        squeeze = ""
        if text_width(line) > node.width:
            squeeze = f' textLength="{width - 3:.0f}" lengthAdjust="spacingAndGlyphs"'
        texts += (
            f'<text x="{width / 2:.1f}" y="{y:.1f}" class="ml-row{n}"'
            f"{squeeze}>{escape(line)}</text>"
        )
    dashes = ' stroke-dasharray="3 2"' if node.dashed else ""
    return (
        f'<g transform="translate({node.x:.2f} {node.y:.2f}) scale(0.1)">'
        f'<rect width="{width:.0f}" height="{height:.0f}" rx="3" '
        f'fill="{node.fill}" stroke="{node.edge}"{dashes}/>{texts}'
        f'<text x="{width + 1:.0f}" y="9" class="ml-refusals">'
        f"{'×' * node.refusals}</text></g>"
    )
