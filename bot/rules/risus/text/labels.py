"""The first step in reading a sheet: its lines, each with its label, and lost line breaks put back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from bot.reading.text import HAN, Typed
from bot.reading.vocabulary import any_of

Label = Literal["name", "description", "traits", "rewards", "gear", "aside", "remark"]

_LISTS: dict[str, Label] = {
    "risus-name-label": "name",
    "risus-description-label": "description",
    "risus-traits-label": "traits",
    "risus-rewards-label": "rewards",
    "risus-gear-label": "gear",
    "risus-aside-label": "aside",
    "risus-loose-name-label": "name",
    "risus-loose-description-label": "description",
    "risus-loose-traits-label": "traits",
}
ANY_LABEL = any_of(*_LISTS)
_LOOSE = ("risus-loose-name-label", "risus-loose-description-label", "risus-loose-traits-label")
_LIST_OF = [(name, re.compile(any_of(name))) for name in _LISTS]

_DICE = r"\(?[0-9]{1,2}(?![\w.]|\) .)"
_ORNAMENT = r"[^\w\[\ue000]"
_LABEL = re.compile(
    rf"{_ORNAMENT}{{0,6}}(?:[0-9]{{1,2}}[.,)] ?)?[*_]{{0,2}}"
    rf"(?P<open>\[)?(?P<word>{ANY_LABEL})"
    r"(?P<gloss> ?\([^()]{1,20}\)| ?[0-9](?= ?: ?[^ ]))?"
    rf"(?(open)\](?:\*\*)? ?:?|(?:[*_]{{0,2}} ?(?P<colon>:)(?:\*\*|__)?(?<![^:*_])"
    rf"|\*\* "
    rf"|(?P<dash> [-=] | ?(?:→|[-=]>) ?|(?<=[{HAN}]) ?[-=]+ ?)(?![0-9 ])"
    rf"| (?=[•*] )|(?<=[{HAN}]) (?=[{HAN}])|{_ORNAMENT}{{0,6}}$))"
)
# What a forum, a notes app or a phone puts around a sheet.
_REMARK = re.compile(
    rf"{_ORNAMENT}{{0,8}}{any_of('risus-remark')}(?![a-z])(?!.*\([0-9]\)| ?\(?[0-9](?![\w/.-])).{{0,80}}"
)
_MAIN = any_of("risus-name-label", "risus-description-label", "risus-traits-label")
_OTHER = any_of(
    *(name for name, label in _LISTS.items() if label in ("rewards", "gear", "aside")),
    "risus-loose-traits-label",
)
_COUNTER = any_of("risus-counter")
_INNER_LABEL = re.compile(
    rf"(?:^|(?<=[ ,;:。]))(?:[※★☆•] ?|\*\*)?"
    rf"(?:(?P<main>{_MAIN})|{_OTHER}|(?P<counter>{_COUNTER}))(?:\*\*)? ?:"
    rf"(?(counter)(?:\*\*)? ?[0-9]+\w?|(?(main)|(?! ?{_DICE})))"
    rf"|(?<= )(?:#{{1,3}} |\*\*|\[)(?:{_MAIN}|{_OTHER})(?:\*\*|\]|(?= ))"
)


@dataclass(frozen=True)
class Line:
    whole: Typed
    value: Typed  # What follows its label.
    label: Label | None = None
    certain: bool = False  # The label is one of the usual words, with its colon.

    def unlabelled(self) -> "Line":
        return Line(self.whole, self.whole)


def labelled(line: Typed) -> Line:
    found = _LABEL.match(line.shape)
    if found is None:
        return Line(line, line, "remark" if _REMARK.fullmatch(line.shape) else None)
    listed = next(name for name, pattern in _LIST_OF if pattern.fullmatch(found["word"]))
    label, value = _LISTS[listed], line[found.end() :].strip()
    if found["colon"] and "**" not in line.shape[: found.start("colon")] and label in ("name", "description"):
        value = line[found.end("colon") :].strip()  # Any stars are the value's own.
    has_dice = re.fullmatch(r" ?\(?[0-9]+\)?", found["gloss"] or "") or re.match(_DICE, value.shape)
    if has_dice and (listed in _LOOSE or label in ("gear", "aside", "rewards")):
        return Line(line, line)  # A trait may be called Weapons.
    marked = (
        found["colon"] or found["open"] or (found["dash"] and not re.search(r"[0-9]\)?(?:,|$)", value.shape))
    )
    if value and not marked and (listed in _LOOSE or label in ("gear", "aside")):
        return Line(line, line)
    if listed in _LOOSE and label == "name" and not marked:
        return Line(line, line)  # And a character may be called Hero.
    return Line(line, value, label, certain=bool(found["colon"]) and listed not in _LOOSE)


def lines_of(typed: Typed) -> list[Line]:
    flattened = "\n" not in typed.shape
    lines = [labelled(part) for line in typed.split("\n") for part in _broken_at_labels(line, flattened)]
    certain = {line.label for line in lines if line.certain}
    return [
        line.unlabelled() if not line.certain and line.label in certain & {"name", "traits"} else line
        for line in lines
    ]


def with_value(line: Line, value: Typed) -> Line:
    """The line, cut short after the start of its value."""
    label_length = len(line.whole.text) - len(line.value.text)
    return replace(line, whole=line.whole[: label_length + len(value.text)].strip(), value=value.strip())


def _broken_at_labels(line: Typed, flattened: bool) -> Iterator[Typed]:
    """The three main labels start a line wherever they are. Others do so only where line breaks were lost."""
    starts, within = [0], labelled(line).label
    for found in _INNER_LABEL.finditer(line.shape):
        label = labelled(line[found.start() : found.end()]).label
        below_dice = label == "rewards" and re.search("[0-9]", line.shape[starts[-1] : found.start()])
        in_words = within == "description" and label != "traits" and not below_dice
        if not found["main"] and (in_words or not (flattened or within == "name")):
            continue
        if re.search(r"\w", line.shape[starts[-1] : found.start()].lstrip("0123456789")):
            starts.append(found.start())
        if found["counter"]:
            starts.append(found.end())
        within = label
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        if part := line[start:end].strip():
            yield part
