"""A test typed as one line: `logic vs 2 push`."""

from bot import i18n
from bot.cogs.eotw import _labels, _modifiers
from bot.cogs.eotw._documents import EotwCharacter, Plan, table_of
from bot.cogs.eotw.checks import _requests, _resolve
from bot.cogs.rolls.roll_lines import RollLines
from bot.errors import Refusal
from bot.reading import lines
from bot.reading.lines import Name, RollLine
from bot.rules.eotw.sheet import STATS, Sheet
from bot.rules.notation import is_notation
from bot.table.context import Context
from bot.table.read_context import ReadContext


def _characteristics(ctx: ReadContext, sheet: Sheet) -> list[str]:
    return [i18n.plain(_labels.name_of(stat), ctx.language) for stat in STATS]


def _read(ctx: ReadContext, character: EotwCharacter, text: str) -> RollLine | None:
    stats = [Name(i18n.plain(_labels.name_of(stat), each), stat) for each in i18n.LANGUAGES for stat in STATS]
    return lines.read(
        text, stats, _modifiers.names_in_lines(ctx, character), like_dice=is_notation(text), pushes=True
    )


def _roll(ctx: Context, character: EotwCharacter, line: RollLine) -> None:
    if line.pump:
        raise Refusal("eotw-line-no-pump")
    table, stat = table_of(ctx), next(stat for stat in STATS if stat == line.subject)
    plan = Plan(
        character=character.id,
        stat=stat,
        difficulty=line.difficulty or 0,
        plus=line.plus,
        minus=line.minus,
        push=line.push,
        using=line.assets,
        note=line.note,
        secret=line.secret,
    )
    plan = _requests.as_answer(table, plan, any_difficulty=line.difficulty is None)
    if _modifiers.any_private(character.sheet, line.assets):
        ctx.out.hides_options = True
    _resolve.roll(table, plan)


ROLL_LINES = RollLines[Sheet](_characteristics, _read, _roll)
