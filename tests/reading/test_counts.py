import pytest

from bot.reading.text import Typed
from bot.rules.eotw.sheet import Gear
from bot.rules.eotw.text.parts import read_equipment
from bot.rules.eotw.text.writing import write_equipment
from bot.rules.risus.sheet import Item, Sheet, Trait
from bot.rules.risus.text.item_lines import items_of
from bot.rules.risus.text.reading import read_sheet
from bot.rules.risus.text.writing import write_sheet

NAMES = (
    "9mm pistol, 3D glasses, 7-11 bag, 五金, 12 gauge shells, 50 feet of rope, Three Musketeers, iPhone 12, "
    "三節棍, 一把斧頭, 手機一支, "
    "三件套西裝, 八寶粥, 日記第三本, 8 ball, 20 quid note, 10元商店, 2 x 4 planks, 7-11袋子, 子彈一百二十發"
)


@pytest.mark.parametrize("read", [read_equipment, items_of])
@pytest.mark.parametrize(
    ("typed", "name", "count"),
    [
        ("泡麵三包", "泡麵", 3),
        ("泡麵3包", "泡麵", 3),
        ("電池 2 顆", "電池", 2),
        ("十二瓶水", "水", 12),
        ("水二十三瓶", "水", 23),
        ("泡麵一包（牛肉）", "泡麵（牛肉）", 1),
        ("3 cans of beans", "beans", 3),
        ("10 coins", "coins", 10),
        ("two AA batteries", "AA batteries", 2),
        ("Water 2 bottles", "Water", 2),
        ("3x rope", "rope", 3),
        ("50 gold", "gold", 50),
        ("20 quid", "quid", 20),
        ("300 Japanese yen", "Japanese yen", 300),
        ("15gp", "gp", 15),
        ("500元", "元", 500),
        ("30 金幣", "金幣", 30),
        ("4 firewood", "firewood", 4),
        *((name, name, None) for name in NAMES.split(", ")),
    ],
)
def test_a_count_is_read_from_a_name(read, typed, name, count):
    assert [(each.name, each.uses) for each in read(Typed.of(typed))] == [(name, count)]


@pytest.mark.parametrize("name", ["泡麵三包", "3 cans of beans", "two knives"])
@pytest.mark.parametrize("uses", [None, 0, 2])
def test_a_stored_name_that_looks_like_a_count_is_written_so_that_it_stays(name, uses):
    gear, item = Gear(name, uses=uses), Item(name, uses=uses)
    assert read_equipment(Typed.of(write_equipment([gear], {}))) == (gear,)
    words = {"name": "Name: ", "description": "Description: ", "traits": "Traits:", "rewards": "Rewards:"}
    sheet = Sheet("Ronin", traits=(Trait("Sword", 3, 3),), items=(item,))
    assert read_sheet(write_sheet(sheet, words | {"other": "other", "uses": "uses"})) == sheet
