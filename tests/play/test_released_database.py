"""0.1.0.sql was written by the first release, with a fight, a vote and a draft in progress.

Every later release must open it and play on, through the buttons that were posted then.
"""

from bot.i18n import LANGUAGES
from tests.support.formats import RELEASED
from tests.support.releases import open_released


async def test_a_released_database_opens_and_plays_on(world, tmp_path):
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
