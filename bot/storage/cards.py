"""Where each public card was posted, so that it can be edited later.

A message's id is known only after its action has committed. A second transaction for every roll would
double the cost of one, so the places wait in memory and are saved in batches. If a crash loses some,
a change to one of those cards is posted as a new card instead.
"""

from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import cards

BATCH = 100


class CardLocation(NamedTuple):
    channel_id: int
    message_id: int


class CardLocations:
    def __init__(self) -> None:
        self.unsaved: dict[tuple[int, str], CardLocation] = {}

    async def find(self, connection: AsyncConnection, scope: int, keys: list[str]) -> dict[str, CardLocation]:
        found = {key: self.unsaved[scope, key] for key in keys if (scope, key) in self.unsaved}
        if missing := [key for key in keys if key not in found]:
            rows = await connection.execute(
                select(cards).where(cards.c.scope_id == scope, cards.c.key.in_(missing))
            )
            found |= {row.key: CardLocation(row.channel_id, row.message_id) for row in rows}
        return found

    async def save(self, connection: AsyncConnection) -> None:
        """Commits, since a place may leave memory only once it is in the database."""
        if not (batch := dict(self.unsaved)):
            return
        insert = sqlite.insert(cards) if connection.dialect.name == "sqlite" else postgresql.insert(cards)
        upsert = insert.on_conflict_do_update(
            index_elements=["scope_id", "key"],
            set_={"channel_id": insert.excluded.channel_id, "message_id": insert.excluded.message_id},
        )
        rows = [{"scope_id": scope, "key": key, **posted._asdict()} for (scope, key), posted in batch.items()]
        await connection.execute(upsert, rows)
        await connection.commit()
        self.unsaved = {key: posted for key, posted in self.unsaved.items() if batch.get(key) != posted}
