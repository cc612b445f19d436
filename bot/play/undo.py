"""Taking actions back. History holds each document's before and after, so this knows no game."""

from dataclasses import replace

from bot.errors import Refusal
from bot.phrases import Text, phrase
from bot.play.announcements import entry_card, public_card
from bot.play.context import Context
from bot.play.documents import Shared
from bot.play.events import CorrectableRoll, Mark, log_action
from bot.play.table import Table
from bot.storage.history import Change, Entry


def headline_of(entry: Entry) -> Text:
    """Safe to show to anyone."""
    return phrase("a-secret-roll") if entry.secret else entry.event.headline()


async def pressed_entry(ctx: Context) -> Entry:
    entry = await ctx.tx.history.get(ctx.tx.scope, ctx.press.record_id)
    if entry is None:
        raise Refusal("action-gone")
    return entry


def require_standing(entry: Entry) -> None:
    if entry.state != "standing":
        raise Refusal(f"action-{entry.state}", action=headline_of(entry))


async def versions(ctx: Context, entry: Entry) -> list[Entry]:
    """A roll's current result, then each that it replaced."""
    chain = [entry]
    while chain[-1].replaces is not None:
        if (earlier := await ctx.tx.history.get(entry.scope, chain[-1].replaces)) is None:
            raise Refusal("action-gone")
        chain.append(earlier)
    return chain


async def take_back(ctx: Context, chain: list[Entry], *, outcomes_only: bool = False) -> None:
    """Restore what these actions changed, or refuse and name what is in the way."""
    tx = ctx.tx
    for entry in chain:
        changes = [change for change in entry.changes if change.undo == "outcome" or not outcomes_only]
        for scope in {change.scope for change in changes} - {tx.scope}:
            await tx.load_scope(scope)
        since = await tx.history.involving(tx.scope, [change.id for change in changes], after=entry.number)
        later = [other for other in since if all(other.id != own.id for own in chain)]
        for change in changes:
            document = tx.record_of(change)
            before, after = change.values()
            obstacle = next((other for other in later if _depends_on(other, change)), None)
            if obstacle is None and document.latest == after:
                document.steps.append(before)
            elif change.undo == "loose":
                continue
            elif obstacle is not None:
                raise Refusal("undo-in-the-way", action=headline_of(entry), obstacle=headline_of(obstacle))
            elif issubclass(document.kind.type, Shared):
                document.steps.append(document.kind.type.revert(before, after, document.latest))
            elif document.exists:  # What has since been erased for good needs no restoring.
                raise Refusal("undo-changed-elsewhere", action=headline_of(entry))


def _depends_on(later: Entry, change: Change) -> bool:
    return change.id in later.changed or (change.before is None and change.id in later.subjects)


async def rewind(ctx: Context, entry: Entry) -> None:
    """Reverse a roll's consequences, before it is judged again."""
    await take_back(ctx, await versions(ctx, entry), outcomes_only=True)
    ctx.rewound = {document.id: len(document.steps) for document in ctx.tx.touched()}


async def supersede(ctx: Context, entry: Entry, event: CorrectableRoll, mark: Mark) -> None:
    """After `rewind`: let a new result stand in the old one's place, on the same card."""
    event = replace(event.apply(ctx), marks=tuple(dict.fromkeys([*event.marks, mark])))
    await _require_untouched(ctx, entry)
    await ctx.tx.history.mark(entry.id, "replaced")
    subjects = Table(ctx).among(entry.subjects)
    new = log_action(
        ctx, event, subjects, secret=entry.secret, card=entry.card, replaces=entry.id, also=entry.subjects
    )
    if entry.secret:
        # The roller keeps sight of a secret roll that a GM corrects.
        seen = replace(new.event, actor=entry.event.actor, by_gm=entry.event.by_gm)
        ctx.entry = new = replace(new, actor_id=entry.actor_id, event=seen)
        ctx.reply_private(entry_card(new, for_gm=ctx.is_gm))
    if card := public_card(new):
        ctx.out.revisions.append(card)


async def _require_untouched(ctx: Context, entry: Entry) -> None:
    """The new result may land on a sheet that the old one left alone, and that has moved on since."""
    landed = {
        d.id for d in ctx.tx.touched() if d.undo == "outcome" and len(d.steps) > ctx.rewound.get(d.id, 0)
    }
    chain = await versions(ctx, entry)
    for later in await ctx.tx.history.involving(ctx.tx.scope, landed, after=chain[-1].number):
        if later.changed & landed and all(later.id != own.id for own in chain):
            raise Refusal("undo-in-the-way", action=headline_of(entry), obstacle=headline_of(later))
