"""Keeping every table in someone's hands, even once its only GM has erased themselves."""

from collections.abc import Iterator
from typing import Any

from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import live, press
from bot.phrases import phrase
from bot.storage import campaigns
from bot.table import admission
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.documents import Gm, Setup
from bot.table.events import Action
from bot.table.read_context import TAKE_OVER
from bot.table.table import JOIN, Table
from bot.ui.cards import Card, Offer


async def campaigns_run_alone(ctx: Context) -> list[str]:
    """The names of the running campaigns, in any server, whose only GM is the caller."""
    tx, user_id = ctx.tx, ctx.caller.id
    await tx.load_owned(user_id)
    run_by_caller = {gm.scope for gm in tx.loaded(Gm) if gm.owner == user_id}
    running = {each.id for each in await campaigns.among(tx, run_by_caller) if not each.ended}
    for scope in running:
        await tx.load_scope(scope)
    alone = running - {gm.scope for gm in tx.loaded(Gm) if gm.owner != user_id}
    return [setup.value.name for setup in tx.loaded(Setup) if setup.scope in alone]


def take_over(table: Table[Any]) -> None:
    """Make the caller the GM of a table that has none."""
    ctx, caller = table.ctx, table.ctx.caller
    if not caller.manages_server:
        _require_player(table)
    role = ctx.tx.add(Gm(caller.person), owner=caller.id)
    # A note, so that /undo passes over it to the play before.
    publish(ctx, Action(text=phrase("deed-took-over", who=caller.person.name)), state="note", also=[role.id])


def _require_player(table: Table[Any]) -> None:
    """With nobody seated, waiting for a seat is enough: only a GM could admit them."""
    ctx = table.ctx
    if table.players and not table.active(ctx.caller.id):
        raise Refusal("takeover-seated-only")
    if not table.players and not admission.waiting_seat(ctx, ctx.caller.id):
        raise Offer("takeover-nobody-seated", [JOIN])


class Takeover(Cog):
    @live()
    def no_gm(self, ctx: Context) -> Iterator[Card]:
        if not ctx.gm_ids:
            lines = [phrase("no-gm-help"), None if Table(ctx).players else phrase("takeover-nobody-seated")]
            yield Card(phrase("no-gm-title"), lines, [[TAKE_OVER]], tone="waiting", key="no gm")

    @press("campaign.takeover")
    async def take_over(self, ctx: Context) -> None:
        if ctx.gm_ids:
            raise Refusal("has-a-gm")
        take_over(Table(ctx))
