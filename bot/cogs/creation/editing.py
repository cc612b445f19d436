"""Applying edits to a draft's entries, in any game."""

import difflib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot import limits
from bot.cogs.creation.questions import Entry, Question
from bot.errors import Refusal
from bot.limits import excerpt
from bot.reading.names import fold
from bot.reading.talk.edits import Edit
from bot.reading.talk.features import POSITIONS
from bot.reading.vocabulary import words

_TYPO_LIKENESS = 0.8
# What shows that one entry became another, the surest first.
_LIKENESSES: Sequence[Callable[[Entry], object]] = (
    lambda entry: (entry.question, fold(entry.name)),
    lambda entry: (entry.name, entry.value) if entry.value else id(entry),  # It was moved.
    lambda entry: (entry.question, entry.value),
    lambda entry: entry.question,
)


@dataclass(frozen=True)
class Focus:
    """What a message leaves unsaid."""

    questions: Sequence[Question[Any]]  # Those that it may change.
    step: str  # The key of the question that is being asked, or was asked last.
    latest: Entry | None  # The one that "it" means.
    totals: dict[str, int]  # By question, for "the rest".


def applied(edits: Sequence[Edit], entries: Sequence[Entry], focus: Focus) -> list[Entry]:
    """Refuses, and so changes nothing, if any edit names what is not there."""
    limits.at_most("changes", len(edits), limits.LIST)
    editor = _Editor(list(entries), focus)
    numbers = [
        edit for edit in edits if edit.action == "put" and not edit.name and isinstance(edit.value, int)
    ]
    editor.fill_in([edit.value for edit in numbers if isinstance(edit.value, int)])
    for edit in (edit for edit in edits if edit not in numbers):
        getattr(editor, edit.action)(edit)
    editor.settle_slots()
    return editor.entries


@dataclass
class _Editor:
    """It has a method for each action."""

    entries: list[Entry]
    focus: Focus
    written: list[Entry] = field(default_factory=list)  # By this message.

    def put(self, edit: Edit) -> None:
        question = self._question_for(edit)
        details = {key: value for key, value in edit.details.items() if key != "category"}
        if (old := self._given_again(edit, question)) is None:
            self._write(None, Entry(question.key, edit.name, edit.value, details))
        elif edit.value == 0 and not question.has_fixed_names:
            self.entries.remove(old)
        else:
            name = edit.name if question.is_one_text else old.name
            key = question.key if edit.details.get("category") else old.question
            self._write(old, _changed(replace(old, question=key, name=name), replace(edit, details=details)))

    def append(self, edit: Edit) -> None:
        so_far = [entry.name for entry in self._of(self._question_for(edit))]
        self.put(replace(edit, name="\n".join([*so_far, edit.name])))

    def shift(self, edit: Edit) -> None:
        old = self._named(edit.name, self._numbered())
        assert isinstance(edit.value, int)
        if not isinstance(old.value, int):
            raise Refusal("draft-unclear-change")
        self._write(old, replace(old, value=old.value + edit.value))

    def rename(self, edit: Edit) -> None:
        if self._by_position(edit.other, self._reachable()):  # "The first" is nothing's new name.
            edit = replace(edit, name=edit.other, other=edit.name)
        old = self._named(edit.name, self._reachable())
        taken = self._alike(edit.other, self._of(self._question_of(old)))
        if taken and taken is not old and taken in self._numbered():
            self._exchange(old, taken)
        elif self._question_of(old).has_fixed_names:
            raise Refusal("draft-unclear-change")
        else:
            details = {key: value for key, value in edit.details.items() if key != "category"}
            self._write(old, _changed(replace(old, name=edit.other), replace(edit, details=details)))

    def remove(self, edit: Edit) -> None:
        removable = [entry for entry in self._reachable() if not self._question_of(entry).has_fixed_names]
        self.entries.remove(self._named(edit.name, removable))

    def move(self, edit: Edit) -> None:
        """To another category, which is a feature's question and a trauma's value."""
        old = self._named(
            edit.name, [entry for entry in self._reachable() if self._question_of(entry).choices]
        )
        if edit.value in self._question_of(old).choices:
            self._write(old, replace(old, value=edit.value))
        elif isinstance(edit.value, str):
            self._write(old, replace(old, question=edit.value))
        else:
            raise Refusal("draft-unclear-change")

    def swap(self, edit: Edit) -> None:
        one = self._named(edit.name, self._reachable())
        others = self._of(self._question_of(one))
        if self._resembling(edit.other, others) or self._by_position(edit.other, others):
            self._exchange(one, self._named(edit.other, others))
        else:  # "Swap Cook for Chef."
            self.rename(edit)

    def rest(self, edit: Edit) -> None:
        question = self._numbered_question()
        old = self._given_again(edit, question) if edit.name else self._waiting_or_latest(self._of(question))
        others = [entry.value for entry in self._of(question) if entry is not old]
        left = self.focus.totals[question.key] - sum(value for value in others if isinstance(value, int))
        if left <= 0 or (None in others and question.has_fixed_names):
            raise Refusal("draft-rest-does-not-fit", left=max(left, 0))
        self._write(old, replace(old or Entry(question.key, edit.name), value=left))

    def others(self, edit: Edit) -> None:
        unnamed = [entry for entry in self._numbered() if entry not in self.written]
        for old in [entry for entry in unnamed if entry.value is None] or unnamed:
            self._write(old, replace(old, value=edit.value))

    def fill_in(self, numbers: Sequence[int]) -> None:
        """Numbers with no names are for every entry, or else those that wait, or else the latest."""
        if not numbers:
            return
        every = self._numbered()
        waiting = [entry for entry in every if entry.value is None]
        if len(numbers) == len(every):
            takers = every
        elif len(numbers) <= len(waiting):
            takers = waiting
        elif len(numbers) == 1 and self.focus.latest in every:
            takers = [self._waiting_or_latest(every)]
        else:
            raise Refusal("draft-numbers-do-not-fit")
        for old, number in zip(takers, numbers, strict=False):
            self._write(old, replace(old, value=number))

    def settle_slots(self) -> None:
        """One that waits takes the only free slot. With none free, it was no answer."""
        for question in (each for each in self.focus.questions if each.slots):
            held = self._of(question)
            free = [slot for slot in question.slots if all(entry.value != slot for entry in held)]
            waiting = [entry for entry in held if entry.value is None]
            fresh = [entry for entry in waiting if entry in self.written]
            if len(free) == 1 and len(fresh) == 1:
                self._write(fresh[0], replace(fresh[0], value=free.pop()))
            for entry in waiting:
                if entry not in fresh and (fresh or not free):
                    self.entries.remove(entry)

    def _write(self, old: Entry | None, new: Entry) -> None:
        """In place of `old`, and of whatever held its slot. Two for one slot in one message share it."""
        if new.value in self._question_of(new).slots:
            rival = next((e for e in self._of(self._question_of(new)) if e.value == new.value), old)
            if rival and rival != old:
                new = replace(new, name=f"{rival.name}, {new.name}") if rival in self.written else new
                self.entries.remove(rival)
        at = self.entries.index(old) if old else len(self.entries)
        self.entries[at : at + 1] = [new]
        self.written.append(new)

    def _exchange(self, one: Entry, other: Entry) -> None:
        first, second = self.entries.index(one), self.entries.index(other)
        self.entries[first] = replace(one, value=other.value)
        self.entries[second] = replace(other, value=one.value)

    def _question_of(self, entry: Entry) -> Question[Any]:
        return next(each for each in self.focus.questions if each.key == entry.question)

    def _question_for(self, edit: Edit) -> Question[Any]:
        """Of several that take such entries, the one that is named, or else the one in hand."""
        fitting = [each for each in self.focus.questions if each.part == edit.part]
        if not fitting:
            raise Refusal("draft-unclear-change")
        latest = self.focus.latest.question if self.focus.latest else None
        order = [each.key for each in self.focus.questions]
        to_come = order[order.index(self.focus.step) :] if self.focus.step in order else []
        answered = {entry.question for entry in self.entries if entry not in self.written}
        unanswered = (each.key for each in fitting if each.key in to_come and each.key not in answered)
        keys = (edit.details.get("category"), self.focus.step, next(unanswered, None), latest)
        return next((each for key in keys for each in fitting if each.key == key), fitting[0])

    def _numbered_question(self) -> Question[Any]:
        if question := next((each for each in self.focus.questions if each.total), None):
            return question
        raise Refusal("draft-unclear-change")

    def _of(self, question: Question[Any]) -> list[Entry]:
        return [entry for entry in self.entries if entry.question == question.key]

    def _numbered(self) -> list[Entry]:
        return self._of(self._numbered_question())

    def _reachable(self) -> list[Entry]:
        return [entry for question in self.focus.questions for entry in self._of(question)]

    def _given_again(self, edit: Edit, question: Question[Any]) -> Entry | None:
        """The entry that this one changes, unless it is new."""
        held = [entry for entry in self._reachable() if self._question_of(entry).part == question.part]
        if question.is_one_text:
            return next(iter(held), None)
        if question.has_fixed_names:
            return self._named(edit.name, held)
        if not edit.name:
            is_new = edit.value and question.key == self.focus.step and all(entry.value for entry in held)
            return None if is_new else self._waiting_or_latest(held)
        if edit.is_spelled_out or (edit.value is None and not edit.details and edit.action == "put"):
            return self._alike(edit.name, held)
        earlier = [entry for entry in held if entry not in self.written]
        fitting = [] if question.slots else self._resembling(edit.name, earlier, or_holds_it=False)
        return self._alike(edit.name, held) or self._by_position(edit.name, earlier) or _only(fitting)

    def _named(self, name: str, among: Sequence[Entry]) -> Entry:
        if not name or fold(name) in map(fold, words("position-it")):
            return self._waiting_or_latest(among)
        fitting = self._resembling(name, among)
        if found := self._alike(name, among) or _only(fitting) or self._by_position(name, among):
            return found
        if fitting:
            raise Refusal("name-ambiguous", typed=excerpt(name), options=tuple(e.name for e in fitting))
        raise Refusal("draft-no-such-entry", text=excerpt(name))

    def _waiting_or_latest(self, among: Sequence[Entry]) -> Entry:
        waiting = (entry for entry in among if entry.value is None and self._question_of(entry).prompt)
        latest = (entry for entry in (*reversed(self.written), self.focus.latest) if entry in among)
        if found := next(waiting, None) or next(latest, None):
            return found
        raise Refusal("draft-unclear-change")

    def _spellings(self, entry: Entry) -> list[str]:
        typed = words(entry.name) if self._question_of(entry).has_fixed_names else [entry.name]
        return [fold(each) for each in typed if each]

    def _alike(self, name: str, among: Sequence[Entry]) -> Entry | None:
        return next((entry for entry in among if fold(name) in self._spellings(entry)), None)

    def _resembling(self, name: str, among: Sequence[Entry], *, or_holds_it: bool = True) -> list[Entry]:
        """Those that it is a part of, or a typo for. A description has too many words to go by."""
        typed = fold(name)

        def resembles(entry: Entry) -> bool:
            spellings = [] if entry.question == "description" else self._spellings(entry)
            shares = any(typed in each or (or_holds_it and each in typed) for each in spellings)
            return shares or bool(difflib.get_close_matches(typed, spellings, cutoff=_TYPO_LIKENESS))

        return list(filter(resembles, among))

    def _by_position(self, name: str, among: Sequence[Entry]) -> Entry | None:
        """ "The second", of the list that was changed last."""
        listed = [
            entry for entry in among if self.focus.latest and entry.question == self.focus.latest.question
        ]
        for position, index in POSITIONS.items():
            if fold(name) in map(fold, words(f"position-{position}")) and listed[index:]:
                return listed[index]
        return None


def _changed(entry: Entry, edit: Edit) -> Entry:
    value = entry.value if edit.value is None else edit.value
    return replace(entry, value=value, details={**entry.details, **edit.details})


def _only(entries: Sequence[Entry]) -> Entry | None:
    return entries[0] if len(entries) == 1 else None


def differences(before: Sequence[Entry], after: Sequence[Entry]) -> list[tuple[Entry | None, Entry | None]]:
    """Each entry that changed, as it was and as it is."""
    gone = [entry for entry in before if entry not in after]
    come = [entry for entry in after if entry not in before]
    was: dict[int, Entry] = {}
    for likeness in _LIKENESSES:
        for index, new in enumerate(come):
            alike = (old for old in gone if likeness(old) == likeness(new))
            if index not in was and (old := next(alike, None)):
                was[index] = old
                gone.remove(old)
    return [*((old, None) for old in gone), *((was.get(index), new) for index, new in enumerate(come))]
