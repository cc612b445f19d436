"""The questions that make a character."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, cast

from bot import limits
from bot.cogs.creation.questions import NAME_QUESTION, Dialogue, Entry, Marks, Prompt, Question
from bot.cogs.eotw import _labels
from bot.cogs.eotw.documents import EotwDraft, rules_of
from bot.errors import Refusal
from bot.phrases import Text, joined, phrase
from bot.reading.text import Typed
from bot.rules.eotw import editing
from bot.rules.eotw.sheet import (
    CATEGORIES,
    CREATION_POINTS,
    CREATION_SEVERITY,
    KINDS,
    STATS,
    Category,
    Feature,
    FeatureKind,
    Gear,
    Sheet,
    Trauma,
    checked,
    new_gear,
)
from bot.rules.eotw.text import parts
from bot.table.read_context import ReadContext
from bot.ui.cards import Option
from bot.ui.formatting import captioned

# Characteristics


def _values(values: Sequence[int]) -> list[Entry]:
    given = dict(zip(STATS, values, strict=False))
    return [Entry("values", stat, given.get(stat) or None) for stat in STATS]


def _write_values(ctx: ReadContext, sheet: Sheet, entries: Sequence[Entry]) -> Sheet:
    given = {entry.name: int(entry.value or 0) for entry in entries}
    return editing.with_draft_values(sheet, given, rules_of(ctx))


def _value_label(ctx: ReadContext, entry: Entry) -> Text:
    return joined(_labels.name_of(entry.name), entry.value, by=" ")


def _has_every_value(sheet: Sheet) -> bool:
    return len(sheet.values) == len(STATS) and all(sheet.values)


def _values_echo(ctx: ReadContext, sheet: Sheet) -> list[Text]:
    if not (values := tuple(_value_label(ctx, each) for each in _values(sheet.values) if each.value)):
        return []
    if not _has_every_value(sheet):
        return [values, phrase("eotw-points-spent", total=sum(sheet.values), points=CREATION_POINTS)]
    try:
        editing.with_new_values(sheet, sheet.values, rules_of(ctx))
    except Refusal as refusal:
        return [values, phrase("draft-problem", problem=refusal.phrase)]
    return [values]


def _ask_for_value(ctx: ReadContext, sheet: Sheet, waiting: Entry | None) -> Prompt:
    start_over = Option(phrase("button-start-over"), "over")
    if waiting is None or not (possible := editing.possible_values(sheet, rules_of(ctx))):
        return Prompt(phrase("eotw-change-a-value"), [start_over])
    options = [*(Option(value, str(value)) for value in possible), *[start_over] * any(sheet.values)]
    title = phrase("eotw-tap-a-value", stat=_labels.name_of(waiting.name))
    return Prompt(title, options, phrase(f"explain-{waiting.name}"))


_VALUES = Question[Sheet](
    "values",
    part="values",
    entries=lambda sheet: _values(sheet.values),
    write=_write_values,
    label=_value_label,
    echo=_values_echo,
    answered=lambda sheet: _has_every_value(sheet) and sum(sheet.values) == CREATION_POINTS,
    read=lambda text: _values(parts.read_values(Typed.of(text))),
    prompt=_ask_for_value,
    total=lambda ctx: CREATION_POINTS,
    required=True,
)

# Features


def _feature(entry: Entry) -> Feature:
    return Feature(limits.name(entry.name), cast(Category, entry.question), cast(FeatureKind, entry.value))


def _feature_entries(features: Sequence[Feature]) -> list[Entry]:
    return [Entry(feature.category, feature.name, feature.kind) for feature in features]


def _feature_label(ctx: ReadContext, entry: Entry) -> Text:
    return _labels.feature_label(_feature(entry)) if entry.value else entry.name


def _ask_for_sign(ctx: ReadContext, sheet: Sheet, waiting: Entry | None) -> Prompt | None:
    if waiting is None:
        return None
    options = [Option(_labels.name_of(kind), kind) for kind in KINDS]
    return Prompt(phrase("eotw-which-sign", feature=waiting.name), options, phrase("explain-features"))


def _features_question(category: Category) -> Question[Sheet]:
    def held(sheet: Sheet) -> list[Feature]:
        return [feature for feature in sheet.features if feature.category == category]

    def write(ctx: ReadContext, sheet: Sheet, entries: Sequence[Entry]) -> Sheet:
        others = tuple(feature for feature in sheet.features if feature.category != category)
        return editing.with_new_features(replace(sheet, features=others), list(map(_feature, entries)))

    def echo(ctx: ReadContext, sheet: Sheet) -> list[Text]:
        labels = tuple(map(_labels.feature_label, held(sheet)))
        missing = [phrase(f"eotw-missing-{kind}") for kind in editing.missing_kinds(sheet, category)]
        return [captioned(_labels.name_of(category), labels), *missing] if labels else []

    return Question(
        category,
        part="features",
        entries=lambda sheet: _feature_entries(held(sheet)),
        write=write,
        label=_feature_label,
        echo=echo,
        answered=lambda sheet: not editing.missing_kinds(sheet, category),
        read=lambda text: _feature_entries(parts.read_features(Typed.of(text), category)),
        prompt=_ask_for_sign,
        choices=KINDS,
        one_of_each=True,
    )


# Equipment


def _gear(entry: Entry) -> Gear:
    return new_gear(entry.name, **cast(dict[str, Any], entry.details))


def _gear_entry(gear: Gear) -> Entry:
    """Only the numbers that were stated, since the others follow from them."""
    plain = asdict(new_gear(gear.name, None, gear.damage, gear.armor, gear.drawback))
    stated = {key: getattr(gear, key) for key in ("damage", "armor", "drawback") if plain[key]}
    unusual = {key: getattr(gear, key) for key in ("dice", "uses") if getattr(gear, key) != plain[key]}
    return Entry("equipment", gear.name, details=stated | unusual)


def _equipment_echo(ctx: ReadContext, sheet: Sheet) -> list[Text]:
    labels = tuple(map(_labels.gear_label, sheet.equipment))
    # Not by commas, which would hide two things that were read as one.
    return [captioned(phrase("draft-part-equipment"), joined(*labels))] if labels else []


_EQUIPMENT = Question[Sheet](
    "equipment",
    part="equipment",
    entries=lambda sheet: list(map(_gear_entry, sheet.equipment)),
    write=lambda ctx, sheet, entries: checked(replace(sheet, equipment=tuple(map(_gear, entries)))),
    label=lambda ctx, entry: _labels.gear_label(_gear(entry)),
    echo=_equipment_echo,
    answered=lambda sheet: bool(sheet.equipment),
    read=lambda text: list(map(_gear_entry, parts.read_equipment(Typed.of(text)))),
    adds=True,
)

# Traumas


def _trauma(entry: Entry) -> Trauma:
    severity = int(entry.details.get("severity") or CREATION_SEVERITY)
    return Trauma(
        limits.trauma(entry.name), cast(Category, entry.value), severity, not entry.details.get("shared")
    )


def _trauma_entries(traumas: Sequence[Trauma]) -> list[Entry]:
    return [
        Entry("traumas", each.name, each.category, {"severity": each.severity, "shared": not each.private})
        for each in traumas
    ]


def _trauma_label(ctx: ReadContext, entry: Entry) -> Text:
    if entry.value:
        return _labels.trauma_title(_trauma(entry), own=ctx.caller.is_alone)
    return entry.name if ctx.caller.is_alone else phrase("eotw-trauma-unsorted")


def _ask_for_category(ctx: ReadContext, sheet: Sheet, waiting: Entry | None) -> Prompt | None:
    if waiting is None:
        return None
    options = [Option(_labels.name_of(category), category) for category in CATEGORIES]
    key = "eotw-which-category" if ctx.caller.is_alone else "eotw-which-category-private"
    title = phrase(key, trauma=_trauma_label(ctx, waiting))
    return Prompt(title, [*options, Option(phrase("eotw-is-equipment"), "equipment")])


def _numbered_trauma(entry: Entry, number: int) -> Text:
    return phrase("eotw-trauma-numbered", category=_labels.name_of(str(entry.value)), number=number)


_TRAUMAS = Question[Sheet](
    "traumas",
    part="traumas",
    entries=lambda sheet: _trauma_entries(sheet.traumas),
    write=lambda ctx, sheet, entries: editing.with_new_traumas(sheet, list(map(_trauma, entries))),
    label=_trauma_label,
    echo=lambda ctx, sheet: [_labels.trauma_label(each, own=ctx.caller.is_alone) for each in sheet.traumas],
    answered=lambda sheet: bool(sheet.traumas),
    read=lambda text: _trauma_entries(parts.read_traumas(Typed.of(text))),
    prompt=_ask_for_category,
    choices=CATEGORIES,
    checked_name=limits.trauma,
    marks=Marks("shared", _numbered_trauma),
    adds=True,
    private=True,
)

DIALOGUE = Dialogue[Sheet](
    draft=EotwDraft,
    blank=Sheet(),
    questions=[NAME_QUESTION, _VALUES, *map(_features_question, CATEGORIES), _EQUIPMENT, _TRAUMAS],
    topics=(*STATS, "values", "points", "features", "equipment", "weapons", "traumas", "privacy", "yourself"),
    figures=lambda ctx: {"points": CREATION_POINTS, "cap": rules_of(ctx).cap},
)
