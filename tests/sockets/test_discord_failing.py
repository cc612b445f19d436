"""Discord drops the gateway, fails requests, and delivers a flood."""

import asyncio

from bot.framework.cards.sender import CardSender
from bot.framework.throttle import REQUESTS, SECONDS
from bot.storage import card_changes
from tests.support import payloads
from tests.support.fake_discord import CUT_OFF
from tests.support.tables import Table, words


async def test_a_dropped_gateway_resumes_and_hears_what_it_missed(discord, table):
    before = await table.send_pump()
    await table.card(before)
    discord.drop()
    await discord.deliver(before)
    missed = await table.send_pump()
    assert "Running 4 → 3" in await table.card(missed)
    assert discord.logins == ["identify", "resume"]
    assert "Running 3 → 2" in await table.pump()
    assert len(before.requests) == 1


async def test_a_failed_request_applies_nothing_twice(discord, start_bot, database):
    async def pump_through(status, accepted):
        own = await Table.opened(discord)
        pump = await own.send_pump()
        discord.fail(f"{pump.id}/callback", status, accepted=accepted)
        await discord.until(lambda: len(pump.requests) > 1 and pump.public)
        assert [request.status for request in pump.requests[:2]] == [status, 400 if accepted else 200]
        assert "Running 4 → 3" in await own.pump()
        assert len(pump.messages) == 1
        assert "Running 5 → 4" in pump.public

        # Undo edits the card, so the bot has learned where it is.
        await own.do(own.gm, "undo")
        await own.do(own.gm, "undo")
        await discord.until(lambda: words("mark-undone") in payloads.text_of(pump.messages))
        assert "Running 5/5" in (await own.do(own.amy, "char show")).private
        return pump.id

    await start_bot()
    # Together, because discord.py waits a second after each 500.
    faults = [(429, False), (500, False), (500, True), (CUT_OFF, False), (CUT_OFF, True)]
    pumps = await asyncio.gather(*(pump_through(*fault) for fault in faults))
    assert set(pumps) <= (await database.history()).keys()


async def test_a_flood_is_refused_politely_and_other_tables_play_on(discord, table, database):
    flooder, elsewhere = discord.user("Mal"), discord.channel()
    roll = payloads.command("risus roll", {"dice": 1})
    discord.stop_clock()  # The limit goes by the times in the ids, so a slow machine changes nothing.
    flood = [await discord.send(flooder, elsewhere, roll) for _ in range(REQUESTS + 20)]
    assert "Running 5 → 4" in await table.pump()
    for allowed in flood[:REQUESTS]:
        await table.card(allowed)
    for refused in flood[REQUESTS:]:
        assert (await discord.answer(refused)).private == words(
            "too-fast", requests=REQUESTS, seconds=SECONDS
        )
        assert not refused.public
    assert (await database.history()).keys().isdisjoint(refused.id for refused in flood[REQUESTS:])

    discord.stop_clock(later=SECONDS + 1)
    assert await table.card(await discord.send(flooder, elsewhere, roll))


async def test_a_reply_with_its_ping_off_is_told_to_turn_it_on(discord, table):
    bob = discord.user("Bob")
    await table.do(bob, "char create", where="here")
    await discord.until(lambda: "name?" in table.text)
    question = discord.shown_in(table.channel)[-1]
    # Discord withholds the words of such a reply.
    assert "ping is on" in await discord.chat(bob, table.channel, "", answering=question)


async def test_a_mention_of_the_bots_role_is_told_what_to_do(discord, table):
    # Discord withholds the words of that too.
    said = await discord.chat(discord.user("Bob"), table.channel, "", mention_roles=[str(payloads.BOT_ROLE)])
    assert "mentions my role" in said


async def test_a_roll_whose_reply_fails_while_other_cards_are_being_drawn_is_posted(
    discord, table, monkeypatch
):
    reading, rolled, pending = asyncio.Event(), asyncio.Event(), card_changes.pending

    async def slowly(*arguments):
        reading.set()
        await rolled.wait()
        return await pending(*arguments)

    take_over = CardSender.take_over

    def watched(sender, out, asker, pressed):
        take_over(sender, out, asker, pressed)
        if reading.is_set() and out.cards.answer_is_all:
            rolled.set()

    monkeypatch.setattr(card_changes, "pending", slowly)
    monkeypatch.setattr(CardSender, "take_over", watched)
    await table.send(table.gm, "risus npc", name="Ogre", traits="Club 4")
    await reading.wait()
    pump = await table.send_pump()
    discord.fail(f"{pump.id}/callback", 404)
    await discord.until(lambda: "Running 5 → 4" in table.text)
