"""The Discord client: what it asks of Discord, and how it starts and stops."""

import logging
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot import snowflakes
from bot.config import NOT_IN_DEV_GUILD, Settings
from bot.errors import OperatorError
from bot.framework import incoming
from bot.framework.dispatcher import Dispatcher
from bot.framework.errors import FAILURES, report_bug
from bot.framework.shielding import shielded
from bot.framework.symbols import invite_link
from bot.framework.tree import Translator, Tree
from bot.rules.dice import D6
from bot.storage.database import Database
from bot.table.game import Game

log = logging.getLogger(__name__)

# At DEBUG these log whole payloads and statements, and with them sheets and ballots.
_TALKATIVE = ("discord", "aiosqlite", "asyncpg", "PIL")

# The bot has no voice, so the operator need not hear that its libraries are missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class LastCall(commands.Bot):
    def __init__(
        self,
        settings: Settings,
        database: Database,
        games: Sequence[Game[Any]],
        cogs: Sequence[type[commands.Cog]],
        d6: D6,
        **shards: Any,
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True, messages=True, message_content=settings.message_content),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            max_messages=None,  # Cards are found through the database, so no message need be cached.
            **shards,
        )
        self.settings, self.dispatcher = settings, Dispatcher(self, database, games, d6)
        self._cog_types = cogs
        for name in _TALKATIVE:
            logging.getLogger(name).setLevel(max(logging.INFO, logging.getLogger().level))

    @property
    def is_connected(self) -> bool:
        """Whether every shard of this process has its servers, and an open socket."""
        return self.is_ready() and self.ws is not None and self.ws.open

    def hears_from(self, guild_id: int) -> bool:
        """Whether this process would know by now if the bot were in that server."""
        return self.is_connected

    async def setup_hook(self) -> None:
        await self.dispatcher.database.open()
        await self.dispatcher.sender.find_tables_behind()
        for cog_type in self._cog_types:
            await self.add_cog(cog_type(self))
        await self.tree.set_translator(Translator())
        log.info("Invite the bot to a server: %s", invite_link(self.application_id or 0))
        registered = await (self._register_commands() if self._has_first_shard else self._fetch_commands())
        self.dispatcher.outlets.symbols.learn_commands(registered)

    @property
    def _has_first_shard(self) -> bool:
        """Commands and emojis belong to the whole application, so one process sets them up."""
        return 0 in (self.settings.shard_ids or [0])

    async def on_ready(self) -> None:
        await self.catch_up()

    async def catch_up(self) -> None:
        """Take up whatever could not be sent or set up before. Play does not wait for it."""
        self.dispatcher.sender.wake_all()
        await shielded(
            self.dispatcher.outlets.symbols.load_emojis(self, upload_missing=self._has_first_shard)
        )

    async def _fetch_commands(self) -> list[app_commands.AppCommand]:
        """Only for their ids, so a start goes on without them."""
        guild = discord.Object(self.settings.dev_guild_id) if self.settings.dev_guild_id else None
        with suppress(*FAILURES):
            return await self.tree.fetch_commands(guild=guild)
        return []

    async def add_cog(self, cog: commands.Cog, /, **options: Any) -> None:
        await super().add_cog(cog, **options)
        cast(Tree, self.tree).add_commands_of(cog, self.dispatcher.games)
        self.dispatcher.routes.add(cog)

    async def remove_cog(self, name: str, /, **options: Any) -> commands.Cog | None:
        if cog := await super().remove_cog(name, **options):
            cast(Tree, self.tree).remove_commands_of(cog)
            self.dispatcher.routes.remove(cog)
        return cog

    async def _register_commands(self) -> list[app_commands.AppCommand]:
        if self.settings.dev_guild_id is None:
            return await self.tree.sync()
        guild = discord.Object(self.settings.dev_guild_id)
        self.tree.copy_global_to(guild=guild)
        try:
            return await self.tree.sync(guild=guild)
        except (discord.Forbidden, discord.NotFound):
            raise OperatorError(NOT_IN_DEV_GUILD) from None

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        # Routed by id: a View or a Modal lives in memory, and an error in a DynamicItem reaches no hook.
        if incoming.is_our_press(interaction):
            await self.dispatcher.on_press(interaction)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands. The creation dialogue listens for itself."""

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        if (error := sys.exception()) is not None:
            report_bug(error)

    async def close(self) -> None:
        await self.dispatcher.close()
        await self.dispatcher.database.close()
        await super().close()


class ShardedLastCall(LastCall, commands.AutoShardedBot):
    @property
    def is_connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    def hears_from(self, guild_id: int) -> bool:
        shard = self.get_shard(snowflakes.shard_of(guild_id, self.shard_count))
        return self.is_ready() and shard is not None and not shard.is_closed()


class Cog(commands.Cog):
    def __init__(self, bot: LastCall) -> None:
        self.bot = bot
