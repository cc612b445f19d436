"""The private picker behind every roll that names no trait. Tapping a trait is handled by that roll's cog."""

import zlib
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from bot.cogs.risus import _options
from bot.cogs.risus._documents import Choice, Picker, RisusCharacter, RisusTable, Team, rules_of, table_of
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.phrases import Phrase, Text, joined, phrase
from bot.play.context import Context
from bot.play.pickers import open_picker, pressed_picker
from bot.play.table import names_of
from bot.rules import limits
from bot.rules.risus import checks, odds
from bot.rules.risus.checks import Pool
from bot.storage.documents import Record
from bot.ui.cards import MENU_PAGE, Button, Card, Menu, Option
from bot.ui.formatting import percent

# The other side's dice may be a hidden NPC's, or not chosen yet, so opposed chances are against a fixed pool.
_YARDSTICK = Pool(3)


class Pickers(Cog):
    @press("risus.picker", reads=True)
    async def turn_page(self, ctx: Context) -> None:
        table = table_of(ctx)
        _show(table, *pressed_picker(table, Picker))

    @press("risus.picker.set")
    async def set(self, ctx: Context) -> None:
        """Any menu or button on the picker but a trait."""
        table = table_of(ctx)
        record, character = pressed_picker(table, Picker)
        picker, values = record.value, ctx.press.values
        match ctx.press.arg:
            case "targets":
                record.value = replace(picker, targets=tuple(map(int, values)))
            case "pump":
                record.value = replace(picker, pump=int(values[0]))
            case "items":
                ticked = ctx.press.ticked(_item_options(table, picker, character))
                record.value = replace(picker, items=tuple(map(int, ticked)))
            case "team":
                team = next(
                    (team for team in table.tx.all(Team) if team.value.request == picker.request), None
                )
                record.value = replace(
                    picker, purpose="help" if team else "lead", about=team.id if team else 0
                )
        _show(table, record, character)


def offer(table: RisusTable, picker: Picker) -> None:
    character = table.require(picker.character)
    if picker.purpose in ("attack", "heal") and not picker.targets:
        candidates = _candidates(table, picker)
        if not candidates:
            raise Refusal("no-targets")
        picker = replace(picker, targets=(candidates[0].id,)) if len(candidates) == 1 else picker
    _show(table, open_picker(table, picker), character)


def declare(
    table: RisusTable, picker: Picker, trait: str | None, then: Callable[[RisusTable, Picker, Choice], None]
) -> None:
    """Go on with the trait that was typed; with none, ask for one."""
    if trait is None:
        offer(table, picker)
    else:
        sheet = table.require(picker.character).sheet
        then(table, picker, choice_of(picker, _options.trait_or_none(sheet, trait)))


def picked(table: RisusTable) -> tuple[Picker, Choice]:
    """What a tap on a trait declares. It uses the picker up, so a double tap counts once."""
    record, character = pressed_picker(table, Picker)
    picker, tapped = record.value, table.ctx.press.arg
    trait = next((trait.name for trait in character.sheet.traits if trait_token(trait.name) == tapped), None)
    if trait is None and tapped != "none":
        raise Refusal("sheet-changed", who=character.name)
    record.remove()
    return picker, choice_of(picker, trait)


def choice_of(picker: Picker, trait: str | None) -> Choice:
    return Choice(picker.character, trait, picker.pump, picker.bonus, picker.items)


def trait_token(name: str) -> str:
    """Stands for a trait in a button's id, where its name might not fit."""
    return f"{zlib.crc32(name.encode()):x}"


def pool_of(table: RisusTable, picker: Picker, trait: str | None) -> Pool:
    sheet = table.require(picker.character).sheet
    effort = _options.effort_of(table, choice_of(picker, trait))
    match picker.purpose:
        case "help":
            return checks.helper_pool(sheet, effort, rules_of(table.ctx))
        case "heal":
            return checks.healing_pool(sheet, effort)
    return checks.pool_for(sheet, effort, targets=max(1, len(picker.targets)))


def _candidates(table: RisusTable, picker: Picker) -> list[RisusCharacter]:
    if picker.purpose == "heal":
        return table.characters
    others = [c for c in table.characters if c.id != picker.character and c.sheet.can_fight]
    return sorted(others, key=lambda other: other.npc == table.require(picker.character).npc)


def _show(table: RisusTable, record: Record[Picker], character: RisusCharacter) -> None:
    picker = record.value
    title = joined(character.name, phrase(f"risus-purpose-{picker.purpose}"))
    pager = Button("", "risus.picker", record.id)
    if picker.purpose in ("attack", "heal") and not picker.targets:
        options = [Option(candidate.name, str(candidate.id)) for candidate in _candidates(table, picker)]
        most = limits.GROUP if picker.purpose == "attack" else 1
        targets = Menu(phrase("pick-target"), "risus.picker.set", options, record.id, "targets", most=most)
        table.ctx.reply_private(Card(title, rows=[targets], pager=pager))
        return
    buttons, problem = _trait_buttons(table, record, character)
    if not buttons and not record.stored and problem:
        raise Refusal(problem.key, **problem.args)
    lines: list[Text | None] = [
        phrase("targets", who=names_of(table.among(picker.targets))) if picker.targets else None,
        phrase("roll-note", note=picker.note) if picker.note else None,
        _chance_caption(picker) if buttons else problem,
    ]
    if picker.request and picker.purpose == "check" and not picker.secret:
        buttons.append(Button(phrase("button-team-up"), "risus.picker.set", record.id, "team"))
    items = _item_options(table, picker, character)
    rows: list[list[Button] | Menu] = [
        buttons,
        Menu(
            phrase("risus-pick-pump"), "risus.picker.set", _pump_options(picker, character), record.id, "pump"
        ),
        Menu(phrase("risus-pick-items"), "risus.picker.set", items, record.id, "items", 0, len(items)),
    ]
    table.ctx.reply_private(Card(title, lines, rows, pager=pager))


def _trait_buttons(
    table: RisusTable, record: Record[Picker], character: RisusCharacter
) -> tuple[list[Button], Phrase | None]:
    """One for each trait that can be rolled as declared, and why the first that cannot is left out."""
    picker, buttons, problem = record.value, [], None
    for trait in [*(trait.name for trait in character.sheet.usable), None]:
        try:
            pool = pool_of(table, picker, trait)
        except Refusal as refusal:
            problem = problem or refusal.phrase
            continue
        chance = percent(_chance(picker, pool))
        label = phrase("risus-pick", trait=trait or phrase("risus-no-trait"), dice=pool.size, chance=chance)
        token = trait_token(trait) if trait else "none"
        buttons.append(
            Button(label, f"risus.pick.{picker.purpose}", record.id, token, "primary" if trait else "plain")
        )
    return buttons, problem


def _pump_options(picker: Picker, character: RisusCharacter) -> list[Option]:
    most = max([picker.pump, *(trait.current - 1 for trait in character.sheet.traits)])
    pumps = range(min(most + 1, MENU_PAGE)) if most else ()
    return [Option(phrase("risus-pump-by", dice=n), str(n), 0 < n == picker.pump) for n in pumps]


def _item_options(table: RisusTable, picker: Picker, character: RisusCharacter) -> list[Option]:
    return [
        Option(
            joined(name, _options.item_summary(record.value.item)), str(record.id), record.id in picker.items
        )
        for name, record in _options.usable_rewards(table.ctx, character, rerolls=False)
    ]


def _chance(picker: Picker, pool: Pool) -> Fraction:
    match picker.purpose:
        case "attack":
            return odds.hit_chance([pool], _YARDSTICK)
        case "defend":
            return 1 - odds.hit_chance([_YARDSTICK], pool)
        case "check" | "lead":
            return odds.check_chance([pool], picker.difficulty or checks.USUAL_DIFFICULTY)
    return odds.check_chance([pool], 1)


def _chance_caption(picker: Picker) -> Text:
    match picker.purpose:
        case "attack" | "defend":
            return phrase("risus-chance-against", dice=_YARDSTICK.size)
        case "check" | "lead":
            return phrase("risus-chance-at", difficulty=picker.difficulty or checks.USUAL_DIFFICULTY)
    return phrase("risus-chance-of-one")
