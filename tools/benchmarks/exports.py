"""Exports of one table with a very long log, while another table plays."""

import asyncio
import re
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

from tests.support import payloads
from tests.support.fake_discord import FakeDiscord
from tools.benchmarks import Figure
from tools.benchmarks.community import play_one_table
from tools.benchmarks.serving import Served

ACTIONS = 100_000
_PROGRAM = [sys.executable, str(Path(__file__).with_name("timed_loop.py"))]
_QUIET_SECONDS, _QUIET_CPU = 2, 0.2  # Using no more than this, the bot has finished.


async def long_log(communities):
    file = communities.folder / "long-log.db"
    channel, gm, (amy, bob, *_) = await play_one_table(file)
    _repeat_last_action(file)
    cases = {
        "/me export": [(amy, "me export")],
        "/campaign export": [(gm, "campaign export")],
        "three /log export": [(user, "log export") for user in (gm, amy, bob)],
    }
    return [figure for name, asks in cases.items() for figure in await _measure(file, channel, name, asks)]


def _repeat_last_action(file):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(f"""
            WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT {ACTIONS})
            INSERT INTO history (id, scope_id, actor_id, state, card, subjects, changed, dice, kind, version,
                    event, changes)
                SELECT id - n, scope_id, actor_id, state, 'action ' || (id - n), subjects, changed, dice,
                    kind, version, event, changes
                FROM up CROSS JOIN (SELECT * FROM history ORDER BY number DESC LIMIT 1);
        """)


async def _measure(file, channel, name, asks):
    async with FakeDiscord() as discord:
        process = await discord.run(file.parent, program=_PROGRAM, DATABASE_URL=f"sqlite:///{file}")
        await discord.connected()
        served, elsewhere = Served(None, discord, process), discord.channel()
        await discord.do(discord.user("Eve"), elsewhere, "campaign start", game="risus")
        await asyncio.sleep(3)
        idle, printed, cpu = served.megabytes(), len(process.output), served.cpu()
        exports = [await discord.send(user, channel, payloads.command(command, {})) for user, command in asks]
        waits = await _look_until_quiet(served, elsewhere)
        assert all(export.answered for export in exports)
        turn = max(map(int, re.findall(r"long turn: (\d+)", process.output[printed:])), default=10)
        growth, cpu = served.megabytes("VmHWM") - idle, served.cpu() - cpu
        assert await process.stop() == 0
        assert " ERROR " not in process.output, process.output
    messages = sum(len(export.messages) for export in exports)
    return [
        Figure(name, f"{messages} messages, {cpu:.0f} s of CPU"),
        Figure("  the loop's longest turn", f"{turn} ms", "at most 100 ms", turn <= 100),
        Figure("  peak memory over idle", f"{growth:.0f} MB"),
        Figure("  slowest answer at another table", f"{max(waits) * 1000:.0f} ms of {len(waits)}"),
    ]


async def _look_until_quiet(served, channel):
    """How long each /campaign show waited, at five a second."""
    waits, discord = [], served.discord
    while True:
        cpu, until = served.cpu(), time.monotonic() + _QUIET_SECONDS
        while time.monotonic() < until:
            waits.append((await discord.do(discord.user("Eve"), channel, "campaign show")).wait)
            await asyncio.sleep(0.2)
        if served.cpu() - cpu < _QUIET_CPU:
            return waits
