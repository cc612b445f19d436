"""Making an adjustment, however it was asked for: one action, one card and one undo."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from bot import limits
from bot.cogs.adjusting import plans, questions
from bot.cogs.adjusting.plans import Doubt, Plan
from bot.cogs.characters import keeping
from bot.cogs.things import holders, moves
from bot.cogs.things.holders import Holder
from bot.errors import Refusal
from bot.phrases import Phrase, Text, phrase
from bot.reading.adjustments import Gift, Part
from bot.rules import notation
from bot.table.context import Context
from bot.table.private_text import is_near_private_text
from bot.table.table import Table
from bot.ui.cards import Offer, notice
from bot.ui.formatting import captioned, small
from bot.ui.marks import with_marks
from bot.ui.notation import working_and_total

# A line for the card, and whether it tells of an NPC's sheet.
_Remark = tuple[Text | None, bool]


def adjust(table: Table[Any], typed: Sequence[Part]) -> None:
    """Make every change, or none: a part that is in doubt is asked about, and a bad one is refused."""
    ctx, is_one = table.ctx, len(typed) == 1
    parts: list[Part] = []
    planned: list[Plan] = []
    doubts: dict[int, Doubt] = {}
    everyone: dict[int, Holder[Any]] = {}
    for listing in typed:
        with _naming(ctx, listing, [], is_one):
            whose = holders.controlled(table, listing.who)
        everyone |= {each.id: each for each in whose}
        with _naming(ctx, listing, whose, is_one):
            for part in plans.each_alone(listing, whose):
                try:
                    planned.append(plans.plan(part, whose))
                except Doubt as doubt:
                    _require_may_tell(ctx, whose)
                    doubts[len(parts)] = doubt
                parts.append(part)
        limits.at_most("changes", len(parts), limits.LIST)
    if doubts:
        questions.ask(ctx, parts, doubts)
        return
    remarks: list[_Remark] = []
    for plan in planned:
        with _naming(ctx, plan.part, [holder for holder, _ in plan.numbers], is_one):
            remarks += _carry_out(table, plan)
    if not (remarks or any(record.dirty for record in ctx.tx.touched() if not questions.is_one(record))):
        _require_may_tell(ctx, list(everyone.values()))
        raise Refusal("nothing-changed")
    _publish(table, planned, remarks)


def hand_over(table: Table[Any], gift: Gift) -> None:
    """As Give on the sheet does. Only a whole name will do, since water is not the Water pistol."""
    givers = holders.controlled(table, gift.giver)
    try:
        moves.give_named(table, givers, gift.what, gift.to, gift.count, whole_names=True)
    except Refusal:
        _require_may_tell(table.ctx, [*givers, *holders.named(table, gift.to)])
        raise


@contextmanager
def _naming(ctx: Context, part: Part, whose: Sequence[Holder[Any]], is_alone: bool) -> Iterator[None]:
    """A refusal says which part it is about."""
    try:
        yield
    except Offer:
        raise
    except Refusal as refusal:
        _require_may_tell(ctx, whose)
        if is_alone:
            raise
        raise Refusal("adjust-bad-part", part=limits.excerpt(part.text), reason=refusal.phrase) from None


def _require_may_tell(ctx: Context, whose: Sequence[Holder[Any]]) -> None:
    """An answer in chat is public, and any reason may tell of a sheet, if only by being the one that fits."""
    if ctx.out.in_chat and (npcs := [each for each in whose if each.is_hidden]):
        raise Refusal("adjust-refused-for-npc", who=holders.names_of(npcs))


def _carry_out(table: Table[Any], plan: Plan) -> Iterator[_Remark]:
    """Dice are thrown once, for all whom the part names."""
    part, ctx = plan.part, table.ctx
    if part.change.dice:
        rolled = notation.roll(part.change.dice, ctx.d6)
        part = replace(part, change=replace(part.change, amount=max(0, rolled.total)))
        yield small(captioned(plan.title, working_and_total(rolled))), plan.is_hidden
    for _, number in plan.numbers:
        if working := number.apply(part):
            yield working, False


def _publish(table: Table[Any], planned: Sequence[Plan], remarks: Sequence[_Remark]) -> None:
    ctx = table.ctx
    remarks = [*remarks, *(remark for plan in planned for remark in _who_lacks(plan))]
    whose = list({holder.id: holder for plan in planned for holder, _ in plan.numbers}.values())
    if for_gm := [line for line, is_hidden in remarks if is_hidden]:
        ctx.out.hides_options = True
        ctx.reply_private(notice(*for_gm))
    details = [line for line, is_hidden in remarks if line and not is_hidden]
    if not any(holder.is_hidden for holder in whose):  # A reason may tell of an NPC's sheet.
        details = [*_reasons(ctx, planned), *details]
    keeping.publish_with_offers(table, _deed(ctx, planned, whose), holders.characters_of(whose), details)


def _reasons(ctx: Context, planned: Sequence[Plan]) -> Iterator[Text]:
    """Not one that comes near the caller's private text."""
    for reason in dict.fromkeys(plan.part.reason for plan in planned):
        if reason and not (ctx.out.hides_options or is_near_private_text(ctx, reason)):
            yield phrase("adjust-reason", reason=with_marks(reason))


def _who_lacks(plan: Plan) -> Iterator[_Remark]:
    for is_hidden in (False, True):
        if lacking := [each for each in plan.lacking if each.is_hidden == is_hidden]:
            lacks = phrase("adjust-lacks", who=holders.names_of(lacking), what=plan.title)
            yield lacks, is_hidden or plan.is_hidden


def _deed(ctx: Context, planned: Sequence[Plan], whose: Sequence[Holder[Any]]) -> Phrase:
    """Things have the words of the item commands, and one change may have its own."""
    if all(number.is_thing for plan in planned for _, number in plan.numbers):
        return moves.changed(whose)
    [first, *more] = planned
    if not more and len(first.numbers) == len(whose) and (deed := first.numbers[0][1].deed):
        return deed(holders.characters_of(whose), first.part)
    return phrase("deed-adjusted" if ctx.is_gm else "adjust-deed", who=holders.names_of(whose))
