"""A sheet in words: its card and its edit forms."""

from collections.abc import Mapping
from dataclasses import replace

from bot import i18n
from bot.cogs.eotw import words
from bot.cogs.eotw.state import Survivor, rules_of, today
from bot.i18n import Language
from bot.phrases import Text, joined, say
from bot.rules import limits
from bot.rules.eotw import editing, parts
from bot.rules.eotw.sheet import CATEGORIES, STATS, Category, Sheet, checked, defensive, offensive
from bot.rules.text import Typed
from bot.ui.call import Call
from bot.ui.cards import Field
from bot.ui.game import Editing, Section

_FORM_WORDS = (
    "name",
    "comma",
    "equipment",
    "traumas",
    "dice",
    "damage",
    "armor",
    "severity",
    "public",
    *CATEGORIES,
)


def form_words(language: Language) -> dict[str, str]:
    labels = {word: i18n.plain(say(f"form-{word}"), language) for word in _FORM_WORDS}
    return labels | {stat: i18n.plain(words.name_of(stat), language) for stat in STATS}


def values_line(sheet: Sheet, category: Category) -> Text:
    values = (
        joined(words.name_of(stat), sheet.value(stat), by=" ")
        for stat in (offensive(category), defensive(category))
    )
    return say("named", what=say("bold", text=words.name_of(category)), name=tuple(values))


def sheet_lines(call: Call, character: Survivor) -> list[Text | None]:
    sheet, own = character.sheet, character.owner == call.caller.id
    lines: list[Text | None] = [words.status_of(sheet)]
    if sheet.npc:
        lines.append(
            say("eotw-npc-line", damage=sheet.npc.damage, armor=sheet.npc.armor, limit=sheet.npc.limit)
        )
    for category in CATEGORIES:
        lines += [values_line(sheet, category), words.track_line(sheet, category)]
        lines += [words.feature_label(feature) for feature in sheet.features if feature.category == category]
    if sheet.equipment:
        lines += [say("eotw-heading-equipment"), *map(words.gear_label, sheet.equipment)]
    if sheet.traumas:
        lines.append(say("eotw-heading-traumas"))
    return lines + [
        joined(words.trauma_label(t, own=own), words.clock(t, today(call))) for t in sheet.traumas
    ]


def glance(call: Call, character: Survivor) -> Text:
    sheet = character.sheet
    stress = tuple(joined(words.name_of(c), sheet.stress(c), by=" ") for c in CATEGORIES if sheet.stress(c))
    clocks = (
        joined(words.trauma_title(t), words.clock(t, today(call)), by=" ")
        for t in sheet.traumas
        if t.treatment
    )
    return joined(
        words.status_of(sheet),
        tuple(f"{sheet.value(offensive(c))}/{sheet.value(defensive(c))}" for c in CATEGORIES),
        say("named", what=say("eotw-stress-title"), name=stress) if stress else None,
        say("eotw-trauma-count", count=len(sheet.traumas)) if sheet.traumas else None,
        *clocks,
    )


def remarks(call: Call, sheet: Sheet) -> list[Text]:
    short = tuple(
        words.name_of(category) for category in CATEGORIES if editing.missing_kinds(sheet, category)
    )
    return [say("eotw-features-short", categories=short)] if short else []


def _basics(sheet: Sheet, language: Language, own: bool) -> list[Field]:
    return [
        Field("name", say("what-name"), sheet.name, required=True),
        Field(
            "values",
            say("eotw-field-values"),
            parts.write_values(sheet.values, form_words(language)),
            long=True,
        ),
    ]


def _with_basics(sheet: Sheet, typed: Mapping[str, str], own: bool) -> Sheet:
    return replace(
        sheet, name=limits.name(typed["name"]), values=parts.read_values(Typed.of(typed["values"]))
    )


def _features(sheet: Sheet, language: Language, own: bool) -> list[Field]:
    hint = say("example-physical")
    return [
        Field(c, words.name_of(c), parts.write_features(sheet.features, c), hint, long=True)
        for c in CATEGORIES
    ]


def _with_features(sheet: Sheet, typed: Mapping[str, str], own: bool) -> Sheet:
    features = tuple(feature for c in CATEGORIES for feature in parts.read_features(Typed.of(typed[c]), c))
    same = features == tuple(
        feature for c in CATEGORIES for feature in sheet.features if feature.category == c
    )
    return sheet if same else checked(replace(sheet, features=features))


def _equipment(sheet: Sheet, language: Language, own: bool) -> list[Field]:
    text = parts.write_equipment(sheet.equipment, form_words(language))
    return [Field("equipment", say("section-equipment"), text, say("example-equipment"), long=True)]


def _with_equipment(sheet: Sheet, typed: Mapping[str, str], own: bool) -> Sheet:
    return checked(replace(sheet, equipment=parts.read_equipment(Typed.of(typed["equipment"]))))


def _traumas(sheet: Sheet, language: Language, own: bool) -> list[Field]:
    text = parts.write_traumas([t for t in sheet.traumas if own or not t.private], form_words(language))
    label = say("eotw-field-own-traumas" if own else "eotw-field-public-traumas")
    return [Field("traumas", label, text, say("example-traumas"), long=True)]


def _with_traumas(sheet: Sheet, typed: Mapping[str, str], own: bool) -> Sheet:
    return editing.with_traumas(sheet, parts.read_traumas(Typed.of(typed["traumas"])), own=own)


EDITING = Editing[Sheet](
    sections=[
        Section("basics", _basics, _with_basics),
        Section("features", _features, _with_features),
        Section("equipment", _equipment, _with_equipment),
        Section("traumas", _traumas, _with_traumas),
    ],
    only_words_differ=editing.only_words_differ,
    excesses=lambda call, before, after: editing.excesses_of_edit(before, after, rules_of(call)),
)
