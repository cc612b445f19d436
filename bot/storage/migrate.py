"""Creating and upgrading the tables at start-up: all of a migration happens, or none of it."""

import asyncio
import logging
import ssl
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, exc, inspect
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.errors import OperatorError
from bot.storage import backup, files, forgotten, schema, urls

log = logging.getLogger(__name__)

_LOCK_ID = 0x4C617374_43616C6C  # "LastCall": PostgreSQL's advisory locks are named by numbers.
_BUSY_SECONDS = 60
_CONNECT_SECONDS = 20


@asynccontextmanager
async def connection_to(url: URL, doing: str = "opened") -> AsyncIterator[AsyncConnection]:
    """For work outside play. Whatever goes wrong rolls back, and becomes one line for the operator."""
    options = (
        {"isolation_level": None, "timeout": _BUSY_SECONDS}
        if urls.sqlite_file(url)
        else {"timeout": _CONNECT_SECONDS} | urls.tls_arguments(url)
    )
    try:
        engine = create_async_engine(url, poolclass=NullPool, hide_parameters=True, connect_args=options)
        async with engine.connect() as connection:
            yield connection
    except OperatorError:
        raise
    except Exception as error:
        raise _explained(url, doing, error) from error


def _explained(url: URL, doing: str, error: BaseException) -> OperatorError:
    if isinstance(error, exc.DBAPIError) and error.orig:
        error = error.orig
    reason = str(error).partition("\n")[0] or type(error).__name__  # Further lines may quote a row.
    if files.is_damage(error):
        remedy = "Check DATABASE_URL, or put a backup in its place with: lastcall restore FILE"
    elif urls.sqlite_file(url):
        remedy = "Check DATABASE_URL, that this user may write there, and that the disk has room."
    elif isinstance(error, ssl.SSLCertVerificationError):
        remedy = (
            "The server could not be verified. In DATABASE_URL, use the host name on its certificate, "
            "and if your host gives a CA certificate, add sslrootcert=/path/to/ca.pem"
        )
    elif "rejected SSL upgrade" in reason:
        remedy = (
            "DATABASE_URL asks for TLS, which the server lacks. Turn it on there, "
            "or on a network that you trust, remove sslmode, sslrootcert and channel_binding."
        )
    elif isinstance(error, ssl.SSLError | FileNotFoundError) and urls.names_certificates(url):
        remedy = "Check that sslrootcert, sslcert and sslkey in DATABASE_URL name PEM files that exist."
    else:
        remedy = "Check DATABASE_URL, and that the server is running."
    return OperatorError(
        f"The database ({urls.describe(url)}) could not be {doing}, and was not changed: {reason}. {remedy}"
    )


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


async def upgrade(url: URL, backup_dir: Path | None) -> None:
    """With no `backup_dir`, the database is itself a scratch copy."""
    if file := urls.sqlite_file(url):
        try:
            await asyncio.to_thread(files.make_private_file, file)
            if backup_dir:
                await asyncio.to_thread(backup.make_private, file, backup_dir)
        except OSError as error:
            raise _explained(url, "created", error) from error
    async with connection_to(url, "opened or upgraded") as connection:
        await connection.run_sync(_upgrade, file, backup_dir)
        if file:
            await _use_write_ahead_log(connection)


def _upgrade(connection: Connection, file: Path | None, backup_dir: Path | None) -> None:
    # The lock comes before the look, so that processes which start together take turns. On SQLite the
    # explicit BEGIN is also what lets a failed migration roll back. Foreign keys stay off here:
    # batch_alter_table would otherwise cascade its deletes.
    connection.exec_driver_sql("BEGIN IMMEDIATE" if file else f"SELECT pg_advisory_xact_lock({_LOCK_ID})")
    revision = revision_of(connection)
    if not schema.is_current(revision):
        from alembic import command
        from alembic.config import Config

        if file and backup_dir and revision:
            log.info("Backed up to %s before upgrading", backup.before_migration(file, backup_dir, revision))
        elif file and backup_dir:  # Whatever a new database will hold is made after these requests.
            connection.exec_driver_sql(forgotten.marking(forgotten.Record(file, backup_dir).read()))
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(schema.migrations_folder()).replace("%", "%%"))
        command.upgrade(config, "head")
    connection.commit()


async def _use_write_ahead_log(connection: AsyncConnection) -> None:
    """This switch does not wait for a lock, which another process that is starting may hold."""
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            return
        except exc.OperationalError as error:
            if "locked" not in str(error.orig) or time.monotonic() > deadline:
                raise
            await asyncio.to_thread(time.sleep, 0.05)
