import json

import discord
import pytest

from bot import limits
from bot.cogs.records.housekeeping import sweep_pictures
from tests.support.pictures import opened, shown, stored, upload

FACE = [((256, 171), "beside")]


async def sweep(w):
    await sweep_pictures(w.env.bot.dispatcher.database)


@pytest.fixture
async def w(risus):
    assert shown(await risus.do(risus.amy, "char edit", portrait=upload())) == FACE
    return risus


async def test_it_is_on_the_sheet_and_not_on_rolls(w):
    sheet = await w.do(w.bob, "char show", who="Ronin")
    assert shown(sheet) == FACE
    assert "Haggling 3" in sheet
    assert "ortrait" not in sheet
    assert not shown(await w.do(w.amy, "risus roll", trait="Sword", rolls="123"))


async def test_it_travels_to_the_next_table_and_is_removed_from_both(w):
    cellar = w.guild.create_text_channel("cellar")
    await w.do(w.cat, "campaign start", game="risus", at=cellar)
    assert shown(await w.do(w.amy, "char use", name="Ronin", at=cellar)) == FACE
    await w.do(w.amy, "char show", at=cellar)
    await w.press(w.amy, "remove-portrait")
    assert not shown(await w.do(w.amy, "char show"))
    assert not shown(await w.do(w.amy.user, "char show"))


async def test_it_can_be_set_away_from_any_table(w):
    assert shown(await w.do(w.bob.user, "char edit", portrait=upload())) == FACE
    assert shown(await w.do(w.bob, "char show")) == FACE


async def test_exports_have_it_beside_the_json_which_does_not_name_it(w):
    files = (await w.do(w.amy, "char export")).files
    assert opened(files["Ronin.webp"]).size == (256, 171)
    assert "profile" not in json.loads(files["Ronin.json"])
    assert (await w.do(w.gm, "campaign export")).files["characters/ronin.webp"] == files["Ronin.webp"]
    own = (await w.do(w.amy, "me export")).files
    [(id, *_)] = (await w.database())["pictures"]
    assert own["characters/ronin.webp"] == own[f"picture-{id}.webp"] == files["Ronin.webp"]
    assert files["Ronin.webp"] not in (await w.do(w.bob, "me export")).files.values()


async def test_a_file_cannot_claim_a_stored_picture(w):
    [(id, *_)] = (await w.database())["pictures"]
    file = await w.sheet("Luna") | {"name": "Copy", "profile": {"portrait": str(id)}}
    await w.do(w.cat, "char import", text=json.dumps(file))
    assert not shown(await w.do(w.cat, "char show"))


async def test_a_removed_one_outlasts_one_sweep_for_undo_and_then_goes(w):
    await w.do(w.amy, "say", text="Hello.")
    await w.do(w.amy, "char show")
    await w.press(w.amy, "remove-portrait")
    await sweep(w)
    await w.do(w.amy, "undo")
    await sweep(w)
    await sweep(w)
    assert shown(await w.do(w.amy, "char show")) == FACE
    await w.press(w.amy, "remove-portrait")
    await sweep(w)
    assert await stored(w) == 1
    await sweep(w)
    assert (await stored(w), (await w.database())["picture_uses"]) == (0, [])


async def test_it_is_erased_with_its_player_even_if_a_gm_uploaded_it(eotw):
    w = eotw
    await w.do(w.gm, "char edit", who="Ann", portrait=upload())
    await w.do(w.bob, "char edit", portrait=upload())
    await w.do(w.amy, "me forget")
    await w.press(w.amy, "confirm")
    assert [owner for _, owner, *_ in (await w.database())["pictures"]] == [w.bob.id]


async def test_refusals_store_nothing(w):
    assert "Ronin" in await w.refused(w.bob, "char edit", who="Ronin", portrait=upload())
    assert "PNG, JPEG" in await w.refused(w.amy, "char edit", portrait=("me.png", b"hello"))
    huge = ("me.png", bytes(limits.PICTURE_BYTES + 1))
    assert "10 MiB" in await w.refused(w.amy, "char edit", portrait=huge)


async def test_without_attach_files_cards_go_without_it_and_the_remedy_is_told_once(w):
    w.payload = {
        "app_permissions": str((discord.Permissions.all() ^ discord.Permissions(attach_files=True)).value)
    }
    first, second = [await w.do(w.amy, "say", text="Hello.") for _ in range(2)]
    assert "Hello." in first.public
    assert not shown(first)
    assert "Attach Files" in first.private
    assert not second.private


async def test_a_card_that_is_posted_apart_from_the_reply_has_it_too(w):
    await w.do(w.amy, "char leave")
    await w.do(w.amy, "char use")
    assert shown(await w.press(w.amy, "Ronin")) == FACE
