"""The storage transaction of /pump, three ways.

Each loads the table's documents, checks for a repeat, decodes the sheet, pays the pump, writes the sheet,
appends to history and commits, with the same pragmas on the same file.
"""

import itertools
import sqlite3
import time
from contextlib import closing
from dataclasses import replace

from sqlalchemy import event, select, text
from sqlalchemy.ext.asyncio import AsyncSession, create_async_engine
from sqlalchemy.orm import DeclarativeBase

from bot.cogs.risus.documents import RisusSeat
from bot.cogs.risus.results import CharacterRoll, CheckRolled
from bot.rules.risus.checks import Pool, Roll
from bot.storage import schema
from bot.storage.database import PRAGMAS, Database
from bot.storage.documents import KINDS, kind_of
from bot.storage.history import CHANGES, Change, Entry
from bot.storage.transaction import PREFERENCES_ID, Origin
from tools.benchmarks import Figure
from tools.benchmarks.community import LARGE

ROUNDS, EACH = 10, 200
_EVENT = CheckRolled(
    shares=(CharacterRoll(1, "Amy the Bold", Roll(Pool(3, trait="Sword", pump=1), (6, 4, 3, 1))),)
)
_SEAT = KINDS["risus.seat"]
_request_ids = itertools.count(1)


def _pumped(seat, trait):
    return replace(seat, sheet=seat.sheet.shifted(trait, -1))


async def shipped(database, pump):
    place = Origin(pump.player.id, next(_request_ids), pump.channel.id)

    async def work(tx):
        seat = next(seat for seat in tx.all(RisusSeat) if seat.owner == place.user_id)
        assert not tx.repeated
        seat.value = _pumped(seat.value, pump.trait)
        subjects = frozenset([seat.id])
        await tx.save(
            Entry(place.request_id, tx.scope, place.user_id, _EVENT, subjects=subjects, dice=(6, 4))
        )

    await database.write(place, work)


def _change(pump, request_id, scope, id, link, body):
    """The new body and the history row, for the two versions that have no Transaction."""
    after = _SEAT.encode(_pumped(_SEAT.decode(body, _SEAT.version), pump.trait))
    change = Change(scope, id, _SEAT.name, _SEAT.version, pump.player.id, link, "outcome", body, after)
    kind = kind_of(_EVENT)
    return after, {
        "id": request_id,
        "scope_id": scope,
        "actor_id": pump.player.id,
        "state": "standing",
        "card": "",
        "subjects": f" {id} ",
        "changed": f" {id} ",
        "dice": "64",
        "kind": kind.name,
        "version": kind.version,
        "event": kind.encode(_EVENT),
        "changes": CHANGES.dump_json([change]).decode(),
    }


_LOAD = f"""
    SELECT * FROM documents WHERE scope_id = :scope
    UNION ALL SELECT d.* FROM documents c JOIN documents d
        ON c.link_id = d.link_id AND c.owner_id = d.scope_id WHERE c.scope_id = :scope
    UNION ALL SELECT * FROM documents WHERE scope_id = :user AND id = {PREFERENCES_ID}"""
_APPEND = """
    INSERT INTO history (id, scope_id, actor_id, state, card, subjects, changed, dice, kind, version,
        event, changes)
    VALUES (:id, :scope_id, :actor_id, :state, :card, :subjects, :changed, :dice, :kind, :version,
        :event, :changes)"""


async def raw(connection, pump):
    execute, request_id, user = connection.execute, next(_request_ids), pump.player.id
    execute("BEGIN IMMEDIATE")
    scope = execute("SELECT * FROM campaigns WHERE open_channel_id = ?", [pump.channel.id]).fetchone()[0]
    assert not execute("SELECT 1 FROM history WHERE id = ?", [request_id]).fetchone()
    rows = execute(_LOAD, {"scope": scope, "user": user}).fetchall()
    _, id, _, _, _, link, body, _ = next(r for r in rows if (r[0], r[2], r[4]) == (scope, _SEAT.name, user))
    after, row = _change(pump, request_id, scope, id, link, body)
    execute("UPDATE documents SET body = ? WHERE scope_id = ? AND id = ?", [after, scope, id])
    execute(_APPEND, row)
    execute("COMMIT")


class Base(DeclarativeBase):
    pass


class Campaign(Base):
    __table__ = schema.campaigns


class Document(Base):
    __table__ = schema.documents


class Action(Base):
    __table__ = schema.history


async def orm(engine, pump):
    request_id, user = next(_request_ids), pump.player.id
    async with AsyncSession(engine) as session, session.begin():
        await session.execute(text("BEGIN IMMEDIATE"))
        campaign = await session.scalar(select(Campaign).where(Campaign.open_channel_id == pump.channel.id))
        assert not await session.scalar(select(Action.id).where(Action.id == request_id))
        documents = (await session.scalars(select(Document).where(Document.scope_id == campaign.id))).all()
        links = [document.link_id for document in documents if document.link_id]
        (await session.scalars(select(Document).where(Document.link_id.in_(links)))).all()
        await session.get(Document, (user, PREFERENCES_ID))
        seat = next(each for each in documents if (each.kind, each.owner_id) == (_SEAT.name, user))
        seat.body, row = _change(pump, request_id, campaign.id, seat.id, seat.link_id, seat.body)
        session.add(Action(**row))


def _configure(connection, _=None):
    for pragma in PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


async def transaction(communities):
    community = await communities.of(LARGE)
    database = Database(community.url)
    engine = create_async_engine(database.url, connect_args={"isolation_level": None}, pool_size=1)
    event.listen(engine.sync_engine, "connect", _configure)
    before = community.actions()
    with closing(sqlite3.connect(community.file, isolation_level=None)) as connection:
        _configure(connection)
        ways = {raw: connection, shipped: database, orm: engine}
        cpu, wall = dict.fromkeys(ways, 0), dict.fromkeys(ways, 0)
        # They take turns, so that whatever else the machine is doing weighs on all three. Round 0 warms up.
        for round, (way, handle) in itertools.product(range(ROUNDS + 1), ways.items()):
            cpu_before, wall_before = time.process_time(), time.perf_counter()
            for pump in itertools.islice(community.pumps, EACH):
                await way(handle, pump)
            if round:
                cpu[way] += (time.process_time() - cpu_before) / ROUNDS / EACH
                wall[way] += (time.perf_counter() - wall_before) / ROUNDS / EACH
    await database.close()
    await engine.dispose()
    assert community.actions() - before == len(ways) * (ROUNDS + 1) * EACH
    over_raw, over_orm = cpu[shipped] / cpu[raw], wall[orm] / wall[shipped]
    return [
        *(
            Figure(way.__name__, f"{cpu[way] * 1000:.2f} ms of CPU, {1 / wall[way]:.0f} a second")
            for way in ways
        ),
        Figure("CPU against raw sqlite3", f"{over_raw:.1f}×", "at most 8×", over_raw <= 8),
        Figure("rate against the ORM", f"{over_orm:.1f}×", "at least 2×", over_orm >= 2),
    ]
