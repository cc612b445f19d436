"""Fights as stored, and which is meant: the one where the caller is, or the one that a character is in."""

from dataclasses import dataclass

from bot.storage.documents import Record, document
from bot.table.documents import OfCharacter
from bot.table.read_context import ReadContext


@dataclass(frozen=True, kw_only=True)
class Fight:
    """Each game stores a subclass."""

    round: int = 1
    thread: int = 0  # The thread that has it to itself. Without one, it is the whole channel's.
    whole_table: bool = True  # Release 0.1.0 listed no participants: everyone seated was in its fights.

    @property
    def board_key(self) -> str:
        return f"board {self.thread}" if self.thread else "board"


@document("participant")
@dataclass(frozen=True)
class Participant(OfCharacter):
    """Each is its own document, so that two who join a fight never block each other's undo."""

    character: int
    fight: int


@document("acted", undo="loose")
@dataclass(frozen=True)
class Acted(OfCharacter):
    """One action in a fight. Each is its own document, so that turns never block each other's undo."""

    character: int
    round: int
    fight: int = 0  # Release 0.1.0 had one fight, and did not name it.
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
    return fights_by_character(ctx).get(character_id) or _fight_of_the_rest(ctx)


def fights_by_character(ctx: ReadContext) -> dict[int, Record[Fight]]:
    """Of those who are listed in one."""
    listed = (record.value for record in ctx.tx.all(Participant))
    return {each.character: fight for each in listed if (fight := ctx.tx.get(Fight, each.fight))}


def _fight_of_the_rest(ctx: ReadContext) -> Record[Fight] | None:
    return next((fight for fight in ctx.tx.all(Fight) if fight.value.whole_table), None)
