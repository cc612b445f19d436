"""Judging a roll again: its consequences are taken back, and a new result stands in its place."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.errors import Refusal
from bot.phrases import Phrase, phrase
from bot.table.action_log import Actor, log_action
from bot.table.announcements import entry_card, may_see, reveal_button
from bot.table.context import Context
from bot.table.events import FollowUp, LogEntry, Mark, RollEvent
from bot.table.undo import cards_settled_by, headline_of, take_back, versions
from bot.ui.cards import Button, Field


@dataclass(frozen=True, kw_only=True)
class CorrectableRoll(RollEvent):
    """A roll that can be judged again. A subclass overrides the first three methods at least."""

    def correction_fields(self) -> list[Field]:
        return []

    def corrected(self, ctx: Context, fields: Mapping[str, str]) -> Self:
        return self

    def apply(self, ctx: Context) -> Self:
        """Apply the dice's consequences to the sheets, as they are now."""
        return self

    def has_same_effect(self, earlier: Self) -> bool:
        """Whether it would do to the sheets just what the earlier result did."""
        return False

    def keeping(self, choices: Sequence[FollowUp]) -> Self:
        """With what was chosen after earlier results, oldest first, so that nobody is asked again."""
        return self

    def second_chances(self, ctx: Context, entry: LogEntry) -> list[Button]:
        """The caller's own ways to a new result, such as a reroll."""
        return []


def options_on(ctx: Context, entry: LogEntry) -> list[Button]:
    """What the caller may do with an action, for a private card."""
    if not may_see(ctx, entry):
        return []
    options = reveal_button(entry)
    if entry.state != "standing":
        return options
    if isinstance(entry.event, CorrectableRoll):
        options += entry.event.second_chances(ctx, entry)
    if ctx.is_gm:
        options.append(Button(phrase("button-undo"), "undo", entry.id))
    if ctx.is_gm and isinstance(entry.event, CorrectableRoll):
        options.append(Button(phrase("button-correct"), "correct", entry.id))
    return options


async def outcome_of(ctx: Context, entry: LogEntry) -> list[LogEntry]:
    """Every result of a roll, and each choice that one of them left open, newest first."""
    results = await versions(ctx, entry)
    left_open = {change.id for result in results for change in result.changes if change.before is None}
    later = await ctx.history.involving(entry.scope, left_open, after=results[-1].number, of_type=FollowUp)
    ids = [each.id for each in later if each.changed & left_open]
    choices = [with_changes for id in ids if (with_changes := await ctx.history.get(entry.scope, id))]
    return sorted([*results, *choices], key=lambda each: -each.number)


async def correct(ctx: Context, entry: LogEntry, event: CorrectableRoll) -> LogEntry:
    """A correction that changes no sheet leaves them alone, however they have moved on since."""
    if isinstance(entry.event, CorrectableRoll) and event.has_same_effect(entry.event):
        still_true = tuple(line for line in event.effects if line.key != "effect-net")
        return await _replace(ctx, entry, event, "corrected", still_true)
    await rewind(ctx, entry)
    return await supersede(ctx, entry, event, "corrected")


async def rewind(ctx: Context, entry: LogEntry) -> None:
    """Reverse a roll's consequences, before it is judged again."""
    await take_back(ctx, await outcome_of(ctx, entry), outcomes_only=True)
    ctx.rewound = {document.id: len(document.steps) for document in ctx.tx.touched()}


async def supersede(ctx: Context, entry: LogEntry, event: CorrectableRoll, mark: Mark) -> LogEntry:
    """After `rewind`: let a new result stand in the old one's place, on the same card."""
    choices = [
        each.event for each in (await outcome_of(ctx, entry))[::-1] if isinstance(each.event, FollowUp)
    ]
    event = event.keeping(choices).apply(ctx)
    await _require_untouched(ctx, entry)
    return await _replace(ctx, entry, event, mark)


async def _replace(
    ctx: Context,
    entry: LogEntry,
    event: CorrectableRoll,
    mark: Mark,
    earlier_effects: tuple[Phrase, ...] = (),
) -> LogEntry:
    event = replace(event, marks=tuple(dict.fromkeys([*event.marks, mark])))
    await ctx.history.mark(entry.id, "replaced")
    # The roller keeps sight of a secret roll that a GM corrects.
    roller = Actor(entry.event.actor, entry.event.by_gm) if entry.secret else None
    new = log_action(
        ctx,
        event,
        secret=entry.secret,
        card=entry.card,
        replaces=entry.id,
        also=entry.subjects,
        actor=roller,
        earlier_effects=earlier_effects,
    )
    if entry.secret:
        ctx.reply_private(entry_card(ctx, new, for_gm=ctx.is_gm))
    ctx.redrawn |= {entry.card, *await cards_settled_by(ctx, entry)}
    return new


async def _require_untouched(ctx: Context, entry: LogEntry) -> None:
    """The new result may change a sheet that the old one left alone, and that has moved on since."""
    changed_now = {
        d.id for d in ctx.tx.touched() if d.undo == "outcome" and len(d.steps) > ctx.rewound.get(d.id, 0)
    }
    if later := await last_change(ctx, changed_now, since=await outcome_of(ctx, entry)):
        raise Refusal("undo-in-the-way", action=headline_of(entry), obstacle=headline_of(later))


async def last_change(ctx: Context, ids: Iterable[int], since: Sequence[LogEntry]) -> LogEntry | None:
    """The newest action to change any of those documents `since` a roll's outcome, and not part of it."""
    after, own_ids = since[-1].number, [each.id for each in since]
    found = [
        await ctx.history.last_involving(ctx.tx.scope, id, after=after, besides=own_ids, changed=True)
        for id in ids
    ]
    return max(filter(None, found), key=lambda entry: entry.number, default=None)
