"""Getting an answer out of the sentence that it came in: its lists, and its numbers."""

import re
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.reading.talk import patterns
from bot.reading.text import HAN, Typed

S = TypeVar("S")

_NUMBERS = range(10)
_LIST_MARK = r"(?:[,;。\n…/&]|\.(?: |$|\.+))(?![^(]*\))"
_HAN_GAP = rf"(?<=[{HAN}]) (?=[{HAN}])"


@dataclass(frozen=True)
class Heard(Generic[S]):
    """What an answer would make of the sheet."""

    sheet: S
    incomplete: tuple[str, ...] = ()  # Words that still need their dice, their sign or their category.
    sure: bool = True  # Otherwise it could as well be talk, and the player is asked.
    opposed: bool = False  # The two that are incomplete were "X but Y", so one sign settles both.


def sentence(raw: str) -> Typed:
    """Without what politely closes it."""
    return patterns.without_trailing("closing", patterns.whole_words(Typed.of(raw)))


def listed(typed: Typed) -> list[Typed]:
    """The things in a list that is written with marks, with "and", or in Chinese with spaces alone."""
    has_marks = re.search(_LIST_MARK, typed.shape)
    between = [_LIST_MARK, patterns.any_of("and") + r"(?![^(]*\))", *([] if has_marks else [_HAN_GAP])]
    return list(typed.split("|".join(between)))


def clauses(typed: Typed) -> list[Typed]:
    """Chat parts them with a mark or an emoji, and in Chinese with a space."""
    return list(typed.split(rf"[,;。.…!~\n\U0001f300-\U0001faff]|(?<=[{HAN}]) | (?=[{HAN}])"))


def number_pattern() -> str:
    """Digits, or a number in words. A Chinese one needs a unit or a pause after it: 三國 is no number."""
    spelled = "|".join(patterns.any_of(f"number-{number}") for number in _NUMBERS)
    unit = patterns.any_of("unit")
    ends = rf"(?= ?{unit}|[ ,;。…\n]|$)"
    return rf"(?P<number>(?<![0-9])[0-9]+|(?<!第)(?:{spelled}){ends})(?: ?{unit})?"


def value_of(number: str) -> int:
    if number.isascii() and number.isdigit():
        return int(number[:6])
    return next(each for each in _NUMBERS if patterns.is_one_of(f"number-{each}", Typed(number, number)))


def only_numbers(raw: str) -> list[int]:
    """The numbers in a message that says nothing else."""
    typed = patterns.without_leading("giving", sentence(raw))
    pieces = typed.split(rf"{_LIST_MARK}|{patterns.any_of('and')}| (?!{patterns.any_of('unit')})")
    matches = [re.fullmatch(number_pattern(), piece.shape) for piece in pieces]
    numbers = [value_of(match["number"]) for match in matches if match]
    return numbers if len(numbers) == len(matches) else []


def closing_number(raw: str) -> list[int]:
    """The one number of "I am clumsy, so 2", or none."""
    match = re.fullmatch(rf"[^0-9]*{patterns.any_of('concluding')} ?{number_pattern()}", sentence(raw).shape)
    return [value_of(match["number"])] if match else []


def given_the_rest(raw: str) -> tuple[Typed, Typed] | None:
    """What comes before "and the rest in alchemy", and what gets the rest."""
    typed = sentence(raw)
    match = re.search(patterns.any_of("rest-goes-to"), typed.shape)
    if match is None or re.search(number_pattern(), typed.shape[match.end() :]):
        return None
    receivers = listed(typed[match.end() :].strip())
    return (typed[: match.start()].strip(" ,;\n"), receivers[0]) if len(receivers) == 1 else None


def says_the_rest(raw: str) -> bool:
    return patterns.is_one_of("all-that-is-left", sentence(raw))


def sounds_like_talk(typed: Typed) -> bool:
    return patterns.mentions("talk-cue", typed)


def sounds_like_a_sentence(typed: Typed) -> bool:
    return sounds_like_talk(typed) or patterns.mentions("sentence-cue", typed)
