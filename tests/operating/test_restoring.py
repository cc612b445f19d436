"""A restore does not bring back those who have asked to be forgotten."""

import asyncio
import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from bot.config import Settings
from bot.errors import OperatorError
from bot.operating import data
from bot.storage import backup, erasure, files, forgotten, schema
from bot.storage.database import Database
from tests.support.releases import DUMPS
from tests.support.samples import dump, filled_file, needs_sqlite, sql

pytestmark = needs_sqlite


@pytest.fixture
def live(tmp_path):
    return tmp_path / "lastcall.db"


@pytest.fixture
def record(live, tmp_path):
    return forgotten.Record(live, tmp_path / "backups")


@pytest.fixture
def restore(live, capsys):
    """As `lastcall restore`, once the bot has stopped."""

    async def run(copy, world=None, file=live):
        if world:
            await world.env.bot.dispatcher.database.close()
        settings = Settings.model_construct(database_url=f"sqlite:///{file}")
        await asyncio.to_thread(data.restore_backup, settings, copy)
        return capsys.readouterr().out

    return run


def back_up(live, label="manual"):
    return backup.snapshot(live, backup.name_for(live, live.parent / "backups", label))


async def forget(world, actor):
    await world.refused(actor, "me forget")
    await world.press(actor, "Confirm")


def stored(file):
    return b"".join(part.read_bytes() for part in files.parts(file) if part.exists())


@pytest.mark.parametrize(
    "mishap", [lambda file: None, lambda file: file.unlink(), lambda file: file.write_bytes(b"rubbish" * 999)]
)
async def test_they_are_erased_again_whatever_became_of_the_database(risus, live, record, restore, mishap):
    copy = back_up(live)
    before = copy.read_bytes()
    await forget(risus, risus.amy)
    await risus.env.bot.dispatcher.database.close()
    mishap(live)
    assert "after that backup: 1" in await restore(copy)
    assert b"Luna" in stored(live)
    assert b"Ronin" not in stored(live)
    assert str(risus.amy.id) not in "".join(dump(live))
    assert copy.read_bytes() == before
    assert not list(live.parent.rglob("*.partial*"))
    [noted] = json.loads(record.path.read_bytes())
    assert (noted["user_id"], set(noted)) == (risus.amy.id, {"user_id", "request_id", "noted"})


async def test_what_they_made_after_asking_stays(risus, live, restore):
    await forget(risus, risus.amy)
    await risus.do(risus.amy, "char import", text="Name: Phoenix\nFlying 4")
    copy = back_up(live)
    await forget(risus, risus.bob)
    await restore(copy, risus)
    assert [name in stored(live) for name in (b"Ronin", b"Luna", b"Phoenix")] == [False, False, True]
    assert "erased again" not in await restore(back_up(live))


async def test_a_request_that_a_kill_left_unnoted_counts_from_when_it_was_made(
    risus, live, record, restore, monkeypatch
):
    async def killed(*_):
        return False

    early = back_up(live)
    monkeypatch.setattr("bot.cogs.records.me.finish_erasure", killed)
    await forget(risus, risus.amy)
    await risus.do(risus.amy, "char import", text="Name: Phoenix\nFlying 4")
    late = back_up(live)
    assert record.read() == []
    await restore(early, risus)
    assert b"Ronin" not in stored(live)
    await restore(late)
    assert sql(live, "SELECT 1 FROM documents WHERE body LIKE '%Phoenix%'")


async def test_an_interrupted_restore_changes_nothing(risus, live, restore, monkeypatch):
    async def interrupt(*_, **__):
        raise InterruptedError

    copy = back_up(live)
    await forget(risus, risus.amy)
    await risus.env.bot.dispatcher.database.close()
    before = dump(live)
    monkeypatch.setattr(erasure, "carry_on", interrupt)
    with pytest.raises(OperatorError, match="was not changed"):
        await restore(copy)
    assert dump(live) == before


async def test_the_record_travels_with_the_backups_to_a_new_machine(risus, live, restore, tmp_path):
    copy, new = back_up(live), tmp_path / "new/lastcall.db"
    await forget(risus, risus.amy)
    await restore(copy, file=new)
    assert b"Ronin" not in stored(new)


async def test_a_request_is_noted_while_the_backups_disk_is_away(risus, live, restore, tmp_path):
    copy = backup.snapshot(live, tmp_path / "copy.db")
    (tmp_path / "backups").write_text("a file, where the folder should be")
    await forget(risus, risus.amy)
    assert b"Ronin" not in stored(live)
    (tmp_path / "backups").unlink()
    await restore(copy, risus)
    assert b"Ronin" not in stored(live)


@pytest.mark.parametrize("released", DUMPS, ids=lambda path: path.stem)
async def test_a_backup_of_an_earlier_release(released, live, record, restore, tmp_path):
    copy = tmp_path / "old.db"
    with closing(sqlite3.connect(copy)) as connection:
        connection.executescript(f"PRAGMA synchronous=OFF;\n{released.read_text(encoding='utf-8')}")
    await restore(copy)
    assert dump(live) == dump(copy)  # With nobody to erase, that release can still open it.

    owners = "SELECT DISTINCT owner_id FROM documents WHERE owner_id IS NOT NULL ORDER BY owner_id"
    (gone,), *others = sql(copy, owners)
    record.note([(gone, 2**62)], mark=0)
    assert ("were upgraded" in await restore(copy)) != schema.is_current(files.check(copy))
    assert schema.is_current(files.check(live))
    assert sql(live, owners) == others
    assert str(gone).encode() not in stored(live)


async def test_a_new_database_holds_nothing_from_before_a_request(live, record, restore):
    record.note([(5, 1)], mark=0)
    database = Database(f"sqlite:///{live}")
    await database.open()
    await database.close()
    assert "erased again" not in await restore(back_up(live))


async def test_a_damaged_record_stops_a_restore(live, record, restore):
    copy = back_up(await filled_file(live))
    record.path.write_text("[{")
    with pytest.raises(OperatorError, match="asked to be forgotten, is damaged"):
        await restore(copy)


@pytest.mark.parametrize("kind", ["manual", "renamed", "elsewhere"])
async def test_the_record_lasts_as_long_as_a_backup_from_before_it(lastcall, tmp_path, kind):
    live = await filled_file(tmp_path / "data/lastcall.db")
    database, later = Database(f"sqlite:///{live}"), datetime.now(UTC) + timedelta(days=900)
    record = forgotten.Record(live, database.backup_dir)
    await lastcall("backup", *(["away.db"] if kind == "elsewhere" else []))
    [made] = database.backup_dir.iterdir()
    if kind == "renamed":
        made = made.rename(made.with_name("keep.db"))
    await database.note_erasures()
    backup.daily(live, database.backup_dir, later)
    await database.expire_noted_erasures(later)
    assert [request.user_id for request in record.read()] == [4]
    made.unlink()
    await database.expire_noted_erasures(later)
    assert not record.path.exists()
    await database.close()


async def test_housekeeping_lets_the_record_go(world, record):
    record.save([forgotten.Request(user_id=5, request_id=1, noted=1)])
    await world.env.advance_time(3600)
    assert not record.path.exists()
