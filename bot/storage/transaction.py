"""One action's view of the database: a table's documents are loaded at once, changed in memory, and saved."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Any, TypeVar

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Select,
    bindparam,
    exists,
    func,
    select,
    true,
    union_all,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.documents import KINDS, LoadedOnDemand, Record, kind_of, new_id
from bot.storage.driver import Prepared
from bot.storage.history import Change, Entry, row_of
from bot.storage.schema import campaigns, documents, history

T = TypeVar("T")

PREFERENCES_ID = 1  # The one document of the caller's own that every action loads.


class Conflict(Exception):
    """Another process changed a document first. The action is run again."""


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


def _id(name: str) -> ColumnElement[int]:
    return bindparam(name, type_=BigInteger)


def _at_table(condition: ColumnElement[bool], *keys: ColumnElement[int]) -> list[Select[Any]]:
    """Some of a table's documents; those that are loaded with them, with their owners or with `keys`;
    and what their owners keep of the same characters."""
    at_table = documents.c.scope_id == _id("scope")
    chosen = select(documents).where(at_table, condition).cte("chosen")
    present = union_all(select(chosen.c.id), select(chosen.c.owner_id), *map(select, keys))
    same_character = (chosen.c.link_id == documents.c.link_id) & (chosen.c.owner_id == documents.c.scope_id)
    return [
        select(chosen),
        select(documents).where(at_table, documents.c.loaded_with.in_(present)),
        select(documents).join(chosen, same_character),
    ]


def _finding(campaign: Select[Any]) -> Prepared:
    """One row: whether the request is already in history, and the campaign's columns, which may be null."""
    request = select(exists().where(history.c.id == _id("request_id")).label("repeated")).subquery()
    found = campaign.subquery()
    columns = found.c["id", "guild_id", "channel_id", "game", "open_channel_id"]
    return Prepared(select(request.c.repeated, *columns).outerjoin_from(request, found, true()))


# Statements are built once: building one costs more than running it.
_BY_ID = select(campaigns).where(campaigns.c.id == _id("campaign_id"))
_BY_CHANNEL = (
    select(campaigns)
    .where(
        (campaigns.c.open_channel_id == _id("channel_id")) | (campaigns.c.open_channel_id == _id("parent_id"))
    )
    .order_by(campaigns.c.open_channel_id != _id("channel_id"))
    .limit(1)
)
_FIND_BY_ID, _FIND_BY_CHANNEL = _finding(_BY_ID), _finding(_BY_CHANNEL)
_LOAD_PRESENT = Prepared(
    union_all(
        *_at_table(documents.c.loaded_with.is_(None), _id("user_id"), _id("record_id")),
        select(documents).where(documents.c.scope_id == _id("user_id"), documents.c.id == PREFERENCES_ID),
    )
)
_LOAD_SOME = union_all(*_at_table(documents.c.id.in_(bindparam("ids", expanding=True))))
_LOAD_ALL = union_all(*_at_table(true()))
# If this machine drops off the network, PostgreSQL would keep the table locked for hours.
_LEASE = func.set_config("idle_in_transaction_session_timeout", "1min", True)
# Waiting here would take up one of the few writers, so `Database.write` waits without one.
_LOCK_BY_ID = _BY_ID.add_columns(_LEASE).with_for_update(nowait=True)
_LOCK_BY_CHANNEL = _BY_CHANNEL.add_columns(_LEASE).with_for_update(nowait=True)
# Comparing the body guards what several tables share, and so no campaign's lock covers.
_UNCHANGED = (
    documents.c.scope_id == _id("old_scope"),
    documents.c.id == _id("old_id"),
    documents.c.body == bindparam("old_body"),
)
_UPDATE = Prepared(documents.update().where(*_UNCHANGED), ["body", "version", "loaded_with"])
_DELETE = Prepared(documents.delete().where(*_UNCHANGED))
_INSERT = Prepared(documents.insert())
_APPEND = Prepared(history.insert(), [column.name for column in history.c if not column.primary_key])


def _find_subclasses(cls: type, types: tuple[type, ...]) -> list[type]:
    return [type_ for type_ in types if issubclass(type_, cls)]


# `issubclass` is slow for abstract classes, and every action asks some forty times.
_subclasses_among: Callable[[type, tuple[type, ...]], list[type]] = lru_cache(4096)(_find_subclasses)


class Transaction:
    def __init__(self, connection: AsyncConnection, origin: Origin) -> None:
        self.connection = connection
        self.origin = origin
        self.campaign: Campaign | None = None
        self.repeated = False  # This request is already in history.
        self.erased = False  # Something was deleted that must not linger in the write-ahead log.
        self.scopes_rewritten: set[int] = set()  # Those changed by a statement, and not through records.
        self._records: dict[tuple[int, int], Record[Any]] = {}
        self._by_type: dict[type, dict[tuple[int, int], Record[Any]]] = defaultdict(dict)

    @property
    def scope(self) -> int:
        """The campaign, or with none, the caller."""
        return self.campaign.id if self.campaign else self.origin.user_id

    async def load(self, *, lock: bool = False) -> None:
        origin, by_id = vars(self.origin), bool(self.origin.campaign_id)
        if lock:
            await self.connection.execute(_LOCK_BY_ID if by_id else _LOCK_BY_CHANNEL, origin)
        [found] = await (_FIND_BY_ID if by_id else _FIND_BY_CHANNEL).rows(self.connection, origin)
        repeated, id, guild_id, channel_id, game, open_channel_id = found
        self.repeated = bool(repeated)
        if id is not None:
            self.campaign = Campaign(id, guild_id, channel_id, game, ended=open_channel_id is None)
        self._take(await _LOAD_PRESENT.rows(self.connection, origin | {"scope": id}))

    async def load_scope(self, scope: int) -> None:
        await self._load_where(documents.c.scope_id == scope)

    async def load_with(self, key: int) -> None:
        """The table's documents that are `loaded_with` that key."""
        await self._load_where((documents.c.scope_id == self.scope) & (documents.c.loaded_with == key))

    async def load_ids(self, ids: Collection[int]) -> None:
        """Those of the table's documents, with all that would be loaded if they were at it now."""
        if ids:
            self._take(await self.connection.execute(_LOAD_SOME, {"scope": self.scope, "ids": list(ids)}))

    async def load_whole_table(self) -> None:
        """With everyone who has ever left it."""
        self._take(await self.connection.execute(_LOAD_ALL, {"scope": self.scope}))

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
        self._records[key] = self._by_type[record.kind.type][key] = record
        return record

    def loaded(self, cls: type[T]) -> list[Record[T]]:
        """Every loaded document of that class, in any scope, oldest first."""
        found: list[Record[T]] = []
        for type_ in _subclasses_among(cls, tuple(self._by_type)):
            found += [record for record in self._by_type[type_].values() if record.exists]
        return sorted(found, key=attrgetter("id")) if len(found) > 1 else found

    def all(self, cls: type[T], scope: int | None = None) -> list[Record[T]]:
        scope = scope or self.scope
        return [record for record in self.loaded(cls) if record.scope == scope]

    def one(self, cls: type[T], scope: int | None = None) -> Record[T] | None:
        return next(iter(self.all(cls, scope)), None)

    def get(self, cls: type[T], id: int, scope: int | None = None) -> Record[T] | None:
        record = self._records.get((scope or self.scope, id))
        return record if record and record.exists and issubclass(record.kind.type, cls) else None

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

    def put(self, value: T) -> None:
        """Set the table's only document of this class."""
        if record := self.one(type(value)):
            record.value = value
        else:
            self.add(value)

    def record_of(self, change: Change) -> Record[Any]:
        """The document that a past action changed, whether or not it exists now."""
        return self._records.get((change.scope, change.id)) or self._keep(
            Record(change.scope, change.id, KINDS[change.kind], change.owner, change.link)
        )

    async def set_loaded_with(self, records: Iterable[Record[Any]], key: int | None) -> None:
        """For the table's documents whose own values cannot tell. It lasts until they are next changed."""
        if moved := [record for record in records if record.stored and record.loaded_with != key]:
            those = documents.c.scope_id == self.scope, documents.c.id.in_([record.id for record in moved])
            await self.connection.execute(documents.update().where(*those).values(loaded_with=key))
            for record in moved:
                record.loaded_with = key

    def touched(self) -> list[Record[Any]]:
        return sorted((record for record in self._records.values() if record.steps), key=lambda r: r.id)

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
                body = record.kind.encode(record.latest) if record.exists else None
                await self._write(record, body)
                if record.undo != "never":
                    changes.append(Change.of(record, body))
        if entry is not None:
            await _APPEND.run(self.connection, row_of(entry, changes))

    async def _write(self, record: Record[Any], body: str | None) -> None:
        value = record.latest
        loaded_with = value.loaded_with(record.owner) if isinstance(value, LoadedOnDemand) else None
        new = {"body": body, "version": record.kind.version, "loaded_with": loaded_with}
        if record.stored is None:
            key = {"scope_id": record.scope, "id": record.id, "kind": record.kind.name}
            await _INSERT.run(self.connection, key | new | {"owner_id": record.owner, "link_id": record.link})
            return
        old = {"old_scope": record.scope, "old_id": record.id, "old_body": record.stored[0]}
        changed = await (
            _UPDATE.run(self.connection, old | new) if body else _DELETE.run(self.connection, old)
        )
        if changed != 1:
            raise Conflict
