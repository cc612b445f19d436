"""One row for each action, with the before and after of every document that it changed."""

from collections.abc import AsyncIterator, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal, Self, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import BigInteger, ColumnElement, Select, Text, bindparam, cast, func, select, type_coerce
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.documents import KINDS, Record, UndoPolicy, document, kind_of
from bot.storage.schema import dice_counts, documents, history, history_documents
from bot.storage.statements import Prepared

E = TypeVar("E")  # What an action leaves in history. Storage does not know its class.

# standing  in effect, and can be undone       undone    reversed
# final     in effect, and cannot be undone    replaced  corrected or rerolled by a later row
# note      only a line in the log, which undo passes over
State = Literal["standing", "final", "note", "undone", "replaced"]


@dataclass(frozen=True)
class Change:
    scope: int
    id: int
    kind: str
    version: int
    owner: int | None
    link: int | None
    undo: UndoPolicy
    before: str | None
    after: str | None

    @classmethod
    def of(cls, record: Record[Any], after: str | None) -> Self:
        kind = record.kind
        before, version = record.stored or (None, kind.version)
        if version != kind.version:
            before = kind.encode(record.original)
        return cls(
            record.scope,
            record.id,
            kind.name,
            kind.version,
            record.owner,
            record.link,
            record.undo,
            before,
            after,
        )

    def values(self) -> tuple[Any, Any]:
        """The document before and after, each None where there was none."""
        bodies = (self.before, self.after)
        before, after = (KINDS[self.kind].decode(body, self.version) if body else None for body in bodies)
        return before, after


CHANGES = TypeAdapter(list[Change])


@dataclass(frozen=True)
class Entry(Generic[E]):
    id: int
    scope: int
    actor_id: int
    event: E
    state: State = "standing"
    secret: bool = False
    card: str = ""  # The key of the card that shows it.
    replaces: int | None = None
    subjects: frozenset[int] = frozenset()
    dice: tuple[int, ...] = ()
    channel_id: int = 0  # The table's channel or the thread where it was taken, if it was taken in one.
    aside: bool = False  # That thread is private, so not all of the table saw it.
    # Known once it is stored.
    number: int = 0
    changed: frozenset[int] = frozenset()
    stored_changes: str = "[]"

    @cached_property
    def changes(self) -> list[Change]:
        return CHANGES.validate_json(self.stored_changes)


@document("erased.requests", undo="never")
@dataclass(frozen=True)
class ErasedRequests:
    """All that stays of some erased actions. Any may be a chat message, which a replay must not quote."""

    ids: tuple[int, ...]


NEVER_LOADED = -2  # As a document's `loaded_with`.


def id_list(ids: Iterable[int]) -> str:
    return f" {' '.join(map(str, ids))} "


def ids_in(*id_lists: str) -> frozenset[int]:
    return frozenset(map(int, " ".join(id_lists).split()))


def row_of(entry: Entry[E], changes: list[Change]) -> dict[str, Any]:
    kind = kind_of(entry.event)
    return {
        "id": entry.id,
        "scope_id": entry.scope,
        "actor_id": entry.actor_id,
        "state": entry.state,
        "secret": entry.secret,
        "card": entry.card,
        "replaces": entry.replaces,
        "subjects": id_list(entry.subjects),
        "changed": id_list(change.id for change in changes),
        "dice": "".join(map(str, entry.dice)),
        "channel_id": entry.channel_id,
        "aside": entry.aside,
        "kind": kind.name,
        "version": kind.version,
        "event": kind.encode(entry.event),
        "changes": CHANGES.dump_json(changes).decode(),
    }


def _entry(row: Mapping[Any, Any], event_type: type[E]) -> Entry[E]:
    event = KINDS[row["kind"]].decode(row["event"], row["version"])
    assert isinstance(event, event_type)
    return Entry(
        id=row["id"],
        scope=row["scope_id"],
        actor_id=row["actor_id"],
        event=event,
        state=row["state"],
        secret=bool(row["secret"]),
        card=row["card"],
        replaces=row["replaces"],
        subjects=ids_in(row["subjects"]),
        dice=tuple(map(int, row["dice"])),
        channel_id=row["channel_id"],
        aside=bool(row["aside"]),
        number=row["number"],
        changed=ids_in(row["changed"]),
        stored_changes=row.get("changes", "[]"),
    )


_IN_EFFECT = history.c.state.in_(["standing", "final", "replaced"])
_INDEXED = history_documents.c
_LATEST = 300  # More actions than a table takes in ten minutes.
_BATCH, _FIRST_FEW = 200, 10
_WITHOUT_CHANGES = [column for column in history.c if column.name != "changes"]
_AT_TABLE = history.c.scope_id == bindparam("scope")
_ON_CARD = Prepared(
    select(history).where(_AT_TABLE, history.c.card == bindparam("card"), history.c.state != "replaced")
)
_LATEST_ACTORS = Prepared(
    select(history.c.actor_id, history.c.id).where(_AT_TABLE).order_by(history.c.number.desc()).limit(_LATEST)
)


def _number_of(entry_id: int) -> ColumnElement[int]:
    entry = history.alias("entry")
    return select(entry.c.number).where(entry.c.id == entry_id).scalar_subquery()


def _is_a(cls: type) -> ColumnElement[bool]:
    return history.c.kind.in_([kind.name for kind in KINDS.values() if issubclass(kind.type, cls)])


def _numbers_with(
    scope: int,
    document_id: int | ColumnElement[int],
    after: int | ColumnElement[int],
    *,
    changed: bool = False,
) -> Select[Any]:
    """Of the later actions that a document took part in or was changed by; or only those that `changed` it.
    Ordered by `_INDEXED.number` and with a limit, this reads no further than it must."""
    numbers = (
        select(_INDEXED.number)
        .join_from(history_documents, history, history.c.number == _INDEXED.number)
        .where(_INDEXED.scope_id == scope, _INDEXED.document_id == document_id, _INDEXED.number > after)
        .correlate_except(history_documents, history)
    )
    listed = "% " + cast(type_coerce(document_id, BigInteger), Text) + " %"
    changed_any = history.c.changed != id_list(())  # Most rolls change nothing, and this is quicker to tell.
    return numbers.where(changed_any, history.c.changed.like(listed)) if changed else numbers


class History(Generic[E]):
    def __init__(self, connection: AsyncConnection, event_type: type[E]) -> None:
        self._connection, self._event_type = connection, event_type

    async def mark(self, entry_id: int, state: State) -> None:
        await self._connection.execute(history.update().where(history.c.id == entry_id).values(state=state))

    async def remove(self, entry_id: int) -> None:
        """Only for an action that changed nothing."""
        await self._connection.execute(history.delete().where(history.c.id == entry_id))

    async def reveal(self, entry: Entry[E]) -> None:
        """With the results that it replaced, which share its card."""
        same_card = (history.c.scope_id == entry.scope, history.c.card == entry.card)
        await self._connection.execute(history.update().where(*same_card).values(secret=False))

    async def get(self, scope: int, entry_id: int) -> Entry[E] | None:
        return await self._newest(history.c.scope_id == scope, history.c.id == entry_id)

    async def latest(
        self,
        scope: int,
        *,
        actor_id: int | None = None,
        channel_ids: Collection[int] | None = None,
        before: int = 0,
    ) -> Entry[E] | None:
        """The last action that has not been undone. It may have been replaced by one that does not match."""
        earlier = (history.c.number < before,) if before else ()
        mine = () if actor_id is None else (history.c.actor_id == actor_id,)
        here = () if channel_ids is None else (history.c.channel_id.in_(channel_ids),)
        return await self._newest(history.c.scope_id == scope, _IN_EFFECT, *mine, *here, *earlier)

    async def shown_on(self, scope: int, card: str) -> Entry[E] | None:
        """The action that a card shows: the newest in effect, or else the newest that was undone."""
        found = await _ON_CARD.rows(self._connection, {"scope": scope, "card": card})
        rows = [dict(zip(history.c.keys(), values, strict=True)) for values in found]
        # Sorted here: given an order, SQLite would walk the table's whole history rather than use the index.
        best = max(rows, key=lambda row: (row["state"] != "undone", row["number"]), default=None)
        return _entry(best, self._event_type) if best else None

    async def last_acted(self, scope: int) -> dict[int, int]:
        """For each user among the table's latest actions, the id of their newest."""
        rows = await _LATEST_ACTORS.rows(self._connection, {"scope": scope})
        return dict(reversed(rows))

    async def _newest(self, *conditions: ColumnElement[bool]) -> Entry[E] | None:
        query = select(history).where(*conditions).order_by(history.c.number.desc()).limit(1)
        row = (await self._connection.execute(query)).first()
        return _entry(row._mapping, self._event_type) if row else None

    async def involving(
        self, scope: int, ids: Collection[int], *, after: int = 0, of_type: type = object
    ) -> list[Entry[E]]:
        """The actions in effect that those documents took part in or were changed by, newest first.
        It reads them all, so it is for documents that last for a few actions, or for a rare type."""
        numbers = select(_INDEXED.number).where(
            _INDEXED.scope_id == scope, _INDEXED.document_id.in_(ids), _INDEXED.number > after
        )
        return await self._list(history.c.number.in_(numbers), _IN_EFFECT, _is_a(of_type))

    async def last_involving(
        self, scope: int, id: int, *, after: int = 0, besides: Collection[int] = (), changed: bool = False
    ) -> Entry[E] | None:
        """The newest of them for one document, `besides` the actions with those ids."""
        numbers = _numbers_with(scope, id, after, changed=changed).where(
            _IN_EFFECT, history.c.id.not_in(besides)
        )
        newest = numbers.order_by(_INDEXED.number.desc()).limit(1)
        return await self._newest(history.c.number == newest.scalar_subquery())

    async def each_involving(
        self, scope: int, id: int, *, after: int = 0, without: Iterable[str] = ()
    ) -> AsyncIterator[Entry[E]]:
        """Oldest first, and read only as far as the caller goes. An event whose JSON holds any of `without`
        is passed over unread."""
        wanted, limit = [_IN_EFFECT, *(~history.c.event.contains(each) for each in without)], _FIRST_FEW
        while True:
            numbers = _numbers_with(scope, id, after).where(*wanted).order_by(_INDEXED.number).limit(limit)
            entries = await self._list(history.c.number.in_(numbers))
            for entry in reversed(entries):
                yield entry
            if len(entries) < limit:
                return
            after, limit = entries[0].number, _BATCH

    async def told_with(self, scope: int, message_key: str, *, after: int) -> list[Entry[E]]:
        """The later actions in effect whose events hold that message. No others are decoded."""
        holds_it = history.c.event.contains(f'"{message_key}"')
        return await self._list(history.c.scope_id == scope, history.c.number > after, _IN_EFFECT, holds_it)

    async def recent(self, scope: int, limit: int, *, before: int = 0, subject: int = 0) -> list[Entry[E]]:
        if subject:
            number = _INDEXED.number
            numbers = select(number).where(
                _INDEXED.scope_id == scope, _INDEXED.document_id == subject, _INDEXED.is_subject
            )
        else:
            number, numbers = history.c.number, select(history.c.number).where(history.c.scope_id == scope)
        if before:
            numbers = numbers.where(number < before)
        newest = numbers.order_by(number.desc()).limit(limit).correlate(None)
        return await self._list(history.c.number.in_(newest))

    async def first_by_each_owner(self, scope: int, since_id: int) -> list[Entry[E]]:
        """The first action after that one of each user who owns a document there."""
        owners = select(documents.c.owner_id).where(documents.c.scope_id == scope).distinct().subquery()
        own = history.alias("own")
        first = select(func.min(own.c.number)).where(
            own.c.actor_id == owners.c.owner_id, own.c.scope_id == scope, own.c.number > _number_of(since_id)
        )
        return await self._list(history.c.number.in_(select(first.scalar_subquery()).select_from(owners)))

    async def took_part(self, scope: int, since_id: int, open_type: type) -> set[int]:
        """The owned documents that have since been a subject of their owner's action, or of anyone's that is
        of `open_type`, and neither secret nor undone."""
        is_open = _is_a(open_type) & ~history.c.secret & (history.c.state != "undone")
        actions = _numbers_with(scope, documents.c.id, _number_of(since_id)).where(
            _INDEXED.is_subject, (history.c.actor_id == documents.c.owner_id) | is_open
        )
        owned = select(documents.c.id).where(documents.c.scope_id == scope, documents.c.owner_id.is_not(None))
        return set(await self._connection.scalars(owned.where(actions.exists())))

    async def first_and_last_changes(
        self, scope: int, since_id: int, ids: Collection[int], *, ids_below: int
    ) -> list[tuple[Change, Change]]:
        """For each of those documents, and each with a lower id, that has changed after that action.
        Changes made by undo count too."""
        since, indexed = _number_of(since_id), history_documents.alias("indexed").c
        is_wanted = (indexed.document_id < ids_below) | indexed.document_id.in_(ids)
        involved = select(indexed.document_id).where(
            indexed.scope_id == scope, indexed.number > since, is_wanted
        )
        document_id = involved.distinct().subquery().c.document_id
        changing = _numbers_with(scope, document_id, since, changed=True).limit(1)
        first = select(document_id, changing.order_by(_INDEXED.number).scalar_subquery())
        firsts = {id: number for id, number in await self._connection.execute(first) if number}
        # Only for those that have a first, or all the actions of the others would be searched again.
        last = select(document_id, changing.order_by(_INDEXED.number.desc()).scalar_subquery())
        lasts = dict((await self._connection.execute(last.where(document_id.in_(firsts)))).all())

        numbers = {*firsts.values(), *lasts.values()}
        query = select(history.c.number, history.c.changes).where(history.c.number.in_(numbers))
        changes = {
            (number, change.id): change
            for number, stored in await self._connection.execute(query)
            for change in CHANGES.validate_json(stored)
        }
        in_order = sorted(firsts, key=lambda id: (firsts[id], id))
        return [(changes[firsts[id], id], changes[lasts[id], id]) for id in in_order]

    async def batch(
        self, scopes: Collection[int], after: int, first_id: int, last_id: int, changes: bool
    ) -> Iterator[Entry[E]]:
        """The next actions after that number. Each is decoded when reached, which needs no connection."""
        columns = history.c if changes else _WITHOUT_CHANGES
        query = select(*columns).where(history.c.scope_id.in_(scopes), history.c.number > after)
        if first_id:
            query = query.where(history.c.id >= first_id)
        if last_id:
            query = query.where(history.c.id <= last_id)
        rows = (await self._connection.execute(query.order_by(history.c.number).limit(_BATCH))).all()
        return (_entry(row._mapping, self._event_type) for row in rows)

    async def erased_requests(self, scope: int) -> set[int]:
        """The ids of the requests whose actions have been erased."""
        query = select(documents).where(
            documents.c.scope_id == scope, documents.c.loaded_with == NEVER_LOADED
        )
        rows = await self._connection.execute(query)
        return {id for row in rows for id in KINDS[row.kind].decode(row.body, row.version).ids}

    async def scopes_acted_in(self, actor_id: int) -> set[int]:
        query = select(history.c.scope_id).where(history.c.actor_id == actor_id).distinct()
        return set(await self._connection.scalars(query))

    async def _list(self, *conditions: ColumnElement[bool]) -> list[Entry[E]]:
        query = select(*_WITHOUT_CHANGES).where(*conditions).order_by(history.c.number.desc())
        return [_entry(row._mapping, self._event_type) for row in await self._connection.execute(query)]

    async def face_counts(self, scope: int, faces: Iterable[int]) -> Sequence[int]:
        """How often each face came up in the open, undone rolls included: they were thrown all the same."""
        columns = [dice_counts.c[f"face_{face}"] for face in faces]
        counts = await self._connection.execute(select(*columns).where(dice_counts.c.scope_id == scope))
        return list(counts.first() or [0] * len(columns))
