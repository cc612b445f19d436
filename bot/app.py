"""Puts the bot together."""

from typing import Any

from bot.cogs import (
    campaign,
    cast,
    characters,
    chat,
    creation,
    dice,
    editing,
    help,
    housekeeping,
    joining,
    lineups,
    log,
    me,
    replay,
    sessions,
    takeover,
    undo,
    waiting,
)
from bot.cogs.eotw._game import EOTW, EOTW_COGS
from bot.cogs.risus._game import RISUS, RISUS_COGS
from bot.config import Settings
from bot.framework.client import Cog, LastCall, ShardedLastCall
from bot.play.game import Game
from bot.play.roll_requests import Requests
from bot.rules.dice import D6, system_d6
from bot.storage.database import Database

GAMES: tuple[Game[Any], ...] = (RISUS, EOTW)
SHARED_COGS: tuple[type[Cog], ...] = (
    campaign.Campaigns,
    takeover.Takeover,
    sessions.Sessions,
    joining.Joining,
    creation.Creation,
    chat.Chat,
    characters.Characters,
    editing.Editing,
    cast.Cast,
    waiting.Waiting,
    lineups.Fights,
    Requests,
    joining.Importing,
    campaign.CampaignExports,
    undo.Undo,
    log.Log,
    replay.Replays,
    dice.Dice,
    me.Me,
    help.Help,
    housekeeping.Housekeeping,
)


def create_bot(settings: Settings, d6: D6 = system_d6) -> LastCall:
    """The client, not yet connected. Starting it migrates the database and registers the commands."""
    database = Database(settings.database_url, settings.backup_dir)
    cogs: list[type[Cog]] = [*SHARED_COGS, *RISUS_COGS, *EOTW_COGS]
    if settings.shard_count is None:
        return LastCall(settings, database, GAMES, cogs, d6)
    shards = {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids}
    return ShardedLastCall(settings, database, GAMES, cogs, d6, **shards)
