"""An NPC from a line of a cast, or from an exported file."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.errors import Refusal
from bot.limits import excerpt
from bot.phrases import Text, phrase
from bot.reading.files import Fields
from bot.reading.text import Typed
from bot.reading.vocabulary import any_of
from bot.rules.eotw.sheet import LOWEST, MOST_ARMOR, MOST_DAMAGE, TRACK, Npc, Sheet, checked, new_npc
from bot.rules.eotw.stress import settled
from bot.rules.eotw.text.parts import read_npc_values, unnamed_stats

_DEFAULTS = {"damage": 0, "armor": 0, "limit": TRACK}
_LABEL = "|".join(f"(?P<{key}>{any_of(f'eotw-{key}')})" for key in _DEFAULTS)
_NUMBER = r"(?P<number>[-+]?[0-9]{1,6})"
_LABEL_FIRST = re.compile(rf"(?<![a-z])(?:{_LABEL})[ :=]{{0,3}}{_NUMBER}")
_LABEL_LAST = re.compile(rf"(?:(?<=[,;(/])|(?<=[,;(/] )){_NUMBER} ?(?:{_LABEL})(?= ?(?:[,;)/.。]|$))")
_VALUES_LABEL = re.compile(rf"{any_of('eotw-values')} ?:? ?")


def read_npc(name: str, stats: str) -> Sheet:
    """One value or six, and in any order the damage, the armor and the stress limit."""
    rest, given = Typed.of(stats), {}
    while match := _LABEL_FIRST.search(rest.shape) or _LABEL_LAST.search(rest.shape):
        key = next(key for key in _DEFAULTS if match[key])
        if key in given:
            raise Refusal("eotw-npc-given-twice", text=excerpt(rest.group(match).text))
        given[key] = int(match["number"])
        rest = rest.without(*match.span())
    values = rest.strip(" ,;/|()[].。")
    if label := _VALUES_LABEL.match(values.shape):
        values = values[label.end() :]
    try:
        read = read_npc_values(values)
    except Refusal as why:
        if why.phrase.key == "eotw-read-values":
            raise Refusal("eotw-npc-stats") from None
        raise
    return new_npc(name, read, **_DEFAULTS | given)


def reading_notes(npcs: Sequence[tuple[str, str]]) -> list[Text]:
    """What was assumed in reading those names and stats."""
    filled_in = tuple(dict.fromkeys(name for name, stats in npcs if unnamed_stats(Typed.of(stats))))
    return [phrase("eotw-npc-filled-in", who=filled_in, value=LOWEST)] if filled_in else []


def as_npc(sheet: Sheet, numbers: Fields) -> Sheet:
    npc = Npc(
        numbers.number("damage", 0, MOST_DAMAGE, 0),
        numbers.number("armor", 0, MOST_ARMOR, 0),
        numbers.number("limit", 1, TRACK, TRACK),
    )
    return settled(checked(replace(sheet, npc=npc)))
