"""What a table remembers of its fights: survivors, exits, open pickers and turns."""

import pytest

from tests.support.replies import controls_of

GAMES = {
    "risus": {
        "npc": {"traits": "Knife 3"},
        "attack": {"trait": "Sword"},
        "typed": "attack sword",
        "hero": "Ronin",
    },
    "eotw": {"npc": {"stats": "1"}, "attack": {}, "typed": "attack", "hero": "Ann"},
}


class Game:
    """The same moves in either game. No die succeeds."""

    def __init__(self, world, key):
        self.w, self.key, self.hero = world, key, GAMES[key]["hero"]

    async def npcs(self, name, count=1):
        await self.w.do(self.w.gm, f"{self.key} npc", name=name, count=count, **GAMES[self.key]["npc"])

    async def fight(self, action, **options):
        return await self.w.do(self.w.gm, f"{self.key} fight", action=action, **options)

    async def attack(self, target):
        return await self.w.do(self.w.amy, f"{self.key} attack", target=target, **GAMES[self.key]["attack"])

    async def typed_attack(self):
        return await self.w.do(self.w.amy, "roll", dice=GAMES[self.key]["typed"])


@pytest.fixture(params=GAMES)
def game(request):
    world = request.getfixturevalue(request.param)
    world.dice.otherwise = 1 if request.param == "risus" else 6
    return Game(world, request.param)


async def second_fight(game):
    """Goblins 1 to 3 survived the first, and only 4 and 5 are in this one."""
    await game.npcs("Goblin", 3)
    await game.fight("start")
    await game.attack("Goblin 2")
    await game.fight("end")
    await game.npcs("Goblin", 2)
    await game.fight("start", who="all, Goblin 4, Goblin 5")


async def test_a_survivor_is_not_the_default_target_in_the_next_fight(game):
    await second_fight(game)
    assert "Goblin 2" not in await game.typed_attack()


async def test_a_group_attacks_with_those_of_it_who_are_in_the_fight(game):
    w = game.w
    await second_fight(game)
    assert "Goblin ×2" in await w.suggest(w.gm, f"{game.key} attack", "who")
    trait = {"trait": "Knife"} if game.key == "risus" else {}
    assert "Goblin ×2" in await w.do(w.gm, f"{game.key} attack", who="Goblin", target="all", **trait)


@pytest.mark.parametrize("target", ["all", "Goblin"])
async def test_survivors_are_not_hit_once_those_in_the_fight_are_out(game, target):
    w = game.w
    await second_fight(game)
    for who in ("Goblin 4", "Goblin 5"):
        await w.do(w.gm, "char status", who=who, status="out")
    assert "in this fight" in await w.refused(w.amy, f"{game.key} attack", target=target)
    assert "Goblin 1" in await game.attack("Goblin 1")


async def test_an_undone_attack_is_not_the_last_target(game):
    await game.npcs("Wolf")
    await game.npcs("Bear")
    await game.fight("start")
    await game.attack("Wolf")
    await game.attack("Bear")
    await game.w.do(game.w.gm, "undo")
    await game.typed_attack()
    assert f"{game.hero} attacks Wolf" in await game.w.do(game.w.gm, "undo")


async def test_a_picker_left_open_closes_with_its_fight(game):
    w = game.w
    await game.npcs("Wolf")
    await game.fight("start")
    await w.press(w.amy, "attack")
    await game.fight("end")
    await w.press_refused(w.amy, "Sword" if game.key == "risus" else "roll")
    await w.refused(w.gm, f"{game.key} fight")


async def test_the_closing_card_tells_who_was_put_out_and_who_stays(game):
    w = game.w
    await game.npcs("Goblin", 3)
    if game.key == "risus":
        await w.do(w.gm, "trait", who="Ronin", trait="Sword", change="=0")
    else:
        await w.do(w.gm, "stress", who="Ann", category="physical", amount=2)
    await game.fight("start")
    for who in (game.hero, "Goblin 1"):
        await w.do(w.gm, "char status", who=who, status="out")
    for _ in range(2):
        closed = (await game.fight("end")).public
        assert f"Put out by a GM: {game.hero}" in closed
        assert "Put out by a GM, and gone from the table: Goblin 1" in closed
        assert "Still at the table: Goblin ×2" in closed
        await w.do(w.gm, "undo")


async def test_the_closing_card_tells_how_they_went_out_whatever_their_dice_are_now(risus):
    w = risus
    await w.do(w.gm, "trait", who="Luna", trait="Sums", change="=0")
    await w.do(w.gm, "risus fight", action="start")
    await w.do(w.gm, "char status", who="Ronin", status="out")
    await w.do(w.gm, "char status", who="Ronin", status="active")
    await w.do(w.gm, "trait", who="Ronin", trait="Sword", change="=0")
    await w.do(w.gm, "trait", who="Ronin", trait="Sword", change="+1")
    await w.press(w.bob, "withdraw")
    await w.press(w.bob, "confirm")
    closed = (await w.do(w.gm, "risus fight", action="end")).public
    assert "Fell: Ronin" in closed
    assert "Withdrew: Luna" in closed


async def test_the_gm_is_offered_groups_and_those_still_to_act(game):
    w = game.w
    await game.npcs("Goblin", 9)
    await game.fight("start")
    await game.attack("Goblin 9")
    (asked,) = (await w.press(w.gm, "attack")).messages
    other_player = "Luna" if game.key == "risus" else "Ben"
    offered = [control["label"] for control in controls_of(asked)]
    assert offered == ["Goblin ×9", "Goblin 1", other_player, "Someone else"]
    await w.press(w.gm, "someone-else")
    assert "Goblin 2" in (await w.press(w.gm, "Goblin 2")).private


async def test_the_newest_result_has_the_gms_buttons_before_everyone_has_acted(game):
    w = game.w
    await game.npcs("Wolf")
    await game.fight("start")
    await game.attack("Wolf")
    result, _ = w.find(w.gm, "more")
    for button in ("next-round" if game.key == "risus" else "next-side", "end-fight"):
        assert w.find(w.gm, button)[0].id == result.id
    await w.press(w.gm, "end-fight")
    await w.refused(w.gm, f"{game.key} fight")


@pytest.mark.parametrize("everyone", [{}, {"who": "all"}])
async def test_those_who_fight_elsewhere_rest_only_when_named(risus, everyone):
    w, cellar = risus, await risus.thread("cellar")
    await w.do(w.gm, "risus fight", action="start", who="Luna", at=cellar)
    await w.do(w.gm, "trait", who="Luna", trait="Sums", change="=0")
    assert "Luna" not in await w.do(w.gm, "risus rest", hours=1, **everyone)
    await w.do(w.gm, "risus fight", action="add", who="Ronin", at=cellar)
    assert "elsewhere" in await w.refused(w.gm, "risus rest", hours=1, **everyone)
    assert "Sums 0 → 1" in await w.do(w.gm, "risus rest", hours=1, who="Luna")
    assert "Sums 1 → 2" in await w.do(w.gm, "risus rest", hours=1, at=cellar, **everyone)


@pytest.mark.parametrize("how", ["skipped", "put out"])
async def test_a_minion_whose_target_drops_out_has_not_acted(risus, how):
    w = risus
    await w.do(w.gm, "risus npc", name="Goblin", traits="Knife 3", count=2)
    board = await w.do(w.gm, "risus fight", action="start")
    await w.do(w.gm, "risus attack", who="Goblin", target="all", trait="Knife")
    if how == "skipped":
        await w.press(w.gm, "skip")
        await w.press(w.gm, "Luna")
    else:
        await w.do(w.gm, "char status", who="Luna", status="out")
    assert "Goblin ×2 (1 acted)" in w.now(board)


async def test_an_attack_is_removed_in_one_press_that_waits_for_nobody(risus):
    w = risus
    await w.do(w.gm, "risus npc", name="Goblin", traits="Knife 3")
    await w.do(w.gm, "risus fight", action="start")
    await w.do(w.gm, "risus attack", who="Goblin", target="Ronin", trait="Knife")
    await w.press(w.amy, "defend")
    await w.press(w.amy, "Sword", rolls="666 111")
    await w.press(w.gm, "more")
    removed = await w.press(w.gm, "remove-attack")
    assert "Sword 2 → 3" in removed.public
    assert "Waiting for" not in removed
    assert not removed.pinged
    assert "⬜ Goblin" in await w.do(w.gm, "risus fight")
