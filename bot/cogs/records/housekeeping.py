"""What the bot does unasked: backups, finishing erasures, and forgetting the servers that removed it."""

import asyncio
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

import discord
from discord.ext import tasks

from bot.cogs.records.partial_erasure import others_part
from bot.errors import OperatorError
from bot.framework.client import Cog
from bot.framework.dispatcher import Dispatcher
from bot.framework.errors import FAILURES, report_bug
from bot.storage import backup, erasure, pictures, servers
from bot.storage.database import Database
from bot.storage.errors import Conflict, Unavailable
from bot.storage.transaction import Origin

log = logging.getLogger(__name__)

_PAUSE_SECONDS = 0.005  # Another process does not queue for SQLite's lock: it must find it free.
GRACE = timedelta(days=30)
FIRST_ROUND = timedelta(minutes=5)  # A start has enough to do, and a crash loop should do none of this.
_CARDS_TRIED = 5


class Housekeeping(Cog):
    async def cog_load(self) -> None:
        self.bot.dispatcher.database.application_id = self.bot.application_id
        self._asked_about: set[int] = set()  # Unclaimed campaigns.
        self.rounds.start()

    async def cog_unload(self) -> None:
        self.rounds.cancel()

    @tasks.loop(seconds=FIRST_ROUND.total_seconds())
    async def rounds(self) -> None:
        """The hourly chores."""
        if self.rounds.current_loop == 0:  # A loop's first turn comes at once.
            return
        self.rounds.change_interval(hours=1)
        with _chore("Saving the places of cards"):
            await self.bot.dispatcher.database.save_delivered_cards()
        with _chore("Catching up with Discord"):
            await self.bot.catch_up()
        with _chore("Looking for servers that removed the bot"):
            await self._review_servers()
        with _chore("Deleting unused pictures"):
            await sweep_pictures(self.bot.dispatcher.database)
        with _chore("The daily backup"):
            await self._back_up()
        # These come last, since they may take minutes.
        with _chore("Finishing erasures"):
            await finish_interrupted_erasures(self.bot.dispatcher)
        with _chore("Claiming older campaigns"):
            await self._claim_campaigns()

    @Cog.listener()
    async def on_ready(self) -> None:
        with _chore("Finishing erasures"):
            await finish_interrupted_erasures(self.bot.dispatcher)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """An outage is a different event, on_guild_unavailable."""
        with _chore("Noting a removal"):
            await servers.set_removed(self.bot.dispatcher.database, guild.id, _now())

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        with _chore("Noting a return"):
            await servers.set_removed(self.bot.dispatcher.database, guild.id, None)

    async def _claim_campaigns(self) -> None:
        """Being in a campaign's server proves nothing, since a test bot may be there too. Its cards do."""
        database = self.bot.dispatcher.database
        async with database.reading() as connection:
            unclaimed = await servers.unclaimed(connection)
        for campaign_id, guild_id in unclaimed.items():
            guild = self.bot.get_guild(guild_id)
            if guild is None or guild.unavailable or campaign_id in self._asked_about:
                continue
            if await self._posted_first_card(campaign_id):
                await servers.claim(database, campaign_id)
            self._asked_about.add(campaign_id)

    async def _posted_first_card(self, campaign_id: int) -> bool:
        for channel_id, message_id in await servers.first_cards(
            self.bot.dispatcher.database, campaign_id, _CARDS_TRIED
        ):
            try:
                message = await self.bot.get_partial_messageable(channel_id).fetch_message(message_id)
            except discord.NotFound:
                continue
            except discord.Forbidden:
                return False
            return message.author == self.bot.user
        return False

    async def _review_servers(self) -> None:
        """Catches up with what happened while the bot was offline, and erases what is due."""
        database, due = self.bot.dispatcher.database, _now() - int(GRACE.total_seconds())
        for guild_id, removed_at in (await servers.removals(database)).items():
            if not self.bot.hears_from(guild_id):
                continue
            if self.bot.get_guild(guild_id) is not None:  # One that is in an outage is still listed.
                if removed_at is not None:
                    await servers.set_removed(database, guild_id, None)
            elif removed_at is None:
                await servers.set_removed(database, guild_id, _now())
            elif removed_at <= due and await servers.erase(database, guild_id, due):
                log.info("Erased server %s, after %s days with no bot and no play", guild_id, GRACE.days)

    async def _back_up(self) -> None:
        database, now = self.bot.dispatcher.database, discord.utils.utcnow()
        if database.file and (
            made := await asyncio.to_thread(backup.daily, database.file, database.backup_dir, now)
        ):
            log.info("Backed up to %s", made)
        await database.expire_noted_erasures(now)


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


@contextmanager
def _chore(name: str) -> Iterator[None]:
    """An error would end the loop for good, and keep the other chores from their turn."""
    try:
        yield
    except (Unavailable, Conflict, OperatorError, OSError, sqlite3.Error, *FAILURES) as error:
        log.warning("%s failed, and is tried again within the hour: %s", name, error)
    except Exception as error:
        report_bug(error)


async def sweep_pictures(database: Database) -> None:
    """One to a transaction, so that play goes on between them."""
    async with database.reading() as connection:
        ids = await pictures.to_sweep(connection)
    for id in ids:
        async with database.writing() as connection:
            await pictures.sweep(connection, id)
            await connection.commit()


async def finish_erasure(dispatcher: Dispatcher, user_id: int) -> bool:
    """Returns False if the bot is stopping. The next start takes it up again."""
    dispatcher.keep_open_for_task()
    try:
        await dispatcher.database.note_erasures()  # First: a finished erasure leaves no trace to note.
    except OperatorError as error:
        log.warning("An erasure goes ahead, but a restore would undo it: %s", error)
    while not dispatcher.is_closing:
        batch = await dispatcher.database.write(
            Origin(), lambda tx: erasure.carry_on(tx, user_id, others_part)
        )
        for scope in batch.tables_behind:
            dispatcher.sender.wake(scope)
        if batch.finished:
            return True
        await asyncio.sleep(_PAUSE_SECONDS)
    return False


async def finish_interrupted_erasures(dispatcher: Dispatcher) -> None:
    async with dispatcher.database.reading() as connection:
        user_ids = await erasure.unfinished(connection)
    for user_id in user_ids:
        await finish_erasure(dispatcher, user_id)
