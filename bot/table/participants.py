"""Fights as stored, and which is meant: the one where the caller is, or the one that a character is in."""

from dataclasses import dataclass
from typing import Any, ClassVar

from bot.storage.documents import Record, document
from bot.table.documents import OfCharacter
from bot.table.read_context import ReadContext


def _without_whole_table(fight: dict[str, Any]) -> dict[str, Any]:
    """The revision "fight_participants" has listed everyone for whom that flag stood."""
    return {field: value for field, value in fight.items() if field != "whole_table"}


@dataclass(frozen=True, kw_only=True)
class Fight:
    """Each game stores a subclass."""

    UPGRADES: ClassVar = (_without_whole_table,)

    round: int = 1
    thread: int = 0  # The thread that has it to itself. Without one, it is the whole channel's.

    @property
    def board_key(self) -> str:
        return f"board {self.thread}" if self.thread else "board"


@document("participant")
@dataclass(frozen=True)
class Participant(OfCharacter):
    """Each is its own document, so that two who join a fight never block each other's undo."""

    character: int
    fight: int
    by_attack: bool = False  # An attack drew them in, and nobody chose them for it.


@document("acted", undo="loose")
@dataclass(frozen=True)
class Acted(OfCharacter):
    """One action in a fight. Each is its own document, so that turns never block each other's undo."""

    character: int
    round: int
    fight: int = 0
    out_of_turn: bool = False


def thread_of(ctx: ReadContext) -> int:
    """The thread of the campaign's channel that the caller is in, or 0."""
    campaign, caller = ctx.tx.campaign, ctx.caller
    return caller.channel_id if campaign and campaign.channel_id == caller.parent_id else 0


def own_fight(ctx: ReadContext, thread: int) -> Record[Fight] | None:
    return next((fight for fight in ctx.tx.all(Fight) if fight.value.thread == thread), None)


def own_fight_here(ctx: ReadContext) -> Record[Fight] | None:
    """That of the very thread or channel that the caller is in."""
    return own_fight(ctx, thread_of(ctx))


def fight_here(ctx: ReadContext) -> Record[Fight] | None:
    """A thread without a fight of its own uses its parent's."""
    return own_fight_here(ctx) or own_fight(ctx, 0)


def fight_of(ctx: ReadContext, character_id: int) -> Record[Fight] | None:
    return fights_by_character(ctx).get(character_id)


def fights_by_character(ctx: ReadContext) -> dict[int, Record[Fight]]:
    """Of those who are in one."""
    fights = {fight.id: fight for fight in ctx.tx.all(Fight)}
    listed = [record.value for record in ctx.tx.all(Participant)]
    return {each.character: fights[each.fight] for each in listed if each.fight in fights}


def has_just_closed(ctx: ReadContext) -> bool:
    """Whether the present action has closed a fight."""
    return any(isinstance(each.original, Fight) and not each.exists for each in ctx.tx.touched())
