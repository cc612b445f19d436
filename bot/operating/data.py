"""lastcall backup, restore and copy."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.config import Settings
from bot.errors import OperatorError
from bot.storage import backup, copy, urls
from bot.storage.database import Database

_PROGRESS_LINES = 10


def back_up(settings: Settings, to: Path | None) -> None:
    file, folder = _sqlite(settings, "pg_dump")
    with _explained("The backup"):
        if to is None or to.is_dir():
            to = backup.name_for(file, to or folder, "manual")
        elif to.exists():
            raise OperatorError(f"{to} already exists. Name a new file, or a folder.")
        print(f"Backed up to {backup.snapshot(file, to)}")


def restore(settings: Settings, source: Path) -> None:
    file, folder = _sqlite(settings, "pg_restore")
    with _explained("The restore"):
        if not source.exists() and (folder / source).exists():
            source = folder / source
        kept = backup.restore(source, file, folder)
    print(f"Restored {file} from {source}")
    if kept:
        print(f"What it replaced is kept for {backup.PRECAUTION_KEPT.days} days as {kept}")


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
    except (OSError, sqlite3.Error) as error:
        raise OperatorError(f"{what} failed, and the database was not changed: {error}") from error
