"""The one place that goes around SQLAlchemy: on SQLite, and only for the statements that every action runs.

SQLAlchemy makes three or four trips to aiosqlite's thread for each, and the trips cost more than the work.
A reader's go in one trip. The writer's go in none: once it has the lock they wait for nobody, each touches
a few rows, and every table queues behind them. Taking the lock and committing stay on the thread.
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


def _holding_write_lock(connection: AsyncConnection) -> sqlite3.Connection | None:
    driver = driver_of(connection)
    return driver._conn if connection.info.get(_IS_WRITER) and driver.in_transaction else None


class Prepared:
    """A statement that is compiled once. On PostgreSQL it is left to SQLAlchemy."""

    def __init__(self, statement: Any, columns: list[str] | None = None) -> None:
        compiled = statement.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=columns)
        self._statement, self._sql, self._constants = statement, str(compiled), compiled.params

    async def rows(self, connection: AsyncConnection, values: Mapping[str, Any]) -> Iterable[Sequence[Any]]:
        if writer := _holding_write_lock(connection):
            return writer.execute(self._sql, self._constants | values).fetchall()
        if connection.dialect.name == "sqlite":
            return list(await driver_of(connection).execute_fetchall(self._sql, self._constants | values))
        return await connection.execute(self._statement, values)

    async def run(self, connection: AsyncConnection, values: Mapping[str, Any]) -> int:
        """Returns how many rows it changed."""
        if writer := _holding_write_lock(connection):
            return writer.execute(self._sql, values).rowcount
        return (await connection.execute(self._statement, values)).rowcount
