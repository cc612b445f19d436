"""What a line does, to whom, and with whose help."""

from dataclasses import dataclass

from bot.errors import Refusal
from bot.limits import excerpt
from bot.phrases import Phrase, joined, phrase
from bot.reading.lines.draft import Answer, Draft
from bot.reading.lines.meaning import Lexicon
from bot.reading.lines.scanner import Fit, Piece, is_han
from bot.reading.lines.sentence import DETERMINERS, GRAMMAR, PROSE, RULES, VERBS, Sentence

_AIMED = ("attack", "heal")  # The actions that have targets.
_LONGEST_CHINESE_NAME = 3  # Anything longer is more likely a battle cry.
_TARGETS = ("person", "everyone", "self")
_BEFORE_HELPS = ("filler", "copula", "opener", "each")  # "Ben is also going to help".
_BEFORE_TARGET = (*GRAMMAR, *RULES, "subject", "asset", "unarmed", "each", *VERBS)


@dataclass(frozen=True)
class _Deed:
    """An action that the line may mean."""

    action: str
    verb: Piece | None = None
    targets: tuple[Piece, ...] = ()
    is_sure: bool = False


def read_helpers(sentence: Sentence, draft: Draft) -> None:
    """`helped by Ben`, `Ben and Cleo help`, `小晴來幫我`."""
    for word in sentence.pieces:
        friends: list[Piece] = []
        if "helped-by" in word.senses:
            friends = _friends(sentence, sentence.after(word, GRAMMAR, anywhere=True), forward=True)
        if "helps" in word.senses and not friends and sentence.kind_after(word) != "person":
            earlier = sentence.before(word, _BEFORE_HELPS, anywhere=sentence.before(word) is None)
            friends = _friends(sentence, earlier, forward=False)
        for piece in [word, *friends] if friends else []:
            piece.is_taken, piece.kind = True, "helper"
        for piece in sorted(friends, key=lambda each: each.start):
            _choose_people(draft, "helpers", [(name,) for name in piece.senses["person"]])
    _ask_about_distant_helpers(sentence, draft)
    for word in sentence.of("helps", "helped-by"):
        word.kind = "word"


def _ask_about_distant_helpers(sentence: Sentence, draft: Draft) -> None:
    """A friend is named and help is spoken of, but not side by side. Help for someone is another thing."""
    unread = (each for each in sentence.pieces if "helps" in each.senses and not each.is_taken)
    help_words = [each for each in unread if sentence.kind_after(each) != "person"]
    people = (each for each in sentence.of("person") if not each.is_taken and len(each.keys) == 1)
    friends = (each for each in people if not (sentence.is_foe(each) or _is_actor(sentence, each)))
    if help_words and (helpers := tuple(dict.fromkeys(each.keys[0] for each in friends))):
        draft.ask_whether(phrase("line-helped-by", who=helpers), helpers=helpers)
        for word in help_words:
            word.kind, word.senses = "word", {}


def _friends(sentence: Sentence, piece: Piece | None, *, forward: bool) -> list[Piece]:
    found: list[Piece] = []
    while piece and piece.kind == "person" and not _is_actor(sentence, piece):
        is_listed_first = forward and not found  # After "helped by", even an enemy is meant as a helper.
        if sentence.is_foe(piece) and not is_listed_first:
            break
        found.append(piece)
        piece = (sentence.after if forward else sentence.before)(piece, ["and"], anywhere=True)
    return found


def _is_actor(sentence: Sentence, piece: Piece) -> bool:
    return any(sentence.table[key].is_actor for key in piece.keys)


def _choose_people(draft: Draft, field: str, choices: list[tuple[str, ...]]) -> None:
    if len(choices) == 1:
        draft.set(**{field: choices[0]})
    else:
        draft.ask(phrase("line-ask-which"), [(names, {field: names}) for names in choices])


def read_action(sentence: Sentence, draft: Draft, lexicon: Lexicon) -> None:
    verbs = [piece for piece in sentence.pieces if piece.kind in (*VERBS, "subject", "asset")]
    deeds = _best_of_each([deed for verb in verbs if (deed := _deed_of(sentence, draft, verb))])
    deeds = deeds or _deeds_without_verb(sentence, draft, lexicon)
    if len(deeds) == 1 and deeds[0].is_sure:
        _take(sentence, draft, deeds[0])
    elif deeds:
        answers = [answer for deed in deeds for answer in _answers(sentence, draft, deed)]
        if draft.may_have("subject") and not any(deed.is_sure for deed in deeds):
            answers.append((phrase("line-action-check"), {"action": "check"}))
        draft.ask(_question_about(sentence, deeds), answers)


def offer_any_action(sentence: Sentence, draft: Draft) -> None:
    """For a line that is known to be a roll, though no verb in it is declared."""
    deeds = [_Deed(_action_of(verb), verb, _targets_of(sentence, verb)) for verb in sentence.of(*VERBS)]
    if answers := [answer for deed in _best_of_each(deeds) for answer in _answers(sentence, draft, deed)]:
        draft.ask(_question_about(sentence, deeds), answers)


def _question_about(sentence: Sentence, deeds: list[_Deed]) -> Phrase:
    """An attack on someone who is not at the table would go to another, so that is said."""
    for deed in (each for each in deeds if each.action == "attack" and not each.targets):
        stranger = deed.verb and sentence.after(deed.verb, (*DETERMINERS, "aim"))
        if stranger and stranger.kind == "word":
            return phrase("line-ask-other-target", typed=excerpt(sentence.text[stranger.start :]))
    return phrase("line-ask-action")


def _action_of(verb: Piece) -> str:
    return next((verb.senses[kind][0] for kind in VERBS if kind in verb.senses), "")


def _deed_of(sentence: Sentence, draft: Draft, verb: Piece) -> _Deed | None:
    action = _action_of(verb)
    if not action or _is_anothers(sentence, verb):
        return None
    if sentence.kind_after(verb) == "copula":  # "Healing is slow".
        return None
    targets = _targets_of(sentence, verb) if action in (*_AIMED, "help") else ()
    if action == "help":
        return _help(sentence, draft, verb, targets)
    if targets:
        is_foe = all(sentence.is_foe(each) or each.kind == "everyone" for each in targets)
        is_plain = "verb" in verb.senses and verb.kind in VERBS
        is_expected = is_foe if action == "attack" else not any(map(sentence.is_foe, targets))
        is_check = draft.line.difficulty is not None and not (is_plain or is_expected)
        if is_check or (action == "attack" and targets[0].kind == "self"):
            return None
        is_only_said = sentence.kind_before(verb, ["opener", "person"]) == "peaceful"  # "I offer to kill it".
        return _Deed(action, verb, targets, is_sure=(is_plain or is_expected) and not is_only_said)
    return _deed_with_no_object(sentence, draft, verb) if verb.kind in VERBS else None


def _is_anothers(sentence: Sentence, verb: Piece) -> bool:
    """As in "the wolf attacks me". Nobody may type another's action as an order."""
    doer, victim = sentence.before(verb, ["filler", "copula"]), sentence.after(verb, ["aim", *DETERMINERS])
    first, following = sentence.pieces[0], sentence.after(verb, GRAMMAR, anywhere=True)
    is_order = first.kind == "person" and sentence.before(verb, anywhere=True) is first
    if is_order and not _is_actor(sentence, first) and following and following.kind == "person":
        raise Refusal("not-yours", who=first.keys[0])
    if doer is None or doer.kind not in ("person", "pronoun") or _is_actor_named(sentence, doer):
        return False
    leading = sentence.before(doer, DETERMINERS)
    is_object = leading is not None and (
        leading.kind == "aim" or _action_of(leading) == "help"
    )  # "幫甲治療".
    is_told = verb.is_inflected or bool(victim and victim.kind in ("self", "opener"))
    is_told |= leading is not None and _action_of(leading) == "defend"  # "Block the wolf's bite".
    return not is_object and (is_told or not sentence.is_terse(verb))


def _is_actor_named(sentence: Sentence, piece: Piece) -> bool:
    return piece.kind == "person" and _is_actor(sentence, piece)


def _targets_of(sentence: Sentence, verb: Piece) -> tuple[Piece, ...]:
    """Its object, with those listed after it."""
    first = _object_of(sentence, verb)
    if first is None:
        return ()
    found = [first]
    while following := sentence.after(found[-1], ["and", *DETERMINERS], anywhere=True):
        if following.kind != "person" or not sentence.closes(following):
            break
        if found[-1].kind == "everyone":  # "All the goblins".
            found.pop().kind = "each"
        elif sentence.is_foe(following) != sentence.is_foe(first):
            break
        found.append(following)
    return tuple(found)


def _object_of(sentence: Sentence, verb: Piece) -> Piece | None:
    following = sentence.after(verb, _BEFORE_TARGET, anywhere=True)
    if (
        following
        and following.kind in _TARGETS
        and (following.clause == verb.clause or sentence.closes(following))
    ):
        is_anothers_verb = sentence.kind_before(following, GRAMMAR) in VERBS and _other_verb(
            sentence, following, verb
        )
        return None if is_anothers_verb else following
    for piece in (each for each in sentence.clause_of(verb) if each.kind in _TARGETS):
        leading = sentence.before(piece, DETERMINERS)
        if leading and leading.kind == "word" and sentence.kind_before(leading) == "article":
            leading = sentence.before(leading, DETERMINERS)  # Past an adjective.
        is_for = leading is not None and _action_of(leading) == "help" and _action_of(verb) == "heal"
        if leading and (leading is verb or leading.kind == "aim" or is_for):
            return piece
    return None


def _other_verb(sentence: Sentence, target: Piece, verb: Piece) -> bool:
    nearest = sentence.before(target, GRAMMAR)
    return nearest is not None and _action_of(nearest) not in (_action_of(verb), "help")


def _help(sentence: Sentence, draft: Draft, verb: Piece, targets: tuple[Piece, ...]) -> _Deed | None:
    """Help joins a roll that has its own difficulty. And it is an everyday word."""
    is_for_friend = bool(targets) and targets[0].kind == "person"
    if targets and not is_for_friend:  # "Help me".
        return None
    if not is_for_friend and not (sentence.opens(verb) and sentence.closes(verb)):
        return None
    if draft.line.difficulty is not None or sentence.kind_before(verb) in DETERMINERS:
        return _Deed("help", verb, targets) if is_for_friend and sentence.is_terse(verb) else None
    leads = sentence.before(verb, GRAMMAR, anywhere=True) is None
    return _Deed("help", verb, targets, is_sure=sentence.is_terse(verb) or (leads and "verb" in verb.senses))


def _deed_with_no_object(sentence: Sentence, draft: Draft, verb: Piece) -> _Deed | None:
    action, has_subject = _action_of(verb), bool(draft.may_have("subject"))
    is_check = has_subject and draft.line.difficulty is not None
    names_a_thing = sentence.kind_after(verb, (*DETERMINERS, "aim", "goes-on")) == "word"
    is_noun = sentence.kind_before(verb) in DETERMINERS
    is_declared = sentence.opens(verb) and not (names_a_thing or is_noun)
    if action == "attack":
        return _attack_with_no_object(sentence, verb, has_subject, is_check, is_declared)
    if action == "defend":
        return _defense(sentence, verb, has_subject, is_check, is_declared)
    if verb.kind == "verb" and is_declared and (sentence.is_terse(verb) or not is_check):
        named = [each for each in sentence.of("person") if action == "heal" and not sentence.is_foe(each)]
        return _Deed(
            action, verb, tuple(named[:1]), is_sure=len(named) < 2 and all(map(sentence.is_terse, named))
        )
    has_terms = draft.line.assets or draft.line.push or draft.line.difficulty is not None
    if verb.kind == "verb" and action not in _AIMED and has_terms and not (has_subject or is_noun):
        return _Deed(action, verb, is_sure=True)  # Nothing else is there for the terms to belong to.
    if has_subject:
        return _Deed(action, verb) if not is_check and (verb.kind == "verb" or is_declared) else None
    if not sentence.opens(verb) or is_noun or not (verb.kind == "verb" or is_declared):
        return None
    return _Deed(action, verb, is_sure=verb.kind == "verb" and action not in _AIMED)


def _attack_with_no_object(
    sentence: Sentence, verb: Piece, has_subject: bool, is_check: bool, is_declared: bool
) -> _Deed | None:
    named = [each for each in sentence.of("person") if sentence.is_foe(each)]
    foes = tuple({each.keys: each for each in named}.values())
    has_foes = any(each.is_foe for each in sentence.table.values())
    is_plain = verb.kind == "verb"
    if is_check and not foes and not (has_foes and is_declared and is_plain):
        return None
    if not is_declared:
        is_possible = is_plain and (has_foes if has_subject else sentence.opens(verb))
        return _Deed("attack", verb) if is_possible and not foes else None
    if not is_plain and not has_foes:
        return None
    is_aimed = is_plain or bool(foes) or not has_subject or sentence.kind_after(verb, GRAMMAR) == "pronoun"
    is_whole = (
        is_plain or has_subject or sentence.closes(verb) or sentence.kind_after(verb, GRAMMAR) == "pronoun"
    )
    friends = [each for each in sentence.of("person") if each not in named and sentence.is_terse(each)]
    is_one_list = all(sentence.kind_before(each, DETERMINERS) == "and" for each in foes[1:])
    is_sure = is_aimed and is_whole and is_one_list and not is_check and not friends
    return _Deed("attack", verb, (foes if is_one_list else foes[:1]) or tuple(friends[:1]), is_sure)


def _defense(
    sentence: Sentence, verb: Piece, has_subject: bool, is_check: bool, is_declared: bool
) -> _Deed | None:
    """It need not ask: a line with no action also answers an attack that waits."""
    attackers = tuple(filter(sentence.is_foe, sentence.of("person")))[:1]
    is_plain = verb.kind == "verb" and is_declared
    if is_check:
        is_meant = is_plain and sentence.is_terse(verb)
    elif has_subject:
        is_meant = is_plain or (is_declared and sentence.is_terse(verb)) or bool(attackers)
    else:
        is_meant = is_declared or (sentence.opens(verb) and bool(attackers))
    return _Deed("defend", verb, attackers, is_sure=True) if is_meant else None


def _best_of_each(deeds: list[_Deed]) -> list[_Deed]:
    """One for each action and its targets. To help is often only a way to say for whom it is done."""
    best: dict[tuple[str, tuple[Piece, ...]], _Deed] = {}
    for deed in sorted(deeds, key=lambda each: (not each.targets, not each.is_sure)):
        if deed.targets or not any(action == deed.action for action, _ in best):
            best.setdefault((deed.action, deed.targets), deed)
    others = [deed for deed in best.values() if deed.action != "help"] or list(best.values())
    return [deed for deed in others if deed.is_sure] or others


def _deeds_without_verb(sentence: Sentence, draft: Draft, lexicon: Lexicon) -> list[_Deed]:
    """Someone is named, and it is not said what is done to them."""
    if not (draft.may_have("subject") or draft.line.assets or sentence.of("unarmed")):
        return []
    is_defense = any(_action_of(each) == "defend" for each in sentence.of(*VERBS))
    deeds = [
        _Deed("heal", None, (each,)) for each in sentence.of("self") if _is_only_aimed_at(sentence, each)
    ]
    for person in sentence.of("person"):
        is_bare = sentence.is_terse(person)
        if sentence.is_foe(person):
            is_peaceful = any(each.kind == "peaceful" for each in sentence.clause_of(person))
            is_aside = not is_bare or sentence.is_introduced(person)
            is_check = is_defense or is_peaceful or (draft.line.difficulty is not None and is_aside)
            is_named = is_bare or person.fit == Fit.WHOLE or not is_han(person.text)
            deeds += [_Deed("attack", None, (person,))] if is_named and not is_check else []
        elif is_bare and not _is_actor(sentence, person) and not is_defense:
            if "helpers" in lexicon.rule_words:
                if sentence.kind_before(person) not in ("aim", "opener"):
                    draft.ask_whether(phrase("line-helped-by", who=person.keys[0]), helpers=person.keys[:1])
            elif draft.line.difficulty is None and sentence.kind_after(person) not in VERBS:
                deeds += [_Deed("heal", None, (person,)), _Deed("help", None, (person,))]
    distinct = {(deed.action, deed.targets[0].keys): deed for deed in deeds if deed.action in lexicon.actions}
    return list(distinct.values())


def _is_only_aimed_at(sentence: Sentence, piece: Piece) -> bool:
    """As in `Medic on myself`."""
    return sentence.kind_before(piece) == "aim" and sentence.is_terse(piece)


def _take(sentence: Sentence, draft: Draft, deed: _Deed) -> None:
    draft.set(action=deed.action, unarmed=_is_unarmed(sentence, draft, deed))
    for piece in (*filter(None, [deed.verb]), *deed.targets, *sentence.of("each")):
        piece.is_taken = True
    for target in deed.targets:
        _choose_people(draft, "targets", _choices_for(sentence, target))
    if (
        deed.verb
        and not draft.may_have("subject")
        and len(subjects := deed.verb.senses.get("subject", ())) == 1
    ):
        draft.set(subject=subjects[0])  # "Shoot the wolf", from one who has Shooting.


def _answers(sentence: Sentence, draft: Draft, deed: _Deed) -> list[Answer]:
    label = phrase(f"line-action-{deed.action}")
    fields = {"action": deed.action, "unarmed": _is_unarmed(sentence, draft, deed)}
    if not deed.targets:
        return [(label, fields)]
    first, *others = (_choices_for(sentence, target) for target in deed.targets)
    choices = [(*names, *(name for each in others for name in each[0])) for names in first]
    return [(joined(label, names, by=" "), fields | {"targets": names}) for names in choices]


def _is_each(sentence: Sentence, target: Piece) -> bool:
    leading = sentence.before(target, DETERMINERS)
    return bool(leading and leading.kind == "each") or sentence.kind_after(target) == "each"


def _choices_for(sentence: Sentence, target: Piece) -> list[tuple[str, ...]]:
    """Each is all whom it could mean at once."""
    if target.kind == "self":
        return [tuple(each.name for each in sentence.table.values() if each.is_actor)[:1]]
    if target.count:
        return sentence.ways_to_count(target)
    if target.kind == "person" and _is_each(sentence, target):
        return [tuple(name for key in target.keys for name in sentence.table[key].members or [key])]
    return [(key,) for key in target.keys]


def _is_unarmed(sentence: Sentence, draft: Draft, deed: _Deed) -> bool:
    if deed.action != "attack":
        return False
    for piece in sentence.of("unarmed"):
        piece.is_taken = True
    is_blow = deed.verb is not None and "blow" in deed.verb.senses and not draft.line.assets
    return bool(sentence.of("unarmed")) or is_blow


def ask_about_unknown_means(sentence: Sentence, draft: Draft) -> None:
    """`attack the wolf with my Bow` must not fall back on a sword."""
    if draft.line.action not in (*_AIMED, "defend") or draft.may_have("assets") or draft.line.unarmed:
        return
    unknown = sentence.of(*PROSE)
    means = [piece for piece in unknown if sentence.is_introduced(piece)]
    if unknown and not means and _is_last_word(sentence, unknown):
        means = unknown
    if means and not draft.may_have("subject"):
        typed = excerpt(sentence.text[means[0].start : sentence.clause_of(means[0])[-1].end])
        draft.ask(phrase("line-ask-unknown", typed=typed), [(phrase(f"line-action-{draft.line.action}"), {})])


def _is_last_word(sentence: Sentence, unknown: list[Piece]) -> bool:
    """Whether all that is left over stands where a terse line has its trait or its weapon."""
    if is_han(unknown[0].text):
        is_one_word = len(unknown) <= _LONGEST_CHINESE_NAME and sentence.clause_of(unknown[0]) == unknown
    else:
        is_one_word = len(unknown) == 1 and unknown[0].kind == "word" and not unknown[0].text.endswith("ly")
        is_one_word &= sentence.kind_before(unknown[0]) not in GRAMMAR
    return is_one_word and unknown[-1].end == len(sentence.text)
