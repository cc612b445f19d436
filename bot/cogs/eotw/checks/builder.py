"""The test builder: a private card on which both pools change as things are ticked."""

from collections.abc import Collection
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
from bot.rules.eotw.sheet import STATS, Stat, category_of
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
                plan = _with_stat(table, plan, next(stat for stat in STATS if stat == values[0]))
            case "using":
                ticked = ctx.press.ticked(_builder_card.asset_options(table, plan, character))
                plan = replace(plan, using=_for_everyone(table, plan, ticked))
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


def _rollers(table: EotwTable, plan: Plan) -> list[EotwCharacter]:
    return table.among(plan.group) or [table.require(plan.character)]


def _for_everyone(table: EotwTable, plan: Plan, ids: Collection[str]) -> tuple[str, ...]:
    """A group's builder shows its first member's sheet, and what is ticked there goes for the others too."""
    return _modifiers.counterparts(ids, table.require(plan.character).sheet, _rollers(table, plan))


def _with_stat(table: EotwTable, plan: Plan, stat: Stat) -> Plan:
    """The traumas of the test's category start ticked."""
    traumas = [trauma for each in _rollers(table, plan) for trauma in each.sheet.traumas]
    unticked = {trauma.id for trauma in traumas} if plan.stat else set()
    own = table.require(plan.character).sheet.traumas_in(category_of(stat))
    using = [id for id in plan.using if id not in unticked]
    using += _for_everyone(table, plan, [trauma.id for trauma in own])
    return replace(plan, stat=stat, using=tuple(dict.fromkeys(using)))


def offer(table: EotwTable, plan: Plan, stat: Stat | None = None) -> None:
    character = table.require(plan.character)
    purposes.require_allowed(character.sheet, plan.purpose, plan.stat)
    if plan.purpose == "attack" and not (plan.target or plan.targets):
        if not _aiming.candidates(table, plan):
            raise Refusal("no-targets")
        plan = _aiming.with_likely_targets(table, plan)
    plan = _without_empty_gear(table, plan)
    _builder_card.show(table, open_picker(table, _with_stat(table, plan, stat) if stat else plan))


def _without_empty_gear(table: EotwTable, plan: Plan) -> Plan:
    empty = _for_everyone(table, plan, _modifiers.empty_gear(table.require(plan.character).sheet))
    using, weapons = (tuple(id for id in ids if id not in empty) for ids in (plan.using, plan.weapons))
    return replace(plan, using=using, weapons=weapons)


async def offer_as_last_time(table: EotwTable, plan: Plan, stat: Stat | None = None) -> None:
    """With whatever was not given taken from this character's last test of the same kind."""
    last = await _last_like(table, plan)
    if last is not None:
        stat, plan = last.stat, replace(plan, difficulty=plan.difficulty or last.difficulty)
    if last is not None and plan.purpose == "attack":
        using = _for_everyone(table, plan, last.using + last.weapons)
        still_there = table.successors(last.targets or [last.target], _aiming.candidates(table, plan))
        stat, plan = None, _aiming.aimed_at(replace(plan, stat=last.stat, using=using), still_there)
    elif plan.purpose == "attack":
        plan = _with_only_weapon(table, plan)
    offer(table, plan, stat)


def _with_only_weapon(table: EotwTable, plan: Plan) -> Plan:
    weapons = _modifiers.usable_weapons(table.require(plan.character).sheet)
    return (
        replace(plan, using=plan.using + _for_everyone(table, plan, weapons)) if len(weapons) == 1 else plan
    )


async def _last_like(table: EotwTable, plan: Plan) -> Plan | None:
    character = table.require(plan.character)
    if plan.group:
        attacks = await repeats.recent_rolls(table, character, _group_attack.GroupAttacked)
        return next((each.plan for each in attacks if character.id in each.plan.group), None)
    tests = await repeats.recent_rolls(table, character, TestRolled)
    alike = (test.plan for test in tests if (test.roller, test.purpose) == (character.id, plan.purpose))
    return next(filter(None, alike), None)
