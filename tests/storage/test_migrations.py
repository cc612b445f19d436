import asyncio
import shutil
import subprocess
import sys

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from bot.errors import OperatorError
from bot.storage import backup, migrate, schema
from bot.storage.database import Database
from bot.storage.schema import metadata
from tests.support.samples import contents, dump, fill, filled_file, sql

NEW_TABLE = "op.create_table('later', sa.Column('id', sa.Integer))"


async def look(database, at):
    async with migrate.connection_to(database.url) as connection:
        return await connection.run_sync(at)


def layout(connection):
    return migrate.revision_of(connection), sorted(inspect(connection).get_table_names())


async def test_the_migrations_produce_exactly_the_schema(database):
    def differences(connection):
        options = {"compare_type": True, "compare_server_default": True}
        return compare_metadata(MigrationContext.configure(connection, opts=options), metadata)

    def keys(connection):  # Alembic does not compare these.
        found = inspect(connection)
        return {name: found.get_pk_constraint(name)["constrained_columns"] for name in metadata.tables}

    assert await look(database, differences) == []
    assert await look(database, keys) == {
        name: table.primary_key.columns.keys() for name, table in metadata.tables.items()
    }


@pytest.mark.parametrize("revision", [each for each in schema.revisions() if each >= "0005"])
async def test_the_history_triggers_survive_each_migration(database_url, revision):
    """On SQLite, a migration that rebuilds a table silently drops its triggers."""

    def triggers(connection):
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(schema.migrations_folder()))
        command.upgrade(config, revision)
        query = {
            "sqlite": "SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = 'history'",
            "postgresql": "SELECT tgname FROM pg_trigger WHERE tgrelid = 'history'::regclass",
        }
        return set(connection.exec_driver_sql(query[connection.dialect.name]).scalars())

    expected = {f"history_{event}" for event in ("added", "removed", "rewritten", "revealed")}
    assert await look(Database(database_url), triggers) >= expected


def test_each_migration_is_named_for_its_revision_and_in_order():
    newest_first = ScriptDirectory(str(schema.migrations_folder())).walk_revisions()
    assert schema.revisions() == [script.revision for script in newest_first][::-1]


async def test_a_migration_keeps_the_rows(database, next_release):
    await fill(database)
    before = await contents(database)
    next_release(NEW_TABLE)
    await database.open()
    revision, tables = await look(database, layout)
    assert (revision, "later" in tables) == ("9000", True)
    assert await contents(database) == before


@pytest.mark.parametrize("failure", ["op.execute('SELECT * FROM nowhere')", "raise KeyError('nowhere')"])
async def test_a_failed_migration_changes_nothing(database, next_release, failure):
    await fill(database)
    before = await contents(database), await look(database, layout)
    next_release(NEW_TABLE, "op.execute('DELETE FROM history')", "op.drop_table('ballots')", failure)
    with pytest.raises(OperatorError, match=r"was not changed: .*nowhere") as raised:
        await database.open()
    assert "\n" not in str(raised.value)
    assert (await contents(database), await look(database, layout)) == before


async def test_a_newer_releases_database_is_refused_untouched(database):
    await fill(database)
    async with database.writing() as connection:
        await connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
        await connection.commit()
    before = await contents(database), await look(database, layout)
    await database.close()
    stored = database.file and database.file.read_bytes()
    with pytest.raises(OperatorError, match="newer release"):
        await database.open()
    assert (database.file and database.file.read_bytes()) == stored
    assert (await contents(database), await look(database, layout)) == before


async def test_a_backup_precedes_a_migration_and_no_other_start(tmp_path, next_release):
    file = await filled_file(tmp_path / "game.db")
    database, before, revision = Database(f"sqlite:///{file}"), dump(file), schema.revisions()[-1]
    await database.open()
    assert backup.copies(file, database.backup_dir) == []

    next_release("op.execute('DELETE FROM history')")
    await database.open()
    (copy,) = backup.copies(file, database.backup_dir)
    assert (copy.label, dump(copy.path)) == (f"before-migration-{revision}", before)
    assert sql(file, "SELECT * FROM history") == []


async def test_a_migration_that_fails_at_every_start_leaves_one_backup(tmp_path, next_release):
    database = Database(f"sqlite:///{await filled_file(tmp_path / 'game.db')}")
    next_release("raise KeyError")
    for _ in range(3):
        with pytest.raises(OperatorError):
            await database.open()
    assert len(backup.copies(database.file, database.backup_dir)) == 1


async def test_with_no_backup_there_is_no_migration(tmp_path, next_release):
    file = await filled_file(tmp_path / "game.db")
    before = dump(file)
    (tmp_path / "backups").write_text("a file, where the folder should be")
    next_release(NEW_TABLE)
    with pytest.raises(OperatorError, match="backups"):
        await Database(f"sqlite:///{file}").open()
    assert dump(file) == before


async def test_starting_together_migrates_once(database_url):
    databases = [Database(database_url) for _ in range(4)]
    await asyncio.gather(*(database.open() for database in databases))
    tables = sorted([*metadata.tables, "alembic_version"])
    assert await look(databases[0], layout) == (schema.revisions()[-1], tables)


def test_autogenerate_writes_the_next_revision_from_a_checkout(tmp_path):
    checkout = schema.migrations_folder().parent
    shutil.copytree(checkout / "migrations", tmp_path / "migrations")
    shutil.copy(checkout / "pyproject.toml", tmp_path)
    program = (
        "import alembic.config, sqlalchemy as sa; from bot.storage.schema import campaigns;"
        "campaigns.append_column(sa.Column('motto', sa.Text));"
        "alembic.config.main(['revision', '--autogenerate', '--message', 'Add a motto'])"
    )
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    number = f"{len(schema.revisions()) + 1:04}"
    written = (tmp_path / "migrations" / "versions" / f"{number}_add_a_motto.py").read_text()
    assert written.count("add_column") == 1
    assert "create_table" not in written
