"""The text form of a sheet: reading what people paste, and writing it back."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice

from bot.errors import Refusal
from bot.names import excerpt
from bot.rules import limits
from bot.rules.risus.sheet import MOST_DICE, MOST_TRAITS, Sheet, Trait, checked_traits
from bot.rules.text import HAN, NAME_LABEL, Typed, labels, written

_LABELS = labels(name=NAME_LABEL, description="description|描述|簡介", traits="traits?|clich[eé]s?|特徵|特征")
_SUMMON = r"[(\[] ?(?:summon|召[喚唤](?:生物)?) ?[)\]]"
_BRACKETED = re.compile(rf"\[(?P<body>[^\[\]\n]{{0,200}}[0-9]\)? ?(?:{_SUMMON})? ?)\]")
_ONE_TRAIT = re.compile(
    rf"(?P<name>.*?)(?P<gap> - | ?× ?|[ :]*[(\[] ?|[ :]*)(?P<dice>[0-9]+) ?(?:d6?|dice|顆骰?|骰)?[)\]]?"
    rf" ?(?P<summon>{_SUMMON})?(?:(?: ?:| - ) ?(?P<note>.*)| ?\((?P<aside>[^0-9].*)\))?[.。]?"
)
# Where line breaks became spaces, the next trait starts after a number that can only be dice.
_NEXT_TRAIT = re.compile(
    rf"(?:(?<=[{HAN}][0-9])|(?<=[{HAN}][ :][0-9])|(?<=\([0-9]\))|(?<=summon\))|(?<=召[喚唤]\)))"
    r" (?:[-•*] ?)?(?=[^0-9(\[:][^:]{0,80}(?:: ?)?[0-9])"
    r"|(?<=[0-9]) [-•*] (?=[^:]{0,80}[0-9])"
)
_LIST_MARK = re.compile(
    r"[,;]|(?<=[0-9])。|(?<=[0-9]) ?[/|] ?(?=[^0-9 ])|(?<=[0-9]) [0-9]{1,2}[.)] ?(?=[^0-9 ])"
)
_INNER_NUMBER = re.compile(rf"(?:^|[^0-9])[1-9] [^0-9]|[{HAN}][1-9][{HAN}]")
_LONGEST_TRAIT = 2 * (limits.NAME + limits.NOTE)
_MOST_READ = 10 * MOST_TRAITS


def looks_like_sheet(raw: str) -> bool:
    """Whether it lists traits below a name, as a name alone never does."""
    typed = Typed.of(raw).strip()
    below_first_line = list(islice(typed.lines(), 1, _MOST_READ))
    labelled = any(label.lastgroup == "traits" for label in _LABELS.finditer(typed.shape))
    bracketed = _BRACKETED.search(typed.shape) and (below_first_line or _LABELS.search(typed.shape))
    return bool(labelled or bracketed) or any(map(_reads_as_traits, below_first_line))


def read_sheet(raw: str) -> Sheet:
    parts: dict[str, Typed] = {}
    for label, part in Typed.of(raw).sections(_LABELS):
        if label in parts:
            raise Refusal("read-label-twice", text=excerpt(part.text))
        parts[label] = part
    above = parts.pop("")
    labelled = "traits" in parts
    if "name" not in parts:
        parts = {"name": above, **parts}
        if not above.strip() or (not labelled and _reads_as_traits(next(above.lines(), above))):
            raise Refusal("read-no-name")
    words: dict[str, list[str]] = {}
    traits: list[Trait] = []
    for label, part in parts.items():
        if label != "traits":
            words[label], part = _words_then_traits(part, one_line=label == "name", labelled=labelled)
        traits += _traits(part)
    return Sheet(
        name=limits.name(" ".join(words["name"])),
        description=limits.description("\n".join(words.get("description", []))),
        traits=checked_traits(traits),
    )


def read_traits(raw: str) -> tuple[Trait, ...]:
    """Traits alone. Their number and dice are the caller's to check: a draft takes 0 as "remove"."""
    typed = Typed.of(raw).strip()
    label = _LABELS.match(typed.shape)
    traits = tuple(_traits(typed[label.end() :] if label and label.lastgroup == "traits" else typed))
    if not traits:
        raise Refusal("risus-no-traits")
    return traits


def _words_then_traits(part: Typed, *, one_line: bool, labelled: bool) -> tuple[list[str], Typed]:
    """Split what follows a name or description label where the traits begin."""
    words: list[str] = []
    part = part.strip()
    offset = 0
    for shape in part.shape.split("\n"):
        line = part[offset : offset + len(shape)]
        if words and (one_line or (not labelled and _reads_as_traits(next(line.lines(), line)))):
            return words, part[offset:]
        if not labelled and (bracket := _BRACKETED.search(shape)):
            return [*words, line[: bracket.start()].strip(" ,;•").text], part[offset + bracket.start() :]
        words.append(line.text)
        offset += len(shape) + 1
        if offset > 2 * limits.DESCRIPTION:  # Too long already; the caller says so.
            break
    return words, part[:0]


def _reads_as_traits(line: Typed) -> bool:
    try:
        traits = list(islice(_line_of_traits(line), _MOST_READ))
    except Refusal:
        return False
    return bool(traits) and line.shape.find("[") <= 0 and all(1 <= t.dice <= MOST_DICE for t in traits)


def _traits(part: Typed) -> list[Trait]:
    traits = list(islice((trait for line in part.lines() for trait in _line_of_traits(line)), _MOST_READ))
    limits.at_most("traits", len(traits), MOST_TRAITS)
    return traits


def _line_of_traits(line: Typed) -> Iterator[Trait]:
    brackets = [found for found in _BRACKETED.finditer(line.shape) if not found["body"].strip().isdigit()]
    yield from _unbracketed(line[: brackets[0].start()].strip(" -•*") if brackets else line)
    for bracket, following in zip(brackets, [*brackets[1:], None], strict=False):
        trait = _one_trait(line[bracket.start("body") : bracket.end("body")].strip())
        rest = line[bracket.end() : following.start() if following else None].strip()
        mark = re.match(_SUMMON, rest.shape)
        rest = rest[mark.end() if mark else 0 :].strip()
        listed = rest.shape.startswith((",", ";"))
        lead = re.match(r"(?:: ?|- )?", rest.shape)
        assert lead is not None
        note = rest[lead.end() :].strip(" ,;-•*" if following else " ")
        if not (listed or lead[0]) and _reads_as_traits(note):
            raise Refusal("risus-read-note-or-trait", text=excerpt(note.text))
        summon = trait.summon or mark is not None
        yield Trait(trait.name, trait.dice, trait.dice, "" if listed else limits.note(note.text), summon)
        if listed:
            yield from _unbracketed(rest)


def _unbracketed(line: Typed) -> Iterator[Trait]:
    # Commas after "Mechanic 3:" belong to its note.
    noted = re.match(r"[^,;:0-9]{1,80}[0-9]{1,2}(?: ?:| - )(?!.*[0-9])", line.shape)
    for listed in [line] if noted else line.split(_LIST_MARK):
        for piece in listed.split(_NEXT_TRAIT):
            trait = _one_trait(piece)
            if _INNER_NUMBER.search(piece.shape[: len(trait.name)]):
                raise Refusal("risus-read-one-or-two", text=excerpt(piece.text))
            yield trait


def _one_trait(piece: Typed) -> Trait:
    match = _ONE_TRAIT.fullmatch(piece.shape) if len(piece.shape) <= _LONGEST_TRAIT else None
    if match is None or not match["name"]:
        raise Refusal("risus-read-trait", text=excerpt(piece.text))
    digits = match["dice"]
    unclear_digits = len(digits) > 1 and not (len(digits) == 2 and 10 <= int(digits) <= MOST_DICE)
    if len(digits) > 6 or (not match["gap"] and (unclear_digits or match["name"][-1] in "-+./")):
        raise Refusal("risus-read-digits", text=excerpt(piece.text))
    name = piece[: match.end("name")].strip()
    if re.fullmatch(r"\[[^\[\]]+\]", name.shape):
        name = name[1:-1]
    mark = re.search(rf"{_SUMMON}$", name.shape)
    note = piece[slice(*match.span("note" if match["note"] is not None else "aside"))]
    return Trait(
        name=limits.name(name[: mark.start() if mark else None].text),
        dice=int(digits),
        current=int(digits),
        note=limits.note(note.text),
        summon=bool(mark or match["summon"]),
    )


def write_traits(traits: Sequence[Trait], words: Mapping[str, str]) -> str:
    """`words` holds the reader's word for `summon`."""
    return "\n".join(_trait_line(trait, words) for trait in traits)


def _trait_line(trait: Trait, words: Mapping[str, str]) -> str:
    def write(quote: Callable[[str], str]) -> str:
        gap = "" if re.search(f"[{HAN}]$", trait.name) else " "
        summon = f" ({words['summon']})" if trait.summon else ""
        return f"[{quote(trait.name)}{gap}{trait.dice}]{summon} {quote(trait.note)}".strip()

    whole = Trait(trait.name, trait.dice, trait.dice, trait.note, trait.summon)
    return written([whole], write, lambda line: list(read_sheet(f"Name: x\n{line}").traits))


def write_sheet(sheet: Sheet, words: Mapping[str, str]) -> str:
    """`words` holds the reader's labels `name` and `description`, and the word for `summon`."""

    def write(quote: Callable[[str], str]) -> str:
        lines = [words["name"] + quote(sheet.name)]
        if sheet.description:
            lines.append(words["description"] + quote(sheet.description))
        return "\n".join([*lines, write_traits(sheet.traits, words)])

    def read(text: str) -> tuple[str, str, int]:
        again = read_sheet(text)
        return again.name, again.description, len(again.traits)

    return written((sheet.name, sheet.description, len(sheet.traits)), write, read)
