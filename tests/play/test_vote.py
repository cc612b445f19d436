"""The anonymous vote."""

import logging

import pytest

from tests.play.test_eotw_playthrough import vote
from tests.support.replies import raw_text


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
    await table.press(table.gm, "close-vote")
    assert not holds_a_ballot()


async def test_the_card_shows_progress_only_and_a_ballot_can_change(table):
    await vote(table, table.bob, "+==", "===", "===")
    assert "1 of 4 have voted" in table.now(table.card)
    await table.restart()
    await table.press(table.bob, "change")
    assert "✓ Physical ▼ lower" in (await table.press(table.bob, "Physical ▼")).private
    for voter in (table.cat, table.dan):
        await vote(table, voter, "-==")
    closed = await table.press(table.gm, "close-vote")
    assert "Ann: Physical ▼ lower" in closed.public
    assert "cannot be undone" in await table.refused(table.gm, "undo")
    await table.press(table.amy, "Dexterity 3 → 2")
    await table.press(table.amy, "Do without")
    assert "Waiting" not in await table.do(table.gm, "campaign show")


async def test_an_early_close_keeps_what_has_too_few_ballots(table):
    for voter in (table.bob, table.cat):
        await vote(table, voter, "+++")
    assert "raise" not in (await table.press(table.gm, "close-vote")).public


async def test_only_players_vote_and_few_voters_are_warned_first(eotw):
    assert "may reveal your votes" in await eotw.do(eotw.gm, "eotw vote")
    assert "may reveal your votes" in await eotw.press(eotw.amy, "vote")
    await eotw.press_refused(eotw.gm, "vote")
    await eotw.press_refused(eotw.amy, "close-vote")


async def test_a_player_declines_and_a_late_joiner_gets_a_vote_of_their_own(eotw):
    await eotw.do(eotw.gm, "eotw vote")
    await eotw.press(eotw.amy, "decline")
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
    assert "Ann: no change" in await table.do(table.gm, "char leave", who="Dov")


async def test_an_unrelated_action_never_carries_the_close(table):
    for voter in (table.amy, table.bob, table.cat):
        await vote(table, voter, "===", "===", "===")
    await table.do(table.dan.user, "me forget")
    await table.press(table.dan.user, "confirm")
    await table.do(table.gm, "stress", who="Ann", category="mental", amount=22)
    assert "9 → 0" in await table.do(table.gm, "undo")
    assert "closed" in await table.press(table.gm, "close-vote")


async def test_a_campaign_that_ends_and_comes_back_asks_for_its_ballots_again(table):
    await vote(table, table.bob, "+==", "===", "===")
    await table.do(table.gm, "campaign end")
    await table.press(table.gm, "confirm")
    await table.do(table.gm, "undo")
    assert "0 of 4 have voted" in await table.do(table.gm, "campaign show")


async def test_the_outcome_cannot_be_dodged_by_editing(table):
    await table.press(table.gm, "close-vote")
    await table.do(table.amy, "char edit")
    form = await table.press(table.amy, "Name and values")
    assert "only a GM" in await table.fill(table.amy, form, values="115522")
