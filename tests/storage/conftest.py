import shutil

import pytest

from bot.storage import schema
from bot.storage.database import Database


@pytest.fixture
async def database(database_url, tmp_path):
    """On SQLite, or on PostgreSQL when TEST_POSTGRES_URL is set."""
    database = Database(database_url, tmp_path / "backups")
    await database.open()
    yield database
    await database.close()


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Adds a migration that runs the given lines, as a later release would."""

    def add(*lines):
        scripts = shutil.copytree(schema.migrations_folder(), tmp_path / "migrations")
        source = [
            "import sqlalchemy as sa",
            "from alembic import op",
            f"revision, down_revision = '9000', '{schema.revisions()[-1]}'",
            "def upgrade():",
            *(f"    {line}" for line in lines),
        ]
        (scripts / "versions" / "9000_next.py").write_text("\n".join(source))
        monkeypatch.setattr(schema, "migrations_folder", lambda: scripts)

    return add
