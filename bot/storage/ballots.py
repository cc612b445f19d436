"""Open ballots. They never enter history, and are erased when their vote ends."""

from collections.abc import Collection
from dataclasses import asdict, dataclass

from sqlalchemy import select

from bot.storage.schema import ballots
from bot.storage.transaction import Transaction


@dataclass(frozen=True, repr=False)  # No repr, so that no log or traceback can print one.
class Ballot:
    vote_id: int
    voter_id: int
    subject_id: int
    question: str
    choice: int


_COLUMNS = (ballots.c.vote_id, ballots.c.voter_id, ballots.c.subject_id, ballots.c.question, ballots.c.choice)


async def cast(tx: Transaction, ballot: Ballot) -> None:
    row = {"scope_id": tx.scope, **asdict(ballot)}
    earlier = [ballots.c[name] == value for name, value in row.items() if name != "choice"]
    await tx.connection.execute(ballots.delete().where(*earlier))
    await tx.connection.execute(ballots.insert(), row)


async def of_vote(tx: Transaction, vote_id: int) -> list[Ballot]:
    query = select(*_COLUMNS).where(ballots.c.scope_id == tx.scope, ballots.c.vote_id == vote_id)
    return [Ballot(*row) for row in await tx.connection.execute(query)]


async def of_voter(tx: Transaction, voter_id: int) -> list[Ballot]:
    return [
        Ballot(*row)
        for row in await tx.connection.execute(select(*_COLUMNS).where(ballots.c.voter_id == voter_id))
    ]


async def erase(tx: Transaction, vote_ids: Collection[int] | None = None) -> None:
    """Those of the votes given, or else all of the table's."""
    of_votes = () if vote_ids is None else (ballots.c.vote_id.in_(vote_ids),)
    await tx.connection.execute(ballots.delete().where(ballots.c.scope_id == tx.scope, *of_votes))
    tx.erased = True
