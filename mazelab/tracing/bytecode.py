"""Facts about a function that only its bytecode gives.

Source text may be missing, and bytecode never is. But it changes with each Python,
so all that depends on it is in this file, and CI tries it on several versions.
"""

import dis
import functools
import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from types import CodeType, FrameType
from typing import Any, NamedTuple

# ("name", "grid"), ("const", 1), (".", owner, "x"), ("[]", owner, index), ("+", a, b),
# ("-", a, b) or (",", a, b). None stands for anything else.
Expression = Any

_LOADS_NAME = re.compile("LOAD_(FAST|DEREF|GLOBAL|NAME)(?!_AND_CLEAR)")
_LOADS_ATTRIBUTE = "LOAD_ATTR", "LOAD_METHOD"
_NOISE = {"RESUME", "NOP", "EXTENDED_ARG", "PRECALL", "KW_NAMES", "NOT_TAKEN"}
_MAY_STORE = re.compile("STORE_[SG]|ATTR|DELETE|FUNCTION|IMPORT|WITH|SPECIAL|SEND|=$")
_PASSES_ON = re.compile(
    r"((LOAD|BUILD)\w* )*\+=? (((LOAD|BUILD)\w*|[-+]) )*(CALL|BACK)|APPEND"
)


class Op(NamedTuple):
    name: str
    value: Any
    line: int


class Site(NamedTuple):
    """A place in the code such as grid[row][col], or grid[row, col]."""

    line: int
    grid: Expression
    row: Expression
    col: Expression
    stores: bool


@functools.lru_cache(maxsize=256)
def ops(code: CodeType) -> list[Op]:
    """The instructions, spelled the same way in every version, as far as we need."""
    found = []
    for op in dis.get_instructions(code):
        line = (op.positions and op.positions.lineno) or 0
        if op.opname.count("FAST") == 2:  # Two instructions in one.
            names = re.findall("(?:LOAD|STORE)_FAST", op.opname)
            found += [Op(*pair, line) for pair in zip(names, op.argval, strict=True)]
        elif op.opname in ("BINARY_OP", "BINARY_SUBSCR"):
            found.append(Op(op.argrepr or "[]", None, line))
        elif op.opname in ("LOAD_SMALL_INT", "RETURN_CONST", "LOAD_COMMON_CONSTANT"):
            found.append(Op("LOAD_CONST", op.argval, line))
            if op.opname == "RETURN_CONST":
                found.append(Op("RETURN_VALUE", None, line))
        elif op.opname not in _NOISE:
            found.append(Op(op.opname.replace("METHOD", "ATTR"), op.argval, line))
    # From 3.13, handing a variable to an inner function looks like reading it.
    shared = code.co_cellvars + code.co_freevars
    return [
        op._replace(name="LOAD_CLOSURE")
        if op.name.startswith("LOAD_FAST") and op.value in shared
        else op
        for op in found
    ]


def all_ops(code: CodeType) -> Iterator[Op]:
    """Those of a function, and of the functions and comprehensions inside it."""
    yield from ops(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from all_ops(inner)


def reads(code: CodeType, name: str) -> bool:
    """Does it use this variable, or an attribute of this name?"""
    return any(
        op.value == name
        for op in all_ops(code)
        if _LOADS_NAME.match(op.name) or op.name == "LOAD_ATTR"
    )


@functools.lru_cache(maxsize=256)
def outer_names(code: CodeType) -> tuple[list[str], list[str]]:
    """The global names that it uses, and the attributes of `self`."""
    names, attributes, before = {}, {}, None
    own = {op.value for op in ops(code) if op.name.endswith("_NAME")}  # Not a class's.
    for op in all_ops(code):
        if op.name.endswith("_GLOBAL") or (
            op.name.endswith("_NAME") and op.value in own
        ):
            names[op.value] = True
        elif op.name.endswith("_ATTR") and before == "self":
            attributes[op.value] = True
        before = op.value if _LOADS_NAME.match(op.name) else None
    return list(names), list(attributes)


def sites(code: CodeType) -> Iterator[Site]:
    """Follow the instructions, with expressions on the stack in place of values."""
    stack: list[Expression] = []
    for name, value, line in ops(code):
        left = stack[-2] if len(stack) >= 2 else None
        right = stack[-1] if stack else None
        if _LOADS_NAME.match(name):
            stack.append(("name", value))
        elif name == "LOAD_CONST":
            stack.append(("const", value))
        elif name == "LOAD_ATTR":
            stack[-1:] = [(".", right, value)]
        elif name in ("+", "-") or (name, value) == ("BUILD_TUPLE", 2):
            stack[-2:] = [(name if value is None else ",", left, right)]
        elif name in ("[]", "STORE_SUBSCR"):
            match left, right:
                case _, ("const", _) | None:
                    pass
                case (("[]", grid, row), col) | (grid, (",", row, col)):
                    yield Site(line, grid, row, col, name != "[]")
                case grid, _:  # A NumPy array takes a whole cell as its index.
                    row, col = (("[]", right, ("const", n)) for n in (0, 1))
                    yield Site(line, grid, row, col, name != "[]")
            stack[-2:] = [("[]", left, right)]
        else:
            stack.clear()


def is_empty(code: CodeType) -> bool:
    """Is its body only `...`, `pass`, a docstring or a bare `return`?"""
    idle = [("LOAD_CONST", None), ("LOAD_CONST", ...), ("RETURN_VALUE", None)]
    return all(op[:2] in idle or op.name == "COPY_FREE_VARS" for op in ops(code))


def dropped_calls(code: CodeType) -> Iterator[tuple[int, str]]:
    """The line and the function's name, for each call that is a whole statement."""
    loaded = {}  # A call begins at the same place as the name of its function.
    listed = (op for op in dis.get_instructions(code) if op.opname not in _NOISE)
    for op, following in pairwise(listed):
        if op.positions and op.positions.lineno:
            place = op.positions.lineno, op.positions.col_offset
            if _LOADS_NAME.match(op.opname) or op.opname in _LOADS_ATTRIBUTE:
                loaded[place] = op.argval
            elif op.opname.startswith("CALL") and following.opname == "POP_TOP":
                yield place[0], loaded.get(place, "")


def calls_itself(code: CodeType) -> bool:
    """Does it, or a function inside it, use its own name?"""
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return reads(code, code.co_name) or any(map(calls_itself, inner))


def only_passes_on(code: CodeType, name: str) -> bool:
    """Is this a tally, like `depth + 1` or `path + [cell]`, that nothing ever tests?"""
    words, starts = [], []
    for op in all_ops(code):
        if op.name.startswith("STORE") and op.value == name:
            words.append("BACK")
        else:
            words.append("APPEND" if op[:2] == ("LOAD_ATTR", "append") else op.name)
        if _LOADS_NAME.match(op.name) and op.value == name:
            starts.append(len(words))
    uses = [" ".join(words[start : start + 20]) for start in starts]
    return bool(uses) and all(map(_PASSES_ON.match, uses))


def only_hands_to(code: CodeType, name: str, takers: set[str]) -> bool:
    """Is this variable used, if at all, only as the first argument of these?"""
    used = [Op("", "", 0), *(op for op in all_ops(code) if op.name != "PUSH_NULL")]
    return all(
        str(before.value) in takers and after.name != "LOAD_ATTR"
        for before, op, after in zip(used, used[1:], used[2:], strict=False)
        if _LOADS_NAME.match(op.name) and op.value == name
    )


def first_loop_line(code: CodeType) -> float:
    return min((op.line for op in ops(code) if op.name == "FOR_ITER"), default=math.inf)


def list_loops(code: CodeType) -> Iterator[tuple[str, int, int]]:
    """For each `for ... in name:`, the name, its line, and its body's first line."""
    listed = ops(code)
    for n, (load, op) in enumerate(pairwise(listed)):
        if _LOADS_NAME.match(load.name) and op.name == "GET_ITER":
            body = next((each.line for each in listed[n:] if each.line > op.line), 0)
            yield load.value, op.line, body


def is_set_from(code: CodeType, target: str, source: str) -> bool:
    """Is there a line like `target = source`?"""
    stores = {op.line for op in ops(code) if op.value == target and "STORE" in op.name}
    loads = (op for op in ops(code) if _LOADS_NAME.match(op.name))
    return any(op.value == source and op.line in stores for op in loads)


@functools.lru_cache(maxsize=256)
def stores_into(code: CodeType, name: str) -> bool:
    return any(site.stores and site.grid == ("name", name) for site in sites(code))


def changes(code: CodeType, name: str) -> bool:
    """Does it assign to this global or attribute, or add to this container?"""
    for op, following in pairwise(all_ops(code)):
        if op.value == name and op.name in ("STORE_GLOBAL", "STORE_ATTR"):
            return True
        if op.value == name and following.value in ("append", "add", "extend"):
            return True
    return stores_into(code, name)


def changes_objects(code: CodeType) -> bool:
    return any(op.name in ("STORE_ATTR", "STORE_SUBSCR") for op in all_ops(code))


def catches_overflow(code: CodeType) -> bool:
    """Would one of its `except` clauses catch a RecursionError?"""
    caught = {"RecursionError", "RuntimeError", "Exception", "BaseException"}
    bare = "PUSH_EXC_INFO POP_TOP" in " ".join(op.name for op in ops(code))
    return bare or bool(caught & set(code.co_names) and code.co_exceptiontable)


def spins(code: CodeType) -> bool:
    """Does it jump on the spot, like `while True: pass`? No line event shows that."""
    return bytes([dis.opmap["JUMP_BACKWARD"], 1]) in code.co_code


def quiet_lines(code: CodeType, harmless: set[str]) -> set[int]:
    """The lines that store into no container, and call only these global functions."""
    unknown_calls: Counter[int] = Counter()
    loud = set()
    for name, value, line in ops(code):
        if name.startswith("CALL"):
            unknown_calls[line] += 1
        elif name == "LOAD_GLOBAL" and value in harmless:
            unknown_calls[line] -= 1
        elif _MAY_STORE.search(name):
            loud.add(line)
    return {op.line for op in ops(code) if unknown_calls[op.line] == 0} - loud


def has_begun(frame: FrameType) -> bool:
    """Has this generator been asked for a value?"""
    before = frame.f_code.co_code[: frame.f_lasti + 1 : 2]
    return dis.opmap["RESUME"] in before


def is_pausing(frame: FrameType) -> bool:
    """Python reports a generator's `yield` as a return. Is this one of those?"""
    return not dis.opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN")
