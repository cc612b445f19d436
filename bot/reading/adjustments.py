"""A line of changes, such as `Ann Sword -1, Cook max`: who, and then what changes."""

import difflib
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from bot import limits
from bot.errors import Refusal
from bot.reading.names import fold
from bot.reading.numerals import SIGNED_CHANGE, WORDED_CHANGE, Change, read_change
from bot.reading.text import HAN, Typed
from bot.reading.vocabulary import any_of

# The names on the sheets of each one who can be named. The caller's own are under "".
Sheets = Mapping[str, Collection[str]]
Meaning = Literal["any", "value", "thing", "new-thing", "new-trait"]  # What a part's name stands for.

_PREFIX = re.compile(r"[.。．｡][sSｓＳ][tTｔＴ](?![a-zA-Z])")
_SEPARATORS = " \n,;:.。!"
_LASTING = rf"(?<![a-z]){any_of('adjust-lasting')} ?"
_UNIT = rf" ?{any_of('adjust-units')}(?!\w)"
_CHANGE = re.compile(
    rf"(?P<lasting>{_LASTING})?(?P<signed>{SIGNED_CHANGE})(?:{_UNIT})?|(?P<worded>{WORDED_CHANGE})"
)
_PART_ENDS = re.compile(r" ?(?:[\n,;.。!]|$)")
_AND = rf"(?:(?<![a-z])(?=[ -~]){any_of('list-and')}(?![a-z])|(?![ -~]){any_of('list-and')})"
_BETWEEN_NAMES = re.compile("[ ,;]*")
_JOINER = re.compile(rf"{_AND} ?")
_ALL_OF = re.compile(rf"(?:^|[ ,;]){any_of('everyone')} ?$")
_AFTER_NAMES = re.compile(rf"(?:{any_of('adjust-possessive')})?[ ,;:]*")
_LEADING_AND = re.compile(rf"{_AND} ")
_INSIDE_NAME = re.compile(r"(?<=[a-z])[a-z]|(?<=\d)\d| ?#?\d+\b")  # Zombie 9 is not the group of zombies.
_NUMBER_MARK = re.compile(r"(?<=\w)[-_](\d+)")
_LONGEST_NAME = limits.NAME + 10


@dataclass(frozen=True)
class Part:
    who: str  # A list. It is empty for the caller's character.
    what: str  # A list too.
    change: Change
    text: str  # As it was typed.
    lasting: bool = False  # It changes a trait's full dice.
    armored: bool = False  # Armor counts against the stress that it adds.
    meaning: Meaning = "any"


def after_prefix(text: str) -> str | None:
    """What follows `.st`, if the text starts so."""
    prefix = _PREFIX.match(text)
    return text[prefix.end() :].strip() if prefix else None


def read(text: str, sheets: Sheets) -> list[Part]:
    """A part that names nobody is for those of the part before it."""
    limits.at_most("text-length", len(text), limits.NAMES)
    known = {fold(who): set(map(fold, whats)) for who, whats in sheets.items()}
    line = _with_plain_numbers(Typed.of(text), known)
    parts: list[Part] = []
    who, start = "", 0
    for change in _changes(line, sheets):
        words = _trimmed(line[start : change.start()])
        who, what = _who_and_what(words, who, known, sheets)
        typed = _trimmed(line[start : change.end()]).text
        amount = read_change(change["signed"] or change["worded"])
        parts.append(Part(who, what, amount, typed, lasting=bool(change["lasting"])))
        limits.at_most("changes", len(parts), limits.LIST)
        start = change.end()
    if rest := _trimmed(line[start:]):
        raise Refusal("adjust-no-change", text=limits.excerpt(rest.text))
    if not parts:
        raise Refusal("adjust-usage")
    return parts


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


def _with_plain_numbers(line: Typed, people: Collection[str]) -> Typed:
    """Wolf-1 is Wolf 1, where there is one."""
    numbered = tuple(name for name in people if name[-1:].isdigit())

    def plain(mark: re.Match[str]) -> str:
        return f" {mark[1]}" if fold(line.text[: mark.start()] + mark[1]).endswith(numbered) else mark[0]

    return line.rewritten(_NUMBER_MARK, plain)


def _changes(line: Typed, sheets: Sheets) -> Iterator[re.Match[str]]:
    """Not what only looks like one, inside a name such as AK-47 or Mad Max."""
    whats = {what for each in sheets.values() for what in each if what}
    lookalikes = (shape for name in {*sheets, *whats} if _CHANGE.search(shape := Typed.of(name).shape))
    in_names = {
        place
        for name in lookalikes
        for found in re.finditer(re.escape(name), line.shape)
        for place in range(*found.span())
    }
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
