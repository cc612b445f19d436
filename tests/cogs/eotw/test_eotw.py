"""Tests, stress, traumas, fights and advancement."""

import pytest


async def test_a_card_shows_the_canceling_and_the_resistance(eotw):
    await eotw.do(eotw.gm, "stress", who="Ann", category="physical", amount=3)
    reply = await eotw.type(
        eotw.amy, "/eotw test stat:dexterity difficulty:2 using:fast, －Tires", rolls="12456 233"
    )
    assert reply.public.splitlines() == [
        "✅ Success · 1 success · Ann",
        "[1] ~~(2)~~ 4 5 6 1 + Dexterity 3 + Fast 1",
        "~~(2)~~ [3] [3] negative: difficulty 2 + Tires 1",
        "▸ Ann: Physical stress 3 → 4",
        "Ann: 2 negative dice left − resistance 1 = 1 stress",
        "Again",
        "More",
    ]
    assert len(reply.requests) == 1


async def test_a_trauma_counts_only_when_it_is_chosen(eotw):
    await eotw.do(eotw.bob, "eotw test", stat="logic", rolls="666")
    await eotw.do(eotw.bob, "eotw test")
    assert "negative" not in await eotw.pick(eotw.bob, "Willpower")
    assert "1 negative · trauma 1" in await eotw.pick(eotw.bob, "Grief")
    assert "negative" not in await eotw.pick(eotw.bob, "Dexterity")
    await eotw.pick(eotw.bob, "Axe")
    await eotw.press(eotw.bob, "advantage")
    await eotw.press(eotw.bob, "hazard")
    await eotw.restart()
    built = await eotw.press(eotw.bob, "push")
    assert "1 + Dexterity 4 + advantage 1 + push 1" in built
    assert "Axe 1 + hazard 1 + push 1" in built
    assert "Chance of success" in built
    rolled, _ = await eotw.press_twice(eotw.bob, "roll", rolls="1111111 111")
    assert "4 successes" in rolled.public


async def test_both_readings_of_the_pool(eotw):
    assert "89.6% against 41.7%" in await eotw.do(eotw.amy, "eotw rules")
    await eotw.do(eotw.gm, "eotw rules", pool="one")
    assert "[4] 1\n4 or less succeeds" in await eotw.do(eotw.amy, "eotw test", stat="logic", rolls="4")
    assert "41.7%" in await eotw.do(eotw.amy, "eotw odds", stat="dexterity", difficulty=1)


async def test_help_counts_once_for_each_helper_and_the_gm_can_roll_it(eotw):
    await eotw.do(eotw.amy, "eotw test")
    await eotw.pick(eotw.amy, "Vitality")
    await eotw.press(eotw.amy, "ask-for-help")
    await eotw.press_refused(eotw.amy, "help")
    helped, _ = await eotw.press_twice(eotw.bob, "help")
    assert "4 positive" in helped.public
    await eotw.press_refused(eotw.bob, "roll")
    assert "Helped by Ben" in await eotw.press(eotw.gm, "roll", rolls="1666")
    assert "Helped by Ben" in (await eotw.do(eotw.gm, "undo")).public
    await eotw.press(eotw.amy, "roll", rolls="1666")


@pytest.mark.parametrize(
    ("mode", "amount", "after"), [("take", 3, 6), ("hit", 3, 5), ("set", 3, 3), ("take", -9, 0)]
)
async def test_stress_modes(eotw, mode, amount, after):
    await eotw.do(eotw.bob, "stress", category="physical", amount=4)
    await eotw.do(eotw.gm, "stress", who="Ben", category="physical", amount=amount, mode=mode)
    assert await eotw.stress("Ben") == (after, 0, 0)


async def test_players_only_add_to_their_own_stress_and_a_gm_stresses_everyone(eotw):
    await eotw.do(eotw.gm, "stress", who="all", category="social", amount=4)
    assert [await eotw.stress(name) for name in ("Ann", "Ben")] == [(0, 0, 4)] * 2
    for options in (
        {"amount": -1},
        {"amount": 0, "mode": "set"},
        {"amount": 1, "who": "Ben"},
        {"amount": 1, "who": "all"},
    ):
        await eotw.refused(eotw.amy, "stress", category="social", **options)
    assert "■■■ ■□□ □□□ Social 4 🛡️1" in await eotw.do(eotw.amy, "stress")


async def test_one_undo_restores_stress_and_a_death_and_the_player_can_bring_a_new_character(eotw):
    w = eotw
    for _ in range(3):
        await w.do(w.gm, "trauma add", who="Ann", category="physical", severity=1)
    await w.refused(w.gm, "trauma add", who="Ann", category="physical", severity=1)
    before = await w.sheet("Ann")
    assert "has died" in await w.do(w.gm, "stress", who="Ann", category="physical", amount=9)
    await w.do(w.gm, "undo")
    assert await w.sheet("Ann") == before
    await w.do(w.gm, "stress", who="Ann", category="mental", amount=9)
    assert "Cling to life" in await w.refused(w.amy, "eotw test", stat="logic")
    died, _ = await w.press_twice(w.amy, "cling", rolls="4566")
    assert "has died" in died.public
    assert (await w.do(w.gm, "undo")).pinged == {w.amy.id}
    await w.press(w.gm, "cling", rolls="4566")
    await w.refused(w.amy, "eotw test", stat="logic")
    assert "Ann's story ends here" in await w.do(w.amy, "campaign show")
    await w.press(w.amy, "join")
    await w.do(w.amy, "char import", text="Name: Anew\n324322")
    assert "Anew" in await w.do(w.amy, "eotw test", stat="empathy", rolls="111")


async def test_negative_dice_add_no_stress_when_clinging_to_life(eotw):
    await eotw.do(eotw.gm, "stress", who="Ben", category="mental", amount=9)
    await eotw.press(eotw.bob, "adjust")
    assert "1 negative" in await eotw.pick(eotw.bob, "Grief")
    await eotw.press(eotw.bob, "roll", rolls="166 5")
    assert await eotw.stress("Ben") == (0, 3, 0)
    assert "out of play" in await eotw.refused(eotw.bob, "eotw test", stat="logic")


async def test_stress_converts_after_an_encounter_and_until_the_next_test(eotw):
    w = eotw
    for category in ("physical", "social"):
        await w.do(w.amy, "stress", category=category, amount=4)
    assert "after an encounter" in await w.refused(w.amy, "trauma convert", category="physical")
    await w.do(w.gm, "eotw scene")
    assert "Physical stress 4 can become a trauma of severity 2" in await w.press(w.amy, "check-wounds")
    await w.press_twice(w.amy, "Convert Physical")
    await w.do(w.amy, "eotw test", stat="empathy", rolls="111")
    await w.refused(w.amy, "trauma convert", category="social")
    await w.do(w.gm, "trauma convert", category="social", who="Ann", name="Shunned")
    assert await w.stress("Ann") == (0, 0, 0)


async def test_a_third_trauma_waits_for_confirm(eotw):
    await eotw.do(eotw.gm, "trauma add", who="Ben", category="mental", severity=1)
    await eotw.do(eotw.bob, "stress", category="mental", amount=2)
    assert (
        "fatal"
        in (await eotw.do(eotw.gm, "trauma convert", category="mental", who="Ben", name="Fear")).private
    )
    assert await eotw.stress("Ben") == (0, 2, 0)
    await eotw.press_twice(eotw.gm, "confirm")
    assert (await eotw.sheet("Ben"))["traumas"][2]["name"] == "Fear"


async def test_recovery_says_what_is_due_and_when(eotw):
    w = eotw
    assert "not been treated" in await w.refused(w.bob, "trauma recover", trauma="mental 1")
    await w.do(w.gm, "trauma treat", who="Ben", trauma="mental", minus=1)
    await w.do(w.gm, "eotw time", days=2)
    for command in ("stress", "campaign show"):
        assert "on day 7, in 5 days" in await w.do(w.bob, command)
    await w.refused(w.bob, "trauma recover")
    assert (await w.do(w.gm, "eotw time", days=30)).pinged == {w.bob.id}
    rolled, _ = await w.press_twice(w.bob, "roll", rolls="166 5  166 6")
    assert "2 of 2 passed" in rolled.public
    assert await w.stress("Ben") == (0, 1, 0)
    await w.do(w.gm, "undo")
    assert "next test on day 39" in await w.press(w.gm, "skip")


@pytest.mark.parametrize(("rolls", "first"), [("16666 1666", "Players"), ("66666 1666", "NPCs")])
async def test_initiative_is_rolled_by_the_nimblest_of_each_side(eotw, rolls, first):
    await eotw.do(eotw.gm, "eotw npc", name="Ghoul", stats="3 1 1 1 1 1")
    started = await eotw.do(eotw.gm, "eotw fight", action="start", first="roll", rolls=rolls)
    assert f"{first} go first" in started
    assert f"{first} to act" in started
    assert ("A tie goes to the higher Dexterity: 4 against 3" in started) == (first == "Players")


async def test_a_whole_fight_from_the_boards_buttons(eotw):
    w = eotw
    await w.do(w.gm, "eotw npc", name="Ghoul", stats="2", damage=1, armor=1, limit=3)
    await w.do(w.gm, "eotw fight")
    await w.press(w.gm, "start-fight")
    board = await w.press(w.gm, "Players")
    w.inputs = 0
    await w.press(w.amy, "attack")
    await w.pick(w.amy, "Ghoul")
    assert "2 successes + Umbrella 1 − armor 1 = 2 stress" in await w.press(w.amy, "roll", rolls="1166")
    assert w.inputs == 4
    await w.press(w.bob, "sprint")
    assert "They cover 60 m" in await w.press(w.bob, "roll", rolls="1666")
    assert "☑️ Ann · no stress\n☑️ Ben" in w.now(board)
    moved_on, _ = await w.press_twice(w.gm, "next-side")
    assert "NPCs to act" in moved_on
    await w.press(w.gm, "attack")
    await w.press(w.gm, "Ghoul")
    await w.pick(w.gm, "Ben")
    await w.pick(w.gm, "Charisma")
    assert "Social stress 0 → 2" in await w.press(w.gm, "roll", rolls="166")
    await w.press(w.gm, "next-round")
    await w.press(w.bob, "attack")
    await w.pick(w.bob, "Ghoul")
    await w.pick(w.bob, "Axe")
    assert "→ 3 · down" in await w.press(w.bob, "roll", rolls="16666 6")
    assert "no longer in the fight" in await w.refused(w.amy, "eotw attack", target="Ghoul")
    assert "Check wounds" in await w.press(w.gm, "end-fight")


async def test_gear_and_features_change_in_mid_scene(eotw):
    await eotw.do(eotw.amy, "eotw gear", name="umbrella", dice=-1)
    await eotw.do(eotw.amy, "eotw gear", name="Phone (dead)")
    await eotw.press(eotw.amy, "new-item")
    await eotw.do(eotw.amy, "eotw gear", name="Phone", remove=True)
    await eotw.do(eotw.amy, "eotw gear", name="Bat (damage 2)")
    assert "from -4 to 2" in await eotw.refused(eotw.amy, "eotw gear", name="Tank", dice=9)
    await eotw.do(eotw.gm, "eotw feature", name="Limp", category="physical", kind="negative", who="Ann")
    await eotw.do(
        eotw.gm, "eotw feature", name="Fast", category="physical", kind="positive", who="Ann", remove=True
    )
    await eotw.do(eotw.gm, "trait", who="Ann", trait="邏輯", change="+1")
    assert "from 1 to 5" in await eotw.refused(eotw.gm, "trait", who="Ann", trait="logic", change="+1")
    sheet = await eotw.sheet("Ann")
    assert [tuple(gear.values()) for gear in sheet["equipment"]] == [
        ("Umbrella", -1, 1, 0),
        ("Phone (dead)", 1, 0, 0),
        ("Bat", 0, 2, 0),
    ]
    assert [feature["name"] for feature in sheet["features"]] == ["Tires", "Lore", "Limp"]


async def test_in_advancement_the_positive_applies_first(eotw):
    for stat, value in (("dexterity", "=5"), ("vitality", "=1")):
        await eotw.do(eotw.gm, "trait", who="Ann", trait=stat, change=value)
    advanced = await eotw.do(eotw.gm, "eotw advance", who="Ann", positive="fast", negative="Tires")
    assert "Vitality 1 → 2" in advanced
    await eotw.press_refused(eotw.bob, "Dexterity")
    await eotw.press_twice(eotw.amy, "Vitality 2 → 1")
    assert list((await eotw.sheet("Ann"))["characteristics"].values())[:2] == [5, 1]


async def test_odds_count_resistance_and_show_the_push(eotw):
    await eotw.do(eotw.amy, "stress", category="physical", amount=3)
    reply = await eotw.do(eotw.amy, "eotw odds", stat="dexterity", difficulty=1)
    assert "89.6%" in reply
    assert "0 stress: 100%" in reply
    assert "With a push" in reply
    assert "0 stress: 100%" in reply.messages[0].attachments[0]["description"]
    assert "30 stress" in await eotw.do(eotw.amy, "eotw odds", value=5, plus=24, difficulty=30)
