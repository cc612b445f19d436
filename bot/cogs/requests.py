"""Skipping someone in a GM's request, in any game."""

from bot.phrases import say
from bot.ui import requests
from bot.ui.call import Call
from bot.ui.client import Cog
from bot.ui.events import Deed, record
from bot.ui.routes import press
from bot.ui.table import Table


class Requests(Cog):
    @press("ask.skip")
    async def skip(self, call: Call) -> None:
        table = Table(call)
        call.require_gm()
        part, character = requests.answering(table, requests.Asked)
        part.remove()
        record(call, Deed(text=say("deed-skipped", who=character.name), kind="setup"), [character])
