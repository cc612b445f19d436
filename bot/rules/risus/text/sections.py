"""Which part of the sheet each line is in, and so whether it may hold traits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise, takewhile
from typing import Literal

from bot import limits
from bot.errors import Refusal
from bot.limits import excerpt
from bot.reading.layout import Layout, Line
from bot.reading.tables import Record, heads, is_number, number_in
from bot.reading.text import HAN, Typed, escaped, without_emphasis
from bot.reading.vocabulary import any_of
from bot.rules.risus.text import item_lines
from bot.rules.risus.text.trait_lines import (
    after_owner,
    all_traits,
    first_bracket,
    pieces_of,
    start_of_run_on,
)

# A `title` stands above the name, an `aside` belongs nowhere, and an `open` line may be traits or words.
# A `remark` is about the post, and no part of the character.
Role = Literal["remark", "title", "name", "description", "traits", "open", "rewards", "aside"]

_MOST_LINES = 700  # The fullest legal sheet has fewer.
_LABELS = {
    topic: any_of(f"risus-{topic}-label")
    for topic in ("name", "description", "traits", "rewards", "gear", "aside")
}
# These count only on a sheet that has not the usual label.
_LABELS |= {"loose_name": any_of("loose-name-label")}
_LABELS |= {f"loose_{topic}": any_of(f"risus-loose-{topic}-label") for topic in ("description", "traits")}
_DICE = r"\(?[0-9]{1,2}(?![\w.]|\) .)"
_DICE_COLUMN = any_of("column-number")
_MAIN = "|".join(_LABELS[topic] for topic in ("name", "description", "traits"))
_OTHER = "|".join(_LABELS[topic] for topic in ("rewards", "gear", "aside", "loose_traits"))
_COUNTER = any_of("risus-counter")
_INNER_LABEL = re.compile(
    rf"(?:^|(?<=[ ,;:。]))(?:[※★☆•] ?|\*\*)?"
    rf"(?:(?P<main>{_MAIN})|{_OTHER}|(?P<counter>{_COUNTER}))(?:\*\*)? ?:"
    rf"(?(counter)(?:\*\*)? ?[0-9]+\w?|(?(main)|(?! ?{_DICE}(?! [a-z ]+s(?:,|$)))))"  # Not `10 coins`.
    rf"|(?<= )(?:#{{1,3}} |\*\*|\[)(?:{_MAIN}|{_OTHER})(?:\*\*|\]|(?= ))"
)
_END_OF_NAME = re.compile(r"(?<=[^ *])\*\* |[,;|] ?| [-•/] |(?<=\w{4})\. |。 ?|/ ?(?=[^/]+[0-9]\)? ?/)")


def _is(topic: str, column: Typed) -> bool:
    return heads(f"{_LABELS[topic]}|{_LABELS.get(f'loose_{topic}', '(?!)')}", column)


def _read_row(record: Record) -> list[str]:
    """A row lists things, or traits and what it says of the character, or has a column for each field."""
    first = record[0][0]
    if _is("gear", first) or _is("rewards", first):
        return [f"{first.text}:", " ".join(_of_a_thing(first, *pair) for pair in record if pair[1])]
    names = [at for at, (column, _) in enumerate(record) if _is("name", column)]
    starts = [at for at, (column, _) in enumerate(record) if _is("traits", column)]
    if not starts and any(heads(_DICE_COLUMN, column) for column, _ in record):
        starts, names = names, []  # With nothing else to name, Name is the trait's.
    if not starts or heads(_DICE_COLUMN, record[starts[0]][1]):  # Or `Trait | Cook`, above `Dice | 2`.
        return [
            f"{column.text}: {cell.text}" for column, cell in record[starts[0] + 1 if starts else 0 :] if cell
        ]
    of_traits = f"{_DICE_COLUMN}|{any_of('column-note')}"
    fields = {*names, *(at for at in range(starts[0]) if not heads(of_traits, record[at][0]))}
    lines = [
        f"{column.text}: {cell.text}" for at, (column, cell) in enumerate(record) if cell and at in fields
    ]
    if not names and _is("traits", heading := record[starts[0]][0]):
        lines.append(heading.text.rstrip(" 0123456789") + ":")
    shift = 1 if starts[0] and heads(_DICE_COLUMN, record[starts[0] - 1][0]) else 0  # The dice come first.
    edges = pairwise([0, *(start - shift for start in starts[1:]), len(record)])
    for start, (left, right) in zip(starts, edges, strict=True):
        others = [record[at] for at in range(left, right) if at != start and at not in fields]
        lines += [_trait_line(record[start][1], others)] if record[start][1] else []
    return lines


def _of_a_thing(listed: Typed, column: Typed, cell: Typed) -> str:
    return f"x{cell.text}" if _is("rewards", listed) and heads(any_of("column-count"), column) else cell.text


def _trait_line(name: Typed, others: Record) -> str:
    filled = [cell for _, cell in others if cell]
    dice = next(
        filter(is_number, [c for column, c in others if heads(_DICE_COLUMN, column)] or filled[:1]), None
    )
    if dice is None:
        return f"{name.text}: {'; '.join(cell.text for cell in filled)}"
    note = "; ".join(cell.text for cell in filled if cell is not dice)
    return f"{escaped(name.without_bullet().text)} ({number_in(dice)}): {escaped(note)}".removesuffix(": ")


LAYOUT = Layout(_LABELS, _read_row)


def laid_out(raw: str) -> list[Line]:
    """What the bot wrote keeps every character, whatever its description and notes look like."""
    lines = list(islice(Typed.of(raw).split("\n"), _MOST_LINES + 1))
    limits.at_most("lines", len(lines), _MOST_LINES)
    bracketed = [
        first_bracket(line) == 0 and not re.match(r"\[(?:h[1-6]|[a-z]+=\w+)\]", line.shape) for line in lines
    ]
    if any(bracketed) and (bracketed[0] or re.match(f"{_LABELS['name']}:(?!:)", lines[0].shape)):
        return [LAYOUT.labelled(line) for line in lines]
    return [line for line in LAYOUT.lines(raw) if line.mark != "break"]


def lines_of(raw: str, *, flattened: bool) -> list[Line]:
    """Each with its topic, if it has a label. The mark `colon` is left only on the usual labels."""
    lines = [_judged(part) for line in laid_out(raw) for part in _broken_at_labels(line.whole, flattened)]
    limits.at_most("lines", len(lines), _MOST_LINES)
    # A table of traits brings its own heading.
    twice = [
        above for above, line in pairwise(lines) if above.topic == line.topic == "traits" and not above.value
    ]
    lines = [line for line in lines if line not in twice[:1] or line.mark == "colon"]
    certain = {line.topic for line in lines if line.mark == "colon"} & {"name", "traits"}
    return [line.unlabelled() if line.mark != "colon" and line.topic in certain else line for line in lines]


def _judged(typed: Typed) -> Line:
    """A trait may be called Weapons, and a character Hero."""
    line = LAYOUT.labelled(typed)
    if line.mark == "remark":
        return replace(line, topic="remark")
    topic, value = line.topic.removeprefix("loose_"), line.value.shape
    is_spaced = re.search(f"[{HAN}]$", line.label.shape) and re.match(f"[{HAN}]", value)
    if (
        not topic
        or first_bracket(typed) == 0
        or (line.mark == "space" and not (is_spaced or re.match("[•*] ", value)))
    ):
        return line.unlabelled()
    is_loose = topic != line.topic
    is_counted = topic in ("gear", "rewards") and item_lines.starts_with_count(line.value)
    has_dice = re.search(r"[0-9]\)?$", line.label.shape) or (re.match(_DICE, value) and not is_counted)
    marked = (
        line.mark == "colon"
        or "[" in typed.shape[:3]
        or (line.mark == "dash" and not re.search(r"[0-9]\)?(?:,|$)", value))
    )
    if has_dice and (is_loose or line.mark == "dash" or topic in ("gear", "aside", "rewards")):
        return line.unlabelled()
    if not marked and (line.topic == "loose_name" or (value and (is_loose or topic in ("gear", "aside")))):
        return line.unlabelled()
    return replace(line, topic=topic, mark="dash" if is_loose else line.mark)


def _broken_at_labels(line: Typed, flattened: bool) -> list[Typed]:
    """The three main labels start a line wherever they are. Others do so only where line breaks were lost."""
    starts, within = [0], _judged(line).topic
    for found in _INNER_LABEL.finditer(line.shape):
        label = _judged(line.group(found)).topic
        below_dice = label == "rewards" and re.search("[0-9]", line.shape[starts[-1] : found.start()])
        in_words = within == "description" and label != "traits" and not below_dice
        if not found["main"] and (in_words or not (flattened or within == "name")):
            continue
        if re.search(r"\w", line.shape[starts[-1] : found.start()].lstrip("0123456789")):
            starts.append(found.start())
        if found["counter"]:
            starts.append(found.end())
        within = label
    *ended, last = line.cut(starts)
    return [*(part.rstrip(" ,;|/。" if _judged(part).topic == "name" else " ,;|/") for part in ended), last]


@dataclass(frozen=True)
class Placed:
    role: Role
    typed: Typed
    in_description: bool = False  # If it is words after all, they are the description's own.
    labelled: bool = False
    guessed: bool = False  # Nothing showed where it ends.


def placed(lines: list[Line], *, flattened: bool) -> list[Placed]:
    lines = _without_idle_headings(lines)
    traits_labelled = any(
        line.topic == "traits" and line.mark == "colon" and not _is_words(line.value) for line in lines
    )
    if not any(line.topic == "name" for line in lines):
        lines = _with_first_line_as_name(lines, traits_labelled)
    sections = _Sections(traits_labelled, flattened, any(first_bracket(line.whole) == 0 for line in lines))
    return [
        each for line in lines for part in sections.broken_at_bracket(line) for each in sections.place(part)
    ]


def with_run_on_traits(lines: list[Placed]) -> list[Placed]:
    """For a sheet that seems to have no traits: they may have run on from the name, or from other words."""
    for index, line in enumerate(lines):
        if line.role == "name":
            parts = _name_then_traits(line)
        elif line.role != "title" and (start := start_of_run_on(line.typed)):
            words = Placed(
                "description" if line.role == "description" else "aside", line.typed[:start].strip()
            )
            parts = [words, Placed("traits", line.typed[start:])]
        else:
            parts = []
        if parts:
            return [*lines[:index], *parts, *lines[index + 1 :]]
    return lines


def _name_then_traits(line: Placed) -> list[Placed]:
    first_number = re.search("[0-9]", line.typed.shape)
    head = line.typed.shape[: first_number.start() if first_number else 0]
    marks = takewhile(lambda mark: mark.end() <= len(head), _END_OF_NAME.finditer(line.typed.shape))
    mark = next((mark for mark in marks if not line.typed.text[mark.end()].islower()), None)
    # A Chinese trait is one word, so it is the last. Any other is more often long than a name is.
    end = mark or re.search(rf" (?=[{HAN}]+[ (:\[]*$)", head) or re.search(" ", head)
    if end is None:
        return []
    has_one_split = re.fullmatch(r"\w+ \w+[ (:\[]*", head)  # `Tom Cook 3`, but not `Old Tom Cook 3`.
    name = Placed("name", line.typed[: end.end()].strip(" ,;|-•/.。"), guessed=not (mark or has_one_split))
    rest = line.typed[end.end() :]
    start = start_of_run_on(rest) or 0
    if not re.search(rf"[.。!?{HAN}] ?$", rest.shape[:start]):
        start = 0
    if re.fullmatch(r"[a-z' ]+ [0-9]+", rest.shape):  # As in "Secret Agent 7", which is all name.
        return []
    return [name, *([Placed("aside", rest[:start].strip())] if start else []), Placed("traits", rest[start:])]


def _without_idle_headings(lines: list[Line]) -> list[Line]:
    """The word Traits alone on a line is a heading only above numbers."""
    return [
        line.unlabelled()
        if line.topic == "traits"
        and not (line.mark == "colon" or line.value or all_traits(pieces_of(below.whole)[:1]))
        else line
        for line, below in zip(lines, [*lines[1:], *lines[-1:]], strict=True)
    ]


def _is_words(value: Typed) -> bool:
    return bool(value) and not re.search("[0-9]", value.shape)


def _stat_line(line: Typed) -> tuple[Typed, Typed] | None:
    """The name and the traits of `Bob - Knight (4), Cook (2)` or `Bob (Knight 4, Cook 2)`."""
    found = re.fullmatch(r"([^0-9,;(\[]{1,60}?)(?: - (\D.*)| ?\((\D.*,.*)\))", line.shape)
    if found is None:
        return None
    traits = line.group(found, 2 if found[2] else 3)
    pieces = pieces_of(traits)
    return (line[: found.end(1)].without_bullet(), traits) if len(pieces) > 1 and all_traits(pieces) else None


def _with_first_line_as_name(lines: list[Line], traits_labelled: bool) -> list[Line]:
    start = next((index for index in range(len(lines)) if not _is_preamble(lines[index : index + 2])), 0)
    return [*lines[:start], *_named_by_first(lines[start:], traits_labelled)]


def _is_preamble(lines: list[Line]) -> bool:
    """Whether the first is a rule, a remark, or words that introduce a name set in bold or as a heading."""
    line, below = lines[0], lines[-1]
    if line.topic == "remark" or not re.search(r"[^-=_*~ ]", line.whole.shape):
        return True
    stands_out = not below.topic and re.fullmatch(r"# \D+|\*\*[^*0-9]+\*\*", below.whole.shape)
    return bool(stands_out and not line.topic and re.fullmatch(r"[^#*].*[:!?]", line.whole.shape))


def _named_by_first(lines: list[Line], traits_labelled: bool) -> list[Line]:
    if not lines or (lines[0].topic in ("description", "traits", "rewards")):
        raise Refusal("read-no-name")
    first, rest = lines[0].whole, lines[1:]
    if not traits_labelled and (owner := after_owner(first) or _stat_line(first)):
        return [Line(first, owner[0], topic="name"), Line(owner[1], owner[1]), *rest]
    name = first.without_bullet()
    set_apart = re.match(rf"[{HAN}]+ (?![0-9(])|\*\*[^*0-9]+\*\* (?![0-9(])", name.shape)
    if not traits_labelled and not set_apart and all_traits(pieces_of(first)[:1]) and not first_bracket(name):
        raise Refusal("risus-read-no-name", text=excerpt(first.text))
    return [Line(name, name, topic="name"), *rest]


@dataclass
class _Sections:
    """Walks down the sheet, remembering which label it is under."""

    traits_labelled: bool
    flattened: bool
    traits_bracketed: bool
    under: str = "title"
    awaiting: Role | None = None  # A label stood alone, and its value is the next line.
    named: bool = False
    traits_seen: bool = False

    def broken_at_bracket(self, line: Line) -> list[Line]:
        """`[Cook 2]` ends the words before it, unless the traits have a label of their own."""
        start = first_bracket(line.value)
        if line.topic in ("aside", "gear"):
            ends_words = self.flattened or not (self.traits_seen or self.traits_labelled)
        else:
            ends_words = line.topic in ("", "name", "description") and not self.traits_labelled
        if start is None or not ends_words:
            return [line]
        words = line.value[:start]
        if not line.topic and (
            self.under == "rewards" or not re.search(r"[^\W\d]", words.shape) or all_traits(pieces_of(words))
        ):
            return [line]
        words = words.rstrip(" ,;•")
        head = line.whole[: len(line.whole.text) - len(line.value.text) + len(words.text)].strip()
        return [replace(line, whole=head, value=words), Line(line.value[start:], line.value[start:])]

    def place(self, line: Line) -> Iterator[Placed]:
        if not line.topic or not self._heeds(line):
            yield self._unlabelled(line.whole)
            return
        self.awaiting = None
        match line.topic:
            case "remark":
                yield Placed("remark", line.whole)
            case "name" | "description":
                self.named |= line.topic == "name"
                role: Role = "name" if line.topic == "name" else "description"
                self.under, self.awaiting = role, None if line.value else role
                if line.value:
                    yield from self._name_or_description(Placed(role, line.value, labelled=bool(line.label)))
            case "traits" | "rewards":
                self.under = line.topic
                self.traits_seen |= line.topic == "traits"
                if line.value:
                    yield Placed("traits" if line.topic == "traits" else "rewards", line.value)
            case "gear" if item_lines.lists_items(line.value):
                yield Placed("rewards", line.value)
            case _:
                if not line.value and self.traits_seen:
                    self.under = line.topic
                yield Placed("aside", line.whole)

    def _name_or_description(self, line: Placed) -> list[Placed]:
        """A full stop ends the name in `Titan. Strength 6`."""
        stop = re.search(r"(?<=\w{4})\. |。", line.typed.shape) if line.role == "name" else None
        if stop is None or self.traits_labelled or self.traits_bracketed:
            return [line]
        name, rest = replace(line, typed=line.typed[: stop.start()]), line.typed[stop.end() :]
        return [name, Placed("open", rest)] if all_traits(pieces_of(rest)) else [line]

    def _heeds(self, line: Line) -> bool:
        """Whether its label starts a part of the sheet here, or is only a word in another."""
        describing = self.under == "description"
        if self.under == "rewards" and line.whole.shape.startswith("•") and item_lines.has_marks(line.whole):
            return False
        match line.topic:
            case "name" if self.named and self.traits_seen and line.mark == "colon":
                raise Refusal("read-label-twice", text=excerpt(line.value.text))
            case "name":
                return not self.named
            case "description":
                return not describing
            case "traits":
                in_words = describing and (line.value or (self.traits_bracketed and ":" in line.whole.shape))
                return not _is_words(line.value) and (line.mark == "colon" or not in_words)
            case "remark":
                return not (describing and (self.traits_labelled or self.traits_bracketed))
            case "rewards":
                return self.traits_seen or not describing
        return not describing and self.under != "title"

    def _unlabelled(self, typed: Typed) -> Placed:
        awaiting, self.awaiting = self.awaiting, None
        plain = without_emphasis(typed.without_bullet())
        bracketed = first_bracket(plain) == 0 and all_traits(pieces_of(typed)[:1])
        if self.under == "title":
            return Placed("title", typed)
        if self.under == "description" and self.traits_labelled:
            return Placed("description", typed)
        if awaiting and not bracketed:
            return Placed(awaiting, typed)
        if self.under == "rewards" and not bracketed:
            return Placed("rewards", typed)
        if self.under == "gear" and item_lines.lists_items(typed):
            return Placed("rewards", typed)
        if not bracketed and (
            self.under in ("gear", "aside") or (self.traits_labelled and not self.traits_seen)
        ):
            return Placed("aside", typed)
        describing = self.under == "description"
        if bracketed and self.under != "traits":
            self.under = "open"
        self.traits_seen = self.traits_seen or bracketed or (not describing and all_traits(pieces_of(typed)))
        return Placed("traits" if self.under == "traits" else "open", typed, in_description=describing)
