"""The test builder: a private card on which both pools change as things are ticked."""

from dataclasses import replace
from typing import Any

from bot.cogs.eotw import _labels, _modifiers, _results
from bot.cogs.eotw._documents import EotwCharacter, EotwTable, Plan, table_of
from bot.cogs.eotw._results import TestRolled
from bot.cogs.eotw.checks import _aiming, _hordes, _requests, _resolve
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.phrases import Text, joined, phrase
from bot.play import boards, pickers, repeats
from bot.play.context import Context
from bot.play.pickers import open_picker
from bot.play.table import names_of
from bot.rules import limits
from bot.rules.eotw import odds, purposes
from bot.rules.eotw.sheet import CATEGORIES, STATS, Stat, Trauma, category_of, offensive
from bot.storage.documents import Record
from bot.ui.cards import Button, Card, Menu, Option
from bot.ui.formatting import percent, small

_DIFFICULTIES = range(9)


class Builder(Cog):
    @press("eotw.builder", reads=True)
    async def turn_page(self, ctx: Context) -> None:
        table = table_of(ctx)
        show(table, _pressed(table)[0])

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
                plan = replace(plan, using=tuple(ctx.press.ticked(_asset_options(table, plan, character))))
            case "targets":
                plan = replace(plan, targets=tuple(map(int, ctx.press.ticked(_target_options(table, plan)))))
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
        if _aiming.needs_target(table, plan):
            show(table, record)
            return
        record.remove()
        roll(table, _requests.as_answer(table, plan))

    @press("eotw.builder.say", reads=True)
    async def open_note(self, ctx: Context) -> None:
        record, _ = _pressed(table_of(ctx))
        ctx.open(pickers.say_form("eotw.builder.say", record.id, record.value.note))

    @press("eotw.builder.say.save")
    async def save_note(self, ctx: Context) -> None:
        table = table_of(ctx)
        record, _ = _pressed(table)
        record.value = replace(record.value, note=limits.note(ctx.press.fields.get("note")))
        show(table, record)


def _pressed(table: EotwTable) -> tuple[Record[Plan], Plan]:
    record = table.pressed(Plan)
    plan = _aiming.without_the_fallen(table, record.value)
    table.controlled(table.require(plan.character))
    return record, plan


def roll(table: EotwTable, plan: Plan) -> None:
    if plan.group:
        _hordes.roll(table, plan)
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
    show(table, open_picker(table, with_stat(character, plan, stat) if stat else plan))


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
    offer(table, plan, stat)


async def _last_like(table: EotwTable, plan: Plan) -> Plan | None:
    character = table.require(plan.character)
    if plan.group:
        attacks = await repeats.recent_rolls(table, character, _hordes.GroupAttacked)
        return next((each.plan for each in attacks if character.id in each.plan.group), None)
    plans = (test.plan for test in await repeats.recent_rolls(table, character, TestRolled) if test.plan)
    return next(
        (each for each in plans if (each.character, each.purpose) == (character.id, plan.purpose)), None
    )


def pool_lines(table: EotwTable, plan: Plan) -> list[Text | None]:
    pool = _resolve.pool_of(table, plan)
    positive, negative = pool.sizes
    helpers = names_of(_resolve.helpers_of(table, plan))
    return [
        phrase("roll-note", note=plan.note) if plan.note else None,
        phrase("eotw-group-each") if plan.group else None,
        joined(phrase("eotw-positive-dice", dice=positive), _results.parts_line(pool.positive, plan.stat)),
        joined(phrase("eotw-negative-dice", dice=negative), _results.parts_line(pool.negative, plan.stat))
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
    chance = odds.full_track_chance(_resolve.pool_of(table, plan), character.sheet, category)
    return (
        phrase("eotw-could-fill", category=_labels.name_of(category), chance=percent(chance))
        if chance
        else None
    )


def title_of(table: EotwTable, plan: Plan) -> Text:
    who = boards.grouped_names(table.among(plan.group)) or table.require(plan.character).name
    stat = _labels.name_of(plan.stat) if plan.stat else None
    if plan.purpose == "attack" and (targets := _aiming.targets_of(table, plan)):
        return joined(phrase("attacks", who=who, targets=boards.grouped_names(targets)), stat)
    return joined(who, phrase(f"eotw-purpose-{plan.purpose}"), stat)


def show(table: EotwTable, record: Record[Plan]) -> None:
    plan = _aiming.without_the_fallen(table, record.value)
    character = table.require(plan.character)
    title, pager = title_of(table, plan), Button("", "eotw.builder", record.id)

    def menu(setting: str, options: list[Option], **counts: int) -> Menu:
        return Menu(phrase(f"eotw-pick-{setting}"), "eotw.builder.set", options, record.id, setting, **counts)

    def button(key: str, setting: str) -> Button:
        return Button(phrase(f"button-{key}"), "eotw.builder.set", record.id, setting)

    targets = _target_options(table, plan) if plan.purpose == "attack" else []
    target_menu = menu("targets", targets, most=len(targets)) if plan.group else menu("target", targets)
    if _aiming.needs_target(table, plan):
        table.ctx.reply_private(Card(title, [_aiming.why_no_target(table, plan)], [target_menu], pager=pager))
        return
    stats = {"test": () if plan.part else STATS, "attack": tuple(map(offensive, CATEGORIES))}.get(
        plan.purpose, ()
    )
    stat_menu = menu(
        "stat",
        [
            Option(joined(_labels.name_of(s), character.sheet.value(s), by=" "), s, s == plan.stat)
            for s in stats
        ],
    )
    if plan.stat is None:
        table.ctx.reply_private(Card(title, rows=[stat_menu]))
        return
    damage = _resolve.damage_of(table, plan) if plan.purpose == "attack" else 0
    empty = _modifiers.empty_gear(character.sheet)
    lines = [
        *pool_lines(table, plan),
        phrase("eotw-gear-all-empty", gear=empty) if empty else None,
        phrase("eotw-gear-damage", damage=damage) if damage else None,
        _stakes(table, plan, character),
        small(phrase("eotw-more-may-help")) if plan.help else None,
    ]
    ticks = _asset_options(table, plan, character)
    levels = () if plan.part else sorted({*_DIFFICULTIES, plan.difficulty})
    extras = [
        button("advantage", f"plus {plan.plus + 1}"),
        button("hazard", f"minus {plan.minus + 1}"),
        button("unpush" if plan.push else "push", f"push {int(not plan.push)}"),
    ]
    actions = [Button(phrase("button-roll"), "eotw.builder.roll", record.id, style="primary")]
    if not (plan.help or plan.secret or plan.group or character.npc):
        actions.append(Button(phrase("button-ask-for-help"), "eotw.help.ask", record.id))
    actions.append(Button(phrase("button-say"), "eotw.builder.say", record.id))
    rows: list[list[Button] | Menu] = [
        *([target_menu] if len(targets) > 1 else []),
        stat_menu,
        menu("using", ticks, least=0, most=len(ticks)),
        menu(
            "difficulty",
            [Option(phrase("difficulty", difficulty=n), str(n), n == plan.difficulty) for n in levels],
        ),
        extras + ([button("clear", "clear")] if plan.plus or plan.minus else []),
        actions,
    ]
    table.ctx.reply_private(Card(title, lines, rows, pager=pager))


def _target_options(table: EotwTable, plan: Plan) -> list[Option]:
    chosen = plan.targets or (plan.target,)
    return [Option(each.name, str(each.id), each.id in chosen) for each in _aiming.candidates(table, plan)]


def _asset_options(table: EotwTable, plan: Plan, character: EotwCharacter) -> list[Option]:
    own, empty = character.owner == table.ctx.caller.id, _modifiers.empty_gear(character.sheet)
    return [
        Option(each.label(own=own), each.key, each.key in plan.using)
        for each in _modifiers.listed(character.sheet)
        if each.key in plan.using or each.key not in empty
    ]
