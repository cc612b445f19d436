"""Keeping off the board the harm that an NPC took out of the table's sight."""

from dataclasses import dataclass

from bot.storage.documents import document
from bot.table import undo
from bot.table.context import Context
from bot.table.documents import Seat
from bot.table.table import Table


@document("hidden-harm", undo="loose")
@dataclass(frozen=True)
class HiddenHarm:
    """An NPC's sheet has changed out of the table's sight, so the board goes on showing it as it was."""

    character: int
    looked_hurt: bool


def note_what_the_table_saw(ctx: Context) -> None:
    """After an action that changed an NPC. An undo has put back what the table saw, along with the sheet."""
    if ctx.entry is None or undo.is_undoing(ctx):
        return
    table, unseen = Table(ctx), bool(ctx.entry.secret or ctx.entry.event.gm_effects)
    for changed in ctx.tx.touched():
        if changed.owner is None and isinstance(changed.original, Seat) and changed.dirty:
            hidden = next((r for r in ctx.tx.all(HiddenHarm) if r.value.character == changed.id), None)
            if hidden and not unseen:
                hidden.remove()
            elif unseen and not hidden:
                ctx.tx.add(HiddenHarm(changed.id, table.game.condition(ctx, changed.original.sheet).hurt))
