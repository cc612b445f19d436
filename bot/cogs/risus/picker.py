"""The private picker behind every roll that names no trait. Tapping a trait is handled by that roll's cog."""

from collections.abc import Callable
from dataclasses import replace

from bot import limits
from bot.cogs.risus import _options, _picker_card, _team_state
from bot.cogs.risus._documents import Choice, Picker, RisusTable, table_of
from bot.cogs.risus._results import CheckRolled, RisusRoll
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.table import repeats
from bot.table.context import Context
from bot.table.pickers import open_picker, pressed_picker, say_form
from bot.ui.cards import fingerprint


class Pickers(Cog):
    @press("risus.picker", reads=True)
    async def turn_page(self, ctx: Context) -> None:
        table = table_of(ctx)
        _picker_card.show(table, *pressed_picker(table, Picker))

    @press("risus.picker.set")
    async def set(self, ctx: Context) -> None:
        """Any menu or button on the picker but a trait."""
        table = table_of(ctx)
        record, character = pressed_picker(table, Picker)
        picker, values = record.value, ctx.press.values
        match ctx.press.arg:
            case "targets":
                ticked = (
                    ctx.press.ticked(_picker_card.target_options(table, picker))
                    if picker.purpose == "attack"
                    else values
                )
                record.value = replace(picker, targets=tuple(map(int, ticked)))
            case "difficulty":
                record.value = replace(picker, difficulty=int(values[0]) or None)
            case "pump":
                record.value = replace(picker, pump=int(values[0]))
            case "items":
                items = ctx.press.ticked(_picker_card.item_options(table, picker, character))
                record.value = replace(picker, items=tuple(map(int, items)))
            case "team":
                record.value = _team_state.teamed_up(table, picker)
        _picker_card.show(table, record, character)

    @press("risus.picker.say", reads=True)
    async def open_line(self, ctx: Context) -> None:
        """Say: a form for the character's line."""
        record, _ = pressed_picker(table_of(ctx), Picker)
        ctx.open(say_form("risus.picker.say", record.id, record.value.note))

    @press("risus.picker.say.save")
    async def set_line(self, ctx: Context) -> None:
        table = table_of(ctx)
        record, character = pressed_picker(table, Picker)
        record.value = replace(record.value, note=limits.note(ctx.press.fields.get("note")))
        _picker_card.show(table, record, character)


async def offer(table: RisusTable, picker: Picker) -> None:
    character = table.require(picker.character)
    picker = _as_last_time(picker, await repeats.recent_rolls(table, character, RisusRoll), table)
    if picker.purpose in ("attack", "heal") and not picker.targets:
        candidates = _picker_card.candidates(table, picker)
        if not candidates:
            raise Refusal("no-targets")
        if len(candidates) == 1:
            picker = replace(picker, targets=(candidates[0].id,))
        elif picker.group:
            foes = table.nearest([each for each in candidates if each.side != character.side], character)
            picker = replace(
                picker, targets=tuple(each.id for each in foes[: min(len(picker.group), limits.GROUP)])
            )
    _picker_card.show(table, open_picker(table, picker), character)


def _as_last_time(picker: Picker, rolls: list[RisusRoll], table: RisusTable) -> Picker:
    """With whatever was not given taken from this character's last roll of the same kind."""
    for roll in rolls:
        for index, share in enumerate(roll.shares):
            if share.character != picker.character or roll.purpose_of(index) != picker.purpose:
                continue
            earlier = roll.targets() if index == 0 and not picker.group else ()
            possible = _picker_card.candidates(table, picker)
            targets = tuple(each.id for each in table.successors(earlier, possible))
            difficulty = (
                roll.difficulty if isinstance(roll, CheckRolled) and picker.may_set_difficulty else None
            )
            return replace(
                picker,
                last_trait=share.roll.pool.trait,
                targets=picker.targets or targets,
                difficulty=picker.difficulty or difficulty,
            )
    return picker


async def declare(
    table: RisusTable, picker: Picker, trait: str | None, then: Callable[[RisusTable, Picker, Choice], None]
) -> None:
    """Go on with the trait that was typed; with none, ask for one."""
    if trait is None:
        await offer(table, picker)
    else:
        sheet = table.require(picker.character).sheet
        then(table, picker, picker.choice(_options.trait_or_none(sheet, trait)))


def picked(table: RisusTable) -> tuple[Picker, Choice]:
    """What a tap on a trait declares. It uses the picker up, so a double tap counts once."""
    record, character = pressed_picker(table, Picker)
    picker, tapped = record.value, table.ctx.press.arg
    trait = next((trait.name for trait in character.sheet.traits if fingerprint(trait.name) == tapped), None)
    if trait is None and tapped != "none":
        raise Refusal("sheet-changed", who=character.name)
    record.remove()
    return picker, picker.choice(trait)
