"""Skipping someone in a GM's request, in any game."""

from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.phrases import phrase
from bot.play import roll_requests
from bot.play.action_log import log_action
from bot.play.context import Context
from bot.play.events import Action
from bot.play.table import Table


class Requests(Cog):
    @press("ask.skip")
    async def skip(self, ctx: Context) -> None:
        """A GM stops waiting for one character."""
        table = Table(ctx)
        ctx.require_gm()
        part, character = roll_requests.answering(table, roll_requests.RequestedRoll)
        part.remove()
        log_action(ctx, Action(text=phrase("deed-skipped", who=character.name), kind="setup"), [character])
