"""A thing with its origin, and the stash's documents."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from bot.phrases import Text, phrase
from bot.table.documents import Described, Person
from bot.ui.formatting import with_detail


class Thing(Protocol):
    """A game's frozen dataclass. Its other fields say what it does to a roll."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def name(self) -> str: ...
    @property
    def uses(self) -> int | None: ...


T = TypeVar("T", bound=Thing)


@dataclass(frozen=True)
class Share:
    """How many of a counted thing one person has given."""

    giver: Person | None  # None for what its holder recorded, or took from the stash.
    count: int
    source: str = ""  # Where it was given, for a thing that travels.
    from_stash: bool = False


def summed(shares: Iterable[Share]) -> tuple[Share, ...]:
    totals = Counter[Share]()
    for share in shares:
        totals[replace(share, count=0)] += share.count
    return tuple(replace(share, count=count) for share, count in totals.items() if count > 0)


def who_gave(shares: Iterable[Share]) -> Text:
    def told(share: Share) -> Text:
        if share.giver:
            given = phrase("things-share-given", count=share.count, who=share.giver.name or phrase("someone"))
        else:
            given = phrase(
                "things-share-stash" if share.from_stash else "things-share-own", count=share.count
            )
        return with_detail(given, share.source)

    return phrase("things-received", shares=tuple(map(told, shares)))


@dataclass(frozen=True)
class Lot(Generic[T]):
    """A thing, and where it came from."""

    thing: T
    granted_by: Person | None = None  # None if a player recorded any of it for themselves.
    shares: tuple[Share, ...] = ()
    source: str = ""  # Where it was first gained.

    def counting(self, uses: int) -> Self:
        return replace(self, thing=replace(self.thing, uses=uses))


@dataclass(frozen=True)
class Stashed(Lot[T], Described):
    """One thing in the stash. Each game stores a subclass, which gives `thing` its type."""

    common_holder = phrase("things-stash")
