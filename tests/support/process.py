"""The installed `lastcall` command as a process, which can reach only the fake Discord."""

import asyncio
import os
import shutil
import signal
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

import pytest

from bot.config import Settings

PATIENCE = 90  # Seconds. It only ends a test that has hung; nothing waits this long to pass.


def environment(port, settings):
    """This one's, without the developer's own settings. A setting of None is left unset."""
    inherited = {
        name: value for name, value in os.environ.items() if name.lower() not in Settings.model_fields
    }
    ours = {"PYTHONPATH": Path(__file__).parent / "loopback", "FAKE_DISCORD_PORT": port, "PYTHONUTF8": 1}
    return inherited | {name: str(value) for name, value in (ours | settings).items() if value is not None}


def installed_command():
    command = shutil.which("lastcall", path=sysconfig.get_path("scripts"))
    assert command, "install the project first: pip install --editable ."
    return command


class Process:
    """`output` is what it has printed so far, on either stream."""

    def __init__(self, process):
        self._process, self.pid, self.output = process, process.pid, ""
        self.stdin = process.stdin
        self.reading = asyncio.create_task(self._read())

    @classmethod
    async def start(cls, command, folder, env):
        if sys.platform == "win32":
            pytest.skip("Windows lacks the signals that stop the bot's process")
        pipe, merged = asyncio.subprocess.PIPE, asyncio.subprocess.STDOUT
        return cls(
            await asyncio.create_subprocess_exec(
                *command, cwd=folder, env=env, stdin=pipe, stdout=pipe, stderr=merged, limit=2**24
            )
        )

    async def _read(self):
        async for line in self._process.stdout:
            self.output += line.decode(errors="replace")

    def send_signal(self, number):
        with suppress(ProcessLookupError):
            self._process.send_signal(number)

    async def exited(self):
        """Its exit status, once it has one."""
        async with asyncio.timeout(PATIENCE):
            await asyncio.shield(self.reading)
            return await self._process.wait()

    async def stop(self, number=signal.SIGTERM):
        self.send_signal(number)
        return await self.exited()
