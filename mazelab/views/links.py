"""Objects that point at each other, as boxes and arrows. Lengths are in pixels of a
picture whose type is 10 high."""

import math
from collections import defaultdict
from html import escape
from typing import Any

from ..tracing.data import Data, Ref

Link = tuple[Ref, str, Ref]  # From, the name of the field, and to.
Places = dict[Ref, tuple[float, int]]  # A column and a row for each object.

_LETTER, _LINE, _EM = 6.1, 12, 8.5
_LONGEST = 22  # letters in a line of a box


class Links:
    """The layout is a chain, unless at some step an object branches."""

    def __init__(self, samples: list[Data]) -> None:
        self._fields: dict[str, set[str]] = defaultdict(set)  # That ever hold a link.
        self._classes: set[str] = set()
        self._is_tree = False
        for data in samples:
            links = _links_in(data)
            for here, field, there in links:
                self._fields[data.things[here].name].add(field.partition("[")[0])
                self._classes |= {data.things[here].name, data.things[there].name}
            self._is_tree = self._is_tree or _branches(data, links)
        longest = max(samples, key=lambda data: len(_links_in(data)))
        links = _links_in(longest)
        self._note_empty_fields(longest, links)
        # A chain reads from left to right, as it was when it was first complete.
        backward = sum(here > there for here, _, there in links)
        self._newest_first = 2 * backward > len(links)

    def _note_empty_fields(self, data: Data, links: list[Link]) -> None:
        """A tree that leans all to one side has a second field that is always None."""
        pairs = {(here, there) for here, _, there in links}
        if len(self._classes) != 1 or any(pair[::-1] in pairs for pair in pairs):
            return
        things = [data.things[ref] for ref in self.linked(data)]
        held = [dict(zip(thing.keys, thing.items, strict=True)) for thing in things]
        empty = {key for key in held[0] if all(f.get(key, 0) is None for f in held)}
        fields = self._fields[things[0].name]
        if len(fields | empty) == 2:
            fields |= empty
            self._is_tree = True

    def linked(self, data: Data) -> list[Ref]:
        """The objects that belong in this picture, oldest first."""
        things = data.things.items()
        return sorted(ref for ref, thing in things if thing.name in self._classes)

    def is_cut(self, data: Data) -> bool:
        items = (item for thing in data.things.values() for item in thing.items)
        return any(type(item) is Ref and item not in data.things for item in items)

    def height(self, data: Data) -> float:
        """In em."""
        if not (objects := self.linked(data)):
            return 0
        rows = 1 + max(row for _, row in self._places(data, objects).values())
        return (rows * (self._box(data, objects)[1] + 26) + 26) / _EM

    def svg(self, data: Data, before: Data) -> str:
        if not (objects := self.linked(data)):
            return ""
        width, height = box = self._box(data, objects)
        across = width * 0.62 + 8 if self._is_tree else width + 34
        centers = {
            ref: (col * across + width / 2 + 24, row * (height + 26) + height / 2 + 26)
            for ref, (col, row) in self._places(data, objects).items()
        }
        links, old_links = _links_in(data), set(_links_in(before))
        parts = []
        for link in links:
            here, field, there = link
            is_new = link not in old_links and here in before.things
            has_twin = any((a, b) == (there, here) for a, _, b in links)
            parts.append(
                _arrow(centers[here], centers[there], box, field, is_new, has_twin)
            )
        for ref in objects:
            lines = self._lines(data, ref)
            is_new = ref in before.things and lines != self._lines(before, ref)
            parts.append(_object(centers[ref], box, lines, _names(data, ref), is_new))
        wide = max(x for x, _ in centers.values()) + width / 2 + 30
        tall = max(y for _, y in centers.values()) + height / 2 + 24
        return (
            f'<svg class="ml-links" viewBox="0 0 {wide:.0f} {tall:.0f}" '
            f'style="--wide:{wide / _EM:.1f}em;--deep:{tall / _EM:.1f}em"'
            f' preserveAspectRatio="xMinYMin">'
            f"{''.join(parts)}</svg>"
        )

    def _lines(self, data: Data, ref: Ref) -> list[str]:
        """What is written in an object's box: the fields that are not arrows."""
        thing = data.things[ref]
        lines = [thing.name] if len(self._classes) > 1 else []
        for field, item in zip(thing.keys, thing.items, strict=True):
            is_cut_off = type(item) is Ref and item not in data.things
            if is_cut_off or field not in self._fields[thing.name]:
                lines.append(f"{field}={data.text(item)}")
            elif item is not None and not data.thing(item):
                lines.append(f"{field}={data.text(item)}")
        return [t if len(t) <= _LONGEST else t[: _LONGEST - 1] + "…" for t in lines]

    def _box(self, data: Data, objects: list[Ref]) -> tuple[float, float]:
        labels = [self._lines(data, ref) for ref in objects]
        letters = max((len(line) for lines in labels for line in lines), default=2)
        return letters * _LETTER + 8, max(1, *map(len, labels)) * _LINE + 5

    def _places(self, data: Data, objects: list[Ref]) -> Places:
        links = _links_in(data)
        if self._is_tree:
            return self._tree(data, objects, links)
        return _chain(data, objects[::-1] if self._newest_first else objects, links)

    def _tree(self, data: Data, objects: list[Ref], links: list[Link]) -> Places:
        """Each object hangs below the first one that leads to it."""
        places: Places = {}
        claimed: set[Ref] = set()
        free = 0.0  # The first free column.

        def place(ref: Ref, row: int) -> None:
            nonlocal free
            below = {}
            for here, field, there in links:
                if here == ref and there not in claimed:
                    claimed.add(there)
                    below[field] = there
            thing = data.things[ref]
            fields = [key for key in thing.keys if key in self._fields[thing.name]]
            if len(fields) in (2, 3) and set(below) <= set(fields[:2]):
                # The first of two fields goes to the left, and the second to the right.
                if fields[0] in below:
                    place(below[fields[0]], row + 1)
                places[ref], free = (free, row), free + 1
                if fields[1] in below:
                    place(below[fields[1]], row + 1)
            elif below:
                for child in below.values():
                    place(child, row + 1)
                columns = [places[child][0] for child in below.values()]
                places[ref] = (columns[0] + columns[-1]) / 2, row
            else:
                places[ref], free = (free, row), free + 1.6

        pointed_at = {there for _, _, there in links}
        for ref in sorted(objects, key=lambda ref: ref in pointed_at):  # Roots first.
            if ref not in claimed:
                claimed.add(ref)
                place(ref, 0)
                free += 1
        return places


def _links_in(data: Data) -> list[Link]:
    """A field may hold an object, or a container of them, such as `children`."""

    def is_object(value: Any) -> bool:
        thing = data.thing(value)
        return thing is not None and thing.kind == "object"

    links = []
    for ref, thing in data.things.items():
        if thing.kind != "object":
            continue
        for field, item in zip(thing.keys, thing.items, strict=True):
            if is_object(item):
                links.append((ref, field, item))
            elif inner := data.thing(item):
                for key, each in zip(inner.keys or range(999), inner.items):  # noqa: B905
                    if is_object(each):
                        links.append((ref, f"{field}[{data.text(key)}]", each))
    return links


def _neighbors(data: Data, links: list[Link]) -> dict[Ref, set[Ref]]:
    """The objects of the same class that each is joined to, in either direction."""
    near = defaultdict(set)
    for here, _, there in links:
        if here != there and data.things[here].name == data.things[there].name:
            near[here].add(there)
            near[there].add(here)
    return near


def _branches(data: Data, links: list[Link]) -> bool:
    fields = {field for _, field, _ in links}
    if any("[" in field for field in fields):
        return True
    near, pairs = _neighbors(data, links), {(here, there) for here, _, there in links}
    for here, others in near.items():
        onward = [t for t in others if (here, t) in pairs and (t, here) not in pairs]
        if len(onward) > 1 or (len(others) > 2 and len(fields) > 1):
            return True
    return False


def _chain(data: Data, objects: list[Ref], links: list[Link]) -> Places:
    """The direction of the arrows is ignored, so boxes stay put when they turn."""
    near = _neighbors(data, links)
    places: Places = {}
    for ref in sorted(objects, key=lambda ref: len(near[ref]) > 1):  # Ends first.
        while ref not in places:
            places[ref] = len(places), 0
            ref = min(near[ref] - places.keys(), key=objects.index, default=ref)
    return places


def _names(data: Data, ref: Ref) -> tuple[str, str]:
    """The names that the running call has for this object, and those of the others."""
    own = [
        n for n, value in data.variables.items() if type(value) is Ref and value == ref
    ]
    others = dict.fromkeys(
        n for n, held in data.waiting if held == ref and n not in own
    )
    return ", ".join(own), ", ".join(others)


def _object(
    center: tuple[float, float],
    box: tuple[float, float],
    lines: list[str],
    names: tuple[str, str],
    is_new: bool,
) -> str:
    (width, height), (own, others) = box, names
    classes = "ml-held" if own else ""
    if is_new:
        classes += " ml-new"
    texts = [
        f'<text x="{width / 2:.1f}" y="{_LINE * n}">{escape(line)}</text>'
        for n, line in enumerate(lines, 1)
    ]
    return (
        f'<g class="{classes}" transform="translate({center[0] - width / 2:.1f} '
        f'{center[1] - height / 2:.1f})">'
        f'<rect width="{width:.1f}" height="{height}" rx="3"/>{"".join(texts)}'
        f'<text class="ml-names" x="{width / 2:.1f}" y="-4">'
        f"<tspan>{escape(own)}</tspan> {escape(others)}</text></g>"
    )


def _arrow(
    start: tuple[float, float],
    end: tuple[float, float],
    box: tuple[float, float],
    field: str,
    is_new: bool,
    has_twin: bool,
) -> str:
    """An arrow goes straight to a box beside or below. Any other one curves."""
    (x1, y1), (x2, y2), (width, height) = start, end, box
    side = math.copysign(1, x2 - x1)
    if y1 == y2 and 0 < abs(x2 - x1) < width + 35:
        shift = -4 * side if has_twin else 0
        x1, x2 = x1 + side * width / 2, x2 - side * width / 2
        y1 = y2 = y1 + shift
        bend = label = (x1 + x2) / 2, y1
        label = label[0], y1 + (9 if shift > 0 else -3)
    elif y2 > y1:
        x1, x2 = (
            x1 + side * min(abs(x2 - x1), width / 4),
            x2 - side * min(abs(x2 - x1), width / 3),
        )
        y1, y2 = y1 + height / 2, y2 - height / 2
        bend = (x1 + x2) / 2, (y1 + y2) / 2
        label = x1 + (x2 - x1) * 0.3 + side * 12, y1 + 9
    else:
        x1, x2, y1, y2 = x1 - 6, x2 + 6, y1 + height / 2, y2 + height / 2
        bend = (x1 + x2) / 2, max(y1, y2) + 26
        label = bend[0], max(y1, y2) + 21
    angle = math.degrees(math.atan2(y2 - bend[1], x2 - bend[0]))
    text = field[field.find("[") :] if "[" in field else field
    return (
        f'<g class="ml-arrow{" ml-new" if is_new else ""}">'
        f'<path d="M{x1:.1f} {y1:.1f}Q{bend[0]:.1f} {bend[1]:.1f} {x2:.1f} {y2:.1f}"/>'
        f'<polygon points="0,0 -6,-2.6 -6,2.6" '
        f'transform="translate({x2:.1f} {y2:.1f}) rotate({angle:.0f})"/>'
        f'<text x="{label[0]:.1f}" y="{label[1]:.1f}">{escape(text[:8])}</text></g>'
    )
