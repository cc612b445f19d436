"""A line of changes, such as `Ann Sword -1, Cook max`: who, and then what changes."""

import difflib
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Literal

from bot import limits
from bot.errors import Refusal
from bot.reading.counts import MEASURE, count_in_name
from bot.reading.names import fold
from bot.reading.numerals import (
    AMOUNT,
    NUMERAL,
    PLUS_OR_MINUS,
    SIGNED_CHANGE,
    WORDED_CHANGE,
    Change,
    read_change,
    value_of,
)
from bot.reading.text import HAN, Typed
from bot.reading.vocabulary import any_of

# The names on the sheets of each one who can be named. The caller's own are under "".
Sheets = Mapping[str, Collection[str]]
Meaning = Literal["any", "value", "thing", "new-thing", "new-trait"]  # What a part's name stands for.

_PREFIX = re.compile(r"[.。．｡][sSｓＳ][tTｔＴ](?P<run_on>(?=[a-zA-Z]))?")
_SEPARATORS = " \n,;:.。!"
_LASTING = rf"(?<![a-z]){any_of('adjust-lasting')} ?"
_UNIT = rf" ?(?:{any_of('adjust-units')}|{MEASURE})"
_CHANGE = re.compile(
    rf"(?P<lasting>{_LASTING})?(?P<signed>{SIGNED_CHANGE}|{PLUS_OR_MINUS} ?(?P<unsigned>{AMOUNT}))"
    rf"(?:{_UNIT}(?!\w))?|(?P<worded>{WORDED_CHANGE})"
)
_LEADING_UNIT = re.compile(rf"{_UNIT}(?:(?<![a-z])|(?![a-z]))")
_COMMENT = re.compile(
    r"(?<![a-z])(?:#(?!\d)|//).*"  # Not the mark of Coin #2.
    rf"|(?<=\d) {any_of('adjust-for')} (?P<purpose>[a-z ]+)(?=[\n,;.!]|$)"
    rf"|(?<![a-z]){any_of('adjust-because')}(?![a-z])[^\n,;.。!+=-]*(?=[\n,;.。!]|$)"
)
_WORD_EDGE = r"(?:(?<![a-z])|(?![a-z]))"
_RETRACTION = re.compile(rf"{_WORD_EDGE}{any_of('adjust-retraction')}{_WORD_EDGE}")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?![\d\w]))")
_GIVES = re.compile(rf"{_WORD_EDGE}{any_of('adjust-give')}{any_of('adjust-after-verb')}?{_WORD_EDGE}")
_BEFORE_THING = re.compile(any_of("adjust-before-thing"))
_TO = re.compile(rf" {any_of('adjust-to')} ")
_ONE_OF_A_THING = rf"{any_of('adjust-one')}(?= )(?!.* {any_of('things-of')} |.*[^s]s$)"  # Not `a few coins`.
_COUNTED = (
    re.compile(rf"(?P<what>[^\n,;]*?[^\d\n,;])(?: x|×)?(?P<count>\d+)(?:{_UNIT})?"),
    re.compile(r"(?P<count>\d+)(?: ?x |×)?(?P<what>[^\d\n,;][^\n,;]*)"),
    re.compile(rf"(?P<count>{_ONE_OF_A_THING}|{NUMERAL}(?={_UNIT})) ?(?P<what>[^\n,;]+)"),
)
_REMARK = re.compile(r" ?\([^()]*\)")
_PART_ENDS = re.compile(r" ?(?:[\n,;.。!]|$)")
_AND = rf"(?:(?<![a-z])(?=[ -~]){any_of('list-and')}(?![a-z])|(?![ -~]){any_of('list-and')})"
_BETWEEN_NAMES = re.compile("[ ,;]*")
_JOINER = re.compile(rf"{_AND} ?")
_ALL_OF = re.compile(rf"(?:^|[ ,;]){any_of('everyone')} ?$")
_AFTER_NAMES = re.compile(rf"(?:{any_of('adjust-possessive')})?[ ,;:]*(?:{any_of('adjust-also')}$)?")
_LEADING_AND = re.compile(rf"{_AND} ")
_INSIDE_NAME = re.compile(r"(?<=[a-z])[a-z]|(?<=\d)\d| ?#?\d+\b")  # Zombie 9 is not the group of zombies.
_NUMBER_MARK = re.compile(r"(?<=\w)[-_](\d+)")
_LONGEST_NAME = limits.NAME + 10
_MOST_VERBS = 3  # A name may hold one too, as 補給 does.


@dataclass(frozen=True)
class Part:
    who: str  # A list. It is empty for the caller's character.
    what: str  # A list too.
    change: Change
    text: str  # As it was typed.
    lasting: bool = False  # It changes a trait's full dice.
    armored: bool = False  # Armor counts against the stress that it adds.
    meaning: Meaning = "any"
    may_subtract: bool = False  # Its verb could go either way.
    reason: str = ""  # Such as `dinner`. It changes nothing.


@dataclass(frozen=True)
class Gift:
    giver: str  # A list, as `to` is. It is empty if the line names none.
    to: str
    what: str
    count: int


def after_prefix(text: str) -> str | None:
    """What follows `.st`, if the text starts so."""
    prefix = _PREFIX.match(text)
    if prefix is None:
        return None
    rest = text[prefix.end() :].strip()
    is_another_word = prefix["run_on"] is not None and not re.search(r"[-+=－＋＝] ?[\dd]", rest)  # .stop
    return None if is_another_word else rest


def read(text: str, sheets: Sheets) -> list[Part]:
    """A part that names nobody is for those of the part before it."""
    limits.at_most("text-length", len(text), limits.NAMES)
    known = {fold(who): set(map(fold, whats)) for who, whats in sheets.items()}
    bare, comments = _apart_from_comments(Typed.of(text), sheets)
    line = _with_plain_numbers(bare, known)
    parts: list[Part] = []
    who, start = "", 0
    changes = list(_changes(line, sheets))
    if changes:
        _refuse_second_thoughts(line[changes[0].end() :], sheets)
    elif _GIVES.search(line.shape):
        raise Refusal("adjust-gift-usage")
    for change, following in zip_longest(changes, changes[1:]):
        words, lasting = _trimmed(line[start : change.start()]), change["lasting"]
        if lasting and not words and fold(lasting) in known:  # Someone is called Max.
            words, lasting = line.group(change, "lasting").strip(), None
        who, what = _who_and_what(words, who, known, sheets)
        end = change.end()
        if change["signed"] and not what:  # `Ben -1 water`, or the `Luna +3` that follows `Ronin coins -3`.
            after = _name_after(line[end : following.start() if following else None], known, bool(following))
            what = _without_unit(after, known) or (parts[-1].what if parts else "")
            end += len(after.text)
        typed = _trimmed(line[start:end]).text
        unsigned = change["unsigned"]
        amount = read_change(f"+{unsigned}" if unsigned else change["signed"] or change["worded"])
        start = _past(_REMARK, line, end)
        reason = line[end:start].strip(" ()").text or " · ".join(comments)
        parts.append(
            Part(who, what, amount, typed, bool(lasting), may_subtract=bool(unsigned), reason=reason)
        )
        limits.at_most("changes", len(parts), limits.LIST)
    if rest := _trimmed(line[start:]):
        raise Refusal("adjust-no-change", text=limits.excerpt(rest.text))
    if not parts:
        raise Refusal("adjust-usage")
    return parts


def _refuse_second_thoughts(line: Typed, sheets: Sheets) -> None:
    """After `no wait`, nothing says how much of what came before is taken back."""
    in_names = _places_in_names(line, sheets, _RETRACTION)
    in_names.update(place for remark in _REMARK.finditer(line.shape) for place in range(*remark.span()))
    for found in _RETRACTION.finditer(line.shape):
        if found.start() not in in_names:
            raise Refusal("adjust-retracted", word=line.group(found).text)


def read_gift(text: str, sheets: Sheets) -> Gift | None:
    """A line such as `give Ann 2 coins` or `阿良把2個金幣給露娜`. It must say how many."""
    limits.at_most("text-length", len(text), limits.NAMES)
    known = {fold(who): set(map(fold, whats)) for who, whats in sheets.items()}
    line = _with_plain_numbers(_apart_from_comments(Typed.of(text), sheets)[0], known).rstrip(_SEPARATORS)
    if any(_changes(line, sheets)):
        return None
    for giver, to, thing in _ways_to_give(line):
        givers, receivers = _only_names(giver, known), _only_names(to, known)
        if receivers and (givers or not giver.strip()) and (counted := _counted(thing.strip(), known)):
            return Gift(givers, receivers, *counted)
    return None


def _ways_to_give(line: Typed) -> Iterator[tuple[Typed, Typed, Typed]]:
    """What could be the giver, the receiver and the thing. Longer names of receivers come first."""
    for verb in islice(_GIVES.finditer(line.shape), _MOST_VERBS):
        before, after = line[: verb.start()], line[verb.end() :]
        for mark in _BEFORE_THING.finditer(before.shape):
            yield before[: mark.start()], after, before[mark.end() :]
        for to in _TO.finditer(after.shape):
            yield before, after[to.end() :], after[: to.start()]
        for end in range(min(len(after.text), _LONGEST_NAME), 0, -1):
            if not re.fullmatch(r"[a-z]{2}|\d{2}", after.shape[end - 1 : end + 1]):
                yield before, after[:end], after[end:]


def _only_names(words: Typed, people: Collection[str]) -> str:
    """As a list, if the words hold nothing else."""
    return next((", ".join(named) for named, rest in _cuts(words.strip(), people) if not rest), "")


def _counted(thing: Typed, known: Mapping[str, set[str]]) -> tuple[str, int] | None:
    for form in _COUNTED:
        if (found := form.fullmatch(thing.shape)) and (
            what := _without_unit(thing.group(found, "what").strip(), known)
        ):
            return what, value_of(found["count"])
    count, what = count_in_name(thing.text)
    return (what, count) if count else None


def being_typed(text: str, sheets: Sheets) -> tuple[str, str, str]:
    """Of a line that is half typed: who its last part is for, the text so far, and the name just begun."""
    line = Typed.of(text)
    ends = [change.end() for change in _changes(line, sheets)]
    done = line[: ends[-1] if ends else 0]
    who = read(done.text, sheets)[-1].who if done else ""
    begun = line[len(done.text) :].lstrip(_SEPARATORS)
    for named, rest in _cuts(begun, set(map(fold, sheets))):
        who, begun = ", ".join(named), rest
    return who, line.text.removesuffix(begun.text), begun.text


def _trimmed(words: Typed) -> Typed:
    words = words.lstrip(_SEPARATORS).rstrip(" \n,;:")
    joiner = _LEADING_AND.match(words.shape)
    return words[joiner.end() :] if joiner else words


def _apart_from_comments(line: Typed, sheets: Sheets) -> tuple[Typed, list[str]]:
    comments: list[str] = []
    in_names = _places_in_names(line, sheets, _COMMENT)
    people = set(map(fold, sheets))

    def kept(comment: re.Match[str]) -> str:
        purpose = (comment["purpose"] or "").split()  # `for dinner` says nothing, but `for Ben` does.
        is_for_someone = any(name.startswith(word) for word in purpose if len(word) > 1 for name in people)
        if is_for_someone or comment.start() in in_names:
            return comment[0]
        comments.append(line[comment.start() : comment.end()].strip(" #/").text)
        return ""

    return line.rewritten(_COMMENT, kept), comments


def _name_after(words: Typed, known: Mapping[str, set[str]], has_more: bool) -> Typed:
    """What follows a change, up to the end of its part or to the next who or what."""
    end = _PART_ENDS.search(words.with_parentheses_whole().shape)
    assert end
    if end[0].strip(" ") or not has_more:
        return words[: end.start()]
    whats = set[str]().union(*known.values())
    gaps = [gap.start() for gap in re.finditer(rf"(?<=.)(?: {_AND})? |$", words.shape)]
    names_end = [gap for gap in gaps if fold(_without_unit(words[:gap], known)) in whats - {""}]
    people_start = [gap for gap in gaps if _end_of_name(_trimmed(words[gap:]), 0, known)]
    return words[: max(names_end, default=min(people_start, default=len(words.text)))]


def _without_unit(words: Typed, known: Mapping[str, set[str]]) -> str:
    """The 泡麵 of 包泡麵, but all of a 包子 that someone has."""
    is_a_name = any(fold(words.text) in whats for whats in known.values())
    return words[0 if is_a_name else _past(_LEADING_UNIT, words, 0) :].strip().text


def _places_in_names(line: Typed, sheets: Sheets, mark: re.Pattern[str]) -> set[int]:
    """Where the line has a name in which that mark could be found."""
    names = {*sheets, *(what for each in sheets.values() for what in each)}
    lookalikes = (shape for name in names if mark.search(shape := Typed.of(name).shape))
    return {
        place
        for name in lookalikes
        for found in re.finditer(re.escape(name), line.shape)
        for place in range(*found.span())
    }


def _with_plain_numbers(line: Typed, people: Collection[str]) -> Typed:
    """Wolf-1 is Wolf 1, where there is one, and +1,000 is one number."""
    numbered = tuple(name for name in people if name[-1:].isdigit())

    def plain(mark: re.Match[str]) -> str:
        return f" {mark[1]}" if fold(line.text[: mark.start()] + mark[1]).endswith(numbered) else mark[0]

    return line.rewritten(_NUMBER_MARK, plain).rewritten(_THOUSANDS, lambda comma: "")


def _changes(line: Typed, sheets: Sheets) -> Iterator[re.Match[str]]:
    """Not what only looks like one, in brackets or inside a name such as AK-47 or Mad Max."""
    whats = {what for each in sheets.values() for what in each if what}
    in_names = _places_in_names(line, sheets, _CHANGE)
    in_names.update(place for remark in _REMARK.finditer(line.shape) for place in range(*remark.span()))
    folded = tuple(map(fold, whats))
    for change in _CHANGE.finditer(line.shape):
        before, after = line[: change.start()], line.shape[change.end() :]
        is_named = change.start("worded" if change["worded"] else "signed") in in_names
        if change["worded"]:
            follows_a_name = fold(before.text).endswith(folded)
            is_change = follows_a_name or (not is_named and bool(_PART_ENDS.match(after)))
        else:
            is_hyphen = change[0].startswith("-") and before.shape[-1:].isalpha()
            is_change = not is_named and not (is_hyphen and re.match(rf" ?{SIGNED_CHANGE}", after))
        if is_change:
            yield change


def _who_and_what(
    words: Typed, earlier: str, known: Mapping[str, set[str]], sheets: Sheets
) -> tuple[str, str]:
    """A reading that finds the name on a sheet comes before any other."""

    def has(who: Collection[str], what: Typed) -> bool:
        return any(fold(what.text) in known.get(fold(name), ()) for name in who)

    cuts = list(_cuts(words, known))
    for named, rest in cuts:
        if has(named, rest):
            return ", ".join(named), rest.text
    if has(earlier.split(", "), words):
        return earlier, words.text
    for space in re.finditer(" ", words.shape):
        head, rest = words[: space.start()], words[space.end() :]
        if has(known, rest) and _is_nearly_a_name(list(head.split("[,;]"))[-1], known, sheets):
            return head.text, rest.text
    if cuts:
        named, rest = cuts[-1]
        return ", ".join(named), rest.text
    if not earlier and "" not in known and " " in words.text:  # With no character, it must start with one.
        who, _, what = words.text.partition(" ")
        return who, what
    return earlier, words.text


def _cuts(words: Typed, people: Collection[str]) -> Iterator[tuple[list[str], Typed]]:
    """After each whole name that opens the words: the names so far, and the rest."""
    named: list[str] = []
    start = 0
    while end := _end_of_name(words, start, people):
        if _ALL_OF.search(words.shape[:start]):  # "all Zombie" is the zombies, and not the party too.
            named = named[:-1]
        named = [*named, words.text[start:end]]
        yield named, words[_past(_AFTER_NAMES, words, end) :]
        start = _past(_BETWEEN_NAMES, words, end)
        if not _end_of_name(words, start, people):  # A name such as 和尚 may start with a word for "and".
            start = _past(_JOINER, words, start)


def _past(pattern: re.Pattern[str], words: Typed, start: int) -> int:
    skipped = pattern.match(words.shape, start)
    return skipped.end() if skipped else start


def _end_of_name(words: Typed, start: int, people: Collection[str]) -> int:
    """Of the longest that starts there, or else 0."""
    for end in range(min(len(words.text), start + _LONGEST_NAME), start, -1):
        name = words.text[start:end]
        if name == name.strip() and fold(name) in people and not _INSIDE_NAME.match(words.shape, end):
            return end
    return 0


def _is_nearly_a_name(typed: Typed, known: Collection[str], people: Collection[str]) -> bool:
    """Shortened or mistyped. The Red of Red Potion is neither, though Fred is here."""
    if _end_of_name(typed, 0, known):
        return False
    if holding_it := [name for name in people if fold(typed.text) in fold(name)]:
        starts_a_word = re.compile(rf"(?<![a-z]){re.escape(typed.shape)}|[{HAN}]")
        return any(starts_a_word.search(Typed.of(name).shape) for name in holding_it)
    return bool(difflib.get_close_matches(fold(typed.text), known))
