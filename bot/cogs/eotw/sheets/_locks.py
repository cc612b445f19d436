"""What the vote closes on a sheet, and what it leaves open."""

from bot.cogs.eotw._documents import EotwCharacter, Vote, VotedOn
from bot.cogs.eotw._results import TestRolled
from bot.errors import Refusal
from bot.play.events import Event
from bot.play.read_context import ReadContext
from bot.rules.eotw import editing
from bot.rules.eotw.sheet import Sheet


def require_unlocked(ctx: ReadContext, character: EotwCharacter, after: Sheet) -> None:
    """Ballots are cast on the values as they stand. That holds for someone who has stepped away, too."""
    if after.values == character.sheet.values:
        return
    settled = [record.value for record in ctx.tx.all(VotedOn) if record.value.character == character.id]
    if not settled and any(character.id in vote.value.candidates for vote in ctx.tx.all(Vote)):
        raise Refusal("eotw-values-in-vote", who=character.name)
    if any(each.by_ballot for each in settled) and not ctx.is_gm:
        raise Refusal("edit-numbers-locked", who=character.name)


def allowed_in_play(character: EotwCharacter, after: Sheet, event: Event) -> bool:
    """Features come after the vote, so they may be added until the character's first test."""
    has_tested = isinstance(event, TestRolled) and event.character == character.id
    return not has_tested and editing.only_adds_features(character.sheet, after)
