"""The creation vote. Ballots never enter history or a public card, and only outcomes are shown."""

from collections.abc import Iterator
from dataclasses import replace

from bot.cogs.eotw import sheets, words
from bot.cogs.eotw.state import EotwTable, Progress, Shift, Survivor, Vote, VotedOn, table_of
from bot.errors import Refusal
from bot.phrases import Text, joined, say
from bot.rules.eotw import growth
from bot.rules.eotw.sheet import CATEGORIES
from bot.storage import ballots
from bot.storage.ballots import Ballot
from bot.storage.documents import Record
from bot.ui.call import Call
from bot.ui.cards import Button, Card
from bot.ui.client import Cog
from bot.ui.events import Deed, record
from bot.ui.routes import command, live, press, tidy
from bot.ui.table import names_of

_DIRECTIONS = {growth.RAISE: "raise", growth.KEEP: "keep", growth.LOWER: "lower"}


class Voting(Cog):
    @command("eotw vote")
    async def open(self, call: Call) -> None:
        table = table_of(call)
        call.require_gm()
        running = call.tx.all(Vote)
        taken = _voted_on(table) | {id for vote in running for id in vote.value.candidates}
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
            voters = [voter for voter in _voters(table, vote) if _to_judge(table, vote, voter)]
            done = sum(_has_finished(table, vote, voter) for voter in voters)
            buttons = [
                Button(say("button-vote"), "eotw.ballot", vote.id, style="primary"),
                Button(say("button-decline"), "eotw.vote.decline", vote.id),
                Button(say("button-close-vote"), "eotw.vote.close", vote.id),
            ]
            lines = [
                say("eotw-vote-help", who=names_of(_candidates(table, vote))),
                _warning(table, vote),
                say("eotw-vote-progress", done=done, voters=len(voters)),
            ]
            yield Card(say("eotw-vote-title"), lines, [buttons], "waiting", f"vote {vote.id}", voters)

    @press("eotw.ballot", reads=True)
    async def open_ballot(self, call: Call) -> None:
        table, vote, candidates = _pressed_by_voter(call)
        if call.press.arg == "done":
            call.whisper(_cast_card(vote))
            return
        mine = await _own_ballots(call, vote)
        named = next((each for each in candidates if str(each.id) == call.press.arg), None)
        shown = named or next((each for each in candidates if not _complete(mine, each)), candidates[0])
        call.whisper(_ballot_card(table, vote, shown, mine))

    @press("eotw.ballot.mark")
    async def mark(self, call: Call) -> None:
        table, vote, candidates = _pressed_by_voter(call)
        subject, question, choice = call.press.arg.split()
        category = next(category for category in CATEGORIES if category == question)
        candidate = next((each for each in candidates if str(each.id) == subject), None)
        if candidate is None or int(choice) not in growth.ballot_options(candidate.sheet, category):
            raise Refusal("eotw-ballot-stale")
        mine = await _own_ballots(call, vote)
        was_complete = _complete(mine, candidate)
        await ballots.cast(call.tx, Ballot(vote.id, call.caller.id, candidate.id, category, int(choice)))
        mine[candidate.id, category] = int(choice)
        progress = Progress(vote.id, tuple(each.id for each in candidates if _complete(mine, each)))
        if earlier := _progress(table, vote, call.caller.id):
            earlier.value = progress
        else:
            call.tx.add(progress, owner=call.caller.id)
        unfinished = [each for each in candidates if not _complete(mine, each)]
        if was_complete or candidate in unfinished:
            call.whisper(_ballot_card(table, vote, candidate, mine))
        else:
            call.whisper(_ballot_card(table, vote, unfinished[0], mine) if unfinished else _cast_card(vote))

    @press("eotw.vote.decline")
    async def decline(self, call: Call) -> None:
        table = table_of(call)
        character = table.presser(_candidates(table, table.pressed(Vote)), "eotw-not-a-candidate")
        call.tx.add(VotedOn(character.id))
        declined = say("eotw-deed-declined", who=character.name)
        record(call, Deed(text=declined, kind="setup"), [character])
        call.whisper(Card(lines=[declined]))

    @press("eotw.vote.close")
    async def close(self, call: Call) -> None:
        table = table_of(call)
        call.require_gm()
        await _close(table, table.pressed(Vote))

    @tidy("eotw")
    async def close_finished_votes(self, call: Call) -> None:
        """After any action, since the last voter may leave rather than vote. And however a vote went,
        undo included, its ballots go with it."""
        for vote in call.tx.all(Vote):
            table = table_of(call)
            if all(_has_finished(table, vote, voter) for voter in _voters(table, vote)):
                await _close(table, vote)
        if ended := [r.id for r in call.tx.touched() if r.kind.type is Vote and not r.exists]:
            await ballots.erase(call.tx, ended)
            for progress in call.tx.all(Progress):
                if progress.value.vote in ended:
                    progress.remove()


def _voted_on(table: EotwTable) -> set[int]:
    return {record.value.character for record in table.tx.all(VotedOn)}


def _candidates(table: EotwTable, vote: Record[Vote]) -> list[Survivor]:
    declined = _voted_on(table)
    return table.among(id for id in vote.value.candidates if id not in declined)


def _voters(table: EotwTable, vote: Record[Vote]) -> list[int]:
    return list(
        dict.fromkeys(character.owner for character in table.among(vote.value.voters) if character.owner)
    )


def _to_judge(table: EotwTable, vote: Record[Vote], voter: int) -> list[Survivor]:
    return [candidate for candidate in _candidates(table, vote) if candidate.owner != voter]


def _progress(table: EotwTable, vote: Record[Vote], voter: int) -> Record[Progress] | None:
    return next((r for r in table.tx.all(Progress) if (r.owner, r.value.vote) == (voter, vote.id)), None)


def _has_finished(table: EotwTable, vote: Record[Vote], voter: int) -> bool:
    progress = _progress(table, vote, voter)
    return all(progress and each.id in progress.value.finished for each in _to_judge(table, vote, voter))


def _warning(table: EotwTable, vote: Record[Vote]) -> Text | None:
    return say("eotw-vote-few") if len(_voters(table, vote)) - 1 < growth.ANONYMOUS_BALLOTS else None


def _pressed_by_voter(call: Call) -> tuple[EotwTable, Record[Vote], list[Survivor]]:
    table = table_of(call)
    if (vote := call.tx.get(Vote, call.press.record)) is None:
        raise Refusal("eotw-vote-closed")
    if call.caller.id not in _voters(table, vote):
        raise Refusal("eotw-not-a-voter")
    if not (candidates := _to_judge(table, vote, call.caller.id)):
        raise Refusal("eotw-nobody-to-judge")
    return table, vote, candidates


Marked = dict[tuple[int, str], int]


async def _own_ballots(call: Call, vote: Record[Vote]) -> Marked:
    cast = await ballots.of_vote(call.tx, vote.id)
    return {(each.subject_id, each.question): each.choice for each in cast if each.voter_id == call.caller.id}


def _complete(mine: Marked, candidate: Survivor) -> bool:
    return all((candidate.id, category) in mine for category in CATEGORIES)


def _ballot_card(table: EotwTable, vote: Record[Vote], candidate: Survivor, mine: Marked) -> Card:
    lines, rows = [_warning(table, vote)], []
    for category in CATEGORIES:
        lines.append(sheets.values_line(candidate.sheet, category))
        row = []
        for by in growth.ballot_options(candidate.sheet, category):
            chosen = mine.get((candidate.id, category)) == by
            label = joined(
                "✓" if chosen else None, words.name_of(category), say(f"eotw-vote-{_DIRECTIONS[by]}"), by=" "
            )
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
    candidates = _to_judge(table, vote, table.call.caller.id)
    position = candidates.index(candidate)
    neighbors = [(key, position + step) for key, step in (("button-back", -1), ("button-next", 1))]
    moves = [
        Button(say(key), "eotw.ballot", vote.id, candidates[to].id)
        for key, to in neighbors
        if 0 <= to < len(candidates)
    ]
    if all(_complete(mine, each) for each in candidates):
        moves.append(Button(say("button-done"), "eotw.ballot", vote.id, "done", "success"))
    return Card(
        joined(candidate.name, f"{position + 1}/{len(candidates)}"),
        [*lines, say("eotw-ballot-help")],
        [*rows, moves],
    )


def _cast_card(vote: Record[Vote]) -> Card:
    """It shows no choice, since it stays on the voter's screen."""
    return Card(
        lines=[say("eotw-ballot-cast")], choices=[Button(say("button-change"), "eotw.ballot", vote.id)]
    )


async def _close(table: EotwTable, vote: Record[Vote]) -> None:
    call, voters, candidates = table.call, _voters(table, vote), _candidates(table, vote)
    cast = [ballot for ballot in await ballots.of_vote(call.tx, vote.id) if ballot.voter_id in voters]
    lines: list[Text] = []
    for candidate in candidates:
        outcomes = []
        for category in CATEGORIES:
            choices = [
                each.choice for each in cast if (each.subject_id, each.question) == (candidate.id, category)
            ]
            by = growth.outcome(choices, possible=sum(voter != candidate.owner for voter in voters))
            if by != growth.KEEP:
                outcomes.append(joined(words.name_of(category), say(f"eotw-vote-{_DIRECTIONS[by]}"), by=" "))
                call.tx.add(Shift(candidate.id, category, by, from_vote=True))
        call.tx.add(VotedOn(candidate.id))
        lines.append(
            say(
                "named",
                what=say("bold", text=candidate.name),
                name=tuple(outcomes) or say("eotw-vote-unchanged"),
            )
        )
    vote.remove()
    closed = say("eotw-deed-vote-closed")
    if call.entry is None:
        record(call, Deed(text=closed, details=tuple(lines), kind="setup"), candidates, state="final")
    else:  # The action that left nobody to wait for carries the outcome, and is as final.
        event = replace(
            call.entry.event,
            effects=(*call.entry.event.effects, say("named", what=closed, name=tuple(lines))),
        )
        subjects = call.entry.subjects | {candidate.id for candidate in candidates}
        call.entry = replace(call.entry, event=event, subjects=subjects, state="final")
    call.post(Card(closed, lines, tone="good", key=f"vote {vote.id}"))
