"""A metronome in the kernel, so that no step waits for a round trip to the browser."""

import asyncio
from collections.abc import Callable

from .lifetime import cells_running


class Clock:
    """Ticks on the loop that runs the widgets' callbacks, so never during one.

    It runs down unless it is wound again, because a closed page sends no goodbye.
    """

    def __init__(self, tick: Callable[[], object], interval: Callable[[], float]):
        self._tick, self._interval = tick, interval
        self._timer: asyncio.TimerHandle | None = None
        self._until = 0.0

    def wind(self, seconds: float) -> None:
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
        if asyncio.get_running_loop().time() < self._until:
            self._wait()  # First, so that the tick's own time does not slow the pace.
            if not cells_running:  # Some versions of JupyterLab give cells a thread.
                self._tick()
