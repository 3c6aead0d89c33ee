"""Small changes to right code, of the kinds that slip in while typing it.

    for mutant in mutants(source, "solver", count=20):
        solver = mutant.load()

Some mutants are still right, and some never end. Deciding which is the caller's job.
"""

import ast
import copy
import inspect
import linecache
import random
import sys
import textwrap
from dataclasses import dataclass

SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Eq: [ast.NotEq, ast.GtE],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
TWINS = "r c, row col, dr dc, nr nc, x y, rows cols, down right, start goal, "
TWINS += "start cell, start stop, any all, min max, UP DOWN, LEFT RIGHT"


@dataclass(frozen=True)
class Mutant:
    change: str  # Such as "line 3: r < rows -> r <= rows".
    source: str
    name: str
    namespace: dict

    def load(self):
        """A fresh copy of the changed function. Its recursive calls reach that copy."""
        file, names = f"<mutant {hash(self.source)}>", dict(self.namespace)
        linecache.cache[file] = 0, None, self.source.splitlines(True), file
        exec(compile(self.source, file, "exec"), names)
        return names[self.name]


def mutants(code, name=None, namespace=None, *, count=None, seed=0):
    """Each single change to `code`, or a seeded sample of `count` of them.

    `code` is a function, or source that defines `name` and can see `namespace`.
    """
    if callable(code):
        name, namespace = code.__name__, code.__globals__
        code = textwrap.dedent(inspect.getsource(code))
    tree = ast.parse(code)
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    found = {ast.unparse(tree): None}
    for old in list(_parts(tree)):
        for new in _changes(old, names):
            source = ast.unparse(copy.deepcopy(tree, {id(old): new}))
            change = f"line {old.lineno}: {_heading(old)} -> {_heading(new)}"
            found.setdefault(source, Mutant(change, source, name, namespace or {}))
    every = list(found.values())[1:]
    if count is None or count >= len(every):
        return every
    return random.Random(seed).sample(every, count)


class Runaway(BaseException):
    """The code that `limited` ran made too many moves."""


def limited(function, *arguments, lines=100_000):
    """Call a function that may never end, with no help from mazelab.

    It raises Runaway after so many lines. Catch RecursionError too.
    """

    def count(frame, event, arg):
        nonlocal lines
        lines -= 1
        if lines < 0:
            raise Runaway
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        return function(*arguments)
    finally:
        sys.settrace(before)


def _parts(node):
    """Every statement and expression, but for annotations and docstrings."""
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if not isinstance(child, ast.AST) or field in ("annotation", "returns"):
                continue
            if isinstance(child, ast.Expr) and isinstance(child.value, ast.Constant):
                continue
            if isinstance(child, ast.stmt | ast.expr):
                yield child
            yield from _parts(child)


def _changes(node, names):
    def but(**fields):
        changed = copy.copy(node)
        vars(changed).update(fields)
        return changed

    def without_one(items):
        return [items[:n] + items[n + 1 :] for n in range(len(items)) if items[1:]]

    if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
        return
    for op in SWAPS.get(type(getattr(node, "op", None)), []):
        yield but(op=op())
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(str(value)) if 1 < len(value) <= 4:
            yield from map(ast.Constant, without_one(value))
        case ast.Name(name):
            for twins in map(str.split, TWINS.split(",")):
                twin = twins[twins[0] == name]
                if name in twins and (twin in names or twins[0] in ("any", "min")):
                    yield but(id=twin)
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.BinOp(left, _, right):
            yield from (left, right)
        case ast.BoolOp(_, values):
            for rest in without_one(values):
                yield but(values=rest) if rest[1:] else rest[0]
        case ast.Compare(left, ops, others):
            for n, old in enumerate(ops):
                for op in SWAPS[type(old)]:
                    yield but(ops=[*ops[:n], op(), *ops[n + 1 :]])
            if ops[1:]:
                yield ast.Compare(left, ops[:1], others[:1])
                yield ast.Compare(others[0], ops[1:], others[1:])
        case ast.Tuple([first, second]):
            yield but(elts=[second, first])
        case ast.Tuple(items) | ast.List(items):
            yield from (but(elts=rest) for rest in without_one(items))
        case ast.Call(args=arguments) if arguments[1:]:
            yield but(args=arguments[:-1])
            yield but(args=[*arguments[:-2], arguments[-1], arguments[-2]])
        case ast.Return(value) if value:
            yield ast.Expr(value)
        case ast.If(test, body, []):
            yield ast.Pass()
            if isinstance(test, ast.Call) and isinstance(body[0], ast.Return):
                yield from (ast.Return(test), ast.Expr(test))
        case ast.While(test, body, _):
            yield ast.If(test, body, [])
        case ast.Continue():
            yield ast.Break()
        case ast.Expr() | ast.AugAssign() | ast.Assign([ast.Subscript()]):
            yield ast.Pass()


def _heading(node):
    return ast.unparse(node).splitlines()[0]
