"""What a card says when a summoner leaves a fight."""

import pytest

COST = "(a summon's cost for leaving the fight)"


@pytest.fixture
async def fight(risus):
    await risus.do(risus.cat, "char import", text="Name: Kit\nImp 5 (summon), Wolf 3 (summon), Sums 2")
    await risus.do(risus.gm, "risus npc", name="Zombie", traits="Bite 1", count=4)
    await risus.do(risus.gm, "risus fight", action="start")
    return risus


async def withdraw(w, player):
    await w.press(player, "withdraw")
    return await w.press(player, "confirm")


async def test_a_knockout_tells_the_pump_the_hit_and_the_summons_cost_apart(fight):
    await fight.do(fight.gm, "risus attack", who="Zombie 1", target="Luna", trait="Bite")
    await fight.press(fight.bob, "defend")
    await fight.pick(fight.bob, "Pump 1")
    card = await fight.press(fight.bob, "Sums", rolls="6 111")
    assert f"Sums 2 → 1 (pump) · Sums 1 → 0 (hit) · out of the fight · Imp 5 → 3 {COST}" in card.public


async def test_a_hordes_hits_on_a_summon_are_not_its_cost(fight):
    await fight.do(fight.gm, "risus rules", out="all")
    for trait, dice in (("Imp", 3), ("Prayer", 0), ("Herbs", 0), ("Sums", 1)):
        await fight.do(fight.gm, "trait", who="Luna", trait=trait, change=f"={dice}")
    await fight.do(fight.gm, "risus defense", who="Luna", trait="Imp")
    card = await fight.do(
        fight.gm, "risus attack", who="Zombie", target="Luna", trait="Bite", rolls="6 111  6 11  6 1  6 1"
    )
    assert "Imp 3 → 0 · Sums 1 → 0 · out of the fight" in card.public
    assert COST not in card.public


@pytest.mark.parametrize(
    "leaving",
    [
        "/char status who:Kit status:out",
        "/trait who:Kit trait:Sums change:=0",
        "/char leave who:Kit",
        None,
    ],
)
async def test_every_way_out_says_once_why_the_summons_lost_dice(fight, leaving):
    card = await (fight.type(fight.gm, leaving) if leaving else withdraw(fight, fight.cat))
    assert f"Imp 5 → 3, Wolf 3 → 1 {COST}" in card.public
    assert card.public.count(COST) == 1


@pytest.mark.parametrize("language", ["zh-TW"])
async def test_withdrawing_and_being_knocked_out_have_a_word_each(fight, language):
    assert fight.words("button-withdraw") == "撤退"
    withdrew = (await withdraw(fight, fight.cat)).public
    fell = (await fight.do(fight.gm, "trait", who="Luna", trait="Sums", change="=0")).public
    assert ("撤退" in withdrew, "倒下" in withdrew, "倒下" in fell) == (True, False, True)
