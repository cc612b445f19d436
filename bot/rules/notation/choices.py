"""`choice[left, right]`: one of some words, at random."""

import re
from dataclasses import dataclass

from bot import limits
from bot.errors import Refusal
from bot.reading.lines import without_secrecy
from bot.reading.text import SPOILER, Typed
from bot.rules.dice import D6, SIDES, throw
from bot.rules.notation.parser import MOST_DICE

MOST_OPTIONS = 20

_CHOICE = re.compile(r"choice ?(?:\[(?P<square>[^]]*)\]|\((?P<round>[^)]*)\))")


@dataclass(frozen=True)
class Choice:
    options: tuple[str, ...]
    around: str  # The rest of the line: its note, and any word for secrecy.


def is_choice(text: str) -> bool:
    return any(_CHOICE.match(Typed.of(each).shape) for each in (text, without_secrecy(text)))


def read_choice(text: str) -> Choice:
    typed = Typed.of(SPOILER.sub(_each_hidden, limits.one_line(text)))
    found = _CHOICE.search(typed.shape)
    listed = typed.group(found, found.lastgroup or 0).split("[,;]") if found else ()
    options = tuple(limits.name(option.text) for option in listed)
    if not (found and 2 <= len(options) <= MOST_OPTIONS):
        raise Refusal("choice-unreadable", limit=MOST_OPTIONS)
    return Choice(options, typed.without(*found.span()).strip().text)


def _each_hidden(spoiler: re.Match[str]) -> str:
    """Options under one spoiler get one each, since they are shown apart."""
    return ", ".join(f"||{part.text}||" for part in Typed.of(spoiler[1]).split("[,;]"))


def choose(count: int, d6: D6) -> int:
    """An index. The dice are the digits of a number, and each index has an equal run of those numbers.
    The few that are left over are thrown again."""
    dice = 1
    while SIDES**dice < count:
        dice += 1
    run = SIDES**dice // count
    for _ in range(MOST_DICE // dice):
        number = 0
        for face in throw(dice, d6):
            number = number * SIDES + face - 1
        if number < run * count:
            return int(number // run)
    raise Refusal("notation-endless", limit=MOST_DICE)
