"""The buttons that every game's fights share: joining, leaving, and the board."""

from bot.cogs.fights import hidden_harm, lineups
from bot.framework.client import Cog
from bot.framework.decorators import after_action, press
from bot.table import live_cards
from bot.table.context import Context
from bot.table.table import Table


class Fights(Cog):
    @press(lineups.VERBS["add"])
    async def join(self, ctx: Context) -> None:
        lineups.change_pressed(Table(ctx), "add")

    @press(lineups.VERBS["remove"])
    async def remove(self, ctx: Context) -> None:
        lineups.change_pressed(Table(ctx), "remove")

    @press("board")
    async def show_board(self, ctx: Context) -> None:
        """Bring the fight's board down to the end of the channel."""
        ctx.repost(live_cards.pressed(ctx).key)

    @after_action()
    async def keep_hidden_harm_off_the_board(self, ctx: Context) -> None:
        hidden_harm.note_what_the_table_saw(ctx)

    @after_action()
    async def close_pickers_of_ended_fight(self, ctx: Context) -> None:
        await lineups.close_attack_pickers(ctx)
