"""Recovery tests that have fallen due."""

import pytest

from bot.rules.eotw.recovery import MOST_AT_ONCE

PASS, FAIL = "166", "666"  # Three positive dice.


async def wound(w, days, *severities, who="Ann", **care):
    for severity in severities:
        await w.do(w.gm, "trauma add", who=who, category="physical", severity=severity, name="Cut")
    await w.do(w.gm, "trauma treat", who=who, **care)
    return await w.do(w.gm, "eotw time", days=days)


async def severities(w, who="Ann"):
    return [trauma["severity"] for trauma in (await w.sheet(who))["traumas"]]


async def test_one_press_makes_every_test_that_is_owed_on_one_card_and_one_undo(eotw):
    w = eotw
    await wound(w, 15, 2)
    rolled, _ = await w.press_twice(w.amy, "roll", rolls=FAIL + PASS + FAIL)
    assert "Recovery tests: 1 of 3 passed" in rolled.public
    assert "❌ ✅ ❌ Ann · Physical trauma: Cut · next test on day 16" in rolled.public
    assert "severity 2 → 1" in rolled.public
    assert "are due" not in w.seen_by(w.amy)
    assert "✅ [1] 6 6 1 + Vitality 2" in (await w.press(w.bob, "more")).private
    await w.do(w.gm, "undo")
    assert await severities(w) == [2]
    assert "are due" in w.seen_by(w.amy)


async def test_a_failed_test_never_names_a_day_that_has_passed(eotw):
    await wound(eotw, 35, 1)
    failed = await eotw.do(eotw.amy, "trauma recover", rolls=FAIL)
    assert "Cut (another test is due now)" in failed.public
    assert "next test on day" not in failed.public
    assert "next test on day" not in await eotw.do(eotw.gm, "trauma treat", who="Ann", plus=1)


async def test_a_lone_test_shows_its_dice_and_the_day_of_the_next(eotw):
    await wound(eotw, 7, 2)
    failed = await eotw.press(eotw.amy, "roll", rolls=FAIL)
    assert "6 6 6 1 + Vitality 2" in failed.public
    assert "Cut (next test on day 14)" in failed.public


async def test_the_tests_stop_when_their_stress_fills_a_track(eotw):
    await eotw.do(eotw.gm, "stress", who="Ann", category="physical", amount=8, mode="set")
    await wound(eotw, 9, 1, minus=3)
    rolled = await eotw.press(eotw.amy, "roll", rolls=FAIL + "555")
    assert "0 of 1 passed" in rolled.public
    assert "Physical stress 8 → 9 (own negative dice)" in rolled.public


async def test_a_very_long_skip_is_rolled_a_card_at_a_time(eotw):
    await wound(eotw, 365, 1)
    rolled = await eotw.press(eotw.amy, "roll", rolls=FAIL * MOST_AT_ONCE)
    assert "another test is due now" in rolled.public
    await eotw.press(eotw.amy, "roll", rolls=PASS)
    assert await severities(eotw) == []


@pytest.fixture
async def both_owe(eotw):
    await eotw.do(eotw.gm, "trauma treat", who="Ben")
    await wound(eotw, 7, 1)
    return eotw


async def test_only_a_gm_rolls_for_everyone_and_a_private_trauma_stays_unnamed(both_owe):
    w = both_owe
    assert "GM" in await w.press_refused(w.amy, "roll-all")
    rolled, _ = await w.press_twice(w.gm, "roll-all", rolls=PASS + FAIL)
    assert "1 of 2 passed" in rolled.public
    assert "Grief" not in rolled.public + (await w.press(w.amy, "more")).private


async def test_erasure_takes_only_that_players_tests_off_the_card(both_owe):
    w = both_owe
    await w.press(w.gm, "roll-all", rolls=PASS + FAIL)
    await w.do(w.amy, "me forget")
    await w.press(w.amy, "confirm")
    stored = str((await w.database())["history"])
    assert "eotw.recoveries" in stored
    assert "Cut" not in stored
    assert "Ann" not in stored
