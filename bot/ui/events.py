"""What an action leaves in history, and the card that tells it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Literal, Self, TypeVar

from bot.phrases import Markup, Phrase, Text, joined, say
from bot.storage.documents import Record, document
from bot.storage.history import Entry, State
from bot.ui.call import Call
from bot.ui.cards import Button, Card, Field, notice
from bot.ui.records import Described, Person, Seat
from bot.ui.table import Character, Table

E = TypeVar("E", bound="Event")

Mark = Literal["corrected", "rerolled", "proxy", "again", "retried"]


@dataclass(frozen=True, kw_only=True)
class Event:
    """`record` fills in the fields of this base."""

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
class Deed(Event):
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
class Rolled(Event):
    note: str = ""

    def buttons(self, entry_id: int) -> list[Button]:
        return [Button(say("button-undo"), "undo", entry_id)]


@dataclass(frozen=True, kw_only=True)
class Correctable(Rolled):
    """A roll that can be judged again. A subclass overrides all three methods."""

    def correction_fields(self) -> list[Field]:
        return []

    def corrected(self, call: Call, fields: Mapping[str, str]) -> Self:
        return self

    def apply(self, call: Call) -> Self:
        """Land the dice's consequences on the sheets, as they are now."""
        return self

    def buttons(self, entry_id: int) -> list[Button]:
        return [*super().buttons(entry_id), Button(say("button-correct"), "correct", entry_id)]


def record(
    call: Call,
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
    assert call.entry is None, "one action is one row"
    shows_npcs = (shows_npcs or isinstance(event, Rolled)) and not secret
    lines = [(line, changed.owner is None and not shows_npcs) for changed, line in _effects(call)]
    event = replace(
        event,
        actor=call.caller.person,
        by_gm=call.is_gm,
        effects=tuple(line for line, hidden in lines if not hidden),
        gm_effects=tuple(line for line, hidden in lines if hidden),
    )
    seats = (
        changed.id for changed in call.tx.touched() if issubclass(changed.kind.type, Seat) and changed.dirty
    )
    request = call.caller.request_id
    call.entry = Entry(
        id=request,
        scope=scope or call.tx.scope,
        actor_id=call.caller.id,
        event=event,
        state=state,
        secret=secret,
        card=card or f"action {request}",
        replaces=replaces,
        subjects=frozenset([*(character.id for character in subjects), *seats, *also]),
        dice=tuple(call.thrown),
    )
    return call.entry


def _effects(call: Call) -> Iterable[tuple[Record[Any], Phrase]]:
    touched = [changed for changed in call.tx.touched() if issubclass(changed.kind.type, Described)]
    if not touched or call.tx.campaign is None:
        return
    party = Table(call).characters
    for changed in touched:
        describe = changed.kind.type.describe  # type: ignore[attr-defined]
        is_seat = issubclass(changed.kind.type, Seat)
        who = next(
            (c for c in party if (c.record is changed if is_seat else c.record.link == changed.link)), None
        )
        if who is None or changed.undo == "never":
            continue
        values = [changed.original, *changed.steps][call.rewound.get(changed.id, 0) :]
        if parts := [part for step in pairwise(values) for part in describe(*step)]:
            yield changed, say("effect", who=who.name, changes=joined(*parts))
        if changed.id in call.rewound and (net := describe(changed.original, changed.latest)):
            yield changed, say("effect-net", who=who.name, changes=joined(*net))


def entry_card(entry: Entry, *, for_gm: bool = False) -> Card:
    """All of it, for someone who may see it."""
    event: Event = entry.event
    story = event.story()
    marks = [say(f"mark-{mark}") for mark in event.marks]
    lines = [
        *story.lines,
        say("roll-note", note=event.note) if isinstance(event, Rolled) and event.note else None,
        *event.effects,
        *(event.gm_effects if for_gm else ()),
        joined(*marks) if marks else None,
    ]
    if entry.state == "undone":
        title = say("title-undone", title=story.title) if story.title else say("mark-undone")
        return Card(title, lines, key=entry.card)
    buttons = event.buttons(entry.id) if entry.state == "standing" else []
    if entry.secret and isinstance(event, Rolled):
        buttons.insert(0, Button(say("button-reveal"), "reveal", entry.id, style="primary"))
    return replace(story, lines=lines, rows=[*story.rows, buttons], key=entry.card)


def secret_card(entry: Entry) -> Card | None:
    """What the table is told of a secret roll. A GM's that changed no player's sheet is told to nobody."""
    event: Event = entry.event
    if event.by_gm and not event.effects:
        return None
    undone = say("mark-undone") if entry.state == "undone" else None
    return Card(
        lines=[say("rolled-in-secret", who=event.actor.name or say("someone")), *event.effects, undone],
        key=entry.card,
    )


def public_card(entry: Entry) -> Card | None:
    return secret_card(entry) if entry.secret else entry_card(entry)


def may_see(call: Call, entry: Entry) -> bool:
    return not entry.secret or entry.actor_id == call.caller.id or call.is_gm


def view_of(call: Call, entry: Entry) -> Card | None:
    """The caller's own view of an action."""
    return entry_card(entry, for_gm=call.is_gm) if may_see(call, entry) else secret_card(entry)


def announce(call: Call, entry: Entry) -> None:
    """Send the action's card to those who may see it."""
    if entry.secret:
        call.out.discreet = True
        call.whisper(entry_card(entry, for_gm=call.is_gm))
        if public := secret_card(entry):
            call.post(public)
        return
    card = entry_card(entry)
    call.post(card if isinstance(entry.event, Rolled) else replace(card, key=""))
    if entry.event.gm_effects and call.is_gm:
        call.out.discreet = True
        call.whisper(notice(*entry.event.gm_effects))


def publish(call: Call, event: Event, subjects: Iterable[Character[Any]] = (), **options: Any) -> None:
    """`record`, then `announce`."""
    if call.tx.campaign is None and not options.get("secret"):  # Nobody's table: nothing is kept.
        call.post(replace(entry_card(Entry(0, 0, 0, event, state="note")), key=""))
    else:
        state: dict[str, Any] = {} if call.tx.campaign else {"state": "final"}
        announce(call, record(call, event, subjects, **(options | state)))


def deed(call: Call, text: Phrase, subjects: Iterable[Character[Any]] = (), *details: Text) -> None:
    publish(call, Deed(text=text, details=details), subjects)


def proxy_marks(call: Call, *characters: Character[Any]) -> tuple[Mark, ...]:
    """Marks a roll that a GM made for a player."""
    return ("proxy",) if any(c.owner not in (None, call.caller.id) for c in characters) else ()


def dice_line(faces: Sequence[int], counted: Sequence[bool], struck: Sequence[bool] = ()) -> Markup:
    """Each die in the order thrown: boxed if it counts, and struck out if it was canceled.

    The brackets are for where the styling is lost, and because a struck 4 looks like any other.
    """
    struck = struck or [False] * len(faces)
    marks = zip(faces, counted, struck, strict=True)
    return Markup(
        "\u2002".join(
            f"~~({f})~~" if gone else f"**`[{f}]`**" if counts else str(f) for f, counts, gone in marks
        )
    )


def moved(what: Text, before: Text, after: Text) -> Text:
    return say("change", what=what, before=before, after=after)
