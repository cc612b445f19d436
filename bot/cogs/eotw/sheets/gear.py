"""/eotw gear and /eotw feature: what a piece of equipment does, and features changed in mid-scene."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from bot.cogs.eotw.documents import EotwTable, table_of
from bot.cogs.eotw.modifiers import OwnFeature
from bot.cogs.things import holders, moves, near_names
from bot.cogs.things.holders import Held, Holder
from bot.cogs.things.moves import HeldThings, OwnHolders, Receivers
from bot.cogs.things.near_names import Meant
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.framework.options import Playable
from bot.phrases import phrase
from bot.reading.numerals import Adjustment
from bot.rules.eotw import growth
from bot.rules.eotw.sheet import Category, FeatureKind, Gear, new_gear
from bot.storage.documents import document
from bot.table import pickers
from bot.table.announcements import publish_action
from bot.table.context import Context
from bot.table.documents import OfPlayer


@dataclass(frozen=True)
class GearChange:
    holders: tuple[int, ...]
    typed: str
    numbers: dict[str, int]
    meant: Meant = field(default_factory=dict)


@document("eotw.gear-question", undo="never")
@dataclass(frozen=True)
class GearQuestion(OfPlayer):
    answers: tuple[GearChange, ...]


class GearAndFeatures(Cog):
    @command("eotw gear")
    async def gear(
        self,
        ctx: Context,
        name: HeldThings,
        dice: int | None = None,
        damage: int | None = None,
        armor: int | None = None,
        remove: bool = False,
        who: OwnHolders | None = None,
        uses: int | None = None,
        drawback: int | None = None,
        to: Receivers | None = None,
    ) -> None:
        """Add, change, drop or hand over equipment."""
        table = table_of(ctx)
        options = {"dice": dice, "damage": damage, "armor": armor, "drawback": drawback, "uses": uses}
        numbers = {option: number for option, number in options.items() if number is not None}
        named = holders.controlled(table, who)
        if to is not None and (numbers.keys() - {"uses"} or remove):
            raise Refusal("things-give-as-it-is")
        if to is not None:
            moves.give_named(table, named, name, to, uses)
        elif remove:
            having, lacks = moves.having(named, name, uses)
            deeds = [moves.drop(each, moves.portions(each, name, uses, whole_names=True)) for each in having]
            publish_action(ctx, deeds[0], (), *deeds[1:], *lacks)
        else:
            _write_or_ask(table, GearChange(tuple(each.id for each in named), name, numbers))

    @press("eotw.gear.answer")
    async def answer(self, ctx: Context) -> None:
        """Say which piece a near name meant."""
        table = table_of(ctx)
        question = pickers.pressed_question(table, GearQuestion).value
        _write_or_ask(table, pickers.pressed_answer(ctx, question.answers))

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


def _listed(holder: Holder[Gear], typed: str) -> list[Gear]:
    """The name of a piece that is held may itself look like a list."""
    held = holder.called(typed)
    return [Gear(held.name)] if held else list(holders.read(holder.table, typed))


def _write_or_ask(table: EotwTable, change: GearChange) -> None:
    """Only its whole name changes a piece, so nothing is written until each near name is settled."""
    ctx, named = table.ctx, [holders.with_id(table, id) for id in change.holders]
    for holder in named:
        holder.require_control()
    pickers.withdraw_own(ctx, GearQuestion)
    pieces = [(holder, gear) for holder in named for gear in _listed(holder, change.typed)]

    def question(answers: Sequence[Meant]) -> GearQuestion:
        return GearQuestion(tuple(replace(change, meant=each) for each in answers))

    typed = [(holder, gear.name) for holder, gear in pieces]
    if near_names.ask_first(typed, change.meant, "eotw.gear.answer", question):
        return
    before = [holder.held for holder in named]
    for holder, gear in pieces:
        name = near_names.name_meant(holder, gear.name, change.meant)
        _write(holder, replace(gear, name=name), change.numbers)
    if before == [holder.held for holder in named]:
        held = tuple(dict.fromkeys(each.name for holder, name in typed if (each := holder.called(name))))
        if held and not change.numbers:
            raise Refusal("things-held-already", who=holders.names_of(named), things=held)
        raise Refusal("nothing-changed")
    publish_action(ctx, moves.changed(named))


def _write(holder: Holder[Gear], typed: Gear, numbers: dict[str, int]) -> None:
    """The options set numbers on a piece that is held. Anything else is gained."""
    held, is_plain = holder.called(typed.name), holder.carrying.is_plain(typed)
    if held is None:
        holders.gain_thing(holder, _with_numbers(holder, typed, numbers))
        return
    has_copies = held.count is not None and not holder.carrying.is_single(held.thing)
    if numbers:
        _change(holder, held, numbers if typed.uses is None else {"uses": typed.uses} | numbers)
    elif has_copies or typed != Gear(typed.name):
        if is_plain and held.count is None and not holder.carrying.is_plain(held.thing):
            _change(holder, held, {"uses": typed.uses or 0})  # A weapon's first rounds.
        else:
            holders.gain_thing(holder, replace(typed, name=held.thing.name))


def _change(holder: Holder[Gear], held: Held[Gear], numbers: dict[str, int]) -> None:
    changed = _with_numbers(holder, held.thing, numbers)
    if numbers.keys() == {"uses"}:
        holders.change_count(holder, held, Adjustment(numbers["uses"], absolute=True))
    else:
        holder.store(held.id, replace(held.lot, thing=changed))


def _with_numbers(holder: Holder[Gear], gear: Gear, numbers: Mapping[str, int]) -> Gear:
    # A plain thing's one die goes once it is given other numbers.
    usual_dice = {"dice": None} if holder.carrying.is_plain(gear) else {}
    fields: dict[str, Any] = {**asdict(gear), **usual_dice, **numbers}
    del fields["id"]
    return new_gear(**fields)
