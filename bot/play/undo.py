"""Taking actions back. History holds each document's before and after, so this knows no game."""

from dataclasses import replace

from bot.errors import Refusal
from bot.phrases import Text, say
from bot.play.announcements import entry_card, public_card
from bot.play.context import Call
from bot.play.documents import Shared
from bot.play.events import Correctable, Mark, record
from bot.play.table import Table
from bot.storage.history import Change, Entry


def headline_of(entry: Entry) -> Text:
    """Safe to show to anyone."""
    return say("a-secret-roll") if entry.secret else entry.event.headline()


async def pressed_entry(call: Call) -> Entry:
    entry = await call.tx.history.get(call.tx.scope, call.press.record)
    if entry is None:
        raise Refusal("action-gone")
    return entry


def require_standing(entry: Entry) -> None:
    if entry.state != "standing":
        raise Refusal(f"action-{entry.state}", action=headline_of(entry))


async def versions(call: Call, entry: Entry) -> list[Entry]:
    """A roll's current result, then each that it replaced."""
    chain = [entry]
    while chain[-1].replaces is not None:
        if (earlier := await call.tx.history.get(entry.scope, chain[-1].replaces)) is None:
            raise Refusal("action-gone")
        chain.append(earlier)
    return chain


async def take_back(call: Call, chain: list[Entry], *, outcomes_only: bool = False) -> None:
    """Restore what these actions changed, or refuse and name what is in the way."""
    tx = call.tx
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


async def rewind(call: Call, entry: Entry) -> None:
    """Reverse a roll's consequences, before it is judged again."""
    await take_back(call, await versions(call, entry), outcomes_only=True)
    call.rewound = {document.id: len(document.steps) for document in call.tx.touched()}


async def supersede(call: Call, entry: Entry, event: Correctable, mark: Mark) -> None:
    """After `rewind`: let a new result stand in the old one's place, on the same card."""
    event = replace(event.apply(call), marks=tuple(dict.fromkeys([*event.marks, mark])))
    await _require_untouched(call, entry)
    await call.tx.history.mark(entry.id, "replaced")
    subjects = Table(call).among(entry.subjects)
    new = record(
        call, event, subjects, secret=entry.secret, card=entry.card, replaces=entry.id, also=entry.subjects
    )
    if entry.secret:
        # The roller keeps sight of a secret roll that a GM corrects.
        seen = replace(new.event, actor=entry.event.actor, by_gm=entry.event.by_gm)
        call.entry = new = replace(new, actor_id=entry.actor_id, event=seen)
        call.whisper(entry_card(new, for_gm=call.is_gm))
    if card := public_card(new):
        call.out.revisions.append(card)


async def _require_untouched(call: Call, entry: Entry) -> None:
    """The new result may land on a sheet that the old one left alone, and that has moved on since."""
    landed = {
        d.id for d in call.tx.touched() if d.undo == "outcome" and len(d.steps) > call.rewound.get(d.id, 0)
    }
    chain = await versions(call, entry)
    for later in await call.tx.history.involving(call.tx.scope, landed, after=chain[-1].number):
        if later.changed & landed and all(later.id != own.id for own in chain):
            raise Refusal("undo-in-the-way", action=headline_of(entry), obstacle=headline_of(later))
