"""/help. Its pages are the messages `help-<topic>`; each game is a topic too."""

from typing import Literal, get_args

from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.phrases import say
from bot.play.context import Call
from bot.ui.cards import Button, Card

Topic = Literal["start", "characters", "gm"]


class Help(Cog):
    @command("help", reads=True)
    async def help(self, call: Call, topic: Topic = "start") -> None:
        call.whisper(_page(call, topic))

    @press("help", reads=True, anywhere=True)
    async def help_pressed(self, call: Call) -> None:
        call.whisper(_page(call, call.press.arg))


def _page(call: Call, topic: str) -> Card:
    others = [
        Button(say(f"choice-{each}"), "help", arg=each)
        for each in [*get_args(Topic), *call.games]
        if each != topic
    ]
    return Card(
        say(f"choice-{topic}"), [say(f"help-{topic}")], choices=others, pager=Button("", "help", arg=topic)
    )
