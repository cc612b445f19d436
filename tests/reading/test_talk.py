"""What people say while they make a character, kind by kind."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.reading.talk.naming import hear_name
from bot.reading.talk.utterances import classify
from bot.rules import eotw, risus
from bot.rules.eotw import spoken as eotw_spoken
from bot.rules.eotw.sheet import HouseRules
from bot.rules.risus import spoken as risus_spoken
from bot.rules.risus.spoken import moved_dice

KINDS = {
    "question": [
        "什麼是特徵？",
        "what's willpower?",
        "help",
        "is the max 5",
        "最多幾顆",
        "?",
        "wait is more dice better",
        "so i play as myself??",
    ],
    "talk": ["hmm, let me think", "我看一下包包", "你好", "/char create", "brb", "👍🏻😂", "等我一下喔"],
    "ideas": ["不知道", "idk", "any ideas?", "給我一點建議"],
    "nothing": ["沒有", "none", "什麼都沒有", "nothing really", "沒有欸 頭好壯壯"],
    "no": ["no", "Nope!", "不用了"],
    "skip": [
        "下一步",
        "SKIP",
        "「略過」",
        "i'd rather not say",
        "nah cba",
        "這題想不到 先跳過",
        "懶得寫欸 先不用",
    ],
    "finished": ["好了", "I'm done", "I’m done!", "就這樣吧", "no changes, love it", "口以 就醬"],
    "yes": ["ok", "yes", "對啊", "ＯＫ", "對 沒錯", "👍👍"],
    "change": [
        "劍術改成5",
        "oops make sword fighting 5",
        "can you change cook to baker please",
        "drop empathy to 1",
        "啊等等 名字改成林小雪好了",
        "cannons instead of swimming",
        "can you just call the sailing one Sailing",
    ],
    "remove": ["remove Cook", "delete that last one", "把廚藝刪掉", "耳機拿掉好了 剛發現沒帶"],
    "more": ["oh and a bike helmet", "啊對了，還有雨傘"],
    "statement": ["Will", "Sword 3", "何小明", "Doctor Who 3", "Yo Yo Ma", "none, except asthma"],
}


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind, texts in KINDS.items() for text in texts])
def test_the_kind_of_a_message(kind, text):
    assert classify(text).kind == kind


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("我叫小明", "小明"),
        ("my name is Bob", "Bob"),
        ("I'll call him Tom", "Tom"),
        ("「小明」", "小明"),
        ("就叫阿良好了", "阿良"),
        ("Gorm the Bold", "Gorm the Bold"),
        ("Name: Ronin", "Ronin"),
    ],
)
def test_a_name_is_taken_out_of_its_sentence(text, name):
    heard = hear_name(text)
    assert (heard.sheet, heard.sure) == (name, True)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("a washed up pirate called Salty Pete", "Salty Pete"),
        ("我想玩退休的殺手，叫老周", "老周"),
        ("我叫王大明 是個外送員", "王大明"),
    ],
)
def test_a_name_among_other_words_is_found_and_asked_about(text, name):
    heard = hear_name(text)
    assert (heard.sheet, heard.sure) == (name, False)


@pytest.mark.parametrize("text", ["Name:\nBob", "Name  :\nBob", "\u200bName:\nBob", "```\nName: Bob\n```"])
def test_a_names_label_is_cut_off_whole_however_it_is_spaced(text):
    assert hear_name(text).sheet == "Bob"


@pytest.mark.parametrize("text", ["this game is weird", "安安", "我們晚餐吃什麼好", "pizza is here"])
def test_what_could_be_talk_is_no_sure_name(text):
    assert not hear_name(text).sure


@pytest.mark.parametrize(
    ("text", "traits", "incomplete"),
    [
        ("我想要劍術5", {"劍術": 5}, ()),
        ("劍術五顆", {"劍術": 5}, ()),
        ("劍術=5", {"劍術": 5}, ()),
        ("5 swords, 5 magic", {"swords": 5, "magic": 5}, ()),
        ("He's a blacksmith 5, a brawler 4 and a singer 3", {"blacksmith": 5, "brawler": 4, "singer": 3}, ()),
        ("Smoke and Mirrors 3", {"Smoke and Mirrors": 3}, ()),
        ("三國通 4", {"三國通": 4}, ()),
        ("易容4顆 泡茶跟下棋各3顆", {"易容": 4, "泡茶": 3, "下棋": 3}, ()),
        ("liar 4 and uhh cat person 3", {"liar": 4, "cat person": 3}, ()),
        ("劍術、偷竊、說謊", {}, ("劍術", "偷竊", "說謊")),
        ("pretty good at sailing 4, bit of first aid 3", {"sailing": 4, "first aid": 3}, ()),
        ("Cook 3, and lying", {"Cook": 3}, ("lying",)),
    ],
)
def test_traits_in_a_sentence(text, traits, incomplete):
    heard = risus_spoken.hear_traits(risus.Sheet(), text)
    assert {trait.name: trait.dice for trait in heard.sheet.traits} == traits
    assert (heard.incomplete, heard.sure) == (incomplete, True)


@pytest.mark.parametrize(
    "text",
    [
        "3 2 4 3 2 2",
        "敏捷3點，活力2點，邏輯4，意志力3，魅力2…然後共感2",
        "dex 3, logic 4, willpower 3 and the rest 2",
        "dexterty and willpower 3, logic 4, everything else 2",
        "I'll go with 3, 2, 4, 3, 2 and 2",
    ],
)
def test_the_six_values_in_a_sentence(text):
    assert eotw_spoken.hear_values(eotw.Sheet(), text, HouseRules()).sheet.values == (3, 2, 4, 3, 2, 2)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("手機 錢包 鑰匙", ["手機", "錢包", "鑰匙"]),
        ("I have a phone and my keys", ["phone", "keys"]),
        ("我身上有一把雨傘跟高跟鞋", ["雨傘", "高跟鞋"]),
        ("my phone, a wallet with $1,000 and a bat (damage 2)", ["phone", "wallet with $1,000", "bat"]),
        ("手機、錢包跟球棒（傷害2）", ["手機", "錢包", "球棒"]),
        ("筆電、行動電源還有一支球棒 錢包裡有300塊", ["筆電", "行動電源", "球棒", "錢包裡有300塊"]),
        ("筆電 球棒（傷害2） 錢包、水（快 喝完）", ["筆電", "球棒", "錢包", "水（快 喝完）"]),
        ("我身上有 手機、雨傘 傷害1 鑰匙 還有 錢包 等等", ["手機", "雨傘", "鑰匙", "錢包"]),
        (
            "a lighter, phone on 12% and about 1,200 in cash",
            ["lighter", "phone on 12%", "about 1,200 in cash"],
        ),
        ("Bow and arrows (damage 2)", ["Bow and arrows"]),
        ("Phone, Axe (damage 2, dice -1)", ["Phone", "Axe"]),
    ],
)
def test_equipment_in_a_sentence(text, names):
    assert [gear.name for gear in eotw_spoken.hear_equipment(eotw.Sheet(), text).sheet.equipment] == names


@pytest.mark.parametrize("text", ["a knife damage 1, a helmet armor 2", "菜刀 傷害1、安全帽 防具2"])
def test_weapons_and_armor_need_no_brackets(text):
    knife, helmet = eotw_spoken.hear_equipment(eotw.Sheet(), text).sheet.equipment
    assert (knife.damage, helmet.armor) == (1, 2)


@pytest.mark.parametrize("text", ["knife (does 2 damage)", "knife that deals 2 dmg", "knife（造成2點傷害）"])
def test_a_rating_in_a_few_words_is_read(text):
    (knife,) = eotw_spoken.hear_equipment(eotw.Sheet(), text).sheet.equipment
    assert (knife.name, knife.damage) == ("knife", 2)


@pytest.mark.parametrize("text", ["vest (armor is 1 or so)", "knife (two damage)", "菜刀（傷害大概有2）"])
def test_a_rating_that_is_not_read_never_passes_as_a_name(text):
    with pytest.raises(Refusal) as refused:
        eotw_spoken.hear_equipment(eotw.Sheet(), text)
    assert refused.value.phrase.key == "eotw-read-brackets"


@pytest.mark.parametrize(
    ("before", "text", "after"),
    [
        ((), "我是工程師 邏輯應該有5吧 敏捷2 活力2 其他不知道欸", (2, 2, 5, 0, 0, 0)),
        ((), "logic is probably like 5, dex 2 the rest idk", (2, 0, 5, 0, 0, 0)),
        ((), "邏輯給他個5 敏捷2 其他不知道", (2, 0, 0, 0, 0, 0)),
        ((), "logic 5, dex 3, the rest will be 2", (3, 2, 5, 2, 2, 2)),
        ((), "logic 5, dex 3, 2 for the rest", (3, 2, 5, 2, 2, 2)),
        ((2, 2, 5, 2, 2, 2), "剩下那點給意志", (2, 2, 5, 3, 2, 2)),
        ((2, 2, 5, 2, 2, 2), "意志+1", (2, 2, 5, 3, 2, 2)),
        ((2, 2, 5, 2, 2, 2), "logic -1, dex +2", (4, 2, 4, 2, 2, 2)),
    ],
)
def test_only_the_values_that_are_given_change(before, text, after):
    assert eotw_spoken.hear_values(eotw.Sheet(values=before), text, HouseRules()).sheet.values == after


@pytest.mark.parametrize("remark", ["不是啦 那不是描述 ", "no that's not the description, "])
def test_a_remark_on_the_last_answer_is_no_part_of_the_next(remark):
    assert classify(f"{remark}她是女高中生").text == "她是女高中生"


@pytest.mark.parametrize("text", ["take one off cook", "Cook is too good at 3", "廚藝扣一顆給劍術"])
def test_a_remark_with_a_number_in_it_is_no_sure_trait(text):
    assert not risus_spoken.hear_traits(risus.read_sheet("Name: A\nCook 3, 廚藝 3"), text).sure


@pytest.mark.parametrize(
    "text",
    ["Mental: insomnia", "insomnia, mental i guess", "insomnia, it's  mental", "mentally I have insomnia"],
)
def test_a_trauma_told_with_its_category(text):
    (trauma,) = eotw_spoken.hear_traumas(eotw.Sheet(), text).sheet.traumas
    assert (trauma.name, trauma.category, trauma.private) == ("insomnia", "mental", True)


@pytest.mark.parametrize(
    "text",
    [
        "baseball bat damage 2",
        "make the bat do 2 dmg",
        "set the bat's damage to 2",
        "bat的傷害改成2",
        "欸bat是武器 傷害2",
    ],
)
def test_a_new_rating_keeps_the_rest_of_the_piece(text):
    sheet = eotw_spoken.hear_equipment(eotw.Sheet(), "baseball bat armor 1").sheet
    (bat,) = eotw_spoken.rerated_gear(sheet, text).equipment
    assert (bat.name, bat.damage, bat.armor) == ("baseball bat", 2, 1)
    plain, rated = (
        eotw_spoken.hear_equipment(eotw.Sheet(), f"baseball bat{n}").sheet for n in ("", " damage 2")
    )
    assert eotw_spoken.rerated_gear(plain, text) == rated


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("I'm a strong swimmer but I have terrible eyesight", ["positive", "negative"]),
        ("good at first aid, bad at maths", ["positive", "negative"]),
        ("我力氣蠻大的 可是膝蓋不好", ["positive", "negative"]),
        ("patient but terrible with names", ["positive", "negative"]),
        ("not good with people", ["negative"]),
        ("Fast runner", []),
        ("not bad at running", []),
        ("不會累", []),
        ("很好騙", []),
    ],
)
def test_a_sign_is_taken_only_from_plain_words(text, kinds):
    heard = eotw_spoken.hear_features(eotw.Sheet(), text, "physical")
    assert ([each.kind for each in heard.sheet.features], bool(heard.incomplete)) == (kinds, not kinds)


@pytest.mark.parametrize(
    "text", ["負面的", "負的", "definitely a negative", "negative, I can barely see", "算缺點吧"]
)
def test_a_sign_in_a_sentence(text):
    assert eotw_spoken.kind_answered(text) == "negative"


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("move a die from cook to 劍術", [2, 4]),
        ("one more in Cook, one less in 劍術", [4, 2]),
        ("take one off cook", [2, 3]),
        ("劍術多兩顆", [3, 5]),
        ("喔那cook跟劍術各少一顆", [2, 2]),
        ("take two off both cook and 劍術", [1, 1]),
        ("one more each in cook and 劍術", [4, 4]),
        ("cook 跟劍術各 2", None),
        ("cook and 劍術 both to 2", None),
        ("cook to 2", None),
        ("給劍術 2", None),
        ("Cook 2, 劍術 4", None),
    ],
)
def test_dice_counted_from_what_a_trait_has(text, dice):
    moved = moved_dice(risus.read_sheet("Name: A\nCook 3, 劍術 3"), text)
    assert (moved and [trait.dice for trait in moved.traits]) == dice


WORDS = [
    "my name is",
    "and",
    "5",
    "五顆",
    "敏捷",
    "remove",
    "改成",
    "(",
    ")",
    "「",
    "?",
    ",",
    "\n",
    "+",
    "-",
    ":",
    "oops",
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), min_size=1, max_size=7).map(" ".join))
def test_any_words_are_heard_or_refused(text):
    assert classify(text).kind
    for hear in (
        hear_name,
        lambda text: risus_spoken.hear_traits(risus.Sheet(), text),
        lambda text: eotw_spoken.hear_values(eotw.Sheet(), text, HouseRules()),
        lambda text: eotw_spoken.hear_features(eotw.Sheet(), text, "physical"),
        lambda text: eotw_spoken.hear_equipment(eotw.Sheet(), text),
        lambda text: eotw_spoken.hear_traumas(eotw.Sheet(), text),
    ):
        try:
            assert hear(text).sheet is not None
        except Refusal as refusal:
            assert refusal.phrase.key
