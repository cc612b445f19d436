"""Erasing a person, leaving everyone else's games playable.

Their documents go at once. History can be long, so it is rewritten in short transactions, each of which
saves how far it got. Whoever finds an erasure unfinished may carry it on.
"""

import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from sqlalchemy import BigInteger, Insert, Row, Select, Table, bindparam, func, literal, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import card_changes, forgotten_chat, pictures
from bot.storage.documents import KINDS, kind_of, new_id
from bot.storage.history import CHANGES, NEVER_LOADED, ErasedRequests, History, ids_in
from bot.storage.redaction import (
    Parties,
    Redact,
    action_without,
    anonymized,
    ids_mentioned,
    is_held_by,
    kinds_held_in_common,
    sides_of,
)
from bot.storage.schema import (
    ballots,
    campaigns,
    cards,
    dice_counts,
    documents,
    erased_documents,
    erasures,
    history,
    history_documents,
)
from bot.storage.statements import upsert_into
from bot.storage.transaction import PREFERENCES_ID, Transaction

# To a step. Steps cannot be cut short, so they are small, and one action may hold a whole table's sheets.
_ROWS, _CHARACTERS = 50, 100_000
_BATCH_SECONDS = 0.01  # After this long, a transaction takes no further step.
_REWRITTEN = ("actor_id", "subjects", "changed", "kind", "version", "event", "changes")


async def begin(tx: Transaction, user_id: int) -> None:
    """Remove their documents, ballots and pictures, and note the scopes that `carry_on` must go through."""
    connection, execute, own = tx.connection, tx.connection.execute, documents.c.owner_id == user_id
    scopes = {user_id, *await connection.scalars(select(documents.c.scope_id).where(own).distinct())}
    scopes |= await History(connection, object).scopes_acted_in(user_id)
    await _lock_campaigns(connection, scopes)
    # An earlier erasure of theirs starts over, so as to cover what they have done since.
    await execute(erasures.update().where(erasures.c.user_id == user_id).values(_start(tx.origin.request_id)))
    await _add_scopes(connection, user_id, tx.origin.request_id, scopes)

    await _pass_to_the_table(connection, user_id)
    owned = select(literal(user_id, BigInteger), documents.c.id).where(own, documents.c.id != PREFERENCES_ID)
    await execute(_insert_new(connection, erased_documents).from_select(["user_id", "id"], owned))
    await execute(documents.delete().where(own))
    await execute(cards.delete().where(cards.c.scope_id == user_id))
    about_them = ballots.c.subject_id.in_(_erased_ids(user_id))
    await execute(ballots.delete().where((ballots.c.voter_id == user_id) | about_them))
    await card_changes.forget(connection, user_id)
    await forgotten_chat.note(connection, user_id, tx.origin.request_id)
    await pictures.erase_owned_by(connection, user_id)

    tx.scopes_rewritten |= scopes
    tx.erased = True
    for record in tx.loaded(object):  # So that the rest of this action does not see them either.
        if record.owner == user_id:
            record.stored, record.exists = None, False


async def unfinished(connection: AsyncConnection) -> list[int]:
    """The users whose erasure has begun and not ended."""
    return list(await connection.scalars(select(erasures.c.user_id).distinct()))


@dataclass(frozen=True)
class Batch:
    finished: bool
    tables_behind: Collection[int]  # Whose cards may show what it erased.


async def carry_on(tx: Transaction, user_id: int, redact: Redact) -> Batch:
    """One short transaction's worth. The actions that their documents took part in go, but for others' part
    in them. What they did for others stays without their name: a GM's rulings, and the items granted."""
    connection, behind = tx.connection, set()
    theirs = select(erasures).where(erasures.c.user_id == user_id)
    # Every scope passes one stage before any starts the next.
    next_scope = theirs.order_by(erasures.c.stage, erasures.c.scope_id).limit(1).with_for_update()
    deadline = time.perf_counter() + _BATCH_SECONDS
    while row := (await connection.execute(next_scope)).first():
        is_table = await _lock_campaigns(connection, [row.scope_id])
        erasing = _ScopeErasure(connection, user_id, row.scope_id, row.request_id, redact)
        if await erasing.step(row.stage, row.position) and is_table:
            await card_changes.add(connection, [card_changes.CardChange(row.scope_id, row.request_id)])
            behind.add(row.scope_id)
        if time.perf_counter() > deadline:
            break
    if (await connection.execute(theirs.limit(1))).first():
        return Batch(False, behind)
    await _finish(connection, user_id)
    tx.erased = True
    return Batch(True, behind)


async def _finish(connection: AsyncConnection, user_id: int) -> None:
    erased = _erased_ids(user_id)
    # Meanwhile, an undo may have brought back something of theirs.
    await _pass_to_the_table(connection, user_id)
    await connection.execute(
        documents.delete().where(documents.c.owner_id == user_id, documents.c.id.in_(erased))
    )
    await connection.execute(ballots.delete().where(ballots.c.subject_id.in_(erased)))
    await connection.execute(dice_counts.delete().where(dice_counts.c.scope_id == user_id))
    await connection.execute(erased_documents.delete().where(erased_documents.c.user_id == user_id))


@dataclass(frozen=True)
class _ScopeErasure:
    """Each stage takes the rows after a position, and returns the next position, or None at the end."""

    connection: AsyncConnection
    user_id: int
    scope: int
    request_id: int  # What they do after this request is a fresh start, and stays.
    redact: Redact

    async def step(self, stage: int, position: int) -> bool:
        """Returns whether the scope is done. A stage is stored as its place in this list."""
        stages: list[Callable[[int], Awaitable[int | None]]] = [
            self._find_past_documents,
            self._rewrite_history,
            self._anonymize_documents,
        ]
        reached = await stages[stage](position)
        here = erasures.c.user_id == self.user_id, erasures.c.scope_id == self.scope
        if reached is None and stage + 1 == len(stages):
            await self.connection.execute(erasures.delete().where(*here))
            return True
        progress = {"stage": stage + 1, "position": 0} if reached is None else {"position": reached}
        await self.connection.execute(erasures.update().where(*here).values(progress))
        return False

    async def _actions_after(self, number: int) -> tuple[Sequence[Row[Any]], int | None]:
        """A step's worth, and the position that it reaches."""
        later = history.c.scope_id == self.scope, history.c.number > number
        size = func.length(history.c.event) + func.length(history.c.changes)
        measuring = select(size).where(*later).order_by(history.c.number).limit(_ROWS)
        sizes = list(await self.connection.scalars(measuring))
        count = max(1, sum(total <= _CHARACTERS for total in accumulate(sizes)))
        query = select(history).where(*later).order_by(history.c.number).limit(count)
        rows = (await self.connection.execute(query)).all()
        is_last = len(rows) == len(sizes) < _ROWS
        return rows, None if is_last or not rows else rows[-1].number

    async def _find_past_documents(self, after: int) -> int | None:
        """Only history knows of the documents that they no longer have, and of what they gave to others."""
        rows, reached = await self._actions_after(after)
        owned, granted = set(), set()
        for row in (row for row in rows if row.id <= self.request_id):
            for change in CHANGES.validate_json(row.changes):
                if is_held_by(self.user_id, change):
                    continue
                if change.owner == self.user_id:
                    owned.add(change.id)
                elif row.actor_id == self.user_id and change.link and change.scope != self.scope:
                    granted.add(change.link)
        if ids := [{"user_id": self.user_id, "id": id} for id in owned - {PREFERENCES_ID}]:
            await self.connection.execute(_insert_new(self.connection, erased_documents), ids)
        if granted:  # An item carries its giver's name to every table where its character has sat.
            sat_at = select(documents.c.scope_id).where(documents.c.link_id.in_(granted)).distinct()
            scopes = list(await self.connection.scalars(sat_at))
            await _add_scopes(self.connection, self.user_id, self.request_id, scopes)
        return reached

    async def _rewrite_history(self, after: int) -> int | None:
        rows, reached = await self._actions_after(after)
        if not rows:
            return reached
        mentioned = {row.number: _mentioned_in(row) for row in rows}
        erased = await self._erased_among(set().union(*mentioned.values()))
        gone = [row for row in rows if self._is_theirs_alone(row, erased)]
        kept = [row for row in rows if not self._is_theirs_alone(row, erased)]
        shared = {
            row.number: row
            for row in kept
            if mentioned[row.number] & self._theirs_in(row, erased) or self._changes_one_of_theirs(row)
        }
        others = {id for row in shared.values() for id in ids_in(row.subjects)} - erased
        versions = await self._versions(others, rows)
        rewritten = []
        for row in kept:
            left = row._asdict()
            if row.number in shared:
                left = action_without(left, self.user_id, self._theirs_in(row, erased), versions, self.redact)
            if row.number in shared or row.id <= self.request_id:
                left = self._unsigned(left)
            if left != row._asdict():
                rewritten.append({name: left[name] for name in _REWRITTEN} | {"at": row.number})
        if gone:
            await self._delete_actions(gone)
        if rewritten:
            await self.connection.execute(
                history.update().where(history.c.number == bindparam("at")), rewritten
            )
        return reached

    async def _erased_among(self, ids: Collection[int]) -> set[int]:
        query = _erased_ids(self.user_id).where(erased_documents.c.id.in_(ids))
        return set(await self.connection.scalars(query))

    def _theirs_in(self, row: Row[Any], erased: set[int]) -> set[int]:
        """A roll with no sheet has its roller as its subject."""
        is_subject = row.id <= self.request_id and self.user_id in ids_in(row.subjects)
        return erased | {self.user_id} if is_subject else erased

    def _is_theirs_alone(self, row: Row[Any], erased: set[int]) -> bool:
        if row.id <= self.request_id and self.scope == self.user_id:
            return True
        theirs = self._theirs_in(row, erased)
        if ids_in(row.subjects) - theirs or theirs.isdisjoint(ids_in(row.subjects, row.changed)):
            return False
        # A GM may have moved the table on, as by ending a fight, and changed no other sheet than theirs.
        by_another = row.actor_id != self.user_id and row.replaces is None
        return not (by_another and ids_in(row.changed) - theirs)

    def _changes_one_of_theirs(self, row: Row[Any]) -> bool:
        """One that is held in common, and so is not among the erased."""
        if str(self.user_id) not in row.changes:
            return False
        return any(is_held_by(self.user_id, change) for change in CHANGES.validate_json(row.changes))

    def _unsigned(self, action: dict[str, Any]) -> dict[str, Any]:
        actor_id = 0 if action["actor_id"] == self.user_id else action["actor_id"]
        bodies = {name: anonymized(action[name], self.user_id) for name in ("event", "changes")}
        return action | bodies | {"actor_id": actor_id}

    async def _delete_actions(self, rows: Sequence[Row[Any]]) -> None:
        await self.connection.execute(history.delete().where(history.c.number.in_([r.number for r in rows])))
        if self.scope != self.user_id:
            requests = ErasedRequests(tuple(row.id for row in rows))
            key = {"scope_id": self.scope, "id": new_id(), "loaded_with": NEVER_LOADED}
            await self.connection.execute(documents.insert(), key | _columns_of(requests))

    async def _versions(self, ids: set[int], rows: Sequence[Row[Any]]) -> dict[int, list[Any]]:
        """What those documents were during those actions. They may since have been renamed or removed."""
        versions: dict[int, list[Any]] = defaultdict(list)
        bodies = [await self._last_change_to(id, before=rows[0].number) for id in ids]
        bodies += [row.changes for row in rows if ids & ids_in(row.changed)]
        for change in (change for body in bodies for change in CHANGES.validate_json(body)):
            if change.id in ids:
                versions[change.id] += sides_of(change)
        query = select(documents).where(documents.c.scope_id == self.scope, documents.c.id.in_(ids))
        for row in await self.connection.execute(query):
            versions[row.id].append(_value_of(row))
        return versions

    async def _last_change_to(self, id: int, *, before: int) -> str:
        """All the changes of the action that made it."""
        named = history_documents.c
        query = (
            select(history.c.changes)
            .join_from(history_documents, history, history.c.number == named.number)
            .where(named.scope_id == self.scope, named.document_id == id, named.number < before)
            .where(history.c.changed.contains(f" {id} "))
        )
        return await self.connection.scalar(query.order_by(named.number.desc()).limit(1)) or "[]"

    async def _anonymize_documents(self, after: int) -> int | None:
        here, owner = documents.c.scope_id == self.scope, documents.c.owner_id
        of_others = select(documents).where(
            here, documents.c.id > after, or_(owner.is_(None), owner != self.user_id)
        )
        query = of_others.order_by(documents.c.id).limit(_ROWS).with_for_update()
        rows = (await self.connection.execute(query)).all()
        erased = await self._erased_among(ids_mentioned(*(row.body for row in rows)))
        for row in rows:
            left, this = row._asdict(), (here, documents.c.id == row.id)
            if erased & ids_mentioned(row.body):
                if (value := self.redact(_value_of(row), Parties(erased))) is None:
                    await self.connection.execute(documents.delete().where(*this))
                    continue
                left |= _columns_of(value)
            if (body := anonymized(left["body"], self.user_id)) != row.body:
                update = documents.update().where(*this).values(body=body, version=left["version"])
                await self.connection.execute(update)
        return rows[-1].id if len(rows) == _ROWS else None


async def _pass_to_the_table(connection: AsyncConnection, user_id: int) -> None:
    """What they opened, and others may have joined."""
    held = documents.c.owner_id == user_id, documents.c.kind.in_(kinds_held_in_common())
    for row in (await connection.execute(select(documents).where(*held))).all():
        this = documents.c.scope_id == row.scope_id, documents.c.id == row.id
        columns = _columns_of(_value_of(row).without_owners_note())
        await connection.execute(documents.update().where(*this).values(owner_id=None, **columns))


def _mentioned_in(action: Row[Any]) -> set[int]:
    return ids_mentioned(action.event, action.changes) | ids_in(action.subjects, action.changed)


def _value_of(row: Row[Any]) -> Any:
    return KINDS[row.kind].decode(row.body, row.version)


def _columns_of(value: object) -> dict[str, Any]:
    kind = kind_of(value)
    return {"kind": kind.name, "version": kind.version, "body": kind.encode(value)}


def _start(request_id: int) -> dict[str, int]:
    return {"request_id": request_id, "stage": 0, "position": 0}


async def _add_scopes(
    connection: AsyncConnection, user_id: int, request_id: int, scopes: Collection[int]
) -> None:
    if rows := [{"user_id": user_id, "scope_id": scope} | _start(request_id) for scope in scopes]:
        await connection.execute(_insert_new(connection, erasures), rows)


def _erased_ids(user_id: int) -> Select[Any]:
    return select(erased_documents.c.id).where(erased_documents.c.user_id == user_id)


def _insert_new(connection: AsyncConnection, table: Table) -> Insert:
    return upsert_into(connection, table).on_conflict_do_nothing()


async def _lock_campaigns(connection: AsyncConnection, scopes: Collection[int]) -> list[int]:
    """Returns those of the scopes that are campaigns."""
    query = select(campaigns.c.id).where(campaigns.c.id.in_(scopes)).order_by(campaigns.c.id)
    return list(await connection.scalars(query.with_for_update()))
