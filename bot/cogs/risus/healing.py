"""Healing and rest."""

from bot.cogs.risus import efforts, picker, rolls
from bot.cogs.risus.efforts import OwnItems, OwnTrait
from bot.cogs.risus.rolls import Healed
from bot.cogs.risus.state import (
    Choice,
    Fight,
    Picker,
    Placing,
    RisusTable,
    Tended,
    table_of,
)
from bot.phrases import say
from bot.rules.risus import fights, healing
from bot.ui import rounds
from bot.ui.call import Call
from bot.ui.client import Cog
from bot.ui.events import Mark, proxy_marks
from bot.ui.options import Anyone, Party, Playable
from bot.ui.routes import command, press
from bot.ui.table import names_of
from bot.ui.telling import deed, publish


class Healing(Cog):
    @command("risus heal")
    async def heal(
        self,
        call: Call,
        target: Anyone,
        trait: OwnTrait | None = None,
        pump: int = 0,
        bonus: int = 0,
        item: OwnItems | None = None,
        who: Playable | None = None,
    ) -> None:
        table = table_of(call)
        healer = table.actor(who)
        declared = Picker(
            character=healer.id,
            purpose="heal",
            targets=(table.named(target).id,),
            pump=pump,
            bonus=bonus,
            items=efforts.items_named(call, healer, item),
        )
        picker.declare(table, declared, trait, _heal)

    @press("risus.pick.heal")
    async def trait_picked(self, call: Call) -> None:
        table = table_of(call)
        _heal(table, *picker.picked(table))

    @command("risus rest")
    async def rest(self, call: Call, hours: int, who: Party | None = None) -> None:
        table = table_of(call)
        call.require_gm()
        resting = table.group(who)
        for character in resting:
            character.save(healing.rest(character.sheet, hours))
        for tended in table.tx.all(Tended):
            if table.get(tended.value.character) in resting:
                tended.remove()
        for placing in table.tx.all(Placing):  # Healing not yet placed is not kept for later wounds.
            if placing.value.mending and table.get(placing.value.character) in resting:
                placing.remove()
        deed(call, say("risus-deed-rest", who=names_of(resting), hours=hours), resting)


def _heal(table: RisusTable, declared: Picker, choice: Choice) -> None:
    call, healer, patient = table.call, table.require(choice.character), table.require(declared.targets[0])
    marks: tuple[Mark, ...] = ()
    if fight := table.tx.one(Fight):
        fights.require_in(healer.sheet)
        marks = rounds.take_turn(table, healer, fight.value.round)
    elif any(tended.value.character == patient.id for tended in table.tx.all(Tended)):
        marks = ("retried",)
    else:
        table.tx.add(Tended(patient.id))
    share = rolls.throw(table, choice, picker.pool_of(table, declared, choice.trait))
    event = Healed(
        shares=(share,),
        patient=patient.id,
        patient_name=patient.name,
        marks=marks + proxy_marks(call, healer),
    )
    publish(call, event.apply(call), [healer, patient], also=[fight.id] if fight else [])
