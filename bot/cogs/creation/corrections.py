"""Finding the part of a draft that "make it 5" or "remove Cook" is about."""

import re
from typing import Any

from bot.cogs.creation.questions import Entry, Question
from bot.cogs.creation.steps import Steps, Turn
from bot.errors import Refusal
from bot.reading import names
from bot.reading.talk import patterns
from bot.reading.talk.requests import for_each_target, requests_in, without_reason
from bot.reading.talk.sentences import only_numbers
from bot.reading.talk.utterances import POSITIONS, Utterance, as_new_number, classify, contrast
from bot.reading.text import Typed

Found = tuple[Question[Any], Entry[Any]]


def last_answered(steps: Steps) -> Question[Any] | None:
    if steps.draft.last_answered:
        return steps.dialogue.question(steps.draft.last_answered)
    asked = steps.dialogue.questions[: steps.draft.step + 1]
    return next((each for each in reversed(asked) if each.echo(steps.ctx, steps.draft.sheet)), None)


def part_named(steps: Steps, words: str) -> Question[Any] | None:
    typed = patterns.without_leading("article", Typed.of(words))
    return next(
        (each for each in steps.dialogue.questions if patterns.is_one_of(f"part-{each.key}", typed)), None
    )


def entries_of(steps: Steps, question: Question[Any]) -> list[Entry[Any]]:
    return list(question.entries(steps.draft.sheet)) if question.entries else []


def entry_named(steps: Steps, target: str) -> Found | None:
    """With no name, the one that was added last."""
    if not target:
        question = last_answered(steps)
        entries = entries_of(steps, question) if question else []
        return (question, entries[-1]) if question and entries else None
    if found := _entry_by_position(steps, target):
        return found
    options = _readable_entries(steps)
    for words in (target, patterns.without_trailing("that-one", Typed.of(target)).text.strip()):
        if words and any(names.fold(words) in names.fold(name) for name, _ in options):
            return names.find(words, options)
    with_a_reason = [
        found for name, found in options if name and names.fold(target).startswith(names.fold(name))
    ]
    return with_a_reason[0] if len(with_a_reason) == 1 else None


def _readable_entries(steps: Steps) -> list[tuple[str, Found]]:
    """In a channel, a refusal that lists the names must not list private ones."""
    readable = (each for each in steps.dialogue.questions if steps.ctx.caller.is_alone or not each.private)
    return [(entry.name, (question, entry)) for question in readable for entry in entries_of(steps, question)]


def _entry_by_position(steps: Steps, target: str) -> Found | None:
    """ "The first one", of the latest answer."""
    question = last_answered(steps)
    if question is None:
        return None
    for position, entry in zip(POSITIONS, entries_of(steps, question), strict=False):
        if patterns.is_one_of(f"position-{position}", Typed.of(target)):
            return question, entry
    return None


def _is_their_name(steps: Steps, target: str) -> bool:
    return bool(target) and names.fold(target) == names.fold(steps.draft.sheet.name)


def mentions_a_listed_thing(steps: Steps, text: str) -> bool:
    """Whether it names a piece of a public list such as the equipment, by its first or last word."""
    lists = (each for each in steps.dialogue.questions if each.adds and not each.private)
    listed = (Typed.of(entry.name) for each in lists for entry in entries_of(steps, each))
    spellings = (patterns.without_leading("article", name).shape.split() for name in listed)
    words = (word for spelling in spellings for word in (*spelling[:1], *spelling[-1:]))
    return any(re.search(rf"(?<![a-z]){re.escape(word)}(?![a-z])", Typed.of(text).shape) for word in words)


def amend(steps: Steps, text: str) -> Turn | None:
    """None unless a question reads it as a correction of its own answer."""
    for question in steps.dialogue.questions:
        if (sheet := question.amends(steps.draft.sheet, text)) is not None:
            return steps.revise(question, sheet)
    return None


def separate_requests(steps: Steps, text: str) -> list[Utterance]:
    """What it asks for one by one, or none if it may be a single correction whose new words run on."""
    requests = [_as_change(steps, each) for each in requests_in(text)]
    if len(requests) < 2 and (alike := _for_each_entry(steps, classify(text))):
        return alike
    edits = [each for each in requests if each.target and entry_named(steps, each.target)]
    has_clear_end = any(only_numbers(each.text) or each.kind == "remove" for each in edits)
    return requests if has_clear_end or len(edits) > 1 else []


def _for_each_entry(steps: Steps, said: Utterance) -> list[Utterance]:
    """Only if each is a different entry: Smoke and Mirrors is one."""
    each_one = for_each_target(said)
    if len(each_one) < 2:
        return []
    found = [entry_named(steps, each.target) for each in each_one]
    return each_one if len({entry[1].name for entry in found if entry}) == len(each_one) else []


def _as_change(steps: Steps, said: Utterance) -> Utterance:
    """ "Naps to 2" is one, if there is a Naps."""
    if said.kind != "more" or amend(steps, said.text):
        return said
    new_number = as_new_number(said.text)
    return new_number if new_number and new_number.target and entry_named(steps, new_number.target) else said


def put_right(steps: Steps, text: str) -> Turn | None:
    """ "Dani not Dana", or "magic 4 not 3". None if the draft holds no such thing."""
    said = contrast(text)
    if said is None or not said.target:
        return None
    if only_numbers(said.target):
        return amend(steps, said.text) or _renumber(steps, said.text)
    held = (names.fold(name) for name, _ in _readable_entries(steps))
    is_there = _is_their_name(steps, said.target) or names.fold(said.target) in held
    return change(steps, said) if is_there else None


def _renumber(steps: Steps, text: str) -> Turn | None:
    if claimant := next((each for each in steps.dialogue.questions if each.claims(text)), None):
        return steps.answer(claimant, text)
    new_number = as_new_number(text)
    return change(steps, new_number) if new_number and entry_named(steps, new_number.target) else None


def remove(steps: Steps, said: Utterance) -> Turn | None:
    """None if it names nothing in the draft."""
    waiting = steps.draft.incomplete
    if waiting and names.fold(said.target) in names.fold(waiting[0].words):
        return steps.discard_incomplete()
    if found := entry_named(steps, said.target):
        return steps.remove(*found)
    if question := part_named(steps, said.target) if said.target else last_answered(steps):
        return steps.reopen(question)
    return None


def change(steps: Steps, said: Utterance) -> Turn | None:
    """None if it names nothing in the draft."""
    if _is_their_name(steps, said.target) and not only_numbers(said.text):
        return steps.answer(steps.dialogue.questions[0], said.text, sure=True)
    if found := entry_named(steps, said.target):
        return steps.revise(found[0], found[1].changed(without_reason(said.text)))
    question = part_named(steps, said.target) if said.target else last_answered(steps)
    if question and question.private and not steps.ctx.caller.is_alone:
        raise Refusal("draft-not-in-the-open")
    if question:
        return steps.answer(question, said.text, sure=True if said.target else None)
    restated = f"{said.target} {said.text}"
    claimant = next((each for each in steps.dialogue.questions if each.claims(restated)), None)
    return steps.answer(claimant, restated) if claimant else None
