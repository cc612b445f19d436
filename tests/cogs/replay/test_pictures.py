"""The pictures in a replay's page."""

import base64
import io
import random
import re

import discord
import pytest
from PIL import Image

from bot import limits
from bot.cogs.replay import album
from tests.cogs.replay.test_replay import in_order
from tests.support.payloads import UPLOAD_BYTES

EMOJI = 123456789012345678


@pytest.fixture
def message_content():
    return True


def png(color, size=(300, 200)):
    return saved(Image.new("RGB", size, color))


def noise(seed, side):
    return saved(Image.frombytes("RGB", (side, side), random.Random(seed).randbytes(3 * side * side)))


def saved(picture):
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=1)
    return file.getvalue()


async def page_of(w):
    return (await w.do(w.bob, "session replay")).files["replay.html"].decode()


def pictures_in(page):
    held = re.findall(r'href="data:image/webp;base64,([^"]+)"', page)
    return [Image.open(io.BytesIO(base64.b64decode(each))) for each in held]


@pytest.fixture
def downloads(risus, monkeypatch):
    """The addresses that the bot fetches. Discord has an emoji, and any avatar."""
    asked, cdn = [], risus.env.backend.cdn
    uploaded = cdn.get

    def get(url):
        if "/replay" not in url:  # The harness reads the reply's own files.
            asked.append(url)
        if url == f"{discord.Asset.BASE}/emojis/{EMOJI}.png":
            return png("gold", (128, 128))
        return png("teal", (512, 512)) if "/avatars/" in url else uploaded(url)

    monkeypatch.setattr(cdn, "get", get)
    return asked


async def test_a_picture_posted_twice_is_stored_once_and_what_is_no_picture_is_named(risus):
    w = risus
    await w.gm.send(w.channel, "The fort", attachments=[("map.png", png("red", (3200, 1600)))])
    await w.amy.send(w.channel, attachments=[("SPOILER_again.png", png("red", (3200, 1600)))])
    await w.amy.send(w.channel, attachments=[("broken.png", b"not a picture"), ("rules.pdf", b"%PDF")])
    page = await page_of(w)
    assert [each.size for each in pictures_in(page)] == [(1600, 800)]
    assert page.count('<use href="#p0"/>') == 2
    assert page.count("</summary>\n<figure>") == 1
    assert re.findall(">📎 (.*?)<", page) == ["broken.png", "rules.pdf"]
    assert w.words("replay-pictures-named", count=1) in page


async def test_emojis_and_a_proxys_face_are_drawn_and_no_typed_address_is_fetched(risus, downloads):
    w, typed = risus, "https://example.invalid/a.png"
    await w.chat(w.amy, f"Hah <:wink:{EMOJI}> <a:wink:{EMOJI}> <:gone:{EMOJI + 1}> <:short:1> {typed}")
    proxy = w.guild.create_webhook(w.channel)
    await proxy.send("Halt", username="Gatekeeper", embed=discord.Embed().set_image(url=typed))
    w.env.backend.users[w.messages()[-1].author_id].avatar = "abc123"
    page = await page_of(w)
    assert [each.size for each in pictures_in(page)] == [(64, 64), (128, 128)]
    assert page.count('class="emoji"') == 2
    assert ":gone: :short:" in page
    assert re.search(r'class="face"[^\n]*>Gatekeeper<', page)
    assert len(downloads) == 3
    assert all(url.startswith(discord.Asset.BASE) for url in downloads)


async def test_one_that_is_too_large_or_past_the_limit_is_named_and_never_fetched(
    risus, downloads, monkeypatch
):
    w = risus
    monkeypatch.setattr(limits, "REPLAY_PICTURES", 2)
    monkeypatch.setattr(limits, "PICTURE_BYTES", 5_000)
    files = [("huge.png", noise(0, 100)), ("kept.png", png("red")), ("late.png", png("blue"))]
    await w.gm.send(w.channel, attachments=files)
    assert re.findall(">📎 (.*?)<", await page_of(w)) == ["huge.png", "late.png"]
    assert [url.rpartition("/")[2] for url in downloads] == ["kept.png"]


@pytest.mark.slow
@pytest.mark.parametrize(("room", "all_fit"), [(400_000, True), (100_000, False)])
async def test_pictures_shrink_to_fit_and_the_rest_are_named(risus, monkeypatch, room, all_fit):
    w = risus
    monkeypatch.setattr(album, "ROOM", room)
    await w.gm.send(w.channel, attachments=[(f"{seed}.png", noise(seed, 500)) for seed in range(6)])
    page = await page_of(w)
    held, named = len(pictures_in(page)), page.count(">📎 ")
    assert held + named == 6
    assert held
    assert (named == 0) is all_fit
    assert len(page) < room * 4 / 3 + 20_000 < UPLOAD_BYTES


async def play_a_scene(w):
    cast = "# Study\nButler\n! Diary: A torn page.\n! Will: All to the cat.\n? Drawer: Brass key, Quill"
    await w.do(w.gm, "cast", file=("cast.txt", cast.encode()))
    sizes = {"Study": (900, 300), "Butler": (200, 100), "Diary": (500, 400), "Will": (333, 222)}
    for name, size in sizes.items():
        await w.do(w.gm, "cast", picture=("a.png", png("olive", size)), **{"for": name})
    await w.do(w.gm, "cast", encounter="Study")
    await w.press(w.gm, "bring-in")
    await w.do(w.gm, "say", who="Butler", text="This way, *sir*.")
    for handout, buttons in (("Diary", ["show-everyone"]), ("Will", ["show-some", "Ronin"])):
        await w.do(w.gm, "cast", encounter="Study")
        await w.pick(w.gm, handout)
        for button in buttons:
            await w.press(w.gm, button)
    w.dice.otherwise = 1
    await w.do(w.gm, "roll", dice="Drawer")


async def test_it_has_faces_voices_draws_and_only_the_handouts_that_everyone_saw(risus):
    w = risus
    await w.do(w.amy, "char edit", portrait=("me.png", png("pink", (400, 400))))
    await play_a_scene(w)
    said = await w.do(w.amy, "say", text="(After you.)")
    await w.chat(w.bob, "So polite", answering=said.messages[0])
    await w.do(w.amy, "say", text="A slip of the tongue")
    await w.press(w.amy, "take-back")
    for asker in (w.gm, w.amy):
        reply = await w.do(asker, "session replay")
        page = reply.files["replay.html"].decode()
        assert {each.size for each in pictures_in(page)} == {(128, 128), (900, 300), (128, 64), (500, 400)}
        assert re.findall(r'class="face"[^\n]*?<b[^>]*>(\w+)', page) == ["Butler", "Ronin"]
        assert "<p>This way, *sir*.</p>" in page
        assert "speech talk" not in page
        for file in reply.files.values():
            assert in_order(file.decode(), "This way", "A torn page", "Brass key", "↩ Ronin: (After you.)")
        assert [word for word in ("Will", "the cat", "Quill", "A slip") if word in reply.everything] == []
