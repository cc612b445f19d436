"""The private picker behind every roll that names no trait. It only fills in a declaration."""

from dataclasses import replace

from bot import limits
from bot.cogs.risus import _defaults, _picker_card, _team_state
from bot.cogs.risus._results import CheckRolled
from bot.cogs.risus.documents import Declaration, RisusTable, table_of
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.table.context import Context
from bot.table.pickers import open_picker, pressed_picker, say_form
from bot.ui.cards import fingerprint


class Pickers(Cog):
    @press("risus.picker", reads=True)
    async def turn_page(self, ctx: Context) -> None:
        table = table_of(ctx)
        _picker_card.show(table, *pressed_picker(table, Declaration))

    @press("risus.picker.set")
    async def set(self, ctx: Context) -> None:
        """Any menu or button on the picker but a trait."""
        table = table_of(ctx)
        record, character = pressed_picker(table, Declaration)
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
                chosen = replace(picker, difficulty=int(values[0]) or None)
                record.value = await _defaults.with_defaults(table, chosen)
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
        record, _ = pressed_picker(table_of(ctx), Declaration)
        ctx.open(say_form("risus.picker.say", record.id, record.value.note))

    @press("risus.picker.say.save")
    async def set_line(self, ctx: Context) -> None:
        table = table_of(ctx)
        record, character = pressed_picker(table, Declaration)
        record.value = replace(record.value, note=limits.note(ctx.press.fields.get("note")))
        _picker_card.show(table, record, character)


async def offer(table: RisusTable, declared: Declaration) -> None:
    declared = await _as_last_time(table, await _defaults.with_defaults(table, declared))
    if declared.purpose in ("attack", "heal") and not declared.targets:
        if not (candidates := _defaults.candidates(table, declared)):
            raise Refusal("no-targets")
        is_plain = len(candidates) == 1 and _defaults.default_candidates(table, declared)
        only = (candidates[0].id,) if is_plain else ()
        declared = replace(declared, targets=only or await _defaults.last_targets(table, declared))
    _picker_card.show(table, open_picker(table, declared), table.require(declared.character))


async def _as_last_time(table: RisusTable, declared: Declaration) -> Declaration:
    """With the trait and the difficulty of the last such roll suggested."""
    if (last := await _defaults.last_time(table, declared)) is None:
        return declared
    roll, share = last
    if isinstance(roll, CheckRolled) and declared.may_set_difficulty:
        declared = replace(declared, difficulty=declared.difficulty or roll.difficulty)
    return replace(declared, last_trait=roll.shares[share].roll.pool.trait)


def picked(table: RisusTable) -> tuple[Declaration, str | None]:
    """With the trait that was tapped. It uses the picker up, so a double tap counts once."""
    record, character = pressed_picker(table, Declaration)
    declared, tapped = record.value, table.ctx.press.arg
    trait = next((trait.name for trait in character.sheet.traits if fingerprint(trait.name) == tapped), None)
    if trait is None and tapped != "none":
        raise Refusal("sheet-changed", who=character.name)
    record.remove()
    return declared, trait
