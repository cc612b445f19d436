"""The creation vote. Ballots never enter history or a public card, and only outcomes are shown."""

from collections.abc import Iterator
from dataclasses import replace

from bot.cogs.eotw import _labels
from bot.cogs.eotw._documents import EotwSeat, EotwTable, Progress, Shift, Survivor, Vote, VotedOn, table_of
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
from bot.framework.decorators import command, live, press, tidy
from bot.phrases import Text, say
from bot.play.context import Call
from bot.play.documents import Person
from bot.play.events import Deed, record
from bot.play.table import names_of
from bot.rules.eotw import growth
from bot.rules.eotw.sheet import CATEGORIES
from bot.storage import ballots
from bot.storage.ballots import Ballot
from bot.storage.documents import Record
from bot.ui.cards import Button, Card


class Voting(Cog):
    @command("eotw vote")
    async def open(self, call: Call) -> None:
        table = table_of(call)
        call.require_gm()
        running = call.tx.all(Vote)
        taken = voted_on(table) | {id for vote in running for id in vote.value.candidates}
        living = [character for character in table.players if character.sheet.status != "dead"]
        candidates = [character for character in living if character.id not in taken]
        if not candidates and running:
            call.reposted |= {f"vote {vote.id}" for vote in running}
            return
        if not candidates:
            raise Refusal("eotw-all-voted-on" if living else "nobody-seated")
        if len({character.owner for character in table.players}) < 2:
            raise Refusal("eotw-vote-needs-two")
        call.tx.add(Vote(tuple(c.id for c in candidates), tuple(c.id for c in table.players)))
        record(call, Deed(text=say("eotw-deed-vote", who=names_of(candidates)), kind="setup"), candidates)

    @live("eotw")
    def open_votes(self, call: Call) -> Iterator[Card]:
        for vote in call.tx.all(Vote):
            table = table_of(call)
            voters = [voter for voter in voters_of(table, vote) if to_judge(table, vote, voter)]
            done = sum(has_finished(table, vote, voter) for voter in voters)
            buttons = [
                Button(say("button-vote"), "eotw.ballot", vote.id, style="primary"),
                Button(say("button-decline"), "eotw.vote.decline", vote.id),
                Button(say("button-close-vote"), "eotw.vote.close", vote.id),
            ]
            lines = [
                say("eotw-vote-help", who=names_of(candidates_of(table, vote))),
                warning(table, vote),
                say("eotw-vote-progress", done=done, voters=len(voters)),
            ]
            yield Card(say("eotw-vote-title"), lines, [buttons], "waiting", f"vote {vote.id}", voters)

    @press("eotw.vote.decline")
    async def decline(self, call: Call) -> None:
        table = table_of(call)
        character = table.presser(
            candidates_of(table, table.pressed(Vote)), "eotw-not-a-candidate", at_once=True
        )
        call.tx.add(VotedOn(character.id))
        declined = say("eotw-deed-declined", who=character.name)
        record(call, Deed(text=declined, kind="setup"), [character])
        call.whisper(Card(lines=[declined]))

    @press("eotw.vote.close")
    async def close(self, call: Call) -> None:
        table = table_of(call)
        call.require_gm()
        await _close(table, table.pressed(Vote), by_gm=True)

    @tidy("eotw")
    async def close_finished_votes(self, call: Call) -> None:
        """After any action, since the last voter may leave rather than vote. And however a vote went,
        undo included, its ballots go with it."""
        tx = call.tx
        for vote in tx.all(Vote):
            table = table_of(call)
            if tx.erased and not await ballots.of_vote(tx, vote.id):  # As when the campaign ends.
                _forget_progress(call, [vote.id])
            all_in = all(has_finished(table, vote, voter) for voter in voters_of(table, vote))
            if all_in and (call.entry is None or _changed_who_votes(call)):
                await _close(table, vote)
        if ended := [r.id for r in tx.touched() if r.kind.type is Vote and not r.exists]:
            await ballots.erase(tx, ended)
            _forget_progress(call, ended)


def _changed_who_votes(call: Call) -> bool:
    """A close makes its action final, so an unrelated one must not be the one to carry it."""
    return any(
        changed.kind.type is VotedOn
        or (changed.kind.type is EotwSeat and not (changed.latest and changed.latest.place == "seated"))
        for changed in call.tx.touched()
    )


def _forget_progress(call: Call, vote_ids: list[int]) -> None:
    for progress in call.tx.all(Progress):
        if progress.value.vote in vote_ids:
            progress.remove()


def _outcome(table: EotwTable, vote: Record[Vote], candidate: Survivor, cast: list[Ballot]) -> int:
    """Voters who were never warned keep the cover of three ballots, even if others have since left."""
    progress = (progress_of(table, vote, ballot.voter_id) for ballot in cast)
    possible = sum(voter != candidate.owner for voter in voters_of(table, vote))
    if not all(each and each.value.warned for each in progress):
        possible = max(possible, growth.ANONYMOUS_BALLOTS)
    return growth.outcome([ballot.choice for ballot in cast], possible)


async def _close(table: EotwTable, vote: Record[Vote], *, by_gm: bool = False) -> None:
    call, voters, candidates = table.call, voters_of(table, vote), candidates_of(table, vote)
    cast = [ballot for ballot in await ballots.of_vote(call.tx, vote.id) if ballot.voter_id in voters]
    lines: list[Text] = []
    for candidate in candidates:
        moves = []
        for category in CATEGORIES:
            own = [each for each in cast if (each.subject_id, each.question) == (candidate.id, category)]
            if (by := _outcome(table, vote, candidate, own)) != growth.KEEP:
                moves.append(_labels.vote_label(category, by))
                call.tx.add(Shift(candidate.id, category, by, from_vote=True))
        call.tx.add(VotedOn(candidate.id))
        outcome = tuple(moves) or say("eotw-vote-unchanged")
        lines.append(say("named", what=say("bold", text=candidate.name), name=outcome))
    vote.remove()
    closed = say("eotw-deed-vote-closed")
    if call.entry is None:
        entry = record(call, Deed(text=closed, details=tuple(lines)), candidates, state="final")
        if not by_gm:  # It closed by itself, so the log does not name the last voter.
            call.entry = replace(entry, actor_id=0, event=replace(entry.event, actor=Person()))
    else:  # The action that left nobody to wait for carries the outcome, and is as final.
        effects = (*call.entry.event.effects, say("named", what=closed, name=tuple(lines)))
        subjects = call.entry.subjects | {candidate.id for candidate in candidates}
        event = replace(call.entry.event, effects=effects)
        call.entry = replace(call.entry, event=event, subjects=subjects, state="final")
    call.post(Card(closed, lines, tone="good", key=f"vote {vote.id}"))
