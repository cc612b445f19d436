"""Reading DATABASE_URL, in the forms that people write and hosting services hand out."""

import os
import ssl
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import parse_qs, urlencode

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import OperatorError

# Meant for other clients. asyncpg would send them on as server settings, which the server refuses.
_IGNORED = (
    *("connect_timeout", "gssencmode", "sslcompression", "sslsni", "tcp_user_timeout"),
    *("keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval"),
    *("connection_limit", "pgbouncer", "pool_timeout", "supa", "uselibpqcompat"),
)
_SSL_MODES = {"true": "require", "1": "require", "no-verify": "require", "false": "disable", "0": "disable"}


def parse(database_url: str) -> URL:
    # The text may hold a password, so no error repeats it.
    try:
        url = make_url(database_url.strip().removeprefix("jdbc:"))
    except (ArgumentError, ValueError):
        raise OperatorError(
            "DATABASE_URL is not a URL; write sqlite:///data/lastcall.db or postgresql://…"
        ) from None
    if url.get_backend_name() == "sqlite":
        if url.host:
            raise OperatorError("DATABASE_URL needs three slashes, as in sqlite:///data/lastcall.db")
        if url.database in (None, "", ":memory:"):
            raise OperatorError("DATABASE_URL must name a file: a database in memory would lose every sheet")
        return url.set(drivername="sqlite+aiosqlite")
    if url.get_backend_name() in ("postgres", "postgresql"):
        if find_spec("asyncpg") is None:
            raise OperatorError('PostgreSQL needs the postgres extra: pip install ".[postgres]"')
        if "@" in (url.host or ""):
            raise OperatorError("DATABASE_URL has an @ in its password; write it as %40")
        return url.set(drivername="postgresql+asyncpg", query=_for_asyncpg(url))
    raise OperatorError("DATABASE_URL must start with sqlite:// or postgresql://")


def _for_asyncpg(url: URL) -> dict[str, str]:
    """SQLAlchemy turns each option into a keyword, but asyncpg reads libpq's options only from a DSN."""
    options = {name: values[-1] for name, values in url.normalized_query.items() if name not in _IGNORED}
    if mode := options.pop("sslmode", options.pop("ssl", None)):
        options["sslmode"] = _SSL_MODES.get(mode.lower(), mode)
    if options.pop("channel_binding", "").lower() == "require":
        # asyncpg lacks channel binding. Verifying the server keeps out the same impostors.
        options.setdefault("sslrootcert", _default_root_certificate())
        if options.get("sslmode") != "verify-ca":
            options["sslmode"] = "verify-full"
    if options.get("sslrootcert") == "system":
        options |= {
            "sslrootcert": ssl.get_default_verify_paths().cafile or "system",
            "sslmode": "verify-full",
        }
    if schema := options.pop("schema", None):
        options["search_path"] = schema
    keywords = {name: options.pop(name) for name in ("host", "port") if name in options}
    return keywords | ({"dsn": f"postgresql://?{urlencode(options)}"} if options else {})


def _default_root_certificate() -> str:
    """Where libpq looks, and else the system's."""
    if named := os.environ.get("PGSSLROOTCERT"):
        return named
    with suppress(RuntimeError, OSError):  # A service may have no home.
        if (own := Path.home() / ".postgresql/root.crt").is_file():
            return str(own)
    return "system"


def _dsn_options(url: URL) -> dict[str, list[str]]:
    return parse_qs(str(url.query.get("dsn", "")).partition("?")[2])


def tls_arguments(url: URL) -> dict[str, bool]:
    """Where the system's certificates are not one file, as on Windows, a DSN cannot name them."""
    return {"ssl": True} if _dsn_options(url).get("sslrootcert") == ["system"] else {}


def names_certificates(url: URL) -> bool:
    return bool(_dsn_options(url).keys() & {"sslrootcert", "sslcert", "sslkey"})


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None


def describe(url: URL) -> str:
    """Which database it is, without the password."""
    return str(sqlite_file(url) or f"PostgreSQL {url.host or url.query.get('host', '')}/{url.database or ''}")
