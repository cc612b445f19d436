"""Which of a table's chat messages were answers to the dialogue, and so are no part of its story."""

from dataclasses import dataclass

from bot.play.context import Context
from bot.storage.documents import ARCHIVE, LoadedOnDemand, document
from bot.storage.transaction import Transaction


@document("archived.answer", undo="never")
@dataclass(frozen=True)
class Answer(LoadedOnDemand):
    """It names nobody, and so outlasts `/me forget`: a private answer must not then turn up in replays."""

    message: int

    def loaded_with(self, owner: int | None) -> int:
        return ARCHIVE


def mark(ctx: Context) -> None:
    """The dialogue has taken the caller's message, or refused it."""
    if ctx.tx.campaign and ctx.caller.guild_id:
        ctx.tx.add(Answer(ctx.caller.request_id))


async def message_ids(tx: Transaction) -> set[int]:
    await tx.load_with(ARCHIVE)
    return {record.value.message for record in tx.all(Answer)}
