"""Erasing a player with a long history: how the work grows, and how long each transaction takes."""

import shutil
import sqlite3
import time
from contextlib import closing

import bot.app  # noqa: F401  (It registers every kind of document.)
from bot.cogs.records.partial_erasure import others_part
from bot.storage import erasure
from bot.storage.database import Database
from bot.storage.transaction import Origin
from tools.benchmarks import Figure
from tools.benchmarks.community import play_one_table

_SIZES = (10_000, 100_000)
_SHARED_EVERY = 10
_NEWEST_REQUEST = 2**63 - 1


async def long_history(communities):
    played = communities.folder / "erasure.db"
    _, _, (amy, bob, *_) = await play_one_table(played)
    figures, totals = [], []
    for size in _SIZES:
        file = shutil.copy(played, played.with_stem(f"erasure-{size}"))
        _repeat_last_action(file, size, shared_with=bob)
        wall, cpu = zip(*await _erase(file, amy), strict=True)
        totals.append(sum(cpu))
        longest = f"{max(wall) * 1000:.0f} ms ({max(cpu) * 1000:.0f} ms of CPU)"
        figures += [
            Figure(f"{size:,} actions", f"{sum(cpu):.1f} s of CPU, {len(cpu)} transactions"),
            Figure("  the longest transaction", longest, "at most 100 ms", max(wall) <= 0.1),
        ]
    growth = totals[1] / totals[0]
    return [
        *figures,
        Figure("CPU, with ten times the actions", f"{growth:.1f}×", "at most 12×", growth <= 12),
    ]


def _repeat_last_action(file, times, shared_with):
    with closing(sqlite3.connect(file)) as database:
        seat = f"SELECT id FROM documents WHERE owner_id = {shared_with.id} AND scope_id = action.scope_id"
        database.executescript(f"""
            WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT {times})
            INSERT INTO history (id, scope_id, actor_id, state, card, subjects, changed, dice, kind, version,
                    event, changes)
                SELECT id - n, scope_id, actor_id, state, 'action ' || (id - n),
                    iif(n % {_SHARED_EVERY}, subjects, subjects || ({seat}) || ' '), changed, dice,
                    kind, version, event, changes
                FROM up CROSS JOIN (SELECT * FROM history ORDER BY number DESC LIMIT 1) AS action;
        """)


async def _erase(file, user):
    """The wall and CPU seconds of each transaction, with its commit."""
    database, times = Database(f"sqlite:///{file}"), []

    async def timed(work):
        wall, cpu = time.perf_counter(), time.process_time()
        result = await database.write(Origin(user.id, _NEWEST_REQUEST), work)
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
        return result

    await timed(lambda tx: erasure.begin(tx, user.id))
    while not (await timed(lambda tx: erasure.carry_on(tx, user.id, others_part))).finished:
        pass
    await database.close()
    return times
