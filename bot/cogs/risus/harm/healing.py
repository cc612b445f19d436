"""Healing and rest."""

from bot.cogs.risus import _options, _results
from bot.cogs.risus._documents import Choice, Fight, Picker, Placing, RisusTable, Tended, table_of
from bot.cogs.risus._options import OwnItems, OwnTrait
from bot.cogs.risus._results import Healed
from bot.cogs.risus.checks import picker
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.framework.options import Anyone, Party, Playable
from bot.phrases import say
from bot.play import fights
from bot.play.announcements import deed, publish
from bot.play.context import Call
from bot.play.events import Mark, proxy_marks
from bot.play.table import names_of
from bot.rules.risus import fights as fight_rules
from bot.rules.risus import healing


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
            items=_options.items_named(call, healer, item),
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
        fight_rules.require_in(healer.sheet)
        marks = fights.take_turn(table, healer, fight.value.round)
    elif any(tended.value.character == patient.id for tended in table.tx.all(Tended)):
        marks = ("retried",)
    else:
        table.tx.add(Tended(patient.id))
    share = _results.throw(table, choice, picker.pool_of(table, declared, choice.trait))
    event = Healed(
        shares=(share,),
        patient=patient.id,
        patient_name=patient.name,
        marks=marks + proxy_marks(call, healer),
    )
    publish(call, event.apply(call), [healer, patient], also=[fight.id] if fight else [])
