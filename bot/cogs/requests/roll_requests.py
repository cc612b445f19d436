"""A GM's request for a roll, which is the same in every game until someone presses Roll."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from heapq import nlargest
from itertools import groupby
from typing import Any, TypeVar

from bot.cogs.fights import fights
from bot.cogs.requests import moving_on
from bot.cogs.requests.documents import TOPIC, RequestedRoll
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, ending, press
from bot.phrases import Text, phrase
from bot.storage.documents import Record
from bot.table import live_cards, participants
from bot.table.action_log import log_action
from bot.table.context import Context
from bot.table.documents import Character, S
from bot.table.events import Action, LogEntry, RollEvent
from bot.table.table import Table, names_of
from bot.ui.cards import Button, Card
from bot.ui.formatting import note_line

_RECENT = 3  # How many requests stay loaded for each character. Older ones wait for a press on their card.
A = TypeVar("A", bound=RequestedRoll)


def addressees(table: Table[S], who: str | None) -> list[Character[S]]:
    """Those named; or else the players in this thread's own fight; or else the whole party."""
    thread = participants.thread_of(table.ctx)
    if who is not None or not thread or (fight := participants.own_fight(table.ctx, thread)) is None:
        return table.group(who)
    if not (players := [each for each in fights.members(table, fight) if not each.npc]):
        raise Refusal("request-nobody-in-fight")
    return players


def ask(table: Table[Any], parts: Sequence[RequestedRoll], title: Text) -> None:
    for part in parts:
        table.tx.add(replace(part, asked=tuple(each.character for each in parts)))
    asked, first = table.among(part.character for part in parts), parts[0]
    text = phrase("deed-asked", title=title, who=names_of(asked))
    note = () if first.secret else tuple(filter(None, [note_line(first.note)]))
    log_action(table.ctx, Action(text=text, details=note, kind="setup"), asked, card=first.card_key)


async def set_aside_old(ctx: Context) -> None:
    """After any action. A request that it made, restored or pressed counts as recent, with all its parts."""
    tx = ctx.tx
    added = {part.value.request for part in tx.all(RequestedRoll) if not part.stored}
    if not (added or ctx.press.record_id):
        return
    for request in added:
        await tx.load_with(request)
    by_request: dict[int, list[Record[RequestedRoll]]] = defaultdict(list)
    for part in tx.all(RequestedRoll):
        by_request[part.value.request].append(part)
    recent = {ctx.press.record_id, *added, *(_newest(Table(ctx)) if added else ())}
    for request, parts in by_request.items():
        if request in recent:
            await tx.set_loaded_with(parts, None)
        elif added:
            await tx.set_loaded_with(parts, request)


def _newest(table: Table[Any]) -> Iterator[int]:
    """The table's newest requests, and each seated character's."""
    parts = [part.value for part in table.tx.all(RequestedRoll)]
    yield from nlargest(_RECENT, {part.request for part in parts})
    for character in table.characters:
        yield from nlargest(_RECENT, {part.request for part in parts if part.character == character.id})


async def load_card(ctx: Context, key: str) -> None:
    """If that is the card of a request that was set aside, let it be drawn."""
    topic, _, request = key.partition(" ")
    if topic == TOPIC and request.isdecimal():
        await ctx.tx.load_with(int(request))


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
        ]
        yield Card(title(first), lines, [buttons], "waiting", first.card_key, table.pings(waiting))


def unanswered(table: Table[Any], cls: type[A], request: int) -> dict[int, Record[A]]:
    """The parts of a request that still wait, by character."""
    return {part.value.character: part for part in table.tx.all(cls) if part.value.request == request}


def answering(table: Table[Any], cls: type[A]) -> tuple[Record[A], Character[Any]]:
    """The part of the pressed request that the presser answers."""
    parts = unanswered(table, cls, table.ctx.press.record_id)
    if not (waiting := table.among(parts)):
        raise Refusal("button-settled")
    character = table.presser(waiting, "not-awaited")
    return parts[character.id], character


def waiting_for(
    table: Table[Any], cls: type[A], character: int, fits: Callable[[A], bool], *, secret: bool
) -> Record[A] | None:
    """The newest that a typed roll `fits`, unless play has moved on. A secret roll needs a secret request."""
    own = (part for part in table.tx.all(cls) if part.value.character == character)
    current = (part for part in own if not moving_on.has_moved_on(table.ctx, part.id))
    fitting = (part for part in current if fits(part.value) and (part.value.secret or not secret))
    return max(fitting, key=lambda part: part.value.request, default=None)


def answer(table: Table[Any], part_id: int) -> None:
    """Cross off a part, if the roll answers one. It may have been answered since its picker opened."""
    if part_id:
        table.pending(RequestedRoll, part_id).remove()


async def _outcome(ctx: Context, key: str) -> Card | None:
    """The card of a request that waits for nobody: who passed, failed or was skipped."""
    asking = await ctx.history.shown_on(ctx.tx.scope, key)
    if asking is None or asking.state == "undone" or not isinstance(asking.event, Action):
        return None
    answers = await ctx.history.involving(ctx.tx.scope, asking.changed, after=asking.number)
    fates: dict[str, list[Text]] = {"passed": [], "failed": [], "secret": [], "skipped": []}
    for answer in reversed(answers):
        as_corrected = await ctx.history.shown_on(ctx.tx.scope, answer.card) or answer
        for fate, name in _fates(as_corrected, asking.subjects):
            fates[fate].append(name)
    lines = [phrase(f"request-{fate}-by", who=tuple(names)) for fate, names in fates.items() if names]
    title = asking.event.text.args.get("title")  # It goes if one of those asked erases their data.
    return Card(title, [*asking.event.details, *lines], key=key) if title and lines else None


def _fates(answer: LogEntry, asked: Collection[int]) -> Iterator[tuple[str, Text]]:
    event = answer.event
    if isinstance(event, Action) and event.text.key == "deed-skipped":
        yield "skipped", event.text.args["who"]
    for verdict in event.verdicts() if isinstance(event, RollEvent) else ():
        if verdict.character in asked:
            yield "secret" if answer.secret else "passed" if verdict.passed else "failed", verdict.name


class Requests(Cog):
    @press("ask.skip")
    async def skip(self, ctx: Context) -> None:
        """A GM stops waiting for one character."""
        table = Table(ctx)
        ctx.require_gm()
        part, character = answering(table, RequestedRoll)
        part.remove()
        log_action(ctx, Action(text=phrase("deed-skipped", who=character.name), kind="setup"), [character])

    @after_action()
    async def note_moving_on(self, ctx: Context) -> None:
        moving_on.note_action(ctx)

    @after_action()
    async def set_aside_old_requests(self, ctx: Context) -> None:
        await set_aside_old(ctx)

    @ending(TOPIC)
    async def card_out_of_sight(self, ctx: Context, key: str) -> Card | None:
        """That of a request that was set aside, or else its outcome."""
        await load_card(ctx, key)
        return live_cards.draw_all(ctx).get(key) or await _outcome(ctx, key)
