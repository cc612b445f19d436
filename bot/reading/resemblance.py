"""Whether some words come close enough to a text to give it away, through typos and rewording."""

import re
from difflib import SequenceMatcher

from bot.reading import names
from bot.reading.text import HAN
from bot.reading.vocabulary import words

_UNIT = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")  # A word, or a Chinese character.
_CLAUSE_END = re.compile(r"[,.;!?，。、；！？\n]")
_WORD = 2  # A word tells about as much as two Chinese characters.
_ALIKE = 0.75  # Four letters with two of them swapped.
_SHORTEST_INSIDE = 4  # A word this long is recognized in words that were run together.


def gives_away(said: str, text: str) -> bool:
    """Whether it holds most of a clause of `text`, or is itself mostly from one."""
    said_units = _telling_units(said)
    return any(_overlap(said_units, _telling_units(clause)) for clause in _CLAUSE_END.split(text))


def _overlap(said: set[str], clause: set[str]) -> bool:
    shared = _weight({unit for unit in clause if any(_resembles(each, unit) for each in said)})
    holds_most = shared == _weight(clause) or (shared > _WORD and 2 * shared >= _weight(clause))
    is_mostly_from_it = shared >= _WORD and 2 * shared >= _weight(said)
    return bool(shared) and (holds_most or is_mostly_from_it)


def _telling_units(text: str) -> set[str]:
    units = {unit for word in text.split() for unit in _UNIT.findall(names.fold(word))}
    common = set(map(names.fold, words("tell-nothing")))
    return {unit for unit in units if unit not in common and not unit.isdigit()} or units


def _weight(units: set[str]) -> int:
    return sum(_WORD if len(unit) > 1 else 1 for unit in units)


def _resembles(said: str, unit: str) -> bool:
    if said == unit or (len(unit) >= _SHORTEST_INSIDE and unit in said):
        return True
    starts_alike = said[0] == unit[0] or said == unit[1:]  # "Brief" is another word than "grief".
    # Each letter that the other lacks rules out a match, and counting those is far quicker than matching.
    most_shared = sum(letter in unit for letter in said) if starts_alike else 0
    could_be_alike = 2 * most_shared >= _ALIKE * (len(said) + len(unit))
    return could_be_alike and SequenceMatcher(None, said, unit).ratio() >= _ALIKE
