"""A count that is typed as a part of a thing's name: `3 cans of beans`, `泡麵三包`."""

import re

from bot.reading.numerals import NUMERAL, ONE_NUMERAL, WORD, value_of
from bot.reading.text import Typed
from bot.reading.vocabulary import any_of, words

_MEASURE = any_of("things-measures", "things-measures-of-supplies")
_PORTION, _SIZE = any_of("things-portions"), any_of("things-sizes")
_PORTION_OF = rf"{_PORTION} {any_of('things-of')} "
MEASURE = rf"(?:{_MEASURE}|{_PORTION_OF})"

_COUNT = rf"(?P<count>[1-9][0-9]{{0,3}}|{NUMERAL}|{WORD}|one)"
_PLURAL = rf"(?:[a-z]+[^\Wsu]s|{any_of('things-uncountable', 'things-money')})\b(?!['’])"
_PLURAL_NAME = rf"(?:[\w-]+ ){{0,2}}{_PLURAL}(?: of [^(]+?)?"
_REMARK = r"(?P<remark> ?\([^()]*\))?"
_NOT_IN_A_NUMBER = rf"(?<![0-9百千]|{any_of('cast-ordinal')}|{ONE_NUMERAL})"
_FORMS = tuple(
    re.compile(form + _REMARK)
    for form in (
        rf"{_COUNT} ?(?P<measure>{MEASURE})(?!{_SIZE}(?![a-z])|子$) ?(?P<name>[^(]+?)",  # 三包泡麵
        rf"(?P<name>[^(]*?\w)(?: |(?<![a-z])){_NOT_IN_A_NUMBER}{_COUNT} ?(?P<measure>{_MEASURE}| {_PORTION})",
        rf"{_COUNT}(?P<measure> ?[x×] |×)(?P<name>[^\d(][^(]*?)",  # 3x rope
        rf"{_COUNT}(?P<measure> )(?!{_SIZE}\b|[x×] )(?P<name>{_PLURAL_NAME})",  # 10 coins
        rf"(?P<count>[1-9][0-9]{{0,3}})(?P<measure> ?)(?P<name>{any_of('things-money')})",  # 500元
    )
)


def count_in_name(name: str) -> tuple[int | None, str]:
    """The count, and the name without it. `9mm pistol` and `五金` have none."""
    typed = Typed.of(name)
    for form in _FORMS:
        if found := form.fullmatch(typed.shape):
            count, rest = value_of(found["count"]), typed.group(found, "name").text
            is_one_tool = count == 1 and found["measure"] in words("things-measures")  # It does not run out.
            is_title = found["count"].isascii() and found["count"].isalpha() and name.istitle()  # Two Towers
            if not (is_one_tool or is_title):
                return count, rest + typed.group(found, "remark").text
    return None, name
