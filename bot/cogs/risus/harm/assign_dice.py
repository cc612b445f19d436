"""Choosing which trait gains a healed die, or loses one to a hit."""

from collections.abc import Iterator

from bot.cogs.risus import _options
from bot.cogs.risus._documents import DiceToAssign, RisusCharacter, RisusTable, fighting, rules_of, table_of
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import live, press
from bot.phrases import Text, phrase
from bot.play.announcements import publish
from bot.play.context import Context
from bot.play.events import Action
from bot.rules.risus import fights, healing
from bot.storage.documents import Record
from bot.ui.cards import Button, Card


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
        placing, character = _pressed_placing(table_of(ctx))
        ctx.reply_private(Card(_prompt(placing.value, character), choices=_trait_buttons(placing, character)))

    @press("risus.place")
    async def place(self, ctx: Context) -> None:
        """Put one die on, or take it off, the trait that was tapped."""
        placing, character = _pressed_placing(table_of(ctx))
        mending, sheet = placing.value.mending, character.sheet
        trait = next((t.name for t in sheet.traits if _token(placing.value, t.name) == ctx.press.arg), None)
        if trait is None or trait not in _open_traits(placing.value, character):
            raise Refusal("sheet-changed", who=character.name)
        if mending is None:
            sheet = fights.take_hit(sheet, trait, rules_of(ctx), fighting=fighting(ctx, character.id))
        else:
            sheet, mending = healing.mend(sheet, mending, trait)
        character.save(sheet)
        was_healing = placing.value.mending is not None
        placed = Action(
            text=phrase("risus-deed-recovers" if was_healing else "risus-deed-takes-hit", who=character.name)
        )
        if mending:
            placing.value = DiceToAssign(character.id, mending)
            publish(ctx, placed)
            if character.npc:
                ctx.out.private_replies.insert(
                    0, Card(_prompt(placing.value, character), choices=_trait_buttons(placing, character))
                )
        else:
            placing.remove()
            publish(ctx, placed, card=f"placing {placing.id}", shows_npcs=True)

    @press("risus.place.skip")
    async def skip(self, ctx: Context) -> None:
        """A GM drops the dice that are left to assign."""
        ctx.require_gm()
        placing, character = _pressed_placing(table_of(ctx))
        placing.remove()
        skipped = Action(text=phrase("deed-skipped", who=character.name))
        publish(ctx, skipped, [character], card=f"placing {placing.id}")


def _pressed_placing(table: RisusTable) -> tuple[Record[DiceToAssign], RisusCharacter]:
    placing = table.pressed(DiceToAssign)
    return placing, table.controlled(table.require(placing.value.character))


def _prompt(placing: DiceToAssign, character: RisusCharacter) -> Text:
    if placing.mending:
        return phrase("risus-place-healing", who=character.name, dice=placing.mending.dice)
    return phrase("risus-place-hit", who=character.name)


def _open_traits(placing: DiceToAssign, character: RisusCharacter) -> list[str]:
    sheet = character.sheet
    return (
        list(placing.mending.open_traits(sheet))
        if placing.mending
        else [trait.name for trait in sheet.usable]
    )


def _token(placing: DiceToAssign, trait: str) -> str:
    """With the dice left in it, so that a double tap places one."""
    return f"{_options.trait_token(trait)} {placing.mending.dice if placing.mending else 1}"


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
