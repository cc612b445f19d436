"""The anonymous vote."""

import logging

import pytest

from tests.cogs.eotw.test_playthrough import vote
from tests.support.replies import raw_text


async def close(world):
    await world.press(world.gm, "close-vote")
    return await world.press(world.gm, "confirm")


@pytest.fixture
async def table(eotw):
    await eotw.do(eotw.cat, "char import", text="Name: Cleo\n223324")
    await eotw.do(eotw.dan, "char import", text="Name: Dov\n333322")
    eotw.card = await eotw.do(eotw.gm, "eotw vote")
    return eotw


async def test_nothing_shown_or_stored_depends_on_who_voted_how(table, caplog):
    """Two votes with one outcome, 3-0 and then 2-1, must leave the same traces but for their ids."""
    w = table
    caplog.set_level(logging.DEBUG)

    async def traces(last_ballot):
        first_message, first_row = w.messages()[-1].id, len((await w.database())["history"])
        for voter, ballot in ((w.bob, "+=="), (w.cat, "+=="), (w.dan, last_ballot)):
            await vote(w, voter, ballot, "===", "===")
        await vote(w, w.amy, "===", "===", "===")
        stored = await w.database()
        assert stored["ballots"] == []
        assert len(stored["history"]) == first_row + 1
        assert not any("progress" in row[2] for row in stored["documents"])
        shown = [raw_text(message) for message in w.messages() if message.id >= first_message]
        kinds = [row[2] for row in stored["documents"]]
        return shown, sorted(kinds), (await w.do(w.gm, "log show")).text

    unanimous = await traces("+==")
    w.channel = w.guild.create_text_channel("again")
    await w.do(w.gm, "campaign start", game="eotw", name="The Last Train")
    for player, sheet in zip(
        (w.amy, w.bob, w.cat, w.dan),
        ("Ann\n324322", "Ben\n432232", "Cleo\n223324", "Dov\n333322"),
        strict=True,
    ):
        await w.do(player, "char import", text=f"Name: {sheet}")
    await w.do(w.gm, "eotw vote")
    split = await traces("-==")
    assert (unanimous[0], unanimous[2]) == (split[0], split[2])
    assert "Ann: Physical ▲ raise\nBen: no change" in w.seen_by(w.gm)
    assert not any(word in caplog.text for word in ("eotw.ballot", "ballots", "Ann"))


async def test_closed_ballots_are_gone_from_the_file(table):
    file = table.env.bot.dispatcher.database.file
    if file is None:
        pytest.skip("only SQLite has a file to read")

    def holds_a_ballot():
        record = b"".join(id.to_bytes(8, "big") for id in (table.bob.id, ann)) + b"physical"
        return any(record in path.read_bytes() for path in file.parent.glob(f"{file.name}*"))

    await vote(table, table.bob, "+==")
    ann = (await table.database())["ballots"][0][3]
    assert holds_a_ballot()
    await close(table)
    assert not holds_a_ballot()


async def test_the_card_shows_progress_only_and_a_ballot_can_change(table):
    await vote(table, table.bob, "+==", "===", "===")
    assert "1 of 4 have voted" in table.now(table.card)
    await table.restart()
    await table.press(table.bob, "change")
    assert "✓ Physical ▼ lower" in (await table.press(table.bob, "Physical ▼")).private
    for voter in (table.cat, table.dan):
        await vote(table, voter, "-==")
    closed = await close(table)
    assert "Ann: Physical ▼ lower" in closed.public
    assert "cannot be undone" in await table.refused(table.gm, "undo")
    await table.press(table.amy, "Dexterity 3 → 2")
    await table.press(table.amy, "Do without")
    assert "Waiting" not in await table.do(table.gm, "campaign show")


async def test_an_early_close_keeps_what_has_too_few_ballots(table):
    for voter in (table.bob, table.cat):
        await vote(table, voter, "+++")
    too_few = "Too few ballots on Ann: it takes 3"
    assert too_few in (await table.press(table.gm, "close-vote")).private
    closed = await table.press(table.gm, "confirm")
    assert too_few in closed.public
    assert "raise" not in closed.public
    assert "On Ann." in await table.do(table.gm, "eotw vote", who="Ann")
    for voter in (table.bob, table.cat):
        await vote(table, voter, "+++")
    await table.press(table.dan, "vote")
    await table.press(table.dan, "Physical ▲")
    closed = await close(table)
    assert "Ann: Physical ▲ raise\n⚠️ Too few ballots on Ann in Mental, Social" in closed.public
    assert "held or declined" in await table.refused(table.gm, "eotw vote", who="Ann")


async def test_only_players_vote_and_few_voters_are_warned_first(eotw):
    assert "can show how you voted" in await eotw.do(eotw.gm, "eotw vote")
    assert "can show how you voted" in await eotw.press(eotw.amy, "vote")
    await eotw.press_refused(eotw.gm, "vote")
    await eotw.press_refused(eotw.amy, "close-vote")


async def test_a_player_declines_and_a_late_joiner_gets_a_vote_of_their_own(eotw):
    await eotw.do(eotw.gm, "eotw vote")
    assert "Take Ann out" in await eotw.press_refused(eotw.amy, "decline")
    await eotw.press_twice(eotw.amy, "confirm")
    assert "Ann:" not in (await vote(eotw, eotw.amy, "===")).public
    await eotw.refused(eotw.gm, "eotw vote")
    await eotw.do(eotw.cat, "char import", text="Name: Cleo\n223324")
    assert "On Cleo." in await eotw.do(eotw.gm, "eotw vote")


async def test_the_vote_closes_when_the_last_voter_leaves(table):
    for voter in (table.amy, table.bob, table.cat):
        await vote(table, voter, "===", "===", "===")
    assert "The vote has closed" in (await table.do(table.dan, "char leave")).public


async def test_undoing_a_vote_erases_its_ballots(table):
    await vote(table, table.bob, "+==")
    await table.do(table.gm, "undo")
    assert (await table.database())["ballots"] == []
    assert "has closed" in await table.press_refused(table.bob, "Physical ▲")


async def test_voters_who_were_never_warned_keep_their_cover_when_someone_leaves(table):
    for voter in (table.amy, table.bob, table.cat):
        await vote(table, voter, "-==", "===", "===")
    assert "Too few ballots on Ann, Ben, Cleo" in await table.do(table.gm, "char leave", who="Dov")


async def test_a_ballot_that_was_shown_with_no_warning_keeps_its_cover(table):
    for voter in (table.amy, table.bob):
        await vote(table, voter, "===", "===")
    await table.press(table.bob, "back")
    await table.press(table.bob, "back")
    await table.press(table.cat, "vote")
    await table.do(table.gm, "char leave", who="Dov")
    for voter in (table.bob, table.cat):
        await table.press(voter, "Physical ▼")
    assert "lower" not in (await close(table)).public


async def test_an_unrelated_action_never_carries_the_close(table):
    for voter in (table.amy, table.bob, table.cat):
        await vote(table, voter, "===", "===", "===")
    await table.do(table.dan.user, "me forget")
    await table.press(table.dan.user, "confirm")
    await table.do(table.gm, "stress", who="Ann", category="mental", amount=22)
    assert "9 → 0" in await table.do(table.gm, "undo")
    assert "closed" in await close(table)


async def test_a_campaign_that_ends_and_comes_back_asks_for_its_ballots_again(table):
    await vote(table, table.bob, "+==", "===", "===")
    await table.do(table.gm, "campaign end")
    await table.press(table.gm, "confirm")
    await table.do(table.gm, "undo")
    assert "0 of 4 have voted" in await table.do(table.gm, "campaign show")


async def test_the_outcome_cannot_be_dodged_by_editing(table):
    for voter in (table.bob, table.cat, table.dan):
        await vote(table, voter, "===")
    await close(table)
    await table.do(table.amy, "char edit")
    form = await table.press(table.amy, "Name and values")
    assert "only a GM" in await table.fill(table.amy, form, values="115522")


async def edit(world, actor, section, *, who=None, **fields):
    await world.do(actor, "char edit", **({"who": who} if who else {}))
    return await world.fill(actor, await world.press(actor, section), **fields)


async def test_closing_asks_first_and_says_how_many_have_voted(table):
    await vote(table, table.bob, "+==", "===", "===")
    assert "1 of 4 have voted" in (await table.press(table.gm, "close-vote")).private
    await table.restart()
    closed, _ = await table.press_twice(table.gm, "confirm")
    assert "Too few ballots on Ann, Cleo, Dov" in closed.public
    assert "No ballot was cast on Ben" in closed.public
    assert "On Ann, Ben, Cleo, Dov." in await table.do(table.gm, "eotw vote")


async def test_a_vote_closed_with_no_ballots_changes_nothing_and_runs_again(table):
    assert "No ballot has been cast" in await table.press_refused(table.gm, "close-vote")
    assert "Ann, Ben, Cleo, Dov" in (await table.press(table.gm, "confirm")).public
    assert "3 → 4" in (await edit(table, table.amy, "Name and values", values="423322")).public
    assert "On Ann, Ben, Cleo, Dov." in await table.do(table.gm, "eotw vote")


async def test_values_are_locked_while_the_vote_on_them_is_open(table):
    w, locked = table, "six values cannot change"
    assert locked in await edit(w, w.amy, "Name and values", values="115522")
    assert locked in await edit(w, w.gm, "Name and values", who="Ann", values="115522")
    assert locked in await w.refused(w.gm, "trait", who="Ann", trait="logic", change="+1")
    assert "Anna" in (await edit(w, w.amy, "Name and values", name="Anna")).public
    await w.do(w.cat, "char leave")
    assert locked in await edit(w, w.cat, "Name and values", who="Cleo", values="115522")
    await w.press(w.bob, "decline")
    await w.press(w.bob, "confirm")
    assert "4 → 3" in (await edit(w, w.bob, "Name and values", values="342232")).public


async def test_values_stay_locked_when_someone_leaving_closed_the_vote(table):
    await vote(table, table.amy, "===")
    await table.do(table.dan, "char leave")
    for voter in (table.bob, table.cat):
        await vote(table, voter, "===", "===")
    assert "Ann: no change" in await table.do(table.cat, "char leave")
    assert "only a GM" in await edit(table, table.amy, "Name and values", values="115522")


async def test_features_can_be_added_after_the_vote_until_the_first_test(eotw):
    w = eotw
    await w.do(w.gm, "eotw vote")
    await vote(w, w.amy, "===")
    assert "Still short of features: Ann, Ben" in (await vote(w, w.bob, "+==")).public
    await w.press(w.amy, "Dexterity 3 → 4")
    await w.do(w.gm, "stress", who="Ann", category="mental", amount=1)
    assert "Kind" in (await edit(w, w.amy, "Features", social="+Kind, -Shy")).public
    for dodge in ("+Fast", "+Fast, +Tires, -Slow"):
        assert "only a GM" in await edit(w, w.amy, "Features", physical=dodge)
    await w.do(w.amy, "eotw test", stat="empathy", rolls="111")
    assert "only a GM" in await edit(w, w.amy, "Features", mental="+Lore, -Vague")
    assert "Calm" in (await edit(w, w.bob, "Features", mental="+Calm")).public


async def test_the_ballot_says_what_raising_and_lowering_cost(table):
    ballot = await table.press(table.amy, "vote")
    assert "▲ One value +1, and they must take a negative feature." in ballot.private
    assert "▼ One value −1, and they may take a positive feature." in ballot.private
