"""A group attacks as one, and is one target."""

import pytest

HIT, MISS = "156", "456"  # A zombie's three dice.


@pytest.fixture
async def horde(eotw):
    await eotw.do(eotw.gm, "eotw npc", name="Zombie", stats="2", damage=1, limit=3, count=4)
    await eotw.do(eotw.gm, "eotw fight", action="start", first="npcs")
    return eotw


async def physical(w, *names):
    return [(await w.stress(name))[0] for name in names]


async def test_ten_zombies_attack_four_players_in_one_message_and_one_undo(eotw):
    w = eotw
    for player, name in ((w.cat, "Cleo"), (w.dan, "Dev")):
        await w.do(player, "char import", text=f"Name: {name}\n324322")
    await w.do(w.gm, "eotw npc", name="Zombie", stats="2", limit=3, count=10)
    await w.do(w.gm, "eotw fight", action="start", first="npcs")
    w.inputs, posted = 0, len(w.messages())
    card = await w.do(w.gm, "eotw attack", who="Zombie", target="all", rolls=HIT * 10)
    assert w.inputs <= 8
    assert len(w.messages()) == posted + 1
    assert "Zombie ×10: 10 of 10 hit" in card.public
    assert "☑️ Zombie ×10" in card.public
    assert await physical(w, "Ann", "Ben", "Cleo", "Dev") == [3, 0, 2, 2]
    assert "⬜ Zombie ×10" in await w.do(w.gm, "undo")
    assert await physical(w, "Ann", "Ben", "Cleo", "Dev") == [0, 0, 0, 0]


async def test_each_attack_meets_the_resistance_that_the_last_one_left(horde):
    w = horde
    card = await w.type(
        w.gm, "/eotw attack who:zombie target:Ann note:Braains", rolls="126" + MISS + HIT + "112"
    )
    assert "💥 Ann · 3 of 4 hit\n▸ Ann: Physical stress 0 → 7\nDexterity · damage 1" in card.public
    assert "Zombie 1" not in card.public
    assert "\n".join([
        "[1] [2] 6 Zombie 1 → Ann: 3 stress",
        "4 5 6 Zombie 2 → Ann: miss",
        "[1] 5 6 Zombie 3 → Ann: 1 stress (2 − resistance 1)",
        "[1] [1] [2] Zombie 4 → Ann: 3 stress (4 − resistance 1)",
        "1 + Dexterity 2 · 2 or less succeeds · damage 1",
    ]) in (await w.press(w.bob, "more")).private  # fmt: skip
    assert "> Braains" in card.public


async def test_attacks_stop_for_a_full_track_and_a_correction_can_resume_them(horde):
    w = horde
    await w.do(w.gm, "stress", who="Ann", category="physical", amount=8)
    card = await w.do(w.gm, "eotw attack", who="Zombie", target="party", rolls="126" + HIT + HIT)
    assert "1 more not rolled: the track is full for Ann" in card.public
    assert "Cling to life" in card.public
    assert await physical(w, "Ann", "Ben") == [9, 2]
    assert "No more stress" in await w.refused(w.gm, "eotw attack", who="Zombie", target="Ann")
    await w.fill(w.gm, await w.more(w.gm, "correct"), difficulty="1", rolls="1 5 456 4 3")
    assert await physical(w, "Ann", "Ben", "Zombie 3", "Zombie 4") == [8, 2, 0, 1]


async def test_the_board_offers_the_group_and_remembers_its_targets(horde):
    w = horde
    w.inputs = 0
    await w.press(w.gm, "attack")
    assert "Zombie ×4 attacks Ann, Ben" in await w.press(w.gm, "Zombie ×4")
    await w.press_twice(w.gm, "roll", rolls=MISS * 4)
    assert w.inputs <= 3
    await w.press(w.gm, "attack")
    await w.press(w.gm, "Zombie ×4")
    await w.pick(w.gm, "Ben")
    await w.do(w.gm, "char leave", who="Zombie 1")
    await w.restart()
    assert "Second action" in await w.press(w.gm, "roll", rolls=HIT * 3)
    await w.press(w.gm, "attack")
    assert "Zombie ×3 attacks Ben ·" in await w.press(w.gm, "Zombie ×3")


async def test_again_repeats_it_with_those_who_stand_and_gives_a_player_their_own_builder(horde):
    w = horde
    await w.do(w.gm, "eotw attack", who="Zombie", target="Ben, Ann", rolls=MISS * 4)
    await w.do(w.gm, "stress", who="Zombie 1", category="physical", amount=3)
    assert "Ben · 0 of 2 hit" in await w.press(w.gm, "again", rolls=MISS * 3)
    assert "Ann attacks Zombie 2" in (await w.press(w.amy, "again")).private
    await w.refused(w.amy, "eotw attack", who="Zombie", target="Ben")


async def test_the_last_of_a_group_still_answers_to_its_name(horde):
    w = horde
    await w.do(w.gm, "stress", who="Zombie 1, Zombie 2, Zombie 4", category="physical", amount=3)
    assert "Zombie 3 hits Ann" in await w.do(w.gm, "eotw attack", who="Zombie", target="all", rolls=HIT)


async def test_one_attacker_takes_on_a_groups_most_hurt_member_unless_they_pick_another(horde):
    w = horde
    await w.do(w.gm, "stress", who="Zombie 3", category="physical", amount=1)
    punch = await w.do(w.amy, "eotw attack", target="Zombie", weapon="unarmed", rolls="1666")
    assert "Ann hits Zombie 3" in punch
    assert "Ben attacks Zombie 3" in await w.press(w.bob, "attack")
    assert "Ben attacks Zombie 2" in await w.pick(w.bob, "Zombie 2")
    assert "one target" in await w.refused(w.amy, "eotw attack", target="Zombie 1, Zombie 2")


async def test_a_group_spreads_over_a_group_and_each_uses_the_weapon_if_it_has_one(horde):
    w = horde
    await w.do(w.gm, "eotw npc", name="Guard", stats="2", count=2)
    await w.do(w.gm, "eotw gear", who="Guard 2", name="Pistol", damage=2)
    assert "Guard" in (await w.suggest(w.gm, "eotw attack", "who", "gu")).values()
    await w.do(w.gm, "eotw attack", who="Guard", target="Zombie", weapon="pistol", rolls=HIT * 2)
    assert await physical(w, "Zombie 1", "Zombie 2", "Zombie 3") == [1, 3, 0]


async def test_a_group_that_has_no_one_to_hit_is_told_why(horde):
    w = horde
    await w.press(w.gm, "attack")
    await w.press(w.gm, "Zombie ×4")
    await w.pick(w.gm, "Ann")
    await w.do(w.gm, "char status", who="Ann", status="out")
    assert "Ann is no longer in the fight" in (await w.press(w.gm, "roll")).private
    assert "Ann" in await w.refused(w.gm, "eotw attack", who="Zombie", target="Ann")
    assert "themselves" in await w.refused(w.gm, "eotw attack", who="Zombie", target="Zombie")
    await w.do(w.gm, "stress", who="Zombie", category="physical", amount=3)
    assert "Zombie 1" in await w.refused(w.gm, "eotw attack", who="Zombie", target="Ben")


async def test_members_who_arrived_late_attack_once_they_have_joined_the_fight(horde):
    w = horde
    await w.do(w.gm, "eotw npc", name="Zombie", stats="2", limit=3, count=2)
    assert "☑️ Zombie ×4" in await w.do(w.gm, "eotw attack", who="Zombie", target="all", rolls=MISS * 4)
    await w.do(w.gm, "eotw fight", action="add", who="Zombie")
    assert "☑️ Zombie ×6" in await w.do(w.gm, "eotw attack", who="Zombie", target="all", rolls=MISS * 6)


async def test_acting_out_of_turn_leaves_the_turn_and_those_passed_over_are_not_waited_for(horde):
    w = horde
    early = (await w.do(w.amy, "eotw attack", target="Zombie 1", rolls="6666")).public
    for shown in ("Out of turn", "still to act: Zombie ×4", "NPCs to act"):
        assert shown in early
    bite = await w.do(w.gm, "eotw attack", who="Zombie 1", target="Ann", rolls=MISS)
    assert "still to act: Zombie ×3" in bite
    assert "still to act: Ben" not in bite
    assert "Players to act" in await w.press(w.gm, "next-side")
    last = await w.do(w.bob, "eotw attack", target="Zombie 1", rolls="66666 6")
    assert "passed over: Zombie ×3" in last
    assert "Out of turn" not in last
    assert "Round 2" in await w.press(w.gm, "next-round")


async def test_the_builder_says_who_of_a_group_attacks_whom(horde):
    w = horde
    await w.do(w.cat, "char import", text="Name: Cleo\n324322")
    await w.do(w.gm, "stress", who="Zombie 3, Zombie 4", category="physical", amount=3)
    await w.press(w.gm, "attack")
    offered = await w.press(w.gm, "Zombie ×2")
    assert "Zombie 1 → Ann · Zombie 2 → Ben" in offered
    assert "Not attacked" not in offered
    too_many = await w.pick(w.gm, "Ann", "Ben", "Cleo")
    assert "Zombie ×2 attacks Ann, Ben ·" in too_many
    assert "Not attacked: Cleo" in too_many


async def test_nine_armed_attackers_take_a_few_lines_and_their_weapon_is_named(eotw):
    w = eotw
    await w.do(w.gm, "eotw npc", name="Thug", stats="2", count=9)
    for number in range(1, 10):
        await w.do(w.gm, "eotw gear", who=f"Thug {number}", name="Pipe", damage=1, dice=0)
    rolls = (HIT + "3" + MISS + "3") * 4 + MISS + "3"
    card = await w.do(w.gm, "eotw attack", who="Thug", target="all", weapon="Pipe", difficulty=1, rolls=rolls)
    assert "💥 Ann · 4 of 5 hit\n💨 Ben · 0 of 4 hit" in card.public
    assert "Dexterity · Pipe · damage 1" in card.public
    assert card.public.count("own negative dice") == 1


async def test_hits_that_leave_no_stress_say_so(eotw):
    await eotw.do(eotw.gm, "eotw npc", name="Rat", stats="2", count=2)
    card = await eotw.do(eotw.gm, "eotw attack", who="Rat", target="Ben", rolls=HIT * 2)
    assert "💥 Ben · 2 of 2 hit · no stress gets through" in card.public
