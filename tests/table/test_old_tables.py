"""What has left a table is not loaded with it, and is all there when it is wanted again."""

import re

import pytest
from sqlalchemy import select

from bot.storage.schema import cards
from bot.storage.statements import driver_of
from bot.storage.transaction import Origin, Transaction
from tests.support.replies import controls_of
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


async def test_old_requests_are_not_loaded_and_their_cards_stay(risus):
    oldest, *_ = await ask(risus, 3)
    before, card = await loaded(risus), risus.now(oldest)
    await ask(risus, 3)
    assert await loaded(risus) == before
    assert "Ronin" in card
    assert risus.now(oldest) == card
    await ask(risus, 1)
    await risus.env.bot.dispatcher.database.save_delivered_cards()
    async with risus.env.bot.dispatcher.database.reading() as connection:
        watched = await connection.scalars(select(cards.c.key).where(cards.c.state == "live"))
        assert len(watched.all()) == 3


async def test_an_old_request_can_be_answered_and_the_answer_undone(risus):
    oldest, *_ = await ask(risus, 5)
    card = risus.now(oldest)
    await risus.press(risus.amy, "roll", on=oldest)
    assert "Success" in await risus.press(risus.amy, "Sword", rolls="444")
    result = risus.messages()[-1]
    assert "Ronin" not in risus.now(oldest)
    await ask(risus, 1)
    more = next(c["custom_id"] for c in controls_of(result) if "more" in c["custom_id"])
    await risus.press(risus.gm, "undo", on=await risus.press_id(risus.gm, result, more))
    assert risus.seen_by(risus.gm).count(card) == 6


async def test_an_old_request_can_be_nudged_and_skipped(risus):
    oldest, *_ = await ask(risus, 1, who="Ronin", note="the first")
    await ask(risus, 4, who="Ronin")
    nudged = await risus.press(risus.gm, "nudge", on=oldest)
    assert "the first" in nudged
    await risus.press(risus.gm, "skip", on=nudged)
    assert "Skipped: Ronin" in risus.now(nudged)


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
