"""Equipment that runs out, and that changes hands."""

from collections.abc import Collection
from dataclasses import replace

from bot.errors import Refusal
from bot.rules.eotw.editing import with_gear
from bot.rules.eotw.sheet import Gear, Sheet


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


def hand_over(giver: Sheet, gear: Gear, receiver: Sheet) -> tuple[Sheet, Sheet]:
    if not receiver.is_alive:
        raise Refusal("eotw-give-dead", who=receiver.name)
    return with_gear(giver, gear, None), with_gear(receiver, None, gear)
