"""Small databases, and ways to look into them."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from bot.storage.database import Database
from bot.storage.schema import (
    KEPT_BY_TRIGGERS,
    ballots,
    campaigns,
    card_changes,
    cards,
    documents,
    erased_documents,
    erasures,
    history,
    metadata,
    picture_uses,
    pictures,
)
from tests.conftest import POSTGRES_URL

needs_postgres = pytest.mark.skipif(POSTGRES_URL is None, reason="needs TEST_POSTGRES_URL")
needs_sqlite = pytest.mark.skipif(POSTGRES_URL is not None, reason="only SQLite does this")

BIG = 2**62  # Discord's ids do not fit in 32 bits.


def action(id, scope=BIG, **values):
    texts = dict.fromkeys(("state", "card", "kind", "event", "changes"), "骰")
    texts |= {"subjects": f" {BIG} 1 ", "changed": " 1 2 ", "dice": "166"}
    return {"id": id, "scope_id": scope, "actor_id": BIG + 1, "version": 1, **texts, **values}


async def fill(database, scope=BIG, guild_id=BIG + 2):
    """A campaign, with rows in every table."""
    body = '{"name":"阿良 🎲","language":"en"}'
    rows = {
        campaigns: [{"id": scope, "guild_id": guild_id, "channel_id": scope, "game": "risus"}],
        documents: [{"scope_id": scope, "id": 1, "kind": "setup", "version": 1, "body": body}],
        history: [action(scope + n, scope, secret=n == 1) for n in range(3)],
        ballots: [
            {"scope_id": scope, "vote_id": 1, "voter_id": 2, "subject_id": 3, "question": "q", "choice": -1}
        ],
        cards: [{"scope_id": scope, "key": "fight", "channel_id": scope, "message_id": BIG + 3}],
        card_changes: [
            {"scope_id": scope, "request_id": 1, "channel_id": scope, "kind": "redraw"}
            | dict.fromkeys(("key", "ping", "token"), "")
        ],
        erasures: [{"user_id": 4, "scope_id": scope, "request_id": 1, "stage": 0, "position": 0}],
        erased_documents: [{"user_id": 4, "id": scope}],
        pictures: [{"id": scope, "owner_id": 5, "unused": True, "data": bytes(range(256))}],
        picture_uses: [{"picture_id": scope, "scope_id": scope, "holder_id": 1}],
    }
    assert {*rows, *KEPT_BY_TRIGGERS} == set(metadata.tables.values())
    async with database.writing() as connection:
        for table, values in rows.items():
            await connection.execute(table.insert(), values)
        await connection.commit()


_FILLED = bytearray()


async def filled_file(file):
    """A SQLite file with that campaign. Migrating takes a while, so later ones are copies of the first."""
    if not _FILLED:
        database = Database(f"sqlite:///{file}")
        await database.open()
        await fill(database)
        await database.close()
        _FILLED.extend(file.read_bytes())
        file.unlink()  # So that the first has a copy's mode too.
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(_FILLED)
    return file


async def contents(database):
    async with database.reading() as connection:
        return {
            name: sorted(map(tuple, await connection.execute(select(table))), key=repr)
            for name, table in metadata.tables.items()
        }


def sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def dump(file):
    with closing(sqlite3.connect(file)) as connection:
        return sorted(connection.iterdump())
