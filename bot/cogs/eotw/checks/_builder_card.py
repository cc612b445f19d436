"""How the builder looks: both pools, what is at stake, and a menu or a button for each choice."""

from bot.cogs.eotw import _labels, _modifiers, _results
from bot.cogs.eotw.checks import _aiming, _resolve, _weapons
from bot.cogs.eotw.documents import EotwCharacter, EotwTable, Plan, rollers_of
from bot.cogs.fights.attackers import second_action_line, spread_lines, target_label
from bot.phrases import Text, joined, phrase
from bot.rules.eotw import odds
from bot.rules.eotw.sheet import CATEGORIES, STATS, Asset, Gear, Stat, Trauma, category_of, offensive
from bot.storage.documents import Record
from bot.table import groups
from bot.table.table import names_of
from bot.ui.cards import Button, Card, Menu, Option
from bot.ui.formatting import note_line, percent, small

_DIFFICULTIES = range(9)
_TAG_LENGTH = 40


def show(table: EotwTable, record: Record[Plan]) -> None:
    """It asks for what is missing first: the target, and then the characteristic."""
    plan = _aiming.without_the_fallen(table, record.value)
    character = table.require(plan.character)
    title, pager = title_of(table, plan), Button("", "eotw.builder", record.id)
    target_menu, stat_menu = _target_menu(table, record.id, plan), _stat_menu(record.id, plan, character)
    if _aiming.needs_target(table, plan):
        card = Card(title, [_aiming.why_no_target(table, plan)], [target_menu], pager=pager)
    elif plan.stat is None:
        card = Card(title, rows=[stat_menu])
    else:
        assets = asset_options(table, plan, character)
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


def show_question(table: EotwTable, record: Record[Plan]) -> None:
    """For a plan that was to be rolled. A tap on a weapon rolls it."""
    plan = record.value
    if _aiming.needs_target(table, plan) or (doubt := _weapons.doubt_in(table, plan)) is None:
        show(table, record)
        return
    choices = [
        Button(
            _labels.gear_option(gear.name, gear), "eotw.builder.weapon", record.id, tag_of(gear), "primary"
        )
        for gear in doubt.weapons
    ]
    choices.append(Button(phrase("button-unarmed"), "eotw.builder.weapon", record.id))
    pager = Button("", "eotw.builder.question", record.id)
    table.ctx.reply_private(Card(title_of(table, plan), [doubt.question], choices=choices, pager=pager))


def tag_of(gear: Gear) -> str:
    """What a button has room for. An id from an early release is a whole name, with any number last."""
    return gear.id[-_TAG_LENGTH:]


def _lines(table: EotwTable, plan: Plan, character: EotwCharacter) -> list[Text | None]:
    damage = _resolve.damage_of(table, plan) if plan.purpose == "attack" else 0
    empty = tuple(_modifiers.empty_gear(character.sheet).values())
    takes_turn = plan.purpose in ("attack", "sprint")
    return [
        *spread_lines(_aiming.targets_of(table, plan), _aiming.pairs_of(table, plan)),
        second_action_line(table, rollers_of(table, plan)) if takes_turn else None,
        *pool_lines(table, plan),
        phrase("eotw-gear-all-empty", gear=empty) if empty else None,
        phrase("eotw-gear-damage", damage=damage) if damage else None,
        _stakes(table, plan, character),
        small(phrase("eotw-more-may-help")) if plan.help else None,
    ]


def pool_lines(table: EotwTable, plan: Plan) -> list[Text | None]:
    pool = _resolve.pool_of(table, plan)
    positive, negative = pool.sizes
    helpers = names_of(_resolve.helpers_of(table, plan))
    return [
        note_line(plan.note),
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
    who = groups.grouped_names(table.among(plan.group)) or table.require(plan.character).name
    stat = _labels.name_of(plan.stat) if plan.stat else None
    if plan.purpose == "attack" and (targets := _aiming.targets_of(table, plan)):
        reached = [target for _, target in _aiming.pairs_of(table, plan)]
        targets = [each for each in targets if each in reached] or targets
        return joined(phrase("attacks", who=who, targets=groups.grouped_names(targets)), stat)
    return joined(who, phrase(f"eotw-purpose-{plan.purpose}"), stat)


def target_options(table: EotwTable, plan: Plan) -> list[Option]:
    chosen = plan.targets or (plan.target,)
    return [
        Option(target_label(table, each), str(each.id), each.id in chosen)
        for each in _aiming.candidates(table, plan)
    ]


def asset_options(table: EotwTable, plan: Plan, character: EotwCharacter) -> list[Option]:
    own, empty = character.owner == table.ctx.caller.id, _modifiers.empty_gear(character.sheet)
    chosen, category = plan.using + plan.weapons, plan.stat and category_of(plan.stat)

    def rank(asset: Asset) -> tuple[bool, bool]:
        hinders = isinstance(asset, Trauma) and asset.category == category
        is_weapon = plan.purpose == "attack" and isinstance(asset, Gear) and asset.damage > 0
        return not hinders, not is_weapon

    return [
        Option(each.label(own=own), each.asset.id, each.asset.id in chosen)
        for each in sorted(_modifiers.listed(character.sheet), key=lambda each: rank(each.asset))
        if each.asset.id in chosen or each.asset.id not in empty
    ]


def _menu(builder_id: int, setting: str, options: list[Option], least: int = 1, most: int = 1) -> Menu:
    return Menu(phrase(f"eotw-pick-{setting}"), "eotw.builder.set", options, builder_id, setting, least, most)


def _target_menu(table: EotwTable, builder_id: int, plan: Plan) -> Menu:
    options = target_options(table, plan) if plan.purpose == "attack" else []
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
    levels = () if plan.part else sorted({*_DIFFICULTIES, plan.difficulty})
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
