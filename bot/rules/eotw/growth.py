"""How a sheet grows: the creation vote, features and advancement."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot import limits
from bot.errors import Refusal
from bot.reading.names import exactly, find, fold, near
from bot.rules.eotw.sheet import (
    HIGHEST,
    LOWEST,
    Category,
    Feature,
    FeatureKind,
    Sheet,
    Stat,
    checked,
    defensive,
    offensive,
)

RAISE, KEEP, LOWER = 1, 0, -1
DIRECTIONS: dict[FeatureKind, int] = {"positive": RAISE, "negative": LOWER}
ANONYMOUS_BALLOTS = 3  # With fewer, an outcome can give a voter away.


def movable(sheet: Sheet, category: Category, by: int) -> list[Stat]:
    stats = (offensive(category), defensive(category))
    return [stat for stat in stats if LOWEST <= sheet.value(stat) + by <= HIGHEST]


def move(sheet: Sheet, stat: Stat, by: int) -> Sheet:
    return sheet.with_value(stat, sheet.value(stat) + by)


def ballot_options(sheet: Sheet, category: Category) -> list[int]:
    return [by for by in (RAISE, KEEP, LOWER) if movable(sheet, category, by)]


def may_reveal_votes(voters: int) -> bool:
    """Nobody votes on their own character, so each has one ballot fewer than there are voters."""
    return voters - 1 < ANONYMOUS_BALLOTS


def ballots_needed(possible: int, *, all_warned: bool) -> int:
    """Voters who were never warned keep the cover of three ballots, even if others have since left."""
    return min(possible, ANONYMOUS_BALLOTS) if all_warned else ANONYMOUS_BALLOTS


def outcome(ballots: Sequence[int], possible: int) -> int:
    """The option with the most votes. A tie keeps, and so do too few ballots to hide behind."""
    if not ballots or len(ballots) < min(ANONYMOUS_BALLOTS, possible):
        return KEEP
    (winner, most), *others = Counter(ballots).most_common()
    return KEEP if others and others[0][1] == most else winner


def feature_after_vote(by: int) -> tuple[FeatureKind, bool]:
    """The kind of feature that follows a move, and whether the player may do without it."""
    return ("negative", False) if by == RAISE else ("positive", True)


def feature_name(typed: str) -> str:
    """Without the sign that people put before it out of habit."""
    return limits.name(typed.strip().lstrip("+-＋－−"))


def add_feature(sheet: Sheet, name: str, category: Category, kind: FeatureKind) -> Sheet:
    name = feature_name(name)
    if (known := sheet.feature(name)) is not None:
        raise Refusal("eotw-feature-known", who=sheet.name, feature=known.name)
    return checked(replace(sheet, features=(*sheet.features, Feature(name, category, kind))))


def remove_feature(sheet: Sheet, typed: str, category: Category, kind: FeatureKind) -> Sheet:
    alike = [(each.name, each) for each in sheet.features if (each.category, each.kind) == (category, kind)]
    features = list(sheet.features)
    features.remove(find(typed if exactly(typed, alike) else feature_name(typed), alike))
    return replace(sheet, features=tuple(features))


def require_possible(
    sheet: Sheet, chosen: Sequence[tuple[str, FeatureKind]], awaited: Sequence[tuple[str, FeatureKind]]
) -> None:
    """`awaited` are the features gained earlier that are not on the sheet yet, for want of a category."""
    if len({fold(name) for name, _ in chosen}) < len(chosen):
        raise Refusal("eotw-advance-same")
    kinds = {fold(name): kind for name, kind in awaited}
    for name, kind in chosen:
        known = sheet.feature(name)
        if (known.kind if known else kinds.setdefault(fold(name), kind)) != kind:
            raise Refusal("eotw-feature-other-kind", who=sheet.name, feature=known.name if known else name)
    limits.at_most("features", len(sheet.features) + len(kinds), limits.LIST)


def advancement(sheet: Sheet, name: str, kind: FeatureKind) -> tuple[Category, int] | None:
    """The category that moves, and which way, for a feature already held. None for a new one."""
    require_possible(sheet, [(name, kind)], [])
    known = sheet.feature(name)
    return (known.category, DIRECTIONS[kind]) if known else None


def similar_features(sheet: Sheet, name: str, kind: FeatureKind) -> tuple[str, ...]:
    """For a new feature, those already held that it may be a part or a misspelling of."""
    if sheet.feature(name):
        return ()
    held = (each.name for each in sheet.features if each.kind == kind)
    return near(name, held)
