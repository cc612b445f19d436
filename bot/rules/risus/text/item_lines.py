"""One line of reward items, such as `Lucky coin (reroll, uses 2): a note; source: The Old Mill`."""

import re
from dataclasses import replace
from itertools import islice

from bot import limits
from bot.errors import Refusal
from bot.limits import excerpt
from bot.reading.counts import count_in_name
from bot.reading.text import HAN, Typed, without_emphasis
from bot.reading.vocabulary import any_of, words
from bot.rules.risus.sheet import Effect, Item, new_item

_USES = any_of("risus-item-uses")
_BONUS = rf"\+ ?(?P<bonus>[0-9]{{1,2}}) ?(?:d6?|{any_of('dice-unit')})?"
_REFILLS = any_of("risus-item-refills")
_COUNT = rf"[0-9]{{1,4}}(?: ?{_USES})?"
_ONLY = rf"(?: ?{any_of('risus-uses-filler')}){{0,3}}"
_MARK = re.compile(
    rf"(?P<refills>{_REFILLS}{_ONLY} ?{_COUNT}|{_COUNT} ?{_REFILLS})"
    rf"|{_BONUS}|(?P<reroll>{any_of('risus-item-reroll')})"
    rf"|{any_of('risus-item-other', 'risus-item-unlimited')}"
    rf"|(?P<uses>(?:{_USES}[ :]*|[x×])[0-9]{{1,4}} ?{_USES}?|[0-9]{{1,4}}(?: ?{_USES})+)"
)
_MARKS = re.compile(rf"[(\[](?P<marks>(?:(?:{_MARK.pattern})[ ,;‚]*+){{1,4}})[)\]]")
_BARE_BONUS = re.compile(rf"^\+ ?[0-9]{{1,2}} ?|{_BONUS}(?= ?:|$| )")
_IN_PARENTHESES = re.compile(r"\([^()]{1,200}\)")
_COUNT_AFTER_NAME = re.compile(
    rf"(?:(?<![0-9]) ?×|(?<=[{HAN}])(?: ?[x*]| )| x) ?([0-9]{{1,4}})(?= ?(?:$|[:(+]|- ))"
)
_SOURCE = re.compile(rf"; ?{any_of('risus-item-source')} ?: ?")
_NOTHING = re.compile(any_of("nothing"))


def has_marks(line: Typed) -> bool:
    """Whether it says what an item does, as ordinary gear does not."""
    return bool(_MARKS.search(line.shape) or _BARE_BONUS.search(line.shape) or _in_words(line))


def lists_items(line: Typed) -> bool:
    """Whether gear is more than description: it does something, or there is a count to keep."""
    named = (without_emphasis(each.without_bullet()) for each in _one_item_each(line))
    return has_marks(line) or any(
        _COUNT_AFTER_NAME.search(each.shape) or count_in_name(each.text)[0] for each in named
    )


def starts_with_count(line: Typed) -> bool:
    """The 10 of `10 coins, rope` is no trait's dice."""
    return any(count_in_name(first.text)[0] for first in _one_item_each(line)[:1])


def items_of(line: Typed) -> list[Item]:
    as_exported = line.shape.startswith("•") and bool(_MARKS.search(line.shape))  # It keeps every character.
    if not as_exported:
        line = without_emphasis(line.without_bullet())
    listed = (each for bulleted in line.split("•") for each in _one_item_each(bulleted))
    return [
        _one_item(each, as_exported)
        for each in islice(listed, limits.LIST + 1)
        if not _NOTHING.fullmatch(each.shape)
    ]


def item_from_form(name: str, effect: str, uses: str, note: str) -> Item:
    effect_marks = _marks_in_field(effect, "risus-effect-filler", before_number="+")
    uses_marks = _marks_in_field(uses, "risus-uses-filler", before_number="x")
    if effect_marks is None or uses_marks is None:
        unread = (
            excerpt(text) for text, marks in ((effect, effect_marks), (uses, uses_marks)) if marks is None
        )
        raise Refusal("risus-reward-unread", typed=tuple(unread))
    return _counted(_item(name, f"{effect_marks}, {uses_marks}", note))


def _counted(item: Item) -> Item:
    """`10 coins` is ten of them, unless its uses are given."""
    count, name = count_in_name(item.name)
    return replace(item, name=name, uses=count) if item.uses is None else item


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
    return [line] if noted else list(line.with_parentheses_whole().split(r"[,;]|(?<=\)) (?:- )?(?=[^(]+\()"))


def _in_words(typed: Typed) -> tuple[re.Match[str], str, str] | None:
    """Parentheses that tell an effect in words, the marks in them, and the words that say more."""
    for found in _IN_PARENTHESES.finditer(typed.shape):
        marks, more = [], []
        for clause in typed.group(found)[1:-1].split("[,;‚]"):
            said = [mark[0] for mark in _MARK.finditer(_in_digits(clause.shape)) if mark.lastgroup]
            if whole := _marks_in_field(clause.text, "risus-effect-filler", before_number="?"):
                said = [whole]
            elif _MARK.sub("", _in_digits(clause.shape)).strip():
                more.append(clause.text)
            marks += said
        if marks and not re.search(rf"(?<![a-z]){any_of('risus-item-negation')}(?![a-z])", found[0]):
            return found, ", ".join(marks), ", ".join(more)
    return None


def _one_item(typed: Typed, as_exported: bool) -> Item:
    source = said = more = ""
    if found := _SOURCE.search(typed.shape):
        typed, source = typed[: found.start()], typed[found.end() :].text
    if enclosed := re.match(r"\[([^\[\]]+\+[0-9]{1,2})\]", typed.shape):
        typed = Typed.of(f"{typed.group(enclosed, 1).text} {typed[enclosed.end() :].text}")
    count = None if as_exported else _COUNT_AFTER_NAME.search(typed.shape.partition(":")[0])
    typed = typed.without(*count.span()) if count else typed
    marks = _MARKS.search(typed.shape)
    if not marks and (worded := _in_words(typed)):
        marks, said, more = worded
    elif marks := marks or _BARE_BONUS.search(typed.shape):
        said = marks[0]
    name, note = (typed[: marks.start()], typed[marks.end() :]) if marks else (typed, typed[:0])
    if not name.strip():
        name, note = note, name
    if not note and (colon := name.shape.find(":")) > 0:
        name, note = name[:colon], name[colon:]
    lead = re.match(r" ?(?::|- )", note.shape)
    notes = filter(None, [more, note[lead.end() if lead else 0 :].strip().text])
    item = _item(name.text, f"x{count[1]}, {said}" if count else said, "; ".join(notes), source)
    return item if as_exported else _counted(item)


def _item(name: str, marks: str, note: str, source: str = "") -> Item:
    said = {mark.lastgroup: mark[0] for mark in _MARK.finditer(marks)}
    numbers = {key: int(digits[0]) for key, text in said.items() if (digits := re.search("[0-9]+", text))}
    effect: Effect | None = "reroll" if "reroll" in said else None
    return new_item(
        name, effect, numbers.get("bonus"), numbers.get("uses"), note, source, numbers.get("refills", 0)
    )
