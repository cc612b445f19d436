"""Buttons on whatever waits, in any game: Skip on a GM's request, Nudge, turning pages, and Cancel."""

from dataclasses import replace

from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, press
from bot.phrases import phrase
from bot.play import boards, live_cards, roll_requests
from bot.play.action_log import log_action
from bot.play.context import Context
from bot.play.events import Action
from bot.play.table import Table
from bot.ui import confirmation
from bot.ui.cards import Card, notice


class Waiting(Cog):
    @press(live_cards.NUDGE)
    async def nudge(self, ctx: Context) -> None:
        """Post the card again, pinging those whom it waits for."""
        table, card = Table(ctx), await _pressed_card(ctx)
        if not ctx.is_gm:
            table.subject(None)  # Only those at the table may ping it.
        ctx.repost(card.key, live_cards.awaited(card))

    @press("board")
    async def show_board(self, ctx: Context) -> None:
        """Bring the fight's board down to the end of the channel."""
        ctx.repost((await _pressed_card(ctx)).key)

    @after_action()
    async def keep_hidden_harm_off_the_board(self, ctx: Context) -> None:
        boards.note_what_the_table_saw(ctx)

    @after_action()
    async def set_aside_old_requests(self, ctx: Context) -> None:
        await roll_requests.set_aside_old(ctx)

    @press("live.page", reads=True)
    async def turn_page(self, ctx: Context) -> None:
        """In private, since everyone sees the same page of a public card."""
        ctx.reply_private(replace(live_cards.as_posted(await _pressed_card(ctx)), ping=()))

    @press(confirmation.CANCEL, reads=True, anywhere=True)
    async def cancel(self, ctx: Context) -> None:
        """Beside any Confirm."""
        ctx.reply_private(notice(phrase("confirmation-canceled")))

    @press("ask.skip")
    async def skip(self, ctx: Context) -> None:
        """A GM stops waiting for one character."""
        table = Table(ctx)
        ctx.require_gm()
        part, character = roll_requests.answering(table, roll_requests.RequestedRoll)
        part.remove()
        log_action(ctx, Action(text=phrase("deed-skipped", who=character.name), kind="setup"), [character])


async def _pressed_card(ctx: Context) -> Card:
    await roll_requests.load_card(ctx, ctx.press.arg)
    for card in ctx.live_cards():
        if card.key == ctx.press.arg:
            return card
    raise Refusal("button-settled")
