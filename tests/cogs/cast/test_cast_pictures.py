import io
import random
import zipfile

import discord
import pytest
from PIL import Image

from bot import limits
from bot.cogs.characters import exports
from bot.cogs.records.housekeeping import sweep_pictures
from bot.ui.pictures import shrunk
from tests.support.pictures import encoded, shown, stored, upload

CAST = ("cast.txt", b"# Study\nButler\n! Map: The cellar.\n# Garden\nButler\n! Map: The maze.")
LARGE = upload((3200, 1600))
FACE, FULL = [((256, 128), "beside")], [((1600, 800), "below")]


@pytest.fixture
async def w(risus):
    await risus.do(risus.gm, "cast", file=CAST)
    return risus


async def attach(w, subject, picture=LARGE):
    return await w.do(w.gm, "cast", picture=picture, **{"for": subject})


async def show_map(w, encounter="Study"):
    await w.do(w.gm, "cast", encounter=encounter)
    await w.pick(w.gm, "Map")
    return await w.press(w.gm, "Show everyone")


async def sweep_twice(w):
    for _ in range(2):
        await sweep_pictures(w.env.bot.dispatcher.database)


async def test_an_npc_has_one_face_in_every_encounter_and_speaks_with_it(w):
    attached = await attach(w, "butler")
    assert (shown(attached), attached.public) == (FACE, "")
    await w.do(w.gm, "cast", encounter="Study")
    await w.press(w.gm, "cast-delete")
    await w.press(w.gm, "confirm")
    await w.do(w.gm, "cast", file=("cast.txt", b"# Garden\nButler\nGardener"))
    await sweep_twice(w)
    assert shown(await w.do(w.gm, "say", text="You rang?", who="Butler")) == FACE


async def test_handouts_of_one_name_each_have_their_own(w):
    labels = [*await w.suggest(w.gm, "cast", "for", "map")]
    assert len(labels) == 2
    await attach(w, labels[1])
    assert not shown(await show_map(w, "Study"))
    assert shown(await show_map(w, "Garden")) == FULL


async def test_the_encounter_option_can_name_its_subject(w):
    assert shown(await w.do(w.gm, "cast", encounter="Study", picture=LARGE)) == FULL
    await w.do(w.gm, "cast", encounter="Study")
    assert FULL[0] in shown(await w.press(w.gm, "bring-in"))


async def test_refusals(w):
    assert "for:" in await w.refused(w.gm, "cast", picture=LARGE)
    assert "no picture" in await w.refused(w.gm, "cast", **{"for": "Butler"})
    assert "Study" not in await w.refused(w.amy, "cast", picture=LARGE, **{"for": "Butler"})


async def test_a_removed_one_is_kept_only_while_the_table_has_seen_it(w):
    await attach(w, "Map")
    await show_map(w)
    assert shown(await w.do(w.gm, "cast", **{"for": "Map"})) == FULL
    await w.press(w.gm, "remove-picture")
    await sweep_twice(w)
    assert await stored(w) == 1
    await w.do(w.gm, "undo")
    await sweep_twice(w)
    assert await stored(w) == 0


async def test_a_gms_space_is_limited_and_removing_one_frees_it_at_once(w, monkeypatch):
    noise = ("noise.png", encoded(Image.frombytes("RGB", (200, 200), random.Random(0).randbytes(120_000))))
    await attach(w, "Study", noise)
    [(*_, data)] = (await w.database())["pictures"]
    monkeypatch.setattr(limits, "PICTURE_SPACE", len(data) * 3 // 2)
    assert "MiB" in await w.refused(w.gm, "cast", picture=noise, **{"for": "Garden"})
    assert shown(await w.do(w.amy, "char edit", portrait=noise))
    await w.press(w.gm, "remove-picture", on=await w.do(w.gm, "cast", **{"for": "Study"}))
    assert shown(await attach(w, "Garden", noise))


async def test_without_attach_files_a_posted_handout_keeps_its_words(w):
    await attach(w, "Map")
    await w.do(w.gm, "cast", encounter="Study")
    await w.pick(w.gm, "Map")
    granted = discord.Permissions.all() ^ discord.Permissions(attach_files=True)
    w.payload = {"app_permissions": str(granted.value)}
    posted = await w.press(w.gm, "Show everyone")
    assert "The cellar." in posted.public
    assert not shown(posted)
    assert posted.private.count("Attach Files") == 1


async def exported_zips(w):
    await w.do(w.gm, "cast")
    (name, _), *zips = (await w.press(w.gm, "export")).downloads
    assert name == "cast-risus.txt"
    return zips


@pytest.mark.parametrize(("part_bytes", "parts"), [(exports.PART_BYTES, 1), (1, 3)])
async def test_an_export_brings_back_each_picture_in_its_place(w, monkeypatch, part_bytes, parts):
    monkeypatch.setattr(exports, "PART_BYTES", part_bytes)
    await w.do(w.gm, "cast", file=("cast.txt", "# ../地窖?\nButler".encode()))
    for subject in ("Butler", "Map #2", "地窖"):
        await attach(w, subject)
    zips = await exported_zips(w)
    assert len(zips) == parts
    assert not any(".." in name for _, data in zips for name in zipfile.ZipFile(io.BytesIO(data)).namelist())
    for each in reversed(zips):
        await w.do(w.amy, "cast", file=each)
    await sweep_twice(w)
    for subject, picture in (("Butler", FACE), ("Map #2", FULL), ("地窖", FULL)):
        assert shown(await w.do(w.amy, "cast", **{"for": subject})) == picture
    assert "no picture" in await w.refused(w.amy, "cast", **{"for": "Map"})


async def test_a_zip_takes_its_turns_at_the_shared_thread_a_picture_at_a_time(w, monkeypatch):
    for subject in ("Butler", "Map", "Map #2"):
        await attach(w, subject, upload((64, 64 + len(subject))))
    (archive,) = await exported_zips(w)
    thread, turns = w.env.bot.dispatcher._computing, []
    submit = thread.submit
    monkeypatch.setattr(thread, "submit", lambda work, *args: turns.append(work) or submit(work, *args))
    await w.do(w.amy, "cast", file=archive)
    assert turns.count(shrunk) == 3


async def test_a_zip_whose_pictures_do_not_all_fit_saves_nothing(w, monkeypatch):
    for subject in ("Map", "Map #2"):
        await attach(w, subject)
    (archive,) = await exported_zips(w)
    one = zipfile.ZipFile(io.BytesIO(archive[1])).getinfo("handouts/Study/Map.webp").file_size
    monkeypatch.setattr(limits, "PICTURE_SPACE", one * 3 // 2)
    assert "MiB" in await w.refused(w.amy, "cast", file=archive)
    assert "Study" not in await w.do(w.amy, "cast")


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ({"word/document.xml": b"<w/>"}, "not a text file"),
        ({"cast.txt": CAST[1], "npcs/Butler.webp": b"?"}, "picture"),
        ({"cast.txt": b" " * (limits.PICTURE_BYTES + 1)}, "10 MiB"),
    ],
)
async def test_a_zip_that_is_no_export_is_refused(w, contents, cause):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, each in contents.items():
            archive.writestr(name, each)
    assert cause in await w.refused(w.gm, "cast", file=("cast.zip", data.getvalue()))
    assert "not a text file" in await w.refused(w.gm, "cast", file=("cast.zip", data.getvalue()[:40]))


@pytest.mark.parametrize(
    ("before", "after", "name", "kept"),
    [
        ("Buttler", "Butler", "Butler", FACE),
        ("管家", "老管家\n>\n女僕", "老管家", FACE),
        ("Stranger: Sword 3\n> The heir.", "Prince: Sword 3\n> The heir.", "Prince", FACE),
        ("! Scrap: Meet at dawn.", "! Letter: Meet at dawn.", "Letter", FULL),
        ("Zombie: Bite 2", "Dog: Bite 2", "Dog", []),
        ("Rat: Bite 2", "Rat king: Bite 5", "Rat king", []),
        ("Guard: Axe 2", "Guard A: Axe 2\nGuard B: Axe 2", "Guard A", []),
    ],
)
async def test_a_picture_follows_a_rename_but_not_a_replacement(risus, before, after, name, kept):
    w = risus
    await w.do(w.gm, "cast", file=("cast.txt", f"# Inn\n{before}".encode()))
    await attach(w, before.removeprefix("! ").partition(":")[0])
    await w.do(w.gm, "cast", file=("cast.txt", f"# Inn\n{after}".encode()))
    assert shown(await w.do(w.gm, "cast", **{"for": name})) == kept
