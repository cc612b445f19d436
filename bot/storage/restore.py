"""Putting a backup in the database's place, without those who have since asked to be forgotten."""

import asyncio
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bot.errors import OperatorError
from bot.storage import backup, erasure, files, forgotten, migrate, schema
from bot.storage.database import Database
from bot.storage.redaction import Redact
from bot.storage.transaction import Origin


@dataclass(frozen=True)
class Restored:
    kept: Path | None  # What it replaced.
    people_erased: int
    upgraded: bool


def from_backup(copy: Path, file: Path, folder: Path, redact: Redact) -> Restored:
    """People are erased from a scratch copy, so an interrupted restore never brings them back."""
    revision = files.check(copy)
    if file.exists() and file.samefile(copy):
        raise OperatorError(f"{copy} is the database itself. Name one of its backups, in {folder}.")
    record = forgotten.Record(file, folder)
    _note_unfinished(file, record)
    requests = record.read(copy.parent)  # On a new machine, the record came with the backup.
    with files.connect(copy) as connection:
        mark, begun = _mark_of(connection), _unfinished_in(connection)
    later = [each for each in requests if each.noted > mark and begun.get(each.user_id, 0) < each.request_id]
    if not later:
        return Restored(_replace(file, copy, folder), 0, upgraded=False)

    record.save(requests)
    with _scratch_copy(copy, backup.name_for(file, folder, "restoring")) as scratch:
        asyncio.run(_erase(scratch, later, redact))
        with files.connect(scratch) as connection:
            connection.execute(forgotten.marking(requests, mark))
            connection.execute("VACUUM")  # A migration may have left their data in free pages.
        kept = _replace(file, scratch, folder)
    return Restored(kept, len(later), upgraded=not schema.is_current(revision))


def _note_unfinished(file: Path, record: forgotten.Record) -> None:
    """The bot may have been killed between taking a request and noting it."""
    if not file.exists():
        return
    try:
        with files.alone(file) as connection:
            record.note(_unfinished_in(connection).items(), _mark_of(connection))
    except sqlite3.Error as error:
        if not files.is_damage(error):
            raise


def _mark_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute(forgotten.READ_MARK).fetchone()[0])


def _unfinished_in(connection: sqlite3.Connection) -> dict[int, int]:
    has_table = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'erasures'").fetchone()
    return dict(connection.execute(forgotten.UNFINISHED)) if has_table else {}


@contextmanager
def _scratch_copy(copy: Path, name: Path) -> Iterator[Path]:
    scratch = name.with_name(f"{name.name}.partial")  # So that one left by a crash expires.
    try:
        yield backup.snapshot(copy, scratch)
    finally:
        for part in files.parts(scratch):
            part.unlink(missing_ok=True)


async def _erase(file: Path, requests: list[forgotten.Request], redact: Redact) -> None:
    database = Database(f"sqlite:///{file}")
    try:
        await migrate.upgrade(database.url, backup_dir=None)
        for request in requests:
            origin = Origin(request_id=request.request_id)
            await database.write(origin, partial(erasure.begin, user_id=request.user_id))
        async with database.reading() as connection:
            user_ids = await erasure.unfinished(connection)
        for user_id in user_ids:
            carry_on = partial(erasure.carry_on, user_id=user_id, redact=redact)
            while not (await database.write(Origin(), carry_on)).finished:
                pass
    finally:
        await database.close()


def _replace(file: Path, copy: Path, folder: Path) -> Path | None:
    """Returns where what it replaced is kept."""
    if not file.exists():
        _overwrite(file, copy)
        return None
    files.tighten(files.parts(file))
    kept = backup.name_for(file, folder, "before-restore")
    try:
        with files.alone(file) as database, files.connect(copy) as source:
            backup.write(database, kept)
            source.backup(database)  # One transaction: an interrupted restore changes nothing.
    except sqlite3.Error as error:
        if not files.is_damage(error):
            raise
        # SQLite cannot read it, so it is kept byte for byte, for whoever wants to try.
        for ending in ("", "-wal"):
            if (part := Path(f"{file}{ending}")).exists():
                files.make_private_file(Path(f"{kept}{ending}"))
                shutil.copyfile(part, f"{kept}{ending}")
        _overwrite(file, copy)
    return kept


def _overwrite(file: Path, copy: Path) -> None:
    staged = backup.snapshot(copy, Path(f"{file}.restored"))
    for log in files.parts(file)[1:]:  # SQLite would apply an old log to the new file.
        log.unlink(missing_ok=True)
    staged.replace(file)
