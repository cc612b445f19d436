"""Posts, edits and deletes one public message, by whichever route is open.

The channel's routes come first. Where they are shut, an interaction can still post follow-ups, and for
15 minutes it can edit and delete what it posted, or the message that was pressed.
"""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache
from discord.http import Route

from bot.framework import shielding
from bot.framework.components import Rendered
from bot.framework.errors import (
    ABOUT_ONE_MESSAGE,
    FAILURES,
    Cause,
    Undeliverable,
    cause_of,
    is_our_mistake,
    reason,
)
from bot.storage.cards import DeliveredCard

log = logging.getLogger(__name__)

# discord.py sits out a rate limit however long it is, and the table's other cards would wait.
_EDIT_SECONDS = 20
_MOST_REMEMBERED = 2000
_TOKEN_LIFE = timedelta(minutes=15)


class Handle(NamedTuple):
    interaction: discord.Interaction
    is_original: bool  # Its reply, or the pressed message; otherwise a follow-up.


class Handles:
    """By message id: the interaction that can change a message which the bot itself may not, and any edit
    of it that is still under way."""

    def __init__(self) -> None:
        self._handles = TTLCache[int, Handle](_MOST_REMEMBERED, _TOKEN_LIFE.total_seconds())
        self.edits: WeakValueDictionary[int, asyncio.Task[None]] = WeakValueDictionary()

    def remember(self, message_id: int, interaction: discord.Interaction, *, is_original: bool) -> None:
        self._handles[message_id] = Handle(interaction, is_original)

    def get(self, message_id: int) -> Handle | None:
        handle = self._handles.get(message_id)
        return handle if handle and not handle.interaction.is_expired() else None


class Messenger:
    """For one round of sending. It does not try a channel again once that has refused."""

    def __init__(
        self, client: discord.Client, guild_id: int, handles: Handles, interaction: discord.Interaction | None
    ) -> None:
        self._client, self._handles, self._interaction = client, handles, interaction
        self._is_member = not guild_id or client.get_guild(guild_id) is not None
        self._has_follow_ups_left = True
        self._shut: dict[tuple[int, bool], Cause] = {}  # By channel, and whether for posting.
        self.troubles: dict[Cause, int] = {}  # Each that was met, with its channel.

    async def post(
        self,
        channel_id: int,
        card: Rendered,
        nonce: str | None = None,
        *,
        as_follow_up: Rendered | None = None,
    ) -> DeliveredCard:
        """The result has no digest if the message is still the card's notification."""
        try:
            async with self._channel(channel_id, posting=True) as channel:
                message = await channel.send(**card.as_new(), nonce=nonce or secrets.token_hex(12))
            place = DeliveredCard(channel_id, message.id)
        except Undeliverable as failure:
            # After an outage the message may have arrived all the same, and a follow-up has no nonce.
            if failure.cause in ABOUT_ONE_MESSAGE:
                raise
            card = as_follow_up or card
            place = await self._follow_up(card.as_new(), failure)
        return await self.complete(place, card)

    async def complete(self, place: DeliveredCard, card: Rendered) -> DeliveredCard:
        """After sending `card.as_new()`: if that was its notification, turn it into the card."""
        if card.notification:
            try:
                await self.edit(place, card)
            except Undeliverable:
                return place
        return place._replace(digest=card.digest)

    async def edit(self, place: DeliveredCard, card: Rendered) -> None:
        """One that takes too long is left to finish. The next waits for it, so no older edit lands last."""
        edits = self._handles.edits
        try:
            async with asyncio.timeout(_EDIT_SECONDS):
                while (earlier := edits.get(place.message_id)) and not earlier.done():
                    await asyncio.wait([earlier])
                edit = edits[place.message_id] = shielding.start(self._edit(place, card))
                await shielding.result_of(edit)
        except TimeoutError:
            log.info("An edit in channel %s is taking too long.", place.channel_id)
            raise Undeliverable("outage") from None

    async def _edit(self, place: DeliveredCard, card: Rendered) -> None:
        if handle := self._handles.get(place.message_id):
            with suppress(*FAILURES):
                if handle.is_original:
                    await handle.interaction.edit_original_response(**card.as_edit())
                else:
                    await handle.interaction.followup.edit_message(place.message_id, **card.as_edit())
                return
        async with self._channel(place.channel_id) as channel:
            await channel.get_partial_message(place.message_id).edit(**card.as_edit())

    async def delete(self, place: DeliveredCard) -> None:
        if handle := self._handles.get(place.message_id):
            with suppress(*FAILURES):
                if handle.is_original:
                    await handle.interaction.delete_original_response()
                else:
                    await handle.interaction.followup.delete_message(place.message_id)
                return
        try:
            async with self._channel(place.channel_id) as channel:
                await channel.get_partial_message(place.message_id).delete()
        except Undeliverable as failure:
            if failure.cause not in ("message-gone", "deleted"):
                raise

    async def public_reply_to(self, interaction_id: int, token: str) -> DeliveredCard | None:
        """Where an interaction's public reply is, if it got one and Discord will still tell."""
        if discord.utils.utcnow() >= discord.utils.snowflake_time(interaction_id) + _TOKEN_LIFE:
            return None
        path = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
        route = Route("GET", path, webhook_id=self._client.application_id, webhook_token=token)
        try:
            reply = await self._client.http.request(route)
        except FAILURES as error:
            if cause_of(error) == "outage":
                raise Undeliverable("outage") from None
            return None
        is_private = discord.MessageFlags(ephemeral=True).value & reply.get("flags", 0)
        return None if is_private else DeliveredCard(int(reply["channel_id"]), int(reply["id"]))

    def is_newest(self, place: DeliveredCard) -> bool:
        """Whether nothing has been posted in its channel since, as far as the gateway has said."""
        channel = self._client.get_channel(place.channel_id)
        return getattr(channel, "last_message_id", None) == place.message_id

    def may_attach(self, channel_id: int) -> bool:
        """Ask only when there is a picture to send, since a no counts as a trouble."""
        _, granted = self._channel_and_permissions(channel_id)
        if granted is None or granted.attach_files:
            return True
        if granted.view_channel:  # Otherwise that is what to mend.
            self.troubles["attach"] = channel_id
        return False

    async def _follow_up(self, arguments: dict[str, Any], first_failure: Undeliverable) -> DeliveredCard:
        interaction = self._interaction
        if interaction is None or interaction.is_expired() or not self._has_follow_ups_left:
            raise first_failure
        try:
            message = await interaction.followup.send(**arguments, wait=True)
        except FAILURES as error:
            if is_our_mistake(error):
                raise
            log.warning("Could not follow up interaction %s: %s", interaction.id, reason(error))
            self._has_follow_ups_left = cause_of(error) != "follow-up-limit"
            if cause_of(error) == "automod":
                self.troubles["automod"] = interaction.channel_id or 0
                raise Undeliverable("automod") from None
            raise first_failure from None
        self._handles.remember(message.id, interaction, is_original=False)
        return DeliveredCard(interaction.channel_id or 0, message.id)

    @asynccontextmanager
    async def _channel(
        self, channel_id: int, *, posting: bool = False
    ) -> AsyncIterator[discord.PartialMessageable]:
        """Whatever Discord refuses inside becomes an `Undeliverable` with its cause."""
        if not self._is_member:
            raise Undeliverable("not-a-member")
        if cause := self._shut.get((channel_id, posting)):
            raise Undeliverable(cause)
        try:
            yield self._client.get_partial_messageable(channel_id)
        except FAILURES as error:
            if is_our_mistake(error):
                raise
            cause = cause_of(error, *self._channel_and_permissions(channel_id))
            log.info("A card could not be sent to channel %s: %s", channel_id, reason(error))
            self.troubles[cause] = channel_id
            if cause not in ABOUT_ONE_MESSAGE:
                self._shut[channel_id, posting] = cause
            raise Undeliverable(cause) from None

    def _channel_and_permissions(self, channel_id: int) -> tuple[object, discord.Permissions | None]:
        """Each as far as it is known."""
        if self._interaction and self._interaction.channel_id == channel_id:
            return self._interaction.channel, self._interaction.app_permissions
        channel, granted = self._client.get_channel(channel_id), None
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
            with suppress(discord.ClientException):  # A thread whose parent is not cached.
                granted = channel.permissions_for(channel.guild.me)
        return channel, granted
