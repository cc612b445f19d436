"""Sends what an action left in its outbox, in as few requests as Discord allows."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

import aiohttp
import discord

from bot.framework.auto_defer import AutoDefer
from bot.framework.render import Renderer
from bot.phrases import phrase
from bot.play.context import Outbox
from bot.storage.cards import CardLocation
from bot.ui.cards import Card, notice

T = TypeVar("T")

log = logging.getLogger(__name__)

_ALREADY_ANSWERED = 40060
_CUT_OFF = (aiohttp.ClientError, OSError)
FAILURES = (discord.HTTPException, *_CUT_OFF)


class Delivery:
    """Cards as ordinary messages. That is all there is for a chat message, which has no private reply."""

    def __init__(self, client: discord.Client, user: discord.User | discord.Member, channel: Any) -> None:
        self.client, self.user, self.channel = client, user, channel
        self.posted: dict[str, CardLocation] = {}
        self.lacking: str | None = None  # A permission that turned out to be missing.

    def abandon(self) -> None:
        """Nothing will be sent: the request was delivered twice."""

    async def send_dm(self, out: Outbox) -> bool:
        assert out.chat is not None
        try:
            await self.user.send(**Renderer(out.language, out.scope).message(out.chat))
        except FAILURES as error:
            log.info("A DM could not be sent: %s", _reason(error))
            return False
        return True

    async def send(self, out: Outbox) -> None:
        here = Renderer(
            out.table_language if getattr(self.channel, "guild", None) else out.language, out.scope
        )
        for card in [*out.private_replies, *filter(None, [out.chat])]:
            await self._to_channel(self.channel, here, card)
        await self._publish(out, out.posts)

    async def _publish(self, out: Outbox, posts: list[Card]) -> None:
        """Edits go first: a card that is posted anew takes over its key."""
        renderer = Renderer(out.table_language, out.scope)
        for card in out.retired:
            await self._edit(out.locations.get(card.key), renderer, card)
        lost = [
            card
            for card in out.revisions
            if not await self._edit(out.locations.get(card.key), renderer, card)
        ]
        for card in [*lost, *posts]:
            await self._post(out, renderer, card)

    async def _post(self, out: Outbox, renderer: Renderer, card: Card) -> None:
        table = self.client.get_partial_messageable(out.table_channel) if out.table_channel else self.channel
        if not await self._to_channel(table, renderer, card) and out.table_channel:
            warning = notice(
                phrase("table-not-told", permission=phrase(f"permission-{self.lacking or 'send'}"))
            )
            await self._to_channel(self.channel, Renderer(out.language), warning)

    async def _to_channel(self, channel: Any, renderer: Renderer, card: Card) -> bool:
        try:
            message = await channel.send(**renderer.message(card))
        except FAILURES as error:
            if _is_our_mistake(error):
                raise
            if isinstance(error, discord.Forbidden):
                self.lacking = "threads" if isinstance(channel, discord.Thread) else "send"
            log.warning("Could not post in channel %s: %s", channel.id, _reason(error))
            return False
        self._remember(card, channel.id, message.id)
        return True

    async def _edit(self, place: CardLocation | None, renderer: Renderer, card: Card) -> bool:
        if place is None:
            return False
        message = self.client.get_partial_messageable(place.channel_id).get_partial_message(place.message_id)
        try:
            await message.edit(**renderer.edit(card))
        except FAILURES as error:  # Deleted, out of sight, or in an archived thread.
            if isinstance(error, discord.Forbidden):
                self.lacking = "view"
            log.info("Could not edit a card in channel %s: %s", place.channel_id, _reason(error))
            return False
        return True

    def _remember(self, card: Card, channel_id: int, message_id: int | None) -> None:
        if card.key and message_id:
            self.posted[card.key] = CardLocation(channel_id, message_id)


class InteractionDelivery(Delivery):
    """Answers an interaction, which works even where the bot may not post."""

    def __init__(self, interaction: discord.Interaction, auto_defer: AutoDefer) -> None:
        super().__init__(interaction.client, interaction.user, interaction.channel)
        self.interaction = interaction
        self._deferral: asyncio.Task[Any] | None = None
        self._answered = False
        self._expired = False
        self._auto_defer = auto_defer
        auto_defer.watch(self._defer)

    def _defer(self) -> None:
        # It is not yet known whether the answer is a refusal or a card, and a deferral fixes its privacy.
        response = self.interaction.response
        self._deferral = asyncio.create_task(_once(lambda: response.defer(ephemeral=True, thinking=True)))

    def abandon(self) -> None:
        self._auto_defer.release(self._defer)

    async def send(self, out: Outbox) -> None:
        self._auto_defer.release(self._defer)
        private_replies, posts = list(out.private_replies), list(out.posts)
        try:
            if not self._answered:
                await self._first_response(out, private_replies, posts)
                self._answered = True
        except FAILURES as error:
            if _is_our_mistake(error):
                raise
            log.warning("Could not answer interaction %s: %s", self.interaction.id, _reason(error))
            self._expired = True
            # After any other failure the card may have arrived all the same; either way it is in the log.
            private_replies, posts = [], list(out.posts) if isinstance(error, discord.NotFound) else posts
        here = Renderer(out.table_language if self.interaction.guild_id else out.language, out.scope)
        if out.chat and not await self._to_channel(self.channel, here, out.chat):
            private_replies.append(out.chat)
        await self._publish(out, posts)
        if self.lacking:
            private_replies.append(
                notice(phrase("permission-missing", permission=phrase(f"permission-{self.lacking}")))
            )
        for card in private_replies:
            await self._follow_up(Renderer(out.language, out.scope), card, private=True)

    async def _first_response(self, out: Outbox, private_replies: list[Card], posts: list[Card]) -> None:
        """Send the one thing that best answers the caller, and take it out of what is left to send."""
        response, private = self.interaction.response, Renderer(out.language, out.scope)
        if self._deferral is not None:
            await self._deferral
            late_form = out.form and Card(lines=[phrase("form-ready")], choices=[out.form.opener])
            card = late_form or _private_answer(out, private_replies)
            await _once(lambda: self.interaction.edit_original_response(**private.edit(card, out.page)))
        elif form := out.form:
            await _once(lambda: response.send_modal(private.modal(form)))
        elif edit := self._edit_of_pressed_card(out, private_replies):
            await _once(lambda: response.edit_message(**edit))
        elif out.chat and not self.interaction.guild_id:
            card, out.chat = out.chat, None
            await _once(lambda: response.send_message(**private.message(card)))
        elif posts and not out.hides_options and not out.table_channel:
            await self._answer_in_public(Renderer(out.table_language, out.scope), posts.pop(0))
        else:
            card = _private_answer(out, private_replies)
            await _once(lambda: response.send_message(**private.message(card, out.page), ephemeral=True))

    def _edit_of_pressed_card(self, out: Outbox, private_replies: list[Card]) -> dict[str, Any] | None:
        private, public = Renderer(out.language, out.scope), Renderer(out.table_language, out.scope)
        if (pressed := self.interaction.message) is None:
            return None
        if out.chat and out.chat_in_place:
            card, out.chat = out.chat, None
            return (public if self.interaction.guild_id else private).edit(card)
        if pressed.flags.ephemeral and not out.refused:
            return private.edit(_private_answer(out, private_replies), out.page)
        edited = _take_edit_of(out, pressed.id)
        return public.edit(edited) if edited else None

    async def _answer_in_public(self, renderer: Renderer, card: Card) -> None:
        if sent := await _once(lambda: self.interaction.response.send_message(**renderer.message(card))):
            self._remember(card, self.channel.id, sent.message_id)
        else:
            with suppress(*FAILURES):
                self._remember(card, self.channel.id, (await self.interaction.original_response()).id)

    async def _post(self, out: Outbox, renderer: Renderer, card: Card) -> None:
        if out.table_channel or self._expired:
            await super()._post(out, renderer, card)
            return
        # A follow-up still points at the command that was typed; an ordinary message does not.
        apart = out.hides_options and self.interaction.type is discord.InteractionType.application_command
        if not (apart and await self._to_channel(self.channel, renderer, card)):
            await self._follow_up(renderer, card, private=False)

    async def _follow_up(self, renderer: Renderer, card: Card, *, private: bool) -> None:
        try:
            message = await self.interaction.followup.send(
                **renderer.message(card), ephemeral=private, wait=True
            )
        except FAILURES as error:
            if _is_our_mistake(error):
                raise
            log.warning("Could not follow up interaction %s: %s", self.interaction.id, _reason(error))
            return
        if not private:
            self._remember(card, self.channel.id, message.id)


async def _once(respond: Callable[[], Awaitable[T]]) -> T | None:
    """An interaction takes one response, so trying again cannot double it. None if an earlier try arrived
    though it seemed to fail: discord.py retries after a 429 or a 500, and this after a lost connection."""
    try:
        with suppress(*_CUT_OFF):
            return await respond()
        return await respond()
    except discord.HTTPException as error:
        if error.code != _ALREADY_ANSWERED:
            raise
        return None


def _is_our_mistake(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.status in (400, 413)


def _reason(error: Exception) -> str:
    """Not its message, which may quote a card, or a URL with a token in it."""
    if isinstance(error, discord.HTTPException):
        return f"status {error.status}, code {error.code}"
    return type(error).__name__


def _take_edit_of(out: Outbox, message_id: int) -> Card | None:
    for edits in (out.revisions, out.retired):
        for card in edits:
            if card.key in out.locations and out.locations[card.key].message_id == message_id:
                edits.remove(card)
                return card
    return None


def _receipt(out: Outbox) -> Card:
    """For a caller whose answer is public. An edited card may be far up the channel, so they get a copy."""
    settled = [card for card in out.revisions if card.key not in out.lasting]
    return settled[0].inert() if settled else notice(phrase("done"))


def _private_answer(out: Outbox, private_replies: list[Card]) -> Card:
    return private_replies.pop(0) if private_replies else _receipt(out)
