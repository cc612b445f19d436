"""Getting dice back: healing and rest."""

from dataclasses import dataclass, replace

from bot import limits
from bot.rules.risus.sheet import MOST_DICE, Sheet

FULL_REST_HOURS = 8
LONGEST_REST_HOURS = 9999


@dataclass(frozen=True)
class PendingHeal:
    """Dice that a patient has still to place.

    `room` is each trait's damage when the healing was rolled, so that healers who treat themselves
    cannot win back the pump that they pay afterwards.
    """

    dice: int
    room: tuple[tuple[str, int], ...]

    def open_traits(self, sheet: Sheet) -> dict[str, int]:
        damage = {trait.name: trait.damage for trait in sheet.traits}
        return {name: left for name, room in self.room if (left := min(room, damage.get(name, 0))) > 0}


def heal(sheet: Sheet, dice: int) -> tuple[Sheet, PendingHeal | None]:
    """The healed sheet, or what the patient must decide."""
    return _without_choice(
        sheet, PendingHeal(dice, tuple((trait.name, trait.damage) for trait in sheet.traits))
    )


def restorable(sheet: Sheet, dice: int) -> int:
    """How many of them count: the excess is lost."""
    return min(dice, sum(trait.damage for trait in sheet.traits))


def mend(sheet: Sheet, mending: PendingHeal, trait: str) -> tuple[Sheet, PendingHeal | None]:
    """Place one die."""
    room = mending.open_traits(sheet)
    if trait not in room:
        return _without_choice(sheet, mending)
    room[trait] -= 1
    return _without_choice(sheet.shifted(trait, 1), PendingHeal(mending.dice - 1, tuple(room.items())))


def take_unplaced(sheet: Sheet, mending: PendingHeal) -> Sheet:
    """Dice that the patient never placed: each goes to whichever trait then lacks the most."""
    left: PendingHeal | None = mending
    while left and (room := left.open_traits(sheet)):
        sheet, left = mend(sheet, left, max(room, key=room.__getitem__))
    return sheet


def _without_choice(sheet: Sheet, mending: PendingHeal) -> tuple[Sheet, PendingHeal | None]:
    room = mending.open_traits(sheet)
    if len(room) > 1 and 0 < mending.dice < sum(room.values()):
        return sheet, mending
    for name, space in room.items():
        sheet = sheet.shifted(name, min(space, mending.dice))
    return sheet, None


def rest(sheet: Sheet, hours: int) -> Sheet:
    limits.within("hours", hours, 1, LONGEST_REST_HOURS)
    for trait in sheet.traits:
        sheet = sheet.shifted(trait.name, MOST_DICE if hours >= FULL_REST_HOURS else hours)
    return replace(sheet, out=False)


def rested(sheet: Sheet) -> Sheet:
    return rest(sheet, FULL_REST_HOURS)
