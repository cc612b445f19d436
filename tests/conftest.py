import asyncio
import gc
import logging
import os
import shutil
import uuid

import pytest
from hypothesis import HealthCheck, settings

from bot.app import create_bot
from bot.config import Settings
from bot.storage import migrate, urls
from bot.storage.database import PRAGMAS
from tests.support import shortcuts
from tests.support.dice import ScriptedDice
from tests.support.formats import require_pinned_messages
from tests.support.harness import World

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Every test builds a whole bot, and looking through those for garbage took a large part of the run.
gc.freeze()
gc.set_threshold(300_000)

# A PostgreSQL server to run on instead of SQLite. Each test makes a database of its own there.
POSTGRES_URL = os.environ.get("TEST_POSTGRES_URL")


_SLOW_PATHS = (
    "tests/evenings/",
    "tests/sockets/",
    "tests/operating/",
    "playthrough.py",
    "test_routes.py",
    "test_conversation.py",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Each case of a test of play starts a bot, so only its first is quick."""
    seen = set()
    for item in items:
        test = item.nodeid.partition("[")[0]
        is_further_case = "simcord_env" in item.fixturenames and test in seen
        seen.add(test)
        # The permissions test stays quick, since it tells of a command that is not listed.
        in_slow_path = any(path in test for path in _SLOW_PATHS) and "test_permissions.py" not in test
        if is_further_case or in_slow_path:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def unsynced_commits():
    """No test cuts the power, so bots in this process need not wait for the disk."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bot.storage.database.PRAGMAS", (*PRAGMAS, "synchronous=OFF"))
        yield


@pytest.fixture(scope="session", autouse=True)
def quick_starts():
    with pytest.MonkeyPatch.context() as patch:
        shortcuts.translate_each_command_once(patch)
        shortcuts.copy_requests_quickly(patch)
        yield


@pytest.fixture
def database_url(tmp_path):
    if POSTGRES_URL is None:
        yield f"sqlite:///{tmp_path / 'lastcall.db'}"
        return
    name = f"test_{uuid.uuid4().hex}"
    _on_postgres(f"CREATE DATABASE {name}")
    yield f"{POSTGRES_URL.rpartition('/')[0]}/{name}"
    _on_postgres(f"DROP DATABASE {name} WITH (FORCE)")


def _on_postgres(statement):
    import asyncpg

    async def run():
        connection = await asyncpg.connect(POSTGRES_URL)
        await connection.execute(statement)
        await connection.close()

    _run(run())


def _run(coroutine):
    """On a loop of its own, which leaves the test's loop alone."""
    loop = asyncio.new_event_loop()
    loop.run_until_complete(coroutine)
    loop.close()


@pytest.fixture
def dice():
    return ScriptedDice()


@pytest.fixture
def message_content():
    return False


@pytest.fixture
def new_bot(database_url, dice, message_content, tmp_path):
    chosen = Settings.model_construct(
        database_url=database_url, message_content=message_content, backup_dir=tmp_path / "backups"
    )
    return lambda: create_bot(chosen, dice)


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("migrated") / "empty.db"
    _run(migrate.upgrade(urls.parse(f"sqlite:///{file}"), file.parent))
    return file


@pytest.fixture
def simcord_bot(new_bot, migrated_file):
    """Copying an empty database is quicker than running every migration for each test."""
    bot = new_bot()
    if (file := bot.dispatcher.database.file) and not file.exists():
        shutil.copy(migrated_file, file)
    return bot


@pytest.fixture
def language():
    return "en"


@pytest.fixture
async def world(simcord_env, new_bot, dice, language, monkeypatch):
    """A server with a channel, a GM and four players, and no campaign yet."""
    simcord_env.settle_timeout = 60
    world = World(simcord_env, new_bot, dice, language, monkeypatch)
    logging.getLogger().addHandler(world.errors)
    await simcord_env.settle()
    yield world
    logging.getLogger().removeHandler(world.errors)
    try:
        await require_pinned_messages(simcord_env.bot.dispatcher.database)
    finally:
        await simcord_env.bot.close()


@pytest.fixture
async def risus(world):
    """A table of 酒吧Risus, where Amy plays Ronin and Bob plays Luna."""
    await world.do(world.gm, "campaign start", game="risus", name="The Fort")
    await world.do(world.amy, "char import", text="Name: Ronin\nSword 3, Running 5, Gossip 4, Haggling 3")
    await world.do(world.bob, "char import", text="Name: Luna\nImp 5 (summon), Prayer 4, Herbs 4, Sums 2")
    return world


@pytest.fixture
async def eotw(world):
    """A table of The End of the World, where Amy plays Ann and Bob plays Ben."""
    await world.do(world.gm, "campaign start", game="eotw", name="The Last Train")
    ann = "Name: Ann\n3 2 4 3 2 2\nPhysical: +Fast, -Tires\nMental: +Lore\n"
    ann += "Equipment: Phone, Umbrella (damage 1)"
    ben = (
        "Name: Ben\n4 3 2 2 3 2\nEquipment: Helmet (armor 1), Axe (damage 2, dice -1)\nTraumas: Mental: Grief"
    )
    await world.do(world.amy, "char import", text=ann)
    await world.do(world.bob, "char import", text=ben)
    return world
