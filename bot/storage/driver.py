"""The one place that goes around SQLAlchemy: on SQLite, and only for the statements that every action runs.

SQLAlchemy makes three or four trips to aiosqlite's thread for a statement, and they cost more than the work.
Here a reader makes one trip for each. The writer, for whom every table queues, makes none: once it has the
lock, its statements wait for nobody. Only taking the lock and committing stay on the thread.
docs/performance.md has the measurements that earn this.
"""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

_IS_WRITER = "is_writer"


def driver_of(connection: AsyncConnection) -> Any:
    assert connection.sync_connection is not None
    return connection.sync_connection.connection.driver_connection


async def take_write_lock(connection: AsyncConnection) -> None:
    await connection.begin()  # This sends nothing, but tells SQLAlchemy that there is one to end.
    await driver_of(connection).execute("BEGIN IMMEDIATE")
    connection.info[_IS_WRITER] = True


def _unthreaded_writer(connection: AsyncConnection) -> sqlite3.Connection | None:
    """None where a statement might wait for a lock: on a reader, and on the writer between transactions."""
    driver = driver_of(connection)
    has_lock = connection.info.get(_IS_WRITER) and driver.in_transaction
    return driver._conn if has_lock else None  # aiosqlite has no public name for it.


class Prepared:
    """A statement that is compiled once. On PostgreSQL it is left to SQLAlchemy."""

    def __init__(self, statement: Any, columns: list[str] | None = None) -> None:
        compiled = statement.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=columns)
        self._statement, self._sql, self._constants = statement, str(compiled), compiled.params

    async def rows(self, connection: AsyncConnection, values: Mapping[str, Any]) -> Iterable[Sequence[Any]]:
        if writer := _unthreaded_writer(connection):
            return writer.execute(self._sql, self._constants | values).fetchall()
        if connection.dialect.name == "sqlite":
            return list(await driver_of(connection).execute_fetchall(self._sql, self._constants | values))
        return await connection.execute(self._statement, values)

    async def run(self, connection: AsyncConnection, values: Mapping[str, Any]) -> int:
        """Returns how many rows it changed."""
        if writer := _unthreaded_writer(connection):
            return writer.execute(self._sql, values).rowcount
        return (await connection.execute(self._statement, values)).rowcount
