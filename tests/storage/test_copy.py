import pytest

from bot.errors import OperatorError
from bot.storage import copy
from bot.storage.database import Database
from bot.storage.schema import history
from tests.support.samples import BIG, action, contents, fill, filled_file, needs_postgres, sql

pytestmark = needs_postgres


@pytest.fixture
async def file(tmp_path):
    return await filled_file(tmp_path / "source.db")


def quietly(*_):
    pass


async def test_every_row_arrives_and_history_counts_on(file, database_url, monkeypatch):
    monkeypatch.setattr(copy, "_BATCH", 2)
    sql(file, "UPDATE history SET number = number + 500")
    sql(file, f"UPDATE campaigns SET application_id = {BIG}")
    source, target, steps = Database(f"sqlite:///{file}"), Database(database_url), []
    stored = file.read_bytes()
    assert await copy.into_postgres(file, target.url, lambda *step: steps.append(step)) == 12
    assert file.read_bytes() == stored
    assert [step[1:] for step in steps if step[0] == "history"] == [(0, 3), (2, 3), (3, 3)]
    assert await contents(target) == await contents(source)
    async with target.writing() as connection:
        assert await connection.scalar(history.insert().returning(history.c.number), action(1)) == 504
    await source.close()
    await target.close()


async def test_a_target_with_rows_is_refused(file, database):
    await fill(database, scope=1000)
    before = await contents(database)
    with pytest.raises(OperatorError, match="already has rows"):
        await copy.into_postgres(file, database.url, quietly)
    assert await contents(database) == before


async def test_a_copy_that_differs_is_not_kept(file, database):
    async with database.writing() as connection:
        await connection.exec_driver_sql("ALTER TABLE history ALTER state TYPE char(9)")  # It pads.
        await connection.commit()
    with pytest.raises(OperatorError, match="history differs"):
        await copy.into_postgres(file, database.url, quietly)
    assert not any((await contents(database)).values())


async def test_a_source_in_use_is_refused(file, database):
    running = Database(f"sqlite:///{file}")
    await contents(running)
    with pytest.raises(OperatorError, match="Stop the bot"):
        await copy.into_postgres(file, database.url, quietly)
    await running.close()


async def test_a_source_from_an_older_release_is_refused(file, database, next_release):
    next_release("pass")
    with pytest.raises(OperatorError, match="older release"):
        await copy.into_postgres(file, database.url, quietly)
