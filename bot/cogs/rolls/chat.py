"""Chat messages: answers to a draft's question, roll lines, and the talk that is left alone."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from weakref import WeakValueDictionary

import discord
from discord.ext import commands

from bot.cogs.adjusting.lines import adjust_in_chat
from bot.cogs.creation import drafts
from bot.cogs.creation.cog import is_written_as_on_a_sheet, take_chat
from bot.cogs.creation.drafts import DraftRecord
from bot.cogs.rolls.dice import roll_notation
from bot.cogs.rolls.roll_lines import NoRoll, perform_line
from bot.errors import Refusal
from bot.framework.client import Cog, LastCall
from bot.framework.incoming import author_of, controls_on
from bot.reading import adjustments, posts
from bot.reading.lines import after_prefix, asks_for_secrecy
from bot.reading.posts import PostedLine
from bot.rules.notation import is_choice, is_notation, is_random, starts_with_dice
from bot.storage.errors import Unavailable
from bot.table.context import Context
from bot.table.documents import Setup
from bot.table.private_text import is_near_private_text
from bot.table.read_context import Caller
from bot.ui.cards import Press

_MOST_BRACKETS_READ = 20  # Each takes a transaction, and talk is not throttled.


@dataclass(frozen=True)
class _Said:
    """A message's words, and how they address the bot."""

    text: str  # Without the mention.
    line: str  # What would be rolled.
    mentions: bool
    opens_with_mention: bool
    has_prefix: bool
    posted: Sequence[PostedLine]  # What may be lines of their own, if it is more than one line to roll.
    is_withheld: bool  # Without the intent, Discord empties a message that mentions only the bot's role.

    @property
    def announces_a_roll(self) -> bool:
        return self.has_prefix or starts_with_dice(self.line) or is_choice(self.line)

    @property
    def changes(self) -> str | None:
        """What follows `.st`."""
        return adjustments.after_prefix(self.line)


class Chat(Cog):
    def __init__(self, bot: LastCall) -> None:
        super().__init__(bot)
        self._speaking: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if self.bot.user is None or message.author.bot or message.is_system():
            return
        said = _read(message, self.bot.user)
        if self._is_addressed(message, said) or self._is_open_roll(said) or _replied_to(message):
            # Two quick messages from one player must be taken in the order sent.
            async with self._speaking.setdefault(message.author.id, asyncio.Lock()):
                await self._hear(message, said)

    def _is_addressed(self, message: discord.Message, said: _Said) -> bool:
        """Whether a draft that waits in that channel would take it as its answer."""
        is_plain = self.bot.settings.message_content and message.reference is None
        return message.guild is None or said.mentions or is_plain

    def _is_open_roll(self, said: _Said) -> bool:
        """Whether a table would roll it, though it does not mention the bot."""
        return self.bot.settings.message_content and (
            said.announces_a_roll or bool(said.posted) or said.changes is not None
        )

    async def _hear(self, message: discord.Message, said: _Said) -> None:
        caller, dispatcher = author_of(message), self.bot.dispatcher
        try:
            draft, table_listens = await dispatcher.peek(caller, partial(_who_listens, said=said))
        except Unavailable:
            draft, table_listens = None, False
        if draft and not said.is_withheld and self._answers(message, said, draft):
            # Without the intent, Discord empties a message in a server unless it pings the bot.
            withheld = bool(message.guild) and not (
                self.bot.settings.message_content or self.bot.user in message.mentions
            )
            answer = partial(take_chat, text=said.text, withheld=withheld)
            caller = replace(caller, language=draft.value.language)
            await dispatcher.on_chat(message, caller, draft.value.campaign, answer)
        elif message.guild is None or said.mentions or (table_listens and self._is_open_roll(said)):
            await self._roll_message(message, caller, said)

    async def _roll_message(self, message: discord.Message, caller: Caller, said: _Said) -> None:
        dispatcher = self.bot.dispatcher
        if said.changes is not None:
            await dispatcher.on_chat(message, caller, 0, partial(adjust_in_chat, line=said.changes))
            return
        lines = await self._rolls_among(said.posted, caller)
        if len(lines) > posts.MOST_LINES:
            await dispatcher.on_post(message, caller, [partial(_refuse_so_many, count=len(lines))])
        elif lines:
            answers = [partial(_answer, said=replace(said, line=line, has_prefix=True)) for line in lines]
            await dispatcher.on_post(message, caller, answers)
        elif message.guild is None or said.mentions or said.announces_a_roll:
            await dispatcher.on_chat(message, caller, 0, partial(_answer, said=said))

    async def _rolls_among(self, posted: Sequence[PostedLine], caller: Caller) -> list[str]:
        rolls = []
        for number, line in enumerate(posted):
            is_plain = line.has_prefix or is_random(line.text)
            if is_plain or (number < _MOST_BRACKETS_READ and await self._names_an_action(line.text, caller)):
                rolls.append(line.text)
        return rolls

    async def _names_an_action(self, text: str, caller: Caller) -> bool:
        async def attempt(ctx: Context) -> None:
            if not await perform_line(ctx, text):
                raise NoRoll("chat-no-roll", [])

        try:
            await self.bot.dispatcher.rehearse(caller, attempt)
        except (NoRoll, Unavailable):
            return False
        except Refusal:  # It is meant as one, and its writer is owed the reason.
            return True
        return True

    def _answers(self, message: discord.Message, said: _Said, draft: DraftRecord) -> bool:
        if said.changes is not None:
            return False
        if message.guild is None:
            return True
        if not draft.value.here or draft.value.channel != message.channel.id:
            return False
        replies_to_it = any(control.record_id == draft.id for control in _replied_to(message))
        return replies_to_it or self._is_addressed(message, said)


def _read(message: discord.Message, me: discord.ClientUser) -> _Said:
    # Typing the bot's name also suggests the role that Discord made for it.
    role = message.guild.self_role if message.guild else None
    mention = re.compile(f"<@!?{me.id}>" + (f"|{role.mention}" if role else ""))
    before, *after = mention.split(posts.without_quotes(message.content))
    line = "".join(after).strip().lstrip(",，:： ") or before.strip()
    prefixed = after_prefix(line)
    is_withheld = not message.content and role in message.role_mentions
    own_words = "".join([before, *after]).strip()
    is_one_line = bool(prefixed) and "\n" not in own_words
    return _Said(
        text=mention.sub("", message.content).strip(),
        line=prefixed or posts.without_quotes(line),
        mentions=bool(after) or is_withheld,
        opens_with_mention=bool(after) and not before.strip(),
        has_prefix=bool(prefixed),
        posted=() if is_one_line else posts.lines_in(own_words),
        is_withheld=is_withheld,
    )


def _replied_to(message: discord.Message) -> list[Press]:
    """The buttons on the message that this one answers."""
    answered = message.reference.resolved if message.reference else None
    return controls_on(answered) if isinstance(answered, discord.Message) else []


async def _who_listens(ctx: Context, said: _Said) -> tuple[DraftRecord | None, bool]:
    """The caller's draft, unless this is a roll; and whether the table takes rolls with no mention."""
    setup, draft = ctx.tx.one(Setup), await drafts.answering(ctx)
    has_lines = any(line.has_prefix or is_random(line.text) for line in said.posted)
    if draft and (said.announces_a_roll or has_lines):
        draft = draft if not said.has_prefix and is_written_as_on_a_sheet(ctx, draft, said.line) else None
    return draft, bool(setup and setup.value.chat)


async def _refuse_so_many(ctx: Context, count: int) -> None:
    raise Refusal("post-too-many-lines", count=count, limit=posts.MOST_LINES)


async def _answer(ctx: Context, said: _Said) -> None:
    if said.is_withheld:
        raise Refusal("chat-role-mentioned")
    ctx.out.in_chat = True
    try:
        await _roll(ctx, said)
    except Refusal:
        # A refusal in chat is public, and may quote the line.
        is_private = any(is_near_private_text(ctx, words) for words in (said.line, *said.line.split()))
        if is_private or asks_for_secrecy(said.line):
            raise Refusal("chat-not-in-public") from None
        raise


async def _roll(ctx: Context, said: _Said) -> None:
    # "Thanks, @Last Call" speaks of the bot, and asks nothing of it.
    expects_reply = said.opens_with_mention or said.has_prefix or ctx.caller.is_alone
    try:
        if not is_choice(said.line) and await perform_line(ctx, said.line, is_announced=said.has_prefix):
            if ctx.entry is None:  # It was asked about, so history has no trace of it.
                drafts.mark(ctx)
            return
    except NoRoll:
        if expects_reply:
            raise
        return
    if said.announces_a_roll or (expects_reply and is_notation(said.line)):
        roll_notation(ctx, said.line)
    elif expects_reply:
        raise Refusal("dm-pointer" if ctx.caller.is_alone else "chat-no-roll")
