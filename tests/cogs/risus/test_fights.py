"""Attacks, the board, healing and rest."""

import pytest


@pytest.fixture
async def fight(risus):
    await risus.do(risus.gm, "risus npc", name="Chief", traits="Axe 4, Plate 2")
    risus.board = await risus.do(risus.gm, "risus fight", action="start")
    return risus


async def test_nothing_rolls_until_the_last_defender_has_chosen(fight):
    w = fight
    waiting = await w.do(
        w.gm, "risus attack", who="Chief", target=f"{w.bob.mention} {w.amy.mention}", trait="Axe"
    )
    assert waiting.pinged == {w.amy.id, w.bob.id}
    await w.press(w.amy, "defend")
    await w.press(w.amy, "Sword")
    assert "Waiting for Luna" in w.now(w.board)
    await w.press(w.bob, "defend")
    rolled, _ = await w.press_twice(w.bob, "Sums", rolls="661 11 661")
    assert "Chief hits Luna" in rolled.public
    assert (await w.traits("Luna"))["Sums"] == 1
    assert "☑️ Chief" in w.now(w.board)
    assert "Waiting" not in w.now(w.board)


async def test_a_defender_with_no_trait_picks_what_is_hit(fight):
    await fight.do(fight.gm, "risus attack", who="Chief", target="Luna", trait="Axe")
    await fight.press(fight.bob, "defend")
    assert "which trait loses" in (await fight.press(fight.bob, "No trait", rolls="6111 4")).public
    await fight.press_refused(fight.amy, "Herbs")
    placed, _ = await fight.press_twice(fight.bob, "Herbs")
    assert "Herbs 4 → 3" in placed.public


async def test_a_default_defense_answers_at_once_until_its_trait_is_empty(fight):
    await fight.do(fight.gm, "risus rules", out="all")
    await fight.do(fight.bob, "risus defense", trait="Sums")
    attack = {"who": "Chief", "target": "Luna", "trait": "Axe"}
    await fight.do(fight.gm, "risus attack", **attack, rolls="6666 11")
    again = await fight.do(fight.gm, "risus attack", **attack, rolls="6666 1")
    assert "Second action this round" in again
    assert not (await fight.sheet("Luna"))["out"]
    assert (await fight.do(fight.gm, "risus attack", **attack)).pinged == {fight.bob.id}


async def test_withdrawing_costs_a_summon_two_dice_and_the_end_of_a_fight_nothing(fight):
    await fight.press(fight.bob, "withdraw")
    withdrawn, _ = await fight.press_twice(fight.bob, "confirm")
    assert "Imp 5 → 3" in withdrawn.public
    assert "🚪 ~~Luna~~" in fight.now(fight.board)
    assert "out of the fight" in await fight.refused(fight.bob, "risus attack", target="Chief", trait="Imp")
    assert "out of the fight" in await fight.refused(fight.amy, "risus attack", target="Luna", trait="Sword")
    ended = await fight.press(fight.gm, "end-fight")
    assert "Withdrew: Luna" in ended
    assert "no longer out (the fight is over)" in ended
    sheet = await fight.sheet("Luna")
    assert (sheet["out"], sheet["traits"][0]["current"]) == (False, 3)


async def test_a_gm_puts_someone_out_and_brings_them_back(fight):
    assert "out of the fight" in await fight.do(fight.gm, "trait", who="Luna", trait="Sums", change="=0")
    await fight.do(fight.gm, "char status", who="Luna", status="active")
    assert "⬜ Luna" in fight.now(fight.board)


async def test_a_doubled_next_round_moves_on_once(fight):
    await fight.press_twice(fight.gm, "next-round")
    assert "Round 2" in (await fight.do(fight.amy, "risus fight")).public


async def test_an_attack_opens_a_fight_and_undoing_it_closes_it(risus):
    await risus.do(risus.gm, "risus npc", name="Rat", traits="Teeth 1")
    assert "Round 1" in await risus.do(risus.amy, "risus attack", target="Rat", trait="Sword", rolls="666 1")
    await risus.do(risus.gm, "undo")
    assert not (await risus.sheet("Rat"))["out"]
    assert "No fight is open" in await risus.refused(risus.amy, "risus fight")


async def test_an_attack_uses_the_sheet_as_it_is_when_it_rolls(fight):
    await fight.do(fight.amy, "risus attack", target="Chief", trait="Sword", pump=1)
    await fight.do(fight.gm, "trait", who="Ronin", trait="Sword", change="-1")
    await fight.press(fight.gm, "defend")
    assert "Sword 2 → 1" in await fight.press(fight.gm, "Plate", rolls="111 11")


async def test_an_attack_that_its_sheet_can_no_longer_make_says_so(fight):
    waiting = await fight.do(fight.amy, "risus attack", target="Luna", trait="Sword", pump=2)
    await fight.press(fight.bob, "defend")
    await fight.do(fight.gm, "trait", who="Ronin", trait="Sword", change="-1")
    assert "can no longer make this attack" in fight.now(waiting)
    assert "can no longer make this attack" in await fight.press_refused(fight.bob, "Herbs")
    await fight.press(fight.amy, "cancel")
    assert "Luna attacks" not in await fight.do(fight.amy, "campaign show")


@pytest.mark.parametrize("how", ["deleted", "skipped"])
async def test_an_attack_carries_on_without_a_target(fight, how):
    w = fight
    await w.do(w.gm, "risus attack", who="Chief", target="Ronin, Luna", trait="Axe")
    await w.press(w.amy, "defend")
    await w.press(w.amy, "Sword")
    if how == "deleted":
        await w.do(w.bob, "char delete", name="Luna")
        await w.press(w.bob, "confirm")
    rolled = await (
        w.press(w.amy, "roll", rolls="666 111")
        if how == "deleted"
        else w.press(w.gm, "skip", rolls="666 111")
    )
    assert "Sword 3 → 2" in rolled.public


async def test_an_attacks_card_says_whose_verdict_it_is_and_what_befell_each_target(fight):
    w = fight
    await w.do(w.gm, "risus attack", who="Chief", target="Ronin, Luna", trait="Axe")
    await w.press(w.amy, "defend")
    await w.press(w.amy, "Sword")
    await w.press(w.bob, "defend")
    rolled = await w.press(w.bob, "Sums", rolls="611 661 11")
    assert "Chief hits Luna" in rolled.public
    assert "[6] [6] 1 🛡️ Ronin · Sword 3" in rolled.public
    assert "1 1 💥 Luna · Sums 2" in rolled.public


async def test_a_reroll_reverses_being_out_and_a_summons_loss(fight):
    await fight.do(fight.bob, "risus reward", name="Coin", effect="reroll", uses=1)
    await fight.do(fight.gm, "risus attack", who="Chief", target="Luna", trait="Axe")
    await fight.press(fight.bob, "defend")
    await fight.pick(fight.bob, "Pump 1")
    assert "Imp 5 → 3" in await fight.press(fight.bob, "Sums", rolls="6111 111")
    await fight.press(fight.bob, "reroll", rolls="611")
    assert await fight.traits("Luna") == {"Imp": 5, "Prayer": 4, "Herbs": 4, "Sums": 1}
    assert "⬜ Luna" in fight.now(fight.board)


async def test_a_patient_spreads_healing_from_the_board(fight):
    w = fight
    for trait in ("Sword", "Gossip"):
        await w.do(w.gm, "trait", who="Ronin", trait=trait, change="-2")
    await w.press(w.bob, "heal")
    await w.pick(w.bob, "Ronin")
    assert (await w.press(w.bob, "Prayer", rolls="6651")).pinged == {w.amy.id}
    await w.press_twice(w.amy, "Sword")
    await w.press(w.gm, "Gossip")
    assert await w.traits("Ronin") == {"Sword": 2, "Running": 5, "Gossip": 3, "Haggling": 3}


async def test_healing_lands_before_the_pump_is_paid_and_a_second_try_is_marked(risus):
    heal = {"target": "Luna", "trait": "Prayer"}
    assert "second try" not in await risus.do(risus.bob, "risus heal", **heal, pump=1, rolls="66666")
    assert (await risus.traits("Luna"))["Prayer"] == 3
    assert "second try" in await risus.do(risus.bob, "risus heal", **heal, rolls="111")
    await risus.do(risus.gm, "risus rest", hours=1, who="Luna")
    assert "second try" not in await risus.do(risus.bob, "risus heal", **heal, rolls="1111")


async def test_a_doubled_withdraw_does_not_take_a_players_other_character(fight):
    await fight.do(fight.bob, "char import", text="Name: Spare\nSword 1")
    _, second = await fight.press_twice(fight.bob, "withdraw")
    assert "For which character?" in second


async def test_a_canceled_attack_gives_the_turn_back(fight):
    await fight.do(fight.amy, "risus attack", target="Chief", trait="Sword")
    await fight.press(fight.amy, "cancel")
    assert "⬜ Ronin" in fight.now(fight.board)


async def test_what_waited_for_a_deleted_character_says_that_it_is_called_off(fight):
    await fight.do(fight.amy, "risus attack", target="Luna", trait="Sword")
    await fight.do(fight.gm, "risus ask", who="Luna")
    await fight.do(fight.bob, "char delete", name="Luna")
    deleted = await fight.press(fight.bob, "confirm")
    assert "Called off: ⚔️ Ronin attacks Luna" in deleted.public
    assert "Called off: 🎲 Make a check" in deleted.public


async def test_an_attack_that_loses_its_target_says_so_and_gives_the_turn_back(fight):
    w = fight
    await w.do(w.amy, "risus attack", target="Chief", trait="Sword")
    assert "Ronin's attack is called off" in (await w.press(w.gm, "skip")).public
    await w.do(w.amy, "risus attack", target="Luna", trait="沒有")
    await w.do(w.gm, "risus ask", who="Luna")
    left = await w.do(w.bob, "char leave")
    assert "Called off: ⚔️ Ronin attacks Luna" in left.public
    assert "Called off: 🎲 Make a check" in left.public
    assert "⬜ Ronin" in w.now(w.board)
    assert "type none" in await w.refused(w.amy, "risus roll", trait="xyz")


async def test_healing_not_yet_placed_lands_before_a_rest(risus):
    for trait in ("Sword", "Gossip"):
        await risus.do(risus.gm, "trait", who="Ronin", trait=trait, change="-2")
    await risus.do(risus.bob, "risus heal", target="Ronin", trait="Prayer", rolls="6111")
    assert "where do the healed dice go" in risus.seen_by(risus.amy)
    assert "Sword 1 → 2 (healed)" in await risus.do(risus.gm, "risus rest", hours=1)
    assert (await risus.traits("Ronin"))["Sword"] == 3
    assert "where do the healed dice go" not in risus.seen_by(risus.amy)
