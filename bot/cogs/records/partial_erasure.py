"""What stays of a shared action or document once one of those in it has erased their data.

Events name characters in words, not by id. So a name stays only if it is known to be someone else's.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import singledispatch
from typing import Any

from bot.cogs.sessions.sessions import SessionEnded, SessionStarted
from bot.phrases import Joined, Phrase, Text, phrase
from bot.reading import names
from bot.storage.redaction import Parties
from bot.table.documents import Seat
from bot.table.events import UNNAMED, Action, Event, RollEvent
from bot.table.pickers import OpenPicker

_REPEAT = re.compile(r" #[0-9]+$")
_NUMBER = re.compile(r" #?[0-9]+$")
_GROUP = re.compile(r"(?P<name>.+) ×[0-9]+")
_TABLES_WORDS = {"roll-note", "session-titled", "deed-ended"}  # Messages that hold only what a GM typed.
_THINGS = {"gear", "item", "summary"}  # Arguments that name what someone was given, or lost.


class Remaining:
    """Tells the others' part of an action from the erased person's."""

    def __init__(self, parties: Parties) -> None:
        self.erased, self.erased_notes = parties.erased, parties.erased_notes
        named = {
            id: [each.sheet.name for each in versions]
            for id, versions in sorted(parties.versions.items())
            if versions and isinstance(versions[0], Seat)
        }
        self.names = {name for id in named.keys() - self.erased for name in named[id]}
        labels = zip(named, names.distinct(each[0] for each in named.values()), strict=True)
        self._erased_labels = {label for id, label in labels if id in self.erased}

    def has(self, label: str) -> bool:
        """Whether that is how a card names one of the others, or a group of them."""
        if label in self._erased_labels:
            return False
        if label in self.names or _REPEAT.sub("", label) in self.names:
            return True
        group = _GROUP.fullmatch(label)
        return group is not None and any(_NUMBER.sub("", name) == group["name"] for name in self.names)

    def name(self, label: str) -> str:
        return label if self.has(label) else UNNAMED

    def masked(self, text: Text) -> Text:
        """Without any words of a user's but the others' own, and the table's."""
        match text:
            case _ if (subject := _subject_of(text)) is not None:
                return text if self.has(subject) else UNNAMED
            case str():
                return text and self.name(text)
            case tuple():
                return tuple(self.masked(each) for each in text if not self._is_theirs(each))
            case Joined():
                return replace(text, parts=tuple(map(self.masked, text.parts)))
            case Phrase():
                return self.masked_phrase(text)
        return text

    def masked_phrase(self, text: Phrase) -> Phrase:
        if text.key in _TABLES_WORDS:
            return text
        args = {name: arg if name in _THINGS else self.masked(arg) for name, arg in text.args.items()}
        return Phrase(text.key, args)

    def lines(self, lines: Iterable[Text]) -> tuple[Any, ...]:
        """Less those that are about nobody but the erased."""
        masked = ((line, self.masked(line)) for line in lines)
        return tuple(new for old, new in masked if new == old or any(map(self.has, _words_in(new))))

    def _is_theirs(self, line: Text) -> bool:
        subject = _subject_of(line)
        return subject is not None and not self.has(subject)


def _subject_of(line: Text) -> str | None:
    """The character whose line it is, if it is all about one."""
    match line:
        case (
            Phrase("effect" | "effect-net", {"who": str(name)})
            | Phrase("named", {"what": str(name) | Phrase("bold", {"text": str(name)})})
            | Joined(_, (Phrase("bold", {"text": str(name)}), *_))
        ):
            return name
    return None


def _words_in(text: Text) -> list[str]:
    match text:
        case str():
            return [text]
        case Phrase():
            return _words_in(tuple(text.args.values()))
        case Joined():
            return _words_in(text.parts)
        case tuple():
            return [word for each in text for word in _words_in(each)]
    return []


def others_part(stored: object, parties: Parties) -> object:
    """Of an event or a document. None is for a document that was only about the erased."""
    others = Remaining(parties)
    if not isinstance(stored, Event):
        return without_erased(stored, others)
    is_the_tables = isinstance(stored, Action) and not _words_in(stored.text)
    if not (others.names or is_the_tables or isinstance(stored, SessionStarted | SessionEnded)):
        return _blank(stored)
    event = replace(stored, effects=others.lines(stored.effects), gm_effects=others.lines(stored.gm_effects))
    if isinstance(event, RollEvent) and event.note in others.erased_notes:
        event = replace(event, note="")
    return without_erased(event, others)


@singledispatch
def without_erased(stored: object, others: Remaining) -> object:
    """Each game registers its rolls, and those of its documents that hold more of a character than its id."""
    return stored


@without_erased.register
def _unknown_event(event: Event, others: Remaining) -> Action:
    return replace(_blank(event), effects=event.effects, gm_effects=event.gm_effects)


@without_erased.register
def _action(event: Action, others: Remaining) -> Action:
    return replace(event, text=others.masked_phrase(event.text), details=others.lines(event.details))


@without_erased.register(SessionStarted)
@without_erased.register(SessionEnded)
def _session_card(event: Action, others: Remaining) -> Action:
    """Its list of what was waiting is stored as finished sentences, which may name anyone, and so goes."""
    details = tuple(line for line in event.details if line != phrase("heading-waiting"))
    return _action(replace(event, details=details), others)


@without_erased.register
def _picker(picker: OpenPicker, others: Remaining) -> OpenPicker | None:
    """A GM may have one open for someone else's character."""
    return None if picker.character in others.erased else picker


def _blank(event: Event) -> Action:
    kind = event.kind if isinstance(event, Action) else "play"
    return Action(text=phrase("deed-erased"), kind=kind, actor=event.actor, by_gm=event.by_gm)
