"""Long work, such as an export, that goes on after its request's transaction has ended."""

import asyncio
import time
from collections.abc import AsyncIterator, Collection

from bot.errors import Refusal
from bot.framework.delivery import InteractionDelivery
from bot.play.context import Outbox
from bot.play.events import Event, LogEntry
from bot.storage.database import Database
from bot.storage.history import History
from bot.ui.cards import Card

_TURN_SECONDS = 0.002  # How long a job keeps the event loop. A command needs the loop many times.


class Jobs:
    """What all jobs share."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.reader = asyncio.Lock()  # However many run, they take one connection between them.
        self.stopping = False


class Job:
    """Given to the function that a command passes to `ctx.run_job`. That function may await Discord, and
    may raise a `Refusal`. The context's documents can still be read, but its connection is gone."""

    def __init__(self, jobs: Jobs, delivery: InteractionDelivery, out: Outbox) -> None:
        self._jobs, self._delivery, self._out = jobs, delivery, out
        self.interaction = delivery.interaction
        self._has_replied = False

    async def history(
        self, scopes: Collection[int], *, first_id: int = 0, last_id: int = 0, changes: bool = False
    ) -> AsyncIterator[LogEntry]:
        """The actions there, oldest first. Only a batch is in memory, and other work runs meanwhile.
        They come without their `changes`, unless those are asked for."""
        cursor = 0
        while True:
            async with self._jobs.reader:
                if self._jobs.stopping:
                    raise Refusal("restarting")
                async with self._jobs.database.reading() as connection:
                    batch = await History(connection, Event).batch(scopes, cursor, first_id, last_id, changes)
            start, turn_ends = cursor, time.perf_counter() + _TURN_SECONDS
            for entry in batch:
                cursor = entry.number
                yield entry
                if time.perf_counter() > turn_ends:
                    await asyncio.sleep(0)
                    turn_ends = time.perf_counter() + _TURN_SECONDS
            if cursor == start:
                return

    async def progress(self, card: Card) -> None:
        """Shown privately, until the next progress or the first reply takes its place."""
        if self._jobs.stopping:
            raise Refusal("restarting")
        if not self._has_replied:
            await self._delivery.send_now(self._outbox(card), provisional=True)

    async def reply(self, card: Card) -> None:
        """Sent privately and at once, so that a long export holds one part at a time."""
        self._has_replied = True
        if not await self._delivery.send_now(self._outbox(card)):
            raise Refusal("part-not-sent")

    def _outbox(self, card: Card) -> Outbox:
        return Outbox(self._out.language, self._out.table_language, self._out.scope, private_replies=[card])
