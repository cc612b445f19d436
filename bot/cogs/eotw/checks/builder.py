"""The test builder: a private card on which both pools change as things are ticked."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bot.cogs.eotw import _labels, modifiers, results
from bot.cogs.eotw.checks import aiming, declarations, resolve, weapons
from bot.cogs.eotw.documents import EotwCharacter, EotwTable, Plan, rollers_of, table_of
from bot.cogs.fights.attackers import second_action_line, spread_lines, target_options
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.phrases import Text, joined, phrase
from bot.rules.eotw import odds, purposes
from bot.rules.eotw.sheet import (
    CATEGORIES,
    STATS,
    Asset,
    Category,
    Gear,
    Stat,
    Trauma,
    category_of,
    offensive,
)
from bot.storage.documents import Record
from bot.table import groups, pickers
from bot.table.context import Context
from bot.table.pickers import open_picker
from bot.table.private_text import postable_note
from bot.table.table import names_of
from bot.ui.cards import Button, Card, Menu, Option
from bot.ui.formatting import note_line, percent, small

DIFFICULTIES = range(9)
_TAG_LENGTH = 40


class Builder(Cog):
    @press("eotw.builder", reads=True)
    async def turn_page(self, ctx: Context) -> None:
        table = table_of(ctx)
        show(table, _pressed(table)[0])

    @press("eotw.builder.question", reads=True)
    async def turn_question_page(self, ctx: Context) -> None:
        table = table_of(ctx)
        _show_question(table, _pressed(table)[0])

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
                ticked = ctx.press.ticked(_asset_options(table, plan, character))
                plan = _with_ticked(table, plan, ticked)
            case "targets":
                ticked = ctx.press.ticked(_target_options(table, plan))
                plan = replace(plan, targets=tuple(map(int, ticked)))
            case "push":
                plan = replace(plan, push=value == "1")
            case "clear":
                plan = replace(plan, plus=0, minus=0)
            case "target" | "difficulty" | "plus" | "minus":
                number: dict[str, Any] = {setting: int(value or values[0])}
                plan = replace(plan, **number)
        record.value = plan
        show(table, record)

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
        doubt = weapons.doubt_in(table, plan)
        offered = {_tag_of(gear): gear for gear in doubt.weapons} if doubt else {}
        if not ctx.press.arg:
            await _use_up(table, record, weapons.unarmed(table, plan))
        elif doubt and ctx.press.arg in offered:
            await _use_up(table, record, weapons.settled(table, plan, doubt, offered[ctx.press.arg]))
        else:  # Their equipment has changed since it asked.
            show(table, record)

    @press("eotw.builder.say", reads=True)
    async def open_note(self, ctx: Context) -> None:
        record, _ = _pressed(table_of(ctx))
        ctx.open(pickers.say_form("eotw.builder.say", record.id, record.value.note))

    @press("eotw.builder.say.save")
    async def save_note(self, ctx: Context) -> None:
        table = table_of(ctx)
        record, _ = _pressed(table)
        record.value = replace(record.value, note=postable_note(ctx, ctx.press.fields.get("note")))
        show(table, record)


def _pressed(table: EotwTable) -> tuple[Record[Plan], Plan]:
    record = table.pressed(Plan)
    plan = aiming.without_the_fallen(table, record.value)
    table.require_controlled(plan.character)
    return record, plan


async def _use_up(table: EotwTable, record: Record[Plan], plan: Plan) -> None:
    if aiming.needs_target(table, plan):
        record.value = plan
        show(table, record)
    else:
        record.remove()
        await roll(table, plan)


async def roll(table: EotwTable, plan: Plan) -> None:
    """What is not plain about an attack is asked in private."""
    if plan.purpose == "attack":
        await declarations.attack(table, plan, _ask)
    else:
        await declarations.roll(table, plan)


def _ask(table: EotwTable, plan: Plan) -> None:
    _show_question(table, open_picker(table, plan))


async def roll_or_offer(table: EotwTable, plan: Plan) -> None:
    """An attack whose target has dropped or left goes back to the builder, for another."""
    if aiming.needs_target(table, plan):
        await offer(table, plan)
    else:
        await roll(table, plan)


async def offer(table: EotwTable, plan: Plan) -> None:
    sheet = table.require(plan.character).sheet
    purposes.require_allowed(sheet, plan.purpose, plan.stat)
    empty = _for_everyone(table, plan, modifiers.empty_gear(sheet))
    plan = await declarations.with_defaults(table, plan.without(empty))
    show(table, open_picker(table, plan))


async def offer_as_last_time(table: EotwTable, plan: Plan) -> None:
    """With whatever was not given taken from this character's last test of the same kind."""
    if (last := await declarations.last_like(table, plan)) is not None:
        if plan.stat is None:
            plan = replace(plan, stat=last.stat, difficulty=plan.difficulty or last.difficulty)
        if _category(plan) == _category(last):
            plan = replace(plan, using=tuple(dict.fromkeys(plan.using + _still_ticked(table, plan, last))))
    await offer(table, plan)


def _still_ticked(table: EotwTable, plan: Plan, last: Plan) -> tuple[str, ...]:
    """One attack is much like the last. From test to test, only the traumas are."""
    if plan.purpose == "attack":
        return _for_everyone(table, plan, weapons.without_any(table, last).using)
    return tuple(id for id in last.using if id in _trauma_ids(table, plan))


def _category(plan: Plan) -> Category | None:
    return plan.stat and category_of(plan.stat)


def _trauma_ids(table: EotwTable, plan: Plan) -> set[str]:
    return {trauma.id for each in rollers_of(table, plan) for trauma in each.sheet.traumas}


def _for_everyone(table: EotwTable, plan: Plan, ids: Collection[str]) -> tuple[str, ...]:
    """A group's builder shows its first member's sheet, and what is ticked there goes for the others too."""
    return modifiers.counterparts(ids, table.require(plan.character).sheet, rollers_of(table, plan))


def _with_ticked(table: EotwTable, plan: Plan, ticked: Collection[str]) -> Plan:
    """To untick the weapon is to go unarmed."""
    sheet = table.require(plan.character).sheet
    changed = replace(plan, using=_for_everyone(table, plan, ticked), weapons=())
    if weapons.named(sheet, changed):
        return replace(changed, declined=())
    return weapons.unarmed(table, changed) if weapons.named(sheet, plan) else changed


async def _with_stat(table: EotwTable, plan: Plan, stat: Stat) -> Plan:
    """The traumas and the weapon that were ticked for one category are not for another."""
    if _category(plan) not in (None, category_of(stat)):
        plan = weapons.without_any(table, plan).without(_trauma_ids(table, plan))
    return await declarations.with_defaults(table, replace(plan, stat=stat))


def show(table: EotwTable, record: Record[Plan]) -> None:
    """It asks for what is missing first: the target, and then the characteristic."""
    plan = aiming.without_the_fallen(table, record.value)
    character = table.require(plan.character)
    title, pager = title_of(table, plan), Button("", "eotw.builder", record.id)
    target_menu, stat_menu = _target_menu(table, record.id, plan), _stat_menu(record.id, plan, character)
    if aiming.needs_target(table, plan):
        card = Card(title, [aiming.why_no_target(table, plan)], [target_menu], pager=pager)
    elif plan.stat is None:
        card = Card(title, rows=[stat_menu])
    else:
        assets = _asset_options(table, plan, character)
        rows: list[list[Button] | Menu] = [
            *([target_menu] if len(target_menu.options) > 1 else []),
            stat_menu,
            _menu(record.id, "using", assets, least=0, most=len(assets)),
            _difficulty_menu(record.id, plan),
            _dice_buttons(record.id, plan),
            _actions(record.id, plan, character),
        ]
        card = Card(title, _lines(table, plan, character), rows, pager=pager)
    table.ctx.reply_private(card)


def _show_question(table: EotwTable, record: Record[Plan]) -> None:
    """For a plan that was to be rolled. A tap on a weapon rolls it."""
    plan = record.value
    if aiming.needs_target(table, plan) or (doubt := weapons.doubt_in(table, plan)) is None:
        show(table, record)
        return
    choices = [
        Button(
            _labels.gear_option(gear.name, gear), "eotw.builder.weapon", record.id, _tag_of(gear), "primary"
        )
        for gear in doubt.weapons
    ]
    choices.append(Button(phrase("button-unarmed"), "eotw.builder.weapon", record.id))
    pager = Button("", "eotw.builder.question", record.id)
    table.ctx.reply_private(Card(title_of(table, plan), [doubt.question], choices=choices, pager=pager))


def _tag_of(gear: Gear) -> str:
    """What a button has room for. An id from an early release is a whole name, with any number last."""
    return gear.id[-_TAG_LENGTH:]


def _lines(table: EotwTable, plan: Plan, character: EotwCharacter) -> list[Text | None]:
    damage = resolve.damage_of(table, plan) if plan.purpose == "attack" else 0
    empty = tuple(modifiers.empty_gear(character.sheet).values())
    takes_turn = plan.purpose in ("attack", "sprint")
    return [
        *spread_lines(aiming.targets_of(table, plan), aiming.pairs_of(table, plan)),
        second_action_line(table, rollers_of(table, plan)) if takes_turn else None,
        *pool_lines(table, plan),
        phrase("eotw-gear-all-empty", gear=empty) if empty else None,
        phrase("eotw-gear-damage", damage=damage) if damage else None,
        _stakes(table, plan, character),
        small(phrase("eotw-more-may-help")) if plan.help else None,
    ]


def pool_lines(table: EotwTable, plan: Plan) -> list[Text | None]:
    pool = resolve.pool_of(table, plan)
    positive, negative = pool.sizes
    helpers = names_of(resolve.helpers_of(table, plan))
    return [
        note_line(plan.note),
        phrase("eotw-group-each") if plan.group else None,
        joined(phrase("eotw-positive-dice", dice=positive), results.parts_line(pool.positive, plan.stat)),
        joined(phrase("eotw-negative-dice", dice=negative), results.parts_line(pool.negative, plan.stat))
        if negative
        else None,
        phrase("eotw-helped-by", who=helpers) if helpers else None,
        phrase("eotw-chance", chance=percent(odds.success_chance(pool))),
    ]


def _stakes(table: EotwTable, plan: Plan, character: EotwCharacter) -> Text | None:
    """How likely their own negative dice are to fill the track."""
    if plan.stat is None or plan.purpose == "cling":
        return None
    category = category_of(plan.stat)
    chance = odds.full_track_chance(resolve.pool_of(table, plan), character.sheet, category)
    return (
        phrase("eotw-could-fill", category=_labels.name_of(category), chance=percent(chance))
        if chance
        else None
    )


def title_of(table: EotwTable, plan: Plan) -> Text:
    who = groups.grouped_names(table.among(plan.group)) or table.require(plan.character).name
    stat = _labels.name_of(plan.stat) if plan.stat else None
    if plan.purpose == "attack" and (targets := aiming.targets_of(table, plan)):
        reached = [target for _, target in aiming.pairs_of(table, plan)]
        targets = [each for each in targets if each in reached] or targets
        return joined(phrase("attacks", who=who, targets=groups.grouped_names(targets)), stat)
    return joined(who, phrase(f"eotw-purpose-{plan.purpose}"), stat)


def _target_options(table: EotwTable, plan: Plan) -> list[Option]:
    return target_options(table, aiming.candidates(table, plan), plan.targets or [plan.target])


def _asset_options(table: EotwTable, plan: Plan, character: EotwCharacter) -> list[Option]:
    own, empty = character.owner == table.ctx.caller.id, modifiers.empty_gear(character.sheet)
    chosen, category = plan.using + plan.weapons, plan.stat and category_of(plan.stat)

    def rank(asset: Asset) -> tuple[bool, bool]:
        hinders = isinstance(asset, Trauma) and asset.category == category
        is_weapon = plan.purpose == "attack" and isinstance(asset, Gear) and asset.damage > 0
        return not hinders, not is_weapon

    return [
        Option(each.label(own=own), each.asset.id, each.asset.id in chosen)
        for each in sorted(modifiers.listed(character.sheet), key=lambda each: rank(each.asset))
        if each.asset.id in chosen or each.asset.id not in empty
    ]


def _menu(builder_id: int, setting: str, options: list[Option], least: int = 1, most: int = 1) -> Menu:
    return Menu(phrase(f"eotw-pick-{setting}"), "eotw.builder.set", options, builder_id, setting, least, most)


def _target_menu(table: EotwTable, builder_id: int, plan: Plan) -> Menu:
    options = _target_options(table, plan) if plan.purpose == "attack" else []
    if plan.group:
        return _menu(builder_id, "targets", options, most=len(options))
    return _menu(builder_id, "target", options)


def _stats_to_choose(plan: Plan) -> tuple[Stat, ...]:
    """None where a GM's request or the test's purpose has settled it."""
    if plan.purpose == "attack":
        return tuple(map(offensive, CATEGORIES))
    return tuple(STATS) if plan.purpose == "test" and not plan.part else ()


def _stat_menu(builder_id: int, plan: Plan, character: EotwCharacter) -> Menu:
    options = [
        Option(joined(_labels.name_of(stat), character.sheet.value(stat), by=" "), stat, stat == plan.stat)
        for stat in _stats_to_choose(plan)
    ]
    return _menu(builder_id, "stat", options)


def _difficulty_menu(builder_id: int, plan: Plan) -> Menu:
    levels = () if plan.part else sorted({*DIFFICULTIES, plan.difficulty})
    options = [Option(phrase("difficulty", difficulty=n), str(n), n == plan.difficulty) for n in levels]
    return _menu(builder_id, "difficulty", options)


def _dice_buttons(builder_id: int, plan: Plan) -> list[Button]:
    def button(key: str, setting: str) -> Button:
        return Button(phrase(f"button-{key}"), "eotw.builder.set", builder_id, setting)

    return [
        button("advantage", f"plus {plan.plus + 1}"),
        button("hazard", f"minus {plan.minus + 1}"),
        button("unpush" if plan.push else "push", f"push {int(not plan.push)}"),
        *([button("clear", "clear")] if plan.plus or plan.minus else []),
    ]


def _actions(builder_id: int, plan: Plan, character: EotwCharacter) -> list[Button]:
    may_ask_for_help = not (plan.help or plan.secret or plan.group or character.npc)
    return [
        Button(phrase("button-roll"), "eotw.builder.roll", builder_id, style="primary"),
        *([Button(phrase("button-ask-for-help"), "eotw.help.ask", builder_id)] if may_ask_for_help else []),
        Button(phrase("button-say"), "eotw.builder.say", builder_id),
    ]
