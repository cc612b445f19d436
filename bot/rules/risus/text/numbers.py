"""The third step: which of the numbers on a sheet are traits. An odd line is never guessed into them."""

import re
from collections import Counter

from bot.errors import Refusal
from bot.reading.text import HAN, Typed
from bot.reading.vocabulary import any_of
from bot.rules.risus.sheet import MOST_DICE
from bot.rules.risus.text.sections import Placed
from bot.rules.risus.text.trait_lines import Form, Found, Piece, Unread, after_owner, is_plain_list, pieces_of

_COUNTER = re.compile(rf"{any_of('risus-counter')}[ :(\[=-]*[0-9]")
_SENTENCE_START = re.compile(rf"{any_of('risus-sentence-start')}(?![a-z])")
_SENTENCE = re.compile(rf"(?:\S+ ){{2,}}[a-z]|\S+ [a-z]+ \S|.*[{HAN}]{{9}}|.*[:：]")
_MOST_USUAL_DICE = 6
_ENCLOSED: set[Form] = {"brackets", "parentheses"}


def pieces_by_line(lines: list[Placed]) -> list[list[Piece]]:
    """What each line holds. A line of words holds no `Found`."""
    candidates = [_candidates(line) for line in lines]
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
    if enclosed or (everywhere["bare"] >= everywhere["colon"] and not in_a_bare_list):
        return [_as_words(p.typed) if isinstance(p, Found) and p.form == "colon" else p for p in pieces]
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
