"""Compares a channel on the fake Discord with what the database would draw.

It reads history and the table's documents, and nothing that the card sender has recorded.
"""

from collections import Counter
from contextlib import asynccontextmanager

from sqlalchemy import select

from bot.app import create_bot
from bot.config import Settings
from bot.framework.render import Renderer
from bot.framework.symbols import Symbols
from bot.storage.schema import history
from bot.storage.transaction import Origin
from bot.table import announcements, live_cards, public_cards
from bot.table.events import RollEvent
from bot.table.read_context import NOBODY
from bot.ui.cards import Press
from tests.support import payloads


def _look(components):
    """All that a card shows but whom it pinged."""
    container = next((each for each in components if "accent_color" in each), None)
    if container is None:
        return ("a notification that never became its card",)
    message = {"components": [container]}
    return payloads.text_of([message]), container["accent_color"], *payloads.control_ids(message)


def _waits(message):
    return any(payloads.button_for(message, verb) for verb in ("nudge", "risus.next"))


async def _drawn(ctx):
    """Every card that may be shown, and those that must be: whatever waits, and each roll."""
    live = live_cards.draw_all(ctx)
    may, must = list(live.values()), list(live.values())
    keys = await ctx.tx.connection.scalars(select(history.c.card).where(history.c.scope_id == ctx.tx.scope))
    for key in set(keys) - live.keys():
        if card := await public_cards.finished_card(ctx, key, live, None):
            may.append(card)
            entry = await ctx.history.shown_on(ctx.tx.scope, key)
            is_roll = isinstance(entry.event, RollEvent) and announcements.is_known_to_table(entry)
            if is_roll and entry.state == "standing":
                must.append(card)
    renderer = Renderer(Symbols(), ctx.table_language, ctx.tx.scope)
    return [Counter(_look(renderer.card(card).components) for card in each) for each in (may, must)]


class CardAudit:
    def __init__(self, discord, dispatcher):
        self._discord, self._dispatcher = discord, dispatcher
        self._checked, self._erased = set(), set()  # Messages' ids.

    async def check(self, channel, erased_name=None):
        """Returns how many cards the channel shows, and what is wrong there."""
        async with self._dispatcher.database.snapshot(Origin(channel_id=channel.id)) as tx:
            ctx = self._dispatcher.context(tx, NOBODY, Press(""))
            may, must = await _drawn(ctx)
        messages = self._discord.shown_in(channel)
        if erased_name:
            self._note_erased(messages, may, erased_name)
        self._checked |= {each["id"] for each in messages}
        shown = Counter(_look(each["components"]) for each in messages if each["id"] not in self._erased)
        extra = [f"{'doubled' if card in may else 'stale'}: {card}" for card in shown - may]
        # A shared roll outlasts an erasure, and its message keeps the name. Its More button identifies it.
        left_as_posted = (each for each in messages if each["id"] in self._erased)
        posted = {
            id for each in left_as_posted for id in payloads.control_ids(each) if id.startswith("more:")
        }
        return shown.total(), [
            *extra,
            *(f"missing: {card}" for card in must - shown if posted.isdisjoint(card)),
        ]

    def _note_erased(self, messages, may, name):
        """Erasure leaves finished cards in Discord as they were, so the database can no longer draw them."""
        left = Counter(may)
        for message in (each for each in reversed(messages) if each["id"] not in self._erased):
            look = _look(message["components"])
            left[look] -= 1
            could_be_theirs = message["id"] in self._checked or name in payloads.text_of([message])
            if left[look] < 0 and could_be_theirs and not _waits(message):
                self._erased.add(message["id"])


@asynccontextmanager
async def card_audit(discord, database_url):
    bot = create_bot(Settings.model_construct(database_url=database_url))  # It never connects.
    for cog_type in bot._cog_types:
        bot.dispatcher.routes.add(cog_type(bot))
    try:
        yield CardAudit(discord, bot.dispatcher)
    finally:
        await bot.dispatcher.database.close()
