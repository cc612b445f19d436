"""What the database's failures mean to the rest of the bot."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import exc

_RACES = ("23505", "40001", "40P01")  # PostgreSQL: unique violation, serialization failure, deadlock.
_LOCK_NOT_AVAILABLE = "55P03"
_OUTAGES = ("08", "25006", "28", "3D", "53", "55", "57", "58")  # Its connection, resource and system errors.


class Conflict(Exception):
    """Another process changed a document first. The action is run again."""


class Unavailable(Exception):
    """The database cannot be reached or written to for now. Its message holds no user's data."""


class Unconfirmed(Unavailable):
    """The connection was lost during the commit, so the action may have counted."""


class Locked(Unavailable):
    """Someone else has locked the campaign, on PostgreSQL."""


@asynccontextmanager
async def translated_errors() -> AsyncIterator[None]:
    try:
        yield
    except Exception as error:
        cause = error.orig if isinstance(error, exc.DBAPIError) else error
        state = str(getattr(cause, "sqlstate", None))
        if state in _RACES:
            raise Conflict from error
        if state == _LOCK_NOT_AVAILABLE:
            raise Locked("the campaign is locked") from error
        if (
            isinstance(cause, sqlite3.OperationalError | OSError | exc.TimeoutError)
            or state.startswith(_OUTAGES)
            or getattr(error, "connection_invalidated", False)
        ):
            raise Unavailable(f"{type(cause).__name__}: {cause}") from error
        raise
