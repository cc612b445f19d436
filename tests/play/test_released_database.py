"""Each database under released/ was written by a release, with a fight, a vote and a draft in progress.

Every later release must open it and play on, through the buttons that were posted then. Never edit one.
"""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.app import create_bot
from bot.config import Settings
from bot.i18n import LANGUAGES

RELEASED = sorted((Path(__file__).parent / "released").glob("*.sql"))


async def open_released(w, dump, path):
    """Its first line says who and where its ids are, and lists its buttons. This world's take their place."""
    text = dump.read_text(encoding="utf-8")
    then = json.loads(text.partition("\n")[0].removeprefix("-- "))
    w.train = w.guild.create_text_channel("train")
    now = {str(id): str(getattr(w, name).id) for name, id in then["ids"].items()}
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(re.sub(r"\d{17,20}", lambda id: now.get(id[0], id[0]), text))
    w.env.backend.advance_clock(400 * 24 * 3600)
    settings = Settings.model_construct(database_url=f"sqlite:///{path}", backup_dir=path.parent)
    await w.restart(create_bot(settings, w.dice))
    return then["buttons"]


@pytest.mark.parametrize("dump", RELEASED, ids=lambda dump: dump.stem)
async def test_a_released_database_opens_and_plays_on(world, dump, tmp_path):
    w = world
    buttons = await open_released(w, dump, tmp_path / "released.db")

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
