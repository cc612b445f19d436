"""Skipping someone in a GM's request, in any game."""

from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.phrases import say
from bot.play import roll_requests
from bot.play.context import Call
from bot.play.events import Deed, record
from bot.play.table import Table


class Requests(Cog):
    @press("ask.skip")
    async def skip(self, call: Call) -> None:
        table = Table(call)
        call.require_gm()
        part, character = roll_requests.answering(table, roll_requests.Asked)
        part.remove()
        record(call, Deed(text=say("deed-skipped", who=character.name), kind="setup"), [character])
