"""lastcall doctor. It changes nothing, uses none of the day's logins, and may run beside the bot."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import discord

from bot import config
from bot.config import NOT_IN_DEV_GUILD, Settings
from bot.errors import OperatorError
from bot.framework.symbols import invite_link
from bot.operating import connecting
from bot.storage import backup, files, migrate, schema, servers, urls
from bot.storage.database import Database

_SPARE_BYTES = 20_000_000
_SERVERS_TO_A_SHARD = 2500


class Report:
    def __init__(self) -> None:
        self.problems = 0

    def say(self, verdict: str, topic: str, text: object) -> None:
        print(f"{verdict:<5} {topic}: {text}", flush=True)

    def ok(self, topic: str, text: str) -> None:
        self.say("ok", topic, text)

    @contextmanager
    def checking(self, topic: str) -> Iterator[None]:
        try:
            yield
        except (OperatorError, OSError) as error:
            self.problems += 1
            self.say("FIX", topic, error)


async def examine() -> None:
    report, settings = Report(), None
    with report.checking("Settings"):
        settings = config.load()
        source = ".env and the environment" if _has_env_file() else "the environment; there is no .env here"
        report.ok("Settings", f"read from {source}")
    if settings is not None:
        if settings.health_file:
            with report.checking("Health check"):
                _require_writable(settings.health_file.parent, "HEALTH_FILE", created=False)
        with report.checking("Database"):
            await _database(report, settings)
        with report.checking("Token"), connecting.explained():
            await _discord(report, settings)
    if report.problems:
        raise OperatorError("Mend what is marked FIX, and run lastcall doctor again.")
    print("All is well.")


def _has_env_file() -> bool:
    return Path(".env").is_file()


async def _database(report: Report, settings: Settings) -> None:
    database = Database(settings.database_url, settings.backup_dir)
    if database.file:
        revision = _sqlite_revision(database.file)
    else:
        async with migrate.connection_to(database.url) as connection:
            revision = await connection.run_sync(migrate.revision_of)
    if schema.is_current(revision):
        state = "is up to date"
    else:
        state = f"will be {'upgraded' if revision else 'set up'} when the bot starts"
    report.ok("Database", f"{urls.describe(database.url)} {state}")
    if schema.is_current(revision):
        await _unclaimed_campaigns(report, database)
    if database.file:
        with report.checking("Backups"):
            _backups(report, database.file, database.backup_dir)


async def _unclaimed_campaigns(report: Report, database: Database) -> None:
    async with migrate.connection_to(database.url) as connection:
        count = len(await servers.unclaimed(connection))
    if count:
        advice = "They are never erased. If this is the bot that served them, run: lastcall claim"
        report.say("note", "Campaigns", f"{count} from before 0.3.0 belong to no bot yet. {advice}")


def _sqlite_revision(file: Path) -> str | None:
    _require_writable(file.parent, "DATABASE_URL")
    if not file.exists():
        return None
    if not os.access(file, os.R_OK | os.W_OK):
        raise OperatorError(f"This user may not change {file}. Give it to the user that runs the bot.")
    return files.check(file) if file.stat().st_size else None


def _backups(report: Report, file: Path, folder: Path) -> None:
    size = file.stat().st_size if file.exists() else 0
    _require_writable(folder, "BACKUP_DIR", room=size + _SPARE_BYTES)
    made = [copy.made for copy in backup.copies(file, folder) if copy.finished]
    newest = f"the newest is from {made[-1]:%Y-%m-%d %H:%M} UTC" if made else "there is none yet"
    report.ok("Backups", f"they go to {folder}; {newest}")


def _require_writable(folder: Path, setting: str, *, room: int = 0, created: bool = True) -> None:
    """A folder that is `created` when needed is judged by the nearest one that exists."""
    if created:
        folder = next(each for each in (folder, *folder.parents) if each.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise OperatorError(f"{folder} is not a folder that this user may write in. Mend that, or {setting}.")
    if (free := shutil.disk_usage(folder).free) < room:
        raise OperatorError(f"{folder} has only {free // 1_000_000} MB free. Make room, or change {setting}.")


async def _discord(report: Report, settings: Settings) -> None:
    token = settings.require_token()
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        application = client.application
        assert application is not None
        report.ok("Token", f"it belongs to {client.user}. Invite it with {invite_link(application.id)}")
        with report.checking("Intents"):
            _intents(report, settings, application.flags)
        with report.checking("Application"):
            if application.interactions_endpoint_url:
                raise OperatorError(
                    "Commands go to its Interactions Endpoint URL, and never reach the bot. "
                    "Clear that on the application's General Information page."
                )
        with report.checking("Installation"):
            _installation(report, application)
        with report.checking("User Install"):
            _user_install(report, application)
        if settings.dev_guild_id is not None:
            with report.checking("Commands"), connecting.explained():
                await _dev_guild(report, client, settings.dev_guild_id)
        with report.checking("Gateway"), connecting.explained():
            await _gateway(report, client, settings.shard_count or 1, application.approximate_guild_count)


def _intents(report: Report, settings: Settings, flags: discord.ApplicationFlags) -> None:
    if not settings.message_content:
        report.ok("Intents", "no privileged intent is needed")
    elif flags.gateway_message_content or flags.gateway_message_content_limited:
        report.ok("Intents", "Message Content is on, here and at Discord")
    else:
        raise OperatorError(connecting.NO_INTENT)


def _installation(report: Report, application: discord.AppInfo) -> None:
    """Discord's own Add App button uses these settings, and a new application's lack the bot."""
    for_servers = application.guild_integration_config
    defaults = (for_servers and for_servers.oauth2_install_params) or application.install_params
    if defaults is None:
        report.say("note", "Installation", "there are no default install settings; use the invite link")
    elif "bot" in defaults.scopes:
        report.ok("Installation", "a server that adds the app gets the bot too")
    else:
        raise OperatorError(
            "A server that adds the app gets its commands without the bot. On the application's "
            "Installation page, under Default Install Settings, add the scope bot to Guild Install."
        )


def _user_install(report: Report, application: discord.AppInfo) -> None:
    if application.user_integration_config is None:
        raise OperatorError(
            "The commands are also for people's own accounts, which the application does not allow. "
            "On its Installation page, under Installation Contexts, tick User Install."
        )
    report.ok("User Install", "people can add the app to their own accounts")


async def _dev_guild(report: Report, client: discord.Client, guild_id: int) -> None:
    try:
        await client.http.get_guild(guild_id)
    except (discord.Forbidden, discord.NotFound):
        raise OperatorError(NOT_IN_DEV_GUILD) from None
    report.say("note", "Commands", "DEV_GUILD_ID is set, so they are registered in that server alone")


async def _gateway(report: Report, client: discord.Client, shards: int, guilds: int) -> None:
    advised, _, limit = await client.http.get_bot_gateway()
    if guilds >= shards * _SERVERS_TO_A_SHARD:
        raise OperatorError(f"{guilds:,} servers need more shards. Set SHARD_COUNT={advised}")
    left = f"{limit['remaining']} of today's {limit['total']} logins are left"
    if seconds := connecting.pause(limit["total"], limit["remaining"], limit["reset_after"] / 1000, shards):
        raise OperatorError(
            f"Only {left}, so a start waits {seconds:.0f} seconds. See in the log why the bot restarts."
        )
    report.ok("Gateway", left)
