"""Pictures: WebP bytes from `ui.pictures.shrunk`, each under an id. Documents and history hold only the id.

A document uses a picture by holding its id under the name `picture` or `portrait`, at any depth; 0 is for
none. An event uses only a `picture`, so that history keeps no face that its owner has removed. One that
nothing uses is deleted, and so are an erased person's: whatever showed it then goes without.
"""

import re
from collections.abc import Collection, Iterable

from sqlalchemy import ColumnElement, Text, cast, exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot import limits
from bot.errors import Refusal
from bot.storage.documents import new_id
from bot.storage.schema import documents, history, picture_uses, pictures
from bot.storage.statements import upsert_into

# No user's text can match these, since its quotes are escaped.
IN_DOCUMENT = re.compile(r'"(?:picture|portrait)":"?([1-9][0-9]*)')
IN_EVENT = re.compile(r'"picture":([1-9][0-9]*)')


async def store(connection: AsyncConnection, data: bytes, owner: int) -> int:
    """Returns its id. It counts toward its owner's space, and is erased with them."""
    room = limits.PICTURE_SPACE - len(data)
    if await _space_taken(connection, owner) > room:
        await _delete(connection, (pictures.c.owner_id == owner) & ~_is_used())
        if await _space_taken(connection, owner) > room:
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


async def sizes_owned_by(connection: AsyncConnection, owner: int) -> dict[int, int]:
    """In bytes, by id, oldest first."""
    query = select(pictures.c.id, func.length(pictures.c.data)).where(pictures.c.owner_id == owner)
    return dict((await connection.execute(query.order_by(pictures.c.id))).all())


async def erase_owned_by(connection: AsyncConnection, owner: int) -> None:
    await _delete(connection, pictures.c.owner_id == owner)


async def to_sweep(connection: AsyncConnection) -> list[int]:
    """Those that nothing uses, or did at the last sweep."""
    return list(await connection.scalars(select(pictures.c.id).where(pictures.c.unused | ~_is_used())))


async def sweep(connection: AsyncConnection, id: int) -> None:
    """Delete it if this is the second time running that nothing uses it."""
    this = pictures.c.id == id
    await _delete(connection, this & pictures.c.unused & ~_is_used())
    await connection.execute(pictures.update().where(this).values(unused=~_is_used()))


async def note_uses(connection: AsyncConnection, scope: int, holder_id: int, ids: Iterable[str]) -> None:
    """Of a document or an event that is being written, so that a sweep need not search them all."""
    holder = {"scope_id": scope, "holder_id": holder_id}
    if rows := [holder | {"picture_id": int(id)} for id in set(ids)]:
        await connection.execute(upsert_into(connection, picture_uses).on_conflict_do_nothing(), rows)


def _is_used() -> ColumnElement[bool]:
    """Whether any place where it was noted still holds it."""
    use, id = picture_uses.c, cast(picture_uses.c.picture_id, Text)
    noted = use.picture_id == pictures.c.id
    document = documents.c.scope_id == use.scope_id, documents.c.id == use.holder_id
    action = history.c.id == use.holder_id, history.c.state != "undone"
    in_document = exists().where(noted, *document, documents.c.body.contains(id))
    return in_document | exists().where(noted, *action, history.c.event.contains(id))


async def _space_taken(connection: AsyncConnection, owner: int) -> int:
    return sum((await sizes_owned_by(connection, owner)).values())


async def _delete(connection: AsyncConnection, which: ColumnElement[bool]) -> None:
    ids = list(await connection.scalars(pictures.delete().where(which).returning(pictures.c.id)))
    await connection.execute(picture_uses.delete().where(picture_uses.c.picture_id.in_(ids)))
