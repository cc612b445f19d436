"""A roll line for the caller's character, whichever game the table plays."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from bot import limits
from bot.cogs.fights import fights
from bot.reading import names
from bot.reading.lines import RollLine, opens_with_attack
from bot.rules.notation import is_notation
from bot.table import admission, groups, participants
from bot.table.context import Context
from bot.table.documents import Character, S
from bot.table.private_text import postable_note
from bot.table.read_context import ReadContext
from bot.table.table import JOIN, Table
from bot.ui.cards import Button, Offer


class NoRoll(Offer):
    """The words name nothing to roll, so they may be only talk."""


def roll_check(ctx: Context, text: str, *, note: str | None = None, secret: bool = False) -> bool:
    """Make the check that the line names. False if it is dice notation, or there is no table to ask."""
    if ctx.tx.campaign is None or (lines := (table := Table(ctx)).game.find(RollLines)) is None:
        return False
    character = table.active(ctx.caller.id)
    if character and (line := lines.read(ctx, character, text)):
        whole_note = postable_note(ctx, f"{line.note} {note or ''}")
        lines.roll(ctx, character, replace(line, note=whole_note, secret=secret or line.secret))
        return True
    if is_notation(text):
        return False
    if character is None:
        if waiting := admission.waiting_seat(ctx, ctx.caller.id):
            raise admission.still_waiting(ctx, waiting, NoRoll)
        raise _for_another(table) if ctx.is_gm else NoRoll("line-no-character", [JOIN])
    others = [name for name, members in groups.groups(table.characters) if members != [character]]
    if opens_with_attack(text, others):
        attack = _attack_buttons(table)
        raise NoRoll("line-is-attack-in-fight" if attack else "line-is-attack", attack, game=table.game.key)
    if ctx.is_gm and names.fold(text).startswith(tuple(map(names.fold, others))):
        raise _for_another(table)
    options = tuple(lines.subjects(ctx, character.sheet))
    raise NoRoll("line-no-subject", [], typed=limits.excerpt(text), who=character.name, options=options)


def _for_another(table: Table[Any]) -> NoRoll:
    return NoRoll("line-for-another", _attack_buttons(table), game=table.game.key)


def _attack_buttons(table: Table[Any]) -> list[Button]:
    character = table.active(table.ctx.caller.id)
    own = participants.fight_of(table.ctx, character.id) if character else None
    fight = own or participants.fight_here(table.ctx)
    return [fights.attack_button(table, fight)] if fight else []


@dataclass(frozen=True)
class RollLines(Generic[S]):
    """A check typed as one line, in /roll or in chat."""

    subjects: Callable[[ReadContext, S], Sequence[str]]  # What a line can roll, for a refusal to list.
    read: Callable[[ReadContext, Character[S], str], RollLine | None]
    roll: Callable[[Context, Character[S], RollLine], None]
