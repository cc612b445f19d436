"""Who is in a team. It is worked out afresh each time, so a skip, a lone answer and undo need no tidying."""

from dataclasses import replace

from bot.cogs.requests import roll_requests
from bot.cogs.risus.documents import (
    Choice,
    Declaration,
    RequestedCheck,
    RisusCharacter,
    RisusTable,
    Team,
    TeamHelper,
)
from bot.storage.documents import Record


def helping(table: RisusTable, team: Record[Team]) -> list[Record[TeamHelper]]:
    return [record for record in table.tx.all(TeamHelper) if record.value.team == team.id]


def has_answered(table: RisusTable, team: Record[Team], character: int) -> bool:
    """Whether the team's request asked them, and they have since rolled or been skipped."""
    awaited = roll_requests.unanswered(table, RequestedCheck, team.value.request)
    return character in team.value.asked and character not in awaited


def members(table: RisusTable, team: Record[Team]) -> list[Choice]:
    """The leader first. If the leader has gone, the first helper leads."""
    choices = [team.value.leader, *(record.value.choice for record in helping(table, team))]
    return [c for c in choices if table.get(c.character) and not has_answered(table, team, c.character)]


def characters(table: RisusTable, team: Record[Team]) -> list[RisusCharacter]:
    return table.among(choice.character for choice in members(table, team))


def open_to(table: RisusTable, character: RisusCharacter) -> list[Record[Team]]:
    """The teams that they are in or could join, newest first."""
    teams = reversed(table.tx.all(Team))
    return [team for team in teams if members(table, team) and not has_answered(table, team, character.id)]


def of_request(table: RisusTable, request: int) -> list[Record[Team]]:
    return [team for team in table.tx.all(Team) if request and team.value.request == request]


def in_role(table: RisusTable, declared: Declaration, team: Record[Team] | None) -> Declaration:
    """They help if someone else leads the team, and otherwise they lead."""
    present = members(table, team) if team else []
    leads = not present or present[0].character == declared.character
    return replace(declared, purpose="lead" if leads else "help", about=team.id if team else 0)


def joining(table: RisusTable, helper: RisusCharacter, team: Record[Team]) -> Declaration:
    return in_role(
        table, Declaration(character=helper.id, purpose="help", difficulty=team.value.difficulty), team
    )


def teamed_up(table: RisusTable, declared: Declaration) -> Declaration:
    """An answer to a request, made in its one team."""
    return in_role(table, declared, next(iter(of_request(table, declared.request)), None))
