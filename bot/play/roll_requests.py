"""A GM's request for a roll, which is the same in every game until someone presses Roll."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, TypeVar

from bot.errors import Refusal
from bot.phrases import Text, phrase
from bot.play.action_log import log_action
from bot.play.documents import Character
from bot.play.events import Action
from bot.play.table import Table, names_of
from bot.storage.documents import Record
from bot.ui.cards import Button, Card


@dataclass(frozen=True, kw_only=True)
class RequestedRoll:
    """One character's part in a request. Each is its own document, so answers can be undone in any order."""

    request: int
    character: int
    note: str = ""
    secret: bool = False


A = TypeVar("A", bound=RequestedRoll)


def ask(table: Table[Any], parts: Sequence[RequestedRoll], title: Text) -> None:
    for part in parts:
        table.tx.add(part)
    asked = table.among(part.character for part in parts)
    log_action(
        table.ctx, Action(text=phrase("deed-asked", title=title, who=names_of(asked)), kind="setup"), asked
    )


def request_cards(table: Table[Any], cls: type[A], title: Callable[[A], Text], verb: str) -> Iterator[Card]:
    parts = sorted((record.value for record in table.tx.all(cls)), key=lambda part: part.request)
    for request, group in groupby(parts, key=lambda part: part.request):
        own = list(group)
        if not (waiting := table.among(part.character for part in own)):
            continue
        first = own[0]
        note = phrase("roll-note", note=first.note) if first.note else None
        yield Card(
            title(first),
            [
                phrase("request-secret") if first.secret else note,
                phrase("waiting-for", who=names_of(waiting)),
            ],
            [
                [
                    Button(phrase("button-roll"), verb, request, style="primary"),
                    Button(phrase("button-skip"), "ask.skip", request),
                ]
            ],
            tone="waiting",
            key=f"request {request}",
            ping=table.pings(waiting),
        )


def answering(table: Table[Any], cls: type[A]) -> tuple[Record[A], Character[Any]]:
    """The part of the pressed request that the presser answers."""
    parts = {r.value.character: r for r in table.tx.all(cls) if r.value.request == table.ctx.press.record_id}
    if not (waiting := table.among(parts)):
        raise Refusal("button-settled")
    character = table.presser(waiting, "not-awaited")
    return parts[character.id], character


def answer(table: Table[Any], part_id: int) -> None:
    """Cross off a part, if the roll answers one. It may have been answered since its picker opened."""
    if part_id:
        table.pending(RequestedRoll, part_id).remove()
