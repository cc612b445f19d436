"""Logging an error that nobody expected."""

import logging
import secrets
import traceback

log = logging.getLogger(__name__)


def report_bug(error: BaseException) -> str:
    """Log where it happened, under a reference. Its own message may quote a sheet, so that stays out."""
    reference = secrets.token_hex(4).upper()
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("Bug %s: %s\n%s", reference, type(error).__qualname__, frames, extra={"error": error})
    return reference
