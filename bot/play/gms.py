"""Keeping every table in someone's hands."""

from typing import Any

from bot.errors import Refusal
from bot.phrases import phrase
from bot.play.announcements import publish
from bot.play.context import Context
from bot.play.documents import Gm, Setup
from bot.play.events import Action
from bot.play.table import Table
from bot.storage import campaigns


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
