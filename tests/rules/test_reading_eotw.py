"""Sheets of The End of the World, as players type them."""

import pytest

from bot.errors import Refusal
from bot.reading.text import Typed
from bot.rules.eotw import sheet as eotw
from bot.rules.eotw import text as eotw_text
from bot.rules.eotw.text import parts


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


def test_equipment_may_be_named_after_traumas():
    sheet = eotw_text.read_sheet("Name: Eve\n3 2 4 3 2 2\nEquipment: Phone\nTrauma kit\n創傷藥膏")
    assert [gear.name for gear in sheet.equipment] == ["Phone", "Trauma kit", "創傷藥膏"]
