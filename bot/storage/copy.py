"""Moving a SQLite database into PostgreSQL, in one transaction that commits only once it is verified."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Boolean, Connection, Table, func, inspect, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import OperatorError
from bot.storage import files, migrate, schema
from bot.storage.schema import KEPT_BY_TRIGGERS, metadata

Progress = Callable[[str, int, int], None]  # A table's name, the rows copied, and the rows in all.

_BATCH, _PICTURE_BATCH = 2000, 20


async def into_postgres(file: Path, target: URL, progress: Progress) -> int:
    """Returns the number of rows. The file is not changed."""
    if not schema.is_current(files.check(file)):
        raise OperatorError(f"{file} is from an older release. Start the bot on it once, then copy it.")
    with files.alone(file) as source:  # Whatever was played during the copy would be left behind.
        async with migrate.connection_to(target) as connection:
            await connection.run_sync(_require_empty)  # Before the migration, which would change it.
        await migrate.upgrade(target, file.parent)
        async with migrate.connection_to(target, "filled") as connection:
            await connection.exec_driver_sql(f"LOCK TABLE {', '.join(metadata.tables)} IN EXCLUSIVE MODE")
            await connection.run_sync(_require_empty)
            tables = [table for table in metadata.sorted_tables if table not in KEPT_BY_TRIGGERS]
            rows = [await _copy(source, connection, table, progress) for table in tables]
            await connection.exec_driver_sql(f"ANALYZE {', '.join(metadata.tables)}")
            await connection.commit()
    return sum(rows)


def _require_empty(connection: Connection) -> None:
    for table in metadata.sorted_tables:
        any_row = select(literal(1)).select_from(table).limit(1)
        if inspect(connection).has_table(table.name) and connection.scalar(any_row):
            raise OperatorError(
                f"The PostgreSQL database already has rows in {table.name}, and was not changed. "
                "Copy into an empty one."
            )


async def _copy(source: sqlite3.Connection, target: AsyncConnection, table: Table, progress: Progress) -> int:
    names = [column.name for column in table.c]
    flags = [column.name for column in table.c if isinstance(column.type, Boolean)]
    (total,) = source.execute(f"SELECT count(*) FROM {table.name}").fetchone()
    cursor = source.execute(str(select(table)))
    batch_size = _PICTURE_BATCH if table is schema.pictures else _BATCH
    done = sent = received = 0
    progress(table.name, done, total)
    while batch := cursor.fetchmany(batch_size):
        rows = [dict(zip(names, row, strict=True)) for row in batch]
        for row in rows:
            row.update({name: bool(row[name]) for name in flags})
        await target.execute(table.insert(), rows)
        done, sent = done + len(rows), sent + _checksum(tuple(row.values()) for row in rows)
        progress(table.name, done, total)

    async with target.stream(select(table).execution_options(yield_per=batch_size)) as result:
        async for stored in result.partitions():
            received += _checksum(stored)
    if (done, received) != (total, sent):
        raise OperatorError(f"The copy of {table.name} differs from the original, so nothing was kept.")

    if (counter := table.autoincrement_column) is not None:  # Or the next row would reuse a number.
        sequence = func.pg_get_serial_sequence(table.name, counter.name)
        await target.execute(select(func.setval(sequence, func.coalesce(func.max(counter), 0) + 1, False)))
    return done


def _checksum(rows: Iterable[Sequence[Any]]) -> int:
    """A sum, since the two databases need not give rows in the same order."""
    return sum(int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest()) for row in rows)
