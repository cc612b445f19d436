"""Who votes on whom, their private ballots, and the count.

It is all worked out afresh each time, since people leave while a vote is open.
"""

from dataclasses import dataclass

from bot.cogs.eotw import _labels
from bot.cogs.eotw.documents import EotwCharacter, EotwTable, Progress, Vote, VotedOn, table_of
from bot.cogs.eotw.sheets import _card
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.phrases import Text, joined, phrase
from bot.rules.eotw import growth
from bot.rules.eotw.sheet import CATEGORIES, Category
from bot.storage import ballots
from bot.storage.ballots import Ballot
from bot.storage.documents import Record
from bot.table.context import Context
from bot.ui.cards import Button, Card
from bot.ui.formatting import small


class Ballots(Cog):
    @press("eotw.ballot", reads=True)
    async def open_ballot(self, ctx: Context) -> None:
        """Show the voter's ballot for one candidate."""
        table, vote, candidates = _pressed_by_voter(ctx)
        if ctx.press.arg == "done":
            ctx.reply_private(_cast_card(vote))
            return
        mine = await _own_ballots(ctx, vote)
        named = next((each for each in candidates if str(each.id) == ctx.press.arg), None)
        shown = named or next((each for each in candidates if not _complete(mine, each)), candidates[0])
        ctx.reply_private(_ballot_card(table, vote, shown, mine))

    @press("eotw.ballot.mark")
    async def mark(self, ctx: Context) -> None:
        """Cast or change one category's ballot."""
        table, vote, candidates = _pressed_by_voter(ctx)
        subject, question, choice = ctx.press.arg.split()
        category = next(category for category in CATEGORIES if category == question)
        candidate = next((each for each in candidates if str(each.id) == subject), None)
        if candidate is None or int(choice) not in growth.ballot_options(candidate.sheet, category):
            raise Refusal("eotw-ballot-stale")
        mine = await _own_ballots(ctx, vote)
        was_complete = _complete(mine, candidate)
        await ballots.cast(ctx.tx, Ballot(vote.id, ctx.caller.id, candidate.id, category, int(choice)))
        mine[candidate.id, category] = int(choice)
        finished = tuple(each.id for each in candidates if _complete(mine, each))
        progress = Progress(vote.id, finished, warned=warning(table, vote) is not None)
        if earlier := progress_of(table, vote, ctx.caller.id):
            earlier.value = progress
        else:
            ctx.tx.add(progress, owner=ctx.caller.id)
        unfinished = [each for each in candidates if not _complete(mine, each)]
        if was_complete or candidate in unfinished:
            ctx.reply_private(_ballot_card(table, vote, candidate, mine))
        else:
            ctx.reply_private(
                _ballot_card(table, vote, unfinished[0], mine) if unfinished else _cast_card(vote)
            )


def _pressed_by_voter(ctx: Context) -> tuple[EotwTable, Record[Vote], list[EotwCharacter]]:
    table = table_of(ctx)
    if (vote := ctx.tx.get(Vote, ctx.press.record_id)) is None:
        raise Refusal("eotw-vote-closed")
    if ctx.caller.id not in voters_of(table, vote):
        raise Refusal("eotw-not-a-voter")
    if not (candidates := to_judge(table, vote, ctx.caller.id)):
        raise Refusal("eotw-nobody-to-judge")
    return table, vote, candidates


Marked = dict[tuple[int, str], int]


async def _own_ballots(ctx: Context, vote: Record[Vote]) -> Marked:
    cast = await ballots.of_vote(ctx.tx, vote.id)
    return {(each.subject_id, each.question): each.choice for each in cast if each.voter_id == ctx.caller.id}


def _complete(mine: Marked, candidate: EotwCharacter) -> bool:
    return all((candidate.id, category) in mine for category in CATEGORIES)


def _ballot_card(table: EotwTable, vote: Record[Vote], candidate: EotwCharacter, mine: Marked) -> Card:
    lines, rows = [warning(table, vote)], []
    for category in CATEGORIES:
        lines.append(_card.values_line(candidate.sheet, category))
        row = []
        for by in growth.ballot_options(candidate.sheet, category):
            chosen = mine.get((candidate.id, category)) == by
            label = joined("✓" if chosen else None, _labels.vote_label(category, by), by=" ")
            row.append(
                Button(
                    label,
                    "eotw.ballot.mark",
                    vote.id,
                    f"{candidate.id} {category} {by}",
                    "primary" if chosen else "plain",
                )
            )
        rows.append(row)
    candidates = to_judge(table, vote, table.ctx.caller.id)
    position = candidates.index(candidate)
    neighbors = [(key, position + step) for key, step in (("button-back", -1), ("button-next", 1))]
    moves = [
        Button(phrase(key), "eotw.ballot", vote.id, candidates[to].id)
        for key, to in neighbors
        if 0 <= to < len(candidates)
    ]
    if all(_complete(mine, each) for each in candidates):
        moves.append(Button(phrase("button-done"), "eotw.ballot", vote.id, "done", "success"))
    return Card(
        joined(candidate.name, f"{position + 1}/{len(candidates)}"),
        [*lines, phrase("eotw-ballot-costs"), small(phrase("eotw-ballot-help"))],
        [*rows, moves],
    )


def _cast_card(vote: Record[Vote]) -> Card:
    """It shows no choice, since it stays on the voter's screen."""
    return Card(
        lines=[phrase("eotw-ballot-cast")], choices=[Button(phrase("button-change"), "eotw.ballot", vote.id)]
    )


def voted_on(table: EotwTable) -> set[int]:
    return {record.value.character for record in table.tx.all(VotedOn)}


def candidates_of(table: EotwTable, vote: Record[Vote]) -> list[EotwCharacter]:
    declined = voted_on(table)
    return table.among(id for id in vote.value.candidates if id not in declined)


def voters_of(table: EotwTable, vote: Record[Vote]) -> list[int]:
    return list(
        dict.fromkeys(character.owner for character in table.among(vote.value.voters) if character.owner)
    )


def to_judge(table: EotwTable, vote: Record[Vote], voter: int) -> list[EotwCharacter]:
    return [candidate for candidate in candidates_of(table, vote) if candidate.owner != voter]


def progress_of(table: EotwTable, vote: Record[Vote], voter: int) -> Record[Progress] | None:
    return next((r for r in table.tx.all(Progress) if (r.owner, r.value.vote) == (voter, vote.id)), None)


def has_finished(table: EotwTable, vote: Record[Vote], voter: int) -> bool:
    progress = progress_of(table, vote, voter)
    return all(progress and each.id in progress.value.finished for each in to_judge(table, vote, voter))


def warning(table: EotwTable, vote: Record[Vote]) -> Text | None:
    return phrase("eotw-vote-few") if growth.may_reveal_votes(len(voters_of(table, vote))) else None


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
