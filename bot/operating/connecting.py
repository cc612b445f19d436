"""Connecting to Discord: what its refusals mean for the operator, and keeping within its daily logins."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.errors import OperatorError
from bot.framework.errors import CUT_OFF

WRONG_TOKEN = "Discord refused DISCORD_TOKEN. Reset it on the application's Bot page, and use the new one."
NO_INTENT = (
    "MESSAGE_CONTENT is on, but Message Content Intent is off on the application's Bot page. "
    "Turn it on there, or off here."
)
_CLOSE_CODES = {
    4004: WRONG_TOKEN,
    4010: "Discord refused the shards. Check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Raise SHARD_COUNT; lastcall doctor says to what.",
}


def unreachable(reason: object) -> OperatorError:
    return OperatorError(
        f"Discord could not be reached ({reason}). Check this machine's network, and discordstatus.com."
    )


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise OperatorError(WRONG_TOKEN) from None
    except discord.PrivilegedIntentsRequired:
        raise OperatorError(NO_INTENT) from None
    except discord.ConnectionClosed as error:
        other = f"Discord closed the connection with code {error.code}. Upgrading the bot may mend it."
        raise OperatorError(_CLOSE_CODES.get(error.code, other)) from None
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        answer = error.__cause__ if isinstance(error, discord.GatewayNotFound) else error
        words = " ".join(str(answer).split())[:300]  # A proxy may answer with a whole web page.
        raise OperatorError(f"Discord answered {words}. Try again later; see discordstatus.com.") from None
    except CUT_OFF as error:
        raise unreachable(str(error) or type(error).__name__) from None


def without_network_tracebacks(record: logging.LogRecord) -> bool:
    """A logging filter. discord.py logs a traceback for every try at reconnecting."""
    error = record.exc_info[1] if record.exc_info else None
    if record.name in ("discord.client", "discord.shard") and isinstance(error, CUT_OFF):
        record.msg, record.args = f"{record.getMessage()} ({type(error).__name__}: {error})", None
        record.exc_info = None
    return record.msg != "logging in using static token"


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
    """A crash loop that used up the day's logins would reset the token. Discord says how many are left."""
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
