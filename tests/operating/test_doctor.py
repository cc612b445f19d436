import re

import pytest

from tests.support.fake_discord import MESSAGE_CONTENT, TOKEN
from tests.support.samples import filled_file, sql


def to_mend(outcome):
    found = dict(re.findall(r"(?m)^FIX +([\w ]+): (.*)", outcome.printed))
    assert bool(found) == bool(outcome.error)
    return found


async def test_a_sound_set_up_passes_and_is_left_as_it_was(lastcall, discord, database_url, tmp_path):
    discord.flags = MESSAGE_CONTENT
    outcome = await lastcall("doctor", DISCORD_TOKEN=TOKEN, DATABASE_URL=database_url, MESSAGE_CONTENT=True)
    assert to_mend(outcome) == {}
    passed = set(re.findall(r"(?m)^ok +(\w+)", outcome.printed))
    assert passed >= {"Settings", "Database", "Token", "Intents", "Gateway"}
    assert "will be set up" in outcome.printed
    assert TOKEN not in outcome.printed
    assert {request.method for request in discord.requests} == {"GET"}
    assert not discord.logins
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("settings", "topic", "remedy"),
    [
        ({"SHARD_IDS": "1"}, "Settings", "needs SHARD_COUNT"),
        ({"DISCORD_TOKEN": ""}, "Token", "put DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "wrong"}, "Token", "Reset it"),
        ({"MESSAGE_CONTENT": "true"}, "Intents", "Turn it on there, or off here"),
        ({"DEV_GUILD_ID": "5"}, "Commands", "Invite it"),
        ({"DATABASE_URL": "sqlite:///notes.txt"}, "Database", "Restore a sound backup"),
        ({"DATABASE_URL": "sqlite:///notes.txt/game.db"}, "Database", "DATABASE_URL"),
        ({"BACKUP_DIR": "notes.txt/backups"}, "Backups", "BACKUP_DIR"),
        ({"HEALTH_FILE": "nowhere/health"}, "Health check", "HEALTH_FILE"),
    ],
)
async def test_each_fault_has_its_remedy(lastcall, tmp_path, settings, topic, remedy):
    (tmp_path / "notes.txt").write_text("Buy milk. " * 100)
    found = to_mend(await lastcall("doctor", **{"DISCORD_TOKEN": TOKEN} | settings))
    assert list(found) == [topic]
    assert remedy in found[topic]


async def test_one_fault_does_not_hide_the_next(lastcall, discord, tmp_path):
    sql(await filled_file(tmp_path / "data/lastcall.db"), "UPDATE alembic_version SET version_num = '9999'")
    discord.overrides["/oauth2/applications/@me"] = {"interactions_endpoint_url": "http://127.0.0.1/"}
    discord.leave_logins(300)
    found = to_mend(await lastcall("doctor", DISCORD_TOKEN=TOKEN))
    assert "newer release" in found["Database"]
    assert "Interactions Endpoint URL" in found["Application"]
    assert "300 of today's 1000 logins" in found["Gateway"]


async def test_too_few_shards(lastcall, discord):
    discord.shards = 3
    discord.overrides["/oauth2/applications/@me"] = {"approximate_guild_count": 2600}
    assert "SHARD_COUNT=3" in to_mend(await lastcall("doctor", DISCORD_TOKEN=TOKEN))["Gateway"]
    assert to_mend(await lastcall("doctor", DISCORD_TOKEN=TOKEN, SHARD_COUNT=3)) == {}


@pytest.mark.parametrize("scopes", [["applications.commands"], ["applications.commands", "bot"]])
async def test_the_default_install_must_bring_the_bot(lastcall, discord, scopes):
    for_servers = {"oauth2_install_params": {"scopes": scopes, "permissions": "0"}}
    discord.installs["0"] = for_servers
    found = to_mend(await lastcall("doctor", DISCORD_TOKEN=TOKEN))
    assert ("add the scope bot" in found.get("Installation", "")) == ("bot" not in scopes)


@pytest.mark.parametrize("installs", [{"0": {}}, {}])
async def test_user_install_must_be_ticked(lastcall, discord, installs):
    discord.installs = installs
    assert "tick User Install" in to_mend(await lastcall("doctor", DISCORD_TOKEN=TOKEN))["User Install"]
