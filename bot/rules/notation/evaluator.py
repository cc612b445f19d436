"""Throws the dice of an expression, and works out what they come to."""

from collections.abc import Callable
from fractions import Fraction

from bot.errors import Refusal
from bot.rules.dice import D6
from bot.rules.notation import modifiers, syntax
from bot.rules.notation.operators import ARITHMETIC, COMPARISONS, ROUNDINGS
from bot.rules.notation.parser import MOST_DICE
from bot.rules.notation.results import Count, Outcome, Piece
from bot.rules.notation.values import D6_FACES, Die, Pool, Sum, Value, pools_in

OtherDie = Callable[[range], int]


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
        rolled = right if any(pools_in(right)) and not any(pools_in(left)) else left  # As in 7<=2d6.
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
            modifiers.modify(modifier, pool, lambda: self._throw(node.faces))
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
            modifiers.keep_or_drop(modifier, group.kept)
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
    dice = [die for pool in pools_in(value) for die in pool.kept]
    for die in dice:
        die.missed = not COMPARISONS[comparison](die.total, target)
    return Count(sum(not die.missed for die in dice), f"{comparison} {target}")
