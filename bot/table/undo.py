"""Taking actions back. History holds each document's before and after, so this knows no game."""

from bot.errors import Refusal
from bot.phrases import Text, phrase
from bot.table.context import Context
from bot.table.documents import Awaited, Described, Shared
from bot.table.events import LogEntry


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
            document = tx.record_of(change)
            before, after = change.values()
            # What an action made is also needed by any that it has since taken part in.
            obstacle = await ctx.history.last_involving(
                tx.scope, change.id, after=entry.number, besides=own_ids, changed=change.before is not None
            )
            if obstacle is None and document.latest == after:
                document.steps.append(before)
            elif change.undo == "loose":
                continue
            elif obstacle is not None:
                raise Refusal("undo-in-the-way", action=headline_of(entry), obstacle=headline_of(obstacle))
            elif issubclass(document.kind.type, Shared):
                document.steps.append(document.kind.type.revert(before, after, document.latest))
            elif not document.exists:  # What has since been erased for good needs no restoring.
                continue
            elif issubclass(document.kind.type, Described):
                raise Refusal("undo-changed-elsewhere", action=headline_of(entry))
            else:  # Only this table changes it, so it was adjusted for someone who has since been erased.
                document.steps.append(before)
