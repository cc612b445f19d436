"""What Discord's refusals and silences mean for the operator, in one line each."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.errors import OperatorError
from bot.framework.discord_errors import CUT_OFF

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
