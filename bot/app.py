"""Puts the bot together."""

from typing import Any

from bot.cogs.adjusting.cog import Adjustments
from bot.cogs.campaign.cog import Campaigns, Takeover
from bot.cogs.campaign.help import Help
from bot.cogs.campaign.shortcuts import ShortcutMenu
from bot.cogs.campaign.waiting import Waiting
from bot.cogs.cast.cog import Cast
from bot.cogs.cast.handouts import Handouts
from bot.cogs.cast.pictures import CastPictures
from bot.cogs.cast.random_tables import RandomTables
from bot.cogs.characters.cog import Characters
from bot.cogs.characters.editing import Editing
from bot.cogs.characters.joining import Joining
from bot.cogs.characters.keeping import Keeping
from bot.cogs.characters.portraits import Portraits
from bot.cogs.characters.profiles import Profiles
from bot.cogs.creation.cog import Creation
from bot.cogs.creation.importing import Importing
from bot.cogs.eotw.game import EOTW, EOTW_COGS
from bot.cogs.fights.cog import Fights
from bot.cogs.records.campaign_export import CampaignExports
from bot.cogs.records.housekeeping import Housekeeping
from bot.cogs.records.log import Log
from bot.cogs.records.me import Me
from bot.cogs.records.undo import Undo
from bot.cogs.replay.cog import Replays
from bot.cogs.requests.asking import RequestPicker
from bot.cogs.requests.cog import Requests
from bot.cogs.risus.game import RISUS, RISUS_COGS
from bot.cogs.rolls.chat import Chat
from bot.cogs.rolls.dice import Dice
from bot.cogs.rolls.roll_lines import LineQuestions
from bot.cogs.sessions.cog import Sessions
from bot.cogs.things.cog import Things
from bot.cogs.voices.cog import Voices
from bot.config import Settings
from bot.framework.client import Cog, LastCall, ShardedLastCall
from bot.rules.dice import D6, system_d6
from bot.storage.database import Database
from bot.table.game import Game

GAMES: tuple[Game[Any], ...] = (RISUS, EOTW)

SHARED_COGS: tuple[type[Cog], ...] = (
    Campaigns,
    CampaignExports,
    ShortcutMenu,
    Takeover,
    Sessions,
    Joining,
    Importing,
    Creation,
    Chat,
    Characters,
    Adjustments,
    Keeping,
    Editing,
    Profiles,
    Portraits,
    Voices,
    Things,
    Cast,
    CastPictures,
    Handouts,
    RandomTables,
    Waiting,
    Fights,
    Undo,
    Log,
    Replays,
    Dice,
    LineQuestions,
    Requests,
    RequestPicker,
    Me,
    Help,
    Housekeeping,
)


def create_bot(settings: Settings, d6: D6 = system_d6) -> LastCall:
    """The client, not yet connected. Starting it migrates the database and registers the commands."""
    database = Database(settings.database_url, settings.backup_dir)
    cogs: list[type[Cog]] = [*SHARED_COGS, *RISUS_COGS, *EOTW_COGS]
    if settings.shard_count is None:
        return LastCall(settings, database, GAMES, cogs, d6)
    shards = {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids}
    return ShardedLastCall(settings, database, GAMES, cogs, d6, **shards)
