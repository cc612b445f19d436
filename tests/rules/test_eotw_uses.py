"""Equipment that runs out, in the text form."""

import pytest

from bot.cogs.eotw.sheets._forms import form_words
from bot.errors import Refusal
from bot.reading.text import Typed
from bot.rules.eotw.sheet import Gear, Sheet
from bot.rules.eotw.text import read_sheet
from bot.rules.eotw.text.parts import read_equipment
from bot.rules.eotw.text.writing import write_sheet

START = "Name: Dana\n3 2 4 3 2 2\nEquipment: "
PISTOL, GUN = Gear("Pistol", 0, 2, uses=6), Gear("手槍", 0, 2, uses=6)


@pytest.mark.parametrize(
    ("typed", "gear"),
    [
        ("Pistol ×6", Gear("Pistol", uses=6)),
        ("Pistol x6", Gear("Pistol", uses=6)),
        ("Pistol × 0", Gear("Pistol", uses=0)),
        ("Pistol ×6 (damage 2)", PISTOL),
        ("Pistol (damage 2) ×6", PISTOL),
        ("Pistol ×6 damage 2", PISTOL),
        ("Pistol ×6, damage 2", PISTOL),
        ("Pistol (damage 2, uses 6)", PISTOL),
        ("Pistol (6 rounds, damage 2)", PISTOL),
        ("Pistol (damage 2, ×6)", PISTOL),
        ("\n- Pistol ×6 (damage 2)", PISTOL),
        ("手槍×６（傷害2）", GUN),
        ("手槍（傷害2，剩6發）", GUN),
        ("手槍（傷害2）X6", GUN),
        ("繃帶*3", Gear("繃帶", uses=3)),
        ("Glock 17 ×6 (black)", Gear("Glock 17 (black)", uses=6)),
        *(
            (name, Gear(name))
            for name in ("Plank 2×4", "BMW X5", "Box 6", "剩 43% 電的手機", "手機（剩43%）")
        ),
    ],
)
def test_uses_as_people_write_them(typed, gear):
    assert read_sheet(START + typed).equipment == (gear,)


@pytest.mark.parametrize("typed", ["Pistol ×10000", "Pistol ×6 (uses 5)"])
def test_too_many_uses_or_two_counts_are_refused(typed):
    with pytest.raises(Refusal):
        read_equipment(Typed.of(typed))


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_a_name_that_looks_like_a_count_reads_back_as_a_name(language):
    names = ("Water ×2", "Water x2", "水X２", "Gun (6 shots)", "Ammo 9", "Glock 17")
    equipment = tuple(Gear(name, uses=uses) for name in names for uses in (None, 0, 6))
    sheet = Sheet("Dana", (3, 2, 4, 3, 2, 2), equipment=equipment)
    assert read_sheet(write_sheet(sheet, form_words(language))) == sheet
