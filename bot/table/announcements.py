"""Telling an action to those who may see it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import singledispatch
from typing import Any

from bot.phrases import Markup, Phrase, Text, phrase
from bot.table.action_log import log_action
from bot.table.context import Announcement, Context
from bot.table.documents import Character, Seat
from bot.table.events import Action, Event, LogEntry, Mark, RollEvent
from bot.table.once_public import Blanking
from bot.ui.cards import Button, Card, notice
from bot.ui.formatting import is_small, note_line, small

CORRECTION = "correction"  # Starts the key of the card that tells of one.


@singledispatch
def marks_to_show(event: Event) -> Iterable[Mark]:
    """An event whose story says as much as a mark registers here, to leave that out."""
    return event.marks


def story_card(entry: LogEntry, *, for_gm: bool = False) -> Card:
    """What happened, the dice, each change, and then the working: all of it, with no buttons."""
    event = entry.event
    story = event.undone_story() if entry.state == "undone" else event.story()
    note = event.note if isinstance(event, RollEvent) else ""
    was_secret = isinstance(event, RollEvent) and event.secret and not entry.secret
    marks = [*marks_to_show(event), *(["revealed"] if was_secret else [])]
    lines = [
        note_line(note),
        *(line for line in story.lines if not is_small(line)),
        *event.effects,
        *(event.gm_effects if for_gm else ()),
        *filter(is_small, story.lines),
        small(*(phrase(f"mark-{mark}") for mark in marks)),
    ]
    if entry.state == "undone":
        title = phrase("title-undone", title=story.title) if story.title else phrase("mark-undone")
        return Card(title, lines, key=entry.card)
    return replace(story, lines=lines, key=entry.card)


def full_story(entry: LogEntry, *, for_gm: bool = False) -> Card:
    """With what its card keeps under More, for a log."""
    card = story_card(entry, for_gm=for_gm)
    return replace(card, lines=[*card.lines, *entry.event.under_more()])


def entry_card(ctx: Context, entry: LogEntry, *, for_gm: bool = False) -> Card:
    """With its buttons, for someone who may see all of it."""
    buttons = entry.event.buttons(ctx.tx, entry) if entry.state in ("standing", "final", "note") else []
    if isinstance(entry.event, RollEvent):
        buttons = [*reveal_button(entry), *buttons, *_more_button(entry)]
    story = Blanking.at(ctx.tx, entry.subjects).card(story_card(entry, for_gm=for_gm))
    return replace(story, rows=[buttons])


def reveal_button(entry: LogEntry) -> list[Button]:
    can_reveal = entry.secret and isinstance(entry.event, RollEvent) and entry.state in ("standing", "final")
    return [Button(phrase("button-reveal"), "reveal", entry.id, style="primary")] if can_reveal else []


def _more_button(entry: LogEntry) -> list[Button]:
    return [Button(phrase("button-more"), "more", entry.id)] if entry.state == "standing" else []


def secret_card(entry: LogEntry) -> Card | None:
    """What the table is told of a secret roll. A GM's that changed no player's sheet is told to nobody."""
    event = entry.event
    if (event.by_gm or not isinstance(event, RollEvent)) and not event.effects:
        return None
    undone = phrase("mark-undone") if entry.state == "undone" else None
    rolled = phrase("rolled-in-secret", who=event.actor.name or phrase("someone"))
    return Card(lines=[rolled, *event.effects, undone], key=entry.card)


def correction_card(entry: LogEntry) -> Card | None:
    """The corrected card may be far up the channel, and an edit tells nobody."""
    net = [line for line in entry.event.effects if line.key == "effect-net"]
    if entry.state == "undone" or (entry.secret and not net):
        return None
    story = notice() if entry.secret else entry.event.story()
    told = phrase("deed-corrected", action=story.title or phrase("a-secret-roll"))
    return Card(told, net, tone=story.tone, key=f"{CORRECTION} {entry.id}")


def card_under(ctx: Context, key: str, entry: LogEntry) -> Card | None:
    """What the table sees of an action on the card with that key."""
    if key == entry.card and not entry.secret:
        return entry_card(ctx, entry)
    card = secret_card(entry) if key == entry.card else correction_card(entry)
    if card and key == entry.card and isinstance(entry.event, RollEvent):
        card = replace(card, rows=[_more_button(entry)])
    return card and Blanking.at(ctx.tx, entry.subjects).card(card)


def is_known_to_table(entry: LogEntry) -> bool:
    return not entry.secret or secret_card(entry) is not None


def may_see(ctx: Context, entry: LogEntry) -> bool:
    return not entry.secret or entry.actor_id == ctx.caller.id or ctx.is_gm


def tables_view(entry: LogEntry) -> Card | None:
    """What the whole table saw of an action, in words."""
    if entry.aside:
        return None
    return secret_card(entry) if entry.secret else full_story(entry)


def view_of(ctx: Context, entry: LogEntry) -> Card | None:
    """The caller's own view of it. What happened in a private thread is for those who took part, and GMs."""
    if entry.aside and not (ctx.is_gm or _took_part(ctx, entry)):
        return None
    return full_story(entry, for_gm=ctx.is_gm) if may_see(ctx, entry) else secret_card(entry)


def _took_part(ctx: Context, entry: LogEntry) -> bool:
    seats = filter(None, (ctx.tx.get(Seat, id) for id in entry.subjects))
    return ctx.caller.id in (entry.actor_id, *(seat.owner for seat in seats))


def announce(ctx: Context, entry: LogEntry, *, moves: bool = False) -> None:
    """Send the action's card to those who may see it. It takes the place of any card with its key."""
    if entry.secret:
        ctx.reply_private(entry_card(ctx, entry, for_gm=ctx.is_gm))
        _tell_gms(ctx, entry)
    elif entry.event.gm_effects and ctx.is_gm:
        ctx.reply_private(notice(*entry.event.gm_effects))
    if not is_known_to_table(entry):
        return
    if ctx.tx.campaign and entry.scope == ctx.tx.scope:
        ctx.announced[entry.card] = Announcement(entry, moves)
    elif card := card_under(ctx, entry.card, entry):
        ctx.post(card)


def _tell_gms(ctx: Context, entry: LogEntry) -> None:
    """Of a player's secret roll. The caller and the roller have it already."""
    event, campaign = entry.event, ctx.tx.campaign
    if event.by_gm or not isinstance(event, RollEvent) or not campaign or entry.scope != campaign.id:
        return
    story = story_card(entry, for_gm=True)
    where = phrase("secret-for-gm", channel=Markup(f"<#{entry.channel_id or campaign.channel_id}>"))
    title = phrase("rolled-in-secret", who=event.actor.name or phrase("someone"))
    card = Blanking.at(ctx.tx).card(Card(title, [story.title, *story.lines, small(where)], tone=story.tone))
    ctx.out.dms += [(gm_id, card) for gm_id in ctx.gm_ids if gm_id not in (ctx.caller.id, entry.actor_id)]


def publish(ctx: Context, event: Event, subjects: Iterable[Character[Any]] = (), **options: Any) -> None:
    """`log_action`, then `announce`."""
    if ctx.tx.campaign is None and not options.get("secret"):  # Nobody's table: nothing is kept.
        ctx.post(entry_card(ctx, LogEntry(0, 0, ctx.caller.id, event, state="note")))
    else:
        state: dict[str, Any] = {} if ctx.tx.campaign else {"state": "final"}
        announce(ctx, log_action(ctx, event, subjects, **(options | state)))


def publish_action(
    ctx: Context, text: Phrase, subjects: Iterable[Character[Any]] = (), *details: Text
) -> None:
    publish(ctx, Action(text=text, details=details), subjects)
