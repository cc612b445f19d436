"""Putting a sheet's unplaced text where its owner says that it belongs."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.reading.text import Typed
from bot.rules.eotw import growth, traumas
from bot.rules.eotw.sheet import (
    CATEGORIES,
    CREATION_SEVERITY,
    KINDS,
    Category,
    FeatureKind,
    Sheet,
    Trauma,
    checked,
)
from bot.rules.eotw.text import parts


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
