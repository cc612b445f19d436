"""Whose turn it is to write."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.storage.errors import Unavailable

LATE_SECONDS = 1  # About when an interaction is deferred.


class WriterQueue:
    """First come, first served, except that those who are late rejoin the queue one at a time.

    A late request costs several times the work, since its answer was deferred. If a backlog went first,
    all who came after it would be late too, and a busy process would never catch up.
    """

    def __init__(self, writers: int) -> None:
        self._writers = asyncio.Semaphore(writers)
        self._first_of_the_late = asyncio.Lock()

    @asynccontextmanager
    async def turn(self, patience: float, waited: float = 0) -> AsyncIterator[None]:
        """Both are in seconds, and what has been `waited` already counts against the `patience`."""
        asked = asyncio.get_running_loop().time() - waited
        if waited > patience or not await self._acquire(asked + LATE_SECONDS, asked + patience):
            raise Unavailable("a campaign stays locked, or the queue of writers is not moving")
        try:
            yield
        finally:
            self._writers.release()

    async def _acquire(self, late_at: float, give_up_at: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout_at(late_at):
                return await self._writers.acquire()
        with suppress(TimeoutError):
            async with asyncio.timeout_at(give_up_at), self._first_of_the_late:
                return await self._writers.acquire()
        return False
