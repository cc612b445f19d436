"""What one table does, or suffers, leaves the others playing."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import text

from bot.framework import jobs
from bot.storage import files
from bot.storage.database import Database
from bot.storage.transaction import Origin
from tests.support.fake_discord import PATIENCE
from tests.support.tables import Table, on_postgres, on_sqlite, words


@on_sqlite
async def test_an_erasure_during_a_backup_waits_for_nobody_and_leaves_the_log_afterwards(
    database_url, tmp_path, monkeypatch
):
    monkeypatch.setattr("bot.storage.database._BUSY_SECONDS", PATIENCE * 2)
    monkeypatch.setattr("bot.storage.database._CHECKPOINT_RETRY_SECONDS", 0.01)
    database = Database(database_url, tmp_path / "backups")
    await database.open()

    def stored():
        return b"".join(part.read_bytes() for part in tmp_path.glob("lastcall.db*"))

    async def cast(tx):
        await tx.connection.execute(text("CREATE TABLE notes AS SELECT 'a secret ballot' AS note"))

    async def erase(tx):
        await tx.connection.execute(text("DROP TABLE notes"))
        tx.erased = True

    async def patience(tx):
        return await tx.connection.scalar(text("PRAGMA busy_timeout"))

    async with asyncio.timeout(PATIENCE):
        for _ in range(2):
            await database.write(Origin(channel_id=1), cast)
            with files.connect(database.file) as backup:
                backup.executescript("BEGIN; SELECT * FROM notes")
                await database.write(Origin(channel_id=1), erase)
                assert await database.write(Origin(channel_id=2), patience) == PATIENCE * 2000
                assert (tmp_path / "lastcall.db-wal").stat().st_size
            while (tmp_path / "lastcall.db-wal").stat().st_size:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            assert b"a secret ballot" not in stored()
    await database.close()


@on_sqlite
async def test_a_busy_table_takes_turns_with_the_others(table, database):
    order = []

    async def note(tx):
        order.append(tx.origin.request_id)

    busy = [Origin(request_id=n, channel_id=1) for n in range(10)]
    await asyncio.gather(
        *(database.write(each, note) for each in [*busy, Origin(request_id=99, channel_id=2)])
    )
    assert order == [0, 99, *range(1, 10)]


@asynccontextmanager
async def locked(database, table):
    async with database.writing() as connection:
        await connection.execute(
            text(f"SELECT 1 FROM campaigns WHERE channel_id = {table.channel.id} FOR UPDATE")
        )
        yield


@on_postgres
async def test_a_locked_campaign_delays_only_itself_and_keeps_its_order(discord, table, database):
    other = await Table.opened(discord)
    async with locked(database, table):
        waiting = [await table.send(table.amy, "roll", dice="1d6") for _ in range(8)]
        assert "Running 5 → 4" in await other.pump()
        assert not any(exchange.answered for exchange in waiting)
    for exchange in waiting:
        await table.card(exchange)
    assert list(await database.history())[-8:] == [exchange.id for exchange in waiting]


@on_postgres
async def test_a_locked_campaigns_many_threads_do_not_take_every_writer(discord, table, database):
    other = await Table.opened(discord)

    async def channel_of(tx):
        return tx.campaign.channel_id

    async with locked(database, table), asyncio.timeout(PATIENCE):
        threads = [Origin(channel_id=n, parent_id=table.channel.id) for n in range(1, 9)]
        waiting = asyncio.gather(*(database.write(thread, channel_of) for thread in threads))
        await asyncio.sleep(0.1)
        assert await database.write(Origin(channel_id=other.channel.id), channel_of) == other.channel.id
        assert not waiting.done()
    assert await waiting == [table.channel.id] * 8


@on_postgres
async def test_a_campaign_that_stays_locked_refuses_and_changes_nothing(table, database, monkeypatch):
    async with locked(database, table):
        with monkeypatch.context() as patch:
            patch.setattr("bot.storage.database._GIVE_UP_SECONDS", 0.3)
            refused = await table.discord.answer(await table.send_pump())
    assert refused.private == words("database-unavailable")
    assert "Running 5 → 4" in await table.pump()


@pytest.fixture
async def long_export(discord, table, monkeypatch):
    """The GM's has the only slot, and cannot end until the event is set."""
    for _ in range(5):
        await table.do(table.amy, "roll", dice="1d6")
    may_end, has_read, reply = asyncio.Event(), asyncio.Event(), jobs.Job.reply

    async def held_back(job, card):
        if job.interaction.user.id == table.gm.id:
            has_read.set()
            await may_end.wait()
        await reply(job, card)

    monkeypatch.setattr(jobs.Job, "reply", held_back)
    exchange = await table.send(table.gm, "log export")
    await discord.until(has_read.is_set)
    yield may_end
    may_end.set()
    await discord.until(lambda: exchange.files)


@pytest.fixture(autouse=True)
def one_slot(monkeypatch):
    monkeypatch.setattr(jobs, "_LONG_FROM_ACTIONS", 5)
    monkeypatch.setattr(jobs, "_LONG_JOBS_AT_ONCE", 1)


async def test_a_long_export_waits_its_turn_and_a_short_one_does_not(discord, table, long_export):
    queued = await table.do(table.amy, "log export")
    assert queued.private == words("job-queued")
    other = await Table.opened(discord)
    assert (await other.do(other.amy, "log export")).files
    assert not queued.files
    long_export.set()
    await discord.until(lambda: queued.files)
    assert words("job-queued") not in queued.private
    assert queued.files["log.md"].count(b"1d6") == 5


async def test_one_person_has_one_long_export_at_a_time(table, long_export):
    assert (await table.do(table.gm, "campaign export")).private == words("job-already-running")


async def test_a_wait_that_is_too_long_is_refused_and_can_be_tried_again(
    discord, table, long_export, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(jobs, "_QUEUE_SECONDS", 0.01)
        refused = await table.send(table.amy, "log export")
        await discord.until(lambda: refused.private == words("job-queue-too-long"))
    long_export.set()
    again = await table.send(table.amy, "log export")
    await discord.until(lambda: again.files)
