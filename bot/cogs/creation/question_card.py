"""The card that asks a draft's question, above the whole sheet so far."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.cogs.creation import corrections
from bot.cogs.creation.questions import Question
from bot.cogs.creation.steps import Steps
from bot.limits import excerpt
from bot.phrases import Text, joined, phrase
from bot.ui.cards import MENU_PAGE, Button, Card, Menu, Option, Style
from bot.ui.formatting import small

_STYLES: dict[str, Style] = {"answer": "primary", "done": "success"}
_MOST_ANNOUNCED = 5  # Of the words that wait behind the one being asked about.


def title_of(steps: Steps) -> Text:
    question = steps.question
    if question is None:
        return phrase("ask-finish")
    return joined(f"{steps.draft.step + 1}/{len(steps.dialogue.questions)}", phrase(f"ask-{question.key}"))


def sheet_so_far(steps: Steps) -> list[Text]:
    return [
        line for question in steps.dialogue.questions for line in question.echo(steps.ctx, steps.draft.sheet)
    ]


def draw(steps: Steps, draft_id: int, aside: Text | None = None, *, brief: bool, in_channel: bool) -> Card:
    asking, choices = _asking(steps, brief=brief, in_channel=in_channel)
    buttons = [
        Button(option.label, "draft.choose", draft_id, f"{steps.draft.turn} {option.value}", "primary")
        for option in choices
    ]
    rows: list[Sequence[Button] | Menu] = [
        buttons,
        *_menus(steps, draft_id, in_channel=in_channel),
        _moves(steps, draft_id, in_channel=in_channel),
    ]
    quoted = [phrase("quote", text=line) for line in sheet_so_far(steps)]
    lines = [aside, *asking, *([small(phrase("draft-so-far")), *quoted] if quoted else [])]
    return Card(
        title_of(steps), lines, rows, tone="waiting", ping=[steps.ctx.caller.id] if in_channel else []
    )


def _asking(steps: Steps, *, brief: bool, in_channel: bool) -> tuple[list[Text | None], list[Option]]:
    """What is wanted now, and the buttons that give it."""
    draft, question = steps.draft, steps.question
    if draft.doubt:
        yes_or_no = [Option(phrase("button-yes"), "yes"), Option(phrase("button-no"), "no")]
        return [_doubt_line(steps, in_channel=in_channel), *_if_meant(steps)], yes_or_no
    prompt = steps.prompt
    choices = [Option(option.label, f"tap {option.value}") for option in prompt.options] if prompt else []
    prompted: list[Text | None] = [phrase("bold", text=prompt.title), small(prompt.detail)] if prompt else []
    if draft.incomplete:
        return [*prompted, _still_to_ask(steps, in_channel=in_channel)], [
            *choices,
            Option(phrase("button-leave-out"), "discard"),
        ]
    if question is None:
        return [phrase("guide-finish")], []
    how = phrase("draft-form-only" if question.private else "draft-how-here") if in_channel else None
    is_under_way = bool(prompt and question.echo(steps.ctx, draft.sheet))
    return [*([] if brief or is_under_way else _guidance(steps, question)), *prompted, small(how)], choices


def _still_to_ask(steps: Steps, *, in_channel: bool) -> Text | None:
    words = tuple(
        excerpt(each.words)
        for each in steps.draft.incomplete[1 : 1 + _MOST_ANNOUNCED]
        if not (in_channel and steps.dialogue.question(each.question).private)
    )
    return small(phrase("draft-still-to-ask", words=words)) if words else None


def _doubt_line(steps: Steps, *, in_channel: bool) -> Text:
    doubt = steps.draft.doubt
    assert doubt is not None
    if not doubt.question:
        return phrase("draft-finish-early")
    question = steps.dialogue.question(doubt.question)
    part = phrase(f"draft-part-{question.key}")
    if question.private and in_channel:
        return phrase("draft-in-doubt-private", part=part)
    is_name = question is steps.dialogue.questions[0]
    words = steps.settle_doubt(meant=True).draft.sheet.name if is_name else doubt.words
    return phrase("draft-in-doubt", text=excerpt(words), part=part)


def _if_meant(steps: Steps) -> list[Text]:
    """The lines that Yes would write, so that nobody agrees to a misreading."""
    now = sheet_so_far(steps)
    then = sheet_so_far(replace(steps, draft=steps.settle_doubt(meant=True).draft))
    return [phrase("draft-would-write", line=line) for line in then if line not in now]


def _guidance(steps: Steps, question: Question[Any]) -> list[Text]:
    if question.repeats and question.answered(steps.draft.sheet):
        return [phrase(f"guide-{question.key}-again")]
    example = phrase("example", text=phrase(f"example-{question.key}"))
    if question.adds and question.answered(steps.draft.sheet):
        return [phrase("draft-list-adds"), example]
    if question.entries is None and question.tapping is None and question.answered(steps.draft.sheet):
        return [phrase("draft-answer-replaces"), example]
    return [phrase(f"guide-{question.key}", **steps.dialogue.figures(steps.ctx)), example]


def _menus(steps: Steps, draft_id: int, *, in_channel: bool) -> list[Menu]:
    draft, questions = steps.draft, steps.dialogue.questions
    if draft.doubt or draft.incomplete:
        return []
    menus = []
    for question in questions[max(0, draft.step - 1) : draft.step + 1]:
        if question.marks and (options := question.marks.options(draft.sheet)):
            placeholder = phrase(f"marks-{question.key}")
            menus.append(Menu(placeholder, "draft.marks", options, draft_id, question.key, 0, len(options)))
    return [
        *menus,
        Menu(
            phrase("draft-change"),
            "draft.choose",
            _changes(steps, in_channel=in_channel),
            draft_id,
            draft.turn,
        ),
    ]


def _changes(steps: Steps, *, in_channel: bool) -> list[Option]:
    """Go back to any question that has been asked, or remove something from the latest answer."""
    draft, questions = steps.draft, steps.dialogue.questions
    asked = [each for each in questions[: max(draft.step, draft.return_to)] if each is not steps.question]
    options = [
        Option(phrase("draft-change-part", part=phrase(f"draft-part-{each.key}")), f"reopen {each.key}")
        for each in asked
    ]
    listing = (
        steps.question
        if steps.question and corrections.entries_of(steps, steps.question)
        else corrections.last_answered(steps)
    )
    for index, entry in enumerate(corrections.entries_of(steps, listing) if listing else ()):
        assert listing is not None
        is_shown = entry.name and not (listing.private and in_channel)
        name = entry.name if is_shown else joined(phrase(f"draft-part-{listing.key}"), index + 1, by=" ")
        options.append(Option(phrase("draft-remove-entry", name=name), f"remove {listing.key} {index}"))
    return options[:MENU_PAGE]


def _moves(steps: Steps, draft_id: int, *, in_channel: bool) -> list[Button]:
    question, draft = steps.question, steps.draft
    answered = question is not None and question.answered(draft.sheet)
    is_settled = not (draft.incomplete or draft.doubt)
    holds_secrets = any(each.private and each.answered(draft.sheet) for each in steps.dialogue.questions)
    offered = {
        "answer": question is not None,
        "skip": question is not None
        and not draft.doubt
        and question is steps.tapped_question
        and not question.repeats
        and (answered or not question.required),
        "done": is_settled and (question is None or (question.repeats and answered)),
        "ideas": question is not None and is_settled and not answered,
        "sheet": in_channel and (holds_secrets or bool(draft.incomplete and question and question.private)),
        "back": draft.step > 0 and is_settled,
        "cancel": True,
    }
    labels = {"skip": "next-question"} if answered else {}  # "Skip" would sound as if it discards.
    return [
        Button(
            phrase(f"button-{labels.get(move, move)}"),
            f"draft.{move}",
            draft_id,
            draft.step,
            _STYLES.get(move, "plain"),
        )
        for move, shown in offered.items()
        if shown
    ]
