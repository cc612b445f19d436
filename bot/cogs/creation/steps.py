"""What can happen to a draft. Each step returns a turn, and stores nothing."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from bot import limits
from bot.cogs.creation import editing
from bot.cogs.creation.questions import Dialogue, Draft, Earlier, Entry, Prompt, Question
from bot.cogs.creation.understanding import as_edit
from bot.errors import Refusal
from bot.phrases import Text, joined, phrase
from bot.reading.talk.edits import Edit
from bot.table.context import Context

_MOST_UNDONE = 30
_MOST_SAID_BACK = 12


@dataclass(frozen=True)
class Turn:
    draft: Draft[Any]
    aside: Text | None = None  # Said above the question.
    ending: Literal["done", "cancel"] | None = None
    shows_sheet: bool = False  # Though the step is the same.


@dataclass(frozen=True)
class Steps:
    ctx: Context
    draft: Draft[Any]

    @property
    def dialogue(self) -> Dialogue[Any]:
        return self.ctx.games[self.draft.game][Dialogue]

    @property
    def question(self) -> Question[Any] | None:
        return self.dialogue.at(self.draft.step)

    @property
    def entries(self) -> list[Entry]:
        """Those on the sheet, and those that wait."""
        written = (entry for each in self.dialogue.questions for entry in each.entries(self.draft.sheet))
        return [*written, *self.draft.incomplete]

    @property
    def waiting(self) -> Entry | None:
        """The one that a tap would give its value."""
        unset = self.question.entries(self.draft.sheet) if self.question and self.question.prompt else ()
        return next((entry for entry in (*self.draft.incomplete, *unset) if entry.value is None), None)

    @property
    def prompt(self) -> Prompt | None:
        question = self.dialogue.question(self.waiting.question) if self.waiting else self.question
        if question is None or question.prompt is None:
            return None
        return question.prompt(self.ctx, self.draft.sheet, self.waiting)

    @property
    def latest(self) -> Entry | None:
        """The entry that was changed last."""
        before = self.draft.earlier[-1].entries if self.draft.earlier else ()
        return next((entry for entry in reversed(self.entries) if entry not in before), None)

    def stay(self, aside: Text | None = None) -> Turn:
        return Turn(self.draft, aside)

    def settled(self) -> "Steps":
        """With no doubt left open."""
        return replace(self, draft=replace(self.draft, proposal=(), confirming=None))

    # Changes

    def edit(self, edits: Sequence[Edit], *, overheard: bool = False) -> Turn:
        """What is `overheard` was typed in a channel, and reaches nothing that is private."""
        questions = self.dialogue.questions
        if overheard and {edit.part for edit in edits} & {each.part for each in questions if each.private}:
            raise Refusal("draft-not-in-the-open")
        focus = editing.Focus(
            questions=[each for each in questions if not (overheard and each.private)],
            step=(self.question or questions[-1]).key,
            latest=self.latest,
            totals={each.key: each.total(self.ctx) for each in questions if each.total},
        )
        return self._changed_to(editing.applied(edits, self.entries, focus))

    def propose(self, edits: Sequence[Edit], *, overheard: bool) -> Turn:
        would_be = replace(self, draft=self.edit(edits, overheard=overheard).draft)
        if would_be.entries == self.entries:
            return self.stay(phrase("draft-no-change"))
        return Turn(replace(self.settled().draft, proposal=tuple(edits)))

    def tap(self, value: str) -> Turn:
        """`value` may also be the key of another question, to which the entry belongs."""
        prompt, waiting = self.prompt, self.waiting
        if prompt is None or all(option.value != value for option in prompt.options):
            raise Refusal("draft-moved-on")
        if waiting is None or value == "over":
            key = self.question.key if self.question else ""
            return self._changed_to([entry for entry in self.entries if entry.question != key])
        question = self.dialogue.question(waiting.question)
        if other := next((each for each in self.dialogue.questions if each.adds and each.key == value), None):
            return self._changed_to([*self._without([waiting]), Entry(other.key, waiting.name)])
        return self.edit(
            [as_edit(question, replace(waiting, value=int(value) if value.isdigit() else value))]
        )

    def remove(self, entries: Collection[Entry]) -> Turn:
        return self._changed_to(self._without(entries))

    def mark(self, question: Question[Any], ticked: Collection[str]) -> Turn:
        assert question.marks is not None
        listed = question.entries(self.draft.sheet)
        marked = (
            replace(entry, details={**entry.details, question.marks.detail: str(index) in ticked})
            for index, entry in enumerate(listed)
        )
        turn = self._changed_to([*self._without(listed), *marked])
        return replace(turn, draft=replace(turn.draft, step=self.draft.step, return_to=self.draft.return_to))

    def undo(self) -> Turn:
        if not self.draft.earlier:
            return self.stay(phrase("draft-nothing-to-undo"))
        *earlier, last = self.draft.earlier
        undone = replace(self._holding(last.entries), step=last.step, return_to=last.return_to)
        said = self.say_back(undone)
        return Turn(replace(undone, earlier=tuple(earlier)), phrase("draft-undone", changes=said))

    def _without(self, unwanted: Collection[Entry]) -> list[Entry]:
        return [entry for entry in self.entries if entry not in unwanted]

    def _holding(self, entries: Sequence[Entry]) -> Draft[Any]:
        sheet, incomplete = self.draft.sheet, []
        for question in self.dialogue.questions:
            own = [entry for entry in entries if entry.question == question.key]
            waiting = [entry for entry in own if entry.value is None and question.prompt]
            complete = [entry for entry in own if entry not in waiting]
            if complete != [entry for entry in question.entries(sheet) if entry not in waiting]:
                sheet = question.write(self.ctx, sheet, complete)
            if not question.has_fixed_names:
                incomplete += [replace(entry, name=question.checked_name(entry.name)) for entry in waiting]
        limits.at_most("changes", len(incomplete), limits.LIST)
        incomplete.sort(key=lambda entry: entry in self.draft.incomplete)  # The newest are asked first.
        return replace(self.settled().draft, sheet=sheet, incomplete=tuple(incomplete))

    def _changed_to(self, entries: Sequence[Entry]) -> Turn:
        after = replace(self, draft=self._holding(entries))
        changes = editing.differences(self.entries, after.entries)
        earlier = Earlier(tuple(self.entries), self.draft.step, self.draft.return_to)
        draft = after.draft
        if changes:
            draft = replace(draft, earlier=(*draft.earlier, earlier)[-_MOST_UNDONE:])
        question = self.question
        is_given = question and any(new and new.question == question.key for _, new in changes)
        is_repeated = question and question.is_one_text and not changes
        if question and (is_given or is_repeated) and after._is_through_with(question):
            draft = after._moved_on(draft)
        aside = (
            phrase("draft-changed", changes=self.say_back(draft)) if changes else phrase("draft-no-change")
        )
        return Turn(draft, aside)

    def say_back(self, after: Draft[Any]) -> Text:
        """All that differs in that draft, on one line."""
        changes = editing.differences(self.entries, replace(self, draft=after).entries)
        said = [self._change(old, new) for old, new in changes]
        return joined(*said[:_MOST_SAID_BACK], "…" if said[_MOST_SAID_BACK:] else None)

    def _change(self, old: Entry | None, new: Entry | None) -> Text:
        if old and (new is None or (new.value is None and old.value is not None and new.name == old.name)):
            return phrase("draft-removed", name=self.label(old))
        assert new is not None
        if old and old.question != new.question:
            return phrase("draft-became", before=self.label(old), after=phrase(f"draft-part-{new.question}"))
        if old is None or (old.value is None and old.name == new.name) or self.label(old) == self.label(new):
            return self.label(new)
        return phrase("draft-became", before=self.label(old), after=self.label(new))

    def label(self, entry: Entry) -> Text:
        return self.dialogue.question(entry.question).label(self.ctx, entry)

    # Moves

    def _is_through_with(self, question: Question[Any]) -> bool:
        waits = any(entry.question == question.key for entry in self.draft.incomplete)
        return question.answered(self.draft.sheet) and not (waits or question.repeats)

    def _moved_on(self, draft: Draft[Any]) -> Draft[Any]:
        """Past any question that was answered ahead."""
        step = min(max(draft.step + 1, draft.return_to), len(self.dialogue.questions))
        while (ahead := self.dialogue.at(step)) and self._is_through_with(ahead) and not ahead.adds:
            step += 1
        return replace(draft, step=step, return_to=0)

    def skip(self) -> Turn:
        if self.question:
            self._require_answer(self.question)
        left_out = self.remove(self.draft.incomplete) if self.draft.incomplete else self.settled().stay()
        return replace(left_out, draft=self._moved_on(left_out.draft))

    def back(self) -> Turn:
        return Turn(replace(self.settled().draft, step=max(0, self.draft.step - 1), return_to=0))

    def reopen(self, question: Question[Any]) -> Turn:
        step, draft = self.dialogue.questions.index(question), self.settled().draft
        return Turn(replace(draft, step=step, return_to=max(draft.step, draft.return_to)))

    def answer_doubt(self, *, meant: bool) -> Turn:
        settled = self.settled()
        if not meant:
            return settled.stay(phrase("draft-not-taken") if self.draft.proposal else None)
        if self.draft.confirming == "cancel":
            return Turn(self.draft, ending="cancel")
        if self.draft.confirming:
            return replace(self, draft=replace(settled.draft, incomplete=())).finish()
        return settled.edit(self.draft.proposal)

    def confirm(self, ending: Literal["finish", "cancel"]) -> Turn:
        if ending == "finish":
            self.require_complete()  # It refuses now whatever it would refuse after Yes.
        return Turn(replace(self.settled().draft, confirming=ending), shows_sheet=ending == "finish")

    def finish(self) -> Turn:
        """It asks first if that would leave something out."""
        if self.draft.incomplete or self.draft.proposal:
            return self.confirm("finish")
        self.require_complete()
        return Turn(self.draft, ending="done")

    def require_complete(self) -> None:
        for question in self.dialogue.questions:
            self._require_answer(question)
        if excesses := self.ctx.games[self.draft.game].excesses(self.ctx, self.draft.sheet):
            raise Refusal.saying(excesses[0])

    def _require_answer(self, question: Question[Any]) -> None:
        if question.required and not question.answered(self.draft.sheet):
            raise Refusal("draft-needs", question=phrase(f"ask-{question.key}"))
