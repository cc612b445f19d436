"""Taking actions back. History holds each document's before and after, so this knows no game."""

from dataclasses import dataclass
from typing import Any

from bot.errors import Refusal
from bot.phrases import Markup, Text, phrase
from bot.storage.documents import Record, document
from bot.storage.history import Change
from bot.storage.transaction import Transaction
from bot.table import participants
from bot.table.context import Context
from bot.table.documents import Awaited, Described, Revoked, Seat, Shared
from bot.table.events import Action, LogEntry


@document("undoing")
@dataclass(frozen=True, kw_only=True)
class Undoing(Action):
    """The line that an undo leaves in the log."""

    entry: int


def is_undoing(ctx: Context) -> bool:
    return ctx.entry is not None and isinstance(ctx.entry.event, Undoing)


async def just_undone(ctx: Context) -> LogEntry | None:
    """For an `@after_action` method: the action that this one has taken back, if it is an undo."""
    event = ctx.entry and ctx.entry.event
    return await ctx.history.get(ctx.tx.scope, event.entry) if isinstance(event, Undoing) else None


def require_room(what: str, count: int, limit: int) -> None:
    """What an undo brings back may have lost its place since. `what` names a `what-…` message."""
    if count > limit:
        raise Refusal("undo-past-limit", what=phrase(f"what-{what}"), count=count, limit=limit)


def channel_ids_here(ctx: Context) -> list[int]:
    """As history records the caller's place. An action that has none, as by DM, is the channel's."""
    if thread := participants.thread_of(ctx):
        return [thread]
    return [0, ctx.tx.campaign.channel_id] if ctx.tx.campaign else [0]


def headline_of(entry: LogEntry) -> Text:
    """Safe to show to anyone."""
    return phrase("a-secret-roll") if entry.secret else entry.event.headline()


async def pressed_entry(ctx: Context) -> LogEntry:
    entry = await ctx.history.get(ctx.tx.scope, ctx.press.record_id)
    if entry is None:
        raise Refusal("action-gone")
    return entry


def require_standing(entry: LogEntry) -> None:
    if entry.state != "standing":
        raise Refusal(f"action-{entry.state}", action=headline_of(entry))


async def versions(ctx: Context, entry: LogEntry) -> list[LogEntry]:
    """A roll's current result, then each that it replaced."""
    chain = [entry]
    while chain[-1].replaces is not None:
        if (earlier := await ctx.history.get(entry.scope, chain[-1].replaces)) is None:
            raise Refusal("action-gone")
        chain.append(earlier)
    return chain


async def cards_settled_by(ctx: Context, entry: LogEntry) -> set[str]:
    """The keys of the other cards that tell this roll's verdict."""
    first_version = (await versions(ctx, entry))[-1]
    before = (change.values()[0] for change in first_version.changes)
    return {each.card_key for each in before if isinstance(each, Awaited)}


async def take_back(ctx: Context, chain: list[LogEntry], *, outcomes_only: bool = False) -> None:
    """Restore what these actions changed, or refuse and name what is in the way."""
    tx, own_ids = ctx.tx, [entry.id for entry in chain]
    for entry in chain:
        changes = [change for change in entry.changes if change.undo == "outcome" or not outcomes_only]
        for scope in {change.scope for change in changes} - {tx.scope}:
            await tx.load_scope(scope)
        await tx.load_ids(entry.subjects | {change.id for change in changes})
        for change in changes:
            # What an action made is also needed by any that it has since taken part in.
            obstacle = await ctx.history.last_involving(
                tx.scope, change.id, after=entry.number, besides=own_ids, changed=change.before is not None
            )
            if obstacle is None:
                _restore(tx, entry, change)
            elif change.undo != "loose":
                raise _in_the_way(ctx, entry, obstacle)


def _restore(tx: Transaction, entry: LogEntry, change: Change) -> None:
    record, (before, after) = tx.record_of(change), change.values()
    if issubclass(record.kind.type, Shared):
        if _may_return(tx, record):
            record.set(record.kind.type.revert(before, after, record.latest))
            if before is None and not after.adds_up:
                tx.add(Revoked(record.id), scope=record.scope, owner=record.owner)
    elif record.latest == after:
        record.set(before)
    elif change.undo == "loose" or not record.exists:  # What has been erased for good needs no restoring.
        return
    elif issubclass(record.kind.type, Described):
        raise Refusal("undo-changed-elsewhere", action=headline_of(entry))
    else:  # Only this table changes it, so it was adjusted for someone who has since been erased.
        record.set(before)


def _may_return(tx: Transaction, shared: Record[Any]) -> bool:
    """What was used up or dropped may, unless its making was undone or its character deleted."""
    is_revoked = any(each.value.id == shared.id for each in tx.all(Revoked, shared.scope))
    return not is_revoked and tx.get(Seat, shared.link or 0, shared.scope) is not None


def _in_the_way(ctx: Context, entry: LogEntry, obstacle: LogEntry) -> Refusal:
    later = headline_of(obstacle)
    if ctx.tx.campaign and obstacle.channel_id not in channel_ids_here(ctx):
        channel = Markup(f"<#{obstacle.channel_id or ctx.tx.campaign.channel_id}>")
        later = phrase("undo-made-in", action=later, channel=channel)
    return Refusal("undo-in-the-way", action=headline_of(entry), obstacle=later)
