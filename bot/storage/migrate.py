"""Creating and upgrading the tables at start-up: all of a migration happens, or none of it."""

import asyncio
import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, NullPool, exc
from sqlalchemy.ext.asyncio import create_async_engine

from bot.errors import OperatorError
from bot.storage import backup, urls

_PACKAGE = Path(__file__).parent.parent
_LOCK_ID = 0x4C617374_43616C6C  # "LastCall": PostgreSQL's advisory locks are named by numbers.


def scripts() -> Path:
    """A wheel carries the migrations inside the package; a checkout has them beside it."""
    packaged = _PACKAGE / "_migrations"
    return packaged if packaged.is_dir() else _PACKAGE.parent / "migrations"


def is_current(revision: str | None) -> bool:
    """Refuses a revision that this release does not know."""
    known = [script.revision for script in ScriptDirectory(str(scripts())).walk_revisions()]
    if revision is not None and revision not in known:
        raise OperatorError(
            f"The database is from a newer release of Last Call (revision {revision}), "
            "and was left untouched. Upgrade the bot, or restore an older backup."
        )
    return revision == known[0]


async def upgrade(url: URL, backup_dir: Path) -> None:
    file = urls.sqlite_file(url)
    options = {"isolation_level": None, "timeout": 60} if file else {}
    engine = create_async_engine(url, poolclass=NullPool, hide_parameters=True, connect_args=options)
    try:
        if file:
            await asyncio.to_thread(file.parent.mkdir, parents=True, exist_ok=True)
        async with engine.connect() as connection:
            await connection.run_sync(_upgrade, file, backup_dir)
    except (OSError, sqlite3.Error, exc.DBAPIError) as error:
        reason = error.orig if isinstance(error, exc.DBAPIError) else error
        raise OperatorError(f"The database could not be opened, and was not changed: {reason}") from error
    finally:
        await engine.dispose()


def _upgrade(connection: Connection, file: Path | None, backup_dir: Path) -> None:
    # The lock comes before the look, so that processes which start together take turns. On SQLite the
    # explicit BEGIN is also what lets a failed migration roll back. Foreign keys stay off here:
    # batch_alter_table would otherwise cascade its deletes.
    connection.exec_driver_sql("BEGIN IMMEDIATE" if file else f"SELECT pg_advisory_xact_lock({_LOCK_ID})")
    revision = MigrationContext.configure(connection).get_current_revision()
    if not is_current(revision):
        if file and revision:
            backup.snapshot(file, backup_dir, f"before-migration-{revision}")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(scripts()).replace("%", "%%"))
        command.upgrade(config, "head")
    connection.commit()
    if file:
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")
