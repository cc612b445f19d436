"""The files on disk: opening and checking a SQLite file from outside the bot's own connections, and
keeping files private to their owner. On Windows they take their folder's permissions.
"""

import logging
import os
import sqlite3
import stat
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.errors import OperatorError
from bot.storage import schema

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
    schema.is_current(row[0], str(file))
    return str(row[0])


log = logging.getLogger(__name__)

_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def make_private_folder(folder: Path) -> None:
    """`mkdir(parents=True)` would give the mode to the last folder alone."""
    missing_parents = [parent for parent in folder.parents if not parent.exists()]
    for each in (*reversed(missing_parents), folder):
        each.mkdir(mode=0o700, exist_ok=True)


def make_private_file(file: Path) -> None:
    """One that exists is not opened, since closing it would drop this process's SQLite locks on it."""
    make_private_folder(file.parent)
    with suppress(FileExistsError):
        file.resolve().touch(mode=0o600, exist_ok=False)


def write_private(file: Path, content: bytes) -> None:
    """After a crash, the file has either its old content or the new."""
    partial = file.with_name(f"{file.name}.partial")
    make_private_file(partial)
    partial.write_bytes(content)
    move_into_place(partial, file)


def move_into_place(partial: Path, file: Path) -> None:
    with partial.open("rb+") as written:
        os.fsync(written.fileno())
    partial.replace(file)
    with suppress(OSError):  # Windows, and some volumes, cannot sync a folder.
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def tighten(paths: Iterable[Path]) -> None:
    """Take away others' access to those that exist. A volume that refuses is no reason to stop."""
    if os.name == "nt":
        return
    refusals = []
    for path in paths:
        try:
            if (mode := stat.S_IMODE(path.stat().st_mode)) & _OTHERS:
                path.chmod(mode & ~_OTHERS)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            refusals.append(error)
    if refusals:
        log.warning(
            "Other users may read the bot's data (%s). Restrict the volume that holds it.", refusals[0]
        )
