"""What players really type. Each gives the clean result, or a refusal that names the cause."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import names
from bot.app import GAMES
from bot.errors import Refusal
from bot.i18n import LANGUAGES
from bot.rules import files, limits
from bot.rules.eotw import parts
from bot.rules.eotw import sheet as eotw
from bot.rules.eotw import text as eotw_text
from bot.rules.risus import sheet as risus
from bot.rules.risus import text as risus_text
from bot.rules.text import Change, Typed, read_change

RISUS, EOTW = (game.formats for game in GAMES[:2])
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
        ("姓名：阿良 浪人劍客3、輕功5", "risus-no-traits"),
        ("姓名：甲\n[劍3]\n姓名：乙\n[刀3]", "read-label-twice"),
        ("姓名：甲\n[鋼鐵3][钢铁2]", "risus-trait-twice"),
        ("姓名：甲\n[劍 0]", "risus-trait-dice"),
    ],
)
def test_unclear_sheets_are_refused(typed, key):
    with pytest.raises(Refusal, match=key):
        risus_text.read_sheet(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "3 2 4 3 2 2",
        "324322",
        "３／２、４／３、２／２",
        "32 43 22",
        "3,2,4,3,2,2。",
        "3-2-4-3-2-2",
        "敏捷3 活力2 邏輯4 意志力3 魅力2 共感2",
        "共感：2，魅力：2，意志3，逻辑4，活力2，敏捷3",
        "Dexterity 3, Vitality 2, Logic 4, Willpower 3, Charisma 2, Empathy 2",
        "emp2 cha2 wil3 log4 vit2 dex3",
    ],
)
def test_six_values(typed):
    assert parts.read_values(Typed.of(typed)) == (3, 2, 4, 3, 2, 2)


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("3 2 4 3 2", "eotw-read-values"),
        ("3 2 4 3 2 2 1", "eotw-read-values"),
        ("3 2 4 3 12", "eotw-read-values"),
        ("3 2 4 3 2 -2", "eotw-read-values"),
        ("3 2 4 3 2.5", "eotw-read-values"),
        ("3 2 6 1 2 2", "out-of-range"),
        ("敏捷3 活力2", "eotw-read-stats-missing"),
        ("敏捷3 敏捷2", "eotw-read-stat-twice"),
    ],
)
def test_unclear_values_are_refused(typed, key):
    with pytest.raises(Refusal, match=key):
        parts.read_values(Typed.of(typed))


ANN = """Name: Ann
Dexterity 3, Vitality 2, Logic 4, Willpower 3, Charisma 2, Empathy 2
Physical: +Fast runner, -Tires easily
Mental: +Self-taught, -No common sense
Equipment: Phone at 43%, $1,200 (in cash), Umbrella (damage 1),
Axe (damage 2, dice -1), Kit 骰+2, Helmet (armor 1)
Traumas: Physical: Old knee injury, Mental: (severity 1, public)"""


@pytest.mark.parametrize(
    "typed", [ANN, ANN.replace("\n", " "), "My sheet\n\n" + ANN.replace("\n", "\r\n\r\n")]
)
def test_a_whole_sheet_of_the_end_of_the_world(typed):
    sheet = eotw_text.read_sheet(typed)
    assert (sheet.name, sheet.values) == ("Ann", (3, 2, 4, 3, 2, 2))
    assert [(f.name, f.category, f.kind) for f in sheet.features] == [
        ("Fast runner", "physical", "positive"),
        ("Tires easily", "physical", "negative"),
        ("Self-taught", "mental", "positive"),
        ("No common sense", "mental", "negative"),
    ]
    assert sheet.equipment == (
        eotw.Gear("Phone at 43%"),
        eotw.Gear("$1,200 (in cash)"),
        eotw.Gear("Umbrella", 0, 1),
        eotw.Gear("Axe", -1, 2),
        eotw.Gear("Kit", 2),
        eotw.Gear("Helmet", 0, 0, 1),
    )
    assert sheet.traumas == (
        eotw.Trauma("Old knee injury", "physical", 2, True),
        eotw.Trauma("", "mental", 1, False),
    )


@pytest.mark.parametrize(
    "typed",
    [
        "+動漫知識 -缺乏常識",
        "＋動漫知識、－缺乏常識",
        "+動漫知識−缺乏常識",
        "+動漫知識/-缺乏常識",
        "+ 動漫知識\n- 缺乏常識",
    ],
)
def test_features(typed):
    read = parts.read_features(Typed.of(typed), "mental")
    assert [(f.name, f.kind) for f in read] == [("動漫知識", "positive"), ("缺乏常識", "negative")]


@pytest.mark.parametrize(
    ("typed", "change"),
    [("－１", Change(-1)), ("−1", Change(-1)), ("＋２", Change(2)), ("＝３", Change(3, absolute=True))],
)
def test_changes(typed, change):
    assert read_change(typed) == change


NAMES = [
    (name, name)
    for name in ("鋼鐵嘎", "Retired Viking", "浪人劍客", "浪人刀客", "殭屍 1", "殭屍 10", "Salt, Pepper")
]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("钢铁嘎", "鋼鐵嘎"),
        ("viking", "Retired Viking"),
        ("劍客", "浪人劍客"),
        ("浪人劍客 (3/3)", "浪人劍客"),
        ("殭屍１", "殭屍 1"),
    ],
)
def test_a_name_matches_when_only_one_fits(typed, found):
    assert names.find(typed, NAMES) == found


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("浪人", "name-ambiguous"),
        ("Retierd Viking", "name-near"),
        ("zzz", "name-unknown"),
        (" ", "name-unknown"),
    ],
)
def test_a_name_is_never_guessed(typed, key):
    with pytest.raises(Refusal, match=key):
        names.find(typed, NAMES)


def test_a_list_of_names_may_hold_one_with_a_comma():
    assert names.find_several("viking、salt, pepper，劍客,viking,", NAMES) == [
        "Retired Viking",
        "Salt, Pepper",
        "浪人劍客",
    ]


def test_repeated_names_stay_distinguishable():
    assert names.distinct(["A", "A", "A #2", "A"]) == ["A", "A #3", "A #2", "A #4"]


CLEAN = json.dumps(
    {"game": "risus", "name": "阿良", "traits": [{"name": "浪人劍客", "dice": 3}]},
    ensure_ascii=False,
    indent=1,
)


def read_file(data):
    return RISUS.read_file(files.read_json(files.decode(data)))


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n\r\n").encode(),
        *(CLEAN.encode(encoding) for encoding in ("utf-16", "utf-16-le", "utf-16-be", "cp950")),
        f"A stray \0\n{CLEAN}".encode(),
        f"\n阿良的角色卡\n{CLEAN}".encode(),
        f"```json\n{CLEAN}\n```".encode(),
        CLEAN.replace('"name"', '"Name"').replace('"dice": 3', '"DICE": "3"').encode(),
    ],
)
def test_a_file_saved_another_way_is_the_same_file(data):
    assert read_file(data) == risus.Sheet("阿良", traits=(risus.Trait("浪人劍客", 3, 3),))


@pytest.mark.parametrize(
    ("data", "key", "says"),
    [
        (CLEAN.replace('"阿良",', '"阿良"').encode(), "file-broken-json", {"line": 4}),
        (CLEAN.replace('"game"', '"format": 2, "game"').encode(), "file-newer-format", {}),
        (CLEAN.replace("3", "2.5").encode(), "file-wants-number", {"key": "traits[0].dice"}),
        (CLEAN.replace("3", "true").encode(), "file-wants-number", {}),
        (CLEAN.replace('"dice": 3', '"dice": 3, "current": 4').encode(), "file-wants-number", {"high": 3}),
        (CLEAN.replace('"dice": 3', '"dice": 3, "Dice": 5').encode(), "file-repeated-key", {}),
        (CLEAN.replace("traits", "treats").encode(), "file-missing-key", {"key": "traits"}),
        (f"[{CLEAN}]".encode(), "file-not-one-character", {}),
        (b'{"a":' * 40_000, "file-not-one-character", {}),
        (CLEAN.replace("阿良", "Renée").replace("浪人劍客", "Café").encode("cp1252"), "file-encoding", {}),
        (b"\x89PNG\r\n\x1a\n", "file-picture", {}),
        (b" " * (limits.FILE_BYTES + 1), "file-too-big", {}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, key, says):
    with pytest.raises(Refusal, match=key) as raised:
        read_file(data)
    assert says.items() <= raised.value.phrase.args.items()


def test_what_no_database_takes_is_dropped_from_a_name():
    assert read_file(CLEAN.replace("阿良", r"阿\u0000\ud800良").encode()).name == "阿良"


PIECES = [
    *'[]()【】（）,、;:：+-−*>#\\ \n.0123457９aZ劍客`{"',
    "Name:",
    "描述：",
    "特徵:",
    "(召喚)",
    "summon",
    "Physical:",
    "mental",
    "Traumas:",
    "Equipment:",
    "damage 1",
    "骰+2",
    "(public)",
    "Logic 3",
    "none",
    "3 2 4 3 2 2",
    "引用︰",
]
awkward = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)


def is_name(text):
    try:
        return limits.name(text) == text
    except Refusal:
        return False


name = awkward.map(limits.one_line).filter(is_name)
category = st.sampled_from(eotw.CATEGORIES)
trait = st.builds(
    lambda n, d, note, s: risus.Trait(n, d, d, note, s),
    name,
    st.integers(1, 15),
    awkward.map(limits.note),
    st.booleans(),
)
risus_sheets = st.builds(
    risus.Sheet,
    name,
    awkward.map(limits.description),
    traits=st.lists(trait, min_size=1, max_size=3, unique_by=lambda t: names.fold(t.name)).map(tuple),
)
eotw_sheets = st.builds(
    eotw.Sheet,
    name,
    st.tuples(*[st.integers(1, 5)] * 6),
    features=st.lists(st.builds(eotw.Feature, name, category, st.sampled_from(eotw.KINDS)), max_size=3).map(
        lambda features: tuple(sorted(features, key=lambda f: eotw.CATEGORIES.index(f.category)))
    ),
    equipment=st.lists(
        st.builds(eotw.Gear, name, st.integers(-4, 2), st.integers(0, 2), st.integers(0, 2)), max_size=3
    ).map(tuple),
    traumas=st.lists(
        st.builds(eotw.Trauma, name | st.just(""), category, st.integers(1, 3), st.booleans()), max_size=3
    ).map(tuple),
)


@settings(max_examples=250)
@given(
    st.tuples(st.just(RISUS), risus_sheets) | st.tuples(st.just(EOTW), eotw_sheets),
    st.sampled_from(LANGUAGES),
)
def test_what_is_exported_imports_back_equal(case, language):
    formats, sheet = case
    assert formats.read_file(files.read_json(formats.write_file(sheet))) == sheet
    text = formats.write_text(sheet, language)
    assert files.read_json(text) is None
    assert formats.read_text(text) == sheet


def read_every_way(text):
    sheets = []
    for formats in (RISUS, EOTW):
        with suppress(Refusal):
            formats.recognizes(text)
            fields = files.read_json(text)
            sheets.append((formats, formats.read_file(fields) if fields else formats.read_text(text)))
    return sheets


@settings(max_examples=300)
@given(
    st.sampled_from(["", "Name: A\n[B 3]", "Name: A\n324322\n"]),
    st.text() | st.lists(st.sampled_from(PIECES)).map("".join),
)
def test_any_text_gives_a_sheet_or_a_refusal(start, text):
    for formats, sheet in read_every_way(start + text):
        assert formats.read_file(files.read_json(formats.write_file(sheet))) == sheet


@pytest.mark.parametrize(
    "traumas",
    [
        "精神創傷：被狗咬，到現在還是很怕",
        "創傷（保密）：精神：被狗咬，到現在還是很怕",
        "【創傷】\n精神：被狗咬，到現在還是很怕",
        "創傷\n身體：無\n精神：\n- 被狗咬，到現在還是很怕",
    ],
)
def test_a_trauma_never_slips_into_a_public_part_and_a_comma_starts_no_second(traumas):
    sheet = eotw_text.read_sheet(f"姓名：小晴\n223324\n裝備：手機\n{traumas}")
    assert (sheet.equipment, sheet.features) == ((eotw.Gear("手機"),), ())
    assert sheet.traumas == (eotw.Trauma("被狗咬，到現在還是很怕", "mental", 2, True),)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("沒有", []),
        ("身體、精神", [("", 2), ("", 2)]),
        ("身體：扭傷 嚴重性1、骨折", [("扭傷", 1), ("骨折", 2)]),
        ("Mental: not very social, and sad", [("not very social, and sad", 2)]),
    ],
)
def test_traumas(typed, read):
    assert [(trauma.name, trauma.severity) for trauma in parts.read_traumas(Typed.of(typed))] == read


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("無", ()),
        ("繩子（+2）", (eotw.Gear("繩子", 2),)),
        ("雨傘（1傷害）", (eotw.Gear("雨傘", 0, 1),)),
        ("2 dice cups", (eotw.Gear("2 dice cups"),)),
    ],
)
def test_equipment(typed, read):
    assert parts.read_equipment(Typed.of(typed)) == read
