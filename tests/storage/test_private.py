import os
import stat
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.cogs.records.partial_erasure import others_part
from bot.storage import backup, files, restore
from bot.storage.database import Database
from tests.support.samples import contents, fill, filled_file

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")


@pytest.fixture(autouse=True)
def open_umask():
    usual = os.umask(0)
    yield
    os.umask(usual)


def open_to_others(folder):
    return [path.name for path in (folder, *folder.rglob("*")) if path.stat().st_mode & 0o077]


async def test_all_that_the_bot_makes_is_private_from_the_start(tmp_path, monkeypatch, next_release):
    monkeypatch.setattr(files, "tighten", lambda paths: None)
    top = tmp_path / "top"
    database = Database(f"sqlite:///{top}/data/lastcall.db", top / "other/disk/backups")
    await database.open()
    await fill(database)
    await database.note_erasures()
    backup.daily(database.file, database.backup_dir, datetime.now(UTC))
    next_release("pass")
    await database.open()
    assert len(list(top.rglob("*.db*"))) == 5  # With the -wal and the -shm.
    assert open_to_others(top) == []
    await database.close()


def test_a_damaged_database_is_kept_and_replaced_in_private(tmp_path, migrated_file, monkeypatch):
    monkeypatch.setattr(files, "tighten", lambda paths: None)
    file = tmp_path / "lastcall.db"
    for damaged in (file, tmp_path / "lastcall.db-wal"):
        damaged.write_bytes(b"rubbish" * 1000)
    assert restore.from_backup(migrated_file, file, tmp_path / "backups", others_part).kept.exists()
    assert open_to_others(tmp_path / "backups") == open_to_others(file) == []


@pytest.mark.parametrize(("chosen", "left_open"), [(None, []), ("shared", ["shared"])])
async def test_what_an_earlier_release_left_open_is_tightened(tmp_path, chosen, left_open):
    file = await filled_file(tmp_path / "lastcall.db")
    database = Database(f"sqlite:///{file}", chosen and tmp_path / chosen)
    await contents(database)  # This leaves a -wal and a -shm.
    database.backup_dir.mkdir()
    backup.name_for(file, database.backup_dir, "before-restore").touch()
    assert len(open_to_others(tmp_path)) == 5
    await database.open()
    assert open_to_others(tmp_path) == left_open
    await database.close()


async def test_a_volume_that_refuses_chmod_still_works(tmp_path, monkeypatch, caplog):
    def refuse(path, mode):
        raise PermissionError(1, "Operation not permitted", str(path))

    database = Database(f"sqlite:///{await filled_file(tmp_path / 'lastcall.db')}")
    monkeypatch.setattr(Path, "chmod", refuse)
    await database.open()
    await fill(database, scope=1000)
    assert backup.daily(database.file, database.backup_dir, datetime.now(UTC)).exists()
    assert database.file.stat().st_mode & stat.S_IROTH
    assert caplog.text.count("Other users may read") == 1
    await database.close()
