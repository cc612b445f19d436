"""Things are counted, spent and shared in one way in both games."""

import pytest

from bot import limits


@pytest.fixture(params=["risus", "eotw"])
def game(request):
    """A table, its item command, and Amy's and Bob's characters."""
    w = request.getfixturevalue(request.param)
    return (
        (w, "risus reward", "Ronin", "Luna") if request.param == "risus" else (w, "eotw gear", "Ann", "Ben")
    )


@pytest.fixture
async def other(risus):
    """Dan's table, where Ronin and Luna sit too."""
    channel = risus.guild.create_text_channel("other")
    await risus.do(risus.dan, "campaign start", game="risus", at=channel)
    await risus.do(risus.amy, "char use", name="Ronin", at=channel)
    await risus.do(risus.bob, "char use", name="Luna", at=channel)
    return channel


async def counts(w, who, name):
    sheet = await w.sheet(who)
    return [each.get("uses") for each in sheet.get("items", sheet.get("equipment")) if each["name"] == name]


async def test_a_list_is_three_things_in_five_inputs(game):
    w, command, amys, _ = game
    w.inputs = 0
    await w.do(w.amy, command, name="泡麵x5、電池x2、繩子")
    assert w.inputs == 5
    assert [await counts(w, amys, name) for name in ("泡麵", "電池", "繩子")] == [[5], [2], [None]]


async def test_gains_add_up_and_say_who_gave_how_many(game):
    w, command, amys, bobs = game
    await w.do(w.gm, command, name="Can x6", who=f"{amys}, {bobs}")
    assert "6 → " in (await w.do(w.amy, command, name="can x3")).public
    assert (await counts(w, amys, "Can"), await counts(w, bobs, "Can")) == ([9], [6])
    received = next(
        line for line in (await w.do(w.amy, "char show")).private.splitlines() if "Given so far" in line
    )
    assert "6 by Gus" in received
    assert "3 self-recorded" in received
    await w.do(w.gm, "undo")
    assert await counts(w, amys, "Can") == [6]


async def test_some_are_given_and_no_more_than_there_are(game):
    w, command, amys, bobs = game
    await w.do(w.amy, command, name="Can x5")
    assert (
        f"{amys} hands Can ×2 to {bobs}" in (await w.do(w.amy, command, name="Can", to=bobs, uses=2)).public
    )
    await w.do(w.amy, command, name="Can x1", to=bobs)
    assert "only 2" in await w.refused(w.amy, command, name="Can", to=bobs, uses=3)
    await w.refused(w.amy, command, name="Can", to=bobs, uses=0)
    await w.refused(w.bob, command, name="Can", who=amys, to=bobs)
    assert (await counts(w, amys, "Can"), await counts(w, bobs, "Can")) == ([2], [3])


async def test_use_give_and_drop_on_the_sheet_act_once_on_a_double_tap(game):
    w, command, amys, bobs = game
    await w.do(w.amy, command, name="Can x9")
    for button, count, last_tap, left in (
        ("use", "", "use-one", 8),
        ("give", "×3", bobs, 5),
        ("drop", "×2", "confirm", 3),
    ):
        await w.do(w.amy, "char show")
        await w.press(w.amy, button)
        await w.pick(w.amy, "Can")
        if count:
            await w.pick(w.amy, count)
        await w.press_twice(w.amy, last_tap)
        assert await counts(w, amys, "Can") == [left]
    assert await counts(w, bobs, "Can") == [3]


async def test_two_reach_for_the_last_can(game):
    w, command, amys, bobs = game
    assert "Stash: gains Can ×1" in (await w.do(w.amy, command, name="Can x1", who="共用")).public
    await w.refused(w.cat, command, name="Can", who="stash", to=amys)
    for player in (w.amy, w.bob):
        assert "Can ×1" in await w.do(player, "campaign show")
        await w.press(player, "take-from-stash")
    await w.at_once([w.click(w.amy, amys), w.click(w.bob, bobs)])
    assert await counts(w, amys, "Can") + await counts(w, bobs, "Can") == [1]
    assert "Stash: gains Can ×1" in await w.do(w.gm, "undo")
    assert await counts(w, amys, "Can") + await counts(w, bobs, "Can") == []


async def test_the_stash_is_in_the_closing_card_and_the_export_and_is_no_character(game):
    w, command, amys, _ = game
    await w.do(w.gm, "session start")
    await w.do(w.amy, command, name="Can x5")
    await w.do(w.amy, command, name="Can", to="stash", uses=3)
    closing = (await w.do(w.gm, "session end")).public
    assert "Stash: gains Can ×3" in closing
    assert f"{amys}: gains Can ×2" in closing
    files = (await w.do(w.gm, "campaign export")).files
    assert "## Stash\n\n- Can ×3" in files["README.md"].decode()
    await w.refused(w.gm, "char show", who="stash")


async def test_a_weapon_keeps_its_rounds_and_is_never_copied_or_merged(eotw):
    w = eotw
    await w.do(w.amy, "eotw gear", name="Pistol x6 (damage 2)")
    assert "whole" in await w.refused(w.amy, "eotw gear", name="Pistol", to="Ben", uses=2)
    await w.do(w.bob, "eotw gear", name="Pistol x1 (damage 2)")
    await w.do(w.amy, "eotw gear", name="Pistol", to="Ben", uses=2)
    await w.do(w.amy, "eotw gear", name="Pistol", to="Ben")
    assert (await counts(w, "Ann", "Pistol"), await counts(w, "Ben", "Pistol")) == ([], [3, 4])


async def test_setting_a_count_shows_the_old_one(eotw):
    await eotw.do(eotw.amy, "eotw gear", name="Can x6")
    assert "×6 → ×3" in (await eotw.do(eotw.amy, "eotw gear", name="Can", uses=3)).public


async def test_two_stored_under_one_name_lose_nothing(risus):
    w = risus
    await w.do(w.cat, "char import", text="Name: Cy\nBow 4\nReward items:\nCoin x2\nCoin x3")
    await w.do(w.gm, "risus reward", name="Coin", uses=4, who="Cy")
    await w.do(w.cat, "risus reward", name="Coin #2", to="Luna", uses=1)
    assert (await counts(w, "Cy", "Coin"), await counts(w, "Luna", "Coin")) == ([6, 2], [1])


async def test_undoing_the_first_grant_leaves_another_gms(risus, other):
    w = risus
    await w.do(w.gm, "risus reward", name="Coin", bonus=1, uses=2, who="Ronin")
    await w.do(w.dan, "risus reward", name="Coin", uses=3, who="Ronin", at=other)
    await w.do(w.amy, "risus reward", name="Coin", remove=True, at=other)
    await w.do(w.gm, "undo")
    assert await counts(w, "Ronin", "Coin") == []
    await w.do(w.dan, "undo", at=other)
    assert await counts(w, "Ronin", "Coin") == [3]


@pytest.mark.parametrize("name", ["Coin x2", "Coin", "Coin (reroll, once per game)"])
@pytest.mark.parametrize("first", ["grant", "gift"])
async def test_what_was_handed_on_at_another_table_is_undone_there_first(risus, other, name, first):
    w = risus
    await w.do(w.gm, "risus reward", name=name, who="Ronin" if first == "grant" else "Luna")
    if first == "gift":
        await w.do(w.bob, "risus reward", name="Coin", to="Ronin")
    await w.do(w.amy, "risus reward", name="Coin", to="stash", at=other)
    assert "another table" in await w.refused(w.gm, "undo")
    await w.do(w.dan, "undo", at=other)
    await w.do(w.gm, "undo")
    assert await counts(w, "Ronin", "Coin") == []
    assert len(await counts(w, "Luna", "Coin")) == (first == "gift")


async def test_an_item_refills_at_a_session_and_at_a_new_table_but_not_on_coming_back(risus):
    w = risus
    await w.do(w.gm, "risus reward", name="Charm", bonus=1, refills=True, who="Ronin")
    assert "refills to 1" in await w.do(w.amy, "char show")
    await w.do(w.amy, "risus roll", trait="Sword", item="Charm", rolls="1111")
    await w.do(w.amy, "char leave")
    await w.do(w.amy, "char use", name="Ronin")
    assert await counts(w, "Ronin", "Charm") == [0]
    assert "0 → 1" in (await w.do(w.gm, "session start")).public
    await w.do(w.amy, "risus roll", trait="Sword", item="Charm", rolls="1111")
    channel = w.guild.create_text_channel("other")
    await w.do(w.dan, "campaign start", game="risus", at=channel)
    await w.do(w.amy, "char use", name="Ronin", at=channel)
    assert await counts(w, "Ronin", "Charm") == [1]


async def test_a_self_recorded_item_is_marked_whoever_holds_it(risus):
    w = risus
    await w.do(w.bob, "risus reward", name="Laser (+1), Coin (reroll)")
    await w.do(w.bob, "risus reward", name="Laser, Coin", to="Ronin")
    await w.do(w.gm, "risus reward", name="Charm (+1)", who="Ronin")
    assert "Self-rec" not in await w.do(w.amy, "risus roll", trait="Sword", item="Charm", rolls="1111")
    assert "Self-recorded: Laser" in await w.do(
        w.amy, "risus roll", trait="Sword", item="Laser", rolls="1111"
    )
    assert "Coin (Self-recorded)" in await w.press(w.amy, "reroll", rolls="1111")
    channel = w.guild.create_text_channel("other")
    await w.do(w.dan, "campaign start", game="risus", at=channel)
    await w.do(w.dan, "risus rules", cap=1, at=channel)
    listed = "Self-recorded: Laser (+1"
    assert listed in (await w.do(w.amy, "char use", name="Ronin", at=channel)).public
    await w.press(w.dan, "admit")
    assert listed in w.seen_by(w.dan).rpartition("Ronin")[2]


async def test_a_barred_item_is_not_freed_by_a_gift(risus):
    w = risus
    await w.do(w.amy, "risus reward", name="Laser (+9)")
    await w.do(w.gm, "risus reward", name="Laser", who="Ronin", remove=True)
    assert "barred" in await w.refused(w.amy, "risus reward", name="Laser", to="Luna")


async def test_undo_does_not_overfill_the_stash(eotw, monkeypatch):
    w = eotw
    monkeypatch.setattr(limits, "LIST", 1)
    await w.do(w.amy, "eotw gear", name="Key", who="stash")
    await w.do(w.amy, "eotw gear", name="Key", who="stash", remove=True)
    await w.do(w.bob, "eotw gear", name="Lamp", who="stash")
    await w.do(w.gm, "log show")
    await w.pick(w.gm, "drops Key")
    assert "limit is 1" in await w.press_refused(w.gm, "undo")


async def test_one_givers_shares_are_summed_and_the_stash_is_named_as_one(eotw):
    w = eotw
    for who in ("Ann", "Ann", "stash"):
        await w.do(w.gm, "eotw gear", name="Can x2", who=who)
    await w.do(w.amy, "eotw gear", name="Can x1", who="stash", to="Ann")
    assert "Given so far: 4 by Gus, 1 from the stash" in await w.do(w.amy, "char show")


@pytest.mark.parametrize("name", ["Can x1", "Can"])
async def test_the_command_and_the_line_make_the_same_card(game, name):
    w, command, amys, _ = game
    await w.do(w.gm, command, name="Can x2", who=amys)
    by_command = await w.do(w.gm, command, name=name, who=amys)
    await w.do(w.gm, "undo")
    assert (await w.do(w.gm, "adjust", changes=f"{amys} Can +1")).public == by_command.public


async def test_everyone_leaves_out_the_dead(eotw):
    w = eotw
    await w.do(w.gm, "stress", who="Ben", category="physical", amount=9, mode="set")
    w.dice.otherwise = lambda: 6
    await w.press(w.bob, "cling")
    assert (await w.sheet("Ben"))["status"] == "dead"
    await w.do(w.gm, "eotw gear", name="Can x2", who="all, stash")
    await w.do(w.gm, "eotw gear", name="Can x1", who="stash", to="all")
    assert (await counts(w, "Ann", "Can"), await counts(w, "Ben", "Can")) == ([3], [])


async def test_an_item_refills_in_the_stash_too(risus):
    w = risus
    await w.do(w.gm, "risus reward", name="Charm", bonus=1, refills=True, who="stash")
    await w.do(w.amy, "adjust", changes="stash Charm -1")
    assert "Stash: Charm, uses 0 → 1" in (await w.do(w.gm, "session start")).public


async def test_taking_the_last_can_does_not_take_those_put_in_since(eotw):
    w = eotw
    await w.do(w.gm, "eotw gear", name="Can x1", who="stash")
    await w.do(w.amy, "campaign show")
    await w.press(w.amy, "take-from-stash")
    await w.do(w.gm, "eotw gear", name="Can x5", who="stash")
    await w.press(w.amy, "Ann")
    assert await counts(w, "Ann", "Can") == [1]


@pytest.mark.parametrize("how", [{"remove": True}, {"to": "stash"}])
@pytest.mark.parametrize("some", [{"name": "Can", "uses": 1}, {"name": "Can x1"}])
async def test_whoever_of_several_has_none_is_named_and_the_rest_go_ahead(eotw, how, some):
    w = eotw
    await w.do(w.gm, "eotw gear", name="Can x2", who="all")
    await w.do(w.amy, "adjust", changes="Can =0")
    assert "No Can for Ann" in (await w.do(w.gm, "eotw gear", who="all", **how, **some)).public
    assert await counts(w, "Ben", "Can") == [1]


async def test_give_asks_how_many_and_the_card_says(game):
    w, command, amys, bobs = game
    await w.do(w.amy, command, name="Coin x10")
    await w.do(w.amy, "char show")
    await w.do(w.amy, command, name="Rope")
    await w.press(w.amy, "give")
    assert bobs in await w.pick(w.amy, "Rope")
    asked = await w.pick(w.amy, "Coin")
    assert "All 10" in asked
    assert bobs not in asked
    await w.pick(w.amy, "All 10")
    assert f"hands Coin ×10 to {bobs}" in (await w.press(w.amy, bobs)).public
    assert f"hands Coin ×10 to {amys}" in (await w.do(w.bob, command, name="Coin", to=amys)).public


async def test_use_takes_a_number(game):
    w, command, amys, _ = game
    await w.do(w.amy, command, name="Coin x10")
    await w.do(w.amy, "char show")
    await w.press(w.amy, "use")
    await w.pick(w.amy, "×3")
    assert "uses Coin ×3" in (await w.press(w.amy, "Use 3")).public
    assert await counts(w, amys, "Coin") == [7]


async def test_coins_are_no_charges(risus):
    w = risus
    assert "GM's call" not in await w.do(w.amy, "risus reward", name="Coin x15")
    assert "Coin ×15" in (await w.do(w.amy, "char show")).private
    await w.do(w.amy, "risus roll")
    await w.pick(w.amy, "Coin")
    assert "Coin 15 → 14" in await w.do(w.amy, "risus roll", trait="Sword", item="Coin", rolls="111")
    assert "Coin 14 → 13" in await w.do(w.amy, "roll", dice="Sword Coin", rolls="111")
    await w.do(w.amy, "risus reward", name="Smoke x2: hides me")
    await w.do(w.amy, "risus roll")
    assert "Smoke ×2" in await w.pick(w.amy, "Smoke")


async def test_what_was_gained_and_all_eaten_leaves_no_record(game):
    w, command, amys, _ = game
    await w.do(w.gm, "session start")
    await w.do(w.gm, command, name="Rations x2, Rope", who=amys)
    await w.do(w.amy, command, name="Rations x1")
    await w.do(w.gm, command, name="Rations x1", who="stash")
    await w.do(w.amy, "adjust", changes="Rations -3, stash Rations -1")
    assert "Given so far" not in await w.do(w.amy, "char show")
    ended = (await w.do(w.gm, "session end")).public
    assert ("Rope" in ended, "Rations" in ended) == (True, False)


async def test_refusals_say_what_would_work(game):
    w, command, _, _ = game
    await w.do(w.amy, command, name="Can x5")
    await w.do(w.amy, "adjust", changes="Can -1")
    assert "Only a GM can undo" in await w.refused(w.amy, "undo")


@pytest.mark.parametrize("route", ["roll", "reroll", "adjust"])
async def test_a_last_use_leaves_the_item_on_the_sheet_by_any_route(risus, route):
    w = risus
    await w.do(
        w.gm,
        "risus reward",
        who="Ronin",
        name="Charm",
        uses=1,
        effect="reroll" if route == "reroll" else "other",
    )
    if route == "roll":
        spent = await w.do(w.amy, "roll", dice="Sword Charm", rolls="111")
    elif route == "reroll":
        await w.do(w.amy, "roll", dice="Sword vs 2", rolls="111")
        spent = await w.press(w.amy, "reroll", rolls="111")
    else:
        spent = await w.do(w.amy, "adjust", changes="Charm -1")
    assert "1 → 0" in spent.public
    assert await counts(w, "Ronin", "Charm") == [0]
    await w.refused(w.amy, "risus roll", trait="Sword", item="Charm")
    await w.do(w.gm, "undo")
    assert await counts(w, "Ronin", "Charm") == [1]


async def test_back_leads_to_where_the_button_was(game):
    w, command, amys, _ = game
    await w.do(w.amy, command, name="Coin x10")
    await w.do(w.amy, command, name="Can x2", who="stash")
    for home, buttons in (
        ("char show", ["use", "give", "drop"]),
        ("campaign show", ["take-from-stash", "put"]),
    ):
        before = (await w.do(w.amy, home)).private
        for button in buttons:
            await w.press(w.amy, button)
            assert (await w.press(w.amy, "back")).private == before
    assert await counts(w, amys, "Coin") == [10]


async def test_an_exported_stash_imports_whole_at_another_table(game):
    w, command, _, _ = game
    things = "Can x5, Rope, " + (
        "Axe (damage 2, 3 uses)" if "eotw" in command else "Charm (+2, once per game)"
    )
    await w.do(w.gm, command, name=things, who="stash")
    await w.do(w.gm, "adjust", changes="stash Can =0")
    exported = (await w.do(w.gm, "campaign export")).files["stash.json"]
    other = w.guild.create_text_channel("other")
    await w.do(w.dan, "campaign start", game=command.split()[0], at=other)
    await w.refused(w.cat, "char import", file=("stash.json", exported), at=other)
    assert "Rope" in (await w.do(w.dan, "char import", file=("stash.json", exported), at=other)).public
    assert (await w.do(w.dan, "campaign export", at=other)).files["stash.json"] == exported
    await w.do(w.dan, "undo", at=other)
    assert "stash.json" not in (await w.do(w.dan, "campaign export", at=other)).files


async def test_a_campaigns_export_says_who_gave_how_many(game):
    w, command, amys, _ = game
    await w.do(w.gm, command, name="Can x5", who=amys)
    await w.do(w.amy, command, name="Can x2")
    page = (await w.do(w.gm, "campaign export")).files["README.md"].decode()
    (line,) = (each for each in page.splitlines() if "Given so far" in each)
    assert all(part in line for part in (amys, "Can", "5 by", "2 self-recorded"))
