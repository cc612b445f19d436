"""A table to play at over the fake Discord, and a look at the database from outside the bot."""

import json
from contextlib import asynccontextmanager
from dataclasses import dataclass

import pytest
from sqlalchemy import select, text

from bot import i18n
from bot.phrases import phrase
from bot.storage import schema
from bot.storage.database import Database
from tests.conftest import POSTGRES_URL
from tests.support import payloads
from tests.support.fake_discord import FakeDiscord

SHEET = "Name: Ronin\nSword 3, Running 5, Gossip 4, Haggling 3"

on_postgres = pytest.mark.skipif(not POSTGRES_URL, reason="TEST_POSTGRES_URL is not set")
on_sqlite = pytest.mark.skipif(bool(POSTGRES_URL), reason="it is about SQLite's file")


def words(key, **args):
    return i18n.plain(phrase(key, **args), "en")


@dataclass
class Table:
    """A game of 酒吧Risus, where Amy plays Ronin."""

    discord: FakeDiscord
    channel: payloads.Channel
    gm: payloads.User
    amy: payloads.User

    @classmethod
    async def opened(cls, discord, shard=0):
        table = cls(discord, discord.channel(shard), discord.user("Gus"), discord.user("Amy"))
        await table.card(await table.send(table.gm, "campaign start", game="risus", name="The Fort"))
        assert "Running 5/5" in (await table.do(table.amy, "char import", text=SHEET)).private
        await discord.until(lambda: "Ronin joins" in table.text)  # The table is told last.
        return table

    @property
    def text(self):
        return payloads.text_of(self.discord.shown_in(self.channel))

    async def send(self, user, command, /, **options):
        return await self.discord.send(user, self.channel, payloads.command(command, options))

    async def do(self, user, command, /, **options):
        return await self.discord.answer(await self.send(user, command, **options))

    async def send_pump(self):
        return await self.send(self.amy, "pump", trait="Running", extra=1)

    async def card(self, exchange):
        """Its public answer, which after a deferral comes last."""
        return await self.discord.until(lambda: exchange.public)

    async def pump(self):
        return await self.card(await self.send_pump())


class Inspector(Database):
    async def rows(self, query):
        async with self.reading() as connection:
            return (await connection.execute(text(query) if isinstance(query, str) else query)).all()

    async def execute(self, *statements):
        async with self.writing() as connection:
            for statement in statements:
                await connection.execute(text(statement))
            await connection.commit()

    async def history(self):
        """Every action by its request's id, having checked that none was half applied: each document is
        what the last action left, and each action began with what the one before it left."""
        actions = await self.rows(select(schema.history).order_by("number"))
        bodies = {}
        for change in (change for action in actions for change in json.loads(action.changes)):
            key = change["scope"], change["id"]
            assert change["before"] == bodies.get(key, change["before"])
            bodies[key] = change["after"]
        stored = {(row.scope_id, row.id): row.body for row in await self.rows(select(schema.documents))}
        assert bodies == {key: stored.get(key) for key in bodies}
        return {action.id: action for action in actions}

    @asynccontextmanager
    async def stalled(self):
        """Nobody else can write."""
        async with self.writing() as connection:
            if not self.file:
                await connection.execute(text("LOCK TABLE campaigns IN EXCLUSIVE MODE"))
            yield
