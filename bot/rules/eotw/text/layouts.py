"""Rewriting the habits of forums, note apps and spreadsheets as the plain lines that the reader knows."""

import re

from bot.reading.text import HAN, NAME_LABEL, Typed
from bot.reading.vocabulary import any_of, words
from bot.rules.eotw.sheet import STATS
from bot.rules.eotw.text.labels import STAT
from bot.rules.eotw.text.tables import without_tables

_BOILERPLATE = re.compile(
    rf"[-※◆#* ]{{0,8}}{any_of('eotw-boilerplate')}.{{0,120}}|:::(?!spoiler)[a-z]*|\[toc\]", re.I
)
_BBCODE = re.compile(r"\[/?(?:b|i|u|list|quote|center|size|color)(?:=[^\[\]]{1,20})?\]", re.I)
_LIST_MARK = re.compile(r"^ {0,8}(?:(?:[-*+] )?\[[ xX]\]|\[\*\]|[☐☑☒□]\ufe0f?|[①-⑳]|[0-9]\ufe0f?\u20e3) ?")
_ARROW = r"(?:[→⇒➡➜▶►]\ufe0f?|[-=]>|[=＝](?![=＝]))"
_LABEL_ARROW = re.compile(rf"^([^\w:：]{{0,8}}[^\W\d][^\d:：(（=＝→]{{0,30}}?) ?{_ARROW}")
_VALUE_ARROW = re.compile(rf"({STAT}) ?{_ARROW}(?= ?[0-9])", re.I)
_AND = " ?[/／,，、] ?"
_GROUPED_VALUES = re.compile(
    rf"[(（]?(?<![a-z])(?P<stats>{STAT}(?:{_AND}{STAT}){{1,5}})[)）]?\*{{0,2}}[ :：]{{1,3}}"
    rf"(?P<values>[0-9](?:{_AND}[0-9]){{1,5}})(?![0-9])",
    re.I,
)
_FRAMED = re.compile(r"^(?:> | {0,8}[═-╬├└┌┃┣┗┏][ ─-╬]*+)(.*?)[═-╬┐┘┃┓┛]?$")
_NAME_DASH = re.compile(rf"^(\W{{0,6}}(?:{NAME_LABEL})\**) [—–] ", re.I)
_YAML_LIST = re.compile(r"^([a-z]+: )\[([^\[\]]*)\]$")
_NUMERALS = {word: value for value in range(1, 6) for word in words(f"eotw-value-{value}")}
_ANY_VALUE = re.compile(
    rf"(?<![a-z])(?P<stat>{STAT})[ :：.…_]{{0,24}}"
    rf"(?:(?P<pips>[●★■◆]{{1,5}})[○☆□◇]{{0,4}}|\[(?P<boxed>[0-9])\]|(?P<value>[0-9]|{'|'.join(_NUMERALS)}))"
    rf"{any_of('eotw-points')}?(?![0-9a-z])(?:(?<![{HAN}])|(?![{HAN}])|(?={STAT}))",
    re.I,
)
_VALUE_FIRST = re.compile(rf"([0-9]) ?({STAT})(?![a-z])", re.I)


def in_plain_layout(raw: str) -> Typed:
    Typed.of(raw)  # Refuses a text that is too long, before any work on it.
    lines = [line for line in raw.splitlines() if line.strip()]
    said = [_without_markup(line) for line in lines if not _BOILERPLATE.fullmatch(line.strip())]
    first, *others = list(without_tables(said)) or [""]
    labelled = [_with_plain_labels(first) if _is_labelled(first) else first, *map(_with_plain_labels, others)]
    return Typed.of(_with_plain_values("\n".join(labelled)))


def _is_labelled(first_line: str) -> bool:
    """`Name → Dana` is, while `Dana → nurse` is all a name."""
    return bool(re.match(rf"\W*(?:{NAME_LABEL}|{any_of('eotw-name')}|{STAT})", first_line, re.I))


def _without_markup(line: str) -> str:
    line = _FRAMED.sub(r"\1", _BBCODE.sub("", line))
    return _LIST_MARK.sub("• ", _YAML_LIST.sub(r"\1\2", line))


def _with_plain_labels(line: str) -> str:
    line = _NAME_DASH.sub(r"\1: ", line)
    return _LABEL_ARROW.sub(r"\1:", _VALUE_ARROW.sub(r"\1:", line))


def _with_plain_values(sheet: str) -> str:
    """Pips and numerals count only where they make six values, as `魅力一流` may be a feature."""
    sheet = _GROUPED_VALUES.sub(_each_by_name, sheet)
    sheet = "\n".join(map(_with_stats_first, sheet.split("\n")))
    return _ANY_VALUE.sub(_as_digit, sheet) if len(_ANY_VALUE.findall(sheet)) == len(STATS) else sheet


def _as_digit(match: re.Match[str]) -> str:
    value = match["boxed"] or match["value"] or str(len(match["pips"]))
    return f"{match['stat']} {_NUMERALS.get(value.lower(), value)}"


def _with_stats_first(line: str) -> str:
    """Where values are all that it holds after any label: `3 Dex, 2 Vit`."""
    rest = _VALUE_FIRST.sub("", re.split("[:：]", line)[-1])
    is_values = len(_VALUE_FIRST.findall(line)) > 1 and not re.search(r"\w", rest)
    return _VALUE_FIRST.sub(r"\2 \1", line) if is_values else line


def _each_by_name(group: re.Match[str]) -> str:
    """`(Dex/Vit): 2/3` is `Dex 2 Vit 3`."""
    stats, values = re.split(_AND, group["stats"]), re.split(_AND, group["values"])
    if len(stats) != len(values):
        return group[0]
    return "".join(f" {stat} {value}" for stat, value in zip(stats, values, strict=True))
