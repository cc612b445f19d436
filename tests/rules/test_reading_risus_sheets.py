"""Whole sheets of 酒吧Risus as people lay them out, and as the bot writes them."""

import pytest

from bot.app import GAMES
from bot.cogs.characters.parts import Formats
from bot.errors import Refusal
from bot.rules.risus.sheet import Item, Sheet, Trait

RISUS = GAMES[0][Formats]
TWO = "Mabel: Ferry Pilot 4, Card Sharp 3"
EGRET = "白鷺: 飛毛腿 5, 認路 5"

# What is typed, the name and dice, and the description. Each also reads so with its line breaks lost.
SHEETS = [
    (
        "Name: Mabel\nClichés: Ferry Pilot (4), Card Sharp (3), Cook (2)\nLucky Shots: 3",
        f"{TWO}, Cook 2",
        "Lucky Shots: 3",
    ),
    ("姓名：白鷺\n特徵：\n【飛毛腿5】跑得很快。\n【認路5】不會迷路。\n生命值：5", EGRET, "生命值：5"),
    (
        "Name: Mabel\nFerry Pilot (4), Card Sharp (3)\nQuesting Dice (5): find her brother",
        TWO,
        "Questing Dice (5): find her brother",
    ),
    ("Name: Mabel\nFerry Pilot (4), Card Sharp (3)\nMana: 3", TWO, "Mana: 3"),
    ("※角色姓名:白鷺\n【飛毛腿5】跑得很快。", "白鷺: 飛毛腿 5", ""),
    (
        "名前：ハナ\nクリシェ：渡し守(4)、いかさま師(3)、料理人(2)",
        "ハナ: 渡し守 4, いかさま師 3, 料理人 2",
        "",
    ),
    ("Name: Mabel\nCliche(s): Ferry Pilot (4)", "Mabel: Ferry Pilot 4", ""),
    ("**Mabel**\n**Ferry Pilot** (4), *Card Sharp* (3)", TWO, ""),
    ("# Mabel\n\n## Clichés\n- **Ferry Pilot** (4)\n- **Card Sharp** (3)", TWO, ""),
    ("Name: Mabel\nFerry Pilot (4), Card Sharp (3) and Cook (2)", f"{TWO}, Cook 2", ""),
    ("name: Mabel\ncliches:\n  - Ferry Pilot: 4\n  - Card Sharp: 3", TWO, ""),
    ("Name: Mabel\nFerry Pilot (4), Card Sharp (3)", TWO, ""),
    ("姓名：白鷺\n劍術5、輕功4", "白鷺: 劍術 5, 輕功 4", ""),
    (
        "Name: Mabel\nClichés: Ferry Pilot (4), Card Sharp (3)\nHook: afraid of geese",
        TWO,
        "Hook: afraid of geese",
    ),
    (
        "Name: Mabel\nDescription: Tired.\nFerry Pilot (4), Hedge Witch [3]",
        "Mabel: Ferry Pilot 4, Hedge Witch 3",
        "Tired.",
    ),
    ("Name: Mabel\nFerry Pilot (4) (steering, swearing)\nCard Sharp (3)", TWO, ""),
    (
        "Name: Mabel\nFriend of gulls, eels and herons (4)\nCard Sharp (3)",
        "Mabel: Friend of gulls, eels and herons 4, Card Sharp 3",
        "",
    ),
    ("姓名：白鷺\n【飛毛腿5】\n跑得很快。\n【認路5】\n不會迷路。", EGRET, ""),
    (
        "姓名：白鷺\n特徵：\n【飛毛腿5】跑得很快。\n【認路5】不會迷路。\n道具：繩子、水壺",
        EGRET,
        "道具：繩子、水壺",
    ),
    ("**姓名**：白鷺\n**特徵**\n> [飛毛腿5]", "白鷺: 飛毛腿 5", ""),
    (
        "姓名：白鷺\n性別：女\n特徵：\n[飛毛腿5]跑得很快\n獎勵道具：\n幸運草鞋（+1）",
        "白鷺: 飛毛腿 5",
        "性別：女",
    ),
    ("【姓名】白鷺\n【特徵】飛毛腿5、認路5", EGRET, ""),
    ("Name: Mabel\nAge: 12\nFerry Pilot: 4\nCard Sharp: 3", TWO, "Age: 12"),
]
# These need their line breaks.
LAID_OUT = [
    ("Mabel - Ferry Pilot (4), Card Sharp (3)", TWO, ""),
    ("Mabel (Ferry Pilot 4, Card Sharp 3)", TWO, ""),
    ("Name - Mabel\nPrimary Cliché: Ferry Pilot (4)\nCard Sharp ... 3", TWO, ""),
    ("姓名 白鷺\n特徵1：飛毛腿5\n★認路5", EGRET, ""),
    ("Mabel\nA tired ferry pilot.\nFerry Pilot (4), Card Sharp (3)", TWO, "A tired ferry pilot."),
    (
        "Mabel\nLives at pier 9\nFerry Pilot (4)\nCard Sharp (3)\nGear:\nRope (2)",
        TWO,
        "Lives at pier 9\nGear:\nRope (2)",
    ),
    ("Mabel\n| Ferry Pilot | 4 |\n|---|---|\n| Card Sharp | 3 |", TWO, ""),
]


def outline(sheet):
    return f"{sheet.name}: " + ", ".join(f"{trait.name} {trait.dice}" for trait in sheet.traits)


@pytest.mark.parametrize(("typed", "read", "description"), SHEETS + LAID_OUT)
def test_a_pasted_sheet(typed, read, description):
    sheet = RISUS.read_text(typed)
    assert (outline(sheet), sheet.description) == (read, description)


@pytest.mark.parametrize(("typed", "read", "description"), SHEETS)
def test_a_sheet_whose_line_breaks_became_spaces(typed, read, description):
    sheet = RISUS.read_text(typed.replace("\n", " "))
    assert (outline(sheet), sheet.description) == (read, description)


def test_sheets_are_told_from_names_and_traits():
    assert all(RISUS.recognizes(typed) for typed, *_ in SHEETS)
    assert not any(
        map(RISUS.recognizes, ["Mabel", "Name: Agent 7", "Ferry Pilot (4), Card Sharp (3)", "[Cook 2]"])
    )


def test_a_trait_may_be_named_like_a_label():
    assert (
        outline(RISUS.read_text("Hero\nWeapons - 3\nHook (2)\n[Age 1]")) == "Hero: Weapons 3, Hook 2, Age 1"
    )


def test_each_line_kept_as_a_note_is_named():
    typed = "My sheet\n姓名：白鷺\n【飛毛腿5】\n跑得很快。\n【認路5】(steering, swearing)\n生命值：5"
    assert [trait.note for trait in RISUS.read_text(typed).traits] == ["跑得很快。", "(steering, swearing)"]
    assert [(note.key, note.args["text"]) for note in RISUS.reading_notes(typed)] == [
        ("risus-read-left-out", "My sheet"),
        ("risus-read-kept-in-note", "跑得很快。"),
        ("risus-read-kept", "生命值：5"),
    ]


@pytest.mark.parametrize(
    ("typed", "key", "line"),
    [
        ("Ferry Pilot (4)\nCook (2)", "risus-read-no-name", "Ferry Pilot (4)"),
        ("Name: A\nAK47", "risus-read-digits", "AK47"),
    ],
)
def test_a_refusal_names_the_line(typed, key, line):
    with pytest.raises(Refusal, match=key) as raised:
        RISUS.read_text(typed)
    assert raised.value.phrase.args["text"] == line


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("獎勵道具：\n幸運草鞋（+1）", [Item("幸運草鞋", "bonus", 1)]),
        ("獎勵道具：銅幣（重骰，2次）、地圖", [Item("銅幣", "reroll", uses=2), Item("地圖")]),
        ("Rewards:\n- Sword +2: sharp, too", [Item("Sword", "bonus", 2, note="sharp, too")]),
        ("獎勵道具：無", []),
        ("物品：金幣 10、繩子", [Item("金幣", uses=10), Item("繩子")]),
        ("Inventory: 10 coins, rope", [Item("coins", uses=10), Item("rope")]),
        ("Rewards: 10 coins", [Item("coins", uses=10)]),
        ("Gear:\n- Torch x3", [Item("Torch", uses=3)]),
        ("Items: rope", []),
        ("Weapons: Glock 17", []),
    ],
)
def test_reward_items(typed, items):
    assert list(RISUS.read_text(f"姓名：白鷺\n[飛毛腿5]\n{typed}").items) == items


def test_the_export_carries_items_and_needs_no_backslashes_for_an_odd_description():
    coin = Item("Coin", "reroll", uses=2, note="bent, old", source="The Mill (GM Amy)")
    sheet = Sheet("R-2 (mk 1)", "Lives in\nRoom 3", traits=(Trait("Cook", 2, 2),), items=(coin,))
    text = RISUS.write_text(sheet, "en")
    assert text.splitlines() == [
        "Name: R-2 (mk 1)",
        "Description: Lives in",
        "Room 3",
        "Traits:",
        "[Cook 2]",
        "Reward items:",
        "• Coin (reroll, uses 2): bent, old; source: The Mill (GM Amy)",
    ]
    assert RISUS.read_text(text) == sheet


def test_only_the_line_that_needs_them_has_backslashes():
    sheet = Sheet("R-2", "Old (very)\nTraits: 3 arms", traits=(Trait("Cook", 2, 2),))
    assert [line for line in RISUS.write_text(sheet, "en").splitlines() if "\\" in line] == [
        r"Traits\: 3 arms"
    ]


@pytest.mark.parametrize(
    "line", ["Hook: geese", "Rewards: none", "Skills:", "Friend of gulls, eels (4)", "---", "**Old**"]
)
def test_the_description_of_an_older_export_is_read_whole(line):
    assert RISUS.read_text(f"Name: A\nDescription: B\n{line}\n[Cook 2]").description == f"B\n{line}"


@pytest.mark.parametrize(
    "typed",
    [
        "Name\tBo\nChef\t4\nLiar\t3",
        "| Name | Bo |\n|---|---|\n| Chef | 4 |\n| Liar | 3 |",
        "```Name: Bo\nChef 4, Liar 3```",
        "``` Name: Bo Chef (4), Liar (3) ```",
        "Name: Bo Traits: Chef 4d6 Liar 3d6",
        "姓名：Bo 特徵：Chef：4顆 Liar：3顆骰",
    ],
)
def test_tables_code_blocks_and_units(typed):
    assert RISUS.read_text(typed) == Sheet("Bo", traits=(Trait("Chef", 4, 4), Trait("Liar", 3, 3)))


@pytest.mark.parametrize("gear", ["Inventory: 10 coins, rope", "物品：金幣 10、繩子"])
def test_counted_gear_is_items_where_line_breaks_were_lost(gear):
    sheet = RISUS.read_text(f"Name: Mabel Traits: Pilot (4), Cook (3) {gear}")
    assert (len(sheet.traits), [item.uses for item in sheet.items]) == (2, [10, None])


def test_a_name_that_ends_in_a_number_survives_an_export():
    sheet = Sheet("白鷺", traits=(Trait("認路", 2, 2),), items=(Item("鑰匙 2"), Item("地圖 3", uses=4)))
    assert RISUS.read_text(RISUS.write_text(sheet, "zh-TW")) == sheet
