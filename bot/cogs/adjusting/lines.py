"""A line of changes at this table: reading it, and completing it as it is typed."""

from contextlib import suppress
from typing import Any

from bot import i18n
from bot.cogs.adjusting import plans, questions
from bot.cogs.adjusting.adjustment import adjust, hand_over
from bot.cogs.things import holders
from bot.cogs.things.holders import Holder
from bot.errors import Refusal
from bot.phrases import phrase
from bot.reading import adjustments, names
from bot.reading.adjustments import Gift, Part, Sheets
from bot.reading.numerals import read_change
from bot.reading.vocabulary import words
from bot.table import groups, pickers
from bot.table.context import Context
from bot.table.private_text import is_near_private_text
from bot.table.table import Table
from bot.table.talkers import talkers


def adjust_by_line(ctx: Context, line: str) -> None:
    table = Table(ctx)
    sheets = _sheets(table)
    if (gift := adjustments.read_gift(line, sheets)) is None:
        parts = adjustments.read(line, sheets)
    elif _is_a_gain(table, gift):
        parts = [Part(gift.to, gift.what, read_change(f"+{gift.count}"), line)]
    else:
        pickers.withdraw_own(ctx, questions.Question)
        hand_over(table, gift)
        return
    if ctx.is_gm and not parts[0].who and table.active(ctx.caller.id) is None:
        raise Refusal("adjust-usage")
    pickers.withdraw_own(ctx, questions.Question)
    adjust(table, parts)


def _is_a_gain(table: Table[Any], gift: Gift) -> bool:
    """With no giver named, a GM's gift comes from nobody's sheet, and so does a player's to themselves."""
    if gift.giver:
        return False
    return table.ctx.is_gm or all(each.id == table.subject(None).id for each in holders.named(table, gift.to))


async def adjust_in_chat(ctx: Context, line: str) -> None:
    ctx.out.in_chat = True
    try:
        adjust_by_line(ctx, line)
    except Refusal:
        # A refusal in chat is public, and may quote the line.
        if any(is_near_private_text(ctx, said) for said in (line, *line.split())):
            raise Refusal("adjust-not-in-public") from None
        raise


def _sheets(table: Table[Any]) -> Sheets:
    """It holds nothing of a sheet that the caller may not see."""

    def names_held_by(holder: Holder[Any]) -> set[str]:
        return {
            name
            for each in plans.numbers_of(holder)
            for name in (*each.spellings, *each.among, *each.reset_among)
        }

    seen = {
        each.id: names_held_by(holders.holder_of(table, each))
        for each in filter(table.sees, table.characters)
    }
    meant = dict.fromkeys((*words("everyone"), *words("party")), table.players)
    meant |= dict(groups.groups(table.characters)) | {each.name: [each] for each in table.characters}
    for owner in filter(None, {each.owner for each in table.players}):
        active = list(filter(None, [table.active(owner)]))
        meant |= dict.fromkeys([f"<@{owner}>", *([""] if owner == table.ctx.caller.id else [])], active)
    meant = dict.fromkeys(words("things-me"), meant.get("", [])) | meant
    meant = {name: [] for name in talkers(table.ctx)} | meant  # So that a refusal can say who they are.
    return dict.fromkeys(words("stash"), names_held_by(holders.stash_of(table))) | {
        who: {name for each in members for name in seen.get(each.id, ())} for who, members in meant.items()
    }


def completions(table: Table[Any], line: str) -> list[str]:
    """Ways to go on. A line that is whole already comes first, so that Enter sends it as it is."""
    sheets, language = _sheets(table), table.ctx.language
    with suppress(Refusal):
        is_ended = line.rstrip()[-1:] not in ",，、;；"
        if is_ended and (adjustments.read_gift(line, sheets) or adjustments.read(line, sheets)):
            return [line]
    who, so_far, begun = adjustments.being_typed(line, sheets)
    whats: list[str] = []
    with suppress(Refusal):  # Nobody is named yet, or nobody whom the caller may adjust.
        numbers = [each for holder in holders.controlled(table, who) for each in plans.numbers_of(holder)]
        whats = [each.name for each in numbers if each.for_players or table.ctx.is_gm]
    start = f"{so_far.rstrip()} ".lstrip()
    if names.fold(begun) in map(names.fold, whats):
        changes = ("-1", "+1", i18n.plain(phrase("adjust-word-max"), language))
        return [f"{start}{begun} {change}" for change in changes]
    has_named = bool(who) and names.fold(so_far).endswith(names.fold(who.rpartition(", ")[2]))
    return [start + word for word in dict.fromkeys([*whats, *(() if has_named else _people(table))])]


def _people(table: Table[Any]) -> list[str]:
    ctx = table.ctx
    everyone, stash = (i18n.plain(phrase(f"adjust-word-{each}"), ctx.language) for each in ("all", "stash"))
    own = [each for each in table.characters if table.controls(each)]
    together = (name for name, _ in groups.groups(own))
    return [*([everyone] if ctx.is_gm else []), *together, *(each.name for each in own), stash]
