"""Handing a piece of equipment to another character: Give, on the sheet."""

from dataclasses import replace

from bot.cogs.eotw import _labels, _modifiers
from bot.cogs.eotw._documents import EotwCharacter, EotwSeat, EotwTable, Handover, table_of
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.phrases import phrase
from bot.rules.eotw import equipment
from bot.rules.eotw.sheet import Gear
from bot.storage.documents import Record
from bot.table.announcements import publish_action
from bot.table.context import Context
from bot.table.pickers import open_picker, pressed_picker
from bot.table.read_context import ReadContext
from bot.ui.cards import Button, Card, Menu, Option


class Giving(Cog):
    @press("eotw.give")
    async def open(self, ctx: Context) -> None:
        table = table_of(ctx)
        giver = table.require_controlled(ctx.press.record_id)
        held = list(_modifiers.gear_by_key(giver.sheet))
        only = held[0] if len(held) == 1 else ""
        _show(table, open_picker(table, Handover(character=giver.id, gear=only)), giver)

    @press("eotw.give.pick")
    async def pick(self, ctx: Context) -> None:
        """Choose the piece, or turn a page."""
        table = table_of(ctx)
        record, giver = pressed_picker(table, Handover)
        if ctx.press.values:
            record.value = replace(record.value, gear=ctx.press.values[0])
        _show(table, record, giver)

    @press("eotw.give.to")
    async def hand_over(self, ctx: Context) -> None:
        table = table_of(ctx)
        record, giver = pressed_picker(table, Handover)
        if (gear := _modifiers.gear_by_key(giver.sheet).get(record.value.gear)) is None:
            raise Refusal("sheet-changed", who=giver.name)
        record.remove()
        give(table, giver, gear, table.require(int(ctx.press.arg)))


def give(table: EotwTable, giver: EotwCharacter, gear: Gear, receiver: EotwCharacter) -> None:
    if giver == receiver:
        raise Refusal("eotw-give-self", who=giver.name, gear=gear.name)
    without, holding = equipment.hand_over(giver.sheet, gear, receiver.sheet)
    giver.save(without)
    receiver.save(holding)
    if giver.npc and receiver.npc:  # What NPCs carry is not for the players to read.
        deed = phrase("eotw-deed-gear", who=(giver.name, receiver.name))
    else:
        deed = phrase("eotw-deed-gave", who=giver.name, gear=gear.name, to=receiver.name)
    publish_action(table.ctx, deed)


def button(ctx: ReadContext, character: EotwCharacter) -> list[Button]:
    """For a sheet at this table, with something to give and someone to take it."""
    at_table = ctx.tx.all(EotwSeat) if ctx.tx.campaign and not ctx.tx.campaign.ended else []
    seated = [seat for seat in at_table if seat.value.place == "seated"]
    has_receiver = any(seat.id != character.id and seat.value.sheet.is_alive for seat in seated)
    if character.sheet.equipment and has_receiver and any(seat.id == character.id for seat in seated):
        return [Button(phrase("button-give"), "eotw.give", character.id)]
    return []


def _show(table: EotwTable, record: Record[Handover], giver: EotwCharacter) -> None:
    held, chosen = _modifiers.gear_by_key(giver.sheet), record.value.gear
    others = [each for each in table.characters if each != giver and each.sheet.is_alive]
    if not (held and others):
        raise Refusal("eotw-give-nobody" if held else "eotw-give-nothing", who=giver.name)
    options = [Option(_labels.gear_option(key, gear), key, key == chosen) for key, gear in held.items()]
    rows = [Menu(phrase("section-equipment"), "eotw.give.pick", options, record.id)]
    card = Card(
        phrase("eotw-give-what", who=giver.name), rows=rows, pager=Button("", "eotw.give.pick", record.id)
    )
    if chosen in held:
        receivers = [
            Button(each.name, "eotw.give.to", record.id, each.id, "plain" if each.npc else "primary")
            for each in sorted(others, key=lambda other: other.npc)
        ]
        title = phrase("eotw-give-whom", who=giver.name, gear=held[chosen].name)
        card = replace(card, title=title, lines=[phrase("eotw-give-at-once")], choices=receivers)
    table.ctx.reply_private(card)
