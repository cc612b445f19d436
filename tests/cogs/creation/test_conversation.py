"""The creation dialogue, with people who do not just answer."""

import json

import pytest

from bot.cogs.creation.questions import Entry
from bot.reading.talk.edits import Edit
from bot.storage.documents import KINDS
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
    assert "removed Chef 2" in await say(w, "把Chef那個刪掉")
    await say(w, "Naps 1")
    assert "removed Naps 1" in await say(w, "delete that last one")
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


@pytest.fixture
def unsure(monkeypatch):
    """The model is sure of nothing, whatever it has learned since."""
    monkeypatch.setattr("bot.cogs.creation.understanding._SURE", 2)


async def test_a_doubt_shows_what_yes_would_write_and_only_yes_writes_it(risus, unsure):
    w = risus
    await w.do(w.cat, "char create")
    assert "Did you mean this? Name: Greta" in await say(w, "call me Greta")
    assert "Name: Greta" in await say(w, "hmm")
    assert "Greta" not in await tap(w, "no")
    await say(w, "call me Tabby")
    assert "2/3" in await tap(w, "yes")
    await say(w, "skip", "Claws 5, Naps 5", "remove naps")
    assert "left that out" in await say(w, "never mind")
    await say(w, "done")
    assert await w.traits("Tabby") == {"Claws": 5, "Naps": 5}


async def test_a_real_answer_replaces_a_doubt(risus, unsure):
    await risus.do(risus.cat, "char create")
    await say(risus, "Name: Tabby", "skip", "Claws 5, Naps 5", "remove naps")
    assert "Did you mean" not in await say(risus, "Cook 3")
    await say(risus, "done")
    assert await risus.traits("Tabby") == {"Claws": 5, "Naps": 5, "Cook": 3}


async def test_yes_but_accepts_and_then_corrects(risus, unsure):
    await risus.do(risus.cat, "char create")
    await say(risus, "Name: Tabby", "skip", "I want Cook at 3", "yes but make cook 4", "好", "done")
    assert await risus.traits("Tabby") == {"Cook": 4}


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
    await say(w, "Fast runner, Tires easily", "Curious, Forgetful", "Funny, Shy")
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
    assert "✏️" not in await w.chat(w.cat, "the bat is aluminium")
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


async def test_a_number_with_its_reason_answers_the_value_that_was_asked(eotw):
    await eotw.do(eotw.cat, "char create")
    assert "Dexterity 2, Vitality 4" in await say(eotw, "Jo", "im pretty clumsy so like 2", "我很壯 所以4吧")


async def test_features_are_given_replaced_and_corrected(eotw):
    w = eotw
    await w.do(w.cat, "char create")
    await say(w, "Dana", "敏捷3 活力4 邏輯2 意志3 魅力2 剩下給共感")
    assert "Dexterity 4, Vitality 3" in await say(w, "啊不對 敏捷跟活力對調")
    assert "4/7" in await say(w, "手很巧 腰痠")
    assert "Name: Dani" in await say(w, "actually my name is Dani not Dana")
    assert "＋calm → ＋curious" in await say(w, "+calm", "+curious")
    assert "6/7" in await say(w, "forgetful", "funny, shy")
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


async def test_a_chatty_player_is_understood(risus):
    w = risus
    await w.do(w.cat, "char create")
    assert "3/3" in await say(w, "hi all, sorry I'm late! call her Pip, she's a goblin beekeeper")
    await say(w, "she summons a bee swarm 5, sneaking 4, 罵人 4 and the rest in 追劇")
    await say(w, "call the first one Bee Swarm", "欸等等 罵人少一顆 給追劇", "追劇換成包紮好ㄌ", "done")
    sheet = await w.sheet("Pip")
    assert await w.traits("Pip") == {"Bee Swarm": 5, "sneaking": 4, "罵人": 3, "包紮": 3}
    assert (sheet["description"], sheet["traits"][0]["summon"]) == ("goblin beekeeper", True)


@pytest.mark.parametrize("message_content", [True])
async def test_half_understood_answers_and_a_list_that_is_reopened(eotw):
    w = eotw
    await w.do(w.cat, "char create")
    for text in (
        "Dana",
        "敏捷2 體力3 邏輯四",
        "3 1 3",
        "很會聽人講話 但有點社恐",
        "skip",
        "skip",
    ):
        reply = await w.chat(w.cat, text)
    assert "＋很會聽人講話, －社恐" in reply
    assert "wallet · bat" in await w.chat(w.cat, "keys, a wallet and a bat (damage 2)")
    assert "✏️" not in await w.chat(w.cat, "the wallet is leather")
    assert "added" in await w.pick(w.cat, "Change: Equipment")
    assert "✏️ torch\n" in await w.chat(w.cat, "my keys, wallet, torch")
    await w.chat(w.cat, "gear: A lighter")
    assert "others can read" in await w.chat(w.cat, "just a mark on my hand from last week")


async def test_each_change_is_said_back_and_can_be_undone_again_and_again(risus):
    w = risus
    await w.do(w.cat, "char create")
    await say(w, "Greta", "skip", "Cook 5, Drinking 4, Naps 3")
    assert "Drinking 4 → Drinking 3" in await say(w, "drop drinking by one")
    assert "removed Naps 3" in await say(w, "remove naps")
    assert "Naps 3" in await say(w, "undo that")
    assert "Drinking 3 → Drinking 4" in await say(w, "改回來")
    await say(w, "Poet 2")
    first, second = await w.press_twice(w.cat.user, "undo")
    assert "removed Poet 2" in first
    assert "moved past" in second
    await say(w, "done")
    assert await w.traits("Greta") == {"Cook": 5, "Drinking": 4, "Naps": 3}


async def test_undo_goes_back_to_the_question_that_was_answered(risus):
    await risus.do(risus.cat, "char create")
    await say(risus, "Greta")
    assert "1/3" in await say(risus, "put it back")
    assert "nothing to take back" in await say(risus, "復原")


async def test_lowering_never_removes(risus):
    await risus.do(risus.cat, "char create")
    await say(risus, "Greta", "skip", "Cook 5, Drinking 1")
    assert "⚠️" in await say(risus, "drop drinking by one")
    await say(risus, "done")
    assert await risus.traits("Greta") == {"Cook": 5, "Drinking": 1}


async def test_any_part_is_taken_at_any_step_and_several_at_once(risus):
    w = risus
    await w.do(w.cat, "char create")
    assert "3/3" in await say(w, "I want to play a schoolgirl called Mia, Tarot 4")
    await say(w, "再加一個塔羅牌 3", "名字還是改叫阿火伯好了", "done")
    assert await w.traits("阿火伯") == {"Tarot": 4, "塔羅牌": 3}
    assert (await w.sheet("阿火伯"))["description"] == "schoolgirl"


async def test_the_whole_sheet_is_shown_when_a_step_ends_or_when_asked_for(risus):
    await risus.do(risus.cat, "char create")
    assert "Greta" in await say(risus, "Greta", "skip")
    assert "Greta" not in await say(risus, "Cook 5")
    assert "> Cook" not in await say(risus, "what is a summon?")
    assert "Greta" in await say(risus, "show me my sheet")


async def test_what_waits_for_a_tap_blocks_nothing(eotw):
    w = eotw
    await w.do(w.cat, "char create")
    await say(w, "Dana", "2 2 3 3 2 4")
    assert "positive or" in await w.fill(w.cat.user, await w.press(w.cat.user, "answer"), text="zzz")
    assert "4/7" in await say(w, "+Tall -Slow")
    await w.fill(w.cat.user, await w.press(w.cat.user, "answer"), text="zzz")
    assert "removed zzz" in await say(w, "算了")
    await say(w, "done")
    assert [each["name"] for each in (await w.sheet("Dana"))["features"]] == ["Tall", "Slow"]


async def test_traumas_are_told_apart_and_a_long_one_is_kept(eotw):
    w = eotw
    told = "I never really got over the winter when we had to leave the farm and everything on it"
    await w.do(w.cat, "char create")
    await say(w, "Dana", "2 2 3 3 2 4", "skip", "skip", "skip", "skip", "bad knee, insomnia")
    await say(w, "physical", "mental I guess", f"Social: {told}", "done")
    traumas = (await w.sheet(by=w.cat))["traumas"]
    assert [(each["category"], each["private"]) for each in traumas] == [
        ("physical", True),
        ("mental", True),
        ("social", True),
    ]
    assert [each["name"] for each in traumas] == ["bad knee", "insomnia", told]


@pytest.mark.parametrize("line", ["2d6+1", ".r 2d6", "let me try [[2d6]]"])
async def test_a_roll_line_is_rolled_and_is_no_answer(risus, line):
    await risus.do(risus.cat, "char create")
    assert "2d6" in await risus.dm(risus.cat, line, rolls="34")
    assert "2/3" in await say(risus, "Greta")


async def test_traits_with_their_dice_first_are_no_roll(risus):
    await risus.do(risus.cat, "char create")
    await say(risus, "Greta", "skip", "3d6 Cook, 2d6 Poet", "done")
    assert await risus.traits("Greta") == {"Cook": 3, "Poet": 2}


@pytest.mark.slow
@pytest.mark.parametrize(
    "text", ["a " * 1000, "1 " * 1000, "(" * 2000, "劍術5" * 600, "+a -b " * 300, "\u200b"]
)
async def test_any_message_gets_a_reply_at_every_question(eotw, text):
    await eotw.do(eotw.cat, "char create")
    for answer in ("Name: Dana", "2 2 3 3 2 4", "skip", "skip", "skip", "skip", "skip"):
        assert (await say(eotw, text)).messages
        await say(eotw, answer)


async def test_what_waited_in_a_released_draft_still_waits():
    stored = {
        "sheet": {"name": "Dana"},
        "language": "en",
        "last_answered": "name",
        "incomplete": [{"question": "physical", "words": "tall", "opposed": True}],
        "doubt": {"question": "mental", "words": "calm"},
    }
    draft = KINDS["eotw.draft"].decode(json.dumps(stored), 1)
    assert draft.incomplete == (Entry("physical", "tall"),)
    assert draft.proposal == (Edit("put", "features", "calm"),)


@pytest.mark.parametrize(
    "said", ["手槍 ×6 傷害2、繃帶 ×3", "手槍 ×6（傷害2）、繃帶x3", "繃帶x3 手槍×6 傷害2"]
)
async def test_equipment_that_runs_out(eotw, said):
    await eotw.do(eotw.cat, "char create")
    await say(eotw, "Dana", "2 2 3 3 2 4", "skip", "skip", "skip", said, "done")
    equipment = (await eotw.sheet("Dana"))["equipment"]
    assert {(each["name"], each["uses"], each["damage"]) for each in equipment} == {
        ("手槍", 6, 2),
        ("繃帶", 3, 0),
    }


@pytest.mark.parametrize(
    "told", ["my weakness is that I drink", "I carry a knife since the attack", "a negative: shy"]
)
async def test_what_is_told_in_the_trauma_form_never_reaches_a_public_part(eotw, told):
    w = eotw
    await w.do(w.cat, "char create", where="here")
    for text in ("Dana", "2 2 3 3 2 4", "skip", "skip", "skip", "skip", told):
        await w.fill(w.cat, await w.press(w.cat, "answer"), text=text)
    assert [word for word in ("drink", "knife", "shy") if word in w.seen_by(w.gm)] == []
    assert "Which kind" in w.seen_by(w.gm)


async def test_an_answer_with_a_word_for_a_sign_in_it_is_no_tap(eotw):
    w = eotw
    await w.do(w.cat, "char create")
    await say(w, "Dana", "2 2 3 3 2 4")
    await w.fill(w.cat.user, await w.press(w.cat.user, "answer"), text="zzz")
    assert "－bad knees" in await say(w, "bad knees")


async def test_features_given_ahead_fill_the_categories_in_turn(eotw):
    await eotw.do(eotw.cat, "char create")
    await say(eotw, "Dana", "my strength is fast runner and my weakness is asthma")
    await say(eotw, "strength: good memory, weakness: easily distracted", "2 2 3 3 2 4", "done")
    features = (await eotw.sheet("Dana"))["features"]
    assert [each["category"] for each in features] == ["physical"] * 2 + ["mental"] * 2


async def test_a_count_stays_with_its_own_thing_and_a_trauma_is_heard_at_any_question(eotw):
    await eotw.do(eotw.cat, "char create")
    await say(eotw, "Dana", "2 2 3 3 2 4", "我的創傷是被前男友家暴", "精神", "skip", "skip", "skip")
    await say(eotw, "mental: panic attacks since the miscarriage", "一把雨傘跟兩瓶水", "done")
    sheet = await eotw.sheet(by=eotw.cat)
    assert [(each["name"], each.get("uses")) for each in sheet["equipment"]] == [("雨傘", None), ("水", 2)]
    assert [each["name"] for each in sheet["traumas"]] == [
        "被前男友家暴",
        "panic attacks since the miscarriage",
    ]


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("phone (40% battery)", ["phone (40% battery)"]),
        ("phone (half charged), keys", ["phone (half charged)", "keys"]),
        ("phone 40% battery, keys", ["phone 40% battery", "keys"]),
        ("wallet with $20, keys", ["wallet with $20", "keys"]),
        ("手機（快沒電）、錢包", ["手機（快沒電）", "錢包"]),
        ("my phone, some keys lol", ["phone", "keys"]),
    ],
)
async def test_what_is_said_of_a_thing_stays_with_its_name(eotw, said, names):
    await eotw.do(eotw.cat, "char create")
    await say(eotw, "Dana", "2 2 3 3 2 4", "skip", "skip", "skip", said, "done")
    assert [(each["name"], each.get("uses")) for each in (await eotw.sheet("Dana"))["equipment"]] == [
        (name, None) for name in names
    ]


@pytest.mark.parametrize(
    ("opening", "skips"), [("", 3), ("Equipment: ", 5), ("I have ", 3), ("I also have ", 5), ("ok, ", 3)]
)
async def test_a_list_of_things_is_read_whole_whatever_opens_it(eotw, opening, skips):
    listed = "phone (40%), 3 rations, a baseball bat (damage 2), bike helmet armor 1"
    await eotw.do(eotw.cat, "char create")
    await say(eotw, "Dana", "2 2 3 3 2 4", *["skip"] * skips, opening + listed, "done")
    equipment = (await eotw.sheet("Dana"))["equipment"]
    assert [(each["name"], each.get("uses"), each["damage"], each["armor"]) for each in equipment] == [
        ("phone (40%)", None, 0, 0),
        ("rations", 3, 0, 0),
        ("baseball bat", None, 2, 0),
        ("bike helmet", None, 0, 1),
    ]


async def answer(w, *texts):
    """In the form, with a Yes to whatever is offered."""
    for text in texts:
        reply = await w.fill(w.cat.user, await w.press(w.cat.user, "answer"), text=text)
        reply = await tap(w, "yes") if "Did you mean" in reply else reply
    return reply


async def reach(w, step):
    await w.do(w.cat, "char create")
    await say(w, *["Dana", "2 2 3 3 2 4", *["skip"] * 4][: step - 1])


async def features_of(w):
    await say(w, "done")
    features = (await w.sheet("Dana"))["features"]
    return {each["name"]: (each["category"], each["kind"]) for each in features}


@pytest.mark.parametrize(
    ("said", "money"),
    [
        ("phone (12%), car keys, 2 protein bars, box cutter dmg 1, 20 quid", ("quid", 20)),
        ("phone (12%), car keys, 2 protein bars, a box cutter dmg 1 and like 20 quid", ("quid", 20)),
        ("a crowbar dmg 1 and about 2 grand", ("2 grand", None)),
        ("i have a pen dmg 1 and £5", ("£5", None)),
        ("手機、美工刀傷害1、200塊", ("塊", 200)),
    ],
)
async def test_an_amount_is_no_rating(eotw, said, money):
    await reach(eotw, 6)
    await answer(eotw, said)
    await say(eotw, "done")
    equipment = (await eotw.sheet("Dana"))["equipment"]
    assert [(each["damage"], each["armor"]) for each in equipment if each["damage"] or each["armor"]] == [
        (1, 0)
    ]
    assert (equipment[-1]["name"], equipment[-1].get("uses")) == money
    assert ("(12%)" in said) == ("(12%)" in equipment[0]["name"])


@pytest.mark.parametrize(
    ("step", "said", "kept"),
    [
        (2, "im pretty smart and stubborn but clumsy af", ["smart", "stubborn", "clumsy"]),
        (2, "我很聰明又固執但是笨手笨腳", ["聰明", "固執", "笨手笨腳"]),
        (3, "good at first aid, panics in crowds", ["first aid", "－panics in crowds"]),
        (3, "runs fast, gets sick on boats", ["＋runs fast", "sick on boats"]),
        (3, "我很聰明又固執但是笨手笨腳", ["聰明", "固執", "笨手笨腳"]),
    ],
)
async def test_no_word_of_a_feature_is_dropped(eotw, step, said, kept):
    await reach(eotw, step)
    reply = await answer(eotw, said)
    assert [each for each in kept if each not in reply] == []


@pytest.mark.parametrize(
    ("said", "name", "now"),
    [
        ("move stubborn to mental", "stubborn", ("mental", "positive")),
        ("stubborn should be mental not physical", "stubborn", ("mental", "positive")),
        ("stubborn belongs in social", "stubborn", ("social", "positive")),
        ("手殘 is more of a mental thing", "手殘", ("mental", "negative")),
        ("手殘應該是社交不是身體", "手殘", ("social", "negative")),
        ("make stubborn my mental negative", "stubborn", ("mental", "negative")),
    ],
)
async def test_a_feature_that_is_moved_keeps_its_sign_unless_another_is_said(eotw, said, name, now):
    await reach(eotw, 3)
    await answer(eotw, "+stubborn -手殘", said)
    given = {"stubborn": ("physical", "positive"), "手殘": ("physical", "negative")}
    assert await features_of(eotw) == given | {name: now}


async def test_a_move_is_said_back_as_one(eotw):
    await reach(eotw, 3)
    assert "✏️ ＋stubborn → Mental features" in await say(eotw, "+stubborn", "move stubborn to mental")


@pytest.mark.parametrize(
    ("said", "signs"),
    [
        ("good at first aid, panics in crowds", {"panics in crowds": "negative", "zzz": None}),
        ("it's a good thing", {"zzz": "positive"}),
        ("positive, and my negative is forgetful", {"zzz": "positive", "forgetful": "negative"}),
        ("負面吧", {"zzz": "negative"}),
    ],
)
async def test_a_message_with_more_than_a_sign_in_it_is_read_whole(eotw, said, signs):
    await reach(eotw, 3)
    await answer(eotw, "zzz", said)
    held = {name: kind for name, (_, kind) in (await features_of(eotw)).items()}
    assert {name: held.get(name) for name in signs} == signs


async def test_a_category_among_other_words_is_never_taken_unasked(eotw):
    await reach(eotw, 7)
    await answer(eotw, "insomnia")
    assert "✏️ Social" not in (reply := await say(eotw, "people scare me"))
    assert "Did you mean" in reply or "Which kind" in reply


@pytest.mark.parametrize(
    "said", ["nah im fine", "I’m good, thanks", "can't think of anything", "不用啦我很好"]
)
async def test_declining_in_the_form_skips(eotw, said):
    await reach(eotw, 5)
    assert "6/7" in await answer(eotw, said)
    await answer(eotw, said, said)
    await say(eotw, "done")
    sheet = await eotw.sheet(by=eotw.cat)
    assert (sheet["features"], sheet["equipment"], sheet["traumas"]) == ([], [], [])


async def test_declining_skips_a_description(risus):
    await risus.do(risus.cat, "char create")
    await answer(risus, "Greta", "nah im fine", "Cook 5", "done")
    assert not (await risus.sheet("Greta"))["description"]


async def test_an_unsure_reading_is_offered_in_the_form_too(eotw, unsure):
    await reach(eotw, 6)
    opened = await eotw.press(eotw.cat.user, "answer")
    assert "Did you mean" in await eotw.fill(eotw.cat.user, opened, text="I have a torch")


async def test_moving_a_feature_to_where_it_is_changes_nothing(eotw):
    await reach(eotw, 3)
    assert "already has that" in await say(eotw, "+stubborn", "move it to physical")


async def test_a_feature_is_removed_from_its_category(eotw):
    await reach(eotw, 3)
    await answer(eotw, "+stubborn -clumsy", "remove clumsy from physical")
    assert await features_of(eotw) == {"stubborn": ("physical", "positive")}
