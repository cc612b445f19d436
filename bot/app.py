"""Puts the bot together."""

from typing import Any

from bot.cogs import (
    campaign,
    characters,
    creation,
    dice,
    editing,
    help,
    history,
    housekeeping,
    joining,
    log,
    me,
    requests,
)
from bot.cogs.eotw.game import EOTW
from bot.cogs.risus.game import RISUS
from bot.config import Settings
from bot.rules.dice import D6, system_d6
from bot.storage.database import Database
from bot.ui.client import Cog, LastCall, ShardedLastCall
from bot.ui.desk import Desk
from bot.ui.game import Game

GAMES: tuple[Game[Any], ...] = (RISUS, EOTW)
SHARED_COGS: tuple[type[Cog], ...] = (
    campaign.Campaigns,
    joining.Joining,
    creation.Creation,
    characters.Characters,
    editing.Editing,
    requests.Requests,
    history.History,
    log.Log,
    dice.Dice,
    me.Me,
    help.Help,
    housekeeping.Housekeeping,
)


def create_bot(settings: Settings, d6: D6 = system_d6) -> LastCall:
    """The client, not yet connected. Starting it migrates the database and registers the commands."""
    desk = Desk(Database(settings.database_url, settings.backup_dir), GAMES, d6)
    cogs = [*SHARED_COGS, *(cog for game in GAMES for cog in game.cogs)]
    if settings.shard_count is None:
        return LastCall(settings, desk, cogs)
    return ShardedLastCall(
        settings, desk, cogs, shard_count=settings.shard_count, shard_ids=settings.shard_ids
    )
