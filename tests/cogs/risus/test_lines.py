"""What the game makes of a line, once it has been read."""

import pytest

from bot.cogs.risus import lines
from bot.cogs.rolls.roll_lines import Unclear


@pytest.fixture
async def w(risus):
    await risus.do(risus.gm, "risus npc", name="Chief", traits="Axe 4, Plate 2")
    return risus


@pytest.fixture
async def asked(w, perform, monkeypatch):
    """Performs a line that must be a question, and gives the lines that answer it."""
    raised = []

    def watched(question, options):
        raised.append(Unclear(question, options))
        return raised[-1]

    monkeypatch.setattr(lines, "Unclear", watched)

    async def asked(actor, who, **said):
        before = await w.database()
        await perform(actor, who, **said)
        assert await w.database() == before
        return raised.pop().options

    return asked


async def add_rats(w):
    await w.do(w.gm, "risus npc", name="Rat", traits="Bite 1", count=2)


async def test_an_attack_with_no_target_is_on_the_only_foe_and_then_on_the_last(w, perform):
    assert "Ronin attacks Chief" in await perform(w.amy, "Ronin", action="attack", subject="Sword")
    await add_rats(w)
    await w.do(w.gm, "risus fight", action="add", who="Rat")
    await perform(w.amy, "Ronin", action="attack", subject="Sword", targets=("Rat",), rolls="666 1")
    assert "Ronin hits Rat 2" in await perform(
        w.amy, "Ronin", action="attack", subject="Sword", rolls="666 1"
    )


async def test_an_attack_asks_which_of_several_foes(w, asked):
    await add_rats(w)
    options = await asked(w.amy, "Ronin", action="attack", subject="Sword")
    assert [line.targets for _, line in options] == [("Chief",), ("Rat",)]


async def test_an_ally_is_never_attacked_by_default(w, asked):
    await w.do(w.gm, "char status", who="Chief", status="out")
    options = await asked(w.amy, "Ronin", action="attack", subject="Sword")
    assert [line.targets for _, line in options] == [("Luna",)]


async def test_a_missing_trait_is_asked_for_among_those_that_could_roll(w, asked):
    options = await asked(w.amy, "Ronin", action="attack", pump=3)
    assert [line.subject for _, line in options] == ["Running", "Gossip"]


async def test_a_question_in_chat_keeps_an_npcs_traits_from_the_table(w):
    await w.chat(w.gm, f"{w.env.bot.user.mention} Chief attack Ronin")
    await w.press(w.gm, "Choose")
    assert "Plate" not in w.seen_by(w.amy)
    assert "Chief attacks Ronin" in (await w.press(w.gm, "Plate")).public


async def test_a_group_attacks_with_its_only_trait_and_spreads_itself(w, perform):
    await add_rats(w)
    assert "Rat ×2 attack Ronin, Luna" in await perform(w.gm, "Rat", action="attack")


async def test_a_group_defends_with_one_line(w, perform):
    await w.do(w.gm, "risus npc", name="Guard", traits="Spear 3, Shield 2", count=2)
    await perform(w.amy, "Ronin", action="attack", subject="Running", targets=("Guard 1", "Guard 2"))
    await perform(w.gm, "Guard", subject="Shield", rolls="6111 11 61")
    assert [(await w.traits(f"Guard {n}"))["Shield"] for n in (1, 2)] == [1, 2]


@pytest.mark.parametrize(
    ("said", "defends"),
    [
        ({}, True),
        ({"action": "defend"}, True),
        ({"difficulty": 1}, False),
        ({"action": "check"}, False),
        ({"secret": True}, False),
    ],
)
async def test_a_trait_alone_answers_the_attack_that_waits(w, perform, said, defends):
    await perform(w.gm, "Chief", action="attack", subject="Axe", targets=("Ronin",))
    await perform(w.amy, "Ronin", subject="Sword", rolls="6666 111" if defends else "111", **said)
    assert (await w.traits("Ronin"))["Sword"] == (2 if defends else 3)
    assert ("Waiting for Ronin" in w.seen_by(w.amy)) != defends


async def test_a_defense_is_against_the_attacker_that_it_names(w, perform):
    await add_rats(w)
    await perform(w.gm, "Chief", action="attack", subject="Axe", targets=("Ronin",))
    await perform(w.gm, "Rat 1", action="attack", targets=("Ronin",))
    assert "Ronin blocks Rat 1" in await perform(
        w.amy, "Ronin", action="defend", subject="Sword", targets=("Rat",), rolls="1 611"
    )


@pytest.mark.parametrize(
    ("said", "actions"),
    [
        ({"action": "defend"}, ["check"]),
        ({"action": "help"}, ["check"]),
        ({"action": "attack", "secret": True}, ["attack", "check"]),
        ({"action": "heal", "difficulty": 2}, ["heal", "check"]),
    ],
)
async def test_what_cannot_be_done_as_said_throws_no_die(w, asked, said, actions):
    assert [line.action for _, line in await asked(w.amy, "Ronin", subject="Sword", **said)] == actions


async def test_a_heal_is_for_the_only_one_who_is_hurt_and_otherwise_asks(w, perform, asked):
    await w.do(w.gm, "trait", who="Ronin", trait="Sword", change="-2")
    assert "Luna heals Ronin" in await perform(w.bob, "Luna", action="heal", subject="Sums", rolls="64")
    await w.do(w.gm, "trait", who="Luna", trait="Herbs", change="-1")
    options = await asked(w.bob, "Luna", action="heal", subject="Sums")
    assert [line.targets for _, line in options] == [("Ronin",), ("Luna",)]


async def test_a_secret_heal_keeps_its_dice_from_the_table(w, perform):
    healed = await perform(
        w.bob, "Luna", action="heal", subject="Sums", targets=("Ronin",), secret=True, rolls="44"
    )
    assert "Sums" in healed.private
    assert "Sums" not in healed.public


async def test_help_joins_the_open_team_and_asks_which_of_two(w, perform, asked):
    await w.do(w.amy, "team", trait="Sword", difficulty=2)
    await w.do(w.gm, "team", who="Chief", trait="Plate")
    options = await asked(w.bob, "Luna", action="help", subject="Sums")
    assert [line.targets for _, line in options] == [("Chief",), ("Ronin",)]
    await w.press(w.gm, "cancel")
    await perform(w.bob, "Luna", action="help", subject="Sums", pump=1)
    assert "Success · 2 successes" in await w.press(w.amy, "roll", rolls="411 451")


async def test_again_answers_a_request_as_a_command_does(w):
    rolled = await w.do(w.amy, "risus roll", trait="Sword", rolls="111")
    await w.do(w.gm, "risus ask", who="Ronin", difficulty=2)
    assert "ifficulty 2" in await w.press(w.amy, "again", on=rolled, rolls="611")
    assert "Waiting for Ronin" not in w.seen_by(w.amy)
