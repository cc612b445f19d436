"""Taking one person out of a stored document or action."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from bot.storage.documents import KINDS, kind_of
from bot.storage.history import CHANGES, id_list, ids_in

# From a shared action's event, and the documents of the others who took part, to the event that may stay.
Redact = Callable[[Any, Sequence[Any]], object]


def without_part_of(
    action: dict[str, Any], erased: set[int], documents: Mapping[int, Any], redact: Redact
) -> dict[str, Any] | None:
    """A row of history without those documents, or None if nobody else took part."""
    others = sorted(ids_in(action["subjects"]) - erased)
    if not others:
        return None
    changes = [change for change in CHANGES.validate_json(action["changes"]) if change.id not in erased]
    whole = KINDS[action["kind"]].decode(action["event"], action["version"])
    event = redact(whole, [documents[id] for id in others if id in documents])
    kind = kind_of(event)
    return action | {
        "subjects": id_list(others),
        "changed": id_list(change.id for change in changes),
        "changes": CHANGES.dump_json(changes).decode(),
        "kind": kind.name,
        "version": kind.version,
        "event": kind.encode(event),
    }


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
