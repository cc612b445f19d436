"""Whom a card pings. Someone who is playing sees it anyway, and a ping for every roll would be noise."""

from collections.abc import Iterable

from bot import snowflakes
from bot.play.read_context import ReadContext

AWAY_SECONDS = 10 * 60


async def those_away(ctx: ReadContext, user_ids: Iterable[int]) -> list[int]:
    """Those who have not acted at this table for ten minutes."""
    others = [user_id for user_id in dict.fromkeys(user_ids) if user_id != ctx.caller.id]
    if not others:
        return []
    last_acted, now = await ctx.history.last_acted(ctx.tx.scope), snowflakes.seconds_of(ctx.caller.request_id)
    return [each for each in others if now - snowflakes.seconds_of(last_acted.get(each, 0)) >= AWAY_SECONDS]
