"""Connections and transactions."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import URL, QueuePool, event, exc
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage import backup, cards, forgotten, migrate, urls
from bot.storage.errors import Conflict, Locked, Unavailable, Unconfirmed, translated_errors
from bot.storage.statements import SqliteConnection, driver_of
from bot.storage.transaction import Origin, Transaction

T = TypeVar("T")

_READERS, _POSTGRES_WRITERS = 3, 5
_ATTEMPTS = 20
_BUSY_SECONDS = 10  # For SQLite's lock, or for a connection to PostgreSQL.
_GIVE_UP_SECONDS = 30  # For a turn to write, or for one statement's answer from PostgreSQL.
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.01, 0.25  # Between tries at a locked campaign.
_CHECKPOINT_WAIT_MS = 20  # For readers to finish. Nobody can write meanwhile.
_CHECKPOINT_RETRY_SECONDS = 2
PRAGMAS = (
    "synchronous=FULL",  # What was confirmed survives a power cut.
    "foreign_keys=ON",
    "secure_delete=ON",  # What is erased is gone from the file.
    "wal_autocheckpoint=300",  # Nobody writes during a checkpoint, so they are short and frequent.
)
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


class Database:
    def __init__(self, database_url: str, backup_dir: Path | None = None) -> None:
        self.url = urls.parse(database_url)
        self.file = urls.sqlite_file(self.url)
        self.backup_dir = backup_dir or backup.default_folder(self.file or Path("data/lastcall.db"))
        self.application_id: int | None = None  # Of the bot that plays on it, once that has logged in.
        self.replies: dict[int, cards.Reply] = {}  # By request, until its changes are no longer owed.
        self._saving_replies = asyncio.Lock()
        # Readers have connections of their own, so that autocomplete never queues behind writers.
        self._readers = _engine(self.url, connections=_READERS, isolation_level="AUTOCOMMIT")
        writers = 1 if self.file else _POSTGRES_WRITERS
        self._writers = _engine(self.url, connections=writers)
        self._writer_queue = WriterQueue(writers)
        self._channel_queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._checkpoint_retry: asyncio.Task[None] | None = None

    @property
    def is_in_use(self) -> bool:
        pools = (self._readers.pool, self._writers.pool)
        return any(isinstance(pool, QueuePool) and pool.checkedout() for pool in pools)

    async def open(self) -> None:
        """Create or upgrade the tables."""
        await migrate.upgrade(self.url, self.backup_dir)

    async def close(self) -> None:
        if retry := self._checkpoint_retry:  # SQLite empties the log when its last connection closes.
            retry.cancel()
            await asyncio.wait([retry])
        with suppress(Unavailable):
            await self.save_delivered_cards()
        await self._readers.dispose()
        await self._writers.dispose()

    async def read(self, origin: Origin, work: Callable[[Transaction], Awaitable[T]]) -> T:
        async with self.reading() as connection:
            tx = Transaction(connection, origin)
            await tx.load()
            return await work(tx)

    @asynccontextmanager
    async def snapshot(self, origin: Origin) -> AsyncIterator[Transaction]:
        """For reading several things that must agree: nothing committed meanwhile shows."""
        async with self.reading() as connection:
            if self.file:
                await _begin_on_sqlite(connection, "BEGIN")
            else:
                await connection.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ")
            try:
                tx = Transaction(connection, origin)
                await tx.load()
                yield tx
            finally:
                if not self.file:  # Its driver ends only a transaction that it began itself.
                    await connection.exec_driver_sql("ROLLBACK")

    async def write(self, origin: Origin, work: Callable[[Transaction], Awaitable[T]]) -> T:
        """Run `work` with the table to itself, and commit. It may run again, so it must not touch Discord."""
        asked, pause = time.monotonic(), _FIRST_PAUSE_SECONDS
        # A channel asks for one writer at a time, and gives it back while its campaign is locked,
        # so that a table that is busy or stuck delays only itself.
        async with self._channel_queue(origin):
            while True:
                with suppress(Locked):
                    async with self._writer_queue.turn(_GIVE_UP_SECONDS, waited=time.monotonic() - asked):
                        return await asyncio.shield(self._write(origin, work))
                await asyncio.sleep(pause)
                pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)

    def _channel_queue(self, origin: Origin) -> asyncio.Lock:
        place = origin.channel_id or origin.campaign_id or origin.user_id
        return self._channel_queues.setdefault(place, asyncio.Lock())

    async def _write(self, origin: Origin, work: Callable[[Transaction], Awaitable[T]]) -> T:
        for _ in range(_ATTEMPTS):
            with suppress(Conflict):
                async with self._begin() as connection:
                    tx = Transaction(connection, origin, self.application_id)
                    await tx.load(lock=self.file is None)
                    result = await work(tx)
                    await _commit(connection)
                    if tx.erased:
                        await self.empty_log(connection)
                    return result
        raise Unavailable("other processes kept changing the same documents")

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        async with translated_errors(), self._readers.connect() as connection:
            yield connection

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[AsyncConnection]:
        """A connection in a transaction, which rolls back unless the caller commits."""
        async with self._writer_queue.turn(_GIVE_UP_SECONDS), self._begin() as connection:
            yield connection

    @asynccontextmanager
    async def _begin(self) -> AsyncIterator[AsyncConnection]:
        async with translated_errors(), self._writers.connect() as connection:
            if self.file:
                # Take the write lock before reading; otherwise two processes would lose each other's updates.
                await _begin_on_sqlite(connection, "BEGIN IMMEDIATE")
            yield connection

    async def empty_log(self, connection: AsyncConnection) -> None:
        """After a commit that erased something: SQLite's write-ahead log still holds the old pages.
        While a long reader, such as a backup, needs them, this is put off until it has finished."""
        if self.file and not await _truncate_log(connection) and self._checkpoint_retry is None:
            self._checkpoint_retry = asyncio.create_task(self._empty_log_later())

    async def _empty_log_later(self) -> None:
        while True:
            await asyncio.sleep(_CHECKPOINT_RETRY_SECONDS)
            with suppress(Unavailable):
                async with (
                    self._writer_queue.turn(_GIVE_UP_SECONDS),
                    translated_errors(),
                    self._writers.connect() as connection,
                ):
                    if await _truncate_log(connection):
                        self._checkpoint_retry = None  # Before the next writer can erase more.
                        return

    async def note_erasures(self) -> None:
        """Add those that have begun to the record beside the backups. The write lock guards that too."""
        if self.file:
            record = forgotten.Record(self.file, self.backup_dir)
            async with self.writing() as connection:
                run = connection.exec_driver_sql
                unfinished = (await run(forgotten.UNFINISHED)).all()
                mark = (await run(forgotten.READ_MARK)).scalar_one()
                requests = await asyncio.to_thread(record.note, unfinished, mark)
                await run(forgotten.marking(requests, mark))
                await connection.commit()

    async def expire_noted_erasures(self, now: datetime) -> None:
        if self.file:
            oldest = await asyncio.to_thread(backup.oldest, self.backup_dir, now)
            async with self.writing():
                await asyncio.to_thread(forgotten.Record(self.file, self.backup_dir).expire, oldest)

    def complete_replies(self, at: Callable[[int], bool]) -> dict[int, cards.Reply]:
        """Those that only have to be saved, at the scopes that pass the test."""
        return {id: each for id, each in self.replies.items() if each.state == "complete" and at(each.scope)}

    async def save_delivered_cards(self, at: Callable[[int], bool] = lambda scope: True) -> None:
        if not self.complete_replies(at):
            return
        async with self._saving_replies:  # Or a second save could put back a card that has since moved.
            if batch := self.complete_replies(at):
                async with self.writing() as connection:
                    await cards.save_replies(connection, batch)
                    await connection.commit()
                for request_id in batch:
                    self.replies.pop(request_id, None)


async def _begin_on_sqlite(connection: AsyncConnection, statement: str) -> None:
    """Closing the connection rolls it back."""
    await connection.begin()  # This sends nothing, but tells SQLAlchemy that there is one to end.
    await driver_of(connection).execute(statement)


async def _commit(connection: AsyncConnection) -> None:
    try:
        await connection.commit()
    except Exception as error:
        if isinstance(error, OSError) or getattr(error, "connection_invalidated", False):
            raise Unconfirmed("the connection was lost during a commit") from error
        raise


async def _truncate_log(connection: AsyncConnection) -> bool:
    """Returns whether SQLite's write-ahead log is now empty."""
    run = connection.exec_driver_sql
    try:
        await run(f"PRAGMA busy_timeout={_CHECKPOINT_WAIT_MS}")
        busy = (await run("PRAGMA wal_checkpoint(TRUNCATE)")).scalar()
    except exc.OperationalError:  # The action has committed, so it must not be refused.
        return False
    finally:
        await run(f"PRAGMA busy_timeout={_BUSY_SECONDS * 1000:.0f}")
    return not busy


def _engine(url: URL, connections: int, **options: Any) -> AsyncEngine:
    options |= {"pool_size": connections, "max_overflow": 0, "hide_parameters": True}
    options["pool_reset_on_return"] = None  # Closing a connection already rolls back whatever it began.
    if url.get_backend_name() != "sqlite":
        limits = {"timeout": _BUSY_SECONDS, "command_timeout": _GIVE_UP_SECONDS} | urls.tls_arguments(url)
        return create_async_engine(url, pool_pre_ping=True, connect_args=limits, **options)
    arguments = {"factory": SqliteConnection, "isolation_level": None, "timeout": _BUSY_SECONDS}
    engine = create_async_engine(url, connect_args=arguments, **options)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        for pragma in PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine
