"""An adjustment that waits for one tap: a name in it is on no sheet, or could mean two things."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot import limits
from bot.cogs.adjusting.plans import Doubt
from bot.errors import Refusal
from bot.phrases import Text, phrase
from bot.reading.adjustments import Part
from bot.storage.documents import Record, document
from bot.table import pickers
from bot.table.context import Context
from bot.table.documents import OfPlayer
from bot.table.private_text import is_near_private_text
from bot.ui.cards import Button, Card
from bot.ui.formatting import small


@dataclass(frozen=True)
class Answer:
    label: Text
    parts: tuple[Part, ...]  # The whole adjustment, with that answer.


@document("adjustment-question", undo="never")
@dataclass(frozen=True)
class Question(OfPlayer):
    lines: tuple[Text, ...]
    answers: tuple[Answer, ...]
    channel: int = 0  # Where it is asked in the open, since chat has no private reply.


def is_one(record: Record[Any]) -> bool:
    return record.kind.type is Question


def ask(ctx: Context, parts: Sequence[Part], doubts: Mapping[int, Doubt]) -> None:
    """About the first of the parts in doubt, by their places. New item makes all that could be one."""
    new_things = {
        place: part
        for place, doubt in doubts.items()
        for _, part in doubt.answers
        if part.meaning == "new-thing"
    }
    first, doubt = next(iter(doubts.items()))
    answers = []
    for label, part in doubt.answers:
        settled = new_things if part.meaning == "new-thing" else {first: part}
        answers.append(Answer(label, tuple(settled.get(place, each) for place, each in enumerate(parts))))
    lines: list[Text] = [doubt.question]
    if first in new_things and len(new_things) > 1:
        names = tuple(dict.fromkeys(part.what for part in new_things.values()))
        lines.append(phrase("adjust-new-items", names=names))
    sure = dict.fromkeys(part.text for place, part in enumerate(parts) if place not in doubts)
    others = tuple(limits.excerpt(text) for text in sure if text != parts[first].text)
    if others and not ctx.out.in_chat:  # In chat they stand just above, and may be a secret.
        lines.append(phrase("adjust-along-with", parts=others))
    if ctx.out.in_chat and any(is_near_private_text(ctx, parts[place].what) for place in doubts):
        raise Refusal("adjust-not-in-public")
    channel = ctx.caller.channel_id if ctx.out.in_chat else 0
    record = pickers.open_own(ctx, Question(tuple(lines), tuple(answers), channel))
    if not channel:
        ctx.reply_private(card(record))


def card(record: Record[Question]) -> Card:
    buttons = [
        Button(answer.label, "adjust.answer", record.id, place)
        for place, answer in enumerate(record.value.answers)
    ]
    cancel = Button(phrase("button-cancel"), "adjust.cancel", record.id)
    lines = [small(phrase("adjust-nothing-yet")), *record.value.lines]
    return Card(phrase("adjust-question-title"), lines, choices=[*buttons, cancel], tone="waiting")
