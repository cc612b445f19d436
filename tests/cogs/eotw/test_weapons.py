"""What counts in an attack when nothing is said, and who helps."""

import pytest


@pytest.fixture
async def w(eotw):
    await eotw.do(eotw.gm, "eotw npc", name="Ghoul", stats="2")
    await eotw.do(eotw.gm, "eotw fight", action="start", first="players")
    eotw.dice.otherwise = 6
    return eotw


async def attack(w, player, **options):
    return await w.do(player, "eotw attack", target="Ghoul", **options)


async def give_guns(w, who):
    for name in ("Pistol", "Rifle"):
        await w.do(w.gm, "eotw gear", who=who, name=name, damage=2, uses=5)


async def rounds(w, who):
    return [gear["uses"] for gear in (await w.sheet(who))["equipment"] if "uses" in gear]


async def test_the_only_weapon_is_used_in_a_physical_attack_alone(w):
    assert "1 success + Umbrella 1 = 2 stress" in await attack(w, w.amy, rolls="1666")
    assert "1 success = 1 stress" in await attack(w, w.amy, category="social", rolls="166")
    assert "Umbrella" not in (await w.do(w.amy, "eotw test", stat="dexterity")).public


@pytest.mark.parametrize(
    "options", [{}, {"using": "Pistol, Rifle"}, {"weapon": "Pistol", "using": "Rifle"}], ids=str
)
async def test_several_weapons_take_one_tap_and_the_answer_is_remembered(w, options):
    await give_guns(w, "Ann")
    w.dice.otherwise = None
    asked = await attack(w, w.amy, **options)
    assert "Which weapon" in asked.private
    assert not asked.public
    await w.restart()
    w.dice.otherwise = 6
    await w.press_twice(w.amy, "Rifle")
    assert await rounds(w, "Ann") == [5, 4]
    await attack(w, w.amy, category="mental")
    await attack(w, w.amy)
    assert await rounds(w, "Ann") == [5, 3]


async def test_the_builder_asks_too_and_the_answer_may_be_none(w):
    await give_guns(w, "Ann")
    await w.press(w.amy, "attack")
    assert "Which weapon" in (await w.press(w.amy, "roll")).private
    assert "1 success = 1 stress" in await w.press(w.amy, "unarmed", rolls="1666")
    assert await rounds(w, "Ann") == [5, 5]


@pytest.mark.parametrize("word", ["unarmed", "Unarmed", "空手"])
async def test_going_unarmed_holds_until_a_new_weapon_comes(w, word):
    assert "= 1 stress" in await attack(w, w.amy, weapon=word, rolls="1666")
    assert "= 1 stress" in await attack(w, w.amy, rolls="1666")
    await w.do(w.bob, "eotw gear", name="Axe", to="Ann")
    assert "Axe 1" in (await attack(w, w.amy)).public


@pytest.mark.parametrize("route", ["command", "builder", "again"])
async def test_a_weapon_handed_to_someone_who_had_none_is_used(w, route):
    await w.do(w.bob, "eotw gear", name="Axe", to="Ann")
    punch = await attack(w, w.bob)
    await w.do(w.amy, "eotw gear", name="Umbrella", to="Ben")
    if route == "command":
        blow = await attack(w, w.bob, rolls="16666")
    elif route == "builder":
        await w.press(w.bob, "attack")
        blow = await w.press(w.bob, "roll", rolls="16666")
    else:
        blow = await w.press(w.bob, "again", on=punch, rolls="16666")
    assert "1 success + Umbrella 1 = 2 stress" in blow.public


async def test_a_group_is_asked_once_and_each_remembers(w):
    await w.do(w.gm, "eotw npc", name="Raider", stats="1", count=3)
    for who in ("Raider 1", "Raider 2"):
        await give_guns(w, who)
    await w.do(w.gm, "eotw gear", who="Raider 3", name="Pistol", damage=2, uses=5)
    assert "Which weapon" in (await w.do(w.gm, "eotw attack", who="Raider", target="all")).private
    await w.press(w.gm, "Rifle")
    await w.do(w.gm, "eotw attack", who="Raider 2", target="Ann")
    assert [await rounds(w, f"Raider {n}") for n in (1, 2, 3)] == [[5, 4], [5, 3], [4]]


async def test_a_picker_lists_the_categorys_traumas_first_and_ticks_those_of_last_time(w):
    await w.do(w.gm, "trauma add", who="Ben", category="physical", severity=1, name="Limp")
    await w.do(w.gm, "eotw ask", stat="vitality", who="Ben")
    first = (await w.press(w.bob, "roll")).private
    assert first.index("Limp") < first.index("Grief")
    assert "negative" not in first
    await w.pick(w.bob, "Limp")
    await w.press(w.bob, "roll")
    assert "1 negative · Limp 1" in await w.do(w.bob, "eotw test")
    await w.do(w.bob, "eotw test", stat="vitality", rolls="1666")
    assert await w.stress("Ben") == (0, 0, 0)


async def test_each_helper_adds_one_die_however_they_came(w):
    helped = await w.do(w.amy, "eotw sprint", helpers="Ben, ben, Ann", rolls="1666")
    assert "Vitality 2 + help 1" in helped.public
    assert "Helped by Ben" in helped.public
    assert "someone else" in await w.refused(w.amy, "eotw test", stat="logic", helpers="Ann")
    await w.do(w.amy, "eotw test", helpers="Ben")
    await w.pick(w.amy, "Logic")
    await w.press(w.amy, "ask-for-help")
    await w.press_refused(w.bob, "help")
    await w.do(w.gm, "char status", who="Ben", status="out")
    assert "Ben" in await w.refused(w.amy, "eotw attack", target="Ghoul", helpers="Ben")
