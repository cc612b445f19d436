"""Keeps a caller's own private text out of what they have the bot post, however they spell it."""

from collections.abc import Mapping

from bot import limits
from bot.errors import Refusal
from bot.reading import names
from bot.reading.resemblance import gives_away
from bot.table.context import Context
from bot.table.documents import Seat


def _of_caller(ctx: Context) -> list[str]:
    seats = (seat.value for seat in ctx.tx.owned(Seat, ctx.caller.id))
    return [text for seat in seats for text in ctx.games[seat.game].private_texts(seat.sheet)]


def is_near_private_text(ctx: Context, said: str) -> bool:
    return any(gives_away(said, text) for text in _of_caller(ctx))


def postable_note(ctx: Context, note: str | None) -> str:
    """The note, or a refusal if it is too long or too telling."""
    note = limits.note(note)
    if note and is_near_private_text(ctx, note):
        raise Refusal("note-near-private", note=note)
    return note


def names_private_text(ctx: Context, options: Mapping[str, object]) -> bool:
    """For `private_options`: whether an option holds the caller's private text, or names it by a part."""
    if not (private := [names.fold(text) for text in _of_caller(ctx)]):
        return False
    typed = (option for option in options.values() if isinstance(option, str))
    listed = [name for option in typed for name in names.split_list(option, [])]
    return any(
        is_near_private_text(ctx, name) or any(names.fold(name) in text for text in private)
        for name in listed
    )
