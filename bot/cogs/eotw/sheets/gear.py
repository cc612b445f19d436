"""Equipment and features, changed in mid-scene, and equipment handed to another character."""

from dataclasses import asdict, replace

from bot import i18n, limits
from bot.cogs.eotw import _labels, modifiers
from bot.cogs.eotw.documents import EotwCharacter, EotwSeat, EotwTable, Handover, table_of
from bot.cogs.eotw.modifiers import OwnFeature, OwnGear
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, command, press
from bot.framework.options import Anyone, Playable
from bot.phrases import Text, phrase
from bot.reading import names
from bot.reading.text import Typed
from bot.rules.eotw import editing, growth
from bot.rules.eotw.sheet import Category, FeatureKind, Gear, Sheet, new_gear
from bot.rules.eotw.text import parts
from bot.storage.documents import Record
from bot.table import undo
from bot.table.announcements import publish_action
from bot.table.context import Context
from bot.table.events import Action, LogEntry
from bot.table.pickers import open_picker, pressed_picker
from bot.table.read_context import ReadContext
from bot.ui.cards import Button, Card, Menu, Option, notice
from bot.ui.formatting import small

_GAVE = "eotw-deed-gave"


class GearAndFeatures(Cog):
    @command("eotw gear")
    async def gear(
        self,
        ctx: Context,
        name: OwnGear,
        dice: int | None = None,
        damage: int | None = None,
        armor: int | None = None,
        remove: bool = False,
        who: Playable | None = None,
        uses: int | None = None,
        drawback: int | None = None,
        to: Anyone | None = None,
    ) -> None:
        """Add, change, drop or hand over a piece of equipment."""
        table = table_of(ctx)
        options = {"dice": dice, "damage": damage, "armor": armor, "drawback": drawback, "uses": uses}
        numbers = {field: number for field, number in options.items() if number is not None}
        if to is not None and (numbers or remove):
            raise Refusal("eotw-give-whole")
        character = table.actor(who)
        sheet = character.sheet
        if to is not None:
            _give(table, character, _named(sheet, name), table.named(to))
            return
        old, new = (_named(sheet, name), None) if remove else _written(sheet, name, numbers)
        if old == new:
            raise Refusal("nothing-changed")
        character.save(editing.with_gear(sheet, old, new))
        was_plain = old is not None and old == new_gear(old.name, uses=old.uses)
        keeps_die = was_plain and dice is None and not remove and (damage or armor)
        notes: list[Text] = [phrase("eotw-gear-keeps-die")] if keeps_die else []
        if old is None and new and (warning := _near_match(sheet, new)):
            if character.npc:  # Players do not see what it holds.
                ctx.reply_private(notice(warning))
            else:
                notes.append(warning)
        publish_action(ctx, phrase("eotw-deed-gear", who=character.name), (), *notes)

    @command("eotw feature")
    async def feature(
        self,
        ctx: Context,
        name: OwnFeature,
        category: Category,
        kind: FeatureKind,
        remove: bool = False,
        who: Playable | None = None,
    ) -> None:
        """A GM adds or removes a feature."""
        table = table_of(ctx)
        ctx.require_gm()
        character = table.subject(who)
        sheet = character.sheet
        if remove:
            character.save(growth.remove_feature(sheet, name, category, kind))
        else:
            character.save(growth.add_feature(sheet, name, category, kind))
        publish_action(ctx, phrase("deed-adjusted", who=character.name))


def _near_match(sheet: Sheet, new: Gear) -> Text | None:
    """Only its whole name changes a piece, so a near one is pointed out."""
    similar = names.overlapping(new.name, (each.name for each in sheet.equipment))
    return small(phrase("eotw-gear-near", gear=new.name, similar=similar)) if similar else None


def _held(sheet: Sheet) -> list[tuple[str, Gear]]:
    held = list(modifiers.gear_by_key(sheet).items())
    return held + [(gear.name, gear) for key, gear in held if key != gear.name]


def _exactly(sheet: Sheet, typed: str) -> Gear | None:
    """By its whole name, or by its label on the sheet or in a suggestion."""
    held = _held(sheet)
    labels = [
        (i18n.plain(label, language), gear)
        for key, gear in held
        for label in (_labels.gear_option(key, gear), _labels.gear_label(gear))
        for language in i18n.LANGUAGES
    ]
    found = names.exactly(typed, held, labels=False) or names.exactly(typed, labels, labels=False)
    return found[0][1] if found else None


def _named(sheet: Sheet, typed: str) -> Gear:
    return _exactly(sheet, typed) or names.find(parts.without_count(Typed.of(typed))[1].text, _held(sheet))


def _written(sheet: Sheet, typed: str, numbers: dict[str, int]) -> tuple[Gear | None, Gear]:
    """The piece that is meant, if it is held, and what it becomes."""
    old = _exactly(sheet, typed)
    uses, uncounted = parts.without_count(Typed.of(typed))
    if old is None and not numbers and (uses is None or not _exactly(sheet, uncounted.text)):
        return None, parts.read_gear(Typed.of(limits.name(typed)))  # It may be "Bat (damage 2)".
    if old is None and uses is not None:
        old, typed, numbers = _exactly(sheet, uncounted.text), uncounted.text, {"uses": uses} | numbers
    fields = asdict(old) if old else {"name": typed}
    fields.pop("id", None)
    return old, new_gear(**fields | numbers)


class Giving(Cog):
    @press("eotw.give")
    async def open(self, ctx: Context) -> None:
        table = table_of(ctx)
        giver = table.require_controlled(ctx.press.record_id)
        held = giver.sheet.equipment
        only = held[0].id if len(held) == 1 else ""
        _show_handover(table, open_picker(table, Handover(character=giver.id, gear=only)), giver)

    @press("eotw.give.pick")
    async def pick(self, ctx: Context) -> None:
        """Choose the piece, or turn a page."""
        table = table_of(ctx)
        record, giver = pressed_picker(table, Handover)
        if ctx.press.values:
            record.value = replace(record.value, gear=ctx.press.values[0])
        _show_handover(table, record, giver)

    @press("eotw.give.to")
    async def hand_over(self, ctx: Context) -> None:
        table = table_of(ctx)
        record, giver = pressed_picker(table, Handover)
        if (gear := _chosen(record, giver)) is None:
            raise Refusal("sheet-changed", who=giver.name)
        record.remove()
        _give(table, giver, gear, table.require(int(ctx.press.arg)))

    @after_action("eotw")
    async def keep_undo_from_making_or_losing_gear(self, ctx: Context) -> None:
        """Where one side of a handover has been erased, undo restores only the other's sheet."""
        undone = await undo.just_undone(ctx)
        if undone and _is_handover(undone) and await _lacks_a_side(ctx, undone):
            later = await ctx.history.told_with(ctx.tx.scope, _GAVE, after=undone.number)
            may_be_handed_on = any([await _lacks_a_side(ctx, each) for each in later])
            if may_be_handed_on or _has_lost_gear(ctx):
                raise Refusal("undo-handover-erased", action=undo.headline_of(undone))


def _is_handover(entry: LogEntry) -> bool:
    return isinstance(entry.event, Action) and entry.event.text.key == _GAVE


async def _lacks_a_side(ctx: Context, handover: LogEntry) -> bool:
    await ctx.tx.load_ids(handover.subjects)
    return sum(ctx.tx.get(EotwSeat, id) is not None for id in handover.subjects) < 2


def _has_lost_gear(ctx: Context) -> bool:
    sheets = ((seat.original.sheet, seat.value.sheet) for seat in ctx.tx.all(EotwSeat) if seat.original)
    return any(len(after.equipment) < len(before.equipment) for before, after in sheets)


def _give(table: EotwTable, giver: EotwCharacter, gear: Gear, receiver: EotwCharacter) -> None:
    if giver == receiver:
        raise Refusal("eotw-give-self", who=giver.name, gear=gear.name)
    without, holding = editing.hand_over(giver.sheet, gear, receiver.sheet)
    giver.save(without)
    receiver.save(holding)
    if giver.npc and receiver.npc:  # What NPCs carry is not for the players to read.
        deed = phrase("eotw-deed-gear", who=(giver.name, receiver.name))
    else:
        deed = phrase(_GAVE, who=giver.name, gear=gear.name, to=receiver.name)
    publish_action(table.ctx, deed)


def give_button(ctx: ReadContext, character: EotwCharacter) -> list[Button]:
    """For a sheet at this table, with something to give and someone to take it."""
    at_table = ctx.tx.all(EotwSeat) if ctx.tx.campaign and not ctx.tx.campaign.ended else []
    seated = [seat for seat in at_table if seat.value.place == "seated"]
    has_receiver = any(seat.id != character.id and _is_offered(seat.value.sheet) for seat in seated)
    if character.sheet.equipment and has_receiver and any(seat.id == character.id for seat in seated):
        return [Button(phrase("button-give"), "eotw.give", character.id)]
    return []


def _is_offered(receiver: Sheet) -> bool:
    """Not the dead, or an NPC who is out. A player's character who is out will be back."""
    return receiver.can_be_targeted if receiver.npc else receiver.is_alive


def _chosen(record: Record[Handover], giver: EotwCharacter) -> Gear | None:
    return next((gear for gear in giver.sheet.equipment if gear.id == record.value.gear), None)


def _show_handover(table: EotwTable, record: Record[Handover], giver: EotwCharacter) -> None:
    held, chosen = modifiers.gear_by_key(giver.sheet), _chosen(record, giver)
    others = [each for each in table.characters if each != giver and _is_offered(each.sheet)]
    if not (held and others):
        raise Refusal("eotw-give-nobody" if held else "eotw-give-nothing", who=giver.name)
    options = [Option(_labels.gear_option(key, gear), gear.id, gear is chosen) for key, gear in held.items()]
    rows = [Menu(phrase("section-equipment"), "eotw.give.pick", options, record.id)]
    card = Card(
        phrase("eotw-give-what", who=giver.name), rows=rows, pager=Button("", "eotw.give.pick", record.id)
    )
    if chosen:
        receivers = [
            Button(each.name, "eotw.give.to", record.id, each.id, "plain" if each.npc else "primary")
            for each in sorted(others, key=lambda other: other.npc)
        ]
        title = phrase("eotw-give-whom", who=giver.name, gear=chosen.name)
        card = replace(card, title=title, lines=[phrase("eotw-give-at-once")], choices=receivers)
    table.ctx.reply_private(card)
