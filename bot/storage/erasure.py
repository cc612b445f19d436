"""Erasing a person, leaving everyone else's games playable."""

import json
from typing import Any

from sqlalchemy import ColumnElement, Table, select

from bot.storage.history import CHANGES, id_list, mentions
from bot.storage.schema import ballots, campaigns, cards, documents, history
from bot.storage.transaction import Transaction


async def forget(tx: Transaction, user_id: int) -> None:
    """Their documents go, with every action that those took part in. What they did for others stays,
    without their name: a GM's rulings on other people's characters, and the items that they granted."""
    execute = tx.connection.execute
    own = documents.c.owner_id == user_id
    owned = (await execute(select(documents.c.scope_id, documents.c.id).where(own))).all()
    acted_in = (
        await execute(select(history.c.scope_id).where(history.c.actor_id == user_id).distinct())
    ).scalars()
    scopes = {scope for scope, _ in owned} | set(acted_in)
    await execute(select(campaigns.c.id).where(campaigns.c.id.in_(scopes)).order_by("id").with_for_update())

    granted: set[int] = set()
    for scope in scopes:
        here = history.c.scope_id == scope
        ids = {id for at, id in owned if at == scope}
        theirs = history.c.changes.contains(f'"owner":{user_id},')
        for row in await execute(
            select(history.c.changes).where(here, theirs | (history.c.actor_id == user_id))
        ):
            for change in CHANGES.validate_json(row.changes):
                if change.owner == user_id:
                    ids.add(change.id)
                elif change.link and change.scope != scope:
                    granted.add(change.link)
        await execute(history.delete().where(here, theirs))
        for id in ids:
            await execute(history.delete().where(here, mentions(history.c.subjects, [id])))
            await execute(ballots.delete().where(ballots.c.scope_id == scope, ballots.c.subject_id == id))
    await execute(history.delete().where(history.c.actor_id == user_id, history.c.subjects == id_list(())))
    await execute(history.delete().where(history.c.scope_id == user_id))
    await execute(cards.delete().where(cards.c.scope_id == user_id))
    await execute(documents.delete().where(own))
    await execute(ballots.delete().where(ballots.c.voter_id == user_id))

    # An item carries its giver's name to every table where its character has sat.
    reached = await execute(select(documents.c.scope_id).where(documents.c.link_id.in_(granted)).distinct())
    for scope in scopes | set(reached.scalars()):
        await _anonymize(tx, documents, ("body",), documents.c.scope_id == scope, user_id)
        await _anonymize(tx, history, ("event", "changes"), history.c.scope_id == scope, user_id)
    await execute(history.update().where(history.c.actor_id == user_id).values(actor_id=0))
    tx.erased = True


async def _anonymize(
    tx: Transaction, table: Table, columns: tuple[str, ...], where: ColumnElement[bool], user_id: int
) -> None:
    keys = list(table.primary_key)
    for name in columns:
        column = table.c[name]
        for *key, body in await tx.connection.execute(
            select(*keys, column).where(where, column.contains(str(user_id)))
        ):
            same_row = (key_column == value for key_column, value in zip(keys, key, strict=True))
            await tx.connection.execute(
                table.update().where(*same_row).values({name: _without(body, user_id)})
            )


def _without(body: str, user_id: int) -> str:
    """People are only ever stored as objects with a `user_id`, so this finds them at any depth."""

    def scrub(values: dict[str, Any]) -> dict[str, Any]:
        if values.get("user_id") == user_id:
            return {"user_id": 0, "name": ""}
        if "undo" in values:  # A change, which holds two documents as JSON text.
            return values | {
                side: _without(values[side], user_id) for side in ("before", "after") if values[side]
            }
        return values

    return json.dumps(json.loads(body, object_hook=scrub), ensure_ascii=False, separators=(",", ":"))
