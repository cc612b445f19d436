"""Counting a vote's ballots, and finding where there are too few to stay anonymous."""

from dataclasses import dataclass

from bot.cogs.eotw._documents import EotwCharacter, EotwTable, Vote
from bot.cogs.eotw.creation._voters import candidates_of, progress_of, voters_of
from bot.rules.eotw import growth
from bot.rules.eotw.sheet import CATEGORIES, Category
from bot.storage import ballots
from bot.storage.ballots import Ballot
from bot.storage.documents import Record


@dataclass(frozen=True)
class Tally:
    candidate: EotwCharacter
    outcomes: dict[Category, int]  # Of the categories that have enough ballots.
    short: dict[Category, int]  # The others, with how many ballots each needs.
    has_ballots: bool


async def tallies(table: EotwTable, vote: Record[Vote]) -> list[Tally]:
    """Without the ballots by, or on, someone who has since left or declined."""
    voters = voters_of(table, vote)
    cast = [ballot for ballot in await ballots.of_vote(table.tx, vote.id) if ballot.voter_id in voters]
    return [
        _tally(table, vote, candidate, [ballot for ballot in cast if ballot.subject_id == candidate.id])
        for candidate in candidates_of(table, vote)
    ]


def _tally(table: EotwTable, vote: Record[Vote], candidate: EotwCharacter, cast: list[Ballot]) -> Tally:
    possible = sum(voter != candidate.owner for voter in voters_of(table, vote))
    outcomes, short = {}, {}
    for category in CATEGORIES:
        own = [ballot for ballot in cast if ballot.question == category]
        progress = (progress_of(table, vote, ballot.voter_id) for ballot in own)
        all_warned = all(each and each.value.warned for each in progress)
        needed = growth.ballots_needed(possible, all_warned=all_warned)
        if own and len(own) >= needed:
            outcomes[category] = growth.outcome([ballot.choice for ballot in own], needed)
        else:
            short[category] = needed
    return Tally(candidate, outcomes, short, has_ballots=bool(cast))
