"""The question that a doubtful line gets: stored until one tap answers it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.errors import Refusal
from bot.phrases import Text, joined, phrase
from bot.reading.lines import Lexicon, Line
from bot.storage.documents import Record, document
from bot.table import groups
from bot.table.context import Context
from bot.table.documents import Character, OfPlayer
from bot.table.events import RollEvent
from bot.table.table import Table
from bot.ui.cards import Button, Card

_KEPT_FOR_EACH_USER = 5  # As many as one post can raise.


@dataclass(frozen=True)
class Answer:
    label: Text
    line: Line
    actors: tuple[int, ...] = ()  # If the question is who acts.


@document("line-question", undo="never")
@dataclass(frozen=True)
class Question(OfPlayer):
    actors: tuple[int, ...]
    understood: Text
    question: Text
    answers: tuple[Answer, ...]
    channel: int = 0  # Where it is asked in the open, since chat has no private reply.
    is_veiled: bool = False  # It tells of a secret roll or an NPC's sheet, so the open card only leads to it.
    attacked: tuple[int, ...] = ()  # Those of the actors for whose defense an attack waited.

    def answer_at(self, place: str) -> Answer:
        answers = {str(index): answer for index, answer in enumerate(self.answers)}
        if place not in answers:
            raise Refusal("button-unknown")
        return answers[place]


def is_in_chat(ctx: Context) -> bool:
    return ctx.out.private_by_dm


def ask(
    ctx: Context,
    actors: Sequence[Character[Any]],
    understood: Text,
    question: Text,
    answers: Sequence[Answer],
    attacked: Sequence[Character[Any]],
) -> None:
    own = [record for record in ctx.tx.all(Question) if record.owner == ctx.caller.id]
    for abandoned in own[: 1 - _KEPT_FOR_EACH_USER]:
        abandoned.remove()
    asked = Question(
        tuple(each.id for each in actors),
        understood,
        question,
        tuple(answers),
        channel=ctx.caller.channel_id if is_in_chat(ctx) else 0,
        is_veiled=any(each.npc for each in actors) or all(each.line.secret for each in answers),
        attacked=tuple(each.id for each in attacked),
    )
    record = ctx.tx.add(asked, owner=ctx.caller.id)
    if not asked.channel:
        ctx.reply_private(card_of(record))


def has_acted_since(table: Table[Any], record: Record[Question]) -> bool:
    """Whether this action is by one whom the question is about. To be another's target is not to act."""
    if (entry := table.ctx.entry) is None:
        return False
    roller = entry.event.roller if isinstance(entry.event, RollEvent) else 0
    involved = table.among(entry.subjects.intersection(record.value.actors))
    return any(each.id == roller or entry.actor_id in (record.owner, each.owner) for each in involved)


def understood(actors: Sequence[Character[Any]], line: Line, lexicon: Lexicon) -> Text:
    """It leaves out the note, and calls what is private by its neutral label."""
    return joined(
        groups.grouped_names(actors),
        joined(phrase(f"line-action-{line.action}"), line.targets, by=" ") if line.action else None,
        None if line.subject is None else lexicon.label(line.subject),
        tuple(map(lexicon.label, line.assets)),
        None if line.difficulty is None else phrase("line-difficulty", number=line.difficulty),
        phrase("line-pump", number=line.pump) if line.pump else None,
        f"+{line.plus}" if line.plus else None,
        f"−{line.minus}" if line.minus else None,
        phrase("line-push") if line.push else None,
        phrase("line-helped-by", who=line.helpers) if line.helpers else None,
        phrase("line-secret") if line.secret else None,
    )


def card_of(record: Record[Question]) -> Card:
    asked = record.value
    answers = [
        Button(answer.label, "line.answer", record.id, index, "plain" if index else "primary")
        for index, answer in enumerate(asked.answers)
    ]
    pager = Button("", "line.show", record.id)
    return Card(asked.understood, [asked.question], choices=[*answers, _cancel(record)], pager=pager)


def public_cards(ctx: Context) -> list[Card]:
    return [
        replace(_public_card(record), key=f"question {record.id}", channel=record.value.channel)
        for record in ctx.tx.all(Question)
        if record.value.channel and Table(ctx).among(record.value.actors)
    ]


def _public_card(record: Record[Question]) -> Card:
    if not record.value.is_veiled:
        return card_of(record)
    show = Button(phrase("line-button-show"), "line.show", record.id, style="primary")
    return Card(phrase("line-ask-veiled"), choices=[show, _cancel(record)])


def _cancel(record: Record[Question]) -> Button:
    return Button(phrase("button-cancel"), "line.cancel", record.id)


def pressed(table: Table[Any]) -> Record[Question]:
    """Only whoever typed the line knows what it meant. A GM may clear the question away."""
    record, ctx = table.pressed(Question), table.ctx
    if record.owner != ctx.caller.id and not (ctx.is_gm and ctx.press.verb == "line.cancel"):
        raise Refusal("line-not-yours")
    return record
