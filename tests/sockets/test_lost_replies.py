"""A roll's reply is slow, or the bot dies around it. The table is left with exactly one card."""

import asyncio
from datetime import timedelta

import pytest
from discord import utils

from bot.framework.cards.round import Round
from bot.framework.cards.sender import CardSender
from bot.framework.delivery import InteractionDelivery
from bot.storage.errors import Unavailable
from tests.support import payloads
from tests.support.tables import Table

PUMPED = "Running 5 → 4"


async def die(bot, discord, faults):
    """Nothing more is sent, and what is only in memory is lost."""
    bot.dispatcher.database.replies.clear()
    await bot.close()
    await discord.until(lambda: not discord.sessions[0].transport)
    faults.undo()


def is_unsaved(bot, request):
    return request.id in bot.dispatcher.database.complete_replies(at=lambda scope: True)


@pytest.fixture
def faults():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bot.framework.cards.sender.CardSender._save", lambda sender: asyncio.sleep(0))
        yield patch


async def pump_and_die_before_replying(discord, bot, table, faults):
    committed = []

    async def never(delivery, out):
        committed.append(asyncio.current_task())
        await asyncio.Event().wait()

    await discord.until(lambda: bot.dispatcher.sender.is_idle)
    faults.setattr(InteractionDelivery, "respond", never)
    faults.setattr(bot.dispatcher.sender, "take_over", lambda *_: None)
    pump = await table.send_pump()
    await discord.until(lambda: committed)
    committed[0].cancel()
    await die(bot, discord, faults)
    assert PUMPED not in table.text
    return pump


async def start_and_catch_up(discord, start_bot):
    bot = await start_bot()
    await bot.catch_up()
    await discord.until(lambda: bot.dispatcher.sender.is_idle)


async def test_a_roll_that_was_saved_and_never_answered_gets_its_card(discord, start_bot, faults):
    bot, table = await start_bot(), await Table.opened(discord)
    await pump_and_die_before_replying(discord, bot, table, faults)
    await start_and_catch_up(discord, start_bot)
    assert table.text.count(PUMPED) == 1


async def test_after_a_long_stop_it_does_too_and_its_token_is_not_tried(discord, start_bot, faults):
    bot, table = await start_bot(), await Table.opened(discord)
    pump = await pump_and_die_before_replying(discord, bot, table, faults)
    later = utils.utcnow() + timedelta(minutes=16)
    faults.setattr(utils, "utcnow", lambda: later)
    await start_and_catch_up(discord, start_bot)
    assert table.text.count(PUMPED) == 1
    assert not pump.requests


async def test_a_roll_that_was_answered_gets_no_second_card(discord, start_bot, faults, database):
    bot, table = await start_bot(), await Table.opened(discord)
    await discord.until(lambda: bot.dispatcher.sender.is_idle)
    pump = await table.send_pump()
    await discord.until(lambda: is_unsaved(bot, pump))
    await die(bot, discord, faults)
    assert await database.rows("SELECT 1 FROM card_changes")
    await start_and_catch_up(discord, start_bot)
    assert table.text.count(PUMPED) == 1
    assert not await database.rows("SELECT 1 FROM card_changes")


async def test_a_lone_reply_is_saved_without_waiting_for_a_batch(discord, start_bot, database):
    bot, table = await start_bot(), await Table.opened(discord)
    await discord.until(lambda: bot.dispatcher.sender.is_idle)
    pump = await table.send_pump()
    await discord.until(lambda: is_unsaved(bot, pump))
    await discord.until(lambda: not bot.dispatcher.database.replies)
    assert not await database.rows("SELECT 1 FROM card_changes")


async def test_a_card_waits_for_the_slow_reply_that_carries_it(discord, start_bot, monkeypatch):
    bot, table = await start_bot(), await Table.opened(discord)
    sender, respond, run = bot.dispatcher.sender, InteractionDelivery.respond, Round.run
    committed_at, rounds_run, may_reply = [], [], asyncio.Event()

    async def slowly(delivery, out):
        committed_at.append(out.scope)
        await may_reply.wait()
        await respond(delivery, out)

    async def watched(round, *arguments, **options):
        await run(round, *arguments, **options)
        rounds_run.append(round)

    await discord.until(lambda: sender.is_idle)
    monkeypatch.setattr(InteractionDelivery, "respond", slowly)
    monkeypatch.setattr(Round, "run", watched)
    pump = await table.send_pump()
    (scope,) = await discord.until(lambda: committed_at)
    sender.wake(scope)  # As another action at the table would.
    await discord.until(lambda: rounds_run)
    before_the_reply = table.text
    may_reply.set()
    await discord.until(lambda: pump.answered and sender.is_idle)
    assert PUMPED not in before_the_reply
    assert PUMPED in pump.public
    assert table.text.count(PUMPED) == 1


def fail_when(faults, owner, method, condition):
    """As if the database were down. Returns a list that grows with each failure."""
    original, failures = getattr(owner, method), []

    async def failing(*arguments, **options):
        if condition(*arguments):
            failures.append(arguments)
            raise Unavailable("it is down")
        return await original(*arguments, **options)

    faults.setattr(owner, method, failing)
    return failures


async def test_a_card_found_by_its_nonce_is_redrawn_even_after_a_second_stop(discord, start_bot, faults):
    bot, table = await start_bot(), await Table.opened(discord)
    await table.do(table.gm, "risus fight", action="start")
    # The sender is idle until the bot hears that its reply arrived, and only then records the board.
    await discord.until(lambda: not bot.dispatcher.database.replies and bot.dispatcher.sender.is_idle)
    unrecorded = fail_when(faults, CardSender, "_record", lambda _, backlog: backlog.unrecorded)
    discord.fail("/callback", 404)
    await table.send_pump()
    await discord.until(lambda: unrecorded)
    first = discord.shown_in(table.channel)[-1]
    await table.pump()  # It takes the fight's controls.
    await die(bot, discord, faults)
    assert PUMPED in payloads.text_of([first])
    assert payloads.button_for(first, "risus.next")

    later_rounds = fail_when(faults, Round, "run", lambda round, _: not round.in_doubt)
    bot = await start_bot()
    await bot.catch_up()
    await discord.until(lambda: later_rounds)
    await die(bot, discord, faults)

    await start_and_catch_up(discord, start_bot)
    assert table.text.count(PUMPED) == 1
    assert not payloads.button_for(first, "risus.next")
