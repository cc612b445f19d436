"""Plays the real bot in the simulator, and keeps what it offered, stored, posted and exported."""

import json
import logging
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import simcord

from bot.app import create_bot
from bot.config import Settings
from tests.support import surface
from tests.support.dice import ScriptedDice
from tests.support.formats import require_pinned_messages
from tests.support.harness import World
from tests.support.replies import controls_of
from tools.release import evening

_PEOPLE = ("gm", "amy", "bob", "cat", "dan")
_CHANNELS = ("channel", "train", *evening.THREADS)


@dataclass
class Recording:
    surface: set[str]
    dump: str  # As tests/support/releases.py reads it.
    exports: dict[str, bytes]


async def record():
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as monkeypatch:
        database, dice = Path(folder) / "lastcall.db", ScriptedDice()
        settings = Settings.model_construct(database_url=f"sqlite:///{database}", backup_dir=Path(folder))
        bot = create_bot(settings, dice)
        try:
            async with simcord.run(bot) as env:
                env.settle_timeout = 60
                w = World(env, None, dice, "en", monkeypatch)
                logging.getLogger().addHandler(w.errors)
                await env.settle()
                exports = await evening.play(w)
                await require_pinned_messages(bot.dispatcher.database)
                offered = surface.present(w.commands(), bot.dispatcher.routes.presses)
                return Recording(offered, _dump(database, _first_line(w)), exports)
        finally:
            await bot.close()


def _first_line(w):
    ids = {name: getattr(w, name).id for name in (*_PEOPLE, "guild", *_CHANNELS)}
    channels = {ids[name]: name for name in _CHANNELS}
    seen = {name: {message.id for message in w.visible(getattr(w, name))} for name in _PEOPLE}

    def described(message):
        readers = [name for name in _PEOPLE if message.id in seen[name]]
        return {
            "channel": channels[message.channel_id],
            "id": message.id,
            "private_to": readers[0] if len(readers) == 1 else None,
            "flags": message.flags,
            "components": message.components,
        }

    live = [message for message in w.messages() if message.channel_id in channels and controls_of(message)]
    return {"ids": ids, "threads": evening.THREADS, "messages": list(map(described, live))}


def _dump(database, first_line):
    comment = f"-- {json.dumps(first_line, ensure_ascii=False, separators=(',', ':'))}"
    with closing(sqlite3.connect(database)) as connection:
        return "".join(f"{line}\n" for line in (comment, *connection.iterdump()))
