"""/help. Its pages are the messages `help-<topic>`; each game is a topic too."""

from collections.abc import Iterable

from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.phrases import phrase
from bot.table.context import Context
from bot.ui.cards import Button, Card


def _topics(games: Iterable[str]) -> list[str]:
    return ["start", "characters", "gm", *games]


class Help(Cog):
    @command("help", reads=True, choices={"topic": _topics})
    async def help(self, ctx: Context, topic: str = "start") -> None:
        ctx.reply_private(_page(ctx, topic))

    @press("help", reads=True, anywhere=True)
    async def help_pressed(self, ctx: Context) -> None:
        ctx.reply_private(_page(ctx, ctx.press.arg))


def _page(ctx: Context, topic: str) -> Card:
    others = [
        Button(phrase(f"choice-{each}"), "help", arg=each) for each in _topics(ctx.games) if each != topic
    ]
    return Card(
        phrase(f"choice-{topic}"),
        [phrase(f"help-{topic}")],
        choices=others,
        pager=Button("", "help", arg=topic),
    )
