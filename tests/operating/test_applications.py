"""A test bot on the real database never takes the real bot's servers for ones that it has left."""

import sqlite3
from contextlib import closing

import pytest

from bot.storage.database import Database
from bot.storage.schema import campaigns
from tests.operating.test_housekeeping import HOUR, database_of, remove_the_bot, removed_at, wait
from tests.support import payloads
from tests.support.fake_discord import TOKEN
from tests.support.formats import RELEASED
from tests.support.samples import contents, filled_file, sql

OTHER = 77  # Another application.


async def set_campaigns(world, **values):
    await database_of(world).save_delivered_cards()
    async with database_of(world).writing() as connection:
        await connection.execute(campaigns.update().values(values))
        await connection.commit()


async def stored_campaigns(world):
    return (await contents(database_of(world)))["campaigns"]


@pytest.mark.parametrize("application_id", [OTHER, None])
@pytest.mark.parametrize("mark", [None, 1])
async def test_anothers_campaign_is_neither_marked_nor_erased(risus, application_id, mark):
    await set_campaigns(risus, application_id=application_id, removed_at=mark)
    before = await stored_campaigns(risus)
    await remove_the_bot(risus)
    await wait(risus, days=40)
    assert await stored_campaigns(risus) == before


async def test_an_older_campaign_goes_to_the_bot_that_posted_its_cards(risus):
    await set_campaigns(risus, application_id=None, removed_at=1)
    await risus.env.advance_time(HOUR)
    assert await removed_at(risus) is None
    await remove_the_bot(risus)
    await wait(risus, days=31)
    assert await stored_campaigns(risus) == []


async def test_sharing_a_server_gives_no_claim_to_an_older_campaign(risus):
    await set_campaigns(risus, application_id=None)
    before, backend = await stored_campaigns(risus), risus.env.backend
    real_bot = backend.make_user("The real bot", bot=True)
    for message in backend.messages[risus.channel.id].values():
        message.author_id = real_bot.id
    await risus.env.advance_time(HOUR)
    await remove_the_bot(risus)
    await wait(risus, days=40)
    assert await stored_campaigns(risus) == before


async def test_the_marks_of_an_earlier_release_are_dropped(tmp_path):
    file = tmp_path / "old.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript("PRAGMA synchronous=OFF;\n" + (RELEASED / "0.2.0.sql").read_text("utf-8"))
    sql(file, "UPDATE campaigns SET removed_at = 1")
    await Database(f"sqlite:///{file}").open()
    assert sql(file, "SELECT DISTINCT removed_at, application_id FROM campaigns") == [(None, None)]


async def test_the_operator_claims_what_no_card_proves(lastcall, tmp_path):
    file = await filled_file(tmp_path / "data/lastcall.db")
    sql(file, f"INSERT INTO campaigns VALUES (1, 1, 1, NULL, 'risus', NULL, {OTHER})")
    assert "run: lastcall claim" in (await lastcall("doctor", DISCORD_TOKEN=TOKEN)).printed
    assert (await lastcall("claim", DISCORD_TOKEN=TOKEN)).printed.endswith(": 1\n")
    owners = sql(file, "SELECT application_id FROM campaigns ORDER BY id")
    assert owners == [(OTHER,), (int(payloads.APPLICATION["id"]),)]
    assert "lastcall claim" not in (await lastcall("doctor", DISCORD_TOKEN=TOKEN)).printed
