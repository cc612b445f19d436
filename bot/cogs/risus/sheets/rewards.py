"""Reward items: granting, dropping and barring them, and the reroll that one can buy."""

from collections.abc import Sequence
from dataclasses import replace

from discord import app_commands

from bot import names
from bot.cogs.risus import _options
from bot.cogs.risus._documents import (
    Barred,
    DiceToAssign,
    RerollOffer,
    Reward,
    RisusCharacter,
    RisusTable,
    table_of,
)
from bot.cogs.risus._results import RisusRoll
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, command, press
from bot.framework.options import Completed, Suggestions
from bot.phrases import Phrase, joined, phrase
from bot.play import attendance, corrections, undo
from bot.play.announcements import announce, may_see, publish
from bot.play.context import Context
from bot.play.events import Action, FollowUp, LogEntry
from bot.play.table import names_of
from bot.rules import limits
from bot.rules.risus.sheet import MOST_USES, Effect, Item, new_item
from bot.ui.cards import Button, Offer


async def _suggest(ctx: Context, options: app_commands.Namespace) -> Suggestions:
    return [(name, name) for name, _ in _options.rewards_of(ctx, table_of(ctx).actor(options.who))]


async def _suggest_recipients(ctx: Context, _: app_commands.Namespace) -> Suggestions:
    table = await attendance.with_those_who_left(table_of(ctx))
    everyone = [(phrase("whole-party"), "all")] if ctx.is_gm else []
    return [*everyone, *((each.name, each.name) for each in table.players if table.controls(each))]


Recipients = app_commands.Transform[str, Completed(_suggest_recipients, several=True)]
HeldItem = app_commands.Transform[str, Completed(_suggest)]


class Rewards(Cog):
    @command("risus reward")
    async def reward(
        self,
        ctx: Context,
        name: HeldItem,
        effect: Effect | None = None,
        bonus: int | None = None,
        uses: int | None = None,
        note: str | None = None,
        remove: bool = False,
        who: Recipients | None = None,
    ) -> None:
        """Grant, record, drop or bar an item."""
        table = table_of(ctx)
        named = (
            [table.subject(None)] if who is None else (await attendance.with_those_who_left(table)).group(who)
        )
        characters = [table.controlled(each) for each in named]
        if any(each.npc for each in characters):
            raise Refusal("risus-npc-no-items")
        only_named = (effect, bonus, uses, note) == (None,) * 4
        if remove:
            holders = _holders(ctx, characters, name)
            _publish(ctx, [_remove(ctx, each, name) for each in holders], holders)
        elif only_named and ctx.is_gm and (allowed := _lift_bars(ctx, characters, name)):
            _publish(ctx, allowed, characters)
        else:
            grant(table, characters, new_item(name, effect, bonus, uses, note or ""))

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
            for name, item in _options.usable_rewards(ctx, roller, rerolls=True)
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
        await _require_fresh(ctx, entry, roller)
        await corrections.rewind(ctx, entry)
        _options.spend(item)
        rerolled = replace(
            event.rerolled(roller.id, ctx.d6),
            rerolled_with=(*event.rerolled_with, item.id),
            reroll_items=(*event.reroll_items, item_name),
        )
        new = await corrections.supersede(ctx, entry, rerolled, "rerolled")
        if not new.secret:
            announce(ctx, new)

    @after_action("risus")
    async def keep_reroll_buttons_true(self, ctx: Context) -> None:
        """Offer Reroll on a new result, and take it off those for which it is now too late."""
        table, entry = table_of(ctx), ctx.entry
        roll = entry.event if entry and isinstance(entry.event, RisusRoll) else None
        # A correction is no new roll: whatever was on offer stays so, and nothing else.
        is_correction = bool(entry and entry.replaces and ctx.press.verb != "risus.reroll")
        rolled = {share.character for share in roll.shares} if roll and not is_correction else set()
        changed = {record.id for record in ctx.tx.touched() if record.dirty}
        for offer in ctx.tx.all(RerollOffer):
            rollers = table.among(set(offer.value.rollers) - rolled)
            has_item = any(_options.usable_rewards(ctx, roller, rerolls=True) for roller in rollers)
            moved_on = changed.intersection(offer.value.sheets) and not await _belongs_to(
                ctx, offer.value.card
            )
            if not has_item or moved_on:
                ctx.redrawn.add(offer.value.card)
                offer.remove()
        if entry and roll and roll.offers_reroll and not (entry.secret or is_correction):
            able, involved = roll.could_reroll(table), table.among(entry.subjects)
            ctx.tx.add(RerollOffer(entry.card, tuple(c.id for c in able), tuple(c.id for c in involved)))


async def _belongs_to(ctx: Context, card: str) -> bool:
    """Whether this action corrects the roll on that card, or places one of its dice."""
    if ctx.entry is None or not isinstance(ctx.entry.event, FollowUp):
        return ctx.entry is not None and ctx.entry.card == card
    shown = await ctx.history.shown_on(ctx.tx.scope, card)
    results = await undo.versions(ctx, shown) if shown else []
    placings = {record.id for record in ctx.tx.touched() if record.kind.type is DiceToAssign and record.dirty}
    return any(placings & result.changed for result in results)


async def _require_fresh(ctx: Context, entry: LogEntry, roller: RisusCharacter) -> None:
    """A reroll is offered until something else changes a sheet in the roll, or its owner rolls again."""
    sheets = {character.id for character in table_of(ctx).among(entry.subjects)}
    own = await corrections.outcome_of(ctx, entry)
    for later in await ctx.history.involving(ctx.tx.scope, sheets, after=own[-1].number):
        if any(later.id == each.id for each in own):
            continue
        shares = later.event.shares if isinstance(later.event, RisusRoll) and not later.replaces else ()
        if later.changed & sheets or any(share.character == roller.id for share in shares):
            raise Refusal("risus-reroll-late", action=undo.headline_of(later))


def grant(table: RisusTable, characters: Sequence[RisusCharacter], item: Item) -> None:
    """Each gets one of their own. What a player gives only to their own characters is self-recorded."""
    ctx = table.ctx
    if item.uses is not None:
        limits.within("uses", item.uses, 1, MOST_USES)
    granted = any(each.owner != ctx.caller.id for each in characters)
    reward = Reward(replace(item, source=table.name), ctx.caller.person) if granted else Reward(item)
    for character in characters:
        _require_room_for(ctx, character, item)
        ctx.tx.add(reward, scope=character.owner, owner=character.owner, link=character.record.link)
    key = "risus-deed-granted" if granted else "risus-deed-recorded"
    summary = joined(item.name, _options.item_summary(item))
    _publish(ctx, [phrase(key, who=names_of(characters), summary=summary)], characters)


def _require_room_for(ctx: Context, character: RisusCharacter, item: Item) -> None:
    held = _options.rewards_of(ctx, character)
    if len(held) >= limits.LIST:
        raise Refusal("risus-items-full", who=character.name, limit=limits.LIST)
    for _, namesake in names.exactly(item.name, held):
        if namesake.id in _options.barred_ids(ctx) and not ctx.is_gm:
            raise Refusal("risus-item-barred", item=namesake.value.item.name)


def _publish(ctx: Context, deeds: Sequence[Phrase], characters: Sequence[RisusCharacter]) -> None:
    publish(ctx, Action(text=deeds[0], details=tuple(deeds[1:]), kind="setup"), characters)


def _holders(ctx: Context, characters: Sequence[RisusCharacter], name: str) -> Sequence[RisusCharacter]:
    """Those with an item of just that name. With none, all of them, and each must have one like it."""
    return [each for each in characters if names.exactly(name, _options.rewards_of(ctx, each))] or characters


def _remove(ctx: Context, character: RisusCharacter, name: str) -> Phrase:
    item = names.find(name, _options.rewards_of(ctx, character))
    words = {"who": character.name, "item": item.value.item.name}
    if character.owner == ctx.caller.id:
        item.remove()
        return phrase("risus-deed-dropped", **words)
    if item.id in _options.barred_ids(ctx):
        raise Refusal("risus-item-barred", item=item.value.item.name)
    ctx.tx.add(Barred(item.id))
    return phrase("risus-deed-barred", **words)


def _lift_bars(ctx: Context, characters: Sequence[RisusCharacter], name: str) -> list[Phrase]:
    """A GM who names a barred item, and nothing else, allows it again."""
    bars, lifted = {bar.value.item: bar for bar in ctx.tx.all(Barred)}, []
    for character in characters:
        for label, item in names.exactly(name, _options.rewards_of(ctx, character)):
            if item.id in bars:
                bars[item.id].remove()
                lifted.append(phrase("risus-deed-allowed", who=character.name, item=label))
    return lifted
