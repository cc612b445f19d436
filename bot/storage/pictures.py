"""Pictures: WebP bytes from `ui.pictures.shrunk`, each under an id. Documents and history hold only the id.

A document or an event uses a picture by holding its id under the name `picture` or `portrait`, at any
depth; 0 is for none. One that nothing uses is deleted, and so are an erased person's. So an id may lead
to nothing, and whatever shows it then goes without.
"""

import re
from collections.abc import Collection

from sqlalchemy import ColumnElement, Text, cast, exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot import limits
from bot.errors import Refusal
from bot.storage.documents import new_id
from bot.storage.schema import documents, history, picture_uses, pictures
from bot.storage.statements import upsert_into

_USE = re.compile(r'"(?:picture|portrait)":"?([1-9][0-9]*)')  # In a user's text, quotes are escaped.


async def store(connection: AsyncConnection, data: bytes, owner: int) -> int:
    """Returns its id. It counts toward its owner's space, and is erased with them."""
    theirs = pictures.c.owner_id == owner
    room = limits.PICTURE_SPACE - len(data)
    if await _bytes_of(connection, theirs) > room:
        await _delete(connection, theirs & ~_is_used())
        if await _bytes_of(connection, theirs) > room:
            raise Refusal("pictures-full", limit=limits.PICTURE_SPACE // limits.MIB)
    id = new_id()
    await connection.execute(pictures.insert().values(id=id, owner_id=owner, data=data))
    return id


async def read(connection: AsyncConnection, ids: Collection[int]) -> dict[int, bytes]:
    """Those that exist, by id. A `Job` has `pictures` for this."""
    if not any(ids):
        return {}
    rows = await connection.execute(select(pictures.c.id, pictures.c.data).where(pictures.c.id.in_(ids)))
    return dict(rows.all())


async def note_uses(connection: AsyncConnection, scope: int, holder_id: int, body: str) -> None:
    """For a document or an event that is being written, so that finding its pictures needs no search."""
    holder = {"scope_id": scope, "holder_id": holder_id}
    if rows := [holder | {"picture_id": int(id)} for id in set(_USE.findall(body))]:
        await connection.execute(upsert_into(connection, picture_uses).on_conflict_do_nothing(), rows)


def _is_used() -> ColumnElement[bool]:
    """Whether any place where it was noted still holds it."""
    use, id = picture_uses.c, cast(picture_uses.c.picture_id, Text)
    noted = use.picture_id == pictures.c.id
    document = documents.c.scope_id == use.scope_id, documents.c.id == use.holder_id
    action = history.c.id == use.holder_id, history.c.state != "undone"
    in_document = exists().where(noted, *document, documents.c.body.contains(id))
    return in_document | exists().where(noted, *action, history.c.event.contains(id))


async def _bytes_of(connection: AsyncConnection, which: ColumnElement[bool]) -> int:
    return await connection.scalar(select(func.sum(func.length(pictures.c.data))).where(which)) or 0


async def _delete(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    ids = list(await connection.scalars(pictures.delete().where(which).returning(pictures.c.id)))
    await connection.execute(picture_uses.delete().where(picture_uses.c.picture_id.in_(ids)))
