"""The reroll that a reward item can buy, and how long a result offers it."""

from collections.abc import Iterable
from dataclasses import replace

from bot.cogs.risus import efforts
from bot.cogs.risus.documents import DiceToAssign, RerollOffer, RisusCharacter, RisusTable, table_of
from bot.cogs.risus.results import RisusRoll
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, press
from bot.table import corrections, undo
from bot.table.announcements import announce, marks_to_show, may_see
from bot.table.context import Context
from bot.table.events import FollowUp, LogEntry, Mark
from bot.ui.cards import Button, Offer


class Rerolls(Cog):
    @press("risus.reroll")
    async def reroll(self, ctx: Context) -> None:
        """Spend a reroll item on the presser's own dice in that roll."""
        table, entry = table_of(ctx), await undo.pressed_entry(ctx)
        undo.require_standing(entry)
        event = entry.event
        if not isinstance(event, RisusRoll):
            raise Refusal("risus-no-reroll")
        offers = [
            (roller, name, item)
            for roller in event.could_reroll(table)
            for name, item in efforts.usable_rewards(ctx, roller, rerolls=True)
            if table.controls(roller)
            and item.id not in event.rerolled_with
            and ctx.press.arg in ("", str(item.id))
        ]
        if not offers or not may_see(ctx, entry):
            raise Refusal("risus-no-reroll")
        if len(offers) > 1:
            choices = [
                Button(f"{roller.name} · {name}", "risus.reroll", entry.id, item.id)
                for roller, name, item in offers
            ]
            raise Offer("risus-which-reroll", choices, Button("", "risus.reroll", entry.id))
        roller, item_name, item = offers[0]
        if later := await _overtaken_by(ctx, entry, roller):
            raise Refusal("risus-reroll-late", action=undo.headline_of(later))
        await corrections.rewind(ctx, entry)
        self_recorded = [] if item.value.granted_by else [len(event.reroll_items)]
        efforts.spend(item)
        rerolled = replace(
            event.rerolled(roller.id, ctx.d6),
            rerolled_with=(*event.rerolled_with, item.id),
            reroll_items=(*event.reroll_items, item_name),
            self_recorded_rerolls=(*event.self_recorded_rerolls, *self_recorded),
        )
        new = await corrections.supersede(ctx, entry, rerolled, "rerolled")
        if not new.secret:
            announce(ctx, new)

    @after_action("risus")
    async def update_reroll_offers(self, ctx: Context) -> None:
        """Offer Reroll on a new result, and take it off those for which it is now too late."""
        table, entry = table_of(ctx), ctx.entry
        roll = entry.event if entry and isinstance(entry.event, RisusRoll) else None
        # A correction is no new roll: whatever was on offer stays so, and nothing else.
        is_correction = bool(entry and entry.replaces and ctx.press.verb != "risus.reroll")
        rolled = {share.character for share in roll.shares} if roll and not is_correction else set()
        changed = {record.id for record in ctx.tx.touched() if record.dirty}
        for offer in ctx.tx.all(RerollOffer):
            rollers = table.among(set(offer.value.rollers) - rolled)
            has_item = any(efforts.usable_rewards(ctx, roller, rerolls=True) for roller in rollers)
            sheet_changed = not changed.isdisjoint(offer.value.sheets)
            if not has_item or (sheet_changed and not await _belongs_to(ctx, offer.value.card)):
                ctx.redrawn.add(offer.value.card)
                offer.remove()
        if entry and roll and roll.offers_reroll and not (entry.secret or is_correction):
            _offer(table, entry, roll.could_reroll(table))
        if undone := await undo.just_undone(ctx):
            for card in await _results_reopened(table, undone):
                await _offer_again(table, card)


@marks_to_show.register
def _without_rerolled(roll: RisusRoll) -> Iterable[Mark]:
    """Its story names the item that bought the reroll."""
    return (mark for mark in roll.marks if mark != "rerolled" or not roll.reroll_items)


def _offer(table: RisusTable, result: LogEntry, rollers: Iterable[RisusCharacter]) -> None:
    involved = table.among(result.subjects)
    table.tx.add(RerollOffer(result.card, tuple(c.id for c in rollers), tuple(c.id for c in involved)))


async def _results_reopened(table: RisusTable, undone: LogEntry) -> set[str]:
    """The cards whose Reroll that action may have taken away: its own, and each character's last."""
    ctx = table.ctx
    if not any(efforts.usable_rewards(ctx, each, rerolls=True) for each in table.players):
        return set()
    last = [await ctx.history.last_involving(ctx.tx.scope, each.id) for each in table.among(undone.subjects)]
    return {undone.card, *(entry.card for entry in last if entry)}


async def _offer_again(table: RisusTable, card: str) -> None:
    ctx = table.ctx
    result = await ctx.history.shown_on(ctx.tx.scope, card)
    if result is None or result.state != "standing" or not isinstance(result.event, RisusRoll):
        return
    for offer in ctx.tx.all(RerollOffer):
        if offer.value.card == card:
            offer.remove()
    able = [each for each in result.event.could_reroll(table) if not await _overtaken_by(ctx, result, each)]
    if able and not result.secret:
        _offer(table, result, able)
    ctx.redrawn.add(card)


async def _belongs_to(ctx: Context, card: str) -> bool:
    """Whether this action corrects the roll on that card, or places one of its dice."""
    if ctx.entry is None or not isinstance(ctx.entry.event, FollowUp):
        return ctx.entry is not None and ctx.entry.card == card
    shown = await ctx.history.shown_on(ctx.tx.scope, card)
    results = await undo.versions(ctx, shown) if shown else []
    placings = {record.id for record in ctx.tx.touched() if record.kind.type is DiceToAssign and record.dirty}
    return any(placings & result.changed for result in results)


async def _overtaken_by(ctx: Context, entry: LogEntry, roller: RisusCharacter) -> LogEntry | None:
    """A reroll is offered until something else changes a sheet in the roll, or its owner rolls again."""
    sheets = {character.id for character in table_of(ctx).among(entry.subjects)}
    own = await corrections.outcome_of(ctx, entry)
    if later := await corrections.last_change(ctx, sheets, since=own):
        return later
    async for later in ctx.history.each_involving(ctx.tx.scope, roller.id, after=own[-1].number):
        shares = later.event.shares if isinstance(later.event, RisusRoll) and not later.replaces else ()
        if any(share.character == roller.id for share in shares):
            return later
    return None
