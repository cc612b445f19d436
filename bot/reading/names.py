"""Finding what a player means by a name, across scripts, widths and letter case."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from opencc import OpenCC

from bot.errors import Refusal
from bot.limits import NAMES, QUOTED, at_most, excerpt
from bot.reading.vocabulary import any_of

T = TypeVar("T")
Named = Sequence[tuple[str, T]]

_SIMPLIFIER = OpenCC("tw2s")
# Clients sometimes send an autocomplete label, such as "Swordsman (3/3)", in place of its value.
_LABEL_SUFFIX = re.compile(r"[(（][^()（）]*[)）]$")
LIST_SEPARATOR = re.compile("([,，、;；])")
# A word of its own in English. In Chinese it follows something, since a name such as 和尚 may start with one.
_AND = re.compile(
    rf"((?<![a-z])(?=[ -~]){any_of('list-and')}(?![a-z])|&|(?<=.)(?![ -~]){any_of('list-and')})",
    re.IGNORECASE,
)
# Keyboards differ in their quotes, and in the dot between the parts of a foreign name.
_PUNCTUATION = str.maketrans(
    dict.fromkeys("‘’‛ʼ′´`", "'") | dict.fromkeys("“”„″", '"') | dict.fromkeys("·‧・･•∙", ".")
)
_SPACE = re.compile(r"(\s+)")
_MOST_LISTED = 12
_NUMBER = re.compile(r"\d+")
_PLURAL_ENDINGS = (("", "s"), ("y", "ies"), ("fe", "ves"), ("x", "xes"), ("ch", "ches"), ("sh", "shes"))


@lru_cache(maxsize=8192)
def _simplified(character: str) -> str:
    # One character at a time: phrase conversion would fold a name and a part of it differently.
    return str(_SIMPLIFIER.convert(character))


def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return fold_letters(name.translate(_PUNCTUATION))


def fold_letters(name: str) -> str:
    """The same for scripts, widths and letter case alone."""
    folded = "".join(unicodedata.normalize("NFKC", name).casefold().split())
    if folded.isascii():
        return folded
    return "".join(_simplified(c) if unicodedata.category(c) == "Lo" else c for c in folded)


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with a number after each repeat, so that every one can be picked."""
    names = list(names)
    taken = set(names)
    if len(taken) == len(names):
        return names
    labels: list[str] = []
    for name in names:
        label, number = name, 1
        if name in labels:
            while label in taken:
                number += 1
                label = f"{name} #{number}"
        taken.add(label)
        labels.append(label)
    return labels


def exactly(typed: str, options: Named[T], *, labels: bool = True) -> list[tuple[str, T]]:
    """The options with that whole name: as spelled, or else after folding, or else as a label."""
    typed = typed.strip()
    for spelling in (typed, _LABEL_SUFFIX.sub("", typed).strip()) if labels else (typed,):
        folded = fold(spelling)
        found = [option for option in options if option[0] == spelling] or [
            option for option in options if fold(option[0]) == folded
        ]
        if found:
            return found
    return []


def overlapping(name: str, others: Iterable[str]) -> tuple[str, ...]:
    """Those that contain the name, or are a part of it."""
    return tuple(each for each in others if fold(name) in fold(each) or fold(each) in fold(name))


def near(typed: str, others: Iterable[str], *, loosely: bool = False) -> tuple[str, ...]:
    """Those that it may be a part or a misspelling of. Key 1 is neither, of Key 12.

    `loosely` is for what is asked about anyway: one Chinese character of two will do, as in 手槍 and 手機.
    """
    folded = fold(typed)
    numbers = _NUMBER.findall(folded)
    others = [each for each in others if not numbers or _NUMBER.findall(fold(each)) in (numbers, [])]
    by_fold = {fold(each): each for each in others}
    # Any two words share letters, but seldom Chinese characters.
    likeness = 0.7 if folded.isascii() else 0.5 if loosely else 0.6
    misspelled = (by_fold[each] for each in difflib.get_close_matches(folded, by_fold, cutoff=likeness))
    return tuple(dict.fromkeys([*overlapping(typed, others), *misspelled]))


@lru_cache(maxsize=8192)
def singular_and_plural(name: str) -> frozenset[str]:
    """The name and what its other number could be, all folded: `cans` for Can, and `can` for Cans."""
    folded = fold(name)
    swaps = (swap for pair in _PLURAL_ENDINGS for swap in (pair, pair[::-1]))
    return frozenset(
        {folded, *(folded.removesuffix(old) + new for old, new in swaps if folded.endswith(old))}
    )


def is_same_noun(one: str, other: str) -> bool:
    return fold(one) in singular_and_plural(other)


def find(typed: str, options: Named[T], *, in_list: bool = False) -> T:
    """The one option that fits. Several are a question and none is a suggestion, never a guess."""
    at_most("text-length", len(typed), NAMES)
    folded, found = fold(typed), _fitting(typed, options)
    if found and all(value == found[0][1] for _, value in found):
        return found[0][1]
    if found:
        raise Refusal("name-ambiguous", typed=excerpt(typed), options=_listed(found))
    listed = list(split_list(typed, options))
    if len(listed) > 1 and all(_fitting(name, options) for name in listed):
        raise Refusal("name-one-at-a-time", typed=excerpt(typed))
    by_fold = {fold(name): name for name, _ in options}
    close = difflib.get_close_matches(folded[:QUOTED], by_fold, n=3, cutoff=0.5)
    words = [word for word in typed.split() if not word.isdigit()]
    if in_list and len(words) > 1 and len(close) != 1 and any(_fitting(word, options) for word in words):
        raise Refusal("name-unseparated", typed=excerpt(typed), options=_listed(options))
    if close:
        raise Refusal("name-near", typed=excerpt(typed), options=tuple(by_fold[name] for name in close))
    if options:
        raise Refusal("name-unknown", typed=excerpt(typed), options=_listed(options))
    raise Refusal("name-no-options", typed=excerpt(typed))


def _fitting(typed: str, options: Named[T]) -> list[tuple[str, T]]:
    folded = fold(typed)
    return exactly(typed, options) or [option for option in options if folded and folded in fold(option[0])]


def find_several(typed: str, options: Named[T]) -> list[T]:
    """The options named in a list, each once."""
    chosen: list[T] = []
    for name in split_list(typed, options):
        if (value := find(name, options, in_list=True)) not in chosen:
            chosen.append(value)
    return chosen


def split_list(typed: str, options: Named[T]) -> Iterator[str]:
    """The names in a list. An option's name may itself hold a comma, or an "and"."""
    at_most("text-length", len(typed), NAMES)
    pieces = list(_split(typed, LIST_SEPARATOR, options, lambda text: exactly(text, options, labels=False)))
    for piece in pieces:
        if not _AND.fullmatch(f" {piece}", 1):
            for name in _split(piece, _AND, options, lambda text: _fitting(text, options)):
                yield from _split_at_spaces(name, options)
        elif len(pieces) == 1 or exactly(piece, options):  # Otherwise it stands between two mentions.
            yield piece


def _split_at_spaces(typed: str, options: Named[T]) -> list[str]:
    """Only into whole names: the 9 of a missing "Zombie 9" must not find Rat 9."""
    if _fitting(typed, options):
        return [typed]
    parts = list(_split(typed, _SPACE, options, lambda text: exactly(text, options, labels=False)))
    return parts if all(exactly(part, options, labels=False) for part in parts) else [typed]


def _split(
    typed: str, separator: re.Pattern[str], options: Named[T], is_name: Callable[[str], object]
) -> Iterator[str]:
    """Cuts at each separator that is not inside a name."""
    pieces = separator.split(typed)
    longest = max((len(separator.split(f" {name}")) for name, _ in options), default=1)
    start = 0
    while start < len(pieces):
        ends = range(min(len(pieces), start + longest), start + 1, -2)
        end = next((end for end in ends if is_name("".join(pieces[start:end]))), start + 1)
        if name := "".join(pieces[start:end]).strip():
            yield name
        start = end + 1


def _listed(options: Named[T]) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(name for name, _ in options))
    return names if len(names) <= _MOST_LISTED else (*names[:_MOST_LISTED], "…")
