"""Teams: a leader and helpers, who roll together when the leader or a GM says so.

Who is in one is worked out afresh each time, so a skip, a lone answer and undo need no tidying.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bot import limits
from bot.cogs.records.partial_erasure import Remaining, without_erased
from bot.cogs.requests import roll_requests
from bot.cogs.risus import efforts, results
from bot.cogs.risus.documents import (
    Choice,
    Declaration,
    RequestedCheck,
    RisusCharacter,
    RisusTable,
    Team,
    TeamHelper,
    table_of,
)
from bot.cogs.risus.results import CheckRolled
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, live, press
from bot.phrases import Text, joined, phrase
from bot.rules.risus import checks
from bot.rules.risus.checks import Pool
from bot.storage.documents import Record
from bot.table import undo
from bot.table.action_log import log_action
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.events import Action, CalledOff
from bot.ui.cards import Button, Card, notice
from bot.ui.formatting import bold, note_line, percent, small


class Teams(Cog):
    @press("risus.team.leave")
    async def leave(self, ctx: Context) -> None:
        """A request goes on waiting for whoever leaves its team."""
        table = table_of(ctx)
        team = table.pressed(Team)
        choices = choices_in(table, team)
        leaver = table.presser(members_of(table, team), "risus-not-in-team", at_once=True)
        if len(choices) == 1:
            raise Refusal("risus-last-in-team", who=leaver.name)
        if leaver.id == team.value.leader.character:
            team.value = replace(team.value, leader=choices[1])
        for record in _helpers(table, team):
            if record.value.choice.character in (leaver.id, team.value.leader.character):
                record.remove()
        left = Action(text=phrase("risus-deed-leaves-team", who=leaver.name), kind="setup")
        log_action(ctx, left, [leaver], also=[team.id])

    @press("risus.team.roll")
    async def roll(self, ctx: Context) -> None:
        """The leader or a GM closes the team, and everyone rolls."""
        table = table_of(ctx)
        team, choices = _pressed_by_leader(table)
        pools = _pools(table, choices)
        shares = tuple(
            results.throw(table, choice, pool) for choice, pool in zip(choices, pools, strict=True)
        )
        members = members_of(table, team)
        for character, part in roll_requests.unanswered(table, RequestedCheck, team.value.request).items():
            if table.get(character) in members:
                part.remove()
        event = CheckRolled(shares=shares, difficulty=team.value.difficulty, note=team.value.note)
        _disband(table, team)
        publish(ctx, event.apply(ctx), members, card=f"team {team.id}")

    @press("risus.team.cancel")
    async def cancel(self, ctx: Context) -> None:
        table = table_of(ctx)
        team, choices = _pressed_by_leader(table)
        _disband(table, team)
        leader = table.require(choices[0].character)
        called_off = CalledOff(text=phrase("risus-deed-team-canceled", who=leader.name))
        publish(ctx, called_off, [leader], card=f"team {team.id}")

    @live("risus")
    def open_teams(self, ctx: Context) -> Iterator[Card]:
        table = table_of(ctx)
        for team in ctx.tx.all(Team):
            if choices := choices_in(table, team):
                yield _card(table, team, choices)

    @after_action("risus")
    async def one_team_to_a_request(self, ctx: Context) -> None:
        """Undo must not bring a team back beside a newer one."""
        for team in (team for team in ctx.tx.all(Team) if not team.stored):
            if len(of_request(table_of(ctx), team.value.request)) > 1:
                raise Refusal("risus-request-has-team")

    @after_action("risus")
    async def keep_undo_within_the_limit(self, ctx: Context) -> None:
        for team in ctx.tx.all(Team) if undo.is_undoing(ctx) else ():
            undo.require_room("team", len(choices_in(table_of(ctx), team)), limits.GROUP)


def enter(table: RisusTable, declared: Declaration, choice: Choice) -> None:
    """Open a team, join one, or pick again. A request's team may have opened since their picker did."""
    meant_to_lead = declared.purpose == "lead"
    if declared.request:
        if choice.character not in roll_requests.unanswered(table, RequestedCheck, declared.request):
            raise Refusal("risus-answers-once")
        declared = teamed_up(table, declared)
    team = table.pending(Team, declared.about) if declared.about else None
    declared, character = _in_role(table, declared, team), table.require(choice.character)
    efforts.pool_of(table, choice, declared.purpose)
    if team is None:
        if others := open_to(table, character):  # They may have meant to help one.
            leader = members_of(table, others[0])[0]
            table.ctx.reply_private(notice(phrase("risus-another-team", leader=leader.name)))
        team = table.tx.add(_new_team(table, declared, choice), owner=character.owner)
    else:
        _join(table, team, choice)
        if declared.purpose == "help" and not _could_help(table, team):
            table.ctx.repost(f"team {team.id}")  # Only Roll is left to press, and the chat may have moved on.
    if meant_to_lead and declared.purpose == "help":
        leader = members_of(table, team)[0]
        table.ctx.reply_private(notice(phrase("risus-helps-instead", who=character.name, leader=leader.name)))
    deed = phrase("risus-deed-leads" if declared.purpose == "lead" else "deed-helps", who=character.name)
    log_action(table.ctx, Action(text=deed, kind="setup"), [character], also=[team.id])


def _new_team(table: RisusTable, declared: Declaration, leader: Choice) -> Team:
    parts = roll_requests.unanswered(table, RequestedCheck, declared.request)
    asked = {*parts, *(character for part in parts.values() for character in part.value.asked)}
    return Team(leader, declared.difficulty, declared.note, declared.request, tuple(sorted(asked)))


def _join(table: RisusTable, team: Record[Team], choice: Choice) -> None:
    if has_answered(table, team, choice.character):
        raise Refusal("risus-answers-once")
    helpers = {record.value.choice.character: record for record in _helpers(table, team)}
    if choice.character == team.value.leader.character:
        team.value = replace(team.value, leader=choice)
    elif choice.character in helpers:
        helpers[choice.character].value = TeamHelper(team.id, choice)
    else:
        limits.at_most("team", len(choices_in(table, team)) + 1, limits.GROUP)
        table.tx.add(TeamHelper(team.id, choice), owner=table.require(choice.character).owner)


def _could_help(table: RisusTable, team: Record[Team]) -> list[RisusCharacter]:
    members = members_of(table, team)
    outsiders = (each for each in table.players if each not in members)
    return [each for each in outsiders if not has_answered(table, team, each.id)]


def _pools(table: RisusTable, choices: list[Choice]) -> list[Pool]:
    pools: list[Pool] = []
    for choice in choices:
        member = table.require(choice.character)
        try:
            pools.append(efforts.pool_of(table, choice, "help" if pools else "lead"))
        except Refusal:  # Its reason may quote a hidden sheet.
            raise Refusal("risus-team-stuck", who=member.name) from None
    return pools


def _pressed_by_leader(table: RisusTable) -> tuple[Record[Team], list[Choice]]:
    team = table.pressed(Team)
    if not (choices := choices_in(table, team)):
        raise Refusal("character-gone")
    if not table.controls(leader := table.require(choices[0].character)):
        raise Refusal("risus-leader-only", who=leader.name)
    return team, choices


def _disband(table: RisusTable, team: Record[Team]) -> None:
    for helping in _helpers(table, team):
        helping.remove()
    team.remove()


def _card(table: RisusTable, team: Record[Team], choices: list[Choice]) -> Card:
    difficulty, note = team.value.difficulty, team.value.note
    lines: list[Text | None] = [note_line(note)]
    members = members_of(table, team)
    for index, (choice, character) in enumerate(zip(choices, members, strict=True)):
        role = phrase("risus-helper" if index else "risus-leader")
        lines.append(joined(bold(character.name), efforts.choice_label(table, choice), role))
    if not any(character.npc for character in members):  # A chance would give an NPC's dice away.
        with suppress(Refusal):  # Someone's choice no longer works; Roll will say whose.
            judged_at = difficulty or checks.USUAL_DIFFICULTY
            chance = percent(checks.check_chance(_pools(table, choices), judged_at))
            lines.append(
                phrase("small", text=phrase("risus-team-chance", chance=chance, difficulty=judged_at))
            )
    could_help = _could_help(table, team)
    buttons = [
        Button(phrase("button-help"), "risus.team.help", team.id, style="primary" if could_help else "plain"),
        Button(phrase("button-roll"), "risus.team.roll", team.id, style="success"),
        *([Button(phrase("button-leave-team"), "risus.team.leave", team.id)] if len(choices) > 1 else []),
        Button(phrase("button-cancel"), "risus.team.cancel", team.id),
    ]
    title = joined(
        phrase("risus-teamwork"), phrase("difficulty", difficulty=difficulty) if difficulty else None
    )
    lines.append(
        small(phrase("risus-team-help" if could_help else "risus-team-complete", who=members[0].name))
    )
    nudges = table.pings(could_help or members[:1])
    return Card(title, lines, [buttons], "waiting", f"team {team.id}", nudges=nudges)


def _helpers(table: RisusTable, team: Record[Team]) -> list[Record[TeamHelper]]:
    return [record for record in table.tx.all(TeamHelper) if record.value.team == team.id]


def has_answered(table: RisusTable, team: Record[Team], character: int) -> bool:
    """Whether the team's request asked them, and they have since rolled or been skipped."""
    awaited = roll_requests.unanswered(table, RequestedCheck, team.value.request)
    return character in team.value.asked and character not in awaited


def choices_in(table: RisusTable, team: Record[Team]) -> list[Choice]:
    """The leader first. If the leader has gone, the first helper leads."""
    choices = [team.value.leader, *(record.value.choice for record in _helpers(table, team))]
    return [c for c in choices if table.get(c.character) and not has_answered(table, team, c.character)]


def members_of(table: RisusTable, team: Record[Team]) -> list[RisusCharacter]:
    return table.among(choice.character for choice in choices_in(table, team))


def open_to(table: RisusTable, character: RisusCharacter) -> list[Record[Team]]:
    """The teams that they are in or could join, newest first."""
    teams = reversed(table.tx.all(Team))
    return [team for team in teams if choices_in(table, team) and not has_answered(table, team, character.id)]


def of_request(table: RisusTable, request: int) -> list[Record[Team]]:
    return [team for team in table.tx.all(Team) if request and team.value.request == request]


def _in_role(table: RisusTable, declared: Declaration, team: Record[Team] | None) -> Declaration:
    """They help if someone else leads the team, and otherwise they lead."""
    present = choices_in(table, team) if team else []
    leads = not present or present[0].character == declared.character
    return replace(declared, purpose="lead" if leads else "help", about=team.id if team else 0)


def joining(table: RisusTable, helper: RisusCharacter, team: Record[Team]) -> Declaration:
    return _in_role(
        table, Declaration(character=helper.id, purpose="help", difficulty=team.value.difficulty), team
    )


def teamed_up(table: RisusTable, declared: Declaration) -> Declaration:
    """An answer to a request, made in its one team."""
    return _in_role(table, declared, next(iter(of_request(table, declared.request)), None))


@without_erased.register
def _without_erased(team: Team, others: Remaining) -> Team:
    return replace(team, leader=team.leader.without(others.erased))
