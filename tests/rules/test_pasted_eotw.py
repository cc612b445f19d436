"""Whole sheets of The End of the World in people's own layouts, with and without their line breaks."""

import pytest

from bot.cogs.eotw.sheets._forms import form_words
from bot.errors import Refusal
from bot.reading.text import Typed
from bot.rules.eotw import Attempt, pool_for, read_sheet
from bot.rules.eotw.sheet import Feature, Gear, Sheet, Trauma, Unplaced, without_secrets
from bot.rules.eotw.text import parts
from bot.rules.eotw.text.writing import write_sheet

VALUES = (3, 2, 4, 3, 2, 2)
START = "Name: Dana\n3 2 4 3 2 2\n"
CLIMBER, ASTHMA = Feature("Climber", "physical", "positive"), Feature("Asthma", "physical", "negative")


@pytest.fixture(params=["\n", " "], ids=["lines", "flattened"])
def read(request):
    return lambda text: read_sheet(text.replace("\n", request.param))


@pytest.mark.parametrize(
    "typed",
    [
        "Name: Dana\nPhysical\nDexterity 3\nVitality 2\nMental\nLogic 4\nWillpower 3\n"
        "Social\nCharisma 2\nEmpathy 2",
        "Name: Dana\nDexterity - 3\nVitality - 2\nLogic - 4\nWillpower - 3\nCharisma - 2\nEmpathy - 2",
        "Name: Dana\nSocial: 2 2\nPhysical: 3/2\nMental: 4, 3",
        "**Name:** Dana\n**Stats**\n- Dex: 3\n- Vit: 2\n- Logic: 4\n- Will: 3\n- Cha: 2\n- Emp: 2",
        "【姓名】Dana\n【特徵】敏捷3/5 活力2/5 邏輯4/5 意志力3/5 魅力2/5 共感2/5\n【壓力】身體：0 精神：0",
        "Name: Dana\n**Physical** – Dex 3 / Vit 2\n**Mental** – Logic 4 / Will 3\n**Social** – Cha 2 / Emp 2",
        "# Dana\n## Characteristics\n3 2 4 3 2 2",
        "姓名：Dana\n1.特徵(Characteristics)\n身體\n敏捷(Dexterity)：3\n活力：2\n"
        "精神\n邏輯4 意志力3\n社交\n魅力2 共感2",
        "Dana\n3 2 4 3 2 2\nStress: 0\nTraumas: none",
    ],
)
def test_values(read, typed):
    assert read(typed) == Sheet("Dana", VALUES)


@pytest.mark.parametrize(
    "typed",
    [
        "Physical:\n- Positive: Climber\n- Negative: Asthma",
        "Physical\nPositive: Climber\nNegative feature: Asthma",
        "Positive features:\nPhysical: Climber\nNegative features:\nPhysical: Asthma",
        "身體的正面特質：Climber\n身體負面特質：Asthma",
        "Physical:\n- Climber (+)\n- Asthma (negative)",
        "Physical:\n- +Climber\n- -Asthma",
        "Physical: ++Climber, -Asthma",
        "Traumas: none\nPhysical:\nPositive: Climber\nNegative: Asthma",
    ],
)
def test_features(read, typed):
    assert read(START + typed) == Sheet("Dana", VALUES, features=(CLIMBER, ASTHMA))


def test_a_form_takes_labels_for_signs():
    typed = Typed.of("- Positive: Climber\n- Negative: Asthma")
    assert parts.read_features(typed, "physical") == (CLIMBER, ASTHMA)


@pytest.mark.parametrize(
    ("typed", "equipment"),
    [
        ("Equipment: Phone\nWeapons: Bat (damage 2)\nStress: 0", [Gear("Phone"), Gear("Bat", 0, 2)]),
        ("Equipment: Shotgun (Damage: 4, Positive: 2, Negative: 1)", [Gear("Shotgun", 2, 4, drawback=1)]),
        (
            "Equipment: Saw (+2, -1), Axe (damage 2, negative 1)",
            [Gear("Saw", 2, drawback=1), Gear("Axe", -1, 2)],
        ),
        ("Equipment: Bat damage 2, helmet, armor 1", [Gear("Bat", 0, 2), Gear("helmet", 0, 0, 1)]),
        ("裝備：球棒 傷害2、安全帽，防具1", [Gear("球棒", 0, 2), Gear("安全帽", 0, 0, 1)]),
        ("Equipment:\nBat: damage 2\nArmor: Helmet\nArmor: 1", [Gear("Bat", 0, 2), Gear("Helmet", 0, 0, 1)]),
        ("## Equipment\n- Phone\n- Log 2\n- Trauma kit", [Gear("Phone"), Gear("Log 2"), Gear("Trauma kit")]),
        (
            "Equipment: Bat 2 damage, Camping Gear, 2 dice",
            [Gear("Bat", 0, 2), Gear("Camping Gear"), Gear("2 dice")],
        ),
    ],
)
def test_equipment(read, typed, equipment):
    assert read(START + typed) == Sheet("Dana", VALUES, equipment=tuple(equipment))


def test_words_that_label_a_part_may_be_in_a_name(read):
    sheet = read(
        START + "Physical: -Old wounds\nEquipment: Sticky Notes (dice +2), Log 2, History book, Book: Dune\n"
        "Traumas: Mental: Head trauma (severity 3)"
    )
    names = [each.name for each in (*sheet.features, *sheet.equipment, *sheet.traumas, *sheet.unplaced)]
    assert names == ["Old wounds", "Sticky Notes", "Log 2", "History book", "Book: Dune", "Head trauma"]


def test_a_bullet_under_its_heading_is_an_entry_unless_it_heads_traumas():
    sheet = read_sheet(START + "Equipment:\n- Phone: cracked\n- Notes\n- Injuries: Insomnia")
    assert sheet.equipment == (Gear("Phone: cracked"), Gear("Notes"))
    assert sheet.unplaced == (Unplaced("Injuries", "Insomnia"),)


@pytest.mark.parametrize(
    "typed",
    [
        "Previous injuries\nInsomnia",
        "我的創傷是Insomnia",
        "What I would rather not tell the table, ok: Insomnia",
    ],
)
def test_a_line_that_speaks_of_traumas_or_leads_to_a_colon_is_no_equipment(typed):
    sheet = read_sheet(f"{START}Equipment: Phone\n{typed}")
    assert sheet.equipment == (Gear("Phone"),)
    assert "Insomnia" in sheet.unplaced[0].text


def test_a_trauma_may_be_named_like_a_heading():
    assert read_sheet(START + "Traumas\nPhysical:\nOld wounds").traumas == (
        Trauma("Old wounds", "physical", 2, True),
    )


def test_gear_with_a_drawback_adds_to_both_pools():
    assert pool_for(3, Attempt(using=(Gear("Shotgun", 2, drawback=1),))).sizes == (6, 1)


@pytest.mark.parametrize(
    ("typed", "traumas"),
    [
        ("Traumas: Physical: Sprained wrist (1)", [("Sprained wrist", "physical", 1)]),
        (
            "Traumas: Physical: Sprained wrist (1D)\nMental: Burnout (1M)",
            [("Sprained wrist", "physical", 1), ("Burnout", "mental", 3)],
        ),
        ("Injuries: Physical: Crash (2019)", [("Crash (2019)", "physical", 2)]),
        ("精神創傷 失眠", [("失眠", "mental", 2)]),
        ("4.創傷(Traumas)\n身體：扭傷（一天、不公開）", [("扭傷", "physical", 1)]),
    ],
)
def test_traumas(read, typed, traumas):
    sheet = read(f"{START}Equipment: Phone\n{typed}")
    private = tuple(Trauma(*each, private=True) for each in traumas)
    assert sheet == Sheet("Dana", VALUES, equipment=(Gear("Phone"),), traumas=private)


@pytest.mark.parametrize("equipment", ["Equipment: Phone", "3.裝備(Equipment)\nPhone"])
@pytest.mark.parametrize(
    "heading",
    [
        "Injuries: ",
        "Traumas (private)\n",
        "4.創傷(Traumas)\n",
        "## My traumas\n",
        "Traumas - ",
        "Medical history: ",
        "Baggage: ",
        "Mental issues: ",
        "【其他】",
        "## Baggage\n",
        "【心事】\n",
        "心事：",
        "Backstory\n",
        "Baggage:\nMental:\n- ",
    ],
)
def test_what_stands_under_a_doubtful_heading_is_the_owners_alone(read, equipment, heading):
    sheet = read(f"{START}{equipment}\n{heading}Insomnia\nPhysical: +Climber")
    assert any("Insomnia" in each.text for each in sheet.unplaced)
    assert without_secrets(sheet) == Sheet("Dana", VALUES, features=(CLIMBER,), equipment=(Gear("Phone"),))


@pytest.mark.parametrize(
    ("typed", "unplaced"),
    [
        ("Physical:\n- Climber\n- Asthma", ["Climber", "Asthma"]),
        ("Physical: Climber", ["Climber"]),
        ("Features: +Climber", ["+Climber"]),
        ("Equipment: Tank (armor 9)", ["Tank (armor 9)"]),
        ("Age: 30", ["30"]),
    ],
)
def test_an_odd_line_neither_refuses_the_sheet_nor_is_guessed(read, typed, unplaced):
    sheet = read(START + typed)
    assert [each.text for each in sheet.unplaced] == unplaced
    assert without_secrets(sheet) == Sheet("Dana", VALUES)


@pytest.mark.parametrize(
    "typed", ["3.裝備\n手機\n4.心事\n失眠", "裝備\n- 手機\n心事\n- 失眠", "裝備：手機\n**心事**\n失眠"]
)
def test_a_heading_is_known_by_its_looks(typed):
    sheet = read_sheet(START + typed)
    assert (sheet.equipment, sheet.unplaced) == ((Gear("手機"),), (Unplaced("心事", "失眠"),))


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("Equipment: Phone\nStats: 3 2 4 3 2 2", "read-no-name"),
        ("Name: Dana\nEquipment: Phone", "eotw-read-no-values"),
        ("Name: Dana\n3 2 4 3 2", "eotw-read-values"),
        (START + "Age: 30\n" * 51, "too-many"),
    ],
)
def test_refusals(typed, key):
    with pytest.raises(Refusal, match=key):
        read_sheet(typed)


def test_an_export_escapes_only_what_needs_it():
    equipment = (Gear("Pens, 2 (blue)"), Gear("Wi-Fi 6"), Gear("Saw", 2, drawback=1))
    sheet = Sheet("R2-D2", VALUES, equipment=equipment, unplaced=(Unplaced("Age", "30"),))
    name, _, *others = write_sheet(sheet, form_words("en")).splitlines()
    assert [name, *others] == [
        "Name: R2-D2",
        r"Equipment: Pens\, 2 (blue), Wi-Fi 6, Saw (dice +2, negative 1)",
        "Unplaced: Age: 30",
    ]


@pytest.mark.parametrize(
    "typed",
    [
        "```\nName: Dana\n3 2 4 3 2 2\n```",
        "```Name: Dana\n3 2 4 3 2 2```",
        "```yaml\nName: Dana\n3 2 4 3 2 2\n```",
        "姓名：Dana\n敏捷3 活力2 邏輯4 意志3 魅力2 同理2",
    ],
)
def test_code_blocks_and_other_words(read, typed):
    assert read(typed) == Sheet("Dana", VALUES)


@pytest.mark.parametrize("values", ["3 2 4 3 2 2", "DEX 3 | VIT 2 | LOG 4 | WIL 3 | CHA 2 | EMP 2"])
def test_values_below_other_fields(read, values):
    sheet = read(f"Name: Dana\nAge: 34\nJob: nurse\n{values}")
    assert (sheet.values, sheet.unplaced) == (VALUES, (Unplaced("Age", "34"), Unplaced("Job", "nurse")))


@pytest.mark.parametrize("row", ["{}\t{}\r\n", "| {} | {} |\n"])
def test_rows_of_a_table(row):
    cells = {"Name": "Dana", "Stats": "3 2 4 3 2 2", "Equipment": "Phone", "Mental trauma": "Grief"}
    sheet = read_sheet("".join(row.format(*each) for each in cells.items()))
    assert sheet == read_sheet(START + "Equipment: Phone\nMental trauma: Grief")


def test_a_category_and_kind_in_one_label(read):
    assert read(START + "精神的正面特質：很會記路").features == (Feature("很會記路", "mental", "positive"),)


def test_a_category_in_brackets(read):
    sheet = read(
        f"{START}Features: Climber (+, physical), Asthma (physical, negative)\n正面特質：認路（精神）\n"
        "Traumas: Bad knee (physical, 1)"
    )
    assert sheet.features == (CLIMBER, ASTHMA, Feature("認路", "mental", "positive"))
    assert sheet.traumas == (Trauma("Bad knee", "physical", 1, True),)


@pytest.mark.parametrize(
    "typed",
    ["||Grief||", "||Trauma: Mental: Grief||", "Mental trauma: ||Grief||", "Mental: +Calm ||-Grief||"],
)
def test_a_spoiler_is_never_for_the_table(read, typed):
    sheet = read(f"{START}Equipment: Phone\n{typed}")
    assert sheet.equipment == (Gear("Phone"),)
    assert "Grief" in str(sheet) and "|" not in str(sheet)
    assert "Grief" not in str(without_secrets(sheet))


def test_a_name_with_spoiler_marks_is_exported_as_it_is():
    sheet = Sheet("A", VALUES, features=(Feature("||x||", "social", "positive"),), equipment=(Gear("||y||"),))
    assert read_sheet(write_sheet(sheet, form_words("en"))) == sheet
