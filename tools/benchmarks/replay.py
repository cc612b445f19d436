"""One table asks for a long replay, while another rolls without a pause."""

import asyncio
import gc
import statistics
import tempfile
import time
from pathlib import Path

from tests.support.fake_discord import MESSAGE_CONTENT, FakeDiscord
from tests.support.tables import Table
from tools.benchmarks import Figure

_MESSAGES, _ROLLS = 20_000, 500
_LINES = (
    "我推開酒吧的門，**壓低帽簷**，朝角落那張沒有人坐的桌子走過去。「老闆，一杯不加冰的。」",
    "The lamp gutters. Somewhere below the floor, *something* drags a chain across the stones, and stops.",
    "（等我一下，外送到了）",
)


async def long_replay(_):
    with tempfile.TemporaryDirectory() as folder:
        async with FakeDiscord() as discord:
            discord.flags = MESSAGE_CONTENT
            url = f"sqlite:///{folder}/lastcall.db"
            await discord.run(Path(folder), DATABASE_URL=url, MESSAGE_CONTENT="true")
            await discord.connected()
            table, other = await Table.opened(discord), await Table.opened(discord)
            await _play(table)
            gc.collect()
            gc.freeze()  # Collecting the fake's garbage would be counted as the bot's delay.
            usual = [await _wait_for_a_roll(other) for _ in range(100)]
            asked, waits = await table.send(table.amy, "session replay"), []
            while not _has_every_part(asked):
                waits.append(await _wait_for_a_roll(other))
    files = asked.files
    written = b"".join(data for name, data in files.items() if name.endswith(".md")).decode()
    assert written.count("The lamp gutters") == len(range(1, _MESSAGES, len(_LINES)))
    seconds, megabytes = asked.requests[-1].at - asked.sent_at, sum(map(len, files.values())) / 1e6
    return [
        Figure(
            f"{_MESSAGES:,} messages and {_ROLLS} rolls",
            f"{seconds:.1f} s; {megabytes:.1f} MB in {len(files) // 2} part(s)",
        ),
        Figure("another table's rolls, before", _spread(usual)),
        Figure("and meanwhile", _spread(waits), "all within 1 s", max(waits) < 1),
    ]


async def _play(table):
    discord = table.discord
    for number in range(_MESSAGES):
        discord.said(table.amy if number % 2 else table.gm, table.channel, _LINES[number % len(_LINES)])
        if number % (_MESSAGES // _ROLLS) == 0:
            await _wait_for_a_roll(table)


async def _wait_for_a_roll(table):
    """By someone new each time, since the bot slows down anyone who floods it."""
    exchange = await table.do(table.discord.user("Guest"), "roll", dice="4d6")
    assert exchange.public
    await asyncio.sleep(0.005)
    return exchange.wait


def _has_every_part(exchange):
    """Nothing has been sent for a while since a file was."""
    assert time.monotonic() - exchange.sent_at < 120, exchange.private
    return exchange.files and time.monotonic() - exchange.requests[-1].at > 0.5


def _spread(waits):
    return f"median {statistics.median(waits) * 1000:.0f} ms, longest {max(waits) * 1000:.0f} ms"
