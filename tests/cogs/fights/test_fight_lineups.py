"""Who is in a fight: participants and sides, threads, initiative from buttons, and the end."""

import pytest

from tests.support.formats import RELEASED
from tests.support.releases import open_released
from tests.support.replies import raw_text, read


@pytest.fixture
async def bar(risus):
    await risus.do(risus.gm, "risus npc", name="Thug", traits="Fist 1", count=3)
    await risus.do(risus.gm, "risus npc", name="Owner", traits="Cleaver 2")
    return risus


async def board(w, game="risus", at=None):
    await w.do(w.gm, f"{game} fight", at=at)
    return newest_in(w, at or w.channel, "⚔️ Round")


def newest_in(w, channel, holding=""):
    texts = [read(raw_text(message)) for message in w.visible(w.amy) if message.channel_id == channel.id]
    return [text for text in texts if holding in text][-1]


def channels_of(reply):
    return {message.channel_id for message in reply.messages}


async def test_a_fight_has_those_named_and_whoever_is_added_or_attacked(bar):
    w = bar
    await w.do(w.gm, "risus npc", name="Constable", traits="Club 2", ally=True)
    started = await w.do(w.gm, "risus fight", action="start", who="Ronin、thug, Constable")
    assert "Thug ×3" in started
    assert "Constable (ally)" in started
    assert "Luna" not in started
    await w.press(w.bob, "join-fight")
    assert "Already in this fight: Luna" in await w.press_refused(w.bob, "join-fight")
    await w.do(w.amy, "risus attack", target="Owner", trait="Sword", rolls="111 11")
    assert "Luna" in w.now(started)
    assert "Owner" in w.now(started)
    await w.do(w.gm, "risus fight", action="remove", who="Thug ×3")
    assert "Thug" not in w.now(started)
    assert "Not in this fight" in await w.refused(w.gm, "risus fight", action="remove", who="Thug 2")
    await w.press(w.gm, "join-fight")
    await w.press(w.gm, "Thug ×3")
    assert "Thug ×3" in w.now(started)
    await w.do(w.gm, "undo")
    assert "Thug" not in w.now(started)


async def test_one_attacker_aims_at_the_most_hurt_of_a_group_and_never_at_an_ally(risus):
    w = risus
    await w.do(w.gm, "risus npc", name="Rat", traits="Bite 3", count=2)
    await w.do(w.gm, "risus npc", name="Dog", traits="Bite 3", ally=True)
    await w.do(w.gm, "trait", who="Rat 2", trait="Bite", change="-1")
    label = "Rat (just one of the 2)"
    assert (await w.suggest(w.amy, "risus attack", "target"))[label] == "Rat"
    assert "Rat ×2" in await w.suggest(w.gm, "risus attack", "target", who="Ronin, Luna")
    assert "hits Rat 2" in await w.do(w.amy, "risus attack", target=label, trait="Sword", rolls="666 11")
    await w.do(w.gm, "undo")
    assert "hits Rat 2" in await w.do(w.amy, "risus attack", target="rat", trait="Sword", rolls="666 11")
    await w.do(w.gm, "risus fight", action="end")
    assert "Dog" not in await w.do(w.amy, "risus attack", target="all", trait="Sword", rolls="11 111 1")


async def test_the_beaten_leave_with_the_closing_card_and_undo_brings_them_back(bar):
    w = bar
    await w.do(w.gm, "risus fight", action="start")
    await w.do(w.amy, "risus attack", target="Thug 1, Thug 2", trait="Sword", rolls="66 1 1")
    await w.do(w.gm, "trait", who="Luna", trait="Sums", change="=0")
    before, inputs = await board(w), w.inputs
    closed = await w.press(w.gm, "end-fight")
    assert w.inputs - inputs == 1
    assert "Fell: Luna" in closed.public
    assert "gone from the table: Thug ×2" in closed.public
    assert "Still at the table: Thug 3, Owner" in closed.public
    assert closed.public.count("Thug") == 2
    await w.refused(w.gm, "char show", who="Thug 1")
    await w.do(w.gm, "undo")
    assert await board(w) == before


async def test_those_who_withdraw_are_not_beaten_and_the_last_enemy_out_offers_the_end(bar):
    w = bar
    started = await w.do(w.gm, "risus fight", action="start", who="Ronin, Thug")
    await w.press(w.gm, "withdraw")
    await w.press(w.gm, "Thug 1")
    assert "Thug ×2 (1 gone)" in w.now(started)
    await w.do(w.amy, "risus attack", target="Thug 2", trait="Sword", rolls="666 1")
    last = await w.do(w.gm, "trait", who="Thug 3", trait="Fist", change="-1")
    assert "Thug 3: out of the fight" in last.public
    assert "Thug 3: Fist" not in last.public
    assert "No enemies remain" in last.public
    closed = await w.press(w.gm, "end-fight", on=last)
    assert "Beaten, and gone from the table: Thug ×2" in closed.public
    assert "Withdrew, and gone from the table: Thug 1" in closed.public


async def test_a_newcomer_joins_the_fight_from_the_card_of_their_arrival(bar):
    w = bar
    started = await w.do(w.gm, "risus fight", action="start")
    await w.do(w.cat, "char import", text="Name: Kit\nRunning 5")
    assert "joins the table" in raw_text(w.find(w.cat, "join-fight")[0])
    await w.press(w.cat, "join-fight")
    assert "Kit" in w.now(started)


async def test_a_thread_has_its_own_board_turns_and_controls(bar):
    w, cellar, plain = bar, await bar.thread("cellar"), await bar.thread("talk")
    hall = await w.do(w.gm, "risus fight", action="start")
    assert "another fight" in await w.refused(w.gm, "risus fight", action="start", at=cellar)
    await w.do(w.gm, "risus fight", action="start", who="Luna, Owner", at=cellar)
    assert "Luna" not in w.now(hall)
    assert "Ronin" not in newest_in(w, cellar)
    assert "different fights" in await w.refused(w.amy, "risus attack", target="Owner", trait="Sword")
    upstairs = await w.do(w.amy, "risus attack", target="Thug 1", trait="Sword", rolls="111 1")
    await w.restart()
    await w.do(w.bob, "risus attack", target="Owner", trait="Sums", at=cellar, rolls="11 11")
    assert "still to act: Thug ×3" in w.now(upstairs)
    assert "still to act: Owner" in newest_in(w, cellar)
    assert channels_of(await w.press(w.bob, "board")) == {cellar.id}
    await w.do(w.gm, "risus fight", action="next", at=cellar)
    assert "Round 1" in await board(w, at=plain)
    await w.do(w.gm, "char status", who="Thug 3", status="out")
    await w.do(w.gm, "risus fight", action="end", at=cellar)
    assert newest_in(w, cellar) == "🏁 The fight is over.\nStill at the table: Owner"
    undone = await w.do(w.gm, "undo", at=cellar)
    assert cellar.id in channels_of(undone)
    assert "Round 2" in await board(w, at=cellar)
    assert "☑️ Ronin" in await board(w)


async def test_withdraw_and_end_fight_ask_first(bar):
    w = bar
    await w.do(w.gm, "risus fight", action="start", who="Ronin, Luna, Owner")
    assert "Imp 5 → 3" in await w.press_refused(w.bob, "withdraw")
    withdrew, _ = await w.press_twice(w.bob, "confirm")
    assert "Imp 5 → 3" in withdrew.public
    for button in ("join-fight", "attack"):
        assert "Luna is out of the fight, until" in await w.press_refused(w.bob, button)
    await w.do(w.gm, "risus attack", who="Owner", target="Ronin", trait="Cleaver")
    assert "Owner is still waiting" in await w.press_refused(w.gm, "end-fight")
    await w.refused(w.gm, "risus fight", action="end")
    assert "The fight is over" in (await w.press(w.gm, "confirm")).public


async def test_several_leave_in_one_action(bar):
    w = bar
    await w.refused(w.amy, "char leave", who="Ronin, Luna")
    assert "Thug ×3" in (await w.do(w.gm, "char leave", who="Thug，Luna")).public
    await w.do(w.gm, "undo")
    started = await w.do(w.gm, "risus fight", action="start")
    assert "Thug ×3" in started
    assert "Luna" in started
    assert "Imp 5 → 3 (a summon's cost for leaving the fight)" in (await w.do(w.bob, "char leave")).public
    await w.type(w.bob, "/char use name:Luna")
    assert "Luna" not in await board(w)


async def test_a_fight_is_started_rolled_for_and_ended_from_buttons(eotw):
    w = eotw
    await w.do(w.gm, "eotw npc", name="Zombie", stats="1", limit=3, count=2)
    await w.do(w.gm, "eotw fight")
    assert "Who goes first?" in (await w.press(w.gm, "start-fight")).private
    await w.pick(w.gm, "Ann")
    rolled, _ = await w.press_twice(w.gm, "Roll for initiative", rolls="6666 11")
    assert "NPCs go first" in rolled.public
    assert "Ann: 0" in rolled.public
    await w.do(w.gm, "stress", who="Zombie 1", category="physical", amount=3)
    assert "gone from the table: Zombie 1" in (await w.press(w.gm, "end-fight")).public
    await w.do(w.gm, "undo")
    assert "1 more down" in await board(w, "eotw")
    last = await w.do(w.gm, "char status", who="Zombie 2", status="out")
    assert "No enemies remain" in last.public
    closed = await w.press(w.gm, "end-fight", on=last)
    assert "Put out by a GM, and gone from the table: Zombie 2" in closed.public


async def test_the_end_of_an_encounter_leaves_a_threads_fight_alone(eotw):
    w, roof = eotw, await eotw.thread()
    await w.do(w.gm, "eotw npc", name="Zombie", stats="1", limit=3, count=2)
    await w.do(w.gm, "eotw fight", who="Ben, Zombie", first="npcs", at=roof)
    await w.do(w.gm, "stress", who="Zombie 1", category="physical", amount=3)
    assert "Zombie" not in await w.do(w.gm, "eotw scene")
    assert "1 more down" in await board(w, "eotw", at=roof)
    await w.refused(w.gm, "eotw fight")


async def test_a_fight_stored_by_the_release_keeps_everyone_who_was_in_it(world, tmp_path):
    w = world
    await open_released(w, RELEASED / "0.1.0.sql", tmp_path / "released.db")
    stored = await board(w)
    assert "Ronin" in stored
    assert "露娜" in stored
    assert "☑️" in stored
    thread = await w.thread()
    await w.do(w.gm, "risus fight", action="start", who="露娜", at=thread)
    others = [line for line in stored.splitlines() if "露娜" not in line]
    assert (await board(w)).splitlines() == others
    await w.do(w.gm, "undo", at=thread)
    assert await board(w) == stored
