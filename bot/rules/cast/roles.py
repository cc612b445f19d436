"""One NPC's line: its name, how many, whose side, and the stats that are left for its game to read."""

import re

from bot.errors import Refusal
from bot.rules import limits
from bot.rules.cast.counts import NUMERAL, ONE_NUMERAL, WORD, counts_in
from bot.rules.cast.encounters import Role
from bot.rules.text import Typed
from bot.vocabulary import any_of

_TIMES, _NUMBER, _COUNTER = "[x×*✕✖╳]\ufe0f?", "[0-9]{1,6}", any_of("cast-counter")
_MULTIPLIER = rf"(?:(?<![a-z])x|(?!x){_TIMES}) ?{_NUMBER}(?![0-9a-z])"  # Not the end of `Max 3`.
_SIDE = rf"(?:{any_of('cast-ally')}|{any_of('cast-enemy')})"
_TAG = rf"(?:{_SIDE}|{_TIMES} ?{_NUMBER}|{_NUMBER} ?(?:{_TIMES}|{_COUNTER})?|{NUMERAL} ?{_COUNTER}|{WORD})"
# With no space to set it apart, some counters are part of a name: 三人樂團, 三頭地獄犬.
_IN_NUMERALS = rf"{NUMERAL}(?!{any_of('cast-counter-in-names')}){_COUNTER}"
_NOT_ORDINAL = rf"(?<!{any_of('cast-ordinal')})(?<!{ONE_NUMERAL})"  # 第三名, 第二十三名
_OF_ANIMALS = any_of("cast-counter-of-animals")
_PLURAL = rf".*{any_of('cast-plural-endings')}(?![a-z])"
_MARK_ON_NAME = re.compile(
    rf"[(\[] ?{_TAG}(?:[ ,;/]+{_TAG})? ?[)\]]"  # (ally), (3), (x3, ally)
    rf"|{_MULTIPLIER}(?: ?{_COUNTER})?(?: {_SIDE})?(?= ?[(\[]| ?$)"  # ×3
    rf"|(?<![0-9]){_NUMBER} ?{_COUNTER}(?= ?[(\[]| ?$)"  # 殭屍 3隻
    rf"|^{_NUMBER} ?(?:(?:x(?![a-z])|(?!x){_TIMES})|{_COUNTER})(?= ?\w\w|(?<=[x×*]) ?\w)"  # 3x Drunk, 3隻殭屍
    r"|^[1-9][0-9]? (?=[a-z])"  # 3 Drunks
    rf"|(?:(?<= ){NUMERAL} ?{_COUNTER}|(?<=\w){_NOT_ORDINAL}{_IN_NUMERALS})(?= ?[(\[]| ?$)"  # 野狗 兩隻
    rf"|^(?:{NUMERAL} ?{_COUNTER} |{_IN_NUMERALS}(?=\w\w|(?<={_OF_ANIMALS})\w))"  # 兩隻野狗
    rf"|^{WORD} (?={_PLURAL})"  # Two dogs, but not Two Face
    rf"|(?:, ?| - ){_SIDE}$"  # Constable, ally
)
_MARK_AFTER_STATS = re.compile(
    rf"(?:[(\[] ?(?:{_SIDE}|{_TIMES} ?{_NUMBER}) ?[)\]]"
    rf"|[,;] ?(?:{_SIDE}|{_MULTIPLIER})"
    rf"|(?<=[0-9)\]]) ?(?:{_SIDE}|{_MULTIPLIER}))$"
)
_END_OF_NAME = re.compile(rf"(?:{_MULTIPLIER}|[(\[]{_SIDE}[)\]])(?= (?![(\[]{_SIDE}|{_MULTIPLIER}))")
_BULLET = re.compile(r"^(?:[-*+] |[-•](?=[^-])|[0-9]{1,2}(?:[.)] |[.,)](?=[^0-9 ])))")
_EMPHASIS = re.compile(r"\*\*|__|`")


def read_role(line: Typed) -> Role:
    name, stats = _name_and_stats(_without(_EMPHASIS, line)[0])
    name, _ = _without(_BULLET, name)
    name, on_name = _without(_MARK_ON_NAME, name)
    stats, after_stats = _without(_MARK_AFTER_STATS, stats)
    if not stats:
        raise Refusal("cast-no-stats")
    marks = " ".join([*on_name, *after_stats])
    counts = counts_in(marks) or {1}
    if len(counts) > 1:
        raise Refusal("cast-two-counts")
    count = limits.within("npcs", counts.pop(), 1, limits.SEATS)
    # The numbers that tell several apart must fit in a name too.
    limits.name(f"{name.text} {limits.SEATS}" if count > 1 else name.text)
    ally = re.search(any_of("cast-ally"), marks) is not None
    return Role(line.text, limits.name(name.text), stats.text, count, ally)


def _name_and_stats(line: Typed) -> tuple[Typed, Typed]:
    """A colon parts them. Without one, a count or a side shows where the name ends."""
    if (colon := line.shape.find(":")) >= 0:
        return line[:colon].strip(), line[colon + 1 :].strip()
    if mark := _END_OF_NAME.search(line.shape):
        return line[: mark.end()], line[mark.end() :].strip(" ,-")
    raise Refusal("cast-not-a-line")


def _without(pattern: re.Pattern[str], typed: Typed) -> tuple[Typed, list[str]]:
    """What is left once every match is cut out, and the matches."""
    found = []
    while match := pattern.search(typed.shape):
        found.append(match[0])
        typed = typed.without(*match.span()).strip()
    return typed, found
