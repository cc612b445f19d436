"""Equipment that runs out, and that changes hands."""

import json

PISTOL = {"name": "Pistol", "dice": 2, "damage": 2, "armor": 0, "drawback": 1, "uses": 2}


async def armed(w):
    await w.do(w.gm, "eotw npc", name="Ghoul", stats="3")
    await w.do(w.amy, "eotw gear", name="Pistol", dice=2, damage=2, drawback=1, uses=2)


async def pistols(w, who):
    return [each for each in (await w.sheet(who))["equipment"] if each["name"] == "Pistol"]


async def test_a_shot_spends_a_round_and_undo_puts_it_back(eotw):
    w = eotw
    await armed(w)
    assert "Pistol ×2 (" in await w.do(w.amy, "char show")
    shot = await w.do(w.amy, "eotw attack", target="Ghoul", weapon="Pistol", rolls="166666 6")
    assert "Pistol ×2 → ×1" in shot.public
    await w.fill(w.gm, await w.more(w.gm, "correct"), plus="1", rolls="1")
    assert await pistols(w, "Ann") == [PISTOL | {"uses": 1}]
    assert "×1 → ×0 (empty)" in await w.press(w.amy, "again", rolls="666666 6")
    assert "Umbrella" in await w.press(w.amy, "again", rolls="6666")
    await w.do(w.gm, "undo")
    assert "Pistol is empty" in await w.refused(w.amy, "eotw test", stat="dexterity", using="Pistol")
    await w.do(w.gm, "undo")
    assert await pistols(w, "Ann") == [PISTOL | {"uses": 1}]
    assert "×1 → ×7" in await w.do(w.amy, "eotw gear", name="pistol x6")
    _, label = await w.suggest(w.amy, "eotw gear", "name", "Pis")
    assert "×7 → ×9" in await w.do(w.amy, "eotw gear", name=label, uses=9)
    assert "from 0 to 9,999" in await w.refused(w.amy, "eotw gear", name="Pistol", uses=-1)


async def test_a_near_name_changes_nothing_until_it_is_settled(eotw):
    w = eotw
    await armed(w)
    before = await w.sheet("Ann")
    asked = await w.do(w.amy, "eotw gear", name="Rope, Pist, Pistol case", uses=5)
    assert "I found no “Pist” for Ann" in asked.private
    assert "I found no “Pistol case”" in (await w.press(w.amy, "Pistol")).private
    assert await w.sheet("Ann") == before
    await w.restart()
    await w.press_twice(w.amy, "new-item")
    gained = {each["name"]: each["uses"] for each in (await w.sheet("Ann"))["equipment"] if each.get("uses")}
    assert gained == {"Pistol": 5, "Rope": 5, "Pistol case": 5}
    await w.do(w.gm, "undo")
    assert await w.sheet("Ann") == before


async def test_what_an_npc_holds_is_asked_about_in_private(eotw):
    w = eotw
    await armed(w)
    await w.do(w.gm, "eotw gear", who="Ghoul", name="Hidden knife")
    assert not (await w.do(w.gm, "eotw gear", who="Ghoul", name="knife", damage=1)).public
    assert "knife" not in (await w.press(w.gm, "Hidden knife")).public


async def test_a_weapon_is_the_same_whether_or_not_it_was_first_a_plain_thing(eotw):
    w = eotw
    await w.do(w.amy, "eotw gear", name="Pistol")
    for player in (w.amy, w.bob):
        await w.do(player, "eotw gear", name="Pistol", damage=2)
    assert [each["dice"] for who in ("Ann", "Ben") for each in await pistols(w, who)] == [0, 0]


async def test_the_board_puts_an_empty_gun_away(eotw):
    w = eotw
    await armed(w)
    await w.do(w.gm, "eotw fight", action="start")
    for _ in range(2):
        await w.do(w.amy, "eotw attack", target="Ghoul", weapon="Pistol", rolls="666666 6")
    assert "Empty: Pistol" in await w.press(w.amy, "attack")
    assert "2 successes + Umbrella 1 = 3 stress" in (await w.press(w.amy, "roll", rolls="1166")).public


async def test_a_pistol_is_passed_whole_in_seven_inputs_either_way(eotw):
    w = eotw
    await armed(w)
    w.inputs = 0
    assert "Ann hands Pistol to Ben" in (await w.do(w.amy, "eotw gear", name="pist", to="ben")).public
    assert w.inputs == 7
    assert (await pistols(w, "Ann"), await pistols(w, "Ben")) == ([], [PISTOL])
    w.inputs = 0
    await w.do(w.bob, "char show")
    await w.press(w.bob, "give")
    await w.pick(w.bob, "Pistol")
    await w.restart()
    await w.press(w.bob, "Ann")
    assert w.inputs == 7
    assert (await pistols(w, "Ann"), await pistols(w, "Ben")) == ([PISTOL], [])
    await w.do(w.gm, "undo")
    assert (await pistols(w, "Ann"), await pistols(w, "Ben")) == ([], [PISTOL])


async def test_what_cannot_be_handed_over(eotw):
    w = eotw
    await armed(w)
    assert "already has" in await w.refused(w.amy, "eotw gear", name="Pistol", to="Ann")
    assert "whole" in await w.refused(w.amy, "eotw gear", name="Pistol", to="Ben", uses=1)
    await w.refused(w.bob, "eotw gear", name="Pistol", who="Ann", to="Ben")
    await w.do(w.gm, "eotw npc", name="Boss", stats="3")
    await w.do(w.gm, "eotw gear", name="Detonator", who="Boss")
    assert "Detonator" not in (await w.do(w.gm, "eotw gear", name="Det", who="Boss", to="Ghoul")).public


async def test_a_double_tap_gives_one_of_two_alike(eotw):
    w = eotw
    await w.do(w.cat, "char import", text="Name: Cy\n324322\nEquipment: Pistol, Pistol")
    await w.do(w.cat, "char show")
    await w.press(w.cat, "give")
    await w.pick(w.cat, "Pistol")
    await w.press_twice(w.cat, "Ben")
    assert len(await pistols(w, "Cy")) == len(await pistols(w, "Ben")) == 1


async def test_uses_travel_in_the_file(eotw):
    w = eotw
    await armed(w)
    file = await w.sheet("Ann") | {"name": "Cy"}
    await w.do(w.cat, "char import", file=("cy.json", json.dumps(file).encode()))
    assert (await w.sheet("Cy"))["equipment"] == file["equipment"]
    assert ["uses" in each for each in file["equipment"]] == [False, False, True]


async def test_each_member_of_a_group_spends_their_own_round(eotw):
    w = eotw
    await w.do(w.gm, "eotw npc", name="Raider", stats="1", count=2)
    for number in (1, 2):
        await w.do(w.gm, "eotw gear", name="Pistol", who=f"Raider {number}", damage=1, uses=number)
    volley = {"who": "Raider", "target": "Ann", "weapon": "Pistol"}
    await w.do(w.gm, "eotw attack", rolls="66 66", **volley)
    assert [(await pistols(w, f"Raider {number}"))[0]["uses"] for number in (1, 2)] == [0, 1]
    assert "Raider 1's Pistol is empty" in await w.refused(w.gm, "eotw attack", **volley)


async def test_an_unarmed_attack_makes_no_apology_and_a_correction_can_add_damage(eotw):
    w = eotw
    await armed(w)
    await w.do(w.gm, "trauma add", who="Ann", category="physical", severity=1, name="Limp", private=True)
    unarmed = await w.do(w.amy, "eotw attack", target="Ghoul", weapon="unarmed", rolls="1666")
    assert "1 success = 1 stress" in unarmed.public
    assert not any(word in unarmed.public for word in ("Pistol", "trauma", "Unarmed"))
    corrected = await w.fill(w.gm, await w.more(w.gm, "correct"), damage="2")
    assert "1 success + damage 2 = 3 stress" in corrected.public
    assert await w.stress("Ghoul") == (3, 0, 0)
    await w.do(w.gm, "eotw gear", who="Ghoul", name="Cleaver", damage=2)
    assert "Cleaver 2" in (await w.do(w.gm, "eotw attack", who="Ghoul", target="Ann", rolls="1666")).public


async def test_new_numbers_read_as_a_change_to_the_same_piece(eotw):
    await eotw.do(eotw.amy, "eotw gear", name="Bat")
    changed = await eotw.do(eotw.amy, "eotw gear", name="Bat", damage=2)
    assert "Bat (dice +1 → damage 2)" in changed
    assert "Bat (damage 2 → dice +1 · damage 2)" in await eotw.do(eotw.amy, "eotw gear", name="Bat", dice=1)
