from datetime import timedelta

import pytest

from bot.app import create_bot
from bot.cogs.records.housekeeping import FIRST_ROUND
from bot.config import Settings
from bot.storage import backup, files, servers
from tests.support.samples import contents, fill, needs_sqlite

HOUR = 3600


def database_of(world):
    return world.env.bot.dispatcher.database


async def wait(world, **span):
    """Skips to the last hour, rather than sit through hundreds of rounds."""
    rounds = world.env.bot.get_cog("Housekeeping").rounds
    rounds.cancel()
    await world.env.settle()
    await world.env.advance_time(timedelta(**span).total_seconds() - HOUR)
    await world.restart()
    await world.env.advance_time(HOUR)
    world.errors.require_none()


async def remove_the_bot(world):
    guild = world.env.backend.guilds[world.guild.id]
    world.env.backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    del world.env.backend.guilds[guild.id]
    await world.env.settle()
    return guild


async def removed_at(world):
    return (await servers.removals(database_of(world)))[world.guild.id]


@needs_sqlite
async def test_there_is_one_backup_a_day(risus):
    database = database_of(risus)
    assert not database.backup_dir.exists()
    await risus.env.advance_time(FIRST_ROUND.total_seconds())
    assert len(backup.copies(database.file, database.backup_dir)) == 1
    await risus.env.advance_time(24 * HOUR)
    first, second = backup.copies(database.file, database.backup_dir)
    assert second.made.date() - first.made.date() == timedelta(days=1)
    assert files.check(second.path)
    assert b"Ronin" in second.path.read_bytes()


@needs_sqlite
async def test_a_backup_that_fails_is_tried_again(world, caplog):
    database = database_of(world)
    database.backup_dir.write_text("a file, where the folder should be")
    await world.env.advance_time(FIRST_ROUND.total_seconds())
    assert "The daily backup failed" in caplog.text
    database.backup_dir.unlink()
    await world.env.advance_time(HOUR)
    assert len(backup.copies(database.file, database.backup_dir)) == 1


async def test_the_places_of_cards_are_saved(risus):
    reply = await risus.do(risus.amy, "risus roll", trait="Sword", rolls="123")
    database = database_of(risus)
    assert database.replies
    await risus.env.advance_time(FIRST_ROUND.total_seconds())
    assert reply.messages[0].id in [row[3] for row in (await contents(database))["cards"]]


async def test_a_servers_data_goes_after_30_days_and_players_keep_their_characters(risus):
    elsewhere = risus.env.create_guild("Elsewhere")
    channel, amy = elsewhere.create_text_channel("inn"), elsewhere.add_member(risus.amy.user)
    await risus.env.settle()
    await risus.do(amy, "campaign start", game="risus", name="The Inn", at=channel)
    await risus.do(risus.amy, "risus roll", trait="Sword", rolls="123")
    database = database_of(risus)
    await database.save_delivered_cards()
    fort = next(row[0] for row in (await contents(database))["campaigns"] if row[1] == risus.guild.id)
    await fill(database, scope=1000, guild_id=risus.guild.id)  # An ended campaign, with a row of each kind.
    await servers.claim(database)
    before = await contents(database)

    await remove_the_bot(risus)
    await wait(risus, days=29, hours=23)
    assert (await contents(database_of(risus)))["documents"] == before["documents"]
    await risus.env.advance_time(2 * HOUR)

    left = {name: [row for row in rows if not {fort, 1000} & set(row[:3])] for name, rows in before.items()}
    assert await contents(database_of(risus)) == left
    assert (await risus.sheet("Ronin", by=amy, at=channel))["name"] == "Ronin"
    assert "The Inn" in await risus.do(amy, "campaign show", at=channel)
    if database.file:
        stored = b"".join(part.read_bytes() for part in database.file.parent.glob("lastcall.db*"))
        assert b"The Fort" not in stored


async def test_a_server_with_the_commands_alone_keeps_its_campaigns_for_as_long_as_it_plays(risus):
    def leave_the_cache():
        risus.env.bot._connection._guilds.pop(risus.guild.id, None)

    async def housekeeping_after(days):
        housekeeping = risus.env.bot.get_cog("Housekeeping")
        housekeeping.rounds.cancel()
        await risus.env.settle()
        await risus.env.advance_time(days * 24 * HOUR)
        await housekeeping._review_servers()

    leave_the_cache()
    await housekeeping_after(days=0)
    assert await removed_at(risus) is not None
    for _ in range(3):
        first = await risus.do(risus.amy, "risus roll", trait="Sword", rolls="456")
        second = await risus.do(risus.amy, "risus roll", trait="Sword", rolls="456")
        assert "Ronin" in first.public
        assert "scope=bot" in first.private
        assert not second.private
        await housekeeping_after(days=29)
    assert "The Fort" in await risus.do(risus.gm, "campaign show")
    await housekeeping_after(days=2)
    assert await servers.removals(database_of(risus)) == {}


async def test_coming_back_clears_the_removal(risus):
    guild = await remove_the_bot(risus)
    assert await removed_at(risus) == int(risus.env.now().timestamp())
    backend = risus.env.backend
    backend.guilds[guild.id] = guild
    joined = {"id": str(guild.id), "name": guild.name, "member_count": 6}
    backend.emit("GUILD_CREATE", joined)
    await risus.env.settle()
    assert await removed_at(risus) is None


async def test_a_removal_and_a_return_are_noticed_after_being_offline(risus):
    guild = risus.env.backend.guilds.pop(risus.guild.id)
    await risus.restart()
    await risus.env.advance_time(HOUR)
    assert await removed_at(risus) is not None

    risus.env.backend.guilds[guild.id] = guild
    await wait(risus, days=40)
    assert await removed_at(risus) is None
    assert "The Fort" in await risus.do(risus.gm, "campaign show")


async def test_an_outage_is_not_a_removal(risus):
    risus.env.backend.emit("GUILD_DELETE", {"id": str(risus.guild.id), "unavailable": True})
    await risus.env.advance_time(HOUR)
    assert risus.env.bot.get_guild(risus.guild.id).unavailable
    assert await removed_at(risus) is None


@pytest.mark.slow
async def test_nothing_is_erased_while_the_gateway_is_down(world):
    database = database_of(world)
    await fill(database, guild_id=5)
    await servers.claim(database)
    await servers.set_removed(database, 5, 1)
    await world.env.bot.ws.close()
    await world.env.advance_time(HOUR)
    assert await servers.removals(database) == {5: 1}


class TestWithShards:
    @pytest.fixture
    def simcord_bot(self, database_url):
        return create_bot(Settings.model_construct(database_url=database_url, shard_count=2, shard_ids=[1]))

    @pytest.mark.slow
    async def test_a_process_judges_only_its_own_servers(self, simcord_env):
        database = simcord_env.bot.dispatcher.database
        theirs, theirs_gone, ours, ours_gone = (number << 22 for number in (2, 4, 3, 5))
        for guild_id in (theirs, theirs_gone, ours, ours_gone):
            await fill(database, scope=guild_id, guild_id=guild_id)
        await servers.claim(database)
        for guild_id in (theirs_gone, ours_gone):
            await servers.set_removed(database, guild_id, 1)
        await simcord_env.advance_time(FIRST_ROUND.total_seconds())
        now = int(simcord_env.now().timestamp())
        assert await servers.removals(database) == {
            theirs: None,
            theirs_gone: 1,
            ours: pytest.approx(now, abs=1),
        }
        await simcord_env.bot.close()
