"""Taking one person out of a stored document or action."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from bot.storage.documents import KINDS, kind_of
from bot.storage.history import CHANGES, Change, id_list, ids_in

_ID = re.compile(r"(?<![0-9])[0-9]{7,19}(?![0-9])")


class HeldInCommon(ABC):
    """A document that one player opens and others join. It passes to the table when its owner is erased."""

    note: str

    @abstractmethod
    def without_owners_note(self) -> Self: ...


@dataclass(frozen=True)
class Parties:
    """Who took part in an action, or is mentioned in a document."""

    erased: Collection[int]  # The ids of the erased person's documents.
    versions: Mapping[int, Sequence[Any]] = field(default_factory=dict)  # Of an action's subjects, by id.
    erased_notes: Collection[str] = ()


# From an event or a document to what may stay of it. A document of which nothing may stay becomes None.
Redact = Callable[[Any, Parties], Any]


def kinds_held_in_common() -> list[str]:
    return [name for name, kind in KINDS.items() if issubclass(kind.type, HeldInCommon)]


def ids_mentioned(*bodies: str) -> set[int]:
    """Every number in that JSON that could be the id of a document."""
    return {id for body in bodies for id in map(int, _ID.findall(body)) if id < 2**63}


def action_without(
    action: dict[str, Any],
    user_id: int,
    erased: set[int],
    versions: Mapping[int, Sequence[Any]],
    redact: Redact,
) -> dict[str, Any]:
    """A row of history without that person's documents, or their part in its event and in others' documents.

    `versions` has what each document that stays may have been at the time.
    """
    subjects, changes = ids_in(action["subjects"]), CHANGES.validate_json(action["changes"])
    known = {id: versions.get(id, ()) for id in subjects - erased}
    known |= {change.id: sides_of(change) for change in changes if change.id in erased}
    held = [side for change in changes if is_held_by(user_id, change) for side in sides_of(change)]
    notes = {each.note for each in held if each.without_owners_note() != each}

    event = KINDS[action["kind"]].decode(action["event"], action["version"])
    if subjects & erased or notes:
        event = redact(event, Parties(erased, known, notes))
    kept = [_change_without(each, user_id, erased, redact) for each in changes if each.id not in erased]
    kind = kind_of(event)
    return action | {
        "subjects": id_list(sorted(subjects - erased)),
        "changed": id_list(change.id for change in kept),
        "changes": CHANGES.dump_json(kept).decode(),
        "kind": kind.name,
        "version": kind.version,
        "event": kind.encode(event),
    }


def _change_without(change: Change, user_id: int, erased: set[int], redact: Redact) -> Change:
    """Redacted just as the document itself is, so that undo still finds what it left."""
    kind, is_theirs = KINDS[change.kind], is_held_by(user_id, change)
    if not issubclass(kind.type, HeldInCommon):
        return change
    before, after = (
        side and kind.encode(redact(side.without_owners_note() if is_theirs else side, Parties(erased)))
        for side in change.values()
    )
    owner = None if is_theirs else change.owner
    return replace(change, version=kind.version, owner=owner, before=before, after=after)


def is_held_by(user_id: int, change: Change) -> bool:
    return change.owner == user_id and issubclass(KINDS[change.kind].type, HeldInCommon)


def sides_of(change: Change) -> list[Any]:
    return [side for side in change.values() if side is not None]


def anonymized(body: str, user_id: int) -> str:
    """People are only ever stored as objects with a `user_id`, so this finds them at any depth."""
    if str(user_id) not in body:
        return body

    def scrub(values: dict[str, Any]) -> dict[str, Any]:
        if values.get("user_id") == user_id:
            return {"user_id": 0, "name": ""}
        if "undo" in values:  # A change, which holds two documents as JSON text.
            sides = (side for side in ("before", "after") if values[side])
            return values | {side: anonymized(values[side], user_id) for side in sides}
        return values

    return json.dumps(json.loads(body, object_hook=scrub), ensure_ascii=False, separators=(",", ":"))
