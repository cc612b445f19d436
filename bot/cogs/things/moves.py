"""Handing over and dropping by name, for both games' commands, and the cards that tell of it."""

from collections.abc import Sequence
from typing import Any

from discord import app_commands

from bot import i18n
from bot.cogs.things import holders
from bot.cogs.things.holders import Held, Holder
from bot.errors import Refusal
from bot.framework.options import Completed, Suggestions
from bot.phrases import Phrase, Text, phrase
from bot.reading import names
from bot.reading.numerals import Adjustment
from bot.table.announcements import publish_action
from bot.table.context import Context
from bot.table.table import Table

GAVE = "eotw-deed-gave"  # In either game. History stores the key, so it keeps its first name.

Portion = tuple[Held[Any], int | None]  # With no count, all of it.


def portions(
    holder: Holder[Any], typed: str, count: int | None = None, *, whole_names: bool = False
) -> list[Portion]:
    """What a list names. `count` is for those that give none of their own."""
    labels = [
        (i18n.plain(holder.carrying.label(each.thing), language), each)
        for each in holder.held
        for language in i18n.LANGUAGES
    ]
    if whole := names.exactly(typed, [*holder.by_name, *labels], labels=False):
        return [(whole[0][1], count)]
    found = []
    for each in holders.read(holder.table, typed):
        held = holder.called(each.name) or names.find(each.name, holder.by_name)
        if whole_names and not (holder.called(each.name) or names.exactly(each.name, holder.by_name)):
            raise Refusal("name-near", typed=each.name, options=(held.name,))
        found.append((held, count if each.uses is None else each.uses))
    return found


def having(
    named: Sequence[Holder[Any]], typed: str, count: int | None
) -> tuple[Sequence[Holder[Any]], list[Phrase]]:
    """Those who have just what is named, and a line on the rest. If none has, each must have one like it."""
    if len(named) == 1:
        return named, []
    is_a_name = any(names.exactly(typed, each.by_name) for each in named)
    listed = [] if is_a_name else holders.read(named[0].table, typed)
    wanted = {each.name: each.uses or count for each in listed} or {typed: count}

    def has(holder: Holder[Any], name: str) -> bool:
        namesakes = (held for held in holder.held if names.is_same_noun(held.name, name))
        return any(held.count != 0 or not wanted[name] for held in namesakes)

    found = [each for each in named if any(has(each, name) for name in wanted)] or named
    lacking = [each for each in named if each not in found and not each.is_hidden]
    if not lacking or all(each.is_hidden for each in found):
        return found, []
    return found, [phrase("adjust-lacks", who=holders.names_of(lacking), what=tuple(wanted))]


def give_named(
    table: Table[Any],
    givers: Sequence[Holder[Any]],
    typed: str,
    to: str,
    count: int | None,
    *,
    whole_names: bool = False,
) -> None:
    """Each of several receivers gets that many."""
    receivers = holders.named(table, to)
    givers, lacks = having(givers, typed, count)
    deeds = []
    for giver in givers:
        others = [each for each in receivers if each.id != giver.id] or receivers
        given = portions(giver, typed, count, whole_names=whole_names)
        if len(others) > 1 and any(count is None for _, count in given):
            raise Refusal("things-give-how-many")
        deeds += [give(giver, given, receiver) for receiver in others]
    publish_action(table.ctx, deeds[0], holders.characters_of([*givers, *receivers]), *deeds[1:], *lacks)


def give(giver: Holder[Any], given: Sequence[Portion], receiver: Holder[Any]) -> Phrase:
    """Returns what to tell the table."""
    for held, count in given:
        holders.hand_over(giver, held, receiver, count)
    if giver.is_hidden and receiver.is_hidden:
        return changed([giver, receiver])
    return phrase(GAVE, who=giver.name, gear=_told(giver, given), to=receiver.name)


def drop(holder: Holder[Any], dropped: Sequence[Portion]) -> Phrase:
    """Returns what to tell the table."""
    for held, count in dropped:
        holders.drop(holder, held, count)
    if holder.is_hidden:
        return changed([holder])
    return phrase("things-deed-dropped", who=holder.name, things=_told(holder, dropped))


def use(holder: Holder[Any], held: Held[Any], count: int) -> Phrase:
    """Returns what to tell the table."""
    holders.change_count(holder, held, Adjustment(-count))
    if holder.is_hidden:
        return changed([holder])
    thing = f"{held.thing.name} ×{count}" if count > 1 else held.thing.name
    return phrase("things-deed-used", who=holder.name, thing=thing)


def changed(named: Sequence[Holder[Any]]) -> Phrase:
    return phrase("things-deed-changed", who=holders.names_of(named))


def _told(holder: Holder[Any], moved: Sequence[Portion]) -> Text:
    counted = ((held, count or (held.count if holder.has_copies(held) else None)) for held, count in moved)
    return tuple(f"{held.thing.name} ×{count}" if count else held.thing.name for held, count in counted)


def stash_suggestion(ctx: Context) -> tuple[Text, str]:
    name = phrase("things-stash")
    return name, i18n.plain(name, ctx.language)


async def _suggest_held(ctx: Context, options: app_commands.Namespace) -> Suggestions:
    """What is typed comes first if it may be new: one key takes the first, and a car is no car key."""
    held = [each.name for holder in holders.controlled(Table(ctx), options.who) for each in holder.held]
    typed = names.LIST_SEPARATOR.split(options.name or "")[-1].strip()
    fitting = {names.fold(name) for name in held if names.fold(typed) in names.fold(name)}
    may_be_new = typed and not (options.to or options.remove or names.fold(typed) in fitting)
    return {(name, name): None for name in ([typed, *held] if may_be_new and fitting else held)}


async def _suggest_holders(ctx: Context, _: app_commands.Namespace) -> Suggestions:
    table = Table(ctx)
    everyone = [(phrase("whole-party"), "all")] if ctx.is_gm else []
    own = [(each.name, each.name) for each in table.characters if table.controls(each)]
    return [*everyone, stash_suggestion(ctx), *own]


async def _suggest_receivers(ctx: Context, _: app_commands.Namespace) -> Suggestions:
    return [stash_suggestion(ctx), *((each.name, each.name) for each in Table(ctx).characters)]


HeldThings = app_commands.Transform[str, Completed(_suggest_held, several=True)]
OwnHolders = app_commands.Transform[str, Completed(_suggest_holders, several=True)]
Receivers = app_commands.Transform[str, Completed(_suggest_receivers, several=True)]
