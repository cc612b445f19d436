"""Sheets of 酒吧Risus pasted from spreadsheets, notes apps and forums."""

import pytest

from bot.app import GAMES
from bot.cogs.characters.parts import Formats
from bot.errors import InDoubt, Refusal
from bot.rules.risus.sheet import Sheet, Trait

RISUS = GAMES[0][Formats]
MABEL = "Mabel: Pilot 4, Card Sharp 3"
EGRET = "白鷺: 飛毛腿 5, 認路 4"

# What is pasted, the name and dice, and the description. Each also reads so with its line breaks lost.
MARKED = [
    ("game night!\nName - Mabel\nConcept - tired\n• Pilot (4)\n• Card Sharp (3)", MABEL, "tired"),
    (
        "# 白鷺\n###### tags: `團務`\n> 送信的\n\n| 特徵 | 骰子 | 備註 |\n|:--|:-:|---|\n"
        "| 飛毛腿 | 5 | 日行300里 |\n| 認路 | 4 | |\n\n最後編輯 3/14",
        EGRET,
        "送信的",
    ),
    (
        "Re: new crew\n[b]Mabel[/b]\n[i]Tired[/i]\n[list]\n[*]4d6 Pilot - boats, mostly\n"
        "[*]3d6 Card Sharp\n[/list]\nEdit: typo",
        MABEL,
        "Tired",
    ),
    ("【玩家】阿青\n【姓名】白鷺\n【特徵】\n①飛毛腿　５　日行300里\n②認路　４", EGRET, ""),
    ("Name\tCliché 1\tDice\tCliché 2\tDice\tSum\nMabel\tPilot\t4\tCard Sharp\t3\t7", MABEL, ""),
    (
        "# Mabel\n## Traits\n| # | Trait | Dice |\n|-|-|-|\n"
        "| 1 | **Pilot** | 4d6 |\n| 2 | Card Sharp | 3d6 |",
        MABEL,
        "",
    ),
    ("Name: Mabel\nTraits:\n4d6 Pilot\n3d6 Card Sharp\n2d6 Cook", f"{MABEL}, Cook 2", ""),
]
LAID_OUT = [
    (
        "Name\tMabel\nAbout\tTired\nTrait\tDice\tNotes\nPilot\t4\t2 boats\nCard Sharp\t3\t\nTotal\t7",
        MABEL,
        "Tired",
    ),
    ("Name\tPilot\tCard Sharp\tAge\nMabel\t4\t3\t12", MABEL, "Age: 12"),
    ("Mabel\nDice | Name\n--- | ---\n4 | Pilot\n3 | Card Sharp", MABEL, ""),
    ("Character\tTrait\tDice\nMabel\tPilot\t4\nMabel\tCard Sharp\t3", MABEL, ""),
    ("| Field | Value |\n|---|---|\n| Name | Mabel |\n| Pilot | 4 |\n| Card Sharp | 3 |", MABEL, ""),
    ("Mabel\nPilot        4    since she was small\nCard Sharp   3", MABEL, ""),
    ("名字→白鷺\n介紹→送信的\n1️⃣ 飛毛腿 5\n2️⃣ 認路 4", EGRET, "送信的"),
    ("白鷺\n一、飛毛腿：5顆\n二、認路：4顆", EGRET, ""),
    ("here is mine!\n**Mabel**\n(1) Pilot (4)\n(2) Card Sharp (3)\nSent from my phone", MABEL, ""),
    (
        "[size=5]Mabel[/size]\n"
        "[table][tr][td]Pilot[/td][td]4[/td][/tr][tr][td]Card Sharp[/td][td]3[/td][/tr][/table]",
        MABEL,
        "",
    ),
    ("[b]Name:[/b] Mabel\n[b]Clichés:[/b] [color=red]Pilot[/color] (4), Card Sharp (3)", MABEL, ""),
    ("姓名｜白鷺\n飛毛腿｜5｜很快\n認路｜4｜不迷路", EGRET, ""),
    ("Character - Mabel\n4d6 Pilot, 3d6 Card Sharp", MABEL, ""),
    ("白鷺\n5顆 飛毛腿\n4顆 認路（白天）", EGRET, ""),
    ("★Mabel★\nPilot ●●●●○\nCard Sharp ●●●○○", "★Mabel★: Pilot 4, Card Sharp 3", ""),
    ("Mabel\nPilot\tCard Sharp\tTotal\n4\t3\t7", MABEL, ""),
    ("Name\tMabel\nTrait\tPilot\tCard Sharp\nDice\t4\t3", MABEL, ""),
    ("Mabel\nTrait\tDice\nPilot\t4\nCard Sharp\t3\n\nItem\tQty\nRope\t2", MABEL, "Item:\nRope 2"),
    ("Mabel\n4d6 Pilot\n3d6 Agent 007", "Mabel: Pilot 4, Agent 007 3", ""),
    ("Mabel\n2d6 gold\nPilot (4)\nCard Sharp (3)", MABEL, "2d6 gold"),
]


def outline(sheet):
    return f"{sheet.name}: " + ", ".join(f"{trait.name} {trait.dice}" for trait in sheet.traits)


@pytest.mark.parametrize(
    ("typed", "read", "description"),
    MARKED + LAID_OUT + [(typed.replace("\n", " "), *rest) for typed, *rest in MARKED],
)
def test_a_layout(typed, read, description):
    sheet = RISUS.read_text(typed)
    assert (outline(sheet), sheet.description) == (read, description)
    assert RISUS.recognizes(typed)


def test_a_note_column_keeps_its_numbers_and_a_remark_is_named():
    typed = MARKED[1][0]
    assert [trait.note for trait in RISUS.read_text(typed).traits] == ["日行300里", ""]
    assert [note.key for note in RISUS.reading_notes(typed)].count("read-remark") == 2


@pytest.mark.parametrize(
    ("typed", "read", "key", "about"),
    [
        ("Mabel\nTired\n- Pilot (4)\n- Cook 2 or so\n- Card Sharp (3)", MABEL, "trait", "- Cook 2 or so"),
        ("白鷺\n飛毛腿 5\n認路 4\n欠了 3 萬元", EGRET, "trait", "欠了 3 萬元"),
        ("Name: Mabel Card Sharp 3, Pilot 4", "Mabel: Card Sharp 3, Pilot 4", "name", "Mabel"),
    ],
)
def test_a_guess_is_a_question(typed, read, key, about):
    assert outline(RISUS.read_text(typed)) == read
    with pytest.raises(InDoubt) as doubt:
        RISUS.reading_notes(typed)
    [question] = doubt.value.questions
    assert (question.key, *question.args.values()) == (f"risus-read-ask-{key}", about)


@pytest.mark.parametrize(
    "start", ["Name: Mabel Stone | Pilot 4", "Name: Mabel Pilot (4)", "名字：白鷺 認路4"]
)
def test_a_name_that_can_end_in_only_one_place_is_no_guess(start):
    assert RISUS.reading_notes(f"{start}, Card Sharp 3") == []


def test_a_table_of_two_characters_is_refused():
    with pytest.raises(Refusal, match="read-label-twice"):
        RISUS.read_text("Name\tTrait\tDice\nMabel\tPilot\t4\nOtto\tCook\t3")


def test_an_export_keeps_a_description_that_looks_like_a_layout():
    sheet = Sheet("A", "[b]Old[/b]\nEdit: no\n| Trait | Dice |\n| x | y |", traits=(Trait("Cook", 2, 2),))
    assert RISUS.read_text(RISUS.write_text(sheet, "en")) == sheet


@pytest.mark.parametrize(
    ("typed", "name", "description"),
    [
        ("姓名：小美，描述：愛吃鬼，特徵：大胃王5、跑步4", "小美", "愛吃鬼"),
        ("名字：王 小明。特徵：大胃王５、跑步４", "王 小明", ""),
        ("Name: Mei; Description: Eats a lot.; Traits: 大胃王 5, 跑步 4", "Mei", "Eats a lot."),
        ("Name: Mei / Traits: 大胃王 5 / 跑步 4", "Mei", ""),
        ("老 王/大胃王5/跑步4", "老 王", ""),
        ("姓名：黑鬍子 傑克 二世 大胃王５ 跑步４", "黑鬍子 傑克 二世", ""),
    ],
)
def test_the_marks_between_the_fields_of_one_line_belong_to_none(typed, name, description):
    sheet = RISUS.read_text(typed)
    assert (outline(sheet), sheet.description) == (f"{name}: 大胃王 5, 跑步 4", description)
