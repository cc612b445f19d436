"""What a roll, a builder or a form remembers stays the same thing, however the sheet changes."""

import json

import pytest

from bot.cogs.eotw import modifiers
from bot.storage.documents import KINDS


@pytest.fixture
async def w(eotw):
    for name in ("Dread", "Guilt"):
        await eotw.do(eotw.gm, "trauma add", who="Ann", category="mental", severity=2, name=name)
    eotw.dice.otherwise = 1
    return eotw


async def edit(w, section, **typed):
    await w.do(w.gm, "char edit", who="Ann")
    return await w.fill(w.gm, await w.press(w.gm, section), **typed)


async def again(w):
    return (await w.press(w.amy, "again")).public


@pytest.mark.parametrize(("used", "counts"), [("mental 1", False), ("mental 2", True)])
async def test_again_after_the_first_of_two_traumas_is_removed(w, used, counts):
    await w.do(w.amy, "eotw test", stat="logic", using=used)
    await w.do(w.gm, "trauma remove", who="Ann", trauma="mental 1")
    assert ("Guilt" in await again(w)) == counts


@pytest.mark.parametrize("asks_for_help", [False, True])
async def test_an_open_test_does_not_take_up_what_came_after_an_undo(w, asks_for_help):
    await w.do(w.amy, "eotw test")
    await w.pick(w.amy, "Logic")
    await w.pick(w.amy, "Guilt")
    if asks_for_help:
        await w.press(w.amy, "ask-for-help")
        await w.do(w.gm, "trauma remove", who="Ann", trauma="Guilt")
    else:
        await w.do(w.gm, "undo")
    await w.do(w.gm, "trauma add", who="Ann", category="mental", severity=2, name="Shame")
    assert "Shame" not in (await w.press(w.amy, "roll")).public


async def test_undo_brings_back_the_same_trauma(w):
    await w.do(w.amy, "eotw test", stat="logic", using="Dread")
    await w.do(w.gm, "trauma remove", who="Ann", trauma="Dread")
    await w.do(w.gm, "undo")
    assert "Dread" in await again(w)


async def test_again_follows_what_is_renamed(w):
    await w.do(w.amy, "eotw test", stat="logic", using="Phone, Lore, Guilt")
    await edit(w, "Equipment", equipment="Mobile\nUmbrella (damage 1)")
    await edit(w, "Features", mental="+Trivia")
    await edit(w, "Traumas", traumas="Mental: Dread\nMental: Remorse")
    rolled = await again(w)
    assert all(name in rolled for name in ("Mobile", "Trivia", "Remorse"))


async def test_a_line_deleted_and_another_added_is_no_renaming(w):
    await w.do(w.amy, "eotw test", stat="logic", using="Phone, Dread")
    await edit(w, "Equipment", equipment="Umbrella (damage 1)\nTorch")
    await edit(w, "Traumas", traumas="Mental: Guilt\nMental: Shame")
    rolled = await again(w)
    assert not any(name in rolled for name in ("Torch", "Guilt", "Shame"))


async def test_two_pieces_of_one_name_stay_apart(w):
    await edit(w, "Equipment", equipment="Flare ×3\nFlare ×7")
    await w.do(w.amy, "eotw test", stat="logic", using="Flare")
    await w.do(w.amy, "char show")
    await w.press(w.amy, "give")
    await w.pick(w.amy, "×2")
    await w.pick(w.amy, "All 2")
    await w.do(w.gm, "eotw gear", who="Ann", name="Flare", remove=True)
    assert "Flare" not in await again(w)
    await w.press_refused(w.amy, "Ben")
    assert [gear["uses"] for gear in (await w.sheet("Ann"))["equipment"]] == [7]


async def test_a_group_keeps_its_weapons_when_its_first_member_leaves(w):
    await w.do(w.gm, "eotw npc", name="Ghoul", stats="1", count=3)
    for number in (1, 2, 3):
        await w.do(w.gm, "eotw gear", who=f"Ghoul {number}", name="Sling", damage=1, uses=5)
    w.dice.otherwise = 6
    await w.do(w.gm, "eotw attack", who="Ghoul", target="all", weapon="Sling")
    await w.do(w.gm, "char leave", who="Ghoul 1")
    await w.press(w.gm, "again")
    assert (await w.sheet("Ghoul 3"))["equipment"][0]["uses"] == 3


async def test_a_recovery_test_is_not_corrected_onto_another_trauma(w):
    await w.do(w.gm, "trauma treat", who="Ann")
    await w.do(w.gm, "eotw time", days=7)
    await w.do(w.amy, "trauma recover", trauma="Dread")
    form = await w.more(w.gm, "correct")
    await w.do(w.gm, "trauma remove", who="Ann", trauma="Dread")
    assert not (await w.fill(w.gm, form, plus="1")).public
    assert [(t["name"], t["severity"]) for t in (await w.sheet("Ann"))["traumas"]] == [("Guilt", 2)]


async def test_a_box_for_a_name_does_not_pass_to_another_trauma(w):
    await w.do(w.gm, "trauma add", who="Ann", category="social", severity=1)
    await w.do(w.amy, "char edit")
    form = await w.press(w.amy, "Traumas")
    await w.do(w.gm, "undo")
    await w.do(w.gm, "trauma add", who="Ann", category="social", severity=3)
    (box,) = form.form.keys() - {"traumas"}
    await w.fill(w.amy, form, **{box: "Snubbed"})
    assert (await w.sheet("Ann"))["traumas"][-1]["name"] == ""


def test_what_was_stored_with_keys_still_means_the_same_things():
    traumas = [{"name": "", "category": each, "severity": 1} for each in ("mental", "social", "mental")]
    features = [{"name": "Rope", "category": "physical", "kind": "positive"}]
    stored = {"traumas": traumas, "features": features, "equipment": [{"name": "Rope", "damage": 2}]}
    sheet = KINDS["eotw.seat"].decode(json.dumps({"sheet": stored}), 1).sheet
    assert [each.id for each in sheet.assets] == [each.key for each in modifiers.listed(sheet)]
    asked = {"plan": {"character": 1, "using": ["mental 2"], "weapon": "Rope #2"}}
    plan = KINDS["eotw.help"].decode(json.dumps(asked), 1).plan
    assert sheet.assets_among(plan.using + plan.weapons) == (sheet.traumas[2], sheet.equipment[0])
