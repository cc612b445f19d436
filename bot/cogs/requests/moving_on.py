"""Once play has moved on from a request, only its Roll button answers it."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.cogs.requests.documents import RequestedRoll
from bot.storage.documents import LoadedOnDemand, Record, document
from bot.table.context import Context
from bot.table.events import RollEvent
from bot.table.participants import Fight

_SESSION = "session"  # The stored kind of an open one. Its class is in a feature above this.
_KEPT = 3  # For each part, so that it stays moved on when an earlier cause is undone out of order.


@document("request.moved-on", undo="loose")
@dataclass(frozen=True)
class MovedOn(LoadedOnDemand):
    """One action that left a part of a request behind. It is apart from the part, so it blocks no undo."""

    part: int

    def loaded_with(self, owner: int | None) -> int:
        return self.part


def has_moved_on(ctx: Context, part_id: int) -> bool:
    return bool(_causes(ctx, part_id))


def note_action(ctx: Context) -> None:
    """After any action: a roll moves on whoever made it, and a fight or a session moves everyone on."""
    if ctx.entry is None or not (parts := ctx.tx.all(RequestedRoll)):
        return
    if any(map(_began_or_ended, ctx.tx.touched())):
        move_on(ctx, {part.value.character for part in parts})
    elif isinstance(roll := ctx.entry.event, RollEvent):
        move_on(ctx, {roll.roller, *(verdict.character for verdict in roll.verdicts())})


def move_on(ctx: Context, characters: Collection[int]) -> None:
    """An undo or a correction is no new play, and an answer to one request leaves the later ones ahead."""
    if ctx.entry is None or ctx.entry.state == "note" or ctx.entry.replaces:
        return
    removed = (each.original for each in ctx.tx.touched() if not each.exists)
    answered = [each.request for each in removed if isinstance(each, RequestedRoll)]
    for part in ctx.tx.all(RequestedRoll):
        if part.value.character in characters and all(part.value.request < each for each in answered):
            causes = _causes(ctx, part.id)
            if len(causes) < _KEPT and all(each.stored for each in causes):
                ctx.tx.add(MovedOn(part.id))


def _causes(ctx: Context, part_id: int) -> list[Record[MovedOn]]:
    return [each for each in ctx.tx.all(MovedOn) if each.value.part == part_id]


def _began_or_ended(record: Record[object]) -> bool:
    is_scene = issubclass(record.kind.type, Fight) or record.kind.name == _SESSION
    return is_scene and record.exists != bool(record.stored)
