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
from bot.rules.eotw.text.parts import read_npc_values, unnamed_stats, with_stats_first

_DEFAULTS = {"damage": 0, "armor": 0, "limit": TRACK}
_LABEL = "|".join(f"(?P<{key}>{any_of(f'eotw-{key}')})" for key in _DEFAULTS)
_NUMBER = r"(?P<number>[-+]?[0-9]{1,6})"
_START = r"(?:(?<=[,;(/])|(?<=[,;(/] ))"
# What does the damage is for the GM's eyes: `claws damage 1`, `bite (damage 2)`.
_SOURCE = rf"(?:{_START}[^\d,;()]{{1,30}}?\(?)?"
_LABEL_FIRST = re.compile(rf"{_SOURCE}(?<![a-z])(?:{_LABEL})[ :=]{{0,3}}{_NUMBER}\)?")
_LABEL_LAST = re.compile(
    rf"{_START}(?:[^\d,;()]{{1,30}}?\(?)?{_NUMBER} ?(?:{_LABEL})(?:\)|(?= ?(?:[,;/.。]|$)))"
)
_ALL = any_of("eotw-all")
_FOR_ALL = re.compile(
    rf"(?<![a-z]){_ALL}[ :=]{{0,3}}\(?([0-9])(?![0-9])\)?|(?<![^,;])(?: ?)([0-9]) {_ALL}(?![a-z])"
)
_VALUES_LABEL = re.compile(rf"{any_of('eotw-values')} ?:? ?")


def read_npc(name: str, stats: str) -> Sheet:
    """One value or six, and in any order the damage, the armor and the stress limit."""
    rest, given = with_stats_first(Typed.of(stats)), {}
    while match := _LABEL_FIRST.search(rest.shape) or _LABEL_LAST.search(rest.shape):
        key = next(key for key in _DEFAULTS if match[key])
        if key in given:
            raise Refusal("eotw-npc-given-twice", text=excerpt(rest.group(match).text))
        given[key] = int(match["number"])
        rest = rest.without(*match.span())
    for_all = _FOR_ALL.search(rest.shape)
    others = int(for_all[1] or for_all[2]) if for_all else LOWEST
    values = (rest.without(*for_all.span()) if for_all else rest).strip(" ,;/|()[].。")
    if label := _VALUES_LABEL.match(values.shape):
        values = values[label.end() :]
    try:
        read = read_npc_values(values if values or not for_all else Typed.of(str(others)), others)
    except Refusal as why:
        if why.phrase.key == "eotw-read-values":
            raise Refusal("eotw-npc-stats") from None
        raise
    return new_npc(name, read, **_DEFAULTS | given)


def reading_notes(npcs: Sequence[tuple[str, str]]) -> list[Text]:
    """What was assumed in reading those names and stats."""
    typed = ((name, Typed.of(stats)) for name, stats in npcs)
    filled_in = tuple(
        {name: None for name, stats in typed if unnamed_stats(stats) and not _FOR_ALL.search(stats.shape)}
    )
    return [phrase("eotw-npc-filled-in", who=filled_in, value=LOWEST)] if filled_in else []


def as_npc(sheet: Sheet, numbers: Fields) -> Sheet:
    npc = Npc(
        numbers.number("damage", 0, MOST_DAMAGE, 0),
        numbers.number("armor", 0, MOST_ARMOR, 0),
        numbers.number("limit", 1, TRACK, TRACK),
    )
    return settled(checked(replace(sheet, npc=npc)))
