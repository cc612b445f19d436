"""How many NPCs, written in words: 兩隻, 十二名, two dogs."""

import re

from bot.vocabulary import any_of, words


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
