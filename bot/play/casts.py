"""A person's casts, one for each game. They are stored under the person, and never enter history."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot import names
from bot.play.read_context import ReadContext
from bot.rules import cast
from bot.rules.cast import Encounter
from bot.storage.documents import Record, document
from bot.ui.cards import File


@document("encounter", undo="never")
@dataclass(frozen=True)
class Prepared:
    game: str
    encounter: Encounter
    times_seated: int = 0  # Its buttons carry this, so that a double tap seats it once.


async def of_caller(ctx: ReadContext, game: str | None = None) -> list[Record[Prepared]]:
    await ctx.tx.load_scope(ctx.caller.id)
    return [record for record in ctx.tx.all(Prepared, ctx.caller.id) if game in (None, record.value.game)]


async def save(ctx: ReadContext, game: str, encounters: Sequence[Encounter]) -> None:
    """Add them, in place of those with the same titles."""
    by_title = {names.fold(record.value.encounter.title): record for record in await of_caller(ctx, game)}
    for encounter in encounters:
        title = names.fold(encounter.title)
        if record := by_title.get(title):
            record.value = replace(record.value, encounter=encounter)
        else:
            by_title[title] = ctx.tx.add(Prepared(game, encounter), scope=ctx.caller.id, owner=ctx.caller.id)
    cast.require_room([record.value.encounter for record in by_title.values()])


def as_text(records: Sequence[Record[Prepared]]) -> str:
    return cast.write_cast(record.value.encounter for record in records)


def as_files(records: Sequence[Record[Prepared]]) -> list[File]:
    """One for each game that has any."""
    return [
        File(f"cast-{game}.txt", as_text([r for r in records if r.value.game == game]).encode())
        for game in dict.fromkeys(record.value.game for record in records)
    ]
