"""Opening, closing and finding campaigns."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import select

from bot.storage.schema import campaigns, history
from bot.storage.transaction import Campaign, Transaction

# As a column of a query on campaigns: the id of each one's newest action.
LAST_ACTION = (
    select(history.c.id)
    .where(history.c.scope_id == campaigns.c.id)
    .order_by(history.c.number.desc())
    .limit(1)
    .scalar_subquery()
)


async def start(tx: Transaction, guild_id: int, game: str) -> None:
    """The campaign takes the id of the request that started it."""
    origin = tx.origin
    await tx.connection.execute(
        campaigns.insert().values(
            id=origin.request_id,
            guild_id=guild_id,
            channel_id=origin.channel_id,
            open_channel_id=origin.channel_id,
            game=game,
            application_id=tx.application_id,
        )
    )
    tx.campaign = Campaign(origin.request_id, guild_id, origin.channel_id, game)


async def set_open(tx: Transaction, campaign: Campaign, *, is_open: bool) -> None:
    channel_id = campaign.channel_id if is_open else None
    await tx.connection.execute(
        campaigns.update().where(campaigns.c.id == campaign.id).values(open_channel_id=channel_id)
    )
    tx.campaign = replace(campaign, ended=not is_open)


async def load_last_ended(tx: Transaction, guild_id: int) -> None:
    """Make the channel's newest archived campaign the transaction's table, if there is one."""
    query = (
        select(campaigns)
        .where(campaigns.c.guild_id == guild_id, campaigns.c.channel_id == tx.origin.channel_id)
        .order_by(campaigns.c.id.desc())
        .limit(1)
        .with_for_update()
    )
    if row := (await tx.connection.execute(query)).first():
        tx.campaign = Campaign(row.id, row.guild_id, row.channel_id, row.game, ended=True)
        await tx.load_scope(row.id)


async def load_for_reading(tx: Transaction, guild_id: int) -> None:
    """Where none is running: the last campaign that ended in the channel, or else in its parent."""
    origin = tx.origin
    if tx.campaign or origin.campaign_id:
        return
    here_or_parent = campaigns.c.channel_id.in_([origin.channel_id, origin.parent_id])
    query = (
        select(campaigns.c.id)
        .where(campaigns.c.guild_id == guild_id, here_or_parent)
        .order_by(campaigns.c.channel_id != origin.channel_id, campaigns.c.id.desc())
        .limit(1)
    )
    if ended := await tx.connection.scalar(query):
        tx.origin = replace(origin, campaign_id=ended)
        await tx.load()


async def among(tx: Transaction, ids: Collection[int]) -> list[Campaign]:
    rows = await tx.connection.execute(select(campaigns).where(campaigns.c.id.in_(ids)))
    return [Campaign(r.id, r.guild_id, r.channel_id, r.game, ended=r.open_channel_id is None) for r in rows]


async def channels_in_play(tx: Transaction, guild_id: int, *, since: int) -> set[int]:
    """Where that server has a campaign that is running, or that was played after that snowflake."""
    in_play = campaigns.c.open_channel_id.is_not(None) | (since < LAST_ACTION)
    query = select(campaigns.c.channel_id).where(campaigns.c.guild_id == guild_id, in_play)
    return set(await tx.connection.scalars(query))
