"""What the tracer needs to know about a function: whose it is, and what it can see."""

import inspect
import linecache
from types import FrameType, FunctionType
from typing import Any

from .. import solvers
from . import bytecode
from .inspecting import LIBRARIES, attributes
from .laps import is_predictable
from .lookups import Sites, sites_by_line, sites_of_a_helper
from .raw import Function

_HELPERS = {"neighbors", "is_open", "roll"}
_COMPREHENSIONS = {"<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>"}
_EXITS = {"Quitter.__call__", "ExitAutocall.__call__", "ZMQExitAutocall.__call__"}


class Scope:
    """It is worked out once, when the function is first called."""

    def __init__(self, py_frame: FrameType, home: str, noted: bool) -> None:
        """The code in the file `home` is watched, even if that file is installed."""
        code = py_frame.f_code
        self.role, lines = _role(py_frame, home)
        self.function = Function(code, lines)
        self.active = 0  # How many of its calls are on the stack now.
        self.is_generator = bool(code.co_flags & inspect.CO_GENERATOR)
        is_own = self.role in ("watched", "comprehension")
        self.spins = is_own and bytecode.spins(code)  # It has a loop with no lines.
        self.sites: Sites = {}
        if noted and is_own:
            self.sites = sites_by_line(code)
        elif noted and self.role == "helper":
            self.sites = sites_of_a_helper(code)
        if self.role == "watched":
            self._find_names(py_frame)

    def _find_names(self, py_frame: FrameType) -> None:
        names, self.attributes = bytecode.outer_names(py_frame.f_code)
        names = [name for name in names if not name.startswith("__")]
        shared = py_frame.f_globals
        self.hidden_lines = self.function.hidden_lines
        self.quiet_lines: set[int] = set()  # After these, no container has changed.
        through_helpers = []
        if not self.function.is_program:  # A whole program may reuse a function's name.
            outer = {n: shared.get(n, py_frame.f_builtins.get(n, ...)) for n in names}
            seen = [*py_frame.f_locals.values(), *outer.values()]
            self.function.is_predictable = all(map(is_predictable, seen))
            harmless = {name for name in names if _is_harmless(outer[name])}
            self.quiet_lines = bytecode.quiet_lines(py_frame.f_code, harmless)
            if not self.hidden_lines:
                through_helpers = _used_by_helpers(names, shared)
            names = [name for name in names if not callable(outer[name])]
        self.globals = [name for name in names if not name.isupper()]
        # These are part of its data, but are not listed under its code.
        more = dict.fromkeys(names + through_helpers)
        self.more_globals = [name for name in more if name not in self.globals]

    def variables(self, py_frame: FrameType) -> Any:
        """Its locals, and the globals and attributes of `self` that it uses."""
        own, shared = py_frame.f_locals, py_frame.f_globals
        variables: Any = () if own is shared else own.items()
        if self.globals:
            outer = [(name, shared[name]) for name in self.globals if name in shared]
            variables = [*variables, *outer]
        if self.attributes:
            fields = attributes(own.get("self"))
            outer = [(f"self.{n}", fields[n]) for n in self.attributes if n in fields]
            variables = [*variables, *outer]
        return variables


def _role(py_frame: FrameType, home: str) -> tuple[str, list[str]]:
    """How to treat this function, and the lines of its file if it is the user's."""
    code = py_frame.f_code
    name, file = code.co_qualname, code.co_filename
    if name in _EXITS:
        return "exit", []
    if file == solvers.__file__ and name.partition(".")[0] in _HELPERS:
        return "helper", []
    if file not in (home, solvers.__file__) and file.startswith(LIBRARIES):
        return "library", []
    lines = linecache.getlines(file, py_frame.f_globals)
    if not lines and (code.co_name.startswith("__") or "_cls" in code.co_varnames):
        return "library", []  # A method that dataclass or namedtuple wrote.
    return "comprehension" if code.co_name in _COMPREHENSIONS else "watched", lines


def _is_harmless(value: Any) -> bool:
    """Does a call of this change nothing, except in steps that we see?"""
    if type(value) is FunctionType:
        file = value.__code__.co_filename
        return file == solvers.__file__ or not file.startswith(LIBRARIES)
    return any(value is each for each in (len, range, abs))


def _used_by_helpers(names: list[str], shared: dict[str, Any]) -> list[str]:
    """The global data that the functions among these names use, however far down."""
    found = list(names)
    for name in found:
        value = shared.get(name)
        if type(value) is FunctionType and value.__globals__ is shared:
            more, _ = bytecode.outer_names(value.__code__)
            found += [each for each in more if each not in found]
    return [name for name in found if name in shared and not callable(shared[name])]
