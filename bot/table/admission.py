"""Why a character must wait for a GM's Admit, and how its player is told."""

from typing import Any

from bot.phrases import Phrase, joined, phrase
from bot.reading import names
from bot.storage.documents import Record
from bot.table.context import Context
from bot.table.documents import Departed, Seat, Setup
from bot.ui.cards import Button, Offer


def objections(ctx: Context, seat: Record[Seat[Any]]) -> list[Phrase]:
    """With none, it may sit down without asking."""
    sheet = seat.value.sheet
    found = list(_excesses(ctx, seat))
    if _replaces_another(ctx, seat):
        found.append(phrase("replaces", who=sheet.name))
    if seat.value.removed:
        found.append(phrase("was-removed", who=sheet.name))
    elif ctx.tx.all(Setup)[0].value.approve:
        found.append(phrase("settings-approve-on"))
    return found


def namesakes(ctx: Context, owner: int | None, name: str) -> list[Record[Seat[Any]]]:
    own = ctx.tx.owned(Seat, owner)
    return [seat for seat in own if names.fold(seat.value.sheet.name) == names.fold(name)]


def waiting_seat(ctx: Context, user_id: int) -> Record[Seat[Any]] | None:
    """That player's newest."""
    waiting = [seat for seat in ctx.tx.owned(Seat, user_id) if seat.value.place == "waiting"]
    return waiting[-1] if waiting else None


def explanation(ctx: Context, seat: Record[Seat[Any]]) -> list[Phrase]:
    """The objections, and for a sheet whose numbers are all that is in the way, how to stop waiting."""
    found = objections(ctx, seat)
    return [*found, phrase("edit-to-be-seated")] if found and found == _excesses(ctx, seat) else found


def still_waiting(ctx: Context, seat: Record[Seat[Any]], kind: type[Offer] = Offer) -> Offer:
    """The refusal for a player who tries to play it."""
    edit = Button(phrase("button-edit"), "edit.open", seat.id)
    reasons = joined(*explanation(ctx, seat), by="\n")
    return kind(
        "still-waiting", [edit] if _excesses(ctx, seat) else [], who=seat.value.sheet.name, why=reasons
    )


def _excesses(ctx: Context, seat: Record[Seat[Any]]) -> list[Phrase]:
    return ctx.games[seat.value.game].excesses(ctx, seat.value.sheet)


def _replaces_another(ctx: Context, seat: Record[Seat[Any]]) -> bool:
    """Coming back as a new copy would be a way to heal."""
    name = seat.value.sheet.name
    departed = {names.fold(r.value.name) for r in ctx.tx.owned(Departed, seat.owner)}
    others = [other.value for other in namesakes(ctx, seat.owner, name) if other is not seat]
    played = any(other.admitted or other.place != "away" or other.removed for other in others)
    return played or names.fold(name) in departed
