"""Building a sheet up, and rewriting one without healing it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.errors import Refusal
from bot.names import fold
from bot.phrases import Phrase, phrase
from bot.rules.eotw.sheet import (
    CATEGORIES,
    CREATION_POINTS,
    CREATION_SEVERITY,
    KINDS,
    Category,
    Feature,
    FeatureKind,
    Gear,
    HouseRules,
    Sheet,
    Trauma,
    checked,
    excesses,
)


def with_new_values(sheet: Sheet, values: tuple[int, ...], rules: HouseRules) -> Sheet:
    if max(values) > rules.cap:
        raise Refusal("eotw-over-cap", value=max(values), limit=rules.cap)
    if over := sum(values) - CREATION_POINTS:
        key = "eotw-points-over" if over > 0 else "eotw-points-under"
        raise Refusal(key, total=sum(values), points=CREATION_POINTS, by=abs(over))
    return replace(sheet, values=values)


def with_new_features(sheet: Sheet, typed: Sequence[Feature]) -> Sheet:
    """One of each kind in a category. A kind typed again replaces itself."""
    slots = {(feature.category, feature.kind): feature for feature in typed}
    if len(slots) < len(typed):
        raise Refusal("eotw-one-of-each")
    slots = {(feature.category, feature.kind): feature for feature in sheet.features} | slots
    ordered = (slots.get((category, kind)) for category in CATEGORIES for kind in KINDS)
    return replace(sheet, features=tuple(feature for feature in ordered if feature))


def missing_kinds(sheet: Sheet, category: Category) -> list[FeatureKind]:
    held = {feature.kind for feature in sheet.features if feature.category == category}
    return [kind for kind in KINDS if kind not in held]


def with_new_traumas(sheet: Sheet, typed: Sequence[Trauma]) -> Sheet:
    if any(trauma.severity != CREATION_SEVERITY for trauma in typed):
        raise Refusal("eotw-creation-severity", severity=CREATION_SEVERITY)
    return checked(replace(sheet, traumas=tuple(typed)))


def with_gear(sheet: Sheet, old: Gear | None, new: Gear | None) -> Sheet:
    """Add, change or drop one piece."""
    equipment = list(sheet.equipment)
    index = equipment.index(old) if old else len(equipment)
    equipment[index : index + 1] = [new] if new else []
    return checked(replace(sheet, equipment=tuple(equipment)))


def with_traumas(sheet: Sheet, typed: Sequence[Trauma], *, own: bool) -> Sheet:
    """Replace the traumas that the editor can read. Each keeps its place and its treatment."""
    if not own and any(trauma.private for trauma in typed):
        typed = [replace(trauma, private=False) for trauma in typed]
    readable = [index for index, trauma in enumerate(sheet.traumas) if own or not trauma.private]
    left = list(typed)
    continued: dict[int, Trauma] = {}
    for by_name in (True, False):
        for index in readable:
            old = sheet.traumas[index]
            fits = (t for t in left if t.category == old.category and (not by_name or t.name == old.name))
            if index not in continued and (new := next(fits, None)):
                left.remove(new)
                continued[index] = replace(new, treatment=old.treatment)
    kept = [continued.get(index) if index in readable else old for index, old in enumerate(sheet.traumas)]
    return checked(replace(sheet, traumas=(*(trauma for trauma in kept if trauma), *left)))


def only_words_differ(before: Sheet, after: Sheet) -> bool:
    def numbers(sheet: Sheet) -> object:
        return (
            sheet.values,
            Counter((feature.category, feature.kind) for feature in sheet.features),
            Counter((gear.dice, gear.damage, gear.armor) for gear in sheet.equipment),
            [(trauma.category, trauma.severity) for trauma in sheet.traumas],
        )

    kinds = {(fold(feature.name), feature.category, feature.kind) for feature in before.features}
    names = {name for name, _, _ in kinds}
    moved = any(
        fold(f.name) in names and (fold(f.name), f.category, f.kind) not in kinds for f in after.features
    )
    return numbers(before) == numbers(after) and not moved


def excesses_of_edit(before: Sheet, after: Sheet, rules: HouseRules) -> list[Phrase]:
    """An owner may move points around before play, but gains none."""
    if before.values == after.values:
        return []
    points = max(CREATION_POINTS, sum(before.values))
    if sum(after.values) > points:
        return [
            phrase("eotw-points-over", total=sum(after.values), points=points, by=sum(after.values) - points)
        ]
    if max(after.values) > max(rules.cap, *before.values):
        return [phrase("eotw-over-cap", value=max(after.values), limit=rules.cap)]
    return excesses(after)
