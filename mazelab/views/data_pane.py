"""A program's data and its printed output, as HTML.

The picture is chosen by type, never by meaning: a list is a row of boxes, a list of
lists is a table, a dict is keys and values, and linked objects are boxes and arrows.
"""

from collections import defaultdict
from html import escape
from typing import Any

from ..tracing.data import NO_DATA, Data, Ref, Thing
from ..tracing.heap import MOST_ITEMS, MOST_OBJECTS
from ..tracing.trace import Trace
from ..tracing.values import Brief, text_of
from ..words import count
from .links import Links

_SAMPLES = 100
_MOST_TINTS = 6
_EMPTY = {"0", "False", "None", "' '", "'.'", "''"}  # These are left untinted.
_LONGEST_TEXT, _MOST_PRINTED = 60, 100_000  # characters
_ROW, _TALLEST = 1.55, 15.5  # em


class DataPane:
    def __init__(self, trace: Trace) -> None:
        self._trace, self._run = trace, trace.recording.run
        samples = self._run.heap.samples(_SAMPLES)
        self._links = Links(samples)
        self._tints = _tints(samples)
        self.has_data = any(data.things for data in samples) or any(
            _is_left_out(name, value, NO_DATA)
            for step in range(0, len(trace), len(trace) // 10 + 1)
            for name, value in self._run.steps[step].values.items()
        )
        self._advice = "" if trace.maze else trace.recording.note
        self.is_empty = not (self.has_data or self._run.output.strip() or self._advice)
        # The pane keeps one height, so that nothing moves as the player plays.
        printed = min(self._run.output.count("\n"), 7) * 1.3
        tallest = max(printed, *(self._height(data) for data in samples))
        self.height = min(tallest, _TALLEST) + 4.2

    def html(self, step: int, since: int | None = None) -> str:
        """What has changed `since` that other step is lit."""
        data, note = self._data_at(step)
        before = data if since is None else self._data_at(since)[0]
        figures = []
        things = {n: ref for n, ref in data.variables.items() if data.thing(ref)}
        # Oldest first, so that a list stays in its place when it gets another name.
        for name in sorted(things, key=things.__getitem__):
            if things[name] not in self._links.linked(data):
                painter = _Painter(data, before, self._tints.get(name, {}))
                figures.append(_figure(name, painter.draw(things[name])))
        figures.append(self._links.svg(data, before))
        for name, value in self._run.steps[step].values.items():
            if _is_left_out(name, value, data):
                size = count(value.size, "item") if value.is_container else "large"
                figures.append(_figure(f"{name} ({size})", escape(text_of(value))))
                note = note or f"only the ends of what has over {MOST_ITEMS:,} items"
        if self._links.is_cut(data):
            note = f"only the nearest {MOST_OBJECTS} objects"
        if not note and any(' ml-new"' in figure for figure in figures):
            note = "yellow: changed since the last step that you saw"
        variables = self._trace.variables(step).items()
        spoken = "; ".join(f"{name} = {text}" for name, text in variables)
        picture = ""
        if self.has_data:
            picture = (
                f'<div class="ml-pane"><div class="ml-title">Data <i>{note}</i></div>'
                f'<div class="ml-figures" tabindex="0" role="img" aria-label="'
                f'{escape(spoken)}">{"".join(figures)}</div></div>'
            )
        return (
            f'<div class="ml-data" style="--high:{self.height:.1f}em">'
            f"{picture}{self._printed(step)}</div>"
            f'<div class="ml-advice">{escape(self._advice)}</div>'
        )

    def _data_at(self, step: int) -> tuple[Data, str]:
        heap = self._run.heap
        if heap.until is not None and step >= heap.until:
            return heap.at(step), "in so long a run, only the ends of each list"
        data = heap.at(step)
        in_the_program = self._trace.recording.frame_at(step).function.is_program
        if in_the_program and not data.things and step > 0:
            if (left := heap.at(step - 1)).things:  # No name holds the result.
                return left, "as the last call left it"
        return data, ""

    def _printed(self, step: int) -> str:
        if not self._run.output.strip():
            return ""
        text = self._run.output[: self._run.steps[step].printed]
        note = ""
        if len(text) > _MOST_PRINTED or len(text) < self._run.steps[step].printed:
            text, note = text[:_MOST_PRINTED], f"the first {_MOST_PRINTED:,} characters"
        # An exported page stores each block once, however many steps show it.
        lines = text.splitlines(keepends=True)
        blocks = ("".join(lines[n : n + 50]) for n in range(0, len(lines), 50))
        html = "".join(f"<div>{escape(block)}</div>" for block in blocks)
        return (
            '<div class="ml-pane ml-printed">'
            f'<div class="ml-title">Printed <i>{note}</i></div>'
            f'<div class="ml-paper" tabindex="0"><div>{html}</div></div></div>'
        )

    def _height(self, data: Data) -> float:
        heights = [_rows_in(data, value) * _ROW for value in data.variables.values()]
        lists = sum(bool(data.thing(value)) for value in data.variables.values())
        return max([self._links.height(data), lists // 2 * 4.4, *heights])


def _is_left_out(name: str, value: Any, data: Data) -> bool:
    if type(value) is not Brief or name in data.variables or "." in name:
        return False
    return value.is_container or value.kind in ("grid", "array")


def _figure(name: str, html: str) -> str:
    return f"<figure><figcaption>{escape(name)}</figcaption>{html}</figure>"


def _table_of(data: Data, value: Any) -> list[tuple[Any, ...]] | None:
    """The rows, if this is a list of lists of plain values, or of equal strings."""
    thing = data.thing(value)
    if not thing or thing.kind not in ("list", "tuple") or not thing.items:
        return None
    if all(type(item) is str for item in thing.items):
        widths = {len(item) for item in thing.items}
        is_block = len(thing.items) > 1 and len(widths) == 1 and min(widths) > 2
        if is_block and len(set("".join(thing.items))) <= _MOST_TINTS:
            return [tuple(item) for item in thing.items]
    rows = [data.thing(item) for item in thing.items]
    if not all(row and row.kind in ("list", "tuple") for row in rows):
        return None
    table = [row.items for row in rows if row]
    return None if any(Ref in map(type, row) for row in table) else table


def _rows_in(data: Data, value: Any, depth: int = 2) -> int:
    """About how many rows of boxes its picture needs."""
    thing = data.thing(value)
    if table := _table_of(data, value):
        return len(table) + 1
    if thing and thing.keys and depth:
        return sum(_rows_in(data, item, depth - 1) for item in thing.items)
    return 2 * (len(thing.items) // 25 + 1) if thing else 1


def _tints(samples: list[Data]) -> dict[str, dict[str, int]]:
    """For each variable, the tint of each value in its tables, if they hold few."""
    texts: dict[str, set[str]] = defaultdict(set)
    for data in samples:
        for name, value in data.variables.items():
            thing = data.thing(value)
            inner = thing.items if thing and thing.kind == "object" else ()
            for table in filter(None, (_table_of(data, v) for v in [value, *inner])):
                texts[name] |= {repr(item) for row in table for item in row}
    return {
        name: {text: n for n, text in enumerate(sorted(found - _EMPTY))}
        for name, found in texts.items()
        if len(found) <= _MOST_TINTS
    }


class _Painter:
    """Draws one variable. An item is lit if it is not what it was `before`."""

    def __init__(self, data: Data, before: Data, tints: dict[str, int]) -> None:
        self._data, self._before, self._tints = data, before, tints
        self._drawn: set[Ref] = set()

    def draw(self, value: Any, depth: int = 3) -> str:
        thing = self._data.thing(value)
        if not thing or not thing.items or not depth or value in self._drawn:
            return self._text(value)
        if thing.kind == "object" and self._drawn:
            return self._text(value)
        self._drawn.add(value)
        if table := _table_of(self._data, value):
            return self._table(value, table)
        old = self._before.thing(value) or thing
        if thing.kind in ("dict", "object"):
            return self._pairs(thing, old, depth)
        boxes = []
        for index, item in enumerate(thing.items):
            if thing.kind in ("set", "frozenset"):
                label, is_new = "", item not in old.items
            else:
                label, is_new = str(index), _differs(item, old.items, index)
            box = _box("span", self.draw(item, depth - 1), is_new)
            boxes.append(f"<span>{box}<small>{label}</small></span>")
        if len(old.items) > len(thing.items) and thing.kind == "list":
            boxes.append('<span><span class="ml-gone"></span></span>')
        return f'<div class="ml-boxes">{"".join(boxes)}</div>'

    def _text(self, value: Any) -> str:
        text = self._data.text(value)
        return escape(
            text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"
        )

    def _pairs(self, thing: Thing, old: Thing, depth: int) -> str:
        was = dict(zip(map(repr, old.keys), map(repr, old.items), strict=True))
        rows = []
        for key, item in zip(thing.keys, thing.items, strict=True):
            label = escape(key) if thing.kind == "object" else self._text(key)
            is_new = was.get(repr(key)) != repr(item)
            box = _box("span", self.draw(item, depth - 1), is_new)
            rows.append(f"<div><b>{label}</b>{box}</div>")
        return f'<div class="ml-pairs">{"".join(rows)}</div>'

    def _table(self, value: Ref, table: list[tuple[Any, ...]]) -> str:
        old = table
        if self._before.thing(value):
            old = _table_of(self._before, value) or []
        width = max(map(len, table))
        rows = ["<th></th>" + "".join(f"<th>{col}</th>" for col in range(width))]
        for r, row in enumerate(table):
            cells = [f"<th>{r}</th>"]
            for c, item in enumerate(row):
                is_new = r >= len(old) or _differs(item, old[r], c)
                # In a table, a letter needs no quotes.
                is_letter = type(item) is str and len(item) == 1
                text = escape(item) if is_letter else self._text(item)
                cells.append(_box("td", text, is_new, self._tints.get(repr(item))))
            rows.append("".join(cells))
        scale = max(0.6, min(1, _TALLEST / _ROW / len(rows)))
        html = "".join(f"<tr>{row}</tr>" for row in rows)
        return f'<table style="font-size:{scale:.2f}em">{html}</table>'


def _differs(item: Any, old: tuple[Any, ...], index: int) -> bool:
    return index >= len(old) or repr(item) != repr(old[index])  # 0 is not False.


def _box(tag: str, html: str, lit: bool, tint: int | None = None) -> str:
    classes = ["ml-box"]
    if lit:
        classes.append("ml-new")
    if tint is not None:
        classes.append(f"ml-tint{tint}")
    return f'<{tag} class="{" ".join(classes)}">{html}</{tag}>'
