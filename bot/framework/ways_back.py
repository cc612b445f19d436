"""A picker that takes the place of a sheet or of /campaign show gets a Back button.

What each private message last showed is held in memory: a restart only costs the open ones that button.
"""

import math
from dataclasses import replace

import discord
from cachetools import TTLCache

from bot.phrases import phrase
from bot.table.context import Outbox
from bot.ui.cards import Button

_HOMES = ("char.show", "campaign.show")  # The verbs of their pagers.
_BACK = phrase("button-back")
_KEPT_SECONDS = 2 * 60 * 60


class WaysBack:
    def __init__(self) -> None:
        self._homes = TTLCache[int, Button](math.inf, _KEPT_SECONDS)  # By `_first_answered`.

    def follow(self, interaction: discord.Interaction | None, out: Outbox) -> None:
        """Note a card to come back to, or add the button to the one that replaces it."""
        if interaction is None or out.refused or not out.private_replies:
            return
        card, key = out.private_replies[0], _first_answered(interaction)
        if card.pager and card.pager.verb in _HOMES:
            self._homes[key] = replace(card.pager, label=_BACK)
        elif (back := self._homes.get(key)) and all(each.label != _BACK for each in card.buttons):
            out.private_replies[0] = replace(card, rows=[*card.rows, [back]])


def _first_answered(interaction: discord.Interaction) -> int:
    """The interaction whose answer is the private message that will show the reply."""
    pressed = interaction.message
    if pressed and pressed.flags.ephemeral and pressed.interaction_metadata:
        return pressed.interaction_metadata.id
    return interaction.id
