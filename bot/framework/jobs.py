"""Long work, such as an export, that goes on after its request's transaction has ended."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TypeVar

from bot.errors import Refusal
from bot.framework import incoming
from bot.framework.delivery import InteractionDelivery
from bot.phrases import phrase
from bot.storage import pictures
from bot.storage.database import Database
from bot.storage.history import History
from bot.storage.transaction import Origin, Transaction
from bot.table.context import Outbox
from bot.table.events import Event, LogEntry
from bot.ui.cards import Card, notice

T = TypeVar("T")

_TURN_SECONDS = 0.002  # How long a job keeps the event loop. A command needs the loop many times.
_GIVE_WAY_TURNS = 15  # The longest that it then stands back for, so that it ends on a busy bot too.
# A job's memory grows with the history that it reads, to about 30 MB. Short jobs never wait.
_LONG_FROM_ACTIONS, _LONG_JOBS_AT_ONCE = 2_000, 2
_QUEUE_SECONDS = 300  # Discord takes answers for 15 minutes, and the job itself needs some of them.


class Jobs:
    """What all jobs share."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.reader = asyncio.Lock()  # However many run, they take one connection between them.
        self.stopping = False
        self._slots = asyncio.Semaphore(_LONG_JOBS_AT_ONCE)
        self._askers: set[int] = set()  # Whose long job runs or waits.

    async def run(
        self, work: Callable[["Job"], Awaitable[None]], delivery: InteractionDelivery, out: Outbox
    ) -> None:
        async with AsyncExitStack() as held:
            await work(Job(self, delivery, out, held))

    @asynccontextmanager
    async def slot_for(self, job: "Job") -> AsyncIterator[None]:
        """A slot for a long job. Each person gets one at a time, so nobody can fill the queue."""
        asker = job.interaction.user.id
        if asker in self._askers:
            raise Refusal("job-already-running")
        self._askers.add(asker)
        try:
            await self._wait_for_slot(job)
            try:
                yield
            finally:
                self._slots.release()
        finally:
            self._askers.discard(asker)

    async def _wait_for_slot(self, job: "Job") -> None:
        if self._slots.locked():
            await job.progress(notice(phrase("job-queued")))
        try:
            async with asyncio.timeout(_QUEUE_SECONDS):
                await self._slots.acquire()
        except TimeoutError:
            raise Refusal("job-queue-too-long") from None


class Job:
    """Given to the function that a command passes to `ctx.run_job`. That function may await Discord, and
    may raise a `Refusal`. The context's documents can still be read, but its connection is gone."""

    def __init__(self, jobs: Jobs, delivery: InteractionDelivery, out: Outbox, held: AsyncExitStack) -> None:
        self._jobs, self._delivery, self._out = jobs, delivery, out
        self._held = held  # Released when the job ends.
        self._actions_read = 0
        self.interaction = delivery.interaction
        self._has_replied = False

    def mention_names(self, channel_id: int) -> dict[str, str]:
        """For the files of the table in that channel."""
        return incoming.mention_names(self.interaction.guild, channel_id)

    async def history(
        self, scopes: Collection[int], *, first_id: int = 0, last_id: int = 0, changes: bool = False
    ) -> AsyncIterator[LogEntry]:
        """The actions there, oldest first. Only a batch is in memory, and other work runs meanwhile.
        They come without their `changes`, unless those are asked for."""
        cursor = 0
        while True:
            async with self._turn_to_read() as database, database.reading() as connection:
                batch = await History(connection, Event).batch(scopes, cursor, first_id, last_id, changes)
            start, turn_ends = cursor, time.perf_counter() + _TURN_SECONDS
            for entry in batch:
                cursor = entry.number
                await self._count_action()
                yield entry
                if time.perf_counter() > turn_ends:
                    await self._give_way()
                    turn_ends = time.perf_counter() + _TURN_SECONDS
            if cursor == start:
                return

    async def read(self, campaign_id: int, work: Callable[[Transaction], Awaitable[T]]) -> T:
        """From that table's documents as they are by now."""
        async with self._turn_to_read() as database:
            return await database.read(Origin(campaign_id=campaign_id), work)

    async def pictures(self, ids: Collection[int]) -> dict[int, bytes]:
        """Those that are still stored, by id. One may take a megabyte, so ask for a few at a time."""
        async with self._turn_to_read() as database, database.reading() as connection:
            return await pictures.read(connection, ids)

    @asynccontextmanager
    async def _turn_to_read(self) -> AsyncIterator[Database]:
        async with self._jobs.reader:
            if self._jobs.stopping:
                raise Refusal("restarting")
            yield self._jobs.database

    async def _give_way(self) -> None:
        """SQLite's thread needs the interpreter's lock for every row, and a working job seldom lets go."""
        await asyncio.sleep(0)
        for _ in range(_GIVE_WAY_TURNS):
            if not self._jobs.database.is_in_use:
                return
            await asyncio.sleep(_TURN_SECONDS)

    async def _count_action(self) -> None:
        self._actions_read += 1
        if self._actions_read == _LONG_FROM_ACTIONS:
            await self._held.enter_async_context(self._jobs.slot_for(self))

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
