"""Attacks that wait, hits not yet placed, and results that are judged again."""

import pytest


@pytest.fixture
async def fight(risus):
    await risus.do(risus.gm, "risus npc", name="Chief", traits="Axe 4, Plate 2")
    risus.board = await risus.do(risus.gm, "risus fight", action="start")
    return risus


async def hit_luna_without_a_trait(w):
    await w.do(w.gm, "risus attack", who="Chief", target="Luna", trait="Axe")
    await w.press(w.bob, "defend")
    await w.press(w.bob, "No trait", rolls="6111 1")


@pytest.mark.parametrize("leaver", ["Luna", "Chief"])
async def test_an_attack_does_not_come_back_with_whoever_left_unless_that_is_undone(fight, leaver):
    w = fight
    await w.do(w.gm, "risus attack", who="Chief", target="Luna", trait="Axe")
    await w.do(w.gm, "char status", who=leaver, status="out")
    await w.do(w.gm, "char status", who=leaver, status="active")
    assert "Waiting for Luna" not in w.seen_by(w.bob)
    await w.do(w.gm, "undo")
    await w.do(w.gm, "undo")
    assert "Waiting for Luna" in w.seen_by(w.bob)


async def test_one_of_several_targets_who_comes_back_is_not_awaited_again(fight):
    w = fight
    await w.do(w.gm, "risus attack", who="Chief", target="Ronin, Luna", trait="Axe")
    await w.do(w.gm, "char status", who="Luna", status="out")
    await w.do(w.gm, "char status", who="Luna", status="active")
    await w.press(w.amy, "defend")
    assert "Chief hits Ronin" in await w.press(w.amy, "Sword", rolls="666 111")


async def test_a_check_by_command_is_no_defense_and_a_skip_leaves_the_declared_dice(fight):
    w = fight
    await w.do(w.gm, "risus attack", who="Chief", target="Ronin, Luna", trait="Axe")
    checked = await w.do(w.amy, "risus roll", trait="Sword", rolls="111")
    assert not checked.private
    await w.press(w.amy, "defend")
    await w.press(w.amy, "Sword")
    rolled = await w.press(w.gm, "skip", rolls="666 111")
    assert "The GM skips Luna" in rolled.public


@pytest.mark.parametrize("line", ["/risus defense who:Luna trait:Sums", "/char status who:Luna status:out"])
async def test_an_attack_that_is_left_with_nobody_to_wait_for_comes_down_for_roll(fight, line):
    w = fight
    await w.do(w.amy, "risus defense", trait="Sword")
    await w.do(w.gm, "risus attack", who="Chief", target="Ronin, Luna", trait="Axe")
    settled = await w.type(w.gm, line)
    assert "Every defense is chosen" in settled.public
    assert settled.pinged == {w.gm.id}
    waits = "An attack by Chief is waiting for Roll"
    assert waits in (await w.do(w.amy, "risus roll", trait="Sword", rolls="111")).public
    onward = await w.press(w.gm, "next-round")
    assert waits in onward.public
    assert "Every defense is chosen" in onward.public
    await w.press(w.gm, "roll", rolls="111 111 11" if "defense" in line else "111 111")
    assert waits not in w.seen_by(w.amy)


async def test_defend_on_another_players_attack_offers_ones_own(fight):
    w = fight
    await w.do(w.gm, "risus attack", who="Chief", target="Ronin", trait="Axe")
    await w.do(w.gm, "risus attack", who="Chief", target="Luna", trait="Axe")
    assert "Ronin has still to defend against Chief" in (await w.press(w.amy, "defend")).private
    await w.press(w.amy, "defend")
    assert "Chief hits Ronin" in await w.press(w.amy, "Sword", rolls="6666 111")


async def test_healing_again_names_the_patient_who_has_left(risus):
    healed = await risus.do(risus.bob, "risus heal", target="Ronin", trait="Sums", rolls="11")
    await risus.do(risus.amy, "char leave")
    assert "Ronin has left the table" in (await risus.press(risus.bob, "again", on=healed)).private


async def test_a_second_item_of_one_name_is_announced_as_such(risus):
    assert "already has" not in await risus.do(risus.gm, "risus reward", name="Coin", who="Ronin")
    second = await risus.do(risus.gm, "risus reward", name="Coin", who="Ronin, Luna")
    assert "Ronin already has one of that name, so this one is Coin #2" in second
    assert "Luna already" not in second


async def test_canceling_last_rounds_attack_leaves_this_rounds_tick(fight):
    w = fight
    waiting = await w.do(w.amy, "risus attack", target="Chief", trait="Sword")
    await w.press(w.gm, "next-round")
    await w.do(w.amy, "risus heal", target="Luna", trait="Sword", rolls="111")
    await w.press(w.amy, "cancel", on=waiting)
    assert "☑️ Ronin" in await w.do(w.amy, "risus fight")


@pytest.mark.parametrize(("hours", "left"), [(8, 5), (1, 4)])
async def test_a_hit_not_yet_placed_lands_before_a_rest(fight, hours, left):
    await fight.do(fight.gm, "trait", who="Luna", trait="Imp", change="-1")
    await hit_luna_without_a_trait(fight)
    await fight.do(fight.gm, "risus rest", hours=hours)
    assert "which trait" not in fight.seen_by(fight.bob)
    assert await fight.traits("Luna") == {"Imp": left, "Prayer": 4, "Herbs": 4, "Sums": 2}


async def test_a_hit_not_yet_placed_comes_off_the_most_dice_when_the_fight_ends(fight):
    await hit_luna_without_a_trait(fight)
    await fight.do(fight.gm, "risus fight", action="end")
    assert "which trait" not in fight.seen_by(fight.bob)
    assert (await fight.traits("Luna"))["Imp"] == 4


async def test_another_defender_placing_a_hit_leaves_a_reroll_and_is_not_asked_again(fight):
    w = fight
    await w.do(w.amy, "risus reward", name="Coin", effect="reroll", uses=1)
    await w.do(w.amy, "risus defense", trait="Sword")
    await w.do(w.gm, "risus attack", who="Chief", target="Ronin, Luna", trait="Axe")
    await w.press(w.bob, "defend")
    await w.press(w.bob, "No trait", rolls="611 111 1")
    await w.press(w.bob, "Herbs")
    await w.press(w.amy, "reroll", rolls="666")
    assert ((await w.traits("Ronin"))["Sword"], (await w.traits("Luna"))["Herbs"]) == (3, 3)
    assert "which trait" not in w.seen_by(w.bob)
    for _ in ("the reroll", "the placing", "the roll"):
        await w.do(w.gm, "undo")
    assert ((await w.traits("Ronin"))["Sword"], (await w.traits("Luna"))["Herbs"]) == (3, 4)


async def test_a_reroll_takes_back_a_hit_that_was_already_placed(fight):
    await fight.do(fight.bob, "risus reward", name="Coin", effect="reroll", uses=1)
    await hit_luna_without_a_trait(fight)
    await fight.press(fight.bob, "Herbs")
    assert "Herbs 3 → 4" in await fight.press(fight.bob, "reroll", rolls="6")


async def test_a_reroll_takes_back_healing_that_was_already_placed(risus):
    w = risus
    await w.do(w.bob, "risus reward", name="Coin", effect="reroll", uses=1)
    for trait in ("Sword", "Gossip"):
        await w.do(w.gm, "trait", who="Ronin", trait=trait, change="-2")
    await w.do(w.bob, "risus heal", target="Ronin", trait="Sums", rolls="61")
    await w.press(w.amy, "Sword")
    await w.press(w.bob, "reroll", rolls="11")
    assert (await w.traits("Ronin"))["Sword"] == 1


async def test_placing_a_hit_from_another_roll_ends_a_reroll(fight):
    w = fight
    await w.do(w.bob, "risus reward", name="Coin", effect="reroll")
    await hit_luna_without_a_trait(w)
    await w.do(w.bob, "risus roll", trait="Sums", rolls="11")
    card, reroll = w.find(w.bob, "reroll")
    await w.press(w.bob, "Herbs")
    assert "Reroll" not in w.seen_by(w.bob).splitlines()
    assert "too late" in (await w.press_id(w.bob, card, reroll["custom_id"])).private


@pytest.mark.parametrize(("fields", "rolls"), [({"difficulty": "1"}, ""), ({"dice": "+1"}, "6")])
async def test_a_pumped_check_is_corrected_after_its_sheet_has_moved_on(risus, fields, rolls):
    w = risus
    pumped = await w.do(w.amy, "pump", extra=1, trait="Sword", difficulty=2, rolls="6111")
    await w.do(w.gm, "trait", who="Ronin", trait="Sword", change="-1")
    await w.fill(w.gm, await w.more(w.gm, "correct", on=pumped), **fields, rolls=rolls)
    assert "Success" in w.now(pumped)
    assert "Sword 3 → 2 (pump)" in w.now(pumped)
    assert (await w.traits("Ronin"))["Sword"] == 1
    for _ in ("the correction", "the change", "the roll"):
        await w.do(w.gm, "undo")
    assert (await w.traits("Ronin"))["Sword"] == 3


async def test_a_note_is_shown_while_an_attack_waits_and_on_results(fight):
    w = fight
    assert "> Hah" in await w.do(w.amy, "risus attack", target="Chief", trait="Sword", note="Hah")
    await w.press(w.gm, "defend")
    assert "> Hah" in (await w.press(w.gm, "Plate", rolls="111 11")).public
    assert "> Hush" in await w.do(w.bob, "risus heal", target="Ronin", trait="Sums", note="Hush", rolls="11")


@pytest.mark.parametrize("line", ["/risus roll", "/risus heal target:Luna", "/risus attack target:Chief"])
async def test_say_puts_a_line_on_the_roll(fight, line):
    w = fight
    await w.do(w.gm, "risus defense", who="Chief", trait="Plate")
    await w.type(w.amy, line)
    assert (
        "> For the fort" in (await w.fill(w.amy, await w.press(w.amy, "say"), note="For the\nfort")).private
    )
    rolled = await w.press(w.amy, "Sword", rolls="111 11" if "attack" in line else "111")
    assert "> For the fort" in rolled.public
