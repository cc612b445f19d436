"""An expression as it was read, before any die is thrown, and what each of its signs does."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

COMPARISONS: dict[str, Callable[[Fraction, Fraction], bool]] = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}
ARITHMETIC: dict[str, Callable[[Fraction, Fraction], Fraction | int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
}
ROUNDINGS: dict[str, Callable[[Fraction], int]] = {
    "u": math.ceil,
    "c": math.ceil,
    "f": math.floor,
    "r": lambda value: math.floor(value + Fraction(1, 2)),
}
_OTHER_SPELLINGS = {
    "=": ("==",),
    "≠": ("!=", "<>"),
    "≤": ("<=", "=<", "≦"),
    "≥": (">=", "=>", "≧"),
    "×": ("*", "x", "✕"),
    "/": ("÷",),
}


def standard(sign: str) -> str:
    return next((name for name, others in _OTHER_SPELLINGS.items() if sign in others), sign)


Action = Literal["keep", "drop", "reroll", "reroll_once", "explode", "explode_once", "at_least", "at_most"]
Order = Literal["thrown", "ascending", "descending"]


@dataclass(frozen=True)
class Selector:
    """The `number` highest ("h") or lowest ("l"), or those that compare so with it."""

    test: str
    number: int


@dataclass(frozen=True)
class Modifier:
    action: Action
    selectors: tuple[Selector, ...]  # It acts on whatever any of them picks.


@dataclass(frozen=True)
class Number:
    text: str
    value: Fraction


@dataclass(frozen=True)
class Dice:
    text: str
    count: int
    faces: range
    modifiers: tuple[Modifier, ...] = ()
    summed: bool = True  # Those of 5b6 are not.


@dataclass(frozen=True)
class D66:
    text: str
    order: Order


@dataclass(frozen=True)
class Group:
    """Expressions in brackets. Its modifiers pick among them or, with no comma, among the dice inside."""

    members: tuple[Node, ...]
    is_list: bool
    modifiers: tuple[Modifier, ...]
    suffix: str  # The modifiers as typed.


@dataclass(frozen=True)
class Labeled:
    operand: Node
    label: str


@dataclass(frozen=True)
class Signed:
    sign: str
    operand: Node


@dataclass(frozen=True)
class Operation:
    left: Node
    operator: str
    right: Node
    rounding: str = ""


Node = Number | Dice | D66 | Group | Labeled | Signed | Operation


@dataclass(frozen=True)
class Line:
    expression: str  # Without the note. It reads back as the same roll.
    root: Node
    repeats: int
    note: str


def dice_in(node: Node) -> Iterator[Dice | D66]:
    match node:
        case Dice() | D66():
            yield node
        case Labeled() | Signed():
            yield from dice_in(node.operand)
        case Operation():
            yield from dice_in(node.left)
            yield from dice_in(node.right)
        case Group():
            for member in node.members:
                yield from dice_in(member)


def as_comparison(node: Node) -> Operation | None:
    return node if isinstance(node, Operation) and node.operator in COMPARISONS else None


def is_unsummed(node: Node) -> bool:
    """Whether it is nothing but dice such as 5b6, or 2b6+3b6."""
    match node:
        case Labeled():
            return is_unsummed(node.operand)
        case Operation(operator="+"):
            return is_unsummed(node.left) and is_unsummed(node.right)
    return isinstance(node, Dice) and not node.summed
