"""The card that asks a draft's question."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.cogs.creation.questions import Draft, Question
from bot.cogs.creation.steps import Steps, Turn
from bot.errors import Refusal
from bot.phrases import Text, joined, phrase
from bot.ui.cards import MENU_PAGE, Button, Card, Menu, Option, Style
from bot.ui.formatting import bold, small

_STYLES: dict[str, Style] = {"answer": "primary", "done": "success"}
_MOST_ANNOUNCED = 5  # Of the entries that wait behind the one being asked about.


def title_of(steps: Steps) -> Text:
    question = steps.question
    if question is None:
        return phrase("ask-finish")
    return joined(f"{steps.draft.step + 1}/{len(steps.dialogue.questions)}", phrase(f"ask-{question.key}"))


def sheet_so_far(steps: Steps) -> list[Text]:
    return _echoes(steps, steps.dialogue.questions)


def _echoes(steps: Steps, questions: Sequence[Question[Any]]) -> list[Text]:
    return [line for question in questions for line in question.echo(steps.ctx, steps.draft.sheet)]


def draw(steps: Steps, draft_id: int, turn: Turn, before: Draft[Any] | None, *, in_channel: bool) -> Card:
    """`before` is the draft as the last card showed it, unless the dialogue starts or resumes here."""
    draft = steps.draft
    is_new_step = before is None or before.step != draft.step
    asking, choices = _asking(steps, is_new_step=is_new_step, in_channel=in_channel)
    buttons = [
        Button(option.label, "draft.choose", draft_id, f"{draft.turn} {option.value}", "primary")
        for option in choices
    ]
    is_last_look = steps.question is None and before is not None and before.sheet != draft.sheet
    if before is None or is_new_step or is_last_look or turn.shows_sheet:
        heading, shown = small(phrase("draft-so-far")), sheet_so_far(steps)
    else:
        changed = [q for q in steps.dialogue.questions if q.entries(before.sheet) != q.entries(draft.sheet)]
        heading, shown = None, _echoes(steps, [each for each in changed if each.total or each.slots])
    lines = [
        turn.aside,
        *asking,
        *([heading] if shown else []),
        *(phrase("quote", text=line) for line in shown),
    ]
    rows: list[Sequence[Button] | Menu] = [buttons]
    if not draft.confirming:
        rows += [*_menus(steps, draft_id), _moves(steps, draft_id, in_channel=in_channel)]
    return Card(title_of(steps), lines, rows, "waiting", ping=[steps.ctx.caller.id] if in_channel else [])


def _asking(steps: Steps, *, is_new_step: bool, in_channel: bool) -> tuple[list[Text | None], list[Option]]:
    """What is wanted now, and the buttons that give it."""
    draft, question, prompt = steps.draft, steps.question, steps.prompt
    if draft.confirming == "cancel":
        return [phrase("draft-cancel-sure")], _either("confirm", "cancel")
    if draft.confirming:
        left_out = tuple(map(steps.label, draft.incomplete))
        return [
            phrase("draft-finish-without", left=left_out) if left_out else phrase("draft-finish-now")
        ], _either("yes", "no")
    if draft.proposal:
        with suppress(Refusal):  # The table's rules may have changed since.
            would_be = steps.answer_doubt(meant=True).draft
            return [phrase("draft-in-doubt", changes=steps.say_back(would_be))], _either("yes", "no")
    choices = [Option(option.label, f"tap {option.value}") for option in prompt.options] if prompt else []
    prompted: list[Text | None] = [bold(prompt.title), small(prompt.detail)] if prompt else []
    if draft.incomplete:
        behind = tuple(map(steps.label, draft.incomplete[1 : 1 + _MOST_ANNOUNCED]))
        still = small(phrase("draft-still-to-ask", words=behind)) if behind else None
        return [*prompted, still], [*choices, Option(phrase("button-leave-out"), "discard")]
    if question is None:
        return [phrase("guide-finish")], []
    how = phrase("draft-form-only" if question.private else "draft-how-here") if in_channel else None
    return [*_guidance(steps, question, is_new_step=is_new_step), *prompted, small(how)], choices


def _either(yes: str, no: str) -> list[Option]:
    return [Option(phrase(f"button-{yes}"), "yes"), Option(phrase(f"button-{no}"), "no")]


def _guidance(steps: Steps, question: Question[Any], *, is_new_step: bool) -> list[Text]:
    is_answered = question.answered(steps.draft.sheet)
    if question.repeats and is_answered:
        return [phrase(f"guide-{question.key}-again")]
    if not is_new_step:
        return []
    example = phrase("example", text=phrase(f"example-{question.key}"))
    if is_answered and (question.adds or question.is_one_text):
        return [phrase("draft-list-adds" if question.adds else "draft-answer-replaces"), example]
    return [phrase(f"guide-{question.key}", **steps.dialogue.figures(steps.ctx)), example]


def _menus(steps: Steps, draft_id: int) -> list[Menu]:
    draft = steps.draft
    if draft.proposal or draft.incomplete:
        return []
    menus = []
    for question in steps.dialogue.questions[max(0, draft.step - 1) : draft.step + 1]:
        if (marks := question.marks) and (entries := question.entries(draft.sheet)):
            options = [
                Option(marks.label(entry, index + 1), str(index), bool(entry.details[marks.detail]))
                for index, entry in enumerate(entries)
            ]
            arg = f"{question.key} {draft.turn}"
            menus.append(
                Menu(phrase(f"marks-{question.key}"), "draft.marks", options, draft_id, arg, 0, len(options))
            )
    return [*menus, Menu(phrase("draft-change"), "draft.choose", _changes(steps), draft_id, draft.turn)]


def _changes(steps: Steps) -> list[Option]:
    """Go back to any question that has been asked, or remove something from the latest answer."""
    draft, questions = steps.draft, steps.dialogue.questions
    asked = [each for each in questions[: max(draft.step, draft.return_to)] if each is not steps.question]
    options = [
        Option(phrase("draft-change-part", part=phrase(f"draft-part-{each.key}")), f"reopen {each.key}")
        for each in asked
    ]
    in_hand = [steps.question, steps.dialogue.question(steps.latest.question) if steps.latest else None]
    lists = (each for each in in_hand if each and not (each.is_one_text or each.has_fixed_names))
    entries = next(filter(None, (each.entries(draft.sheet) for each in lists)), ())
    options += [
        Option(phrase("draft-remove-entry", name=steps.label(entry)), f"remove {entry.question} {index}")
        for index, entry in enumerate(entries)
    ]
    return options[:MENU_PAGE]


def _moves(steps: Steps, draft_id: int, *, in_channel: bool) -> list[Button]:
    question, draft = steps.question, steps.draft
    answered = question is not None and question.answered(draft.sheet)
    holds_secrets = any(steps.dialogue.question(entry.question).private for entry in steps.entries)
    offered = {
        "answer": question is not None,
        "skip": question is not None and not question.repeats and (answered or not question.required),
        "done": question is None or (question.repeats and answered),
        "undo": bool(draft.earlier),
        "ideas": question is not None and not (answered or draft.incomplete or draft.proposal),
        "sheet": in_channel and holds_secrets,
        "back": draft.step > 0,
        "cancel": True,
    }
    labels = {"skip": "next-question"} if answered else {}  # "Skip" would sound as if it discards.

    def button(move: str) -> Button:
        label = phrase(f"button-{labels.get(move, move)}")
        plain = Button(label, f"draft.{move}", draft_id, draft.step, _STYLES.get(move, "plain"))
        return replace(plain, verb="draft.choose", arg=f"{draft.turn} undo") if move == "undo" else plain

    return [button(move) for move, shown in offered.items() if shown]
