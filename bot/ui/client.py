"""The Discord client: what it asks of Discord, and how it starts and stops."""

import logging
import sys
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.config import Settings
from bot.ui.desk import Desk, report_bug
from bot.ui.routes import Translator, Tree

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
# At DEBUG these log whole payloads and statements, and with them sheets and ballots.
_TALKATIVE = ("discord", "aiosqlite", "asyncpg", "PIL")


class LastCall(commands.Bot):
    def __init__(
        self, settings: Settings, desk: Desk, cogs: Sequence[type[commands.Cog]], **shards: Any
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
        self.settings, self.desk = settings, desk
        self._cog_types = cogs
        for name in _TALKATIVE:
            logging.getLogger(name).setLevel(max(logging.INFO, logging.getLogger().level))

    async def setup_hook(self) -> None:
        await self.desk.database.open()
        for cog_type in self._cog_types:
            cog = cog_type(self)
            self.desk.add_routes(cog)
            await self.add_cog(cog)
        await self.tree.set_translator(Translator())
        if 0 in (self.settings.shard_ids or [0]):  # Registering is for the whole app, so one process does it.
            await self._register_commands()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot to a server: %s", invite)

    async def _register_commands(self) -> None:
        if self.settings.dev_guild_id is None:
            await self.tree.sync()
            return
        guild = discord.Object(self.settings.dev_guild_id)
        self.tree.copy_global_to(guild=guild)
        await self.tree.sync(guild=guild)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        # Routed by id: a View or a Modal lives in memory, and an error in a DynamicItem reaches no hook.
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self.desk.on_press(interaction)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands. The creation dialogue listens for itself."""

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        if (error := sys.exception()) is not None:
            report_bug(error)

    async def close(self) -> None:
        await self.desk.close()
        await self.desk.database.close()
        await super().close()


class ShardedLastCall(LastCall, commands.AutoShardedBot):
    pass


class Cog(commands.Cog):
    def __init__(self, bot: LastCall) -> None:
        self.bot = bot
