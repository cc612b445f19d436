"""/team: a leader and helpers, who roll together when the leader or a GM says so."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bot.cogs.risus import _options, _results, picker
from bot.cogs.risus._documents import (
    Choice,
    Picker,
    Purpose,
    RequestedCheck,
    RisusTable,
    Team,
    TeamHelper,
    rules_of,
    table_of,
)
from bot.cogs.risus._options import OwnTrait
from bot.cogs.risus._results import CheckRolled
from bot.cogs.risus.checks.checks import advised
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, live, press
from bot.framework.options import Playable
from bot.phrases import Text, joined, phrase
from bot.play.action_log import log_action
from bot.play.announcements import publish
from bot.play.context import Context
from bot.play.events import Action, CalledOff
from bot.rules import limits
from bot.rules.risus import checks, odds
from bot.rules.risus.checks import Pool
from bot.storage.documents import Record
from bot.ui.cards import Button, Card
from bot.ui.formatting import percent, small


class Teams(Cog):
    @command("team")
    async def team(
        self,
        ctx: Context,
        trait: OwnTrait | None = None,
        difficulty: int | None = None,
        note: str | None = None,
        who: Playable | None = None,
    ) -> None:
        """Open a team, led by the caller's character."""
        table = table_of(ctx)
        leader = table.actor(who)
        declared = Picker(
            character=leader.id, purpose="lead", difficulty=advised(ctx, difficulty), note=limits.note(note)
        )
        await picker.declare(table, declared, trait, _lead)

    @press("risus.pick.lead")
    async def leader_picked(self, ctx: Context) -> None:
        table = table_of(ctx)
        _lead(table, *picker.picked(table))

    @press("risus.team.help")
    async def help(self, ctx: Context) -> None:
        """Pressed by someone already in the team, it lets them pick again."""
        table = table_of(ctx)
        team = table.pressed(Team)
        members = [choice.character for choice in _members(table, team)]
        outsiders = [c for c in table.characters if c.id not in members and c.owner == ctx.caller.id]
        helper = table.presser(outsiders if outsiders and not ctx.is_gm else table.characters, "not-awaited")
        purpose: Purpose = "lead" if helper.id == team.value.leader.character else "help"
        await picker.offer(
            table,
            Picker(character=helper.id, purpose=purpose, about=team.id, difficulty=team.value.difficulty),
        )

    @press("risus.pick.help")
    async def helper_picked(self, ctx: Context) -> None:
        table = table_of(ctx)
        declared, choice = picker.picked(table)
        team = table.pending(Team, declared.about)
        _options.pool_of(table, declared, choice.trait)
        if choice.character == team.value.leader.character:
            raise Refusal("button-settled")
        if earlier := next(
            (r for r in _helping(table, team) if r.value.choice.character == choice.character), None
        ):
            earlier.value = TeamHelper(team.id, choice)
        else:
            limits.at_most("team", len(_members(table, team)) + 1, limits.GROUP)
            table.tx.add(TeamHelper(team.id, choice), owner=table.require(choice.character).owner)
        helper = table.require(choice.character)
        log_action(
            ctx, Action(text=phrase("deed-helps", who=helper.name), kind="setup"), [helper], also=[team.id]
        )

    @press("risus.team.roll")
    async def roll(self, ctx: Context) -> None:
        """The leader or a GM closes the team, and everyone rolls."""
        table = table_of(ctx)
        team, members = _closed_by_leader(table)
        pools = _pools(table, members)
        shares = tuple(
            _results.throw(table, choice, pool) for choice, pool in zip(members, pools, strict=True)
        )
        characters = table.among(choice.character for choice in members)
        for part in table.tx.all(RequestedCheck):
            if part.value.request == team.value.request and table.get(part.value.character) in characters:
                part.remove()
        event = CheckRolled(shares=shares, difficulty=team.value.difficulty, note=team.value.note)
        _disband(table, team)
        publish(ctx, event.apply(ctx), characters, card=f"team {team.id}")

    @press("risus.team.cancel")
    async def cancel(self, ctx: Context) -> None:
        table = table_of(ctx)
        team, members = _closed_by_leader(table)
        _disband(table, team)
        leader = table.require(members[0].character)
        called_off = CalledOff(text=phrase("risus-deed-team-canceled", who=leader.name))
        publish(ctx, called_off, [leader], card=f"team {team.id}")

    @live("risus")
    def open_teams(self, ctx: Context) -> Iterator[Card]:
        table = table_of(ctx)
        for team in ctx.tx.all(Team):
            if members := _members(table, team):
                yield _card(table, team, members)


def _lead(table: RisusTable, declared: Picker, choice: Choice) -> None:
    _options.pool_of(table, declared, choice.trait)
    leader = table.require(choice.character)
    if declared.about:
        team = table.pending(Team, declared.about)
        team.value = replace(team.value, leader=choice)
    else:
        table.tx.add(Team(choice, declared.difficulty, declared.note, declared.request), owner=leader.owner)
    log_action(table.ctx, Action(text=phrase("risus-deed-leads", who=leader.name), kind="setup"), [leader])


def _helping(table: RisusTable, team: Record[Team]) -> list[Record[TeamHelper]]:
    return [record for record in table.tx.all(TeamHelper) if record.value.team == team.id]


def _members(table: RisusTable, team: Record[Team]) -> list[Choice]:
    """The leader first. If the leader has gone, the first helper leads."""
    choices = [team.value.leader, *(record.value.choice for record in _helping(table, team))]
    return [choice for choice in choices if table.get(choice.character)]


def _pools(table: RisusTable, members: list[Choice]) -> list[Pool]:
    pools: list[Pool] = []
    for choice in members:
        member = table.require(choice.character)
        try:
            effort = _options.effort_of(table, choice)
            if pools:
                pools.append(checks.helper_pool(member.sheet, effort, rules_of(table.ctx)))
            else:
                pools.append(checks.pool_for(member.sheet, effort))
        except Refusal:  # Its reason may quote a hidden sheet.
            raise Refusal("risus-team-stuck", who=member.name) from None
    return pools


def _closed_by_leader(table: RisusTable) -> tuple[Record[Team], list[Choice]]:
    team = table.pressed(Team)
    if not (members := _members(table, team)):
        raise Refusal("character-gone")
    if not table.controls(leader := table.require(members[0].character)):
        raise Refusal("risus-leader-only", who=leader.name)
    return team, members


def _disband(table: RisusTable, team: Record[Team]) -> None:
    for helping in _helping(table, team):
        helping.remove()
    team.remove()


def _card(table: RisusTable, team: Record[Team], members: list[Choice]) -> Card:
    difficulty, note = team.value.difficulty, team.value.note
    lines: list[Text | None] = [phrase("roll-note", note=note) if note else None]
    characters = table.among(choice.character for choice in members)
    for index, (choice, character) in enumerate(zip(members, characters, strict=True)):
        role = phrase("risus-helper" if index else "risus-leader")
        lines.append(joined(phrase("bold", text=character.name), _options.choice_label(table, choice), role))
    if not any(character.npc for character in characters):  # A chance would give an NPC's dice away.
        with suppress(Refusal):  # Someone's choice no longer works; Roll will say whose.
            judged_at = difficulty or checks.USUAL_DIFFICULTY
            chance = percent(odds.check_chance(_pools(table, members), judged_at))
            lines.append(
                phrase("small", text=phrase("risus-team-chance", chance=chance, difficulty=judged_at))
            )
    buttons = [
        Button(phrase("button-help"), "risus.team.help", team.id, style="primary"),
        Button(phrase("button-roll"), "risus.team.roll", team.id, style="success"),
        Button(phrase("button-cancel"), "risus.team.cancel", team.id),
    ]
    title = joined(
        phrase("risus-teamwork"), phrase("difficulty", difficulty=difficulty) if difficulty else None
    )
    return Card(
        title,
        [*lines, small(phrase("risus-team-help", who=characters[0].name))],
        [buttons],
        "waiting",
        f"team {team.id}",
        nudges=table.pings([each for each in table.players if each not in characters] or characters[:1]),
    )
