"""List who is in each fight of release 0.1.0, and tie its turns and attacks to it.

That release had one fight at a table, and everyone seated was in it. History is rewritten as if they had
been listed all along, so that undo brings back a fight, or a character, together with its place.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

Body = dict[str, Any]

_FIGHTS = ("risus.fight", "eotw.fight")
_SEATS = ("risus.seat", "eotw.seat")
_TURN, _ATTACK, _PARTICIPANT = "acted", "risus.attack", "participant"
_FIRST_ID = 2**32  # Above those of the last revision, and below any that is made from the time.

documents = sa.table(
    "documents",
    *(sa.column(name, sa.BigInteger) for name in ("scope_id", "id", "version", "loaded_with")),
    *(sa.column(name, sa.Text) for name in ("kind", "body")),
)
history = sa.table(
    "history",
    *(sa.column(name, sa.BigInteger) for name in ("number", "scope_id")),
    *(sa.column(name, sa.Text) for name in ("changed", "changes")),
)


def upgrade() -> None:
    ids = count(_FIRST_ID)
    for scope in sorted(_tables_with_unlisted_fights()):
        table = _Table(scope, ids)
        _upgrade_documents(table)
        _upgrade_history(table)


def _is_unlisted(fight: Body) -> bool:
    return bool(fight.get("whole_table", True))


def _tables_with_unlisted_fights() -> set[int]:
    connection = op.get_bind()
    fights = connection.execute(sa.select(documents).where(documents.c.kind.in_(_FIGHTS)))
    scopes = {row.scope_id for row in fights if _is_unlisted(json.loads(row.body))}
    for changes in connection.scalars(
        sa.select(history.c.changes).where(history.c.changes.contains(".fight"))
    ):
        for change in json.loads(changes):
            before = change["before"] if change["kind"] in _FIGHTS else None
            if before and _is_unlisted(json.loads(before)):
                scopes.add(change["scope"])
    return scopes


class _Table:
    """A table's fights and seats, first as they are now, and then as they were before each action."""

    def __init__(self, scope: int, ids: Iterator[int]) -> None:
        self.scope = scope
        self._bodies: dict[int, tuple[str, Body]] = {}
        self._participant_ids: dict[tuple[int, int], int] = defaultdict(lambda: next(ids))
        self._missing: dict[int, Body] = {}  # By document, so that all of its images gain the same fields.

    def set(self, kind: str, id: int, body: str | None) -> None:
        if body is None:
            self._bodies.pop(id, None)
        elif kind in (*_FIGHTS, *_SEATS, _PARTICIPANT):
            self._bodies[id] = kind, json.loads(body)

    def _all(self, *kinds: str) -> dict[int, Body]:
        return {id: body for id, (kind, body) in self._bodies.items() if kind in kinds}

    def unlisted_participants(self) -> dict[int, Body]:
        """Everyone seated who is in no other fight, by the id of the document that is to list them."""
        fights = self._all(*_FIGHTS)
        fight = next((id for id, body in fights.items() if _is_unlisted(body)), None)
        if fight is None:
            return {}
        seated = {id for id, seat in self._all(*_SEATS).items() if seat.get("place", "seated") == "seated"}
        listed = {each["character"] for each in self._all(_PARTICIPANT).values() if each["fight"] in fights}
        return {
            self._participant_ids[fight, character]: {"character": character, "fight": fight}
            for character in sorted(seated - listed)
        }

    def completed(self, kind: str, id: int, body: str | None) -> str | None:
        """A turn with its fight, or an attack with its round. Anything else is returned as it is."""
        if body is None or kind not in (_TURN, _ATTACK):
            return body
        old = json.loads(body)
        if old.get("fight" if kind == _TURN else "round"):
            return body
        if not self._missing.get(id):
            self._missing[id] = self._fight_of_turn(id) if kind == _TURN else self._round_of_attack(old)
        return _encoded(old | self._missing[id])

    def _fight_of_turn(self, turn: int) -> Body:
        """The channel's, unless that began later."""
        for id, fight in self._all(*_FIGHTS).items():
            if id < turn and not fight.get("thread"):
                return {"fight": id}
        return {}

    def _round_of_attack(self, attack: Body) -> Body:
        fight = self._all(*_FIGHTS).get(attack["fight"])
        return {"round": fight["round"]} if fight else {}


def _upgrade_documents(table: _Table) -> None:
    connection, at_table = op.get_bind(), documents.c.scope_id == table.scope
    rows = connection.execute(sa.select(documents).where(at_table)).all()
    for row in rows:
        table.set(row.kind, row.id, row.body)
    for row in rows:
        if (body := table.completed(row.kind, row.id, row.body)) != row.body:
            connection.execute(documents.update().where(at_table, documents.c.id == row.id).values(body=body))
    for id, participant in table.unlisted_participants().items():
        key = {"scope_id": table.scope, "id": id, "kind": _PARTICIPANT, "version": 1}
        values = {"body": _encoded(participant), "loaded_with": participant["character"]}
        connection.execute(documents.insert(), key | values)


def _upgrade_history(table: _Table) -> None:
    connection = op.get_bind()
    newest_first = (
        sa.select(history).where(history.c.scope_id == table.scope).order_by(history.c.number.desc())
    )
    for row in connection.execute(newest_first).all():
        changes = json.loads(row.changes)
        added = _step_back(table, [change for change in changes if change["scope"] == table.scope])
        if added or changes != json.loads(row.changes):
            ids = [*row.changed.split(), *(str(change["id"]) for change in added)]
            values = {"changes": _encoded([*changes, *added]), "changed": f" {' '.join(ids)} "}
            connection.execute(history.update().where(history.c.number == row.number).values(values))


def _step_back(table: _Table, changes: list[Body]) -> list[Body]:
    """To before an action, whose images it completes. Returns the changes of participants that it lacks."""
    after = table.unlisted_participants()
    for change in changes:
        change["after"] = table.completed(change["kind"], change["id"], change["after"])
    for change in changes:
        table.set(change["kind"], change["id"], change["before"])
    for change in changes:
        change["before"] = table.completed(change["kind"], change["id"], change["before"])
    before = table.unlisted_participants()

    # Loose, since nobody chose these changes, and so they must never be in the way of an undo.
    common = {"kind": _PARTICIPANT, "version": 1, "owner": None, "link": None, "undo": "loose"}
    left = [{"id": id, "before": _encoded(before[id]), "after": None} for id in before if id not in after]
    joined = [{"id": id, "before": None, "after": _encoded(after[id])} for id in after if id not in before]
    return [{"scope": table.scope} | common | change for change in (*left, *joined)]


def _encoded(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
