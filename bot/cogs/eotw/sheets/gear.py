"""/eotw gear and /eotw feature: what a piece of equipment does, and features changed in mid-scene."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from bot.cogs.eotw.documents import table_of
from bot.cogs.eotw.modifiers import OwnFeature
from bot.cogs.things import holders, moves
from bot.cogs.things.holders import Held, Holder
from bot.cogs.things.moves import HeldThings, OwnHolders, Receivers
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command
from bot.framework.options import Playable
from bot.phrases import Text, phrase
from bot.reading import names
from bot.reading.numerals import Adjustment
from bot.rules.eotw import growth
from bot.rules.eotw.sheet import Category, FeatureKind, Gear, new_gear
from bot.table.announcements import publish_action
from bot.table.context import Context
from bot.ui.cards import notice
from bot.ui.formatting import small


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
        numbers = {field: number for field, number in options.items() if number is not None}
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
            notes = [_write(each, gear, numbers) for each in named for gear in _listed(each, name)]
            if not any(record.dirty for record in ctx.tx.touched()):
                raise Refusal("nothing-changed")
            publish_action(ctx, moves.changed(named), (), *filter(None, notes))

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


def _exactly(holder: Holder[Gear], name: str) -> Held[Gear] | None:
    return next((held for _, held in names.exactly(name, holder.by_name, labels=False)), None)


def _listed(holder: Holder[Gear], typed: str) -> list[Gear]:
    """The name of a piece that is held may itself look like a list."""
    held = _exactly(holder, typed)
    return [Gear(held.name)] if held else list(holders.read(holder.table, typed))


def _write(holder: Holder[Gear], typed: Gear, numbers: dict[str, int]) -> Text | None:
    """The options set numbers on a piece that is held. Anything else is gained. Returns a note on it."""
    held, is_plain = _exactly(holder, typed.name), holder.carrying.is_plain(typed)
    if held is None:
        warning = _near_match(holder, typed)
        usual_dice = {"dice": None} if is_plain else {}  # One, unless the options give it something else.
        holders.gain_thing(holder, _with_numbers(typed, usual_dice | numbers))
        return warning
    if numbers:
        return _change(holder, held, numbers if typed.uses is None else {"uses": typed.uses} | numbers)
    has_copies = held.count is not None and not holder.carrying.is_single(held.thing)
    if has_copies or typed != Gear(typed.name):
        if is_plain and held.count is None and not holder.carrying.is_plain(held.thing):
            return _change(holder, held, {"uses": typed.uses or 0})  # A weapon's first rounds.
        holders.gain_thing(holder, replace(typed, name=held.thing.name))
    return None


def _change(holder: Holder[Gear], held: Held[Gear], numbers: dict[str, int]) -> Text | None:
    changed = _with_numbers(held.thing, numbers)
    if numbers.keys() == {"uses"}:
        holders.change_count(holder, held, Adjustment(numbers["uses"], absolute=True))
    else:
        holder.store(held.id, replace(held.lot, thing=changed))
    keeps_die = holder.carrying.is_plain(held.thing) and "dice" not in numbers
    return phrase("eotw-gear-keeps-die") if keeps_die and (changed.damage or changed.armor) else None


def _with_numbers(gear: Gear, numbers: Mapping[str, int | None]) -> Gear:
    fields: dict[str, Any] = {**asdict(gear), **numbers}
    del fields["id"]
    return new_gear(**fields)


def _near_match(holder: Holder[Gear], new: Gear) -> Text | None:
    """Only its whole name changes a piece, so a near one is pointed out."""
    similar = names.overlapping(new.name, (each.thing.name for each in holder.held))
    warning = small(phrase("eotw-gear-near", gear=new.name, similar=similar)) if similar else None
    if warning and holder.is_hidden:
        holder.ctx.reply_private(notice(warning))
        return None
    return warning
