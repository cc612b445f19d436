"""Sessions: the evenings of a campaign, and who came to each."""

from dataclasses import dataclass

from bot.play.documents import Person
from bot.storage.documents import ARCHIVE, LoadedOnDemand, document
from bot.storage.transaction import Transaction


@dataclass(frozen=True)
class Attendee:
    character: int  # Its seat, which may since have been deleted.
    player: Person


@dataclass(frozen=True, kw_only=True)
class Session:
    number: int
    title: str = ""
    first: int  # The snowflake of the request that started it.
    last: int = 0  # And of the one that ended it, once it has ended.
    recap: str = ""
    came: tuple[Attendee, ...] = ()  # Filled in as it ends. Until then, ask `attendance.who_came`.

    @property
    def id(self) -> int:
        return self.first


@document("session")
@dataclass(frozen=True, kw_only=True)
class OpenSession(Session):
    """A table has one at most."""


@document("archived.session")
@dataclass(frozen=True, kw_only=True)
class PastSession(Session, LoadedOnDemand):
    def loaded_with(self, owner: int | None) -> int:
        return ARCHIVE


async def all_of(tx: Transaction) -> list[Session]:
    """The campaign's sessions, oldest first, with the one that is still open."""
    await tx.load_with(ARCHIVE)
    return sorted((record.value for record in tx.all(Session)), key=lambda session: session.number)
