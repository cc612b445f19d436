"""/me forget over a long history: in batches, across a restart, and without harm to the others."""

import asyncio

import pytest
from sqlalchemy import select

from bot.cogs.records import me
from bot.storage import card_changes, erasure
from bot.storage.card_changes import CardChange
from bot.storage.schema import campaigns
from bot.storage.transaction import Origin
from tests.cogs.eotw.test_vote import close, table, vote  # noqa: F401
from tests.cogs.records.test_privacy import forget


@pytest.fixture
def one_batch_then_a_crash(monkeypatch):
    async def interrupted(dispatcher, user_id):
        await dispatcher.database.write(Origin(), lambda tx: erasure.carry_on(tx, user_id, None))
        return False

    monkeypatch.setattr(erasure, "_ROWS", 3)
    monkeypatch.setattr(erasure, "_BATCH_SECONDS", 0)
    monkeypatch.setattr(me, "finish_erasure", interrupted)


async def test_an_interrupted_erasure_finishes_after_a_restart_and_spares_a_fresh_start(
    risus, one_batch_then_a_crash
):
    w = risus
    await w.do(w.gm, "risus reward", who="Ronin", name="Keepsake")
    await w.do(w.amy, "pump", extra=1, trait="Sword", rolls="1111")
    await w.do(w.amy, "roll", dice="1d6", note="scribble", rolls="3")
    await w.do(w.amy, "me forget")
    assert "It is all erased" not in await w.press(w.amy, "confirm")
    assert "scribble" in repr(await w.database())
    await w.do(w.amy, "char import", text="Name: Newt\n[Rowing 4]\n[Knots 3]\n[Song 2]\n[Luck 1]")
    await w.do(w.amy, "roll", dice="1d6", note="afresh", rolls="5")
    await w.restart()
    for _ in range(200):
        if not (await w.database())["erasures"]:
            break
        await asyncio.sleep(0.05)
    stored = await w.database()
    assert stored["erasures"] == stored["erased_documents"] == []
    assert not any(word in repr(stored) for word in ("Ronin", "Keepsake", "scribble"))
    assert "afresh" in (await w.do(w.gm, "log export")).everything
    assert "Rowing" in await w.do(w.amy, "char show")


@pytest.mark.parametrize("closed_by_leaving", [False, True])
async def test_a_vote_s_result_stays_for_the_others(table, closed_by_leaving):  # noqa: F811
    w = table
    await w.do(w.gm, "char leave", who="Dov")
    await vote(w, w.amy, "===")
    for voter in (w.bob, w.cat):
        await vote(w, voter, "-==", "===")
    closed = await (w.do(w.gm, "char leave", who="Ann") if closed_by_leaving else close(w))
    result = next(line for line in closed.public.splitlines() if line.startswith("Ben: "))
    assert "Ann" not in await forget(w, w.amy)
    assert "Cleo" not in await forget(w, w.cat)
    assert result in (await w.do(w.gm, "log export")).everything.replace("**", "")


async def test_the_log_still_shows_where_a_session_began_and_ended(risus):
    w = risus
    await w.do(w.gm, "session start", title="The Ford")
    await w.do(w.amy, "risus roll", trait="Sword", rolls="111")
    await w.do(w.bob, "risus roll", trait="Sums", rolls="11")
    await w.do(w.gm, "session end")
    for player in (w.amy, w.gm):
        await forget(w, player)
    log = (await w.do(w.bob, "log show")).everything
    assert "🎬 Session 1: The Ford" in log
    assert "The end of Session 1: The Ford" in log
    assert "Ronin" not in repr(await w.database())


@pytest.mark.parametrize(("characters", "most_at_once"), [(1, 1), (1_000_000, 6)])
async def test_a_step_takes_fewer_actions_when_they_are_large(risus, monkeypatch, characters, most_at_once):
    w, step_sizes, read = risus, [], erasure._ScopeErasure._actions_after

    async def counted(self, number):
        rows, reached = await read(self, number)
        step_sizes.append(len(rows))
        return rows, reached

    monkeypatch.setattr(erasure._ScopeErasure, "_actions_after", counted)
    monkeypatch.setattr(erasure, "_ROWS", 6)
    monkeypatch.setattr(erasure, "_CHARACTERS", characters)
    for _ in range(7):
        await w.do(w.amy, "risus roll", trait="Sword", rolls="111")
    await forget(w, w.amy)
    assert max(step_sizes) == most_at_once
    assert "Ronin" not in repr(await w.database())


async def test_undelivered_cards_no_longer_ping_them(risus):
    w = risus
    async with w.env.bot.dispatcher.database.writing() as connection:
        scope = await connection.scalar(select(campaigns.c.id))
        await card_changes.add(connection, [CardChange(scope, 1, "late", "post", ping=(w.amy.id, w.bob.id))])
        await card_changes.forget(connection, w.amy.id)
        assert (await card_changes.pending(connection, scope))[-1].ping == (w.bob.id,)


async def test_the_last_word_replaces_the_first(risus):
    await risus.do(risus.amy, "me forget")
    reply = await risus.press(risus.amy, "confirm")
    assert "It is all erased" in reply
    assert "going through the logs" not in reply
