"""The creation vote. Ballots never enter history or a public card, and only outcomes are shown.

Who votes on whom is worked out afresh each time, since people leave while a vote is open.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.cogs.eotw import _labels
from bot.cogs.eotw.documents import (
    EotwCharacter,
    EotwSeat,
    EotwTable,
    Progress,
    Shift,
    Vote,
    VotedOn,
    table_of,
)
from bot.cogs.eotw.sheets import card
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, command, live, press
from bot.framework.options import Party
from bot.phrases import Text, joined, phrase
from bot.rules.eotw import editing, growth
from bot.rules.eotw.sheet import CATEGORIES, Category
from bot.storage import ballots
from bot.storage.ballots import Ballot
from bot.storage.documents import Record
from bot.table.action_log import Actor, Consequence, log_action
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.documents import Person
from bot.table.events import Action
from bot.table.table import names_of
from bot.ui.cards import Button, Card, NeedsConfirmation
from bot.ui.formatting import bold, captioned, small

Marked = dict[tuple[int, str], int]
# On the buttons of a ballot that bears no warning, since someone may leave while it is on screen.
_UNWARNED = "unwarned"


@dataclass(frozen=True)
class Tally:
    candidate: EotwCharacter
    outcomes: dict[Category, int]  # Of the categories that have enough ballots.
    short: dict[Category, int]  # The others, with how many ballots each needs.
    has_ballots: bool


class Voting(Cog):
    @command("eotw vote")
    async def open(self, ctx: Context, who: Party | None = None) -> None:
        _open(ctx, who)

    @press("eotw.vote.open")
    async def open_pressed(self, ctx: Context) -> None:
        _open(ctx, None)

    @live("eotw")
    def open_votes(self, ctx: Context) -> Iterator[Card]:
        for vote in ctx.tx.all(Vote):
            table = table_of(ctx)
            voters, done = _turnout(table, vote)
            buttons = [
                Button(phrase("button-vote"), "eotw.ballot", vote.id, style="primary"),
                Button(phrase("button-decline"), "eotw.vote.decline.ask", vote.id),
                Button(phrase("button-close-vote"), "eotw.vote.close.ask", vote.id),
            ]
            lines = [
                phrase("eotw-vote-help", who=names_of(_candidates_of(table, vote))),
                _warning(table, vote),
                phrase("eotw-vote-progress", done=done, voters=len(voters)),
            ]
            yield Card(phrase("eotw-vote-title"), lines, [buttons], "waiting", f"vote {vote.id}", voters)

    @press("eotw.vote.decline.ask", reads=True)
    async def ask_to_decline(self, ctx: Context) -> None:
        """Ask for Confirm."""
        vote, character = _pressed_by_candidate(table_of(ctx))
        question = phrase("eotw-decline-confirm", who=character.name)
        raise NeedsConfirmation(question, "eotw.vote.decline", vote.id, character.id)

    @press("eotw.vote.decline")
    async def decline(self, ctx: Context) -> None:
        """A player declines to be voted on."""
        _, character = _pressed_by_candidate(table_of(ctx))
        ctx.tx.add(VotedOn(character.id))
        declined = phrase("eotw-deed-declined", who=character.name)
        log_action(ctx, Action(text=declined, kind="setup"), [character])
        ctx.reply_private(Card(lines=[declined]))

    @press("eotw.vote.close.ask", reads=True)
    async def ask_to_close(self, ctx: Context) -> None:
        """Ask for Confirm."""
        table = table_of(ctx)
        ctx.require_gm()
        vote = table.pressed(Vote)
        counts = await _tallies(table, vote)
        if not any(tally.has_ballots for tally in counts):
            raise NeedsConfirmation(phrase("eotw-close-empty-confirm"), "eotw.vote.close", vote.id)
        voters, done = _turnout(table, vote)
        question = phrase("eotw-close-confirm", done=done, voters=len(voters))
        raise NeedsConfirmation(question, "eotw.vote.close", vote.id, details=list(_not_counted(counts)))

    @press("eotw.vote.close")
    async def close(self, ctx: Context) -> None:
        """A GM closes the vote early."""
        table = table_of(ctx)
        ctx.require_gm()
        await _close(table, table.pressed(Vote), by_gm=True)

    @after_action("eotw")
    async def close_finished_votes(self, ctx: Context) -> list[Consequence]:
        """After any action, since the last voter may leave rather than vote. And however a vote went,
        undo included, its ballots go with it."""
        tx, consequences = ctx.tx, []
        for vote in tx.all(Vote):
            table = table_of(ctx)
            if tx.erased and not await ballots.of_vote(tx, vote.id):  # As when the campaign ends.
                _forget_progress(ctx, [vote.id])
            all_in = all(_has_finished(table, vote, voter) for voter in _voters_of(table, vote))
            if all_in and (ctx.entry is None or _changed_who_votes(ctx)):
                consequences += await _close(table, vote)
        if ended := [r.id for r in tx.touched() if r.kind.type is Vote and not r.exists]:
            await ballots.erase(tx, ended)
            _forget_progress(ctx, ended)
        return consequences


def _turnout(table: EotwTable, vote: Record[Vote]) -> tuple[list[int], int]:
    """Those who have someone to vote on, and how many of them have finished."""
    voters = [voter for voter in _voters_of(table, vote) if _to_judge(table, vote, voter)]
    return voters, sum(_has_finished(table, vote, voter) for voter in voters)


def _pressed_by_candidate(table: EotwTable) -> tuple[Record[Vote], EotwCharacter]:
    vote = table.pressed(Vote)
    return vote, table.presser(_candidates_of(table, vote), "eotw-not-a-candidate", at_once=True)


def _changed_who_votes(ctx: Context) -> bool:
    """A close makes its action final, so an unrelated one must not be the one to carry it."""
    return any(
        changed.kind.type is VotedOn
        or (changed.kind.type is EotwSeat and not (changed.latest and changed.latest.place == "seated"))
        for changed in ctx.tx.touched()
    )


def _forget_progress(ctx: Context, vote_ids: list[int]) -> None:
    for progress in ctx.tx.all(Progress):
        if progress.value.vote in vote_ids:
            progress.remove()


def _apply(table: EotwTable, tally: Tally) -> Text:
    """Returns the outcome, in words."""
    candidate, moves = tally.candidate, []
    for category, by in tally.outcomes.items():
        if by != growth.KEEP:
            moves.append(_labels.vote_label(category, by))
            table.tx.add(Shift(candidate.id, category, by, from_vote=True))
    table.tx.add(VotedOn(candidate.id, by_ballot=True))
    return tuple(moves) or phrase("eotw-vote-unchanged")


def _not_counted(counts: list[Tally]) -> Iterator[Text]:
    """Told before an early close, and again after it. It gives away turnout, and no choice."""
    for tally in counts:
        if tally.outcomes and tally.short:
            yield phrase(
                "eotw-vote-partly-short",
                who=tally.candidate.name,
                categories=tuple(map(_labels.name_of, tally.short)),
                needed=max(tally.short.values()),
            )
    if short := [each for each in counts if each.has_ballots and not each.outcomes]:
        needed = max(number for each in short for number in each.short.values())
        yield phrase("eotw-vote-short", who=names_of([each.candidate for each in short]), needed=needed)
    if passed_over := [each.candidate for each in counts if not each.has_ballots]:
        yield phrase("eotw-vote-no-ballots", who=names_of(passed_over))


def _features_to_add(judged: list[EotwCharacter]) -> Iterator[Text | None]:
    short = [each for each in judged if any(editing.missing_kinds(each.sheet, c) for c in CATEGORIES)]
    if short:
        yield small(phrase("eotw-vote-features-next", who=names_of(short)))


async def _close(table: EotwTable, vote: Record[Vote], *, by_gm: bool = False) -> list[Consequence]:
    ctx, candidates, counts = table.ctx, _candidates_of(table, vote), await _tallies(table, vote)
    counted = [tally for tally in counts if tally.outcomes]
    judged = [tally.candidate for tally in counted]
    lines = [captioned(bold(tally.candidate.name), _apply(table, tally)) for tally in counted]
    next_steps = (*_not_counted(counts), *filter(None, _features_to_add(judged)))
    vote.remove()
    closed = phrase("eotw-deed-vote-closed")
    if ctx.entry is not None:  # Another action left nobody to wait for, so this has no row to be drawn from.
        ctx.post(Card(closed, [*lines, *next_steps], tone="good"))
        outcomes = captioned(closed, tuple(lines)) if lines else closed
        return [Consequence(outcomes, frozenset(candidate.id for candidate in judged))]
    # When it closes by itself, the log does not name the last voter.
    actor = None if by_gm else Actor(Person(), is_gm=False)
    outcome_card = Action(text=closed, details=(*lines, *next_steps))
    publish(ctx, outcome_card, candidates, state="final", actor=actor, card=f"vote {vote.id}")
    return []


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
        subject, question, choice, *shown = ctx.press.arg.split()
        category = next(category for category in CATEGORIES if category == question)
        candidate = next((each for each in candidates if str(each.id) == subject), None)
        if candidate is None or int(choice) not in growth.ballot_options(candidate.sheet, category):
            raise Refusal("eotw-ballot-stale")
        mine = await _own_ballots(ctx, vote)
        was_complete = _complete(mine, candidate)
        await ballots.cast(ctx.tx, Ballot(vote.id, ctx.caller.id, candidate.id, category, int(choice)))
        mine[candidate.id, category] = int(choice)
        finished = tuple(each.id for each in candidates if _complete(mine, each))
        was_warned = _warning(table, vote) is not None and _UNWARNED not in shown
        progress = Progress(vote.id, finished, was_warned)
        if earlier := _progress_of(table, vote, ctx.caller.id):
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
    if ctx.caller.id not in _voters_of(table, vote):
        raise Refusal("eotw-not-a-voter")
    if not (candidates := _to_judge(table, vote, ctx.caller.id)):
        raise Refusal("eotw-nobody-to-judge")
    return table, vote, candidates


async def _own_ballots(ctx: Context, vote: Record[Vote]) -> Marked:
    cast = await ballots.of_vote(ctx.tx, vote.id)
    return {(each.subject_id, each.question): each.choice for each in cast if each.voter_id == ctx.caller.id}


def _complete(mine: Marked, candidate: EotwCharacter) -> bool:
    return all((candidate.id, category) in mine for category in CATEGORIES)


def _ballot_card(table: EotwTable, vote: Record[Vote], candidate: EotwCharacter, mine: Marked) -> Card:
    warning = _warning(table, vote)
    lines, rows = [warning], []
    for category in CATEGORIES:
        lines.append(card.values_line(candidate.sheet, category))
        row = []
        for by in growth.ballot_options(candidate.sheet, category):
            chosen = mine.get((candidate.id, category)) == by
            label = joined("✓" if chosen else None, _labels.vote_label(category, by), by=" ")
            row.append(
                Button(
                    label,
                    "eotw.ballot.mark",
                    vote.id,
                    f"{candidate.id} {category} {by}" + ("" if warning else f" {_UNWARNED}"),
                    "primary" if chosen else "plain",
                )
            )
        rows.append(row)
    candidates = _to_judge(table, vote, table.ctx.caller.id)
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


def _open(ctx: Context, who: str | None) -> None:
    """Open a vote on those named, or on everyone, who have not had one."""
    table = table_of(ctx)
    ctx.require_gm()
    named = table.group(who)
    if not (living := [each for each in named if each in table.players and each.sheet.is_alive]):
        raise Refusal("eotw-vote-players-only")
    ids = {each.id for each in living}
    running = [vote for vote in ctx.tx.all(Vote) if who is None or ids & set(vote.value.candidates)]
    taken = _voted_on(table) | {id for vote in running for id in vote.value.candidates}
    candidates = [character for character in living if character.id not in taken]
    if not candidates and running:
        for vote in running:
            ctx.repost(f"vote {vote.id}")
        return
    if not candidates and who is not None:
        raise Refusal("eotw-already-voted-on", who=names_of(living))
    if not candidates:
        raise Refusal("eotw-all-voted-on")
    if not _has_voters(table):
        raise Refusal("eotw-vote-needs-two")
    ctx.tx.add(Vote(tuple(c.id for c in candidates), tuple(c.id for c in table.players)))
    log_action(ctx, Action(text=phrase("eotw-deed-vote", who=names_of(candidates)), kind="setup"), candidates)


def is_due(table: EotwTable) -> bool:
    """Whether someone has had no vote, and there are players to hold one."""
    taken = _voted_on(table) | {id for vote in table.tx.all(Vote) for id in vote.value.candidates}
    return _has_voters(table) and any(each.sheet.is_alive and each.id not in taken for each in table.players)


def _has_voters(table: EotwTable) -> bool:
    return len({character.owner for character in table.players}) > 1


def _voted_on(table: EotwTable) -> set[int]:
    return {record.value.character for record in table.tx.all(VotedOn)}


def _candidates_of(table: EotwTable, vote: Record[Vote]) -> list[EotwCharacter]:
    declined = _voted_on(table)
    return table.among(id for id in vote.value.candidates if id not in declined)


def _voters_of(table: EotwTable, vote: Record[Vote]) -> list[int]:
    return list(
        dict.fromkeys(character.owner for character in table.among(vote.value.voters) if character.owner)
    )


def _to_judge(table: EotwTable, vote: Record[Vote], voter: int) -> list[EotwCharacter]:
    return [candidate for candidate in _candidates_of(table, vote) if candidate.owner != voter]


def _progress_of(table: EotwTable, vote: Record[Vote], voter: int) -> Record[Progress] | None:
    return next((r for r in table.tx.all(Progress) if (r.owner, r.value.vote) == (voter, vote.id)), None)


def _has_finished(table: EotwTable, vote: Record[Vote], voter: int) -> bool:
    progress = _progress_of(table, vote, voter)
    return all(progress and each.id in progress.value.finished for each in _to_judge(table, vote, voter))


def _warning(table: EotwTable, vote: Record[Vote]) -> Text | None:
    return phrase("eotw-vote-few") if growth.may_reveal_votes(len(_voters_of(table, vote))) else None


async def _tallies(table: EotwTable, vote: Record[Vote]) -> list[Tally]:
    """Without the ballots by, or on, someone who has since left or declined."""
    voters = _voters_of(table, vote)
    cast = [ballot for ballot in await ballots.of_vote(table.tx, vote.id) if ballot.voter_id in voters]
    return [
        _tally(table, vote, candidate, [ballot for ballot in cast if ballot.subject_id == candidate.id])
        for candidate in _candidates_of(table, vote)
    ]


def _tally(table: EotwTable, vote: Record[Vote], candidate: EotwCharacter, cast: list[Ballot]) -> Tally:
    possible = sum(voter != candidate.owner for voter in _voters_of(table, vote))
    outcomes, short = {}, {}
    for category in CATEGORIES:
        own = [ballot for ballot in cast if ballot.question == category]
        progress = (_progress_of(table, vote, ballot.voter_id) for ballot in own)
        all_warned = all(each and each.value.warned for each in progress)
        needed = growth.ballots_needed(possible, all_warned=all_warned)
        if own and len(own) >= needed:
            outcomes[category] = growth.outcome([ballot.choice for ballot in own], needed)
        else:
            short[category] = needed
    return Tally(candidate, outcomes, short, has_ballots=bool(cast))
