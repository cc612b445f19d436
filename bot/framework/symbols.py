"""What cards draw with ids that Discord gives this application: its emojis, commands and invite link."""

import asyncio
import logging
import re
from collections.abc import Iterable

import discord
from discord import app_commands

from bot.framework.errors import FAILURES, reason
from bot.ui import dice_faces

log = logging.getLogger(__name__)

# A command in backticks, as the locale files write it. In a user's text, backticks are escaped.
_COMMAND = re.compile(r"(?<!\\)`/(?P<path>[a-z]+(?: [a-z]+)?)(?: (?P<options>[a-z]+:[^`]*))?`")


class Symbols:
    def __init__(self) -> None:
        self.emojis: dict[str, str] = {}  # The markup of each, by name.
        self._mentions: dict[str, str] = {}

    def learn_commands(self, registered: Iterable[app_commands.AppCommand]) -> None:
        for command in registered:
            subcommands = [each for each in command.options if isinstance(each, app_commands.AppCommandGroup)]
            for subcommand in subcommands:
                self._mentions[subcommand.qualified_name] = subcommand.mention
            if not subcommands:
                self._mentions[command.name] = command.mention

    def with_mentions(self, markdown: str) -> str:
        """With each command that it names made tappable."""

        def mention(named: re.Match[str]) -> str:
            if (tappable := self._mentions.get(named["path"])) is None:
                return named[0]
            return f"{tappable} `{named['options']}`" if named["options"] else tappable

        return _COMMAND.sub(mention, markdown)

    async def load_emojis(self, client: discord.Client, *, upload_missing: bool) -> None:
        """Until this has finished, and wherever it fails, dice are text."""
        if self.emojis.keys() >= dice_faces.EMOJIS.keys():
            return
        try:
            self.emojis |= {emoji.name: str(emoji) for emoji in await client.fetch_application_emojis()}
            missing = [name for name in dice_faces.EMOJIS if upload_missing and name not in self.emojis]
            pictures = await asyncio.to_thread(list, map(dice_faces.picture, missing))
            for name, picture in zip(missing, pictures, strict=True):
                self.emojis[name] = str(await client.create_application_emoji(name=name, image=picture))
        except FAILURES as error:
            log.warning("Dice are shown as text for now: their emojis could not be had (%s)", reason(error))


PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)
