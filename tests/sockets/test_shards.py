"""Two processes, each with a shard, on one PostgreSQL database."""

import asyncio

import pytest
from sqlalchemy import text

from tests.support import payloads
from tests.support.process import PATIENCE
from tests.support.tables import Table, on_postgres

pytestmark = on_postgres


async def until_both_wait(database):
    waiting = (
        "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
    )
    async with asyncio.timeout(PATIENCE):
        while len(await database.rows(waiting)) < 2:  # noqa: ASYNC110 - only the server knows
            await asyncio.sleep(0.02)


@pytest.fixture
async def shards(discord, database, database_url, tmp_path):
    discord.shards = 2
    # An uncommitted table of Alembic's holds up the first to migrate until the second has arrived too.
    async with database.writing() as connection:
        await connection.execute(text("CREATE TABLE alembic_version ()"))
        bots = [
            await discord.run(tmp_path, DATABASE_URL=database_url, SHARD_COUNT=2, SHARD_IDS=shard)
            for shard in (0, 1)
        ]
        await until_both_wait(database)
    await discord.connected(0, 1)
    yield bots
    for bot in bots:
        assert await bot.stop() == 0
        assert " ERROR " not in bot.output


async def test_they_start_together_and_both_change_one_sheet(discord, shards, database):
    assert len(await database.rows("SELECT * FROM alembic_version")) == 1
    assert sum(request.method == "PUT" for request in discord.requests) == 1
    table = await Table.opened(discord)
    await table.do(table.gm, "risus reward", who="Ronin", name="Coin", bonus=1, uses=50)
    # Discord sends a server to one shard, but to two processes while a deployment replaces one with another.
    roll = payloads.command("risus roll", {"trait": "Sword", "item": "Coin"})
    pump = payloads.command("pump", {"trait": "Running", "extra": 1, "item": "Coin"})
    sent = [
        await discord.send(table.amy, table.channel, what, shard=shard)
        for what in [pump] * 2 + [roll] * 18
        for shard in (0, 1)
    ]
    for exchange in sent:
        await table.card(exchange)
    assert {exchange.id for exchange in sent} <= (await database.history()).keys()
    sheet = (await table.do(table.amy, "char show")).private
    assert "Running 1/5" in sheet
    assert "10 uses" in sheet


async def test_a_process_that_is_being_replaced_sends_the_cards_that_it_answered_late(
    discord, shards, database
):
    table = await Table.opened(discord)
    pump = payloads.command("pump", {"trait": "Running", "extra": 1})
    async with database.stalled():
        late = await discord.send(table.amy, table.channel, pump, shard=1)
        await asyncio.sleep(2.5)  # Until it has deferred.
    assert "Running 5 → 4" in await table.card(late)


async def test_a_one_use_item_is_spent_at_only_one_of_two_tables(discord, shards, database):
    here = await Table.opened(discord)
    await here.do(here.gm, "risus reward", who="Ronin", name="Coin", bonus=1, uses=1)
    there = Table(discord, discord.channel(1), here.gm, here.amy)
    await there.do(there.gm, "campaign start", game="risus", name="Elsewhere")
    assert "Ronin" in await there.card(await there.send(there.amy, "char use", name="Ronin"))

    # Both have read the item, and found it unspent, before either may write it.
    async with database.writing() as connection:
        await connection.execute(text("SELECT * FROM documents WHERE kind = 'risus.item' FOR UPDATE"))
        rolls = [await t.send(t.amy, "pump", trait="Running", extra=1, item="Coin") for t in (here, there)]
        await until_both_wait(database)
    for roll in rolls:
        await discord.answer(roll)
    history = await database.history()
    refused, spent = sorted(rolls, key=lambda roll: roll.id in history)
    assert "Coin" in await here.card(spent)
    assert refused.id not in history
    assert "Coin" in refused.private
    assert not refused.public


async def test_a_dialogue_by_dm_finishes_for_a_table_on_the_other_shard(discord, shards):
    table, bob = await Table.opened(discord, shard=1), discord.user("Bob")
    await table.do(bob, "char create")
    await discord.until(lambda: discord.shown_in(bob.dm))
    for answer in ("Luna", "skip", "Imp 5, Prayer 4, Herbs 4, Sums 2", "done"):
        assert await discord.dm(bob, answer)
    await discord.until(lambda: "Luna joins" in table.text)
    assert "Imp 5 → 4" in await table.card(await table.send(bob, "pump", trait="Imp", extra=1))
