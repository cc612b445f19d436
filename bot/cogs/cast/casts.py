"""A person's casts, one for each game: what they hold, and how they are stored and written.

They are stored under the person, and never enter history.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Generic, Literal

from bot import limits
from bot.errors import Refusal
from bot.phrases import Text
from bot.reading import names
from bot.reading.text import HAN
from bot.reading.vocabulary import any_of
from bot.storage.documents import Record, document
from bot.table.context import Context
from bot.table.documents import S
from bot.table.read_context import ReadContext
from bot.ui.cards import File, fingerprint

SubjectKind = Literal["encounter", "npc", "handout"]

_TYPO = 0.75  # How alike two spellings of one name are, at the least.
_REMARK = re.compile(r"(?<=\S)(?: ?[(（\[【][^()（）\[\]【】]*[)）\]】]| [-–—] .*)")
_SEVERAL_WORDS = re.compile(rf" |[{HAN}]{{4}}|{any_of('cast-words-in-phrases')}")


@dataclass(frozen=True)
class Subject:
    """What a picture is of."""

    kind: SubjectKind
    name: str


@dataclass(frozen=True)
class Role:
    """One NPC, or several alike."""

    line: str  # As the GM typed it, which is how they get it back.
    name: str
    stats: str  # For their game to read. Someone who only talks has none.
    count: int = 1
    ally: bool = False
    note: str = ""
    picture: int = 0
    below_prop: bool = False  # With no blank line between, it may be more of that handout or table.

    @property
    def key(self) -> str:
        return fingerprint(self.name)

    @property
    def public_name(self) -> str:
        """The table hears of Tom, and not of `Tom (infected)`."""
        return _REMARK.sub("", self.name)

    @property
    def may_be_text(self) -> bool:
        """Nothing tells `old man Jenkins` from `poisoned wine`, unless it has a count, a side or a face."""
        if self.count > 1 or self.ally or self.picture:
            return False
        # Above `Rat: 2`, such a line reads as the name of an NPC with that one trait.
        is_bare = not self.stats or re.fullmatch(r"[^,:：]+[:：] ?\d+", self.stats)
        return self.below_prop or bool(is_bare and _SEVERAL_WORDS.search(self.public_name))


@dataclass(frozen=True)
class Handout:
    line: str
    name: str
    text: str = ""
    note: str = ""
    picture: int = 0

    @property
    def key(self) -> str:
        """For a button, which then cannot show words that its presser has not seen."""
        return fingerprint(self.line)


@dataclass(frozen=True)
class RandomTable:
    line: str
    name: str
    entries: tuple[str, ...]
    note: str = ""

    @property
    def key(self) -> str:
        return fingerprint(self.line)


Part = Role | Handout | RandomTable


@dataclass(frozen=True)
class Encounter:
    title: str
    note: str = ""
    roles: tuple[Role, ...] = ()
    handouts: tuple[Handout, ...] = ()
    tables: tuple[RandomTable, ...] = ()
    picture: int = 0

    @property
    def parts(self) -> tuple[Part, ...]:
        """As they are written. Whatever was in doubt for its place keeps that place."""
        above = (role for role in self.roles if not role.below_prop)
        return (*above, *self.handouts, *self.tables, *(role for role in self.roles if role.below_prop))

    @property
    def fighters(self) -> list[Role]:
        return [role for role in self.roles if role.stats]

    @property
    def talkers(self) -> list[Role]:
        return [role for role in self.roles if not role.stats]

    @property
    def pictures(self) -> dict[Subject, int]:
        """All in it that can have a picture, each with that picture's id, or 0."""
        return {
            Subject("encounter", self.title): self.picture,
            **{Subject("npc", role.name): role.picture for role in self.roles},
            **{Subject("handout", handout.name): handout.picture for handout in self.handouts},
        }

    def with_pictures(self, pictures: Mapping[Subject, int]) -> Encounter:
        """Whatever is not among them keeps its own."""
        folded = {
            (each.kind, names.fold(each.name)): id for each, id in (self.pictures | {**pictures}).items()
        }

        def picture(kind: SubjectKind, name: str) -> int:
            return folded[kind, names.fold(name)]

        return replace(
            self,
            picture=picture("encounter", self.title),
            roles=tuple(replace(each, picture=picture("npc", each.name)) for each in self.roles),
            handouts=tuple(replace(each, picture=picture("handout", each.name)) for each in self.handouts),
        )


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
    for part, below in zip_longest(encounter.parts, encounter.parts[1:]):
        yield part.line
        yield from _quoted(part.note)
        if _would_join(part, below):
            yield ">"  # An empty note keeps them apart.


def _would_join(part: Part, below: Part | None) -> bool:
    """Directly below a bare `Cook`, `Rat: 2` would be the cook's stats. `Rat: Bite 2` would not."""
    if not (isinstance(part, Role) and isinstance(below, Role)):
        return False
    return bool(below.stats) and not (part.stats or part.note or re.search(r"[:：] *[^\W\d_]", below.line))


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


async def pressed(ctx: Context) -> Record[Prepared]:
    for record in await of_caller(ctx):
        if record.id == ctx.press.record_id:
            return record
    raise Refusal("cast-gone")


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
    rewritten = dict(zip(titles, encounters, strict=True))
    pictures = _pictures_to_pass_on(by_title, rewritten)
    for title, typed in rewritten.items():
        encounter = typed.with_pictures(pictures)
        if record := by_title.get(title):
            old = record.value.encounter
            own = old.pictures | {Subject("encounter", typed.title): old.picture}  # Even if renamed.
            own.update(_pictures_of_the_renamed(old, encounter))
            record.value = replace(record.value, encounter=encounter.with_pictures(own))
        else:
            by_title[title] = ctx.tx.add(Prepared(game, encounter), scope=ctx.caller.id, owner=ctx.caller.id)
    require_room([record.value.encounter for record in by_title.values()])


def _pictures_to_pass_on(
    by_title: Mapping[str, Record[Prepared]], rewritten: Mapping[str, Encounter]
) -> dict[Subject, int]:
    """The text holds no pictures, so they follow their names. An NPC is the same person in every encounter,
    but a handout is the same one only if it has moved."""
    return {
        subject: id
        for title, record in by_title.items()
        for subject, id in record.value.encounter.pictures.items()
        if id and (subject.kind == "npc" or (title in rewritten and subject not in rewritten[title].pictures))
    }


def _pictures_of_the_renamed(old: Encounter, new: Encounter) -> Iterator[tuple[Subject, int]]:
    """Under their new names, where only one of those that came can be the one that went."""
    went, came = _only_in(old, new), _only_in(new, old)
    for before in (each for each in went if each.picture):
        match [after for after in came if not after.picture and _is_renamed(before, after)]:
            case [after]:
                yield Subject("npc" if isinstance(after, Role) else "handout", after.name), before.picture


def _only_in(encounter: Encounter, other: Encounter) -> list[Role | Handout]:
    others = {(type(each), names.fold(each.name)) for each in other.parts}
    parts: tuple[Role | Handout, ...] = (*encounter.roles, *encounter.handouts)
    return [each for each in parts if (type(each), names.fold(each.name)) not in others]


def _is_renamed(before: Role | Handout, after: Role | Handout) -> bool:
    """The same words of its own, or the same stats and much the same name. Stats alone are often alike."""
    if isinstance(before, Handout) and isinstance(after, Handout):
        words, is_alike = before.text or before.note, (before.text, before.note) == (after.text, after.note)
    elif isinstance(before, Role) and isinstance(after, Role):
        words, is_alike = before.note, (before.stats, before.note) == (after.stats, after.note)
    else:
        return False
    likeness = SequenceMatcher(None, names.fold(before.name), names.fold(after.name)).ratio()
    return is_alike and bool(words or names.overlapping(before.name, [after.name]) or likeness >= _TYPO)


def subjects(records: Iterable[Record[Prepared]]) -> list[tuple[Record[Prepared], Subject]]:
    """All that can have a picture. Several encounters may have an NPC or a handout of the same name."""
    return [(record, subject) for record in records for subject in record.value.encounter.pictures]


def set_picture(record: Record[Prepared], subject: Subject, picture: int) -> None:
    record.value = replace(record.value, encounter=record.value.encounter.with_pictures({subject: picture}))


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
