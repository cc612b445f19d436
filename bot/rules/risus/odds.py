"""Exact chances, as fractions."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb

from bot.rules.dice import SIDES
from bot.rules.risus.checks import Pool


def success_counts(pools: Sequence[Pool]) -> list[Fraction]:
    """The chance of exactly 0, 1, 2… successes from these pools together."""
    ways = [1]
    for pool in pools:
        good, bad = SIDES + 1 - pool.face, pool.face - 1
        own = [comb(pool.size, k) * good**k * bad ** (pool.size - k) for k in range(pool.size + 1)]
        combined = [0] * (len(ways) + pool.size)
        for earlier, earlier_ways in enumerate(ways):
            for added, added_ways in enumerate(own):
                combined[earlier + added] += earlier_ways * added_ways
        ways = combined
    total = sum(ways)
    return [Fraction(count, total) for count in ways]


def check_chance(pools: Sequence[Pool], difficulty: int) -> Fraction:
    """The chance that a roll, or a team's rolls together, meet the difficulty."""
    return sum(success_counts(pools)[difficulty:], Fraction(0))


def hit_chance(attack: Sequence[Pool], defense: Pool) -> Fraction:
    attacking = success_counts(attack)
    hit, beats = Fraction(0), Fraction(1)
    for held, scored in zip(success_counts([defense]), attacking, strict=False):
        beats -= scored
        hit += held * beats
    return hit
