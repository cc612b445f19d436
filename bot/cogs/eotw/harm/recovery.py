"""Treatment, the calendar, and the recovery tests that fall due."""

from collections.abc import Iterator

from bot.cogs.eotw import _labels, _modifiers
from bot.cogs.eotw._documents import Calendar, EotwTable, Plan, Survivor, table_of, today
from bot.cogs.eotw._modifiers import OwnTrauma
from bot.cogs.eotw.checks import _resolve
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, live, press
from bot.framework.options import Playable
from bot.phrases import Text, joined, say
from bot.play.announcements import deed
from bot.play.context import Call
from bot.rules import limits
from bot.rules.eotw import traumas
from bot.rules.eotw.sheet import Trauma, defensive
from bot.ui.cards import Button, Card
from bot.ui.formatting import moved

_CARD = "recovery"
_LONGEST_SKIP_DAYS = 3650


class Recovery(Cog):
    @command("trauma treat")
    async def treat(
        self, call: Call, who: Playable, trauma: OwnTrauma, plus: int = 0, minus: int = 0
    ) -> None:
        table = table_of(call)
        call.require_gm()
        character = table.named(who)
        index = _modifiers.find(call, character, Trauma, trauma).index
        character.save(traumas.treat(character.sheet, index, today(call), plus, minus))
        care = [say("eotw-care", plus=plus, minus=minus)] if plus or minus else []
        deed(call, say("eotw-deed-treated", who=character.name), [character], *care)

    @command("eotw time")
    async def time(self, call: Call, days: int) -> None:
        table = table_of(call)
        call.require_gm()
        before = today(call)
        call.tx.put(Calendar(before + limits.within("days", days, 1, _LONGEST_SKIP_DAYS)))
        call.reposted.add(_CARD)
        nothing_due = [] if _owing(table) else [say("eotw-nothing-due")]
        deed(
            call,
            say("eotw-deed-time", days=days),
            (),
            moved(say("what-day"), before, today(call)),
            *nothing_due,
        )

    @command("trauma recover")
    async def recover(self, call: Call, trauma: OwnTrauma | None = None, who: Playable | None = None) -> None:
        table = table_of(call)
        character = table.actor(who)
        if trauma is not None:
            _roll(table, character, _modifiers.find(call, character, Trauma, trauma).index)
        elif due := traumas.due(character.sheet, today(call)):
            _roll(table, character, due[0])
        else:
            raise Refusal("eotw-none-due", who=character.name)

    @live("eotw")
    def tests_due(self, call: Call) -> Iterator[Card]:
        table = table_of(call)
        if not (owing := _owing(table)):
            return
        lines: list[Text] = []
        for character in owing:
            for trauma in (
                character.sheet.traumas[index] for index in traumas.due(character.sheet, today(call))
            ):
                lines.append(
                    joined(
                        say("bold", text=character.name),
                        _labels.trauma_label(trauma),
                        _labels.clock(trauma, today(call)),
                    )
                )
        choices = [
            Button(
                joined(say("button-roll"), c.name if len(owing) > 1 else None),
                "eotw.recover",
                c.id,
                _owed(c),
                "primary",
            )
            for c in owing
        ]
        skip = [Button(say("button-skip"), "eotw.recover.skip")]
        yield Card(say("eotw-due-title"), lines, [skip], "waiting", _CARD, table.pings(owing), choices)

    @press("eotw.recover")
    async def recover_pressed(self, call: Call) -> None:
        table = table_of(call)
        character = table.controlled(table.require(call.press.record))
        due = traumas.due(character.sheet, today(call))
        if not due or call.press.arg != _owed(character):
            raise Refusal("button-settled")
        call.reposted.add(_CARD)  # So that the next test of a long skip is one tap away.
        _roll(table, character, due[0])

    @press("eotw.recover.skip")
    async def skip(self, call: Call) -> None:
        table = table_of(call)
        call.require_gm()
        character = table.presser(_owing(table), "button-settled")
        character.save(traumas.postpone(character.sheet, today(call)))
        deed(call, say("deed-skipped", who=character.name))


def _owing(table: EotwTable) -> list[Survivor]:
    return [
        c for c in table.players if c.sheet.status == "active" and traumas.due(c.sheet, today(table.call))
    ]


def _owed(character: Survivor) -> str:
    """Differs after every recovery test, so that a double tap rolls one."""
    return str(sum(trauma.treatment.due for trauma in character.sheet.traumas if trauma.treatment))


def _roll(table: EotwTable, character: Survivor, index: int) -> None:
    trauma = character.sheet.traumas[index]
    care = traumas.recovery_attempt(trauma, today(table.call))
    stat = defensive(trauma.category)
    _resolve.roll(
        table,
        Plan(
            character=character.id,
            purpose="recover",
            stat=stat,
            plus=care.plus,
            minus=care.minus,
            trauma=index,
        ),
    )
