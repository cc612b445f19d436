"""/luck fight, and its board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.cogs.fights import boards, fights, lineups
from bot.framework.client import Cog
from bot.framework.decorators import after_action, command, live, press
from bot.phrases import phrase
from bot.storage.documents import Record, document
from bot.table import participants
from bot.table.action_log import log_action
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.documents import Character
from bot.table.events import Action
from bot.table.table import Table
from bot.ui.cards import Card
from examples.luck.documents import LuckSeat
from examples.luck.rules import Sheet


@document("luck.fight")
@dataclass(frozen=True)
class LuckFight(participants.Fight):
    pass


class LuckFights(Cog):
    @command("luck fight")
    async def fight(self, ctx: Context) -> None:
        await open_fight(ctx, lineups.starting(Table(ctx, LuckSeat), None))
        log_action(ctx, Action(text=phrase("deed-fight-started")))

    @press("luck.next")
    async def next_round(self, ctx: Context) -> None:
        table = Table(ctx, LuckSeat)
        ctx.require_gm()
        fight = table.pressed(LuckFight)
        fights.require_turn(table, str(fight.value.round))
        fight.value = replace(fight.value, round=fight.value.round + 1)
        ctx.repost(fight.value.board_key)
        log_action(ctx, Action(text=phrase("deed-round", round=fight.value.round)))

    @press("luck.end")
    async def end(self, ctx: Context) -> None:
        table = Table(ctx, LuckSeat)
        ctx.require_gm()
        outcome = lineups.disband(table, table.pressed(LuckFight))
        publish(ctx, Action(text=phrase("deed-fight-ended"), details=outcome))

    @live("luck")
    def boards(self, ctx: Context) -> Iterator[Card]:
        return (_board(Table(ctx, LuckSeat), fight) for fight in ctx.tx.all(LuckFight))

    @after_action("luck")
    async def keep_fights_consistent(self, ctx: Context) -> None:
        fights.keep_consistent(Table(ctx))


async def open_fight(ctx: Context, characters: Sequence[Character[Sheet]]) -> None:
    table, thread = Table(ctx, LuckSeat), participants.thread_of(ctx)
    if running := participants.own_fight(ctx, thread):
        fights.add(table, running, characters)
    else:
        fights.open_with(table, LuckFight(thread=thread), characters)


def _board(table: Table[Sheet], fight: Record[LuckFight]) -> Card:
    round = fight.value.round
    controls = fights.gm_controls("luck", fight.id, str(round), phrase("button-next-round"))
    return Card(
        phrase("board-title", round=round),
        boards.roster(table, fights.members(table, fight), fights.acted_in(table, fight)),
        [[*lineups.join_button(table, fight), *controls]],
        channel=boards.channel_of(table.ctx, fight.value),
        key=fight.value.board_key,
    )
