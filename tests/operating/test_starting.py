"""Whatever keeps the bot from starting is one line that says what to do."""

import re
import socket
import sys
from pathlib import Path

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.config import Settings
from bot.operating import connecting
from tests.support.fake_discord import TOKEN, Fault


@pytest.fixture
def closed_port():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        yield unheard.getsockname()[1]


def says(outcome, words):
    assert re.fullmatch(f"lastcall: .*{words}.*", outcome.error)
    assert TOKEN not in outcome.error
    assert "hunter2" not in outcome.error


async def test_with_no_token_it_exits_before_loading_the_bot(discord, tmp_path):
    program = [sys.executable, "-X", "importtime", "-m", "bot"]
    process = await discord.run(tmp_path, program=program, DISCORD_TOKEN=None)
    assert await process.exited() == 1
    assert "lastcall: DISCORD_TOKEN is not set" in process.output
    assert "lastcall demo" in process.output
    assert not re.search(r"\| +(bot.app|sqlalchemy)$", process.output, re.MULTILINE)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"DISCORD_TOKEN": "hunter2"}, "refused DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "Bot hunter2"}, "DISCORD_TOKEN: it has a space"),
        ({"DISCORD_TOKEN": '""'}, "DISCORD_TOKEN is not set"),
        ({"LOG_LEVEL": "loud"}, "LOG_LEVEL: .*'DEBUG'"),
        ({"MESSAGE_CONTENT": "perhaps", "SHARD_COUNT": "0"}, "MESSAGE_CONTENT: .*SHARD_COUNT: "),
        ({"SHARD_IDS": "0"}, "SHARD_IDS needs SHARD_COUNT"),
        ({"SHARD_IDS": "0,2", "SHARD_COUNT": "2"}, "from 0 to"),
        ({"SHARD_IDS": "1,1", "SHARD_COUNT": "2"}, "twice"),
        ({"DATABASE_URL": "mysql://u:hunter2@127.0.0.1/game"}, "must start with"),
        ({"DATABASE_URL": "sqlite:///notes.txt"}, "not a database.*lastcall restore"),
        ({"DATABASE_URL": "sqlite:///notes.txt/game.db"}, "may write there"),
        ({"MESSAGE_CONTENT": "true"}, "Message Content Intent is off"),
    ],
)
async def test_a_wrong_setting(lastcall, tmp_path, settings, words):
    (tmp_path / "notes.txt").write_text("Buy milk. " * 100)
    says(await lastcall(**{"DISCORD_TOKEN": TOKEN} | settings), words)


async def test_an_env_file_from_windows(lastcall, tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=hunter2\r\n", encoding="utf-8-sig")
    says(await lastcall(), "refused DISCORD_TOKEN")
    (tmp_path / ".env").write_text("DISCORD_TOKEN=hunter2\r\n", encoding="utf-16")
    says(await lastcall(), "UTF-8")


async def test_no_network(lastcall, closed_port, monkeypatch):
    monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{closed_port}/api")
    says(await lastcall(DISCORD_TOKEN=TOKEN), "Discord could not be reached")


async def test_no_gateway(lastcall, closed_port, monkeypatch):
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(f"ws://127.0.0.1:{closed_port}"))
    monkeypatch.setattr("discord.client.ExponentialBackoff.delay", lambda _: 0)
    says(await lastcall(DISCORD_TOKEN=TOKEN), "Discord could not be reached")


async def test_no_database_server(lastcall, closed_port):
    url = f"postgres://u:hunter2@127.0.0.1:{closed_port}/game"
    says(await lastcall(DISCORD_TOKEN=TOKEN, DATABASE_URL=url), "that the server is running")


async def test_discord_is_down(lastcall, discord):
    discord.faults.append(Fault("/users/@me", 503))
    says(await lastcall(DISCORD_TOKEN=TOKEN), "Discord answered 503")


async def test_a_dev_server_that_the_bot_is_not_in(lastcall, discord):
    discord.faults.append(Fault("/guilds/5/commands", 403))
    says(await lastcall(DISCORD_TOKEN=TOKEN, DEV_GUILD_ID=5), "DEV_GUILD_ID")


@pytest.mark.parametrize(("option", "words"), [("--game", "risus, eotw"), ("--language", "en, zh-TW")])
async def test_a_practice_table_that_does_not_exist(lastcall, option, words):
    says(await lastcall("demo", option, "chess"), words)


@pytest.mark.parametrize(("processes", "shards"), [(1, 1), (1, 16), (4, 4), (4, 16)])
def test_a_crash_loop_never_uses_up_the_days_logins(processes, shards):
    day, remaining = 86_400, 1000
    logins_at = [0.0] * processes
    while (now := min(logins_at)) < day:
        remaining -= shards // processes
        logins_at[logins_at.index(now)] = now + 1 + connecting.pause(1000, remaining, day - now, shards)
    assert 50 < remaining < 200


def test_ordinary_restarts_do_not_wait():
    assert connecting.pause(1000, 950, 80_000, shards=1) == 0


async def test_with_few_logins_left_it_waits_and_can_still_be_stopped(discord, tmp_path):
    discord.leave_logins(20)
    bot = await discord.run(tmp_path)
    await discord.until(lambda: "waits 3600 seconds" in bot.output)
    assert await bot.stop() == 0
    assert discord.logins == []
    assert "Traceback" not in bot.output


def test_every_setting_is_explained_and_its_example_is_valid(tmp_path):
    root, names = Path(__file__).parents[2], {name.upper() for name in Settings.model_fields}
    example = re.sub(r"(?m)^#(?=\w+=)", "", (root / ".env.example").read_text("utf-8"))
    assert set(re.findall(r"(?m)^(\w+)=", example)) == names
    assert names <= set(re.findall(r"(?m)^\| `(\w+)`", (root / "docs/operating.md").read_text("utf-8")))
    (tmp_path / "example").write_text(example)
    assert Settings(_env_file=tmp_path / "example").shard_ids == [0, 1]
