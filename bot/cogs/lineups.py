"""Joining and leaving a fight by button, in any game."""

from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.play import lineups
from bot.play.context import Context
from bot.play.table import Table


class Lineups(Cog):
    @press(lineups.VERBS["add"])
    async def join(self, ctx: Context) -> None:
        lineups.change_pressed(Table(ctx), "add")

    @press(lineups.VERBS["remove"])
    async def remove(self, ctx: Context) -> None:
        lineups.change_pressed(Table(ctx), "remove")
