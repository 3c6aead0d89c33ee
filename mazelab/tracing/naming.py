"""Write a call in few letters, so that it can be told from the calls around it."""

from typing import Any

from .data import Data
from .raw import Frame, Run
from .values import GRID, Brief, Values, text_of

_SHORT = 12  # An argument of up to this many letters is never shortened.


def arguments(run: Run, call: Any) -> Values:
    """Those of a Call or a Frame, as they were when it began."""
    values = run.steps[call.first].values
    return {name: values[name] for name in call.function.parameters if name in values}


def argument_texts(run: Run, frame: Frame, room: int) -> dict[str, str]:
    """If they take more than `room` letters, the longest show only what differs."""
    data, given = run.heap.at(frame.first), arguments(run, frame)
    texts = {name: _whole(data, name, value) for name, value in given.items()}
    texts.pop("self", None)
    if frame.function.takes_keywords and frame.function.parameters[-1] in texts:
        name = frame.function.parameters[-1]
        texts[name] = _keywords(data, name) if name in data.variables else "**…"
        if not texts[name]:
            del texts[name]
    caller = _caller(run, frame)
    before = run.heap.at(caller.first) if caller else None
    for name in sorted(texts, key=lambda name: -len(texts[name])):
        is_long = len(texts[name]) > _SHORT and type(given[name]) is Brief
        if is_long and len(", ".join(texts.values())) > room:
            texts[name] = _in_short(data, before, name, given[name])
    if caller and before and _are_alike(given, arguments(run, caller), data, before):
        # The arguments are its caller's, so only a change in the data sets it apart.
        for name in data.variables:
            was_cut = name not in texts or texts[name] != data.texts[name]
            if was_cut and (change := _change(data, before, name)):
                texts[name] = change
                break
    return texts


def _whole(data: Data, name: str, snapshot: Any) -> str:
    thing = data.thing(data.variables.get(name))
    if thing and thing.kind != "object":
        return data.texts[name]
    text = text_of(snapshot, 6)
    if thing and type(snapshot) is Brief and snapshot.size and not text.endswith("…)"):
        return f"{text[:-1]}, …)"  # The object leads to more than its snapshot holds.
    return text


def _keywords(data: Data, name: str) -> str:
    thing = data.things[data.variables[name]]
    pairs = zip(thing.keys, thing.items, strict=True)
    return ", ".join(f"{key}={data.text(item)}" for key, item in pairs)


def _caller(run: Run, frame: Frame) -> Frame | None:
    """The nearest waiting call of the same function."""
    for depth, number in enumerate(run.frames.stack(frame.parent)):
        if run.frames.functions[number] is frame.function:
            return run.frames[number]
        if depth > 8:
            break
    return None


def _in_short(data: Data, before: Data | None, name: str, snapshot: Brief) -> str:
    thing = data.thing(data.variables.get(name))
    if thing is None:
        return "…" if snapshot == GRID else text_of(snapshot, 3)
    if before and before.variables.get(name) == data.variables[name]:
        if thing.kind != "object":
            return "…"  # It is the very one that its caller has.
    keys = thing.keys or range(len(thing.items))
    plain = [
        (k, v) for k, v in zip(keys, thing.items, strict=True) if not data.thing(v)
    ]
    if thing.kind == "object":
        return f"{thing.name}({data.text(plain[0][1]) if plain else '…'})"
    if thing.kind == "dict" and plain:
        old = before.places(before.variables.get(name), 1) if before else {}
        new = [(k, v) for k, v in plain if old.get(f"[{k!r}]") != data.text(v)]
        key, value = (new or plain)[0]
        return f"{{{data.text(key)}: {data.text(value)}, …}}"
    if thing.kind in ("list", "tuple") and len(plain) == len(thing.items) > 2:
        return text_of(snapshot, 4)
    return "…"


def _are_alike(given: Values, other: Values, data: Data, before: Data) -> bool:
    """Do two calls differ at most in what their large arguments hold?"""
    for name, value in given.items():
        thing = data.thing(data.variables.get(name))
        if thing and thing.kind in ("object", "dict"):
            if data.variables[name] != before.variables.get(name):
                return False
        elif type(value) is not Brief and value != other.get(name):
            return False
    return True


def _change(data: Data, before: Data, name: str) -> str:
    """Such as board[2][0]=5, if only one or two items differ from before."""
    old = before.places(before.variables.get(name))
    new = data.places(data.variables[name])
    changed = [place for place in new if place and new[place] != old.get(place)]
    if not 1 <= len(changed) <= 2:
        return ""
    return f"{name}{changed[0]}={new[changed[0]]}"
