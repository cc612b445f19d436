"""Servers that the bot is not in, and erasing what they left once they have stopped playing.

A test bot may share the database, so an application sees and changes only the campaigns that name it.
"""

from sqlalchemy import ColumnElement, and_, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot import snowflakes
from bot.storage.campaigns import LAST_ACTION
from bot.storage.database import Database
from bot.storage.schema import (
    ballots,
    campaigns,
    card_changes,
    cards,
    dice_counts,
    documents,
    history,
    picture_uses,
)

_UNCLAIMED = campaigns.c.application_id.is_(None)


def _served(database: Database) -> ColumnElement[bool]:
    return and_(~_UNCLAIMED, campaigns.c.application_id == database.application_id)


async def unclaimed(connection: AsyncConnection) -> dict[int, int]:
    """The campaigns that name no application, and the server of each."""
    rows = await connection.execute(select(campaigns.c.id, campaigns.c.guild_id).where(_UNCLAIMED))
    return dict(rows.all())


async def first_cards(database: Database, campaign_id: int, count: int) -> list[tuple[int, int]]:
    """The channel and message of each, oldest first."""
    query = select(cards.c.channel_id, cards.c.message_id).where(cards.c.scope_id == campaign_id)
    async with database.reading() as connection:
        rows = await connection.execute(query.order_by(cards.c.message_id).limit(count))
        return [(row.channel_id, row.message_id) for row in rows]


async def claim(database: Database, campaign_id: int | None = None) -> int:
    """That campaign, or else all that are unclaimed. Returns how many."""
    claiming = (
        campaigns.update().where(_UNCLAIMED).values(application_id=database.application_id, removed_at=None)
    )
    if campaign_id is not None:
        claiming = claiming.where(campaigns.c.id == campaign_id)
    async with database.writing() as connection:
        claimed = (await connection.execute(claiming)).rowcount
        await connection.commit()
    return claimed


async def removals(database: Database) -> dict[int, int | None]:
    """Every server with a campaign, and when the bot was removed from it, if it was."""
    query = select(campaigns.c.guild_id, func.min(campaigns.c.removed_at)).group_by(campaigns.c.guild_id)
    async with database.reading() as connection:
        return dict((await connection.execute(query.where(_served(database)))).all())


async def set_removed(database: Database, guild_id: int, at: int | None) -> None:
    """`at` is in Unix seconds, or None when the bot is back."""
    async with database.writing() as connection:
        await connection.execute(
            campaigns.update()
            .where(campaigns.c.guild_id == guild_id, _served(database))
            .values(removed_at=at)
        )
        await connection.commit()


async def erase(database: Database, guild_id: int, idle_since: int) -> bool:
    """Erases a server that has neither had the bot nor played since then. Returns whether it did.

    One campaign to a transaction, so that play elsewhere goes on between them. What players keep in
    their own scope stays: their travelling characters, with the items won here, and their drafts.
    """
    due = (
        select(campaigns.c.id)
        .where(campaigns.c.guild_id == guild_id, _served(database), campaigns.c.removed_at <= idle_since)
        .limit(1)
        .with_for_update()
    )
    await database.save_delivered_cards()  # Any left in memory would be saved after their campaign had gone.
    while True:
        async with database.writing() as connection:
            if (scope := await connection.scalar(due)) is None:
                return True
            if await _last_played(connection, guild_id) > idle_since:
                return False
            for table in (documents, history, dice_counts, ballots, cards, card_changes, picture_uses):
                await connection.execute(table.delete().where(table.c.scope_id == scope))
            await connection.execute(campaigns.delete().where(campaigns.c.id == scope))
            await connection.commit()
            await database.empty_log(connection)


async def _last_played(connection: AsyncConnection, guild_id: int) -> float:
    """A server can play with the commands alone, and so without the bot ever being in it."""
    newest = await connection.scalar(select(func.max(LAST_ACTION)).where(campaigns.c.guild_id == guild_id))
    return snowflakes.seconds_of(newest or 0)
