"""What is left of a line once its action has been read."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from bot.reading.lines.draft import Draft
from bot.reading.lines.meaning import Lexicon
from bot.reading.lines.scanner import Piece
from bot.reading.lines.sentence import GRAMMAR, RULES, Sentence
from bot.reading.resemblance import gives_away

_SEPARATORS = " \u3000,，、;；:："
# The brackets and signs that were around a term go with it.
_AFTER_TERM = re.compile(rf"^(?:[)）\]」』】`”]|\*\*|[*\"](?!\w)|[{_SEPARATORS}。!！?？/&+]|\.(?!\.)|- )+")
_BEFORE_TERM = re.compile(rf"(?:[(（\[「『【`“]|\*\*|(?<!\S)[*\"]|[{_SEPARATORS}/&+＋@-])+$")
_COMMENT = re.compile(r"^(?:[#＃]|//) ?")


def read_note(sentence: Sentence, draft: Draft, lexicon: Lexicon) -> None:
    """A note that comes near a private name is dropped whole, since any of it might tell."""
    note = " ".join(filter(None, _stretches(sentence)))
    near = [name.key for name in lexicon.assets if name.private and note and gives_away(note, name.spelling)]
    draft.set(note="" if near else note)
    known = {key for keys in draft.may_have("assets") for key in keys}
    for key in (each for each in dict.fromkeys(near) if each not in known):
        draft.ask_whether(lexicon.label(key), assets=(key,))


def _stretches(sentence: Sentence) -> Iterator[str]:
    clauses = (list(pieces) for _, pieces in groupby(sentence.pieces, lambda piece: piece.clause))
    start = 0
    for piece in (each for clause in clauses for each in _not_in_note(clause)):
        yield _tidied(_BEFORE_TERM.sub("", sentence.text[start : piece.start]), follows_term=start > 0)
        start = piece.end
    yield _tidied(sentence.text[start:], follows_term=start > 0)


def _not_in_note(clause: Sequence[Piece]) -> list[Piece]:
    """Names stay where they are words of a sentence: "I try Swordplay on him"."""
    if all(piece.is_taken or piece.kind in GRAMMAR for piece in clause):
        return list(clause)
    opening = list(takewhile(_is_heading, clause))
    while opening and not opening[-1].is_taken:
        opening.pop()
    closing = list(takewhile(lambda piece: piece.is_taken, reversed(clause)))
    if len(closing) < len(clause) and clause[-len(closing) - 1].kind in GRAMMAR:
        closing = []
    return [
        each
        for each in clause
        if each in opening or each in closing or (each.is_taken and each.kind in RULES)
    ]


def _is_heading(piece: Piece) -> bool:
    return piece.kind not in ("opener", "story-verb") and (piece.is_taken or piece.kind in GRAMMAR)


def _tidied(stretch: str, *, follows_term: bool) -> str:
    stretch = _COMMENT.sub("", _AFTER_TERM.sub("", stretch) if follows_term else stretch).strip(_SEPARATORS)
    return stretch if stretch.strip(".!?！？。") else ""
