"""Erasing a person, leaving everyone else's games playable."""

import json
from typing import Any

from sqlalchemy import ColumnElement, Table, select

from bot.storage.documents import kind_of
from bot.storage.history import CHANGES, id_list, mentions
from bot.storage.schema import ballots, campaigns, cards, documents, history
from bot.storage.transaction import Transaction


async def forget(tx: Transaction, user_id: int, blank: object) -> None:
    """Their documents go, with the actions that those took part in. An action that others took part in
    too keeps its changes to the others, with `blank` as its event. What they did for others stays without
    their name: a GM's rulings on other people's characters, and the items that they granted."""
    execute = tx.connection.execute
    own = documents.c.owner_id == user_id
    owned = (await execute(select(documents.c.scope_id, documents.c.id).where(own))).all()
    acted_in = await execute(select(history.c.scope_id).where(history.c.actor_id == user_id).distinct())
    scopes = {scope for scope, _ in owned} | set(acted_in.scalars())
    await execute(select(campaigns.c.id).where(campaigns.c.id.in_(scopes)).order_by("id").with_for_update())

    granted: set[int] = set()
    for scope in scopes:
        ids = {user_id, *(id for at, id in owned if at == scope)}
        involved = _changes_theirs(user_id) | (history.c.actor_id == user_id)
        for row in await execute(select(history.c.changes).where(history.c.scope_id == scope, involved)):
            for change in CHANGES.validate_json(row.changes):
                if change.owner == user_id:
                    ids.add(change.id)
                elif change.link and change.scope != scope:
                    granted.add(change.link)
        await _erase_actions(tx, scope, user_id, ids, blank)
        await execute(ballots.delete().where(ballots.c.scope_id == scope, ballots.c.subject_id.in_(ids)))
    await execute(history.delete().where(history.c.scope_id == user_id))
    await execute(cards.delete().where(cards.c.scope_id == user_id))
    await execute(documents.delete().where(own))
    await execute(ballots.delete().where(ballots.c.voter_id == user_id))

    # An item carries its giver's name to every table where its character has sat.
    reached = await execute(select(documents.c.scope_id).where(documents.c.link_id.in_(granted)).distinct())
    tx.scopes_rewritten |= scopes | set(reached.scalars())
    for scope in tx.scopes_rewritten:
        await _anonymize(tx, documents, ("body",), documents.c.scope_id == scope, user_id)
        await _anonymize(tx, history, ("event", "changes"), history.c.scope_id == scope, user_id)
    await execute(history.update().where(history.c.actor_id == user_id).values(actor_id=0))
    tx.erased = True
    for record in tx.loaded(object):  # So that the rest of this action does not see them either.
        if record.owner == user_id:
            record.stored = None


def _changes_theirs(user_id: int) -> ColumnElement[bool]:
    return history.c.changes.contains(f'"owner":{user_id},')


async def _erase_actions(tx: Transaction, scope: int, user_id: int, ids: set[int], blank: object) -> None:
    execute, kind = tx.connection.execute, kind_of(blank)
    # One id at a time: SQLite limits how deep an expression may be.
    for theirs in [_changes_theirs(user_id), *(mentions(history.c.subjects, [id]) for id in ids)]:
        for row in await execute(select(history).where(history.c.scope_id == scope, theirs)):
            others = set(map(int, row.subjects.split())) - ids
            changes = [change for change in CHANGES.validate_json(row.changes) if change.owner != user_id]
            this_row = history.c.number == row.number
            if not others:
                await execute(history.delete().where(this_row))
                continue
            await execute(
                history.update()
                .where(this_row)
                .values(
                    subjects=id_list(others),
                    changed=id_list(change.id for change in changes),
                    changes=CHANGES.dump_json(changes).decode(),
                    kind=kind.name,
                    version=kind.version,
                    event=kind.encode(blank),
                )
            )


async def _anonymize(
    tx: Transaction, table: Table, columns: tuple[str, ...], where: ColumnElement[bool], user_id: int
) -> None:
    execute, keys = tx.connection.execute, list(table.primary_key)
    for column in (table.c[name] for name in columns):
        for *key, body in await execute(select(*keys, column).where(where, column.contains(str(user_id)))):
            same_row = (key_column == value for key_column, value in zip(keys, key, strict=True))
            await execute(table.update().where(*same_row).values({column: _without(body, user_id)}))


def _without(body: str, user_id: int) -> str:
    """People are only ever stored as objects with a `user_id`, so this finds them at any depth."""

    def scrub(values: dict[str, Any]) -> dict[str, Any]:
        if values.get("user_id") == user_id:
            return {"user_id": 0, "name": ""}
        if "undo" in values:  # A change, which holds two documents as JSON text.
            sides = (side for side in ("before", "after") if values[side])
            return values | {side: _without(values[side], user_id) for side in sides}
        return values

    return json.dumps(json.loads(body, object_hook=scrub), ensure_ascii=False, separators=(",", ":"))
