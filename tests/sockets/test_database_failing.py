"""The database stalls, fills its disk, and goes away."""

import asyncio
import sys
import time

import pytest
from sqlalchemy import text

from bot.storage.transaction import Origin
from tests.support import payloads
from tests.support.cable import Cable
from tests.support.fake_discord import PATIENCE
from tests.support.fake_rest import DEFERRAL, DEFERRED_UPDATE, FORM
from tests.support.tables import Table, on_postgres, on_sqlite, words


async def require_refused(table):
    refused = await table.discord.answer(await table.send_pump())
    assert refused.private == words("database-unavailable")
    assert not refused.public


async def test_a_stall_of_four_seconds(discord, table, database, patience):
    rolled = await table.do(table.amy, "risus roll", trait="Sword")
    more = await discord.press(table.gm, table.channel, rolled.messages[0], "more")
    patience.undo()
    async with database.stalled():
        end = time.monotonic() + 4
        undo = await discord.send(table.gm, table.channel, payloads.press(more.messages[0], "undo"))
        pump = await table.send_pump()
        refusal = await table.send(table.amy, "pump", trait="Sword", extra=9)
        secret = await table.send(table.gm, "risus npc", name="Ogre", traits="Club 4")
        form = await table.send(table.gm, "char import")
        unlucky = await table.send(table.gm, "risus roll", dice=2)
        discord.fail(f"{unlucky.id}/callback", 500, accepted=True)
        late = [pump, refusal, secret, form, unlucky]

        # What only reads does not wait.
        typing = payloads.command("pump", {"trait": "Run"}, focused="trait")
        suggested = await discord.answer(await discord.send(table.amy, table.channel, typing))
        assert [choice["value"] for choice in suggested.first.body["data"]["choices"]] == ["Running"]
        assert "Running 5/5" in (await table.do(table.amy, "char show")).private

        await discord.until(lambda: all(exchange.first for exchange in [undo, *late]))
        await asyncio.sleep(end - time.monotonic())
        assert not any(exchange.answered for exchange in late)
    assert all(exchange.wait < 3 for exchange in [undo, *late])
    assert undo.first.body == {"type": DEFERRED_UPDATE}
    for exchange in late:
        assert exchange.first.body == {"type": DEFERRAL, "data": {"flags": payloads.PRIVATE}}
        await discord.answer(exchange)

    assert "Running 5 → 4" in await table.card(pump)
    await discord.until(lambda: [request.method for request in pump.requests] == ["POST", "PATCH", "DELETE"])
    assert "2 dice" in await table.card(unlucky)
    assert "Sword" in refusal.private
    assert "Club" in secret.private
    assert words("form-ready") in form.private
    [opener] = payloads.control_ids(form.messages[0])
    opened = await discord.press(table.gm, table.channel, form.messages[0], opener.split(":")[0])
    assert opened.first.body["type"] == FORM
    assert not refusal.public
    assert "Club" not in secret.public + table.text
    assert (await database.history())[rolled.id].state == "undone"


@on_sqlite
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")
async def test_a_disk_that_takes_no_more(discord, database, database_url, tmp_path):
    import resource

    bot = await discord.run(tmp_path, DATABASE_URL=database_url)
    await discord.connected()
    table = await Table.opened(discord)
    async with asyncio.timeout(PATIENCE):  # The last card is recorded a moment after it is shown.
        while await database.rows("SELECT 1 FROM card_changes"):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    # As on a full disk, the kernel refuses the write, and that happens only at the commit.
    usual = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    await require_refused(table)
    await require_refused(table)
    assert "Running 5/5" in (await table.do(table.amy, "char show")).private
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, usual)
    assert "Running 5 → 4" in await table.pump()
    assert await database.rows("PRAGMA integrity_check") == [("ok",)]
    assert len(await database.history()) == 3


@on_sqlite
async def test_a_file_that_another_program_keeps_locked(discord, start_bot, database, monkeypatch):
    monkeypatch.setattr("bot.storage.database._BUSY_SECONDS", 0.1)
    await start_bot()
    table = await Table.opened(discord)
    async with database.stalled():
        await require_refused(table)
    assert "Running 5 → 4" in await table.pump()


@on_postgres
async def test_a_server_with_a_full_disk(table, database):
    await database.execute(
        "CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$",
        "CREATE TRIGGER full_disk BEFORE INSERT ON history EXECUTE FUNCTION full_disk()",
    )
    await require_refused(table)
    await database.execute("DROP TRIGGER full_disk ON history")
    assert "Running 5 → 4" in await table.pump()


@on_postgres
async def test_a_server_that_goes_away(discord, start_bot, database):
    async with Cable(database.url) as cable:
        await start_bot(cable.url)
        table = await Table.opened(discord)
        await cable.unplug()
        await require_refused(table)
        await require_refused(table)
        assert (await table.do(table.amy, "char show")).private == words("database-unavailable")
        await cable.plug_in()
        assert "Running 5 → 4" in await table.pump()

        # It restarts between two commands, and nobody notices.
        await cable.unplug()
        await cable.plug_in()
        assert "Running 4 → 3" in await table.pump()


@on_postgres
async def test_a_server_that_stops_answering(discord, start_bot, database, monkeypatch):
    monkeypatch.setattr("bot.storage.database._GIVE_UP_SECONDS", 3)
    async with Cable(database.url) as cable:
        await start_bot(cable.url)
        table = await Table.opened(discord)
        # In the middle of a transaction, with the table locked.
        cable.silent_from = b"Ronin"
        await require_refused(table)
        cable.silent_from, cable.silent = None, False
        assert "Running 5 → 4" in await table.pump()


@on_postgres
async def test_the_server_frees_a_table_whose_process_has_vanished(table, database):
    async def patience(tx):
        return await tx.connection.scalar(text("SHOW idle_in_transaction_session_timeout"))

    assert await database.write(Origin(channel_id=table.channel.id), patience) == "1min"


@on_postgres
async def test_a_commit_with_no_answer_is_not_called_unsaved(discord, start_bot, database, caplog):
    async with Cable(database.url) as cable:
        await start_bot(cable.url)
        table = await Table.opened(discord)
        cable.lose_commits = True
        unsure = await discord.answer(await table.send_pump())
        cable.lose_commits = False
        assert "/log show tells whether it counted" in unsure.private.replace("`", "")
        assert "lost during a commit" in caplog.text
        assert "Running 4 → 3" in await table.pump()
