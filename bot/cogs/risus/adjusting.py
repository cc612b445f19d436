"""What can be adjusted on a sheet: each trait's dice."""

from bot.cogs.characters.parts import Adjustable, Adjusting, LastingChanges
from bot.cogs.risus import efforts
from bot.cogs.risus.documents import RisusCharacter, fighting, rules_of
from bot.phrases import Text, phrase
from bot.reading.adjustments import Part
from bot.reading.numerals import Change
from bot.reading.vocabulary import words
from bot.rules.risus import editing, fights
from bot.rules.risus.sheet import Sheet
from bot.table.read_context import ReadContext

_ALL_TRAITS = (*words("adjust-all-traits"), *words("adjust-everything"))


def _values(ctx: ReadContext, character: RisusCharacter) -> list[Adjustable]:
    return [_trait(ctx, character, name, label) for label, name in efforts.trait_labels(character.sheet)]


def _trait(ctx: ReadContext, character: RisusCharacter, name: str, label: Text) -> Adjustable:
    def apply(part: Part) -> None:
        sheet, in_fight = character.sheet, fighting(ctx, character.id)
        full = sheet.trait(name).dice
        change = part.change.adjustment(most=full, rested=full)
        character.save(
            fights.adjust(sheet, name, change, rules_of(ctx), fighting=in_fight, full=part.lasting)
        )

    return Adjustable(
        name, label, apply, among=_ALL_TRAITS, reset_among=("",), resets=(Change("max"), Change("restore"))
    )


def _set_out(ctx: ReadContext, sheet: Sheet, out: bool) -> Sheet:
    return fights.leave_fight(sheet) if out else fights.come_back(sheet)


def _full_dice(sheet: Sheet) -> dict[str, int]:
    return {trait.name: trait.dice for trait in sheet.traits}


ADJUSTING = Adjusting(_values, _set_out, phrase("adjust-hint-risus"), add_trait=editing.with_new_trait)
LASTING_CHANGES = LastingChanges(_full_dice, editing.with_traits_of)
