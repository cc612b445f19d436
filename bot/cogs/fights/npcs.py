"""Seating NPCs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from bot import limits
from bot.cogs.fights import lineups
from bot.phrases import Text, phrase
from bot.table import groups, participants
from bot.table.announcements import publish
from bot.table.documents import Character, S
from bot.table.events import Action
from bot.table.table import Table, names_of
from bot.ui.cards import Button, Card

_NAMED_ONE_BY_ONE = 3


@dataclass(frozen=True)
class Npcs(Generic[S]):
    """So many of one sheet."""

    sheet: S
    count: int = 1
    ally: bool = False
    profile: Mapping[str, str] = field(default_factory=dict)


def seat_npcs(table: Table[S], kinds: Sequence[Npcs[S]]) -> list[Character[S]]:
    """It posts nothing. Several are numbered, after any that already have their name."""
    table.require_room(sum(limits.within("npcs", kind.count, 1, limits.SEATS) for kind in kinds))
    seats = [
        table.tx.add(table.game.seat(sheet, ally=kind.ally, profile=dict(kind.profile)))
        for kind in kinds
        for sheet in _numbered(table, kind.sheet, kind.count)
    ]
    table.recount()
    return table.among(seat.id for seat in seats)


def _numbered(table: Table[Any], sheet: Any, count: int) -> list[Any]:
    if count == 1:
        return [sheet]
    taken = {seat.value.sheet.name for seat in table.tx.all(table.game.seat) if seat.value.place == "seated"}
    numbered = (f"{sheet.name} {number}" for number in range(1, 2 * limits.SEATS + 1))
    free = [name for name in numbered if name not in taken]
    return [replace(sheet, name=limits.name(name)) for name in free[:count]]


def add_npcs(table: Table[S], kind: Npcs[S], *advice: Text) -> None:
    """A game's `npc` command: the sheet for the GM, and the names for the table."""
    made = seat_npcs(table, [kind])
    fight = participants.fight_here(table.ctx)
    join = [Button(phrase("button-join-fight"), lineups.VERBS["add"], fight.id, made[0].id)] if fight else []
    lines = [*table.game.lines_of(table.ctx, made[0]), *advice]
    table.ctx.reply_private(Card(groups.grouped_names(made), lines, [join]))
    announce(table, made)


def announce(table: Table[S], made: Sequence[Character[S]]) -> None:
    """The table learns their names, and nothing else."""
    publish(table.ctx, Action(text=phrase("deed-npcs", who=announced_names(made))), made)


def announced_names(made: Sequence[Character[Any]]) -> Text:
    return names_of(made) if len(made) <= _NAMED_ONE_BY_ONE else groups.grouped_names(made)
