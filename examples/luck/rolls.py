"""/luck try."""

from dataclasses import dataclass

from bot.cogs.fights import fights
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.framework.options import Playable
from bot.phrases import Text, joined, phrase
from bot.storage.documents import document
from bot.storage.transaction import Transaction
from bot.table import participants, repeats
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.documents import Character
from bot.table.events import LogEntry, RollEvent
from bot.table.table import Table
from bot.ui.cards import Button, Card
from bot.ui.formatting import dice_line
from examples.luck import rules
from examples.luck.documents import LuckSeat
from examples.luck.rules import Sheet


@document("luck.tried")
@dataclass(frozen=True, kw_only=True)
class Tried(RollEvent):
    character: int
    name: str
    face: int

    @property
    def roller(self) -> int:
        return self.character

    def headline(self) -> Text:
        return self.name

    def story(self) -> Card:
        passed = self.face >= rules.SUCCESS
        title = joined(phrase("success" if passed else "failure"), self.name)
        return Card(title, [dice_line([(self.face, "counted" if passed else "uncounted")])])

    def buttons(self, tx: Transaction, entry: LogEntry) -> list[Button]:
        return [repeats.again_button("luck.again", entry.id)]


class LuckRolls(Cog):
    @command("luck try")
    async def attempt(self, ctx: Context, who: Playable | None = None, secret: bool = False) -> None:
        table = Table(ctx, LuckSeat)
        roll(table, table.actor(who), secret)

    @press("luck.again")
    async def again(self, ctx: Context) -> None:
        table = Table(ctx, LuckSeat)
        entry, tried = await repeats.pressed_roll(table, Tried)
        roll(table, repeats.own_roller(table, entry, tried.roller) or table.actor(None), entry.secret)


def roll(table: Table[Sheet], character: Character[Sheet], secret: bool) -> None:
    sheet, face = rules.try_luck(character.sheet, table.ctx.d6)
    character.save(sheet)
    fight = participants.fight_of(table.ctx, character.id)
    marks = fights.take_turn(table, character, fight) if fight else ()
    event = Tried(character=character.id, name=character.name, face=face, marks=marks)
    publish(table.ctx, event, [character], secret=secret)
