"""The fight board, its rounds, and NPCs."""

from collections.abc import Iterator
from typing import Literal

from bot.cogs.risus._documents import Attack, Fight, Picker, Placing, Player, RisusTable, table_of
from bot.cogs.risus.checks import picker
from bot.cogs.risus.fights import _attack_state
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, live, press, tidy
from bot.phrases import Text, say
from bot.play import fights
from bot.play.announcements import publish
from bot.play.context import Call
from bot.play.events import Deed, record
from bot.play.table import names_of
from bot.rules.risus import fights as fight_rules
from bot.rules.risus.sheet import ADVISED_ENEMY_DICE, Sheet, checked_traits
from bot.rules.risus.text import read_traits
from bot.storage.documents import Record
from bot.ui.cards import Button, Card


class RisusFights(Cog):
    @command("risus fight")
    async def fight(self, call: Call, action: Literal["show", "start", "next", "end"] = "show") -> None:
        table, fight = table_of(call), call.tx.one(Fight)
        if action == "start":
            _start(table)
        elif fight is None:
            raise fights.no_fight(table)
        elif action == "show":
            call.reposted.add(fights.BOARD)
        else:
            (_next_round if action == "next" else _end)(table, fight)

    @press("risus.start")
    async def start(self, call: Call) -> None:
        _start(table_of(call))

    @press("risus.next")
    async def next_round(self, call: Call) -> None:
        table = table_of(call)
        fight = table.pressed(Fight)
        fights.require_turn(table, str(fight.value.round))
        _next_round(table, fight)

    @press("risus.end")
    async def end(self, call: Call) -> None:
        table = table_of(call)
        _end(table, table.pressed(Fight))

    @press("risus.board.attack", "risus.board.heal")
    async def act(self, call: Call) -> None:
        table = table_of(call)
        attacking = call.press.verb == "risus.board.attack"
        picker.offer(table, Picker(character=_fighter(table).id, purpose="attack" if attacking else "heal"))

    @press("risus.board.withdraw")
    async def withdraw(self, call: Call) -> None:
        table = table_of(call)
        character = _fighter(table, at_once=True)
        character.save(fight_rules.leave_fight(character.sheet))
        publish(call, Deed(text=say("risus-deed-withdraws", who=character.name)), also=[call.press.record])

    @live("risus")
    def board(self, call: Call) -> Iterator[Card]:
        if (fight := call.tx.one(Fight)) is None:
            return
        table, round = table_of(call), fight.value.round
        defending = [
            c.id
            for attack in _attack_state.open_attacks(table)
            for c in _attack_state.awaited(table, attack.value)
        ]
        awaited = table.among(dict.fromkeys(defending + [r.value.character for r in call.tx.all(Placing)]))
        lines = fights.roster(table.characters, fights.acted_in(table, round), _state)
        actions = [
            Button(say("button-attack"), "risus.board.attack", fight.id, style="primary"),
            Button(say("button-heal"), "risus.board.heal", fight.id),
            Button(say("button-withdraw"), "risus.board.withdraw", fight.id),
        ]
        yield Card(
            say("board-title", round=round),
            [*lines, say("waiting-for", who=names_of(awaited)) if awaited else say("board-key")],
            [actions, fights.gm_controls("risus", fight.id, str(round), say("button-next-round"))],
            key=fights.BOARD,
        )

    @tidy("risus")
    async def one_fight_at_a_time(self, call: Call) -> None:
        undoing = call.entry is not None and call.entry.state == "note"
        for fight in call.tx.all(Fight) if undoing else []:
            if fight.value.by_attack and not await call.tx.history.involving(call.tx.scope, [fight.id]):
                fight.remove()
        fights.require_one(call.tx.all(Fight))

    @command("risus npc")
    async def npc(self, call: Call, name: str, traits: str, count: int = 1) -> None:
        table = table_of(call)
        call.require_gm()
        read = checked_traits(read_traits(traits))
        strongest = max(trait.dice for trait in read)
        advice = {
            "risus-hint-enemy-dice": strongest > ADVISED_ENEMY_DICE,
            "risus-hint-boss": len(read) == 1 and strongest >= ADVISED_ENEMY_DICE - 1,
        }
        hints = [say(key) for key, applies in advice.items() if applies]
        fights.add_npcs(table, name, count, lambda each: Sheet(each, traits=read), *hints)


def _state(sheet: Sheet) -> Text | None:
    return say("risus-out") if sheet.out else None


def _fighter(table: RisusTable, *, at_once: bool = False) -> Player:
    table.pressed(Fight)
    still_in = sorted((c for c in table.characters if not c.sheet.out), key=lambda c: not c.npc)
    return table.presser(still_in, "risus-not-in", at_once=at_once)


def _start(table: RisusTable) -> None:
    table.call.require_gm()
    if table.tx.one(Fight):
        raise Refusal("fight-running")
    fights.forget_turns(table)
    table.tx.add(Fight())
    record(table.call, Deed(text=say("deed-fight-started")))


def _next_round(table: RisusTable, fight: Record[Fight]) -> None:
    table.call.require_gm()
    fight.value = Fight(fight.value.round + 1)
    table.call.reposted.add(fights.BOARD)
    record(table.call, Deed(text=say("deed-round", round=fight.value.round)))


def _end(table: RisusTable, fight: Record[Fight]) -> None:
    table.call.require_gm()
    fight.remove()
    for attack in table.tx.all(Attack):
        attack.remove()
    fights.forget_turns(table)
    for character in table.characters:
        character.save(fight_rules.come_back(character.sheet))
    publish(table.call, Deed(text=say("deed-fight-ended")), shows_npcs=True)
