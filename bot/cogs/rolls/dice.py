"""/roll: ordinary dice notation."""

from dataclasses import dataclass, replace

from bot.cogs.rolls.roll_lines import perform_line
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.phrases import Text, joined
from bot.reading.lines import asks_for_secrecy, without_secrecy
from bot.rules import notation
from bot.storage.documents import document
from bot.storage.transaction import Transaction
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.events import LogEntry, RollEvent
from bot.table.private_text import postable_note
from bot.table.repeats import again_button
from bot.table.table import Table
from bot.ui.cards import Button, Card
from bot.ui.formatting import bold
from bot.ui.notation import choice_card, notation_card, several_rolls_card

_ID_ROOM = 60


@document("roll")
@dataclass(frozen=True, kw_only=True)
class PlainRoll(RollEvent):
    who: str
    result: notation.NotationResult
    further: tuple[notation.NotationResult, ...] = ()  # Those after a comma.

    @property
    def results(self) -> tuple[notation.NotationResult, ...]:
        return (self.result, *self.further)

    def headline(self) -> Text:
        return joined(bold(self.who), tuple(each.expression for each in self.results))

    def story(self) -> Card:
        if self.further:
            return several_rolls_card(self.who, self.results)
        return notation_card(self.who, self.result, by_player=not self.by_gm)

    def buttons(self, tx: Transaction, entry: LogEntry) -> list[Button]:
        bare = ", ".join(each.expression for each in self.results)
        if bare.isdecimal() and 1 < self.result.total <= notation.MOST_SIDES:
            die = f"1d{self.result.total}"  # What a bare number probably meant.
            return [Button(die, "roll.again", int(entry.secret), die, style="primary")]
        labeled = ", ".join(f"{each.expression} {each.label}".strip() for each in self.results)
        return _again(entry, labeled) or _again(entry, bare)


@document("choice")
@dataclass(frozen=True, kw_only=True)
class RandomChoice(RollEvent):
    who: str
    options: tuple[str, ...]
    chosen: int

    def headline(self) -> Text:
        return joined(bold(self.who), self.options)

    def story(self) -> Card:
        return choice_card(self.who, self.options, self.chosen)

    def buttons(self, tx: Transaction, entry: LogEntry) -> list[Button]:
        return _again(entry, f"choice[{','.join(self.options)}]")


def _again(entry: LogEntry, line: str) -> list[Button]:
    """Away from a table no roll is kept, so the button's id holds the line, if it fits."""
    return [again_button("roll.again", int(entry.secret), line)] if len(line) <= _ID_ROOM else []


def roll_notation(ctx: Context, text: str, *, note: str | None = None, secret: bool = False) -> None:
    """Roll the notation in `text` for the caller, and publish its card. Words after it go before `note`."""
    character = Table(ctx).active(ctx.caller.id) if ctx.tx.campaign else None
    who = character.name if character else ctx.caller.person.name
    event: RollEvent
    if notation.is_choice(text):
        choice = notation.read_choice(text)
        event, said = _chosen(ctx, who, choice, note or ""), choice.around
    else:
        event, said = _rolled(ctx, who, text, note or ""), text
    publish(ctx, event, secret=secret or asks_for_secrecy(said))


def _chosen(ctx: Context, who: str, choice: notation.Choice, note: str) -> RandomChoice:
    note = postable_note(ctx, f"{without_secrecy(choice.around)} {note}")
    for option in choice.options:
        postable_note(ctx, option)
    chosen = notation.choose(len(choice.options), ctx.d6)
    return RandomChoice(who=who, options=choice.options, chosen=chosen, note=note)


def _rolled(ctx: Context, who: str, text: str, note: str) -> PlainRoll:
    """The words after a lone roll are its note. Among several, they are each one's label."""
    lines = notation.parse_each(without_secrecy(text))
    labels = [postable_note(ctx, without_secrecy(line.note)) for line in lines]
    if len(lines) == 1:
        note, labels = f"{labels[0]} {note}", [""]
    note = postable_note(ctx, note)
    for line in lines:
        postable_note(ctx, line.expression)  # It may hold words too, as [labels].
    first, *further = (
        replace(result, label=label)
        for result, label in zip(notation.roll_each(lines, ctx.d6), labels, strict=True)
    )
    return PlainRoll(who=who, result=first, further=tuple(further), note=note)


class Dice(Cog):
    @command("roll")
    async def roll(self, ctx: Context, dice: str, note: str | None = None, secret: bool = False) -> None:
        if notation.is_choice(dice) or not await perform_line(
            ctx, dice, note=note, secret=secret, is_announced=True
        ):
            roll_notation(ctx, dice, note=note, secret=secret)

    @press("roll.again")
    async def again(self, ctx: Context) -> None:
        """The same dice, for whoever presses."""
        roll_notation(ctx, ctx.press.arg, secret=bool(ctx.press.record_id))
