"""What each line of a pasted sheet is: a heading that we know, one that we do not, or a plain line."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from bot.rules.eotw.labels import (
    CATEGORY,
    KIND_HEADING,
    MINUS_SIGNS,
    NAMED_VALUE,
    PLUS_SIGNS,
    TRAUMA,
    category_in,
    kind_in,
)
from bot.rules.eotw.layouts import in_plain_layout
from bot.rules.eotw.parts import GEAR_TRAIT, is_gear_numbers
from bot.rules.eotw.sheet import Category, FeatureKind
from bot.rules.text import HAN, NAME_LABEL, Typed
from bot.vocabulary import any_of

Topic = Literal["name", "values", "features", "equipment", "traumas", "unplaced", "unknown"]


@dataclass(frozen=True)
class Heading:
    topic: Topic
    text: str = ""
    category: Category | None = None
    kind: FeatureKind | None = None
    number: int | None = None
    may_be_content: bool = False  # Only its looks make it a heading: `**Phone**`.


@dataclass(frozen=True)
class Line:
    heading: Heading | None
    body: Typed


_OF = rf" ?{any_of('eotw-of')}? ?"
_FEATURES = any_of("eotw-features")
_TOPICS: dict[Topic, str] = {
    "name": NAME_LABEL,
    "traumas": rf"(?:{CATEGORY}{_OF}(?!{TRAUMA} ?: ?{CATEGORY} ?:))?{TRAUMA}",
    "features": (
        rf"{KIND_HEADING}{_OF}{CATEGORY} ?{_FEATURES}|(?:{CATEGORY}{_OF})?{KIND_HEADING}(?: ?{_FEATURES})?"
        rf"|{CATEGORY}(?:{_OF}(?:{_FEATURES}|{any_of('eotw-values')}))?|{_FEATURES}"
    ),
    "values": any_of("eotw-values"),
    "equipment": any_of("eotw-equipment", "eotw-armor"),
    "unplaced": any_of("eotw-unplaced"),
    "unknown": any_of("eotw-other-headings"),
}
_ASIDE = r" ?\([^()\n0-9]{0,20}\)"  # "(private)", or the label in another language.
_LABEL = "(?P<label>(?:" + "|".join(f"(?P<{t}>{words})" for t, words in _TOPICS.items()) + f")(?:{_ASIDE})?)"
_NUMBER = r"(?:[0-9]{1,2}[.),]|[一二三四五六七八九][.,]) ?"
_ORNAMENT = r"[^\w\s+(\ue000]"
_OPENING = rf"(?:{_ORNAMENT}| |_){{0,8}}(?:{_NUMBER})?[*\[]{{0,2}}(?:{any_of('eotw-qualifiers')} ?)?"
_CLOSING = r"[*_\]>=~•★☆◇ -]{0,8}"

_END_OF_BOLD = r"\*\*(?![^*\s][^*]*+(?<! )\*\*)"  # Not the start of a bold entry.
_LABELLED = re.compile(rf"{_OPENING}{_LABEL}[*_\]]{{0,2}} ?:(?:{_END_OF_BOLD})?")
_ALONE = re.compile(rf"(?!-\w){_OPENING}{_LABEL}{_CLOSING}$")
_SET_APART = re.compile(rf"(?:\[|\*\*){_LABEL}(?:\]|\*\*)")
_BEFORE_CONTENT = re.compile(
    rf"(?!-\w){_OPENING}{_LABEL}(?: -)?(?:(?<=[{HAN}]) | (?=[+{PLUS_SIGNS}]|{NAMED_VALUE.pattern})|(?<= -) )"
)
_TRAUMAS_BEFORE_CONTENT = re.compile(
    rf"(?!-\w){_OPENING}(?!{any_of('eotw-trauma')} ?[a-z]{{2}})"
    rf"(?={CATEGORY}?{_OF}{TRAUMA}){_LABEL}(?!\w)[*\] -]*"
)
_UNKNOWN_LABEL = re.compile(r"(?P<label>(?:[^:,;()]|\([^()]{0,20}\)){1,40}):(?!//|(?<=[0-9]:)[0-9])")
# A sentence that leads up to a colon is a label too, though it has commas.
_LEAD_IN = re.compile(r"[^:]{1,200}:$|[^:,()]{30,120}[^:()]{0,80}:(?= )")
_SPEAKS_OF_TRAUMAS = re.compile(
    rf"[\w ']{{0,30}}{any_of('eotw-traumas')}|{any_of('eotw-qualifiers')} ?{any_of('eotw-traumas')}.*"
)
_QUALIFIED_TRAUMA = re.compile(rf"{any_of('eotw-qualifiers')} ?{TRAUMA}")
_UNKNOWN_HEADING = re.compile(r"#{1,6} .+|\*\*[^*]+\*\*|__.+__|\[[^\[\]]+\]|<[^<>]+>|[=~-]{2,}.*[=~-]{2,}")
_BRACKETED = re.compile(r"\[([^\[\]0-9]{2,20})\]:? ?")
_EMOJI_FIRST = re.compile(
    rf"(?![{PLUS_SIGNS}{MINUS_SIGNS}])[\u2190-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]+ ?(?=\w)"
)
_BULLET = re.compile(r"[-*•] ")
_NUMBERED = re.compile(r"[#* ]{0,5}(?P<number>[0-9]{1,2})[.),](?![0-9]) ?")
_RULE = re.compile(r"[-=_*~─━|: ]+")
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_TRAUMAS_IN_A_SPOILER = re.compile(rf"\|\|(?={CATEGORY}?{_OF}{TRAUMA} ?:)[^|]+\|\|")

_INSIDE = r"\([^()]{0,240}\)"
_MID_LINE_LABEL = re.compile(
    rf"{_INSIDE}|(?<=[ ,;:。])(?:(?<= )(?:[-•*>]|#{{1,3}}) )?(?:\*\*)?{_LABEL}(?:\*\*)? ?:"
)
_MID_LINE_HEADING = re.compile(
    rf"{_INSIDE}|(?<= )(?P<mark>#{{1,3}} |\*\*|\[|[0-9]\. ?|[一二三四五六七八九], ?)?"
    rf"(?:{any_of('eotw-qualifiers')} ?)?"
    rf"{_LABEL}(?:\*\*|\])?(?= |$)"
)
_MID_LINE_UNKNOWN = re.compile(
    rf"{_INSIDE}|(?<=[ ,;。])(?P<label>(?:\*\*)?[^\W\d][\w'/]{{0,24}}(?:{_ASIDE})?(?:\*\*)? ?:(?!//)"
    rf"|#{{1,3}} (?=\w))"
)
_MID_LINE_BRACKETED = re.compile(rf"(?<= )\[(?:[{HAN}]{{2,6}}|{_LABEL})\]")
_WORDS_BEFORE = re.compile(r"(?<=\S )[A-Z][a-z']*(?: [a-z']+){0,2} $")
_MID_LINE_BULLET = re.compile(rf"{_INSIDE}|(?<= )(?P<label>[-*•] )")


def read_lines(raw: str) -> list[Line]:
    typed = without_marks(in_plain_layout(raw), _TRAUMAS_IN_A_SPOILER)
    classified = _with_breaks(typed) if "\n" in typed.shape else _restored(typed)
    lines = [replace(line, body=_without_bold(line.body).strip()) for line in classified]
    return list(
        _with_trauma_headings(_with_numbered_headings(_with_implied_headings(_with_emoji_read(lines))))
    )


def _with_breaks(sheet: Typed) -> Iterator[Line]:
    in_list = False  # Under a heading that has a line to itself, and no bullet.
    under_category = False  # Just below a category with nothing after it.
    for whole in sheet.split("\n"):
        if whole.text in ("--", ":::spoiler"):  # A signature follows, or something hidden.
            yield Line(Heading("unknown"), whole[:0])
            continue
        if _RULE.fullmatch(whole.shape):
            continue
        for piece in _cut(whole, _label_starts(whole)):
            line, bulleted = _classified(piece), bool(_BULLET.match(piece.shape))
            if (in_list and bulleted and _is_list_entry(piece)) or (
                under_category and _QUALIFIED_TRAUMA.fullmatch(piece.shape)
            ):
                line = Line(None, piece)
            elif line.heading and not bulleted:
                in_list = not line.body and line.heading.topic in ("equipment", "features")
            elif line.heading:
                in_list = False
            under_category = bool(line.heading and line.heading.category and not line.body)
            yield line


def _is_list_entry(line: Typed) -> bool:
    """`- Phone: cracked` and `- Old wounds` are, while `- Positive: Climber` and `- Traumas` head others."""
    alone = _ALONE.match(line.shape)
    heads_traumas = alone and alone["traumas"] and not re.search("[a-z]", line.shape[: alone.start("label")])
    return not (_LABELLED.match(line.shape) or heads_traumas or (alone and alone["features"]))


def _classified(line: Typed) -> Line:
    if _holds_only_numbers(line):
        return Line(None, line)
    for pattern in (_LABELLED, _ALONE, _SET_APART, _TRAUMAS_BEFORE_CONTENT, _BEFORE_CONTENT):
        if match := pattern.match(line.shape):
            return _headed(line, match)
    if _UNKNOWN_HEADING.fullmatch(line.shape):
        return Line(Heading("unknown", line.strip("#*_[]<>=~-: ").text, may_be_content=True), line[:0])
    if bracketed := _BRACKETED.match(line.shape):
        return Line(Heading("unknown", line.group(bracketed, 1).text), line[bracketed.end() :])
    line = _without_bold(line)
    label = _UNKNOWN_LABEL.match(line.shape) or _LEAD_IN.match(line.shape)
    if label and not _is_content(line, label.end()):
        heading = Heading("unknown", line[: label.end()].strip("#*_[]•>-: ").text)
        return Line(heading, line[label.end() :].strip())
    return Line(None, line)


def _headed(line: Typed, match: re.Match[str]) -> Line:
    topic = next(topic for topic in _TOPICS if match[topic])
    label = match["label"] if topic in ("features", "traumas") else ""
    numbered = _NUMBERED.match(match[0])
    text, number = line.group(match, "label").text, int(numbered["number"]) if numbered else None
    heading = Heading(topic, text, category_in(label), kind_in(label), number, match[0] == match["label"])
    return Line(heading, line[match.end() :].strip())


def _holds_only_numbers(line: Typed) -> bool:
    """Such as `Armor: 1`, under a piece of equipment."""
    return is_gear_numbers(line.strip("-*• "))


def _is_content(line: Typed, colon: int) -> bool:
    """Whether its colon belongs to a value, a feature or a piece of equipment: `Bat: damage 2`."""
    return bool(
        re.match(r"\+|-\w", line.shape)
        or any(match.start() < colon < match.end() for match in NAMED_VALUE.finditer(line.shape))
        or any(match.start() <= colon + 1 for match in GEAR_TRAIT.finditer(line.shape))
    )


def _without_bold(line: Typed) -> Typed:
    return without_marks(line, _BOLD)


def without_marks(line: Typed, marked: re.Pattern[str]) -> Typed:
    """Without the two marks at each end of every match."""
    dropped = {at for match in marked.finditer(line.shape) for at in (match.start(), match.end() - 2)}
    for at in sorted(dropped, reverse=True):
        line = line.without(at, at + 2)
    return line


def _with_emoji_read(lines: list[Line]) -> list[Line]:
    """An emoji is a bullet in a list of such lines. Beside entries that have none, it marks a heading."""
    emoji = [None if line.heading else _EMOJI_FIRST.match(line.body.shape) for line in lines]
    read = lines[:1]
    for at, line in enumerate(lines[1:], 1):
        if mark := emoji[at]:
            words = line.body[mark.end() :]
            after_entry = lines[at - 1].body and not emoji[at - 1]
            before_entry = at + 1 < len(lines) and not (lines[at + 1].heading or emoji[at + 1])
            if (after_entry or before_entry) and not NAMED_VALUE.match(words.shape):
                line = Line(Heading("unknown", words.text, may_be_content=True), words[:0])
            else:
                line = Line(None, words.with_prefix("• "))
        read.append(line)
    return read


def _with_implied_headings(lines: list[Line]) -> Iterator[Line]:
    """A line with no bullet, in the midst of lines with one, heads a new list."""
    bulleted = [False, *(not line.heading and bool(_BULLET.match(line.body.shape)) for line in lines), False]
    for line, above, own, below in zip(lines, bulleted, bulleted[1:], bulleted[2:], strict=False):
        if above and below and not own and not line.heading and not re.search("[0-9+]|^-", line.body.shape):
            yield Line(Heading("unknown", line.body.text), line.body[:0])
        else:
            yield line


def _with_numbered_headings(lines: Iterable[Line]) -> Iterator[Line]:
    """Below the heading numbered 3, a line numbered 4 is a heading too, unless the entries are numbered."""
    next_number = None
    for line in lines:
        numbered = _NUMBERED.match(line.body.shape)
        if line.heading:
            next_number = line.heading.number and line.heading.number + 1
        elif numbered and int(numbered["number"]) == next_number:
            next_number += 1
            yield Line(
                Heading("unknown", line.body.text[numbered.end() :], may_be_content=True), line.body[:0]
            )
            continue
        elif numbered:
            next_number = None
        yield line


def _with_trauma_headings(lines: Iterable[Line]) -> Iterator[Line]:
    """Among equipment, `Previous injuries` is no piece of it."""
    topic = None
    for line in lines:
        if line.heading:
            topic = line.heading.topic
        elif topic == "equipment" and _SPEAKS_OF_TRAUMAS.fullmatch(line.body.shape):
            topic = "unknown"
            yield Line(Heading(topic, line.body.text, may_be_content=True), line.body[:0])
            continue
        yield line


def _cut(line: Typed, starts: list[int]) -> list[Typed]:
    edges = [0, *sorted(set(starts)), len(line.shape)]
    pieces = (line[start:end].strip() for start, end in pairwise(edges))
    return [piece for piece in pieces if piece]


def _label_starts(line: Typed) -> list[int]:
    """Where known labels start in mid-line. After `Unplaced:`, only another of those is one."""
    first = _LABELLED.match(line.shape)
    starts, unplaced = [], bool(first and first["unplaced"])
    for match in _MID_LINE_LABEL.finditer(line.shape, first.end() if first else 0):
        if match["label"] and not GEAR_TRAIT.match(line.shape, match.start("label")):
            if match["unplaced"] or not unplaced:
                starts.append(match.start())
            unplaced = unplaced or bool(match["unplaced"])
    return starts


def _restored(sheet: Typed) -> Iterator[Line]:
    """The lines of a sheet whose line breaks became spaces."""
    bracketed = [match.start() for match in _MID_LINE_BRACKETED.finditer(sheet.shape)]
    labelled = [
        _classified(piece)
        if _LABELLED.match(piece.shape) or _BRACKETED.match(piece.shape)
        else Line(None, piece.strip("# "))
        for piece in _cut(sheet, _label_starts(sheet) + bracketed)
    ]
    topics = {line.heading.topic for line in labelled if line.heading}
    for line in labelled:
        if line.heading and line.heading.topic == "unplaced":
            yield line
            continue
        for section in _cut_at_headings(line, topics):
            for each in _cut_at_unknown_labels(section):
                yield from _cut_at_bullets(each)


def _cut_at_headings(line: Line, labelled: set[Topic]) -> Iterator[Line]:
    body, heading, start = line.body, line.heading, 0
    spaced = body.with_prefix(" ")
    for match in _MID_LINE_HEADING.finditer(spaced.shape):
        if match["label"] and _is_heading(spaced, match, heading, labelled):
            if heading or spaced[start : match.start()].strip():
                yield Line(heading, spaced[start : match.start()].strip())
            heading, start = _headed(spaced[: match.end()], match).heading, match.end()
            labelled |= {heading.topic} if heading else set()
    yield Line(heading, spaced[start:].strip())


def _is_heading(text: Typed, match: re.Match[str], above: Heading | None, labelled: set[Topic]) -> bool:
    """With no colon, a label could be a word of someone's name for a thing."""
    before, after = text.shape[: match.start()].rstrip(), text.shape[match.end() :].lstrip()
    if GEAR_TRAIT.match(text.shape, match.start("label")) or match["name"]:
        return False
    if match["mark"]:
        return True
    if not before or before[-1] in "+-,;" or after.startswith("("):
        return False
    lower_case = text.text[match.start("label")].islower()
    if match["traumas"]:
        under_category = above is not None and above.topic in ("features", "traumas")
        # "-Old wounds" is a feature, and "Mental: old wounds from school" is a trauma already.
        in_a_name = lower_case and under_category and (after[:1] in "+-" or before.lstrip()[0] not in "+-")
        return not in_a_name and bool(_TRAUMAS_BEFORE_CONTENT.match(text.shape, match.start()))
    if lower_case or not after:
        return False
    if match["features"]:
        return bool(before[-1].isdigit() or after.startswith("+") or NAMED_VALUE.match(after))
    return bool(match["unknown"]) or ("equipment" if match["equipment"] else "values") not in labelled


def _cut_at_unknown_labels(line: Line) -> Iterator[Line]:
    starts = [
        _start_of_label(line.body, match.start())
        for match in _MID_LINE_UNKNOWN.finditer(line.body.shape)
        if match["label"] and not _is_content(line.body[match.start() : match.end() + 20], len(match[0]))
    ]
    if line.heading and line.heading.topic in ("equipment", "features"):  # No line ends in a comma.
        starts = [start for start in starts if not line.body.shape[:start].rstrip().endswith(",")]
    first, *others = _cut(line.body, starts) or [line.body]
    yield replace(line, body=first)
    for piece in others:
        yield _classified(piece)


def _start_of_label(text: Typed, last_word: int) -> int:
    """A label of several words starts at its capital: `Phone Mental issues:`."""
    earlier = _WORDS_BEFORE.search(text.text, max(0, last_word - 40), last_word)
    return earlier.start() if earlier and text.text[last_word].islower() else last_word


def _cut_at_bullets(line: Line) -> Iterator[Line]:
    if not _BULLET.match(line.body.shape):
        yield line
        return
    starts = [match.start() for match in _MID_LINE_BULLET.finditer(line.body.shape) if match["label"]]
    first, *others = _cut(line.body, starts)
    yield replace(line, body=first)
    yield from (Line(None, piece) for piece in others)
