"""/log export, /campaign export and /me export: what they hold, after the end too, and when they are long."""

import json
import re

import pytest
from sqlalchemy import event

from bot.cogs.characters import exports
from bot.storage import history

RONIN = "Name: Ronin\nSword 4, Running 4, Gossip 4, Haggling 3"


async def log_md(w, actor, **how):
    return (await w.do(actor, "log export", **how)).files["log.md"].decode()


async def end(w):
    await w.do(w.gm, "campaign end")
    await w.press(w.gm, "confirm")


async def test_a_secret_roll_is_set_apart_until_it_is_revealed(risus):
    w = risus
    await w.do(w.amy, "risus roll", trait="Sword", note="poison", secret=True, rolls="641")
    for reader in (w.gm, w.amy):
        files = (await w.do(reader, "log export")).files
        assert (b"poison" in files["log.md"], b"poison" in files["private.md"]) == (False, True)
    assert "poison" not in (await w.do(w.bob, "log export")).everything
    await w.press(w.amy, "reveal")
    files = (await w.do(w.gm, "log export")).files
    assert (b"poison" in files["log.md"], "private.md" in files) == (True, False)


async def test_the_log_has_a_heading_for_each_day_and_no_other(risus):
    await risus.do(risus.amy, "roll", dice="1d6", note="# not a heading", rolls="3")
    risus.wait(48 * 60)
    await risus.do(risus.amy, "roll", dice="1d6", rolls="4")
    title, *days = re.findall(r"(?m)^#.*", await log_md(risus, risus.bob))
    assert title == "# The Fort"
    assert len(set(days)) == len(days) == 2
    assert all(re.fullmatch(r"## \d{4}-\d\d-\d\d", day) for day in days)


@pytest.mark.parametrize("language", ["en", "zh-TW"])
async def test_a_campaigns_export_has_a_front_page_and_sets_unplayed_sheets_apart(risus):
    w = risus
    await w.do(w.gm, "risus npc", name="Chief", traits="Axe 4")
    await w.do(w.amy, "char import", text=RONIN)
    await w.press(w.gm, "admit")
    await w.do(w.cat, "char import", text="Name: Titan\nSmash 9, Roar 9")
    await w.press(w.gm, "turn-away")
    await w.do(w.gm, "char leave", who="Luna")
    files = (await w.do(w.gm, "campaign export")).files
    sheets = {name.removesuffix(".txt") for name in files if name.endswith(".txt")}
    assert sheets == {
        "characters/ronin",
        "characters/luna",
        "private/characters/chief",
        "set-apart/ronin",
        "set-apart/titan",
    }
    assert all(f"{name}.json" in files for name in sheets)
    assert "Sword 4" in files["characters/ronin.txt"].decode()
    assert "Sword 3" in files["set-apart/ronin.txt"].decode()
    about, party, left, npcs, rules, apart = files["README.md"].decode().split("\n## ")
    assert all(word in about for word in ("The Fort", "Risus", "Gus"))
    assert ("Ronin" in party, "Luna" in left, "Chief" in npcs) == (True, True, True)
    assert rules.startswith(w.words("house-rules"))
    assert f"Ronin · {w.words('export-replaced')}" in apart
    assert f"Titan · {w.words('export-turned-away')}" in apart


@pytest.mark.parametrize("in_thread", [False, True])
async def test_an_ended_campaign_can_still_be_exported(eotw, in_thread):
    w = eotw
    at = await w.thread() if in_thread else w.channel
    await w.do(w.gm, "eotw npc", name="Ghoul", stats="3")
    await w.do(w.gm, "roll", dice="1d6", note="ambush", secret=True, rolls="3")
    await w.do(w.amy, "char leave")
    await end(w)
    assert (await w.sheet(by=w.amy, at=at))["name"] == "Ann"
    assert (await w.sheet(by=w.bob, at=at))["traumas"][0]["name"] == "Grief"
    assert (await w.sheet("ben", by=w.amy, at=at))["traumas"][0]["name"] == ""
    assert (await w.sheet(f"<@{w.bob.id}>", by=w.amy, at=at))["name"] == "Ben"
    await w.refused(w.amy, "char export", who="Ghoul", at=at)
    assert set(await w.suggest(w.amy, "char export", "who")) == {"Ann", "Ben"}
    log = await log_md(w, w.amy, at=at)
    assert "The Last Train" in log
    assert "ambush" not in log
    await w.refused(w.amy, "campaign export", at=at)
    assert "ambush" in (await w.do(w.gm, "campaign export", at=at)).everything
    assert "no campaign" in await w.refused(w.amy, "log export", at=w.guild.create_text_channel("other"))


async def test_after_the_end_a_sheet_keeps_its_items_and_a_stranger_gets_their_own(risus):
    w = risus
    await w.do(w.gm, "risus reward", who="Ronin", name="Keepsake")
    await w.do(w.cat.user, "char import", text=RONIN.replace("Ronin", "Wanderer"))
    await end(w)
    assert "Keepsake" in (await w.do(w.gm, "campaign export")).files["characters/ronin.txt"].decode()
    assert "Keepsake" in (await w.do(w.amy, "char export")).everything
    assert (await w.sheet(by=w.cat))["name"] == (await w.sheet("wand", by=w.cat))["name"] == "Wanderer"


async def test_my_copy_outlasts_the_next_campaign(eotw):
    w = eotw
    await w.do(w.gm, "roll", dice="1d6", note="ambush", secret=True, rolls="3")
    await end(w)
    await w.do(w.cat, "campaign start", game="risus", name="The Fort")
    assert "The Last Train" not in await log_md(w, w.amy)
    copy = await w.press(w.amy, "my-copy")
    assert set(copy.files) == {"characters/ann.json", "characters/ann.txt", "log.md", "log.jsonl"}
    assert "ambush" not in copy.everything
    assert not copy.public


@pytest.fixture
async def long_log(risus, monkeypatch):
    """Batches and parts are made small, so that a few actions fill several."""
    monkeypatch.setattr(history, "_BATCH", 2)
    monkeypatch.setattr(exports, "PART_BYTES", 30)
    for number in range(6):
        await risus.do(risus.amy, "roll", dice="1d6", note=f"note{number}", rolls="3")
    return risus


@pytest.mark.parametrize("command", ["log export", "campaign export", "me export"])
async def test_a_long_export_comes_in_parts_with_each_action_once(long_log, command):
    w = long_log
    reply = await w.do(w.amy if command == "me export" else w.gm, command)
    data = {name: file.decode() for name, file in reply.files.items() if re.match("my-data|log.*jsonl", name)}
    assert len(data) > 1
    assert re.findall(r"note(\d)", "".join(data.values())) == list("012345")
    assert all(json.loads(text) for text in data.values())
    assert "Preparing" not in reply


async def test_exports_at_once_take_one_reader_between_them(long_log):
    w = long_log
    engine, reading_history, most = w.env.bot.dispatcher.database._readers.sync_engine, set(), []

    @event.listens_for(engine, "before_cursor_execute")
    def started(connection, cursor, statement, *_):
        if "ORDER BY history.number" in statement:
            reading_history.add(id(connection.connection.dbapi_connection))
            most.append(len(reading_history))

    event.listen(engine, "checkin", lambda connection, _: reading_history.discard(id(connection)))
    await w.at_once([actor.slash(w.channel, "log export") for actor in (w.gm, w.amy, w.bob)])
    assert len(most) > 12
    assert max(most) == 1


async def test_a_part_that_discord_does_not_take_is_not_passed_over(long_log):
    long_log.env.inject_error("POST", "/webhooks/*", status=403, code=50013)
    reply = await long_log.do(long_log.gm, "log export")
    assert set(reply.files) == {"log.md", "log.jsonl"}
    assert "incomplete" in reply.private
