"""A whole evening of each game, with talk between the actions, within the budgets for inputs."""

from contextlib import contextmanager

import pytest

from tests.support.replies import raw_text, read

pytestmark = [
    pytest.mark.parametrize("language", ["en", "zh-TW"]),
    pytest.mark.parametrize("message_content", [True]),
]

TALK = ("wait, whose turn is it?", "我去拿個飲料", "lol", "2 of them are behind you", "快跑啊！！", "ok")
SECRETS = ("Street", "killer", "Finale", "Countess")
CASTS = {
    "risus": """# Street
殭屍 ×10：Bite 1
Constable (ally): Truncheon 3
> The real killer.

# Cellar
Rat x2: Gnaw 1

# Finale
Countess: Venom 6""",
    "eotw": """# Street
殭屍 ×10：2，傷害 1，上限 3
Constable (ally): 3 2 4 3 2 2, armor 1
> The real killer.

# Cellar
Rat x2: 1, limit 1

# Finale
Countess: 5""",
}


@contextmanager
def budget(w, inputs, *, public_messages=None):
    before, w.inputs = {message.id for message in w.visible(w.onlooker)}, 0
    yield
    assert 0 < w.inputs <= inputs
    if public_messages is not None:
        assert len({message.id for message in w.visible(w.onlooker)} - before) == public_messages


@pytest.fixture
def w(world):
    world.onlooker = world.member("Eve")
    return world


async def talk(w, at=None):
    """It scrolls the cards away, and the bot keeps out of it."""
    for speaker, line in zip((w.amy, w.bob, w.gm) * 2, TALK, strict=True):
        assert not (await w.chat(speaker, line, at=at)).messages


async def press_newest(w, player, label, at=None):
    """A button on the bot's last message there, so that nobody scrolls past another card."""
    channel, bot = at or w.channel, w.env.bot.user
    *_, newest = (m for m in w.visible(w.onlooker) if (m.channel_id, m.author_id) == (channel.id, bot.id))
    assert w.find(player, label)[0].id == newest.id
    return await w.press(player, label)


def text_in(w, channel):
    return "\n".join(read(raw_text(m)) for m in w.visible(w.onlooker) if m.channel_id == channel.id)


async def prepare(w, game):
    await w.do(w.gm, "campaign start", game=game, name="Friday")
    with budget(w, 8, public_messages=0):
        await w.do(w.gm, "cast")
        await w.fill(w.gm, await w.press(w.gm, "edit"), text=CASTS[game])


async def open_encounter(w, title, at=None):
    await w.do(w.gm, "cast", at=at)
    await w.press(w.gm, title)
    return await w.press(w.gm, "cast-fight")


async def zombies_left(w):
    """Their numbers, having checked that the rats are gone and the ally is not."""
    names = [sheet["name"] for sheet in await w.stored_sheets()]
    assert "Constable" in names
    assert not any(name.startswith("Rat") for name in names)
    return {int(name.removeprefix("殭屍")) for name in names if name.startswith("殭屍")}


def assert_tidy(w):
    """The cast's secrets were kept, and no fight has left its buttons behind."""
    assert not [secret for secret in SECRETS for player in (w.amy, w.dan) if secret in w.seen_by(player)]
    for label in ("attack", "defend", "end-fight", "nudge"):
        with pytest.raises(AssertionError, match="no button"):
            w.find(w.onlooker, label)


async def test_an_evening_of_risus(w):
    gm, amy, bob, cat, dan = w.gm, w.amy, w.bob, w.cat, w.dan
    await prepare(w, "risus")
    await w.do(amy, "char import", text="Name: Ronin\nSword 3, Running 5, Gossip 4, Haggling 3")
    await w.do(bob, "char import", text="姓名：露娜 [召喚5] [祈禱4] [藥草4] [心算2]")

    # Kit's player types only the name and the words on the sheet.
    await w.press(cat, "join")
    await w.dm(cat, "Kit")
    await w.press(cat.user, "skip")
    await w.dm(cat, "Claws, Climbing, Purring, Naps")
    for label in (*"5433", "done"):
        await w.press(cat.user, label)
    assert await w.traits("Kit") == {"Claws": 5, "Climbing": 4, "Purring": 3, "Naps": 3}
    await talk(w)

    with budget(w, 2):
        assert w.words("success") in (await w.chat(amy, ".r gossip vs 2 誰看到了？", rolls="6511")).public
    await talk(w)
    with budget(w, 1):
        assert w.words("failure") in (await w.press(amy, "again", rolls="6111")).public

    # The street. Duke arrives in its first round, and then the horde attacks.
    with budget(w, 6):
        await open_encounter(w, "Street")
    await talk(w)
    await press_newest(w, amy, "attack")
    await w.pick(amy, "殭屍")
    await w.press(amy, "Sword", rolls="111 6")
    await w.do(dan, "char import", text="Name: Duke\nFists 5, Boasting 5")
    await w.press(dan, "join-fight")
    await talk(w)
    with budget(w, 8, public_messages=1):
        await w.do(gm, "risus attack", who="殭屍", target="party")
        assert (await w.press(gm, "Bite")).pinged == {amy.id, bob.id, cat.id, dan.id}
    for player, trait in ((amy, "Running"), (bob, "藥草"), (cat, "Naps")):
        await w.press(player, "defend")
        await w.press(player, trait)
        await talk(w)
    await w.press(dan, "defend")
    await w.restart()
    w.dice.otherwise = 1
    bitten = await w.press(dan, "Fists", rolls="6")
    w.dice.otherwise = None
    assert w.words("risus-group-hits", who="殭屍 ×10", hits=1, attacks=10) in bitten.public
    assert (await w.traits("Ronin"))["Running"] == 4

    # Attacking as last round goes on to the next of the horde once one has fallen.
    for fallen in ("殭屍 1", "殭屍 2"):
        await w.press(gm, "next-round")
        await talk(w)
        with budget(w, 2):
            await press_newest(w, amy, "attack")
            await w.press(amy, "Sword", rolls="666 1")
        assert (await w.sheet(fallen))["out"]

    # The party splits.
    cellar = await w.thread("cellar")
    await open_encounter(w, "Cellar", at=cellar)
    await w.press(gm, "join-fight")
    await w.press(gm, "露娜")
    await w.do(gm, "risus fight", action="add", who="kit", at=cellar)
    await talk(w, at=cellar)
    assert (await w.do(gm, "risus ask", at=cellar)).pinged == {bob.id, cat.id}
    await w.press(bob, "roll")
    await w.press(bob, "team-up")
    await w.press(bob, "祈禱")
    await w.press(cat, "help")
    await w.press(cat, "Naps")
    assert w.words("success") in (await w.press(bob, "roll", rolls="1111 611")).public
    await w.do(gm, "risus attack", who="Constable", target="殭屍", trait="Truncheon", rolls="666 1")
    await w.restart()
    await w.do(bob, "risus attack", target="all", trait="召喚", at=cellar, rolls="6666 1 1")
    await w.do(gm, "risus fight", action="end", at=cellar)
    assert "Rat" not in text_in(w, w.channel)
    assert "殭屍" not in text_in(w, cellar)

    # They come back up, and the beaten clear themselves away.
    await talk(w)
    await press_newest(w, bob, "attack")
    await w.pick(bob, "殭屍")
    await w.press(bob, "召喚", rolls="66666 1")
    with budget(w, 1):
        await w.press(gm, "end-fight")
    assert await zombies_left(w) == set(range(5, 11))
    assert_tidy(w)


async def test_an_evening_of_the_end_of_the_world(w):
    gm, amy, bob, cat, dan = w.gm, w.amy, w.bob, w.cat, w.dan
    await prepare(w, "eotw")
    await w.do(amy, "char import", text="Name: Ann\n3 2 4 3 2 2\nEquipment: Umbrella (damage 1)")
    await w.do(bob, "char import", text="姓名：柏宇\n4 3 2 2 3 2\n裝備：斧頭（傷害 2）")

    # Kit's player types only the name and the words on the sheet.
    await w.press(cat, "join")
    await w.dm(cat, "Kit")
    for value in "223324":
        await w.press(cat.user, value)
    for words in ("+Quick -Frail", "+Calm -Forgetful", "+Kind -Shy", "Torch"):
        await w.dm(cat, words)
    for label in ("skip", "done"):
        await w.press(cat.user, label)
    assert list((await w.sheet("Kit"))["characteristics"].values()) == [2, 2, 3, 3, 2, 4]
    await talk(w)

    with budget(w, 2):
        assert w.words("success") in (await w.chat(amy, ".r logic vs 1 誰看到了？", rolls="16666 6")).public
    await talk(w)
    with budget(w, 1):
        assert w.words("failure") in (await w.press(amy, "again", rolls="66666 6")).public

    # The street. Duke arrives in its first round, and then the horde attacks.
    with budget(w, 6):
        await open_encounter(w, "Street")
        await w.press(gm, w.words("choice-players"))
    await talk(w)
    await press_newest(w, bob, "attack")
    await w.pick(bob, "斧頭")
    await w.press(bob, "roll", rolls="66666")
    await w.do(dan, "char import", text="Name: Duke\n3 3 3 3 2 2")
    await w.press(dan, "join-fight")
    await w.press(gm, "next-side")
    await talk(w)
    await w.restart()
    with budget(w, 8, public_messages=1):
        await w.do(gm, "eotw attack", who="殭屍", target="party", rolls="156" * 4 + "456" * 6)
    assert [(await w.stress(name))[0] for name in ("Ann", "柏宇", "Kit", "Duke")] == [2, 2, 2, 2]

    # Attacking as last round goes on to the next of the horde once one has fallen.
    for fallen in ("殭屍 1", "殭屍 2"):
        await w.press(gm, "next-round")
        await talk(w)
        with budget(w, 2):
            await press_newest(w, bob, "attack")
            await w.press(bob, "roll", rolls="16666")
        assert (await w.stress(fallen))[0] == 3
        await w.press(gm, "next-side")

    # The party splits.
    cellar = await w.thread("cellar")
    await open_encounter(w, "Cellar", at=cellar)
    await w.press(gm, w.words("choice-npcs"))
    assert "殭屍" not in text_in(w, cellar)
    await w.press(gm, "join-fight")
    await w.press(gm, "Ann")
    await w.do(gm, "eotw fight", action="add", who="kit", at=cellar)
    await talk(w, at=cellar)
    assert (await w.do(gm, "eotw ask", stat="willpower", at=cellar)).pinged == {amy.id, cat.id}
    for player in (amy, cat):
        await w.press(player, "roll")
        await w.press(player, "roll", rolls="1666")
    await w.do(gm, "eotw attack", who="Rat", target="all", at=cellar, rolls="16 66")
    assert (await w.stress("Ann"))[0] == 3
    await w.do(gm, "eotw attack", who="Constable", target="殭屍", rolls="1236")
    await w.restart()
    await w.do(amy, "eotw attack", target="rat", at=cellar, rolls="1666")
    await w.do(cat, "eotw attack", target="rat", at=cellar, rolls="166")
    await w.do(gm, "eotw fight", action="end", at=cellar)
    assert "Rat" not in text_in(w, w.channel)
    assert "殭屍" not in text_in(w, cellar)

    # Only those out of the fight may see to their wounds, and the beaten clear themselves away.
    await w.refused(bob, "trauma convert", category="physical")
    await w.press(amy, "check-wounds")
    await w.press(amy, w.words("button-convert", category=w.words("choice-physical")))
    assert (await w.stress("Ann"))[0] == 0
    await talk(w)
    with budget(w, 1):
        await w.press(gm, "end-fight")
    assert await zombies_left(w) == set(range(4, 11))
    assert_tidy(w)
    await w.do(gm, "trauma treat", who="party")
    assert (await w.do(gm, "eotw time", days=1)).pinged == {amy.id}
