"""Only its whole name, or its plural, is a thing that is held. A part of one or a near spelling asks."""

import pytest

from tests.cogs.things.test_things import counts, game  # noqa: F401

# ruff: noqa: F811


@pytest.mark.parametrize(
    ("held", "typed"),
    [("protein bars", "bar"), ("Extinguisher", "extinguiser"), ("Rope", "Rope ladder"), ("滅火器", "滅伙器")],
)
async def test_a_near_name_is_that_one_or_a_new_one(game, held, typed):
    w, command, amys, _ = game
    await w.do(w.amy, command, name=f"{held} x3")
    before = await w.sheet(amys)
    asked = await w.do(w.amy, command, name=f"{typed} x2")
    assert held in asked.private
    assert not asked.public
    assert await w.sheet(amys) == before
    await w.restart()
    await w.press_twice(w.amy, held)
    assert (await counts(w, amys, held), await counts(w, amys, typed)) == ([5], [])
    await w.do(w.amy, command, name=f"{typed} x2")
    await w.press(w.amy, "new-item")
    assert (await counts(w, amys, held), await counts(w, amys, typed)) == ([5], [2])


@pytest.mark.parametrize(("held", "typed"), [("手機", "手槍"), ("Key 12", "Key 1"), ("Shotgun", "Handgun")])
async def test_another_thing_is_gained_with_no_question(game, held, typed):
    w, command, amys, _ = game
    for name in (held, typed):
        await w.do(w.amy, command, name=name)
    assert await counts(w, amys, typed) == [None]


@pytest.mark.parametrize("pair", ["Can Cans", "Battery Batteries", "Match Matches", "Knife Knives"])
@pytest.mark.parametrize("order", [1, -1])
async def test_a_plural_is_the_same_thing_in_every_command(game, pair, order):
    w, command, amys, bobs = game
    held, typed = pair.split()[::order]
    await w.do(w.amy, command, name=f"{held} x3")
    await w.do(w.amy, command, name=f"{typed} x4")
    await w.do(w.amy, "adjust", changes=f"{typed} +2")
    await w.do(w.amy, command, name=typed, remove=True, uses=1)
    await w.do(w.amy, command, name=typed, to=bobs, uses=1)
    await w.do(w.amy, "adjust", changes=f"give {bobs} 2 {typed}")
    assert (await counts(w, amys, held), await counts(w, bobs, held)) == ([5], [3])


async def test_taking_the_first_suggestion_keeps_what_was_typed(game):
    w, command, _, bobs = game
    await w.do(w.amy, command, name="car keys, box cutter")

    async def suggested(typed, **filled):
        return list((await w.suggest(w.amy, command, "name", typed, **filled)).values())

    assert await suggested("car") == ["car", "car keys"]
    assert await suggested("Rope, box") == ["Rope,box", "Rope,box cutter"]
    assert await suggested("Car keys") == ["car keys"]
    assert await suggested("Rope") == []
    assert await suggested("car", to=bobs) == await suggested("car", remove=True) == ["car keys"]


async def test_naming_a_piece_that_is_held_says_so(eotw):
    assert "Ann already has Phone" in await eotw.refused(eotw.amy, "eotw gear", name="phone")


async def test_a_near_name_allows_a_barred_item_again(risus):
    w = risus
    await w.do(w.amy, "risus reward", name="Lucky coin", bonus=1)
    await w.do(w.gm, "risus reward", name="Lucky coin", who="Ronin", remove=True)
    await w.do(w.gm, "risus reward", name="Lucky con", who="Ronin")
    await w.press(w.gm, "Lucky coin")
    assert await counts(w, "Ronin", "Lucky coin") == [None]
    await w.do(w.amy, "risus reward", name="Lucky coin", to="Luna")


@pytest.mark.parametrize(
    ("held", "stashed", "total"),
    [("Bandages", "Bandages x1", 2), ("Bandages x2", "Bandages", 3), ("Bandages x2", "Bandage x1", 3)],
)
async def test_what_is_taken_adds_to_what_is_held(game, held, stashed, total):
    w, command, amys, _ = game
    await w.do(w.amy, command, name=held)
    await w.do(w.amy, command, name=stashed, who="stash")
    before = await w.sheet(amys)
    await w.do(w.amy, "campaign show")
    await w.press(w.amy, "take-from-stash")
    await w.press(w.amy, amys)
    assert (await counts(w, amys, "Bandages"), await counts(w, amys, "Bandage")) == ([total], [])
    await w.do(w.gm, "undo")
    assert await w.sheet(amys) == before


async def test_money_is_counted_and_what_has_no_count_is_not_said_to_be_one(game):
    w, command, amys, _ = game
    await w.do(w.amy, command, name="20 quid, 30 zorkmid")
    await w.do(w.amy, "adjust", changes="quid -5")
    await w.do(w.amy, "adjust", changes="20 quid -5")
    await w.press(w.amy, "quid")
    assert await counts(w, amys, "quid") == [10]
    assert "has no count" in await w.refused(w.amy, "adjust", changes="30 zorkmid -5")


async def test_a_sessions_reward_asks_too_and_reaches_whoever_has_left(risus):
    w = risus
    await w.do(w.gm, "session start")
    await w.do(w.amy, "risus reward", name="Potion x2")
    await w.do(w.amy, "char leave")
    await w.do(w.gm, "session end")
    await w.press(w.gm, "reward")
    await w.fill(w.gm, await w.press(w.gm, "name-the-item"), name="Potoin", uses="3")
    await w.press(w.gm, "Potion")
    await w.do(w.amy, "char use", name="Ronin")
    assert await counts(w, "Ronin", "Potion") == [5]
