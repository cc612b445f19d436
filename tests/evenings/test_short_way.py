"""A whole evening of each game with only the commands that a newcomer is taught, and otherwise buttons."""

from pathlib import Path

import pytest

pytestmark = pytest.mark.parametrize("language", ["en", "zh-TW"])

FOR_PLAYERS = {"roll", "char show"}
FOR_GMS = {"campaign start", "campaign show", "cast", "adjust", "say", "undo"}
SCENE = "# Street\nPorter\n! Note: Meet me at the pier.\n\n"


@pytest.fixture
def w(world, monkeypatch):
    """Every slash command passes through `do`, so any other fails the test."""
    do = world.do

    async def only_the_short_way(actor, command, /, **options):
        assert command in (FOR_GMS if actor is world.gm else FOR_PLAYERS), f"/{command} is the long way"
        return await do(actor, command, **options)

    monkeypatch.setattr(world, "do", only_the_short_way)
    return world


async def from_home(w, label):
    return await w.press(w.gm, label, on=await w.do(w.gm, "campaign show"))


async def from_menu(w, label):
    assert w.words(f"button-{label}") in await w.do(w.gm, "campaign show")
    return await w.pick(w.gm, w.words(f"button-{label}"))


async def from_sheet(w, player, label):
    return await w.press(player, label, on=await w.do(player, "char show"))


async def stored(w, name):
    return next(sheet for sheet in await w.stored_sheets() if sheet["name"] == name)


async def dice_left(w, player, trait):
    lines = (await w.do(player, "char show")).private.splitlines()
    return next(line for line in lines if line.startswith(trait)).removeprefix(trait).strip()


async def open_the_table(w, game, cast, sheets):
    await w.do(w.gm, "campaign start", game=game)
    await from_home(w, "open-cast")
    await w.fill(w.gm, await w.press(w.gm, "edit"), text=cast)
    for player, sheet in zip((w.amy, w.bob), sheets, strict=True):
        await w.press(player, "join")
        await w.dm(player, sheet)


async def start_session(w):
    started = await w.fill(w.gm, await from_home(w, "start-session"), title="Fog")
    assert w.words("session-titled", number=1, title="Fog") in started.public


async def speak_and_show_a_handout(w):
    spoken = await w.do(w.gm, "say", text="This came for you.", who="Porter")
    assert "Porter" in spoken.public
    await w.do(w.gm, "cast")
    await w.press(w.gm, "Street")
    await w.pick(w.gm, "Note")
    assert "Meet me at the pier" in (await w.press(w.gm, "show-everyone")).public


async def bring_in_and_fight(w):
    await w.do(w.gm, "cast")
    await w.press(w.gm, "Street")
    await w.press(w.gm, "bring-in")
    return await from_home(w, "start-fight")


async def end_session(w):
    ended = await w.fill(w.gm, await from_home(w, "end-session"), recap="They got away.")
    assert "They got away." in ended.public


async def read_replay(w, *told):
    story = (await from_home(w, "last-replay")).files
    assert all(each in story["replay.md"].decode() for each in ("This came for you", "at the pier", *told))


async def test_an_evening_of_risus(w):
    gm, amy, bob = w.gm, w.amy, w.bob
    sheets = (
        "Name: Ronin\nSword 3, Running 5, Gossip 4, Haggling 3",
        "Name: Luna\nImp 5, Prayer 4, Herbs 4, Sums 2",
    )
    await open_the_table(w, "risus", SCENE + "Thug: Club 1", sheets)
    await start_session(w)
    await speak_and_show_a_handout(w)

    # A request, answered from its button and by a typed line.
    await from_home(w, "ask-roll")
    await w.fill(gm, await w.press(gm, "add-note"), note="Who saw it?")
    assert (await w.press(gm, "send-request")).pinged == {amy.id, bob.id}
    await w.press(amy, "roll")
    assert w.words("success") in (await w.press(amy, "Gossip", rolls="6511")).public
    assert w.words("request-answered") in (await w.do(bob, "roll", dice="Prayer", rolls="1111")).public

    # From the sheet: a roll, and a team.
    await from_sheet(w, amy, "roll")
    assert "Haggling" in (await w.press(amy, "Haggling", rolls="661")).public
    await from_sheet(w, amy, "lead-team")
    await w.press(amy, "Running")
    await w.press(bob, "help")
    await w.press(bob, "Sums")
    assert "Luna" in (await w.press(amy, "roll", rolls="66111 61")).public

    # A fight, in which Ronin is hit twice.
    await bring_in_and_fight(w)
    for defense in ("111", "11"):
        await w.press(gm, "attack")
        await w.press(gm, "Thug")
        await w.pick(gm, "Ronin")
        await w.press(gm, "Club")
        await w.press(amy, "defend")
        await w.press(amy, "Sword", rolls=f"6 {defense}")
        await w.press(gm, "next-round")
    assert "1/3" in await dice_left(w, amy, "Sword")
    await from_sheet(w, amy, "attack")
    await w.press(amy, "Running", rolls="66666 1")
    await w.press(gm, "end-fight")

    # Healing, and a rest that the GM takes back.
    await from_sheet(w, bob, "heal")
    await w.pick(bob, "Ronin")
    await w.press(bob, "Herbs", rolls="6111")
    assert "2/3" in await dice_left(w, amy, "Sword")
    await from_menu(w, "rest")
    await w.pick(gm, w.words("home-hours", hours=1))
    assert "3/3" in await dice_left(w, amy, "Sword")
    await w.do(gm, "undo")
    assert "2/3" in await dice_left(w, amy, "Sword")

    await end_session(w)
    await from_menu(w, "give-reward")
    await w.fill(gm, await w.press(gm, "name-the-item"), name="Coin", uses="2")
    assert "Coin" in await w.do(bob, "char show")
    await from_sheet(w, bob, "use")
    await w.press(bob, "use-one")
    await from_sheet(w, bob, "give")
    await w.press(bob, "Ronin")
    assert "Coin" not in await w.do(bob, "char show")
    await w.fill(gm, await from_home(w, "adjust-sheets"), changes="Ronin Sword max")
    assert "3/3" in await dice_left(w, amy, "Sword")
    await w.fill(amy, await from_sheet(w, amy, "edit"), description="Owes everyone.")
    assert "Owes everyone." in await w.do(amy, "char show")
    await read_replay(w, "Who saw it?", "Thug", "They got away.")


async def test_an_evening_of_the_end_of_the_world(w):
    gm, amy, bob = w.gm, w.amy, w.bob
    features = "Physical: +Fast -Tires\nMental: +Lore -Vague\nSocial: +Kind -Shy"
    sheets = (
        f"Name: Ann\n3 2 4 3 2 2\n{features}\nEquipment: Umbrella (damage 1)",
        f"Name: Ben\n4 3 2 2 3 2\n{features}\nEquipment: Axe (damage 2)",
    )
    await open_the_table(w, "eotw", SCENE + "Ghoul: 2, damage 1, limit 3", sheets)

    assert w.words("eotw-vote-title") in (await from_home(w, "open-vote")).public
    for player in (amy, bob):
        await w.press(player, "decline")
        await w.press(player, "confirm")
    assert w.words("button-open-vote") not in await w.do(gm, "campaign show")
    await start_session(w)
    await speak_and_show_a_handout(w)

    # A request, answered from its button and by a typed line; and a roll from the sheet.
    await from_home(w, "ask-roll")
    await w.pick(gm, w.words("difficulty", difficulty=1))
    assert (await w.press(gm, w.words("choice-logic"))).pinged == {amy.id, bob.id}
    await w.press(amy, "roll")
    assert w.words("success") in (await w.press(amy, "roll", rolls="16666 6")).public
    assert w.words("request-answered") in (await w.do(bob, "roll", dice="logic", rolls="666 6")).public
    await from_sheet(w, amy, "roll")
    assert w.words("failure") in (await w.press(amy, "roll", rolls="66666 6")).public

    # A fight, in which Ann is bitten.
    await bring_in_and_fight(w)
    await w.press(gm, w.words("choice-npcs"))
    await w.press(gm, "attack")
    await w.press(gm, "Ghoul")
    await w.pick(gm, "Ann")
    await w.press(gm, "roll", rolls="166")
    await w.press(gm, "next-side")
    await from_sheet(w, bob, "attack")
    await w.press(bob, "roll", rolls="16666")
    await w.press(gm, "end-fight")

    # They find food, eat some and share the rest.
    await w.do(gm, "adjust", changes="Ben Cans +3")
    await w.press(gm, "new-item")
    await from_sheet(w, bob, "use")
    await w.press(bob, "use-one")
    await from_sheet(w, bob, "give")
    await w.pick(bob, "Cans")
    await w.pick(bob, w.words("things-all", count=2))
    await w.press(bob, "Ann")
    assert [(each["name"], each["uses"]) for each in (await stored(w, "Ann"))["equipment"]][1:] == [
        ("Cans", 2)
    ]

    # Her stress becomes a trauma, which is treated and heals.
    await from_sheet(w, amy, "check-wounds")
    await w.press(amy, w.words("button-convert", category=w.words("choice-physical")))
    assert len((await stored(w, "Ann"))["traumas"]) == 1
    await from_menu(w, "treat")
    await w.press(gm, "Ann")
    await from_menu(w, "pass-days")
    assert (await w.pick(gm, w.words("home-days", days=1))).pinged == {amy.id}
    await w.press(amy, "roll", rolls="166")
    assert not (await stored(w, "Ann"))["traumas"]

    await end_session(w)
    await from_menu(w, "advance-party")
    for owner in (amy, bob):
        await w.fill(amy, await w.press(amy, "new-feature"), positive="Brave", negative="Rash")
        await w.press(gm, "confirm")
        for _feature in range(2):
            await w.press(owner, w.words("choice-social"))
    assert w.words("button-advance-party") not in await w.do(gm, "campaign show")
    assert "Brave" in await w.do(bob, "char show")
    await read_replay(w, "Ghoul", "They got away.")


async def test_the_long_way_fails_an_evening(w):
    with pytest.raises(AssertionError, match="long way"):
        await w.do(w.gm, "session start")


async def test_the_help_and_the_first_guide_teach_these_commands_and_no_other(w):
    name = "evening.md" if w.language == "en" else f"evening.{w.language}.md"
    guide = (Path(__file__).parents[2] / "docs" / name).read_text(encoding="utf-8")
    for text in (guide, w.words("help-start")):
        assert {path for path in w.commands() if f"/{path}" in text} == FOR_PLAYERS | FOR_GMS
