"""What can be adjusted on a sheet: its characteristics and its stress."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import product

from bot import i18n
from bot.cogs.characters.parts import Adjustable, Adjusting
from bot.cogs.eotw import _labels
from bot.cogs.eotw.documents import EotwCharacter
from bot.cogs.eotw.sheets._forms import EDITING
from bot.errors import Refusal
from bot.i18n import Language
from bot.phrases import Phrase, Text, phrase
from bot.reading.adjustments import Part
from bot.reading.numerals import Change
from bot.reading.vocabulary import words
from bot.rules.eotw import stress
from bot.rules.eotw.sheet import CATEGORIES, HIGHEST, STATS, Category, Sheet, Stat
from bot.table import groups
from bot.table.read_context import ReadContext
from bot.ui.formatting import captioned, small, with_detail


def _values(ctx: ReadContext, character: EotwCharacter) -> list[Adjustable]:
    return [
        *(_characteristic(ctx, character, stat) for stat in STATS),
        *(_track(ctx, character, category) for category in CATEGORIES),
    ]


@cache
def _spelled(language: Language, key: str, choice: str) -> tuple[str, ...]:
    """In that language first, and then in the others."""
    name = phrase(key, name=_labels.name_of(choice))
    return tuple(i18n.plain(name, each) for each in dict.fromkeys([language, *i18n.LANGUAGES]))


def _characteristic(ctx: ReadContext, character: EotwCharacter, stat: Stat) -> Adjustable:
    def apply(part: Part) -> None:
        value = character.sheet.value(stat)
        change = part.change.adjustment(most=HIGHEST, rested=value)
        changed = character.sheet.with_value(stat, change.applied_to(value))
        EDITING.require_unlocked(ctx, character, changed)
        character.save(changed)

    name, *translations = _spelled(ctx.language, "adjust-characteristic", stat)
    return Adjustable(
        name,
        with_detail(name, character.sheet.value(stat)),
        apply,
        title=_labels.name_of(stat),
        translations=translations,
        aliases=words(stat),
        among=words("adjust-all-traits"),
    )


def _track(ctx: ReadContext, character: EotwCharacter, category: Category) -> Adjustable:
    name, *translations = _spelled(ctx.language, "adjust-track", category)
    return Adjustable(
        name,
        with_detail(name, character.sheet.stress(category)),
        partial(_change_stress, ctx, character, category),
        title=phrase("adjust-track", name=_labels.name_of(category)),
        translations=translations,
        aliases=_aliases_of_track(category),
        among=words("adjust-all-stress"),
        reset_among=("", *words("adjust-stress"), *words("adjust-everything")),
        resets=(Change("=", 0), Change("restore")),
        for_players=True,
        deed=partial(_deed, category),
    )


def _aliases_of_track(category: Category) -> list[str]:
    pairs = list(product(words(category), words("adjust-stress")))
    return [*words(category), *map(" ".join, pairs), *(f"{noun} {word}" for word, noun in pairs)]


def _change_stress(ctx: ReadContext, character: EotwCharacter, category: Category, part: Part) -> Text | None:
    """Returns the working, where there is any that the table may see."""
    sheet, hit = character.sheet, None
    change = part.change.adjustment(most=sheet.limit, rested=0)
    if change.absolute:
        changed = stress.set_stress(sheet, category, change.amount)
    elif part.change.kind == "-":
        changed = stress.lower_stress(sheet, category, -change.amount)
    else:
        changed, hit = stress.take_stress(sheet, category, change.amount, armored=part.armored)
    if not ctx.is_gm and (part.change.kind == "-" or changed.stress(category) < sheet.stress(category)):
        raise Refusal("eotw-players-only-add")
    character.save(changed)
    if hit is None or hit.taken == hit.amount or (character.npc and hit.taken):
        return None
    if character.npc:
        return phrase("eotw-shrugged-off", who=character.name) if sheet.can_act else None
    return small(captioned(character.name, _labels.hit_working(hit, change.amount)))


def _deed(category: Category, group: Sequence[EotwCharacter], part: Part) -> Phrase:
    names = groups.grouped_names(group)
    taken = {
        each.sheet.stress(category) - (each.record.original or each.record.value).sheet.stress(category)
        for each in group
    }
    numbers_are_public = not any(each.npc for each in group)
    if numbers_are_public and part.change.kind == "+" and len(taken) == 1 and (amount := taken.pop()) > 0:
        return phrase("eotw-deed-stress-dealt", who=names, amount=amount, category=_labels.name_of(category))
    return phrase("eotw-deed-stress", who=names)


ADJUSTING = Adjusting[Sheet](
    _values, lambda ctx, sheet, out: stress.set_status(sheet, out=out), phrase("adjust-hint-eotw")
)
