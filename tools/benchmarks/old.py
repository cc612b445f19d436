"""What a request costs at a table with a long past, against the same request at a fresh one."""

import asyncio
import itertools
import sqlite3
from contextlib import closing
from functools import partial

from tests.support import payloads
from tests.support.fake_discord import FakeDiscord
from tools.benchmarks import Figure
from tools.benchmarks.played_table import PlayedTable

_ROUNDS, _EACH = 20, 12
_STRIDE = 10_000_019  # Between an id and its next copy.
_PLAYED = 20  # Of each kind of action. The rest are copied.


async def old_tables(communities):
    file = communities.folder / "old.db"
    async with FakeDiscord() as discord:
        process = await discord.run(file.parent, DATABASE_URL=f"sqlite:///{file}")
        await discord.connected()
        figures = []
        for past, age, size, requests, limit in _CASES:
            tables = {n: await PlayedTable.opened(discord, process) for n in (0, size, size * 10)}
            with closing(sqlite3.connect(file, timeout=30)) as database:
                for n, table in tables.items():
                    await age(table, database, n)
            for name, request in requests.items():
                fresh, *old = await _costs(list(tables.values()), request)
                for n, cost in zip((size, size * 10), old, strict=True):
                    result = f"{cost / fresh:.2f}× ({cost * 1000:.2f} against {fresh * 1000:.2f} ms)"
                    measure = f"{name}, {n:,} {past}"
                    figures.append(Figure(measure, result, f"at most {limit}×", cost / fresh <= limit))
        assert await process.stop() == 0
        assert " ERROR " not in process.output, process.output
    return figures


async def _costs(tables, request):
    """They take turns, so that whatever else the machine is doing weighs on all. Round 0 warms up."""
    costs = dict.fromkeys(tables, 0)
    for round, table in itertools.product(range(_ROUNDS + 1), tables):
        before = table.cpu()
        for _ in range(_EACH):
            await request(table)
        await asyncio.sleep(0.02)  # For the cards that follow the last answer.
        if round:
            costs[table] += (table.cpu() - before) / _ROUNDS / _EACH
        table.discord.requests.clear()
    return costs.values()


async def _roll(table):
    """At another difficulty than any request's, so that it answers none."""
    assert "Sword" in (await table.do(table.players[0], "risus roll", trait="Sword", difficulty=3)).public


async def _autocomplete(table):
    typing = payloads.command("risus roll", {"trait": "Sw"}, focused="trait")
    assert (await table.send(table.players[0], typing)).first.body["data"]["choices"]


async def _refused_edit(table):
    amy = table.players[0]
    form = (await table.do(amy, "char edit")).first.body["data"]
    boxes = [row.get("component") or row["components"][0] for row in form["components"]]
    typed = [box | {"value": box.get("value", "").replace("Sword 3", "Sword 4")} for box in boxes]
    data = {"custom_id": form["custom_id"], "components": [{"type": 1, "components": typed}]}
    refusal = await table.send(amy, {"type": 5, "data": data})
    assert "Sword 4" in refusal.private and not refusal.public


async def _log_dice(table):
    assert "%" in (await table.do(table.gm, "log dice")).public


async def _log_of_an_idle_player(table):
    assert "Bob" in (await table.do(table.gm, "log show", who="Bob")).private


async def _visitors(table, database, count, items=0):
    """One comes, opens a picker and leaves. The others are copies of that one's documents."""
    if not count:
        return
    vera = table.discord.user("Vera")
    await table.seat(vera)
    for number in range(items):
        await table.do(table.gm, "risus reward", who="Vera", name=f"Coin {number}")
    await table.do(vera, "risus roll")
    assert "Vera" in (await table.do(vera, "char leave")).public
    _copy_documents(database, f"owner_id = {vera.id}", count - 1)


async def _requests(table, database, count):
    """Past the first few, they are stored as release 0.2.0 left them, to be loaded by a press."""
    if not count:
        return
    for _ in range(_PLAYED):
        await table.do(table.gm, "risus ask", difficulty=2)
    request = "json_extract(body, '$.request')"
    newest = f"kind = 'risus.asked' AND {request} = (SELECT max({request}) FROM documents)"
    copied = _copy_documents(database, newest, count - _PLAYED, loaded_with=request)
    assert copied == len(table.players) * (count - _PLAYED)


def _copy_documents(database, condition, times, loaded_with="loaded_with"):
    """Returns how many that made."""
    by, before = f"n * {_STRIDE}", database.total_changes
    database.executescript(f"""
        {_counting_to(times)}
        INSERT INTO documents (scope_id, id, kind, version, owner_id, link_id, body, loaded_with)
            SELECT iif(scope_id = owner_id, scope_id - {by}, scope_id), id - {by}, kind, version,
                owner_id - {by}, link_id - {by}, body, {loaded_with} - {by}
            FROM up CROSS JOIN (SELECT * FROM documents WHERE {condition});
    """)
    return database.total_changes - before


async def _turns(table, database, count):
    """The fresh fight has had one turn each. After the first few, a turn adds nothing but its history."""
    await table.do(table.gm, "risus npc", name="Wall", traits="Stone 10")
    await table.do(table.gm, "risus defense", who="Wall", trait="Stone")
    await table.do(table.gm, "risus fight")
    played = _PLAYED if count else len(table.players)
    for player in itertools.islice(itertools.cycle(table.players), played):
        attack = await table.do(player, "risus attack", target="Wall", trait="Sword")
        assert not attack.private, attack.private
    if count:
        _repeat_last_action(database, count - played)


async def _rolls(table, database, count):
    for _ in range(_PLAYED):
        await _roll(table)
    if count:
        _repeat_last_action(database, count - _PLAYED)


def _repeat_last_action(database, times):
    """The copies' ids are their row numbers, far below any of Discord's."""
    database.executescript(f"""
        {_counting_to(times)}
        INSERT INTO history (id, scope_id, actor_id, state, card, subjects, changed, dice, kind, version,
                event, changes)
            SELECT number + n, scope_id, actor_id, state, 'action ' || (number + n), subjects, changed, dice,
                kind, version, event, changes
            FROM up CROSS JOIN (SELECT * FROM history ORDER BY number DESC LIMIT 1);
    """)


def _counting_to(last):
    return f"WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT {last})"


_PLAY = {"roll": _roll, "autocomplete": _autocomplete}
_LOG = {"/log dice": _log_dice, "/log show who:": _log_of_an_idle_player}
# What the table has had, how it gets that, the usual amount, what is measured, and the ratio allowed.
_CASES = [
    ("visitors", _visitors, 300, _PLAY, 1.2),
    ("visitors with 40 items", partial(_visitors, items=40), 70, _PLAY, 1.2),
    ("unanswered requests", _requests, 100, _PLAY, 1.2),
    ("turns", _turns, 3_000, _PLAY, 1.2),
    ("rolls", _rolls, 10_000, {"refused /char edit": _refused_edit}, 2),
    ("rolls", _rolls, 100_000, _LOG, 2),
]
