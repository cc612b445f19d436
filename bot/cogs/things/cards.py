"""Things in words, and the buttons that lead to them."""

from bot.cogs.things import holders
from bot.cogs.things.holders import Carrying
from bot.phrases import Text, phrase
from bot.table.context import Context
from bot.table.table import Table
from bot.ui.cards import Button


def stash_lines(ctx: Context) -> list[Text]:
    """Nothing, while it is empty."""
    table = Table(ctx)
    if not (table.game.find(Carrying) and (held := holders.stash_of(table).held)):
        return []
    labels = tuple(table.game[Carrying].label(each.thing) for each in held)
    return [phrase("named", what=phrase("bold", text=phrase("things-stash")), name=labels)]


def stash_buttons(ctx: Context) -> list[Button]:
    return []
