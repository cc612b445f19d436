"""Checks, requests, teams, items and odds."""

import pytest


async def test_a_card_shows_the_dice_the_working_and_the_change(risus):
    reply = await risus.type(
        risus.amy, "/pump extra:2 trait:sword difficulty:3 bonus:1 note:the gate", rolls="654321"
    )
    assert reply.public.splitlines() == [
        "✅ Success · 3 successes · Ronin",
        "> the gate",
        "[6] [5] [4] 3 2 1 Sword 3 + pump 2 + bonus 1",
        "▸ Ronin: Sword 3 → 1 (pump)",
        "difficulty 3 · 4+ succeeds",
        "Again",
        "More",
    ]
    assert len(reply.requests) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"trait": "Sword", "pump": 3}, "pump 2 at most"),
        ({"trait": "ing"}, "Running, Haggling"),
        ({"trait": "Swrod"}, "Did you mean Sword"),
        ({"trait": "Sword", "difficulty": 0}, "from 1 to 99"),
        ({"trait": "Sword", "note": "x" * 301}, "limit is 300"),
        ({"trait": "Sword", "item": "Coin"}, "nothing to choose from"),
        ({"trait": "Imp", "who": "Luna"}, "not your character"),
        ({"dice": 1_000_000}, "from 1 to 30"),
        ({"dice": 3, "pump": 1}, "without a sheet"),
        ({"pump": 9}, "at most"),
    ],
)
async def test_a_refusal_names_its_cause_and_rolls_nothing(risus, options, cause):
    assert cause in await risus.refused(risus.amy, "risus roll", **options)


async def test_autocomplete_offers_traits_and_its_stale_label_still_rolls(risus):
    label = next(iter(await risus.suggest(risus.amy, "pump", "trait", "swo")))
    assert label == "Sword (3/3)"
    await risus.do(risus.amy, "pump", extra=1, trait=label, rolls="1111")
    assert "Sword 2 → 1" in await risus.do(risus.amy, "pump", extra=1, trait=label, rolls="111")


async def test_a_gm_rolls_with_the_characters_numbers(risus):
    await risus.do(risus.gm, "char import", text="Name: Own\nSword 1")
    reply = await risus.do(risus.gm, "pump", extra=1, trait="Sword", who=risus.amy.mention, rolls="1111")
    assert "Ronin: Sword 3 → 2" in reply
    assert "Rolled by the GM" in reply


async def test_the_picker_shows_chances_outlives_a_restart_and_rolls_once(risus):
    await risus.do(risus.amy, "risus reward", name="Charm", bonus=1, uses=2)
    assert "Sword 3 · 50.0%" in (await risus.do(risus.amy, "risus roll", difficulty=2)).private
    await risus.pick(risus.amy, "Pump 1")
    await risus.restart()
    assert "Sword 5 · 81.3%" in await risus.pick(risus.amy, "Charm")
    rolled, _ = await risus.press_twice(risus.amy, "Sword", rolls="44111")
    assert "Sword 3 → 2" in rolled.public
    assert "Charm, uses 2 → 1" in rolled.public


async def test_a_gm_answers_a_request_for_a_player_or_skips_them(risus):
    asked = await risus.do(risus.gm, "risus ask", difficulty=4)
    assert "hard even with 5 dice" in asked.private
    assert "Join" in await risus.press_refused(risus.cat, "roll")
    await risus.press(risus.gm, "roll")
    await risus.press(risus.gm, "Luna")
    await risus.press(risus.gm, "Sums", rolls="66")
    await risus.press(risus.amy, "roll", on=asked)
    await risus.press(risus.gm, "skip")
    assert "❌ Failed: Luna\n⏭️ Skipped: Ronin" in risus.seen_by(risus.cat)
    assert "already been settled" in await risus.press_refused(risus.amy, "Sword")
    assert (await risus.do(risus.gm, "undo")).pinged == {risus.amy.id}


async def test_players_team_up_from_a_request(risus):
    asked = await risus.do(risus.gm, "risus ask", difficulty=3)
    for player, trait in ((risus.amy, "Sword"), (risus.bob, "Sums")):
        await risus.press(player, "roll", on=asked)
        await risus.press(player, "team-up")
        await risus.press(player, trait)
    assert "Only the leader" in await risus.press_refused(risus.bob, "roll")
    rolled, _ = await risus.press_twice(risus.amy, "roll", rolls="441 54")
    assert "Success · 3 successes" in rolled.public
    assert "✅ Passed: Ronin, Luna" in risus.now(asked)


async def test_a_team_follows_the_house_rule_pays_pumps_and_carries_on_without_its_leader(risus):
    assert "half a success" in (await risus.do(risus.gm, "risus rules", helpers=4)).private
    await risus.do(risus.cat, "char import", text="Name: Tabby\nClaws 3")
    await risus.do(risus.amy, "team", trait="Sword", difficulty=2)
    await risus.press(risus.bob, "help")
    await risus.press(risus.bob, "Sums")
    await risus.press(risus.cat, "help")
    await risus.pick(risus.cat, "Pump 1")
    await risus.press(risus.cat, "Claws")
    await risus.do(risus.amy, "char delete", name="Ronin")
    await risus.press(risus.amy, "confirm")
    rolled = await risus.press(risus.bob, "roll", rolls="41 4111")
    assert "Success · 2 successes" in rolled
    assert "Claws 3 → 2" in rolled


async def test_two_people_pressing_at_once_both_count(risus):
    await risus.do(risus.gm, "risus ask")
    for player in (risus.amy, risus.bob):
        await risus.press(player, "roll")
    risus.dice.otherwise = 6
    await risus.at_once([risus.click(risus.amy, "Sword"), risus.click(risus.bob, "Sums")])
    assert "6 × 5" in await risus.do(risus.gm, "log dice")
    assert "Waiting" not in await risus.do(risus.gm, "campaign show")


async def test_an_item_with_one_use_is_spent_at_only_one_table(risus):
    w, other = risus, risus.guild.create_text_channel("other")
    await w.do(w.gm, "risus reward", who="Ronin", name="Potion", bonus=2, uses=1)
    await w.do(w.dan, "campaign start", game="risus", at=other)
    await w.do(w.amy, "char use", name="Ronin", at=other)
    w.dice.otherwise = 6
    results = await w.at_once(
        w.amy.slash(at, "risus roll", trait="Sword", item="Potion") for at in (w.channel, other)
    )
    assert sorted(result.response.ephemeral for result in results) == [False, True]


@pytest.mark.parametrize("language", ["en", "zh-TW"])
async def test_of_two_items_the_refusal_names_the_one_that_is_used_up(risus):
    await risus.do(risus.gm, "risus reward", who="Ronin", name="Potion", bonus=1, uses=1)
    await risus.do(risus.gm, "risus reward", who="Ronin", name="Coin", bonus=1, uses=2)
    await risus.do(risus.amy, "risus roll", trait="Sword", item="Potion", rolls="6511")
    refusal = await risus.refused(risus.amy, "risus roll", trait="Sword", item="Coin, Potion")
    assert "Potion" in refusal
    assert "Coin" not in refusal


async def test_a_gm_bars_an_item_here_and_its_owner_drops_it(risus):
    await risus.do(risus.amy, "risus reward", name="Laser", bonus=10)
    await risus.do(risus.gm, "risus reward", name="Laser", who="Ronin", remove=True)
    assert "barred" in await risus.refused(risus.amy, "risus roll", trait="Sword", item="Laser")
    assert "allowed again" in await risus.do(risus.gm, "risus reward", name="Laser", who="Ronin")
    await risus.do(risus.amy, "risus reward", name="Laser", remove=True)
    assert (await risus.sheet("Ronin"))["items"] == []
    assert "gains Laser" in await risus.do(risus.gm, "undo")


async def test_a_reroll_pays_its_pump_once_counts_once_and_can_be_undone(risus):
    await risus.do(risus.amy, "risus reward", name="Coin", effect="reroll", uses=2)
    first = await risus.do(risus.amy, "pump", extra=1, trait="Sword", rolls="1111")
    await risus.press_refused(risus.bob, "reroll")
    again, _ = await risus.press_twice(risus.amy, "reroll", rolls="6111")
    assert "Success" in again
    assert "Reroll\n" not in again
    assert (await risus.traits("Ronin"))["Sword"] == 2
    await risus.do(risus.gm, "undo")
    assert "Failure" in risus.now(first)
    assert (await risus.sheet("Ronin"))["items"][0]["uses"] == 2
    assert (await risus.traits("Ronin"))["Sword"] == 2


@pytest.mark.parametrize("then", ["rolls again", "is changed"])
async def test_a_reroll_is_offered_only_until_something_else_happens(risus, then):
    await risus.do(risus.amy, "risus reward", name="Coin", effect="reroll")
    first = await risus.do(risus.amy, "risus roll", trait="Sword", rolls="111")
    card, reroll = risus.find(risus.amy, "reroll")
    if then == "rolls again":
        await risus.do(risus.amy, "risus roll", trait="none", rolls="1")
    else:
        await risus.do(risus.gm, "trait", who="Ronin", trait="Gossip", change="-1")
    assert "Reroll" not in risus.now(first)
    assert "too late" in (await risus.press_id(risus.amy, card, reroll["custom_id"])).private


async def test_odds_give_figures_and_a_chart_with_alt_text(risus):
    reply = await risus.do(risus.amy, "risus odds", trait="Sword", difficulty=2)
    assert "Difficulty 2: 50.0%" in reply
    assert "Pump 1: 68.8% (+18.8%)" in reply
    assert "Pump 3" not in reply
    assert reply.files["odds.png"].startswith(b"\x89PNG")
    assert "2: 50.0%" in reply.messages[0].attachments[0]["description"]
    assert "against 1 die: 25.0%" in await risus.do(risus.amy, "risus odds", dice=1, against=1)
    assert "Difficulty 2: 16.7%" in await risus.do(risus.amy, "risus odds", dice=1, helpers=1, difficulty=2)
    assert ">99.9%" in await risus.do(risus.amy, "risus odds", dice=30, helpers=30)
    await risus.do(risus.amy, "risus odds", difficulty=2)
    assert "Difficulty 2: 25.0%" in await risus.press(risus.amy, "2 dice")
