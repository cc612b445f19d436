"""Turns that are typed as lines, in /roll and in chat."""

import pytest

HIT, MISS = "156", "456"  # A zombie's three dice.


@pytest.fixture
async def w(eotw):
    await eotw.do(eotw.gm, "eotw npc", name="Zombie", stats="2", damage=1, limit=3, count=2)
    await eotw.do(eotw.gm, "eotw fight", action="start", first="players")
    return eotw


async def line(w, player, text, rolls=""):
    return await w.do(player, "roll", dice=text, rolls=rolls)


async def post(w, player, text, rolls=""):
    return await w.chat(player, f"{w.env.bot.user.mention} {text}", rolls=rolls)


async def test_with_no_target_it_is_the_one_that_attack_would_choose_or_it_asks(w):
    await w.do(w.gm, "eotw npc", name="Looter", stats="2")
    await w.do(w.gm, "eotw fight", action="add", who="Looter")
    assert "Choose a target" in await line(w, w.amy, "attack")
    assert "Ann hits Looter for 2" in await w.press(w.amy, "Looter", rolls="1666")
    assert "Ann hits Looter for 1" in await line(w, w.amy, "attack cha", "166")
    assert await w.stress("Looter") == (2, 0, 1)


@pytest.mark.parametrize("text", ["attack zombie with will", "attack zombie empathy"])
async def test_an_attack_with_a_characteristic_that_cannot_attack_asks(w, text):
    assert "What kind of attack" in await line(w, w.amy, text)
    await w.press(w.amy, "Physical", rolls="1666")
    assert await w.stress("Zombie 1") == (2, 0, 0)


async def test_a_trauma_with_no_number_is_not_guessed(w):
    await w.do(w.gm, "trauma add", who="Ben", category="mental", severity=1, name="Dread")
    asked = await post(w, w.bob, "logic mental trauma")
    assert "Grief" not in asked
    assert "Dread 1" in await w.press(w.bob, "Dread", rolls="166 6")


async def test_a_log_is_not_logic(w):
    asked = await line(w, w.amy, "attack zombie with a log")
    assert not asked.public
    assert "1 + Dexterity 3" in await w.press(w.amy, "attack", on=asked, rolls="1666")


async def test_a_friend_is_never_attacked_by_default(eotw):
    assert "Choose a target" in await line(eotw, eotw.amy, "attack")


@pytest.mark.parametrize("text", ["attack Zombie", "attack Zombie Pistol Umbrella", "attack Pistol unarmed"])
async def test_a_weapon_in_doubt_takes_one_tap(w, text):
    await w.do(w.amy, "eotw gear", name="Pistol", damage=2, dice=0, uses=3)
    assert "Which weapon" in (await post(w, w.amy, text)).public
    assert "1 success + Pistol 2 = 3 stress" in await w.press(w.amy, "Pistol", rolls="1666")


async def test_a_question_in_chat_names_nothing_on_an_npcs_sheet(w):
    for who in ("Zombie 1", "Zombie 2"):
        for name, damage in (("Cleaver", 2), ("Hook", 3)):
            await w.do(w.gm, "eotw gear", who=who, name=name, damage=damage, dice=0)
    asked = await post(w, w.gm, "Zombie attack all")
    assert "Cleaver" not in asked
    await w.press(w.gm, "Choose")
    await w.press(w.gm, "Hook", rolls=HIT * 2)
    assert [(await w.stress(name))[0] for name in ("Ann", "Ben")] == [4, 3]


@pytest.mark.parametrize(
    "label",
    ["mental 1", "mental trauma 1", "精神1", "精神創傷1", "精神創傷 1", "grief", "mental trauma", "精神創傷"],
)
async def test_a_private_trauma_counts_by_any_label_and_is_never_named(w, label):
    card = (await line(w, w.bob, f"will {label}", "166 5")).public
    assert "Willpower 2" in card
    assert "trauma 1" in card
    assert "grief" not in card.lower()


async def test_a_typed_help_answers_the_open_call_or_asks_which(w):
    await w.do(w.cat, "char import", text="Name: Cleo\n324322")
    assert "Nobody is asking" in await w.refused(w.cat, "roll", dice="help")
    for player in (w.amy, w.bob):
        await w.do(player, "eotw test")
        await w.pick(player, "Logic")
        await w.press(player, "ask-for-help")
    assert "Help whom" in await line(w, w.cat, "help")
    assert "Helped by Cleo" in await w.press(w.cat, "Ben")
    assert "Helped by Ben" in await line(w, w.bob, "help Ann")
    assert "Helped by Ben, Zombie 1, Zombie 2" in await line(w, w.gm, "Zombie help Ann")


async def test_a_secret_attack_by_a_group_shows_no_dice(w):
    card = await line(w, w.gm, "Zombie attack Ann secret", MISS * 2)
    assert "none of 2 hit" in card.private
    assert not card.public


FIGHTS = {
    "en": [
        "ok I swing at the zombie!!",
        "ATTACK zombie 2 w/ my axe, going to push myself",
        "zombies attack Ann",
        "cling to life",
        "sprint vs 1 (legs, don't fail me)",
        "dex vs1 helped by ann",
        "i punch the zombie",
        "recover",
    ],
    "zh-TW": [
        "（深呼吸）我打Zombie！",
        "用Axe砍 zombie 2 勉強自己",
        "Zombie 攻擊 Ann",
        "生死檢定",
        "狂奔 難度１「腳別軟啊」",
        "敏捷 難度1 Ann來幫我",
        "空手攻擊zombie",
        "康復",
    ],
}


@pytest.mark.parametrize("language", FIGHTS)
async def test_a_whole_fight_by_typed_lines_alone(w, language):
    w.language = language
    swing, chop, bite, cling, sprint, helped, punch, recover = FIGHTS[language]

    async def physical():
        return [(await w.stress(name))[0] for name in ("Ann", "Ben", "Zombie 1", "Zombie 2")]

    assert w.words("eotw-helped-by", who="Ann") in await line(w, w.bob, helped, "166666 6")
    await post(w, w.amy, swing, "1666")
    await line(w, w.bob, chop, "666666 61")
    assert await physical() == [0, 1, 2, 0]
    await post(w, w.gm, bite, "112 112")
    await post(w, w.gm, bite, "112")
    assert await physical() == [9, 1, 2, 0]
    await post(w, w.amy, cling, "166")
    assert (await w.sheet("Ann"))["status"] == "out"
    assert w.words("eotw-passed-sprint") in await post(w, w.bob, sprint, "1666 6")
    await post(w, w.bob, punch, "16666")
    assert await physical() == [3, 1, 3, 0]
    await post(w, w.bob, punch, "11166")
    assert await physical() == [3, 1, 3, 3]

    await w.do(w.gm, "eotw fight", action="end")
    await w.do(w.gm, "trauma treat", who="Ann")
    await w.do(w.gm, "eotw time", days=30)
    await post(w, w.amy, recover, "166")
    assert [trauma["severity"] for trauma in (await w.sheet("Ann"))["traumas"]] == [2]


async def test_will_is_a_plain_word_in_a_sentence(w):
    w.dice.otherwise = 6
    assert "Zombie 1 misses Ann" in await line(w, w.gm, "Zombie 1 will attack Ann")
    assert "Ann misses Zombie 2" in await line(w, w.amy, "attack zombie 2, this will hurt")


async def test_a_helper_of_either_side_adds_a_die(w):
    await line(w, w.amy, "dex", "6666")
    assert "Zombie 2" in await line(w, w.amy, "dex helped by Zombie 2", "66666")
    assert "Zombie 2" in await line(w, w.gm, "Zombie 1 dex helped by Zombie 2", "6666")


@pytest.mark.parametrize("by_again", [True, False])
async def test_a_spent_weapon_gives_way_to_the_only_usable_one(w, by_again):
    await w.do(w.amy, "eotw gear", name="Pistol", damage=2, dice=0, uses=1)
    assert "Failure · Pistol" in await line(w, w.amy, "attack Zombie 1 Pistol", "6666")
    again = w.press(w.amy, "Again", rolls="1666") if by_again else line(w, w.amy, "attack Zombie 1", "1666")
    assert "Umbrella" in await again


async def test_one_who_never_clung_to_life_is_not_told_that_it_is_over(w):
    assert "is not clinging to life" in await line(w, w.amy, "cling")
