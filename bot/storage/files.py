"""Opening and checking a SQLite file from outside the bot's own connections."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.errors import OperatorError
from bot.storage import revisions

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def parts(file: Path) -> list[Path]:
    """The file, and then those that SQLite may keep beside it, which it makes with the file's mode."""
    return [Path(f"{file.resolve()}{ending}") for ending in ("", "-wal", "-shm", "-journal")]


def connect(file: Path, timeout: float = 10) -> closing[sqlite3.Connection]:
    """Unlike sqlite3.connect, this does not create a file that is missing."""
    if not file.is_file():
        raise OperatorError(f"There is no database at {file.absolute()}.")
    return closing(sqlite3.connect(file, timeout=timeout, isolation_level=None))


@contextmanager
def alone(file: Path) -> Iterator[sqlite3.Connection]:
    """The only connection to the file. A running bot always has one open, even when it is idle."""
    with connect(file, timeout=0.2) as connection:
        try:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY:
                raise
            raise OperatorError(f"{file} is in use, so nothing was changed. Stop the bot first.") from None
        yield connection


def is_damage(error: BaseException) -> bool:
    return _code(error) in _DAMAGE


def _code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def check(file: Path) -> str:
    """Refuses anything but a sound database of this release or an older one. Returns its revision."""
    try:
        with connect(file) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            ours = {"alembic_version", "campaigns", "documents", "history"} <= tables
            row = connection.execute("SELECT version_num FROM alembic_version").fetchone() if ours else None
    except sqlite3.Error as error:
        if not is_damage(error):
            raise OperatorError(f"{file} could not be read: {error}.") from error
        verdict = str(error)
    if verdict != "ok":
        raise OperatorError(f"{file} is damaged ({verdict.splitlines()[-1]}). Restore a sound backup.")
    if row is None:
        raise OperatorError(f"{file} is not a Last Call database.")
    revisions.is_current(row[0], str(file))
    return str(row[0])
