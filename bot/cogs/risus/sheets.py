"""A sheet in words: on cards, on the board, and in the form that edits it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from bot import i18n, limits
from bot.cogs.characters.parts import EditForms, Section
from bot.cogs.risus import efforts
from bot.cogs.risus.documents import Reward, RisusCharacter, StandingDefense, rules_of
from bot.cogs.things.documents import who_gave
from bot.i18n import Language
from bot.phrases import Phrase, Text, joined, phrase
from bot.rules.risus import editing, fights, text
from bot.rules.risus.sheet import HouseRules, Sheet, Trait, excesses
from bot.table.game import Condition
from bot.table.read_context import ReadContext
from bot.ui.cards import Field


def _trait_line(trait: Trait) -> Text:
    dice = phrase("risus-trait-line", trait=trait.name, current=trait.current, dice=trait.dice)
    return joined(dice, phrase("risus-summon") if trait.summon else None, trait.note)


def _origin(reward: Reward) -> Text:
    if len(reward.shares) > 1 and reward.item.uses:
        return who_gave(reward.shares)
    source = reward.item.source
    if reward.granted_by is None:
        return joined(phrase("things-self-recorded"), source)
    return phrase("risus-granted-by", gm=reward.granted_by.name or phrase("someone"), campaign=source)


def sheet_lines(ctx: ReadContext, character: RisusCharacter) -> list[Text | None]:
    sheet, barred = character.sheet, efforts.barred_ids(ctx)
    lines: list[Text | None] = [sheet.description or None, phrase("risus-change-out") if sheet.out else None]
    lines += map(_trait_line, sheet.traits)
    for default in ctx.about(StandingDefense, character.id):
        lines.append(phrase("risus-default-line", trait=default.value.label))
    if rewards := efforts.rewards_of(ctx, character):
        lines.append(phrase("risus-heading-items"))
    for name, record in rewards:
        item = record.value.item
        bar = phrase("risus-barred") if record.id in barred else None
        lines.append(joined(efforts.item_summary(name, item), item.note, bar))
        lines.append(phrase("small", text=_origin(record.value)))
    return lines


def _dice_left(sheet: Sheet) -> Text:
    return tuple(f"{t.name} {t.current}/{t.dice}" if t.damage else f"{t.name} {t.dice}" for t in sheet.traits)


def summary(ctx: ReadContext, character: RisusCharacter) -> Text:
    return joined(phrase("risus-out") if character.sheet.out else None, _dice_left(character.sheet))


def condition(ctx: ReadContext, sheet: Sheet) -> Condition:
    return _condition(sheet, rules_of(ctx))


@lru_cache(maxsize=256)  # Each action in a fight asks after everyone in it, several times.
def _condition(sheet: Sheet, rules: HouseRules) -> Condition:
    return Condition(
        _dice_left(sheet),
        harm=sum(trait.damage for trait in sheet.traits),
        in_danger=any(
            trait.damage and fights.hit_puts_out(sheet, trait.name, rules) for trait in sheet.usable
        ),
        down=None if sheet.can_fight else phrase("risus-out"),
        unbeaten=not fights.is_beaten(sheet, rules),
        way_back=phrase("risus-is-out", who=sheet.name),
    )


def over_limits(ctx: ReadContext, sheet: Sheet) -> list[Phrase]:
    return excesses(sheet, rules_of(ctx))


def remarks(ctx: ReadContext, sheet: Sheet) -> list[Text]:
    total, limit = sheet.total_dice, rules_of(ctx).dice
    return [phrase("risus-under-dice", total=total, limit=limit)] if total < limit else []


_FORM_WORDS = (
    "name",
    "description",
    "traits",
    "summon",
    "rewards",
    "reroll",
    "other",
    "uses",
    "source",
    "refills",
    "refills-once",
)


def form_words(language: Language) -> dict[str, str]:
    return {word: i18n.plain(phrase(f"form-{word}"), language) for word in _FORM_WORDS}


def _fields(sheet: Sheet, language: Language, own: bool) -> list[Field]:
    traits = text.write_traits(sheet.traits, form_words(language))
    return [
        Field("name", phrase("what-name"), sheet.name, required=True),
        Field("description", phrase("what-description"), sheet.description, long=True),
        Field("traits", phrase("risus-field-traits"), traits, long=True),
    ]


def _edited(sheet: Sheet, typed: Mapping[str, str], own: bool) -> Sheet:
    named = replace(
        sheet, name=limits.name(typed["name"]), description=limits.description(typed["description"])
    )
    return editing.with_traits(named, text.read_traits(typed["traits"]))


EDITING = EditForms[Sheet](
    sections=[Section("sheet", _fields, _edited)],
    only_words_differ=editing.only_words_differ,
    excesses=lambda ctx, before, after: over_limits(ctx, after),
)
