"""Answers whoever asked: the first response, their private replies, and ordinary chat messages.

A table's public cards are the card sender's, but for one that can be the interaction's own reply.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

import discord

from bot import snowflakes
from bot.framework.components import Rendered
from bot.framework.errors import (
    CUT_OFF,
    FAILURES,
    UNREMARKABLE,
    Cause,
    Undeliverable,
    cause_of,
    is_our_mistake,
    reason,
)
from bot.framework.incoming import person_of
from bot.framework.messenger import Handles, Messenger
from bot.framework.render import Renderer
from bot.framework.symbols import Symbols
from bot.framework.throttle import Reminders
from bot.i18n import Language
from bot.phrases import Markup, phrase
from bot.storage import pictures
from bot.storage.cards import DeliveredCard
from bot.storage.database import Database
from bot.storage.errors import Unavailable
from bot.table.context import Outbox
from bot.ui.cards import Card, notice, picture_ids
from bot.ui.formatting import small

T = TypeVar("T")

log = logging.getLogger(__name__)

_ALREADY_ANSWERED = 40060
_TICK_SECONDS = 0.5
_PATIENCE_TICKS = 3  # The rest is for the way to Discord and back.
# Deferrals take time too: if a whole burst waited equally long, the last would be sent too late.
_BURST = 100


class AutoDefer:
    """Defers the interactions that are running late, with one timer that runs only while any waits."""

    def __init__(self) -> None:
        self._ticks_waited: dict[Callable[[], None], int] = {}
        self._timer: asyncio.TimerHandle | None = None

    def watch(self, defer: Callable[[], None]) -> None:
        self._ticks_waited[defer] = 0
        self._keep_time()

    def release(self, defer: Callable[[], None]) -> None:
        self._ticks_waited.pop(defer, None)
        if self._timer and not self._ticks_waited:
            self._timer.cancel()
            self._timer = None

    def _keep_time(self) -> None:
        if self._ticks_waited and self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(_TICK_SECONDS, self._tick)

    def _tick(self) -> None:
        self._timer = None
        for ahead, (defer, ticks) in enumerate(list(self._ticks_waited.items())):
            self._ticks_waited[defer] = ticks + 1
            if ticks + 1 >= _PATIENCE_TICKS or ahead >= _BURST:
                del self._ticks_waited[defer]
                defer()
        self._keep_time()


class Outlets:
    """What every request and every table's cards share."""

    def __init__(self, database: Database) -> None:
        self.database = database  # For the pictures on cards.
        self.symbols, self.handles, self.reminders = Symbols(), Handles(), Reminders()
        self.auto_defer = AutoDefer()


class Delivery:
    """For a chat message, which has no private reply: its answers are ordinary messages."""

    interaction: discord.Interaction | None = None
    reply_token = ""  # Set where the first response could be a public card.

    def __init__(
        self,
        client: discord.Client,
        outlets: Outlets,
        source: discord.Message | discord.Interaction,
        part_id: int = 0,
    ) -> None:
        self.client, self._outlets, self.request_id = client, outlets, part_id or source.id
        self._user: discord.User | discord.Member
        if isinstance(source, discord.Message):
            self._user = source.author
            self.guild_id = source.guild.id if source.guild else 0
        else:
            self._user, self.guild_id = source.user, source.guild_id or 0
        self.channel_id = source.channel.id if source.channel else 0
        self._language: Language = "en"
        self.public_reply: DeliveredCard | None = None  # Where the outbox's `answer` went, if it was sent.
        self.chat_message: DeliveredCard | None = None  # Where its `chat` went.
        self.reply_in_doubt = False  # It may have been sent, though that seemed to fail.
        self._pictures: dict[int, bytes] = {}
        self._troubles: dict[Cause, int] = {}  # To explain once the answer has gone.

    def abandon(self) -> None:
        """Nothing will be sent: the request was delivered twice."""

    async def send_dm(self, out: Outbox) -> bool:
        """It takes the chat message out of `out`. Returns whether that arrived."""
        card, out.chat.card = out.chat.card, None
        assert card is not None
        self.chat_message = await self._dm(self._private(out).card(card, by_dm=True))
        return self.chat_message is not None

    async def _dm(self, card: Rendered, to: int = 0) -> DeliveredCard | None:
        """To the caller, unless it names another user."""
        try:
            recipient = await self.client.create_dm(discord.Object(to)) if to else self._user
            sent = await recipient.send(**card.as_new())
        except FAILURES as error:
            log.info("A DM could not be sent: %s", reason(error))
            return None
        return await self._direct.complete(DeliveredCard(sent.channel.id, sent.id), card)

    @property
    def _direct(self) -> Messenger:
        """For a message whose place is known, in a server or not."""
        return Messenger(self.client, 0, self._outlets.handles, None)

    async def edit(self, place: DeliveredCard, card: Card, out: Outbox) -> None:
        await self._direct.edit(place, self._here(out).card(card))

    async def respond(self, out: Outbox) -> None:
        """The first answer, for which Discord allows 3 seconds. It takes what it sends out of `out`."""
        self._language = out.language
        await self._load_pictures(out)

    async def _load_pictures(self, out: Outbox) -> None:
        dms = (card for _, card in out.dms)
        if not (
            ids := picture_ids([out.cards.answer, out.chat.card, *out.posts, *out.private_replies, *dms])
        ):
            return
        messenger = self._messenger()
        if self.guild_id and not messenger.may_attach(self.channel_id):
            self._troubles = messenger.troubles
            return
        with suppress(Unavailable):  # The action is saved, so its cards go even without them.
            async with self._outlets.database.reading() as connection:
                self._pictures = await pictures.read(connection, ids)

    def _messenger(self) -> Messenger:
        return Messenger(self.client, self.guild_id, self._outlets.handles, self.interaction)

    async def send_the_rest(self, out: Outbox) -> None:
        messenger = self._messenger()
        if card := out.chat.card:
            rendered, as_follow_up = (
                self._here(out).card(card, by_dm=not self.guild_id),
                out.chat.as_follow_up,
            )
            fallback = self._here(out).card(as_follow_up) if as_follow_up and self.guild_id else None
            with suppress(Undeliverable):
                self.chat_message = await messenger.post(self.channel_id, rendered, as_follow_up=fallback)
        for card in out.posts:
            with suppress(Undeliverable):
                await messenger.post(self.channel_id, self._here(out).card(card))
        for card in out.private_replies:
            await self._tell(out, card)
        await self.explain(self._troubles | messenger.troubles)
        in_table_language = self._renderer(out, out.table_language)
        for user_id, card in out.dms:
            await self._dm(in_table_language.card(card, by_dm=True), user_id)

    async def explain(self, troubles: Mapping[Cause, int]) -> None:
        """Tell the caller what kept cards from a channel, and its remedy, unless someone was told today."""
        for cause, channel_id in troubles.items():
            can_tell = self.interaction is not None or channel_id != self.channel_id
            topic = (cause, channel_id)
            if (
                can_tell
                and cause not in UNREMARKABLE
                and self._outlets.reminders.is_due(topic, self.request_id)
            ):
                remedy = phrase(f"trouble-{cause}", channel=Markup(f"<#{channel_id}>"))
                await self._tell(Outbox(self._language, self._language), notice(remedy))

    async def _tell(self, out: Outbox, card: Card) -> None:
        if out.in_chat and self.guild_id:
            await self._dm(self._private(out).card(card.inert()))
            return
        with suppress(Undeliverable):
            messenger = Messenger(self.client, self.guild_id, self._outlets.handles, None)
            await messenger.post(self.channel_id, self._addressed(out, card))

    def _addressed(self, out: Outbox, card: Card) -> Rendered:
        """It is no reply, since a proxy bot may be about to delete the message. So it names the writer,
        and bears the request's tag, by which a replay knows what was refused."""
        writer = small(phrase("chat-answer-for", who=person_of(self._user).name)) if self.guild_id else None
        rendered = self._here(out).card(replace(card, lines=[*card.lines, writer]))
        return rendered.tagged(snowflakes.tag_of(self.request_id))

    def _private(self, out: Outbox) -> Renderer:
        return self._renderer(out, out.language)

    def _here(self, out: Outbox) -> Renderer:
        """For all who can read this channel."""
        return self._renderer(out, out.table_language if self.guild_id else out.language)

    def _renderer(self, out: Outbox, language: Language) -> Renderer:
        return Renderer(self._outlets.symbols, language, out.scope, self._pictures)


class InteractionDelivery(Delivery):
    """Answers an interaction, which works even where the bot may not post."""

    interaction: discord.Interaction

    def __init__(self, interaction: discord.Interaction, outlets: Outlets) -> None:
        super().__init__(interaction.client, outlets, interaction)
        self.interaction = interaction
        self._on_private_card = bool(interaction.message and interaction.message.flags.ephemeral)
        # A public answer to a private card shows as a reply to a deleted message.
        self.reply_token = "" if self._on_private_card else interaction.token
        self._deferral: asyncio.Task[Any] | None = None
        self._answered = False
        self._answer_is_provisional = False
        self._failures = 0
        outlets.auto_defer.watch(self._defer)

    def _defer(self) -> None:
        # It is not yet known whether the answer is a refusal or a card, and a deferral fixes its privacy.
        response, thinking = self.interaction.response, not self._on_private_card
        self._deferral = asyncio.create_task(_once(lambda: response.defer(ephemeral=True, thinking=thinking)))

    def abandon(self) -> None:
        self._outlets.auto_defer.release(self._defer)

    async def respond(self, out: Outbox) -> None:
        await super().respond(out)
        self._outlets.auto_defer.release(self._defer)
        if self._answered and not (self._answer_is_provisional and out.private_replies):
            return
        if self._has_expired():
            return
        try:
            if self._answered:
                await self._replace_provisional_answer(out)
            else:
                await (self._respond_late(out) if self._deferral else self._respond_in_time(out))
        except FAILURES as error:
            if is_our_mistake(error):
                raise
            log.warning("Could not answer interaction %s: %s", self.interaction.id, reason(error))
            self._failures += 1
            self.reply_in_doubt = cause_of(error) == "outage"
        self._answered = True

    async def send_now(self, out: Outbox, *, provisional: bool = False) -> bool:
        """For a job, which answers as it goes. The next reply takes the place of a `provisional` one.
        Returns whether it arrived."""
        failures = self._failures
        await self.respond(out)
        await self.send_the_rest(out)
        self._answer_is_provisional = provisional
        return self._failures == failures

    def _has_expired(self) -> bool:
        """Discord would refuse its token, and counts such requests toward a ban."""
        if expired := self.interaction.is_expired():
            log.warning("Interaction %s can no longer be answered.", self.interaction.id)
            self._failures += 1
        return expired

    def mark_answer_provisional(self) -> None:
        self._answer_is_provisional = True

    async def _replace_provisional_answer(self, out: Outbox) -> None:
        self._answer_is_provisional = False
        reply = self._next_private(out)
        await _once(lambda: self.interaction.edit_original_response(**reply.as_edit()))

    async def _respond_in_time(self, out: Outbox) -> None:
        response, pressed = self.interaction.response, self.interaction.message
        if form := out.form:
            await _once(lambda: response.send_modal(self._private(out).modal(form)))
        elif out.chat.card and (not self.guild_id or (pressed and out.chat.in_place)):
            await self._respond_with_chat(out, out.chat.card)
        elif self._on_private_card and not out.refused:
            await self._replace_private_card(out)
        elif self.reply_token and not out.hides_options and (out.cards.answer or out.posts):
            await self._respond_in_public(out)
        elif pressed and not out.private_replies:
            await _once(response.defer)  # The answer is a change to the table's cards.
            self._outlets.handles.remember(pressed.id, self.interaction, is_original=True)
        else:
            await self._respond_in_private(out)

    async def _respond_with_chat(self, out: Outbox, chat: Card) -> None:
        response, pressed = self.interaction.response, self.interaction.message
        if pressed and pressed.interaction_metadata:  # It is no ordinary message.
            chat = out.chat.as_follow_up or chat
        rendered, out.chat.card = self._here(out).card(chat, by_dm=not self.guild_id), None
        if pressed and out.chat.in_place:
            await _once(lambda: response.edit_message(**rendered.as_edit()))
            self.chat_message = DeliveredCard(self.channel_id, pressed.id)
            return
        self.chat_message = await self._reply_with(rendered)

    async def _reply_with(self, card: Rendered) -> DeliveredCard:
        """In public, as the first response."""
        interaction = self.interaction
        sent = await _once(lambda: interaction.response.send_message(**card.as_new()))
        message_id = (sent and sent.message_id) or (await interaction.original_response()).id
        can_edit_there = self.client.get_guild(self.guild_id) and interaction.app_permissions.view_channel
        if card.notification or not can_edit_there:
            self._outlets.handles.remember(message_id, interaction, is_original=True)
        return await self._direct.complete(DeliveredCard(self.channel_id, message_id), card)

    async def _respond_late(self, out: Outbox) -> None:
        assert self._deferral is not None
        await self._deferral
        if out.form:
            out.private_replies.insert(0, Card(lines=[phrase("form-ready")], choices=[out.form.opener]))
        if self._on_private_card and out.refused:
            return  # The refusal follows up, and the card that was pressed stays.
        has_reply, reply = bool(out.private_replies), self._next_private(out)
        # Even one that is about to be deleted is completed: otherwise a follow-up would take its place.
        if has_reply or not self._on_private_card:
            await _once(lambda: self.interaction.edit_original_response(**reply.as_edit()))
        if not has_reply:
            await self.interaction.delete_original_response()

    async def _replace_private_card(self, out: Outbox) -> None:
        response = self.interaction.response
        if out.private_replies:
            reply = self._next_private(out)
            await _once(lambda: response.edit_message(**reply.as_edit()))
        else:  # Its work is done, and the table's cards show the result.
            await _once(response.defer)
            await self.interaction.delete_original_response()

    async def _respond_in_public(self, out: Outbox) -> None:
        card = out.cards.answer or out.posts.pop(0)
        rendered = self._here(out).card(card, ping=out.cards.changes[0].ping if out.cards.answer else None)
        try:
            reply = await self._reply_with(rendered)
        except discord.HTTPException as error:
            if (cause := cause_of(error)) not in ("automod", "archived", "locked"):
                raise
            out.private_replies.insert(0, card.inert())
            await self._respond_in_private(out)
            await self.explain({cause: self.channel_id})
            return
        if out.cards.answer:
            self.public_reply = reply

    async def _respond_in_private(self, out: Outbox) -> None:
        reply = self._next_private(out)
        await _once(lambda: self.interaction.response.send_message(**reply.as_message(), ephemeral=True))

    def _next_private(self, out: Outbox) -> Rendered:
        nothing_else = notice(phrase("posted-apart" if out.hides_options else "posted-below"))
        return self._private(out).card(
            out.private_replies.pop(0) if out.private_replies else nothing_else, out.page
        )

    async def _tell(self, out: Outbox, card: Card) -> None:
        if self._has_expired():
            return
        try:
            await self.interaction.followup.send(**self._private(out).card(card).as_message(), ephemeral=True)
        except FAILURES as error:
            if is_our_mistake(error):
                raise
            log.warning("Could not follow up interaction %s: %s", self.interaction.id, reason(error))
            self._failures += 1


async def _once(respond: Callable[[], Awaitable[T]]) -> T | None:
    """An interaction takes one response, so trying again cannot double it. None if an earlier try arrived
    though it seemed to fail: discord.py retries after a 429 or a 500, and this after a lost connection."""
    try:
        with suppress(*CUT_OFF):
            return await respond()
        return await respond()
    except discord.HTTPException as error:
        if error.code != _ALREADY_ANSWERED:
            raise
        return None
