"""What each sign does, under the spelling that cards show."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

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
