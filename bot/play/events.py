"""What an action leaves in history."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Literal, Self

from bot.phrases import Phrase, Text, joined, phrase
from bot.play.context import Context
from bot.play.documents import Character, Described, Person, Seat
from bot.play.table import Table
from bot.storage.documents import Record, document
from bot.storage.history import Entry, State
from bot.ui.cards import Button, Card, Field, notice

Mark = Literal["corrected", "rerolled", "proxy", "again", "retried"]


@dataclass(frozen=True, kw_only=True)
class Event:
    """`log_action` fills in the fields of this base."""

    actor: Person = field(default_factory=Person)
    by_gm: bool = False
    effects: tuple[Phrase, ...] = ()
    gm_effects: tuple[Phrase, ...] = ()  # Changes to NPCs, whose sheets players do not see.
    marks: tuple[Mark, ...] = ()

    def headline(self) -> Text:
        """Who did what, in a line, without the outcome."""
        return ""

    def story(self) -> Card:
        return notice(self.headline())

    def buttons(self, entry_id: int) -> list[Button]:
        return []


@document("deed")
@dataclass(frozen=True, kw_only=True)
class Action(Event):
    """An action with no dice. Its phrases are stored, so their messages must keep their arguments."""

    text: Phrase
    details: tuple[Text, ...] = ()
    # Joining and an owner's edits are not play, and leave a sheet's numbers open to its owner.
    kind: Literal["play", "setup", "rewording"] = "play"

    def headline(self) -> Text:
        return self.text

    def story(self) -> Card:
        return notice(self.text, *self.details)


@dataclass(frozen=True, kw_only=True)
class RollEvent(Event):
    note: str = ""

    def buttons(self, entry_id: int) -> list[Button]:
        return [Button(phrase("button-undo"), "undo", entry_id)]


@dataclass(frozen=True, kw_only=True)
class CorrectableRoll(RollEvent):
    """A roll that can be judged again. A subclass overrides all three methods."""

    def correction_fields(self) -> list[Field]:
        return []

    def corrected(self, ctx: Context, fields: Mapping[str, str]) -> Self:
        return self

    def apply(self, ctx: Context) -> Self:
        """Land the dice's consequences on the sheets, as they are now."""
        return self

    def buttons(self, entry_id: int) -> list[Button]:
        return [*super().buttons(entry_id), Button(phrase("button-correct"), "correct", entry_id)]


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
) -> Entry:
    """Enter the action in history, with a line for each change made so far. Call it after the changes."""
    assert ctx.entry is None, "one action is one row"
    shows_npcs = (shows_npcs or isinstance(event, RollEvent)) and not secret
    lines = [(line, changed.owner is None and not shows_npcs) for changed, line in _effects(ctx)]
    event = replace(
        event,
        actor=ctx.caller.person,
        by_gm=ctx.is_gm,
        effects=tuple(line for line, hidden in lines if not hidden),
        gm_effects=tuple(line for line, hidden in lines if hidden),
    )
    seats = (
        changed.id for changed in ctx.tx.touched() if issubclass(changed.kind.type, Seat) and changed.dirty
    )
    took_part = [*(character.id for character in subjects), *seats, *also]
    if isinstance(event, RollEvent) and not took_part:  # With no sheet, it bears the roller's own name.
        took_part = [ctx.caller.id]
    request = ctx.caller.request_id
    ctx.entry = Entry(
        id=request,
        scope=scope or ctx.tx.scope,
        actor_id=ctx.caller.id,
        event=event,
        state=state,
        secret=secret,
        card=card or f"action {request}",
        replaces=replaces,
        subjects=frozenset(took_part),
        dice=tuple(ctx.dice_rolled),
    )
    return ctx.entry


def _effects(ctx: Context) -> Iterable[tuple[Record[Any], Phrase]]:
    touched = [changed for changed in ctx.tx.touched() if issubclass(changed.kind.type, Described)]
    if not touched or ctx.tx.campaign is None:
        return
    party = Table(ctx).characters
    for changed in touched:
        describe = changed.kind.type.describe  # type: ignore[attr-defined]
        is_seat = issubclass(changed.kind.type, Seat)
        who = next(
            (c for c in party if (c.record is changed if is_seat else c.record.link == changed.link)), None
        )
        if who is None or changed.undo == "never":
            continue
        values = [changed.original, *changed.steps][ctx.rewound.get(changed.id, 0) :]
        if parts := [part for step in pairwise(values) for part in describe(*step)]:
            yield changed, phrase("effect", who=who.name, changes=joined(*parts))
        if changed.id in ctx.rewound and (net := describe(changed.original, changed.latest)):
            yield changed, phrase("effect-net", who=who.name, changes=joined(*net))


def proxy_marks(ctx: Context, *characters: Character[Any]) -> tuple[Mark, ...]:
    """Marks a roll that a GM made for a player."""
    return ("proxy",) if any(c.owner not in (None, ctx.caller.id) for c in characters) else ()
