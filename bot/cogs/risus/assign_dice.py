"""Choosing which trait gains a healed die, or loses one to a hit."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from bot.cogs.risus.documents import (
    DiceToAssign,
    DieAssigned,
    RisusCharacter,
    RisusTable,
    fighting,
    rules_of,
    table_of,
)
from bot.cogs.risus.results import save_hits
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import live, press
from bot.phrases import Text, phrase
from bot.rules.risus import fights, healing
from bot.storage.documents import Record
from bot.table.announcements import publish
from bot.table.context import Context
from bot.ui.cards import Button, Card, fingerprint


class AssignDice(Cog):
    @live("risus")
    def dice_to_place(self, ctx: Context) -> Iterator[Card]:
        table = table_of(ctx)
        for placing in ctx.tx.all(DiceToAssign):
            if character := table.get(placing.value.character):
                # An NPC's traits are not for the table to read.
                choose = [Button(phrase("button-choose"), "risus.place.open", placing.id, style="primary")]
                yield Card(
                    _prompt(placing.value, character),
                    choices=choose if character.npc else _trait_buttons(placing, character),
                    rows=[[Button(phrase("button-skip"), "risus.place.skip", placing.id)]],
                    tone="waiting",
                    key=f"placing {placing.id}",
                    ping=table.pings([character]),
                )

    @press("risus.place.open", reads=True)
    async def open_placing(self, ctx: Context) -> None:
        """Show an NPC's traits to the GM, in private."""
        ctx.reply_private(_private_card(*_pressed_placing(table_of(ctx))))

    @press("risus.place")
    async def place(self, ctx: Context) -> None:
        """Put one die on, or take it off, the trait that was tapped."""
        placing, character = _pressed_placing(table_of(ctx))
        traits = _open_traits(placing.value, character)
        trait = next((name for name in traits if _token(placing.value, name) == ctx.press.arg), None)
        if trait is None:
            raise Refusal("sheet-changed", who=character.name)
        key = "risus-deed-recovers" if placing.value.mending else "risus-deed-takes-hit"
        placed = DieAssigned(text=phrase(key, who=character.name), character=character.id, traits=(trait,))
        if left := _assign_one(ctx, character, placing.value, trait):
            placing.value = left
            publish(ctx, placed)
            if character.npc:
                ctx.out.private_replies.insert(0, _private_card(placing, character))
        else:
            placing.remove()
            publish(ctx, placed, card=f"placing {placing.id}", shows_npcs=True)

    @press("risus.place.skip")
    async def skip(self, ctx: Context) -> None:
        """A GM drops the dice that are left to assign."""
        ctx.require_gm()
        placing, character = _pressed_placing(table_of(ctx))
        text, dropped = phrase("deed-skipped", who=character.name), (None,) * placing.value.dice
        placing.remove()
        skipped = DieAssigned(text=text, character=character.id, traits=dropped)
        publish(ctx, skipped, [character], card=f"placing {placing.id}")


def settle_hits(table: RisusTable, characters: Collection[RisusCharacter]) -> None:
    """Before a rest or the end of a fight: each hit not yet placed comes off the trait with the most dice."""
    for placing in table.tx.all(DiceToAssign):
        character = table.get(placing.value.character)
        if character and character in characters and not placing.value.mending:
            rules, in_fight = rules_of(table.ctx), fighting(table.ctx, character.id)
            sheets = fights.take_unplaced_hits(character.sheet, placing.value.hits, rules, fighting=in_fight)
            save_hits(character, sheets, "hit")
            placing.remove()


def settle_healing(table: RisusTable, characters: Collection[RisusCharacter]) -> None:
    """Before a rest, so that healed dice are neither lost nor kept for later wounds."""
    for placing in table.tx.all(DiceToAssign):
        character = table.get(placing.value.character)
        if character and character in characters and placing.value.mending:
            character.save(healing.take_unplaced(character.sheet, placing.value.mending), "heal")
            placing.remove()


def _assign_one(
    ctx: Context, character: RisusCharacter, placing: DiceToAssign, trait: str
) -> DiceToAssign | None:
    """Returns what is still to assign. Hits stop once they have put their target out."""
    if placing.mending:
        sheet, mending = healing.mend(character.sheet, placing.mending, trait)
        character.save(sheet)
        return replace(placing, mending=mending) if mending else None
    character.save(
        fights.take_hit(character.sheet, trait, rules_of(ctx), fighting=fighting(ctx, character.id))
    )
    goes_on = placing.hits > 1 and character.sheet.can_fight and character.sheet.usable
    return replace(placing, hits=placing.hits - 1) if goes_on else None


def _pressed_placing(table: RisusTable) -> tuple[Record[DiceToAssign], RisusCharacter]:
    placing = table.pressed(DiceToAssign)
    return placing, table.require_controlled(placing.value.character)


def _private_card(placing: Record[DiceToAssign], character: RisusCharacter) -> Card:
    return Card(_prompt(placing.value, character), choices=_trait_buttons(placing, character))


def _prompt(placing: DiceToAssign, character: RisusCharacter) -> Text:
    if placing.mending:
        return phrase("risus-place-healing", who=character.name, dice=placing.mending.dice)
    if placing.hits > 1:
        return phrase("risus-place-hits", who=character.name, dice=placing.hits)
    return phrase("risus-place-hit", who=character.name)


def _open_traits(placing: DiceToAssign, character: RisusCharacter) -> list[str]:
    if placing.mending:
        return list(placing.mending.open_traits(character.sheet))
    return [trait.name for trait in character.sheet.usable]


def _token(placing: DiceToAssign, trait: str) -> str:
    """With the dice left in it, so that a double tap places one."""
    return f"{fingerprint(trait)} {placing.dice}"


def _trait_buttons(placing: Record[DiceToAssign], character: RisusCharacter) -> list[Button]:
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
