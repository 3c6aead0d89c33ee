"""A metronome in the kernel, so that no step waits for a round trip to the browser."""

import asyncio
from collections.abc import Callable

from .lifetime import cells_running


class Clock:
    """Ticks on the loop that runs the widgets' callbacks, so never during one.

    It runs down unless it is wound again, because a closed page sends no goodbye.
    """

    def __init__(self, tick: Callable[[], object], interval: Callable[[], float]):
        self._tick = tick
        self._interval = interval
        self._timer: asyncio.TimerHandle | None = None
        self._until = 0.0

    def wind(self, seconds: float) -> None:
        """Keep ticking for this many seconds from now."""
        self._until = asyncio.get_running_loop().time() + seconds
        if not self._timer:
            self._wait()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _wait(self) -> None:
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(self._interval(), self._ring)

    def _ring(self) -> None:
        self._timer = None
        if asyncio.get_running_loop().time() >= self._until:
            return
        # Set the next timer first, so that the tick's own time does not slow the pace.
        self._wait()
        # Some versions of JupyterLab run cells in another thread, beside this loop.
        if not cells_running:
            self._tick()
