"""The fight board, failed sprints, the end of an encounter, and NPCs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, get_args

from bot import limits
from bot.cogs.cast.casts import NpcLines
from bot.cogs.eotw import _labels, turns
from bot.cogs.eotw.checks import aiming, builder
from bot.cogs.eotw.documents import (
    CanCheckWounds,
    EotwCharacter,
    EotwTable,
    FailedSprint,
    Fight,
    Plan,
    table_of,
)
from bot.cogs.fights import boards, fights, lineups, npcs
from bot.cogs.fights.attackers import pressing_attackers
from bot.framework.client import Cog
from bot.framework.decorators import after_action, always, command, live, press
from bot.framework.options import Party
from bot.phrases import Text, phrase
from bot.reading.text import Typed
from bot.rules.eotw import fights as fight_rules
from bot.rules.eotw import stress
from bot.rules.eotw.fights import Stumble
from bot.rules.eotw.purposes import Purpose
from bot.rules.eotw.sheet import TRACK, new_npc
from bot.rules.eotw.text import parts
from bot.storage.documents import Record, document
from bot.storage.transaction import Transaction
from bot.table import groups, participants
from bot.table.action_log import log_action
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.events import Action, LogEntry
from bot.ui.cards import Button, Card, Offer
from bot.ui.formatting import captioned, small

_CHECK_WOUNDS = Button(phrase("button-check-wounds"), "eotw.wounds", style="primary")


@document("eotw.encounter-ended")
@dataclass(frozen=True, kw_only=True)
class EncounterEnded(Action):
    def story(self) -> Card:
        return Card(self.text, [*self.details, small(phrase("eotw-scene-help"))])

    def buttons(self, tx: Transaction, entry: LogEntry) -> list[Button]:
        return [_CHECK_WOUNDS]


class EotwFights(Cog):
    @command("eotw fight")
    async def fight(
        self,
        ctx: Context,
        action: lineups.FightAction | None = None,
        first: Literal["players", "npcs", "roll"] | None = None,
        who: Party | None = None,
    ) -> None:
        """Show the board; or a GM starts, moves on or ends the fight, or changes who is in it."""
        action, start = action or ("start" if first else None), partial(_start, first=first or "players")
        await lineups.run_command(
            table_of(ctx), Fight, action, who, start=start, move_on=_next, end=_end_encounter
        )

    @command("eotw scene")
    async def scene(self, ctx: Context) -> None:
        await _end_scene(table_of(ctx))

    @press("eotw.scene")
    async def scene_pressed(self, ctx: Context) -> None:
        await _end_scene(table_of(ctx))

    @press("eotw.start")
    async def start(self, ctx: Context) -> None:
        table = table_of(ctx)
        lineups.starting(table, None)
        turns.ask_who_goes_first(table, None)

    @press("eotw.start.roller")
    async def name_roller(self, ctx: Context) -> None:
        ctx.require_gm()
        turns.name_roller(table_of(ctx))

    @press("eotw.start.first")
    async def first_chosen(self, ctx: Context) -> None:
        table = table_of(ctx)
        ctx.require_gm()
        question = table.pressed(turns.WhoGoesFirst)
        first = next(each for each in get_args(turns.First) if each == ctx.press.arg)
        await _start(table, question.value.fighters(table), first, question.value.rollers)

    @press("eotw.next")
    async def next(self, ctx: Context) -> None:
        """Pass the turn to the other side, or to the next round."""
        table = table_of(ctx)
        fight = table.pressed(Fight)
        fights.require_turn(table, _turn(table, fight))
        await _next(table, fight)

    @press("eotw.end")
    async def end(self, ctx: Context) -> None:
        table = table_of(ctx)
        _end_encounter(table, table.pressed(Fight))

    @press("eotw.board.attack", "eotw.board.test", "eotw.board.sprint")
    async def act(self, ctx: Context) -> None:
        """Attack, Test and Sprint, which each open the builder."""
        table = table_of(ctx)
        fight = table.pressed(Fight)
        able = fights.board_users(table, lambda sheet: sheet.can_act)
        if ctx.press.verb == "eotw.board.attack":
            attackers = pressing_attackers(table, able, fights.acted_in(table, fight), "eotw-cannot-act")
            await builder.offer_as_last_time(table, aiming.plan_by(attackers, "attack"))
            return
        purpose: Purpose = "sprint" if ctx.press.verb == "eotw.board.sprint" else "test"
        plan = Plan(character=table.presser(able, "eotw-cannot-act").id, purpose=purpose)
        await builder.offer_as_last_time(table, plan)

    @live("eotw")
    def boards(self, ctx: Context) -> Iterator[Card]:
        return (_board(table_of(ctx), fight) for fight in ctx.tx.all(Fight))

    @after_action("eotw")
    async def keep_fights_consistent(self, ctx: Context) -> None:
        fights.keep_consistent(table_of(ctx))
        lineups.keep_exits_recorded(table_of(ctx), put_out=partial(stress.set_status, out=True))

    @command("eotw npc", private_options=always)
    async def npc(
        self,
        ctx: Context,
        name: str,
        stats: str,
        damage: int = 0,
        armor: int = 0,
        limit: int = TRACK,
        count: int = 1,
        ally: bool = False,
    ) -> None:
        """Seat one NPC, or several numbered ones."""
        table = table_of(ctx)
        ctx.require_gm()
        values = parts.read_npc_values(Typed.of(stats))
        sheet = new_npc(limits.name(name), values, damage, armor, limit)
        notes = table.game[NpcLines].notes([(sheet.name, stats)])
        npcs.add_npcs(table, npcs.Npcs(sheet, count, ally), *notes)


def _board(table: EotwTable, fight: Record[Fight]) -> Card:
    first, side = fight.value.first, turns.side_to_act(table, fight)
    members, acted = fights.members(table, fight), fights.acted_in(table, fight)
    lines: list[Text] = []
    for each in (first, fight_rules.other_side(first)):
        lines.append(phrase("eotw-side-to-act" if each == side else "eotw-side", side=_labels.name_of(each)))
        lines += boards.roster(table, [member for member in members if member.side == each], acted)
    test = Button(phrase("button-test"), "eotw.board.test", fight.id)
    sprint = Button(phrase("button-sprint"), "eotw.board.sprint", fight.id)
    label = phrase("button-next-side" if side == first else "button-next-round")
    to_act = turns.to_act(table, fight)
    turn = boards.Turn(_turn(table, fight), label, to_act, None if to_act else _passed_over(table, fight))
    return boards.board(table, fight, lines, [test, sprint], turn)


def _passed_over(table: EotwTable, fight: Record[Fight]) -> Text | None:
    """Once nobody is to act, any who are left were on the side whose turn has passed."""
    left = turns.yet_to_act(table, fight)
    return phrase("eotw-passed-over", who=groups.grouped_names(left)) if left else None


def _turn(table: EotwTable, fight: Record[Fight]) -> str:
    return f"{fight.value.round} {turns.side_to_act(table, fight)}"


async def open_fight(ctx: Context, characters: Sequence[EotwCharacter]) -> None:
    table = table_of(ctx)
    if not lineups.join_running(table, characters):
        turns.ask_who_goes_first(table, characters)


async def _start(
    table: EotwTable, fighters: Sequence[EotwCharacter], first: turns.First, rollers: Sequence[int] = ()
) -> None:
    ctx, thread = table.ctx, participants.thread_of(table.ctx)
    fights.require_none(table, thread)
    turns.forget_question(table)
    if first == "roll":
        rolled, rolled_by = turns.roll_initiative(table, fighters, rollers)
        fight = fights.open_with(table, Fight(first=rolled.first, thread=thread), fighters)
        publish(ctx, rolled, rolled_by)
    else:
        fight = fights.open_with(table, Fight(first=first, thread=thread), fighters)
        log_action(ctx, Action(text=phrase("deed-fight-started")))
    await fights.begin_turn(table, fight, turns.to_act(table, fight))


async def _next(table: EotwTable, stored: Record[Fight]) -> None:
    table.ctx.require_gm()
    stored.value = fight = fight_rules.next_turn(stored.value, turns.sides_that_acted(table, stored))
    if fight.second_side:
        text = phrase("eotw-side-to-act", side=_labels.name_of(fight_rules.other_side(fight.first)))
    else:
        text = phrase("deed-round", round=fight.round)
    await fights.begin_turn(table, stored, turns.to_act(table, stored))
    log_action(table.ctx, Action(text=text))


async def _end_scene(table: EotwTable) -> None:
    """End the encounter, with or without a fight."""
    table.ctx.require_gm()
    fight = fights.here(table, Fight)
    if fight is None and await _has_just_ended(table):
        raise Offer("eotw-scene-already", [_CHECK_WOUNDS])
    _end_encounter(table, fight)


async def _has_just_ended(table: EotwTable) -> bool:
    """Whether the table's newest action ended an encounter, and still stands."""
    newest = await table.ctx.history.recent(table.tx.scope, 1)
    return any(isinstance(entry.event, EncounterEnded) and entry.state != "undone" for entry in newest)


def _end_encounter(table: EotwTable, fight: Record[Fight] | None) -> None:
    ctx = table.ctx
    ctx.require_gm()
    fallen = lineups.fallen(table, fight)
    outcome = lineups.disband(table, fight)
    resting = {record.value.character for record in table.tx.all(CanCheckWounds)}
    for character in fights.outside_other_fights(table, None):
        character.save(stress.end_encounter(character.sheet))
        if character.id not in resting and not character.npc:
            table.tx.add(CanCheckWounds(character.id))
    publish(ctx, EncounterEnded(text=phrase("eotw-deed-scene"), details=outcome), fallen, shows_npcs=True)


class Sprints(Cog):
    @live("eotw")
    def failed_sprints(self, ctx: Context) -> Iterator[Card]:
        for stumbled in ctx.tx.all(FailedSprint):
            if runner := table_of(ctx).get(stumbled.value.character):
                choices = [
                    Button(phrase(f"eotw-stumble-{each}"), "eotw.stumble", stumbled.id, each)
                    for each in get_args(Stumble)
                ]
                title = phrase("eotw-stumbled", who=runner.name)
                yield Card(
                    title, choices=choices, tone="waiting", key=f"stumble {stumbled.id}", ping=ctx.gm_ids
                )

    @press("eotw.stumble")
    async def stumble(self, ctx: Context) -> None:
        """The GM's choice of how a failed sprint ends."""
        table = table_of(ctx)
        ctx.require_gm()
        stumbled = table.pressed(FailedSprint)
        runner = table.require(stumbled.value.character)
        outcome = next(each for each in get_args(Stumble) if each == ctx.press.arg)
        sheet, hit = fight_rules.stumble(runner.sheet, outcome)
        runner.save(sheet)
        stumbled.remove()
        working = (_labels.hit_working(hit, hit.amount),) if hit and hit.taken != hit.amount else ()
        ruled = Action(text=captioned(runner.name, phrase(f"eotw-stumble-{outcome}")), details=working)
        publish(ctx, ruled, [runner], card=f"stumble {stumbled.id}", shows_npcs=True)
