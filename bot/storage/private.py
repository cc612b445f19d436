"""Files and folders that only their owner may open. On Windows they take their folder's permissions."""

import logging
import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)

_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def make_folder(folder: Path) -> None:
    """`mkdir(parents=True)` would give the mode to the last folder alone."""
    missing_parents = [parent for parent in folder.parents if not parent.exists()]
    for each in (*reversed(missing_parents), folder):
        each.mkdir(mode=0o700, exist_ok=True)


def make_file(file: Path) -> None:
    """One that exists is not opened, since closing it would drop this process's SQLite locks on it."""
    make_folder(file.parent)
    with suppress(FileExistsError):
        file.resolve().touch(mode=0o600, exist_ok=False)


def write(file: Path, content: bytes) -> None:
    """After a crash, the file has either its old content or the new."""
    partial = file.with_name(f"{file.name}.partial")
    make_file(partial)
    partial.write_bytes(content)
    move_into_place(partial, file)


def move_into_place(partial: Path, file: Path) -> None:
    with partial.open("rb+") as written:
        os.fsync(written.fileno())
    partial.replace(file)
    with suppress(OSError):  # Windows, and some volumes, cannot sync a folder.
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def tighten(paths: Iterable[Path]) -> None:
    """Take away others' access to those that exist. A volume that refuses is no reason to stop."""
    if os.name == "nt":
        return
    refusals = []
    for path in paths:
        try:
            if (mode := stat.S_IMODE(path.stat().st_mode)) & _OTHERS:
                path.chmod(mode & ~_OTHERS)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            refusals.append(error)
    if refusals:
        log.warning(
            "Other users may read the bot's data (%s). Restrict the volume that holds it.", refusals[0]
        )
