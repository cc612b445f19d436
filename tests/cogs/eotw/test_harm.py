"""Who is out and who comes back, when stress may be converted, and treatment."""

import pytest


async def fill(w, category, amount=9):
    await w.do(w.gm, "stress", who="Ann", category=category, amount=amount, mode="set")


async def status(w):
    return next(sheet["status"] for sheet in await w.stored_sheets() if sheet["name"] == "Ann")


async def treatments(w):
    return [trauma["treatment"] for sheet in await w.stored_sheets() for trauma in sheet["traumas"]]


@pytest.mark.parametrize("ending", ["/eotw scene", "/eotw fight action:end"])
async def test_someone_who_clings_after_the_encounter_is_back_at_once(eotw, ending):
    await eotw.do(eotw.gm, "eotw fight", action="start", first="players")
    await fill(eotw, "physical")
    await eotw.type(eotw.gm, ending)
    assert "already over" in await eotw.refused(eotw.gm, "eotw scene")
    await eotw.do(eotw.gm, "undo")
    await eotw.do(eotw.gm, "eotw scene")
    clung = await eotw.press(eotw.amy, "cling", rolls="166")
    assert "encounter is already over" in clung
    assert await status(eotw) == "active"


async def test_an_encounter_that_ended_before_the_track_filled_does_not_count(eotw):
    await eotw.do(eotw.gm, "eotw scene")
    await fill(eotw, "physical")
    assert "until the encounter ends" in await eotw.press(eotw.amy, "cling", rolls="166")
    await fill(eotw, "social")
    await fill(eotw, "social", 8)
    assert await status(eotw) == "out"
    await eotw.do(eotw.gm, "eotw scene")
    assert await status(eotw) == "active"


async def test_a_fight_ends_the_chance_to_convert_until_it_is_over_or_undone(eotw):
    await fill(eotw, "physical", 8)
    await eotw.do(eotw.gm, "eotw scene")
    await eotw.press(eotw.amy, "check-wounds")
    await eotw.do(eotw.gm, "eotw fight", action="start", first="players")
    assert "in a fight" in await eotw.refused(eotw.amy, "trauma convert", category="physical")
    for button in ("Convert Physical", "check-wounds"):
        assert "in a fight" in await eotw.press_refused(eotw.amy, button)
    await eotw.do(eotw.gm, "undo")
    assert "starts its clock" in (await eotw.press(eotw.amy, "Convert Physical")).public
    assert await eotw.stress("Ann") == (0, 0, 0)


async def test_leaving_a_fight_does_not_give_back_the_chance_to_convert(eotw):
    await fill(eotw, "physical", 8)
    await eotw.do(eotw.gm, "eotw scene")
    await eotw.do(eotw.gm, "eotw fight", action="start", first="players")
    await eotw.do(eotw.gm, "eotw fight", action="remove", who="Ann")
    assert "next test or fight" in await eotw.refused(eotw.amy, "trauma convert", category="physical")


async def test_the_end_of_one_fight_brings_back_nobody_from_another(eotw):
    cellar = await eotw.thread()
    await eotw.do(eotw.gm, "eotw fight", action="start", first="players", who="Ann", at=cellar)
    await fill(eotw, "physical")
    await eotw.press(eotw.amy, "cling", rolls="166")
    await eotw.do(eotw.gm, "eotw scene")
    assert await status(eotw) == "out"
    await eotw.do(eotw.gm, "eotw scene", at=cellar)
    assert await status(eotw) == "active"


async def test_treating_again_changes_the_care_and_keeps_the_test_that_is_owed(eotw):
    assert "untreated trauma does not heal" in await eotw.do(eotw.gm, "eotw time", days=1)
    await eotw.do(eotw.gm, "undo")
    await eotw.do(eotw.gm, "trauma treat", who="Ben", trauma="mental")
    await eotw.do(eotw.gm, "eotw time", days=8)
    assert "already treated" in await eotw.refused(eotw.gm, "trauma treat", who="Ben", trauma="mental")
    await eotw.do(eotw.gm, "trauma treat", who="Ben", trauma="mental", plus=1)
    assert await treatments(eotw) == [{"due": 7, "plus": 1, "minus": 0}]
    assert "severity 2 → 1" in await eotw.do(eotw.bob, "trauma recover", rolls="1666")


@pytest.mark.parametrize(
    ("line", "days"),
    [
        ("who:Ann", [1, 30, None]),
        ("who:Ann trauma:全部", [1, 30, None]),
        ("who:all", [1, 30, 7]),
        ("who:Ann, Ben trauma:all", [1, 30, 7]),
    ],
)
async def test_one_command_treats_all_of_a_characters_traumas_or_the_partys(eotw, line, days):
    for severity in (1, 3):
        await eotw.do(eotw.gm, "trauma add", who="Ann", category="social", severity=severity)
    await eotw.type(eotw.gm, f"/trauma treat {line}")
    assert [each and each["due"] for each in await treatments(eotw)] == days
    await eotw.do(eotw.gm, "undo")
    assert await treatments(eotw) == [None] * 3


async def test_treatment_says_why_it_has_nothing_to_do(eotw):
    assert "no trauma to treat" in await eotw.refused(eotw.gm, "trauma treat", who="Ann")
    assert "name one character" in await eotw.refused(eotw.gm, "trauma treat", who="all", trauma="mental")


@pytest.mark.parametrize(
    ("before", "title", "working"),
    [
        (3, "5 Physical stress for Ann", "6 − resistance 1 = 5 stress"),
        (8, "1 Physical stress for Ann", "6 − resistance 2, but the track had room for only 1"),
        (9, "💢 Stress for Ann", "but the track was already full"),
    ],
)
async def test_stress_says_what_was_really_taken(eotw, before, title, working):
    await fill(eotw, "physical", before)
    card = await eotw.do(eotw.gm, "stress", who="Ann", category="physical", amount=6)
    assert title in card.public
    assert working in card.public


async def test_stress_that_lands_unevenly_has_no_one_number(eotw):
    await fill(eotw, "physical", 3)
    card = await eotw.do(eotw.gm, "stress", who="all", category="physical", amount=2)
    assert "💢 Stress for Ann, Ben" in card.public


async def test_an_attack_that_fills_a_track_says_what_was_really_taken(eotw):
    await fill(eotw, "physical", 8)
    await eotw.do(eotw.gm, "eotw npc", name="Brute", stats="2", damage=5)
    card = await eotw.do(eotw.gm, "eotw attack", who="Brute", target="Ann", rolls="166")
    assert "Brute hits Ann for 1 stress" in card.public
    assert "damage 5 − resistance 2, but the track had room for only 1" in card.public
