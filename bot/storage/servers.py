"""Servers that the bot is not in, and erasing what they left once they have stopped playing."""

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot import snowflakes
from bot.storage.campaigns import LAST_ACTION
from bot.storage.database import Database
from bot.storage.schema import ballots, campaigns, card_changes, cards, dice_counts, documents, history


async def removals(database: Database) -> dict[int, int | None]:
    """Every server with a campaign, and when the bot was removed from it, if it was."""
    query = select(campaigns.c.guild_id, func.min(campaigns.c.removed_at)).group_by(campaigns.c.guild_id)
    async with database.reading() as connection:
        return dict((await connection.execute(query)).all())


async def set_removed(database: Database, guild_id: int, at: int | None) -> None:
    """`at` is in Unix seconds, or None when the bot is back."""
    async with database.writing() as connection:
        await connection.execute(
            campaigns.update().where(campaigns.c.guild_id == guild_id).values(removed_at=at)
        )
        await connection.commit()


async def erase(database: Database, guild_id: int, idle_since: int) -> bool:
    """Erases a server that has neither had the bot nor played since then. Returns whether it did.

    One campaign to a transaction, so that play elsewhere goes on between them. What players keep in
    their own scope stays: their travelling characters, with the items won here, and their drafts.
    """
    due = (
        select(campaigns.c.id)
        .where(campaigns.c.guild_id == guild_id, campaigns.c.removed_at <= idle_since)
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
            for table in (documents, history, dice_counts, ballots, cards, card_changes):
                await connection.execute(table.delete().where(table.c.scope_id == scope))
            await connection.execute(campaigns.delete().where(campaigns.c.id == scope))
            await connection.commit()
            await database.empty_log(connection)


async def _last_played(connection: AsyncConnection, guild_id: int) -> float:
    """A server can play with the commands alone, and so without the bot ever being in it."""
    newest = await connection.scalar(select(func.max(LAST_ACTION)).where(campaigns.c.guild_id == guild_id))
    return snowflakes.seconds_of(newest or 0)
