"""The test builder: a private card on which both pools change as things are ticked."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bot.cogs.eotw import _modifiers
from bot.cogs.eotw.checks import _aiming, _builder_card, _history, _weapons, declarations
from bot.cogs.eotw.documents import EotwTable, Plan, rollers_of, table_of
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.rules.eotw import purposes
from bot.rules.eotw.sheet import STATS, Category, Stat, category_of
from bot.storage.documents import Record
from bot.table import pickers
from bot.table.context import Context
from bot.table.pickers import open_picker
from bot.table.private_text import postable_note


class Builder(Cog):
    @press("eotw.builder", reads=True)
    async def turn_page(self, ctx: Context) -> None:
        table = table_of(ctx)
        _builder_card.show(table, _pressed(table)[0])

    @press("eotw.builder.question", reads=True)
    async def turn_question_page(self, ctx: Context) -> None:
        table = table_of(ctx)
        _builder_card.show_question(table, _pressed(table)[0])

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
                plan = await _with_stat(table, plan, next(stat for stat in STATS if stat == values[0]))
            case "using":
                ticked = ctx.press.ticked(_builder_card.asset_options(table, plan, character))
                plan = _with_ticked(table, plan, ticked)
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
        await _use_up(table, record, plan)

    @press("eotw.builder.weapon")
    async def roll_with_weapon(self, ctx: Context) -> None:
        """The answer to which weapon. With no argument it is none."""
        table = table_of(ctx)
        record, plan = _pressed(table)
        doubt = _weapons.doubt_in(table, plan)
        offered = {_builder_card.tag_of(gear): gear for gear in doubt.weapons} if doubt else {}
        if not ctx.press.arg:
            await _use_up(table, record, _weapons.unarmed(table, plan))
        elif doubt and ctx.press.arg in offered:
            await _use_up(table, record, _weapons.settled(table, plan, doubt, offered[ctx.press.arg]))
        else:  # Their equipment has changed since it asked.
            _builder_card.show(table, record)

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


async def _use_up(table: EotwTable, record: Record[Plan], plan: Plan) -> None:
    if _aiming.needs_target(table, plan):
        record.value = plan
        _builder_card.show(table, record)
    else:
        record.remove()
        await declarations.roll(table, plan)


async def roll_or_offer(table: EotwTable, plan: Plan) -> None:
    """An attack whose target has dropped or left goes back to the builder, for another."""
    if _aiming.needs_target(table, plan):
        await offer(table, plan)
    else:
        await declarations.roll(table, plan)


async def offer(table: EotwTable, plan: Plan) -> None:
    purposes.require_allowed(table.require(plan.character).sheet, plan.purpose, plan.stat)
    plan = await declarations.with_defaults(table, _without_empty_gear(table, plan))
    _builder_card.show(table, open_picker(table, plan))


async def offer_as_last_time(table: EotwTable, plan: Plan) -> None:
    """With whatever was not given taken from this character's last test of the same kind."""
    if (last := await _history.last_like(table, plan)) is not None:
        if plan.stat is None:
            plan = replace(plan, stat=last.stat, difficulty=plan.difficulty or last.difficulty)
        if _category(plan) == _category(last):
            plan = replace(plan, using=tuple(dict.fromkeys(plan.using + _still_ticked(table, plan, last))))
    await offer(table, plan)


def _still_ticked(table: EotwTable, plan: Plan, last: Plan) -> tuple[str, ...]:
    """One attack is much like the last. From test to test, only the traumas are."""
    if plan.purpose == "attack":
        return _for_everyone(table, plan, _weapons.without_any(table, last).using)
    return tuple(id for id in last.using if id in _trauma_ids(table, plan))


def _category(plan: Plan) -> Category | None:
    return plan.stat and category_of(plan.stat)


def _trauma_ids(table: EotwTable, plan: Plan) -> set[str]:
    return {trauma.id for each in rollers_of(table, plan) for trauma in each.sheet.traumas}


def _for_everyone(table: EotwTable, plan: Plan, ids: Collection[str]) -> tuple[str, ...]:
    """A group's builder shows its first member's sheet, and what is ticked there goes for the others too."""
    return _modifiers.counterparts(ids, table.require(plan.character).sheet, rollers_of(table, plan))


def _with_ticked(table: EotwTable, plan: Plan, ticked: Collection[str]) -> Plan:
    """To untick the weapon is to go unarmed."""
    sheet = table.require(plan.character).sheet
    changed = replace(plan, using=_for_everyone(table, plan, ticked), weapons=())
    if _weapons.named(sheet, changed):
        return replace(changed, declined=())
    return _weapons.unarmed(table, changed) if _weapons.named(sheet, plan) else changed


async def _with_stat(table: EotwTable, plan: Plan, stat: Stat) -> Plan:
    """The traumas and the weapon that were ticked for one category are not for another."""
    if _category(plan) not in (None, category_of(stat)):
        plan, traumas = _weapons.without_any(table, plan), _trauma_ids(table, plan)
        plan = replace(plan, using=tuple(id for id in plan.using if id not in traumas))
    return await declarations.with_defaults(table, replace(plan, stat=stat))


def _without_empty_gear(table: EotwTable, plan: Plan) -> Plan:
    empty = _for_everyone(table, plan, _modifiers.empty_gear(table.require(plan.character).sheet))
    using, weapons = (tuple(id for id in ids if id not in empty) for ids in (plan.using, plan.weapons))
    return replace(plan, using=using, weapons=weapons)
