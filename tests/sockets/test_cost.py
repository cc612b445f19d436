"""What one /pump costs, in the things that can be counted. tools/benchmarks has the times."""

import threading
from itertools import groupby

from sqlalchemy import event

from bot.storage.statements import driver_of
from bot.storage.transaction import Origin, Transaction
from tests.support.tables import Table, on_postgres, on_sqlite


async def verbs_of_a_pump(discord, bot, listen):
    """The first word of each statement. Closing the dispatcher waits for anything that follows the reply."""
    table, statements = await Table.opened(discord), []
    await discord.until(lambda: bot.dispatcher.sender.is_idle)
    await listen(statements.append)
    sent = len(discord.requests)
    assert "Running 5 → 4" in await table.pump()
    await bot.dispatcher.close()
    assert len(discord.requests) == sent + 1
    # SQLite reports a statement again for each step of a trigger that it fires.
    return [statement.split()[0] for statement, _ in groupby(statements)]


@on_sqlite
async def test_a_pump_is_five_statements_and_one_request(discord, start_bot):
    bot = await start_bot()

    async def listen(hear):
        async with bot.dispatcher.database.writing() as connection:
            await connection.rollback()
            await driver_of(connection).set_trace_callback(hear)

    assert await verbs_of_a_pump(discord, bot, listen) == [
        "BEGIN",
        "SELECT",
        "WITH",
        "UPDATE",
        "INSERT",
        "INSERT",
        "COMMIT",
    ]


def in_this_thread(heard):
    """A listener that notes each statement's first word, and whether it ran on the event loop's thread."""
    here = threading.get_ident()
    return lambda statement: heard.add((statement.split()[0], threading.get_ident() == here))


@on_sqlite
async def test_the_event_loop_never_waits_for_the_writer(discord, start_bot):
    bot, heard = await start_bot(), set()
    table = await Table.opened(discord)
    await discord.until(lambda: bot.dispatcher.sender.is_idle)
    async with bot.dispatcher.database.writing() as connection:
        await connection.rollback()
        await driver_of(connection).set_trace_callback(in_this_thread(heard))
    await table.pump()
    assert heard == {(verb, False) for verb in ("BEGIN", "SELECT", "WITH", "UPDATE", "INSERT", "COMMIT")}


@on_sqlite
async def test_the_event_loop_never_waits_for_a_reader(start_bot):
    bot, heard = await start_bot(), set()
    async with bot.dispatcher.database.snapshot(Origin()) as tx:
        await driver_of(tx.connection).set_trace_callback(in_this_thread(heard))
        await Transaction(tx.connection, Origin()).load()
        assert heard == {("SELECT", False), ("WITH", False)}


@on_postgres
async def test_postgres_adds_only_the_lock(discord, start_bot):
    bot = await start_bot()

    async def listen(hear):
        async with bot.dispatcher.database.writing() as connection:
            event.listen(connection.sync_engine, "before_cursor_execute", lambda *call: hear(call[2]))

    assert await verbs_of_a_pump(discord, bot, listen) == [
        "SELECT",
        "SELECT",
        "WITH",
        "UPDATE",
        "INSERT",
        "INSERT",
    ]
