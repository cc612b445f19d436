"""The terms of a roll: its numbers, its push, what is rolled, and what counts in it."""

from bot.errors import Refusal
from bot.phrases import phrase
from bot.reading.lines.draft import Answer, Draft
from bot.reading.lines.meaning import Lexicon
from bot.reading.lines.scanner import NAMES, NUMBERED, Fit, Piece, is_han
from bot.reading.lines.secrecy import asks_for_secrecy
from bot.reading.lines.sentence import DETERMINERS, PROSE, RULES, VERBS, Sentence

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
        elif piece.kind == "plus" and _leads_to_a_name(sentence, piece):
            piece.kind = "using"
        elif not _wants_number(sentence, piece):
            piece.kind = "word"
    _gather_numbers(sentence, draft)


def _gather_numbers(sentence: Sentence, draft: Draft) -> None:
    for kind in NUMBERED:
        numbers = [piece.number for piece in sentence.of(kind) if piece.number is not None]
        if kind in ("plus", "minus"):
            _read_modifiers(draft, kind, [abs(number) for number in numbers])
        elif len(set(numbers)) > 1:
            answers: list[Answer] = [
                (phrase(f"line-{kind}", number=each), {kind: each}) for each in dict.fromkeys(numbers)
            ]
            draft.ask(phrase("line-ask-which"), answers)
        elif numbers:
            draft.set(**{kind: numbers[0]})


def _leads_to_a_name(sentence: Sentence, piece: Piece) -> bool:
    following = sentence.after(piece, DETERMINERS, anywhere=True)
    return following is not None and following.kind in NAMES


def _read_modifiers(draft: Draft, kind: str, numbers: list[int]) -> None:
    """They add up, unless one may only repeat another, or sum up those before it."""
    totals = {sum(numbers), sum(set(numbers))}
    if numbers and numbers[-1] == sum(numbers[:-1]):
        totals.add(numbers[-1])
    if len(totals) == 1:
        draft.set(**{kind: sum(numbers)})
    else:
        sign = "+" if kind == "plus" else "−"
        draft.ask(phrase("line-ask-which"), [(f"{sign}{total}", {kind: total}) for total in sorted(totals)])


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
        follows_term = piece.text.isdigit() and earlier and earlier.is_taken and sentence.closes(piece)
        counts_dice = sentence.kind_after(piece) == "counted"
        if follows_term or counts_dice or _follows_rule_word(sentence, piece):
            piece.is_taken, number = True, piece.number or 0
            answers: list[Answer] = [
                (phrase("line-difficulty", number=number), {"difficulty": number}),
                (f"+{number}", {"plus": draft.line.plus + number}),
                *([(f"−{number}", {"minus": draft.line.minus + number})] if counts_dice else []),
                (phrase("line-without", what=number), {}),
            ]
            draft.ask(phrase("line-ask-number", number=number), answers[draft.line.difficulty is not None :])


def _follows_rule_word(sentence: Sentence, number: Piece) -> bool:
    """As in "difficulty should be 2"."""
    earlier = [each for each in sentence.clause_of(number) if each.start < number.start]
    unused = [each for each in earlier if each.kind == "word" and each.number is None]
    return number.text.isdigit() and any("difficulty" in each.senses for each in unused)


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
            is_last = sentence.closes(piece) or _is_participle(sentence.after(piece))
            piece.is_taken = is_set_off and is_last and following != "person"
        is_in_doubt |= piece.kind != "word"
    if any(piece.is_taken for piece in sentence.of("push", "push-surely")):
        draft.set(push=True)
    elif is_in_doubt:
        draft.ask_whether(phrase("line-push"), push=True)


def _is_participle(piece: Piece | None) -> bool:
    """It starts the note, as in "push forcing the door", and is nothing that could be pushed."""
    return piece is not None and piece.text.endswith("ing") and not piece.text.endswith("thing")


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


def read_any_subject(sentence: Sentence, draft: Draft, lexicon: Lexicon) -> None:
    """For a line that is known to be a roll, though no subject stands out in it."""
    named = [each for each in sentence.pieces if "subject" in each.senses and each.fit > Fit.FRAGMENT]
    keys = dict.fromkeys(key for piece in named for key in piece.senses["subject"])
    if len(keys) == 1 and any(_is_chosen(sentence, piece) for piece in named):
        draft.set(subject=next(iter(keys)))
    elif keys:
        draft.ask(phrase("line-ask-action"), [(lexicon.label(key), {"subject": key}) for key in keys])


def _is_chosen(sentence: Sentence, piece: Piece) -> bool:
    """As in "let me try Cook real quick"."""
    is_led_up_to = sentence.opens(piece) and sentence.kind_before(piece) not in DETERMINERS
    return _is_exact(piece) and is_led_up_to and not _is_spoken_of(sentence, piece)


def _tells_an_action(sentence: Sentence) -> bool:
    """Or an enemy, since what is done to one can be told in any words."""
    is_done_to_someone = sentence.of("story-verb") and sentence.of("person", "self", "pronoun")
    return bool(sentence.of("verb") or is_done_to_someone) or any(map(sentence.is_foe, sentence.pieces))


def _rank(sentence: Sentence, piece: Piece, has_terms: bool) -> int:
    names_roll = sentence.kind_after(piece) == "using"  # "A Logic roll", but not "my Logic rolls are bad".
    is_called = sentence.is_introduced(piece) or (names_roll and sentence.kind_before(piece) != "own")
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
        if _is_gone(sentence, piece):
            piece.kind = "word"
        elif _counts(sentence, piece) and not piece.is_mistyped and len(piece.keys) == 1:
            piece.is_taken = True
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


def _is_gone(sentence: Sentence, piece: Piece) -> bool:
    """As in "I lost my rope" and "手電筒沒電了", but not in "don't forget my rope"."""
    earlier = sentence.before(piece, DETERMINERS)
    if earlier and earlier.kind == "gone":
        return sentence.kind_before(earlier) != "negation"
    return sentence.kind_after(piece, ("copula", "filler")) == "gone"


def _counts(sentence: Sentence, piece: Piece) -> bool:
    """An exact name counts anywhere, if nothing casts doubt on it. A part must stand like a term."""
    is_listed = sentence.opens(piece) and sentence.kind_before(piece, DETERMINERS) != "aim"
    is_used = sentence.kind_after(piece, DETERMINERS) == "person"  # "Shotgun the zombie".
    if is_listed and (sentence.closes(piece) or is_used):
        return True
    denials = [each for each in sentence.clause_of(piece) if each.kind in ("negation", "gone")]
    if any(each.start < piece.start for each in denials):  # "I don't have my rope".
        return False
    return sentence.is_introduced(piece) or (_is_exact(piece) and not _is_spoken_of(sentence, piece))


def _is_exact(piece: Piece) -> bool:
    return piece.fit == Fit.WHOLE and not piece.is_inflected and not piece.is_mistyped


def _may_count(sentence: Sentence, piece: Piece) -> bool:
    if piece.fit == Fit.WHOLE or sentence.is_introduced(piece) or sentence.kind_before(piece) == "own":
        return True
    is_long = piece.fit == Fit.PART and (is_han(piece.text) or sentence.closes(piece))
    return is_long and not _is_spoken_of(sentence, piece)


def _is_spoken_of(sentence: Sentence, piece: Piece) -> bool:
    """As in "logic is hard" and "手電筒不亮"."""
    return sentence.kind_after(piece, ("filler", "using")) in ("negation", "copula")
