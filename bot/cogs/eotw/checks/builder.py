"""The test builder: a private card on which both pools change as things are ticked."""

from dataclasses import replace
from typing import Any

from bot.cogs.eotw import _modifiers
from bot.cogs.eotw._documents import EotwCharacter, EotwTable, Plan, table_of
from bot.cogs.eotw._results import TestRolled
from bot.cogs.eotw.checks import _aiming, _builder_card, _group_attack, _resolve
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.rules.eotw import purposes
from bot.rules.eotw.sheet import STATS, Stat, Trauma, category_of
from bot.storage.documents import Record
from bot.table import pickers, repeats
from bot.table.context import Context
from bot.table.pickers import open_picker
from bot.table.private_text import postable_note


class Builder(Cog):
    @press("eotw.builder", reads=True)
    async def turn_page(self, ctx: Context) -> None:
        table = table_of(ctx)
        _builder_card.show(table, _pressed(table)[0])

    @press("eotw.builder.set")
    async def set(self, ctx: Context) -> None:
        """Any menu or button on the builder that changes the plan."""
        table = table_of(ctx)
        record, plan = _pressed(table)
        character, values = table.require(plan.character), ctx.press.values
        # A button's id holds the value that it sets, so a double tap sets it once.
        setting, _, value = ctx.press.arg.partition(" ")
        match setting:
            case "stat":
                plan = with_stat(character, plan, next(stat for stat in STATS if stat == values[0]))
            case "using":
                ticked = ctx.press.ticked(_builder_card.asset_options(table, plan, character))
                plan = replace(plan, using=tuple(ticked))
            case "targets":
                ticked = ctx.press.ticked(_builder_card.target_options(table, plan))
                plan = replace(plan, targets=tuple(map(int, ticked)))
            case "push":
                plan = replace(plan, push=value == "1")
            case "clear":
                plan = replace(plan, plus=0, minus=0)
            case "target" | "difficulty" | "plus" | "minus":
                number: dict[str, Any] = {setting: int(value or values[0])}
                plan = replace(plan, **number)
        record.value = plan
        _builder_card.show(table, record)

    @press("eotw.builder.roll")
    async def roll(self, ctx: Context) -> None:
        """Roll the plan, and use it up."""
        table = table_of(ctx)
        record, plan = _pressed(table)
        if _aiming.needs_target(table, plan):
            _builder_card.show(table, record)
            return
        record.remove()
        roll(table, _resolve.as_answer(table, plan))

    @press("eotw.builder.say", reads=True)
    async def open_note(self, ctx: Context) -> None:
        record, _ = _pressed(table_of(ctx))
        ctx.open(pickers.say_form("eotw.builder.say", record.id, record.value.note))

    @press("eotw.builder.say.save")
    async def save_note(self, ctx: Context) -> None:
        table = table_of(ctx)
        record, _ = _pressed(table)
        record.value = replace(record.value, note=postable_note(ctx, ctx.press.fields.get("note")))
        _builder_card.show(table, record)


def _pressed(table: EotwTable) -> tuple[Record[Plan], Plan]:
    record = table.pressed(Plan)
    plan = _aiming.without_the_fallen(table, record.value)
    table.require_controlled(plan.character)
    return record, plan


def roll(table: EotwTable, plan: Plan) -> None:
    if plan.group:
        _group_attack.roll(table, plan)
    else:
        _resolve.roll(table, plan)


def roll_or_offer(table: EotwTable, plan: Plan) -> None:
    """An attack whose target has dropped or left goes back to the builder, for another."""
    if _aiming.needs_target(table, plan):
        offer(table, plan)
    else:
        roll(table, plan)


def with_stat(character: EotwCharacter, plan: Plan, stat: Stat) -> Plan:
    """The traumas of the test's category start ticked."""
    traumas = {each.key for each in _modifiers.of_kind(character.sheet, Trauma)} if plan.stat else set()
    using = [key for key in plan.using if key not in traumas]
    using += _modifiers.traumas_of(character.sheet, category_of(stat))
    return replace(plan, stat=stat, using=tuple(dict.fromkeys(using)))


def offer(table: EotwTable, plan: Plan, stat: Stat | None = None) -> None:
    character = table.require(plan.character)
    purposes.require_allowed(character.sheet, plan.purpose, plan.stat)
    if plan.purpose == "attack" and not (plan.target or plan.targets):
        if not _aiming.candidates(table, plan):
            raise Refusal("no-targets")
        plan = _aiming.with_likely_targets(table, plan)
    plan = _without_empty_gear(character, plan)
    _builder_card.show(table, open_picker(table, with_stat(character, plan, stat) if stat else plan))


def _without_empty_gear(character: EotwCharacter, plan: Plan) -> Plan:
    empty = _modifiers.empty_gear(character.sheet)
    using = tuple(key for key in plan.using if key not in empty)
    return replace(plan, using=using, weapon="" if plan.weapon in empty else plan.weapon)


async def offer_as_last_time(table: EotwTable, plan: Plan, stat: Stat | None = None) -> None:
    """With whatever was not given taken from this character's last test of the same kind."""
    last = await _last_like(table, plan)
    if last is not None:
        stat, plan = last.stat, replace(plan, difficulty=plan.difficulty or last.difficulty)
    if last is not None and plan.purpose == "attack":
        using = tuple(dict.fromkeys(filter(None, (*last.using, last.weapon))))
        still_there = table.successors(last.targets or [last.target], _aiming.candidates(table, plan))
        stat, plan = None, _aiming.aimed_at(replace(plan, stat=last.stat, using=using), still_there)
    elif plan.purpose == "attack":
        plan = _with_only_weapon(table.require(plan.character), plan)
    offer(table, plan, stat)


def _with_only_weapon(character: EotwCharacter, plan: Plan) -> Plan:
    weapons = _modifiers.usable_weapons(character.sheet)
    return replace(plan, using=(*plan.using, *weapons)) if len(weapons) == 1 else plan


async def _last_like(table: EotwTable, plan: Plan) -> Plan | None:
    character = table.require(plan.character)
    if plan.group:
        attacks = await repeats.recent_rolls(table, character, _group_attack.GroupAttacked)
        return next((each.plan for each in attacks if character.id in each.plan.group), None)
    plans = (test.plan for test in await repeats.recent_rolls(table, character, TestRolled) if test.plan)
    return next(
        (each for each in plans if (each.character, each.purpose) == (character.id, plan.purpose)), None
    )
