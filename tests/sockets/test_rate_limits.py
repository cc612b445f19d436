"""Discord says to wait for longer than the bot will. Once the limit is over, all must work again."""

from discord import Intents

from tests.support.tables import Table, words


def refused(discord):
    return [request for request in discord.requests if request.status == 429]


async def test_an_edit_that_outlasts_a_global_limit_stops_no_later_request(discord, start_bot, monkeypatch):
    monkeypatch.setattr("bot.framework.messenger._EDIT_SECONDS", 0.1)
    monkeypatch.setattr("bot.framework.cards.sender._RETRY_SECONDS", (0.1,) * 100)
    bot = await start_bot()
    table = await Table.opened(discord)
    pump = await table.send_pump()
    await table.card(pump)
    await discord.until(lambda: bot.dispatcher.sender.is_idle)

    discord.network.limit_globally(1)
    await table.do(table.gm, "undo")
    await discord.until(lambda: words("mark-undone") in pump.public and bot.dispatcher.sender.is_idle)
    assert {request.method for request in refused(discord)} == {"PATCH"}
    await table.do(discord.user("Bob"), "char create", where="here")
    await discord.until(lambda: "name?" in table.text)


async def test_nor_does_a_reading_of_the_chat_that_runs_out_of_time(discord, start_bot, monkeypatch):
    monkeypatch.setattr("bot.cogs.replay.chat_reader._READING_SECONDS", 0.1)
    bot = await start_bot()
    table = await Table.opened(discord)
    await table.do(table.gm, "session start")
    await table.pump()
    await discord.until(lambda: bot.dispatcher.sender.is_idle)
    monkeypatch.setattr(type(bot), "intents", Intents.all())

    discord.network.limit_globally(1)
    replay = await table.send(table.gm, "session replay")
    await discord.until(lambda: replay.files)
    assert {request.method for request in refused(discord)} == {"GET"}
    await table.do(discord.user("Bob"), "char create", where="here")
    await discord.until(lambda: "name?" in table.text)
