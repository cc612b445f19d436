"""Copies of the SQLite database."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path


def snapshot(file: Path, folder: Path, label: str) -> Path:
    """A consistent copy, even while the bot writes: a stepped backup() never finishes under load."""
    folder.mkdir(parents=True, exist_ok=True)
    copy = folder / f"{file.stem}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{label}.db"
    partial = copy.with_suffix(".partial")
    try:
        with closing(sqlite3.connect(file)) as connection:
            connection.execute("VACUUM INTO ?", (str(partial),))
        partial.replace(copy)
    finally:
        partial.unlink(missing_ok=True)
    return copy
