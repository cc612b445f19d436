"""What Discord was last told of each public card.

A message's id is known only after its action has committed. A second transaction for every roll would
double the cost of one, so replies are saved in batches. Until then each roll's row stays in `card_changes`,
and after a crash that row finds its card again, or has it posted.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sqlalchemy import bindparam, select, text, union
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import card_changes
from bot.storage.schema import cards
from bot.storage.statements import Prepared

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
_AT_TABLE = select(cards.c.key, *_COLUMNS).where(cards.c.scope_id == bindparam("scope"))
_FIND = Prepared(
    union(
        _AT_TABLE.where(cards.c.key.in_(bindparam("keys"))),
        _AT_TABLE.where(cards.c.state.in_(["live", "stale"])),
        _AT_TABLE.where(cards.c.message_id.in_(bindparam("message_ids"))),
    )
)
# As text, since both databases accept it, and SQLAlchemy builds an upsert for only one at a time.
_UPSERT = Prepared(
    text(
        "INSERT INTO cards (scope_id, key, channel_id, message_id, digest, state)"
        " VALUES (:scope, :key, :channel_id, :message_id, :digest, :state)"
        " ON CONFLICT (scope_id, key) DO UPDATE SET channel_id = excluded.channel_id,"
        " message_id = excluded.message_id, digest = excluded.digest, state = excluded.state"
    )
)
_DELETE = Prepared(
    cards.delete().where(cards.c.scope_id == bindparam("scope"), cards.c.key == bindparam("key"))
)


@dataclass
class Reply:
    """A request's first response, which may show the first of its new cards. It is kept only in memory."""

    scope: int
    news: Sequence[card_changes.CardChange]
    # awaited   it is not sent yet, so nobody else may send these cards
    # sent      the table's next round takes `message` as the card, or posts one if there is none
    # complete  it showed all that the request changed, and only has to be saved
    state: Literal["awaited", "sent", "complete"] = "awaited"
    message: DeliveredCard | None = None


async def save_replies(connection: AsyncConnection, complete: Mapping[int, Reply]) -> None:
    """By request. Each becomes its card, and its change is no longer owed."""
    await save(connection, {(each.scope, each.news[0].key): each.message for each in complete.values()})
    await card_changes.remove_replies(connection, list(complete))


async def save(connection: AsyncConnection, places: Mapping[tuple[int, str], DeliveredCard | None]) -> None:
    """By scope and key. None is for one that was deleted."""
    rows = [{"scope": scope, "key": key, **card._asdict()} for (scope, key), card in places.items() if card]
    gone = [{"scope": scope, "key": key} for (scope, key), card in places.items() if card is None]
    await _UPSERT.run_many(connection, rows)
    await _DELETE.run_many(connection, gone)


async def find(
    connection: AsyncConnection, scope: int, keys: Collection[str], message_ids: Collection[int] = ()
) -> dict[str, DeliveredCard]:
    """Those named by key or by message, and all of the table's that are not final."""
    rows = await _FIND.rows(
        connection, {"scope": scope, "keys": list(keys), "message_ids": list(message_ids)}
    )
    return {key: DeliveredCard(*values) for key, *values in rows}
