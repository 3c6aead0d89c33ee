"""A program's data as it was at one step, and the same as text."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

_FORMS = {
    "list": "[{}]",
    "tuple": "({})",
    "set": "{{{}}}",
    "dict": "{{{}}}",
    "deque": "deque([{}])",
    "frozenset": "frozenset({{{}}})",
}


class Ref(int):
    """Stands for a container or an object. It keeps its number while it changes."""

    __slots__ = ()


class Text(str):
    """Stands for a value that we do not look into, and is written with no quotes."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)


class Thing(NamedTuple):
    """A container or an object. Each key and item is a plain value, or else a Ref."""

    kind: str  # A key of _FORMS, or "object"
    items: tuple[Any, ...]
    keys: tuple[Any, ...] = ()  # A dict's keys, or an object's field names.
    name: str = ""  # An object's class.


@dataclass(frozen=True, eq=False)
class Data:
    """Steps that change nothing share one of these."""

    variables: dict[str, Any]  # Those of the running call that we could follow.
    waiting: list[tuple[str, Ref]]  # The objects that waiting calls have names for.
    things: dict[Ref, Thing]  # Past the limit on objects, a Ref may be missing here.

    def thing(self, value: Any) -> Thing | None:
        return self.things.get(value) if type(value) is Ref else None

    @cached_property
    def texts(self) -> dict[str, str]:
        return {name: self.text(value) for name, value in self.variables.items()}

    @cached_property
    def is_whole(self) -> bool:
        """Is there nothing in it that we did not look into?"""
        items = (item for thing in self.things.values() for item in thing.items)
        return not any(
            type(item) is Text or (type(item) is Ref and item not in self.things)
            for item in items
        )

    @cached_property
    def fingerprint(self) -> int:
        """The same for the same data. Two objects are never the same as each other."""
        objects = [(r, t) for r, t in self.things.items() if t.kind == "object"]
        held = [self.text(ref) for ref, _ in objects]
        named = [
            v for v in self.variables.values() if type(v) is Ref and v in dict(objects)
        ]
        return hash(repr((self.texts, objects, held, named)))

    def text(self, value: Any, levels: int = 1, around: tuple[Ref, ...] = ()) -> str:
        """As repr writes it, with the fields of so many `levels` of objects.

        `around` holds the things that it lies inside.
        """
        if type(value) is not Ref:
            return repr(value)
        thing = self.things.get(value)
        if thing is None or len(around) > 40:
            return "..."
        if thing.kind == "object":
            if not levels or value in around:
                return f"{thing.name}(...)"
            levels -= 1
        elif value in around:
            return _FORMS[thing.kind].format("...")
        texts = [self.text(item, levels, (*around, value)) for item in thing.items]
        if thing.kind == "object":
            fields = map("{}={}".format, thing.keys, texts)
            return f"{thing.name}({', '.join(fields)})"
        if thing.kind == "dict":
            keys = [self.text(key, levels, (*around, value)) for key in thing.keys]
            texts = list(map("{}: {}".format, keys, texts))
        if not texts and thing.kind in ("set", "frozenset"):
            return f"{thing.kind}()"
        if len(texts) == 1 and thing.kind == "tuple":
            return f"({texts[0]},)"
        return _FORMS[thing.kind].format(", ".join(texts))

    def places(self, value: Any, depth: int = 2) -> dict[str, str]:
        """The text of each item, under the way to it, such as "[2][0]" or ".key"."""
        thing = self.thing(value)
        if thing is None or depth == 0 or thing.kind in ("set", "frozenset"):
            return {"": self.text(value)}
        if thing.kind == "object":
            ways, depth = [f".{key}" for key in thing.keys], 1
        else:
            keys = thing.keys or range(len(thing.items))
            ways = [f"[{self.text(key)}]" for key in keys]
        places = {}
        for way, item in zip(ways, thing.items, strict=True):
            for rest, text in self.places(item, depth - 1).items():
                places[way + rest] = text
        return places


NO_DATA = Data({}, [], {})
