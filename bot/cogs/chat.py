"""Chat messages: which of them are meant for the bot."""

import asyncio
import re
from dataclasses import replace
from weakref import WeakValueDictionary

import discord
from discord.ext import commands

from bot.cogs.creation import answering_draft, take_chat
from bot.framework.client import Cog, LastCall
from bot.framework.incoming import author_of, controls_on
from bot.storage.database import Unavailable
from bot.ui.cards import Press


class Chat(Cog):
    def __init__(self, bot: LastCall) -> None:
        super().__init__(bot)
        self._speaking: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Take a chat message as an answer, if a draft is waiting for one there."""
        me = self.bot.user
        if me is None or message.author.bot or message.is_system():
            return
        text, mentions = re.subn(f"<@!?{me.id}>", "", message.content)
        plain = self.bot.settings.message_content and message.reference is None
        if message.guild and not (mentions or plain or _replied_to(message)):
            return
        # Two quick answers from one player must be taken in the order sent.
        async with self._speaking.setdefault(message.author.id, asyncio.Lock()):
            await self._hear(message, text.strip(), addressed=bool(mentions or plain))

    async def _hear(self, message: discord.Message, text: str, *, addressed: bool) -> None:
        caller, dispatcher = author_of(message), self.bot.dispatcher
        try:
            record = await dispatcher.peek(caller, answering_draft)
        except Unavailable:
            record = None
        if message.guild:
            if record is None or not record.value.here or record.value.channel != message.channel.id:
                return
            if not addressed and not any(each.record_id == record.id for each in _replied_to(message)):
                return
        if record is not None:
            caller = replace(caller, language=record.value.language)
        # Without the intent, Discord empties a message in a server unless it pings the bot.
        withheld = bool(message.guild) and not (
            self.bot.settings.message_content or self.bot.user in message.mentions
        )
        await dispatcher.on_chat(
            message,
            caller,
            record.value.campaign if record else 0,
            lambda ctx: take_chat(ctx, text, withheld=withheld),
        )


def _replied_to(message: discord.Message) -> list[Press]:
    """The buttons on the message that this one answers."""
    answered = message.reference.resolved if message.reference else None
    return controls_on(answered) if isinstance(answered, discord.Message) else []
