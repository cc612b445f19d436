"""Judging a roll again: its consequences are taken back, and a new result stands in its place."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from bot.errors import Refusal
from bot.phrases import phrase
from bot.play import roll_requests
from bot.play.action_log import Actor, log_action
from bot.play.announcements import entry_card, may_see, reveal_button
from bot.play.context import Context
from bot.play.events import LogEntry, Mark, RollEvent
from bot.play.undo import headline_of, take_back, versions
from bot.ui.cards import Button, Field


@dataclass(frozen=True, kw_only=True)
class CorrectableRoll(RollEvent):
    """A roll that can be judged again. A subclass overrides the first three methods."""

    def correction_fields(self) -> list[Field]:
        return []

    def corrected(self, ctx: Context, fields: Mapping[str, str]) -> Self:
        return self

    def apply(self, ctx: Context) -> Self:
        """Land the dice's consequences on the sheets, as they are now."""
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


async def rewind(ctx: Context, entry: LogEntry) -> None:
    """Reverse a roll's consequences, before it is judged again."""
    await take_back(ctx, await versions(ctx, entry), outcomes_only=True)
    ctx.rewound = {document.id: len(document.steps) for document in ctx.tx.touched()}


async def supersede(ctx: Context, entry: LogEntry, event: CorrectableRoll, mark: Mark) -> LogEntry:
    """After `rewind`: let a new result stand in the old one's place, on the same card."""
    event = replace(event.apply(ctx), marks=tuple(dict.fromkeys([*event.marks, mark])))
    await _require_untouched(ctx, entry)
    await ctx.history.mark(entry.id, "replaced")
    # The roller keeps sight of a secret roll that a GM corrects.
    roller = Actor(entry.event.actor, entry.event.by_gm) if entry.secret else None
    new = log_action(
        ctx, event, secret=entry.secret, card=entry.card, replaces=entry.id, also=entry.subjects, actor=roller
    )
    if entry.secret:
        ctx.reply_private(entry_card(ctx, new, for_gm=ctx.is_gm))
    ctx.redrawn |= {entry.card, *await roll_requests.answered_by(ctx, entry)}
    return new


async def _require_untouched(ctx: Context, entry: LogEntry) -> None:
    """The new result may land on a sheet that the old one left alone, and that has moved on since."""
    landed = {
        d.id for d in ctx.tx.touched() if d.undo == "outcome" and len(d.steps) > ctx.rewound.get(d.id, 0)
    }
    chain = await versions(ctx, entry)
    for later in await ctx.history.involving(ctx.tx.scope, landed, after=chain[-1].number):
        if later.changed & landed and all(later.id != own.id for own in chain):
            raise Refusal("undo-in-the-way", action=headline_of(entry), obstacle=headline_of(later))
