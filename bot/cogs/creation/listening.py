"""What a typed message does to a draft, by the kind of message that it is."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.cogs.creation import corrections
from bot.cogs.creation.questions import Question
from bot.cogs.creation.steps import Steps, Turn
from bot.errors import Refusal
from bot.limits import excerpt
from bot.phrases import Text, joined, phrase
from bot.reading.talk import patterns
from bot.reading.talk.sentences import says_the_rest
from bot.reading.talk.utterances import Utterance, after_agreement, as_new_number, classify
from bot.reading.text import Typed

_LABELLED = re.compile(r"(?P<label>[^:：\n]{1,30})[:：](?P<rest>.+)", re.DOTALL)
_COMMON_TOPICS = {topic: f"topic-{topic}" for topic in ("skipping", "changing", "stopping")}


def respond(steps: Steps, text: str, *, in_form: bool) -> Turn:
    """What is typed in a form is not overheard, and was meant for the bot."""
    said, doubt = classify(text), steps.draft.doubt
    is_proposal = bool(doubt and doubt.question)
    if correction := after_agreement(text, was_asked=is_proposal):
        if is_proposal:
            return _accept_and_correct(steps, correction, in_form=in_form)
        text, said = correction, classify(correction)
    if doubt:
        agrees = said.kind == "yes" or (said.kind == "finished" and not is_proposal)
        if agrees or said.kind in ("no", "nothing"):
            return steps.settle_doubt(meant=agrees)
    if is_proposal:
        return _past_a_proposal(steps, text, said, in_form=in_form)
    return _respond(_settled(steps, meant=False), text, said, in_form=in_form)


def _settled(steps: Steps, *, meant: bool) -> Steps:
    return replace(steps, draft=steps.settle_doubt(meant=meant).draft)


def _accept_and_correct(steps: Steps, correction: str, *, in_form: bool) -> Turn:
    """The yes stands even if the rest is not understood, and the rest is no sure answer to anything."""
    accepted, said = _settled(steps, meant=True), replace(classify(correction), tentative=True)
    try:
        return _respond(accepted, correction, said, in_form=in_form)
    except Refusal as refusal:
        return accepted.stay(
            joined(phrase("draft-taken"), phrase("draft-problem", problem=refusal.phrase), by=" ")
        )


def _past_a_proposal(steps: Steps, text: str, said: Utterance, *, in_form: bool) -> Turn:
    """Neither yes nor no. The proposal is taken, waits, or is said to be left out."""
    if _carries_on(steps, said) or _corrects_the_proposal(steps, said):
        return _respond(_settled(steps, meant=True), text, said, in_form=in_form)
    if said.kind in ("done", "finished"):
        return steps.stay(phrase("draft-yes-or-no-first"))
    turn = _respond(_settled(steps, meant=False), text, said, in_form=in_form)
    if said.kind in ("talk", "question", "ideas") and turn.draft == replace(steps.draft, doubt=None):
        return steps.stay(turn.aside)
    return replace(turn, aside=joined(phrase("draft-proposal-dropped"), turn.aside, by=" "))


def _corrects_the_proposal(steps: Steps, said: Utterance) -> bool:
    """It changes something that is only there after a yes."""
    if (
        said.kind not in ("change", "remove")
        or not said.target
        or corrections.entry_named(steps, said.target)
    ):
        return False
    return corrections.entry_named(_settled(steps, meant=True), said.target) is not None


def _respond(steps: Steps, text: str, said: Utterance, *, in_form: bool) -> Turn:
    turn = _in_place_of_taps(steps, text, said) or _to_set_phrase(steps, said)
    overheard = not steps.ctx.caller.is_alone and not in_form
    turn = turn or _to_each_request(steps, text, overheard=overheard)
    turn = turn or _to_own_words(steps, text, said, overheard=overheard)
    if in_form and turn.draft.doubt and turn.draft.doubt.question:
        return replace(steps, draft=turn.draft).settle_doubt(meant=True)
    return turn


def _carries_on(steps: Steps, said: Utterance) -> bool:
    """A lone word that could be a name or a greeting was a name, if they go on to the next question."""
    doubt, asked = steps.draft.doubt, steps.question
    if not (doubt and asked and doubt.question == asked.key and said.kind == "statement"):
        return False
    return len(doubt.words.split()) == 1 and any(
        each.claims(said.text) for each in steps.dialogue.questions[steps.draft.step + 1 :]
    )


def _in_place_of_taps(steps: Steps, text: str, said: Utterance) -> Turn | None:
    question, turn = steps.tapped_question, None
    if question and question.tapping and (said.kind != "question" or says_the_rest(text)):
        own_words = "" if said.target else said.text
        for value in question.tapping.typed(text) or question.tapping.typed(own_words):
            if steps.prompt and steps.tapped_question is question:
                turn = steps.tap(value)
                steps = replace(steps, draft=turn.draft)
    return turn


def _to_set_phrase(steps: Steps, said: Utterance) -> Turn | None:
    moves = {"skip": steps.skip, "back": steps.back, "cancel": steps.cancel, "done": steps.finish}
    if said.kind in moves:
        return moves[said.kind]()
    match said.kind:
        case "no" | "nothing":
            return _decline(steps)
        case "yes" | "finished":
            return _agree(steps, says_finished=said.kind == "finished")
        case "talk":
            return steps.stay(phrase("draft-no-hurry"))
        case "ideas":
            return steps.stay(ideas(steps))
        case "question":
            return steps.stay(_explanation(steps, said.text))
    return None


def ideas(steps: Steps) -> Text:
    question = steps.question
    return phrase(f"ideas-{question.key}" if question else "explain-changing")


def _explanation(steps: Steps, asked: str) -> Text:
    typed, question = Typed.of(asked), steps.tapped_question
    topics = {**steps.dialogue.topics, **_COMMON_TOPICS}
    named = (topic for topic, word_list in topics.items() if patterns.mentions(word_list, typed))
    topic = next(named, question.key if question else "changing")
    return phrase(f"explain-{topic}", **steps.dialogue.figures(steps.ctx))


def _decline(steps: Steps) -> Turn:
    if steps.draft.incomplete:
        return steps.discard_incomplete()
    return steps.skip() if steps.question else steps.stay(phrase("explain-changing"))


def _agree(steps: Steps, *, says_finished: bool) -> Turn:
    question, sheet = steps.question, steps.draft.sheet
    if steps.draft.incomplete:
        return steps.stay(phrase("draft-still-incomplete"))
    if question is None:
        return steps.finish()
    if question.answered(sheet) and question.repeats:
        is_clear = says_finished or not steps.dialogue.unfinished(steps.ctx, sheet)
        return steps.finish() if is_clear else steps.offer_to_finish()
    if question.answered(sheet) or (says_finished and not question.required):
        return steps.skip()
    return steps.stay(phrase("draft-go-ahead"))


def _to_each_request(steps: Steps, text: str, *, overheard: bool) -> Turn | None:
    """Corrections go first, so that what is added joins the list that they were about."""
    if not (requests := corrections.separate_requests(steps, text)):
        return None
    asides: list[Text | None] = []
    for said in sorted(requests, key=lambda each: each.kind == "more"):
        turn = _to_own_words(steps, said.text, said, overheard=overheard)
        steps = replace(steps, draft=turn.draft)
        if turn.aside not in asides:
            asides.append(turn.aside)
    return steps.stay(joined(*asides, by=" ") if any(asides) else None)


def _to_own_words(steps: Steps, text: str, said: Utterance, *, overheard: bool) -> Turn:
    if (
        turn := corrections.amend(steps, text)
        or corrections.put_right(steps, text)
        or _correction(steps, said)
    ):
        return _unless_it_must_wait(steps, turn, is_new_answer=False)
    sure: bool | None = False if said.tentative else None
    if said.kind in ("remove", "change"):  # It names nothing that is there.
        if not _takes_any_words(steps.question):
            raise Refusal("draft-no-such-entry", text=excerpt(said.target or said.text))
        said, sure = Utterance("statement", text), False
    question, words, is_certain = _addressee(steps, text, said)
    if question.private and overheard:
        is_about_gear = corrections.mentions_a_listed_thing(steps, words)
        is_for_it = question.suspects(words) or (is_certain and not is_about_gear)
        raise Refusal("draft-not-in-the-open" if is_for_it else "draft-unclear-change")
    if parts := question.divides(words):
        turn = _answer_each(steps, parts)
    else:
        turn = steps.answer(question, words, sure=sure if is_certain else False)
    return _unless_it_must_wait(
        steps, turn, is_new_answer=question is steps.tapped_question and not question.repeats
    )


def _unless_it_must_wait(steps: Steps, turn: Turn, *, is_new_answer: bool) -> Turn:
    """While something waits for a tap, nothing queues up behind it or takes its place unseen."""
    waiting = steps.draft.incomplete
    if not waiting:
        return turn
    then = replace(steps, draft=turn.draft).settle_doubt(meant=True).draft.incomplete
    if waiting[0] in then and (is_new_answer or set(then) - set(waiting)):
        return steps.stay(phrase("draft-answer-first"))
    return turn


def _answer_each(steps: Steps, parts: Sequence[tuple[str, str]]) -> Turn:
    turn = steps.stay()
    for key, words in parts:
        turn = replace(steps, draft=turn.draft).answer(steps.dialogue.question(key), words, sure=True)
    return replace(turn, aside=steps.replacement(turn.draft.sheet) or turn.aside)


def _correction(steps: Steps, said: Utterance) -> Turn | None:
    if said.kind == "remove":
        return corrections.remove(steps, said)
    if said.kind == "change":
        return corrections.change(steps, said) or _as_new_entry(steps, said)
    if said.corrects and (new_number := as_new_number(said.text)):
        with suppress(Refusal):
            if corrections.entry_named(steps, new_number.target):
                return corrections.change(steps, new_number)
    return None


def _as_new_entry(steps: Steps, said: Utterance) -> Turn | None:
    """ "Make magic 5", when there is no Magic yet."""
    question, restated = steps.question, f"{said.target} {said.text}"
    if question and question.repeats and as_new_number(restated):
        return steps.answer(question, restated, sure=False)
    return None


def _addressee(steps: Steps, text: str, said: Utterance) -> tuple[Question[Any], str, bool]:
    """The question that it answers, the answer, and whether it is certain to be for that question."""
    questions, asked = steps.dialogue.questions, steps.question
    labelled = _LABELLED.fullmatch(said.text)
    if labelled and (part := corrections.part_named(steps, labelled["label"])):
        return part, (said.text if part is questions[0] else labelled["rest"].strip()), True
    if claimant := next((each for each in questions if each.claims(said.text)), None):
        return claimant, said.text, True
    suspect = next((each for each in questions if each.suspects(said.text)), None)
    if said.kind == "more" and (extended := suspect or _list_to_extend(steps)):
        return extended, said.text, True
    just_named = corrections.last_answered(steps) is questions[0]
    if said.corrects and just_named and _could_answer(steps, questions[0], said.text):
        return questions[0], said.text, False
    if asked is None:
        return questions[-1], said.text, _could_answer(steps, questions[-1], said.text)
    if suspect and _takes_any_words(asked) and asked is not questions[0]:
        return suspect, said.text, False
    return asked, (text if said.kind == "more" and _takes_any_words(asked) else said.text), True


def _takes_any_words(question: Question[Any] | None) -> bool:
    return question is not None and question.entries is None and question.tapping is None


def _list_to_extend(steps: Steps) -> Question[Any] | None:
    """The one just answered, unless it is complete and the next is being asked."""
    last = corrections.last_answered(steps)
    if last is None or last.entries is None:
        return None
    is_open_ended = last.tapping is None
    return last if is_open_ended or steps.question in (last, None) else None


def _could_answer(steps: Steps, question: Question[Any], text: str) -> bool:
    try:
        heard = question.hear(steps.ctx, steps.draft.sheet, text)
    except Refusal:
        return False
    return heard.sure and not heard.incomplete
