"""Tests: building the two pools, and reading what they rolled."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from bot import limits
from bot.errors import Refusal
from bot.rules.dice import D6, Faces, resize, throw
from bot.rules.eotw.sheet import HIGHEST, LOWEST, Asset, BasePool, Feature, Gear, Sheet, Trauma

Source = Literal[
    "base", "characteristic", "feature", "gear", "trauma", "helpers", "plus", "minus", "push", "difficulty",
    "correction",
]  # fmt: skip


@dataclass(frozen=True)
class Attempt:
    """Everything that a test adds to the characteristic."""

    difficulty: int = 0
    plus: int = 0
    minus: int = 0
    push: bool = False
    helpers: int = 0
    using: tuple[Asset, ...] = ()


@dataclass(frozen=True)
class Part:
    source: Source
    dice: int
    name: str = ""


@dataclass(frozen=True)
class Pool:
    value: int
    positive: tuple[Part, ...]
    negative: tuple[Part, ...]

    @property
    def sizes(self) -> tuple[int, int]:
        return sum(part.dice for part in self.positive), sum(part.dice for part in self.negative)

    @property
    def difficulty(self) -> int:
        return sum(part.dice for part in self.negative if part.source == "difficulty")


@dataclass(frozen=True)
class Roll:
    pool: Pool
    positive: Faces
    negative: Faces

    @cached_property
    def successes(self) -> int:
        left = Counter(self.positive) - Counter(self.negative)
        return sum(count for face, count in left.items() if face <= self.pool.value)

    @cached_property
    def stress(self) -> int:
        """Before resistance."""
        return (Counter(self.negative) - Counter(self.positive)).total()


def canceled(faces: Faces, against: Faces) -> list[bool]:
    """Which of `faces` cancel, one for one."""
    left = Counter(against)
    marks = []
    for face in faces:
        marks.append(left[face] > 0)
        left[face] -= 1
    return marks


def pool_for(value: int, attempt: Attempt, base: BasePool = "characteristic") -> Pool:
    limits.within("characteristic", value, LOWEST, HIGHEST)
    limits.within("difficulty", attempt.difficulty, 0, limits.POOL)
    limits.within("plus", attempt.plus, 0, limits.POOL)
    limits.within("minus", attempt.minus, 0, limits.POOL)
    positive = [Part("base", 1), Part("characteristic", value if base == "characteristic" else 0)]
    negative = [Part("difficulty", attempt.difficulty)]
    for asset in attempt.using:
        match asset:
            case Feature():
                (positive if asset.kind == "positive" else negative).append(Part("feature", 1, asset.name))
            case Gear():
                (positive if asset.dice > 0 else negative).append(Part("gear", abs(asset.dice), asset.name))
                negative.append(Part("gear", asset.drawback, asset.name))
            case Trauma():  # A pool is shown and stored, so a private trauma's text stops here.
                negative.append(Part("trauma", 1, "" if asset.private else asset.name))
    positive += [
        Part("helpers", attempt.helpers),
        Part("plus", attempt.plus),
        Part("push", int(attempt.push)),
    ]
    negative += [Part("minus", attempt.minus), Part("push", int(attempt.push))]
    return _pool(value, positive, negative)


def _pool(value: int, positive: list[Part], negative: list[Part]) -> Pool:
    pool = Pool(value, tuple(p for p in positive if p.dice), tuple(p for p in negative if p.dice))
    limits.within("positive-pool", pool.sizes[0], 1, limits.POOL)
    limits.within("negative-pool", pool.sizes[1], 0, limits.POOL)
    return pool


def roll(pool: Pool, d6: D6) -> Roll:
    positive, negative = pool.sizes
    return Roll(pool, throw(positive, d6), throw(negative, d6))


def corrected(rolled: Roll, difficulty: int, plus: int, minus: int, d6: D6) -> Roll:
    return refitted(replace(rolled, pool=corrected_pool(rolled.pool, difficulty, plus, minus)), d6)


def corrected_pool(pool: Pool, difficulty: int, plus: int, minus: int) -> Pool:
    limits.within("difficulty", difficulty, 0, limits.POOL)
    others = [part for part in pool.negative if part.source != "difficulty"]
    return _pool(
        pool.value,
        [*pool.positive, Part("correction", plus)],
        [Part("difficulty", difficulty), *others, Part("correction", minus)],
    )


def refitted(rolled: Roll, d6: D6) -> Roll:
    """The same dice, with more thrown or the last ones taken away, until they fit the pool."""
    positive, negative = rolled.pool.sizes
    return Roll(rolled.pool, resize(rolled.positive, positive, d6), resize(rolled.negative, negative, d6))


def require_able(sheet: Sheet) -> None:
    """Only someone in play makes a test."""
    if sheet.status != "active":
        raise Refusal(f"eotw-unable-{sheet.status}", who=sheet.name)
