"""Numbers as they are typed: in digits, in words, or as a change to one."""

import re
from dataclasses import dataclass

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


def read_adjustment(raw: str) -> Adjustment:
    match = re.fullmatch(r"([-+=]) ?([0-9]{1,6})", Typed.of(raw).shape)
    if match is None:
        raise Refusal("read-change", text=excerpt(raw))
    return Adjustment(-int(match[2]) if match[1] == "-" else int(match[2]), absolute=match[1] == "=")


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
    return {_value(count) for count in re.findall(rf"[0-9]+|{NUMERAL}|\b{WORD}\b", marks)}


def _value(count: str) -> int:
    if count.isdigit():
        return int(count)
    match re.split(_TEN, count):
        case [tens, units]:
            return 10 * _NUMERALS.get(tens, 1) + _NUMERALS.get(units, 0)
    return (_NUMERALS | _WORDS)[count]
