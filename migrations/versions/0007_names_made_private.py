"""Record the traumas' names that a table has seen, so that any made private are kept out of its logs."""

import json
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_SEAT, _ARCHIVE = "eotw.seat", -1

documents = sa.table(
    "documents",
    *(sa.column(name, sa.BigInteger) for name in ("scope_id", "id", "version", "owner_id", "loaded_with")),
    *(sa.column(name, sa.Text) for name in ("kind", "body")),
)


def upgrade() -> None:
    by_player: dict[tuple[int, int], list[dict[str, Any]]] = defaultdict(list)
    for seat, before, after in _changes_of_traumas():
        records = by_player[seat["scope"], seat["owner"]]
        gone = [each for each in before if each not in after]
        for new in (each for each in after if each not in before):
            old = max(gone, key=lambda each: (each[0] == new[0], each[1] == new[1]), default=None)
            gone = [each for each in gone if each != old]
            _follow(records, seat["id"], old[0] if old else "", new[0], private=new[2])

    ids = count(2)  # Ids are made from the time, so none is this small, but for the preferences' 1.
    rows = [
        row for player, records in by_player.items() for each in records for row in _rows(ids, *player, each)
    ]
    if rows:
        op.get_bind().execute(documents.insert(), rows)


def _rows(ids: Iterator[int], scope: int, owner: int, record: dict[str, Any]) -> Iterator[dict[str, Any]]:
    def row(kind: str, body: dict[str, Any], owner: int | None, loaded_with: int | None) -> dict[str, Any]:
        key = {"scope_id": scope, "id": next(ids), "kind": kind, "version": 1}
        text = json.dumps(body, ensure_ascii=False, separators=(",", ":"))
        return key | {"owner_id": owner, "body": text, "loaded_with": loaded_with}

    part = row("once-public", {"shown": record["shown"], "name": record["name"]}, owner, _ARCHIVE)
    yield part
    if record["private"]:
        shown = list(map(_fingerprint, record["shown"]))
        yield row(
            "withheld", {"part": part["id"], "character": record["character"], "shown": shown}, None, None
        )


def _fingerprint(name: str) -> tuple[int, int]:
    plain = "".join(unicodedata.normalize("NFKC", character).lower()[0] for character in name)
    return len(plain), zlib.crc32(plain.encode())


def _changes_of_traumas() -> Iterator[tuple[dict[str, Any], list[Any], list[Any]]]:
    """Each change of a player's sheet, oldest first, with its traumas before and after."""
    history = sa.table("history", sa.column("number", sa.BigInteger), sa.column("changes", sa.Text))
    with_traumas = history.c.changes.contains(_SEAT) & history.c.changes.contains("severity")
    query = sa.select(history.c.changes).where(with_traumas).order_by(history.c.number)
    for changes in op.get_bind().scalars(query):
        for change in json.loads(changes):
            if change["kind"] == _SEAT and change["owner"]:
                yield change, _traumas(change["before"]), _traumas(change["after"])


def _traumas(seat: str | None) -> list[tuple[str, str, bool]]:
    traumas = json.loads(seat)["sheet"]["traumas"] if seat else []
    return [(each["name"], each["category"], each["private"]) for each in traumas]


def _follow(records: list[dict[str, Any]], seat: int, old_name: str, name: str, *, private: bool) -> None:
    called = {old_name.casefold(), name.casefold()} - {""}
    same = [
        each for each in records if called & {known.casefold() for known in (each["name"], *each["shown"])}
    ]
    for record in same:
        shown = dict.fromkeys([*record["shown"], *([] if private or not name else [name])])
        record.update(character=seat, shown=list(shown), name=name, private=private)
    if name and not (same or private):
        records.append({"character": seat, "shown": [name], "name": name, "private": False})
