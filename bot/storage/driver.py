"""The one place that goes around SQLAlchemy, and only for the statements that every action runs.

SQLAlchemy makes three or four trips to aiosqlite's thread for each statement, and the trips cost more than
the work. These go in one. docs/performance.md has the measurement that earns it.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection


def driver_of(connection: AsyncConnection) -> Any:
    assert connection.sync_connection is not None
    return connection.sync_connection.connection.driver_connection


class Prepared:
    """A statement that is compiled once. On PostgreSQL it is left to SQLAlchemy."""

    def __init__(self, statement: Any, columns: list[str] | None = None) -> None:
        compiled = statement.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=columns)
        self._statement, self._sql, self._constants = statement, str(compiled), compiled.params

    async def rows(self, connection: AsyncConnection, values: Mapping[str, Any]) -> Iterable[Sequence[Any]]:
        if connection.dialect.name != "sqlite":
            return await connection.execute(self._statement, values)
        return list(await driver_of(connection).execute_fetchall(self._sql, self._constants | values))

    async def run(self, connection: AsyncConnection, values: Mapping[str, Any]) -> int:
        """Returns how many rows it changed."""
        if connection.dialect.name != "sqlite":
            return (await connection.execute(self._statement, values)).rowcount
        return int((await driver_of(connection).execute(self._sql, values)).rowcount)
