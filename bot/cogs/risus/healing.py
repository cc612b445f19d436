"""Healing and rest, and choosing which trait gains or loses a die."""

from collections.abc import Iterator

from bot.cogs.risus import efforts, picker, rolls
from bot.cogs.risus.efforts import OwnItems, OwnTrait
from bot.cogs.risus.rolls import Healed
from bot.cogs.risus.state import (
    Choice,
    Fight,
    Picker,
    Placing,
    Player,
    RisusTable,
    Tended,
    fighting,
    rules_of,
    table_of,
)
from bot.errors import Refusal
from bot.phrases import Text, say
from bot.rules.risus import fights, healing
from bot.storage.documents import Record
from bot.ui import rounds
from bot.ui.call import Call
from bot.ui.cards import Button, Card
from bot.ui.client import Cog
from bot.ui.events import Deed, Mark, deed, entry_card, proxy_marks, publish, record
from bot.ui.options import Anyone, Party, Playable
from bot.ui.routes import command, live, press
from bot.ui.table import names_of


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
        if trait is None:
            picker.offer(table, declared)
        else:
            _heal(table, declared, picker.choice_of(declared, efforts.trait_or_none(healer.sheet, trait)))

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
        deed(call, say("risus-deed-rest", who=names_of(resting), hours=hours), resting)

    @live("risus")
    def dice_to_place(self, call: Call) -> Iterator[Card]:
        table = table_of(call)
        for placing in call.tx.all(Placing):
            if character := table.get(placing.value.character):
                # An NPC's traits are not for the table to read.
                choose = [Button(say("button-choose"), "risus.place.open", placing.id, style="primary")]
                yield Card(
                    _prompt(placing.value, character),
                    choices=choose if character.npc else _trait_buttons(placing, character),
                    rows=[[Button(say("button-skip"), "risus.place.skip", placing.id)]],
                    tone="waiting",
                    key=f"placing {placing.id}",
                    ping=table.pings([character]),
                )

    @press("risus.place.open", reads=True)
    async def open_placing(self, call: Call) -> None:
        placing, character = _pressed_placing(table_of(call))
        call.whisper(Card(_prompt(placing.value, character), choices=_trait_buttons(placing, character)))

    @press("risus.place")
    async def place(self, call: Call) -> None:
        placing, character = _pressed_placing(table_of(call))
        mending, sheet = placing.value.mending, character.sheet
        trait = next((t.name for t in sheet.traits if _token(placing.value, t.name) == call.press.arg), None)
        if trait is None or trait not in _open_traits(placing.value, character):
            raise Refusal("sheet-changed", who=character.name)
        if mending is None:
            sheet = fights.take_hit(sheet, trait, rules_of(call), fighting=fighting(call))
        else:
            sheet, mending = healing.mend(sheet, mending, trait)
        character.save(sheet)
        placed = Deed(text=say("risus-deed-placed", who=character.name))
        if mending:
            placing.value = Placing(character.id, mending)
            publish(call, placed)
            if character.npc:
                call.out.whispers.insert(
                    0, Card(_prompt(placing.value, character), choices=_trait_buttons(placing, character))
                )
        else:
            placing.remove()
            entry = record(call, placed, card=f"placing {placing.id}", shows_npcs=True)
            call.post(entry_card(entry))

    @press("risus.place.skip")
    async def skip(self, call: Call) -> None:
        call.require_gm()
        placing, character = _pressed_placing(table_of(call))
        placing.remove()
        record(call, Deed(text=say("deed-skipped", who=character.name)), [character])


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


def _pressed_placing(table: RisusTable) -> tuple[Record[Placing], Player]:
    placing = table.pressed(Placing)
    return placing, table.controlled(table.require(placing.value.character))


def _prompt(placing: Placing, character: Player) -> Text:
    if placing.mending:
        return say("risus-place-healing", who=character.name, dice=placing.mending.dice)
    return say("risus-place-hit", who=character.name)


def _open_traits(placing: Placing, character: Player) -> list[str]:
    sheet = character.sheet
    return (
        list(placing.mending.open_traits(sheet))
        if placing.mending
        else [trait.name for trait in sheet.usable]
    )


def _token(placing: Placing, trait: str) -> str:
    """With the dice left in it, so that a double tap places one."""
    return f"{picker.trait_token(trait)} {placing.mending.dice if placing.mending else 1}"


def _trait_buttons(placing: Record[Placing], character: Player) -> list[Button]:
    traits = [character.sheet.trait(name) for name in _open_traits(placing.value, character)]
    return [
        Button(
            f"{t.name} {t.current}/{t.dice}",
            "risus.place",
            placing.id,
            _token(placing.value, t.name),
            "primary",
        )
        for t in traits
    ]
