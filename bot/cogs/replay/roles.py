"""A replay's characters, with their sheets and items as they were at its end.

They are today's documents, taken back through the images that history keeps of each later change.
"""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any

from bot.cogs.replay.made_private import MadePrivate
from bot.cogs.replay.story import CastMember
from bot.cogs.sessions import sessions
from bot.cogs.sessions.sessions import Session
from bot.errors import Refusal
from bot.framework.jobs import Job
from bot.storage.history import Change
from bot.storage.transaction import Transaction
from bot.table.documents import Active, Character, Person, Seat
from bot.table.game import Game
from bot.table.once_public import Blanking, Withheld
from bot.table.read_context import Caller, ReadContext
from bot.table.table import with_unique_names


@dataclass(frozen=True)
class Role:
    """A player's character."""

    id: int
    player_id: int
    member: CastMember
    came: bool


@dataclass(frozen=True)
class Casting:
    """Whose sheets a replay shows, and as of when."""

    campaign_id: int
    game: Game[Any]
    asker: Caller
    last: int
    session: Session | None  # With none, all who have played at the table came.
    came: Collection[int] = ()


async def roles_of(job: Job, casting: Casting) -> tuple[list[Role], Blanking]:
    """Of each player's, the one that they played comes first. Their sheets still need that blanking."""

    async def load(tx: Transaction) -> tuple[Transaction, set[int]]:
        if tx.campaign is None:
            raise Refusal("campaign-gone")
        await tx.load_whole_table()
        for link in _links(tx):
            await tx.load_linked(link)
        # Only the seats that still exist, so that history brings back nobody who is erased or deleted.
        seats = {seat.id for seat in tx.all(Seat) if seat.owner}
        if casting.session:
            seats -= await sessions.dead_before(tx, casting.game, casting.session)
        return tx, seats

    tx, seats = await job.read(casting.campaign_id, load)
    first_changes: dict[tuple[int, int], Change] = {}
    made_private: dict[int, MadePrivate] = {}
    async for change in _changes_after(job, tx, casting.last):
        first_changes.setdefault((change.scope, change.id), change)
        if change.scope == tx.scope and change.id in seats:
            if change.id not in made_private:
                made_private[change.id] = MadePrivate(casting.game, change)
            made_private[change.id].follow(change)
    withheld = [each.value for each in tx.all(Withheld)] + [each.withheld() for each in made_private.values()]
    roles = await asyncio.to_thread(_roles_before, first_changes.values(), tx, seats, casting)
    return roles, Blanking(withheld)


def _links(tx: Transaction) -> set[int]:
    return {seat.link for seat in tx.all(Seat) if seat.link}


async def _changes_after(job: Job, tx: Transaction, last: int) -> AsyncIterator[Change]:
    """To the table's documents, and to what its characters carry, wherever that was changed."""
    links, scopes = _links(tx), {tx.scope, *(seat.scope for seat in tx.loaded(Seat))}
    async for entry in job.history(scopes, first_id=last + 1, changes=True):
        for change in entry.changes:
            if change.scope == tx.scope or (change.link in links and change.scope == change.owner):
                yield change


def _roles_before(
    changes: Iterable[Change], tx: Transaction, seats: set[int], casting: Casting
) -> list[Role]:
    """It turns `tx` back in memory. That transaction has ended, so nothing is saved."""
    faces = {seat.id: seat.value.portrait for seat in tx.all(Seat)}  # One that was replaced is not kept.
    for change in changes:
        if (before := change.values()[0]) is None:
            tx.record_of(change).remove()
        else:
            tx.record_of(change).value = before

    played = [seat for seat in sessions.played_here(tx) if seat.id in seats]
    came = set(casting.came) if casting.session else seats
    seated = [seat for seat in tx.all(Seat) if seat.value.place == "seated"]
    left = [seat for seat in played if seat.id in came and seat.value.place != "seated"]
    characters = [each for each in with_unique_names([*seated, *left]) if each.id in seats]
    active = {each.value.character for each in tx.all(Active)}
    # Its owner sees more of a sheet than the table does, and a replay is the same whoever asks.
    onlooker = ReadContext(tx, replace(casting.asker, person=Person()))

    def precedence(each: Character[Any]) -> tuple[bool, bool, bool, int]:
        return each.id in came, each.record in seated, each.id in active, each.id

    def role_of(each: Character[Any]) -> Role:
        sheet = casting.game.lines_of(onlooker, each)
        member = CastMember(each.name, sheet=sheet, face=faces[each.id])
        return Role(each.id, each.owner or 0, member, each.id in came)

    return [role_of(each) for each in sorted(characters, key=precedence, reverse=True)]
