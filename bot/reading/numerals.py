"""Numbers as they are typed: in digits, in words, or as a change to one."""

import re
from dataclasses import dataclass
from typing import Literal

from bot.errors import Refusal
from bot.limits import excerpt
from bot.reading.text import Typed
from bot.reading.vocabulary import any_of, words


@dataclass(frozen=True)
class Adjustment:
    """`+2`, `-1` or `=3`."""

    amount: int
    absolute: bool = False

    def applied_to(self, value: int) -> int:
        return self.amount if self.absolute else value + self.amount


@dataclass(frozen=True)
class Change:
    """An adjustment as it is asked for: its amount may be dice, or depend on the sheet."""

    kind: Literal["+", "-", "=", "max", "restore"]
    amount: int = 0
    dice: str = ""  # In dice notation. Their total becomes the amount.

    def adjustment(self, *, most: int, rested: int) -> Adjustment:
        amounts = {"-": -self.amount, "max": most, "restore": rested}
        return Adjustment(amounts.get(self.kind, self.amount), absolute=self.kind not in ("+", "-"))


def read_number(raw: str) -> int:
    match = re.fullmatch(r"([-+]?) ?([0-9]{1,6})", Typed.of(raw).shape)
    if match is None:
        raise Refusal("read-number", text=excerpt(raw))
    return int(match[1] + match[2])


def _values(name: str) -> dict[str, int]:
    return {word: int(value) for value, word in (each.split("/") for each in words(name))}


_NUMERALS, _WORDS = _values("cast-numerals"), _values("cast-numbers")
_DIGIT, _TEN = f"[{''.join(_NUMERALS)}]", any_of("cast-ten")
ONE_NUMERAL = rf"(?:{_DIGIT}|{_TEN})"
NUMERAL = rf"(?:{_DIGIT}?{_TEN}{_DIGIT}?|{_DIGIT})"
WORD = rf"(?:{'|'.join(_WORDS)})"


def counts_in(marks: str) -> set[int]:
    """In digits or in words."""
    return {value_of(count) for count in re.findall(rf"[0-9]+|{NUMERAL}|\b{WORD}\b", marks)}


def value_of(count: str) -> int:
    if count.isdigit():
        return int(count)
    match re.split(_TEN, count):
        case [tens, units]:
            return 10 * _NUMERALS.get(tens, 1) + _NUMERALS.get(units, 0)
    return 1 if count in words("adjust-one") else (_NUMERALS | _WORDS)[count]


_WORD_START = "(?:(?<![a-z])|(?![a-z]))"  # A Chinese word may follow a letter.


def _verb(name: str) -> str:
    return rf"{_WORD_START}{any_of(name)}{any_of('adjust-after-verb')}?(?![a-z])"


_SIGNS: dict[Literal["+", "-", "="], str] = {
    "+": rf"\+|{_verb('adjust-plus')}",
    "-": rf"-|{_verb('adjust-minus')}",
    "=": rf"=|{_verb('adjust-set')}",
}
_ONE = any_of("adjust-one")
_DICE = r"[0-9]{0,3}d[0-9]{1,4}(?:[-+][0-9]{1,3})?"
AMOUNT = rf"(?:{_DICE}|[0-9]{{1,6}}|{NUMERAL}|{WORD}|{_ONE})(?![a-z0-9]|\.[0-9])"
SIGNED_CHANGE = rf"(?:{'|'.join(_SIGNS.values())}) ?{AMOUNT}"
WORDED_CHANGE = rf"(?:= ?)?{_WORD_START}{any_of('adjust-max', 'adjust-restore', 'adjust-zero')}(?![a-z])"
PLUS_OR_MINUS = _verb("adjust-plus-or-minus")


def read_change(raw: str) -> Change:
    shape = Typed.of(raw).shape
    if re.fullmatch(WORDED_CHANGE, shape):
        word = shape.lstrip("= ")
        if word in words("adjust-zero"):
            return Change("=", 0)
        return Change("max" if word in words("adjust-max") else "restore")
    for kind, sign in _SIGNS.items():
        if match := re.fullmatch(rf"(?:{sign}) ?({AMOUNT})", shape):
            is_dice = re.fullmatch(_DICE, match[1])
            return Change(kind, dice=match[1]) if is_dice else Change(kind, value_of(match[1]))
    raise Refusal("read-change", text=excerpt(raw))
