"""What a test is for decides who may make it, and what it does to them."""

from dataclasses import dataclass
from typing import Literal

from bot.errors import Refusal
from bot.rules.eotw import pools, stress, traumas
from bot.rules.eotw.pools import Roll
from bot.rules.eotw.sheet import Sheet, Stat, category_of, defensive
from bot.rules.eotw.stress import Hit

Purpose = Literal["test", "attack", "sprint", "cling", "recover"]


@dataclass(frozen=True)
class Outcome:
    steps: tuple[Sheet, ...]  # The roller's sheet after each change, so that a card can tell them apart.
    strain: Hit | None = None  # From their own negative dice.
    failed_sprint: bool = False  # The GM decides how it ends.


def require_allowed(sheet: Sheet, purpose: Purpose, stat: Stat | None) -> None:
    """Someone who is clinging to life makes that test, and no other."""
    if purpose != "cling":
        pools.require_able(sheet)
    elif stat != defensive(stress.clinging_in(sheet)):
        raise Refusal("button-settled")


def is_own_action(purpose: Purpose, *, requested: bool) -> bool:
    """One that the character chose to make: it takes their turn, and they may make it again."""
    return purpose in ("test", "attack", "sprint") and not requested


def outcome(sheet: Sheet, purpose: Purpose, stat: Stat, roll: Roll, trauma: int = 0) -> Outcome:
    """`trauma` is the index of the one that a recovery test is for."""
    success = roll.successes > 0
    if purpose == "cling":  # Its negative dice cancel, but add no stress.
        return Outcome((stress.cling(sheet, success=success),))
    steps, strain = [], None
    if purpose == "recover":
        sheet = traumas.recover(sheet, trauma, success=success)
        steps.append(sheet)
    if roll.stress:
        sheet, strain = stress.take_stress(sheet, category_of(stat), roll.stress)
        steps.append(sheet)
    return Outcome(tuple(steps), strain, failed_sprint=purpose == "sprint" and not success)
