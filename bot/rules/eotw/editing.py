"""Building a sheet up, and changing what is on it without healing it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from bot import limits
from bot.errors import Refusal
from bot.phrases import Phrase, phrase
from bot.reading.names import fold
from bot.reading.text import Typed
from bot.rules.eotw import growth, traumas
from bot.rules.eotw.sheet import (
    CATEGORIES,
    CREATION_POINTS,
    CREATION_SEVERITY,
    HIGHEST,
    KINDS,
    LOWEST,
    STATS,
    A,
    Asset,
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
from bot.rules.eotw.text import parts


def with_new_values(sheet: Sheet, values: tuple[int, ...], rules: HouseRules) -> Sheet:
    if max(values) > rules.cap:
        raise Refusal("eotw-over-cap", value=max(values), limit=rules.cap)
    if over := sum(values) - CREATION_POINTS:
        key = "eotw-points-over" if over > 0 else "eotw-points-under"
        raise Refusal(key, total=sum(values), points=CREATION_POINTS, by=abs(over))
    return replace(sheet, values=values)


def with_draft_values(sheet: Sheet, given: Mapping[str, int], rules: HouseRules) -> Sheet:
    """Their total may be off for now, so that one can be changed at a time. One not given yet is 0."""
    for value in given.values():
        if limits.within("characteristic", value, LOWEST, HIGHEST) > rules.cap:
            raise Refusal("eotw-over-cap", value=value, limit=rules.cap)
    return replace(sheet, values=tuple(given.get(stat, 0) for stat in STATS) if given else ())


def possible_values(sheet: Sheet, rules: HouseRules) -> list[int]:
    """For a draft's next characteristic: those after which the points can still come out even."""
    left = CREATION_POINTS - sum(sheet.values)
    others = len(STATS) - sum(map(bool, sheet.values)) - 1
    return [n for n in range(LOWEST, rules.cap + 1) if others * LOWEST <= left - n <= others * rules.cap]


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
    if new is None:
        return without(sheet, old) if old else sheet
    if old is None:
        return checked(replace(sheet, equipment=(*sheet.equipment, replace(new, id=""))))
    equipment = (replace(new, id=old.id) if gear is old else gear for gear in sheet.equipment)
    return replace(sheet, equipment=tuple(equipment))


def listed_traumas(sheet: Sheet, *, own: bool) -> list[Trauma]:
    """The named traumas that the editor can read."""
    return [trauma for trauma in sheet.traumas if trauma.name and (own or not trauma.private)]


def unnamed_traumas(sheet: Sheet, *, own: bool) -> list[int]:
    """The traumas that the editor can name, by index."""
    return [i for i, trauma in enumerate(sheet.traumas) if not trauma.name and (own or not trauma.private)]


def retyped(listed: Sequence[A], typed: Sequence[A], *likenesses: Callable[[A], object]) -> tuple[A, ...]:
    """A list that was edited as text, in which each line that continues an old one has its id.

    A line continues one with its name, or else an alike one that stood in its place: it was renamed.
    """
    continued: dict[int, int] = {}  # From an index in `typed` to one in `listed`.

    def match(likeness: Callable[[A], object], candidates: Iterable[tuple[int, int]]) -> None:
        for new, old in candidates:
            is_free = new not in continued and old not in continued.values()
            if is_free and likeness(typed[new]) == likeness(listed[old]):
                continued[new] = old

    def follow_one_line(new: int, old: int) -> bool:
        above_new = next((continued[index] for index in reversed(range(new)) if index in continued), None)
        above_old = max((index for index in continued.values() if index < old), default=None)
        return above_new == above_old

    anywhere = list(product(range(len(typed)), range(len(listed))))
    match(lambda asset: asset, ((new, old) for new, old in anywhere if new == old))
    match(lambda asset: asset, anywhere)
    match(lambda asset: fold(asset.name), anywhere)
    in_place = [(new, old) for new, old in anywhere if new not in continued and follow_one_line(new, old)]
    for likeness in likenesses:
        match(likeness, in_place)
    return tuple(
        replace(asset, id=listed[continued[index]].id) if index in continued else asset
        for index, asset in enumerate(typed)
    )


def with_features(sheet: Sheet, typed: Sequence[Feature]) -> Sheet:
    """`typed` are in the order of their categories."""
    listed = sorted(sheet.features, key=lambda feature: CATEGORIES.index(feature.category))
    if list(typed) == listed:
        return sheet
    features = retyped(listed, typed, lambda feature: (feature.category, feature.kind))
    return checked(replace(sheet, features=features))


def with_equipment(sheet: Sheet, typed: Sequence[Gear]) -> Sheet:
    equipment = retyped(sheet.equipment, typed, lambda gear: replace(gear, name=""))
    return checked(replace(sheet, equipment=equipment))


def with_traumas(sheet: Sheet, listed: Sequence[Trauma], typed: Sequence[Trauma]) -> Sheet:
    """Replace those that were listed. Each that continues keeps its place and its treatment."""
    typed = retyped(
        [replace(trauma, treatment=None) for trauma in listed],
        typed,
        lambda trauma: (trauma.category, trauma.severity),
        lambda trauma: trauma.category,
        lambda trauma: trauma.severity,
    )
    edited, listed_ids = {trauma.id: trauma for trauma in typed}, {trauma.id for trauma in listed}
    kept = [
        replace(edited.get(old.id, old), treatment=old.treatment)
        for old in sheet.traumas
        if old.id in edited or old.id not in listed_ids
    ]
    return checked(replace(sheet, traumas=(*kept, *(trauma for trauma in typed if not trauma.id))))


def only_words_differ(before: Sheet, after: Sheet) -> bool:
    def numbers(sheet: Sheet) -> object:
        return (
            sheet.values,
            Counter((feature.category, feature.kind) for feature in sheet.features),
            Counter(
                (gear.dice, gear.damage, gear.armor, gear.drawback, gear.uses) for gear in sheet.equipment
            ),
            [(trauma.category, trauma.severity) for trauma in sheet.traumas],
        )

    return numbers(before) == numbers(after) and not _moves_a_feature(before, after)


def only_adds_features(before: Sheet, after: Sheet) -> bool:
    """Those that it had may be reworded, but each keeps its category and its sign."""
    had, has = (Counter((f.category, f.kind) for f in sheet.features) for sheet in (before, after))
    same_otherwise = only_words_differ(before, replace(after, features=before.features))
    return had <= has and same_otherwise and not _moves_a_feature(before, after)


def _moves_a_feature(before: Sheet, after: Sheet) -> bool:
    kinds = {(fold(feature.name), feature.category, feature.kind) for feature in before.features}
    names = {name for name, _, _ in kinds}
    return any(
        fold(f.name) in names and (fold(f.name), f.category, f.kind) not in kinds for f in after.features
    )


def departures_from_creation(sheet: Sheet, rules: HouseRules) -> list[Phrase]:
    """A sheet that has had its vote elsewhere may differ honestly, so these are told, and not refused."""
    found = []
    if sum(sheet.values) != CREATION_POINTS:
        found.append(phrase("eotw-notice-total", total=sum(sheet.values), points=CREATION_POINTS))
    if max(sheet.values) > rules.cap:
        found.append(phrase("eotw-notice-cap", value=max(sheet.values), limit=rules.cap))
    return found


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


def without(sheet: Sheet, unwanted: Asset) -> Sheet:
    return replace(
        sheet,
        features=tuple(each for each in sheet.features if each is not unwanted),
        equipment=tuple(each for each in sheet.equipment if each is not unwanted),
        traumas=tuple(each for each in sheet.traumas if each is not unwanted),
    )


def require_uses(sheet: Sheet, used: Collection[int]) -> None:
    for index in used:
        if sheet.equipment[index].is_empty:
            raise Refusal("eotw-gear-ran-out", who=sheet.name, gear=sheet.equipment[index].name)


def spend(sheet: Sheet, used: Collection[int]) -> Sheet:
    """One use of each piece at those indexes. An empty one stays on the sheet, to be refilled."""
    equipment = (
        replace(gear, uses=gear.uses - 1) if index in used and gear.uses else gear
        for index, gear in enumerate(sheet.equipment)
    )
    return replace(sheet, equipment=tuple(equipment))


@dataclass(frozen=True)
class Place:
    part: Literal["equipment", "feature", "trauma", "discard", "discard-all"]
    category: Category | None = None
    kind: FeatureKind | None = None

    @property
    def key(self) -> str:
        return "-".join(filter(None, (self.part, self.category, self.kind)))


PLACES = (
    *(Place("trauma", category) for category in CATEGORIES),
    Place("equipment"),
    *(Place("feature", category, kind) for category in CATEGORIES for kind in KINDS),
    Place("discard"),
    Place("discard-all"),
)


def placed(sheet: Sheet, place: Place, text: str) -> Sheet:
    """The sheet with `text` in that place, instead of its first unplaced line."""
    sheet = replace(sheet, unplaced=() if place.part == "discard-all" else sheet.unplaced[1:])
    typed = Typed.of(text)
    if place.part == "equipment":
        return checked(replace(sheet, equipment=sheet.equipment + parts.read_equipment(typed)))
    if place.category and place.kind:
        return growth.add_feature(sheet, text, place.category, place.kind)
    if place.category:
        unnamed = Trauma("", place.category, CREATION_SEVERITY, private=True)
        return traumas.add_trauma(sheet, replace(parts.read_trauma_box(typed, unnamed), private=True))
    return sheet
