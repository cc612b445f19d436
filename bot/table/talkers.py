"""People whom the table has met, but who have no sheet: they only talk."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot import limits
from bot.errors import Refusal
from bot.reading.names import fold
from bot.storage.documents import document
from bot.table.read_context import ReadContext


@document("talkers", undo="never")
@dataclass(frozen=True)
class Talkers:
    names: tuple[str, ...]  # The latest first.


def talkers(ctx: ReadContext) -> list[str]:
    return [name for record in ctx.tx.all(Talkers) for name in record.value.names]


def note_talkers(ctx: ReadContext, met: Sequence[str]) -> None:
    """Only names that the table has been told."""
    if not set(met) <= set(known := talkers(ctx)):
        ctx.tx.put(Talkers(tuple(dict.fromkeys([*met, *known]))[: limits.SEATS]))


def refuse_talker(ctx: ReadContext, typed: str, seated: Iterable[str]) -> None:
    """If that is who is meant. A whole name comes before a part of one, and then someone with a sheet."""
    meant = fold(typed)
    if not (meant and (fitting := [name for name in talkers(ctx) if meant in fold(name)])):
        return
    talker = min(fitting, key=len)
    rivals = [fold(name) for name in seated if meant in fold(name)]
    if fold(talker) == meant:
        rivals = [name for name in rivals if meant in (name, name.rstrip("#0123456789"))]
    if not rivals:
        raise Refusal("only-talks", who=talker)
