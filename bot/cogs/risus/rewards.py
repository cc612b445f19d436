"""Reward items: granting, dropping and barring them."""

from collections.abc import Sequence
from dataclasses import replace

from discord import app_commands

from bot import limits
from bot.cogs.risus import _options
from bot.cogs.risus._documents import (
    Barred,
    Reward,
    RisusCharacter,
    RisusTable,
    table_of,
)
from bot.cogs.sessions import sessions
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command
from bot.framework.options import Completed, Suggestions
from bot.phrases import Phrase, joined, phrase
from bot.reading import names
from bot.rules.risus.sheet import MOST_USES, Effect, Item, new_item
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.events import Action
from bot.table.table import names_of


async def _suggest(ctx: Context, options: app_commands.Namespace) -> Suggestions:
    return [(name, name) for name, _ in _options.rewards_of(ctx, table_of(ctx).actor(options.who))]


async def _suggest_recipients(ctx: Context, _: app_commands.Namespace) -> Suggestions:
    table = await sessions.with_those_who_left(table_of(ctx))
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
            [table.subject(None)] if who is None else (await sessions.with_those_who_left(table)).group(who)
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


def grant(table: RisusTable, characters: Sequence[RisusCharacter], item: Item) -> None:
    """Each gets one of their own. What a player gives only to their own characters is self-recorded."""
    ctx = table.ctx
    if item.uses is not None:
        limits.within("uses", item.uses, 1, MOST_USES)
    granted = any(each.owner != ctx.caller.id for each in characters)
    reward = Reward(replace(item, source=table.name), ctx.caller.person) if granted else Reward(item)
    repeats = []
    for character in characters:
        _require_room_for(ctx, character, item)
        added = ctx.tx.add(reward, scope=character.owner, owner=character.owner, link=character.record.link)
        for label, held in _options.rewards_of(ctx, character):
            if held is added and label != item.name:
                repeats.append(phrase("risus-deed-another-item", who=character.name, item=label))
    key = "risus-deed-granted" if granted else "risus-deed-recorded"
    summary = joined(item.name, _options.item_summary(item))
    _publish(ctx, [phrase(key, who=names_of(characters), summary=summary), *repeats], characters)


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
