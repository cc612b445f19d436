"""The test builder while the table changes around it, and the character's line."""

import pytest


@pytest.fixture
async def fight(eotw):
    await eotw.do(eotw.gm, "eotw npc", name="Ghoul", stats="2", limit=3)
    await eotw.do(eotw.gm, "eotw npc", name="Rat", stats="1", limit=3)
    await eotw.do(eotw.gm, "eotw fight", action="start", first="players")
    await eotw.press(eotw.amy, "attack")
    eotw.builder = await eotw.pick(eotw.amy, "Ghoul")
    return eotw


async def test_the_only_weapon_starts_ticked_and_an_unarmed_attack_is_remembered(fight):
    w = fight
    assert "damage 1\nGhoul" in w.builder.private
    assert "damage 1\nGhoul" not in (await w.pick(w.amy, "Fast")).private
    await w.press(w.amy, "roll", rolls="66666")
    assert "damage 1\nGhoul" not in (await w.press(w.amy, "attack")).private


@pytest.mark.parametrize("asks_for_help", [False, True])
@pytest.mark.parametrize(
    ("loss", "told"),
    [
        ("/stress who:Ghoul category:physical amount:3", "Ghoul is no longer"),
        ("/char leave who:Ghoul", "has left"),
    ],
)
async def test_a_builder_that_has_lost_its_target_offers_the_others(fight, asks_for_help, loss, told):
    w = fight
    if asks_for_help:
        await w.press(w.amy, "ask-for-help")
    await w.type(w.gm, loss)
    asked = await w.press(w.amy, "roll")
    assert told in asked.private
    assert not asked.public
    await w.pick(w.amy, "Rat")
    assert "Ann hits Rat for 2 stress" in (await w.press(w.amy, "roll", rolls="1666")).public


async def test_no_builder_is_left_to_go_stale_when_someone_helps(fight):
    w = fight
    await w.press(w.amy, "ask-for-help")
    await w.press(w.bob, "help")
    assert "5 positive" in w.seen_by(w.amy)
    assert "4 positive" not in w.seen_by(w.amy)
    assert "5 positive" in (await w.press(w.amy, "adjust")).private
    assert "6 positive" in (await w.press(w.amy, "advantage")).public


async def test_canceling_a_call_for_help_gives_the_builder_back(fight):
    w = fight
    await w.press(w.amy, "ask-for-help")
    await w.press(w.bob, "help")
    assert "4 positive" in (await w.press(w.amy, "cancel")).private
    assert "Umbrella 1" in (await w.press(w.amy, "roll", rolls="1666")).public


async def test_cling_to_life_and_adjust_both_start_from_the_pools_on_the_card(eotw):
    w = eotw
    card = await w.do(w.gm, "stress", who="Ben", category="mental", amount=9)
    adjusting = await w.press(w.bob, "adjust")
    for shown in (card.public, adjusting.private):
        assert "3 positive · 1 + Willpower 2\nChance of success: 70.4%" in shown
    await w.press(w.bob, "ask-for-help")
    await w.press(w.amy, "help")
    assert "4 positive" in w.now(card)
    assert "Helped by Ann" in await w.press(w.bob, "cling", rolls="6661")
    assert await w.stress("Ben") == (0, 3, 0)


async def test_say_puts_a_line_on_the_card_and_can_change_it(fight):
    w = fight
    await w.fill(w.amy, await w.press(w.amy, "say"), note="Back!")
    form = await w.press(w.amy, "say")
    assert form.form == {"note": "Back!"}
    assert "301 characters" in await w.fill(w.amy, form, note="a" * 301)
    assert "> Stay back!" in await w.fill(w.amy, await w.press(w.amy, "say"), note=" Stay  back! ")
    assert "> Stay back!" in (await w.press(w.amy, "roll", rolls="6666")).public


@pytest.mark.parametrize("line", ["/eotw attack target:Ann note:Sorry!", "/eotw sprint note:Sorry!"])
async def test_an_attack_and_a_sprint_take_a_note(eotw, line):
    assert (
        "> Sorry!" in (await eotw.type(eotw.bob, line, rolls="166666" if "attack" in line else "1666")).public
    )
