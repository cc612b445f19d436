"""Copies of the SQLite database: making them, letting them go, and restoring one."""

import filecmp
import os
import re
import shutil
import sqlite3
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.errors import OperatorError
from bot.storage import files

# A copy holds what has since been erased, so none that the bot makes by itself is kept for ever.
DAILY_KEPT = timedelta(days=7)
PRECAUTION_KEPT = timedelta(days=30)
_UNFINISHED_KEPT = timedelta(days=1)
_STAMP = "%Y%m%d-%H%M%S-%f"


@dataclass(frozen=True)
class Copy:
    path: Path
    made: datetime
    label: str

    @property
    def finished(self) -> bool:
        return self.path.suffix == ".db"

    def has_expired(self, now: datetime) -> bool:
        if self.path.suffix == ".partial":
            return now - self.made >= _UNFINISHED_KEPT
        if self.label == "daily":
            return now.date() - self.made.date() >= DAILY_KEPT
        return self.label.startswith("before-") and now - self.made >= PRECAUTION_KEPT


def copies(file: Path, folder: Path) -> list[Copy]:
    """Those of this database that still bear the names they were given, oldest first."""
    pattern = re.compile(
        rf"{re.escape(file.stem)}-(\d{{8}}-\d{{6}}-\d{{6}})-([\w-]+)\.(db|db-wal|db\.partial)"
    )
    return [
        Copy(path, datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC), name[2])
        for path in sorted(folder.glob("*"))
        if (name := pattern.fullmatch(path.name))
    ]


def name_for(file: Path, folder: Path, label: str, now: datetime | None = None) -> Path:
    return folder / f"{file.stem}-{now or datetime.now(UTC):{_STAMP}}-{label}.db"


def snapshot(file: Path, copy: Path) -> Path:
    """A consistent copy, even while the bot writes."""
    with files.connect(file) as connection:
        return _write(connection, copy)


def _write(connection: sqlite3.Connection, copy: Path) -> Path:
    copy.parent.mkdir(parents=True, exist_ok=True)
    partial = copy.with_name(f"{copy.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        connection.execute("VACUUM INTO ?", (str(partial),))  # A stepped backup() never ends under load.
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.replace(copy)
    finally:
        partial.unlink(missing_ok=True)
    return copy


def before_migration(file: Path, folder: Path, revision: str) -> Path:
    label = f"before-migration-{revision}"
    earlier = [copy.path for copy in copies(file, folder) if copy.label == label]
    made = snapshot(file, name_for(file, folder, label))
    for path in earlier:  # A migration that fails at every start must not fill the disk.
        if filecmp.cmp(path, made, shallow=False):
            path.unlink()
    return made


def daily(file: Path, folder: Path, now: datetime) -> Path | None:
    """Make today's copy if there is none. Old ones go only after that: they may be the last good ones."""
    earlier, made = copies(file, folder), None
    if not any(c.label == "daily" and c.finished and c.made.date() == now.date() for c in earlier):
        made = snapshot(file, name_for(file, folder, "daily", now))
    for copy in earlier:
        if copy.has_expired(now):
            copy.path.unlink(missing_ok=True)
    return made


def restore(copy: Path, file: Path, folder: Path) -> Path | None:
    """Put `copy` in the place of `file`. Returns where what it replaced is kept."""
    files.check(copy)
    if not file.exists():
        _replace(file, copy)
        return None
    if file.samefile(copy):
        raise OperatorError(f"{copy} is the database itself. Name one of its backups, in {folder}.")
    kept = name_for(file, folder, "before-restore")
    try:
        with files.alone(file) as database, files.connect(copy) as source:
            _write(database, kept)
            source.backup(database)  # One transaction: an interrupted restore changes nothing.
    except sqlite3.Error as error:
        if not files.is_damage(error):
            raise
        # SQLite cannot read it, so it is kept byte for byte, for whoever wants to try.
        folder.mkdir(parents=True, exist_ok=True)
        for ending in ("", "-wal"):
            if (part := Path(f"{file}{ending}")).exists():
                shutil.copy(part, f"{kept}{ending}")
        _replace(file, copy)
    return kept


def _replace(file: Path, copy: Path) -> None:
    staged = snapshot(copy, Path(f"{file}.restored"))
    for ending in ("-wal", "-shm", "-journal"):  # SQLite would apply an old log to the new file.
        Path(f"{file}{ending}").unlink(missing_ok=True)
    staged.replace(file)
