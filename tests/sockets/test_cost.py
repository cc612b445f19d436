"""What one /pump costs, in the things that can be counted. tools/benchmarks has the times."""

from itertools import groupby

from sqlalchemy import event

from bot.storage.driver import driver_of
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
async def test_a_pump_is_four_statements_and_one_request(discord, start_bot):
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
        "COMMIT",
    ]


@on_postgres
async def test_postgres_adds_only_the_lock(discord, start_bot):
    bot = await start_bot()

    async def listen(hear):
        async with bot.dispatcher.database.writing() as connection:
            event.listen(connection.sync_engine, "before_cursor_execute", lambda *call: hear(call[2]))

    assert await verbs_of_a_pump(discord, bot, listen) == ["SELECT", "SELECT", "WITH", "UPDATE", "INSERT"]
