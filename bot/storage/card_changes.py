"""Changes to public cards that Discord has yet to be told of. An action adds them in its own transaction."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import campaigns, card_changes
from bot.storage.statements import Prepared

# post    a new message, in place of any earlier one with its key
# result  the same, but an edit will do if that one is still the channel's last and nobody is to be pinged
# redraw  an edit, or a deletion if there is no such card any more
ChangeKind = Literal["post", "result", "redraw"]

ANY_LIVE_CARD = ""  # As a key: something changed, and the live cards may show it.

_INSERT = Prepared(
    card_changes.insert(), [column.name for column in card_changes.c if not column.primary_key]
)
_PENDING = Prepared(
    select(card_changes).where(card_changes.c.scope_id == bindparam("scope")).order_by(card_changes.c.number)
)
_REMOVE = Prepared(card_changes.delete().where(card_changes.c.number == bindparam("number")))


@dataclass(frozen=True)
class CardChange:
    scope_id: int
    request_id: int
    key: str = ANY_LIVE_CARD
    kind: ChangeKind = "redraw"
    channel_id: int = 0
    ping: tuple[int, ...] = ()
    # Of the interaction whose reply is to be this card. After a crash, it tells whether that was sent.
    token: str = ""
    number: int = 0  # Known once it is stored.

    @property
    def is_news(self) -> bool:
        """Whether the table must see it among the newest messages, which an edit further up would not be."""
        return self.kind != "redraw"


async def add(connection: AsyncConnection, changes: Sequence[CardChange]) -> None:
    rows = [vars(change) | {"ping": " ".join(map(str, change.ping))} for change in changes]
    for row in rows:
        del row["number"]
    await _INSERT.run_many(connection, rows)


async def pending(connection: AsyncConnection, scope: int) -> list[CardChange]:
    """Oldest first."""
    rows = await _PENDING.rows(connection, {"scope": scope})
    return [
        CardChange(scope, request_id, key, kind, channel_id, tuple(map(int, ping.split())), token, number)
        for number, _, request_id, key, kind, channel_id, ping, token in rows
    ]


async def remove(connection: AsyncConnection, numbers: Collection[int]) -> None:
    await _REMOVE.run_many(connection, [{"number": number} for number in numbers])


async def remove_replies(connection: AsyncConnection, request_ids: Collection[int]) -> None:
    """Those that these requests' own replies showed. What they changed at other tables stays."""
    replied = card_changes.c.request_id.in_(request_ids), card_changes.c.token != ""
    await connection.execute(card_changes.delete().where(*replied))


async def forget(connection: AsyncConnection, user_id: int) -> None:
    """The cards are still to be sent, but no longer ping that user."""
    await connection.execute(card_changes.delete().where(card_changes.c.scope_id == user_id))
    pinging = select(card_changes).where(card_changes.c.ping.contains(str(user_id)))
    for row in await connection.execute(pinging):
        others = " ".join(id for id in row.ping.split() if id != str(user_id))
        await connection.execute(
            card_changes.update().where(card_changes.c.number == row.number).values(ping=others)
        )


async def tables_behind(connection: AsyncConnection) -> dict[int, int]:
    """Each such campaign, with its server."""
    query = select(campaigns.c.id, campaigns.c.guild_id).where(
        campaigns.c.id.in_(select(card_changes.c.scope_id))
    )
    return dict((await connection.execute(query)).all())
