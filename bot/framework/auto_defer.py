"""Notices which interactions are running late. Discord allows 3 seconds for a first response."""

import asyncio
from collections.abc import Callable

_TICK_SECONDS = 0.5
_PATIENCE_TICKS = 3  # The rest is for the way to Discord and back.
# Deferrals take time too: if a whole burst waited equally long, the last would be sent too late.
_BURST = 100


class AutoDefer:
    """One timer for all of them, which runs only while any is waiting."""

    def __init__(self) -> None:
        self._ticks_waited: dict[Callable[[], None], int] = {}
        self._timer: asyncio.TimerHandle | None = None

    def watch(self, defer: Callable[[], None]) -> None:
        self._ticks_waited[defer] = 0
        self._keep_time()

    def release(self, defer: Callable[[], None]) -> None:
        self._ticks_waited.pop(defer, None)
        if self._timer and not self._ticks_waited:
            self._timer.cancel()
            self._timer = None

    def _keep_time(self) -> None:
        if self._ticks_waited and self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(_TICK_SECONDS, self._tick)

    def _tick(self) -> None:
        self._timer = None
        for ahead, (defer, ticks) in enumerate(list(self._ticks_waited.items())):
            self._ticks_waited[defer] = ticks + 1
            if ticks + 1 >= _PATIENCE_TICKS or ahead >= _BURST:
                del self._ticks_waited[defer]
                defer()
        self._keep_time()
