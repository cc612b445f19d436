"""Telling an action to those who may see it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.phrases import Phrase, Text, joined, say
from bot.play.context import Call
from bot.play.documents import Character
from bot.play.events import Deed, Event, Rolled, record
from bot.storage.history import Entry
from bot.ui.cards import Button, Card, notice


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
    if (event.by_gm or not isinstance(event, Rolled)) and not event.effects:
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
