"""Sheets of The End of the World as spreadsheets, note apps and forums lay them out."""

import pytest

from bot.cogs.eotw.sheets._forms import form_words
from bot.rules.eotw import read_sheet
from bot.rules.eotw.sheet import Feature, Gear, Sheet, Trauma, without_secrets
from bot.rules.eotw.text import looks_like_sheet
from bot.rules.eotw.text.writing import write_sheet

VALUES = (3, 2, 4, 3, 2, 1)
START = "Name: Dana\n3 2 4 3 2 1\n"
FEATURES = (Feature("Climber", "physical", "positive"), Feature("Shy", "social", "negative"))


@pytest.mark.parametrize(
    "typed",
    [
        "# Dana\n| Dex | Vit | Log | Wil | Cha | Emp |\n|:-:|---|---|---|---|---|\n| 3 | 2 | 4 | 3 | 2 | 1 |",
        "Name\tDex\tVit\tLog\tWil\tEmp\tCha\nDana\t3\t2\t4\t3\t1\t2",
        "姓名    Dana\n類別    防禦    攻擊\n身體    2    3\n精神    3    4\n社交    1    2",
        "| Name | Dana |\n|---|---|\n| Dex | 3 |\n| Vit | 2 |\n"
        "| Logic | 4 |\n| Will | 3 |\n| Cha | 2 |\n| Emp | 1 |",
        "Dana\nStat\tValue\nDex\t3\nVit\t2\nLogic\t4\nWill\t3\nCha\t2\nEmp\t1",
        "名字→Dana\n敏捷→3 活力→2\n邏輯→4 意志→3\n魅力→2 共感→1",
        "姓名｜Dana\n敏捷｜3｜活力｜2\n邏輯4｜意志3｜魅力2｜共感1",
        "角色：Dana\n身體（活力/敏捷）：2/3\n精神（邏輯／意志）：4／3\n社交（魅力/共感）：2/1",
        "Name = Dana\nDex/Vit/Log/Wil/Cha/Emp: 3/2/4/3/2/1\n\nSent from my phone",
        "[b]Name:[/b] Dana\n[b]Stats:[/b] 3 2 4 3 2 1\n--\n※ 發信站: 某站",
        "Dana\nDex ●●●○○\nVit ●●○○○\nLogic ★★★★☆\nWill ★★★\nCha ●●○○○\nEmp ●○○○○",
        "姓名：Dana\n敏捷：三\n活力：二\n邏輯四 意志三\n魅力：兩點\n共感：1點",
        "> **Name** — Dana\n> Dex....3\n> Vit....2\n> Logic....4\n> Will....3\n> Cha....2\n> Emp....1",
        "╔════╗\n║ Name: Dana ║\n║ DEX [3] VIT [2] LOG [4] ║\n║ WIL [3] CHA [2] EMP [1] ║\n╚════╝",
        "Name: Dana\n3 Dex, 2 Vit, 4 Logic, 3 Will, 2 Cha, 1 Emp",
        "Name,Dana\nDex,3\nVit,2\nLogic,4\nWill,3\nCha,2\nEmp,1",
        "[TOC]\n# Dana\n###### tags: `trpg`\n:::info\n🏃 Dex 3 Vit 2\n🧠 Log 4 Wil 3\n💬 Cha 2 Emp 1\n:::",
    ],
)
def test_values(typed):
    assert looks_like_sheet(typed)
    assert read_sheet(typed) == Sheet("Dana", VALUES)


@pytest.mark.parametrize(
    "typed",
    [
        "Pros: Climber (physical)\nCons: Shy (social)",
        "優點\n- Climber（身）\n缺點\n- Shy（社）",
        "Strengths\n1. [Physical] Climber\nWeaknesses\n1. [Social] Shy",
        "Advantages: Climber (physical)\nDisadvantages: Shy (social)",
        "身體：（正）Climber\n社交：（負）Shy",
        "Physical: (+) Climber\nSocial\nBad: Shy",
        "◆身體◆\n└ ＋Climber\n◆社交◆\n└ －Shy",
        "Features: +Climber (body), -Shy (soc)",
        "💪 Physical ✅ Climber\n💬 Social\n❌ Shy",
        "身體：👍🏻Climber\n社交：✖️Shy",
        "| | Pros | Cons |\n|-|--|--|\n| Physical | Climber | - |\n| Social | | Shy |",
        "\tPhysical\tSocial\nPositive\tClimber\t\nNegative\t\tShy",
    ],
)
def test_features(typed):
    assert read_sheet(START + typed) == Sheet("Dana", VALUES, features=FEATURES)


@pytest.mark.parametrize(
    "typed",
    [
        "### Stuff\n- [x] Rope\n- [ ] AC/DC shirt",
        "🎒 Gear\n🪢 Rope\n👕 AC/DC shirt",
        "裝備\n①Rope\n②AC/DC shirt",
        "攜帶物品：Rope／AC/DC shirt",
        "In my bag -> Rope | AC/DC shirt",
        "gear: [Rope, AC/DC shirt]",
        "Gear\tRope\tAC/DC shirt",
        "[b]Gear[/b]\n[list]\n[*]Rope\n[*]AC/DC shirt\n[/list]",
        "| Item | Damage |\n|--|--|\n| Rope | - |\n| AC/DC shirt | |",
    ],
)
def test_equipment(typed):
    assert read_sheet(START + typed) == Sheet("Dana", VALUES, equipment=(Gear("Rope"), Gear("AC/DC shirt")))


@pytest.mark.parametrize(
    "typed",
    [
        "Traumas\n- Burnout (mental, severity 3)",
        "Traumas: ||Mental: Burnout (3)||",
        "Traumas: Burnout (3, mental)",
        "創傷→【精神】Burnout 嚴重性3",
        "| Category | Trauma | Severity |\n|--|--|--|\n| Mental | Burnout | 3 |",
    ],
)
def test_traumas(typed):
    assert read_sheet(START + typed) == Sheet("Dana", VALUES, traumas=(Trauma("Burnout", "mental", 3, True),))


@pytest.mark.parametrize(
    "typed",
    [
        "Gear\tRope\nWorries\tInsomnia",
        "裝備｜Rope\n心事｜Insomnia",
        "裝備→Rope\n心事→Insomnia",
        "🎒 Gear\nRope\n💔 Worries\nInsomnia",
        "🎒 Gear\n🪢 Rope\n💔 Worries\nInsomnia",
        "Gear: Rope\n--\nInsomnia",
        "Gear: Rope\n:::spoiler\nInsomnia\n:::",
        "Gear: Rope, ||Pills, Insomnia, Diary||",
        "Gear: Rope\nCons: Insomnia",
        "| Item | Damage | Notes |\n|--|--|--|\n| Rope | | Insomnia |",
        "| Item | Damage |\n|--|--|\n| Rope | |\n\n| Worry | Since |\n|--|--|\n| Insomnia | May |",
        "| Item | Damage |\n|--|--|\n| Rope | |\n| Worries | Insomnia |",
    ],
)
def test_what_is_in_doubt_is_the_owners_alone(typed):
    sheet = read_sheet(START + typed)
    assert any("Insomnia" in each.heading + each.text for each in sheet.unplaced)
    assert without_secrets(sheet) == Sheet("Dana", VALUES, equipment=(Gear("Rope"),))


def test_a_tick_does_not_make_a_trauma_a_feature():
    sheet = read_sheet(START + "Traumas\nPhysical: ✅ Sprain")
    assert not sheet.features
    assert [trauma.private for trauma in sheet.traumas] == [True]


@pytest.mark.parametrize("name", ["a→b", "a | b", "a／b", "✅x ❌y", "x (mental)", "魅力一", "[b]x", "┃x┃"])
def test_an_export_reads_back_though_its_names_look_like_layout(name):
    sheet = Sheet(
        name,
        VALUES,
        features=(Feature(name, "physical", "positive"),),
        equipment=(Gear(name),),
        traumas=(Trauma(name, "mental", 2, True),),
    )
    assert read_sheet(write_sheet(sheet, form_words("en"))) == sheet
