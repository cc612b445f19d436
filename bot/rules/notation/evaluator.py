"""Throws the dice of an expression, and works out what they come to."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeVar

from bot.errors import Refusal
from bot.rules.dice import D6, SIDES
from bot.rules.notation import syntax
from bot.rules.notation.parser import MOST_DICE
from bot.rules.notation.results import Count, Face, Outcome, Piece
from bot.rules.notation.syntax import ARITHMETIC, COMPARISONS, ROUNDINGS, Modifier, Selector

D6_FACES = range(1, SIDES + 1)
OtherDie = Callable[[range], int]


@dataclass(eq=False, kw_only=True)
class Value:
    """A number, with the `parts` that show how it came about. Mutable, since a later modifier may drop it."""

    number: Fraction = Fraction(0)
    parts: Sequence[Piece | Value] = ()
    dropped: bool = False

    @property
    def total(self) -> Fraction:
        return self.number

    @property
    def kept(self) -> Sequence[Value]:
        """What a modifier picks among."""
        return [] if self.dropped else [self]

    def pieces(self, dropped: bool = False) -> Iterator[Piece]:
        dropped = dropped or self.dropped
        for part in self.parts:
            if isinstance(part, Value):
                yield from part.pieces(dropped)
            else:
                yield replace(part, dropped=dropped)


@dataclass(eq=False, kw_only=True)
class Sum(Value):
    members: Sequence[Value]

    @property
    def total(self) -> Fraction:
        return sum((member.total for member in self.kept), Fraction(0))

    @property
    def kept(self) -> Sequence[Value]:
        return [member for member in self.members if not member.dropped]


@dataclass(eq=False, kw_only=True)
class Die(Value):
    earlier: list[int] = field(default_factory=list)
    missed: bool = False  # It does not meet the comparison that its pool is counted by.

    def turn_to(self, face: int) -> None:
        self.earlier.append(int(self.number))
        self.number = Fraction(face)

    def faces(self, dropped: bool) -> Iterator[Face]:
        yield from (Face(face, "dropped") for face in self.earlier)
        if dropped or self.dropped:
            yield Face(int(self.number), "dropped")
        else:
            yield Face(int(self.number), "uncounted" if self.missed else "counted")


@dataclass(eq=False, kw_only=True)
class Pool(Sum):
    text: str
    faces: range
    members: list[Die]

    @property
    def kept(self) -> Sequence[Die]:
        return [die for die in self.members if not die.dropped]

    def pieces(self, dropped: bool = False) -> Iterator[Piece]:
        dropped = dropped or self.dropped
        faces = tuple(face for die in self.members for face in die.faces(dropped))
        yield Piece(self.text, faces, six_sided=self.faces == D6_FACES, dropped=dropped)


def _pools_in(value: Value) -> Iterator[Pool]:
    if isinstance(value, Pool):
        yield value
    for part in value.parts:
        if isinstance(part, Value):
            yield from _pools_in(part)


class Evaluator:
    """Serves one line, whose repeats and rerolls share the limit on dice."""

    def __init__(self, d6: D6, other_die: OtherDie) -> None:
        self._d6, self._other_die = d6, other_die
        self._thrown = 0

    def outcome(self, root: syntax.Node) -> Outcome:
        if comparison := syntax.as_comparison(root):
            return self._judged(comparison)
        value = self._value(root)
        return Outcome(None if syntax.is_unsummed(root) else int(value.total), tuple(value.pieces()))

    def _judged(self, node: syntax.Operation) -> Outcome:
        left, right = self._value(node.left), self._value(node.right)
        unsummed = syntax.is_unsummed(node.left)
        counted = unsummed or _target_fits_one_die(node.left, left, right.total)
        count = _count(left, node.operator, right.total) if counted else None
        pieces = (*left.pieces(), Piece(f" {node.operator} "), *right.pieces())
        if unsummed:
            return Outcome(None, pieces, count=count)
        rolled = right if any(_pools_in(right)) and not any(_pools_in(left)) else left  # As in 7<=2d6.
        return Outcome(int(rolled.total), pieces, COMPARISONS[node.operator](left.total, right.total), count)

    def _value(self, node: syntax.Node) -> Value:
        match node:
            case syntax.Number():
                return Value(number=node.value, parts=[Piece(node.text)])
            case syntax.Dice():
                return self._dice(node)
            case syntax.D66():
                return self._d66(node)
            case syntax.Group():
                return self._group(node)
            case syntax.Labeled():
                value = self._value(node.operand)
                return Sum(members=value.kept, parts=[value, Piece(node.label, is_label=True)])
            case syntax.Signed():
                value = self._value(node.operand)
                number = -value.total if node.sign == "-" else value.total
                return Value(number=number, parts=[Piece(node.sign), value])
            case syntax.Operation():
                return self._operation(node)

    def _throw(self, faces: range) -> int:
        self._thrown += 1
        if self._thrown > MOST_DICE:
            raise Refusal("notation-endless", limit=MOST_DICE)
        return self._d6() if faces == D6_FACES else self._other_die(faces)

    def _pool(self, text: str, count: int, faces: range) -> Pool:
        dice = [Die(number=Fraction(self._throw(faces))) for _ in range(count)]
        return Pool(text=text, faces=faces, members=dice)

    def _dice(self, node: syntax.Dice) -> Pool:
        pool = self._pool(node.text, node.count, node.faces)
        for modifier in node.modifiers:
            _modify(modifier, pool, lambda: self._throw(node.faces))
        return pool

    def _d66(self, node: syntax.D66) -> Value:
        pool = self._pool(node.text, 2, D6_FACES)
        if node.order != "thrown":
            pool.members.sort(key=lambda die: die.total, reverse=node.order == "descending")
        tens, ones = pool.members
        return Value(number=10 * tens.total + ones.total, parts=[pool])

    def _group(self, node: syntax.Group) -> Value:
        values = [self._value(member) for member in node.members]
        listed: list[Piece | Value] = []
        for value in values:
            listed += [Piece(", "), value] if listed else [value]
        members = values if node.is_list else values[0].kept
        group = Sum(members=members, parts=[Piece("("), *listed, Piece(f"){node.suffix}")])
        for modifier in node.modifiers:
            _keep_or_drop(modifier, group.kept)
        return group

    def _operation(self, node: syntax.Operation) -> Value:
        """A comparison that is part of something larger is worth 1 or 0."""
        left, right = self._value(node.left), self._value(node.right)
        operate = COMPARISONS.get(node.operator) or ARITHMETIC[node.operator]
        try:
            number = Fraction(operate(left.total, right.total))
        except ZeroDivisionError:
            raise Refusal("notation-by-zero", part="".join(piece.text for piece in right.pieces())) from None
        parts: list[Piece | Value] = [left, Piece(f" {node.operator} "), right]
        if node.rounding:
            number = Fraction(ROUNDINGS[node.rounding](number))
            parts.append(Piece(node.rounding.upper()))
        return Value(number=number, parts=parts)


def _target_fits_one_die(node: syntax.Node, rolled: Value, target: Fraction) -> bool:
    """Some bots read 5d6>=4 as a total and others as a count, so it gets both."""
    while isinstance(node, syntax.Labeled):
        node = node.operand
    return (
        isinstance(node, syntax.Dice) and len(rolled.kept) > 1 and node.faces[0] <= target <= node.faces[-1]
    )


def _count(value: Value, comparison: str, target: Fraction) -> Count:
    dice = [die for pool in _pools_in(value) for die in pool.kept]
    for die in dice:
        die.missed = not COMPARISONS[comparison](die.total, target)
    return Count(sum(not die.missed for die in dice), f"{comparison} {target}")


V = TypeVar("V", bound=Value)


def _keep_or_drop(modifier: Modifier, among: Sequence[Value]) -> None:
    picked = _picked(modifier, among)
    for value in among:
        value.dropped = (value in picked) == (modifier.action == "drop")


def _modify(modifier: Modifier, pool: Pool, throw: Callable[[], int]) -> None:
    """`throw` refuses at the limit on dice, which is what ends an endless reroll."""
    match modifier.action:
        case "keep" | "drop":
            _keep_or_drop(modifier, pool.kept)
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
