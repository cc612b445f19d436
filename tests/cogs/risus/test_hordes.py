"""A group's attack in 酒吧Risus."""

import pytest


@pytest.fixture
async def horde(risus):
    await risus.do(risus.gm, "risus npc", name="Zombie", traits="Bite 1", count=5)
    risus.board = await risus.do(risus.gm, "risus fight", action="start")
    return risus


async def attack(w, target="all", who="Zombie", **options):
    return await w.do(w.gm, "risus attack", who=who, target=target, trait="Bite", **options)


async def defend(w, player, trait, rolls=""):
    await w.press(player, "defend")
    return await w.press(player, trait, rolls=rolls)


@pytest.mark.parametrize("language", ["en", "zh-TW"])
@pytest.mark.parametrize("start", ["command", "board"])
async def test_ten_zombies_attack_four_players_within_the_budget(risus, language, start):
    w = risus
    for player, name in ((w.cat, "Kit"), (w.dan, "Duke")):
        await w.do(player, "char import", text=f"Name: {name}\nRunning 5")
    for player, trait in ((w.amy, "Running"), (w.bob, "Herbs"), (w.cat, "Running"), (w.dan, "Running")):
        await w.do(player, "risus defense", trait=trait)
    await w.do(w.gm, "risus npc", name="Zombie", traits="Bite 1", count=10)
    await w.do(w.gm, "risus fight", action="start")
    w.inputs, before = 0, len(w.visible(w.amy))
    if start == "command":
        await w.do(w.gm, "risus attack", who="Zombie", target="all")
    else:
        await w.press(w.gm, "attack")
        await w.press(w.gm, "Zombie ×10")
    rolls = "6 11111  1 1111  1 11111  1 11111  6 1111  1 1111  1 11111  1 11111  6 611  6 1111"
    rolled = await w.press(w.gm, "Bite", rolls=rolls)
    assert w.inputs <= 8
    assert len(w.visible(w.amy)) == before + 1
    assert w.words("risus-group-hits", who="Zombie ×10", hits=3, attacks=10) in rolled.public
    assert ((await w.traits("Ronin"))["Running"], (await w.traits("Luna"))["Herbs"]) == (3, 3)
    await w.do(w.gm, "undo")
    assert ((await w.traits("Ronin"))["Running"], (await w.traits("Luna"))["Herbs"]) == (5, 4)


async def test_a_defender_chooses_once_pumps_in_the_first_alone_and_is_left_alone_once_out(horde):
    w = horde
    waiting = await attack(w, "Ronin", note="Braaains")
    assert "Zombie ×5 attack Ronin" in waiting.public
    assert "5 attacks are coming: enough to put you out on Sword" in await w.press(w.amy, "defend")
    await w.pick(w.amy, "Pump 1")
    rolled = await w.press(w.amy, "Sword", rolls="1 1111  6 11  6 1")
    assert "2 of 3 attacks hit" in rolled.public
    assert "Sword 3 → 2 (pump) · Sword 2 → 0 (hit)" in rolled.public
    assert "already out: 2" in rolled.public
    assert "Braaains" in rolled.public
    assert "☑️ Zombie ×5" in w.now(w.board)


async def test_only_those_standing_attack_and_only_those_they_reach_are_asked(horde):
    for number in (1, 2, 3, 4):
        await horde.do(horde.gm, "char status", who=f"Zombie {number}", status="out")
    assert (await attack(horde)).pinged == {horde.amy.id}
    assert "Zombie 5" in (await defend(horde, horde.amy, "Sword", "6 111")).public


async def test_a_waiting_group_goes_on_without_its_fallen_or_a_skipped_target(horde):
    w = horde
    await attack(w)
    await w.do(w.amy, "risus attack", target="Zombie 1", trait="Sword", rolls="666 1")
    await defend(w, w.amy, "Sword")
    rolled = await w.press(w.gm, "skip", rolls="6 111  1 11")
    assert "Zombie ×2: 1 of 2 attacks hit" in rolled.public


async def test_canceling_gives_every_member_its_turn_back(horde):
    await attack(horde)
    await horde.press_refused(horde.amy, "cancel")
    await horde.press(horde.gm, "cancel")
    assert "⬜ Zombie ×5" in horde.now(horde.board)
    assert "acted" not in horde.now(horde.board)


async def test_a_player_cannot_command_a_group(horde):
    await horde.refused(horde.amy, "risus attack", who="Ronin, Zombie", target="Luna", trait="Sword")


async def test_a_defender_with_no_trait_places_the_hits_on_one_card_until_out(horde):
    w = horde
    await attack(w, "Luna")
    assert "took 4 hits" in await defend(w, w.bob, "No trait", "61 61 61 61 11")
    await w.press_twice(w.bob, "Herbs")
    await w.press(w.bob, "Sums")
    await w.press(w.bob, "Sums")
    assert await w.traits("Luna") == {"Imp": 3, "Prayer": 4, "Herbs": 3, "Sums": 0}
    assert "which trait" not in w.seen_by(w.bob)


async def test_a_reroll_faces_the_attacks_that_being_out_had_stopped(horde):
    w = horde
    await w.do(w.bob, "risus reward", name="Coin", effect="reroll", uses=1)
    await attack(w, "Luna")
    await defend(w, w.bob, "Sums", "6 11  6 1")
    await w.press(w.bob, "reroll", rolls="61  11  1 1  1 1  1 1")
    assert await w.traits("Luna") == {"Imp": 5, "Prayer": 4, "Herbs": 4, "Sums": 1}


async def test_a_correction_changes_every_roll_of_a_side(horde):
    w = horde
    await attack(w, "Ronin", who="Zombie 1, Zombie 2")
    await defend(w, w.amy, "Sword", "1 111  1 111")
    await w.fill(w.gm, await w.more(w.gm, "correct"), dice="+1", rolls="6 6")
    assert (await w.traits("Ronin"))["Sword"] == 1


async def test_a_horde_too_large_to_list_is_summed_up(risus):
    await risus.do(risus.gm, "risus npc", name="Zombie", traits="Bite 1", count=50)
    await attack(risus, "Luna")
    rolled = await defend(risus, risus.bob, "Sums", "6 11" + " 1 1" * 49)
    assert "1 of 50 hit" in rolled.public
    assert "Zombie 50" in (await risus.press(risus.bob, "more")).everything


async def test_a_groups_button_shows_the_range_of_its_dice(horde):
    await horde.do(horde.gm, "trait", who="Zombie 2", trait="Bite", change="+1", full=True)
    await horde.do(horde.gm, "risus attack", who="Zombie", target="Luna")
    assert "Bite 1–2" in horde.seen_by(horde.gm)


async def test_the_picker_says_who_attacks_whom_who_stands_outside_and_who_has_acted(horde):
    w = horde
    await w.do(w.cat, "char import", text="Name: Kit\nRunning 5")
    await attack(w, "Ronin", who="Zombie 1")
    picker = await w.do(w.gm, "risus attack", who="Zombie 1, Zombie 2", target="Ronin, Luna, Kit")
    assert "Zombie 1 → Ronin · Zombie 2 → Luna\nNot attacked: Kit" in picker.private
    assert "Second action this round" in picker.private
    assert "Zombie ×2 attack Kit" in await w.pick(w.gm, "Kit (not in the fight)")


async def test_the_card_has_a_line_for_each_target_and_more_has_the_dice(horde):
    w = horde
    for player, trait in ((w.amy, "Running"), (w.bob, "Herbs")):
        await w.do(player, "risus defense", trait=trait)
    card = await attack(w, rolls="6 11111  1 1111  1 1111  1 1111  6 1111")
    assert "💥 Ronin · 2 of 3 hit\n🛡️ Luna · 0 of 2 hit\n▸ Ronin: Running 5 → 3\nBite 1 ·" in card.public
    assert "Zombie 1" not in card.public
    more = await w.press(w.bob, "more")
    assert "Zombie 1 [6] 💥 Ronin 1 1 1 1 1" in more.private
    assert more.private.count("🛡️") == 3
