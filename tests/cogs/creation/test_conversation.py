"""The creation dialogue, with people who do not just answer."""

import pytest

from tests.support.replies import controls_of


async def say(w, *texts):
    return [await w.dm(w.cat, text) for text in texts][-1]


async def tap(w, *labels):
    return [await w.press(w.cat.user, label) for label in labels][-1]


async def test_questions_and_hesitation_are_answered_and_never_stored(risus):
    w = risus
    await w.do(w.cat, "char create")
    for text in ("hmm, let me think", "你好", "/char create", "不知道", "help"):
        assert "1/3" in await say(w, text)
    await say(w, "my name is Bob", "no")
    assert "%" in await say(w, "what do the dice mean?")
    assert "At most 5" in await say(w, "is the max 5")
    await say(w, "He's a blacksmith 5, a brawler 5 and a singer 5", "好了")
    assert await w.traits("Bob") == {"blacksmith": 5, "brawler": 5, "singer": 5}
    assert not (await w.sheet("Bob"))["description"]


async def test_a_correction_changes_that_part_and_stays_on_the_question(risus):
    w = risus
    await w.do(w.cat, "char create")
    await say(w, "Gerta")
    assert "2/3" in await say(w, "wait no, my name is Greta")
    await say(w, "skip", "sword fighting 3, Cook 2, 劍術 2", "oops make sword fighting 5", "劍術改成4")
    await say(w, "can you just call the cook one Chef")
    assert "Removed “Chef”" in await say(w, "把Chef那個刪掉")
    await say(w, "Naps 1")
    assert "Naps" not in (await say(w, "delete that last one")).text.partition("so far")[2]
    await say(w, "I'm done")
    assert await w.traits("Greta") == {"sword fighting": 5, "劍術": 4}


@pytest.mark.parametrize(
    ("correction", "traits"),
    [
        ("騎機車改3，算命改成2", {"Cook": 5, "騎機車": 3, "算命": 2}),
        ("騎機車改成3，算命改成2", {"Cook": 5, "騎機車": 3, "算命": 2}),
        ("欸等等 騎機車改成 3 算命改 2", {"Cook": 5, "騎機車": 3, "算命": 2}),
        ("算命刪掉，騎機車改成5，不然太弱", {"Cook": 5, "騎機車": 5}),
        ("change cook to 4 and 算命 to 5", {"Cook": 4, "騎機車": 4, "算命": 5}),
        ("rename Cook to Chef, make 算命 1, and remove 騎機車", {"Chef": 5, "算命": 1}),
        ("change cook to Smoke and Mirrors 2", {"Smoke and Mirrors": 2, "騎機車": 4, "算命": 3}),
        ("算命改成2，游泳1", {"Cook": 5, "騎機車": 4, "算命": 2, "游泳": 1}),
        ("游泳1，算命改成2", {"Cook": 5, "騎機車": 4, "算命": 2, "游泳": 1}),
        ("change cook to 3 and add Naps 2", {"Cook": 3, "騎機車": 4, "算命": 3, "Naps": 2}),
        ("remove cook and add Naps 2", {"騎機車": 4, "算命": 3, "Naps": 2}),
        ("make cook 4, it is too strong", {"Cook": 4, "騎機車": 4, "算命": 3}),
        ("cook改成4，算命少一顆", {"Cook": 4, "騎機車": 4, "算命": 2}),
        ("change cook to 4, not 5", {"Cook": 4, "騎機車": 4, "算命": 3}),
        ("算命改成2，不是3", {"Cook": 5, "騎機車": 4, "算命": 2}),
        ("remove cook and 算命", {"騎機車": 4}),
        ("把cook跟算命刪掉", {"騎機車": 4}),
        ("cook跟算命都改成4", {"Cook": 4, "騎機車": 4, "算命": 4}),
        ("change cook to Chef, it sounds better", {"Chef": 5, "騎機車": 4, "算命": 3}),
        ("算命改成占卜，比較好聽", {"Cook": 5, "騎機車": 4, "占卜": 3}),
        ("算命改成2，不然太多", {"Cook": 5, "騎機車": 4, "算命": 2}),
    ],
)
async def test_several_corrections_in_one_message(risus, correction, traits):
    await risus.do(risus.cat, "char create")
    await say(risus, "Greta", "skip", "Cook 5, 騎機車 4, 算命 3", correction, "done")
    assert await risus.traits("Greta") == traits


async def test_a_name_with_and_in_it_is_corrected_as_one(risus):
    await risus.do(risus.cat, "char create")
    await say(risus, "Greta", "skip", "Smoke and Mirrors 5, Salt and Pepper 4, Naps 3")
    await say(risus, "change smoke and mirrors to 2", "remove salt and pepper", "done")
    assert await risus.traits("Greta") == {"Smoke and Mirrors": 2, "Naps": 3}


async def test_what_is_in_doubt_is_asked_about(risus):
    w = risus
    await w.do(w.cat, "char create")
    await say(w, "pizza is here")
    assert "1/3" in await tap(w, "no")
    await say(w, "the one who knocks")
    assert "Name: the one who knocks" in await tap(w, "yes")


async def test_going_on_to_the_next_answer_settles_a_doubt(eotw):
    await eotw.do(eotw.cat, "char create")
    assert "Name: 安安" in await say(eotw, "安安", "2 2 3 3 2 4")


async def test_a_risus_character_from_words_and_taps(risus):
    w = risus
    await w.do(w.cat, "char create")
    await say(w, "我叫小明", "沒有", "劍術、偷竊、說謊")
    await tap(w, "5", "5", "5", "done")
    assert await w.traits("小明") == {"劍術": 5, "偷竊": 5, "說謊": 5}


async def test_an_end_of_the_world_character_from_words_and_taps(eotw):
    w = eotw
    await w.do(w.cat, "char create")
    await say(w, "Cleo")
    await tap(w, "3", "2", "4", "3", "2", "2")
    for good, bad in (("Fast runner", "Tires easily"), ("Curious", "Forgetful"), ("Funny", "Shy")):
        await say(w, f"{good}, {bad}")
        await tap(w, "Positive", "Negative")
    await say(w, "I have a phone and my keys", "oh and a bike helmet armor 1", "insomnia")
    await tap(w, "Mental")
    whole = await say(w, "oh and physical: asthma")
    assert all(part in whole for part in ("Cleo", "Fast runner", "Shy", "keys", "insomnia", "asthma"))
    await say(w, "ok")
    sheet = await w.sheet(by=w.cat)
    assert list(sheet["characteristics"].values()) == [3, 2, 4, 3, 2, 2]
    assert len(sheet["features"]) == 6
    assert [gear["name"] for gear in sheet["equipment"]] == ["phone", "keys", "bike helmet"]
    assert [(each["name"], each["private"]) for each in sheet["traumas"]] == [
        ("insomnia", True),
        ("asthma", True),
    ]


async def test_a_double_tap_on_a_number_counts_once(eotw):
    await eotw.do(eotw.cat, "char create", where="here")
    await eotw.fill(eotw.cat, await eotw.press(eotw.cat, "answer"), text="Cleo")
    first, second = await eotw.press_twice(eotw.cat, "3")
    assert "Dexterity 3" in first
    assert "moved past" in second


async def test_the_menu_reopens_an_earlier_answer_and_comes_back(risus):
    w = risus
    await w.do(w.cat, "char create")
    await say(w, "Tabyb", "A cat", "Claws 4")
    await w.pick(w.cat.user, "Name")
    assert "3/3" in await say(w, "Tabby")


async def test_only_the_newest_question_has_buttons(risus):
    w = risus
    await w.do(w.cat, "char create")
    await say(w, "Tabby", "hmm", "A cat")
    assert [bool(controls_of(m)) for m in w.visible(w.cat.user) if m.components] == [False] * 3 + [True]


@pytest.mark.parametrize("message_content", [True])
async def test_nothing_to_give_skips_the_traumas_in_a_channel_too(eotw):
    w = eotw
    await w.do(w.cat, "char create")
    for text in (
        "Cleo",
        "2 2 3 3 2 4",
        "下一步",
        "什麼都沒有",
        "no",
        "a baseball bat",
        "nope nothing really",
    ):
        await w.chat(w.cat, text)
    assert "could not tell what to change" in await w.chat(w.cat, "the bat is aluminium")
    assert "others can read" in await w.chat(w.cat, "I have insomnia")
    await w.chat(w.cat, "the bat should do 2 damage")
    assert "Cleo joins" in await w.chat(w.cat, "好了")
    assert [(gear["name"], gear["damage"]) for gear in (await w.sheet("Cleo"))["equipment"]] == [
        ("baseball bat", 2)
    ]


@pytest.mark.parametrize("message_content", [True])
async def test_pasting_a_sheet_ends_the_draft(risus):
    w = risus
    await w.do(w.cat, "char create")
    await w.do(w.cat, "char import", text="Name: Tabby\nClaws 4")
    assert not (await w.chat(w.cat, "Hello all")).messages


@pytest.mark.parametrize("message_content", [True])
async def test_the_campaigns_end_ends_the_draft(risus):
    w = risus
    await w.do(w.cat, "char create")
    await w.do(w.gm, "campaign end")
    await w.press(w.gm, "confirm")
    assert not (await w.chat(w.cat, "Good game")).messages


async def test_features_given_ahead_go_to_their_own_categories(eotw):
    await eotw.do(eotw.cat, "char create")
    await say(eotw, "Cleo", "2 2 3 3 2 4", "身體+手很巧 -腰痠 精神 正面：冷靜 負面：健忘", "done")
    features = (await eotw.sheet("Cleo"))["features"]
    assert [each["category"] for each in features] == ["physical"] * 2 + ["mental"] * 2


async def test_a_doubt_shows_what_yes_would_write_and_only_yes_writes_it(risus):
    await risus.do(risus.cat, "char create")
    assert "→ take 1" in await say(risus, "Tabby", "skip", "Claws 5, Naps 5, Cook 5", "take one for the team")
    assert "→ take 1" in await say(risus, "hmm")
    assert "Yes or No first" in (await say(risus, "that's her")).text.replace("*", "")
    assert "left out" in await say(risus, "Cook 5")
    await say(risus, "that's her")
    assert await risus.traits("Tabby") == {"Claws": 5, "Naps": 5, "Cook": 5}


async def test_a_number_with_its_reason_answers_the_value_that_was_asked(eotw):
    await eotw.do(eotw.cat, "char create")
    assert "Dexterity 2, Vitality 4" in await say(eotw, "Jo", "im pretty clumsy so like 2", "我很壯 所以4吧")


async def test_nothing_queues_behind_a_sign_that_is_being_asked_for(eotw):
    w = eotw
    await w.do(w.cat, "char create")
    await say(w, "Dana", "敏捷3 活力4 邏輯2 意志3 魅力2 剩下給共感")
    assert "Dexterity 4, Vitality 3" in await say(w, "啊不對 敏捷跟活力對調")
    assert "After that: 腰痠" in await say(w, "手很巧 腰痠")
    for text in ("手機、悠遊卡", "優點是很冷靜 缺點路痴XD"):
        assert "answer this first" in await say(w, text)
    assert "Name: Dani" in await say(w, "actually my name is Dani not Dana")
    assert "4/7" in await say(w, "positive, of course", "當然是負面啊")
    assert "replaced calm" in await say(w, "+calm", "+curious")
    await say(w, "forgetful", "funny, shy, loud", "yes", "正面", "負面啦 這還用問")
    assert "6/7" in await tap(w, "Leave it out")
    await say(w, "身體的優點改成力氣大", "不是腰痠是膝蓋痛", "done")
    features = [each["name"] for each in (await w.sheet("Dani"))["features"]]
    assert features == ["力氣大", "膝蓋痛", "curious", "forgetful", "funny", "shy"]


async def test_the_rest_of_the_dice_and_corrections_by_position(risus):
    w = risus
    await w.do(w.cat, "char create")
    await say(w, "小奎", "skip", "炸雞排超強給5 然後跆拳道4 騎機車也4 剩下的都給急救")
    await say(w, "啊第一個改叫炸雞排就好", "不是小奎是小葵", "swap 急救 and 炸雞排", "跆拳道 3 not 4")
    await say(w, "remove 騎機車", "Naps", "就剩下的啊", "done")
    assert await w.traits("小葵") == {"炸雞排": 2, "跆拳道": 3, "急救": 5, "Naps": 5}


async def test_yes_but_accepts_and_then_corrects(risus):
    w = risus
    await w.do(w.cat, "char create")
    assert "put “Pip”" in await say(w, "hi all, sorry I'm late! call her Pip, she's a goblin beekeeper")
    assert "replaces" in await say(w, "yep")
    await say(w, "next")
    await say(w, "she summons a bee swarm 5, I sneak 4, 罵人 4 and the rest in 追劇")
    await say(w, "yes but call the first one Bee Swarm", "欸等等 罵人少一顆 給追劇")
    await say(w, "好，但追劇換成包紮好ㄌ", "done")
    sheet = await w.sheet("Pip")
    assert await w.traits("Pip") == {"Bee Swarm": 5, "I sneak": 4, "罵人": 3, "包紮": 3}
    assert (sheet["description"], sheet["traits"][0]["summon"]) == ("she's a goblin beekeeper", True)


@pytest.mark.parametrize("message_content", [True])
async def test_half_understood_answers_and_a_list_that_is_reopened(eotw):
    w = eotw
    await w.do(w.cat, "char create")
    for text in (
        "Dana",
        "敏捷2 體力3 邏輯四 運氣3",
        "3 1 3",
        "很會聽人講話 但有點社恐",
        "正的",
        "skip",
        "skip",
    ):
        reply = await w.chat(w.cat, text)
    assert "＋很會聽人講話, －社恐" in reply
    assert "wallet · bat" in await w.chat(w.cat, "keys, a wallet and a bat (damage 2)")
    assert "could not tell" in await w.chat(w.cat, "the wallet is leather")
    assert "added" in await w.pick(w.cat, "Change: Equipment")
    assert "Added to what you had: torch." in await w.chat(w.cat, "my keys, wallet, torch")
    await w.chat(w.cat, "gear: A lighter")
    assert "others can read" in await w.chat(w.cat, "just a mark on my hand from last week")
