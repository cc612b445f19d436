"""What a cast holds, how much of it, and how it is written."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from bot.errors import Refusal
from bot.rules import limits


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
