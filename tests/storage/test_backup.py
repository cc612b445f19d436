import asyncio
import itertools
import os
import sqlite3
from datetime import UTC, datetime, timedelta

import pytest

from bot.cogs.records.partial_erasure import others_part
from bot.errors import OperatorError
from bot.storage import backup, files, restore
from bot.storage.database import Database
from tests.support.samples import dump, fill, filled_file, sql

NOW = datetime(2030, 6, 15, 12, tzinfo=UTC)


@pytest.fixture
async def file(tmp_path):
    file = await filled_file(tmp_path / "lastcall.db")
    sql(file, "DELETE FROM erasures")
    return file


def put_back(copy, file, folder):
    return restore.from_backup(copy, file, folder, others_part).kept


@pytest.fixture
def older(file, tmp_path):
    copy = backup.snapshot(file, tmp_path / "older.db")
    sql(copy, "DELETE FROM history WHERE number > 1")
    return copy


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "backups"


async def test_a_backup_under_load_holds_whole_transactions(file, folder):
    database, scopes = Database(f"sqlite:///{file}"), itertools.count(10, 10)
    for number in range(4):
        copying = asyncio.create_task(asyncio.to_thread(backup.snapshot, file, folder / f"{number}.db"))
        while not copying.done():
            await fill(database, next(scopes))
        files.check(copying.result())
        counts = "SELECT (SELECT count(*) FROM campaigns), (SELECT count(*) FROM history)"
        [(campaigns, actions)] = sql(copying.result(), counts)
        assert actions == 3 * campaigns > 3 * number
    await database.close()
    assert os.name == "nt" or copying.result().stat().st_mode & 0o077 == 0


def test_a_week_of_daily_copies_is_kept(file, folder):
    for hours in range(0, 10 * 24, 8):
        backup.daily(file, folder, NOW + timedelta(hours=hours))
    assert [copy.made.day for copy in backup.copies(file, folder)] == [19, 20, 21, 22, 23, 24, 25]


@pytest.mark.parametrize(
    ("ending", "days", "kept"),
    [
        ("before-migration-0001.db", 29, True),
        ("before-migration-0001.db", 30, False),
        ("before-restore.db", 30, False),
        ("before-restore.db-wal", 30, False),
        ("daily.db.partial", 0, True),
        ("manual.db.partial", 1, False),
        ("restoring.db.partial-wal", 1, False),
        ("manual.db", 900, True),
        ("daily.db.keep", 900, True),
    ],
)
def test_other_copies_go_in_their_time(file, folder, ending, days, kept):
    folder.mkdir()
    copy = folder / f"lastcall-{NOW - timedelta(days, seconds=1):%Y%m%d-%H%M%S-%f}-{ending}"
    copy.touch()
    assert backup.daily(file, folder, NOW)
    assert copy.exists() == kept


def test_the_last_good_copy_outlives_a_damaged_database(file, folder):
    good = backup.daily(file, folder, NOW)
    file.write_bytes(b"rubbish" * 1000)
    with pytest.raises(sqlite3.DatabaseError, match="not a database"):
        backup.daily(file, folder, NOW + timedelta(days=50))
    assert list(folder.iterdir()) == [good]


def test_restoring_keeps_what_it_replaces(file, older, folder):
    replaced, wanted = dump(file), dump(older)
    kept = put_back(older, file, folder)
    assert (dump(file), dump(kept), dump(older)) == (wanted, replaced, wanted)


def test_restoring_goes_back_from_a_newer_release(file, older, folder):
    sql(file, "UPDATE alembic_version SET version_num = '9999'")
    put_back(older, file, folder)
    assert dump(file) == dump(older)


def test_restoring_onto_a_new_machine(older, folder, tmp_path):
    file = tmp_path / "new" / "lastcall.db"
    assert put_back(older, file, folder) is None
    assert dump(file) == dump(older)


def scribble(file, start):
    with file.open("rb+") as stream:
        stream.seek(start)
        stream.write(b"\xff" * 20_000)


@pytest.mark.parametrize("start", [0, 4096 * 3])
def test_restoring_over_a_damaged_database_keeps_its_bytes(file, older, folder, start):
    scribble(file, start)
    damaged = file.read_bytes()
    assert put_back(older, file, folder).read_bytes() == damaged
    assert dump(file) == dump(older)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda copy: copy.unlink(), "no database at"),
        (lambda copy: copy.write_bytes(b""), "not a Last Call database"),
        (lambda copy: copy.write_bytes(copy.read_bytes()[:20_000]), "damaged"),
        (lambda copy: scribble(copy, 0), "damaged"),
        (lambda copy: scribble(copy, 4096 * 3), "damaged"),
        (lambda copy: sql(copy, "DROP TABLE campaigns"), "not a Last Call database"),
        (lambda copy: sql(copy, "UPDATE alembic_version SET version_num = '9999'"), "newer release"),
    ],
)
def test_a_bad_backup_is_refused(file, older, folder, spoil, cause):
    before = file.read_bytes()
    spoil(older)
    with pytest.raises(OperatorError, match=cause):
        put_back(older, file, folder)
    assert file.read_bytes() == before
    assert not folder.exists()


def test_the_database_is_not_restored_from_itself(file, folder):
    with pytest.raises(OperatorError, match="the database itself"):
        put_back(file, file, folder)
