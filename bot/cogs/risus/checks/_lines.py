"""A check typed as one line: `Swordplay pump 1 vs 2`."""

from bot.cogs.risus import _options
from bot.cogs.risus._documents import Picker, RisusCharacter, table_of
from bot.cogs.risus.checks import _requests
from bot.cogs.risus.checks.checks import advised, roll_check
from bot.cogs.rolls.roll_lines import RollLines
from bot.reading import lines
from bot.reading.lines import Name, RollLine
from bot.reading.vocabulary import words
from bot.rules.notation import is_notation
from bot.rules.risus.sheet import Sheet
from bot.table.context import Context
from bot.table.read_context import ReadContext


def _read(ctx: ReadContext, character: RisusCharacter, text: str) -> RollLine | None:
    traits = [Name(trait.name, trait.name) for trait in character.sheet.traits]
    no_trait = [Name(word, "", whole_only=True) for word in words("line-no-trait")]
    items = [Name(name, str(record.id)) for name, record in _options.rewards_of(ctx, character)]
    return lines.read(text, [*traits, *no_trait], items, like_dice=is_notation(text))


def _roll(ctx: Context, character: RisusCharacter, line: RollLine) -> None:
    table = table_of(ctx)
    declared = Picker(
        character=character.id,
        purpose="check",
        difficulty=advised(ctx, line.difficulty),
        pump=line.pump,
        bonus=line.plus - line.minus,
        items=tuple(map(int, line.assets)),
        note=line.note,
        secret=line.secret,
    )
    roll_check(table, _requests.as_answer(table, declared), declared.choice(line.subject or None))


ROLL_LINES = RollLines[Sheet](lambda ctx, sheet: [trait.name for trait in sheet.traits], _read, _roll)
