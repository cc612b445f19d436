"""Defending without being asked."""

import pytest

from bot.rules.risus import Sheet, Trait
from bot.rules.risus.fights import standing_defense, take_hit
from bot.rules.risus.sheet import HouseRules

BOSS = Sheet("Boss", traits=(Trait("Axe", 6, 6), Trait("Plate", 4, 4), Trait("Roar", 4, 4)))


def defenses_until_out(sheet, named):
    used = []
    while not sheet.out:
        used.append(standing_defense(sheet, named, HouseRules(), npc=True).trait)
        sheet = take_hit(sheet, used[-1], HouseRules())
    return "".join(trait[0] for trait in used)


@pytest.mark.parametrize(
    ("named", "used"),
    [((), "AAAPRAPRAPRA"), (("Plate",), "PPPAAARARARP"), (("Roar", "Plate"), "RRRPPPAAAAAR")],
)
def test_a_boss_falls_only_once_every_trait_is_down_to_its_last_die(named, used):
    assert defenses_until_out(BOSS, named) == used


@pytest.mark.parametrize(("attacks", "trait"), [(3, "Plate"), (4, "Axe"), (9, "Axe")])
def test_a_trait_is_passed_over_if_a_groups_attacks_could_empty_it(attacks, trait):
    assert standing_defense(BOSS, ("Plate",), HouseRules(), npc=True, attacks=attacks).trait == trait


@pytest.mark.parametrize(("summon", "rules"), [(True, HouseRules()), (False, HouseRules(out="all"))])
def test_a_last_die_that_puts_nobody_out_is_used(summon, rules):
    sheet = Sheet("Luna", traits=(Trait("Imp", 5, 1, summon=summon), Trait("Prayer", 4, 4)))
    assert standing_defense(sheet, ("Imp",), rules, npc=False).trait == "Imp"


def test_once_the_named_traits_are_empty_a_player_is_asked_and_a_gm_is_not():
    sheet = Sheet(
        "Luna", traits=(Trait("Imp", 5, 0, summon=True), Trait("Sums", 2, 2), Trait("Prayer", 4, 4))
    )
    assert standing_defense(sheet, ("Imp",), HouseRules(), npc=False) is None
    assert standing_defense(sheet, ("Imp",), HouseRules(), npc=True).trait == "Prayer"


@pytest.mark.parametrize(
    ("typed", "shown", "first"),
    [
        ("gossip, sword", "Gossip → Sword", "Gossip 4"),
        ("Haggling、none", "Haggling → No trait", "Haggling 3"),
        ("best", "their best trait", "Running 5"),
        ("最佳", "their best trait", "Running 5"),
        ("their best trait", "their best trait", "Running 5"),
    ],
)
async def test_the_command_names_several_traits_or_the_best(risus, typed, shown, first):
    w = risus
    assert f"Ronin now defends with {shown}," in await w.do(w.amy, "risus defense", trait=typed)
    assert f"Default defense: {shown}" in await w.do(w.amy, "char show")
    w.dice.otherwise = 1
    assert first in (await w.do(w.bob, "risus attack", target="Ronin", trait="Sums")).public


async def test_best_is_suggested_only_as_the_whole_option(risus):
    assert "best" in (await risus.suggest(risus.amy, "risus defense", "trait")).values()
    after_one = await risus.suggest(risus.amy, "risus defense", "trait", "Sword,")
    assert set(after_one.values()) == {f"Sword,{each}" for each in ("Running", "Gossip", "Haggling", "none")}


async def test_defend_for_me_answers_this_attack_and_settles_the_others(risus):
    w = risus
    await w.do(w.gm, "risus npc", name="Boss", traits="Plate 3, Axe 4")
    await w.do(w.bob, "risus attack", target="Boss", trait="Sums")
    await w.do(w.amy, "risus attack", target="Boss", trait="Sword")
    await w.press(w.gm, "defend")
    first, _ = await w.press_twice(w.gm, "defend-for-me", rolls="666 1111")
    assert "Ronin hits Boss" in first.public
    assert "Boss now defends with their best trait" in first.private
    assert first.pinged == {w.bob.id}
    assert "Luna hits Boss" in await w.press(w.bob, "roll", rolls="66 111")
    assert await w.traits("Boss") == {"Plate": 2, "Axe": 3}
    for _ in ("the second attack", "the first"):
        await w.do(w.gm, "undo")
    assert "Default defense" not in await w.do(w.gm, "char show", who="Boss")
