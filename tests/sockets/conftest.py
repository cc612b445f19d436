import asyncio
import logging

import pytest
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.app import create_bot
from bot.config import Settings
from tests.support.fake_discord import TOKEN, FakeDiscord
from tests.support.process import PATIENCE
from tests.support.tables import Inspector, Table


@pytest.fixture
async def discord(database_url):
    """Asks for the database so that its processes end before that is dropped."""
    async with FakeDiscord() as fake:
        yield fake


@pytest.fixture
async def database(database_url):
    inspector = Inspector(database_url)
    yield inspector
    await inspector.close()


@pytest.fixture
def patience():
    """Keeps the bot from deferring, as it would whenever the machine is slow, until `undo()`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bot.framework.delivery._TICK_SECONDS", PATIENCE)
        yield patch


@pytest.fixture
async def start_bot(discord, database_url, tmp_path, monkeypatch, caplog, patience):
    """Starts the bot in this process, which saves two seconds of imports. Its sockets are as real."""
    monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{discord.port}/api")
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(discord.gateway_url))
    running = {}

    async def start(url=database_url):
        bot = create_bot(Settings.model_construct(database_url=url, backup_dir=tmp_path / "backups"))
        await bot.login(TOKEN)
        running[bot] = asyncio.create_task(bot.connect())
        await discord.connected()
        return bot

    yield start
    for bot, task in running.items():
        await bot.close()
        await task
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture
async def table(discord, start_bot):
    await start_bot()
    return await Table.opened(discord)
