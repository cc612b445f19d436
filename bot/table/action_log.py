"""Entering an action in history."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import Any

from bot.phrases import Phrase, Text, joined, phrase
from bot.storage.documents import Record
from bot.storage.history import Entry, State
from bot.table import groups, participants
from bot.table.context import Context
from bot.table.documents import Character, Described, Person, Seat
from bot.table.events import Event, LogEntry, Mark, RollEvent
from bot.table.table import Table


@dataclass(frozen=True)
class Actor:
    """Whom an entry names as having done it."""

    person: Person
    is_gm: bool


@dataclass(frozen=True)
class Consequence:
    """Something irreversible that an action set off, such as a vote that closes as its last voter leaves."""

    text: Phrase
    subjects: frozenset[int]


def log_action(
    ctx: Context,
    event: Event,
    subjects: Iterable[Character[Any]] = (),
    *,
    secret: bool = False,
    state: State = "standing",
    card: str = "",
    replaces: int | None = None,
    also: Iterable[int] = (),
    shows_npcs: bool = False,
    scope: int = 0,
    actor: Actor | None = None,
    earlier_effects: Sequence[Phrase] = (),
) -> LogEntry:
    """Enter the action in history, with a line for each change made so far. Call it after the changes.

    `also` lists other documents that it depends on, and `actor` is the caller unless given.
    """
    actor = actor or Actor(ctx.caller.person, ctx.is_gm)
    shows_npcs = (shows_npcs or isinstance(event, RollEvent)) and not secret
    lines = [(line, of_npc and not shows_npcs) for of_npc, line in _effects(ctx, net=state == "note")]
    if not (shows_npcs or secret):
        lines += [(line, False) for line in _npcs_put_out(ctx)]
    event = replace(
        event,
        actor=actor.person,
        by_gm=actor.is_gm,
        effects=(*earlier_effects, *(line for line, hidden in lines if not hidden)),
        gm_effects=tuple(line for line, hidden in lines if hidden),
    )
    if isinstance(event, RollEvent) and secret:
        event = replace(event, secret=True)
    changed_seats = (each.id for each in ctx.tx.touched() if issubclass(each.kind.type, Seat) and each.dirty)
    took_part = [*(character.id for character in subjects), *changed_seats, *also]
    if isinstance(event, RollEvent) and not took_part:  # With no sheet, it bears the roller's own name.
        took_part = [ctx.caller.id]
    entry = Entry(
        id=ctx.caller.request_id,
        scope=scope or ctx.tx.scope,
        actor_id=actor.person.user_id,
        event=event,
        state=state,
        secret=secret,
        card=card or f"action {ctx.caller.request_id}",
        replaces=replaces,
        subjects=frozenset(took_part),
        dice=tuple(ctx.dice_rolled),
        channel_id=ctx.caller.channel_id if ctx.is_at_table else 0,
        aside=ctx.caller.in_private_thread and bool(participants.thread_of(ctx)),
    )
    ctx.log(entry)
    return entry


def row_to_save(entry: LogEntry | None, consequences: Sequence[Consequence]) -> LogEntry | None:
    """One request is one row of history, so what an action set off shares its row, and makes it final."""
    if entry is None or not consequences:
        return entry
    effects = (*entry.event.effects, *(each.text for each in consequences))
    subjects = entry.subjects.union(*(each.subjects for each in consequences))
    return replace(entry, event=replace(entry.event, effects=effects), subjects=subjects, state="final")


def _effects(ctx: Context, *, net: bool) -> Iterator[tuple[bool, Phrase]]:
    """A line for each character's changes: step by step, or for an undo, only the `net` change.
    The flag says that it is an NPC's."""
    for changed in ctx.tx.touched() if ctx.tx.campaign else ():
        kind = changed.kind.type
        if not issubclass(kind, Described) or changed.undo == "never":
            continue
        character = None if kind.common_holder else _character_of(ctx, changed)
        if (who := character.name if character else kind.common_holder) is None:
            continue
        of_npc = character is not None and character.npc
        overall = kind.describe(changed.original, changed.latest)
        if parts := overall if net else _steps(changed, kind, since=ctx.rewound.get(changed.id, 0)):
            yield of_npc, phrase("effect", who=who, changes=joined(*parts))
        if changed.id in ctx.rewound and overall:
            yield of_npc, phrase("effect-net", who=who, changes=joined(*overall))


def _npcs_put_out(ctx: Context) -> list[Phrase]:
    """Their numbers are secret, but anyone can see that they are out."""
    changed = [each for each in ctx.tx.touched() if each.owner is None and isinstance(each.original, Seat)]
    if not (changed and ctx.tx.campaign):
        return []
    table = Table(ctx)
    stood = (
        each.id
        for each in changed
        if each.original and not table.game.condition(ctx, each.original.sheet).down
    )
    out = [each for each in table.among(stood) if not table.is_standing(each)]
    return [phrase("effect", who=groups.grouped_names(out), changes=phrase("effect-out"))] if out else []


def _steps(changed: Record[Any], kind: type[Described], since: int) -> list[Text]:
    parts: list[Text] = []
    for index, (before, after) in list(enumerate(pairwise([changed.original, *changed.steps])))[since:]:
        described, cause = kind.describe(before, after), changed.causes.get(index)
        if described and cause:
            described[0] = phrase(f"caused-by-{cause}", change=described[0])
        parts += described
    return parts


def _character_of(ctx: Context, changed: Record[Any]) -> Character[Any] | None:
    """Whose sheet it is, if they are seated or just leaving; or, seated or not, whose belonging it is."""
    table = Table(ctx)
    if issubclass(changed.kind.type, Seat):
        before, after = changed.original, changed.latest
        if before and after and (before.place, after.place) == ("seated", "away"):
            return Character(changed, after.sheet.name)
        return next((each for each in table.characters if each.record is changed), None)
    unseated = (Character(seat, seat.value.sheet.name) for seat in ctx.tx.all(Seat) if changed.link)
    return next(
        (each for each in chain(table.characters, unseated) if each.record.link == changed.link), None
    )


def proxy_marks(ctx: Context, *characters: Character[Any]) -> tuple[Mark, ...]:
    """Marks a roll that a GM made for a player."""
    return ("proxy",) if any(c.owner not in (None, ctx.caller.id) for c in characters) else ()
