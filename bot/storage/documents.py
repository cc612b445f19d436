"""Frozen dataclasses, stored as versioned JSON."""

import json
import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Generic, Literal, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")
Upgrade = Callable[[dict[str, Any]], dict[str, Any]]

# How undo treats a kind of document:
#   outcome  a result of play. Undo restores it, and so does a correction before it judges again.
#   strict   undo restores it, and a later change to it is in the way.
#   loose    undo restores it if it can, and it is never in the way.
#   never    it stays out of history.
UndoPolicy = Literal["outcome", "strict", "loose", "never"]
# For a kind whose policy depends on the change: from the value before and after, each None for no document.
UndoRule = Callable[[Any, Any], UndoPolicy]


@dataclass(frozen=True, eq=False)
class Kind:
    name: str
    type: type
    undo: UndoPolicy | UndoRule
    upgrades: Sequence[Upgrade]

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.type)

    def encode(self, value: object) -> str:
        return self._adapter.dump_json(value).decode()

    def decode(self, body: str, version: int) -> Any:
        if version > self.version:
            raise LookupError(f"{self.name} version {version} was written by a newer release")
        for upgrade in self.upgrades[version - 1 :]:
            body = json.dumps(upgrade(json.loads(body)))
        return self._adapter.validate_json(body)


# Each transaction loads a table's documents anew, and few have changed. Being frozen, they can be shared.
_decode_shared = lru_cache(maxsize=512)(Kind.decode)


class LoadedOnDemand(ABC):
    """A document that some requests can do without, so that an old table loads no more than a new one."""

    @abstractmethod
    def loaded_with(self, owner: int | None) -> int | None:
        """The id of a user or a document: this is loaded only when that one is at the table, is the caller,
        or is named by the pressed button. None is for always, and ARCHIVE for only when asked for."""


ARCHIVE = -1
KINDS: dict[str, Kind] = {}
_BY_TYPE: dict[type, Kind] = {}


def document(
    name: str, undo: UndoPolicy | UndoRule = "strict", upgrades: Sequence[Upgrade] = ()
) -> Callable[[type[T]], type[T]]:
    """Let a frozen dataclass be stored under `name`, which must never change.

    A new field with a default needs nothing more. Any other change appends to `upgrades`
    a function from the last version's JSON to the new one. Kinds that share a base class may
    leave that to its `UPGRADES`.
    """

    def register(cls: type[T]) -> type[T]:
        KINDS[name] = _BY_TYPE[cls] = Kind(name, cls, undo, upgrades or getattr(cls, "UPGRADES", ()))
        return cls

    return register


def kind_of(value: object) -> Kind:
    return _BY_TYPE[type(value)]


_EPOCH_MS = 1_767_225_600_000  # 2026
_last_id = 0


def new_id() -> int:
    """Ids rise with time, so documents list in the order they were made."""
    global _last_id
    milliseconds = time.time_ns() // 1_000_000 - _EPOCH_MS
    _last_id = max(_last_id + 1, milliseconds << 20 | secrets.randbits(20))
    return _last_id


class Record(Generic[T]):
    """One document inside a transaction. Assigning to `value` is what saves it."""

    def __init__(
        self,
        scope: int,
        id: int,
        kind: Kind,
        owner: int | None,
        link: int | None,
        stored: tuple[str, int] | None = None,
        loaded_with: int | None = None,
        *,
        undoable: bool = True,
    ) -> None:
        self.scope, self.id, self.kind, self.owner, self.link = scope, id, kind, owner, link
        self.stored = stored  # The body and version in the database.
        self.loaded_with = loaded_with  # As in the database.
        self._undoable = undoable
        self.exists = stored is not None
        self.steps: list[T | None] = []  # Each value given to it here.
        self.causes: dict[int, str] = {}  # For some of the steps, by index: a word for why it was taken.

    @cached_property
    def original(self) -> T | None:
        return _decode_shared(self.kind, *self.stored) if self.stored else None

    @cached_property
    def latest(self) -> T | None:
        return self.original

    @property
    def body(self) -> str | None:
        """Its JSON as it is now, if it exists."""
        if not self.steps:
            return self.stored[0] if self.stored else None
        return self.kind.encode(self.latest) if self.exists else None

    @property
    def dirty(self) -> bool:
        return bool(self.steps) and self.steps[-1] != self.original

    @property
    def undo(self) -> UndoPolicy:
        policy = self.kind.undo if self._undoable else "never"
        return policy if isinstance(policy, str) else policy(self.original, self.latest)

    @property
    def value(self) -> T:
        value = self.latest
        assert value is not None, "the document was removed"
        return value

    @value.setter
    def value(self, value: T) -> None:
        self.set(value)

    def set(self, value: T | None) -> None:
        """None removes it."""
        self.steps.append(value)
        self.latest, self.exists = value, value is not None

    def remove(self) -> None:
        self.set(None)

    def erase(self) -> None:
        """Remove it for good: history keeps no copy from which undo could bring it back."""
        self._undoable = False
        self.remove()
