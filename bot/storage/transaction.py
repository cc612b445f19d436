"""One action's view of the database: a table's documents are loaded at once, changed in memory, and saved."""

from bisect import insort
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import pictures, statements
from bot.storage.documents import KINDS, LoadedOnDemand, Record, kind_of, new_id
from bot.storage.errors import Conflict
from bot.storage.history import Change, Entry, row_of
from bot.storage.schema import documents

T = TypeVar("T")

PREFERENCES_ID = 1  # The one document of the caller's own that every action loads.
_BY_AGE = attrgetter("id")


@dataclass(frozen=True)
class Origin:
    """Who asks, and at which table: the one named, else the channel's, else the parent channel's."""

    user_id: int = 0
    request_id: int = 0
    channel_id: int = 0
    parent_id: int = 0
    campaign_id: int = 0
    record_id: int = 0  # What the pressed button names.


@dataclass(frozen=True)
class Campaign:
    id: int
    guild_id: int
    channel_id: int
    game: str
    ended: bool = False


class Transaction:
    def __init__(
        self, connection: AsyncConnection, origin: Origin, application_id: int | None = None
    ) -> None:
        self.connection = connection
        self.origin = origin
        self.application_id = application_id
        self.campaign: Campaign | None = None
        self.repeated = False  # This request is already in history.
        self.erased = False  # Something was deleted that must not linger in the write-ahead log.
        self.scopes_rewritten: set[int] = set()  # Those changed by a statement, and not through records.
        self._records: dict[tuple[int, int], Record[Any]] = {}
        # Each record is under its class and every base of that, oldest first.
        self._by_class: dict[type, list[Record[Any]]] = defaultdict(list)

    @property
    def scope(self) -> int:
        """The campaign, or with none, the caller."""
        return self.campaign.id if self.campaign else self.origin.user_id

    async def load(self, *, lock: bool = False) -> None:
        origin, by_id = vars(self.origin), bool(self.origin.campaign_id)
        if lock:
            locking = statements.LOCK_BY_ID if by_id else statements.LOCK_BY_CHANNEL
            await self.connection.execute(locking, origin)
        finding = statements.FIND_BY_ID if by_id else statements.FIND_BY_CHANNEL
        [found] = await finding.rows(self.connection, origin)
        repeated, id, guild_id, channel_id, game, open_channel_id = found
        self.repeated = bool(repeated)
        if id is not None:
            self.campaign = Campaign(id, guild_id, channel_id, game, ended=open_channel_id is None)
        keys = origin | {"scope": id, "preferences_id": PREFERENCES_ID}
        self._take(await statements.LOAD_PRESENT.rows(self.connection, keys))

    async def load_scope(self, scope: int) -> None:
        await self._load_where(documents.c.scope_id == scope)

    async def load_with(self, key: int) -> None:
        """The table's documents that are `loaded_with` that key."""
        await self._load_where((documents.c.scope_id == self.scope) & (documents.c.loaded_with == key))

    async def load_ids(self, ids: Collection[int]) -> None:
        """Those of the table's documents, with all that would be loaded if they were at it now."""
        if ids:
            wanted = {"scope": self.scope, "ids": list(ids)}
            self._take(await self.connection.execute(statements.LOAD_SOME, wanted))

    async def load_whole_table(self) -> None:
        """With everyone who has ever left it."""
        self._take(await self.connection.execute(statements.LOAD_ALL, {"scope": self.scope}))

    async def load_linked(self, link: int) -> None:
        await self._load_where(documents.c.link_id == link)

    async def load_owned(self, owner: int) -> None:
        await self._load_where(documents.c.owner_id == owner)

    async def _load_where(self, condition: ColumnElement[bool]) -> None:
        self._take(await self.connection.execute(select(documents).where(condition)))

    def _take(self, rows: Iterable[Sequence[Any]]) -> None:
        for scope, id, kind, version, owner, link, body, loaded_with in rows:
            if (scope, id) not in self._records:
                self._keep(Record(scope, id, KINDS[kind], owner, link, (body, version), loaded_with))

    def _keep(self, record: Record[T]) -> Record[T]:
        key = record.scope, record.id
        if replaced := self._records.get(key):
            for cls in replaced.kind.type.__mro__:
                self._by_class[cls].remove(replaced)
        self._records[key] = record
        for cls in record.kind.type.__mro__:
            insort(self._by_class[cls], record, key=_BY_AGE)
        return record

    def loaded(self, cls: type[T]) -> list[Record[T]]:
        """Every loaded document of that class, in any scope, oldest first."""
        return [record for record in self._by_class[cls] if record.exists]

    def linked(self, cls: type[T], link: int | None) -> list[Record[T]]:
        """Those that belong to one character, oldest first."""
        return [record for record in self._by_class[cls] if record.link == link and record.exists]

    def all(self, cls: type[T], scope: int | None = None) -> list[Record[T]]:
        scope = scope or self.scope
        return [record for record in self._by_class[cls] if record.scope == scope and record.exists]

    def owned(self, cls: type[T], owner: int | None) -> list[Record[T]]:
        return [record for record in self.all(cls) if record.owner == owner]

    def one(self, cls: type[T], scope: int | None = None) -> Record[T] | None:
        return next(iter(self.all(cls, scope)), None)

    def get(self, cls: type[T], id: int, scope: int | None = None) -> Record[T] | None:
        record = self._records.get((scope or self.scope, id))
        return record if record and record.exists and cls in record.kind.type.__mro__ else None

    def add(
        self,
        value: T,
        *,
        scope: int | None = None,
        owner: int | None = None,
        link: int | None = None,
        id: int | None = None,
        undoable: bool = True,
    ) -> Record[T]:
        kind = kind_of(value)
        record: Record[T] = Record(scope or self.scope, id or new_id(), kind, owner, link, undoable=undoable)
        record.value = value
        return self._keep(record)

    def put(self, value: T, *, owner: int | None = None) -> None:
        """Set the table's only document of this class, or that owner's."""
        if records := self.owned(type(value), owner):
            records[0].value = value
        else:
            self.add(value, owner=owner)

    def record_of(self, change: Change) -> Record[Any]:
        """The document that a past action changed, whether or not it exists now."""
        return self._records.get((change.scope, change.id)) or self._keep(
            Record(change.scope, change.id, KINDS[change.kind], change.owner, change.link)
        )

    def touched(self) -> list[Record[Any]]:
        return sorted((record for record in self._records.values() if record.steps), key=_BY_AGE)

    async def other_tables_changed(self) -> set[int]:
        """The campaigns besides this one that show something that has changed here."""
        changed = [record for record in self.touched() if record.dirty]
        scopes = self.scopes_rewritten | {record.scope for record in changed if record.scope != record.owner}
        # What a player keeps in their own scope shows at every table where its character sits.
        if links := {record.link for record in changed if record.link and record.scope == record.owner}:
            seats = select(documents.c.scope_id).where(
                documents.c.link_id.in_(links), documents.c.scope_id != documents.c.owner_id
            )
            scopes.update(await self.connection.scalars(seats))
        return scopes - {self.scope, self.origin.user_id}

    async def save(self, entry: Entry[T] | None) -> None:
        changes = []
        for record in self.touched():
            if record.dirty:
                body = record.body
                await self._write(record, body)
                used = pictures.IN_DOCUMENT.findall(body or "")
                await pictures.note_uses(self.connection, record.scope, record.id, used)
                if record.undo != "never":
                    changes.append(Change.of(record, body))
        if entry is not None:
            row = row_of(entry, changes)
            await statements.APPEND_HISTORY.run(self.connection, row)
            used = pictures.IN_EVENT.findall(row["event"])
            await pictures.note_uses(self.connection, entry.scope, entry.id, used)

    async def _write(self, record: Record[Any], body: str | None) -> None:
        value = record.latest
        loaded_with = value.loaded_with(record.owner) if isinstance(value, LoadedOnDemand) else None
        new = {"body": body, "version": record.kind.version, "loaded_with": loaded_with}
        if record.stored is None:
            key = {"scope_id": record.scope, "id": record.id, "kind": record.kind.name}
            belongs = {"owner_id": record.owner, "link_id": record.link}
            await statements.INSERT_DOCUMENT.run(self.connection, key | belongs | new)
            return
        old = {"old_scope": record.scope, "old_id": record.id, "old_body": record.stored[0]}
        if body is None:
            changed = await statements.DELETE_DOCUMENT.run(self.connection, old)
        else:
            changed = await statements.UPDATE_DOCUMENT.run(self.connection, old | new)
        if changed != 1:
            raise Conflict
