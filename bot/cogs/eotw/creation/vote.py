"""The creation vote. Ballots never enter history or a public card, and only outcomes are shown."""

from collections.abc import Iterator

from bot.cogs.eotw import _labels
from bot.cogs.eotw.creation.ballot import (
    Tally,
    candidates_of,
    has_finished,
    tallies,
    to_judge,
    voted_on,
    voters_of,
    warning,
)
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
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, command, live, press
from bot.framework.options import Party
from bot.phrases import Text, phrase
from bot.rules.eotw import editing, growth
from bot.rules.eotw.sheet import CATEGORIES
from bot.storage import ballots
from bot.storage.documents import Record
from bot.table.action_log import Actor, Consequence, log_action
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.documents import Person
from bot.table.events import Action
from bot.table.table import names_of
from bot.ui.cards import Button, Card, NeedsConfirmation
from bot.ui.formatting import small


class Voting(Cog):
    @command("eotw vote")
    async def open(self, ctx: Context, who: Party | None = None) -> None:
        """Open a vote on those named, or on everyone, who have not had one."""
        table = table_of(ctx)
        ctx.require_gm()
        named = table.group(who)
        if not (living := [each for each in named if each in table.players and each.sheet.is_alive]):
            raise Refusal("eotw-vote-players-only")
        ids = {each.id for each in living}
        running = [vote for vote in ctx.tx.all(Vote) if who is None or ids & set(vote.value.candidates)]
        taken = voted_on(table) | {id for vote in running for id in vote.value.candidates}
        candidates = [character for character in living if character.id not in taken]
        if not candidates and running:
            for vote in running:
                ctx.repost(f"vote {vote.id}")
            return
        if not candidates and who is not None:
            raise Refusal("eotw-already-voted-on", who=names_of(living))
        if not candidates:
            raise Refusal("eotw-all-voted-on")
        if len({character.owner for character in table.players}) < 2:
            raise Refusal("eotw-vote-needs-two")
        ctx.tx.add(Vote(tuple(c.id for c in candidates), tuple(c.id for c in table.players)))
        log_action(
            ctx, Action(text=phrase("eotw-deed-vote", who=names_of(candidates)), kind="setup"), candidates
        )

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
                phrase("eotw-vote-help", who=names_of(candidates_of(table, vote))),
                warning(table, vote),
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
        counts = await tallies(table, vote)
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
            all_in = all(has_finished(table, vote, voter) for voter in voters_of(table, vote))
            if all_in and (ctx.entry is None or _changed_who_votes(ctx)):
                consequences += await _close(table, vote)
        if ended := [r.id for r in tx.touched() if r.kind.type is Vote and not r.exists]:
            await ballots.erase(tx, ended)
            _forget_progress(ctx, ended)
        return consequences


def _turnout(table: EotwTable, vote: Record[Vote]) -> tuple[list[int], int]:
    """Those who have someone to vote on, and how many of them have finished."""
    voters = [voter for voter in voters_of(table, vote) if to_judge(table, vote, voter)]
    return voters, sum(has_finished(table, vote, voter) for voter in voters)


def _pressed_by_candidate(table: EotwTable) -> tuple[Record[Vote], EotwCharacter]:
    vote = table.pressed(Vote)
    return vote, table.presser(candidates_of(table, vote), "eotw-not-a-candidate", at_once=True)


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
    ctx, candidates, counts = table.ctx, candidates_of(table, vote), await tallies(table, vote)
    counted = [tally for tally in counts if tally.outcomes]
    judged = [tally.candidate for tally in counted]
    lines = [
        phrase("named", what=phrase("bold", text=tally.candidate.name), name=_apply(table, tally))
        for tally in counted
    ]
    next_steps = (*_not_counted(counts), *filter(None, _features_to_add(judged)))
    vote.remove()
    closed = phrase("eotw-deed-vote-closed")
    if ctx.entry is not None:  # Another action left nobody to wait for, so this has no row to be drawn from.
        ctx.post(Card(closed, [*lines, *next_steps], tone="good"))
        outcomes = phrase("named", what=closed, name=tuple(lines)) if lines else closed
        return [Consequence(outcomes, frozenset(candidate.id for candidate in judged))]
    # When it closes by itself, the log does not name the last voter.
    actor = None if by_gm else Actor(Person(), is_gm=False)
    outcome_card = Action(text=closed, details=(*lines, *next_steps))
    publish(ctx, outcome_card, candidates, state="final", actor=actor, card=f"vote {vote.id}")
    return []
