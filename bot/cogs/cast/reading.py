"""What the lines of a cast mean: titles, notes, and each NPC's name, count, side and stats."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache

from bot import limits
from bot.cogs.cast import props
from bot.cogs.cast.casts import Encounter, Handout, Part, RandomTable, Role
from bot.errors import Refusal
from bot.limits import excerpt
from bot.phrases import Phrase, joined, phrase
from bot.reading.layout import Layout, Line
from bot.reading.names import fold
from bot.reading.numerals import NUMERAL, ONE_NUMERAL, WORD, counts_in
from bot.reading.tables import Record, heads, is_number, number_in
from bot.reading.text import HAN, NAME_LABEL, Typed, escaped
from bot.reading.vocabulary import any_of, words

ReadNpc = Callable[[str, str], object]  # A game's reader of a name and its stats.

_TIMES, _NUMBER, _COUNTER = "[x×*✕✖╳]\ufe0f?", "[0-9]{1,6}", any_of("cast-counter")
_MULTIPLIER = rf"(?:(?<![a-z])x|(?!x){_TIMES}) ?{_NUMBER}(?![0-9a-z])"  # Not the end of `Max 3`.
_SIDE = rf"(?:{any_of('cast-ally')}|{any_of('cast-enemy')})"
_TAG = rf"(?:{_SIDE}|{_TIMES} ?{_NUMBER}|{_NUMBER} ?(?:{_TIMES}|{_COUNTER})?|{NUMERAL} ?{_COUNTER}|{WORD})"
# With no space to set it apart, some counters are part of a name: 三人樂團, 三頭地獄犬.
_IN_NUMERALS = rf"{NUMERAL}(?!{any_of('cast-counter-in-names')}){_COUNTER}"
_NOT_ORDINAL = rf"(?<!{any_of('cast-ordinal')})(?<!{ONE_NUMERAL})"  # 第三名, 第二十三名
_OF_ANIMALS = any_of("cast-counter-of-animals")
_PLURAL = rf".*{any_of('cast-plural-endings')}(?![a-z])"
_MARK_ON_NAME = re.compile(
    rf"[(\[] ?{_TAG}(?:[ ,;/]+{_TAG})? ?[)\]]"  # (ally), (3), (x3, ally)
    rf"|{_MULTIPLIER}(?: ?{_COUNTER})?(?: {_SIDE})?(?= ?[(\[]| ?$)"  # ×3
    rf"|(?<![0-9]){_NUMBER} ?{_COUNTER}(?= ?[(\[]| ?$)"  # 殭屍 3隻
    rf"|^{_NUMBER} ?(?:(?:x(?![a-z])|(?!x){_TIMES})|{_COUNTER})(?= ?\w\w|(?<=[x×*]) ?\w)"  # 3x Drunk, 3隻殭屍
    r"|^[1-9][0-9]? (?=[a-z])"  # 3 Drunks
    rf"|(?:(?<= ){NUMERAL} ?{_COUNTER}|(?<=\w){_NOT_ORDINAL}{_IN_NUMERALS})(?= ?[(\[]| ?$)"  # 野狗 兩隻
    rf"|^(?:{NUMERAL} ?{_COUNTER} |{_IN_NUMERALS}(?=\w\w|(?<={_OF_ANIMALS})\w))"  # 兩隻野狗
    rf"|^{WORD} (?={_PLURAL})"  # Two dogs, but not Two Face
    rf"|(?:, ?| - ){_SIDE}$"  # Constable, ally
)
_MARK_AFTER_STATS = re.compile(
    rf"(?:[(\[] ?(?:{_SIDE}|{_TIMES} ?{_NUMBER}) ?[)\]]"
    rf"|[,;] ?(?:{_SIDE}|{_MULTIPLIER})"
    rf"|(?<=[0-9)\]]) ?(?:{_SIDE}|{_MULTIPLIER}))$"
)
# What may end a name, the surest first. The game says whether the rest reads as stats.
_ENDS_OF_NAME = [
    re.compile(pattern)
    for pattern in (
        r"(?P<gap>[:→⇒])",
        rf"(?:{_MULTIPLIER}|[(\[]{_SIDE}[)\]])(?P<gap>[ ,-]+)(?![(\[]{_SIDE}|{_MULTIPLIER})",
        r"^[^\[]+?(?P<gap> ?)\[(?! ?[0-9]+ ?\])",  # Chief [Axe 4]
        r"(?P<gap> - |[,|] ?)(?<![0-9)][,|])(?<![0-9)][,|] )",  # Chief - Axe (4)
        r"(?P<gap> ?)\((?=[^()]*[0-9][^()]*\)$)(?![0-9]+\))",  # Chief (Axe 4, Shout 3)
        rf"^[{HAN}]+(?P<gap> )(?=[{HAN}])",  # 頭目 斧頭4
        r"^(?:[^ ]+ ){0,3}?[^ ]*[^ 0-9(](?P<gap> ?)(?=\([0-9]{1,2}\)$|(?<![a-z])[1-9](?![0-9]))",  # rats (4)
        r"^[^ ]+(?: [^ ]+)??(?P<gap> )(?=[a-z]+ [0-9])",  # ghouls everything 2
    )
]
_BULLET = re.compile(r"^(?:[-*+] |[-•](?=[^-])|[0-9]{1,2}(?:[.)] |[.,)](?=[^0-9 ])))")
_EMPHASIS = re.compile(r"\*\*|__|`")
_NAME_ALONE = re.compile(r"(?![>》〉])(?:[^ :]++ ?){1,6}+(?<![.。!?])")
_HAS_NAME = re.compile(rf": *+[^0-9(]|^[^\[0-9]+(?:\[[^0-9]| - [^0-9])|{_MULTIPLIER}|[(\[]{_SIDE}")
_MOST_PROBLEMS = 5
_MOST_LINES = 5000  # Besides notes. The fullest cast has 3,000 NPCs.
_MOST_LINES_OF_STATS = 20
_LONGEST_LINE = 2 * limits.DESCRIPTION
_ESCAPE = re.compile(r"(?<!\\)\\+(?=[!-/:-@\[-`{-~])")  # Text copied from a card has Markdown's backslashes.
_NOTE_MARK = re.compile(r"(?:[-*+•] ?)?[>》〉]+ ?")
_OWN_WORDS = re.compile(
    rf"^(?P<start>[^\S\n]*(?:(?:[-*+•] ?)?[>＞》〉]+|{props.MARK}))(?P<words>.*?)(?=(?:```)?\r?$)",
    re.MULTILINE,
)
# With no stats beside it, a name must not look like a note, since the table will be told it.
_NAME_WORD = r"[^\W\d_](?:[^\W\d_]|[.'’•-](?=.))*+"
_BARE_NAME = re.compile(rf"{_NAME_WORD}(?: {_NAME_WORD}){{0,4}}(?: ?\([^()0-9]+\))?")
_NUMBER_IN_BRACKETS = re.compile(r"[(\[] ?[0-9]+ ?[)\]]")
_SENTENCE = re.compile(rf"(?<![a-z]){any_of('cast-sentence-words')}(?![a-z])|[{HAN}]{{11}}", re.ASCII)
_NOTE_AFTER_STATS = re.compile(r"[-=]?>+| // ")
_TITLE_LABEL = any_of("cast-title-label")
_NOTE_LABEL = re.compile(
    rf"(?<![a-z])(?:{any_of('cast-note-label', 'column-note', 'cast-stats-column')}|{NAME_LABEL})s?$"
)
_RULE_OR_FENCE = re.compile(r"[-=_*`]{3,}")


def _read_row(record: Record) -> list[str]:
    """An NPC, with any title before it and any note after it."""
    name = marks = ""
    title, stats, notes = list[str](), list[str](), list[str]()
    for column, cell in record:
        if not cell:
            continue
        if heads(_TITLE_LABEL, column):
            title.append(f"# {cell.text}")
        elif heads(any_of("column-count"), column):
            marks += f" ×{number_in(cell)}"
        elif heads(any_of("column-note"), column):
            notes.append(cell.text)
        elif re.fullmatch(_SIDE, cell.shape):
            marks += f" ({cell.text})"
        elif not name:
            name = cell.text
        elif heads(any_of("column-number"), column) and stats:
            stats[-1] += f" {number_in(cell)}"
        elif is_number(cell) and not heads(any_of("column-number", "cast-stats-column"), column):
            stats.append(f"{column.text} {number_in(cell)}")
        else:
            stats.append(cell.text)
    return [*title, " > ".join([f"{name}{marks}: {', '.join(stats)}", *notes])]


_LAYOUT = Layout(
    {
        "title": _TITLE_LABEL,
        "name": f"{NAME_LABEL}|{any_of('loose-name-label')}",
        "stats": any_of("cast-stats-column"),
    },
    _read_row,
    columns=any_of("cast-name-column"),
)


def _read_role(line: Typed, check_stats: Callable[[str], object]) -> Role:
    """The first way to part a name from its stats that reads. Only a colon makes a refusal worth giving."""
    plain = _without(_BULLET, _without(_EMPHASIS, line)[0])[0]
    refusal = Refusal("cast-not-a-line")
    for rank, pattern in enumerate(_ENDS_OF_NAME):
        if end := pattern.search(plain.shape):
            name, stats = plain[: end.start("gap")].strip(), plain[end.end("gap") :].strip()
            try:
                role = _role(line, name, stats[1:-1] if re.fullmatch(r"\([^()]*\)", stats.shape) else stats)
                if not role.stats:
                    raise Refusal("cast-no-stats")
                check_stats(role.stats)
            except Refusal as why:
                if rank == 0 and "[" not in name.shape.rpartition("]")[2]:
                    raise
                refusal = why if rank < 4 and re.search("[0-9]", stats.shape) else refusal
            else:
                return role
    raise refusal


def _read_talker(line: Typed) -> Role | None:
    """A name with no stats. In `rat swarm (4)`, the number is its stats and not its count."""
    marked = _without(_BULLET, _without(_EMPHASIS, line)[0])[0]
    name = _without(_MARK_ON_NAME, marked)[0].shape
    if not _BARE_NAME.fullmatch(name) or _SENTENCE.search(name) or _NUMBER_IN_BRACKETS.search(marked.shape):
        return None
    return _role(line, marked, marked[:0])


def _read_described_talker(line: Typed) -> tuple[Role, str] | None:
    """`Butler: knows the door` is a name and its note, but `Tactics: they flee` is only a note."""
    plain = _without(_EMPHASIS, line)[0]
    colon = len(plain.shape.partition(":")[0])
    name, words = plain[:colon].strip(), plain[colon + 1 :].strip()
    if not words or re.search("[0-9]", words.shape):
        return None
    if _NOTE_LABEL.search(name.shape):
        raise Refusal("cast-labelled-note")
    return (talker, words.text) if (talker := _read_talker(name)) else None


def _apart_from_note(line: Typed) -> tuple[Typed, str]:
    mark = _NOTE_MARK.match(line.shape) or _NOTE_AFTER_STATS.search(line.shape)
    return (line[: mark.start()].strip(), line[mark.end() :].text) if mark else (line, "")


def _role(line: Typed, name: Typed, stats: Typed) -> Role:
    name, on_name = _without(_MARK_ON_NAME, name)
    stats, after_stats = _without(_MARK_AFTER_STATS, stats)
    marks = " ".join([*on_name, *after_stats])
    counts = counts_in(marks) or {1}
    if len(counts) > 1:
        raise Refusal("cast-two-counts")
    count = limits.within("npcs", counts.pop(), 1, limits.SEATS)
    # The numbers that tell several apart must fit in a name too.
    limits.name(f"{name.text} {limits.SEATS}" if count > 1 else name.text)
    ally = re.search(any_of("cast-ally"), marks) is not None
    return Role(
        line.text, limits.name(_singular(name.text) if count > 1 else name.text), stats.text, count, ally
    )


def _singular(name: str) -> str:
    """Each of `six goblins` is a Goblin, and each of the `Guards of the gate` a guard."""
    noun = re.search(r"[A-Za-z]{3,}(?= (?:of|in|with|from) | ?\(|$)", name)
    endings = sorted((pair.split("/") for pair in words("cast-singulars")), key=lambda pair: -len(pair[1]))
    for singular, plural in endings:
        if noun and noun[0].lower().endswith(plural):
            start = noun.end() - len(plural)
            singular = singular.capitalize() if name[start].isupper() and start == noun.start() else singular
            name = name[:start] + singular + name[noun.end() :]
            return name[0].upper() + name[1:]
    return name


def _without(pattern: re.Pattern[str], typed: Typed) -> tuple[Typed, list[str]]:
    """What is left once every match is cut out, and the matches."""
    found = []
    while match := pattern.search(typed.shape):
        found.append(match[0])
        typed = typed.without(*match.span()).strip()
    return typed, found


class Unreadable(Refusal):
    """The lines at fault, each with its cause."""

    def __init__(self, problems: Sequence[Phrase], understood: int) -> None:
        super().__init__("cast-unreadable", problems=joined(*problems, by="\n"))
        self.understood = understood  # How many NPCs' lines were read.


@dataclass(frozen=True)
class Reading:
    encounters: list[Encounter]
    kept: list[Phrase]  # On each line that could not be read, and so is a note.
    doubts: list[Phrase]  # On each that may be an NPC, or more of what is above it.

    @property
    def is_mostly_understood(self) -> bool:
        return len(self.kept) < sum(len(encounter.fighters) for encounter in self.encounters)


@dataclass
class _Section:
    """A title, and the lines below it."""

    heading: Line
    title: str = ""
    level: int = 0
    lines: list[Line] = field(default_factory=list)


def read_cast(text: str, read_npc: ReadNpc) -> Reading:
    """Beside an NPC that reads, an odd line is a note. An encounter that does not read refuses the whole."""
    reader = _Reader(cache(lambda stats: read_npc("?", stats)))
    lines = reader.with_stats_gathered(reader.lines(text))
    sections = reader.sections([line for line in lines if line.whole.strip("> ")])
    if not sections and not reader.problems:
        raise Refusal("file-empty")
    encounters = [reader.encounter(section) for section in sections]
    if reader.problems:
        raise reader.refusal()
    return Reading(encounters, reader.kept, reader.doubts)


def _said_of(line: Line, key: str, why: Refusal) -> Phrase:
    return phrase(key, line=line.number, text=excerpt(line.whole.text), why=why.phrase)


def _as_stats(line: Line) -> Typed:
    return _without(_EMPHASIS, (line.value if line.topic == "stats" else line.whole).without_bullet())[0]


def _is_own_words(line: Line) -> bool:
    return bool(_NOTE_MARK.match(line.whole.shape)) or props.is_prop(line.whole)


def _title(line: Line) -> tuple[str, int] | None:
    """With its level, which only a `#` gives."""
    if marks := re.match("#+", line.whole.shape):
        return line.whole.strip(" #*").text, len(marks[0])
    if _is_own_words(line):
        return None
    if line.topic == "title" and line.mark in ("colon", "dash") and line.value:
        return line.value.strip("* ").text, 0
    is_stats = line.topic or re.search(r":|[0-9]\]$", line.whole.shape)  # Such as `[Cook 2]`.
    return (line.label.text, 0) if line.mark == "heading" and not is_stats else None


@dataclass
class _Reader:
    check_stats: Callable[[str], object]
    problems: dict[int, Phrase] = field(default_factory=dict)  # By line.
    kept: list[Phrase] = field(default_factory=list)
    doubts: list[Phrase] = field(default_factory=list)
    titles: set[str] = field(default_factory=set)
    understood: int = 0
    blank_lines: set[int] = field(default_factory=set)
    below_props: set[int] = field(default_factory=set)  # The lines up to which a prop could run on.

    def refusal(self) -> Unreadable:
        return Unreadable([self.problems[number] for number in sorted(self.problems)], self.understood)

    def _fault(self, line: Line, why: Refusal, *, last: bool = False) -> None:
        self.problems.setdefault(line.number, _said_of(line, "cast-problem", why))
        if last or len(self.problems) == _MOST_PROBLEMS:
            raise self.refusal()

    def lines(self, text: str) -> list[Line]:
        limits.at_most(
            "lines", sum(not _NOTE_MARK.match(raw) for raw in text.splitlines() if raw), _MOST_LINES
        )
        for number, raw in enumerate(text.splitlines(), 1):
            if not raw.strip():
                self.blank_lines.add(number)
            if len(limits.one_line(raw)) > _LONGEST_LINE:
                start = Typed.of(raw[:_LONGEST_LINE])
                self._fault(
                    Line(start, start, number=number),
                    Refusal("cast-line-too-long", limit=_LONGEST_LINE),
                    last=True,
                )
        text = self._with_props_whole(_ESCAPE.sub("", text))
        # Notes, handouts and random tables are the GM's own words, whatever layout they look like.
        text = _OWN_WORDS.sub(lambda own: own["start"] + escaped(own["words"]), text)
        lines = [line for line in _LAYOUT.lines(text) if line.mark != "break" and line.whole]
        return (
            lines[:-1] if lines and re.fullmatch("#[0-9]+", lines[-1].whole.shape) else lines
        )  # A post's number.

    def _with_props_whole(self, text: str) -> str:
        """A handout or a table, or the note on one, runs on to a blank line. Lines keep their numbers."""
        lines, running, could_run_on = text.splitlines(), None, False
        for at, raw in enumerate(lines):
            line = Typed.of(raw)
            if props.is_prop(line):
                could_run_on = True
            elif could_run_on and (not line or _title(_LAYOUT.labelled(line))):
                could_run_on = False
            elif could_run_on:
                self.below_props.add(at + 1)
            if props.is_prop(line) or (running is not None and _NOTE_MARK.match(line.shape)):
                running = at
            elif running is None or _RULE_OR_FENCE.fullmatch(line.shape):
                continue
            elif not line or self._stands_alone(line):
                running = None
            else:
                lines[running] += props.BREAK + raw
                lines[at] = ""
        return "\n".join(lines)

    def _stands_alone(self, line: Typed) -> bool:
        """A title, or surely an NPC: `Meet me at 3` would read as one too."""
        stated = _apart_from_note(line)[0]
        return bool(_title(_LAYOUT.labelled(line))) or (":" in stated.shape and self._is_role(stated))

    def with_stats_gathered(self, lines: list[Line]) -> Iterator[Line]:
        """A name above its stats becomes one line with them."""
        at = 0
        while at < len(lines):
            line, stats = lines[at], list[str]()
            at += 1
            name = line.value if line.topic == "name" and line.mark != "space" else line.whole
            name = _without(_EMPHASIS, name)[0].strip("#: ")
            is_name = _NAME_ALONE.fullmatch(name.shape) and not _is_own_words(line)
            if at > 1 and is_name and not self._is_role(name):
                while at < len(lines) and self._continues(stats, lines[at], lines[at - 1]):
                    stats.append(_as_stats(lines[at]).text)
                    at += 1
            whole = Typed.of(f"{name.text}: {', '.join(filter(None, stats))}")
            yield Line(whole, whole, number=line.number) if stats else line

    def _continues(self, stats: list[str], line: Line, above: Line) -> bool:
        """Whether it is stats with no name. Below a title, `Rat (2)` is an NPC."""
        more = _as_stats(line)
        if _is_own_words(line):
            return False
        if not more:  # Their heading.
            return line.topic == "stats"
        if _title(line) or _HAS_NAME.search(more.shape):
            return False
        is_set_apart = line.number > above.number + 1
        if len(stats) == _MOST_LINES_OF_STATS or (any(stats) and is_set_apart):
            return False
        is_below_blank = line.number - 1 in self.blank_lines  # A rule below a name only underlines it.
        heads_stats = _title(above) or above.topic == "name"
        if is_below_blank and not (stats or heads_stats) and self._stands_alone(line.whole):
            return False
        if (
            not stats
            and _title(above)
            and not above.whole.shape.startswith(("**", "###"))
            and self._is_role(line.whole)
        ):
            return False
        with suppress(Refusal):
            return bool(self.check_stats(", ".join([*filter(None, stats), more.text])))
        return False

    def _is_role(self, line: Typed) -> bool:
        with suppress(Refusal):
            return not _read_talker(line) and bool(_read_role(line, self.check_stats))
        return False

    def sections(self, lines: list[Line]) -> list[_Section]:
        sections: list[_Section] = []
        for line in lines:
            if heading := _title(line):
                # The title of the whole document, or of a chapter, has only lesser titles below it.
                if sections and not sections[-1].lines and 0 < sections[-1].level < heading[1]:
                    sections.pop()
                if len(sections) == limits.ENCOUNTERS:
                    self._fault(line, Refusal("cast-too-many-encounters", limit=limits.ENCOUNTERS), last=True)
                sections.append(_Section(line, *heading))
            elif sections:
                sections[-1].lines.append(line)
            elif line.mark != "remark":
                self._fault(line, Refusal("cast-no-title"))
                sections.append(_Section(line, lines=[line]))
        return sections

    def encounter(self, section: _Section) -> Encounter:
        opening, parts, odd = Encounter(section.title), list[Part](), []
        try:
            self._check_title(section)
        except Refusal as why:
            self._fault(section.heading, why)
        for line in section.lines:
            try:
                # "Sent from my phone" would pass for a name.
                is_remark = line.mark == "remark" and not _is_own_words(line)
                part, note = (None, line.whole.text) if is_remark else self._read_line(line.whole, parts)
                if isinstance(part, Role) and line.number in self.below_props:
                    part = self._below_prop(part, line)
                parts += [part] if part else []
            except Refusal as why:
                odd.append((line, why))
                note = line.whole.text
            try:  # The note is on what stands above it.
                if parts:
                    parts[-1] = replace(parts[-1], note=_extended(parts[-1].note, note))
                else:
                    opening = replace(opening, note=_extended(opening.note, note))
            except Refusal as why:
                self._fault(line, why)
            try:
                _require_room(_holding(opening, parts))
            except Refusal as why:
                self._fault(line, why)
                break
        for line, reason in odd:
            if parts:
                self.kept.append(_said_of(line, "cast-kept", reason))
            else:
                self._fault(line, reason)
        return _holding(opening, parts)

    def _below_prop(self, role: Role, line: Line) -> Role:
        """`Password: 3` reads as an NPC, but may be the next line of a handout."""
        in_doubt = replace(role, below_prop=True)
        if not (role.stats and in_doubt.may_be_text):
            return role
        self.doubts.append(phrase("cast-below-prop", line=line.number, text=excerpt(line.whole.text)))
        # It is written back directly below a prop, which would run on through `Guard 3`.
        stands_alone = self._stands_alone(Typed.of(role.line))
        return in_doubt if stands_alone else replace(in_doubt, line=f"{role.name}: {role.stats}")

    def _read_line(self, line: Typed, above: Sequence[Part]) -> tuple[Part | None, str]:
        """What it adds to its encounter, and its note."""
        if props.is_prop(line):
            prop, note = props.read_prop(line)
            if any(type(each) is type(prop) and fold(each.name) == fold(prop.name) for each in above):
                raise Refusal("cast-name-twice")
            return prop, note
        stated, note = _apart_from_note(line)
        if not self._is_role(stated) and (described := _read_described_talker(stated)):
            return described[0], _extended(described[1], note)
        role = (_read_talker(stated) or _read_role(stated, self.check_stats)) if stated else None
        self.understood += bool(role and role.stats)
        return role, note

    def _check_title(self, section: _Section) -> None:
        title = fold(limits.name(section.title))
        if title in self.titles:
            raise Refusal("cast-title-twice")
        self.titles.add(title)
        # Were it taken, a stray title would wipe the encounter that has it.
        if all(_NOTE_MARK.fullmatch(line.whole.shape) for line in section.lines):
            raise Refusal("cast-title-alone")


def _extended(note: str, more: str) -> str:
    note = "\n".join(filter(None, [note, more.replace(props.BREAK, "\n").strip()]))
    if len(note) > limits.DESCRIPTION:
        raise Refusal("cast-note-too-long", limit=limits.DESCRIPTION)
    return note


def _holding(encounter: Encounter, parts: Sequence[Part]) -> Encounter:
    roles = (each for each in parts if isinstance(each, Role))
    return replace(
        encounter,
        roles=tuple(sorted(roles, key=lambda role: role.below_prop)),
        handouts=tuple(each for each in parts if isinstance(each, Handout)),
        tables=tuple(each for each in parts if isinstance(each, RandomTable)),
    )


def _require_room(encounter: Encounter) -> None:
    if (size := sum(role.count for role in encounter.roles)) > limits.SEATS:
        raise Refusal("cast-too-many-npcs", count=size, limit=limits.SEATS)
    limits.at_most("handouts", len(encounter.handouts), limits.LIST)
    limits.at_most("random-tables", len(encounter.tables), limits.LIST)
