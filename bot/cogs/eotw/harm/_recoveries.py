"""Several recovery tests, on one card."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.cogs.eotw import _labels, _results
from bot.cogs.eotw.checks import _resolve
from bot.cogs.eotw.documents import EotwCharacter, EotwTable, rules_of, today
from bot.cogs.records.partial_erasure import Remaining, without_erased
from bot.phrases import Phrase, Text, joined, phrase
from bot.rules.eotw import recovery
from bot.rules.eotw.pools import Roll
from bot.rules.eotw.sheet import Stat, defensive
from bot.storage.documents import document
from bot.table.action_log import proxy_marks
from bot.table.announcements import publish
from bot.table.events import RollEvent
from bot.ui.cards import Card
from bot.ui.formatting import tone_of


@dataclass(frozen=True)
class TestedTrauma:
    character: int
    name: str
    title: Text  # As the table may read it.
    stat: Stat
    rolls: tuple[Roll, ...]
    next_test: Phrase | None  # None once it has healed.

    def heading(self) -> Text:
        return joined(phrase("bold", text=self.name), self.title)


@document("eotw.recoveries")
@dataclass(frozen=True, kw_only=True)
class RecoveriesRolled(RollEvent):
    tested: tuple[TestedTrauma, ...]

    @property
    def roller(self) -> int:
        return self.tested[0].character if self.tested else 0

    def headline(self) -> Text:
        who = tuple(dict.fromkeys(each.name for each in self.tested))
        return joined(phrase("bold", text=who), phrase("eotw-purpose-recover"))

    def story(self) -> Card:
        rolls = [roll for each in self.tested for roll in each.rolls]
        passed = sum(roll.successes > 0 for roll in rolls)
        lines = [
            joined(joined(*map(_mark, each.rolls), each.heading(), by=" "), each.next_test)
            for each in self.tested
        ]
        title = phrase("eotw-recoveries", passed=passed, tests=len(rolls))
        return Card(title, lines, tone=tone_of(passed > 0, for_players=True))

    def under_more(self) -> list[Text | None]:
        lines: list[Text | None] = []
        for each in self.tested:
            lines.append(each.heading())
            for roll in each.rolls:
                positive, *negative = _results.dice_lines(roll, each.stat)
                lines += [joined(_mark(roll), positive, by=" "), *negative]
        return lines


def _mark(roll: Roll) -> Text:
    return "✅" if roll.successes else "❌"


@without_erased.register
def _without_erased(event: RecoveriesRolled, others: Remaining) -> RecoveriesRolled:
    return replace(event, tested=tuple(each for each in event.tested if each.character not in others.erased))


def roll(table: EotwTable, characters: Sequence[EotwCharacter]) -> None:
    """Every test that these characters owe."""
    tested = tuple(each for character in characters for each in _make_owed(table, character))
    publish(table.ctx, RecoveriesRolled(tested=tested, marks=proxy_marks(table.ctx, *characters)), characters)


def _make_owed(table: EotwTable, character: EotwCharacter) -> Iterator[TestedTrauma]:
    ctx, before = table.ctx, character.sheet
    after, tests = recovery.make_owed(before, today(ctx), rules_of(ctx), ctx.d6)
    _resolve.end_wound_check(table, character)
    character.save(replace(before, traumas=after.traumas))
    character.save(after, "own-dice")
    left = {trauma.id: trauma for trauma in after.traumas if after.is_alive}
    for id, trauma in {test.trauma.id: test.trauma for test in tests}.items():
        yield TestedTrauma(
            character.id,
            character.name,
            _labels.trauma_title(trauma),
            defensive(trauma.category),
            tuple(test.roll for test in tests if test.trauma.id == id),
            _labels.next_test(left[id], today(ctx)) if id in left else None,
        )
