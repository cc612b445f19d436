"""Undo where a party has split, where a character sits at two tables, and after an erasure."""

import pytest

from bot import limits
from tests.support.replies import controls_of


@pytest.fixture
async def other(risus):
    """Dan's table, where Ronin sits too."""
    channel = risus.guild.create_text_channel("other")
    await risus.do(risus.dan, "campaign start", game="risus", at=channel)
    await risus.do(risus.amy, "char use", name="Ronin", at=channel)
    return channel


async def open_in_log(w, words):
    await w.do(w.gm, "log show")
    await w.pick(w.gm, words)


async def forget(w, player):
    await w.do(player, "me forget")
    await w.press(player, "confirm")


async def items_of(w, who):
    return [(item["name"], item.get("uses")) for item in (await w.sheet(who))["items"]]


async def holders_of(w, gear):
    sheets = await w.stored_sheets()
    return [sheet["name"] for sheet in sheets for each in sheet["equipment"] if each["name"] == gear]


def has_reroll(w, reply):
    ids = {message.id for message in reply.messages}
    controls = (control for message in w.messages() if message.id in ids for control in controls_of(message))
    return any(control["custom_id"].startswith("risus.reroll") for control in controls)


async def test_undo_takes_the_last_action_made_where_it_is_typed(risus):
    w, thread = risus, await risus.thread()
    await w.do(w.bob, "pump", extra=1, trait="Herbs", rolls="11111", at=thread)
    await w.do(w.amy, "pump", extra=1, trait="Sword", rolls="1111")
    await w.do(w.bob, "pump", extra=1, trait="Herbs", rolls="1111", at=thread)
    assert "Sword 2 → 3" in await w.do(w.gm, "undo")
    await w.do(w.amy, "pump", extra=1, trait="Sword", rolls="1111")
    assert "Herbs 2 → 3" in await w.do(w.gm, "undo", at=thread)
    assert "Herbs 3 → 4" in await w.do(w.gm, "undo", at=thread)
    assert "in this thread" in await w.refused(w.gm, "undo", at=thread)


async def test_undo_says_where_a_later_action_depends_on_it(risus):
    w, thread = risus, await risus.thread()
    await w.do(w.amy, "pump", extra=1, trait="Sword", rolls="1111")
    await w.do(w.amy, "pump", extra=1, trait="Gossip", rolls="11111", at=thread)
    refused = await w.refused(w.gm, "undo")
    assert "Gossip" in refused
    assert f"<#{thread.id}>" in refused


async def test_undo_does_not_pass_over_a_roll_that_was_corrected_from_elsewhere(risus):
    w, thread = risus, await risus.thread()
    await w.do(w.bob, "risus roll", trait="Sums", rolls="11", at=thread)
    await w.do(w.amy, "risus roll", trait="Sword", rolls="111", at=thread)
    await w.do(w.gm, "log show")
    await w.fill(w.gm, await w.press(w.gm, "correct"), difficulty="2")
    assert "has since been corrected" in await w.refused(w.gm, "undo", at=thread)


async def test_an_action_with_no_channel_counts_as_the_channels(risus):
    w, thread = risus, await risus.thread()
    await w.do(w.amy, "pump", extra=1, trait="Sword", rolls="1111", at=thread)
    async with w.env.bot.dispatcher.database.writing() as connection:
        await connection.exec_driver_sql("UPDATE history SET channel_id = 0")
        await connection.commit()
    await w.refused(w.gm, "undo", at=thread)
    assert "Sword 2 → 3" in await w.do(w.gm, "undo")


async def test_a_campaign_ended_from_a_thread_is_reopened_from_its_channel(risus):
    w, thread = risus, await risus.thread()
    await w.do(w.gm, "campaign end", at=thread)
    await w.press(w.gm, "confirm")
    assert "Luna" not in await w.do(w.gm, "undo")
    assert "Luna" in await w.do(w.gm, "campaign show")


@pytest.mark.parametrize("uses", [1, 3])
async def test_an_item_whose_grant_was_undone_does_not_come_back(risus, other, uses):
    w = risus
    await w.do(w.gm, "risus reward", name="Potion", bonus=1, uses=uses, who="Ronin")
    await w.do(w.amy, "risus roll", trait="Sword", item="Potion", rolls="1111", at=other)
    await w.do(w.gm, "undo")
    await w.do(w.dan, "undo", at=other)
    assert await items_of(w, "Ronin") == []


async def test_nor_does_it_when_its_dropping_is_undone(risus, other):
    w = risus
    await w.do(w.gm, "risus reward", name="Key", who="Ronin")
    await w.do(w.amy, "risus reward", name="Key", remove=True, at=other)
    await w.do(w.gm, "undo")
    await w.do(w.dan, "undo", at=other)
    assert await items_of(w, "Ronin") == []


async def test_uses_come_back_in_any_order(risus, other):
    w = risus
    await w.do(w.gm, "risus reward", name="Potion", bonus=1, uses=3, who="Ronin")
    await w.do(w.amy, "risus roll", trait="Sword", item="Potion", rolls="1111", at=other)
    await w.do(w.amy, "risus reward", name="Potion", remove=True)
    await w.do(w.dan, "undo", at=other)
    await w.do(w.gm, "undo")
    assert await items_of(w, "Ronin") == [("Potion", 3)]


async def test_undo_leaves_no_item_of_a_deleted_character(risus, other):
    w = risus
    await w.do(w.gm, "risus reward", name="Potion", bonus=1, uses=1, who="Ronin")
    await w.do(w.amy, "risus roll", trait="Sword", item="Potion", rolls="1111")
    await w.do(w.amy, "char delete", name="Ronin", at=other)
    await w.press(w.amy, "confirm")
    assert "Undone" in await w.do(w.gm, "undo")
    assert "risus.item" not in {row[2] for row in (await w.database())["documents"]}


@pytest.mark.parametrize("gift", ["Ben", "Cy"])
async def test_undo_neither_copies_nor_loses_what_an_erased_player_handed_on(eotw, gift):
    w = eotw
    await w.do(w.cat, "char import", text="Name: Cy\n3 2 4 3 2 2")
    await w.do(w.bob, "eotw gear", name="Axe", to="Ann")
    await w.do(w.amy, "eotw gear", name="Axe", to="Cy")
    await forget(w, w.amy)
    await open_in_log(w, gift)
    assert "erased" in await w.press_refused(w.gm, "undo")
    assert await holders_of(w, "Axe") == ["Cy"]


async def test_a_gift_that_an_erased_player_kept_can_be_undone(eotw):
    await eotw.do(eotw.bob, "eotw gear", name="Axe", to="Ann")
    await forget(eotw, eotw.amy)
    await eotw.do(eotw.gm, "undo")
    assert await holders_of(eotw, "Axe") == ["Ben"]


async def test_undo_does_not_pass_the_limit_on_items(risus, other, monkeypatch):
    w = risus
    monkeypatch.setattr(limits, "LIST", 2)
    for name in ("Key", "Rope"):
        await w.do(w.amy, "risus reward", name=name)
    await w.do(w.amy, "risus reward", name="Key", remove=True)
    await w.do(w.amy, "risus reward", name="Lamp", at=other)
    assert "limit is 2" in await w.refused(w.gm, "undo")
    await w.do(w.dan, "undo", at=other)
    await w.do(w.gm, "undo")
    assert await items_of(w, "Ronin") == [("Key", None), ("Rope", None)]


async def test_undo_does_not_pass_the_limit_on_seats(risus):
    w, thread = risus, await risus.thread()
    await w.do(w.gm, "risus npc", name="Rat", traits="Teeth 1", count=30)
    await w.do(w.gm, "char leave", who="Rat")
    await w.do(w.gm, "risus npc", name="Bat", traits="Teeth 1", count=29, at=thread)
    assert f"limit is {limits.SEATS}" in await w.refused(w.gm, "undo")
    await w.do(w.gm, "char leave", who="Bat 1", at=thread)
    assert "Undone" in await w.do(w.gm, "undo")


async def test_an_npc_looks_as_it_did_before_what_was_undone(risus):
    w = risus
    await w.do(w.gm, "risus npc", name="Rat", traits="Teeth 3")
    board = await w.do(w.gm, "risus fight", action="start")
    await w.do(w.gm, "trait", who="Rat", trait="Teeth", change="-1")
    await w.do(w.gm, "undo")
    assert "Rat" in w.now(board)
    assert "hurt" not in w.now(board)


async def test_undoing_a_blow_hides_again_the_harm_that_was_hidden(risus):
    w = risus
    await w.do(w.gm, "risus npc", name="Rat", traits="Teeth 3")
    await w.do(w.gm, "risus fight", action="start")
    await w.do(w.gm, "trait", who="Rat", trait="Teeth", change="-1")
    await w.do(w.amy, "risus attack", target="Rat", trait="Sword", rolls="666 11")
    await w.do(w.gm, "undo")
    assert "hurt" not in w.seen_by(w.bob)


async def test_an_undone_death_asks_which_character_is_played(eotw):
    w, thread = eotw, await eotw.thread()
    await w.do(w.gm, "stress", who="Ann", category="physical", amount=9, mode="set")
    w.dice.otherwise = lambda: 6
    await w.do(w.amy, "roll", dice="cling")
    assert (await w.sheet("Ann"))["status"] == "dead"
    await w.do(w.amy, "char import", text="Name: Cy\n3 2 4 3 2 2", at=thread)
    undone = await w.do(w.gm, "undo")
    assert "Ann is alive again" in undone.public
    assert f"<@{w.amy.id}>" in undone.public
    assert (await w.sheet(by=w.amy))["name"] == "Cy"
    await w.press(w.amy, "Play Ann", on=undone)
    assert (await w.sheet(by=w.amy))["name"] == "Ann"


async def test_an_undone_reroll_returns_the_coin_and_the_button(risus):
    w = risus
    await w.do(w.gm, "risus reward", name="Coin", effect="reroll", uses=1, who="Ronin")
    rolled = await w.do(w.amy, "pump", extra=1, trait="Sword", rolls="1111")
    rerolled = await w.press(w.amy, "reroll", rolls="6666")
    assert rerolled.public.lower().count("reroll") == 1
    assert not has_reroll(w, rolled)
    await w.do(w.gm, "undo")
    assert await items_of(w, "Ronin") == [("Coin", 1)]
    assert has_reroll(w, rolled)


async def test_undoing_what_made_a_reroll_too_late_returns_its_button(risus):
    w = risus
    await w.do(w.gm, "risus reward", name="Coin", effect="reroll", uses=1, who="Ronin")
    rolled = await w.do(w.amy, "risus roll", trait="Sword", rolls="111")
    await w.do(w.gm, "trait", who="Ronin", trait="Gossip", change="-1")
    assert not has_reroll(w, rolled)
    await w.do(w.gm, "undo")
    assert has_reroll(w, rolled)


async def test_give_does_not_list_the_fallen(eotw):
    w = eotw
    for name in ("Ghoul", "Guard"):
        await w.do(w.gm, "eotw npc", name=name, stats="2", limit=3)
    await w.do(w.gm, "stress", who="Ghoul", category="physical", amount=3)
    await w.do(w.bob, "char show")
    await w.press(w.bob, "give")
    offered = await w.pick(w.bob, "Axe")
    assert "Guard" in offered
    assert "Ghoul" not in offered


async def test_undo_does_not_pass_the_limit_on_a_team(risus, monkeypatch):
    w, thread = risus, await risus.thread()
    monkeypatch.setattr(limits, "GROUP", 2)
    await w.do(w.cat, "char import", text="Name: Cy\nBow 4")
    await w.do(w.amy, "team", trait="Sword", difficulty=2)
    await w.do(w.bob, "roll", dice="help Herbs")
    await w.press(w.bob, "leave-team")
    await w.do(w.cat, "roll", dice="help Bow", at=thread)
    assert "limit is 2" in await w.refused(w.gm, "undo")
