"""Large databases: one table is played through the real bot, and its rows are copied under other ids."""

import os
import random
import sqlite3
from contextlib import closing
from math import ceil
from typing import NamedTuple

from tests.support.fake_discord import FakeDiscord
from tests.support.payloads import Channel, User

LARGE, SMALL = 100_000, 10_000  # Campaigns.
HISTORY_EACH = 10
_SHEET = "Name: {}\nSword 3, Running 5, Gossip 4, Haggling 3"
_TRAITS = ("Sword", "Gossip", "Haggling") * 2  # Each can be pumped twice.
_STRIDE = 10_000_019  # Between an id and its next copy.
_TABLES_A_SERVER = 40  # So that the large database is the 2,500 servers that one shard may hold.


class Pump(NamedTuple):
    player: User
    channel: Channel
    trait: str


class Community:
    """A database of campaigns, each with a GM, four seated players, and ten pumps in its history."""

    def __init__(self, file, size, channel, players):
        self.file, self.url, self.size = file, f"sqlite:///{file}", size
        self.servers = [channel.guild_id - n * _STRIDE for n in range(ceil(size / _TABLES_A_SERVER))]
        self.pumps = self._pumps(channel, players)

    def _pumps(self, channel, players):
        """Legal pumps, at every table in a shuffled order."""
        copies = random.Random(0).sample(range(self.size), self.size)
        for trait in _TRAITS:
            for player in players:
                for n in copies:
                    here = Channel(channel.id - n * _STRIDE, self.servers[n // _TABLES_A_SERVER])
                    yield Pump(User(player.id - n * _STRIDE, player.name), here, trait)

    def actions(self):
        with closing(sqlite3.connect(self.file)) as database:
            return database.execute("SELECT max(number) FROM history").fetchone()[0]


class Communities:
    """Builds each size once."""

    def __init__(self, folder):
        self.folder, self._built = folder, {}

    async def of(self, size):
        if size not in self._built:
            file = self.folder / f"{size}.db"
            channel, gm, players = await play_one_table(file)
            _copy(file, size, gm)
            self._built[size] = Community(file, size, channel, players)
        return self._built[size]


async def play_one_table(file):
    async with FakeDiscord() as discord:
        channel = discord.channel()
        gm, *players = map(discord.user, ("Gus", "Amy", "Bob", "Cat", "Dan"))
        bot = await discord.run(file.parent, DATABASE_URL=f"sqlite:///{file}")
        await discord.connected()
        await discord.do(gm, channel, "campaign start", game="risus", name="The Fort")
        for player in players:
            await discord.do(player, channel, "char import", text=_SHEET.format(f"{player.name} the Bold"))
        assert "5 → 4" in (await discord.do(players[0], channel, "pump", trait="Running", extra=1)).public
        assert await bot.stop() == 0
    return channel, gm, players


def _copy(file, size, gm):
    by, actions = f"n * {_STRIDE}", size * HISTORY_EACH
    with closing(sqlite3.connect(file)) as database:
        database.executescript(f"""
            PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-500000;
            DELETE FROM history WHERE number < (SELECT max(number) FROM history);
            CREATE TEMP TABLE copies AS
                WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT {actions - 1})
                SELECT n FROM up;
            INSERT INTO campaigns (id, guild_id, channel_id, open_channel_id, game)
                SELECT id - {by}, guild_id - n / {_TABLES_A_SERVER} * {_STRIDE}, channel_id - {by},
                    channel_id - {by}, game
                FROM copies CROSS JOIN campaigns WHERE n < {size};
            INSERT INTO documents (scope_id, id, kind, version, owner_id, link_id, body, loaded_with)
                SELECT scope_id - {by}, iif(id = link_id, id - {by}, id), kind, version, owner_id - {by},
                    link_id - {by}, replace(body, '{gm.id}', {gm.id} - {by}), loaded_with - {by}
                FROM copies CROSS JOIN documents WHERE n < {size};
            INSERT INTO history (id, scope_id, actor_id, state, card, subjects, changed, dice, kind, version,
                    event, changes)
                SELECT id - {by}, scope_id - n % {size} * {_STRIDE}, actor_id - n % {size} * {_STRIDE}, state,
                    'action ' || (id - {by}), subjects, changed, dice, kind, version, event, changes
                FROM copies CROSS JOIN history;
            INSERT INTO cards (scope_id, key, channel_id, message_id)
                SELECT scope_id, card, scope_id, id FROM history WHERE true ORDER BY 1, 2
                ON CONFLICT DO NOTHING;
            PRAGMA journal_mode=WAL;
        """)
        counts = [
            database.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for t in ("campaigns", "history")
        ]
        assert counts == [size, actions]
    with file.open("rb+") as written:
        os.fsync(written)  # Or the kernel would still be writing it out during the measurements.
