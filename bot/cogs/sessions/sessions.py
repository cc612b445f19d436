"""Sessions: the evenings of a campaign, and who came to each."""

from dataclasses import dataclass
from typing import Any

from bot.storage.documents import ARCHIVE, LoadedOnDemand, Record, document
from bot.storage.transaction import Transaction
from bot.table.documents import Character, Person, S, Seat
from bot.table.events import RollEvent
from bot.table.table import Table, with_unique_names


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
    came: tuple[Attendee, ...] = ()  # Filled in as it ends. Until then, ask `who_came`.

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


async def who_came(table: Table[Any], session: Session) -> tuple[Attendee, ...]:
    """Those whose players acted, or who were in a roll. Where there are none, the whole party."""
    if session.last:
        return session.came
    history, scope = table.ctx.history, table.tx.scope
    took_part = await history.took_part(scope, session.first, RollEvent)
    await table.tx.load_ids(took_part)
    came = [seat for seat in played_here(table) if seat.id in took_part]
    people = {
        each.actor_id: each.event.actor for each in await history.first_by_each_owner(scope, session.first)
    }
    for user_id in people.keys() - {seat.owner for seat in came} - set(table.ctx.gm_ids):
        if active := table.active(user_id):  # They rolled plain dice, say, which name no character.
            came.append(active.record)
    seats = sorted(came, key=lambda seat: seat.id) or [character.record for character in table.players]
    return tuple(Attendee(seat.id, people.get(seat.owner or 0, Person(seat.owner or 0))) for seat in seats)


async def characters_of(
    table: Table[Any], session: Session, *, with_party: bool = False
) -> list[Character[Any]]:
    """Those who came, whether or not they are still seated; `with_party`, also all who are seated now."""
    came = {attendee.character for attendee in await who_came(table, session)}
    await table.tx.load_ids(came)
    seated = [each for each in table.players if with_party or each.id in came]
    left = [seat for seat in played_here(table) if seat.id in came and seat.value.place != "seated"]
    # Named after all who are seated, so that those keep the names that the table knows them by.
    named = with_unique_names([*(each.record for each in table.characters), *left])
    return seated + named[len(table.characters) :]


async def with_those_who_left(table: Table[S]) -> Table[S]:
    """The table as if nobody who came to the open session had left it, for finding them by name."""
    if (running := table.tx.one(OpenSession)) is None:
        return table
    came = await characters_of(table, running.value)
    wider = Table(table.ctx, table.game.seat)
    wider.characters = [*table.characters, *(each for each in came if table.get(each.id) is None)]
    return wider


def played_here(table: Table[Any]) -> list[Record[Seat[Any]]]:
    """Players' seats that are loaded, less those never admitted, or replaced by a sheet of the same name."""
    seats = [seat for seat in table.tx.all(Seat) if seat.owner]
    current = {(seat.owner, seat.value.sheet.name) for seat in seats if seat.value.admitted}
    return [
        seat
        for seat in seats
        if seat.value.admitted or (seat.value.removed and (seat.owner, seat.value.sheet.name) not in current)
    ]
