"""The fight board, its rounds, and NPCs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from bot.cogs.risus import _attack_state, picker
from bot.cogs.risus._documents import (
    Attack,
    DiceToAssign,
    Fight,
    Picker,
    RisusCharacter,
    RisusTable,
    table_of,
)
from bot.framework.client import Cog
from bot.framework.decorators import after_action, always, command, live, press
from bot.phrases import phrase
from bot.play import boards, fights, npcs, participants
from bot.play.action_log import log_action
from bot.play.announcements import publish
from bot.play.context import Context
from bot.play.events import Action
from bot.play.table import names_of
from bot.rules import limits
from bot.rules.risus import advice
from bot.rules.risus import fights as fight_rules
from bot.rules.risus.sheet import Sheet, checked_traits
from bot.rules.risus.text import read_traits
from bot.storage.documents import Record
from bot.ui.cards import Button, Card


class RisusFights(Cog):
    @command("risus fight")
    async def fight(self, ctx: Context, action: Literal["show", "start", "next", "end"] = "show") -> None:
        """Show the board; or a GM starts, moves on or ends the fight."""
        table, fight = table_of(ctx), _fight_here(ctx)
        if action == "start":
            await _start(table)
        elif fight is None:
            raise fights.no_fight(table)
        elif action == "show":
            ctx.repost(boards.key_of(fight.value))
        elif action == "next":
            await _next_round(table, fight)
        else:
            _end(table, fight)

    @press("risus.start")
    async def start(self, ctx: Context) -> None:
        await _start(table_of(ctx))

    @press("risus.next")
    async def next_round(self, ctx: Context) -> None:
        table = table_of(ctx)
        fight = table.pressed(Fight)
        fights.require_turn(table, str(fight.value.round))
        await _next_round(table, fight)

    @press("risus.end")
    async def end(self, ctx: Context) -> None:
        table = table_of(ctx)
        _end(table, table.pressed(Fight))

    @press("risus.board.attack", "risus.board.heal")
    async def act(self, ctx: Context) -> None:
        """Attack and Heal, which each open the picker."""
        table = table_of(ctx)
        attacking = ctx.press.verb == "risus.board.attack"
        await picker.offer(
            table, Picker(character=_fighter(table).id, purpose="attack" if attacking else "heal")
        )

    @press("risus.board.withdraw")
    async def withdraw(self, ctx: Context) -> None:
        table = table_of(ctx)
        character = _fighter(table, at_once=True)
        character.save(fight_rules.leave_fight(character.sheet))
        publish(
            ctx, Action(text=phrase("risus-deed-withdraws", who=character.name)), also=[ctx.press.record_id]
        )

    @live("risus")
    def board(self, ctx: Context) -> Iterator[Card]:
        for fight in ctx.tx.all(Fight):
            yield from self._board(ctx, fight)

    def _board(self, ctx: Context, fight: Record[Fight]) -> Iterator[Card]:
        table, round = table_of(ctx), fight.value.round
        defending = [
            c.id
            for attack in _attack_state.open_attacks(table)
            for c in _attack_state.awaited(table, attack.value)
        ]
        awaited = table.among(
            dict.fromkeys(defending + [r.value.character for r in ctx.tx.all(DiceToAssign)])
        )
        lines = boards.roster(table, fights.members(table, fight), fights.acted_in(table, fight))
        attack = Button(phrase("button-attack"), "risus.board.attack", fight.id, style="primary")
        heal = Button(phrase("button-heal"), "risus.board.heal", fight.id)
        withdraw = Button(phrase("button-withdraw"), "risus.board.withdraw", fight.id)
        onward, end = fights.gm_controls("risus", fight.id, str(round), phrase("button-next-round"))
        to_act = _to_act(table, fight)
        yield Card(
            phrase("board-title", round=round),
            [*lines, phrase("waiting-for", who=names_of(awaited)) if awaited else None],
            [[attack, heal, withdraw], [onward, end]],
            key=boards.key_of(fight.value),
            nudges=table.pings([*awaited, *to_act]),
            short_form=boards.short_form(fight.value, to_act, [attack, heal], onward),
        )

    @after_action("risus")
    async def one_fight_at_a_time(self, ctx: Context) -> None:
        """Also closes a fight that an attack opened, once all of it is undone."""
        undoing = ctx.entry is not None and ctx.entry.state == "note"
        for fight in ctx.tx.all(Fight) if undoing else []:
            if fight.value.by_attack and not await ctx.history.involving(ctx.tx.scope, [fight.id]):
                fight.remove()
        fights.keep_consistent(table_of(ctx))

    @command("risus npc", private_options=always)
    async def npc(self, ctx: Context, name: str, traits: str, count: int = 1) -> None:
        """Seat one NPC, or several numbered ones."""
        table = table_of(ctx)
        ctx.require_gm()
        read = checked_traits(read_traits(traits))
        hints = map(phrase, advice.on_enemy(read))
        npcs.add_npcs(table, npcs.Npcs(Sheet(limits.name(name), traits=read), count), *hints)


def _fight_here(ctx: Context) -> Record[Fight] | None:
    fight = participants.fight_here(ctx)
    return ctx.tx.get(Fight, fight.id) if fight else None


def _to_act(table: RisusTable, fight: Record[Fight]) -> list[RisusCharacter]:
    acted = fights.acted_in(table, fight)
    return [each for each in fights.members(table, fight) if each.sheet.can_fight and each.id not in acted]


async def open_fight(ctx: Context, characters: Sequence[RisusCharacter]) -> None:
    table = table_of(ctx)
    fight = fights.open_with(table, Fight(thread=participants.thread_of(ctx)), characters)
    await fights.begin_turn(table, fight, _to_act(table, fight))


def _fighter(table: RisusTable, *, at_once: bool = False) -> RisusCharacter:
    table.pressed(Fight)
    still_in = sorted((c for c in table.characters if c.sheet.can_fight), key=lambda c: not c.npc)
    return table.presser(still_in, "risus-not-in", at_once=at_once)


async def _start(table: RisusTable) -> None:
    table.ctx.require_gm()
    await open_fight(table.ctx, fights.free_to_join(table))
    log_action(table.ctx, Action(text=phrase("deed-fight-started")))


async def _next_round(table: RisusTable, fight: Record[Fight]) -> None:
    table.ctx.require_gm()
    fight.value = replace(fight.value, round=fight.value.round + 1, by_attack=False)
    await fights.begin_turn(table, fight, _to_act(table, fight))
    log_action(table.ctx, Action(text=phrase("deed-round", round=fight.value.round)))


def _end(table: RisusTable, fight: Record[Fight]) -> None:
    table.ctx.require_gm()
    fights.close(table, fight)
    for attack in table.tx.all(Attack):
        attack.remove()
    for character in table.characters:
        character.save(fight_rules.come_back(character.sheet))
    publish(table.ctx, Action(text=phrase("deed-fight-ended")), shows_npcs=True)
