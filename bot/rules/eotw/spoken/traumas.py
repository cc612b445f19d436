"""Traumas, as people say them."""

import re
from dataclasses import replace

from bot import limits
from bot.errors import Refusal
from bot.reading.names import fold
from bot.reading.talk import patterns, sentences
from bot.reading.talk.sentences import Heard
from bot.reading.text import Typed
from bot.rules.eotw import editing
from bot.rules.eotw.sheet import (
    CATEGORIES,
    CREATION_SEVERITY,
    Category,
    Sheet,
    Trauma,
)
from bot.rules.eotw.spoken.features import by_category, category_named
from bot.rules.eotw.text import parts, trauma_names


def hear_traumas(sheet: Sheet, raw: str) -> Heard[Sheet]:
    """It adds to those that they have."""
    if not any(patterns.mentions(category, Typed.of(raw)) for category in CATEGORIES):
        return _told_with_category(sheet, raw) or _without_category(sheet, raw)
    try:
        written = parts.read_traumas(Typed.of(raw))
    except Refusal as refusal:
        if refusal.phrase.key != "eotw-read-trauma":
            raise
        return _told_with_category(sheet, raw) or _without_category(sheet, raw)
    return Heard(with_more_traumas(sheet, written))


def _told_with_category(sheet: Sheet, raw: str) -> Heard[Sheet] | None:
    """ "Physically I have asthma", or "insomnia, mental I guess"."""
    told = by_category(raw)
    whole = sentences.sentence(raw)
    *before, last = sentences.clauses(whole) or [whole]
    if not told and before and (category := category_named(last.text)):
        told = [(category, whole.text[: whole.text.rfind(last.text)].strip(" ,，"))]
    new = tuple(
        new_trauma(patterns.without_leading("trauma-opening", Typed.of(name)).text, category)
        for category, name in told
    )
    return Heard(with_more_traumas(sheet, new)) if new else None


def _without_category(sheet: Sheet, raw: str) -> Heard[Sheet]:
    # People tell a trauma in sentences, so neither a comma nor "and" starts another.
    told = (sentences.sentence(each) for each in re.split("[、;；\n]", raw) if each.strip())
    names = tuple(limits.name(patterns.without_leading("trauma-opening", each).text) for each in told)
    return Heard(sheet, names[: limits.LIST])


def with_more_traumas(sheet: Sheet, new: tuple[Trauma, ...]) -> Sheet:
    named_again = {(each.category, fold(each.name)) for each in new if each.name}
    kept = (each for each in sheet.traumas if (each.category, fold(each.name)) not in named_again)
    return editing.with_new_traumas(sheet, (*kept, *new))


def new_trauma(name: str, category: Category) -> Trauma:
    unmarked, private = trauma_names.read_name(Typed.of(name), private=True)
    return Trauma(limits.name(unmarked.text), category, CREATION_SEVERITY, private)


def sounds_like_a_trauma(raw: str) -> bool:
    return patterns.mentions("trauma-cue", Typed.of(raw))


def changed_trauma(sheet: Sheet, trauma: Trauma, raw: str) -> Sheet:
    """With its new category, or its new text."""
    if category := category_named(raw):
        new = replace(trauma, category=category)
    else:
        name, private = trauma_names.read_name(Typed.of(raw), private=trauma.private)
        new = replace(trauma, name=limits.name(name.text), private=private)
    return with_more_traumas(editing.without(sheet, trauma), (new,))
