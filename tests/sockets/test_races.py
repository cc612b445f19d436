"""Five press at once, Discord is slow and out of order, and the bot is killed. tools/races.py is larger."""

import sys

import pytest

from tests.support import payloads
from tests.support.fake_rest import Network
from tests.support.races import race
from tests.support.tables import Table


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has neither signals nor fork")
@pytest.mark.slow
async def test_once_it_is_quiet_every_card_is_right_and_exists_once(discord, database_url, tmp_path):
    discord.network = Network(latency=(0.02, 0.06), edit_window=1)
    counts, faults = await race(discord, tmp_path, database_url, tables=3, rounds=5, kill_every=2, pace=0.2)
    assert faults == []
    assert (counts["checks"], counts["kills"]) == (15, 2)


async def test_no_first_answer_waits_behind_an_edit(discord, start_bot):
    await start_bot()
    table = await Table.opened(discord)
    await table.do(table.gm, "risus fight", action="start")
    discord.fail("/channels/.*/messages/", 429, times=10_000)
    for left in (4, 3, 2):
        pump = await table.send_pump()
        assert f"Running {left + 1} → {left}" in await table.card(pump)
        assert pump.public == payloads.text_of(pump.messages)
        await discord.until(lambda: any(request.status == 429 for request in discord.requests))
    discord.faults.clear()
