"""A GM's request for a roll, which is the same in every game until someone presses Roll."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, TypeVar

from bot.cogs.fights import fights
from bot.cogs.requests import moving_on
from bot.cogs.requests.documents import RequestedRoll
from bot.errors import Refusal
from bot.phrases import Text, phrase
from bot.reading.numerals import read_number
from bot.storage.documents import Record
from bot.table import participants
from bot.table.action_log import log_action
from bot.table.announcements import publish
from bot.table.documents import Character, S
from bot.table.events import Action
from bot.table.table import Table, names_of
from bot.ui.cards import Button, Card
from bot.ui.formatting import note_line

_MOST_OPEN = 3  # For one character.
A = TypeVar("A", bound=RequestedRoll)


def addressees(table: Table[S], who: str | None) -> list[Character[S]]:
    """Those named; or else those being played in this thread's own fight; or else at the whole table."""
    if who is not None and not table.means_everyone(who):
        return table.several(who)
    thread = participants.thread_of(table.ctx)
    if who is not None or not thread or (fight := participants.own_fight(table.ctx, thread)) is None:
        party = table.group(None)
    elif not (party := [each for each in fights.members(table, fight) if not each.npc]):
        raise Refusal("request-nobody-in-fight")
    played = {each.owner: each for each in party if each.owner and each == table.active(each.owner)}
    return [each for each in party if played.get(each.owner or 0, each) == each]


def ask(table: Table[Any], parts: Sequence[RequestedRoll], title: Text, in_use: Collection[int]) -> None:
    """`in_use` has the ids of the requests and parts that someone has begun to answer, which stay open."""
    for part in parts:
        table.tx.add(replace(part, asked=tuple(each.character for each in parts)))
    _close_oldest(table, in_use)
    asked, first = table.among(part.character for part in parts), parts[0]
    text = phrase("deed-asked", title=title, who=names_of(asked))
    note = () if first.secret else tuple(filter(None, [note_line(first.note)]))
    log_action(table.ctx, Action(text=text, details=note, kind="setup"), asked, card=first.card_key)


def _close_oldest(table: Table[Any], in_use: Collection[int]) -> None:
    """With all that waited for someone who has left, so that a table never holds many."""
    counted: Counter[int] = Counter()
    for part in sorted(table.tx.all(RequestedRoll), key=lambda part: -part.value.request):
        character = part.value.character
        counted[character] += 1
        is_needed = counted[character] <= _MOST_OPEN or part.id in in_use or part.value.request in in_use
        if not (is_needed and table.get(character)):
            part.remove()


def request_cards(table: Table[Any], cls: type[A], title: Callable[[A], Text], verb: str) -> Iterator[Card]:
    parts = sorted((record.value for record in table.tx.all(cls)), key=lambda part: part.request)
    for request, group in groupby(parts, key=lambda part: part.request):
        own = list(group)
        if not (waiting := table.among(part.character for part in own)):
            continue
        first = own[0]
        lines = [
            phrase("request-secret") if first.secret else note_line(first.note),
            phrase("waiting-for", who=names_of(waiting)),
        ]
        buttons = [
            Button(phrase("button-roll"), verb, request, style="primary"),
            Button(phrase("button-skip"), "ask.skip", request),
            Button(phrase("button-correct"), "ask.correct", request),
        ]
        yield Card(title(first), lines, [buttons], "waiting", first.card_key, table.pings(waiting))


def unanswered(table: Table[Any], cls: type[A], request: int) -> dict[int, Record[A]]:
    """The parts of a request that still wait, by character."""
    return {part.value.character: part for part in table.tx.all(cls) if part.value.request == request}


def pressed_parts(table: Table[Any], cls: type[A]) -> dict[int, Record[A]]:
    """Those of the pressed request that wait for someone who is here, by character."""
    parts = unanswered(table, cls, table.ctx.press.record_id)
    if not (waiting := table.among(parts)):
        raise Refusal("button-settled")
    return {character.id: parts[character.id] for character in waiting}


def answering(table: Table[Any], cls: type[A]) -> tuple[Record[A], Character[Any]]:
    """The part of the pressed request that the presser answers."""
    parts = pressed_parts(table, cls)
    character = table.presser(table.among(parts), "not-awaited")
    return parts[character.id], character


def waiting_for(
    table: Table[Any], cls: type[A], character: int, fits: Callable[[A], bool], *, secret: bool
) -> Record[A] | None:
    """The newest that a typed roll `fits`, unless play has moved on. A secret roll needs a secret request."""
    own = (part for part in table.tx.all(cls) if part.value.character == character)
    current = (
        part for part in own if not (part.value.reopened or moving_on.has_moved_on(table.ctx, part.id))
    )
    fitting = (part for part in current if fits(part.value) and (part.value.secret or not secret))
    return max(fitting, key=lambda part: part.value.request, default=None)


def answer(table: Table[Any], part_id: int) -> None:
    """Cross off a part, if the roll answers one. It may have been answered since its picker opened."""
    if part_id:
        table.pending(RequestedRoll, part_id).remove()


def correct(
    table: Table[Any], cls: type[A], title: Callable[[A], Text], check: Callable[[int], object]
) -> None:
    """Give the pressed request the difficulty in the submitted form, unless `check` refuses it."""
    table.ctx.require_gm()
    waiting = pressed_parts(table, cls)
    difficulty = read_number(table.ctx.press.fields.get("difficulty", ""))
    check(difficulty)
    asked = next(iter(waiting.values())).value
    if difficulty == asked.difficulty:
        raise Refusal("nothing-changed")
    for part in unanswered(table, cls, asked.request).values():
        part.value = replace(part.value, difficulty=difficulty)
    characters = table.among(waiting)
    text = phrase(
        "request-corrected", title=title(replace(asked, difficulty=difficulty)), who=names_of(characters)
    )
    publish(table.ctx, Action(text=text, kind="setup"), characters)


def with_new_difficulty(table: Table[Any]) -> Iterator[Record[RequestedRoll]]:
    """The parts that this action has corrected, or whose correction it has undone."""
    for part in table.tx.all(RequestedRoll):
        if part.steps and part.original and part.original.difficulty != part.value.difficulty:
            yield part
