"""Whose chat no replay may quote, since they asked to be forgotten.

Their messages stay in Discord, at tables that they may only have watched. So a note stays for good, under a
hash of their id: it can answer for an author whom a replay meets, and lists nobody.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.documents import KINDS, document, kind_of
from bot.storage.schema import documents
from bot.storage.statements import upsert_into

_SCOPE = -1  # No campaign's, and no user's.


@document("forgotten.chat", undo="never")
@dataclass(frozen=True)
class ForgottenChat:
    until: int  # The request to be forgotten. What they write after it is a fresh start.


async def note(connection: AsyncConnection, user_id: int, request_id: int) -> None:
    kind = kind_of(value := ForgottenChat(request_id))
    row = {"kind": kind.name, "version": kind.version, "body": kind.encode(value)}
    insert = upsert_into(connection, documents).values(scope_id=_SCOPE, id=_hashed(user_id), **row)
    await connection.execute(insert.on_conflict_do_update(index_elements=["scope_id", "id"], set_=row))


async def until(connection: AsyncConnection, user_ids: Iterable[int]) -> dict[int, int]:
    """For each of them who has asked, the snowflake of their last request."""
    by_hash = {_hashed(user_id): user_id for user_id in set(user_ids)}
    query = select(documents).where(documents.c.scope_id == _SCOPE, documents.c.id.in_(by_hash))
    rows = await connection.execute(query)
    return {by_hash[row.id]: KINDS[row.kind].decode(row.body, row.version).until for row in rows}


def _hashed(user_id: int) -> int:
    return int.from_bytes(hashlib.blake2b(str(user_id).encode(), digest_size=7).digest())
