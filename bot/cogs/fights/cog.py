"""What every game's fights share: joining and leaving, and keeping the board and the pickers true."""

from bot.cogs.fights import lineups
from bot.cogs.fights.boards import HiddenHarm
from bot.framework.client import Cog
from bot.framework.decorators import after_action, press
from bot.table import live_cards, participants, undo
from bot.table.context import Context
from bot.table.documents import Seat
from bot.table.pickers import OpenPicker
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
        """An undo has put back what the table saw, along with the sheet."""
        if ctx.entry is None or undo.is_undoing(ctx):
            return
        table, unseen = Table(ctx), bool(ctx.entry.secret or ctx.entry.event.gm_effects)
        for changed in ctx.tx.touched():
            if changed.owner is None and isinstance(changed.original, Seat) and changed.dirty:
                hidden = ctx.about(HiddenHarm, changed.id)
                if hidden and not unseen:
                    hidden[0].remove()
                elif unseen and not hidden:
                    ctx.tx.add(HiddenHarm(changed.id, table.game.condition(ctx, changed.original.sheet).hurt))

    @after_action()
    async def close_attack_pickers(self, ctx: Context) -> None:
        """So that a picker left open when its fight ended cannot start another."""
        if ctx.entry is None or ctx.entry.state == "note" or not participants.has_just_closed(ctx):
            return
        for gm_id in ctx.gm_ids:
            await ctx.tx.load_with(gm_id)
        fighting = participants.fights_by_character(ctx)
        for picker in ctx.tx.all(OpenPicker):
            if picker.value.is_attack and picker.value.character not in fighting:
                picker.remove()
