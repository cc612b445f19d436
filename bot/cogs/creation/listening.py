"""What a typed message does to a draft, by what it means."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.cogs.creation.questions import Question
from bot.cogs.creation.steps import Steps, Turn
from bot.cogs.creation.understanding import Meaning, as_edit, understand
from bot.errors import Refusal
from bot.phrases import Text, joined, phrase
from bot.reading.talk.edits import Edit, choice_in
from bot.reading.talk.features import Setting
from bot.reading.talk.replies import bare_choice, declines
from bot.reading.text import Typed
from bot.reading.vocabulary import any_of, words

_COMMON_TOPICS = ("name", "changing", "skipping", "stopping")
_FIRST_CLAUSE = re.compile(r"(?P<first>[^,;.。\n]+)[,;.。\n](?P<rest>.+)", re.DOTALL)
_YES_AND_MORE = re.compile(rf"{any_of('says-yes')}(?: ?[,.!。 ] ?)?{any_of('says-but')}")


def respond(steps: Steps, text: str, *, in_form: bool) -> Turn:
    """What is typed in a form is not overheard, and was meant as an answer."""
    proposal = steps.draft.proposal
    if proposal and _YES_AND_MORE.match(Typed.of(text).shape):  # "Yes, but make it 4."
        with suppress(Refusal):
            return _accept_and_go_on(steps, text, in_form=in_form)
        return steps.answer_doubt(meant=True)
    try:
        return _respond(steps, text, in_form=in_form)
    except Refusal:
        if not proposal or any(edit.action == "remove" for edit in proposal):
            raise
    return _accept_and_go_on(steps, text, in_form=in_form)  # It makes sense only after a yes.


def _accept_and_go_on(steps: Steps, text: str, *, in_form: bool) -> Turn:
    accepted = steps.answer_doubt(meant=True)
    if _meaning(replace(steps, draft=accepted.draft), text).kind == "yes":
        return accepted
    return _going_on(steps, accepted, text, in_form=in_form)


def _going_on(steps: Steps, first: Turn, text: str, *, in_form: bool) -> Turn:
    rest = _respond(replace(steps, draft=first.draft), text, in_form=in_form)
    return replace(rest, aside=joined(first.aside, rest.aside, by=" "))


def _respond(steps: Steps, text: str, *, in_form: bool) -> Turn:
    meaning, question = _meaning(steps, text), steps.question
    if turn := _in_place_of_a_tap(steps, text, meaning, in_form=in_form):
        return turn
    if _declines_the_question(steps, text, meaning):
        return steps.skip()
    if question and _is_an_answer_as_it_stands(question, meaning, in_form=in_form):
        return _as_it_stands(steps, question, text, meaning)
    if meaning.kind != "edit":
        return _to_other_talk(steps, meaning)
    overheard = not steps.ctx.caller.is_alone and not in_form
    is_safe = meaning.is_sure and (overheard or not _may_give_a_secret_away(question, meaning))
    is_said_again = tuple(meaning.edits) == steps.draft.proposal
    is_word_for_word = in_form and [edit.name for edit in meaning.edits] == [Typed.of(text).text]
    if is_safe or is_said_again or is_word_for_word:
        return steps.edit(meaning.edits, overheard=overheard)
    return steps.propose(meaning.edits, overheard=overheard)


def _meaning(steps: Steps, text: str) -> Meaning:
    question, dialogue = steps.question, steps.dialogue
    held = tuple(
        (each.part, name)
        for entry in steps.entries
        if (each := dialogue.question(entry.question)).part != "description"
        for name in (words(entry.name) if each.has_fixed_names else [entry.name])
    )
    parts = tuple(dict.fromkeys(each.part for each in dialogue.questions))
    setting = Setting(question.part if question else "finish", parts, held)
    return steps.ctx.compute(understand, text, dialogue, question.key if question else "", setting)


def _in_place_of_a_tap(steps: Steps, text: str, meaning: Meaning, *, in_form: bool) -> Turn | None:
    """A sign or a category, alone or in a clause of its own. Among other words it is only offered."""
    if (waiting := steps.waiting) is None:
        return None
    question, typed = steps.dialogue.question(waiting.question), Typed.of(text)
    if choice := bare_choice(text, question.choices):
        return steps.tap(choice)
    clauses = _FIRST_CLAUSE.fullmatch(typed.shape)
    if clauses and (choice := bare_choice(clauses["first"], question.choices)):
        tapped, rest = steps.tap(choice), typed.group(clauses, "rest").text
        if _names_something(_meaning(replace(steps, draft=tapped.draft), rest)):
            return _going_on(steps, tapped, rest, in_form=in_form)
    else:
        choice = choice_in(text, question.choices)
        if not choice or _names_something(meaning) or meaning.kind.startswith("ask"):
            return None
    return steps.propose([as_edit(question, replace(waiting, value=choice))], overheard=False)


def _names_something(meaning: Meaning) -> bool:
    return any(edit.name for edit in meaning.edits)


def _declines_the_question(steps: Steps, text: str, meaning: Meaning) -> bool:
    """While something else is asked, or of an answer that was given, a plain no may be about that."""
    draft, question = steps.draft, steps.question
    if not question or question.required or draft.proposal or draft.confirming or draft.incomplete:
        return False
    is_another_move = meaning.is_sure and meaning.kind in ("no", "done") and question.answered(draft.sheet)
    return not is_another_move and declines(text)


def _as_it_stands(steps: Steps, question: Question[Any], text: str, meaning: Meaning) -> Turn:
    """It may be no answer at all, so the player is asked: for its sign or its category, or else outright."""
    edits = [Edit("put", question.part, text.strip(), is_spelled_out=True)]
    turn = steps.edit(edits)
    is_asked_about = any(entry not in steps.draft.incomplete for entry in turn.draft.incomplete)
    may_decline = meaning.kind in ("skip", "no", "done")
    if tuple(edits) == steps.draft.proposal or ((question.is_one_text or is_asked_about) and not may_decline):
        return turn
    return steps.propose(edits, overheard=False)


def _is_an_answer_as_it_stands(question: Question[Any], meaning: Meaning, *, in_form: bool) -> bool:
    """The form is the way to give an answer that the model cannot read."""
    is_for_it = bool(meaning.edits) and all(edit.part in ("", question.part) for edit in meaning.edits)
    is_unread = meaning.kind in ("unclear", "talk") or not (meaning.is_sure or is_for_it)
    is_secret = meaning.kind == "edit" and _may_give_a_secret_away(question, meaning)
    return in_form and (is_unread or is_secret) and not question.has_fixed_names


def _may_give_a_secret_away(question: Question[Any] | None, meaning: Meaning) -> bool:
    """An answer to a private question that was misread as one to another would end up in public."""
    if question is None or not question.private:
        return False
    elsewhere = (edit for edit in meaning.edits if edit.part not in ("", question.part))
    return not meaning.is_sure or any(not _is_plainly_public(edit) for edit in elsewhere)


def _is_plainly_public(edit: Edit) -> bool:
    """A trauma has no numbers, and comes under no other question's label."""
    return edit.is_spelled_out or any(isinstance(each, int) for each in (edit.value, *edit.details.values()))


def _to_other_talk(steps: Steps, meaning: Meaning) -> Turn:
    """Talk and questions leave a doubt open."""
    kind, _, topic = meaning.kind.partition(":")
    match kind:
        case "ask":
            return steps.stay(_explanation(steps, topic))
        case "ideas":
            return steps.stay(ideas(steps))
        case "show":
            return Turn(steps.draft, shows_sheet=True)
        case "talk":
            return steps.stay(phrase("draft-no-hurry"))
    if kind == "unclear" or not meaning.is_sure:
        return steps.stay(phrase("draft-not-understood"))
    return _to_a_move(steps, kind)


def _to_a_move(steps: Steps, kind: str) -> Turn:
    draft = steps.draft
    if (draft.proposal or draft.confirming) and kind in ("yes", "no", "drop", "undo"):
        return steps.answer_doubt(meant=kind == "yes")
    if draft.confirming == "finish" and kind in ("done", "finish"):
        return steps.answer_doubt(meant=True)
    is_asked_about = (
        draft.incomplete and steps.question and draft.incomplete[0].question == steps.question.key
    )
    if (draft.incomplete and kind == "drop") or (is_asked_about and kind == "no"):
        return steps.remove(draft.incomplete[:1])
    moves: dict[str, Callable[[], Turn]] = {
        "skip": steps.skip,
        "back": steps.back,
        "undo": steps.undo,
        "finish": steps.finish,
        "cancel": lambda: steps.confirm("cancel"),
        "drop": lambda: steps.stay(phrase("draft-no-hurry")),
        "no": lambda: _decline(steps),
        "yes": lambda: _agree(steps, says_done=False),
        "done": lambda: _agree(steps, says_done=True),
    }
    return moves[kind]()


def _decline(steps: Steps) -> Turn:
    question = steps.question
    is_an_offer = question and not question.required and not question.answered(steps.draft.sheet)
    return steps.skip() if is_an_offer else steps.stay(phrase("explain-changing"))


def _agree(steps: Steps, *, says_done: bool) -> Turn:
    question, sheet = steps.question, steps.draft.sheet
    if question is None:
        return steps.finish()
    if question.answered(sheet) and question.repeats:
        spent = sum(entry.value for entry in question.entries(sheet) if isinstance(entry.value, int))
        has_more_to_spend = question.total is not None and spent < question.total(steps.ctx)
        return steps.confirm("finish") if has_more_to_spend and not says_done else steps.finish()
    if not steps.draft.incomplete and (question.answered(sheet) or (says_done and not question.required)):
        return steps.skip()
    return steps.stay(phrase("draft-go-ahead"))


def ideas(steps: Steps) -> Text:
    question = steps.question
    return phrase(f"ideas-{question.key}" if question else "explain-changing")


def _explanation(steps: Steps, topic: str) -> Text:
    if topic not in (*steps.dialogue.topics, *_COMMON_TOPICS):
        topic = steps.question.key if steps.question else "changing"
    return phrase(f"explain-{topic}", **steps.dialogue.figures(steps.ctx))
