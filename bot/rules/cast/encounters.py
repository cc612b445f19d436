"""What a cast holds, how much of it, and how it is written."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.errors import Refusal
from bot.rules import limits

Words = Mapping[str, str]  # One language's `colon`, and its mark for an `ally`.


@dataclass(frozen=True)
class Role:
    """One NPC, or several alike."""

    name: str
    stats: str  # In the GM's own words, which their game reads.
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


def require_room(cast: Sequence[Encounter], words: Words) -> None:
    """A cast stays small enough for its export to be read back."""
    limits.at_most("encounters", len(cast), limits.ENCOUNTERS)
    if len(write_cast(cast, words).encode()) > limits.FILE_BYTES:
        raise Refusal("cast-too-big", limit=limits.FILE_BYTES // 1024)


def write_cast(cast: Iterable[Encounter], words: Words) -> str:
    return "\n\n".join("\n".join(_lines(encounter, words)) for encounter in cast)


def _lines(encounter: Encounter, words: Words) -> Iterator[str]:
    yield f"# {encounter.title}"
    yield from _quoted(encounter.note)
    for role in encounter.roles:
        count = f" ×{role.count}" if role.count > 1 else ""
        yield f"{role.name}{count}{words['ally'] if role.ally else ''}{words['colon']}{role.stats}"
        yield from _quoted(role.note)


def _quoted(note: str) -> list[str]:
    return [f"> {line}" for line in note.splitlines()]
