"""Reading DATABASE_URL, in the forms that people write and hosting services hand out."""

from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import OperatorError


def parse(database_url: str) -> URL:
    try:
        url = make_url(database_url.strip())
    except (ArgumentError, ValueError):
        # The text may hold a password, so it is not repeated.
        raise OperatorError(
            "DATABASE_URL is not a URL; write sqlite:///data/lastcall.db or postgresql://…"
        ) from None
    if url.get_backend_name() == "sqlite":
        if url.database in (None, "", ":memory:"):
            raise OperatorError("DATABASE_URL must name a file: a database in memory would lose every sheet")
        return url.set(drivername="sqlite+aiosqlite")
    if url.get_backend_name() in ("postgres", "postgresql"):
        if find_spec("asyncpg") is None:
            raise OperatorError('PostgreSQL needs the postgres extra: pip install ".[postgres]"')
        return url.set(drivername="postgresql+asyncpg")
    raise OperatorError("DATABASE_URL must start with sqlite:// or postgresql://")


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None
