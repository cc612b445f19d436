"""What the vote closes on a sheet, and what it leaves open."""

from bot.cogs.eotw._documents import EotwCharacter, Vote, VotedOn
from bot.cogs.eotw._results import TestRolled
from bot.errors import Refusal
from bot.rules.eotw import editing
from bot.rules.eotw.sheet import Sheet
from bot.table.events import Action, Event
from bot.table.read_context import ReadContext


def require_unlocked(ctx: ReadContext, character: EotwCharacter, after: Sheet) -> None:
    """Ballots are cast on the values as they stand. That holds for someone who has stepped away, too."""
    if after.values == character.sheet.values:
        return
    settled = any(record.value.character == character.id for record in ctx.tx.all(VotedOn))
    if not settled and any(character.id in vote.value.candidates for vote in ctx.tx.all(Vote)):
        raise Refusal("eotw-values-in-vote", who=character.name)
    if _had_ballots(ctx, character) and not ctx.is_gm:
        raise Refusal("edit-numbers-locked", who=character.name)


def allowed_in_play(ctx: ReadContext, character: EotwCharacter, after: Sheet, event: Event) -> bool:
    """Features come after the vote, so they may be added until the character's first test."""
    closes_a_vote = isinstance(event, Action) and event.text.key == "eotw-deed-vote-closed"
    if closes_a_vote and not _had_ballots(ctx, character):  # It only names them, as having been passed over.
        return True
    has_tested = isinstance(event, TestRolled) and event.character == character.id
    return not has_tested and editing.only_adds_features(character.sheet, after)


def _had_ballots(ctx: ReadContext, character: EotwCharacter) -> bool:
    return any(each.value.by_ballot for each in ctx.tx.all(VotedOn) if each.value.character == character.id)
