"""The fight board, its rounds, and NPCs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot import limits
from bot.cogs.fights import boards, fights, lineups, npcs
from bot.cogs.fights.attackers import pressing_attackers
from bot.cogs.risus import assign_dice, attacks, picker
from bot.cogs.risus.documents import (
    Attack,
    Declaration,
    DiceToAssign,
    Fight,
    RisusCharacter,
    RisusTable,
    table_of,
)
from bot.framework.client import Cog
from bot.framework.decorators import after_action, always, command, live, press
from bot.framework.options import Party
from bot.phrases import Text, phrase
from bot.rules.risus import advice
from bot.rules.risus import fights as fight_rules
from bot.rules.risus.sheet import Sheet, checked_traits
from bot.rules.risus.text import read_traits
from bot.storage.documents import Record
from bot.table import groups, participants
from bot.table.action_log import log_action
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.events import Action
from bot.table.table import names_of
from bot.ui.cards import Button, Card, NeedsConfirmation
from bot.ui.formatting import moved

_CONFIRMED = "confirmed"


class RisusFights(Cog):
    @command("risus fight")
    async def fight(
        self, ctx: Context, action: lineups.FightAction | None = None, who: Party | None = None
    ) -> None:
        """Show the board; or a GM starts, moves on or ends the fight, or changes who is in it."""
        await lineups.run_command(
            table_of(ctx), Fight, action, who, start=_start, move_on=_next_round, end=_end
        )

    @press("risus.start")
    async def start(self, ctx: Context) -> None:
        table = table_of(ctx)
        await _start(table, lineups.starting(table, None))

    @press("risus.next")
    async def next_round(self, ctx: Context) -> None:
        table = table_of(ctx)
        fight = table.pressed(Fight)
        fights.require_turn(table, str(fight.value.round))
        await _next_round(table, fight)

    @press("risus.end")
    async def end(self, ctx: Context) -> None:
        table = table_of(ctx)
        _end(table, table.pressed(Fight), confirmed=ctx.press.arg == _CONFIRMED)

    @press("risus.board.attack")
    async def attack(self, ctx: Context) -> None:
        """Open the picker, for one character or a whole group."""
        table = table_of(ctx)
        acted = fights.acted_in(table, table.pressed(Fight))
        ids = tuple(each.id for each in pressing_attackers(table, _fighters(table), acted, "risus-not-in"))
        await picker.offer(
            table, Declaration(character=ids[0], purpose="attack", group=ids if len(ids) > 1 else ())
        )

    @press("risus.board.heal")
    async def heal(self, ctx: Context) -> None:
        table = table_of(ctx)
        healer = table.presser(_fighters(table), "risus-not-in")
        await picker.offer(table, Declaration(character=healer.id, purpose="heal"))

    @press("risus.board.withdraw", "risus.withdraw.confirm")
    async def withdraw(self, ctx: Context) -> None:
        """It asks first, unless nothing is lost and the presser can undo it."""
        table = table_of(ctx)
        fight = table.pressed(Fight)
        still_in = [each for each in fights.members(table, fight) if each.sheet.can_fight]
        fights.require_own_among(table, fight, still_in)
        character = table.presser(sorted(still_in, key=lambda c: not c.npc), "risus-not-in", at_once=True)
        costs = _costs_of_withdrawing(table, character)
        if ctx.press.verb == "risus.board.withdraw" and (costs or not ctx.is_gm):
            question = phrase("risus-withdraw-confirm", who=character.name)
            raise NeedsConfirmation(question, "risus.withdraw.confirm", fight.id, character.id, costs)
        character.save(fight_rules.leave_fight(character.sheet))
        lineups.record_exit(table, character, "withdrew")
        publish(ctx, Action(text=phrase("risus-deed-withdraws", who=character.name)), also=[fight.id])

    @live("risus")
    def boards(self, ctx: Context) -> Iterator[Card]:
        return (_board(table_of(ctx), fight) for fight in ctx.tx.all(Fight))

    @after_action("risus")
    async def keep_fights_consistent(self, ctx: Context) -> None:
        """Also closes a fight that an attack opened, once all of it is undone."""
        undoing = ctx.entry is not None and ctx.entry.state == "note"
        for fight in ctx.tx.all(Fight) if undoing else []:
            if fight.value.by_attack and not await ctx.history.last_involving(ctx.tx.scope, fight.id):
                fight.remove()
        fights.keep_consistent(table_of(ctx))
        lineups.keep_exits_recorded(table_of(ctx), put_out=fight_rules.leave_fight)

    @command("risus npc", private_options=always)
    async def npc(self, ctx: Context, name: str, traits: str, count: int = 1, ally: bool = False) -> None:
        """Seat one NPC, or several numbered ones."""
        table = table_of(ctx)
        ctx.require_gm()
        read = checked_traits(read_traits(traits))
        hints = map(phrase, advice.on_enemy(read))
        npcs.add_npcs(table, npcs.Npcs(Sheet(limits.name(name), traits=read), count, ally), *hints)


def _board(table: RisusTable, fight: Record[Fight]) -> Card:
    defending = [
        c.id for attack in attacks.open_attacks(table) for c in attacks.awaited_in(table, attack.value)
    ]
    members, placing = fights.members(table, fight), [r.value.character for r in table.tx.all(DiceToAssign)]
    awaited = [each for each in members if each.id in defending + placing]
    lines = boards.roster(table, members, fights.acted_in(table, fight))
    lines += [phrase("waiting-for", who=names_of(awaited))] if awaited else []
    heal = Button(phrase("button-heal"), "risus.board.heal", fight.id)
    withdraw = Button(phrase("button-withdraw"), "risus.board.withdraw", fight.id)
    turn = boards.Turn(str(fight.value.round), phrase("button-next-round"), _to_act(table, fight))
    board = boards.board(table, fight, lines, [heal, withdraw], turn, awaited)
    if ready := _ready_attacks(table, fight):
        attackers = table.among(dict.fromkeys(id for each in ready for id in each.value.attackers))
        board = boards.also_saying(board, phrase("risus-waits-for-roll", who=groups.grouped_names(attackers)))
    return board


def _ready_attacks(table: RisusTable, fight: Record[Fight]) -> list[Record[Attack]]:
    return [attack for attack in attacks.ready(table) if attack.value.fight == fight.id]


def _to_act(table: RisusTable, fight: Record[Fight]) -> list[RisusCharacter]:
    acted = fights.acted_in(table, fight)
    return [each for each in fights.members(table, fight) if each.sheet.can_fight and each.id not in acted]


async def open_fight(ctx: Context, characters: Sequence[RisusCharacter]) -> None:
    table = table_of(ctx)
    if not lineups.join_running(table, characters):
        fight = fights.open_with(table, Fight(thread=participants.thread_of(ctx)), characters)
        await fights.begin_turn(table, fight, _to_act(table, fight))


def _fighters(table: RisusTable) -> list[RisusCharacter]:
    return fights.board_users(table, lambda sheet: sheet.can_fight)


def _costs_of_withdrawing(table: RisusTable, character: RisusCharacter) -> list[Text]:
    after = fight_rules.leave_fight(character.sheet)
    costs: list[Text] = [
        phrase("caused-by-leaving", change=moved(old.name, old.current, new.current))
        for old, new in zip(character.sheet.traits, after.traits, strict=True)
        if old != new
    ]
    waiting = (each.value for each in attacks.open_attacks(table))
    if any(character.id in (*attack.attackers, *attack.targets) for attack in waiting):
        costs.append(phrase("risus-withdraw-ends-attack"))
    return costs


async def _start(table: RisusTable, fighters: Sequence[RisusCharacter]) -> None:
    await open_fight(table.ctx, fighters)
    log_action(table.ctx, Action(text=phrase("deed-fight-started")))


async def _next_round(table: RisusTable, fight: Record[Fight]) -> None:
    table.ctx.require_gm()
    fight.value = replace(fight.value, round=fight.value.round + 1, by_attack=False)
    await fights.begin_turn(table, fight, _to_act(table, fight))
    for attack in _ready_attacks(table, fight):
        table.ctx.repost(f"attack {attack.id}")
    log_action(table.ctx, Action(text=phrase("deed-round", round=fight.value.round)))


def _end(table: RisusTable, fight: Record[Fight], *, confirmed: bool = False) -> None:
    table.ctx.require_gm()
    waiting = [each.value for each in attacks.open_attacks(table) if each.value.fight == fight.id]
    if waiting and not confirmed:
        attackers = table.among(dict.fromkeys(id for attack in waiting for id in attack.attackers))
        question = phrase("risus-end-confirm", who=groups.grouped_names(attackers))
        raise NeedsConfirmation(question, "risus.end", fight.id, _CONFIRMED)
    for attack in table.tx.all(Attack):
        if attack.value.fight == fight.id:
            attack.remove()
            table.ctx.lapsed.add(f"attack {attack.id}")
    assign_dice.settle_hits(table, fights.members(table, fight))
    fallen = lineups.fallen(table, fight)
    outcome = lineups.disband(table, fight)
    for character in fights.outside_other_fights(table, None):
        character.save(fight_rules.come_back(character.sheet), "fight-end")
    publish(table.ctx, Action(text=phrase("deed-fight-ended"), details=outcome), fallen, shows_npcs=True)
