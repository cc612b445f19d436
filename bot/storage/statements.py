"""The statements that every action runs. They are built once: building one costs more than running it."""

import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Select,
    Table,
    bindparam,
    exists,
    func,
    select,
    true,
    union_all,
)
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import campaigns, documents, history

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql


def driver_of(connection: AsyncConnection) -> Any:
    assert connection.sync_connection is not None
    return connection.sync_connection.connection.driver_connection


class SqliteConnection(sqlite3.Connection):
    def executemany(self, *args: Any) -> sqlite3.Cursor:
        """An open cursor would keep the file open, and closing it from the event loop takes a second trip."""
        with closing(self.cursor()) as cursor:
            return cursor.executemany(*args)


class Prepared:
    """A statement that is compiled once. On SQLite it goes straight to aiosqlite, in one trip to its
    thread: SQLAlchemy makes three or four, and they cost more than the work."""

    def __init__(self, statement: Any, columns: list[str] | None = None) -> None:
        self._statement = statement
        self._compiled = statement.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=columns)
        self._constants = self._compiled.params
        self._has_lists = any(each.expanding for each in self._compiled.binds.values())

    async def rows(self, connection: AsyncConnection, values: Mapping[str, Any]) -> list[Any]:
        if connection.dialect.name == "sqlite":
            return list(await driver_of(connection).execute_fetchall(*self._for_sqlite(values)))
        return list(await connection.execute(self._statement, values))

    async def run(self, connection: AsyncConnection, values: Mapping[str, Any]) -> int:
        """Returns how many rows it changed."""
        if connection.dialect.name == "sqlite":
            return int((await driver_of(connection).execute(*self._for_sqlite(values))).rowcount)
        return (await connection.execute(self._statement, values)).rowcount

    async def run_many(self, connection: AsyncConnection, rows: Sequence[Mapping[str, Any]]) -> None:
        """Once for each row, in order. The statement can have no constants or lists."""
        if not rows:
            return
        if connection.dialect.name == "sqlite":
            await driver_of(connection).executemany(self._compiled.string, rows)
        else:
            await connection.execute(self._statement, rows)

    def _for_sqlite(self, values: Mapping[str, Any]) -> tuple[str, Mapping[str, Any]]:
        if self._has_lists:  # Each item needs a placeholder of its own.
            expanded = self._compiled.construct_expanded_state(values)
            return expanded.statement, expanded.parameters
        return self._compiled.string, self._constants | values


def upsert_into(connection: AsyncConnection, table: Table) -> "sqlite.Insert | postgresql.Insert":
    """INSERT ... ON CONFLICT, which SQLAlchemy offers only for one database at a time."""
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql  # 2 MB that a bot on SQLite never needs

    return postgresql.insert(table)


def _id(name: str) -> ColumnElement[int]:
    return bindparam(name, type_=BigInteger)


def _at_table(condition: ColumnElement[bool], *keys: ColumnElement[int]) -> list[Select[Any]]:
    """Some of a table's documents; those that are loaded with them, with their owners or with `keys`;
    and what their owners keep of the same characters."""
    at_table = documents.c.scope_id == _id("scope")
    chosen = select(documents).where(at_table, condition).cte("chosen")
    present = union_all(select(chosen.c.id), select(chosen.c.owner_id), *map(select, keys))
    same_character = (chosen.c.link_id == documents.c.link_id) & (chosen.c.owner_id == documents.c.scope_id)
    return [
        select(chosen),
        select(documents).where(at_table, documents.c.loaded_with.in_(present)),
        select(documents).join(chosen, same_character),
    ]


def _finding(campaign: Select[Any]) -> Prepared:
    """One row: whether the request is already in history, and the campaign's columns, which may be null."""
    request = select(exists().where(history.c.id == _id("request_id")).label("repeated")).subquery()
    found = campaign.subquery()
    columns = found.c["id", "guild_id", "channel_id", "game", "open_channel_id"]
    return Prepared(select(request.c.repeated, *columns).outerjoin_from(request, found, true()))


_BY_ID = select(campaigns).where(campaigns.c.id == _id("campaign_id"))
_BY_CHANNEL = (
    select(campaigns)
    .where(
        (campaigns.c.open_channel_id == _id("channel_id")) | (campaigns.c.open_channel_id == _id("parent_id"))
    )
    .order_by(campaigns.c.open_channel_id != _id("channel_id"))
    .limit(1)
)
FIND_BY_ID, FIND_BY_CHANNEL = _finding(_BY_ID), _finding(_BY_CHANNEL)
LOAD_PRESENT = Prepared(
    union_all(
        *_at_table(documents.c.loaded_with.is_(None), _id("user_id"), _id("record_id")),
        select(documents).where(
            documents.c.scope_id == _id("user_id"), documents.c.id == _id("preferences_id")
        ),
    )
)
LOAD_SOME = union_all(*_at_table(documents.c.id.in_(bindparam("ids", expanding=True))))
LOAD_ALL = union_all(*_at_table(true()))
# If this machine drops off the network, PostgreSQL would keep the table locked for hours.
_LEASE = func.set_config("idle_in_transaction_session_timeout", "1min", True)
# Waiting here would take up one of the few writers, so `Database.write` waits without one.
LOCK_BY_ID = _BY_ID.add_columns(_LEASE).with_for_update(nowait=True)
LOCK_BY_CHANNEL = _BY_CHANNEL.add_columns(_LEASE).with_for_update(nowait=True)
# Comparing the body guards what several tables share, and so no campaign's lock covers.
_UNCHANGED = (
    documents.c.scope_id == _id("old_scope"),
    documents.c.id == _id("old_id"),
    documents.c.body == bindparam("old_body"),
)
UPDATE_DOCUMENT = Prepared(documents.update().where(*_UNCHANGED), ["body", "version", "loaded_with"])
DELETE_DOCUMENT = Prepared(documents.delete().where(*_UNCHANGED))
INSERT_DOCUMENT = Prepared(documents.insert())
APPEND_HISTORY = Prepared(history.insert(), [column.name for column in history.c if not column.primary_key])
