"""Reads a line: it finds the known vocabulary anywhere in it, and takes what is left as the note.

Where two readings differ in dice, cost or secrecy, it gives a question, with a line for each answer.
"""

import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import lru_cache

from bot import limits
from bot.errors import Refusal
from bot.reading.lines import actions, terms
from bot.reading.lines.draft import Draft
from bot.reading.lines.meaning import Lexicon, Reading, Seated
from bot.reading.lines.note import read_note
from bot.reading.lines.scanner import NAMES, NUMBERED, Fit, Piece, Scanner
from bot.reading.lines.sentence import RULES, VERBS, Sentence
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
    read_note(sentence, draft, lexicon)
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
