"""Who votes on whom. It is worked out afresh each time, since people leave while a vote is open."""

from bot.cogs.eotw._documents import EotwCharacter, EotwTable, Progress, Vote, VotedOn
from bot.phrases import Text, phrase
from bot.rules.eotw import growth
from bot.storage.documents import Record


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
