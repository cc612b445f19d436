"""Reads a line: it finds the known vocabulary anywhere in it, and takes what is left as the note.

Where two readings differ in dice, cost or secrecy, it gives a question, with a line for each answer.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, takewhile

from bot import limits
from bot.errors import Refusal
from bot.reading.lines import actions, terms
from bot.reading.lines.draft import Draft
from bot.reading.lines.meaning import Lexicon, Reading, Seated
from bot.reading.lines.scanner import NAMES, NUMBERED, Fit, Piece, Scanner
from bot.reading.lines.sentence import GRAMMAR, RULES, VERBS, Sentence
from bot.reading.resemblance import gives_away
from bot.reading.text import HAN
from bot.reading.vocabulary import any_of

_LONGEST = 2 * limits.NOTE
_PREFIX = re.compile(rf"[.。．｡][rRｒＲ](?=[\s\d{HAN}])")
_MOST_TERMS = 32  # More are no one action, and would be slow to weigh against each other.
_QUESTION = re.compile(
    rf"""{any_of("line-musing")}(?![a-z]) | {any_of("line-question")}(?![a-z]).*[?？]$
    | .*{any_of("line-question-inside")} | .*{any_of("line-question-end")}[?？]?$""",
    re.IGNORECASE | re.VERBOSE,
)
_NAME_IN_WORDS = re.compile(rf"[{HAN} ]|[a-z]{{3}}", re.IGNORECASE)
_SEPARATORS = " \u3000,，、;；:："
# The brackets and signs that were around a term go with it.
_AFTER_TERM = re.compile(rf"^(?:[)）\]」』】`”]|\*\*|[*\"](?!\w)|[{_SEPARATORS}。!！?？/&+]|\.(?!\.)|- )+")
_BEFORE_TERM = re.compile(rf"(?:[(（\[「『【`“]|\*\*|(?<!\S)[*\"]|[{_SEPARATORS}/&+＋@-])+$")
_COMMENT = re.compile(r"^(?:[#＃]|//) ?")


def after_prefix(text: str) -> str:
    """What follows `.r`, or nothing if the text does not start so."""
    prefix = _PREFIX.match(text)
    return text[prefix.end() :].strip() if prefix else ""


def read(
    text: str,
    lexicon: Lexicon,
    table: Sequence[Seated] = (),
    *,
    like_dice: bool = False,
    is_announced: bool = False,
) -> Reading | None:
    """None if it is only talk, or starts `like_dice` and is. A line that `is_announced` as a roll is
    talk only if it names nothing to roll.
    """
    sentence, draft = _sentence(text, lexicon, table), Draft()
    if sentence is None or (like_dice and not _opens_with_a_check(sentence)):
        return None
    if (is_question := _is_question(sentence)) and not is_announced:
        return None
    terms.read_numbers(sentence, draft)
    terms.read_push(sentence, draft)
    actions.read_helpers(sentence, draft)
    terms.read_subject(sentence, draft, lexicon)
    terms.read_assets(sentence, draft, lexicon)
    actions.read_action(sentence, draft, lexicon)
    if is_announced and not draft.names_a_roll:
        terms.read_any_subject(sentence, draft, lexicon)
    if is_announced and not draft.names_a_roll:
        actions.offer_any_action(sentence, draft)
    if not draft.names_a_roll:
        return None
    actions.ask_about_unknown_means(sentence, draft)
    terms.ask_about_numbers(sentence, draft)
    terms.read_secrecy(sentence, draft)
    _read_note(sentence, draft, lexicon)
    if is_question:
        draft.confirm()
    return draft.finished()


def split_actors(
    text: str, lexicon: Lexicon, table: Sequence[Seated], controlled: Collection[str]
) -> tuple[tuple[str, ...], str]:
    """Those of the `controlled` whose names open the line, and the line without them."""
    sentence = _sentence(text, lexicon, table)
    if sentence is None:
        return (), text
    named: list[Piece] = []
    first = piece = next(
        each for each in (*sentence.pieces, None) if not each or each.kind not in ("article", "secret")
    )
    while piece and piece.kind == "person" and set(piece.keys) <= set(controlled):
        if len(piece.keys) > 1:
            raise Refusal("name-ambiguous", typed=sentence.typed(piece), options=piece.keys)
        if piece.count and len(ways := sentence.ways_to_count(piece)) > 1:
            raise Refusal("line-which-of-them", typed=sentence.typed(piece), first=ways[0][0])
        named.append(piece)
        piece = sentence.after(piece, ["and", "article"], anywhere=True)
    if first is None or not named:
        return (), text
    start = next((each.start for each in sentence.of("article") if each.start < first.start), first.start)
    following = sentence.after(named[-1])  # The "will" of "Wolf will howl" would open the rest as a subject.
    last = following if following and following.kind == "filler" else named[-1]
    rest = sentence.text[:start] + " " + sentence.text[last.end :].lstrip(" ,，:：")
    return tuple(each.keys[0] for each in named), rest


def _sentence(text: str, lexicon: Lexicon, table: Sequence[Seated]) -> Sentence | None:
    text = unicodedata.normalize("NFC", limits.one_line(text))
    if len(text) > _LONGEST:
        return None
    sentence = Sentence(text, _scanner(lexicon, tuple(table)), table)
    return sentence if len(sentence.of(*NAMES, *VERBS, *RULES, "helps")) <= _MOST_TERMS else None


_scanner = lru_cache(maxsize=8)(Scanner)  # A line is scanned for who acts, and again for what they do.


def _opens_with_a_check(sentence: Sentence) -> bool:
    """For a line that looks like dice. A trait called `D20` takes a rule word to tell it from the die."""
    first = next(iter(sentence.pieces), None)
    if first is None or first.kind != "subject" or first.fit != Fit.WHOLE or first.start > 0:
        return False
    following = sentence.after(first, anywhere=True)
    has_rule_word = following is not None and following.kind in NUMBERED and following.text[0].isalpha()
    return has_rule_word or bool(_NAME_IN_WORDS.search(sentence.typed(first)))


def _is_question(sentence: Sentence) -> bool:
    """As "can I attack the wolf?" is. One that opens with what to roll is a roll."""
    opens_with_roll = any(
        piece.kind == "subject" and piece.fit > Fit.FRAGMENT for piece in sentence.pieces[:1]
    )
    has_number = any(piece.number is not None for piece in sentence.of(*NUMBERED))
    return bool(_QUESTION.match(sentence.text)) and not (opens_with_roll or has_number)


def _read_note(sentence: Sentence, draft: Draft, lexicon: Lexicon) -> None:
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
