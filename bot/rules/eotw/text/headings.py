"""What heads each line of a sheet. It describes a real person, so whatever may be a heading is one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.reading import layout
from bot.reading.layout import ASIDE, Layout
from bot.reading.tables import Record, heads, is_number, number_in
from bot.reading.text import HAN, NAME_LABEL, Typed
from bot.reading.vocabulary import any_of, words
from bot.rules.eotw.sheet import STATS, Category, FeatureKind, defensive, offensive
from bot.rules.eotw.text.parts import (
    CATEGORY,
    GEAR_TRAIT,
    KIND_HEADING,
    MINUS_SIGNS,
    NAMED_VALUE,
    PLUS_SIGNS,
    STAT,
    TRAUMA,
    category_in,
    is_gear_numbers,
    kind_in,
    with_stats_first,
)


@dataclass(frozen=True)
class Heading:
    topic: str  # One of `_TOPICS`.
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
_TOPICS: dict[str, str] = {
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
_KIND = rf"{KIND_HEADING}(?: ?{_FEATURES})?"
_NUMBERS = any_of("eotw-dice", "eotw-damage", "eotw-armor", "eotw-severity", "eotw-uses")
_QUALIFIER = any_of("eotw-qualifiers")


def _read_row(record: Record) -> list[str]:
    """A row is a trauma or a piece of equipment, or each cell means what its row and column say together."""
    cells = [(column, cell) for column, cell in record if cell]
    side = record[0][1]
    listed = next(
        (column for column, _ in record if heads(f"{TRAUMA}|{any_of('eotw-equipment')}", column)), None
    )
    if listed and not any(heads(STAT, column) for column, _ in record):
        return _entry(listed, cells)
    if heads(STAT, side):
        return [" ".join(cell.text for _, cell in cells)]
    if heads(f"{CATEGORY}|{_KIND}", side):
        return [_at_crossing(side, column, cell) for column, cell in cells[1:]]
    if heads(_FEATURES, record[0][0]):
        return [f"{record[0][0].text}: {side.text} ({', '.join(cell.text for _, cell in cells[1:])})"]
    if is_number(side) or any(
        heads(f"{STAT}|{CATEGORY}|{_KIND}|{NAME_LABEL}", column) for column, _ in record
    ):
        return [
            f"{column.text}: {number_in(cell) if is_number(cell) else cell.text}"
            for column, cell in cells
            if column
        ]
    return []


def _entry(listed: Typed, cells: Record) -> list[str]:
    """A trauma or a piece of equipment, then the cells that it has no place for."""
    name, traits, others = "", [], []
    for column, cell in cells:
        if column is listed:
            name = cell.text
        elif heads(_NUMBERS, column):
            traits.append(f"{column.text} {number_in(cell)}")
        elif heads(any_of("column-count"), column) and is_number(cell):
            traits += [] if number_in(cell) == "1" else [f"×{number_in(cell)}"]
        elif heads(CATEGORY, cell):
            traits.append(cell.text)
        else:
            others.append(f"{column.text or '?'}: {cell.text}")
    return [f"{listed.text}: {name} ({', '.join(traits)})" if traits else f"{listed.text}: {name}", *others]


def _at_crossing(side: Typed, column: Typed, cell: Typed) -> str:
    """A cell means what its row and its column say together."""
    if heads(_KIND, side):
        side, column = column, side
    category = category_in(side.shape)
    if category and heads(_KIND, column):
        return f"{side.text} {column.text}: {cell.text}"
    if category and cell.shape.isdigit():
        for name, stat in (("eotw-offensive", offensive), ("eotw-defensive", defensive)):
            if heads(any_of(name), column):
                return f"{side.text}: {stat(category)} {cell.text}"
    if NAMED_VALUE.match(cell.shape) or re.match(r"\+", cell.shape):
        return f"{side.text}: {cell.text}"
    return f"{column.text or '?'}: {cell.text}"


_COLUMNS = rf"{STAT}|{any_of('eotw-columns', 'loose-name-label', 'eotw-offensive', 'eotw-defensive')}"
LAYOUT = Layout(_TOPICS, _read_row, columns=_COLUMNS, numbers=_NUMBERS, qualifiers=_QUALIFIER)

_LABEL = LAYOUT.label_pattern
_BULLET = re.compile(r"[-*•] ")
_NUMBERED = re.compile(r"[#* ]{0,5}(?P<number>[0-9]{1,2})[.),](?![0-9]) ?")
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_TRAUMAS_BEFORE_CONTENT = re.compile(
    rf"(?!-\w)[^\w+(]{{0,8}}(?:[0-9][.),] ?)?(?:{_QUALIFIER} ?)?(?!{any_of('eotw-trauma')} ?[a-z]{{2}})"
    rf"(?={CATEGORY}?{_OF}{TRAUMA}){_LABEL}(?!\w)[*\] -]*"
)
_SPEAKS_OF_TRAUMAS = re.compile(
    rf"[\w ']{{0,30}}{any_of('eotw-traumas')}|{any_of('eotw-qualifiers')} ?{any_of('eotw-traumas')}.*"
)
_OTHER_THINGS = re.compile(rf"\W*(?:[a-z']+ ){{1,3}}{any_of('eotw-equipment')}\W*:")  # Therapy stuff:
_QUALIFIED_TRAUMA = re.compile(rf"{any_of('eotw-qualifiers')} ?{TRAUMA}")
_EMOJI_FIRST = re.compile(
    rf"(?![{PLUS_SIGNS}{MINUS_SIGNS}])[\u2190-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]+ ?(?=\w)"
)
_TRAUMAS_IN_A_SPOILER = re.compile(rf"\|\|(?={CATEGORY}?{_OF}{TRAUMA} ?:)[^|]+\|\|")

# Where labels, headings and bullets start within a line. Nothing does between parentheses.
_IN_PARENTHESES = r"\([^()]{0,240}\)"
_MID_LINE_LABEL = re.compile(
    rf"{_IN_PARENTHESES}|(?<=[ ,;:。])(?:(?<= )(?:[-•*>]|#{{1,3}}) )?(?:\*\*)?{_LABEL}(?:\*\*)? ?:"
)
_MID_LINE_HEADING = re.compile(
    rf"{_IN_PARENTHESES}|(?<= )(?P<mark>#{{1,3}} |\*\*|\[|[0-9]\. ?|[一二三四五六七八九], ?)?"
    rf"(?:{any_of('eotw-qualifiers')} ?)?"
    rf"{_LABEL}(?:\*\*|\])?(?= |$)"
)
_MID_LINE_UNKNOWN = re.compile(
    rf"{_IN_PARENTHESES}|(?<=[ ,;。])(?P<label>(?:\*\*)?[^\W\d][\w'/]{{0,24}}(?:{ASIDE})?(?:\*\*)? ?:(?!//)"
    rf"|#{{1,3}} (?=\w))"
)
_MID_LINE_BRACKETED = re.compile(rf"(?<= )\[(?:[{HAN}]{{2,6}}|{_LABEL})\]")
_WORDS_BEFORE = re.compile(r"(?<=\S )[A-Z][a-z']*(?: [a-z']+){0,2} $")
_MID_LINE_BULLET = re.compile(rf"{_IN_PARENTHESES}|(?<= )(?P<label>[-*•] )")

_AND = " ?[/／,，、] ?"
_GROUPED_VALUES = re.compile(
    rf"[(（]?(?<![a-z])(?P<stats>{STAT}(?:{_AND}{STAT}){{1,5}})[)）]?\*{{0,2}}[ :：]{{1,3}}"
    rf"(?P<values>[0-9](?:{_AND}[0-9]){{1,5}})(?![0-9])",
    re.I,
)
_NUMERALS = {word: value for value in range(1, 6) for word in words(f"eotw-value-{value}")}
_ANY_VALUE = re.compile(
    rf"(?<![a-z])(?P<stat>{STAT})[ :：.…_]{{0,24}}"
    rf"(?:\[(?P<boxed>[0-9])\]|(?P<value>[0-9]|{'|'.join(_NUMERALS)}))"
    rf"{any_of('eotw-points')}?(?![0-9a-z])(?:(?<![{HAN}])|(?![{HAN}])|(?={STAT}))",
    re.I,
)


def read_lines(raw: str) -> list[Line]:
    laid_out = laid_out_lines(raw)
    if layout.is_flattened(raw):
        found = [
            line for at, whole in enumerate(laid_out) for line in _restored_lines(whole, is_first=at == 0)
        ]
    else:
        found = list(_each_line(laid_out))
    lines = [replace(line, body=without_marks(line.body, _BOLD).strip()) for line in found]
    return list(_with_implied_headings(_with_emoji_read(lines)))


def laid_out_lines(raw: str) -> list[Typed]:
    """With values as `Dex 3`. An empty line stands for a remark or a break, which ends the part above."""
    Typed.of(raw)  # Refuses a text that is too long, before any work on it.
    lines = [line.whole[:0] if line.mark in ("remark", "break") else line.whole for line in LAYOUT.lines(raw)]
    lines = [
        without_marks(line[2:] if line.shape.startswith("> ") else line, _TRAUMAS_IN_A_SPOILER)
        for line in lines
    ]
    lines = [with_stats_first(line.rewritten(_GROUPED_VALUES, _each_by_name)) for line in lines]
    # Numerals count only where they make six values, as `魅力一流` may be a feature.
    if sum(len(_ANY_VALUE.findall(line.shape)) for line in lines) == len(STATS):
        return [line.rewritten(_ANY_VALUE, _as_digit) for line in lines]
    return lines


def _as_digit(match: re.Match[str]) -> str:
    value = match["boxed"] or match["value"]
    return f"{match['stat']} {_NUMERALS.get(value, value)}"


def _each_by_name(group: re.Match[str]) -> str:
    """`(Dex/Vit): 2/3` is `Dex 2 Vit 3`."""
    stats, values = re.split(_AND, group["stats"]), re.split(_AND, group["values"])
    if len(stats) != len(values):
        return group[0]
    return "".join(f" {stat} {value}" for stat, value in zip(stats, values, strict=True))


def _classified(typed: Typed) -> Line:
    if is_gear_numbers(typed.strip("-*• ")):  # Such as `Armor: 1`, under a piece of equipment.
        return Line(None, typed)
    line = LAYOUT.labelled(typed)
    if line.mark in ("space", "dash") or not line.topic:
        heads_content = re.match(rf"[+{PLUS_SIGNS}]|{NAMED_VALUE.pattern}", line.value.shape)
        if traumas := _TRAUMAS_BEFORE_CONTENT.match(typed.shape):
            line = LAYOUT.line_of(typed, traumas, "space")
        elif line.mark == "space" and not (heads_content or re.search(f"[{HAN}]$", line.label.shape)):
            line = layout.unknown(typed)
    if line.topic:
        return Line(_heading(line), line.value)
    plain = without_marks(typed, _BOLD)
    if line.mark == "heading" or (line.mark == "colon" and not _is_content(plain, plain.shape.find(":") + 1)):
        return Line(Heading("unknown", line.label.text, may_be_content=line.mark == "heading"), line.value)
    return Line(None, plain)


def _heading(line: layout.Line) -> Heading:
    label = line.label.shape if line.topic in ("features", "traumas") else ""
    numbered = _NUMBERED.match(line.whole.shape)
    number = int(numbered["number"]) if numbered else None
    return Heading(
        line.topic, line.label.text, category_in(label), kind_in(label), number, line.whole == line.label
    )


def _unknown(text: str, *, may_be_content: bool = True) -> Line:
    return Line(Heading("unknown", text, may_be_content=may_be_content), Typed("", ""))


def _is_content(line: Typed, colon: int) -> bool:
    """Whether its colon belongs to a value, a feature or a piece of equipment: `Bat: damage 2`."""
    return colon > 0 and bool(
        re.match(r"\+|-\w", line.shape)
        or any(match.start() < colon < match.end() for match in NAMED_VALUE.finditer(line.shape))
        or any(match.start() <= colon + 1 for match in GEAR_TRAIT.finditer(line.shape))
    )


def without_marks(line: Typed, marked: re.Pattern[str]) -> Typed:
    """Without the two marks at each end of every match."""
    dropped = {at for match in marked.finditer(line.shape) for at in (match.start(), match.end() - 2)}
    for at in sorted(dropped, reverse=True):
        line = line.without(at, at + 2)
    return line


def _label_starts(line: Typed) -> list[int]:
    """Where known labels start in mid-line. After `Unplaced:`, only another of those is one."""
    first = LAYOUT.labelled(line)
    starts, unplaced = [], first.topic == "unplaced"
    after_label = len(line.shape) - len(first.value.shape) if first.topic and first.mark == "colon" else 0
    for match in _MID_LINE_LABEL.finditer(line.shape, after_label):
        if match["label"] and not GEAR_TRAIT.match(line.shape, match.start("label")):
            if match["unplaced"] or not unplaced:
                starts.append(match.start())
            unplaced = unplaced or bool(match["unplaced"])
    return starts


def _each_line(lines: list[Typed]) -> Iterator[Line]:
    in_list = False  # Under a heading that has a line to itself, and no bullet.
    under_category = False  # Just below a category with nothing after it.
    for whole in lines:
        if not whole:
            yield _unknown("", may_be_content=False)
        starts = _label_starts(whole)
        if _OTHER_THINGS.match(whole.shape) and not LAYOUT.labelled(whole).topic:
            starts = starts[1:]
        for piece in whole.cut(starts):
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


def _is_list_entry(typed: Typed) -> bool:
    """`- Phone: cracked` and `- Old wounds` are, while `- Positive: Climber` and `- Traumas` head others."""
    line = LAYOUT.labelled(typed)
    if line.mark == "heading" and line.topic == "traumas":
        return bool(_QUALIFIED_TRAUMA.search(typed.shape))
    return not (line.topic and line.mark == "colon") and (line.topic, line.mark) != ("features", "heading")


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
                line = _unknown(words.text)
            else:
                line = Line(None, words.with_prefix("• "))
        read.append(line)
    return read


def _with_implied_headings(lines: list[Line]) -> Iterator[Line]:
    """A plain line is a heading if it has the next one's number, parts two lists, or speaks of traumas."""
    bulleted = [False, *(not line.heading and bool(_BULLET.match(line.body.shape)) for line in lines), False]
    topic, next_number = "", None
    for line, above, own, below in zip(lines, bulleted, bulleted[1:], bulleted[2:], strict=False):
        body, numbered = line.body, _NUMBERED.match(line.body.shape)
        if line.heading:
            next_number = line.heading.number and line.heading.number + 1
        elif numbered and int(numbered["number"]) == next_number:
            line, next_number = _unknown(body.text[numbered.end() :]), next_number + 1
        elif numbered:
            next_number = None  # The entries are numbered.
        elif above and below and not own and not re.search("[0-9+]|^-", body.shape):
            line = _unknown(body.text, may_be_content=False)
        elif topic == "equipment" and _SPEAKS_OF_TRAUMAS.fullmatch(body.shape):
            line = _unknown(body.text)
        topic = line.heading.topic if line.heading else topic
        yield line


def _restored_lines(sheet: Typed, *, is_first: bool) -> Iterator[Line]:
    """Those of a sheet whose line breaks became spaces, as they do in a command's option."""
    if not sheet:
        yield _unknown("", may_be_content=False)
    bracketed = [match.start() for match in _MID_LINE_BRACKETED.finditer(sheet.shape)]
    pieces = sheet.cut(_label_starts(sheet) + bracketed)
    if len(pieces) > 2 and all(piece.shape.endswith((".", "。")) for piece in pieces[:-1]):
        pieces = [piece.rstrip(".。") for piece in pieces]  # Each part is written as a sentence.
    labelled = [
        _classified(piece)
        if _starts_with_label(piece) or not (at or is_first)
        else Line(None, piece.strip("# "))
        for at, piece in enumerate(pieces)
    ]
    topics = {line.heading.topic for line in labelled if line.heading}
    for line in labelled:
        if line.heading and line.heading.topic == "unplaced":
            yield line
            continue
        for section in _cut_at_headings(line, topics):
            for each in _cut_at_unknown_labels(section):
                yield from _cut_at_bullets(each)


def _starts_with_label(piece: Typed) -> bool:
    line = LAYOUT.labelled(piece)
    is_name = line.mark == "colon" and line.label.shape in words("loose-name-label")
    return is_name or piece.shape.startswith("[") or (bool(line.topic) and line.mark in ("colon", "dash"))


def _cut_at_headings(line: Line, labelled: set[str]) -> Iterator[Line]:
    body, heading, start = line.body, line.heading, 0
    spaced = body.with_prefix(" ")
    for match in _MID_LINE_HEADING.finditer(spaced.shape):
        if match["label"] and _is_heading(spaced, match, heading, labelled):
            if heading or spaced[start : match.start()].strip():
                yield Line(heading, spaced[start : match.start()].strip())
            heading, start = _heading(LAYOUT.line_of(spaced[: match.end()], match, "heading")), match.end()
            labelled |= {heading.topic}
    yield Line(heading, spaced[start:].strip())


def _is_heading(text: Typed, match: re.Match[str], above: Heading | None, labelled: set[str]) -> bool:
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
    first, *others = line.body.cut(starts) or [line.body]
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
    first, *others = line.body.cut(starts)
    yield replace(line, body=first)
    yield from (Line(None, piece) for piece in others)
