"""What is a character's in any game goes wherever they do."""

import json

import pytest

from bot import i18n
from bot.cogs.characters import profiles
from tests.support.pictures import shown, upload


@pytest.fixture(autouse=True)
def a_field(monkeypatch):
    """As a new field would be added: its key, and its label."""
    monkeypatch.setattr(profiles, "FIELDS", ("motto",))
    pieces = i18n._pieces
    label = {"profile-motto": ("Motto",)}
    monkeypatch.setattr(
        i18n, "_pieces", lambda language, key, args: label.get(key) or pieces(language, key, args)
    )


async def set_motto(w, actor, motto, **who):
    await w.do(actor, "char show", **who)
    return await w.fill(actor, await w.press(actor, "profile"), motto=motto)


async def test_it_travels_and_is_in_the_replay(risus):
    w, other = risus, risus.guild.create_text_channel("other")
    await set_motto(w, w.amy, "Never *twice*")
    await w.do(w.dan, "campaign start", game="risus", at=other)
    await w.do(w.amy, "char use", name="Ronin", at=other)
    assert "Motto: Never *twice*" in await w.do(w.dan, "char show", who="Ronin", at=other)
    assert "Motto: Never *twice*" in (await w.do(w.bob, "session replay")).files["replay.html"].decode()
    await w.do(w.amy, "undo")
    assert "Motto" not in await w.do(w.amy, "char show")


async def test_a_gms_change_stays_at_their_table(risus):
    await set_motto(risus, risus.gm, "Guilty", who="Ronin")
    assert "Motto: Guilty" in await risus.do(risus.amy, "char show")
    assert "Motto" not in await risus.do(risus.amy.user, "char show")


async def test_it_is_exported_and_imported(eotw):
    w = eotw
    await w.do(w.gm, "eotw npc", name="Ghoul", stats="3")
    for owner, name, importer in ((w.amy, "Ann", w.cat), (w.gm, "Ghoul", w.gm)):
        await set_motto(w, owner, "Onward", who=name)
        file = await w.sheet(name)
        assert file["profile"] == {"motto": "Onward"}
        assert "Motto: Onward" in await w.do(importer, "char import", text=json.dumps(file))
    assert "profile" not in await w.sheet("Ben")


async def test_its_words_and_its_portrait_do_not_replace_each_other(risus):
    w = risus
    await set_motto(w, w.amy, "Never")
    await w.do(w.amy, "char edit", portrait=upload())
    assert "Motto: Never" in await w.do(w.amy, "char show")
    await set_motto(w, w.amy, "Always")
    assert shown(await w.do(w.amy, "char show"))
