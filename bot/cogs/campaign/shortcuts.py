"""What /campaign show offers: the usual things as buttons, and the rarer ones in one menu."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from bot.cogs.sessions.sessions import Session
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.phrases import phrase
from bot.table.context import Context
from bot.table.documents import S
from bot.table.table import Table
from bot.ui.cards import Button, Menu, Option, Press

_MENU = "campaign.more"


@dataclass(frozen=True)
class Shortcuts:
    usual: Sequence[Button] = ()
    rare: Sequence[Button] = ()  # None may start a job: the menu's transaction is one that writes.


@dataclass(frozen=True)
class GmShortcuts(Generic[S]):
    """A game's own. It is given the latest session, which may still be open."""

    offered: Callable[[Table[S], Session | None], Shortcuts] = lambda table, session: Shortcuts()


def menu_of(buttons: Sequence[Button]) -> Menu:
    options = [
        Option(each.label, Press(each.verb, record_id=each.record_id, arg=str(each.arg)).custom_id)
        for each in buttons
    ]
    return Menu(phrase("home-more"), _MENU, options)


class ShortcutMenu(Cog):
    @press(_MENU)
    async def choose(self, ctx: Context) -> None:
        """Choosing an option is pressing the button that it stands for."""
        chosen, presses = Press.parse("".join(ctx.press.values)), self.bot.dispatcher.routes.presses
        if chosen.verb not in presses:
            raise Refusal("button-unknown")
        _, handler = presses[chosen.verb]
        ctx.press, ctx.out.page = replace(chosen, scope=ctx.press.scope), 0
        await handler(ctx)
