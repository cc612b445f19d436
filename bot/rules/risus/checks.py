"""Pools, rolls and their exact chances: checks, pumps and teamwork."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import comb

from bot import limits
from bot.errors import Refusal
from bot.rules.dice import D6, SIDES, Faces, resize, throw
from bot.rules.risus.sheet import HouseRules, Item, Sheet

TRAIT_FACE = 4
NO_TRAIT_FACE = 5
HEALING_FACE = 6
USUAL_DIFFICULTY = 1
HEROIC_DIFFICULTY = 3
HIGHEST_DIFFICULTY = 99


@dataclass(frozen=True)
class Effort:
    """What a player declares before rolling. With no trait, it is the no-trait roll."""

    trait: str | None = None
    pump: int = 0
    bonus: int = 0
    items: tuple[Item, ...] = ()


@dataclass(frozen=True)
class Pool:
    base: int
    face: int = TRAIT_FACE  # The lowest face that succeeds.
    trait: str | None = None
    pump: int = 0
    bonus: int = 0
    items: tuple[tuple[str, int], ...] = ()
    extra_targets: int = 0
    correction: int = 0

    @property
    def size(self) -> int:
        from_items = sum(bonus for _, bonus in self.items)
        return self.base + self.pump + self.bonus + from_items - self.extra_targets + self.correction


@dataclass(frozen=True)
class Roll:
    pool: Pool
    faces: Faces

    @property
    def successes(self) -> int:
        return sum(face >= self.pool.face for face in self.faces)


def pool_for(sheet: Sheet, effort: Effort, *, targets: int = 1) -> Pool:
    if effort.trait is None:
        if effort.pump:
            raise Refusal("risus-pump-needs-trait")
        pool = Pool(1, NO_TRAIT_FACE)
    else:
        trait = sheet.trait(effort.trait)
        if trait.current == 0:
            raise Refusal("risus-trait-empty", who=sheet.name, trait=trait.name)
        if effort.pump and trait.current == 1:
            raise Refusal("risus-pump-impossible", trait=trait.name)
        if not 0 <= effort.pump < trait.current:
            raise Refusal("risus-pump-too-much", trait=trait.name, dice=trait.current, most=trait.current - 1)
        pool = Pool(trait.current, trait=trait.name, pump=effort.pump)
    for item in effort.items:
        if item.effect == "reroll":
            raise Refusal("risus-item-is-reroll", item=item.name)
    items = tuple((item.name, item.bonus) for item in effort.items)
    return _checked(replace(pool, bonus=effort.bonus, items=items, extra_targets=targets - 1))


def plain_pool(dice: int, bonus: int = 0) -> Pool:
    """A pool that belongs to no sheet."""
    return _checked(Pool(limits.within("pool", dice, 1, limits.POOL), bonus=bonus))


def helper_pool(sheet: Sheet, effort: Effort, rules: HouseRules) -> Pool:
    pool = pool_for(sheet, effort)
    return pool if effort.trait is None else replace(pool, face=rules.helpers)


def healing_pool(sheet: Sheet, effort: Effort) -> Pool:
    if effort.trait is None:
        raise Refusal("risus-heal-needs-trait")
    return replace(pool_for(sheet, effort), face=HEALING_FACE)


def _checked(pool: Pool) -> Pool:
    if pool.size < 1:
        possible_targets = pool.size + pool.extra_targets
        if possible_targets >= 1:
            raise Refusal("risus-too-many-targets", most=possible_targets)
        raise Refusal("risus-pool-empty", size=pool.size, short=1 - pool.size)
    limits.at_most("pool", pool.size, limits.POOL)
    return pool


def checked_difficulty(difficulty: int | None) -> int | None:
    return None if difficulty is None else limits.within("difficulty", difficulty, 1, HIGHEST_DIFFICULTY)


def roll(pool: Pool, d6: D6) -> Roll:
    return Roll(pool, throw(pool.size, d6))


def corrected(rolled: Roll, by: int, d6: D6) -> Roll:
    pool = _checked(replace(rolled.pool, correction=rolled.pool.correction + by))
    return Roll(pool, resize(rolled.faces, pool.size, d6))


def passes(rolls: Sequence[Roll], difficulty: int | None) -> bool:
    """Whether a roll, or a team's rolls together, meet the difficulty."""
    return sum(rolled.successes for rolled in rolls) >= (difficulty or USUAL_DIFFICULTY)


def pay_pump(sheet: Sheet, pool: Pool) -> Sheet:
    return sheet.shifted(pool.trait, -pool.pump) if pool.trait and pool.pump else sheet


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
