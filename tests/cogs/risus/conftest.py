from dataclasses import replace

import pytest

from bot.cogs.risus.documents import table_of
from bot.cogs.risus.lines import ROLL_LINES
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.reading.lines import Line
from bot.ui.cards import Press


class LinesAlreadyRead(Cog):
    @press("test.line")
    async def perform(self, ctx):
        await ROLL_LINES.perform(ctx, table_of(ctx).several(self.who), self.line)


@pytest.fixture
async def perform(risus):
    """Hands the game a `Line`, with no reader in between."""
    cog = LinesAlreadyRead(risus.env.bot)
    await risus.env.bot.add_cog(cog)
    await risus.do(risus.gm, "roll", dice="1d6", rolls="1")
    card, button = risus.find(risus.gm, "more")
    custom_id = replace(Press.parse(button["custom_id"]), verb="test.line", record_id=0).custom_id

    async def perform(actor, who, *, rolls="", **said):
        cog.who, cog.line = who, Line(**said)
        return await risus.press_id(actor, card, custom_id, rolls=rolls)

    return perform
