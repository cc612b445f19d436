"""What can happen to a draft. Each step returns a turn, and stores nothing."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from bot import limits
from bot.cogs.creation.questions import Dialogue, Draft, Entry, Prompt, Question, Unsettled
from bot.errors import Refusal
from bot.phrases import Text, phrase
from bot.reading.names import fold
from bot.table.context import Context


@dataclass(frozen=True)
class Turn:
    draft: Draft[Any]
    aside: Text | None = None  # Said above the question.
    ending: Literal["done", "cancel"] | None = None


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
    def tapped_question(self) -> Question[Any] | None:
        """The one whose buttons are showing."""
        waiting = self.draft.incomplete
        return self.dialogue.question(waiting[0].question) if waiting else self.question

    @property
    def prompt(self) -> Prompt | None:
        question = self.tapped_question
        if question is None or question.tapping is None:
            return None
        return question.tapping.prompt(self.ctx, self.draft.sheet, self._incomplete_words)

    @property
    def _incomplete_words(self) -> str:
        return self.draft.incomplete[0].words if self.draft.incomplete else ""

    def stay(self, aside: Text | None = None) -> Turn:
        return Turn(self.draft, aside)

    def answer(self, question: Question[Any], text: str, *, sure: bool | None = None) -> Turn:
        """`sure` overrules the question's own judgment of whether this is an answer."""
        heard = question.hear(self.ctx, self.draft.sheet, text)
        if not (heard.sure if sure is None else sure):
            return Turn(replace(self.draft, doubt=Unsettled(question.key, text)))
        entries = question.entries(heard.sheet) if question.entries else ()
        added = [Unsettled(question.key, words, heard.opposed) for words in heard.incomplete]
        given = {Unsettled(question.key, fold(entry.name)) for entry in entries}
        still = (each for each in self.draft.incomplete if replace(each, words=fold(each.words)) not in given)
        incomplete = tuple(dict.fromkeys([*still, *added]))[: limits.LIST]
        return self._answered(question, heard.sheet, incomplete)

    def tap(self, value: str) -> Turn:
        question = self.tapped_question
        if question is None or question.tapping is None or self.prompt is None:
            raise Refusal("draft-moved-on")
        sheet = question.tapping.apply(self.ctx, self.draft.sheet, self._incomplete_words, value)
        waiting = self.draft.incomplete
        if [each.opposed for each in waiting] == [True, True]:
            opposite = next(option.value for option in self.prompt.options if option.value != value)
            return self._answered(
                question, question.tapping.apply(self.ctx, sheet, waiting[1].words, opposite), ()
            )
        return self._answered(question, sheet, waiting[1:])

    def discard_incomplete(self) -> Turn:
        draft, question = replace(self.draft, incomplete=self.draft.incomplete[1:]), self.question
        if question is None or question is not self.tapped_question or question.repeats or draft.incomplete:
            return Turn(draft)
        return Turn(self._moved_on(draft) if question.answered(draft.sheet) else draft)

    def _answered(self, question: Question[Any], sheet: Any, incomplete: tuple[Unsettled, ...]) -> Turn:
        draft = replace(self.draft, sheet=sheet, incomplete=incomplete, last_answered=question.key)
        replaced = self.replacement(sheet) or self._addition(question, sheet)
        if question is not self.question:
            return Turn(draft, replaced or (None if incomplete else phrase("draft-changed")))
        half_answered = bool(question.echo(self.ctx, sheet)) and not question.answered(sheet)
        stays = question.repeats or half_answered or incomplete
        return Turn(draft if stays else self._moved_on(draft), replaced)

    def replacement(self, sheet: Any) -> Text | None:
        """Names what a new answer has pushed off the sheet."""
        before, after = self._public_entries(self.draft.sheet), self._public_entries(sheet)
        gone = tuple(name for key, name in before.items() if key not in after)
        return phrase("draft-replaced", old=gone) if gone and after.keys() - before.keys() else None

    def _addition(self, question: Question[Any], sheet: Any) -> Text | None:
        """Names what has joined a list that was already given."""
        before = self._public_entries(self.draft.sheet)
        new = tuple(name for key, name in self._public_entries(sheet).items() if key not in before)
        is_added = new and question.adds and question.answered(self.draft.sheet)
        return phrase("draft-added", new=new) if is_added else None

    def _public_entries(self, sheet: Any) -> dict[tuple[str, str], str]:
        return {
            (question.key, fold(entry.name)): entry.name
            for question in self.dialogue.questions
            if question.entries and not question.private
            for entry in question.entries(sheet)
        }

    def revise(self, question: Question[Any], sheet: Any) -> Turn:
        """A correction never moves on."""
        return Turn(replace(self.draft, sheet=sheet, last_answered=question.key), phrase("draft-changed"))

    def remove(self, question: Question[Any], entry: Entry[Any]) -> Turn:
        is_shown = entry.name and not question.private
        name = entry.name if is_shown else phrase(f"draft-part-{question.key}")
        key = "draft-removed" if is_shown else "draft-removed-one-of"
        return replace(self.revise(question, entry.removed), aside=phrase(key, name=name))

    def _moved_on(self, draft: Draft[Any]) -> Draft[Any]:
        step = min(max(draft.step + 1, draft.return_to), len(self.dialogue.questions))
        return replace(draft, step=step, return_to=0)

    def settle_doubt(self, *, meant: bool) -> Turn:
        doubt, settled = self.draft.doubt, replace(self, draft=replace(self.draft, doubt=None))
        if doubt is None or not meant:
            return settled.stay(phrase("draft-not-taken") if doubt and doubt.question else None)
        if not doubt.question:
            return settled.finish()
        return settled.answer(self.dialogue.question(doubt.question), doubt.words, sure=True)

    def skip(self) -> Turn:
        if self.question:
            self._require_answer(self.question)
        return Turn(self._moved_on(replace(self.draft, incomplete=())))

    def back(self) -> Turn:
        return Turn(replace(self.draft, step=max(0, self.draft.step - 1), return_to=0))

    def reopen(self, question: Question[Any]) -> Turn:
        step, draft = self.dialogue.questions.index(question), self.draft
        return Turn(replace(draft, step=step, return_to=max(draft.step, draft.return_to)))

    def offer_to_finish(self) -> Turn:
        self.finish()  # It refuses now whatever it would refuse after Yes.
        return Turn(replace(self.draft, doubt=Unsettled("")))

    def finish(self) -> Turn:
        if self.draft.incomplete:
            raise Refusal("draft-still-incomplete")
        for question in self.dialogue.questions:
            self._require_answer(question)
        if excesses := self.ctx.games[self.draft.game].excesses(self.ctx, self.draft.sheet):
            raise Refusal(excesses[0].key, **excesses[0].args)
        return Turn(self.draft, ending="done")

    def cancel(self) -> Turn:
        return Turn(self.draft, ending="cancel")

    def _require_answer(self, question: Question[Any]) -> None:
        if question.required and not question.answered(self.draft.sheet):
            raise Refusal("draft-needs", question=phrase(f"ask-{question.key}"))
