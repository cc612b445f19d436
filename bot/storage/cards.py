"""What Discord was last told of each public card.

A message's id is known only after its action has committed. A second transaction for every roll would
double the cost of one, so these are saved in batches. Until then each roll's row stays in `card_changes`,
and after a crash that row finds its card again, or has it posted.
"""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import card_changes
from bot.storage.schema import cards
from bot.storage.statements import upsert_into

BATCH = 25  # Nobody writes during a save, which may read a page from disk for each card.

# live   it waits for someone, and is compared with the table's state whenever that changes
# stale  it could not be brought up to date, and is tried again
# final  it changes only when an action says so
CardState = Literal["live", "stale", "final"]


class DeliveredCard(NamedTuple):
    channel_id: int
    message_id: int
    digest: str = ""  # Empty when it is not known what the message shows.
    state: CardState = "final"


_COLUMNS = [cards.c[name] for name in DeliveredCard._fields]


class DeliveredCards:
    def __init__(self) -> None:
        self.unsaved: dict[tuple[int, str], DeliveredCard | None] = {}  # None for one that was deleted.
        self.answered: set[int] = set()  # Requests whose rows in `card_changes` go with the next save.

    def note_reply(self, change: card_changes.CardChange, reply: DeliveredCard) -> None:
        """For a request's only change, once its own reply has shown that card."""
        self.unsaved[change.scope_id, change.key] = reply
        self.answered.add(change.request_id)

    def unsaved_at(self, scope: int) -> dict[str, DeliveredCard | None]:
        return {key: card for (at, key), card in self.unsaved.items() if at == scope}

    async def save(self, connection: AsyncConnection) -> None:
        """Commits, since a card may leave memory only once it is in the database."""
        batch, answered = dict(self.unsaved), set(self.answered)
        rows = [
            {"scope_id": scope, "key": key, **card._asdict()} for (scope, key), card in batch.items() if card
        ]
        gone = [{"at": scope, "named": key} for (scope, key), card in batch.items() if card is None]
        if rows:
            insert = upsert_into(connection, cards)
            changed = {name: insert.excluded[name] for name in DeliveredCard._fields}
            await connection.execute(
                insert.on_conflict_do_update(index_elements=["scope_id", "key"], set_=changed), rows
            )
        if gone:
            each = (cards.c.scope_id == bindparam("at"), cards.c.key == bindparam("named"))
            await connection.execute(cards.delete().where(*each), gone)
        await card_changes.remove_replies(connection, answered)
        await connection.commit()
        self.answered -= answered
        self.unsaved = {key: card for key, card in self.unsaved.items() if (key, card) not in batch.items()}


async def find(
    connection: AsyncConnection,
    scope: int,
    keys: Collection[str],
    message_ids: Collection[int],
    unsaved: Mapping[str, DeliveredCard | None],
) -> dict[str, DeliveredCard]:
    """Those named by key or by message, and all of the table's that are not final."""
    here = select(cards.c.key, *_COLUMNS).where(cards.c.scope_id == scope)
    query = here.where(cards.c.key.in_(keys)).union(
        here.where(cards.c.state.in_(["live", "stale"])), here.where(cards.c.message_id.in_(message_ids))
    )
    saved = {key: DeliveredCard(*values) for key, *values in await connection.execute(query)}
    return {
        key: card
        for key, card in {**saved, **unsaved}.items()
        if card and (key in keys or card.state != "final" or card.message_id in message_ids)
    }
