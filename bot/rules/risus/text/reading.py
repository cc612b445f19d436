"""Putting a sheet together from its lines, once each is known for what it is."""

import re
from dataclasses import dataclass, field, replace
from itertools import islice

from bot import limits
from bot.errors import Refusal
from bot.limits import excerpt
from bot.phrases import Phrase, phrase
from bot.reading.text import Typed
from bot.rules.risus.sheet import MOST_TRAITS, Item, Sheet, Trait, checked_traits
from bot.rules.risus.text import item_lines, labels, layouts, numbers, sections
from bot.rules.risus.text.markup import without_bullet, without_emphasis
from bot.rules.risus.text.sections import Placed
from bot.rules.risus.text.trait_lines import (
    MOST_READ,
    Found,
    Piece,
    Unread,
    after_owner,
    all_traits,
    first_bracket,
    pieces_of,
)

_MOST_NAMED = 5
_RULE = re.compile(r"[-=_*~|:─━ ]+")
_LONE_DIGIT = re.compile(r"(?<![0-9/:.])[1-9](?![0-9/:]|\.[0-9])")
_QUOTED_OR_EMPHASIZED = re.compile(r"(?:> ?)*(\*{0,3}|_)(?P<words>[^*_]+)\1")
_LABELLED = re.compile(r"#|[^:,.。]{1,30}:")


def looks_like_sheet(raw: str) -> bool:
    """Whether it lists traits below a name, as a name alone never does."""
    typed = layouts.plain(raw)
    lines = labels.lines_of(typed)[:MOST_READ]
    if any(line.label == "traits" and line.certain for line in lines):
        return True
    named = any(line.label in ("name", "description") for line in lines)
    if first_bracket(typed) is not None and (named or len(lines) > 1):
        return True
    if any(all_traits(pieces_of(line.value)) for line in lines[1:] if line.label in (None, "traits")):
        return True
    return named and len(lines) == 1 and len(pieces := pieces_of(lines[0].value)) > 1 and all_traits(pieces)


def read_sheet(raw: str) -> Sheet:
    return _read(raw).sheet()


def reading_notes(raw: str) -> list[Phrase]:
    """What `read_sheet` could not place, or had to guess, for the owner to check."""
    assembly = _read(raw)
    notes = [*assembly.doubts, *assembly.notes]
    if len(notes) > _MOST_NAMED + 1:
        return [*notes[:_MOST_NAMED], phrase("risus-read-more-notes", count=len(notes) - _MOST_NAMED)]
    return notes


def read_traits(raw: str) -> tuple[Trait, ...]:
    """Traits alone. Their number and dice are the caller's to check: a draft takes 0 as "remove"."""
    lines = list(islice(layouts.plain(raw).split("\n"), MOST_READ))
    if lines and (first := labels.labelled(lines[0])).label == "traits":
        lines[0] = first.value
    elif len(lines) == 1 and (owner := after_owner(lines[0])) and len(pieces_of(owner[1])) > 1:
        lines = [owner[1]]
    traits: list[Trait] = []
    under_brackets = False
    for line in lines:
        if under_brackets and not re.search(r"[0-9\[]", line.shape):
            traits[-1] = replace(traits[-1], note=limits.note(without_bullet(line).text))
            under_brackets = False
            continue
        for piece in pieces_of(line):
            if isinstance(piece, Unread):
                raise piece.why
            traits.append(piece.trait)
            under_brackets = piece.form == "brackets" and not piece.trait.note
    if not traits:
        raise Refusal("risus-no-traits")
    limits.at_most("traits", len(traits), MOST_TRAITS)
    return tuple(traits)


def _read(raw: str) -> "_Assembly":
    typed = layouts.plain(raw)
    flattened = "\n" not in typed.shape
    limits.at_most("lines", typed.shape.count("\n") + 1, layouts.MOST_LINES)
    labelled = labels.lines_of(typed)
    limits.at_most("lines", len(labelled), layouts.MOST_LINES)
    lines = sections.placed(labelled, flattened=flattened)
    assembly = _assembled(lines)
    if not assembly.traits and flattened:
        run_on = _assembled(sections.with_run_on_traits(lines))
        if run_on.traits and run_on.name != assembly.name:
            run_on.notes.insert(0, phrase("risus-read-name-guessed", name=run_on.sheet().name))
        return run_on if run_on.traits else assembly
    return assembly


def _assembled(lines: list[Placed]) -> "_Assembly":
    assembly = _Assembly()
    read = list(zip(lines, numbers.pieces_by_line(lines), strict=True))
    bullets = {_bullet(line.typed) for line, pieces in read if _sets_the_pattern(line.typed, pieces)}
    for line, pieces in read:
        bullet = _bullet(line.typed)
        like_the_traits = line.role == "open" and bullet in bullets and (bullet or not line.in_description)
        is_note = assembly.under_a_trait and not bullet and assembly.traits[-1].form == "brackets"
        if (line.role == "traits" or like_the_traits) and not is_note and _may_be_a_trait(line.typed, pieces):
            assembly.add_doubtful(line.typed, pieces)
        else:
            assembly.add(line, pieces)
    return assembly


def _sets_the_pattern(line: Typed, pieces: list[Piece]) -> bool:
    """Whether it is traits that only their bullet, or nothing at all, sets apart from words."""
    unenclosed = any(isinstance(piece, Found) and piece.form in ("bare", "dice first") for piece in pieces)
    return all_traits(pieces) and (unenclosed or bool(_bullet(line)))


def _bullet(line: Typed) -> str:
    return re.sub("[0-9]+", "1", line.shape.removesuffix(without_bullet(line).shape))


def _may_be_a_trait(line: Typed, pieces: list[Piece]) -> bool:
    """Whether it was not read as one, though it has a number that could be dice and no label of its own."""
    words = without_bullet(line).shape
    unread = not any(isinstance(piece, Found) for piece in pieces)
    return unread and bool(_LONE_DIGIT.search(words)) and not re.match(r"[^:0-9]*:", words)


@dataclass
class _Assembly:
    name: Placed | None = None
    description: list[str] = field(default_factory=list)
    traits: list[Found] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    notes: list[Phrase] = field(default_factory=list)
    doubts: list[Phrase] = field(default_factory=list)  # Notes that the owner must not miss.
    refusals: list[Refusal] = field(default_factory=list)  # Why lines with numbers were not traits.
    under_a_trait: bool = False

    def add(self, line: Placed, pieces: list[Piece]) -> None:
        self.refusals += [piece.why for piece in pieces if isinstance(piece, Unread)]
        if any(isinstance(piece, Found) for piece in pieces):
            self._add_traits(pieces)
            return
        under_a_trait, self.under_a_trait = self.under_a_trait, False
        if line.role == "name":
            self.name = line
        elif line.role == "remark":
            self.notes.append(phrase("risus-read-remark", text=excerpt(line.typed.text)))
        elif line.role == "description" or (line.in_description and not under_a_trait):
            self.description.append(line.typed.text)
        elif _RULE.fullmatch(line.typed.shape) or not without_bullet(line.typed):
            return
        elif line.role == "title":
            self.notes.append(phrase("risus-read-left-out", text=excerpt(line.typed.text)))
        elif line.role == "rewards":
            self._add_items(line.typed)
        elif not (
            under_a_trait and line.role != "aside" and not _is_numbered(pieces) and self._add_note(line.typed)
        ):
            self._keep(line.typed)

    def add_doubtful(self, typed: Typed, pieces: list[Piece]) -> None:
        self.refusals += [piece.why for piece in pieces if isinstance(piece, Unread)]
        self.description.append(typed.text)
        self.doubts.append(phrase("risus-read-maybe-trait", text=excerpt(typed.text)))
        self.under_a_trait = False

    def sheet(self) -> Sheet:
        if self.name is None:
            raise Refusal("read-no-name")
        if not self.traits and self.refusals:
            raise self.refusals[0]
        traits = checked_traits(found.trait for found in self.traits)
        limits.at_most("items", len(self.items), limits.LIST)
        as_exported = self.name.labelled and all(found.form == "brackets" for found in self.traits)
        return Sheet(
            name=limits.name((self.name.typed if as_exported else without_emphasis(self.name.typed)).text),
            description=limits.description("\n".join(self.description)),
            traits=traits,
            items=tuple(self.items),
        )

    def _add_traits(self, pieces: list[Piece]) -> None:
        for piece in pieces:
            if isinstance(piece, Found):
                self.traits.append(piece)
            else:
                self._keep(piece.typed)
        last = pieces[-1]
        self.under_a_trait = isinstance(last, Found) and (len(pieces) == 1 or last.form == "brackets")

    def _add_items(self, typed: Typed) -> None:
        try:
            self.items += item_lines.items_of(typed)
        except Refusal:
            self._keep(typed)

    def _add_note(self, typed: Typed) -> bool:
        """Add the words to the note of the trait above, unless they have a label or do not fit."""
        above, words = self.traits[-1], without_bullet(typed).text
        note = f"{above.trait.note} {words}".strip()
        if _LABELLED.match(typed.shape) or len(note) > limits.NOTE:
            return False
        self.traits[-1] = replace(above, trait=replace(above.trait, note=note))
        self.notes.append(phrase("risus-read-kept-in-note", text=excerpt(words), trait=above.trait.name))
        self.under_a_trait = True
        return True

    def _keep(self, typed: Typed) -> None:
        if marked := _QUOTED_OR_EMPHASIZED.fullmatch(typed.shape):
            typed = typed.group(marked, "words")
        self.description.append(typed.text)
        self.notes.append(phrase("risus-read-kept", text=excerpt(typed.text)))


def _is_numbered(pieces: list[Piece]) -> bool:
    """Whether it is a field of its own, such as `Age 12`, and so no note on the trait above."""
    return len(pieces) == 1 and pieces[0].typed.shape.rstrip(")]")[-1:].isdigit()
