"""What a typed message means: by the exact parser if that accounts for all of it, and else by the model."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from bot import limits
from bot.cogs.creation.questions import Dialogue, Entry, Question
from bot.errors import Refusal
from bot.reading.names import fold
from bot.reading.talk import model
from bot.reading.talk.edits import Edit, edits_in, numbers_in
from bot.reading.talk.features import Setting
from bot.reading.talk.model import Reading
from bot.reading.talk.repairs import repaired
from bot.reading.text import Typed
from bot.reading.vocabulary import words

_SET_WORDS = ("skip", "back", "cancel", "finish", "undo", "drop", "yes", "no", "ideas", "show")
_AROUND_A_WORD = " .,!~…。[]\"'`*"
_LABELLED = re.compile(r"(?P<label>[^:\n]{1,30}):\s*(?P<answer>.+)", re.DOTALL)
_QUOTATION = re.compile(r'"[^"]{8,}"|“[^”]{8,}”|「[^」]{4,}」')
_REMARK = re.compile(r" ?[(（][^()（）]*[)）]$")
_BARE_WORDS = re.compile(r"[^\W\d]+(?: [^\W\d]+){0,2}")
_ONLY_NUMBERS = re.compile(r"[0-9]+(?:[\s,;/|-]+[0-9]+)*[.。]?")

# Chosen on tools/talk/tuning.jsonl, for few wrong before many right.
_SURE = 0.65
_SURE_TO_REMOVE = 0.8
_WORTH_ASKING = 0.35
_SURE_OF_A_KIND = 0.5
_FEW_WORDS = 5
_LIKELY_TALK = 0.7  # That a word is no part of a name.


@dataclass(frozen=True)
class Meaning:
    kind: str  # One of the model's or of the set words; or "unclear".
    edits: Sequence[Edit] = ()
    is_sure: bool = True


def understand(text: str, dialogue: Dialogue[Any], key: str, setting: Setting) -> Meaning:
    """`key` is that of the question being asked, or empty at the end."""
    typed = Typed.of(text)
    if exact := _set_word(typed) or _numbers(typed, setting):
        return exact
    if (reading := model.read(typed, setting)) is None:
        return Meaning("unclear")
    limits.at_most("changes", len(reading.spans) // 2, limits.LIST)  # A name and its number are one.
    reading = repaired(reading, setting)
    for question, answer, is_labelled in _possible_answers(typed, dialogue, key, reading):
        with suppress(Refusal):
            entries = question.read(answer)
            if question.part == "equipment" and entries[1:]:
                entries = [each for entry in entries if (each := _without_talk(entry, reading)).name]
            if entries and _accounts_for_all(question, entries, reading, is_labelled=is_labelled):
                return Meaning("edit", [as_edit(question, entry) for entry in entries])
    return _as_the_model_has_it(reading, setting)


def as_edit(question: Question[Any], entry: Entry) -> Edit:
    details = {**entry.details, "category": entry.question} if question.slots else entry.details
    return Edit("put", question.part, entry.name, entry.value, details, is_spelled_out=True)


def _set_word(typed: Typed) -> Meaning | None:
    said = fold(typed.strip(_AROUND_A_WORD).text)
    return next((Meaning(kind) for kind in _SET_WORDS if said in map(fold, words(f"says-{kind}"))), None)


def _numbers(typed: Typed, setting: Setting) -> Meaning | None:
    """`3 2 4`, or `324`."""
    if setting.step not in ("traits", "values") or not _ONLY_NUMBERS.fullmatch(typed.shape):
        return None
    numbers = [number for run in re.findall("[0-9]+", typed.shape) for number in numbers_in(run)]
    return Meaning("edit", [Edit("put", value=number) for number in numbers]) if numbers else None


def _possible_answers(
    typed: Typed, dialogue: Dialogue[Any], key: str, reading: Reading
) -> Iterator[tuple[Question[Any], str, bool]]:
    """To the question that its label names, to the one that is asked, and to any that no other resembles."""
    labelled = _LABELLED.fullmatch(typed.shape)
    parts = {edit.part for edit in edits_in(reading.spans, reading.text) if edit.name}
    for question in dialogue.questions:
        if labelled and fold(labelled["label"]) in map(fold, words(f"part-{question.key}")):
            yield question, typed.group(labelled, "answer").text, True
    for question in dialogue.questions:
        is_for_it = parts == {question.part} or (question.private and not key)
        is_told = question.adds and is_for_it and (labelled or not question.private)
        if is_told or (question.key == key and not question.is_one_text) or question.has_fixed_names:
            yield question, typed.text, False


def _accounts_for_all(
    question: Question[Any], entries: Sequence[Entry], reading: Reading, *, is_labelled: bool
) -> bool:
    """A sheet's syntax takes any words as a name, so `also add Tarot 3` fits it too. The model can tell."""
    if question.has_fixed_names or reading.text.startswith(("[", "【")):
        return True
    if question.private and _LABELLED.fullmatch(Typed.of(reading.text).shape):
        return True  # Whatever is told under a trauma's category is the trauma.
    if question.is_one_text:
        return all(edit.part == question.part for edit in edits_in(reading.spans, reading.text))
    first = entries[0]
    is_structured = entries[1:] or first.value is not None or first.details or _REMARK.search(first.name)
    asks_for_a_change = any(edit.action != "put" for edit in edits_in(reading.spans, reading.text))
    if is_labelled and not asks_for_a_change:
        return True
    if not is_structured or (asks_for_a_change and reading.span_chance >= _WORTH_ASKING):
        return False
    return all(_is_only_a_name(entry, reading) for entry in entries if entry.name)


def _without_talk(entry: Entry, reading: Reading) -> Entry:
    """One `a` or `I have` in a list of things need not send all of it to the model."""
    start = reading.text.find(entry.name)
    inside = range(start, start + len(entry.name))
    for token, chance in reading.chances_of_talk if start >= 0 else ():
        if token.start in inside and not (chance > _LIKELY_TALK and token in reading.common_words):
            return replace(entry, name=reading.text[token.start : inside.stop])
    return replace(entry, name="") if start >= 0 else entry


def _is_only_a_name(entry: Entry, reading: Reading) -> bool:
    """Its ends are no talk. What is said of a thing, as in `phone (40% battery)`, stays with its name."""
    name = _REMARK.sub("", entry.name)
    start = reading.text.find(name)
    inside = range(start, start + len(name))
    tokens = [token for token, _ in reading.chances_of_talk if token.start in inside]
    talk = [token for token, chance in reading.chances_of_talk if chance > _LIKELY_TALK]
    labels = [span.label for span in reading.spans if span.start in inside and span.label != "count"]
    if not tokens or tokens[0] in talk or set(labels) & set(model.NUMBER_LABELS):
        return False
    if entry.value is not None:  # Its number or its sign shows that `Smoke and Mirrors` is one.
        return tokens[-1] not in talk
    is_an_aside = tokens[-1].shape == "mark" or tokens[-1] in reading.common_words
    return len(labels) <= 1 and not (tokens[-1] in talk and is_an_aside)


def _as_the_model_has_it(reading: Reading, setting: Setting) -> Meaning:
    edits, chance = _likeliest_edits(reading, setting)
    needed = max(_SURE, _SURE_TO_REMOVE) if any(edit.action == "remove" for edit in edits) else _SURE
    if edits and chance >= _WORTH_ASKING:
        return Meaning("edit", edits, is_sure=chance >= needed)
    if reading.kind == "edit":
        return Meaning("unclear")
    return Meaning(reading.kind, is_sure=reading.kind_chance >= _SURE_OF_A_KIND)


def _likeliest_edits(reading: Reading, setting: Setting) -> tuple[Sequence[Edit], float]:
    """And their chance. Where the answer is one text, the whole message may be it."""
    edits = [each for each in edits_in(reading.spans, reading.text) if each.part in ("", *setting.parts)]
    named, step = [edit for edit in edits if edit.name], setting.step
    chance = reading.edit_chance * reading.span_chance
    is_wordy = len(reading.chances_of_talk) > _FEW_WORDS
    whole = Edit("put", step, reading.text)
    if step == "name" and not is_wordy and edits in ([], [whole]) and _BARE_WORDS.fullmatch(reading.text):
        is_possible = edits and reading.kind_chance < _SURE_OF_A_KIND
        return [whole], _SURE if reading.kind == "edit" else _WORTH_ASKING if is_possible else 0
    if step == "description" and (chance < _WORTH_ASKING or all(edit.part == step for edit in named)):
        return _description(reading, named if chance >= _SURE else []), reading.edit_chance
    is_unread = not named or (chance < _WORTH_ASKING and all(edit.part == step for edit in named))
    if step == "traumas" and is_wordy and is_unread:  # It is kept whole, if its teller agrees.
        category = next((edit.value for edit in edits if edit.part == step), None)
        return [replace(whole, value=category)], min(reading.edit_chance, _WORTH_ASKING)
    may_be_asked_for = step == "values" and not named
    if (named or is_wordy) and not may_be_asked_for and any(map(_is_for_the_latest, edits)):
        return edits, chance * _WORTH_ASKING
    return edits, chance


def _is_for_the_latest(edit: Edit) -> bool:
    """Among many words, that more likely shows a name that was missed."""
    return not edit.name and edit.action != "others"


def _description(reading: Reading, edits: Sequence[Edit]) -> list[Edit]:
    """Where it starts or ends may be in doubt, and too much of it does less harm than too little."""
    spans = [span for span in reading.spans if span.label in ("desc", "more")]
    if not (edits and spans):
        return [Edit("put", "description", reading.text)]
    quotations = _QUOTATION.finditer(reading.text)
    if quoted := next((each for each in quotations if each.start() <= spans[0].start < each.end()), None):
        return [replace(edits[0], name=quoted[0][1:-1])]
    beyond = [token for token, _ in reading.chances_of_talk if token.start >= spans[0].end]
    end = len(reading.text) if len(beyond) > _FEW_WORDS or len(spans) > 1 else spans[0].end
    return [replace(edits[0], name=reading.text[spans[0].start : end])]
