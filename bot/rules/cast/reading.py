"""Reading a cast line by line. A line that is no title, note or NPC is refused by its number."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from bot.errors import Refusal
from bot.names import excerpt, fold
from bot.phrases import Phrase, joined, phrase
from bot.rules import limits
from bot.rules.cast.encounters import Encounter, Role
from bot.rules.cast.roles import read_role
from bot.rules.text import Typed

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
