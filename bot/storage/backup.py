"""Copies of the SQLite database: making them, and letting them go."""

import filecmp
import re
import sqlite3
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.storage import files

# A copy holds what has since been erased, so none that the bot makes by itself is kept for ever.
DAILY_KEPT = timedelta(days=7)
PRECAUTION_KEPT = timedelta(days=30)
_UNFINISHED_KEPT = timedelta(days=1)
_STAMP = "%Y%m%d-%H%M%S-%f"
_STAMP_PATTERN = r"\d{8}-\d{6}-\d{6}"


@dataclass(frozen=True)
class Copy:
    path: Path
    made: datetime
    label: str

    @property
    def finished(self) -> bool:
        return self.path.suffix == ".db"

    def has_expired(self, now: datetime) -> bool:
        if ".db.partial" in self.path.name:
            return now - self.made >= _UNFINISHED_KEPT
        if self.label == "daily":
            return now.date() - self.made.date() >= DAILY_KEPT
        return self.label.startswith("before-") and now - self.made >= PRECAUTION_KEPT


def default_folder(file: Path) -> Path:
    return file.parent / "backups"


def copies(file: Path, folder: Path) -> list[Copy]:
    """Those of this database that still bear the names they were given, oldest first."""
    pattern = re.compile(rf"{re.escape(file.stem)}-({_STAMP_PATTERN})-([\w-]+)\.db(-wal|\.partial.*)?")
    return [
        Copy(path, _time_of(name[1]), name[2])
        for path in sorted(folder.glob("*"))
        if (name := pattern.fullmatch(path.name))
    ]


def _time_of(stamp: str) -> datetime:
    return datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)


def name_for(file: Path, folder: Path, label: str, now: datetime | None = None) -> Path:
    return folder / f"{file.stem}-{now or datetime.now(UTC):{_STAMP}}-{label}.db"


def snapshot(file: Path, copy: Path) -> Path:
    """A consistent copy, even while the bot writes."""
    with files.connect(file) as connection:
        return write(connection, copy)


def write(connection: sqlite3.Connection, copy: Path) -> Path:
    files.make_private_folder(copy.parent)
    partial = copy.with_name(f"{copy.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        files.make_private_file(partial)
        connection.execute("VACUUM INTO ?", (str(partial),))  # A stepped backup() never ends under load.
        files.move_into_place(partial, copy)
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


def note_made_elsewhere(file: Path, folder: Path, copy: Path, made: datetime) -> None:
    """A receipt that stands for the copy among the backups, since the bot cannot tell when that is gone."""
    receipt = name_for(file, folder, "elsewhere", made).with_suffix(".txt")
    files.write_private(receipt, f"Delete this file once this backup is gone: {copy.absolute()}\n".encode())


def oldest(folder: Path, now: datetime) -> datetime:
    """When the oldest backup was made. Any file may be one, renamed or compressed."""
    made = [now]
    for path in folder.iterdir():
        if stamp := re.search(_STAMP_PATTERN, path.name):
            made.append(_time_of(stamp[0]))
        elif path.suffix != ".json" and path.is_file():
            made.append(datetime.fromtimestamp(path.stat().st_mtime, UTC))
    return min(made)


def make_private(file: Path, folder: Path) -> None:
    """The database and its backups. A folder that the operator chose may be shared, and is left as it is."""
    own_folder = [folder] if folder == default_folder(file) and folder.is_dir() else []
    files.tighten([*files.parts(file), *own_folder, *(copy.path for copy in copies(file, folder))])
