"""The record of who asked to be forgotten, so that restoring a backup does not bring them back.

It is a file beside the backups, and so outlives the database. Requests are noted in order, and a database's
header (`user_version`) says up to which it has them. Every copy of it inherits that, whatever its name.
"""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from bot.errors import OperatorError
from bot.storage import files

UNFINISHED = "SELECT user_id, max(request_id) FROM erasures GROUP BY user_id"
READ_MARK = "PRAGMA user_version"
_EPOCH = 1_420_070_400  # 2015. The header holds 31 bits, which Unix time outgrows in 2038.


@dataclass(frozen=True)
class Request:
    user_id: int
    request_id: int  # When they asked, by Discord's clock.
    noted: int  # The same by this machine's, in seconds from _EPOCH. Each is later than the last.


_REQUESTS = TypeAdapter(list[Request])


def marking(requests: Iterable[Request], at_least: int = 0) -> str:
    """The statement by which a database says that it has all of these."""
    return f"{READ_MARK} = {_newest(requests, at_least)}"


def _newest(requests: Iterable[Request], at_least: int) -> int:
    return max([at_least, *(request.noted for request in requests)])


class Record:
    def __init__(self, database_file: Path, backup_dir: Path) -> None:
        self.path = backup_dir / f"{database_file.stem}-forgotten.json"
        # For while the backups' disk is full or away.
        self._spare = database_file.with_name(f"{database_file.stem}-forgotten-spare.json")

    def read(self, *also_in: Path) -> list[Request]:
        """Each person's last request, oldest first."""
        paths = [self.path, self._spare, *(folder / self.path.name for folder in also_in)]
        requests = sorted((each for path in paths for each in _read(path)), key=lambda each: each.noted)
        last = {request.user_id: request for request in requests}
        return [request for request in requests if last[request.user_id] is request]

    def note(self, unfinished: Iterable[Sequence[Any]], mark: int) -> list[Request]:
        """Add the rows of UNFINISHED that are new, from a database with that mark. Returns all requests."""
        requests = self.read()
        known = {(request.user_id, request.request_id) for request in requests}
        new = [
            (user_id, request_id) for user_id, request_id in unfinished if (user_id, request_id) not in known
        ]
        first = max(int(time.time()) - _EPOCH, _newest(requests, mark) + 1)
        requests += [Request(*ids, noted) for noted, ids in enumerate(new, first)]
        if new:
            self.save(requests)
        return requests

    def expire(self, oldest_backup: datetime) -> None:
        """Drop the requests that every backup already has."""
        oldest = int(oldest_backup.timestamp()) - _EPOCH
        if requests := [request for request in self.read() if request.noted >= oldest]:
            self.save(requests)
        else:
            self.path.unlink(missing_ok=True)
            self._spare.unlink(missing_ok=True)

    def save(self, requests: list[Request]) -> None:
        content = _REQUESTS.dump_json(requests)
        try:
            files.write_private(self.path, content)
        except OSError:
            files.write_private(self._spare, content)
        else:
            self._spare.unlink(missing_ok=True)


def _read(path: Path) -> list[Request]:
    with suppress(FileNotFoundError, NotADirectoryError):
        try:
            return _REQUESTS.validate_json(path.read_bytes())
        except ValidationError:
            raise OperatorError(
                f"{path}, the record of who asked to be forgotten, is damaged. "
                "Put back a copy of it, or delete it to go on without."
            ) from None
    return []
