"""Telling an action to those who may see it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.phrases import Phrase, Text, joined, phrase
from bot.play.action_log import log_action
from bot.play.context import Context
from bot.play.documents import Character
from bot.play.events import Action, Event, LogEntry, RollEvent
from bot.ui.cards import Button, Card, notice


def entry_card(entry: LogEntry, *, for_gm: bool = False) -> Card:
    """All of it, for someone who may see it."""
    event = entry.event
    story = event.story()
    marks = [phrase(f"mark-{mark}") for mark in event.marks]
    lines = [
        *story.lines,
        phrase("roll-note", note=event.note) if isinstance(event, RollEvent) and event.note else None,
        *event.effects,
        *(event.gm_effects if for_gm else ()),
        joined(*marks) if marks else None,
    ]
    if entry.state == "undone":
        title = phrase("title-undone", title=story.title) if story.title else phrase("mark-undone")
        return Card(title, lines, key=entry.card)
    buttons = event.buttons(entry.id) if entry.state == "standing" else []
    if entry.secret and isinstance(event, RollEvent):
        buttons.insert(0, Button(phrase("button-reveal"), "reveal", entry.id, style="primary"))
    return replace(story, lines=lines, rows=[*story.rows, buttons], key=entry.card)


def secret_card(entry: LogEntry) -> Card | None:
    """What the table is told of a secret roll. A GM's that changed no player's sheet is told to nobody."""
    event = entry.event
    if (event.by_gm or not isinstance(event, RollEvent)) and not event.effects:
        return None
    undone = phrase("mark-undone") if entry.state == "undone" else None
    return Card(
        lines=[phrase("rolled-in-secret", who=event.actor.name or phrase("someone")), *event.effects, undone],
        key=entry.card,
    )


def public_card(entry: LogEntry) -> Card | None:
    return secret_card(entry) if entry.secret else entry_card(entry)


def may_see(ctx: Context, entry: LogEntry) -> bool:
    return not entry.secret or entry.actor_id == ctx.caller.id or ctx.is_gm


def view_of(ctx: Context, entry: LogEntry) -> Card | None:
    """The caller's own view of an action."""
    return entry_card(entry, for_gm=ctx.is_gm) if may_see(ctx, entry) else secret_card(entry)


def announce(ctx: Context, entry: LogEntry) -> None:
    """Send the action's card to those who may see it."""
    if entry.secret:
        ctx.reply_private(entry_card(entry, for_gm=ctx.is_gm))
        if public := secret_card(entry):
            ctx.post(public)
        return
    card = entry_card(entry)
    ctx.post(card if isinstance(entry.event, RollEvent) else replace(card, key=""))
    if entry.event.gm_effects and ctx.is_gm:
        ctx.reply_private(notice(*entry.event.gm_effects))


def publish(ctx: Context, event: Event, subjects: Iterable[Character[Any]] = (), **options: Any) -> None:
    """`log_action`, then `announce`."""
    if ctx.tx.campaign is None and not options.get("secret"):  # Nobody's table: nothing is kept.
        ctx.post(replace(entry_card(LogEntry(0, 0, 0, event, state="note")), key=""))
    else:
        state: dict[str, Any] = {} if ctx.tx.campaign else {"state": "final"}
        announce(ctx, log_action(ctx, event, subjects, **(options | state)))


def publish_action(
    ctx: Context, text: Phrase, subjects: Iterable[Character[Any]] = (), *details: Text
) -> None:
    publish(ctx, Action(text=text, details=details), subjects)
