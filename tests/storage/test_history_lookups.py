"""The tables that triggers keep always agree with history, and lookups use them."""

import random
from collections import Counter

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, Table, event, select

from bot.storage import migrate, schema
from bot.storage.database import Database
from bot.storage.history import History, id_list
from bot.storage.schema import dice_counts, history, history_documents
from tests.support.releases import DUMPS, rows_of
from tests.support.samples import BIG, action, needs_sqlite


async def assert_agreement(connection):
    documents, faces = set(), Counter()
    for row in await connection.execute(select(history)):
        subjects = row.subjects.split()
        documents |= {
            (row.scope_id, int(id), row.number, id in subjects) for id in subjects + row.changed.split()
        }
        faces.update((row.scope_id, int(face)) for face in row.dice if not row.secret)
    assert documents and faces
    assert set(map(tuple, await connection.execute(select(history_documents)))) == documents
    counted = await connection.execute(select(dice_counts))
    assert {(scope, face): n for scope, *ns in counted for face, n in enumerate(ns, 1) if n} == faces


async def test_they_follow_every_insert_update_and_delete(database):
    chance = random.Random(1)

    def ids():
        return id_list(chance.sample([1, 11, 111, BIG, BIG + 1], chance.randrange(4)))

    def values():
        dice = "".join(chance.choices("123456", k=chance.randrange(5)))
        return {"subjects": ids(), "changed": ids(), "dice": dice, "secret": chance.random() < 0.3}

    async with database.writing() as connection:
        await connection.execute(history.insert(), [action(n, BIG + n % 2, **values()) for n in range(60)])
        await assert_agreement(connection)
        for n in range(30):
            changed = dict(chance.sample(sorted(values().items()), 2))
            await connection.execute(history.update().where(history.c.id == n).values(changed))
        await assert_agreement(connection)
        await connection.execute(history.delete().where(history.c.id % 3 == 0))
        await assert_agreement(connection)


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
async def test_a_released_history_is_indexed_and_counted(dump, database_url, tmp_path):
    def as_released(connection):
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(schema.migrations_folder()))
        command.upgrade(config, "0001")
        rows = [dict(row) | {"secret": bool(row["secret"])} for row in rows_of(dump, "history")]
        connection.execute(Table("history", MetaData(), autoload_with=connection).insert(), rows)
        connection.commit()

    database = Database(database_url, tmp_path)
    async with migrate.connection_to(database.url) as connection:
        await connection.run_sync(as_released)
    await database.open()
    async with database.reading() as connection:
        await assert_agreement(connection)
    await database.close()


@needs_sqlite
async def test_no_lookup_walks_a_table_s_history(database):
    async with database.reading() as connection:
        asked, log = [], History(connection, object)
        event.listen(
            connection.sync_connection, "before_cursor_execute", lambda *call: asked.append(call[2:4])
        )
        await log.involving(BIG, [1, 2], after=5)
        await log.recent(BIG, 10, before=50, subject=1)
        assert [entry async for entry in log.each_involving(BIG, 1)] == []
        assert await log.face_counts(BIG, range(1, 7)) == [0] * 6
        assert len(asked) == 4
        for statement, values in list(asked):
            plan = [
                row[3] for row in await connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", values)
            ]
            reads = [step for step in plan if step.startswith(("SCAN", "SEARCH"))]
            assert reads and all(step.startswith("SEARCH") and "PRIMARY KEY" in step for step in reads), plan
