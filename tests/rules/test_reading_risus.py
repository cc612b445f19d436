"""Traits and sheets of 酒吧Risus, as players type them."""

import pytest

from bot.errors import Refusal
from bot.rules.risus import sheet as risus
from bot.rules.risus import text as risus_text
from bot.rules.risus.text.item_lines import item_from_form

THREE = [("浪人劍客", 3), ("輕功", 5), ("敲詐", 4)]


def traits(typed):
    return [(trait.name, trait.dice) for trait in risus_text.read_traits(typed)]


@pytest.mark.parametrize(
    "typed",
    [
        "[浪人劍客3]",
        "［浪人劍客３］",
        "【浪人劍客3】",
        "「浪人劍客3」",
        "浪人劍客　３",
        "浪人劍客：3",
        "浪人劍客(3)",
        "浪人劍客（３）",
        "浪人劍客[3]",
        "浪人劍客3。",
        "浪人劍客 3d6",
        "浪人劍客3顆",
        "特徵：浪人劍客3",
        "- 浪人劍客3",
    ],
)
def test_one_trait(typed):
    assert traits(typed) == [("浪人劍客", 3)]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("浪人劍客３、輕功5，敲詐4", THREE),
        ("浪人劍客３\n輕功5\r\n\n敲詐4", THREE),
        ("- 浪人劍客3\n• 輕功5\n* 敲詐4", THREE),
        ("1. 浪人劍客3\n2、輕功5\n3) 敲詐4", THREE),
        ("・浪人劍客3 ・輕功5 ・敲詐4", THREE),
        ("浪人劍客3 輕功5 敲詐4", THREE),
        ("浪人劍客3/輕功5｜敲詐4", THREE),
        ("1. 浪人劍客3 2. 輕功5 3. 敲詐4", THREE),
        ("【浪人劍客】3、輕功×5、敲詐4", THREE),
        ("浪人劍客 3 輕功 5 敲詐 4", THREE),
        ("浪人劍客：3 輕功：5 敲詐：4", THREE),
        ("[浪人劍客3]、[輕功5]，敲詐4", THREE),
        ("[浪人劍客3][輕功5] [敲詐4]", THREE),
        ("Retired Viking 4, Bad Poet 2", [("Retired Viking", 4), ("Bad Poet", 2)]),
        ("- Retired Viking 4 - Bad Poet 2", [("Retired Viking", 4), ("Bad Poet", 2)]),
        ("Retired Viking (4) Bad Poet (2)", [("Retired Viking", 4), ("Bad Poet", 2)]),
        ("AK47射手 3", [("AK47射手", 3)]),
        ("[特務007 4]", [("特務007", 4)]),
        ("特務007 4、Area 51 Guard 2", [("特務007", 4), ("Area 51 Guard", 2)]),
        ("[Level 5 Wizard 3]", [("Level 5 Wizard", 3)]),
        ("3D列印4", [("3D列印", 4)]),
        ("巨龍12", [("巨龍", 12)]),
        ("戰士(4)法師(3)", [("戰士", 4), ("法師", 3)]),
        ("Ogre (4d8)", [("Ogre", 4)]),
        ("Ogre: Club (4), Hide (2)", [("Club", 4), ("Hide", 2)]),
        ("Magic: Fire (4)", [("Magic: Fire", 4)]),
        ("Club 4, Hide 2 and Android 1", [("Club", 4), ("Hide", 2), ("Android", 1)]),
        ("劍術=5、和尚0", [("劍術", 5), ("和尚", 0)]),
    ],
)
def test_several_traits(typed, read):
    assert traits(typed) == read


@pytest.mark.parametrize(
    ("typed", "note", "summon"),
    [
        ("[機械維修3]會修各種機器", "會修各種機器", False),
        ("[機械維修3]：會修電腦，也會修車！", "會修電腦，也會修車！", False),
        ("機械維修3：會修電腦，也會修車", "會修電腦，也會修車", False),
        ("[機械維修3] (召喚) 不一定聽話", "不一定聽話", True),
        ("機械維修3（召喚）", "", True),
        ("機械維修(summon) 3", "", True),
    ],
)
def test_notes_and_summons(typed, note, summon):
    assert risus_text.read_traits(typed) == (risus.Trait("機械維修", 3, 3, note, summon),)


def test_a_summon_is_never_guessed_from_the_name():
    assert not risus_text.read_traits("惡魔召喚術5")[0].summon


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("特務0074", "risus-read-digits"),
        ("AK47", "risus-read-digits"),
        ("劍客3.5", "risus-read-digits"),
        ("劍客3/5", "risus-read-digits"),
        ("劍客-3", "risus-read-digits"),
        ("Retired Viking 4 Bad Poet 2", "risus-read-one-or-two"),
        ("浪人劍客3輕功5", "risus-read-one-or-two"),
        ("[浪人劍客3] 輕功5 敲詐4", "risus-read-note-or-trait"),
        ("浪人劍客3、輕功", "risus-read-trait"),
        ("浪人劍客3 輕功", "risus-read-trait"),
        ("[浪人劍客]", "risus-read-trait"),
        ("3", "risus-read-trait"),
        ("x" * 61 + " 3", "too-long"),
        (",".join(f"t{n} 1" for n in range(11)), "too-many"),
    ],
)
def test_unclear_traits_are_refused(typed, key):
    with pytest.raises(Refusal, match=key):
        traits(typed)


FORUM_POST = """引用︰姓名:銅壺號(試作型)
描述:會走路的銅製茶壺,據說本來是某位鍊金術士的助手?
特徵:
[自走茶壺5]全身都是銅做的,不怕燙,也不太怕摔。
[蒸氣噴射5]壺嘴能噴出各種溫度的蒸氣。
[泡茶3]熟悉108種茶葉,包括不能喝的!
[古董鑑定2]畢竟自己就是古董……?"""


@pytest.mark.parametrize(
    "typed",
    [FORUM_POST, FORUM_POST.replace("\n", " "), f"我的角色卡\n\n{FORUM_POST[3:]}", f"```\n{FORUM_POST}\n```"],
)
def test_a_sheet_pasted_from_a_forum(typed):
    sheet = risus_text.read_sheet(typed)
    assert (sheet.name, sheet.description) == (
        "銅壺號(試作型)",
        "會走路的銅製茶壺,據說本來是某位鍊金術士的助手?",
    )
    assert [(trait.name, trait.dice) for trait in sheet.traits] == [
        ("自走茶壺", 5),
        ("蒸氣噴射", 5),
        ("泡茶", 3),
        ("古董鑑定", 2),
    ]
    assert sheet.traits[2].note == "熟悉108種茶葉,包括不能喝的!"


@pytest.mark.parametrize(
    ("typed", "description"),
    [
        ("阿良\n浪人劍客3、輕功5、敲詐4", ""),
        ("**姓名**：阿良\n**特徵**：浪人劍客3、輕功5、敲詐4", ""),
        ("NAME: 阿良\nDescription: 第一行\n年齡 25\n浪人劍客3\n輕功5\n敲詐4", "第一行\n年齡 25"),
        ("姓名：阿良 浪人劍客3、輕功5、敲詐4", ""),
        ("阿良：浪人劍客3、輕功5、敲詐4", ""),
        ("姓名：阿良 描述：浪人 特徵：浪人劍客3 輕功5 敲詐4", "浪人"),
    ],
)
def test_other_shapes_of_sheet(typed, description):
    sheet = risus_text.read_sheet(typed)
    assert (sheet.name, sheet.description, [(t.name, t.dice) for t in sheet.traits]) == (
        "阿良",
        description,
        THREE,
    )


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("浪人劍客3、輕功5", "read-no-name"),
        ("[浪人劍客3]\n[輕功5]", "read-no-name"),
        ("姓名：阿良", "risus-no-traits"),
        ("Name: Secret Agent 7", "risus-no-traits"),
        ("Name: Mabel\nAge: 12", "risus-no-traits"),
        ("姓名：甲\n[劍3]\n姓名：乙\n[刀3]", "read-label-twice"),
        ("姓名：甲\n[鋼鐵3][钢铁2]", "risus-trait-twice"),
        ("姓名：甲\n[劍 0]", "risus-trait-dice"),
    ],
)
def test_unclear_sheets_are_refused(typed, key):
    with pytest.raises(Refusal, match=key):
        risus_text.read_sheet(typed)


@pytest.mark.parametrize(
    ("worded", "plain"),
    [
        (("多骰一顆", "兩次"), ("+1", "2")),
        (("加兩顆骰子", "只能用一次"), ("+2", "1")),
        (("可以重骰", "不限次數"), ("reroll", "")),
        (("One more die", "twice"), ("+1", "2")),
        (("roll an extra die", "three times"), ("+1", "3")),
        (("a reroll", "only once"), ("reroll", "1")),
    ],
)
def test_the_reward_form_reads_ordinary_wording(worded, plain):
    assert item_from_form("Coin", *worded, "") == item_from_form("Coin", *plain, "")


def test_the_reward_form_names_all_that_it_cannot_read():
    with pytest.raises(Refusal) as refusal:
        item_from_form("Coin", "少骰一顆", "twice a day", "")
    assert refusal.value.phrase.args["typed"] == ("少骰一顆", "twice a day")


@pytest.mark.parametrize(
    "typed", ["[召喚小惡魔4]召喚", "[Imp 4] Summon", "Imp (4) summon", "[Imp 4] summon, [Cook 2]"]
)
def test_the_bare_word_marks_a_summon(typed):
    for imp in (risus_text.read_traits(typed)[0], risus_text.read_sheet(f"Name: Al\n{typed}").traits[0]):
        assert (imp.summon, imp.note) == (True, "")


@pytest.mark.parametrize("summon", [False, True])
@pytest.mark.parametrize("note", ["summon", "召喚", "summon imps"])
def test_a_note_that_is_the_summons_word_reads_back(note, summon):
    imp = risus.Trait(name="Imp", dice=4, current=4, note=note, summon=summon)
    words = {"name": "Name: ", "description": "Description: ", "traits": "Traits:", "summon": "summon"}
    assert risus_text.read_traits(risus_text.write_traits([imp], words)) == (imp,)
