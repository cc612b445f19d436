import asyncio
import os
from typing import NamedTuple

import pytest
from aiohttp import web
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.__main__ import main
from bot.config import Settings
from tests.support.fake_discord import FakeDiscord


class Outcome(NamedTuple):
    printed: str
    error: str  # Empty when the command succeeded.


class Discord(FakeDiscord):
    """With answers that a test may lay over the usual ones, by path."""

    def __init__(self):
        super().__init__()
        self.overrides, self._silent = {}, False
        self.installs = {"0": {}, "1": {}}  # Guild Install and User Install.

    def for_bot(self, request):
        status, answer = super().for_bot(request)
        if request.path == "/oauth2/applications/@me":
            answer = answer | {"integration_types_config": self.installs}
        return status, answer | self.overrides[request.path] if request.path in self.overrides else answer

    async def _gateway(self, request):
        return web.Response(status=503) if self._silent else await super()._gateway(request)

    def go_silent(self):
        """Cut the gateway connection, and take no new one."""
        self._silent = True
        self.drop()

    def leave_logins(self, remaining):
        limit = {"total": 1000, "remaining": remaining, "reset_after": 3_600_000, "max_concurrency": 1}
        self.overrides["/gateway/bot"] = {"session_start_limit": limit}


@pytest.fixture
async def discord(monkeypatch):
    """A fake Discord, and the only one that this process can reach."""
    async with Discord() as fake:
        monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{fake.port}/api")
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(f"ws://127.0.0.1:{fake.port}/gateway"))
        yield fake


@pytest.fixture
def lastcall(discord, tmp_path, monkeypatch, capsys):
    """Runs the command line in an empty folder; in a thread, since a process takes seconds to start."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.lower() in Settings.model_fields]:
        monkeypatch.delenv(name)
    # Only the main thread may handle signals.
    monkeypatch.setattr(asyncio.SelectorEventLoop, "add_signal_handler", lambda *_: None)

    async def run(*arguments, **settings):
        def until_exit():
            try:
                main([str(argument) for argument in arguments])
            except SystemExit as exit:
                return exit.code
            return ""

        with monkeypatch.context() as patch:
            for name, value in settings.items():
                patch.setenv(name, str(value))
            error = await asyncio.to_thread(until_exit)
        return Outcome(capsys.readouterr().out, error)

    return run
