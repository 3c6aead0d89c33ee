"""Learn recursion by watching, predicting and writing maze solvers.

The names in `__all__` are the public interface. Each is loaded on first use, so
`import mazelab.solvers` does not wait for matplotlib or ipywidgets.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import examples as examples
    from . import solvers as solvers
    from .checks.function import check_function as check_function
    from .checks.progress import progress as progress
    from .checks.report import Report as Report
    from .checks.solver import check as check
    from .checks.values import check_example as check_example
    from .checks.values import check_value as check_value
    from .maze import Maze as Maze
    from .maze import MazeError as MazeError
    from .mazes.formats import load as load
    from .mazes.formats import parse as parse
    from .mazes.generator import generate as generate
    from .mazes.pathfinding import Solution as Solution
    from .mazes.pathfinding import solve as solve
    from .plotting import picture as picture
    from .plotting import plot as plot
    from .tracing.recorder import record as record
    from .tracing.recorder import watch as watch
    from .tracing.trace import Trace as Trace
    from .views.exporters import export as export
    from .views.worksheets import worksheets as worksheets
    from .widgets.editor import editor as editor
    from .widgets.listing import listing as listing
    from .widgets.player import player as player
    from .widgets.question import question as question

__version__ = "0.2.0"

# The module that each public name is loaded from.
_HOMES = {
    "Maze": "maze",
    "MazeError": "maze",
    "Report": "checks.report",
    "Solution": "mazes.pathfinding",
    "Trace": "tracing.trace",
    "check": "checks.solver",
    "check_example": "checks.values",
    "check_function": "checks.function",
    "check_value": "checks.values",
    "editor": "widgets.editor",
    "examples": "examples",
    "export": "views.exporters",
    "generate": "mazes.generator",
    "listing": "widgets.listing",
    "load": "mazes.formats",
    "parse": "mazes.formats",
    "picture": "plotting",
    "player": "widgets.player",
    "plot": "plotting",
    "progress": "checks.progress",
    "question": "widgets.question",
    "record": "tracing.recorder",
    "solve": "mazes.pathfinding",
    "solvers": "solvers",
    "watch": "tracing.recorder",
    "worksheets": "views.worksheets",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'mazelab' has no attribute {name!r}")
    module = import_module(f".{_HOMES[name]}", __name__)
    return module if name == _HOMES[name] else getattr(module, name)


def load_ipython_extension(shell: Any) -> None:
    """What `%load_ext mazelab` runs."""
    from .widgets.magic import register

    register(shell)


def __dir__() -> list[str]:
    return __all__
