"""A roll line for the caller's character, whichever game the table plays."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from bot import limits
from bot.cogs.fights import fights
from bot.errors import Refusal
from bot.phrases import Phrase, Text
from bot.reading import names
from bot.reading.lines import Lexicon, Line, opens_with_attack, read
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


class Unclear(Refusal):
    """A question whose every answer is a line. `perform` raises it before it changes or rolls anything."""

    def __init__(self, question: Phrase, options: Sequence[tuple[Text, Line]]) -> None:
        super().__init__(question.key, **question.args)
        self.options = tuple(options)


async def perform_line(ctx: Context, text: str, *, note: str | None = None, secret: bool = False) -> bool:
    """Make the check that the line names. False if it is dice notation, or there is no table to ask."""
    if ctx.tx.campaign is None or (lines := (table := Table(ctx)).game.find(RollLines)) is None:
        return False
    character = table.active(ctx.caller.id)
    if character and (line := _read(lines.lexicon(ctx, character), text)):
        whole_note = postable_note(ctx, f"{line.note} {note or ''}")
        await lines.perform(ctx, [character], replace(line, note=whole_note, secret=secret or line.secret))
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
    options = _subjects(lines.lexicon(ctx, character))
    raise NoRoll("line-no-subject", [], typed=limits.excerpt(text), who=character.name, options=options)


def _read(lexicon: Lexicon, text: str) -> Line | None:
    pushes = "push" in lexicon.rule_words
    return read(text, lexicon.subjects, lexicon.assets, like_dice=is_notation(text), pushes=pushes)


def _subjects(lexicon: Lexicon) -> tuple[str, ...]:
    """The first spelling of each."""
    spellings: dict[str, str] = {}
    for name in lexicon.subjects:
        if not name.whole_only:
            spellings.setdefault(name.key, name.spelling)
    return tuple(spellings.values())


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

    lexicon: Callable[[ReadContext, Character[S]], Lexicon]  # A refusal lists each subject's first spelling.
    perform: Callable[[Context, Sequence[Character[S]], Line], Awaitable[None]]  # For one, or a GM's group.
