"""One table does something heavy, while another rolls twenty times a second."""

import asyncio
import gc
import io
import random
import re
import sqlite3
import statistics
import sys
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path

from PIL import Image

from tests.support import payloads
from tests.support.fake_discord import MESSAGE_CONTENT, FakeDiscord
from tests.support.tables import Table
from tools.benchmarks import Figure
from tools.benchmarks.community import play_one_table
from tools.benchmarks.serving import Served

LONGEST_LOG, LONG_LOG = 100_000, 10_000  # Actions.
_LONG_SESSION = 20_000  # Actions.
_JUNK = "abc 123,:()[]劍術，：*-+/|\n"
_LONGEST_HOLD = 50  # Milliseconds.
_MESSAGES, _ROLLS, _PICTURES = 20_000, 500, 200  # In the replay.
_LINES = (
    "我推開酒吧的門，**壓低帽簷**，朝角落那張沒有人坐的桌子走過去。「老闆，一杯不加冰的。」",
    "The lamp gutters. Somewhere below the floor, *something* drags a chain across the stones, and stops.",
    "（等我一下，外送到了）",
)
_PROGRAM = [sys.executable, str(Path(__file__).with_name("timed_loop.py"))]
_ROLLS_A_SECOND = 20
_QUIET_CPU = 0.6  # Of a core. Using less, the bot is only answering the rolls.


async def heavy_commands(communities):
    figures = []
    jobs = (_backup, _replay, _log_exports, _campaign_export, _my_export, _forget)
    for case in (_nothing, _long_session, _junk_sheets, *jobs):
        folder = communities.folder / f"neighbor{case.__name__}"
        folder.mkdir()
        figures += await case(folder / "lastcall.db")
    return figures


async def _nothing(file):
    async with _bot(file) as served:
        return await _meanwhile(served, "nothing heavy", _rest(3))


async def _long_session(file):
    figures = []
    async with _bot(file) as served:
        discord = served.discord
        # Actions that change no sheet are the worst case: a search for a change must pass them all.
        for actions, changing in (("pumps", True), ("rolls that change nothing", False)):
            table = await Table.opened(discord)
            await table.do(table.gm, "session start")
            await table.card(first := await table.send_pump())
            more = await discord.press(table.gm, table.channel, first.messages[0], "more")
            await table.pump()
            _repeat_last_action(file, _LONG_SESSION, changing=changing)
            after = f"{_LONG_SESSION:,} {actions}"
            undoing = _answered(discord.press(table.gm, table.channel, more.messages[0], "undo"))
            figures += await _meanwhile(served, f"a refused Undo, after {after}", undoing)
            ending = _answered(table.do(table.gm, "session end"))
            figures += await _meanwhile(served, f"/session end, after {after}", ending)
    return figures


async def _junk_sheets(file):
    figures, junk = [], random.Random(0)
    async with _bot(file) as served:
        table = await Table.opened(served.discord)
        for count, length in ((20, 6_000), (1, 24_000)):
            texts = ["".join(junk.choices(_JUNK, k=length)) for _ in range(count)]
            imports = _answered(*(table.do(table.amy, "char import", text=text) for text in texts))
            figures += await _meanwhile(
                served, f"{count} /char import of {length:,} junk characters", imports
            )
    return figures


async def _backup(file):
    async with _bot(file) as served:
        discord = served.discord
        table = Table(discord, discord.channel(), discord.user("Gus"), discord.user("Amy"))
        await table.do(table.gm, "campaign start", game="eotw")
        for player in (table.amy, discord.user("Bob")):
            await table.do(player, "char import", text=f"Name: {player.name}\n3 2 4 3 2 2")
        vote = await table.do(table.gm, "eotw vote")
        asked = await discord.press(table.gm, table.channel, vote.messages[0], "eotw.vote.close.ask")

        async def close_the_vote():
            with closing(sqlite3.connect(file)) as backup:
                backup.executescript("BEGIN; SELECT * FROM campaigns")  # As a large database's would last.
                await discord.press(table.gm, table.channel, asked.messages[0], "eotw.vote.close")
                return await _rest(5)

        return await _meanwhile(served, "closing a vote during a backup", close_the_vote())


async def _replay(file):
    async with _bot(file) as served:
        discord = served.discord
        table = await Table.opened(discord)
        for number in range(_MESSAGES):
            has_picture = number % (_MESSAGES // _PICTURES) == 0
            files = [discord.attachment("scene.jpg", _photograph(number))] if has_picture else []
            speaker = table.amy if number % 2 else table.gm
            discord.said(speaker, table.channel, _LINES[number % len(_LINES)], files)
            if number % (_MESSAGES // _ROLLS) == 0:
                await table.do(discord.user("Guest"), "roll", dice="4d6")
        name = f"a replay of {_MESSAGES:,} messages, {_PICTURES} pictures and {_ROLLS} rolls"
        figures = await _meanwhile(
            served, name, _download(served, table.channel, "session replay", [table.amy])
        )
        uploads = [request.uploads.values() for request in discord.requests if request.uploads]
        held = sum(file.count(b"data:image/webp") for files in uploads for file in files)
        largest = max(sum(map(len, files)) for files in uploads)
        result = f"{held}, in {len(uploads)} uploads of up to {largest / 1e6:.1f} MB"
        return [*figures, Figure("  its pictures", result, "all of them", held == _PICTURES)]


def _photograph(seed):
    """Three megapixels of blurred color, which differ for each seed."""
    colors = Image.frombytes("RGB", (40, 30), random.Random(seed).randbytes(40 * 30 * 3))
    file = io.BytesIO()
    colors.resize((2000, 1500)).save(file, "JPEG", quality=90)
    return file.getvalue()


async def _log_exports(file):
    channel, gm, (amy, bob, *_) = await _long_log(file, LONG_LOG)
    async with _bot(file) as served:
        exports = _download(served, channel, "log export", [gm, amy, bob])
        return await _meanwhile(served, f"three /log export, {LONG_LOG:,} actions", exports)


async def _campaign_export(file):
    channel, gm, _ = await _long_log(file, LONG_LOG)
    async with _bot(file) as served:
        export = _download(served, channel, "campaign export", [gm])
        return await _meanwhile(served, f"/campaign export, {LONG_LOG:,} actions", export)


async def _my_export(file):
    channel, _, (amy, *_) = await _long_log(file, LONGEST_LOG)
    async with _bot(file) as served:
        export = _download(served, channel, "me export", [amy])
        return await _meanwhile(served, f"/me export, {LONGEST_LOG:,} actions", export)


async def _forget(file):
    channel, _, (amy, *_) = await _long_log(file, LONG_LOG)

    def is_in_history():
        with closing(sqlite3.connect(file)) as database:
            return database.execute("SELECT 1 FROM history WHERE actor_id = ?", [amy.id]).fetchone()

    async with _bot(file) as served:
        asked = await served.discord.do(amy, channel, "me forget")

        async def confirm():
            await served.discord.press(amy, channel, asked.messages[0], "me.forget")
            await served.discord.until(lambda: not is_in_history())
            return await _rest(1)

        return await _meanwhile(served, f"/me forget, {LONG_LOG:,} actions", confirm())


async def _long_log(file, actions):
    """A table whose last action, Amy's /pump, is repeated."""
    table = await play_one_table(file)
    _repeat_last_action(file, actions)
    return table


def _repeat_last_action(file, times, changing=True):
    changed, changes = ("changed", "changes") if changing else ("'  '", "'[]'")
    with closing(sqlite3.connect(file)) as database:
        database.executescript(f"""
            WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT {times})
            INSERT INTO history (id, scope_id, actor_id, state, card, subjects, changed, dice, kind, version,
                    event, changes)
                SELECT id - n, scope_id, actor_id, state, 'action ' || (id - n), subjects, {changed}, dice,
                    kind, version, event, {changes}
                FROM up CROSS JOIN (SELECT * FROM history ORDER BY number DESC LIMIT 1);
        """)


@asynccontextmanager
async def _bot(file):
    async with FakeDiscord() as discord:
        discord.flags = MESSAGE_CONTENT
        settings = {"DATABASE_URL": f"sqlite:///{file}", "MESSAGE_CONTENT": "true"}
        process = await discord.run(file.parent, program=_PROGRAM, **settings)
        await discord.connected()
        await asyncio.sleep(2.5)  # discord.py calls itself ready 2 s after the last server arrives.
        yield Served(None, discord, process)
        assert await process.stop() == 0
        assert " ERROR " not in process.output, process.output


async def _rest(seconds):
    await asyncio.sleep(seconds)
    return time.monotonic()


async def _answered(*requests):
    """Sent at once. The neighbor rolls for a while on either side, since they may be over in an instant."""
    await asyncio.sleep(0.5)
    await asyncio.gather(*requests)
    return await _rest(0.5)


async def _download(served, channel, command, users):
    """Returns when the last file arrived."""
    asked = [await served.discord.send(user, channel, payloads.command(command, {})) for user in users]
    deadline, cpu = time.monotonic() + 600, 0
    while served.cpu() - cpu > _QUIET_CPU or not all(exchange.files for exchange in asked):
        assert time.monotonic() < deadline, [exchange.private for exchange in asked]
        cpu = served.cpu()
        await asyncio.sleep(1)
    assert all(exchange.requests[-1].uploads for exchange in asked), "an export was cut short"
    return max(exchange.requests[-1].at for exchange in asked)


async def _meanwhile(served, name, heavy):
    """`heavy` is a coroutine that returns when, by the monotonic clock, its work ended."""
    discord, process = served.discord, served.discord.processes[-1]
    neighbor = await Table.opened(discord)
    await neighbor.do(neighbor.amy, "roll", dice="4d6")
    gc.collect()
    gc.freeze()  # Collecting the fake's garbage would be counted as the bot's delay.
    idle, printed, cpu = served.megabytes(), len(process.output), served.cpu()
    start, working = time.monotonic(), asyncio.create_task(heavy)
    rolls = await _roll_until_done(neighbor, working)
    end = await working
    waits = [roll.wait * 1000 for roll in rolls if roll.sent_at <= end]
    cuts = statistics.quantiles(waits, n=100, method="inclusive")
    growth, cpu = served.megabytes("VmHWM") - idle, served.cpu() - cpu
    spread = f"median {cuts[49]:.0f} ms, p99 {cuts[98]:.0f} ms"
    return [
        Figure(name, f"{end - start:.0f} s, {cpu:.0f} s of CPU, +{growth:.0f} MB"),
        Figure(f"  another table's {len(waits)} rolls", spread, "p99 under 100 ms", cuts[98] < 100),
        _longest("the loop's longest turn", "turn", process.output[printed:]),
        _longest("the writer's longest hold", "write", process.output[printed:]),
    ]


def _longest(measure, what, output):
    longest = max(map(int, re.findall(rf"long {what}: (\d+)", output)), default=0)
    result = f"{longest} ms" if longest else "under 10 ms"
    return Figure(f"  {measure}", result, f"at most {_LONGEST_HOLD} ms", longest <= _LONGEST_HOLD)


async def _roll_until_done(table, working):
    """Each is timed from when it was due, and is by someone new, since the bot slows whoever floods it."""
    rolls, due = [], time.monotonic()
    while not working.done():
        rolls.append(await table.send(table.discord.user("Guest"), "roll", dice="4d6"))
        rolls[-1].sent_at = min(due, rolls[-1].sent_at)
        due += 1 / _ROLLS_A_SECOND
        await asyncio.sleep(due - time.monotonic())
    for roll in rolls:
        await table.card(roll)
    return rolls
