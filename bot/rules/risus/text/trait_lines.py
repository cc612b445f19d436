"""One line of traits: where each one ends, and what its name, dice and note are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from bot import limits
from bot.errors import Refusal
from bot.limits import excerpt
from bot.reading.text import HAN, Typed, without_emphasis
from bot.reading.vocabulary import any_of
from bot.rules.risus.sheet import MOST_DICE, MOST_TRAITS, Trait

# `[Cook 2]`, `Cook (2)`, `Cook: 2`, `Cook 2`, `2d6 Cook` and `2 Cook`.
Form = Literal["brackets", "parentheses", "colon", "bare", "dice first", "number first"]

MOST_READ = 10 * MOST_TRAITS
_ORNAMENT = re.compile(r"(?:[※\u2190-\u2bff\U0001f000-\U0001faff\ufe0f\u200d] ?)*")
_LONGEST_TRAIT = 2 * (limits.NAME + limits.NOTE)

_SUMMON = rf"[(\[] ?{any_of('risus-summon-mark')} ?[)\]]"
_UNIT = rf"(?:d[0-9]{{0,3}}|{any_of('dice-unit')})"
_ENCLOSED_DICE = rf"[(\[] ?[0-9]{{1,2}} ?{_UNIT}? ?[)\]]"
_AND = any_of("risus-and")
_BRACKETED = re.compile(
    rf"\[(?! ?[0-9]+(?:d[0-9]*)? ?\])(?P<body>[^\[\]\n]{{0,200}}[0-9]\)? ?(?:{_SUMMON})? ?)\]"
)
_NAME_AND_DICE = (
    rf"(?P<name>.*?)(?P<gap> [-|=] | ?× ?|[|=]| ?(?:\.\.\.+|…+) ?|[ :]*[(\[] ?|[ :]*)"
    rf"(?P<dice>[0-9]+) ?{_UNIT}?(?: ?[)\]])?"
    rf" ?(?P<summon>{_SUMMON})?"
)
_ONE_TRAIT = re.compile(
    rf"{_NAME_AND_DICE}(?:(?: ?:| - | \| ) ?(?P<note>.*)| ?\((?P<aside>[^0-9].*)\))?[.。]?"
)
_TRAIT_THEN_WORDS = re.compile(rf"{_NAME_AND_DICE}(?<![0-9])(?<![0-9] )[.。]? ?(?:-+ )?(?P<note>[^0-9].*)")
_LEADING_DICE = rf"[(\[]?(?P<dice>[0-9]{{1,2}}) ?(?:d6?|{any_of('dice-unit')})[)\]]?(?: ?[-:] ?| )"
_BEFORE_LEADING_DICE = re.compile(rf" (?:[-•*] )?(?={_LEADING_DICE}[^0-9])")
_DICE_FIRST = re.compile(
    rf"{_LEADING_DICE}(?P<gap>)(?P<name>[^0-9:(]+?(?:[0-9]{{2,4}})?) ?(?P<summon>{_SUMMON})?"
    r"(?:(?: ?:| - ) ?(?P<note>(?!.*[0-9]d6? ).*)| ?\((?P<aside>[^0-9].*)\))?"
)
_NUMBER_FIRST = re.compile(
    rf"[(\[]?(?P<dice>[1-9])(?:[)\]] ?| ?[-:|] | |(?=[{HAN}]))(?P<gap>)"
    rf"(?P<name>[^\W\d][^0-9:(]*?) ?(?P<summon>{_SUMMON})?"
    r"(?:(?: ?:| - ) ?(?P<note>[^0-9]*)| ?\((?P<aside>[^0-9]*)\))?"
)
# Commas after "Mechanic 3:" or "Mechanic (3)" belong to its note, unless more dice follow.
_NOTE_TO_THE_END = re.compile(
    r"[^,;:0-9]{1,80}[0-9]{1,2}(?: ?:| - )(?!.*[0-9])"
    rf"|[^:0-9]{{1,80}}?{_ENCLOSED_DICE}(?! ?[,;])(?!.*(?:{_ENCLOSED_DICE}|[0-9][.。]?$|[0-9][,;]))"
)
_LIST_MARK = re.compile(
    r"[,;]|(?<=[0-9])。|(?<=[0-9)]) ?(?:/ ?(?=[^0-9 ])|\| ?(?=[^0-9 ][^|]{0,80}[0-9]))"
    r"|(?<=[0-9)]) [0-9]{1,2}[.)] ?(?=[^0-9 ])"
    rf"|(?<=[0-9)]) (?={_AND} [^:]{{1,80}}[0-9])"
)
# With no mark between two traits, the first ends at a number that can only be dice.
_END_OF_TRAIT = re.compile(
    rf"(?:(?:[{HAN}][ :]?[0-9]|: ?[0-9]|{_SUMMON}) |{_ENCLOSED_DICE}(?: ?\([^0-9()][^()]*\))*+[.。]? ?+)"
    r"(?:[-•*] ?)?(?=[^0-9(\[:][^:]{0,80}(?:: ?)?[0-9])"
    r"|[0-9] [-•*] (?=[^:]{0,80}(?:: ?)?[0-9])"
    rf"|[0-9](?:d6|(?=[{HAN}]){_UNIT}) (?=[^0-9(\[:|-][^:]{{0,80}}(?:: ?)?[0-9])"
)
_INNER_NUMBER = re.compile(rf"(?:^|[^0-9])[1-9] [^0-9]|[{HAN}][1-9][{HAN}]")
_STARTS_WITH_AND = re.compile(rf"{_AND}(?:(?<![a-z])| ) ?")
_LAST_SENTENCE_END = re.compile(r".*(?:\w{3}[.!?] |[。!?] ?| [-•*] )")
_CAPITALIZED_WORDS = re.compile(r"(?<= )(?:[A-Z][^ ]* ?)+$")


@dataclass(frozen=True)
class Found:
    trait: Trait
    form: Form
    typed: Typed


@dataclass(frozen=True)
class Unread:
    why: Refusal
    typed: Typed


Piece = Found | Unread


def first_bracket(line: Typed) -> int | None:
    """Where the first `[Cook 2]` starts."""
    found = _BRACKETED.search(line.shape)
    return found.start() if found else None


def is_summon_word(words: Typed) -> bool:
    """Alone after a closing bracket it is the mark, and after a colon a note."""
    return bool(re.fullmatch(rf"{any_of('risus-summon-mark')}[.。]?", words.shape))


def pieces_of(line: Typed) -> list[Piece]:
    line = line.without_bullet()
    if first_bracket(line) != 0:  # A line as exports write it keeps every character.
        line = without_emphasis(line[len(_ORNAMENT.findall(line.shape)[0]) :])
    return list(islice(_pieces(line), MOST_READ))


def all_traits(pieces: list[Piece]) -> bool:
    return bool(pieces) and all(isinstance(p, Found) and 1 <= p.trait.dice <= MOST_DICE for p in pieces)


def is_plain_list(pieces: list[Piece]) -> bool:
    """Nothing but names and dice, as a sentence with a number in it seldom is."""
    found = [piece for piece in pieces if isinstance(piece, Found)]
    wordy = any(p.trait.note or re.search(r"[,|=]|\[[0-9]+$", p.typed.shape) for p in found)
    return all_traits(pieces) and not wordy


def after_owner(line: Typed) -> tuple[Typed, Typed] | None:
    """`Ogre` and its traits, from `Ogre: Club (4), Hide (2)`."""
    line = without_emphasis(line.without_bullet())
    owner = re.match(r"[^:,;\[(0-9]{1,60}: ?(?=[^0-9 (])", line.shape)
    if owner is None:
        return None
    rest = line[owner.end() :]
    pieces = pieces_of(rest)
    if not all_traits(pieces) or any(isinstance(p, Found) and ":" in p.trait.name for p in pieces):
        return None
    return line[: owner.end()].strip(" :"), rest


def start_of_run_on(line: Typed) -> int | None:
    """Where traits start in words that lost their line break, as in `Tired. Cook (2)`."""
    for dice in islice(
        re.finditer(rf"{_ENCLOSED_DICE}|[0-9]+(?=[,;]|$)|(?<=[{HAN}])[0-9] ", line.shape), MOST_TRAITS
    ):
        before = line[: dice.start()].rstrip(" :")
        starts = [sentence.end()] if (sentence := _LAST_SENTENCE_END.match(before.shape)) else []
        if re.search(f"[{HAN}]$", before.shape):
            starts = [max(before.shape.rfind(" ") + 1, *starts, 0)]
        elif capitalized := _CAPITALIZED_WORDS.search(before.text[-limits.NAME :]):
            starts.append(len(before.text) - len(capitalized[0]))
        for start in starts:
            if start and all_traits(pieces_of(line[start:])[:1]):
                return start
    return None


def _pieces(line: Typed) -> Iterator[Piece]:
    brackets = list(islice(_BRACKETED.finditer(line.shape), MOST_READ))
    yield from _unbracketed(line[: brackets[0].start()].strip(" -•*") if brackets else line)
    for bracket, following in zip(brackets, [*brackets[1:], None], strict=False):
        end = following.start() if following else None
        inside, rest = line.group(bracket, "body").strip(), line[bracket.end() : end].strip()
        try:
            yield from _bracketed(inside, rest, last=following is None)
        except Refusal as why:
            yield Unread(why, line[bracket.start() : end].strip())


def _bracketed(inside: Typed, rest: Typed, *, last: bool) -> Iterator[Piece]:
    """The trait in the brackets. What follows is its note, or after a comma more traits."""
    verbatim = Typed(inside.text, re.sub("[|=](?= )", "_", inside.shape))
    found = replace(_one_trait(verbatim), form="brackets")
    if mark := re.match(_SUMMON, rest.shape):
        found, rest = replace(found, trait=replace(found.trait, summon=True)), rest[mark.end() :].strip()
    if rest.shape.startswith((",", ";")):
        yield found
        yield from _unbracketed(rest)
        return
    lead = re.match(r": ?|- ", rest.shape)
    note = rest[lead.end() if lead else 0 :].strip(" " if last else " ,;-•*")
    if not last and re.fullmatch(_AND, note.shape):
        note = note[:0]
    if not lead and not found.trait.summon and is_summon_word(note):
        yield replace(found, trait=replace(found.trait, summon=True))
    elif not lead and is_plain_list(list(islice(_unbracketed(note), MOST_READ))):
        yield found
        yield Unread(Refusal("risus-read-note-or-trait", text=excerpt(note.text)), note)
    else:
        yield replace(found, trait=replace(found.trait, note=limits.note(note.text) or found.trait.note))


def _unbracketed(line: Typed) -> Iterator[Piece]:
    for index, typed in enumerate(_one_trait_each(line.with_parentheses_whole())):
        if index and (conjunction := _STARTS_WITH_AND.match(typed.shape)):
            typed = typed[conjunction.end() :]
        try:
            found = _one_trait(typed)
            if found.form in ("bare", "colon") and _INNER_NUMBER.search(typed.shape[: len(found.trait.name)]):
                raise Refusal("risus-read-one-or-two", text=excerpt(typed.text))
        except Refusal as why:
            yield Unread(why, typed)
        else:
            yield found


def _one_trait_each(line: Typed) -> Iterator[Typed]:
    while line:
        end, following = _end_of_first_trait(line[: 2 * _LONGEST_TRAIT]) or (len(line.text), len(line.text))
        if piece := line[:end].strip():
            yield piece
        line = line[following:].strip(" ,;")


def _end_of_first_trait(line: Typed) -> tuple[int, int] | None:
    """Where it ends, and where the next starts."""
    dice_first = _DICE_FIRST.fullmatch(line.shape) or _NUMBER_FIRST.fullmatch(line.shape)
    if _NOTE_TO_THE_END.match(line.shape) or (dice_first and dice_first["note"]):
        return None
    if end := _end_of_note(line):
        return end
    marks = (mark for mark in _LIST_MARK.finditer(line.shape) if not _within_a_name(line, mark))
    ends = [mark.span() for mark in islice(marks, 1)]
    if re.match(_LEADING_DICE, line.shape):  # Then dice start each trait, and end none.
        ends += [gap.span() for gap in islice(_BEFORE_LEADING_DICE.finditer(line.shape), 1)]
    elif unmarked := _END_OF_TRAIT.search(line.shape):
        ends.append((unmarked.start() + len(unmarked[0].rstrip(" -•*")), unmarked.end()))
    return min(ends, key=lambda span: span[0], default=None)


def _end_of_note(line: Typed) -> tuple[int, int] | None:
    """For `Pilot (4): steering, swearing Cook (2)`, where the next trait's dice show that the note ends."""
    noted = re.match(
        rf"[^:0-9]{{1,80}}?{_ENCLOSED_DICE}(?P<lead> ?:| - )(?P<rest>[^()]*){_ENCLOSED_DICE}", line.shape
    )
    if noted is None:
        return None
    offset, rest = noted.start("rest"), line[noted.start("rest") :]
    comma = re.match(r".*[,;] ?", noted["rest"])
    if comma and not rest.text[comma.end()].islower():
        start: int | None = comma.end()
    elif noted["lead"] == " - " and not (rest.text[0].islower() or _LAST_SENTENCE_END.match(noted["rest"])):
        start = None  # The dash is the next trait's bullet.
    else:
        start = start_of_run_on(rest)
    return (offset + len(rest.shape[:start].rstrip(" ,;-•*")), offset + start) if start else None


def _within_a_name(line: Typed, mark: re.Match[str]) -> bool:
    """The comma of `Friend of gulls, eels and herons (4)`: no dice before it, and it starts no new name."""
    before, after = line[: mark.start()], line[mark.end() :].strip()
    if mark[0] != "," or not before or re.search("[0-9]", before.shape):
        return False
    dice = re.match(rf"[^0-9]{{1,{limits.NAME}}}?{_ENCLOSED_DICE}", after.shape)
    return dice is not None and (after.text[0].islower() or not re.search("[0-9]", after.shape[dice.end() :]))


def _one_trait(typed: Typed) -> Found:
    match = _match_trait(typed)
    name = typed.group(match, "name").strip()
    if re.fullmatch(r"\[[^\[\]]+\]", name.shape):
        name = name[1:-1]
    mark = re.search(rf"{_SUMMON}$", name.shape)
    note = typed.group(match, "note" if match["note"] is not None else "aside")
    is_bare_mark = match.re is _TRAIT_THEN_WORDS and is_summon_word(note)
    trait = Trait(
        name=limits.name(name[: mark.start() if mark else None].text),
        dice=int(match["dice"]),
        current=int(match["dice"]),
        note="" if is_bare_mark else limits.note(note.text),
        summon=bool(mark or match["summon"] or is_bare_mark),
    )
    leading: dict[re.Pattern[str], Form] = {_DICE_FIRST: "dice first", _NUMBER_FIRST: "number first"}
    return Found(trait, leading.get(match.re) or _form(typed.group(match, "gap")), typed)


def _match_trait(typed: Typed) -> re.Match[str]:
    match = None
    if len(typed.shape) <= _LONGEST_TRAIT:
        patterns = (_DICE_FIRST, _NUMBER_FIRST, _ONE_TRAIT)
        match = next(filter(None, (pattern.fullmatch(typed.shape) for pattern in patterns)), None)
        if match is None and (noted := _TRAIT_THEN_WORDS.fullmatch(typed.shape)):
            match = noted if _form(typed.group(noted, "gap")) == "parentheses" else None
    if match is None or not match["name"]:
        raise Refusal("risus-read-trait", text=excerpt(typed.text))
    digits = match["dice"]
    unclear_digits = len(digits) > 1 and not (len(digits) == 2 and 10 <= int(digits) <= MOST_DICE)
    part_of_a_number = re.search(r"[-+./]$|[ (]d$", match["name"])
    if len(digits) > 6 or (not match["gap"] and (unclear_digits or part_of_a_number)):
        raise Refusal("risus-read-digits", text=excerpt(typed.text))
    return match


def _form(gap: Typed) -> Form:
    """An arrow has the shape of a colon, but labels no other field."""
    if "(" in gap.shape or "[" in gap.shape:
        return "parentheses"
    return "colon" if re.search("[:：︰]", gap.text) else "bare"
