"""What goes wrong: Discord's refusals, each with its own remedy, and our bugs."""

import logging
import secrets
import traceback
from typing import Literal

import aiohttp
import discord

log = logging.getLogger(__name__)


CUT_OFF = (aiohttp.ClientError, OSError)
FAILURES = (discord.HTTPException, *CUT_OFF)

# Each has a message `trouble-<cause>`, but for those in UNREMARKABLE.
Cause = Literal[
    "archived", "locked", "deleted", "automod", "private-thread", "private-channel", "send", "threads",
    "attach", "no-access", "not-a-member", "message-gone", "message-too-old", "follow-up-limit", "outage",
]  # fmt: skip
UNREMARKABLE: tuple[Cause, ...] = (
    "not-a-member",
    "message-gone",
    "message-too-old",
    "follow-up-limit",
    "outage",
)
CLOSED: tuple[Cause, ...] = ("archived", "locked", "deleted")
ABOUT_ONE_MESSAGE: tuple[Cause, ...] = ("automod", "message-gone", "message-too-old", "outage")

_BY_CODE: dict[int, Cause] = {
    10003: "deleted",
    10008: "message-gone",
    30046: "message-too-old",
    40094: "follow-up-limit",
    50083: "archived",
    160005: "locked",
    200000: "automod",
    200001: "automod",
}
_MISSING_ACCESS = 50001


class Undeliverable(Exception):
    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause = cause


def is_our_mistake(error: Exception) -> bool:
    """Discord found the message itself malformed, or too large."""
    return (
        isinstance(error, discord.HTTPException) and error.status in (400, 413) and error.code not in _BY_CODE
    )


def cause_of(error: Exception, channel: object = None, granted: discord.Permissions | None = None) -> Cause:
    """`granted` is what the bot may do in that channel, where that is known."""
    if not isinstance(error, discord.HTTPException) or (error.status >= 429 and error.code not in _BY_CODE):
        return "outage"
    if error.code in _BY_CODE:
        return _BY_CODE[error.code]
    if isinstance(channel, discord.Thread) and channel.is_private() and error.code == _MISSING_ACCESS:
        return "private-thread"
    if granted is None:
        return "no-access"
    if not granted.view_channel:
        return "private-channel"
    if isinstance(channel, discord.Thread):
        if channel.locked:
            return "locked"
        return "no-access" if granted.send_messages_in_threads else "threads"
    return "no-access" if granted.send_messages else "send"


def reason(error: Exception) -> str:
    """For the log. Not its message, which may quote a card, or a URL with a token in it."""
    if isinstance(error, discord.HTTPException):
        return f"status {error.status}, code {error.code}"
    return type(error).__name__


def report_bug(error: BaseException) -> str:
    """Log where it happened, under a reference. Its own message may quote a sheet, so that stays out."""
    reference = secrets.token_hex(4).upper()
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("Bug %s: %s\n%s", reference, type(error).__qualname__, frames, extra={"error": error})
    return reference
