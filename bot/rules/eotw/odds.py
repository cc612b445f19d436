"""Exact chances, counted face by face."""

from fractions import Fraction
from functools import cache
from math import comb

from bot import limits
from bot.rules.dice import SIDES
from bot.rules.eotw.pools import Pool
from bot.rules.eotw.sheet import Category, Sheet


@cache
def _ways(faces: int, positive: int, negative: int, *, surplus: bool) -> int:
    """The ways for that many dice to land on that many faces, so that every face is left with a
    positive die (`surplus`), or else so that none is. Every pool shares this table."""
    if faces == 0:
        return int(positive == negative == 0)
    if (positive > negative) != surplus:
        return 0
    if faces == 1:
        return 1
    return sum(
        comb(positive, p) * comb(negative, n) * _ways(faces - 1, positive - p, negative - n, surplus=surplus)
        for p in range(positive + 1)
        for n in (
            range(max(0, negative - positive + p), min(p, negative + 1))
            if surplus
            else range(p, negative - positive + p + 1)
        )
    )


def fill_table() -> None:
    """Do at start-up the counting that would otherwise hold up the first large pool."""
    for positive in range(limits.POOL + 1):
        for negative in range(limits.POOL + 1):
            _ways(SIDES, positive, negative, surplus=positive > negative)


def success_chance(pool: Pool) -> Fraction:
    """A test fails when no face up to the characteristic is left with a positive die."""
    positive, negative = pool.sizes
    failing = sum(
        comb(positive, p)
        * comb(negative, n)
        * _ways(pool.value, p, n, surplus=False)
        * (SIDES - pool.value) ** (positive - p + negative - n)
        for p in range(positive + 1)
        for n in range(p, negative + 1)
    )
    return 1 - Fraction(failing, SIDES ** (positive + negative))


def stress_chances(pool: Pool, resistance: int = 0) -> list[Fraction]:
    """The chance of exactly 0, 1, 2… stress, after resistance."""
    positive, negative = pool.sizes
    counts = [0] * (max(0, negative - resistance) + 1)
    # p and n dice land on the faces with no positive die left, which leaves n - p negative ones.
    for p in range(positive + 1):
        for n in range(p, negative + 1):
            arrangements = sum(
                comb(SIDES, faces)
                * _ways(faces, p, n, surplus=False)
                * _ways(SIDES - faces, positive - p, negative - n, surplus=True)
                for faces in range(SIDES + 1)
            )
            counts[max(0, n - p - resistance)] += comb(positive, p) * comb(negative, n) * arrangements
    return [Fraction(count, SIDES ** (positive + negative)) for count in counts]


def full_track_chance(pool: Pool, sheet: Sheet, category: Category) -> Fraction:
    """The chance that the roller's own negative dice fill that track."""
    boxes_left = sheet.limit - sheet.stress(category)
    return sum(stress_chances(pool, sheet.resistance(category))[boxes_left:], Fraction(0))
