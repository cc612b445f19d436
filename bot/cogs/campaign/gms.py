"""Keeping every table in someone's hands, even once its only GM has erased themselves."""

from collections.abc import Iterator
from typing import Any

from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import live, press
from bot.phrases import phrase
from bot.storage import campaigns
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.documents import Gm, Setup
from bot.table.events import Action
from bot.table.read_context import TAKE_OVER
from bot.table.table import Table
from bot.ui.cards import Card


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
    if not (table.active(caller.id) or caller.manages_server):
        raise Refusal("takeover-seated-only")
    role = ctx.tx.add(Gm(caller.person), owner=caller.id)
    # A note, so that /undo passes over it to the play before.
    publish(ctx, Action(text=phrase("deed-took-over", who=caller.person.name)), state="note", also=[role.id])


class Takeover(Cog):
    @live()
    def no_gm(self, ctx: Context) -> Iterator[Card]:
        if not ctx.gm_ids:
            lines = [phrase("no-gm-help")]
            yield Card(phrase("no-gm-title"), lines, [[TAKE_OVER]], tone="waiting", key="no gm")

    @press("campaign.takeover")
    async def take_over(self, ctx: Context) -> None:
        if ctx.gm_ids:
            raise Refusal("has-a-gm")
        take_over(Table(ctx))
