"""backup, restore, copy and health, as the operator types them."""

import os
import time
from pathlib import Path

import pytest

from bot.operating.health import STALE_SECONDS
from tests.support.samples import dump, filled_file, needs_postgres, sql


@pytest.fixture
async def file(tmp_path):
    return await filled_file(tmp_path / "data/lastcall.db")


@pytest.mark.slow
async def test_beside_a_running_bot(lastcall, discord, tmp_path):
    health = tmp_path / "health"
    assert "not connected" in (await lastcall("health", HEALTH_FILE=health)).error
    bot = await discord.run(tmp_path, HEALTH_FILE=health)
    await discord.until(health.exists)
    assert not (await lastcall("health", HEALTH_FILE=health)).error

    backed_up = await lastcall("backup", "early.db")
    assert backed_up == ("Backed up to early.db\n", "")
    assert "Stop the bot first" in (await lastcall("restore", "early.db")).error

    discord.go_silent()
    await discord.until(lambda: not health.exists())
    assert "not connected" in (await lastcall("health", HEALTH_FILE=health)).error
    assert await bot.stop() == 0
    assert "Traceback" not in bot.output
    assert not (await lastcall("restore", "early.db")).error


async def test_a_bot_that_hangs_or_was_killed_is_unhealthy(lastcall, tmp_path):
    (tmp_path / "health").touch()
    os.utime(tmp_path / "health", (time.time() - STALE_SECONDS - 1,) * 2)
    assert "no sign of life" in (await lastcall("health", HEALTH_FILE="health")).error
    assert "HEALTH_FILE is not set" in (await lastcall("health")).error


async def test_a_backup_is_restored_by_its_name(lastcall, file):
    wanted = dump(file)
    copy = Path((await lastcall("backup")).printed.split()[-1])
    assert copy.parent == Path("data/backups")
    sql(file, "DELETE FROM history")
    replaced = dump(file)
    restored = await lastcall("restore", copy.name)
    assert (dump(file), dump(restored.printed.split()[-1])) == (wanted, replaced)


@pytest.mark.parametrize(
    ("line", "settings", "cause"),
    [
        ("backup data/lastcall.db", {}, "already exists"),
        ("backup data/lastcall.db/copy.db", {}, "The backup failed"),
        ("backup", {"DATABASE_URL": "sqlite:///typo.db"}, "no database at"),
        ("backup", {"DATABASE_URL": "postgres://127.0.0.1/game"}, "pg_dump"),
        ("restore typo.db", {}, "no database at"),
        ("restore data/lastcall.db", {"DATABASE_URL": "postgres://127.0.0.1/game"}, "pg_restore"),
        ("copy data/lastcall.db", {}, "Set DATABASE_URL to postgresql"),
        ("copy typo.db postgres://127.0.0.1/game", {}, "no database at"),
    ],
)
async def test_a_mistake_changes_nothing(lastcall, file, tmp_path, line, settings, cause):
    before = file.read_bytes(), sorted(tmp_path.rglob("*"))
    assert cause in (await lastcall(*line.split(), **settings)).error
    assert (file.read_bytes(), sorted(tmp_path.rglob("*"))) == before


@needs_postgres
async def test_copying_shows_progress_and_happens_once(lastcall, file, database_url):
    copied = await lastcall("copy", file, DATABASE_URL=database_url)
    assert "history: 3 of 3 rows\n" in copied.printed
    assert "Copied and verified 12 rows" in copied.printed
    assert "already has rows" in (await lastcall("copy", f"sqlite:///{file}", database_url)).error
