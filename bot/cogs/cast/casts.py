"""A person's casts, one for each game: what they hold, and how they are stored and written.

They are stored under the person, and never enter history.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from bot import limits
from bot.errors import Refusal
from bot.phrases import Text
from bot.reading import names
from bot.storage.documents import Record, document
from bot.table.documents import S
from bot.table.read_context import ReadContext
from bot.ui.cards import File


@dataclass(frozen=True)
class Role:
    """One NPC, or several alike."""

    line: str  # As the GM typed it, which is how they get it back.
    name: str
    stats: str  # For their game to read.
    count: int = 1
    ally: bool = False
    note: str = ""


@dataclass(frozen=True)
class Encounter:
    title: str
    note: str = ""
    roles: tuple[Role, ...] = ()

    @property
    def size(self) -> int:
        return sum(role.count for role in self.roles)


def require_room(cast: Sequence[Encounter]) -> None:
    """A cast stays small enough for its export to be read back."""
    limits.at_most("encounters", len(cast), limits.ENCOUNTERS)
    if len(write_cast(cast).encode()) > limits.FILE_BYTES:
        raise Refusal("cast-too-big", limit=limits.FILE_BYTES // 1024)


def write_cast(cast: Iterable[Encounter]) -> str:
    return "\n\n".join("\n".join(_lines(encounter)) for encounter in cast)


def _lines(encounter: Encounter) -> Iterator[str]:
    yield f"# {encounter.title}"
    yield from _quoted(encounter.note)
    for role in encounter.roles:
        yield role.line
        yield from _quoted(role.note)


def _quoted(note: str) -> list[str]:
    return [f"> {line}" for line in note.splitlines()]


@document("encounter", undo="never")
@dataclass(frozen=True)
class Prepared:
    game: str
    encounter: Encounter
    times_seated: int = 0  # Its buttons carry this, so that a double tap seats it once.


async def of_caller(ctx: ReadContext, game: str | None = None) -> list[Record[Prepared]]:
    await ctx.tx.load_scope(ctx.caller.id)
    return [record for record in ctx.tx.all(Prepared, ctx.caller.id) if game in (None, record.value.game)]


async def save(
    ctx: ReadContext, game: str, encounters: Sequence[Encounter], edited: Record[Prepared] | None = None
) -> None:
    """Add them, in place of those with the same titles. If `edited` is not among them, the first is it."""
    by_title = {names.fold(record.value.encounter.title): record for record in await of_caller(ctx, game)}
    titles = [names.fold(encounter.title) for encounter in encounters]
    if edited and (old_title := names.fold(edited.value.encounter.title)) not in titles:
        if titles[0] in by_title:
            raise Refusal("cast-title-taken", title=encounters[0].title)
        by_title[titles[0]] = by_title.pop(old_title)
    for title, encounter in zip(titles, encounters, strict=True):
        if record := by_title.get(title):
            record.value = replace(record.value, encounter=encounter)
        else:
            by_title[title] = ctx.tx.add(Prepared(game, encounter), scope=ctx.caller.id, owner=ctx.caller.id)
    require_room([record.value.encounter for record in by_title.values()])


def as_text(records: Sequence[Record[Prepared]]) -> str:
    return write_cast(record.value.encounter for record in records)


def as_files(records: Sequence[Record[Prepared]]) -> list[File]:
    """One for each game that has any."""
    return [
        File(f"cast-{game}.txt", as_text([r for r in records if r.value.game == game]).encode())
        for game in dict.fromkeys(record.value.game for record in records)
    ]


@dataclass(frozen=True)
class NpcLines(Generic[S]):
    """How a game reads the NPCs of a cast."""

    read: Callable[[str, str], S]  # From a name and its stats.
    notes: Callable[[Sequence[tuple[str, str]]], Sequence[Text]] = lambda npcs: ()  # What a GM should check.
