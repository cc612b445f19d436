"""Each VERSION.sql was written by that release, with fights, a vote and drafts in progress.

Every later release must open it and play on, through the buttons that were posted then.
"""

from bot.i18n import LANGUAGES
from tests.support.formats import RELEASED
from tests.support.pictures import shown
from tests.support.releases import open_as_posted, open_released


async def test_the_first_releases_database_opens_and_plays_on(world, tmp_path):
    w = world
    buttons = (await open_released(w, RELEASED / "0.1.0.sql", tmp_path / "released.db"))["buttons"]

    async def press_old(actor, button, at, **how):
        card = (await w.do(actor, "roll", dice="1", at=at)).messages[0]
        return await w.press_id(actor, card, buttons[button], **how)

    for language in LANGUAGES:
        await w.do(w.gm, "me language", language=language)
        for table, name in ((w.channel, "Ronin"), (w.train, "Ann")):
            assert name in (await w.do(w.gm, "campaign export", at=table)).files["log.md"].decode()
            assert name in await w.do(w.gm, "campaign show", at=table)
    await w.do(w.gm, "me language", language="en")
    for actor in (w.amy, w.bob, w.cat, w.dan):
        assert (await w.do(actor, "me export")).files

    assert await w.traits("Ronin") == {"Sword": 2, "Running": 5}
    await press_old(w.amy, "Defend", w.channel)
    assert "Running 5 → 4" in await w.press(w.amy, "Running", rolls="6666 11111")
    assert "Running 4 → 5" in await w.press(w.amy, "reroll", rolls="66666")
    assert "Herbs 3 → 4" in await press_old(w.gm, "Undo", w.channel)

    assert (await w.sheet("Ben", by=w.bob, at=w.train))["traumas"][0]["name"] == "Grief"
    await press_old(w.amy, "Vote", w.train)
    for category in ("Physical", "Mental", "Social"):
        closed = await w.press(w.amy, f"{category} keep")
    assert "Ann: Physical ▲ raise" in closed.public

    await w.dm(w.cat, "Claws 4")
    assert "Tabby joins" in await w.dm(w.cat, "done")


async def test_what_waited_at_a_table_of_risus_in_0_2_0_plays_on(world, tmp_path):
    w, gm, amy, bob = world, world.gm, world.amy, world.bob
    press_old = await open_as_posted(w, RELEASED / "0.2.0.sql", tmp_path / "released.db")

    assert "Coin, uses 2 → 1" in await press_old(amy, "risus.reroll", rolls="666")
    await press_old(amy, "risus.defend")
    assert "Running 4 → 3" in await w.press(amy, "Running", rolls="6666 1111")
    assert "露娜 fails to heal Ronin" in await press_old(bob, "risus.pick.heal", "Prayer", rolls="1111")
    assert "Success · 2 successes · 露娜" in await press_old(bob, "risus.team.roll", rolls="6611")
    await press_old(bob, "risus.answer")
    assert "Passed: 露娜" in await w.press(bob, "Imp", rolls="66611")
    assert "Titan joins" in await press_old(gm, "admit")
    assert "still to act: Titan, Rat" in await press_old(w.dan, "fight.join", at=w.cellar)
    assert "Round 2" in await press_old(gm, "risus.next")
    assert "Tabby joins" in await w.dm(w.cat, "done")
    assert await w.traits("Tabby") == {"Claws": 4}

    assert "露娜: gains Key" in await w.fill(gm, await press_old(gm, "risus.reward.item"), name="Key")
    assert "怕火" in (await press_old(gm, "cast.show", "Street")).private
    assert "The mill burned." in (await press_old(gm, "session.replay")).files["replay.md"].decode()
    assert "A false start has ended" in (await press_old(gm, "campaign.export")).files["log.md"].decode()
    ended = await w.do(gm, "session end")
    assert "Session 2: The Street" in ended
    assert "Running 5 → 3" in ended


async def test_what_waited_at_the_end_of_the_world_in_0_2_0_plays_on(world, tmp_path):
    w, gm, amy, bob = world, world.gm, world.amy, world.bob
    press_old = await open_as_posted(w, RELEASED / "0.2.0.sql", tmp_path / "released.db")
    w.channel = w.train

    assert "Test Willpower" in await w.do(gm, "campaign show")
    assert "Success · 1 success · Ben" in await press_old(bob, "eotw.builder.roll", rolls="166 5")
    assert "Test Willpower" not in await w.do(gm, "campaign show")
    await press_old(amy, "eotw.give.pick", "Pistol")
    assert "Ann hands Pistol to Ben" in await w.press(amy, "Ben")
    assert "Shunned is gone" in await press_old(amy, "eotw.recover", rolls="111")
    assert "Ann advances: ＋Fast, －Tires" in await press_old(gm, "eotw.advance.confirm")
    for category in ("Mental", "Social"):
        await press_old(bob, "eotw.ballot.mark", f"{category} keep")
    await press_old(gm, "eotw.vote.close.ask")
    assert "Ann: Physical ▲ raise" in await w.press(gm, "confirm")
    assert "Round 2" in await press_old(gm, "eotw.next")
    assert "⬜ Dog" in await press_old(gm, "eotw.start.first", "Players", at=w.tunnel)
    await w.dm(w.dan, "+Calm, -Vague")
    assert "Mental: Logic 4, Willpower 3" in await w.dm(w.dan, "done")
    features = (await w.sheet("Dana"))["features"]
    assert [each["name"] for each in features] == ["Quick", "Frail", "Calm", "Vague"]
    ended = await w.do(gm, "session end")
    assert "Session 2: The Platform" in ended
    assert "Physical stress 0 → 2" in ended


async def test_what_waited_at_a_table_of_risus_in_0_3_0_plays_on(world, tmp_path):
    w, gm, amy, bob = world, world.gm, world.amy, world.bob
    press_old = await open_as_posted(w, RELEASED / "0.3.0.sql", tmp_path / "released.db")

    diary = await press_old(amy, "handout.read")
    assert "最後一頁被撕掉了" in diary.private
    assert shown(diary) == [((60, 40), "below")]
    assert w.words("handout-not-yours") in await press_old(bob, "handout.read")
    assert "露娜: gains Candle ×3" in await press_old(bob, "table.take")
    await press_old(bob, "things.open", w.words("button-take-from-stash"))
    assert "Stash: Rice 3 → 2" in await w.press(bob, "露娜")
    assert "Gossip 3 → 2" in await press_old(gm, "adjust.answer", "Gossip")

    assert (await w.traits("露娜", by=bob, at=w.guild.create_text_channel("before")))["Herbs"] == 4
    await press_old(bob, "adjust.keep")
    assert (await w.traits("露娜", by=bob, at=w.guild.create_text_channel("after")))["Herbs"] == 5

    assert shown(await w.do(bob, "char show", who="Ronin")) == [((256, 171), "beside")]
    await press_old(amy, "portrait.remove")
    assert not shown(await w.do(bob, "char show", who="Ronin"))
    said = await w.do(gm, "say", text="This way.")
    assert said.public.startswith("Butler")
    assert shown(said) == [((60, 40), "beside")]

    await press_old(bob, "draft.choose", "Undo")
    assert "Greta joins" in await w.press(bob, "done")
    assert await w.traits("Greta") == {"Cook": 5}


async def test_what_waited_at_the_end_of_the_world_in_0_3_0_plays_on(world, tmp_path):
    w, gm, amy, bob = world, world.gm, world.amy, world.bob
    press_old = await open_as_posted(w, RELEASED / "0.3.0.sql", tmp_path / "released.db")
    w.channel = w.train

    assert "Stash: Can ×4" in await w.do(amy, "campaign show")
    log = (await w.do(amy, "log export")).everything
    assert "Recovery tests" in log
    assert "Cut" not in log  # Ben has made it private since.
    assert "Success · 1 success · Ben" in await press_old(bob, "eotw.help.roll", rolls="166")
    assert "Ann" in (await press_old(amy, "line.answer", "Count", rolls="1666")).public
    assert "Helmet" in (await press_old(bob, "eotw.gear.answer", "Helmet")).public
    assert "Porter joins" in (await press_old(w.cat, "import.answer", "Yes")).public
    assert "Session 2: The Platform" in await w.do(gm, "session end")
