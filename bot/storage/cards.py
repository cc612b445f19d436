"""What Discord was last told of each public card.

A message's id is known only after its action has committed. A second transaction for every roll would
double the cost of one, so replies are saved in batches. Until then each roll's row stays in `card_changes`,
and after a crash that row finds its card again, or has it posted.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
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
    rows = [
        {"scope_id": scope, "key": key, **card._asdict()} for (scope, key), card in places.items() if card
    ]
    gone = [{"at": scope, "named": key} for (scope, key), card in places.items() if card is None]
    if rows:
        insert = upsert_into(connection, cards)
        changed = {name: insert.excluded[name] for name in DeliveredCard._fields}
        await connection.execute(
            insert.on_conflict_do_update(index_elements=["scope_id", "key"], set_=changed), rows
        )
    if gone:
        each = (cards.c.scope_id == bindparam("at"), cards.c.key == bindparam("named"))
        await connection.execute(cards.delete().where(*each), gone)


async def find(
    connection: AsyncConnection, scope: int, keys: Collection[str], message_ids: Collection[int] = ()
) -> dict[str, DeliveredCard]:
    """Those named by key or by message, and all of the table's that are not final."""
    here = select(cards.c.key, *_COLUMNS).where(cards.c.scope_id == scope)
    query = here.where(cards.c.key.in_(keys)).union(
        here.where(cards.c.state.in_(["live", "stale"])), here.where(cards.c.message_id.in_(message_ids))
    )
    return {key: DeliveredCard(*values) for key, *values in await connection.execute(query)}
