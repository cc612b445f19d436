"""What has left a table is not loaded with it, and is all there when it is wanted again."""

import re

import pytest
from sqlalchemy import select

from bot.storage.schema import cards, documents
from bot.storage.statements import driver_of
from bot.storage.transaction import Origin, Transaction
from bot.ui.cards import Press
from tests.support.tables import on_sqlite


async def loaded(w):
    """The kind of each document that a request of Amy's loads."""

    async def kinds(tx):
        return sorted(record.kind.name for record in tx.loaded(object))

    return await w.env.bot.dispatcher.database.read(Origin(w.amy.id, channel_id=w.channel.id), kinds)


async def visit(w, name):
    visitor = w.member(name)
    await w.do(visitor, "char import", text=f"Name: {name}\nDarts 4, Songs 3")
    await w.do(w.gm, "risus reward", who=name, name="Lucky coin")
    await w.do(visitor, "risus defense", trait="Darts")
    await w.do(visitor, "risus roll")
    await w.do(visitor, "char leave")
    return visitor


async def ask(w, times, **options):
    return [await w.do(w.gm, "risus ask", difficulty=2, **options) for _ in range(times)]


async def test_visitors_take_their_items_and_pickers_with_them(risus):
    before = await loaded(risus)
    await visit(risus, "Vera")
    await visit(risus, "Walt")
    assert await loaded(risus) == before


@pytest.mark.parametrize("by_undo", [False, True])
async def test_a_visitor_comes_back_with_all_that_they_had(risus, by_undo):
    vera = await visit(risus, "Vera")
    await (risus.do(risus.gm, "undo") if by_undo else risus.do(vera, "char use", name="Vera"))
    assert "Lucky coin" in await risus.do(risus.amy, "char show", who="Vera")
    assert {"risus.defense", "risus.item", "risus.picker"} <= set(await loaded(risus))


async def test_unanswered_requests_do_not_pile_up(risus):
    await ask(risus, 3)
    before = await loaded(risus)
    await ask(risus, 4)
    assert await loaded(risus) == before
    await risus.env.bot.dispatcher.database.save_delivered_cards()
    async with risus.env.bot.dispatcher.database.reading() as connection:
        watched = await connection.scalars(select(cards.c.key).where(cards.c.state == "live"))
        assert len(watched.all()) == 3


@pytest.fixture
async def put_away(risus):
    """A request as release 0.2.0 stored an old one."""
    before = await loaded(risus)
    [asked] = await ask(risus, 1, note="the first")
    request = Press.parse(risus.find(risus.gm, "skip")[1]["custom_id"]).record_id
    async with risus.env.bot.dispatcher.database.writing() as connection:
        parts = documents.update().where(documents.c.kind == "risus.asked")
        await connection.execute(parts.values(loaded_with=request))
        await connection.commit()
    assert await loaded(risus) == before
    await ask(risus, 4)
    return asked


async def test_a_request_that_was_put_away_is_answered_by_its_button(risus, put_away):
    await risus.press_refused(risus.bob, "skip", on=put_away)
    await risus.press(risus.amy, "roll", on=put_away)
    assert "the first" in await risus.press(risus.amy, "Sword", rolls="444")
    assert "Waiting for Luna" in risus.now(put_away)
    await risus.do(risus.gm, "undo")
    assert risus.seen_by(risus.gm).count("Waiting for Ronin, Luna") == 4


async def test_a_request_that_was_put_away_is_nudged_and_skipped(risus, put_away):
    nudged = await risus.press(risus.gm, "nudge", on=put_away)
    assert "the first" in nudged
    await risus.press(risus.gm, "skip", on=nudged)
    await risus.press(risus.gm, "All of them")
    assert "Skipped: Ronin, Luna" in risus.seen_by(risus.gm)


async def test_requests_to_others_do_not_displace_mine(risus):
    await ask(risus, 1, who="Ronin")
    await ask(risus, 4, who="Luna")
    assert "Failure" in await risus.do(risus.amy, "risus roll", trait="Sword", rolls="411")


async def test_a_long_fight_keeps_few_turns_and_undo_brings_the_others_back(risus):
    await risus.do(risus.gm, "risus npc", name="Ogre", traits="Club 1")
    await risus.do(risus.gm, "risus defense", who="Ogre", trait="Club")
    await risus.do(risus.gm, "risus fight")
    counts = []
    for _ in range(5):
        await risus.do(risus.amy, "risus attack", target="Ogre", trait="Sword", rolls="1111")
        counts.append((await loaded(risus)).count("acted"))
    for _ in range(5):
        await risus.do(risus.gm, "undo")
        counts.append((await loaded(risus)).count("acted"))
    assert counts == [1, 2, 3, 3, 3, 3, 3, 2, 1, 0]


@on_sqlite
async def test_loading_searches_by_index(risus):
    async with risus.env.bot.dispatcher.database.reading() as connection:
        driver, statements = driver_of(connection), []
        await driver.set_trace_callback(statements.append)
        await Transaction(connection, Origin(risus.amy.id, channel_id=risus.channel.id)).load()
        await driver.set_trace_callback(None)
        plans = [await driver.execute_fetchall(f"EXPLAIN QUERY PLAN {each}") for each in statements]
    steps = [step for plan in plans for *_, step in plan if " documents" in step]
    assert len(steps) == 4
    assert all(re.search(r"\b(loaded_with|link_id|id)=\?", step) for step in steps), steps
