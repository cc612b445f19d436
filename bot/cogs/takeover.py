"""A table whose only GM has erased themselves, until one of its players takes it over."""

from collections.abc import Iterator

from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import live, press
from bot.phrases import phrase
from bot.play import gms
from bot.play.context import Context
from bot.play.read_context import TAKE_OVER
from bot.play.table import Table
from bot.ui.cards import Card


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
        gms.take_over(Table(ctx))
