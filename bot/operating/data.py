"""lastcall backup, restore, copy and claim."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path

import discord

from bot.cogs.records.partial_erasure import others_part
from bot.config import Settings
from bot.errors import OperatorError
from bot.operating import connecting
from bot.storage import backup, copy, files, migrate, restore, schema, servers, urls
from bot.storage.database import Database
from bot.storage.errors import Unavailable

_PROGRESS_LINES = 10


def back_up(settings: Settings, to: Path | None) -> None:
    file, folder = _sqlite(settings, "pg_dump")
    with _explained("The backup"):
        if to is None or to.is_dir():
            to = backup.name_for(file, to or folder, "manual")
        elif to.exists():
            raise OperatorError(f"{to} already exists. Name a new file, or a folder.")
        started = datetime.now(UTC)
        print(f"Backed up to {backup.snapshot(file, to)}")
    if to.parent.resolve() != folder.resolve():
        try:
            backup.note_made_elsewhere(file, folder, to, started)
        except OSError as error:
            raise OperatorError(
                f"The backup is sound, but its receipt could not be written: {error}"
            ) from error


def restore_backup(settings: Settings, source: Path) -> None:
    import_module("bot.app")  # Erasing reads every kind of document, and each registers on import.
    file, folder = _sqlite(settings, "pg_restore")
    with _explained("The restore"):
        if not source.exists() and (folder / source).exists():
            source = folder / source
        restored = restore.from_backup(source, file, folder, others_part)
    print(f"Restored {file} from {source}")
    if restored.people_erased:
        print(f"People erased again, who asked to be forgotten after that backup: {restored.people_erased}")
    if restored.upgraded:
        print("To erase them, its tables were upgraded to this release's.")
    if restored.kept:
        print(f"What it replaced is kept for {backup.PRECAUTION_KEPT.days} days as {restored.kept}")


async def claim(settings: Settings) -> None:
    database = Database(settings.database_url, settings.backup_dir)
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with connecting.explained():
            await client.login(settings.require_token())
        database.application_id, name = client.application_id, client.user
    if database.file:
        files.check(database.file)
    async with migrate.connection_to(database.url) as connection:
        if not schema.is_current(await connection.run_sync(migrate.revision_of)):
            raise OperatorError("The database is from an older release. Start the bot on it first.")
    try:
        with _explained("The claim"):
            print(f"Campaigns claimed for {name}: {await servers.claim(database)}")
    finally:
        await database.close()


async def copy_into_postgres(settings: Settings, source: str, target: str | None) -> None:
    file = urls.sqlite_file(urls.parse(source)) if "://" in source else Path(source)
    url = urls.parse(target or settings.database_url)
    if file is None or urls.sqlite_file(url):
        raise OperatorError(
            "This copies SQLite into PostgreSQL. Set DATABASE_URL to postgresql://…, "
            "and run: lastcall copy data/lastcall.db"
        )
    with _explained("The copy"):
        rows = await copy.into_postgres(file, url, _Progress().show)
    print(f"Copied and verified {rows:,} rows. {file} is unchanged; delete it and its backups when you like.")


class _Progress:
    """Rewrites one line on a terminal, and writes a few for each table to a log."""

    def __init__(self) -> None:
        self._shown = ("", 0)

    def show(self, table: str, done: int, total: int) -> None:
        line = f"{table}: {done:,} of {total:,} rows"
        step = (table, done * _PROGRESS_LINES // (total or 1))
        if sys.stdout.isatty():
            print(f"\r{line}", end="\n" if done == total else "", flush=True)
        elif step != self._shown and (done or not total):
            print(line, flush=True)
        self._shown = step


def _sqlite(settings: Settings, postgres_tool: str) -> tuple[Path, Path]:
    database = Database(settings.database_url, settings.backup_dir)
    if database.file is None:
        raise OperatorError(f"This is for SQLite. For PostgreSQL, use {postgres_tool} or your host's tools.")
    return database.file, database.backup_dir


@contextmanager
def _explained(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, Unavailable) as error:
        raise OperatorError(f"{what} failed, and the database was not changed: {error}") from error
