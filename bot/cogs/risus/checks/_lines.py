"""A check typed as one line: `Swordplay pump 1 vs 2`."""

from bot.cogs.risus import _options
from bot.cogs.risus._documents import Picker, RisusCharacter, table_of
from bot.cogs.risus.checks import _requests
from bot.cogs.risus.checks.checks import advised, roll_check
from bot.play.context import Context
from bot.play.game import RollLines
from bot.play.read_context import ReadContext
from bot.rules import roll_lines
from bot.rules.notation import is_notation
from bot.rules.risus.sheet import Sheet
from bot.rules.roll_lines import Name, RollLine
from bot.vocabulary import words


def _read(ctx: ReadContext, character: RisusCharacter, text: str) -> RollLine | None:
    traits = [Name(trait.name, trait.name) for trait in character.sheet.traits]
    no_trait = [Name(word, "", whole_only=True) for word in words("line-no-trait")]
    items = [Name(name, str(record.id)) for name, record in _options.rewards_of(ctx, character)]
    return roll_lines.read(text, [*traits, *no_trait], items, like_dice=is_notation(text))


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
