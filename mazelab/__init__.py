"""Learn recursion by watching, predicting and writing maze solvers.

The names in `__all__` are the public interface. Each is loaded on first use, so
`import mazelab.solvers` does not wait for matplotlib or ipywidgets.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import examples as examples
    from . import solvers as solvers
    from .checking import check as check
    from .exercises import check_example as check_example
    from .exercises import check_function as check_function
    from .exercises import check_value as check_value
    from .exporting import export as export
    from .generating import generate as generate
    from .maze import Maze as Maze
    from .maze import MazeError as MazeError
    from .plotting import picture as picture
    from .plotting import plot as plot
    from .reading import load as load
    from .reading import parse as parse
    from .recorder import record as record
    from .report import Report as Report
    from .search import Solution as Solution
    from .search import solve as solve
    from .trace import Trace as Trace
    from .widgets.editor import editor as editor
    from .widgets.listing import listing as listing
    from .widgets.player import player as player
    from .widgets.question import question as question

_HOMES = {
    "Maze": "maze",
    "MazeError": "maze",
    "Report": "report",
    "Solution": "search",
    "Trace": "trace",
    "check": "checking",
    "check_example": "exercises",
    "check_function": "exercises",
    "check_value": "exercises",
    "editor": "widgets.editor",
    "examples": "examples",
    "export": "exporting",
    "generate": "generating",
    "listing": "widgets.listing",
    "load": "reading",
    "parse": "reading",
    "picture": "plotting",
    "player": "widgets.player",
    "plot": "plotting",
    "question": "widgets.question",
    "record": "recorder",
    "solve": "search",
    "solvers": "solvers",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'mazelab' has no attribute {name!r}")
    module = import_module(f".{_HOMES[name]}", __name__)
    return module if name == _HOMES[name] else getattr(module, name)


def __dir__() -> list[str]:
    return __all__
