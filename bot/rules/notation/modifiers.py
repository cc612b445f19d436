"""Keeping, dropping, rerolling and exploding."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TypeVar

from bot.rules.notation.operators import COMPARISONS
from bot.rules.notation.syntax import Modifier, Selector
from bot.rules.notation.values import Die, Pool, Value

V = TypeVar("V", bound=Value)


def keep_or_drop(modifier: Modifier, among: Sequence[Value]) -> None:
    picked = _picked(modifier, among)
    for value in among:
        value.dropped = (value in picked) == (modifier.action == "drop")


def modify(modifier: Modifier, pool: Pool, throw: Callable[[], int]) -> None:
    """`throw` refuses at the limit on dice, which is what ends an endless reroll."""
    match modifier.action:
        case "keep" | "drop":
            keep_or_drop(modifier, pool.kept)
        case "reroll" | "reroll_once":
            _reroll(modifier, pool, throw)
        case "explode":
            _explode(modifier, pool, throw)
        case "explode_once" if _picked(modifier, pool.kept):
            pool.members.append(Die(number=Fraction(throw())))
        case "at_least" | "at_most":
            _clamp(modifier, pool)


def _reroll(modifier: Modifier, pool: Pool, throw: Callable[[], int]) -> None:
    while dice := _picked(modifier, pool.kept):
        for die in dice:
            die.turn_to(throw())
        if modifier.action == "reroll_once":
            return


def _explode(modifier: Modifier, pool: Pool, throw: Callable[[], int]) -> None:
    exploded: list[Die] = []
    while dice := [die for die in _picked(modifier, pool.kept) if die not in exploded]:
        exploded += dice
        pool.members += [Die(number=Fraction(throw())) for _ in dice]


def _clamp(modifier: Modifier, pool: Pool) -> None:
    nearest = max if modifier.action == "at_least" else min
    bound = nearest(selector.number for selector in modifier.selectors)
    for die in pool.kept:
        if nearest(int(die.total), bound) != die.total:
            die.turn_to(bound)


def _picked(modifier: Modifier, among: Sequence[V]) -> list[V]:
    """In the order thrown."""
    picked = {value for selector in modifier.selectors for value in _selected(selector, among)}
    return [value for value in among if value in picked]


def _selected(selector: Selector, among: Sequence[V]) -> list[V]:
    if selector.test in ("h", "l"):
        return sorted(among, key=lambda value: value.total, reverse=selector.test == "h")[: selector.number]
    return [value for value in among if COMPARISONS[selector.test](value.total, Fraction(selector.number))]
