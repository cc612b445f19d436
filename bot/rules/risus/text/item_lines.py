"""One line of reward items, such as `Lucky coin (reroll, uses 2): a note; source: The Old Mill`."""

import re
from itertools import islice

from bot import limits
from bot.errors import Refusal
from bot.limits import excerpt
from bot.reading.text import Typed
from bot.reading.vocabulary import any_of, words
from bot.rules.risus.sheet import Effect, Item, new_item
from bot.rules.risus.text.markup import with_parentheses_whole, without_bullet, without_emphasis

_USES = any_of("risus-item-uses")
_BONUS = rf"\+ ?(?P<bonus>[0-9]{{1,2}}) ?(?:d6?|{any_of('risus-dice-unit')})?"
_MARK = re.compile(
    rf"{_BONUS}|(?P<reroll>{any_of('risus-item-reroll')})"
    rf"|{any_of('risus-item-other', 'risus-item-unlimited')}"
    rf"|(?P<uses>(?:{_USES}[ :]*|[x×])[0-9]{{1,4}} ?{_USES}?|[0-9]{{1,4}}(?: ?{_USES})+)"
)
_MARKS = re.compile(rf"[(\[](?P<marks>(?:(?:{_MARK.pattern})[ ,;‚]*+){{1,4}})[)\]]")
_BARE_BONUS = re.compile(rf"^\+ ?[0-9]{{1,2}} ?|{_BONUS}(?= ?:|$| )")
_SOURCE = re.compile(rf"; ?{any_of('risus-item-source')} ?: ?")
_NOTHING = re.compile(any_of("nothing"))


def has_marks(line: Typed) -> bool:
    """Whether it says what an item does, as ordinary gear does not."""
    return bool(_MARKS.search(line.shape) or _BARE_BONUS.search(line.shape))


def items_of(line: Typed) -> list[Item]:
    if not line.shape.startswith("•"):  # A line as exports write it keeps every character.
        line = without_emphasis(without_bullet(line))
    listed = (each for bulleted in line.split("•") for each in _one_item_each(bulleted))
    return [_one_item(each) for each in islice(listed, limits.LIST + 1) if not _NOTHING.fullmatch(each.shape)]


def item_from_form(name: str, effect: str, uses: str, note: str) -> Item:
    effect_marks = _marks_in_field(effect, "risus-effect-filler", before_number="+")
    uses_marks = _marks_in_field(uses, "risus-uses-filler", before_number="x")
    if effect_marks is None or uses_marks is None:
        unread = (
            excerpt(text) for text, marks in ((effect, effect_marks), (uses, uses_marks)) if marks is None
        )
        raise Refusal("risus-reward-unread", typed=tuple(unread))
    return new_item(name, *_read_marks(f"{effect_marks}, {uses_marks}"), note)


def _marks_in_field(text: str, fillers: str, before_number: str) -> str | None:
    """In a field of its own, a bonus or a count of uses needs no sign, and may be in words."""
    shape = Typed.of(limits.one_line(text)).shape
    if not shape or _NOTHING.fullmatch(shape):
        return ""
    shape, filler = _in_digits(shape).rstrip(".。!"), f"(?: ?{any_of(fillers)} ?){{0,4}}"
    worded = re.fullmatch(f"{filler}(?P<core>[0-9]+|{_MARK.pattern}){filler}", shape)
    core = worded["core"] if worded else shape
    return next((marks for marks in (core, before_number + core) if _MARKS.fullmatch(f"({marks})")), None)


def _in_digits(shape: str) -> str:
    for pair in (*words("risus-item-spellings"), *words("line-numbers")):
        meaning, spelling = pair.split("/")
        shape = re.sub(f"(?<![a-z]){re.escape(spelling)}(?![a-z])", meaning, shape)
    return shape


def _one_item_each(line: Typed) -> list[Typed]:
    """Commas in a note separate nothing."""
    marks = list(_MARKS.finditer(line.shape))
    noted = ":" in _MARKS.sub("", line.shape) or (
        len(marks) == 1 and re.match(r" ?[^ ,;]", line.shape[marks[0].end() :])
    )
    return [line] if noted else list(with_parentheses_whole(line).split(r"[,;]|(?<=\)) (?:- )?(?=[^(]+\()"))


def _one_item(typed: Typed) -> Item:
    source = ""
    if found := _SOURCE.search(typed.shape):
        typed, source = typed[: found.start()], typed[found.end() :].text
    if enclosed := re.match(r"\[([^\[\]]+\+[0-9]{1,2})\]", typed.shape):
        typed = Typed.of(f"{typed.group(enclosed, 1).text} {typed[enclosed.end() :].text}")
    marks = _MARKS.search(typed.shape) or _BARE_BONUS.search(typed.shape)
    name, note = (typed[: marks.start()], typed[marks.end() :]) if marks else (typed, typed[:0])
    if not name.strip():
        name, note = note, name
    if not note and (colon := name.shape.find(":")) > 0:
        name, note = name[:colon], name[colon:]
    lead = re.match(r" ?(?::|- )", note.shape)
    effect, bonus, uses = _read_marks(marks[0] if marks else "")
    return new_item(name.text, effect, bonus, uses, note[lead.end() if lead else 0 :].text, source)


def _read_marks(shape: str) -> tuple[Effect | None, int | None, int | None]:
    effect: Effect | None = None
    bonus = uses = None
    for mark in _MARK.finditer(shape):
        if mark["bonus"]:
            bonus = int(mark["bonus"])
        elif mark["reroll"]:
            effect = "reroll"
        elif mark["uses"]:
            uses = int(re.sub("[^0-9]", "", mark["uses"]))
    return effect, bonus, uses
