"""Look into a program's values without running any of its methods.

Even `len(x)`, `x == y` and `isinstance(x, list)` can run the program's own code.
So we ask only `type(x)`, and call the methods of the built-in class directly.
"""

import functools
import os
import site
import sys
import sysconfig
from collections import deque
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from types import MemberDescriptorType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

PACKAGE = f"{Path(__file__).parents[1]}{os.sep}"
LIBRARIES = (
    "<frozen",
    PACKAGE,
    sysconfig.get_path("stdlib"),
    site.getusersitepackages(),
    *(folder for folder in site.getsitepackages() if folder != sys.prefix),
)
CONTAINERS = (list, tuple, deque, set, frozenset, dict)
_BASES = (*CONTAINERS, np.ndarray, np.generic, Enum, str, int, float, ModuleType)
_WRITTEN_IN_PYTHON = 1 << 9  # One of a class's flags.
_remembered: Any = functools.lru_cache(maxsize=500)


@_remembered
def base_of(kind: type) -> Any:
    """The built-in class that this one is, or extends. If there is none, `object`."""
    return next((base for base in _BASES if issubclass(kind, base)), object)


def size_of(container: Any) -> int:
    return base_of(type(container)).__len__(container)


def items_of(container: Any) -> Iterator[Any]:
    """For a dict, these are its keys."""
    return base_of(type(container)).__iter__(container)


def pairs_in(container: Any) -> list[tuple[int, int]]:
    """Its items, if each is two whole numbers."""
    pairs = []
    for item in items_of(container):
        if base_of(type(item)) not in (list, tuple) or size_of(item) != 2:
            return []
        first, second = items_of(item)
        if not type(first) is type(second) is int:
            return []
        pairs.append((first, second))
    return pairs


def attributes(value: Any) -> dict[str, Any]:
    """The attributes that are stored in an object."""
    try:
        return object.__getattribute__(value, "__dict__")
    except AttributeError:
        pass
    found = {}
    for kind in type(value).__mro__:
        for name in vars(kind).get("__slots__", ()):
            slot = vars(kind).get(name)
            try:
                if type(slot) is MemberDescriptorType:
                    found[name] = slot.__get__(value)
            except AttributeError:
                pass  # It has not been set yet.
    return found


@_remembered
def is_own_class(kind: type) -> bool:
    """Did the program define this class, and not Python or a library?"""
    if kind is SimpleNamespace:
        return True
    if not kind.__flags__ & _WRITTEN_IN_PYTHON:
        return False
    home = kind.__module__
    if home in ("__main__", "builtins") or home not in sys.modules:
        return True
    file = getattr(sys.modules[home], "__file__", None)
    return bool(file) and not str(file).startswith(LIBRARIES)
