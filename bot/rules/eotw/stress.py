"""Stress, resistance, and what a full track does."""

from dataclasses import dataclass, replace

from bot import limits
from bot.errors import Refusal
from bot.rules.eotw.sheet import (
    CATEGORIES,
    MOST_TRAUMAS,
    TRACK,
    WORST_SEVERITY,
    Category,
    Sheet,
    Status,
    Trauma,
)

BOXES_SURVIVED = 6
LARGEST_AMOUNT = 999


@dataclass(frozen=True)
class Hit:
    """The arithmetic of one blow."""

    category: Category
    amount: int
    armor: int = 0
    resistance: int = 0
    overflow: int = 0  # What the track had no room for.

    @property
    def taken(self) -> int:
        return max(0, self.amount - self.armor - self.resistance - self.overflow)


def take_stress(sheet: Sheet, category: Category, amount: int, *, armored: bool = False) -> tuple[Sheet, Hit]:
    """Add stress, less resistance; and less armor, for a physical attack."""
    limits.within("stress", amount, 0, LARGEST_AMOUNT)
    armor = sheet.armor if armored and category == "physical" else 0
    hit = Hit(category, amount, armor, sheet.resistance(category))
    hit = replace(hit, overflow=max(0, sheet.stress(category) + hit.taken - sheet.limit))
    return set_stress(sheet, category, sheet.stress(category) + hit.taken), hit


def lower_stress(sheet: Sheet, category: Category, amount: int) -> Sheet:
    return set_stress(sheet, category, max(0, sheet.stress(category) - amount))


def set_stress(sheet: Sheet, category: Category, stress: int) -> Sheet:
    if sheet.status == "dead":
        raise Refusal("eotw-unable-dead", who=sheet.name)
    changed = sheet.with_stress(category, limits.within("stress", stress, 0, sheet.limit))
    return _settled(changed, out=_is_kept_out(sheet))


def full_tracks(sheet: Sheet) -> list[Category]:
    return [category for category in CATEGORIES if sheet.stress(category) >= sheet.limit]


def settled(sheet: Sheet) -> Sheet:
    """With the status that the tracks call for."""
    return _settled(sheet, out=_is_kept_out(sheet))


def _is_kept_out(sheet: Sheet) -> bool:
    """Whether they would be out of play with no track full."""
    return sheet.stays_out if full_tracks(sheet) else sheet.status == "out"


def _settled(sheet: Sheet, *, out: bool) -> Sheet:
    """`out` is whether they are out of play whatever their tracks say."""
    full = full_tracks(sheet)
    status: Status
    if sheet.status == "dead":
        status = "dead"
    elif not full:
        status = "out" if out else "active"
    elif sheet.npc:
        status = "out"
    elif any(len(sheet.traumas_in(category)) >= MOST_TRAUMAS for category in full):
        status = "dead"
    else:
        status = "clinging"
    still_full = tuple(category for category in sheet.filled_earlier if category in full)
    return replace(sheet, status=status, stays_out=out and bool(full), filled_earlier=still_full)


def clinging_in(sheet: Sheet) -> Category:
    """The category whose defensive characteristic the test at 9 uses."""
    if sheet.status != "clinging":
        raise Refusal("eotw-not-clinging", who=sheet.name)
    return full_tracks(sheet)[0]


def cling(sheet: Sheet, *, success: bool) -> Sheet:
    category = clinging_in(sheet)
    if not success or len(sheet.traumas_in(category)) >= MOST_TRAUMAS:
        return replace(sheet, status="dead")
    scarred = replace(sheet, traumas=(*sheet.traumas, Trauma("", category, WORST_SEVERITY)))
    out = sheet.stays_out or category not in sheet.filled_earlier
    return _settled(scarred.with_stress(category, TRACK - BOXES_SURVIVED), out=out)


def set_status(sheet: Sheet, *, out: bool) -> Sheet:
    """A GM's word. It empties the last box of any full track, which would otherwise overrule it."""
    if sheet.npc and out:
        return _settled(sheet, out=True)
    for category in full_tracks(sheet):
        sheet = sheet.with_stress(category, sheet.limit - 1)
    return _settled(replace(sheet, status="active"), out=out)


def end_encounter(sheet: Sheet) -> Sheet:
    """Those who are out of play return, and so will one who clings and passes. A dropped NPC stays down."""
    if sheet.is_clinging:
        sheet = replace(sheet, filled_earlier=tuple(full_tracks(sheet)))
    return _settled(sheet, out=False)
