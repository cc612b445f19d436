"""A private reply to work that takes minutes: it shows the progress, and then the result."""

import logging
from collections.abc import Awaitable, Callable

import discord

from bot.errors import Refusal
from bot.framework.discord_errors import FAILURES, is_our_mistake, reason
from bot.framework.render import Renderer
from bot.ui.cards import Card

log = logging.getLogger(__name__)


class SlowReply:
    """For an interaction that has had its first, private, response."""

    def __init__(
        self, interaction: discord.Interaction, renderer: Renderer, is_closing: Callable[[], bool]
    ) -> None:
        self.interaction, self._renderer, self._is_closing = interaction, renderer, is_closing

    async def progress(self, card: Card) -> None:
        """It ends the work if the bot is stopping, while there is still time to say so."""
        if self._is_closing():
            raise Refusal("restarting")
        await self.replace(card)

    async def replace(self, card: Card) -> bool:
        """Returns whether it arrived."""
        edit = self._renderer.card(card).as_edit()
        return await self._arrived(self.interaction.edit_original_response(**edit))

    async def add(self, card: Card) -> bool:
        message = self._renderer.card(card).as_message()
        return await self._arrived(self.interaction.followup.send(**message, ephemeral=True))

    async def _arrived(self, sending: Awaitable[object]) -> bool:
        try:
            await sending
        except FAILURES as error:
            if is_our_mistake(error):
                raise
            log.warning("Could not follow up interaction %s: %s", self.interaction.id, reason(error))
            return False
        return True
