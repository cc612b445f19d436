"""The terms of a roll: its numbers, its push, what is rolled, and what counts in it."""

from bot.errors import Refusal
from bot.phrases import phrase
from bot.reading.lines.draft import Answer, Draft
from bot.reading.lines.meaning import Lexicon
from bot.reading.lines.scanner import NUMBERED, Fit, Piece
from bot.reading.lines.secrecy import asks_for_secrecy
from bot.reading.lines.sentence import DETERMINERS, GRAMMAR, PROSE, RULES, VERBS, Sentence
from bot.reading.lines.tokens import is_han

_PUMPS_OFFERED = (1, 2, 3)


def read_numbers(sentence: Sentence, draft: Draft) -> None:
    for piece in sentence.of(*NUMBERED):
        earlier = sentence.before(piece)
        if piece.number is None and earlier and earlier.kind == "number" and piece.kind != "difficulty":
            piece.number, piece.start, piece.text = earlier.number, earlier.start, piece.text + earlier.text
            earlier.kind = "filler"  # As in "2 pumps".
        if piece.number is not None:
            piece.is_taken = not _is_counting(sentence, piece)
            piece.kind = piece.kind if piece.is_taken else "word"
        elif "aim" in piece.senses and sentence.after(piece, anywhere=True):
            piece.kind = "aim"
        elif not _wants_number(sentence, piece):
            piece.kind = "word"
    for kind in NUMBERED:
        numbers = [piece.number for piece in sentence.of(kind) if piece.number is not None]
        if kind in ("plus", "minus"):
            draft.set(**{kind: sum(map(abs, numbers))})
        elif len(set(numbers)) > 1:
            raise Refusal("line-twice", said=tuple(map(sentence.typed, sentence.of(kind))))
        elif numbers:
            draft.set(**{kind: numbers[0]})


def _is_counting(sentence: Sentence, piece: Piece) -> bool:
    """Whether it is only prose, as in "it is 3 vs 2", "me vs 3 orcs", "- 3 guards come" and "加一把勁"."""
    earlier, following = sentence.before(piece), sentence.after(piece)
    if earlier and earlier.kind == "number" and not sentence.opens(earlier):
        return True
    if following is None or following.kind not in PROSE:
        return False
    if not piece.text[-1].isdigit() or sentence.typed(piece).startswith("- "):
        return True
    follows_prose = sentence.kind_before(piece) in (*PROSE, "self", "pronoun")
    return follows_prose and piece.kind != "pump" and piece.text[0].isalpha() and following.text.endswith("s")


def _wants_number(sentence: Sentence, piece: Piece) -> bool:
    following = sentence.after(piece)
    return sentence.opens(piece) and (
        sentence.closes(piece) or bool(following and following.text[0].isdigit())
    )


def ask_about_numbers(sentence: Sentence, draft: Draft) -> None:
    """A rule word that has no number, or a number that has no rule word."""
    for piece in (each for each in sentence.of(*NUMBERED) if each.number is None):
        if piece.kind != "pump" or not sentence.closes(piece) or sentence.kind_after(piece) == "number":
            raise Refusal("line-needs-number", word=sentence.typed(piece))
        piece.is_taken = True
        pumps: list[Answer] = [(phrase("line-pump", number=each), {"pump": each}) for each in _PUMPS_OFFERED]
        draft.ask(phrase("line-ask-pump"), [*pumps, (phrase("line-no-pump"), {})])
    for piece in sentence.of("number"):
        earlier = sentence.before(piece, anywhere=True)
        if piece.text.isdigit() and earlier and earlier.is_taken and sentence.closes(piece):
            piece.is_taken, number = True, piece.number or 0
            answers: list[Answer] = [
                (phrase("line-difficulty", number=number), {"difficulty": number}),
                (f"+{number}", {"plus": draft.line.plus + number}),
                (phrase("line-without", what=number), {}),
            ]
            draft.ask(phrase("line-ask-number", number=number), answers[draft.line.difficulty is not None :])


def read_push(sentence: Sentence, draft: Draft) -> None:
    is_in_doubt = False
    for piece in sentence.of("push", "push-surely"):
        following = sentence.kind_after(piece)
        has_object = following in (*DETERMINERS, "pronoun", "goes-on", "copula")
        runs_on = following in PROSE and is_han(piece.text) and piece.kind == "push"
        earlier = sentence.before(piece)
        is_told = earlier and earlier.kind in (*DETERMINERS, "opener") and "intent" not in earlier.senses
        is_set_off = sentence.opens(piece) and not is_told  # "I'll push" says more than "I push".
        if piece.kind == "push" and (has_object or runs_on):
            piece.kind = "word"
        elif piece.kind == "push-surely":
            piece.is_taken = following != "goes-on"
        else:
            piece.is_taken = is_set_off and sentence.closes(piece) and following != "person"
        is_in_doubt |= piece.kind != "word"
    if any(piece.is_taken for piece in sentence.of("push", "push-surely")):
        draft.set(push=True)
    elif is_in_doubt:
        draft.ask_whether(phrase("line-push"), push=True)


def read_secrecy(sentence: Sentence, draft: Draft) -> None:
    """Names are left out, since a Secret agent rolls in the open."""
    unnamed = [each for each in sentence.pieces if not (each.is_taken and each.kind in ("subject", "asset"))]
    clauses: dict[int, list[str]] = {}
    for piece in unnamed:
        clauses.setdefault(piece.clause, []).append(sentence.typed(piece))
    if any(asks_for_secrecy(" ".join(clause)) for clause in clauses.values()):
        draft.set(secret=True)
        for piece in sentence.of("secret"):
            piece.is_taken = sentence.kind_before(piece) not in (*PROSE, "opener") or not sentence.after(
                piece
            )
    elif any(map(asks_for_secrecy, sentence.asides)):
        answers: list[Answer] = [(phrase("line-secret"), {"secret": True}), (phrase("line-open"), {})]
        draft.ask(phrase("line-ask-secret"), answers)


def read_subject(sentence: Sentence, draft: Draft, lexicon: Lexicon) -> None:
    """Of those named, the one that stands out most from the prose."""
    has_terms = any(piece.is_taken for piece in sentence.of(*RULES)) or _tells_an_action(sentence)
    ranks = {piece: _rank(sentence, piece, has_terms) for piece in sentence.of("subject")}
    best = max(ranks.values(), default=0)
    for piece, rank in ranks.items():
        piece.is_taken = rank == best > 0
        if not piece.is_taken:
            piece.kind = next((kind for kind in (*VERBS, "person") if kind in piece.senses), "word")
    chosen = [piece for piece in ranks if piece.is_taken]
    if others := [piece for piece in chosen if piece.senses.keys().isdisjoint((*VERBS, "person"))]:
        for piece in (each for each in chosen if each not in others):  # As "Bite" is in "bite Ann with Jaws".
            piece.is_taken, piece.kind = False, next(k for k in (*VERBS, "person") if k in piece.senses)
    keys = dict.fromkeys(key for piece in others or chosen for key in piece.keys)
    if len(keys) > 1:
        draft.ask(phrase("line-ask-which"), [(lexicon.label(key), {"subject": key}) for key in keys])
    elif keys:
        draft.set(subject=next(iter(keys)))


def _tells_an_action(sentence: Sentence) -> bool:
    """Or an enemy, since what is done to one can be told in any words."""
    is_done_to_someone = sentence.of("story-verb") and sentence.of("person", "self", "pronoun")
    return bool(sentence.of("verb") or is_done_to_someone) or any(map(sentence.is_foe, sentence.pieces))


def _rank(sentence: Sentence, piece: Piece, has_terms: bool) -> int:
    is_called = sentence.is_introduced(piece) or sentence.kind_after(piece) == "using"  # "A Logic roll".
    if _is_spoken_of(sentence, piece) and not is_called:
        return int(has_terms and sentence.opens(piece))
    is_first = sentence.kind_before(piece) in ("", *RULES, "person", "verb")
    if sentence.closes(piece) and (is_called or is_first):
        return 3
    if sentence.is_terse(piece):
        return 3 if has_terms or sentence.kind_before(piece) not in DETERMINERS else 0
    is_name = piece.fit != Fit.PART or is_han(piece.text)  # "Good morning" has a word of Good cook.
    starts_line = sentence.before(piece, RULES, anywhere=True) is None
    if is_called or (starts_line and (is_name or has_terms)):
        return 2
    is_clear = piece.fit != Fit.FRAGMENT or sentence.kind_before(piece) == "own" or sentence.closes(piece)
    return int(is_clear and (has_terms or (is_first and piece.fit == Fit.WHOLE and not piece.is_inflected)))


def read_assets(sentence: Sentence, draft: Draft, lexicon: Lexicon) -> None:
    doubtful: list[Piece] = []
    for piece in sentence.of("asset"):
        piece.is_taken = _counts(sentence, piece) and not piece.is_mistyped and len(piece.keys) == 1
        if piece.is_taken:
            draft.set(assets=piece.keys)
        elif _counts(sentence, piece) or _may_count(sentence, piece):
            doubtful.append(piece)
        else:
            piece.kind = "word"
    for piece in doubtful:
        piece.is_taken = sentence.opens(piece) and sentence.closes(piece)
        if not set(piece.keys).isdisjoint(draft.line.assets):
            continue
        if len(piece.keys) == 1:
            draft.ask_whether(lexicon.label(piece.keys[0]), assets=piece.keys)
        else:
            answers: list[Answer] = [(lexicon.label(key), {"assets": (key,)}) for key in piece.keys]
            draft.ask(phrase("line-ask-which"), [*answers, (phrase("line-neither"), {})])


def _counts(sentence: Sentence, piece: Piece) -> bool:
    leading = sentence.before(piece, DETERMINERS)
    if leading and "rolling" in leading.senses and leading is not sentence.before(piece):
        return False  # "I check my phone".
    is_listed = sentence.opens(piece) and sentence.kind_before(piece, DETERMINERS) != "aim"
    if sentence.is_introduced(piece) or (is_listed and sentence.closes(piece)):
        return True
    if is_listed and sentence.kind_after(piece, DETERMINERS) == "person":  # "Shotgun the zombie".
        return True
    if piece.fit != Fit.WHOLE or piece.is_inflected:
        return False
    if sentence.kind_after(piece) in (*RULES, "asset") and sentence.kind_before(piece) not in DETERMINERS:
        return True
    earlier = sentence.before(piece, GRAMMAR if sentence.of(*VERBS) else ())
    follows_term = earlier is not None and (earlier.is_taken or earlier.kind in VERBS)
    return is_listed and follows_term and not _is_spoken_of(sentence, piece)


def _may_count(sentence: Sentence, piece: Piece) -> bool:
    if _is_spoken_of(sentence, piece) and sentence.kind_before(piece) != "own":
        return False
    is_exact = piece.fit == Fit.WHOLE and not piece.is_inflected and not piece.is_mistyped
    is_near = piece.fit == Fit.WHOLE and sentence.opens(piece)
    is_long = piece.fit == Fit.PART and (is_han(piece.text) or sentence.closes(piece))
    return is_exact or is_near or is_long or sentence.kind_before(piece) == "own"


def _is_spoken_of(sentence: Sentence, piece: Piece) -> bool:
    """As in "phone is dead" and "手電筒沒電了"."""
    return sentence.kind_after(piece) in ("negation", "copula")
