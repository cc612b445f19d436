"""Keeping a crash loop within Discord's daily logins. Using them all up resets the token.

Discord itself says how many are left, so this needs no file, and counts every process and machine.
"""

import asyncio
import logging

import discord

log = logging.getLogger(__name__)

_FREE_SHARE = 0.1  # Of the day's logins, so many are used without waiting.
_RESERVED_SHARE = 0.1  # And so many are left for the reconnections of a bot that stays up.


def pause(total: int, remaining: int, seconds_to_reset: float, shards: int) -> float:
    """The seconds to wait before a start, which spreads the spare logins over the rest of the day."""
    if total - remaining < total * _FREE_SHARE:
        return 0
    starts = (remaining - total * _RESERVED_SHARE) / shards
    return seconds_to_reset / max(starts, 1)


async def wait_for_turn(client: discord.Client) -> None:
    try:
        _, _, limit = await client.http.get_bot_gateway()
        total, remaining, reset_after = limit["total"], limit["remaining"], limit["reset_after"]
    except (discord.HTTPException, KeyError):  # A precaution must not be what keeps the bot down.
        log.warning("Discord did not say how many of today's logins are left, so the bot connects at once.")
        return
    if seconds := pause(total, remaining, reset_after / 1000, client.shard_count or 1):
        log.warning(
            "Only %s of today's %s logins are left, so the bot waits %.0f seconds before it connects. "
            "If it keeps restarting, run: lastcall doctor",
            remaining,
            total,
            seconds,
        )
        await asyncio.sleep(seconds)
