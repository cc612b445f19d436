"""Treatment, the calendar, and the recovery tests that fall due."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot import limits
from bot.cogs.eotw import _labels, modifiers, results
from bot.cogs.eotw.checks import declarations, resolve
from bot.cogs.eotw.documents import Calendar, EotwCharacter, EotwTable, Plan, rules_of, table_of, today
from bot.cogs.eotw.modifiers import OwnTrauma
from bot.cogs.records.partial_erasure import Remaining, without_erased
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, live, press
from bot.framework.options import Party, Playable
from bot.phrases import Phrase, Text, joined, phrase
from bot.reading.names import fold
from bot.rules.eotw import recovery, traumas
from bot.rules.eotw.pools import Roll
from bot.rules.eotw.sheet import Stat, defensive
from bot.storage.documents import document
from bot.table.action_log import proxy_marks
from bot.table.announcements import publish, publish_action
from bot.table.context import Context
from bot.table.events import RollEvent
from bot.table.private_text import names_private_text
from bot.table.table import names_of
from bot.ui.cards import Button, Card, Menu, Option, fingerprint
from bot.ui.formatting import bold, tone_of, with_detail

_CARD = "recovery"
_ALL = "all"
_LONGEST_SKIP_DAYS = 3650
_DAYS_OFFERED = (1, 2, 3, 4, 5, 6, 7, 10, 14, 21, 30, 60, 90)

Patient = tuple[EotwCharacter, Sequence[int]]  # With the indexes of some of their traumas.


class Recovery(Cog):
    @command("trauma treat", private_options=names_private_text)
    async def treat(
        self, ctx: Context, who: Party, trauma: OwnTrauma | None = None, plus: int = 0, minus: int = 0
    ) -> None:
        """Start the clock of one trauma, or of all that these characters have."""
        table = table_of(ctx)
        ctx.require_gm()
        _treat(table, _to_treat(table, who, trauma), plus, minus)

    @press("eotw.treat")
    async def treat_pressed(self, ctx: Context) -> None:
        """Ask whom, and then start the clocks that have not started."""
        table = table_of(ctx)
        ctx.require_gm()
        if not (patients := untreated(table)):
            raise Refusal("eotw-already-treated")
        if ctx.press.arg:
            _treat(table, [each for each in patients if ctx.press.arg in (_ALL, str(each[0].id))])
        else:
            ctx.reply_private(_whom_to_treat(patients))

    @command("eotw time")
    async def time(self, ctx: Context, days: int) -> None:
        table = table_of(ctx)
        ctx.require_gm()
        _pass_days(table, days)

    @press("eotw.time")
    async def time_pressed(self, ctx: Context) -> None:
        """Ask how many days, and then let them pass."""
        table = table_of(ctx)
        ctx.require_gm()
        if ctx.press.values:
            _pass_days(table, int(ctx.press.values[0]))
            return
        options = [Option(phrase("home-days", days=n), str(n)) for n in _DAYS_OFFERED]
        menu = Menu(phrase("home-how-long"), "eotw.time", options)
        ctx.reply_private(Card(phrase("button-pass-days"), [phrase("eotw-day", day=today(ctx))], [menu]))

    @command("trauma recover", private_options=names_private_text)
    async def recover(
        self, ctx: Context, trauma: OwnTrauma | None = None, who: Playable | None = None
    ) -> None:
        """Roll a recovery test that is due."""
        table = table_of(ctx)
        character = table.actor(who)
        index = None if trauma is None else modifiers.find_trauma(ctx, character, trauma)
        await declarations.roll(table, recovery_plan(table, character, index))

    @live("eotw")
    def tests_due(self, ctx: Context) -> Iterator[Card]:
        table = table_of(ctx)
        if not (owing := _owing(table)):
            return
        lines = [line for character in owing for line in _due_lines(character, today(ctx))]
        choices = [_roll_button(character, named=len(owing) > 1) for character in owing]
        roll_all = Button(phrase("button-roll-all"), "eotw.recover.all", arg=_token_of_all(owing))
        for_gm = [*([roll_all] if len(owing) > 1 else []), Button(phrase("button-skip"), "eotw.recover.skip")]
        yield Card(phrase("eotw-due-title"), lines, [for_gm], "waiting", _CARD, table.pings(owing), choices)

    @press("eotw.recover")
    async def recover_pressed(self, ctx: Context) -> None:
        """Roll all that one character owes."""
        table = table_of(ctx)
        character = table.require_controlled(ctx.press.record_id)
        due = traumas.due(character.sheet, today(ctx))
        if not due or ctx.press.arg != _token(character):
            raise Refusal("button-settled")
        ctx.repost(_CARD)  # So that the others' buttons stay below the result.
        if character.sheet.can_act and recovery.may_owe_several(character.sheet, today(ctx)):
            _roll_owed(table, [character])
        else:
            await declarations.roll(table, recovery_plan(table, character))

    @press("eotw.recover.all")
    async def recover_all(self, ctx: Context) -> None:
        table = table_of(ctx)
        ctx.require_gm()
        if not (owing := _owing(table)) or ctx.press.arg != _token_of_all(owing):
            raise Refusal("button-settled")
        ctx.repost(_CARD)
        _roll_owed(table, owing)

    @press("eotw.recover.skip")
    async def skip(self, ctx: Context) -> None:
        """Forgo a character's owed tests, and start their clocks again."""
        table = table_of(ctx)
        ctx.require_gm()
        character = table.presser(_owing(table), "button-settled")
        day = today(ctx)
        skipped = traumas.due(character.sheet, day)
        character.save(traumas.postpone(character.sheet, day))
        clocks = (
            with_detail(_labels.trauma_title(trauma), _labels.next_test(trauma, day))
            for trauma in (character.sheet.traumas[index] for index in skipped)
        )
        publish_action(ctx, phrase("deed-skipped", who=character.name), (), *clocks)


def _pass_days(table: EotwTable, days: int) -> None:
    ctx = table.ctx
    ctx.tx.put(Calendar(today(ctx) + limits.within("days", days, 1, _LONGEST_SKIP_DAYS)))
    ctx.repost(_CARD)
    publish_action(
        ctx,
        phrase("eotw-deed-time", days=days),
        (),
        phrase("eotw-now-day", day=today(ctx)),
        *([] if _owing(table) else [phrase("eotw-nothing-due")]),
        *([phrase("eotw-some-untreated")] if untreated(table) else []),
    )


def _treat(table: EotwTable, patients: Sequence[Patient], plus: int = 0, minus: int = 0) -> None:
    for character, indexes in patients:
        sheet = character.sheet
        for index in indexes:
            sheet = traumas.treat(sheet, index, today(table.ctx), plus, minus)
        character.save(sheet)
    if not (treated := [character for character, _ in patients if character.record.dirty]):
        raise Refusal("eotw-already-treated")
    care = [phrase("eotw-care", plus=plus, minus=minus)] if plus or minus else []
    deed = "eotw-deed-treated" if len(treated) == 1 else "eotw-deed-treated-several"
    publish_action(table.ctx, phrase(deed, who=names_of(treated)), treated, *care)


def _whom_to_treat(patients: Sequence[Patient]) -> Card:
    lines = [
        joined(bold(each.name), *(_labels.trauma_label(each.sheet.traumas[i]) for i in indexes))
        for each, indexes in patients
    ]
    choices = [Button(each.name, "eotw.treat", arg=each.id) for each, _ in patients]
    if len(patients) > 1:
        choices.insert(0, Button(phrase("button-treat-all"), "eotw.treat", arg=_ALL, style="primary"))
    return Card(phrase("button-treat"), lines, choices=choices, pager=Button("", "eotw.treat"))


def _means_every_trauma(table: EotwTable, group: list[EotwCharacter], typed: str) -> bool:
    """Nothing, or a word such as `all` that is no trauma's own name."""
    is_a_name = any(fold(trauma.name) == fold(typed) for each in group for trauma in each.sheet.traumas)
    return not typed or (table.means_everyone(typed) and not is_a_name)


def _to_treat(table: EotwTable, who: str, typed: str | None) -> list[Patient]:
    group = table.group(who)
    if typed and not _means_every_trauma(table, group, typed):
        if len(group) > 1:
            raise Refusal("eotw-treat-whose")
        return [(group[0], [modifiers.find_trauma(table.ctx, group[0], typed)])]
    if not (hurt := [each for each in group if each.sheet.traumas and each.sheet.is_alive]):
        raise Refusal("eotw-nothing-to-treat", who=names_of(group))
    return [(each, range(len(each.sheet.traumas))) for each in hurt]


def _owing(table: EotwTable) -> list[EotwCharacter]:
    return [c for c in table.players if c.sheet.can_act and traumas.due(c.sheet, today(table.ctx))]


def untreated(table: EotwTable) -> list[Patient]:
    patients = (
        (each, [index for index, trauma in enumerate(each.sheet.traumas) if trauma.treatment is None])
        for each in table.players
    )
    return [(each, indexes) for each, indexes in patients if indexes and each.sheet.is_alive]


def _due_lines(character: EotwCharacter, day: int) -> list[Text]:
    name = bold(character.name)
    due = (character.sheet.traumas[index] for index in traumas.due(character.sheet, day))
    return [joined(name, _labels.trauma_label(trauma), _labels.clock(trauma, day)) for trauma in due]


def _roll_button(character: EotwCharacter, *, named: bool) -> Button:
    label = joined(phrase("button-roll"), character.name if named else None)
    return Button(label, "eotw.recover", character.id, _token(character), "primary")


def _token(character: EotwCharacter) -> str:
    """Differs after every recovery test, so that a double tap rolls one."""
    return str(sum(trauma.treatment.due for trauma in character.sheet.traumas if trauma.treatment))


def _token_of_all(owing: Sequence[EotwCharacter]) -> str:
    return fingerprint(" ".join(f"{each.id}:{_token(each)}" for each in owing))


def recovery_plan(table: EotwTable, character: EotwCharacter, index: int | None = None) -> Plan:
    """For the trauma at that index, or else the first that is due."""
    day = today(table.ctx)
    if index is None:
        if not (due := traumas.due(character.sheet, day)):
            raise Refusal("eotw-none-due", who=character.name)
        index = due[0]
    trauma = character.sheet.traumas[index]
    care, stat = traumas.recovery_attempt(trauma, day), defensive(trauma.category)
    return Plan(
        character=character.id, purpose="recover", stat=stat, plus=care.plus, minus=care.minus, trauma=index
    )


@dataclass(frozen=True)
class TestedTrauma:
    character: int
    name: str
    title: Text  # As the table may read it.
    stat: Stat
    rolls: tuple[Roll, ...]
    next_test: Phrase | None  # None once it has healed.

    def heading(self) -> Text:
        return joined(bold(self.name), self.title)


@document("eotw.recoveries")
@dataclass(frozen=True, kw_only=True)
class RecoveriesRolled(RollEvent):
    tested: tuple[TestedTrauma, ...]

    @property
    def roller(self) -> int:
        return self.tested[0].character if self.tested else 0

    def headline(self) -> Text:
        who = tuple(dict.fromkeys(each.name for each in self.tested))
        return joined(bold(who), phrase("eotw-purpose-recover"))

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
                positive, *negative = results.dice_lines(roll, each.stat)
                lines += [joined(_mark(roll), positive, by=" "), *negative]
        return lines


def _mark(roll: Roll) -> Text:
    return "✅" if roll.successes else "❌"


@without_erased.register
def _without_erased(event: RecoveriesRolled, others: Remaining) -> RecoveriesRolled:
    return replace(event, tested=tuple(each for each in event.tested if each.character not in others.erased))


def _roll_owed(table: EotwTable, characters: Sequence[EotwCharacter]) -> None:
    """Every test that these characters owe."""
    tested = tuple(each for character in characters for each in _make_owed(table, character))
    publish(table.ctx, RecoveriesRolled(tested=tested, marks=proxy_marks(table.ctx, *characters)), characters)


def _make_owed(table: EotwTable, character: EotwCharacter) -> Iterator[TestedTrauma]:
    ctx, before = table.ctx, character.sheet
    after, tests = recovery.make_owed(before, today(ctx), rules_of(ctx), ctx.d6)
    resolve.end_wound_check(table, character)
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
