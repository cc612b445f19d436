"""Reading a cast line by line: titles, notes, and each NPC's name, count, side and stats."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from bot import limits
from bot.cogs.cast.casts import Encounter, Role
from bot.errors import Refusal
from bot.limits import excerpt
from bot.phrases import Phrase, joined, phrase
from bot.reading.names import fold
from bot.reading.numerals import NUMERAL, ONE_NUMERAL, WORD, counts_in
from bot.reading.text import Typed
from bot.reading.vocabulary import any_of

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
_END_OF_NAME = re.compile(rf"(?:{_MULTIPLIER}|[(\[]{_SIDE}[)\]])(?= (?![(\[]{_SIDE}|{_MULTIPLIER}))")
_BULLET = re.compile(r"^(?:[-*+] |[-•](?=[^-])|[0-9]{1,2}(?:[.)] |[.,)](?=[^0-9 ])))")
_EMPHASIS = re.compile(r"\*\*|__|`")


def read_role(line: Typed) -> Role:
    name, stats = _name_and_stats(_without(_EMPHASIS, line)[0])
    name, _ = _without(_BULLET, name)
    name, on_name = _without(_MARK_ON_NAME, name)
    stats, after_stats = _without(_MARK_AFTER_STATS, stats)
    if not stats:
        raise Refusal("cast-no-stats")
    marks = " ".join([*on_name, *after_stats])
    counts = counts_in(marks) or {1}
    if len(counts) > 1:
        raise Refusal("cast-two-counts")
    count = limits.within("npcs", counts.pop(), 1, limits.SEATS)
    # The numbers that tell several apart must fit in a name too.
    limits.name(f"{name.text} {limits.SEATS}" if count > 1 else name.text)
    ally = re.search(any_of("cast-ally"), marks) is not None
    return Role(line.text, limits.name(name.text), stats.text, count, ally)


def _name_and_stats(line: Typed) -> tuple[Typed, Typed]:
    """A colon parts them. Without one, a count or a side shows where the name ends."""
    if (colon := line.shape.find(":")) >= 0:
        return line[:colon].strip(), line[colon + 1 :].strip()
    if mark := _END_OF_NAME.search(line.shape):
        return line[: mark.end()], line[mark.end() :].strip(" ,-")
    raise Refusal("cast-not-a-line")


def _without(pattern: re.Pattern[str], typed: Typed) -> tuple[Typed, list[str]]:
    """What is left once every match is cut out, and the matches."""
    found = []
    while match := pattern.search(typed.shape):
        found.append(match[0])
        typed = typed.without(*match.span()).strip()
    return typed, found


ReadNpc = Callable[[str, str], object]  # A game's reader of a name and its stats.

_MOST_PROBLEMS = 5
_LONGEST_LINE = 2 * limits.DESCRIPTION
_FENCE = re.compile(r"^```(?:[a-z]*$)?|```$")
_ESCAPE = re.compile(r"(?<!\\)\\+(?=[!-/:-@\[-`{-~])")  # Text copied from a card has Markdown's backslashes.
_RULE = re.compile(r"[-=_*~─━>＞ ]*")
_NOTE_MARK = re.compile(r"(?:[-*+•] ?)?[>》〉]+ ?")
_NOTE_AFTER_STATS = re.compile(r"[-=]?>+| // ")
_TITLES = (
    re.compile(r"(?P<level>#+) ?(?P<title>.*)"),
    re.compile(r"(?P<level>)\*\*(?P<title>[^*:]+)\*\*"),
    re.compile(r"(?P<level>)\[(?P<title>[^\[\]:]*[^\[\]:0-9])\]"),  # Not a trait, such as `[Cook 2]`.
)


class Unreadable(Refusal):
    """The lines at fault, each with its cause."""

    def __init__(self, problems: Sequence[Phrase], understood: int) -> None:
        super().__init__("cast-unreadable", problems=joined(*problems, by="\n"))
        self.understood = understood  # How many NPCs' lines were read.


@dataclass(frozen=True)
class _Line:
    number: int
    text: str

    def problem(self, why: Refusal) -> Phrase:
        return phrase("cast-problem", line=self.number, text=excerpt(self.text), why=why.phrase)


@dataclass
class _Section:
    """A title, and the lines below it."""

    heading: _Line
    title: str = ""
    level: int = 0
    lines: list[tuple[_Line, Typed]] = field(default_factory=list)


def read_cast(text: str, read_npc: ReadNpc) -> list[Encounter]:
    """All of its encounters, or none: one line that cannot be read refuses the whole."""
    reader = _Reader(cache(lambda stats: read_npc("?", stats)))
    sections = reader.sections(text)
    if not sections and not reader.problems:
        raise Refusal("file-empty")
    encounters = [reader.encounter(section) for section in sections]
    if reader.problems:
        raise reader.refusal()
    return encounters


def _lines(text: str) -> Iterator[_Line]:
    for number, raw in enumerate(text.splitlines(), 1):
        tidy = _FENCE.sub("", _ESCAPE.sub("", limits.one_line(raw))).strip()
        if not _RULE.fullmatch(tidy):
            yield _Line(number, tidy)


@dataclass
class _Reader:
    check_stats: Callable[[str], object]
    problems: dict[int, Phrase] = field(default_factory=dict)  # By line.
    titles: set[str] = field(default_factory=set)
    understood: int = 0

    def refusal(self) -> Unreadable:
        return Unreadable([self.problems[number] for number in sorted(self.problems)], self.understood)

    def _fault(self, line: _Line, why: Refusal) -> None:
        self.problems.setdefault(line.number, line.problem(why))
        if len(self.problems) == _MOST_PROBLEMS:
            raise self.refusal()

    def sections(self, text: str) -> list[_Section]:
        sections: list[_Section] = []
        for line in _lines(text):
            if len(line.text) > _LONGEST_LINE:
                self._fault(line, Refusal("cast-line-too-long", limit=_LONGEST_LINE))
                raise self.refusal()
            typed = Typed.of(line.text)
            if heading := next(filter(None, (each.fullmatch(typed.shape) for each in _TITLES)), None):
                level = len(heading["level"])
                # The title of the whole document, or of a chapter, has only lesser titles below it.
                if sections and not sections[-1].lines and 0 < sections[-1].level < level:
                    sections.pop()
                if len(sections) == limits.ENCOUNTERS:
                    self._fault(line, Refusal("cast-too-many-encounters", limit=limits.ENCOUNTERS))
                    raise self.refusal()
                sections.append(_Section(line, typed.group(heading, "title").strip(" #*").text, level))
                continue
            if not sections:
                self._fault(line, Refusal("cast-no-title"))
                sections.append(_Section(line))
            sections[-1].lines.append((line, typed))
        return sections

    def encounter(self, section: _Section) -> Encounter:
        encounter = Encounter(section.title)
        try:
            self._check_title(section)
        except Refusal as why:
            self._fault(section.heading, why)
        for line, typed in section.lines:
            try:
                encounter = self._with_line(encounter, typed)
            except Refusal as why:
                self._fault(line, why)
            if encounter.size > limits.SEATS:
                self._fault(line, Refusal("cast-too-many-npcs", count=encounter.size, limit=limits.SEATS))
                break
        return encounter

    def _check_title(self, section: _Section) -> None:
        title = fold(limits.name(section.title))
        if title in self.titles:
            raise Refusal("cast-title-twice")
        self.titles.add(title)
        # Were it taken, a stray title would wipe the encounter that has it.
        if all(_NOTE_MARK.fullmatch(typed.shape) for _, typed in section.lines):
            raise Refusal("cast-title-alone")

    def _with_line(self, encounter: Encounter, typed: Typed) -> Encounter:
        if mark := _NOTE_MARK.match(typed.shape):
            return _with_note(encounter, typed[mark.end() :].text)
        mark = _NOTE_AFTER_STATS.search(typed.shape)
        role = read_role(typed[: mark.start() if mark else None].strip())
        self.check_stats(role.stats)
        self.understood += 1
        encounter = replace(encounter, roles=(*encounter.roles, role))
        return _with_note(encounter, typed[mark.end() :].text) if mark else encounter


def _with_note(encounter: Encounter, words: str) -> Encounter:
    """The note is on what stands above it."""

    def extended(noted: Encounter | Role) -> str:
        note = "\n".join(filter(None, [noted.note, words.strip()]))
        if len(note) > limits.DESCRIPTION:
            raise Refusal("cast-note-too-long", limit=limits.DESCRIPTION)
        return note

    if not encounter.roles:
        return replace(encounter, note=extended(encounter))
    *others, last = encounter.roles
    return replace(encounter, roles=(*others, replace(last, note=extended(last))))
