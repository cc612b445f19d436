"""A roll line for the caller's character, whichever game the table plays."""

from dataclasses import replace

from bot import names
from bot.play import admission
from bot.play.context import Context
from bot.play.table import JOIN, Table
from bot.rules import limits
from bot.rules.roll_lines import is_notation
from bot.ui.cards import Offer


class NoRoll(Offer):
    """The words name nothing to roll, so they may be only talk."""


def roll_check(ctx: Context, text: str, *, note: str | None = None, secret: bool = False) -> bool:
    """Make the check that the line names. False if it is dice notation, or there is no table to ask."""
    if ctx.tx.campaign is None or (lines := (table := Table(ctx)).game.roll_lines) is None:
        return False
    character = table.active(ctx.caller.id)
    if character and (line := lines.read(ctx, character, text)):
        whole_note = limits.note(f"{line.note} {note or ''}")
        lines.roll(ctx, character, replace(line, note=whole_note, secret=secret or line.secret))
        return True
    if is_notation(text):
        return False
    if character is None:
        if waiting := admission.waiting_seat(ctx, ctx.caller.id):
            raise admission.still_waiting(ctx, waiting, NoRoll)
        raise NoRoll("line-no-character", [JOIN])
    options = tuple(lines.subjects(ctx, character.sheet))
    raise NoRoll("line-no-subject", [], typed=names.excerpt(text), who=character.name, options=options)
