"""The installed command, from its start to each way of ending."""

import asyncio
import json
import random
import signal
import sys

import pytest

from tests.support import payloads
from tests.support.fake_discord import TOKEN
from tests.support.races import killable_bot
from tests.support.tables import Table, words

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has neither signals nor fork")


@pytest.mark.slow
async def test_it_starts_plays_and_finishes_its_work_on_sigterm(discord, database, database_url, tmp_path):
    bot = await discord.run(tmp_path, DATABASE_URL=database_url, LOG_LEVEL="DEBUG")
    await discord.connected()
    assert "pump" in [command["name"] for command in discord.commands]
    table = await Table.opened(discord)
    assert "4 dice" in await table.card(await table.send(table.gm, "risus roll", dice=4))
    # A refusal, a DM and an error from Discord each have a path of their own to the log.
    assert (await table.do(table.gm, "char import", text="Name: Ronin\nGossip")).private
    await table.do(table.gm, "char create")
    assert "Ronin" in await discord.dm(table.gm, "Ronin")
    discord.fail("/callback", 404)
    await table.send(table.amy, "char show")
    await discord.until(lambda: "Could not answer" in bot.output)

    async with database.stalled():
        in_hand = await table.send_pump()
        await table.do(table.amy, "char show")  # The gateway keeps order, so the pump has arrived.
        bot.send_signal(signal.SIGTERM)
        while words("restarting") not in (await table.do(discord.user("Bob"), "help")).private:
            pass
        assert not in_hand.public
    assert await bot.exited() == 0
    assert "Running 5 → 4" in in_hand.public
    assert in_hand.id in await database.history()

    assert f"https://discord.com/oauth2/authorize?client_id={payloads.BOT.id}&" in bot.output
    assert " DEBUG " in bot.output
    for unwanted in (TOKEN, "interaction-token", "Ronin", "Gossip", "Traceback", " ERROR "):
        assert unwanted not in bot.output


async def test_a_wrong_token_gets_one_clear_line(discord, tmp_path):
    bot = await discord.run(tmp_path, DISCORD_TOKEN="not-the-token")
    assert await bot.exited() == 1
    [line] = [line for line in bot.output.splitlines() if " INFO " not in line]
    assert "Discord refused DISCORD_TOKEN" in line
    assert "not-the-token" not in bot.output


@pytest.mark.slow
async def test_thirty_kills_lose_nothing_and_leave_nothing_half_done(
    discord, database, database_url, tmp_path
):
    chance, pumps, uses = random.Random(0), [], 99
    async with killable_bot(discord, tmp_path, database_url) as bot:
        table = await Table.opened(discord, shard=1)
        await table.do(table.gm, "risus reward", who="Ronin", name="Coin", bonus=1, uses=uses)
        for kill in range(1, 31):
            await table.card(await table.send(table.gm, "risus rest", hours=24))
            # Each changes the sheet and the item, and adds to history.
            batch = [
                await table.send(table.amy, "pump", trait="Running", extra=1, item="Coin") for _ in "123"
            ]
            pumps += batch
            if kill % 5:  # Mostly after the first is confirmed, with the others under way.
                await table.card(batch[0])
                await asyncio.sleep(chance.uniform(0, 0.008))
            await bot.kill()

    history = await database.history()
    counted = {pump.id for pump in pumps if pump.id in history}
    assert {pump.id for pump in pumps if pump.public} <= counted
    [[coin]] = await database.rows("SELECT body FROM documents WHERE kind = 'risus.item'")
    assert json.loads(coin)["item"]["uses"] == uses - len(counted)
    assert len(counted) < len(pumps), "no kill came in mid-play"
