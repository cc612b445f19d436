"""Putting a sheet together from its lines, once each is known for what it is."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from bot import limits
from bot.errors import InDoubt, Refusal
from bot.limits import excerpt
from bot.phrases import Phrase, phrase
from bot.reading.layout import Line, is_flattened
from bot.reading.text import HAN, Typed, without_emphasis
from bot.reading.vocabulary import any_of
from bot.rules.risus.sheet import MOST_DICE, MOST_TRAITS, Item, Sheet, Trait, checked_traits
from bot.rules.risus.text import item_lines, sections
from bot.rules.risus.text.sections import Placed
from bot.rules.risus.text.trait_lines import (
    MOST_READ,
    Form,
    Found,
    Piece,
    Unread,
    after_owner,
    all_traits,
    first_bracket,
    is_plain_list,
    pieces_of,
)

_MOST_NAMED = 5
_COUNTER = re.compile(rf"{any_of('risus-counter')}[ :(\[=-]*[0-9]")
_SENTENCE_START = re.compile(rf"{any_of('risus-sentence-start')}(?![a-z])")
_SENTENCE = re.compile(rf"(?:\S+ ){{2,}}[a-z]|\S+ [a-z]+ \S|.*[{HAN}]{{9}}|.*[:：]")
_MOST_USUAL_DICE = 6
_ENCLOSED: set[Form] = {"brackets", "parentheses"}
_RULE = re.compile(r"[-=_*~|:─━ ]+")
_LONE_DIGIT = re.compile(r"(?<![0-9/:.])[1-9](?![0-9/:]|\.[0-9])")
_QUOTED_OR_EMPHASIZED = re.compile(r"(?:> ?)*(\*{0,3}|_)(?P<words>[^*_]+)\1")
_LABELLED = re.compile(r"#|[^:,.。]{1,30}:")


def looks_like_sheet(raw: str) -> bool:
    """Whether it lists traits below a name, as a name alone never does."""
    lines = sections.lines_of(raw, flattened=is_flattened(raw))[:MOST_READ]
    if any(line.topic == "traits" and line.mark == "colon" for line in lines):
        return True
    named = any(line.topic in ("name", "description") for line in lines)
    if any(first_bracket(line.whole) is not None for line in lines) and (named or len(lines) > 1):
        return True
    if any(all_traits(pieces_of(line.value)) for line in lines[1:] if line.topic in ("", "traits")):
        return True
    return named and len(lines) == 1 and len(pieces := pieces_of(lines[0].value)) > 1 and all_traits(pieces)


def read_sheet(raw: str) -> Sheet:
    return _read(raw).sheet()


def reading_notes(raw: str) -> list[Phrase]:
    """What `read_sheet` could not place, for the owner to check. Raises `InDoubt` if it had to guess."""
    assembly = _read(raw)
    if assembly.doubts:
        raise InDoubt(_first_few(assembly.doubts), _first_few(assembly.notes))
    return _first_few(assembly.notes)


def _first_few(notes: list[Phrase]) -> list[Phrase]:
    if len(notes) > _MOST_NAMED + 1:
        return [*notes[:_MOST_NAMED], phrase("risus-read-more-notes", count=len(notes) - _MOST_NAMED)]
    return notes


def read_traits(raw: str) -> tuple[Trait, ...]:
    """Traits alone. Their number and dice are the caller's to check: a draft takes 0 as "remove"."""
    laid_out = sections.laid_out(raw)[:MOST_READ]
    lines = [line.whole for line in laid_out]
    if lines and laid_out[0].topic.endswith("traits") and _heads_traits(laid_out[0]):
        lines[0] = laid_out[0].value
    elif len(lines) == 1 and (owner := after_owner(lines[0])) and len(pieces_of(owner[1])) > 1:
        lines = [owner[1]]
    traits: list[Trait] = []
    under_brackets = False
    for line in lines:
        if under_brackets and not re.search(r"[0-9\[]", line.shape):
            traits[-1] = replace(traits[-1], note=limits.note(line.without_bullet().text))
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


def _heads_traits(line: Line) -> bool:
    """As against a trait that is called Skills."""
    return line.mark != "space" and first_bracket(line.whole) != 0 and not line.value.shape.isdigit()


def _read(raw: str) -> "_Assembly":
    flattened = is_flattened(raw)
    lines = sections.placed(sections.lines_of(raw, flattened=flattened), flattened=flattened)
    assembly = _assembled(lines)
    if not assembly.traits and (flattened or len(lines) == 1):
        run_on = _assembled(sections.with_run_on_traits(lines))
        return run_on if run_on.traits else assembly
    return assembly


def _assembled(lines: list[Placed]) -> "_Assembly":
    assembly = _Assembly()
    read = list(zip(lines, _pieces_by_line(lines), strict=True))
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
    return re.sub("[0-9]+", "1", line.shape.removesuffix(line.without_bullet().shape))


def _may_be_a_trait(line: Typed, pieces: list[Piece]) -> bool:
    """Whether it was not read as one, though it has a number that could be dice and no label of its own."""
    words = line.without_bullet().shape
    unread = not any(isinstance(piece, Found) for piece in pieces)
    return unread and bool(_LONE_DIGIT.search(words)) and not re.match(r"[^:0-9]*:", words)


@dataclass
class _Assembly:
    name: Placed | None = None
    description: list[str] = field(default_factory=list)
    traits: list[Found] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    notes: list[Phrase] = field(default_factory=list)
    doubts: list[Phrase] = field(default_factory=list)  # Its guesses, as questions.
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
            if line.guessed:
                self.doubts.append(phrase("risus-read-ask-name", name=excerpt(line.typed.text)))
        elif line.role == "remark":
            self.notes.append(phrase("read-remark", text=excerpt(line.typed.text)))
        elif line.role == "description" or (line.in_description and not under_a_trait):
            self.description.append(line.typed.text)
        elif _RULE.fullmatch(line.typed.shape) or not line.typed.without_bullet():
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
        self.doubts.append(phrase("risus-read-ask-trait", text=excerpt(typed.text)))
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
        above, words = self.traits[-1], typed.without_bullet().text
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


def _pieces_by_line(lines: list[Placed]) -> list[list[Piece]]:
    """What each line holds. An odd line is never guessed into the traits, so it holds no `Found`."""
    candidates = [_candidates(line) for line in lines]
    if any(
        isinstance(p, Found) and p.form not in ("number first", "colon") for each in candidates for p in each
    ):
        candidates = [_without("number first", pieces) for pieces in candidates]  # As in "2 children".
    forms = [Counter(piece.form for piece in pieces if isinstance(piece, Found)) for pieces in candidates]
    everywhere = sum(forms, Counter[Form]())
    return [
        _beside_others(line, pieces, everywhere - own, everywhere) if own else pieces
        for line, pieces, own in zip(lines, candidates, forms, strict=True)
    ]


def _candidates(line: Placed) -> list[Piece]:
    if line.role not in ("traits", "open") or not re.search("[0-9]", line.typed.shape):
        return []
    pieces = [_within_limits(piece) for piece in pieces_of(line.typed)]
    found = [piece for piece in pieces if isinstance(piece, Found)]
    partly_read = 0 < len(found) < len(pieces)
    plainly_traits = (
        line.role == "traits" or len(found) > 1 or any(piece.form in _ENCLOSED for piece in found)
    )
    return [] if partly_read and not plainly_traits else pieces


def _within_limits(piece: Piece) -> Piece:
    if isinstance(piece, Unread):
        return piece
    if piece.form != "brackets" and _COUNTER.match(piece.typed.shape):
        return _as_words(piece.typed)
    if not 1 <= piece.trait.dice <= MOST_DICE:
        why = Refusal("risus-trait-dice", trait=piece.trait.name, dice=piece.trait.dice, limit=MOST_DICE)
        return Unread(why, piece.typed)
    return piece


def _without(form: Form, pieces: list[Piece]) -> list[Piece]:
    return [_as_words(p.typed) if isinstance(p, Found) and p.form == form else p for p in pieces]


def _as_words(typed: Typed) -> Unread:
    return Unread(Refusal("risus-no-traits"), typed)


def _beside_others(
    line: Placed, pieces: list[Piece], elsewhere: Counter[Form], everywhere: Counter[Form]
) -> list[Piece]:
    """The line's pieces, judged by how the rest of the sheet writes its traits."""
    if line.in_description and elsewhere["brackets"] and not _holds_only_traits(pieces):
        return []
    if line.role == "open" and (owner := after_owner(line.typed)):
        if not elsewhere and len(pieces) > 1:
            return pieces_of(owner[1])
        if elsewhere and (len(pieces) > 1 or owner[1].text[0].islower()):
            return []
    only = pieces[0] if len(pieces) == 1 and isinstance(pieces[0], Found) else None
    if only and only.form == "bare" and elsewhere and _is_sentence(only, elsewhere):
        return []
    if only and only.form == "dice first" and line.role == "open" and elsewhere and not elsewhere[only.form]:
        return []  # As in "2d6 gold".
    enclosed = any(everywhere[form] for form in _ENCLOSED)
    in_a_bare_list = any(isinstance(piece, Found) and piece.form == "bare" for piece in pieces)
    if enclosed or (
        everywhere["bare"] + everywhere["number first"] >= everywhere["colon"] and not in_a_bare_list
    ):
        return _without("colon", pieces)
    return pieces


def _holds_only_traits(pieces: list[Piece]) -> bool:
    return is_plain_list(pieces) or any(isinstance(p, Found) and p.form == "brackets" for p in pieces)


def _is_sentence(found: Found, elsewhere: Counter[Form]) -> bool:
    """Where other traits are written like it, it takes more to doubt one."""
    start = _SENTENCE_START.match(found.typed.shape)
    if not elsewhere["bare"]:
        return bool(start or _SENTENCE.match(found.trait.name))
    return start is not None and bool(
        found.trait.dice > _MOST_USUAL_DICE or re.match(" [a-z]", found.typed.text[start.end() :])
    )
