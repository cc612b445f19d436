"""Buttons on whatever waits, in any game: Nudge, turning pages, and Cancel."""

from dataclasses import replace

from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.phrases import phrase
from bot.table import live_cards, public_cards
from bot.table.context import Context
from bot.table.table import Table
from bot.ui import cards
from bot.ui.cards import Card, notice


class Waiting(Cog):
    @press(live_cards.NUDGE)
    async def nudge(self, ctx: Context) -> None:
        """Post the card again, pinging those whom it waits for."""
        table, card = Table(ctx), await _pressed_card(ctx)
        if not ctx.is_gm:
            table.subject(None)  # Only those at the table may ping it.
        ctx.repost(card.key, live_cards.awaited(card))

    @press("live.page", reads=True)
    async def turn_page(self, ctx: Context) -> None:
        """In private, since everyone sees the same page of a public card."""
        ctx.reply_private(replace(live_cards.as_posted(live_cards.pressed(ctx)), ping=()))

    @press(cards.CANCEL, reads=True, anywhere=True)
    async def cancel(self, ctx: Context) -> None:
        """Beside any Confirm."""
        ctx.reply_private(notice(phrase("confirmation-canceled")))


async def _pressed_card(ctx: Context) -> Card:
    """A card that the table does not load may still wait, and then its ending draws it so."""
    key, live = ctx.press.arg, live_cards.draw_all(ctx)
    card = live.get(key) or await public_cards.finished_card(ctx, key, live, None)
    if card is None or not (key in live or live_cards.awaited(card)):
        raise Refusal("button-settled")
    return card
