"""The creation vote. Ballots never enter history or a public card, and only outcomes are shown."""

from collections.abc import Iterator

from bot.cogs.eotw import _labels
from bot.cogs.eotw._documents import (
    EotwCharacter,
    EotwSeat,
    EotwTable,
    Progress,
    Shift,
    Vote,
    VotedOn,
    table_of,
)
from bot.cogs.eotw.creation._voters import (
    candidates_of,
    has_finished,
    progress_of,
    to_judge,
    voted_on,
    voters_of,
    warning,
)
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, command, live, press
from bot.phrases import Text, phrase
from bot.play.action_log import Actor, Consequence, log_action
from bot.play.announcements import publish
from bot.play.context import Context
from bot.play.documents import Person
from bot.play.events import Action
from bot.play.table import names_of
from bot.rules.eotw import growth
from bot.rules.eotw.sheet import CATEGORIES
from bot.storage import ballots
from bot.storage.ballots import Ballot
from bot.storage.documents import Record
from bot.ui.cards import Button, Card


class Voting(Cog):
    @command("eotw vote")
    async def open(self, ctx: Context) -> None:
        """Open a vote on everyone who has not had one."""
        table = table_of(ctx)
        ctx.require_gm()
        running = ctx.tx.all(Vote)
        taken = voted_on(table) | {id for vote in running for id in vote.value.candidates}
        living = [character for character in table.players if character.sheet.is_alive]
        candidates = [character for character in living if character.id not in taken]
        if not candidates and running:
            for vote in running:
                ctx.repost(f"vote {vote.id}")
            return
        if not candidates:
            raise Refusal("eotw-all-voted-on" if living else "nobody-seated")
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
            voters = [voter for voter in voters_of(table, vote) if to_judge(table, vote, voter)]
            done = sum(has_finished(table, vote, voter) for voter in voters)
            buttons = [
                Button(phrase("button-vote"), "eotw.ballot", vote.id, style="primary"),
                Button(phrase("button-decline"), "eotw.vote.decline", vote.id),
                Button(phrase("button-close-vote"), "eotw.vote.close", vote.id),
            ]
            lines = [
                phrase("eotw-vote-help", who=names_of(candidates_of(table, vote))),
                warning(table, vote),
                phrase("eotw-vote-progress", done=done, voters=len(voters)),
            ]
            yield Card(phrase("eotw-vote-title"), lines, [buttons], "waiting", f"vote {vote.id}", voters)

    @press("eotw.vote.decline")
    async def decline(self, ctx: Context) -> None:
        """A player declines to be voted on."""
        table = table_of(ctx)
        character = table.presser(
            candidates_of(table, table.pressed(Vote)), "eotw-not-a-candidate", at_once=True
        )
        ctx.tx.add(VotedOn(character.id))
        declined = phrase("eotw-deed-declined", who=character.name)
        log_action(ctx, Action(text=declined, kind="setup"), [character])
        ctx.reply_private(Card(lines=[declined]))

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


def _outcome(table: EotwTable, vote: Record[Vote], candidate: EotwCharacter, cast: list[Ballot]) -> int:
    progress = (progress_of(table, vote, ballot.voter_id) for ballot in cast)
    possible = sum(voter != candidate.owner for voter in voters_of(table, vote))
    needed = growth.ballots_needed(possible, all_warned=all(each and each.value.warned for each in progress))
    return growth.outcome([ballot.choice for ballot in cast], needed)


async def _close(table: EotwTable, vote: Record[Vote], *, by_gm: bool = False) -> list[Consequence]:
    ctx, voters, candidates = table.ctx, voters_of(table, vote), candidates_of(table, vote)
    cast = [ballot for ballot in await ballots.of_vote(ctx.tx, vote.id) if ballot.voter_id in voters]
    lines: list[Text] = []
    for candidate in candidates:
        moves = []
        for category in CATEGORIES:
            own = [each for each in cast if (each.subject_id, each.question) == (candidate.id, category)]
            if (by := _outcome(table, vote, candidate, own)) != growth.KEEP:
                moves.append(_labels.vote_label(category, by))
                ctx.tx.add(Shift(candidate.id, category, by, from_vote=True))
        ctx.tx.add(VotedOn(candidate.id))
        outcome = tuple(moves) or phrase("eotw-vote-unchanged")
        lines.append(phrase("named", what=phrase("bold", text=candidate.name), name=outcome))
    vote.remove()
    closed = phrase("eotw-deed-vote-closed")
    if ctx.entry is not None:  # Another action left nobody to wait for, so this has no row to be drawn from.
        ctx.post(Card(closed, lines, tone="good"))
        outcomes = phrase("named", what=closed, name=tuple(lines))
        return [Consequence(outcomes, frozenset(candidate.id for candidate in candidates))]
    # When it closes by itself, the log does not name the last voter.
    actor = None if by_gm else Actor(Person(), is_gm=False)
    outcome_card = Action(text=closed, details=tuple(lines))
    publish(ctx, outcome_card, candidates, state="final", actor=actor, card=f"vote {vote.id}")
    return []
