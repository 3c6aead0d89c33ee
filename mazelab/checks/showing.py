"""A notebook shows only a cell's last value. Show a check's report wherever it is."""

import ast
import sys
from typing import Any

from .report import Report

_SHOW = f"__import__('importlib').import_module('{__name__}').show"


def show(value: Any) -> None:
    if isinstance(value, Report):
        sys.modules["IPython.display"].display(value)


class _ShowReports(ast.NodeTransformer):
    """Rewrites a line such as `check(solver)` as `show(check(solver))`."""

    def visit_Module(self, cell: ast.Module) -> ast.Module:
        for statement in cell.body:
            if statement is not cell.body[-1] or not isinstance(statement, ast.Expr):
                self.visit(statement)
        return cell

    def visit_FunctionDef(self, function: ast.FunctionDef) -> ast.FunctionDef:
        return function  # A function's insides stay as they were written.

    def visit_Expr(self, line: ast.Expr) -> ast.Expr:
        calls = (node.func for node in ast.walk(line) if isinstance(node, ast.Call))
        names = (getattr(call, "id", getattr(call, "attr", "")) for call in calls)
        if any(name.startswith("check") for name in names):
            line.value = ast.Call(ast.parse(_SHOW, mode="eval").body, [line.value], [])
            for node in ast.walk(line.value.func):
                ast.copy_location(node, line)
        return line


def begin_showing() -> None:
    if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
        shell.ast_transformers.append(_ShowReports())
